//! `castout reach`

use std::path::PathBuf;

use castout_core::{Integer, IntegerReach, Options, Reach, Witness};
use castout_notation::word::{Fault, parse};

use crate::args::starts::{Bounds, Starts};
use crate::args::steps::{ModulusArgs, StepArgs};
use crate::args::{Argument, allow_minus};
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::io::input;
use crate::report::rows::{self, Cell, Displayed, Row};

const ALL: &str = "all";
const ONE_START: &str = "`--to all` needs a single start";
/// The memory for a step, with the copies and tables that the engine makes of it.
const BYTES_PER_STEP: usize = 448;

#[derive(clap::Args)]
#[command(
    mut_args(allow_minus),
    group(clap::ArgGroup::new("starts").required(true)),
    after_help = "Without --mod or --base, the values are plain integers.\n\n\
        Example:\n  castout reach --mod 32768 --from 19,49 --witness x+1 2x"
)]
pub struct Args {
    #[command(flatten)]
    modulus: ModulusArgs,
    /// The starts, between commas, or `all` for a row for every value
    #[arg(long, value_name = "X", group = "starts")]
    from: Option<String>,
    /// Read the starts from a file; `-` is standard input
    #[arg(long, value_name = "FILE", group = "starts")]
    from_file: Option<PathBuf>,
    /// The target, or `all` for a row for every value
    #[arg(long, value_name = "R", default_value = "0")]
    to: String,
    /// Keep every value on the way from A to B; only for plain integers
    #[arg(long, value_name = "A..B")]
    within: Option<String>,
    #[command(flatten)]
    steps: StepArgs,
    /// Print the best sequence after its cost
    #[arg(long)]
    witness: bool,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        input::refuse_stdin_twice(self.steps.files().chain(self.from_file.as_deref()))?;
        let budget = Budget::new(options);
        match (self.modulus.get()?, &self.within) {
            (Some(modulus), None) => self.on_residues(modulus, budget),
            (Some(_), Some(_)) => Err(Error::new("--within bounds plain integers, not residues")
                .with_help("leave out either --within or the modulus")),
            (None, within) => self.on_integers(&Bounds::read(within.as_deref())?, budget),
        }
    }

    fn on_residues(&self, modulus: u64, mut budget: Budget) -> Result {
        let target: Option<Integer> = self.target(parse)?;
        let steps = self.steps.read(&mut budget, BYTES_PER_STEP)?;
        let starts = Starts::new(modulus, self.json);
        let starts = match (&self.from_file, self.typed_starts()) {
            (Some(path), _) => Some(starts.read_file(path, &mut budget)?),
            (None, typed) => typed.map(|typed| starts.read_argument(typed)).transpose()?,
        };
        let reach = Reach::new(modulus, &steps)?.with_options(budget.options());

        let (table, origin) = match (starts, target) {
            (Some(starts), Some(target)) => {
                let refusal = |error| search_refusal(budget.restate(error), None);
                let (residue, target) = (target.residue(modulus)?, target.to_string());
                let mut names = starts.names();
                let ends = |row: &mut Row, _| {
                    row.json_field("from", names.next().unwrap_or_default());
                    row.json_field("to", target.as_str());
                };
                return if self.witness {
                    let witnesses = reach.witnesses(&starts.residues, residue);
                    self.print_witnesses(witnesses.map_err(refusal)?.into_iter().map(Ok), ends)
                } else {
                    let costs = reach.costs(&starts.residues, residue);
                    self.print_costs(costs.map_err(refusal)?, ends)
                };
            }
            (None, Some(target)) => (reach.to(target.residue(modulus)?), target.to_string()),
            (Some(starts), None) if starts.residues.len() == 1 => {
                (reach.from(starts.residues[0]), starts.names().collect())
            }
            (_, None) => return Err(Error::new(ONE_START)),
        };
        let refusal = |error| table_refusal(budget.restate(error));
        let table = table.map_err(refusal)?;
        let ends = |row: &mut Row, residue: usize| self.write_table_ends(row, &origin, &residue);
        if self.witness {
            self.print_witnesses(table.witnesses().map_err(refusal)?, ends)
        } else {
            self.print_costs(table.iter().map(|(_, cost)| cost), ends)
        }
    }

    fn on_integers(&self, bounds: &Bounds, mut budget: Budget) -> Result {
        let target = self.target(|word| bounds.value(word))?;
        let steps = self.steps.read(&mut budget, BYTES_PER_STEP)?;
        let starts = match (&self.from_file, self.typed_starts()) {
            (Some(path), _) => Some(bounds.read_file(path, &mut budget)?),
            (None, typed) => typed
                .map(|typed| typed.list(|word| bounds.value(word)))
                .transpose()?,
        };
        let mut reach = IntegerReach::new(&steps).with_options(budget.options());
        if let Some(within) = &bounds.within {
            reach = reach.within(within.clone())?;
        }

        let (table, origin, least) = match (starts.as_deref(), target, &bounds.within) {
            (Some(starts), Some(target), within) => {
                let advice = match within {
                    Some(_) => "narrow --within",
                    None => "bound the values on the way with --within A..B",
                };
                let refusal = |error| search_refusal(budget.restate(error), Some(advice));
                let ends = |row: &mut Row, index: usize| {
                    row.json_field("from", &Displayed(starts[index]));
                    row.json_field("to", &Displayed(target));
                };
                return if self.witness {
                    let witnesses = reach.witnesses(starts, target).map_err(refusal)?;
                    self.print_witnesses(witnesses.into_iter().map(Ok), ends)
                } else {
                    self.print_costs(reach.costs(starts, target).map_err(refusal)?, ends)
                };
            }
            (_, _, None) => {
                return Err(Error::new("`all` would be infinitely many integers")
                    .with_help("give --within A..B, or --mod M for residues"));
            }
            (None, Some(target), Some(within)) => (reach.to(target), target, within.start()),
            (Some(&[start]), None, Some(within)) => (reach.from(start), start, within.start()),
            (_, None, _) => return Err(Error::new(ONE_START)),
        };
        let refusal = |error| table_refusal(budget.restate(error));
        let (table, origin) = (table.map_err(refusal)?, origin.to_string());
        let ends = |row: &mut Row, index: usize| {
            self.write_table_ends(row, &origin, &Integer::from(least + index as i128));
        };
        if self.witness {
            self.print_witnesses(table.witnesses().map_err(refusal)?, ends)
        } else {
            self.print_costs(table.iter().map(|(_, cost)| cost), ends)
        }
    }

    /// `None` stands for every value.
    fn target<T>(&self, read: impl Fn(&str) -> Result<T, Fault>) -> Result<Option<T>> {
        (self.to != ALL)
            .then(|| Argument::new("--to", &self.to).single(read))
            .transpose()
    }

    fn typed_starts(&self) -> Option<Argument<'_>> {
        let typed = self.from.as_deref().filter(|&text| text != ALL);
        typed.map(|text| Argument::new("--from", text))
    }

    /// Writes the start and the target of a table's row. Text shows only the one that is `all`.
    fn write_table_ends(&self, row: &mut Row, origin: &str, value: &impl Cell) {
        if self.to == ALL {
            row.json_field("from", origin);
            row.field("to", value);
        } else {
            row.field("from", value);
            row.json_field("to", origin);
        }
    }

    /// `ends` writes the start and the target of the row with a given index.
    fn print_costs(
        &self,
        costs: impl IntoIterator<Item = Option<u64>>,
        mut ends: impl FnMut(&mut Row, usize),
    ) -> Result {
        rows::print(self.json, (0..).zip(costs), |row, (index, cost)| {
            ends(row, index);
            write_cost(row, cost);
        })
    }

    fn print_witnesses(
        &self,
        witnesses: impl Iterator<Item = castout_core::Result<Option<Witness>>>,
        mut ends: impl FnMut(&mut Row, usize),
    ) -> Result {
        let mut failure = Ok(());
        let witnesses =
            witnesses.map_while(|witness| witness.map_err(|error| failure = Err(error)).ok());
        rows::print(self.json, (0..).zip(witnesses), |row, (index, witness)| {
            ends(row, index);
            write_witness(row, witness);
        })?;
        Ok(failure?)
    }
}

