//! The benchmark behind the constants in [`cost`]: each method, forced, beside its
//! estimate. It asserts only that the methods agree.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use dashu_int::{IBig, UBig};
use fastrand::Rng;

use super::cost::{self, Method, PARALLEL_POINTS};
use super::power::{Power, Route};
use super::product::{Plan, Product};
use super::workspace::Workspace;
use super::{Convolver, ExactConvolver, chirp, exact};
use crate::simd::Isa;
use crate::{Backend, Integer, Options};

const P: u64 = 998_244_353;
/// These take 1, 3 and 5 primes.
const MODULI: [u64; 3] = [P, 1_000_000_007, u64::MAX];
const METHODS: [Method; 2] = [Method::Schoolbook, Method::Transform];

/// One test, so that the tables are not timed at the same moment.
#[test]
#[ignore = "a benchmark, for a release build on an idle machine"]
fn cutoffs() {
    println!("back end: {}", Backend::best());
    let rng = &mut Rng::with_seed(9);
    schoolbook_against_transform(rng);
    let exponents = [4, 16, 100, 1000, 805_306_367];
    chain_against(
        Route::Chirp,
        &[119, 1024, 7616, 60_928, 65_536],
        &exponents,
        rng,
    );
    let exponents = [P, 1_000_000_000, 10u64.pow(12), 10u64.pow(18)];
    chain_against(Route::Frobenius, &[1000, 99_999], &exponents, rng);
    schoolbook_against_packing(rng);
    one_thread_against_two(rng);
    estimates_when_cold(rng);
}

fn schoolbook_against_transform(rng: &mut Rng) {
    choices("product", METHODS);
    let dense = [8, 12, 16, 24, 32, 48, 64].map(|len| (len, len, len));
    let sparse = [1000, 100_000].map(|len| [2, 4, 8, 16, 32].map(|terms| (terms, len, len)));
    for q in MODULI {
        for &(terms, a_len, b_len) in dense.iter().chain(sparse.as_flattened()) {
            let (mut a, b) = (vec![0; a_len], random(rng, b_len, q));
            (1..=terms).for_each(|term| a[term * a_len / terms - 1] = rng.u64(1..q));
            let plan = |convolver: &Convolver| {
                let product = Product::new(isa(), convolver.ring, &a, &b, a_len + b_len - 1);
                product.unwrap().plan
            };
            let runs = METHODS.map(|method| {
                let mut convolver = convolver(q);
                convolver.ring.forced = Some(method);
                let estimate = plan(&convolver).estimate.nanos;
                (timed(|| convolver.linear(&a, &b).unwrap()), estimate)
            });
            let Plan { method, primes, .. } = plan(&convolver(q));
            let work = format!("primes: {primes}, {terms} terms in {a_len} × {b_len}");
            choice(&work, METHODS, runs, method);
        }
    }
}

fn chain_against(short_cut: Route, cycles: &[usize], exponents: &[u64], rng: &mut Rng) {
    let routes = [Route::Chain, short_cut];
    choices("cyclic power", routes);
    for &m in cycles {
        let base = random(rng, m, P);
        for &exponent in exponents {
            let power = Power::new(isa(), convolver(P).ring, &base, exponent, m).unwrap();
            let runs = routes.map(|route| {
                let mut convolver = convolver(P);
                convolver.forced_route = Some(route);
                let estimate = match route {
                    Route::Chirp => chirp::estimate(m, exponent),
                    _ => power.estimate(),
                };
                let run = || convolver.cyclic_power(&base, exponent, m).unwrap();
                (timed(run), estimate.nanos)
            });
            let work = format!("m = {m}, K = {exponent}");
            choice(&work, routes, runs, power.plan(None).0);
        }
    }
}

fn schoolbook_against_packing(rng: &mut Rng) {
    choices("exact product", METHODS);
    for words in [1, 4, 32, 256, 2048] {
        for (a_len, b_len) in [
            (2, 2),
            (4, 4),
            (8, 8),
            (16, 16),
            (32, 32),
            (6, 4096 / words),
        ] {
            let [a, b] = [a_len, b_len].map(|len| {
                let value = |_| {
                    let bytes: Vec<_> = (0..8 * words).map(|_| rng.u8(..)).collect();
                    Integer(IBig::from(UBig::from_le_bytes(&bytes)))
                };
                Vec::from_iter((0..len).map(value))
            });
            let (shapes, len) = (
                [&a, &b].map(|x| exact::plan::Shape::of(x)),
                a_len + b_len - 1,
            );
            let estimates = exact::plan::estimates(shapes[0], shapes[1], len);
            let runs = [0, 1].map(|index| {
                let mut convolver = ExactConvolver::new().with_options(one_thread());
                convolver.forced = Some(METHODS[index]);
                let run = || convolver.linear(&a, &b).unwrap();
                (timed(run), estimates[index].nanos)
            });
            let work = format!("{a_len} × {b_len} of {words} words");
            let chosen = cost::choose(None, estimates[0], estimates[1]).0;
            choice(&work, METHODS, runs, chosen);
        }
    }
}

