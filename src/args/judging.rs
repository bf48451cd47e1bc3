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
use crate::shell::quote;

/// The judge's default options, with as many threads as `--threads` allows.
pub fn judge_options(resources: &castout_core::Options) -> Options {
    let cores = || thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    Options::new(NonZeroUsize::new(resources.threads()).unwrap_or_else(cores))
}

#[derive(clap::Args)]
pub struct Compiler {
    /// The standard of C++ or C, such as c++20 [default: c++17 and gnu11]
    #[arg(long, value_name = "STD")]
    std: Option<Standard>,
}

impl Compiler {
    pub fn options(&self, resources: &castout_core::Options) -> Options {
        Options {
            standard: self.std.clone(),
            ..judge_options(resources)
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// The program reads the file IN and writes OUT; `-` is the standard stream
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], action = clap::ArgAction::Set)]
    files: Vec<String>,
    /// What must equal the answer: its words, also its lines, or every byte [default: the task's, or tokens]
    #[arg(long, value_name = "HOW", value_parser = layout())]
    compare: Option<Layout>,
    /// Accept numbers within this error, absolute or relative, such as 1e-6
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Accept `yes` for `YES`
    #[arg(long)]
    ignore_case: bool,
    /// Let a program judge the output; KIND is testlib, cms, kilonova-legacy or kattis
    #[arg(long, num_args = 2, value_names = ["KIND", "FILE"], action = clap::ArgAction::Set, conflicts_with_all = ["compare", "tolerance", "ignore_case"])]
    checker: Vec<OsString>,
    #[command(flatten)]
    compiler: Compiler,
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
}

impl Judging {
    /// The settings that these flags put in place of the task's.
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
                    kind: (kind.to_string_lossy().parse())
                        .map_err(invalid("the KIND of --checker"))?,
                    path: path.into(),
                }),
                _ => None,
            },
            ..Settings::default()
        })
    }

    pub fn options(&self, resources: &castout_core::Options) -> Options {
        Options {
            time_limit: self.time_limit,
            output_limit: self.output_limit,
            compile_limit: self.compile_limit,
            ..self.compiler.options(resources)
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
        let layout = |layout: Layout| Layout::ALL[layout as usize].0.to_owned();
        let flags = [
            ("files", words(&self.files)),
            ("compare", self.compare.map(layout)),
            ("tolerance", self.tolerance.map(|it| format!("{it:e}"))),
            ("ignore-case", self.ignore_case.then(String::new)),
            ("checker", words(&self.checker)),
            ("std", self.compiler.std.clone().map(|std| std.name)),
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
