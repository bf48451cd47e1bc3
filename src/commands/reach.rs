//! `castout reach`

use std::path::PathBuf;

use castout_core::{Integer, Options, Reach, Table, Witness};

use crate::args::notation::{self, Argument};
use crate::args::starts::Starts;
use crate::args::steps::{ModulusArgs, StepArgs};
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::io::input;
use crate::report::rows::{self, Row, Shown};

const ALL: &str = "all";
/// A step, and what the engine and its searches make of it.
const BYTES_PER_STEP: usize = 448;

#[derive(clap::Args)]
#[command(
    mut_group("modulus", |group| group.required(true)),
    group(clap::ArgGroup::new("starts").required(true)),
    after_help = "Example:\n  castout reach --mod 32768 --from 19,49 --witness x+1 2x"
)]
pub struct Args {
    #[command(flatten)]
    modulus: ModulusArgs,
    /// The starts, between commas, or `all` for a row for every residue
    #[arg(long, value_name = "X", group = "starts", allow_hyphen_values = true)]
    from: Option<String>,
    /// Read the starts from a file; `-` is standard input
    #[arg(long, value_name = "FILE", group = "starts")]
    from_file: Option<PathBuf>,
    /// The target, or `all` for a row for every residue
    #[arg(
        long,
        value_name = "R",
        default_value = "0",
        allow_hyphen_values = true
    )]
    to: String,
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
        let modulus = self.modulus.get()?;
        let modulus = modulus.ok_or_else(|| Error::new("give --mod or --base"))?;
        let target: Option<Integer> = (self.to != ALL)
            .then(|| Argument::new("--to", &self.to).single(notation::parse))
            .transpose()?;
        input::refuse_stdin_twice(self.steps.files().chain(self.from_file.as_deref()))?;
        let mut budget = Budget::new(options);
        let steps = self.steps.read(&mut budget, BYTES_PER_STEP)?;
        let starts = self.starts(modulus, &mut budget)?;
        let reach = Reach::new(modulus, &steps)?.with_options(budget.options());

        match (starts, target) {
            (Some(starts), Some(target)) => self.print_each(&reach, &starts, &target, &budget),
            (None, Some(target)) => {
                let table = reach.to(target.residue(modulus)?);
                let target = target.to_string();
                self.print_table(table, &budget, |row, residue| {
                    row.field("from", &residue);
                    row.label("to", target.as_str());
                })
            }
            (Some(starts), None) if starts.residues.len() == 1 => {
                let start = starts.names().next().unwrap_or_default();
                self.print_table(reach.from(starts.residues[0]), &budget, |row, residue| {
                    row.label("from", start);
                    row.field("to", &residue);
                })
            }
            (_, None) => Err(Error::new("`--to all` needs a single start")),
        }
    }

    /// `None` stands for every residue.
    fn starts(&self, modulus: u64, budget: &mut Budget) -> Result<Option<Starts>> {
        let starts = Starts::new(modulus, self.json);
        match (&self.from_file, self.from.as_deref()) {
            (Some(path), _) => starts.read_file(path, budget).map(Some),
            (None, None | Some(ALL)) => Ok(None),
            (None, Some(text)) => starts
                .read_argument(Argument::new("--from", text))
                .map(Some),
        }
    }

    fn print_each(
        &self,
        reach: &Reach,
        starts: &Starts,
        target: &Integer,
        budget: &Budget,
    ) -> Result {
        let refusal = |error| budget.restate(error);
        let residue = target.residue(reach.modulus())?;
        let (mut names, target) = (starts.names(), target.to_string());
        let mut label = |row: &mut Row| {
            row.label("from", names.next().unwrap_or_default());
            row.label("to", target.as_str());
        };
        if self.witness {
            let witnesses = reach
                .witnesses(&starts.residues, residue)
                .map_err(refusal)?;
            rows::print(self.json, witnesses, |row, witness| {
                label(row);
                write_witness(row, witness);
            })
        } else {
            let costs = reach.costs(&starts.residues, residue).map_err(refusal)?;
            rows::print(self.json, costs, |row, cost| {
                label(row);
                write_cost(row, cost);
            })
        }
    }

    fn print_table(
        &self,
        table: castout_core::Result<Table>,
        budget: &Budget,
        ends: impl Fn(&mut Row, u64),
    ) -> Result {
        let refusal = |error| table_refusal(budget.restate(error));
        let table = table.map_err(refusal)?;
        if !self.witness {
            return rows::print(self.json, 0..table.modulus(), |row, residue| {
                ends(row, residue);
                write_cost(row, table.cost(residue));
            });
        }
        let mut failure = Ok(());
        let witnesses = table.witnesses().map_err(refusal)?;
        let witnesses =
            witnesses.map_while(|witness| witness.map_err(|error| failure = Err(error)).ok());
        rows::print(
            self.json,
            (0..).zip(witnesses),
            |row, (residue, witness)| {
                ends(row, residue);
                write_witness(row, witness);
            },
        )?;
        Ok(failure?)
    }
}

fn write_cost(row: &mut Row, cost: Option<u64>) {
    match cost {
        Some(cost) => row.field("cost", &cost),
        None if row.is_json() => row.bare("cost", "null"),
        None => row.field("cost", "unreachable"),
    }
}

fn write_witness(row: &mut Row, witness: Option<Witness>) {
    write_cost(row, witness.as_ref().map(Witness::cost));
    match witness {
        Some(witness) if row.is_json() => row.list("witness", witness.runs(), |row, run| {
            row.object(|row| {
                row.field("step", &Shown(run.step));
                row.field("times", &run.times);
            });
        }),
        Some(witness) => row.field("witness", &Shown(witness)),
        None if row.is_json() => row.bare("witness", "null"),
        None => {}
    }
}

fn table_refusal(error: castout_core::Error) -> Error {
    const ADVICE: &str = "give --from and --to their values in place of `all`";
    match error {
        castout_core::Error::TooLarge { .. } => Error::from(error).with_help(ADVICE),
        _ => Error::advised(&error, Some(ADVICE)),
    }
}
