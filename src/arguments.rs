//! Parsers for the values of arguments.

use std::ffi::OsStr;

pub use castout_shape::internal::{bytes, duration};
use castout_tasks::{Locale, TASKS, Task};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// A task by any of its names. A mistyped name gets a suggestion.
#[derive(Clone)]
pub struct TaskName;

impl TypedValueParser for TaskName {
    type Value = &'static Task;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let name = value.to_string_lossy();
        castout_tasks::find(&name).ok_or_else(|| {
            let shown = castout_tasks::printable(&name);
            let names = PossibleValuesParser::new(TASKS.iter().map(|task| task.short_name));
            let refusal = names.parse_ref(command, argument, shown.as_ref()).err();
            refusal.unwrap_or_else(|| clap::Error::new(clap::error::ErrorKind::InvalidValue))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            TASKS.iter().map(|task| PossibleValue::new(task.short_name)),
        ))
    }
}

// A doc comment here would replace the description of each command that flattens this.
#[derive(clap::Args)]
pub struct Seed {
    /// Another seed gives other random numbers; every command makes the same tests from one seed
    #[arg(
        long,
        value_name = "N",
        default_value = "0",
        allow_negative_numbers = true
    )]
    seed: String,
}

impl Seed {
    pub fn get(&self) -> crate::error::Result<u64> {
        crate::notation::Argument::new("--seed", &self.seed).at_least(0)
    }
}

// No doc comment, as for `Seed`.
#[derive(clap::Args)]
pub struct Lang {
    /// The language of the text
    #[arg(long = "lang", value_name = "LANG", default_value = "en", ignore_case = true, value_parser = locale())]
    pub locale: Locale,
}

fn locale() -> impl TypedValueParser<Value = Locale> {
    let all = || Locale::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Locale::code)).try_map(move |code| {
        all()
            .find(|locale| locale.code().eq_ignore_ascii_case(&code))
            .ok_or("no such language")
    })
}
