//! Questions as users ask them: published answers, shortcuts, edges and refusals.

use std::time::Duration;

use dashu_int::IBig;

use super::common::{E18, P, cyclic, sums};
use crate::testing::{cancelling, recording, steps, within_millis};
use crate::{Count, Error, Integer, Options, Probability, Remedy, Result, Step};

fn int(text: &str) -> Integer {
    text.parse().unwrap()
}

fn text(answer: Result<impl ToString>) -> String {
    answer.unwrap().to_string()
}

fn choose(n: u64, k: u64) -> IBig {
    (0..k).fold(IBig::ONE, |product, i| product * (n - i) / (i + 1))
}

fn remedy<T: std::fmt::Debug>(answer: Result<T>) -> Option<Remedy> {
    match answer {
        Err(Error::TooMuchMemory { remedy, .. } | Error::TooSlow { remedy, .. }) => remedy,
        other => panic!("not refused: {other:?}"),
    }
}

#[test]
fn published_answers() {
    let suprema = cyclic(4, 2, "x+1..3");
    assert_eq!(text(suprema.to(0).exact()), "3");
    let codeforces_1105c = cyclic(3, 9, "x+9..99");
    assert_eq!(codeforces_1105c.to(0).modulo(P), Ok(711_426_616));
    let codeforces_621e = cyclic(2, 2, "10x+3 10x+1 10x+2");
    assert_eq!(codeforces_621e.to(1).modulo(P), Ok(6));
    let typical_90_005 = cyclic(27, 10_000, "10x+1 10x+3..4 10x+6..9");
    assert_eq!(typical_90_005.to(0).modulo(P), Ok(989_112_238));
    let cses_1725 = sums(2, "x+1..6");
    assert_eq!(text(cses_1725.to_range(9..=10).probability(6)), "0.194444");
    let ten_dice = cyclic(10, 10, "x+1..6");
    assert_eq!(text(ten_dice.to(0).probability(6)), "0.099748");
    assert_eq!(text(pattern("??2??5".chars()).to(5).exact()), "768");
}

/// AtCoder ABC135 D: the numbers that match a pattern, modulo 13.
fn pattern(digits: impl Iterator<Item = char>) -> Count {
    let any = steps("10x+0..9");
    digits.fold(Count::new(13).unwrap(), |count, digit| {
        match digit.to_digit(10) {
            Some(digit) => count.stage(1, &[Step::affine(10, digit.into())]),
            None => count.stage(1, &any),
        }
    })
}

#[test]
fn a_hundred_thousand_stages_match_a_plain_table() {
    let mut rng = fastrand::Rng::with_seed(4);
    let digits: Vec<char> = (0..100_000)
        .map(|_| if rng.bool() { '?' } else { rng.digit(10) })
        .collect();
    let mut expected = [0; 13];
    expected[0] = 1;
    for &digit in &digits {
        let choices = digit.to_digit(10).map_or(0..=9, |digit| digit..=digit);
        let mut next = [0; 13];
        for (x, choice) in (0..13).flat_map(|x| choices.clone().map(move |choice| (x, choice))) {
            let sum = &mut next[(10 * x + choice as usize) % 13];
            *sum = (*sum + expected[x]) % P;
        }
        expected = next;
    }
    assert_eq!(
        pattern(digits.into_iter()).modulo(P).unwrap().as_slice(),
        expected
    );
}

#[test]
fn a_huge_modulus_needs_no_table() {
    assert_eq!(text(cyclic(E18, 10, "x+1..6").to(35).exact()), "4395456");
    assert_eq!(text(cyclic(u64::MAX, 10, "x+1 x-1").to(-2).exact()), "210");
    assert_eq!(
        text(
            cyclic(E18, 12, "10x+1 10x+3")
                .to(313_131_313_133u64)
                .exact()
        ),
        "1"
    );
    assert_eq!(
        text(cyclic(E18, E18, "x x+5e17").to(E18 / 2).probability(3)),
        "0.500"
    );
    // Fermat's little theorem, for the prime 2^64 − 59.
    let prime = u64::MAX - 58;
    assert_eq!(
        text(cyclic(prime, prime - 1, "2x").with_start(7).to(7).exact()),
        "1"
    );
}

