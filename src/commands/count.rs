//! `castout count`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use castout_core::{Count, Counts, Integer, Options, Probability, Remedy};
use castout_notation::range;
use castout_notation::step_file::{self, Stage};
use castout_notation::word::{Fault, bounded, fault, parse};

use crate::args::starts::MAX_DIGITS;
use crate::args::steps::{ModulusArgs, StepArgs};
use crate::args::{Argument, allow_minus, optional_number};
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::report::rows::{self, Cell};

/// The memory for a word of a file until it is handed to the engine, which counts it from then on.
const BYTES_PER_WORD: usize = 256;

#[derive(clap::Args)]
#[command(
    mut_args(allow_minus),
    group(clap::ArgGroup::new("length").required(true)),
    after_help = "Example:\n  castout count --times 2 --to 9..10 --probability x+1..6"
)]
pub struct Args {
    #[command(flatten)]
    modulus: ModulusArgs,
    /// The start
    #[arg(long, value_name = "X", default_value = "0")]
    from: String,
    /// Print one number, for this target or range [default: a row for every value]
    #[arg(long, value_name = "R|A..B")]
    to: Option<String>,
    /// Print the rows of these values alone
    #[arg(long, value_name = "A..B", conflicts_with = "to")]
    rows: Option<String>,
    /// Count only the sequences whose every value is in this range
    #[arg(long, value_name = "A..B", conflicts_with = "modulus")]
    within: Option<String>,
    /// How many steps a sequence has
    #[arg(long, value_name = "K|A..B|any", group = "length")]
    times: Option<String>,
    /// Count additions in no order, as coins or the parts of a partition
    #[arg(long, conflicts_with = "stages")]
    unordered: bool,
    #[command(flatten)]
    steps: StepArgs,
    /// Read a line `K STEP...` for each stage; `-` is standard input
    #[arg(long, value_name = "FILE", group = "length", conflicts_with_all = ["step", "steps"])]
    stages: Option<PathBuf>,
    /// Count modulo Q [default: exactly]
    #[arg(long, value_name = "Q", conflicts_with_all = ["probability", "digits"])]
    answer_mod: Option<String>,
    /// Print the share of all the sequences
    #[arg(long)]
    probability: bool,
    /// The decimal places of a probability
    #[arg(long, value_name = "D", default_value = "12", requires = "probability")]
    digits: String,
    /// Print one JSON object a row
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
enum AnswerKind {
    Exact,
    Modulo(u64),
    Probability(u32),
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let kind = self.answer_kind()?;
        let targets = (self.to.as_deref())
            .map(|text| Argument::new("--to", text).single(targets))
            .transpose()?;
        let count = self.count(options)?;
        let Some(targets) = targets else {
            return match kind {
                AnswerKind::Exact => self.print_table(count.exact()),
                AnswerKind::Modulo(modulus) => self.print_table(count.modulo(modulus)),
                AnswerKind::Probability(digits) => self.print_table(count.probability(digits)),
            };
        };
        let name = match (targets.start(), targets.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}..{last}"),
        };
        let count = count.to_range(targets);
        match kind {
            AnswerKind::Exact => self.print_one(&name, count.exact()),
            AnswerKind::Modulo(modulus) => self.print_one(&name, count.modulo(modulus)),
            AnswerKind::Probability(digits) => self.print_one(&name, count.probability(digits)),
        }
    }

    fn answer_kind(&self) -> Result<AnswerKind> {
        if self.probability {
            let digits = Argument::new("--digits", &self.digits)
                .single(|word| bounded(word, 0..=Probability::MAX_DIGITS.into()))?;
            return Ok(AnswerKind::Probability(digits as u32));
        }
        let modulus = optional_number("--answer-mod", self.answer_mod.as_deref(), 1)?;
        Ok(modulus.map_or(AnswerKind::Exact, AnswerKind::Modulo))
    }

    fn count(&self, options: &Options) -> Result<Count> {
        let read_range = |flag, text| Argument::new(flag, text).single(range::signed);
        let mut count = match (self.modulus.get()?, &self.within) {
            (Some(modulus), _) => Count::new(modulus)?,
            (None, Some(bounds)) => Count::within(read_range("--within", bounds)?),
            (None, None) => Count::integers(),
        };
        if let Some(rows) = &self.rows {
            count = count.with_rows(read_range("--rows", rows)?);
        }
        let start: Integer = Argument::new("--from", &self.from).single(parse)?;
        let count = count.with_options(options.clone()).with_start(start);
        let mut budget = Budget::new(options);
        if let Some(path) = &self.stages {
            let stages = budget.read(path, BYTES_PER_WORD, |file, limit| {
                step_file::stages(file, limit)
            })?;
            let add_stage = |count: Count, (times, steps): Stage| count.stage(times, &steps);
            return Ok(stages.into_iter().fold(count, add_stage));
        }
        let times = Argument::new("--times", self.times.as_deref().unwrap_or_default())
            .single(range::lengths)?;
        let steps = self.steps.read(&mut budget, BYTES_PER_WORD)?;
        Ok(if self.unordered {
            count.multisets(times, &steps)
        } else {
            count.sequences(times, &steps)
        })
    }

    fn print_table(&self, counts: castout_core::Result<Counts<impl Cell>>) -> Result {
        let counts = counts.map_err(|error| self.refusal(error))?;
        rows::print(self.json, counts.iter(), |row, (value, answer)| {
            row.field("value", &value);
            row.field(self.answer_name(), answer);
        })
    }

    fn print_one(&self, targets: &str, answer: castout_core::Result<impl Cell>) -> Result {
        let answer = answer.map_err(|error| self.refusal(error))?;
        rows::print(self.json, [answer], |row, answer| {
            row.json_field("to", targets);
            row.field(self.answer_name(), &answer);
        })
    }

    fn answer_name(&self) -> &'static str {
        if self.probability {
            "probability"
        } else {
            "count"
        }
    }

    fn refusal(&self, error: castout_core::Error) -> Error {
        use castout_core::Error::{Infinite, TooLarge};

        const MODULAR: &str = "ask for the count modulo a number with --answer-mod";
        let is_exact = !self.probability && self.answer_mod.is_none();
        let help = match error {
            TooLarge { limit, .. } if limit == u64::from(MAX_DIGITS) => {
                Some("keep the values smaller with --within, or give --mod")
            }
            TooLarge { .. } if is_exact => Some(MODULAR),
            Infinite { .. } if self.to.is_none() && self.rows.is_none() => Some(
                "ask about some values with --to or --rows, or limit the length with --times A..B",
            ),
            Infinite { .. } => Some("limit the length with --times A..B"),
            _ => None,
        };
        if let Some(help) = help {
            return Error::from(error).with_help(help);
        }
        let advice = match error.remedy() {
            Some(Remedy::ModularAnswer) => Some(MODULAR),
            Some(Remedy::FewerResidues) => Some("ask about one target with --to"),
            Some(Remedy::TighterBounds) => Some("bound the values on the way with --within A..B"),
            Some(Remedy::FewerDigits) => Some("ask for fewer --digits"),
            _ => None,
        };
        Error::from_engine(&error, advice)
    }
}

fn targets(word: &str) -> Result<RangeInclusive<Integer>, Fault> {
    if word == "all" {
        return Err(fault(word, "leave out --to for a row for every value"));
    }
    range::signed(word)
}
