//! The sweep as a picture.

use std::time::Duration;

use crate::report::millis;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 400.0;
const MARGIN: f64 = 56.0;

/// Our time and the baseline's against m, from 1,000 to 100,000, on logarithmic axes.
pub fn svg(results: &[(usize, [Duration; 2])]) -> String {
    let times = || {
        results
            .iter()
            .flat_map(|(_, times)| times.map(|time| millis(time).log10()))
    };
    let (low, high) = (
        times().fold(f64::MAX, f64::min).floor(),
        times().fold(f64::MIN, f64::max).ceil(),
    );
    let x = |m: f64| MARGIN + (m.log10() - 3.0) / 2.0 * (WIDTH - 2.5 * MARGIN);
    let y = |ms: f64| HEIGHT - MARGIN - (ms.log10() - low) / (high - low) * (HEIGHT - 2.0 * MARGIN);
    let text = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{text}</text>"#)
    };
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        text(
            MARGIN,
            30.0,
            "start",
            "Milliseconds for one cyclic power, K = 805306367, on one core (lower is better)",
        ),
        text(x(1e4), HEIGHT - 14.0, "middle", "length m"),
    ];
    for m in [1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5] {
        parts.push(format!(
            r##"<path d="M{:.1} {MARGIN}V{}" stroke="#ddd"/>"##,
            x(m),
            HEIGHT - MARGIN
        ));
        parts.push(text(x(m), HEIGHT - MARGIN + 18.0, "middle", &m.to_string()));
    }
    for ms in (low as i32..=high as i32).map(|power| 10f64.powi(power)) {
        parts.push(format!(
            r##"<path d="M{MARGIN} {:.1}H{:.1}" stroke="#ddd"/>"##,
            y(ms),
            x(1e5)
        ));
        parts.push(text(MARGIN - 8.0, y(ms) + 4.0, "end", &ms.to_string()));
    }
    for (side, (name, colour)) in [("castout", "#0072b2"), ("baseline", "#d55e00")]
        .into_iter()
        .enumerate()
    {
        let points: Vec<_> = results
            .iter()
            .map(|(m, times)| (x(*m as f64), y(millis(times[side]))))
            .collect();
        let line: Vec<_> = points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            line.join(" ")
        ));
        parts.extend(points.last().map(|&(x, y)| {
            format!(
                r#"<g fill="{colour}">{}</g>"#,
                text(x + 8.0, y + 4.0, "start", name)
            )
        }));
    }
    parts.join("\n") + "\n</svg>\n"
}
