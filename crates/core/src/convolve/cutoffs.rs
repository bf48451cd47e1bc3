//! The benchmark behind the constants in [`cost`]: each method, forced, beside its estimate.

use dashu_int::{IBig, UBig};
use fastrand::Rng;

use super::cost::{self, Method, PARALLEL_POINTS};
use super::power::{Power, Route};
use super::product::{Plan, Product};
use super::workspace::Workspace;
use super::{Convolver, ExactConvolver, chirp, exact};
use crate::simd::Isa;
use crate::timing::{compare, timed};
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
    let cycles = [119, 1024, 7616, 60_928, 65_536];
    chain_against(Route::Chirp, &cycles, &exponents, rng);
    let exponents = [P, 1_000_000_000, 10u64.pow(12), 10u64.pow(18)];
    chain_against(Route::Frobenius, &[1000, 99_999], &exponents, rng);
    schoolbook_against_packing(rng);
    one_thread_against_two(rng);
    estimates_when_cold(rng);
}

fn schoolbook_against_transform(rng: &mut Rng) {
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
                let estimate = Some(plan(&convolver).estimate);
                timed(method, estimate, || convolver.linear(&a, &b).unwrap())
            });
            let Plan { method, primes, .. } = plan(&convolver(q));
            let work = format!("primes: {primes}, {terms} terms in {a_len} × {b_len}");
            compare(&format!("{work}: {method:?} is chosen"), runs);
        }
    }
}

fn chain_against(short_cut: Route, cycles: &[usize], exponents: &[u64], rng: &mut Rng) {
    for &m in cycles {
        let base = random(rng, m, P);
        for &exponent in exponents {
            let power = Power::new(isa(), convolver(P).ring, &base, exponent, m).unwrap();
            let runs = [Route::Chain, short_cut].map(|route| {
                let mut convolver = convolver(P);
                convolver.forced_route = Some(route);
                let estimate = match route {
                    Route::Chirp => chirp::estimate(m, exponent),
                    _ => power.estimate(),
                };
                let run = || convolver.cyclic_power(&base, exponent, m).unwrap();
                timed(route, Some(estimate), run)
            });
            let (work, chosen) = (format!("m = {m}, K = {exponent}"), power.plan(None).0);
            compare(&format!("{work}: {chosen:?} is chosen"), runs);
        }
    }
}

fn schoolbook_against_packing(rng: &mut Rng) {
    for words in [1, 4, 32, 256, 2048] {
        let squares = [2, 4, 8, 16, 32].map(|len| (len, len));
        for (a_len, b_len) in squares.into_iter().chain([(6, 4096 / words)]) {
            let [a, b] = [a_len, b_len].map(|len| {
                let value = |_| {
                    let bytes: Vec<_> = (0..8 * words).map(|_| rng.u8(..)).collect();
                    Integer(IBig::from(UBig::from_le_bytes(&bytes)))
                };
                Vec::from_iter((0..len).map(value))
            });
            let shapes = [&a, &b].map(|x| exact::plan::Shape::of(x));
            let estimates = exact::plan::estimates(shapes[0], shapes[1], a_len + b_len - 1);
            let runs = [0, 1].map(|index| {
                let mut convolver = ExactConvolver::new().with_options(one_thread());
                convolver.forced = Some(METHODS[index]);
                let run = || convolver.linear(&a, &b).unwrap();
                timed(METHODS[index], Some(estimates[index]), run)
            });
            let work = format!("{a_len} × {b_len} of {words} words");
            let chosen = cost::choose(None, estimates[0], estimates[1]).0;
            compare(&format!("{work}: {chosen:?} is chosen"), runs);
        }
    }
}

fn one_thread_against_two(rng: &mut Rng) {
    for q in [P, 1_000_000_007] {
        for points in (16..=23).map(|log| 1 << log) {
            let [a, b] = [(); 2].map(|()| random(rng, points / 2, q));
            let fresh = |threads| {
                let mut convolver = convolver(q);
                convolver.workspace = Some(Workspace::new(isa(), threads, 0));
                convolver
            };
            let primes = convolver(q).ring.primes(q - 1, q - 1, points / 2);
            let chosen = 1 + usize::from(primes * points >= PARALLEL_POINTS);
            let work = format!("primes: {primes}, {points} points, threads chosen: {chosen}");
            let warm = [1, 2].map(|threads| {
                let mut convolver = fresh(threads);
                timed(threads, None, || convolver.linear(&a, &b).unwrap())
            });
            compare(&format!("{work}, warm"), warm);
            let cold = |threads| timed(threads, None, || fresh(threads).linear(&a, &b).unwrap());
            compare(&format!("{work}, fresh"), [1, 2].map(cold));
        }
    }
}

/// As a command meets them: page faults and tables included.
fn estimates_when_cold(rng: &mut Rng) {
    for (q, largest) in MODULI.into_iter().zip([7, 6, 6]) {
        for m in (4..=largest).map(|digits| 10usize.pow(digits) - 1) {
            let ([a, b], ring) = ([(); 2].map(|()| random(rng, m, q)), convolver(q).ring);
            let work = format!("a fresh convolver, m = {m}, modulo {q}");
            let estimate = Product::new(isa(), ring, &a, &b, m).unwrap().plan.estimate;
            let product = || convolver(q).cyclic(&a, &b, m).unwrap();
            compare(&work, [timed("product", Some(estimate.cold()), product)]);
            let estimate = Power::new(isa(), ring, &a, 100, m).unwrap().estimate();
            let power = || convolver(q).cyclic_power(&a, 100, m).unwrap();
            compare(&work, [timed("100th power", Some(estimate.cold()), power)]);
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
