//! Every method against literal enumeration, then what is too large to enumerate.

use std::ops::RangeInclusive;

use dashu_int::UBig;
use fastrand::Rng;

use super::plan::Method;
use super::{Digits, max_length, radix};
use crate::job::Job;
use crate::testing::{cancelling, recording, within_millis};
use crate::{Count, Error, Integer, Options, Remedy, Step};

const METHODS: [Option<Method>; 6] = [
    None,
    Some(Method::Table),
    Some(Method::Binomials),
    Some(Method::Recurrence),
    Some(Method::Multiples),
    Some(Method::Endings),
];

/// Conditions as they are stated, with none of the engine's code.
#[derive(Debug)]
struct Case {
    base: u64,
    only: Option<Vec<RangeInclusive<u64>>>,
    sums: Option<Vec<RangeInclusive<u64>>>,
    sum_mod: (u64, u64),
    value_mod: (u64, u64),
}

fn is_in(list: &Option<Vec<RangeInclusive<u64>>>, number: u128) -> bool {
    let has = |range: &RangeInclusive<u64>| u64::try_from(number).is_ok_and(|n| range.contains(&n));
    list.as_ref().is_none_or(|list| list.iter().any(has))
}

impl Case {
    fn random(rng: &mut Rng, base: u64, greatest_sum: u64) -> Self {
        let mut list = |top: u64| {
            let range = |rng: &mut Rng| {
                let first = rng.u64(..=top);
                first..=first + (rng.u64(..=top) >> rng.u32(..4))
            };
            rng.bool()
                .then(|| (0..rng.usize(1..4)).map(|_| range(rng)).collect())
        };
        let (only, sums) = (list(base - 1), list(greatest_sum));
        let mut congruence = || match rng.u32(..3) {
            0 => (rng.u64(1..25), rng.u64(..30)),
            1 => (rng.u64(1..5), rng.u64(..30)),
            _ => (1, 0),
        };
        Self {
            base,
            only,
            sums,
            sum_mod: congruence(),
            value_mod: congruence(),
        }
    }

    fn engine(&self, forced: Option<Method>) -> Digits {
        let mut digits = Digits::new(self.base).unwrap();
        digits.planner.forced = forced;
        if let Some(only) = &self.only {
            digits = digits.with_only(only.clone());
        }
        if let Some(sums) = &self.sums {
            digits = digits.with_sums(sums.clone());
        }
        let digits = digits.with_sum_mod(self.sum_mod.0, self.sum_mod.1).unwrap();
        digits
            .with_value_mod(self.value_mod.0, self.value_mod.1)
            .unwrap()
    }

    /// The digit sum, if the digits are allowed.
    fn sum(&self, number: u128) -> Option<u128> {
        let (rest, digit) = (
            number / u128::from(self.base),
            number % u128::from(self.base),
        );
        let higher = if rest == 0 { 0 } else { self.sum(rest)? };
        is_in(&self.only, digit).then_some(higher + digit)
    }

    fn allows_sum(&self, sum: u128) -> bool {
        is_in(&self.sums, sum) && leaves(sum, self.sum_mod)
    }

    fn accepts(&self, number: u128) -> bool {
        leaves(number, self.value_mod) && self.sum(number).is_some_and(|sum| self.allows_sum(sum))
    }

