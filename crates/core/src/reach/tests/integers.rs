//! Plain integers: each method against the oracle, and far answers that are known by a formula.

use fastrand::Rng;

use super::oracle::{self, Answer, spelled};
use crate::reach::integers::search::Question;
use crate::reach::integers::{blocks, search};
use crate::testing::{cancelling, steps};
use crate::window::{LIMIT, Window};
use crate::{Error, IntegerReach, Options, Remedy, Step};

const HUGE: i128 = 1_000_000_000_000_000_000;

fn random_steps(rng: &mut Rng, multipliers: &[i128]) -> Vec<Step> {
    let costs: &[u64] = [&[1][..], &[0, 1], &[1, 2, 3], &[0, 2, 5, 9]][rng.usize(..4)];
    let least = [-5, 0][rng.usize(..2)];
    let count = rng.usize(..=4);
    let step = |_| {
        let first = rng.i128(least..=7);
        let last = first + if rng.u8(..4) == 0 { rng.i128(1..5) } else { 0 };
        let step = Step::range(*rng.choice(multipliers).unwrap(), first..=last).unwrap();
        step.with_cost(*rng.choice(costs).unwrap())
    };
    (0..count).map(step).collect()
}

/// The answer for each target.
fn from(steps: &[Step], start: i128, bounds: Window) -> impl Fn(i128) -> Answer + use<> {
    let best = oracle::explore(steps, start, |map, x| {
        Some(map.multiplier() * x + map.constants().start()).filter(|&y| bounds.contains(y))
    });
    move |target| {
        best.get(&target)
            .filter(|_| bounds.contains(start))
            .cloned()
    }
}

fn witness(text: &str, start: i128, target: i128) -> Option<String> {
    let mut found = IntegerReach::new(&steps(text)).witnesses(&[start], target);
    let found = found
        .as_mut()
        .unwrap_or_else(|error| panic!("{text}: {error}"));
    Some(found.remove(0)?.to_string())
}

fn cost(text: &str, start: i128, target: i128) -> Option<u64> {
    let costs = IntegerReach::new(&steps(text)).costs(&[start], target);
    costs.unwrap_or_else(|error| panic!("{text}: {error}"))[0]
}

#[test]
fn within_bounds_every_method_agrees_with_enumeration() {
    let (mut rng, options) = (Rng::with_seed(1), Options::new());
    for round in 0..400 {
        let multipliers = [&[1, 1, 2, 3][..], &[-3, -2, -1, 0, 1, 1, 1, 2, 5]][round % 2];
        let steps = random_steps(&mut rng, multipliers);
        let low = rng.i128(-30..10);
        let bounds = Window::new(low, low + rng.i128(0..45));
        let values = Vec::from_iter(low - 1..=bounds.high + 1);
        let origin = *rng.choice(&values).unwrap();
        let case = format!(
            "{origin} in {bounds:?}, {:?}",
            steps.iter().map(Step::to_string)
        );
        let reach = IntegerReach::new(&steps).within(low..=bounds.high).unwrap();
        let (to, away) = (reach.to(origin).unwrap(), reach.from(origin).unwrap());
        let ahead = from(&steps, origin, bounds);
        let expected = Vec::from_iter(values.iter().map(|&x| from(&steps, x, bounds)(origin)));
        for (&x, expected) in values.iter().zip(&expected) {
            assert_eq!(&spelled(to.witness(x).unwrap()), expected, "{x}, {case}");
            assert_eq!(spelled(away.witness(x).unwrap()), ahead(x), "{x}, {case}");
            assert_eq!(
                away.cost(x),
                ahead(x).map(|way| way.0 as u64),
                "{x}, {case}"
            );
            let found = reach.witnesses(&[x], origin).unwrap().remove(0);
            assert_eq!(&spelled(found), expected, "{x}, {case}");
        }
        let listed = to.witnesses().unwrap().map(|found| spelled(found.unwrap()));
        assert_eq!(Vec::from_iter(listed), expected[1..values.len() - 1]);
        let found = search::answer(Question {
            steps: &steps,
            bounds,
            options: &options,
            starts: &values,
            target: origin,
            with_runs: true,
        });
        let found = Vec::from_iter(found.unwrap().into_iter().map(spelled));
        assert_eq!(found, expected, "{case}");
    }
}

