//! Benchmarks: `cargo run --release -p castout-bench [NAME...]` prints Markdown tables.

mod baseline;
mod exact;
#[cfg(test)]
mod full_size;
mod hardware;
mod inputs;
mod judge;
mod outcome;
mod plain;
mod plot;
mod process;
mod report;
mod scaling;
mod tasks;
mod timing;
mod transform;

use outcome::Outcome;

type Benchmark = (&'static str, fn() -> Outcome);

const BENCHMARKS: &[Benchmark] = &[
    ("transform", transform::headline),
    ("sweep", transform::sweep),
    ("easy", transform::easy),
    ("tasks", tasks::largest),
    ("task-sweep", tasks::sweep),
    ("scaling", scaling::engines),
    ("exact", exact::product),
    ("plain", plain::engines),
    ("threads", hardware::threads),
    ("backends", hardware::backends),
    ("judge", judge::judge),
];

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [mode] if mode == "--baseline-program" => return baseline::solve_suprema(),
        [mode, program, rest @ ..] if mode == "--measure" => {
            return process::measure(program, rest);
        }
        _ => {}
    }
    let names: Vec<_> = BENCHMARKS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = arguments
        .iter()
        .find(|argument| !names.contains(&argument.as_str()))
    {
        return Err(format!("{unknown} is not one of {}", names.join(", ")).into());
    }
    println!("back end: {}", timing::one_core().backend());
    let mut chosen = BENCHMARKS
        .iter()
        .filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|a| a == name));
    chosen.try_for_each(|(_, run)| run())
}
