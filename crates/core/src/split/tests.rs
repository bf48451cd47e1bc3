use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use fastrand::Rng;

use super::method::Method;
use super::*;
use crate::Backend;
use crate::factor::tests::MOST_COMPOSITE;
use crate::testing::recording;

const ALWAYS_FACTOR: Method = Method::Factor {
    max_nanos: f64::INFINITY,
};

/// Real baskets, split by real division.
fn baskets(values: &[u64], divisors: &[u64]) -> (Vec<Round>, Vec<Vec<u64>>) {
    let mut baskets = vec![values.to_vec()];
    baskets.retain(|basket| !basket.is_empty());
    let mut rounds = Vec::new();
    for &divisor in divisors {
        let halve = |basket: &Vec<u64>| -> [Vec<u64>; 2] {
            let halves: (Vec<u64>, _) = basket
                .iter()
                .partition(|value| value.is_multiple_of(divisor));
            halves.into()
        };
        baskets = baskets.iter().flat_map(halve).collect();
        let thrown = baskets.extract_if(.., |basket| basket.is_empty()).count();
        rounds.push(Round {
            groups: baskets.len(),
            thrown,
        });
    }
    baskets.iter_mut().for_each(|basket| basket.sort_unstable());
    baskets.sort_unstable();
    (rounds, baskets)
}

/// Values and divisors made of the same few factors, so that many divide, among edge cases.
fn related(rng: &mut Rng, most: usize) -> (Vec<u64>, Vec<u64>) {
    let edges = [
        1,
        2,
        1 << 31,
        (1 << 32) - 1,
        1 << 32,
        1 << 63,
        u64::MAX,
        65521 * 65521,
    ];
    let parts: Vec<u64> = (0..rng.usize(1..12))
        .map(|_| 2 + (rng.u64(..) >> rng.u32(36..64)))
        .collect();
    let mut numbers = |most_parts: usize| -> Vec<u64> {
        let len = rng.usize(..=most);
        let number = |_| match rng.u32(..20) {
            0 => edges[rng.usize(..edges.len())],
            1 => (rng.u64(..) >> rng.u32(..64)).max(1),
            _ => (0..rng.usize(..=most_parts)).fold(1u64, |product, _| {
                product
                    .checked_mul(parts[rng.usize(..parts.len())])
                    .unwrap_or(product)
            }),
        };
        (0..len).map(number).collect()
    };
    let (mut values, mut divisors) = (numbers(8), numbers(3));
    values.extend(vec![0; rng.usize(..3)]);
    let limit = u64::MAX >> [0, 0, 47, 48, 58][rng.usize(..5)];
    divisors.retain(|&divisor| divisor <= limit);
    (values, divisors)
}

fn chosen_plan(values: &[u64], divisors: &[u64], options: Options) -> Plan {
    let mut chosen = None;
    let mut splitter = Splitter::new(values).with_options(options);
    splitter
        .split_planned(divisors, |plan| *chosen.insert(plan))
        .unwrap();
    chosen.unwrap()
}

#[test]
fn every_method_on_every_backend_agrees_with_real_baskets() {
    let mut rng = Rng::with_seed(1);
    let brief_factoring = Method::Factor { max_nanos: 500.0 };
    let methods = [
        Method::Scan,
        Method::Probe,
        Method::Search,
        brief_factoring,
        ALWAYS_FACTOR,
    ];
    for _ in 0..60 {
        let (values, divisors) = related(&mut rng, 200);
        let expected = baskets(&values, &divisors);
        for &backend in Backend::ALL.iter().filter(|backend| backend.is_available()) {
            for narrow in methods {
                let plan = Plan {
                    narrow,
                    wide: if rng.bool() {
                        narrow
                    } else {
                        methods[rng.usize(..methods.len())]
                    },
                    searched_first: rng.usize(..4),
                    capacity: values.len() << rng.u32(..7),
                };
                let options = Options::new().with_backend(backend);
                let mut splitter = Splitter::new(&values).with_options(options);
                let rounds = splitter.split_planned(&divisors, |_| plan).unwrap();
                assert_eq!(
                    (rounds, splitter.groups().unwrap()),
                    expected,
                    "{plan:?} on {backend}"
                );
            }
        }
    }
}

#[test]
fn batches_and_single_divisors_mix() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (values, divisors) = related(&mut rng, 60);
        let mut splitter = Splitter::new(&values);
        let mut rounds = Vec::new();
        for batch in divisors.chunks(rng.usize(1..20)) {
            let factoring = |plan| Plan {
                narrow: ALWAYS_FACTOR,
                capacity: values.len(),
                ..plan
            };
            match rng.u32(..3) {
                0 => rounds.extend(
                    batch
                        .iter()
                        .map(|&divisor| splitter.split(divisor).unwrap()),
                ),
                1 => rounds.extend(splitter.split_all(batch).unwrap()),
                _ => rounds.extend(splitter.split_planned(batch, factoring).unwrap()),
            }
        }
        assert_eq!(
            (rounds, splitter.groups().unwrap()),
            baskets(&values, &divisors)
        );
    }
}

#[test]
fn no_values_make_no_groups() {
    let mut splitter = Splitter::new(&[]);
    assert_eq!(
        splitter.split(3),
        Ok(Round {
            groups: 0,
            thrown: 0
        })
    );
    assert_eq!(splitter.split_all(&[]), Ok(vec![]));
    assert_eq!(splitter.groups(), Ok(vec![]));
}

