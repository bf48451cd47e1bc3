//! The benchmark behind the choice of method. Run it on an idle machine:
//!
//! ```text
//! cargo test --release -p castout-core --lib digits::cutoffs -- --ignored --nocapture
//! ```

use std::time::Instant;

use super::Digits;
use super::plan::Method::{self, Binomials, Endings, Multiples, Recurrence, Table};
use crate::{Integer, Result};

/// Times the engine's own choice, and then each of `methods`, which must all agree.
fn compare<T: PartialEq>(
    name: &str,
    mut digits: Digits,
    methods: &[Method],
    ask: impl Fn(&Digits) -> Result<T>,
) -> Result<()> {
    let start = Instant::now();
    let answer = ask(&digits)?;
    print!("{name}: {:.1?}", start.elapsed());
    for &method in methods {
        digits.planner.forced = Some(method);
        let start = Instant::now();
        assert!(ask(&digits)? == answer, "{method:?}");
        print!(", {method:?} {:.1?}", start.elapsed());
    }
    println!();
    Ok(())
}

#[test]
#[ignore = "a benchmark"]
fn each_method_wins_somewhere() -> Result<()> {
    let up_to = |last: &str| Ok(Integer::from(1)..=last.parse()?);
    let count = |last| move |digits: &Digits| digits.count(up_to(last)?);
    let least = |digits: &Digits| digits.nth(1.., 1);
    let with_sum = |base, sum| Ok(Digits::new(base)?.with_sums([sum..=sum]));

    let digits = Digits::new(10)?.with_sum_mod(100, 0)?;
    compare(
        "10,000 digits, sum mod 100",
        digits.clone(),
        &[],
        |digits| digits.count_modulo(up_to("7^11832")?, 1_000_000_007),
    )?;
    compare("the same, exactly", digits, &[], count("7^11832"))?;
    compare(
        "10,000 digits, sum 45,000",
        with_sum(10, 45_000)?,
        &[],
        count("7^11832"),
    )?;
    for modulus in [499, 498] {
        let digits = with_sum(10, 5000)?.with_value_mod(modulus, 0)?;
        compare(
            &format!("least multiple of {modulus}, sum 5,000"),
            digits,
            &[],
            least,
        )?;
    }
    let methods = [Table, Recurrence];
    compare(
        "1,000 digits, sum 4,500",
        with_sum(10, 4500)?,
        &methods,
        count("7^1183"),
    )?;
    let (digits, methods) = (with_sum(1_000_000, 1_500_000)?, [Table, Binomials]);
    compare(
        "18 digits, base 10^6, sum 1,500,000",
        digits,
        &methods,
        count("1e18"),
    )?;
    let ones = Digits::new(10)?
        .with_only([1..=1])
        .with_value_mod(9967, 0)?;
    compare(
        "least repunit, value mod 9967",
        ones,
        &[Table, Endings],
        least,
    )?;
    let lucky = Digits::new(10)?
        .with_only([4..=4, 7..=7])
        .with_value_mod(1_000_003, 0)?;
    compare(
        "18 digits of 4 and 7, value mod 10^6+3",
        lucky,
        &[Table, Endings],
        count("1e18"),
    )?;
    let digits = with_sum(10, 40)?.with_value_mod(100_003, 0)?;
    compare(
        "10 digits, sum 40, value mod 10^5+3",
        digits,
        &[Table, Multiples],
        count("1e10"),
    )
}