#[test]
fn exact_answers_may_be_small_for_any_number_of_steps() {
    assert_eq!(
        cyclic(7, u64::MAX, "x+1")
            .exact()
            .unwrap()
            .get(u64::MAX % 7),
        Some(&1.into())
    );
    let one_way = sums(u64::MAX, "x-2^64+1")
        .stage(u64::MAX, &steps("x-2^64+1"))
        .exact()
        .unwrap();
    assert_eq!(one_way.first_value(), &int("-2^129+2^66-2"));
    assert_eq!(one_way.as_slice(), [1.into()]);

    let dice = sums(E18, "x+1..6");
    assert_eq!(dice.to(E18 + 5).exact().unwrap().0, choose(E18 + 4, 5));
    assert_eq!(dice.to(6 * E18 - 5).exact().unwrap().0, choose(E18 + 4, 5));
    assert_eq!(text(dice.to(E18 - 1).exact()), "0");
    assert_eq!(text(cyclic(10, E18, "x x+2").to(3).exact()), "0");
    assert_eq!(text(dice.to_range(0..=6 * E18).probability(2)), "1.00");
}

#[test]
fn ten_thousand_dice_are_estimated_at_under_a_second_and_a_megabyte() {
    let options = within_millis(1000).with_max_memory(1 << 20);
    // De Moivre's formula: Σ (−1)^k · C(n, k) · C(sum − 6k − 1, n − 1), each term from the last.
    let (n, sum) = (10_000, 35_000);
    let (mut term, mut expected) = (choose(sum - 1, n - 1), IBig::ZERO);
    for k in 0..=(sum - n) / 6 {
        expected += &term;
        let top = IBig::from(sum - 6 * k - 1);
        let falling = |from: &IBig| (0..6).map(|i| from - i).product::<IBig>();
        term = -term * (n - k) * falling(&(&top - (n - 1))) / (falling(&top) * (k + 1));
    }
    for dice in [
        sums(n, "x+1..6"),
        sums(n, "x+1 x+2 x+3 x+4 x+5 x+6"),
        sums(n / 2, "x+1..6").stage(n / 2, &steps("x+1..2 x+3..6")),
        cyclic(E18, n, "x+1..6"),
    ] {
        let count = dice.with_options(options.clone()).to(sum).exact();
        assert_eq!(count.unwrap().0, expected);
    }
}

#[test]
fn dice_of_two_kinds_may_take_turns() {
    let options = Options::new().with_max_memory(1 << 20);
    let (six, four) = (steps("x+1..6"), steps("x+1..4"));
    let in_turn = (0..2000).fold(Count::sums(), |count, _| {
        count.stage(1, &six).stage(1, &four)
    });
    let [in_turn, sorted] = [in_turn, sums(2000, "x+1..6").stage(2000, &four)].map(|count| {
        count
            .with_options(options.clone())
            .to(12_000)
            .exact()
            .unwrap()
    });
    assert_eq!(in_turn, sorted);

    // No addition passes a multiplication: ((0 + 1) · 2 + 1 + 5 + 1) · 2.
    let stages = ["x+1", "2x", "x+1", "x+5", "x+1", "2x"].map(steps);
    let count = (stages.iter()).fold(Count::new(100).unwrap(), |count, s| count.stage(1, s));
    assert_eq!(count.to(18).exact(), Ok(1.into()));
}

#[test]
fn gaps_and_offsets_cost_nothing() {
    let far = sums(100, "x+1e18 x+3e18").with_start(int("10^50"));
    assert_eq!(
        far.to(int("10^50+200e18")).exact().unwrap().0,
        choose(100, 50)
    );
    let three = sums(20, "x x+1 x+2^64-1").to(int("2^66+1")).exact();
    assert_eq!(three.unwrap().0, choose(20, 4) * choose(16, 5));
}

#[test]
fn ranges_are_never_listed() {
    let widest = "x-2^64+1..2^64-1@2^64-1";
    let total = int("2^65-1").0 * u64::MAX;
    let counts = cyclic(5, 3, widest).exact().unwrap();
    assert_eq!(
        counts.iter().map(|(_, count)| &count.0).sum::<IBig>(),
        total.pow(3)
    );
    assert_eq!(sums(2, widest).to(0).exact().unwrap().0, total * u64::MAX);
    assert_eq!(
        text(cyclic(1000, 2, "x+1..1e9").to(7).exact()),
        "1000000000000000"
    );
    // The middle coefficient of the cube of n ones, for odd n, is (3n² + 1) / 4.
    assert_eq!(
        text(sums(3, "x-1e9..1e9").to(0).exact()),
        "3000000003000000001"
    );
    assert_eq!(
        text(cyclic(E18, 2, "x+1..1e18").to(5).probability(18)),
        "0.000000000000000001"
    );
}