    fn check(&self, rng: &mut Rng, range: RangeInclusive<u128>) -> usize {
        let numbers = Vec::from_iter(range.clone().filter(|&number| self.accepts(number)));
        let sums = Vec::from_iter(range.clone().filter_map(|number| self.sum(number)));
        let span = sums.iter().min().zip(sums.iter().max());
        let (&least, &greatest) = span.unwrap_or((&1, &0));
        let rows = (greatest < least + 5000 && greatest >> 64 == 0).then(|| {
            let sums = Vec::from_iter(numbers.iter().filter_map(|&number| self.sum(number)));
            let row = |row| {
                (
                    row as u64,
                    sums.iter().filter(|&&sum| sum == row).count() as u64,
                )
            };
            Vec::from_iter(
                (least..=greatest)
                    .filter(|&sum| self.allows_sum(sum))
                    .map(row),
            )
        });
        let (q, count) = (rng.u64(1..20), numbers.len());
        for method in METHODS {
            let (digits, case) = (
                self.engine(method),
                format!("{self:?} {range:?} {method:?}"),
            );
            let digits = digits.with_options(Options::new().with_max_memory(8 << 20));
            assert_eq!(digits.count(range.clone()), Ok(count.into()), "{case}");
            assert_eq!(
                digits.count_modulo(range.clone(), q),
                Ok(count as u64 % q),
                "{case}"
            );
            if let Some(rows) = &rows {
                let exact = rows.iter().map(|&(sum, count)| (sum, count.into()));
                assert_eq!(digits.by_sum(range.clone()), Ok(exact.collect()), "{case}");
                let reduced = rows.iter().map(|&(sum, count)| (sum, count % q));
                assert_eq!(
                    digits.by_sum_modulo(range.clone(), q),
                    Ok(reduced.collect()),
                    "{case}"
                );
            }
            for k in [1, rng.usize(1..count + 2), count.max(1), count + 1] {
                let wanted = Ok(numbers.get(k - 1).map(|&number| number.into()));
                assert_eq!(digits.nth(range.clone(), k), wanted, "{case} {k}");
                if k <= count && self.base < 100 {
                    assert_eq!(digits.nth(*range.start().., k), wanted, "{case} {k}");
                }
            }
        }
        count
    }
}

fn leaves(number: u128, (modulus, residue): (u64, u64)) -> bool {
    number % u128::from(modulus) == u128::from(residue % modulus)
}

fn number(text: &str) -> Integer {
    text.parse().unwrap()
}

fn decimal() -> Digits {
    Digits::new(10).unwrap()
}

/// The decimal numbers that leave `residue`, under a budget of so many milliseconds.
fn leaving(residue: u64, modulus: u64, millis: u64) -> Digits {
    let digits = decimal().with_options(within_millis(millis));
    digits.with_value_mod(modulus, residue).unwrap()
}

#[test]
fn every_method_agrees_with_enumeration() {
    let (mut rng, mut with_numbers) = (Rng::with_seed(1), 0);
    for _ in 0..2500 {
        let base = [2, 3, 4, 6, 10, 10, 12, 37, 90][rng.usize(..9)];
        let case = Case::random(&mut rng, base, 2 * base + 4);
        let first = rng.u128(..5000) >> rng.u32(..14);
        let range = first..=first + (rng.u128(..3000) >> rng.u32(..8));
        with_numbers += usize::from(case.check(&mut rng, range) > 0);
    }
    assert!(with_numbers > 1000, "{with_numbers}");
}

#[test]
fn long_bounds_and_huge_bases_agree_with_enumeration() {
    let (mut rng, mut with_numbers) = (Rng::with_seed(2), 0);
    for _ in 0..600 {
        let base = [2, 10, 1000, 1_000_000_000, 1 << 62, u64::MAX][rng.usize(..6)];
        // A range round a number that ends in zeros has carries through all of them.
        let power = u128::from(base).pow(rng.u32(..=(u128::MAX >> 3).ilog(base.into())));
        let first = (power * rng.u128(1..8)).saturating_sub(rng.u128(..200));
        let mut case = Case::random(&mut rng, base.min(1 << 62), 40);
        case.base = base;
        let sum = case.sum(first).map(u64::try_from);
        if let (Some(Ok(sum)), true) = (sum, rng.bool()) {
            case.sums = Some(vec![0..=9, sum..=sum.saturating_add(30)]);
        }
        with_numbers += usize::from(case.check(&mut rng, first..=first + 300) > 0);
    }
    assert!(with_numbers > 150, "{with_numbers}");
}

