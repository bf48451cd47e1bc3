//! What `reach` and `count` share: the modulus, and steps from arguments and files.

use std::path::{Path, PathBuf};

use castout_core::{Options, Step};
use castout_tasks::read::{self, Noted, Words};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::error::{Error, Result};
use crate::input::{self, Source};
use crate::notation::{self, Argument, Fault};

/// A step, and what an engine makes of it.
const BYTES_PER_STEP: u64 = 256;

#[derive(clap::Args)]
#[group(id = "modulus", multiple = false)]
pub struct ModulusArgs {
    /// Work with the residues modulo M
    #[arg(long = "mod", value_name = "M", allow_hyphen_values = true)]
    given: Option<String>,
    /// The same as `--mod B-1`, which a digit sum in base B preserves
    #[arg(long, value_name = "B", allow_hyphen_values = true)]
    base: Option<String>,
}

impl ModulusArgs {
    pub fn get(&self) -> Result<Option<u64>> {
        let Some(base) = &self.base else {
            return notation::optional("--mod", self.given.as_deref(), 1);
        };
        let base =
            Argument::new("--base", base).single(|word| notation::bounded(word, 2..=1 << 64))?;
        Ok(Some((base - 1) as u64))
    }
}

/// Which steps a question can take.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    Any,
    Additions,
}

impl Allowed {
    fn parse(self, word: &str) -> Result<Step, Fault> {
        let step: Step = notation::parse(word)?;
        if self == Self::Additions && step.multiplier() != 1 {
            let problem = "this step is not an addition, so it needs --mod or --base";
            return Err((0..word.len(), problem.to_owned()));
        }
        Ok(step)
    }
}

/// `STEP...` and `--steps FILE` in the order in which they were typed, which breaks ties.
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

    pub fn read(&self, allowed: Allowed, options: &Options) -> Result<Vec<Step>> {
        if self.0.is_empty() {
            return Err(Error::new("there are no steps")
                .with_help("give steps such as `x+1 2x`, or --steps FILE"));
        }
        input::refuse_stdin_twice(self.files())?;
        let mut steps = Vec::new();
        for origin in &self.0 {
            match origin {
                Origin::Typed(text) => {
                    steps.extend(Argument::new("step", text).list(|word| allowed.parse(word))?);
                }
                Origin::File(path) => {
                    let lines =
                        lines(path, "steps", options, |words| rest_of_line(words, allowed))?;
                    steps.extend(lines.into_iter().flatten());
                }
            }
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
        Ok(Self(
            origins.into_iter().map(|(_, origin)| origin).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Reads a file with a line `K STEP...` for each stage.
pub fn stages(path: &Path, allowed: Allowed, options: &Options) -> Result<Vec<(u64, Vec<Step>)>> {
    lines(path, "stages", options, |words| {
        let word = words.next_word()?.unwrap_or_default();
        let times = notation::bounded(word, 0..=u64::MAX.into()).map_err(|(span, problem)| {
            let help = "a stage is how many steps to take and then the steps, as in `3 x+1..6`";
            words.error(span, &problem).with_help(help)
        })?;
        let steps = rest_of_line(words, allowed)?;
        if steps.is_empty() {
            return Err(words.error(usize::MAX..usize::MAX, "this stage has no steps"));
        }
        Ok((times as u64, steps))
    })
}

/// What `read_line` makes of each line of a file of `what`.
fn lines<T>(
    path: &Path,
    what: &str,
    options: &Options,
    read_line: impl Fn(&mut Words) -> Result<T, read::Error>,
) -> Result<Vec<T>> {
    Source::open(path)?.parse(|text| {
        let mut words = Words::new(text, input::most_items(options, BYTES_PER_STEP))?;
        let mut lines = Vec::new();
        while words.next_line()? {
            lines.push(read_line(&mut words)?);
        }
        if lines.is_empty() {
            return Err(words.error(0..0, &format!("the input has no {what}")));
        }
        Ok(Noted::new(lines, words.notes().to_vec()))
    })
}

fn rest_of_line(words: &mut Words, allowed: Allowed) -> Result<Vec<Step>, read::Error> {
    let mut steps = Vec::with_capacity(1);
    while let Some(word) = words.next_word()? {
        let step = allowed.parse(word);
        steps.push(step.map_err(|(span, problem)| words.error(span, &problem))?);
    }
    Ok(steps)
}
