//! `castout solve` as a whole process, beside a peer for each task.

use crate::inputs::{self, K, N, joined};
use crate::outcome::Outcome;
use crate::process::{Program, compare_programs};
use crate::report::{row, table, worst_row};

fn suprema(m: usize) -> String {
    let [values, queries] = [1, 2].map(|seed| joined(&inputs::values(seed, N), " "));
    format!("{N} {} {K}\n{values}\n{N}\n{queries}\n", m + 1)
}

fn cealalta() -> String {
    let [values, queries] = [1, 2].map(|seed| joined(&inputs::values(seed, N), " "));
    format!("{N}\n{values}\n{N}\n{queries}\n")
}

/// Small divisors come first, so nearly every ball soon has a basket of its own.
fn cosulete() -> String {
    format!(
        "1000 1000\n{}\n{}\n",
        joined(&inputs::values(1, 1000), " "),
        joined(&Vec::from_iter(2..1002), "\n")
    )
}

pub fn largest() -> Outcome {
    let (castout, folder) = (Program::castout()?, tempfile::tempdir()?);
    table("largest input, whole process", "peer");
    for (command, input, source) in [
        ("solve suprema --threads 2", suprema(99_999), None),
        ("solve suprema --threads 1", suprema(99_999), None),
        (
            "solve cealalta",
            cealalta(),
            Some(include_str!("../peers/cealalta.cpp")),
        ),
        (
            "solve cosulete",
            cosulete(),
            Some(include_str!("../peers/cosulete.cpp")),
        ),
    ] {
        let peer = source.map_or_else(baseline, |source| Program::cpp(source, folder.path()))?;
        let (times, peak) = compare_programs(200, &input, [&castout.with(command), &peer])?;
        row(&format!("`{command}`, in {peak:.1} MiB"), times);
    }
    Ok(())
}

pub fn sweep() -> Outcome {
    let (ours, peer) = (
        Program::castout()?.with("--threads 1 solve suprema"),
        baseline()?,
    );
    let compare_at = |m| Ok((m, compare_programs(25, &suprema(m), [&ours, &peer])?.0));
    let results = inputs::sweep(30_000, 4)
        .into_iter()
        .map(compare_at)
        .collect::<Outcome<Vec<_>>>()?;
    table("`solve suprema`, whole process", "baseline");
    worst_row(&results);
    Ok(())
}

fn baseline() -> Outcome<Program> {
    Ok(Program::this()?.with("--baseline-program"))
}
