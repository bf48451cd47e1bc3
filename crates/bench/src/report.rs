//! Times as rows of Markdown tables.

use std::time::Duration;

pub fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// How many times as fast as the peer we are.
pub fn ratio([ours, peer]: [Duration; 2]) -> f64 {
    peer.div_duration_f64(ours)
}

/// Starts a Markdown table whose rows come from [`row`].
pub fn table(title: &str, peer: &str) {
    println!("\n| {title} | castout ms | {peer} ms | ratio |\n| --- | ---: | ---: | ---: |");
}

pub fn row(work: &str, times: [Duration; 2]) {
    let [ours, peer] = times.map(millis);
    let places = if ours < 1.0 {
        3
    } else if ours < 100.0 {
        2
    } else {
        0
    };
    println!(
        "| {work} | {ours:.places$} | {peer:.places$} | {:.2} |",
        ratio(times)
    );
}

/// The row of the length at which our lead over the peer is least.
pub fn worst_row(results: &[(usize, [Duration; 2])]) {
    if let Some(&(m, times)) = results
        .iter()
        .min_by(|a, b| ratio(a.1).total_cmp(&ratio(b.1)))
    {
        let (count, low) = (results.len(), results[0].0);
        row(
            &format!("the worst of {count} lengths from {low} to 99999: m = {m}"),
            times,
        );
    }
}
