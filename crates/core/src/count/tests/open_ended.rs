//! Many lengths, no order, bounds and rows, against listing the sequences.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, RangeInclusive};
use std::time::Duration;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use fastrand::Rng;

use super::common::{E18, MODULI, P, steps};
use crate::{Count, Counts, Error, Integer, Options, Remedy, Result, Step};

type Tally = BTreeMap<i128, IBig>;

#[derive(Clone, Debug)]
struct Case {
    modulus: Option<i128>,
    within: Option<RangeInclusive<i128>>,
    start: i128,
    steps: Vec<Step>,
    wanted: RangeInclusive<i128>,
}

impl Case {
    fn random(rng: &mut Rng, only_adds: bool) -> Self {
        let (low, scale) = (
            [-4, -4, 0, 1, -9][rng.usize(..5)],
            rng.i128(1..4).max(2) - 1,
        );
        let step = |rng: &mut Rng| {
            let multiplier = if only_adds || rng.bool() {
                1
            } else {
                rng.i128(-2..=3)
            };
            let first = scale * rng.i128(low..low + 8);
            let step = Step::range(multiplier, first..=first + rng.i128(-4..4).max(0)).unwrap();
            step.with_ways([1, 1, 1, 1, 0, 2, 3][rng.usize(..7)])
        };
        let (first, kind) = (rng.i128(-15..15), rng.usize(..3));
        Self {
            modulus: (kind == 0).then(|| rng.i128(1..14)),
            within: (kind == 1).then(|| rng.i128(-12..2)..=rng.i128(2..12)),
            start: rng.i128(-3..4),
            steps: (0..rng.usize(..4)).map(|_| step(rng)).collect(),
            wanted: first..=first + rng.i128(-9..12).max(0),
        }
    }

    fn count(&self) -> Count {
        let count = match (self.modulus, &self.within) {
            (Some(modulus), _) => Count::new(modulus as u64).unwrap(),
            (_, Some(bounds)) => Count::within(bounds.clone()),
            _ => Count::integers(),
        };
        count.with_start(self.start)
    }

    /// Where a value is held, if it may be passed through.
    fn held(&self, value: i128) -> Option<i128> {
        let value = self.modulus.map_or(value, |m| value.rem_euclid(m));
        self.within
            .as_ref()
            .is_none_or(|bounds| bounds.contains(&value))
            .then_some(value)
    }

    /// Every map, once for each of its ways.
    fn maps(&self) -> Vec<(i128, i128)> {
        let of_step = |step: &Step| {
            let (a, constants) = (step.multiplier(), step.constants());
            (0..step.ways()).flat_map(move |_| constants.clone().map(move |b| (a, b)))
        };
        self.steps.iter().flat_map(of_step).collect()
    }

    /// Lists each sequence, or each whose maps are in order if the order is ignored.
    fn listed(&self, times: RangeInclusive<u64>, unordered: bool) -> Tally {
        let (maps, mut tally) = (self.maps(), Tally::new());
        let mut pending = Vec::from_iter(self.held(self.start).map(|start| (start, 0, 0)));
        while let Some((x, taken, first)) = pending.pop() {
            if times.contains(&taken) {
                *tally.entry(x).or_default() += 1;
            }
            for (place, (a, b)) in maps
                .iter()
                .enumerate()
                .skip(first)
                .filter(|_| taken < *times.end())
            {
                let next = self.held(a * x + b);
                pending.extend(next.map(|y| (y, taken + 1, if unordered { place } else { 0 })));
            }
        }
        tally
    }

    /// The same for sequences too long to list, one length after another.
    fn stepped(&self, times: RangeInclusive<u64>) -> Tally {
        let (maps, mut tally) = (self.maps(), Tally::new());
        let mut layer = Tally::from_iter(self.held(self.start).map(|start| (start, IBig::ONE)));
        for taken in 0..=*times.end() {
            for (x, count) in std::mem::take(&mut layer) {
                for y in maps.iter().filter_map(|(a, b)| self.held(a * x + b)) {
                    *layer.entry(y).or_default() += &count;
                }
                if times.contains(&taken) {
                    *tally.entry(x).or_default() += count;
                }
            }
        }
        tally
    }