/// With so few states, an endless set of numbers has one of 51 to 100 digits, and a finite set has
/// none.
#[test]
fn none_is_said_exactly_where_the_numbers_end() {
    let (mut rng, mut ended, mut endless) = (Rng::with_seed(3), 0, 0);
    for _ in 0..1500 {
        let base = [2, 3, 4, 6, 10][rng.usize(..5)];
        let mut case = Case::random(&mut rng, base, 3);
        case.value_mod.0 = [1, 2, 3, 4, 6, 8, 9, 12, 16, 20][rng.usize(..10)];
        case.sum_mod.0 = rng.u64(1..4);
        let digits = case.engine(None);
        let up_to = |len| {
            digits
                .count(0.into()..=number(&format!("{base}^{len}")))
                .unwrap()
        };
        let count = up_to(100);
        let next = digits.nth(0.., Integer(&count.0 + 1)).unwrap();
        assert_eq!(next.is_none(), count == up_to(50), "{case:?}");
        *(if next.is_none() {
            &mut ended
        } else {
            &mut endless
        }) += 1;

        let options = Options::new();
        let job = &mut Job::start(&options, max_length::estimate(&digits.rules), None).unwrap();
        let proved = max_length::search(&digits.rules, job).unwrap();
        match proved.or(max_length::obvious(&digits.rules)) {
            Some(len) => {
                let longer = number(&format!("{base}^{len}"))..=number(&format!("{base}^100"));
                assert_eq!(digits.count(longer), Ok(0.into()), "{case:?}");
            }
            None => assert!(next.is_some(), "{case:?}"),
        }
    }
    assert!(ended > 300 && endless > 300, "{ended} {endless}");
}

#[test]
fn the_kth_number_has_k_numbers_up_to_it() {
    let (mut rng, mut found) = (Rng::with_seed(4), 0);
    for _ in 0..150 {
        let base = rng.u64(2..12);
        let case = Case::random(&mut rng, base, 60);
        let options = within_millis(50);
        let digits = case.engine(METHODS[rng.usize(..3)]).with_options(options);
        let first = Integer::from(rng.u128(..) >> rng.u32(..128));
        let k = Integer::from(rng.u128(..) >> rng.u32(40..128) | 1);
        if let Ok(Some(kth)) = digits.nth(first.clone().., k.clone()) {
            let digits = case.engine(None);
            assert_eq!(digits.count(first..=kth.clone()), Ok(k), "{case:?}");
            assert_eq!(digits.count(kth.clone()..=kth), Ok(1.into()), "{case:?}");
            found += 1;
        }
    }
    assert!(found > 50, "{found}");
}

#[test]
fn long_counts_agree_with_the_count_engine() {
    let all = || 0.into()..=number("10^300-1");
    let (add, append) = (
        "x+0..9".parse::<Step>().unwrap(),
        "10x+0..9".parse().unwrap(),
    );
    let sums = Count::sums().stage(300, &[add]).exact().unwrap().into_vec();
    assert_eq!(
        decimal().by_sum(all()),
        Ok((0..).zip(sums.clone()).collect())
    );
    assert_eq!(
        decimal().with_sums([1234..=1234]).count(all()).as_ref(),
        Ok(&sums[1234])
    );
    let by_sum_mod = Count::new(100).unwrap().stage(300, &[add]);
    assert_eq!(
        decimal().with_sum_mod(100, 7).unwrap().count(all()),
        by_sum_mod.to(7).exact()
    );
    let by_value = Count::new(84).unwrap().stage(300, &[append]);
    let any_sum = decimal()
        .with_sums([0..=u64::MAX])
        .with_value_mod(84, 5)
        .unwrap();
    assert_eq!(any_sum.count(all()), by_value.to(5).exact());
}

#[test]
fn the_recurrence_agrees_with_the_table_on_long_bounds() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..300 {
        let base = rng.u64(2..12);
        let (least, len) = (rng.u64(..base) >> rng.u32(..4), rng.u64(1..60));
        let greatest = base - 1 - (rng.u64(..base - least) >> rng.u32(..4));
        let mut bound = || {
            let digits = (0..rng.u64(len / 2..=len)).map(|_| rng.u64(least..=greatest));
            Integer(radix::from_digits(&Vec::from_iter(digits), base).into())
        };
        let (a, b) = (bound(), bound());
        let sum = rng.u64(least * len / 2..=greatest * len + 2);
        let digits = Digits::new(base).unwrap().with_only([least..=greatest]);
        let mut digits = digits.with_sums([sum..=sum + rng.u64(..3), sum / 2..=sum / 2]);
        let [by_table, by_recurrence] = [Method::Table, Method::Recurrence].map(|method| {
            digits.planner.forced = Some(method);
            digits
                .count(a.clone().min(b.clone())..=a.clone().max(b.clone()))
                .unwrap()
        });
        assert_eq!(by_table, by_recurrence, "{digits:?} {a} {b}");
    }
}

