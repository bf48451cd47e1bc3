//! The benchmark behind the choice of method.

use super::Digits;
use super::plan::Method::{self, Binomials, Endings, Multiples, Recurrence, Table};
use crate::timing::{compare, timed};
use crate::{Integer, Result};

/// Counts the numbers from 1 to `last`, or with no `last` finds the least, by the engine's own
/// choice and then by each of `methods`.
fn ask(name: &str, mut digits: Digits, methods: &[Method], last: Option<&str>) {
    let last: Option<Integer> = last.map(|last| last.parse().unwrap());
    let forced = methods.iter().copied().map(Some);
    let runs = [None].into_iter().chain(forced).map(|forced| {
        digits.planner.forced = forced;
        timed(forced, None, || match last.clone() {
            Some(last) => Some(digits.count(1.into()..=last).unwrap()),
            None => digits.nth(1.., 1).unwrap(),
        })
    });
    compare(name, runs);
}

#[test]
#[ignore = "a benchmark"]
fn each_method_wins_somewhere() -> Result<()> {
    let with_sum = |base, sum| Digits::new(base).map(|digits| digits.with_sums([sum..=sum]));

    let (digits, long) = (Digits::new(10)?.with_sum_mod(100, 0)?, "7^11832");
    let range = Integer::from(1)..=long.parse()?;
    let modular = || digits.count_modulo(range.clone(), 1_000_000_007).unwrap();
    compare("10,000 digits, sum mod 100", [timed("None", None, modular)]);
    ask("the same, exactly", digits, &[], Some(long));
    let digits = with_sum(10, 45_000)?;
    ask("10,000 digits, sum 45,000", digits, &[], Some(long));
    for modulus in [499, 498] {
        let digits = with_sum(10, 5000)?.with_value_mod(modulus, 0)?;
        let name = format!("least multiple of {modulus}, sum 5,000");
        ask(&name, digits, &[], None);
    }
    let (name, digits) = ("1,000 digits, sum 4,500", with_sum(10, 4500)?);
    ask(name, digits, &[Table, Recurrence], Some("7^1183"));
    let name = "18 digits, base 10^6, sum 1,500,000";
    let digits = with_sum(1_000_000, 1_500_000)?;
    ask(name, digits, &[Table, Binomials], Some("1e18"));
    let multiples = |modulus| Digits::new(10)?.with_value_mod(modulus, 0);
    let name = "least repunit, value mod 9967";
    let ones = multiples(9967)?.with_only([1..=1]);
    ask(name, ones, &[Table, Endings], None);
    let name = "18 digits of 4 and 7, value mod 10^6+3";
    let lucky = multiples(1_000_003)?.with_only([4..=4, 7..=7]);
    ask(name, lucky, &[Table, Endings], Some("1e18"));
    let name = "10 digits, sum 40, value mod 10^5+3";
    let digits = multiples(100_003)?.with_sums([40..=40]);
    ask(name, digits, &[Table, Multiples], Some("1e10"));
    Ok(())
}