    fn total(&self, tally: &Tally) -> IBig {
        let values = self.wanted.clone().filter_map(|value| self.held(value));
        BTreeSet::from_iter(values)
            .iter()
            .filter_map(|value| tally.get(value))
            .sum()
    }

    /// Compares the total, some rows and perhaps the table, exactly and modulo a number.
    fn check(&self, count: &Count, tally: &Tally, has_table: bool, rng: &mut Rng) {
        let q = MODULI[rng.usize(..MODULI.len())];
        let reduced = |count: &IBig| u64::try_from(count.rem_euclid(IBig::from(q))).unwrap();
        let (to, total) = (count.to_range(self.wanted.clone()), self.total(tally));
        assert_eq!(to.modulo(q), Ok(reduced(&total)), "{q} {self:?} {count:?}");
        assert_eq!(to.exact(), Ok(Integer(total)), "{self:?} {count:?}");

        let compare = |count: &Count, values: RangeInclusive<i128>| {
            let first_value = Integer::from(if values.is_empty() {
                0
            } else {
                *values.start()
            });
            let rows =
                Vec::from_iter(values.map(|value| tally.get(&value).cloned().unwrap_or_default()));
            let modular = Counts {
                first_value: first_value.clone(),
                rows: rows.iter().map(reduced).collect(),
            };
            assert_eq!(count.modulo(q), Ok(modular), "{q} {self:?} {count:?}");
            let rows = rows.into_iter().map(Integer).collect();
            assert_eq!(
                count.exact(),
                Ok(Counts { first_value, rows }),
                "{self:?} {count:?}"
            );
        };
        let last = self.modulus.map(|m| m - 1);
        if last.is_none_or(|last| 0 <= *self.wanted.start() && *self.wanted.end() <= last) {
            compare(
                &count.clone().with_rows(self.wanted.clone()),
                self.wanted.clone(),
            );
        }
        if has_table {
            let ends = tally.keys().next().zip(tally.keys().next_back());
            let (first, last) =
                last.map_or(ends.map_or((1, 0), |(&a, &b)| (a, b)), |last| (0, last));
            compare(count, first..=last);
        }
    }
}

#[test]
fn sequences_and_multisets_agree_with_a_listing() {
    let mut rng = Rng::with_seed(1);
    for round in 0..6000 {
        let unordered = round % 3 == 0;
        let mut case = Case::random(&mut rng, round % 3 < 2);
        case.within.take_if(|_| unordered);
        let most = rng.u64(..if case.maps().len() < 7 { 6 } else { 4 });
        let times = rng.u64(..=most)..=most;
        let count = match unordered {
            true => case.count().multisets(times.clone(), &case.steps),
            false => case.count().sequences(times.clone(), &case.steps),
        };
        case.check(&count, &case.listed(times, unordered), true, &mut rng);
    }
}

#[test]
fn long_sequences_agree_with_single_steps() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let mut case = Case::random(&mut rng, false);
        if case.modulus.is_none() {
            case.within.get_or_insert(-4..=5);
        }
        let most = rng.u64(30..200);
        let times = rng.u64(..2 * most).min(most)..=most;
        let count = case.count().sequences(times.clone(), &case.steps);
        case.check(&count, &case.stepped(times), true, &mut rng);
    }
    // Too many residues for a matrix, and one multiplier.
    for text in ["x+1 x+7@2", "10x+0..3"] {
        let case = Case {
            modulus: Some(202),
            within: None,
            start: 3,
            steps: steps(text),
            wanted: 190..=210,
        };
        let count = case.count().sequences(77..=150, &case.steps);
        case.check(&count, &case.stepped(77..=150), true, &mut rng);
    }
}