#[test]
fn a_start_of_many_nines_is_passed_in_few_attempts() {
    let options = within_millis(1000);
    let digits = decimal().with_sum_mod(7, 2).unwrap().with_options(options);
    assert_eq!(
        digits.nth(number("1e7000-1").., 1),
        Ok(Some(number("1e7000+1")))
    );
}

#[test]
fn a_huge_base_or_modulus_costs_no_more_than_its_digits() {
    let wide = Digits::new(1_000_000_000).unwrap();
    let wide = wide.with_options(within_millis(10));
    let two_digits = 0..=10u64.pow(18) - 1;
    let halves = wide.clone().with_sums([1_000_000_000..=1_000_000_000]);
    assert_eq!(halves.count(two_digits.clone()), Ok(999_999_999.into()));
    assert_eq!(halves.nth(1.., 5), Ok(Some(5_999_999_995u64.into())));
    let tenth = wide.with_sum_mod(10, 3).unwrap();
    assert_eq!(tenth.count(two_digits), Ok(number("1e17")));

    let sparse = leaving(0, 10u64.pow(17) + 1, 10);
    assert_eq!(
        sparse.count(1.into()..=number("1e34-1")),
        Ok(number("1e17-1"))
    );
    let nines = sparse.with_sums([36..=36]).nth(1.., 1);
    assert_eq!(nines, Ok(Some(number("99e17+99"))));
}

#[test]
fn a_long_answer_needs_few_states_where_the_sum_barely_fits() {
    let options = Options::new().with_max_memory(100 << 20);
    let digits = decimal().with_sums([5000..=5000]).with_options(options);
    let least = |modulus| {
        (digits.clone().with_value_mod(modulus, 0).unwrap())
            .nth(1.., 1)
            .unwrap()
    };
    let found = least(499).unwrap();
    let sum: u64 = found
        .to_string()
        .bytes()
        .map(|digit| u64::from(digit - b'0'))
        .sum();
    assert_eq!(
        (sum, found.residue(499), found.to_string().len()),
        (5000, Ok(0), 556)
    );
    assert_eq!(least(498), None);
    let nines = decimal()
        .with_sums([u64::MAX..=u64::MAX])
        .with_value_mod(9, 0)
        .unwrap();
    assert_eq!(nines.nth(1.., 1), Ok(None));

    // The numbers with a digit sum of 2 come in groups of 1, 2, 3 and so on.
    let millionth = UBig::from(10u8).pow(1413) + UBig::from(10u8).pow(1008);
    let found = decimal().with_sums([2..=2]).nth(1.., 1_000_000);
    assert_eq!(found, Ok(Some(Integer(millionth.into()))));
}

#[test]
fn few_digits_or_a_small_sum_cost_nothing_for_a_large_modulus() {
    let multiples = |modulus| leaving(0, modulus, 500);
    // 10 has the order 9966 modulo 9967.
    let repunit = multiples(9967).with_only([1..=1]).nth(1.., 1);
    assert_eq!(repunit, Ok(Some(number(&"1".repeat(9966)))));
    // The multiples of 10^12 + 1 with a sum of 2 are 10^a + 10^b, where a − b is 12, 36, 60 or 84.
    let pairs = multiples(10u64.pow(12) + 1).with_sums([2..=2]);
    assert_eq!(
        pairs.count(1.into()..=number("1e100")),
        Ok((88 + 64 + 40 + 16).into())
    );
}

#[test]
fn conditions_that_contradict_each_other_need_no_search() {
    let small_sums = leaving(0, 1_000_000_007, 1).with_sums([1..=30]);
    for digits in [
        leaving(1, 9_000_000_000, 1).with_sum_mod(6, 0).unwrap(),
        small_sums.with_sum_mod(31, 0).unwrap(),
        leaving(0, 10u64.pow(18), 1).with_only([1..=9]),
    ] {
        assert_eq!(digits.nth(1.., 1), Ok(None), "{digits:?}");
    }
}

