//! Every method, forced, on every back end, against the schoolbook product.

use dashu_int::IBig;
use fastrand::Rng;

use super::cost::Method;
use super::power::{Power, Route};
use super::product::Product;
use super::workspace::Workspace;
use super::{Convolver, ExactConvolver};
use crate::Integer;
use crate::simd::Isa;

const P: u64 = 998_244_353;
/// One for each number of primes, and each side of every size at which the arithmetic changes.
const MODULI: [u64; 13] = [
    P,
    1,
    2,
    641,
    65_536,
    1_000_000_007,
    (1 << 30) - 1,
    1 << 30,
    (1 << 32) - 1,
    1 << 32,
    (1 << 32) + 1,
    1 << 50,
    u64::MAX,
];

fn forced(isa: Isa, q: u64, method: Option<Method>, route: Option<Route>) -> Convolver {
    let mut convolver = Convolver::new(q).unwrap();
    convolver.workspace = Some(Workspace::new(isa, 1, usize::MAX));
    (convolver.ring.forced, convolver.forced_route) = (method, route);
    convolver
}

fn naive(a: &[u64], b: &[u64], cycle: usize, q: u64) -> Vec<u64> {
    let (mut sums, q) = (vec![0u128; cycle], u128::from(q));
    for (i, &a) in a.iter().enumerate().filter(|&(_, &a)| a != 0) {
        for (j, &b) in b.iter().enumerate() {
            let term = u128::from(a) * u128::from(b);
            sums[(i + j) % cycle] += if term >> 96 == 0 { term } else { term % q };
        }
    }
    sums.into_iter().map(|sum| (sum % q) as u64).collect()
}

fn naive_power(base: &[u64], exponent: u64, cycle: usize, q: u64) -> Vec<u64> {
    if exponent == 0 {
        return naive(&[1], &[1], cycle, q);
    }
    let half = naive_power(base, exponent / 2, cycle, q);
    let square = naive(&half, &half, cycle, q);
    if exponent % 2 == 1 {
        naive(base, &square, cycle, q)
    } else {
        square
    }
}

fn random(rng: &mut Rng, len: usize, q: u64) -> Vec<u64> {
    (0..len).map(|_| rng.u64(..q)).collect()
}

/// Each convolver is used again and again, so its buffers are always dirty.
fn convolvers(q: u64) -> Vec<Convolver> {
    let transforms = Isa::all()
        .into_iter()
        .map(|isa| forced(isa, q, Some(Method::Transform), None));
    transforms
        .chain(
            [Some(Method::Schoolbook), None].map(|method| forced(Isa::all()[0], q, method, None)),
        )
        .collect()
}

