//! What `reach` and `count` share: the modulus, and steps from arguments and files.

use std::path::{Path, PathBuf};

use castout_core::Step;
use castout_notation::step_file;
use castout_notation::word::{bounded, parse};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::args::argument::{Argument, optional_number};
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::io::input;

#[derive(clap::Args)]
#[group(id = "modulus", multiple = false)]
pub struct ModulusArgs {
    /// Work with the residues modulo M
    #[arg(long = "mod", value_name = "M")]
    given: Option<String>,
    /// The same as `--mod B-1`, which a digit sum in base B preserves
    #[arg(long, value_name = "B")]
    base: Option<String>,
}

impl ModulusArgs {
    pub fn get(&self) -> Result<Option<u64>> {
        let Some(base) = &self.base else {
            return optional_number("--mod", self.given.as_deref(), 1);
        };
        let base = Argument::new("--base", base).single(|word| bounded(word, 2..=1 << 64))?;
        Ok(Some((base - 1) as u64))
    }
}

/// `STEP...` and `--steps FILE` in the order in which they were typed. Among equally cheap
/// sequences, `reach` prefers the earlier step.
pub struct StepArgs(Vec<Origin>);

enum Origin {
    Typed(String),
    File(PathBuf),
}

impl StepArgs {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|origin| match origin {
            Origin::File(path) => Some(path.as_path()),
            Origin::Typed(_) => None,
        })
    }

    /// Reads the steps, and reserves `bytes_each` of the `budget` for each.
    pub fn read(&self, budget: &mut Budget, bytes_each: usize) -> Result<Vec<Step>> {
        if self.0.is_empty() {
            return Err(Error::new("there are no steps")
                .with_help("give steps such as `x+1 2x`, or --steps FILE"));
        }
        input::refuse_stdin_twice(self.files())?;
        let mut steps = Vec::new();
        for origin in &self.0 {
            let before = steps.len();
            match origin {
                Origin::Typed(typed) => {
                    steps.extend(Argument::new("step", typed).list(parse::<Step>)?);
                }
                Origin::File(path) => {
                    let lines = budget.read(path, bytes_each, |file, limit| {
                        step_file::steps(file, limit)
                    })?;
                    steps.extend(lines.into_iter().flatten());
                }
            }
            budget.reserve((steps.len() - before) * bytes_each);
        }
        Ok(steps)
    }
}

impl clap::Args for StepArgs {
    fn augment_args(command: Command) -> Command {
        let typed = Arg::new("step").value_name("STEP").help(
            "A map such as x+7, x-3, 2x or 10x+1, or a range such as x+1..6. The suffix :C gives \
             `reach` its cost, and @N gives `count` its number of ways",
        );
        let file = Arg::new("steps")
            .long("steps")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Read steps from a file; `-` is standard input");
        command.args([typed, file].map(|argument| argument.action(ArgAction::Append)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for StepArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let typed = matches.get_many("step").into_iter().flatten().cloned();
        let files = matches.get_many("steps").into_iter().flatten().cloned();
        let mut origins: Vec<_> = places("step").zip(typed.map(Origin::Typed)).collect();
        origins.extend(places("steps").zip(files.map(Origin::File)));
        origins.sort_by_key(|&(place, _)| place);
        Ok(Self(origins.into_iter().map(|(_, it)| it).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