#[test]
fn periodic_chains_have_the_right_probabilities() {
    let walk = cyclic(6, u64::MAX, "x+1 x-1").probability(40).unwrap();
    assert_eq!(
        walk.as_slice()[0].to_string(),
        format!("0.{}", "0".repeat(40))
    );
    assert_eq!(
        walk.as_slice()[1].to_string(),
        format!("0.{}", "3".repeat(40))
    );
    let mixed = cyclic(9, u64::MAX, "2x 5x").with_start(1);
    assert_eq!(
        text(mixed.to_range(1..=5).probability(30)),
        format!("0.{}7", "6".repeat(29))
    );
}

#[test]
fn ties_go_to_even_and_near_ties_do_not() {
    let eighths = cyclic(8, E18, "x+0..7@3");
    assert_eq!(text(eighths.to(0).probability(2)), "0.12");
    assert_eq!(text(eighths.to_range(0..=2).probability(2)), "0.38");
    // Each residue is about 3^−2000 from 1/8, which only the exact ratio tells from the tie.
    let near = cyclic(8, 2000, "x+0..7 x@4");
    assert_eq!(text(near.to(0).probability(2)), "0.13");
    assert_eq!(text(near.to_range(1..=3).probability(2)), "0.37");
}

#[test]
fn degenerate_questions() {
    let rows = |count: Count, q| count.modulo(q).unwrap().into_vec();
    assert_eq!(rows(cyclic(3, 0, "").with_start(5), P), [0, 0, 1]);
    assert_eq!(rows(cyclic(3, 1, "x+1@0"), P), [0, 0, 0]);
    assert_eq!(rows(cyclic(2, E18, "2x x+1"), 1), [0, 0]);
    assert_eq!(rows(cyclic(1, P - 1, "2x x+1"), P), [1]);
    assert_eq!(sums(1, "").exact().unwrap().as_slice(), []);
    assert_eq!(sums(1, "").probability(3), Err(Error::NoSequences));
    assert_eq!(cyclic(3, 1, "x").modulo(0), Err(Error::ZeroModulus));
    assert!(matches!(Count::new(0), Err(Error::ZeroModulus)));
    assert!(matches!(
        sums(0, "x 2x").exact(),
        Err(Error::NotAnAddition(_))
    ));
    let (first, last) = (2, 1);
    assert_eq!(
        sums(1, "x").to_range(first..=last).exact(),
        Err(Error::EmptyRange)
    );
    assert_eq!(text(sums(1, "x").to(0).probability(0)), "1");
    let too_many = sums(1, "x").probability(Probability::MAX_DIGITS + 1);
    assert!(matches!(too_many, Err(Error::TooLarge { .. })));
}

#[test]
fn additions_are_steps_however_they_are_kept() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (modulus, len) in [(1, 9), (7, 5000), (1000, 3), (1000, 40), (u64::MAX, 9)] {
        let values: Vec<u64> = (0..len).map(|_| rng.u64(..)).collect();
        let listed: Vec<Step> = values.iter().copied().map(Step::add).collect();
        let (count, target) = (Count::new(modulus).unwrap(), 3 * u128::from(values[0]));
        let listed = count.clone().stage(3, &listed);
        let sized = count.clone().additions(3, values.clone());
        let not_sized = count.additions(3, values.into_iter().filter(|_| true));
        for q in [2, P] {
            let ask = |count: &Count| count.to(target).modulo(q).unwrap();
            assert_eq!([ask(&sized), ask(&not_sized)], [ask(&listed); 2]);
        }
    }
    let digits = Count::new(2).unwrap().additions(1, 0..10);
    assert_eq!(digits.modulo(3).unwrap().as_slice(), [2, 2]);
}

