//! Each engine through the binary, at a usual size and at ten times that.

use crate::baseline::P;
use crate::inputs::{self, COSTLY_STEPS, Q, UNIT_STEPS, joined, power};
use crate::outcome::Outcome;
use crate::plain::{reach, split};
use crate::process::{self, Program, Usage};
use crate::report::millis;

/// A command, its two input files, and a test of what it prints.
struct Case {
    arguments: String,
    /// `input.txt` and `other.txt`.
    files: [String; 2],
    is_right: Box<dyn Fn(&str) -> bool>,
}

/// A name, the usual size, and the case of each size.
type Workload = (&'static str, u64, fn(u64) -> Case);

const WORKLOADS: &[Workload] = &[
    ("reach, unit costs", 1_000_000, |m| search(m, UNIT_STEPS)),
    ("reach, three costs", 1_000_000, |m| search(m, COSTLY_STEPS)),
    ("reach, 30,000 additions", 100_000, many_additions),
    (
        "count, additions, K = 10^9, modulo 998244353",
        1_000_000,
        |m| count(m, 1, 1_000_000_000, Some(P.into())),
    ),
    ("count, additions, K = 10^9, modulo 10^9+7", 100_000, |m| {
        count(m, 1, 1_000_000_000, Some(Q))
    }),
    (
        "count, one multiplier, K = 10^18, modulo 10^9+7",
        10_000,
        |m| count(m, 3, 10u64.pow(18), Some(Q)),
    ),
    ("count, additions, K = 1,000, exact", 1000, |m| {
        count(m, 1, 1000, None)
    }),
    ("split", 100_000, splitting),
    ("convolve, modulo 998244353", 200_000, |len| {
        product(len, Some(P.into()))
    }),
    ("convolve, modulo 10^9+7", 200_000, |len| {
        product(len, Some(Q))
    }),
    ("convolve, exact, 64 bits", 100_000, |len| {
        product(len, None)
    }),
];

/// The times include printing every row.
pub fn engines() -> Outcome {
    let castout = Program::castout()?.with("--threads 1");
    println!(
        "\n| whole process, one core | size | ms | MiB | ten times: ms | MiB | ratio | allowed |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for &(name, size, case) in WORKLOADS {
        let usual = measure(&castout, &case(size), 3)?;
        let large = measure(&castout, &case(10 * size), 2)?;
        // The table of `reach` leaves the cache.
        let allowed = if name.starts_with("reach") { 40 } else { 25 };
        print!("| {name} | {size} |");
        for usage in [usual, large] {
            print!(" {:.1} | {:.0} |", millis(usage.time), usage.peak_mib);
        }
        println!(
            " {:.1} | {allowed} |",
            large.time.div_duration_f64(usual.time)
        );
    }
    Ok(())
}

/// The quickest of some runs.
fn measure(castout: &Program, case: &Case, runs: usize) -> Outcome<Usage> {
    let (folder, program) = (process::folder()?, castout.with(&case.arguments));
    let folder = folder.path();
    std::fs::write(process::input(folder), &case.files[0])?;
    std::fs::write(folder.join("other.txt"), &case.files[1])?;
    let usages = (0..runs)
        .map(|_| program.run(folder))
        .collect::<Outcome<Vec<_>>>()?;
    let output = std::fs::read_to_string(folder.join("output.txt"))?;
    assert!(
        (case.is_right)(&output),
        "wrong output from {}",
        case.arguments
    );
    Ok(usages
        .into_iter()
        .min_by_key(|usage| usage.time)
        .ok_or("no runs")?)
}

/// One column of the output, with numbers of any length reduced.
fn column(output: &str, index: usize, modulus: u64) -> impl DoubleEndedIterator<Item = u64> {
    output.lines().map(move |line| {
        let digits = line.split('\t').nth(index).expect("a column").chars();
        digits.fold(0, |value, digit| {
            (10 * value + u64::from(digit.to_digit(10).expect("a digit"))) % modulus
        })
    })
}

/// A polynomial's value at a point.
fn evaluate(coefficients: impl DoubleEndedIterator<Item = u64>, point: u64, modulus: u64) -> u64 {
    coefficients.rfold(0, |sum, coefficient| {
        (sum * point + coefficient % modulus) % modulus
    })
}

fn answer_mod(modulus: Option<u64>) -> String {
    modulus.map_or_else(String::new, |modulus| format!("--answer-mod {modulus}"))
}

fn search(m: u64, steps: [(u64, u64, u64); 3]) -> Case {
    let words = steps
        .map(|(a, b, cost)| format!("{a}x+{b}:{cost}"))
        .join(" ");
    Case {
        arguments: format!("reach --mod {m} --from 1 --to all {words}"),
        files: Default::default(),
        is_right: Box::new(move |output| column(output, 1, Q).eq(reach::dijkstra(m, &steps, 1))),
    }
}

/// So many random additions reach every residue within two steps, which is quick to confirm.
fn many_additions(m: u64) -> Case {
    let mut constants = Vec::from_iter(1..m);
    fastrand::Rng::with_seed(1).shuffle(&mut constants);
    constants.truncate(30_000);
    let steps = constants
        .iter()
        .map(|constant| format!("x+{constant}\n"))
        .collect();
    let ways = inputs::histogram(&constants, m as usize);
    let cost = move |x| {
        let is_step = |constant: u64| ways[(constant % m) as usize] > 0;
        match x {
            0 => Some(0),
            _ if is_step(x) => Some(1),
            _ => constants
                .iter()
                .any(|first| is_step(x + m - first))
                .then_some(2),
        }
    };
    Case {
        arguments: format!("reach --mod {m} --from 0 --to all --steps input.txt"),
        files: [steps, String::new()],
        is_right: Box::new(move |output| column(output, 1, Q).map(Some).eq((0..m).map(&cost))),
    }
}

/// With an even m and an odd multiplier, each step keeps or flips the parity. That gives the
/// counts' sum with alternating signs, as well as their sum.
fn count(m: u64, multiplier: u64, times: u64, modulus: Option<u64>) -> Case {
    let (even, odd) = ([2, 10, m / 50 * 14 + 4, m - 36], [1, m / 2 + 7]);
    let steps = even
        .iter()
        .chain(&odd)
        .map(|constant| format!("{multiplier}x+{constant} "));
    let (steps, option, q) = (
        String::from_iter(steps),
        answer_mod(modulus),
        modulus.unwrap_or(Q),
    );
    let sums = [(1, even.len() + odd.len()), (q - 1, even.len() - odd.len())];
    Case {
        arguments: format!("count --mod {m} --times {times} {option} {steps}"),
        files: Default::default(),
        is_right: Box::new(move |output| {
            let counts = Vec::from_iter(column(output, 1, q));
            counts.len() as u64 == m
                && sums.iter().all(|&(point, step)| {
                    evaluate(counts.iter().copied(), point, q) == power(step as u64, times, q)
                })
        }),
    }
}

fn splitting(len: u64) -> Case {
    let (values, divisors) = inputs::values_and_divisors(len as usize);
    Case {
        arguments: "split input.txt other.txt".into(),
        files: [joined(&values, "\n"), joined(&divisors, "\n")],
        is_right: Box::new(move |output| {
            let groups = column(output, 0, Q).map(|groups| groups as usize);
            groups.eq(split::factoring(&values, &divisors))
        }),
    }
}

/// Checked by the value of both sides at a point.
fn product(len: u64, modulus: Option<u64>) -> Case {
    const POINT: u64 = 123_456_789;
    let (below, q) = (modulus.unwrap_or(u64::MAX), modulus.unwrap_or(Q));
    let operands = [1, 2].map(|seed| inputs::random(seed, len as usize, below));
    let files = operands.each_ref().map(|operand| joined(operand, "\n"));
    let [a, b] = operands.map(|operand| evaluate(operand.into_iter(), POINT, q));
    Case {
        arguments: format!("convolve input.txt other.txt {}", answer_mod(modulus)),
        files,
        is_right: Box::new(move |output| evaluate(column(output, 0, q), POINT, q) == a * b % q),
    }
}