#[test]
fn additions_that_return_or_stay_are_summed_over_many_lengths() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..300 {
        let mut case = Case::random(&mut rng, true);
        case.modulus = None;
        case.steps.extend(rng.bool().then(|| steps("x")[0]));
        let most = rng.u64(8..40);
        let times = rng.u64(..most)..=most;
        let count = case.count().sequences(times.clone(), &case.steps);
        case.check(&count, &case.stepped(times), true, &mut rng);
    }
    // Up to K steps of 0 or 1 total n in C(K + 1, n + 1) ways.
    for (text, most, sum) in [("x+0..1", E18, 5000), ("x-1..0", 100_000, -50_000i64)] {
        let binomial = Count::sums().additions(most + 1, [0, 1]);
        assert_eq!(
            Count::sums()
                .sequences(..=most, &steps(text))
                .to(sum)
                .modulo(P),
            binomial.to(sum.abs() + 1).modulo(P)
        );
    }
}

#[test]
fn hopeless_walks_are_refused_early() {
    let either_way = steps("x-1..1");
    for count in [
        Count::sums().sequences(..E18, &either_way),
        Count::within(0..=E18).stage(E18, &either_way),
        Count::integers()
            .with_start(2)
            .sequences(.., &steps("2x x-2")),
    ] {
        // Progress is the share of an hour that is spent, so this allows 0.36 s of estimated work.
        let options = Options::new().with_progress(|progress| match progress.fraction < 1e-4 {
            true => std::ops::ControlFlow::Continue(()),
            false => std::ops::ControlFlow::Break(()),
        });
        let error = count.with_options(options).to(1).modulo(P).unwrap_err();
        assert!(
            matches!(error, Error::TooSlow { .. } | Error::TooMuchMemory { .. }),
            "{error}"
        );
    }
}

#[test]
fn stages_on_the_integers_follow_each_other() {
    let mut rng = Rng::with_seed(3);
    for round in 0..1500 {
        let mut case = Case::random(&mut rng, false);
        let (mut count, mut whole) = (case.count(), IBig::ONE);
        let mut tally = case.listed(0..=0, false);
        for _ in 0..3 {
            let times = rng.u64(..3);
            case.steps = Case::random(&mut rng, round % 2 == 0).steps;
            count = count.stage(times, &case.steps);
            whole *= IBig::from(case.maps().len()).pow(times as usize);
            for (start, ways) in std::mem::take(&mut tally) {
                for (end, more) in (Case {
                    start,
                    ..case.clone()
                })
                .stepped(times..=times)
                {
                    *tally.entry(end).or_default() += more * &ways;
                }
            }
        }
        case.check(&count, &tally, true, &mut rng);
        let share = count.to_range(case.wanted.clone()).probability(2);
        if whole.is_zero() {
            assert_eq!(share, Err(Error::NoSequences));
            continue;
        }
        let ratio = (case.total(&tally) * 100u8).to_f64().value() / whole.to_f64().value();
        assert_eq!(
            share.unwrap().to_f64(),
            ratio.round_ties_even() / 100.0,
            "{case:?}"
        );
    }
}

/// Among n values, a count is infinite just where some sequence has from n to 2n − 1 steps.
#[test]
fn a_count_is_infinite_just_where_long_sequences_exist() {
    let (mut rng, mut infinite, mut positive) = (Rng::with_seed(4), 0, 0);
    for round in 0..1500 {
        let case = Case::random(&mut rng, round % 2 == 0);
        let only_adds = case.maps().iter().all(|&(a, _)| a == 1);
        if case.modulus.is_none() && case.within.is_none() && !only_adds {
            continue;
        }
        // Additions can be put in an order that strays no further than this.
        let bounded = Case {
            within: case.within.clone().or(Some(-45..=45)),
            ..case.clone()
        };
        let n = if case.modulus.is_none() && case.within.is_none() {
            91
        } else {
            25
        };
        let least = rng.u64(..8).saturating_sub(4);
        let count = case.count().sequences(least.., &case.steps);
        if case.total(&bounded.stepped(n..=2 * n)).is_zero() {
            let tally = bounded.stepped(least..=n);
            positive += usize::from(!case.total(&tally).is_zero());
            case.check(&count, &tally, false, &mut rng);
        } else {
            infinite += 1;
            let answer = count.to_range(case.wanted.clone()).modulo(2);
            assert!(
                matches!(answer, Err(Error::Infinite { .. })),
                "{case:?} {answer:?}"
            );
        }
    }
    assert!(infinite > 100 && positive > 100, "{infinite} {positive}");
}

