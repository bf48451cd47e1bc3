//! Every method, forced, against the oracle and against the others.

use fastrand::Rng;

use super::oracle::{self, Answer, spelled};
use crate::job::Job;
use crate::reach::allowance::Limits;
use crate::reach::dense::bitset::BitSet;
use crate::reach::dense::dijkstra::dijkstra;
use crate::reach::dense::expand::{Cutoffs, Direction};
use crate::reach::plan::Plan;
use crate::reach::question::Question;
use crate::reach::sparse;
use crate::{Error, Options, Reach, Result, Step, Table, Witness};

const PLAIN: Cutoffs = Cutoffs {
    packed_additions: usize::MAX,
    pull_ratio: u64::MAX,
    span_width: u64::MAX,
    looks_ahead: false,
};
const CUTOFFS: [Cutoffs; 6] = [
    PLAIN,
    Cutoffs {
        looks_ahead: true,
        ..PLAIN
    },
    Cutoffs {
        packed_additions: 1,
        ..PLAIN
    },
    Cutoffs {
        pull_ratio: 0,
        ..PLAIN
    },
    Cutoffs {
        span_width: 0,
        ..PLAIN
    },
    Cutoffs::MEASURED,
];

fn random_steps(rng: &mut Rng, modulus: u64, most: usize) -> Vec<Step> {
    let costs: &[u64] = match rng.u8(..12) {
        0..3 => &[1],
        3 => &[0],
        4..6 => &[0, 1],
        6..9 => &[1, 2, 3],
        9..11 => &[0, 2, 3, 5, 7, 11, 100],
        _ => &[0, 1, u64::MAX / 3, u64::MAX],
    };
    let (m, additions, count) = (i128::from(modulus), rng.u8(..=4), rng.usize(..=most));
    let step = |_| {
        let mut number = || match rng.bool() {
            true => rng.i128(-3..=4),
            false => rng.i128(-2 * m..=2 * m),
        };
        let (multiplier, first) = (number(), number());
        let multiplier = if rng.u8(..4) < additions {
            1
        } else {
            multiplier
        };
        let extra = match rng.u8(..16) {
            0 => rng.i128(0..=m.min(400) + 2),
            1..4 => rng.i128(1..6),
            _ => 0,
        };
        Step::range(multiplier, first..=first + extra)
            .unwrap()
            .with_cost(costs[rng.usize(..costs.len())])
    };
    (0..count).map(step).collect()
}

/// The sparse search alone, with no table to fall back on.
fn by_sparse(reach: &Reach, question: Question<'_>, first: u64) -> Result<Vec<Option<Witness>>> {
    let limits = Limits {
        first,
        last: 1 << 30,
        nanos: f64::INFINITY,
    };

    let job = &mut Job::open_ended(&reach.engine.options);
    Ok(sparse::answer(&reach.engine.moves, question, limits, job)?.expect("it gave up"))
}

fn overflows(expected: &[Answer]) -> bool {
    expected
        .iter()
        .flatten()
        .any(|answer| answer.0 > u64::MAX.into())
}

fn check_table(table: Result<Table>, expected: &[Answer], case: &str) {
    if overflows(expected) {
        return assert!(matches!(table, Err(Error::TooLarge { .. })), "{case}");
    }
    let table = table.unwrap();
    for (x, expected) in (0..).zip(expected) {
        assert_eq!(
            table.cost(x),
            expected.as_ref().map(|answer| answer.0 as u64),
            "{case}, {x}"
        );
        assert_eq!(&spelled(table.witness(x).unwrap()), expected, "{case}, {x}");
    }
}

fn check_answers(answers: Result<Vec<Option<Witness>>>, expected: &[Answer], case: &str) {
    if overflows(expected) {
        return assert!(matches!(answers, Err(Error::TooLarge { .. })), "{case}");
    }
    assert_eq!(
        answers
            .unwrap()
            .into_iter()
            .map(spelled)
            .collect::<Vec<_>>(),
        expected,
        "{case}"
    );
}

#[test]
fn every_method_agrees_with_enumeration() {
    let mut rng = Rng::with_seed(1);
    for round in 0..3000 {
        let m = if round % 60 == 0 {
            rng.u64(60..140)
        } else {
            rng.u64(1..=24)
        };
        let steps = random_steps(&mut rng, m, 6);
        let origin = rng.u64(..m);
        let names: Vec<String> = steps.iter().map(Step::to_string).collect();
        let case = format!("mod {m}, origin {origin}, {names:?}");
        let all: Vec<_> = (0..m).map(|x| oracle::from(m, &steps, x)).collect();
        let to: Vec<_> = all
            .iter()
            .map(|from| from[origin as usize].clone())
            .collect();

        let starts: Vec<u64> = (0..rng.u64(..=m)).map(|_| rng.u64(..m)).collect();
        let expected: Vec<_> = starts.iter().map(|&x| to[x as usize].clone()).collect();
        let question = Question {
            starts: &starts,
            target: origin,
            with_runs: true,
        };
        let mut reach = Reach::new(m, &steps).unwrap();
        for cutoffs in CUTOFFS {
            reach.engine.cutoffs = cutoffs;
            let case = format!("{case}, {cutoffs:?}");
            check_table(reach.to(origin), &to, &case);
            check_table(reach.from(origin), &all[origin as usize], &case);
            check_answers(Plan::Table.run(&reach.engine, question), &expected, &case);
        }
        if steps.iter().all(|step| step.cost() < 1000) {
            let from = &all[origin as usize];
            for (direction, expected) in [(Direction::Backward, &to), (Direction::Forward, from)] {
                let job = &mut Job::open_ended(&reach.engine.options);
                let costs = dijkstra(reach.engine.sweep(direction, origin, None), job);
                let expected = expected
                    .iter()
                    .map(|answer| answer.as_ref().map_or(u64::MAX, |answer| answer.0 as u64));
                let expected = Vec::from_iter(expected);
                assert_eq!(costs.unwrap(), expected, "{case}");
            }
        }
        for first in [1, 5, 1 << 20] {
            check_answers(by_sparse(&reach, question, first), &expected, &case);
        }
        let limited = Plan::Sparse(Limits {
            first: 2,
            last: 8,
            nanos: 1e4,
        });
        check_answers(limited.run(&reach.engine, question), &expected, &case);
        check_answers(reach.witnesses(&starts, origin), &expected, &case);
        let costs = expected
            .iter()
            .map(|answer| answer.as_ref().map(|answer| answer.0 as u64));
        assert_eq!(
            reach.costs(&starts, origin).ok(),
            (!overflows(&expected)).then(|| costs.collect()),
            "{case}"
        );
    }
}