#[test]
fn an_answer_too_long_for_memory_is_refused_before_any_work() {
    let options = Options::new().with_progress(|progress| panic!("{progress:?}"));
    let refusal = decimal()
        .with_sums([1..=1])
        .with_options(options)
        .nth(1.., 10_000_000);
    assert!(matches!(refusal, Err(Error::TooMuchMemory { .. })));
}

#[test]
fn the_progress_of_a_search_never_falls() {
    let (options, reports) = recording();
    let digits = decimal().with_only([0..=1]).with_options(options);
    assert_eq!(
        digits.with_value_mod(9999, 0).unwrap().nth(1.., 1),
        Ok(Some(number(&"1".repeat(36))))
    );
    let reports = Vec::from_iter(reports.try_iter());
    assert!(reports.len() > 10 && reports.is_sorted(), "{reports:?}");
}

#[test]
fn a_question_with_no_meaning_is_an_error() {
    let is_too_small = |error| matches!(error, Some(Error::TooSmall { .. }));
    assert!(is_too_small(Digits::new(1).err()));
    assert!(is_too_small(decimal().count(-1..=5).err()));
    assert!(is_too_small(decimal().nth(1.., 0).err()));
    assert_eq!(decimal().nth(5..5, 1), Err(Error::EmptyRange));
    assert_eq!(decimal().with_sum_mod(0, 0).err(), Some(Error::ZeroModulus));
    assert_eq!(decimal().count_modulo(1..=5, 0), Err(Error::ZeroModulus));
    for nothing in [decimal().with_sums([]), decimal().with_only([10..=20])] {
        assert_eq!(nothing.count(0..=99), Ok(0.into()));
        assert_eq!(nothing.by_sum(0..=99), Ok(Vec::new()));
        assert_eq!(nothing.nth(0.., 1), Ok(None));
    }
}

#[test]
fn extreme_conditions_are_answered_or_refused() {
    let mut rng = Rng::with_seed(5);
    let mut extreme = || [1, 2, 7, 1 << 32, 1 << 63, u64::MAX - 1, u64::MAX][rng.usize(..7)];
    let options = within_millis(1);
    for round in 0..3000 {
        let case = Case {
            base: extreme().max(2),
            only: (round % 2 == 0).then(|| vec![extreme() - 1..=extreme()]),
            sums: (round % 3 > 0).then(|| vec![extreme() - 1..=extreme()]),
            sum_mod: (extreme(), extreme()),
            value_mod: (extreme(), extreme()),
        };
        let digits = case.engine(None).with_options(options.clone());
        let range = u128::from(extreme() - 1)..=u128::from(extreme()) << 64;
        let nth = digits.nth(*range.start().., extreme());
        if let Ok(Some(found)) = &nth {
            assert!(
                found
                    .to_i128()
                    .is_none_or(|found| case.accepts(found as u128)),
                "{case:?}"
            );
        }
        let errors = [
            nth.err(),
            digits.count(range.clone()).err(),
            digits.by_sum(range).err(),
        ];
        for error in errors.into_iter().flatten() {
            assert!(error.is_past_budget() || matches!(error, Error::TooLarge { .. }));
        }
    }
}

#[test]
fn long_work_is_refused_or_cancelled() {
    let long = || 1.into()..=number("1e100000");
    let refusal = decimal().with_sum_mod(10_000, 0).unwrap().count(long());
    assert_eq!(refusal.unwrap_err().remedy(), Some(Remedy::ModularAnswer));
    let powers = decimal().with_sums([1..=1]);
    assert!(matches!(
        powers.nth(1.., u64::MAX),
        Err(Error::TooMuchMemory { .. })
    ));
    assert_eq!(
        powers.with_value_mod(7, 0).unwrap().nth(1.., u64::MAX),
        Ok(None)
    );

    for method in METHODS {
        let mut digits = decimal().with_sums([40..=40]).with_options(cancelling());
        digits.planner.forced = method;
        let last = match method {
            Some(Method::Multiples) => "1e9",
            Some(Method::Endings) => "1e6",
            _ => "1e900",
        };
        let range = || 1.into()..=number(last);
        assert_eq!(digits.count(range()), Err(Error::Cancelled));
        assert_eq!(digits.by_sum_modulo(range(), 7), Err(Error::Cancelled));
        assert_eq!(digits.nth(1.., number("1e40")), Err(Error::Cancelled));
    }
}
