//! The starts of `reach`: plain integers within bounds, or the residues of integers of any length.

use std::ops::RangeInclusive;
use std::path::Path;

use castout_core::Integer;
use castout_notation::range;
use castout_notation::word::{Fault, fault, parse};
use castout_tasks::read;

use crate::args::argument::Argument;
use crate::error::Result;
use crate::io::budget::Budget;

/// The memory for a start, its copy in the engine, and its answer.
const BYTES_PER_START: usize = 48;
/// The same for a plain integer, whose answer the engine holds twice.
const BYTES_PER_INTEGER: usize = 112;
/// The engines' limit on a plain integer. It is checked here too, so that the error can point at
/// the number.
pub const MAX_DIGITS: u32 = 36;

/// The range that starts and targets must lie in, where there is no modulus.
pub struct Bounds {
    pub within: Option<RangeInclusive<i128>>,
}

impl Bounds {
    pub fn read(within: Option<&str>) -> Result<Self> {
        let read = |word: &str| range::with_ends(word, |end| Self { within: None }.value(end));
        let within = within.map(|text| Argument::new("--within", text).single(read));
        Ok(Self {
            within: within.transpose()?,
        })
    }

    /// Reads a word as a start or a target.
    pub fn value(&self, word: &str) -> Result<i128, Fault> {
        let value = parse::<Integer>(word)?.to_i128();
        self.check(value).map_err(|problem| fault(word, problem))
    }

    pub fn read_file(&self, path: &Path, budget: &mut Budget) -> Result<Vec<i128>> {
        let starts = budget.read(path, BYTES_PER_INTEGER, |text, limit| {
            read::decimals(text, limit, |decimal| self.check(decimal.parse().ok()))
        })?;
        budget.reserve(size_of_val(&starts[..]));
        Ok(starts)
    }

    /// `None` stands for a number too large for an `i128`.
    fn check(&self, value: Option<i128>) -> Result<i128, String> {
        let problem =
            || format!("without a modulus, a number may have {MAX_DIGITS} digits at most");
        let value = value.filter(|value| value.unsigned_abs() < 10u128.pow(MAX_DIGITS));
        match (value.ok_or_else(problem)?, &self.within) {
            (value, Some(within)) if !within.contains(&value) => {
                let (first, last) = (within.start(), within.end());
                Err(format!("{value} is outside --within {first}..{last}"))
            }
            (value, _) => Ok(value),
        }
    }
}

/// Starts that are reduced by a modulus.
pub struct Starts {
    pub residues: Vec<u64>,
    modulus: u64,
    /// The starts before they were reduced, one on each line. Only JSON output needs them.
    names: Option<String>,
}

impl Starts {
    /// An empty list. `modulus` must not be 0.
    pub fn new(modulus: u64, keep_names: bool) -> Self {
        Self {
            residues: Vec::new(),
            modulus,
            names: keep_names.then(String::new),
        }
    }

    pub fn read_argument(mut self, argument: Argument) -> Result<Self> {
        let starts: Vec<Integer> = argument.list(parse)?;
        let record = |start: &Integer| self.record(&start.to_string());
        self.residues = starts.iter().map(record).collect();
        Ok(self)
    }

    pub fn read_file(mut self, path: &Path, budget: &mut Budget) -> Result<Self> {
        self.residues = budget.read(path, BYTES_PER_START, |text, limit| {
            read::decimals(text, limit, |decimal| {
                if self.names_len() as u64 > budget.spare() / 2 {
                    return Err("the starts are too long to keep; raise --max-memory".to_owned());
                }
                Ok(self.record(decimal))
            })
        })?;
        budget.reserve(size_of_val(&self.residues[..]) + self.names_len());
        Ok(self)
    }

    fn names_len(&self) -> usize {
        self.names.as_ref().map_or(0, String::len)
    }

    /// Each start as it was before it was reduced, or nothing if names are not kept.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.as_deref().unwrap_or_default().lines()
    }

    /// Keeps the name of a start and gives its residue. This takes linear time, which making an
    /// `Integer` of millions of digits would not.
    fn record(&mut self, decimal: &str) -> u64 {
        let digits = decimal.trim_start_matches(['-', '0']);
        let is_negative = decimal.starts_with('-') && !digits.is_empty();
        if let Some(names) = &mut self.names {
            let sign = if is_negative { "-" } else { "" };
            names.extend([sign, if digits.is_empty() { "0" } else { digits }, "\n"]);
        }
        let rest = digits.as_bytes().chunks(19).fold(0, |rest: u64, chunk| {
            let value = chunk
                .iter()
                .fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
            let shifted = u128::from(rest) * u128::from(10u64.pow(chunk.len() as u32));
            ((shifted + u128::from(value)) % u128::from(self.modulus)) as u64
        });
        if is_negative && rest != 0 {
            self.modulus - rest
        } else {
            rest
        }
    }
}
