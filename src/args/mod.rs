//! What arguments mean.

mod judging;
pub mod notation;
mod own_programs;
pub mod resources;
mod spreadsheets;
pub mod starts;
pub mod steps;
mod task;

use castout_tasks::Locale;
use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use judging::Judging;
pub use own_programs::OwnPrograms;
pub use spreadsheets::Spreadsheets;
pub use task::{AnyTask, NameOrPath, TaskArg, TaskName};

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
        notation::Argument::new("--seed", &self.seed).at_least(0)
    }
}

// No doc comment, as for `Seed`.
#[derive(clap::Args)]
pub struct Lang {
    /// The language of the text
    #[arg(long = "lang", value_name = "LANG", default_value = "en", ignore_case = true, value_parser = locale())]
    pub locale: Locale,
}

impl Lang {
    /// The flag after a space, for another command line, unless it is the default.
    pub fn to_flag(&self) -> &'static str {
        match self.locale {
            Locale::Ro => " --lang ro",
            _ => "",
        }
    }
}

fn locale() -> impl TypedValueParser<Value = Locale> {
    let all = || Locale::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Locale::code)).try_map(move |code| {
        all()
            .find(|locale| locale.code().eq_ignore_ascii_case(&code))
            .ok_or("no such language")
    })
}