#[test]
fn impossible_work_is_refused_with_a_way_out() {
    let modular = Some(Remedy::ModularAnswer);
    assert_eq!(remedy(cyclic(7, E18, "x+1..6").exact()), modular);
    assert_eq!(remedy(sums(E18, "x@6").exact()), modular);
    assert_eq!(remedy(sums(E18, "x+1..6").exact()), modular);
    let (fewer, smaller) = (Some(Remedy::FewerResidues), Some(Remedy::SmallerModulus));
    assert_eq!(remedy(cyclic(E18, 3, "x+1..6").exact()), fewer);
    assert_eq!(remedy(sums(3, "x x+1e15").probability(3)), fewer);
    assert_eq!(remedy(cyclic(E18, E18, "x+1..6").modulo(P)), smaller);
    assert_eq!(
        remedy(cyclic(1_000_000, E18, "2x x+1").to(0).modulo(P)),
        smaller
    );
    assert_eq!(
        remedy(cyclic(10_007, 100, "2x x+1").probability(1_000_000)),
        Some(Remedy::FewerDigits)
    );

    let unlimited = Options::new()
        .with_max_memory(u64::MAX)
        .with_max_time(Duration::MAX);
    let answer = cyclic(7, 1 << 40, "x+1..6").with_options(unlimited).exact();
    assert!(matches!(answer, Err(Error::TooLarge { .. })));
}

/// A target between two sums is answered at once, which says nothing about the sums themselves.
#[test]
fn one_target_is_not_advised_where_the_middle_sum_is_refused_too() {
    for stride in 1..=7 {
        let count = sums(E18, &format!("x x+{stride} x+{}", 2 * stride));
        assert!(count.to(E18 * stride).modulo(P).is_err(), "{stride}");
        let advised = remedy(count.modulo(P));
        assert_eq!(advised, Some(Remedy::SmallerModulus), "{stride}");
    }
}

#[test]
fn extreme_questions_are_answered_or_refused() {
    let mut rng = fastrand::Rng::with_seed(6);
    let options = within_millis(1);
    let mut answered = 0;
    for _ in 0..3000 {
        let mut size = || [0, 1, 2, 3, 1 << 32, 1 << 63, u64::MAX - 1, u64::MAX][rng.usize(..8)];
        let modulus = size();
        let mut count = Count::new(modulus)
            .unwrap_or(Count::sums())
            .with_options(options.clone());
        for _ in 0..size() % 4 {
            let (times, multiplies) = (size(), modulus > 0 && size() < 2);
            let stage = [(); 2].map(|()| {
                let first = i128::from(size()) - i128::from(size());
                let last = if size() < 2 {
                    first.max(size().into())
                } else {
                    first
                };
                let multiplier = if multiplies { size().into() } else { 1 };
                Step::range(multiplier, first..=last)
                    .unwrap()
                    .with_ways(size())
            });
            count = count.stage(times, &stage);
        }
        let target = count.to_range(-i128::from(size())..=size().into());
        let _ = (
            count.modulo(P),
            count.exact(),
            count.probability(3),
            target.probability(3),
        );
        if let (Ok(exact), Ok(reduced)) = (target.exact(), target.modulo(P)) {
            assert_eq!(exact.residue(P), Ok(reduced), "{target:?}");
            answered += 1;
        }
    }
    assert!(answered > 1000, "{answered}");
}

#[test]
fn progress_advances_and_can_cancel() {
    for (modulus, times) in [(100, E18), (10_000, 300), (E18, 16)] {
        let count = cyclic(modulus, times, "3x x+1");
        let ask = |options| count.clone().with_options(options).to(0).modulo(P);
        let (options, reports) = recording();
        ask(options).unwrap();
        let seen = Vec::from_iter(reports.try_iter());
        assert!(seen.len() > 1 && seen.is_sorted(), "{seen:?}");
        assert_eq!(ask(cancelling()), Err(Error::Cancelled));
    }
}

#[test]
fn a_tally_counts_as_its_steps_do() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..300 {
        let ways: Vec<_> = (0..rng.usize(..9))
            .map(|_| [0, 0, 1, 5, u64::MAX][rng.usize(..5)])
            .collect();
        let steps: Vec<_> = (0..)
            .zip(&ways)
            .map(|(v, &ways)| Step::add(v).with_ways(ways))
            .collect();
        let start = Count::new(rng.u64(..10)).unwrap_or_else(|_| Count::sums());
        let listed = start.clone().stage(3, &steps).exact();
        assert_eq!(start.tallied_additions(3, &ways).exact(), listed);
    }
}