#[test]
fn a_zero_divisor_is_named_and_nothing_is_applied() {
    let mut splitter = Splitter::new(&[2, 3]);
    let error = splitter.split_all(&[2, 3, 0, 0]).unwrap_err();
    assert_eq!(error, Error::ZeroDivisor { index: 2 });
    assert!(error.to_string().starts_with("divisor number 3 is 0"));
    assert_eq!(splitter.groups(), Ok(vec![vec![2, 3]]));
}

#[test]
fn a_cancelled_batch_is_undone_wherever_it_stops() {
    let values: Vec<u64> = (0..30_000).map(|k| k * 7).collect();
    let divisors: Vec<u64> = (1..400).rev().collect();
    let (first, rest) = divisors.split_at(20);
    let (expected, halfway) = (baskets(&values, &divisors), baskets(&values, first).1);
    for narrow in [Method::Scan, ALWAYS_FACTOR] {
        let adjust = |plan| Plan {
            narrow,
            capacity: 60_000,
            ..plan
        };
        for stop_at in 0.. {
            let calls = AtomicUsize::new(0);
            let options = Options::new().with_progress(move |_| {
                if calls.fetch_add(1, Ordering::Relaxed) == stop_at {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            let mut splitter = Splitter::new(&values);
            splitter.split_all(first).unwrap();
            splitter = splitter.with_options(options);
            let Err(error) = splitter.split_planned(rest, adjust) else {
                assert!(stop_at > 2, "too little work to cancel");
                break;
            };
            assert_eq!(error, Error::Cancelled);
            assert_eq!(splitter.groups().unwrap(), halfway);
            assert_eq!(splitter.split_all(rest).unwrap(), expected.0[first.len()..]);
            assert_eq!(splitter.groups().unwrap(), expected.1);
        }
    }
}

#[test]
fn progress_rises_to_near_the_end() {
    let mut rng = Rng::with_seed(3);
    let values: Vec<u64> = (0..20_000).map(|_| rng.u64(..1 << 30)).collect();
    let (options, reports) = recording();
    Splitter::new(&values)
        .with_options(options)
        .split_all(&Vec::from_iter(1..20_000))
        .unwrap();
    let fractions = Vec::from_iter(reports.try_iter());
    assert!(fractions.is_sorted() && fractions[0] < 0.1 && fractions[fractions.len() - 1] > 0.7);
}

#[test]
fn the_plan_fits_the_question_and_the_budgets() {
    let mut rng = Rng::with_seed(4);
    let mut values: Vec<u64> = (0..5000).map(|_| rng.u64(..1 << 30)).collect();
    values.extend((0..100).map(|step| 4_294_967_291 * (4_294_967_279 - step)));
    let (few, many) = (Vec::from_iter(2..50), Vec::from_iter(2..20_000));
    assert!(!chosen_plan(&values, &few, Options::new()).factors());
    assert!(!chosen_plan(&values, &few.repeat(500), Options::new()).factors());

    let roomy = chosen_plan(&values, &many, Options::new());
    assert!(matches!(roomy.narrow, Method::Factor { .. }));
    let tight = chosen_plan(&values, &many, Options::new().with_max_memory(5 << 20));
    assert!(tight.factors() && tight.capacity < 1 << 18);
    assert!(!chosen_plan(&values, &many, Options::new().with_max_memory(2 << 20)).factors());

    let hurried = Options::new().with_max_time(Duration::from_micros(600));
    let mut splitter = Splitter::new(&values).with_options(hurried);
    assert!(matches!(
        splitter.split_all(&many),
        Err(Error::TooSlow { .. })
    ));
    assert_eq!(splitter.split_all(&few).unwrap(), baskets(&values, &few).0);
}

#[test]
fn highly_composite_values_agree_with_real_baskets() {
    let values: Vec<u64> = (1..400)
        .flat_map(|k| [MOST_COMPOSITE / k, 720_720 * k, 720_720 * k])
        .collect();
    let divisors: Vec<u64> = (1..3000).rev().chain([MOST_COMPOSITE, 7, 7]).collect();
    let expected = baskets(&values, &divisors).0;
    assert_eq!(
        Splitter::new(&values).split_all(&divisors).unwrap(),
        expected
    );
    let plan = Plan {
        narrow: ALWAYS_FACTOR,
        wide: ALWAYS_FACTOR,
        searched_first: 0,
        capacity: 50_000,
    };
    assert_eq!(
        Splitter::new(&values)
            .split_planned(&divisors, |_| plan)
            .unwrap(),
        expected
    );
}

#[test]
fn a_vector_is_taken_over_and_a_failed_copy_is_reported() {
    let values = vec![5, 3, 5, 5, 0, 3];
    let place = values.as_ptr();
    let mut splitter = Splitter::new(values);
    assert_eq!(splitter.values().unwrap().distinct().as_ptr(), place);
    assert_eq!(splitter.groups().unwrap(), [[0, 3, 3, 5, 5, 5]]);

    let refusal = Error::OutOfMemory { needed: 48 };
    splitter.values = Err(refusal.clone());
    assert_eq!(splitter.split(2), Err(refusal.clone()));
    assert_eq!(splitter.groups(), Err(refusal));
    assert_eq!(splitter.group_count(), 1);
}
