//! The `--lang` flag.

use castout_tasks::Locale;
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
