//! What holds of every open-ended question, whichever method answers it.

use std::ops::Bound;

use dashu_int::IBig;
use fastrand::Rng;

use super::common::{E18, P};
use super::listing::Case;
use crate::testing::{cancelling, steps, within_millis};
use crate::{Count, Counts, Error, Integer, Remedy, Result, Step};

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
    let options = within_millis(200).with_max_memory(1 << 25);
    let (die, walk) = (steps("x+1..6"), steps("x-1 x+1"));
    let endless = Count::integers()
        .with_start(2)
        .sequences(.., &steps("2x x-2"));
    let modular = Some(Remedy::ModularAnswer);
    for (count, target, remedy) in [
        (Count::sums().sequences(.., &die), E18, modular),
        (Count::within(0..=9).stage(E18, &walk), 0, modular),
        (Count::new(9).unwrap().sequences(..E18, &die), 0, modular),
        (Count::sums().multisets(.., &steps("x+1..1e18")), E18, None),
        (Count::sums().multisets(..E18, &walk), 0, None),
        (Count::within(0..=E18).stage(E18, &walk), 0, None),
        (endless, 1, Some(Remedy::TighterBounds)),
    ] {
        let count = count.with_options(options.clone());
        let error = count.to(target).exact().unwrap_err();
        assert!(error.is_past_budget(), "{error}");
        assert_eq!(error.remedy(), remedy, "{count:?}");
    }
    for count in [
        Count::within(0..=9999).stage(9999, &walk),
        Count::sums().multisets(.., &steps("x+1..9999")),
    ] {
        assert_eq!(
            count.with_options(cancelling()).to(9999).modulo(P),
            Err(Error::Cancelled)
        );
    }
}

#[test]
fn extreme_numbers_give_an_answer_or_an_error() {
    let mut rng = Rng::with_seed(7);
    let options = within_millis(1).with_max_memory(1 << 20);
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