#[test]
fn a_single_map_agrees_with_a_walk() {
    let mut rng = Rng::with_seed(5);
    for round in 0..4000 {
        let m = [rng.u64(1..=36), rng.u64(1..400), 1 << rng.u32(..9)][round % 3];
        let a = [1, rng.i128(-9..=12), rng.i128(0..1000)][rng.usize(..3)];
        let b = rng.i128(-25..=25);
        let step = Step::range(a, b..=b).unwrap().with_cost(m % 3);
        let (target, starts) = (rng.u64(..m), [(); 5].map(|()| rng.u64(..m)));
        let starts = &starts[..rng.usize(..=5)];
        let walk = |&start: &u64| {
            let walk = std::iter::successors(Some(start), |&x| Some(oracle::apply(m, &step, x)));
            let times = walk.take(m as usize).position(|x| x == target)?;
            Some((times as u128 * u128::from(step.cost()), vec![step; times]))
        };
        let question = Question {
            starts,
            target,
            with_runs: true,
        };
        // The small budget leaves room for only a few baby steps.
        let options = Options::new().with_max_memory([1 << 30, 2500][round % 2]);
        let reach = Reach::new(m, &[step]).unwrap().with_options(options);
        let expected = Vec::from_iter(starts.iter().map(walk));
        let case = format!("mod {m}, {step}, {starts:?} to {target}");
        check_answers(Plan::Single.run(&reach.engine, question), &expected, &case);
    }
}

#[test]
fn the_methods_agree_on_larger_moduli() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let m = [rng.u64(200..9000), 64 * rng.u64(1..80), 4096][round % 3];
        let steps = random_steps(&mut rng, m, if round % 2 == 0 { 6 } else { 90 });
        let steps: Vec<_> = steps
            .iter()
            .map(|step| step.with_cost(step.cost() % 1000))
            .collect();
        let (start, target) = (rng.u64(..m), rng.u64(..m));
        let mut reach = Reach::new(m, &steps).unwrap();
        let question = Question {
            starts: &[start],
            target,
            with_runs: true,
        };
        let expected = by_sparse(&reach, question, 16).unwrap().remove(0);
        let mut plain = None;
        for cutoffs in CUTOFFS {
            reach.engine.cutoffs = cutoffs;
            let (to, from) = (reach.to(target).unwrap(), reach.from(start).unwrap());
            assert_eq!(to.witness(start).unwrap(), expected, "round {round}");
            assert_eq!(from.witness(target).unwrap(), expected, "round {round}");
            let sample = (0..m).step_by(37).map(|x| (to.witness(x), from.witness(x)));
            let sample: Vec<_> = sample.collect();
            assert!(
                *plain.get_or_insert_with(|| sample.clone()) == sample,
                "round {round}"
            );
        }
    }
}

#[test]
fn a_short_walk_on_a_huge_modulus_is_matched_or_beaten() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let m = [
            u64::MAX,
            1 << 63,
            rng.u64(1 << 31..),
            rng.u64(1 << 31..1 << 34),
        ][rng.usize(..4)];
        let mut number = || [rng.u64(..), rng.u64(..4), 1 << rng.u32(..64), m - 1][rng.usize(..4)];
        let steps: Vec<_> = (0..3).map(|_| Step::affine(number(), number())).collect();
        let start = rng.u64(..m);
        let target = (0..7).fold(start, |x, _| oracle::apply(m, &steps[rng.usize(..3)], x));
        let mut found = Reach::new(m, &steps)
            .unwrap()
            .witnesses(&[start], target)
            .unwrap();
        let (cost, taken) = spelled(found.remove(0)).unwrap();
        assert!(cost <= 7 && cost == taken.len() as u128);
        assert_eq!(
            taken.iter().fold(start, |x, map| oracle::apply(m, map, x)),
            target
        );
    }
}

#[test]
fn a_bit_set_finds_what_a_sorted_set_does() {
    let mut rng = Rng::with_seed(4);
    for m in [1, 63, 64, 65, 4096, 4097, 300_000] {
        let (mut bits, mut sorted) = (
            BitSet::full(m).unwrap(),
            std::collections::BTreeSet::from_iter(0..m),
        );
        for _ in 0..500 {
            let start = rng.u64(..m);
            let (end, mut taken) = (rng.u64(start + 1..=m), Vec::new());
            bits.take_span((start, end), |x| taken.push(x));
            assert_eq!(
                taken,
                Vec::from_iter(sorted.extract_if(start..end, |_| true))
            );
            for x in [rng.u64(..m), rng.u64(..m)] {
                if sorted.insert(x) {
                    bits.insert(x);
                }
            }
            assert_eq!(bits.len(), sorted.len() as u64);
        }
    }
}
