//! The walk from value to value: bounds, multipliers and cycles.

use dashu_int::IBig;
use fastrand::Rng;

use super::common::{E18, P};
use super::listing::Case;
use crate::testing::steps;
use crate::{Count, Error, Integer, Options};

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
        let mut case = Case::of(text, 3, 190..=210);
        case.modulus = Some(202);
        let count = case.count().sequences(77..=150, &case.steps);
        case.check(&count, &case.stepped(77..=150), true, &mut rng);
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
        assert!(error.is_past_budget(), "{error}");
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
                case.start = start;
                for (end, more) in case.stepped(times..=times) {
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
    let mut case = Case::of("2x x-1", 1, 5..=5);
    case.within = Some(-300..=300);
    assert_eq!(
        doubled(200, "2x x-1").to(5).exact(),
        Ok(Integer(case.total(&case.stepped(200..=200))))
    );
}