#[test]
fn cycles_are_found_among_endless_values_and_only_on_the_way() {
    let any = |start: i128, text, target: i128| {
        Count::integers()
            .with_start(start)
            .sequences(.., &steps(text))
            .to(target)
            .exact()
    };
    let error = any(4, "2x x-1", 6).unwrap_err().to_string();
    assert!(error.contains("ends at 6 can go from"), "{error}");
    assert!(matches!(
        any(0, "x-3 x+5", 1 << 100),
        Err(Error::Infinite { .. })
    ));
    assert_eq!(any(0, "x-4 x+6", 1 << 100 | 1), Ok(0.into()));
    assert_eq!(any(1, "2x 0x", 64), Ok(1.into()));
    assert_eq!(
        any(1, "2x 3x", 6i128.pow(30)),
        Ok(118_264_581_564_861_424u64.into())
    );
    assert_eq!(any(1, "10x+0..9", 123_456_789_012_345), Ok(1.into()));
    assert_eq!(
        any(0, "x+1e17 x+100000000000000001", 10i128.pow(18) + 3),
        Ok(120.into())
    );
    assert_eq!(any(0, "x x+6 x+10 x+15", 29), Ok(0.into()));
    assert!(matches!(
        any(0, "x x+6 x+10 x+15", 31),
        Err(Error::Infinite { .. })
    ));
}

#[test]
fn nothing_wraps() {
    let doubled = |times, text| Count::integers().with_start(1).stage(times, &steps(text));
    assert_eq!(doubled(64, "2x").to(0).exact(), Ok(0.into()));
    assert_eq!(doubled(100, "2x").to(1i128 << 100).exact(), Ok(1.into()));
    for text in ["2x", "-1e19x-1e19"] {
        assert!(matches!(
            doubled(200, text).exact(),
            Err(Error::TooLarge { .. })
        ));
        let back = doubled(200, text).stage(1, &steps("0x x-1"));
        assert!(matches!(back.to(0).exact(), Err(Error::TooLarge { .. })));
    }
    // Values that are too large to come back are never held.
    let case = Case {
        modulus: None,
        within: Some(-300..=300),
        start: 1,
        steps: steps("2x x-1"),
        wanted: 5..=5,
    };
    assert_eq!(
        doubled(200, "2x x-1").to(5).exact(),
        Ok(Integer(case.total(&case.stepped(200..=200))))
    );
}

/// The multisets of any size, by the textbook's table.
fn change(coins: &[Step], len: usize) -> Vec<IBig> {
    let mut counts = vec![IBig::ZERO; len];
    counts[0] = IBig::ONE;
    for step in coins {
        for coin in (0..step.ways()).flat_map(|_| step.constants()) {
            for sum in coin as usize..len {
                counts[sum] = &counts[sum] + &counts[sum - coin as usize];
            }
        }
    }
    counts
}

#[test]
fn coins_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(5);
    for (text, len) in [
        ("x+1..700", 700),
        ("x+30..250@2 x+7", 600),
        ("x+2 x+3@50 x+3", 6000),
        ("x+4 x+6 x+10", 12_000),
        ("x+1..20@9", 3000),
    ] {
        let tally = Tally::from_iter((0..).zip(change(&steps(text), len)));
        let last = len as i128 - 1;
        for wanted in [0..=last, last..=last, 77..=last, last - 9..=last] {
            let case = Case {
                modulus: None,
                within: None,
                start: 0,
                steps: steps(text),
                wanted,
            };
            case.check(
                &case.count().multisets(.., &case.steps),
                &tally,
                false,
                &mut rng,
            );
        }
    }
}