/// The oracle's bounds are wide enough for any best path between values this small.
#[test]
fn without_bounds_every_answer_agrees_with_enumeration() {
    let (mut rng, options) = (Rng::with_seed(2), Options::new().with_max_memory(1 << 19));
    let mut answered = [0; 2];
    for round in 0..450 {
        let multipliers = [&[1][..], &[1, 1, 2, 3], &[-3, -2, -1, 0, 1, 1, 2]][round % 3];
        let steps = random_steps(&mut rng, multipliers);
        let start = rng.i128(-20..20);
        let expected = from(&steps, start, Window::new(-450, 450));
        for target in [(); 4].map(|()| rng.i128(-30..90)) {
            let question = Question {
                steps: &steps,
                bounds: Window::ALL,
                options: &options,
                starts: &[start],
                target,
                with_runs: true,
            };
            let case = format!(
                "{start} to {target}, {:?}",
                Vec::from_iter(steps.iter().map(Step::to_string))
            );
            let methods = [
                blocks::answer(question).unwrap(),
                search::answer(question).ok(),
            ];
            assert!(
                round % 3 != 0 || methods.iter().any(Option::is_some),
                "{case}"
            );
            for (count, found) in answered.iter_mut().zip(methods) {
                if let Some(mut found) = found {
                    assert_eq!(spelled(found.remove(0)), expected(target), "{case}");
                    *count += 1;
                }
            }
        }
    }
    assert!(answered[0] > 600 && answered[1] > 1500, "{answered:?}");
}

#[test]
fn far_answers_follow_their_formulas() {
    let mut rng = Rng::with_seed(3);
    for n in [HUGE, LIMIT, rng.i128(1..HUGE)] {
        // A doubling for each bit after the first, and an addition for each 1 among them.
        let expected = n.ilog2() + n.count_ones() - 1;
        assert_eq!(cost("x+1 2x", 1, n), Some(expected.into()));
        assert_eq!(cost("10x+0..9", 0, n), Some(u64::from(n.ilog10()) + 1));
    }
    for (text, start, target, expected) in [
        ("x+1", 0, HUGE, "x+1*1000000000000000000"),
        ("x+1..6", 0, HUGE, "x+4 x+6*166666666666666666"),
        (
            "x+7 x+11",
            0,
            11 * HUGE + 3,
            "x+7*2 x+11*999999999999999999",
        ),
        (
            "x+7 x-11",
            0,
            1 - 11 * HUGE,
            "x+7*8 x-11*1000000000000000005",
        ),
        (
            "x+1 x-1 2x",
            3 * HUGE / 10,
            HUGE,
            "x-1*50000000000000000 2x*2",
        ),
        ("x-7 x+6:0 x+3:3", -60, 39, "x+6:0*16 x+3:3"),
        ("x+3:0 x-5:0", 0, 1, "x+3:0*2 x-5:0"),
        ("2x x-1", HUGE, 1, "x-1*999999999999999999"),
        ("x+1..1e9", 0, HUGE + 5, "x+5 x+1000000000*1000000000"),
        (
            "x+1 0x+5..1e9:3",
            HUGE,
            1_000_000_001,
            "0x+1000000000:3 x+1",
        ),
        ("-x-2^64+1..2^64-1", 5, 9, "-x+14"),
        ("-x x+1", HUGE, 2 - HUGE, "-x x+1*2"),
    ] {
        assert_eq!(witness(text, start, target).as_deref(), Some(expected));
    }
}