fn write_cost(row: &mut Row, cost: Option<u64>) {
    match cost {
        Some(cost) => row.field("cost", &cost),
        None if row.is_json() => row.unquoted("cost", "null"),
        None => row.field("cost", "unreachable"),
    }
}

fn write_witness(row: &mut Row, witness: Option<Witness>) {
    write_cost(row, witness.as_ref().map(Witness::cost));
    match witness {
        Some(witness) if row.is_json() => row.list("witness", witness.runs(), |row, run| {
            row.object(|row| {
                row.field("step", &Displayed(run.step));
                row.field("times", &run.times);
            });
        }),
        Some(witness) => row.field("witness", &Displayed(witness)),
        None if row.is_json() => row.unquoted("witness", "null"),
        None => {}
    }
}

/// A search that runs out of memory cannot tell how much it needs, and reports one byte more than
/// the limit. That figure would mislead, so it gets a message of its own.
fn search_refusal(error: castout_core::Error, advice: Option<&str>) -> Error {
    match error {
        castout_core::Error::TooMuchMemory { needed, limit, .. } if needed.abs_diff(limit) == 1 => {
            let advice = advice.map_or(String::new(), |advice| format!("{advice}, or "));
            Error::new("the search gave up before it could prove an answer")
                .with_help(format!("{advice}raise --max-memory to search further"))
        }
        _ => Error::from_engine(&error, advice),
    }
}

fn table_refusal(error: castout_core::Error) -> Error {
    const ADVICE: &str = "give --from and --to their values in place of `all`";
    match error {
        castout_core::Error::TooLarge { .. } => Error::from(error).with_help(ADVICE),
        _ => Error::from_engine(&error, Some(ADVICE)),
    }
}