fn one_thread_against_two(rng: &mut Rng) {
    println!(
        "\n| product | warm: 1 thread µs | 2 µs | fresh: 1 thread µs | 2 µs | threads chosen |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for q in [P, 1_000_000_007] {
        for points in (16..=23).map(|log| 1 << log) {
            let [a, b] = [(); 2].map(|()| random(rng, points / 2, q));
            let fresh = |threads| {
                let mut convolver = convolver(q);
                convolver.workspace = Some(Workspace::new(isa(), threads, 0));
                convolver
            };
            let warm = [1, 2].map(|threads| {
                let mut convolver = fresh(threads);
                timed(|| convolver.linear(&a, &b).unwrap())
            });
            let cold = [1, 2].map(|threads| timed(|| fresh(threads).linear(&a, &b).unwrap()));
            let runs = [warm, cold];
            let runs = runs.as_flattened();
            assert!(runs.iter().all(|run| run.result == runs[0].result));
            let primes = convolver(q).ring.primes(q - 1, q - 1, points / 2);
            print!("| primes: {primes}, {points} points |");
            runs.iter()
                .for_each(|run| print!(" {:.0} |", run.nanos / 1e3));
            let threads = if primes * points < PARALLEL_POINTS {
                1
            } else {
                2
            };
            println!(" {threads} |");
        }
    }
}

/// As a command meets them: page faults and tables included.
fn estimates_when_cold(rng: &mut Rng) {
    println!("\n| on a fresh convolver | ms | estimate | ratio |\n| --- | ---: | ---: | ---: |");
    for (q, largest) in MODULI.into_iter().zip([7, 6, 6]) {
        for m in (4..=largest).map(|digits| 10usize.pow(digits) - 1) {
            let ([a, b], ring) = ([(); 2].map(|()| random(rng, m, q)), convolver(q).ring);
            let row = |work: &str, nanos: f64, estimate: f64| {
                let (ms, estimate) = (nanos / 1e6, estimate / 1e6);
                let ratio = ms / estimate;
                println!("| {work}, m = {m}, modulo {q} | {ms:.2} | {estimate:.2} | {ratio:.2} |");
            };
            let plan = Product::new(isa(), ring, &a, &b, m).unwrap().plan;
            let product = timed(|| convolver(q).cyclic(&a, &b, m).unwrap());
            row("product", product.nanos, plan.estimate.cold().nanos);
            let estimate = Power::new(isa(), ring, &a, 100, m).unwrap().estimate();
            let power = timed(|| convolver(q).cyclic_power(&a, 100, m).unwrap());
            row("100th power", power.nanos, estimate.cold().nanos);
        }
    }
}

fn isa() -> Isa {
    Isa::new(Backend::best()).unwrap()
}

fn one_thread() -> Options {
    Options::new().with_threads(1)
}

fn convolver(q: u64) -> Convolver {
    Convolver::new(q).unwrap().with_options(one_thread())
}

fn random(rng: &mut Rng, len: usize, q: u64) -> Vec<u64> {
    (0..len).map(|_| rng.u64(1..q)).collect()
}

struct Run<T> {
    result: T,
    nanos: f64,
}

/// The least time of a few. Work that takes long enough to drown the noise runs once.
fn timed<T>(mut work: impl FnMut() -> T) -> Run<T> {
    let begun = Instant::now();
    let (result, mut least) = (work(), begun.elapsed());
    let limit = (5 * least).clamp(Duration::from_millis(3), Duration::from_millis(100));
    while begun.elapsed() < limit {
        let start = Instant::now();
        black_box(work());
        least = least.min(start.elapsed());
    }
    let nanos = least.as_nanos() as f64;
    Run { result, nanos }
}

/// Starts a Markdown table whose rows come from [`choice`].
fn choices<M: Debug>(title: &str, [first, second]: [M; 2]) {
    println!(
        "\n| {title} | {first:?} µs | estimate | {second:?} µs | estimate | chosen | over the best |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | --- | ---: |");
}

/// `runs` has the result and the estimate of each method.
fn choice<M: Debug + PartialEq, T: PartialEq>(
    work: &str,
    methods: [M; 2],
    runs: [(Run<T>, f64); 2],
    chosen: M,
) {
    let [(first, _), (second, _)] = &runs;
    assert!(first.result == second.result, "{work}: the results differ");
    print!("| {work} |");
    for (run, estimate) in &runs {
        print!(" {:.2} | {:.2} |", run.nanos / 1e3, estimate / 1e3);
    }
    let taken = if chosen == methods[0] { first } else { second };
    let loss = taken.nanos / first.nanos.min(second.nanos);
    println!(" {chosen:?} | {loss:.2} |");
}