#[test]
fn there_is_no_way_only_by_a_proof() {
    for (text, start, target) in [
        ("2x 3x", 48, 72),
        ("x+1 2x", HUGE, 5),
        ("x+7 x+11", 0, 59),
        ("x+2 x-2 -2x", 2, HUGE + 1),
        ("x+6 x-6 2x", 1, 3 * HUGE),
        ("-x -x+0:2", 3, 4),
        ("", 1, 2),
    ] {
        assert_eq!(cost(text, start, target), None, "{text}");
    }
    // There is a path, but it passes through values that the search does not hold.
    let options = Options::new().with_max_memory(1 << 20);
    let reach = IntegerReach::new(&steps("-1e15x x-1..0")).with_options(options);
    let refusal = reach
        .costs(&[10i128.pow(15)], 10i128.pow(15) + 1)
        .unwrap_err();
    assert_eq!(refusal.remedy(), Some(Remedy::TighterBounds));
}

/// Each step turns 0 into a value that is too far for the search to hold, and the other brings it
/// back to ±1. A refusal is allowed, but not the claim that there is no way.
#[test]
fn a_way_through_far_values_on_one_side_is_never_denied() {
    for sign in [-1, 1] {
        let reflection = |sum| Step::range(-1, sign * sum..=sign * sum).unwrap();
        let steps = [10 * HUGE, 10 * HUGE + 1].map(reflection);
        let options = Options::new().with_max_memory(1 << 20);
        let reach = IntegerReach::new(&steps).with_options(options);
        match reach.costs(&[0], sign) {
            Ok(costs) => assert_eq!(costs, [Some(2)], "{sign}"),
            Err(refusal) => assert_eq!(refusal.remedy(), Some(Remedy::TighterBounds)),
        }
    }
}

#[test]
fn limits_are_refused_and_work_can_be_cancelled() {
    let reach = IntegerReach::new(&steps("x+1"));
    let is_too_large = |error| matches!(error, Some(Error::TooLarge { .. }));
    assert!(is_too_large(reach.costs(&[i128::MIN], 0).err()));
    assert!(is_too_large(reach.costs(&[0], 1 << 64).err()));
    assert!(is_too_large(reach.to(0).err()));
    assert_eq!(cost("x+1:0", -LIMIT, LIMIT), Some(0));
    let free = IntegerReach::new(&steps("x+1:0"));
    assert!(is_too_large(free.witnesses(&[0], 1 << 64).err()));

    for text in ["x+1 2x 3x", "x+1 -x"] {
        let reach = IntegerReach::new(&steps(text)).with_options(cancelling());
        assert_eq!(reach.costs(&[1], HUGE), Err(Error::Cancelled));
    }
}

#[test]
fn extreme_numbers_never_overflow() {
    let (mut rng, most) = (Rng::with_seed(4), i128::from(u64::MAX));
    let options = Options::new().with_max_memory(1 << 16);
    for _ in 0..3000 {
        let number = |rng: &mut Rng, most: i128| {
            let size = [0, 1, 1, 2, most, most / 2, rng.i128(0..most)][rng.usize(..7)];
            size * [1, 1, -1][rng.usize(..3)]
        };
        let steps = [(); 3].map(|()| {
            let [a, b, c, cost] = [(); 4].map(|()| number(&mut rng, most));
            let step = Step::range(a, b..=if rng.bool() { b } else { b.max(c) }).unwrap();
            step.with_cost(cost.unsigned_abs() as u64)
        });
        let largest = [most, LIMIT][rng.usize(..2)];
        let [start, target] = [(); 2].map(|()| number(&mut rng, largest));
        let reach = IntegerReach::new(&steps[rng.usize(..3)..]).with_options(options.clone());
        if let Ok([Some(way)]) = reach.witnesses(&[start], target).as_deref() {
            let end = way.runs().iter().fold(start, |x, run| {
                let (a, b) = (run.step.multiplier(), *run.step.constants().start());
                match a {
                    1 => x + b * i128::from(run.times),
                    _ => (0..run.times).fold(x, |x, _| a * x + b),
                }
            });
            assert_eq!(end, target, "{start} {way}");
        }
    }
}