#[test]
fn every_backend_multiplies_on_both_sides_of_each_power_of_two() {
    let mut rng = Rng::with_seed(4);
    for q in MODULI {
        let mut convolvers = convolvers(q);
        let powers = (0..if q == P { 12 } else { 10 })
            .flat_map(|log| [1 << log, (1 << log) + 1, (2 << log) - 1]);
        for len in powers {
            for a_len in [1, len / 2 + 1, rng.usize(1..=len)] {
                let b_len = len + 1 - a_len;
                let random = (random(&mut rng, a_len, q), random(&mut rng, b_len, q));
                for (a, b) in [random, (vec![q - 1; a_len], vec![q - 1; b_len])] {
                    let wanted = naive(&a, &b, len, q);
                    for convolver in &mut convolvers {
                        assert_eq!(
                            convolver.linear(&a, &b).unwrap(),
                            wanted,
                            "{a_len} × {b_len} mod {q}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn every_backend_wraps_unreduced_operands_of_any_length() {
    let mut rng = Rng::with_seed(5);
    for q in MODULI {
        let mut convolvers = convolvers(q);
        for cycle in [
            1, 2, 3, 15, 16, 17, 63, 64, 65, 127, 128, 129, 255, 256, 257, 300, 512,
        ] {
            let [a, b] = [(); 2]
                .map(|()| rng.usize(..2 * cycle + 2))
                .map(|len| random(&mut rng, len, u64::MAX));
            let (product, square) = (naive(&a, &b, cycle, q), naive(&a, &a, cycle, q));
            for convolver in &mut convolvers {
                assert_eq!(convolver.cyclic(&a, &b, cycle).unwrap(), product);
                assert_eq!(convolver.cyclic(&a, &a, cycle).unwrap(), square);
            }
        }
    }
}

/// A dense polynomial times a sparse one takes every path through the tree, and is cheap to check.
#[test]
fn every_backend_truncates_at_any_length_alone_and_on_threads() {
    let mut rng = Rng::with_seed(6);
    let small = (1..140).map(|tiles| (P, tiles * 64));
    let large = (14..18).flat_map(|log| {
        [
            1 << log,
            (1 << log) + 1,
            (11 << log) / 8 + 77,
            (2 << log) - 300,
        ]
    });
    // So few points in the last quarter that it is shortened.
    let few = [0, 256, 1800, 2048, 2304, 4096, 8192];
    let shortened = few
        .into_iter()
        .flat_map(|n| [2, 3].map(|whole| (whole << 15) + n));
    // Threads split these more than once.
    let shortened = shortened.chain([(2 << 17) + 256, (3 << 17) + 256]);
    for (q, len) in small
        .chain(large.chain(shortened).map(|len| (P, len)))
        .chain([(1_000_000_007, 70_001), (u64::MAX, 40_000)])
    {
        let (dense, mut sparse) = (random(&mut rng, len / 2 + 1, q), vec![0; len - len / 2]);
        for index in [0, rng.usize(..sparse.len()), sparse.len() - 1] {
            sparse[index] = rng.u64(1..q);
        }
        for cycle in [len, len / 2 + 1] {
            let wanted = naive(&sparse, &dense, cycle, q);
            for (isa, threads) in Isa::all()
                .into_iter()
                .zip([2, 1].into_iter().cycle().skip(cycle % 2))
            {
                let mut convolver = forced(isa, q, Some(Method::Transform), None);
                convolver.workspace = Some(Workspace::new(isa, threads, 1 << 14));
                assert!(
                    convolver.cyclic(&dense, &sparse, cycle).unwrap() == wanted,
                    "{len} on {isa:?}"
                );
            }
        }
    }
}

#[test]
fn a_power_on_threads_is_the_same_and_reports_on_the_callers_thread() {
    let caller = std::thread::current().id();
    let cancelling = crate::Options::new().with_progress(move |progress| {
        assert!(progress.fraction < 0.9);
        assert_eq!(std::thread::current().id(), caller);
        std::ops::ControlFlow::Break(())
    });
    // Both are long enough for several reports of progress.
    for (q, len) in [(P, 300_001), (1_000_000_007, 100_001)] {
        let base = random(&mut Rng::with_seed(8), len, q);
        let power = |options| {
            Convolver::new(q)
                .unwrap()
                .with_options(options)
                .cyclic_power(&base, 0x5deece66d1234567, base.len())
        };
        let [alone, shared] =
            [1, 2].map(|threads| power(crate::Options::new().with_threads(threads)).unwrap());
        assert!(alone == shared);
        assert!(power(cancelling.clone()) == Err(crate::Error::Cancelled));
    }
}

#[test]
fn every_backend_raises_to_powers_by_every_route() {
    let mut rng = Rng::with_seed(7);
    let exponents = [
        0,
        1,
        2,
        3,
        7,
        100,
        805_306_367,
        P - 1,
        P,
        P + 1,
        2 * P,
        P * P,
        1_000_000_000,
        u64::MAX,
    ];
    for (round, cycle) in [1, 2, 6, 7, 17, 28, 60, 64, 119, 128, 130, 136, 256]
        .into_iter()
        .cycle()
        .take(130)
        .enumerate()
    {
        let q = if round % 2 == 0 {
            P
        } else {
            MODULI[rng.usize(..MODULI.len())]
        };
        let exponent = exponents[rng.usize(..exponents.len())];
        let mut base = vec![0; cycle];
        let (shift, stride) = (
            rng.usize(..cycle),
            [1, 1, 2, 3, 4, cycle - 1][rng.usize(..6)],
        );
        for index in 0..[0, 1, 2, 3, 9, cycle, cycle, cycle][rng.usize(..8)] {
            base[(shift + stride * index) % cycle] =
                if round % 3 == 0 { q - 1 } else { rng.u64(..q) };
        }
        let wanted = naive_power(&base, exponent, cycle, q);
        let routes = [Route::Chain, Route::Frobenius, Route::Chirp]
            .into_iter()
            .take(if q == P { 3 } else { 1 });
        let by_route = routes.flat_map(|route| {
            Isa::all()
                .into_iter()
                .map(move |isa| forced(isa, q, Some(Method::Transform), Some(route)))
        });
        for mut convolver in by_route.chain(
            [Some(Method::Schoolbook), None].map(|method| forced(Isa::all()[0], q, method, None)),
        ) {
            let power = convolver.cyclic_power(&base, exponent, cycle).unwrap();
            assert_eq!(
                power, wanted,
                "{base:?}^{exponent} mod {q} by {:?}",
                convolver.forced_route
            );
        }
    }
}

#[test]
fn linear_and_truncated_powers_are_repeated_products() {
    let mut rng = Rng::with_seed(8);
    for q in MODULI.repeat(30) {
        let (len, exponent) = (rng.usize(..12), rng.u64(..14));
        let base: Vec<_> = (0..len).map(|_| rng.u64(..) * rng.u64(..2)).collect();
        let mut wanted = vec![1 % q];
        for _ in 0..exponent {
            let product_len = (wanted.len() + len).saturating_sub(1) * len.min(1);
            wanted = naive(&wanted, &base, product_len, q);
        }
        let mut convolver = Convolver::new(q).unwrap();
        assert_eq!(convolver.linear_power(&base, exponent).unwrap(), wanted);
        for kept in [0, 1, 2, rng.usize(..150), wanted.len()] {
            let mut start = wanted.clone();
            start.resize(kept, 0);
            let power = convolver.truncated_power(&base, exponent, kept).unwrap();
            assert_eq!(power, start, "{base:?}^{exponent} mod {q}");
        }
    }
}

#[test]
fn a_huge_power_is_truncated_or_refused() {
    let mut convolver = Convolver::new(P).unwrap();
    // (1 + x)^p = 1 + x^p, so this is (1 + x)^2 as far as it goes.
    let mut wanted = vec![0; 3000];
    wanted[..3].copy_from_slice(&[1, 2, 1]);
    let power = convolver.truncated_power(&[1, 1], P * P + 2, 3000);
    assert_eq!(power.unwrap(), wanted);
    for refused in [
        convolver.linear_power(&[1, 1], u64::MAX),
        convolver.linear_power(&[0, 0, 1], 1 << 63),
        convolver.linear_power(&[0, 0], 1 << 40),
        convolver.truncated_power(&[1, 1, 1], u64::MAX, usize::MAX),
        convolver.truncated_power(&[1, 1, 1], u64::MAX, usize::MAX / 2),
    ] {
        assert!(matches!(refused, Err(crate::Error::TooMuchMemory { .. })));
    }
}

/// Modulo 4 the leading terms vanish, so the early powers are shorter than the chain expects.
#[test]
fn a_power_may_change_method_and_lose_terms_on_the_way() {
    for q in [4, 1 << 40, P] {
        let mut base = vec![0; 700];
        (base[0], base[1], base[3], base[699]) = (1, 3, 1, q / 2);
        let power = Convolver::new(q)
            .unwrap()
            .cyclic_power(&base, 1001, 1201)
            .unwrap();
        assert_eq!(power, naive_power(&base, 1001, 1201, q));
    }
}

#[test]
fn plans_take_the_short_cuts() {
    let (isa, ring) = (Isa::all()[0], Convolver::new(P).unwrap().ring);
    let dense = vec![1; 200_000];
    let power =
        |len, exponent, cycle| Power::new(isa, ring, &dense[..len], exponent, cycle).unwrap();
    assert_eq!(
        power(99_999, 805_306_367, 99_999).plan(None).0,
        Route::Chain
    );
    assert_eq!(
        power(99_999, 1_000_000_000, 99_999).plan(None).0,
        Route::Frobenius
    );
    assert_eq!(
        power(57_344, 805_306_367, 57_344).plan(None).0,
        Route::Chirp
    );
    assert_eq!(power(57_344, 2, 57_344).plan(None).0, Route::Chain);

    let in_step: Vec<u64> = (0..99_999)
        .map(|degree| u64::from(degree % 271 == 5))
        .collect();
    let narrowed = Power::new(isa, ring, &in_step, 1 << 29, 99_999).unwrap();
    assert!(narrowed.estimate().nanos * 20.0 < power(99_999, 1 << 29, 99_999).estimate().nanos);

    let method = |a, b| {
        Product::new(isa, ring, &dense[..a], &dense[..b], a + b)
            .unwrap()
            .plan
            .method
    };
    assert_eq!(
        [method(8, 8), method(1, 100_000), method(64, 64)],
        [Method::Schoolbook, Method::Schoolbook, Method::Transform]
    );
}

#[test]
fn every_backend_multiplies_exactly() {
    let mut rng = Rng::with_seed(8);
    for round in 0..120 {
        let [a, b] = [(); 2].map(|()| {
            let (bits, len) = (
                [0, 1, 13, 31, 63, 64, 65, 128, 700][rng.usize(..9)],
                rng.usize(..70),
            );
            let largest: IBig = (IBig::ONE << bits) - 1;
            let value = |_| match round % 4 {
                0 => largest.clone(),
                1 => -largest.clone(),
                // Its lower words are 0.
                2 if rng.bool() => -&largest - 1,
                _ => &largest * rng.i32(-999..=999) / 999,
            };
            (0..len).map(value).map(Integer).collect::<Vec<_>>()
        });
        let b = if round % 7 == 0 { &a } else { &b };
        let cycle = [1, 64, rng.usize(1..150)][round % 3];
        let mut wanted = vec![Integer::default(); cycle];
        for (i, a) in a.iter().enumerate() {
            b.iter()
                .enumerate()
                .for_each(|(j, b)| wanted[(i + j) % cycle].0 += &a.0 * &b.0);
        }
        for (isa, method) in Isa::all()
            .into_iter()
            .flat_map(|isa| [Method::Schoolbook, Method::Transform].map(|m| (isa, m)))
        {
            let mut convolver = ExactConvolver::new();
            (convolver.workspace, convolver.forced) =
                (Some(Workspace::new(isa, 1, usize::MAX)), Some(method));
            assert_eq!(convolver.cyclic(&a, b, cycle).unwrap(), wanted);
        }
    }
}
