//! Parsers for the values of arguments.

use std::ffi::OsStr;
use std::time::Duration;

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

/// A number of bytes, such as `512M` or `1.5GiB`. Every unit is a power of 1024.
pub fn bytes(text: &str) -> Result<u64, String> {
    let size = |unit: &str| {
        let prefix = unit
            .strip_suffix("ib")
            .filter(|prefix| !prefix.is_empty())
            .or(unit.strip_suffix('b'))
            .unwrap_or(unit);
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|&known| known == prefix)?;
        Some((1u64 << (10 * power)) as f64)
    };
    quantity(text, size)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "write a size such as 512M or 2GiB".to_owned())
}

/// A time, such as `500ms`, `30s`, `5min` or `2h`. A bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let size = |unit: &str| match unit {
        "ms" => Some(1e-3),
        "" | "s" | "sec" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    quantity(text, size)
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or_else(|| "write a time such as 30s, 5min or 2h".to_owned())
}

/// A positive number, times the size of the unit after it.
fn quantity(text: &str, size: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let amount: f64 = number.trim().replace('_', "").parse().ok()?;
    let size = size(&text[number.len()..].to_lowercase())?;
    (amount > 0.0).then_some(amount * size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        for (text, size) in [
            ("4096", 4096),
            ("512M", 512 << 20),
            ("2GiB", 2 << 30),
            ("1.5 gb", 3 << 29),
            ("1e3B", 1000),
        ] {
            assert_eq!(bytes(text), Ok(size));
        }
        for text in ["", "0", "-1G", "G", "1X", "1iB", "inf", "1,5G"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_default_to_seconds() {
        for (text, millis) in [
            ("2", 2000),
            ("500ms", 500),
            ("1.5min", 90_000),
            ("2h", 7_200_000),
        ] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        assert!(duration("soon").is_err());
    }
}