#[test]
fn far_sums_agree_with_formulas() {
    let any = |text| Count::sums().sequences(.., &steps(text));
    // Compositions of n number 2^(n − 1), and those of 0 to n number 2^n.
    let power = Count::sums().additions(E18, [0, 0]).to(0).modulo(P);
    assert_eq!(any("x+1@2").to(E18).modulo(P), power);
    assert_eq!(
        any("x+1..1e5").to_range(0..=100_000).modulo(P),
        any("x-1@2").to(-100_000).modulo(P)
    );
    // A Fibonacci number, and the partitions into at most three parts: (n + 3)² / 12, rounded.
    assert_eq!(any("x+1..2").to(E18 - 1).modulo(P), Ok(209_783_453));
    let three = Count::sums()
        .multisets(.., &steps("x+1..3"))
        .to(E18)
        .exact();
    assert_eq!(three, Ok(((u128::from(E18 + 3).pow(2) + 6) / 12).into()));
    // All sequences of up to K steps with two ways number 2^(K + 1) − 1.
    for text in ["x+1 x+5", "2x 3x+1"] {
        let all = Count::new(50).unwrap().sequences(..E18, &steps(text));
        assert_eq!(
            all.to_range(0..=49).modulo(P),
            power.clone().map(|power| power - 1)
        );
    }
    let bounded = Count::within(0..=E18).sequences(.., &steps("x+1@2"));
    assert_eq!(bounded.to_range(E18..=2 * E18).modulo(P), power);
    let strip = Count::within(0..=2).stage(2 * E18 + 2, &steps("x-1 x+1"));
    assert_eq!(strip.to(0).modulo(P), power);
    assert_eq!(strip.to(0).probability(3).unwrap().to_string(), "0.000");
}

#[test]
fn subsets_agree_with_the_textbook() {
    let (mut rng, len) = (Rng::with_seed(6), 3000);
    let (mut count, mut expected) = (Count::sums(), vec![0; len]);
    expected[0] = 1;
    for _ in 0..4000 {
        let item = rng.usize(1..4000);
        count = count.additions(1, [0, item as u64]);
        (item..len)
            .rev()
            .for_each(|sum| expected[sum] = (expected[sum] + expected[sum - item]) % P);
    }
    assert_eq!(
        count.with_rows(1..=len - 1).modulo(P).unwrap().as_slice(),
        &expected[1..]
    );
}

#[test]
fn questions_with_no_meaning_are_named() {
    let (die, sums) = (steps("x+1..6"), Count::sums);
    let problem = |answer: Result<Counts<Integer>>| answer.unwrap_err().to_string();
    for (count, words) in [
        (sums().sequences(.., &die), "infinite"),
        (sums().sequences(1..1, &die), "ends before"),
        (
            sums().sequences((Bound::Excluded(u64::MAX), Bound::Unbounded), &die),
            "ends before",
        ),
        (sums().sequences(..3, &steps("2x")), "needs a modulus"),
        (sums().stage(1, &die).sequences(..3, &die), "the only one"),
        (Count::integers().multisets(..3, &steps("2x")), "the order"),
        (Count::within(0..=9).multisets(..3, &die), "no order"),
        (Count::new(5).unwrap().with_rows(3..=5), "0 to 4"),
    ] {
        let problem = problem(count.exact());
        assert!(problem.contains(words), "{problem}");
    }
    for count in [sums().sequences(..3, &die), sums().multisets(2..=2, &die)] {
        assert!(matches!(
            count.to(4).probability(3),
            Err(Error::Unsupported { .. })
        ));
    }
}

