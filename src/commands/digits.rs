//! `castout digits`

use std::ops::RangeInclusive;

use castout_core::{Digits, Integer, Options, Remedy};
use castout_notation::range;
use castout_notation::word::{Fault, at_least, congruence};

use crate::args::{Argument, allow_minus, optional_number};
use crate::error::{Error, Result};
use crate::report::rows::{self, Cell};

#[derive(clap::Args)]
#[command(mut_args(allow_minus))]
#[command(after_help = "Example:\n  castout digits 1..10^18 --sum 50 --value-mod 13")]
pub struct Args {
    /// The numbers to look at, ends included; with --nth, B may be left out
    #[arg(value_name = "A..B")]
    range: String,
    /// The base of the digits; every number in and out is still decimal
    #[arg(long, value_name = "B", default_value = "10")]
    base: String,
    /// The digit sums allowed, such as 2,3,10..20
    #[arg(long, value_name = "LIST")]
    sum: Option<String>,
    /// The digit sum must leave R modulo M [default R: 0]
    #[arg(long, value_name = "M[=R]")]
    sum_mod: Option<String>,
    /// The number must leave R modulo M [default R: 0]
    #[arg(long, value_name = "M[=R]")]
    value_mod: Option<String>,
    /// The digits allowed, such as 0..3,5..9
    #[arg(long, value_name = "LIST")]
    only: Option<String>,
    /// Print the K-th such number from 1, or `none` [default: how many there are]
    #[arg(long, value_name = "K")]
    nth: Option<String>,
    /// Print a count for each digit sum
    #[arg(long, conflicts_with = "nth")]
    by_sum: bool,
    /// Give the answer modulo Q [default: exactly]
    #[arg(long, value_name = "Q")]
    answer_mod: Option<String>,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let range = Argument::new("A..B", &self.range);
        let modulus = optional_number("--answer-mod", self.answer_mod.as_deref(), 1)?;
        if let Some(k) = &self.nth {
            let range = range.single(range::open_ended)?;
            let k = Argument::new("--nth", k).single(|word| at_least(word, 1))?;
            let found = self.digits(options)?.nth(range, k.clone())?;
            let found = match (found, modulus) {
                (Some(number), Some(modulus)) => Some(number.residue(modulus)?.into()),
                (found, _) => found,
            };
            return self.print_nth(&k, found);
        }
        let range = range.single(closed_range)?;
        let digits = self.digits(options)?;
        match (self.by_sum, modulus) {
            (false, None) => self.print_count(digits.count(range)),
            (false, Some(modulus)) => self.print_count(digits.count_modulo(range, modulus)),
            (true, None) => self.print_table(digits.by_sum(range)),
            (true, Some(modulus)) => self.print_table(digits.by_sum_modulo(range, modulus)),
        }
    }

    fn digits(&self, options: &Options) -> Result<Digits> {
        let base = Argument::new("--base", &self.base).at_least(2)?;
        let mut digits = Digits::new(base)?.with_options(options.clone());
        if let Some(text) = &self.sum {
            let sums = Argument::new("--sum", text).list(|word| range::up_to(word, u64::MAX))?;
            digits = digits.with_sums(sums);
        }
        if let Some(text) = &self.only {
            let only = Argument::new("--only", text).list(|word| range::up_to(word, base - 1))?;
            digits = digits.with_only(only);
        }
        if let Some(text) = &self.sum_mod {
            let (modulus, residue) = Argument::new("--sum-mod", text).single(congruence)?;
            digits = digits.with_sum_mod(modulus, residue)?;
        }
        if let Some(text) = &self.value_mod {
            let (modulus, residue) = Argument::new("--value-mod", text).single(congruence)?;
            digits = digits.with_value_mod(modulus, residue)?;
        }
        Ok(digits)
    }

    fn print_count(&self, count: castout_core::Result<impl Cell>) -> Result {
        rows::print(self.json, [count.map_err(refusal)?], |row, count| {
            row.field("count", &count);
        })
    }

    fn print_table(&self, table: castout_core::Result<Vec<(u64, impl Cell)>>) -> Result {
        rows::print(self.json, table.map_err(refusal)?, |row, (sum, count)| {
            row.field("sum", &sum);
            row.field("count", &count);
        })
    }

    fn print_nth(&self, k: &Integer, found: Option<Integer>) -> Result {
        rows::print(self.json, [found], |row, found| {
            row.json_field("nth", k);
            match found {
                Some(number) => row.field("number", &number),
                None => row.unquoted("number", if self.json { "null" } else { "none" }),
            }
        })
    }
}

fn refusal(error: castout_core::Error) -> Error {
    let advice = (error.remedy() == Some(Remedy::ModularAnswer))
        .then_some("ask for the count modulo a number with --answer-mod");
    Error::from_engine(&error, advice)
}

fn closed_range(word: &str) -> Result<RangeInclusive<Integer>, Fault> {
    if let Some((_, "")) = word.split_once("..") {
        let problem = "expected an end, which only --nth can do without";
        return Err((word.len()..word.len(), problem.to_owned()));
    }
    range::unsigned(word)
}
