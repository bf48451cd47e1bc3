//! `castout split`

use std::path::{Path, PathBuf};

use castout_core::{Options, Splitter};
use castout_tasks::read;

use crate::error::Result;
use crate::io::budget::Budget;
use crate::io::input;
use crate::report::rows::{self, Row};

/// The memory for a number that is read, with the least that the engine needs for it.
const BYTES_PER_NUMBER: usize = 32;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 2 3 5 | castout split inputs/values.txt - --groups")]
pub struct Args {
    /// A file of integers from 0 to 2^64-1; `-` is standard input
    values: PathBuf,
    /// A file of integers from 1 to 2^64-1, applied in order
    divisors: PathBuf,
    /// Print the final groups, in place of `groups<TAB>thrown` after each divisor
    #[arg(long)]
    groups: bool,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        input::refuse_stdin_twice([self.values.as_path(), &self.divisors])?;
        let budget = Budget::new(options);
        let list = |path: &Path, least| {
            budget.read(path, BYTES_PER_NUMBER, |text, limit| {
                read::unsigned(text, least, limit)
            })
        };
        let mut splitter = Splitter::new(list(&self.values, 0)?).with_options(options.clone());
        let divisors = list(&self.divisors, 1)?;
        let rounds = splitter.split_all(&divisors)?;
        if self.groups {
            // Listing the groups may need the whole memory budget.
            drop((divisors, rounds));
            return rows::print(self.json, splitter.groups()?, |row, group| {
                row.list("values", &group, Row::quoted);
            });
        }
        let rounds = divisors.iter().zip(rounds);
        rows::print(self.json, rounds, |row, (divisor, round)| {
            row.json_field("divisor", divisor);
            row.unquoted("groups", &round.groups);
            row.unquoted("thrown", &round.thrown);
        })
    }
}