#[test]
fn work_past_a_budget_is_refused_or_cancelled() {
    let options = Options::new()
        .with_max_memory(1 << 25)
        .with_max_time(Duration::from_millis(200));
    let (die, walk) = (steps("x+1..6"), steps("x-1 x+1"));
    let cancelling = Options::new().with_progress(|_| std::ops::ControlFlow::Break(()));
    for (count, target, remedy) in [
        (
            Count::sums().sequences(.., &die),
            E18,
            Some(Remedy::ModularAnswer),
        ),
        (
            Count::within(0..=9).stage(E18, &walk),
            0,
            Some(Remedy::ModularAnswer),
        ),
        (
            Count::new(9).unwrap().sequences(..E18, &die),
            0,
            Some(Remedy::ModularAnswer),
        ),
        (Count::sums().multisets(.., &steps("x+1..1e18")), E18, None),
        (Count::sums().multisets(..E18, &walk), 0, None),
        (Count::within(0..=E18).stage(E18, &walk), 0, None),
        (
            Count::integers()
                .with_start(2)
                .sequences(.., &steps("2x x-2")),
            1,
            Some(Remedy::TighterBounds),
        ),
    ] {
        let error = count
            .clone()
            .with_options(options.clone())
            .to(target)
            .exact()
            .unwrap_err();
        assert!(
            matches!(error, Error::TooSlow { .. } | Error::TooMuchMemory { .. }),
            "{error}"
        );
        assert_eq!(error.remedy(), remedy, "{count:?}");
    }
    for count in [
        Count::within(0..=9999).stage(9999, &walk),
        Count::sums().multisets(.., &steps("x+1..9999")),
    ] {
        assert_eq!(
            count.with_options(cancelling.clone()).to(9999).modulo(P),
            Err(Error::Cancelled)
        );
    }
}

#[test]
fn extreme_numbers_give_an_answer_or_an_error() {
    let mut rng = Rng::with_seed(7);
    let options = Options::new()
        .with_max_memory(1 << 20)
        .with_max_time(Duration::from_millis(1));
    let size = |rng: &mut Rng| [0, 1, 2, 40, 1 << 63, u64::MAX][rng.usize(..6)];
    let signed = |rng: &mut Rng| i128::from(size(rng)) * [1, 1, -1][rng.usize(..3)];
    let range = |rng: &mut Rng| {
        let [a, b] =
            [(); 2].map(|()| IBig::from(signed(rng)) << [0, 0, 55, 64, 99][rng.usize(..5)]);
        Integer(a.clone().min(b.clone()))..=Integer(if rng.bool() { a.max(b) } else { a.min(b) })
    };
    for _ in 0..5000 {
        let steps = Vec::from_iter((0..rng.usize(1..3)).map(|_| {
            let (a, b) = (
                if rng.usize(..4) == 0 {
                    signed(&mut rng)
                } else {
                    1
                },
                signed(&mut rng),
            );
            let c = if rng.bool() { b } else { signed(&mut rng) };
            Step::range(a, b.min(c)..=b.max(c))
                .unwrap()
                .with_ways(size(&mut rng).max(1))
        }));
        let count = match rng.usize(..4) {
            0 => Count::new(size(&mut rng).max(1)).unwrap(),
            1 => Count::within(range(&mut rng)),
            _ => Count::integers(),
        };
        let count = count
            .with_options(options.clone())
            .with_start(range(&mut rng).end().clone());
        let most = if rng.bool() {
            Bound::Included(size(&mut rng))
        } else {
            Bound::Unbounded
        };
        let times = (Bound::Included(size(&mut rng) * rng.u64(..2)), most);
        let count = if rng.bool() {
            count.sequences(times, &steps)
        } else {
            count.multisets(times, &steps)
        };
        let wanted = range(&mut rng);
        let count = if rng.bool() {
            count.with_rows(wanted.clone())
        } else {
            count
        };
        let to = count.to_range(wanted);
        if let (Ok(exact), Ok(modular)) = (to.exact(), to.modulo(P)) {
            assert_eq!(exact.residue(P), Ok(modular), "{to:?}");
        }
        if let (Ok(exact), Ok(modular)) = (count.exact(), count.modulo(P)) {
            assert_eq!(
                exact.as_slice().len(),
                modular.as_slice().len(),
                "{count:?}"
            );
        }
    }
}
