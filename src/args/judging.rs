//! The flags of the commands that run programs.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use castout_judge::problem::{Checker, Files, Layout, Settings};
use castout_judge::{Options, Standard};
use castout_shape::internal::{duration, memory_limit, tolerance};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::error::{Error, Result};
use crate::report::shell::quote;

#[derive(clap::Args)]
pub struct Judging {
    /// The program reads the file IN and writes OUT; `-` is the standard stream
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], action = clap::ArgAction::Set, help_heading = "Judging")]
    files: Vec<String>,
    /// What must equal the answer: its words, also its lines, or every byte [default: the task's, or tokens]
    #[arg(long, value_name = "HOW", value_parser = layout(), help_heading = "Judging")]
    compare: Option<Layout>,
    /// Accept numbers within this error, absolute or relative, such as 1e-6
    #[arg(long, value_name = "E", value_parser = tolerance, help_heading = "Judging")]
    tolerance: Option<f64>,
    /// Accept `yes` for `YES`
    #[arg(long, help_heading = "Judging")]
    ignore_case: bool,
    /// Let a program judge the output; KIND is testlib, cms, kilonova-legacy or kattis
    #[arg(long, num_args = 2, value_names = ["KIND", "FILE"], action = clap::ArgAction::Set, conflicts_with_all = ["compare", "tolerance", "ignore_case"], help_heading = "Judging")]
    checker: Vec<OsString>,
    /// The standard of C++ or C, such as c++20 [default: c++17 and gnu11]
    #[arg(long, value_name = "STD", help_heading = "Judging")]
    std: Option<Standard>,
    /// CPU time for a test, such as 500ms [default: the task's; twice that for Java, five times for Python]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Peak memory for a test, such as 64M [default: the task's]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit, help_heading = "Limits")]
    memory_limit: Option<u64>,
    /// The most that a program may write to one file or stream [default: 64MiB, or twice the answer]
    #[arg(long, value_name = "SIZE", value_parser = memory_limit, help_heading = "Limits")]
    output_limit: Option<u64>,
    /// CPU time for the compiler [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = duration, help_heading = "Limits")]
    compile_limit: Option<Duration>,
    #[arg(from_global)]
    threads: Option<NonZeroUsize>,
}

impl Judging {
    /// What overrides the task's own settings.
    pub fn settings(&self) -> Result<Settings> {
        let invalid = |flag: &'static str| {
            move |help| Error::new(format!("invalid value for {flag}")).with_help(help)
        };
        Ok(Settings {
            time: self.time_limit,
            memory: self.memory_limit,
            files: match &self.files[..] {
                [input, output] => Some(Files::new(input, output).map_err(invalid("--files"))?),
                _ => None,
            },
            compare: self.compare,
            tolerance: self.tolerance,
            ignore_case: self.ignore_case.then_some(true),
            checker: match &self.checker[..] {
                [kind, path] => Some(Checker {
                    kind: kind
                        .to_string_lossy()
                        .parse()
                        .map_err(invalid("the KIND of --checker"))?,
                    path: path.into(),
                }),
                _ => None,
            },
            ..Settings::default()
        })
    }

    pub fn options(&self) -> Options {
        let usual = Self::usual(self.std.clone());
        Options {
            time_limit: self.time_limit,
            output_limit: self.output_limit,
            compile_limit: self.compile_limit,
            threads: self.threads.unwrap_or(usual.threads),
            ..usual
        }
    }

    /// The options of a command that runs only a task's own programs.
    pub fn usual(standard: Option<Standard>) -> Options {
        Options {
            time_limit: None,
            output_limit: None,
            compile_limit: None,
            standard,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
        }
    }

    /// The flags that were given, each after a space, for another command line.
    pub fn to_flags(&self) -> String {
        fn words(words: &[impl AsRef<std::ffi::OsStr>]) -> Option<String> {
            (!words.is_empty()).then(|| words.iter().map(quote).collect::<Vec<_>>().join(" "))
        }
        let time = |time: Duration| format!("{}s", time.as_secs_f64());
        let size = |bytes: u64| match bytes % (1 << 20) {
            0 => format!("{}M", bytes >> 20),
            _ => format!("{bytes}B"),
        };
        let flags = [
            ("files", words(&self.files)),
            (
                "compare",
                self.compare
                    .map(|layout| Layout::ALL[layout as usize].0.to_owned()),
            ),
            (
                "tolerance",
                self.tolerance.map(|error| format!("{error:e}")),
            ),
            ("ignore-case", self.ignore_case.then(String::new)),
            ("checker", words(&self.checker)),
            (
                "std",
                self.std.as_ref().map(|standard| standard.name.clone()),
            ),
            ("time-limit", self.time_limit.map(time)),
            ("memory-limit", self.memory_limit.map(size)),
            ("output-limit", self.output_limit.map(size)),
            ("compile-limit", self.compile_limit.map(time)),
        ];
        let given = |(name, value): (_, Option<String>)| {
            Some(format!(" --{name} {}", value?).trim_end().to_owned())
        };
        flags.into_iter().filter_map(given).collect()
    }
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(Layout::ALL.map(|(name, _)| name)).try_map(|name| name.parse())
}
