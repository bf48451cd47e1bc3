//! The `key: value` lines of a task file, which flags may override.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::quantity;
use crate::text::{Error, Source, closest_word, printable};

pub(crate) const KEYS: [&str; 12] = [
    "name",
    "time",
    "memory",
    "files",
    "reference",
    "tests",
    "compare",
    "tolerance",
    "case",
    "checker",
    "validator",
    "generator",
];

/// A setting that the file does not give is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs, reason = "each field is named after its key")]
pub struct Settings {
    pub name: Option<String>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub files: Option<Files>,
    pub reference: Option<PathBuf>,
    pub tests: Option<PathBuf>,
    pub compare: Option<Layout>,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    pub checker: Option<Checker>,
    pub validator: Option<PathBuf>,
    pub generator: Option<PathBuf>,
}

/// The files that a program reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// How much of an answer's layout an output must keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// None of it.
    #[default]
    Tokens,
    /// Which words start a line, as `diff -bB` sees it.
    Lines,
    /// Every blank.
    Exact,
}

/// A program that judges an output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Checker {
    pub kind: CheckerKind,
    pub path: PathBuf,
}

/// How a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum CheckerKind {
    Testlib,
    Cms,
    KilonovaLegacy,
    Kattis,
}

impl Layout {
    /// Each with its name.
    pub const ALL: [(&str, Self); 3] = [
        ("tokens", Self::Tokens),
        ("lines", Self::Lines),
        ("exact", Self::Exact),
    ];
}

impl CheckerKind {
    /// Each with its name.
    pub const ALL: [(&str, Self); 4] = [
        ("testlib", Self::Testlib),
        ("cms", Self::Cms),
        ("kilonova-legacy", Self::KilonovaLegacy),
        ("kattis", Self::Kattis),
    ];

    /// As it is written in a task file.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        one_of(text, &Self::ALL)
    }
}

impl FromStr for CheckerKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        one_of(text, &Self::ALL)
    }
}

impl Settings {
    /// `key` and `value` are slices of `source`.
    pub(crate) fn set(&mut self, source: Source, key: &str, value: &str) -> Result<(), Error> {
        fn once<T>(setting: &mut Option<T>, value: Result<T, String>) -> Result<bool, String> {
            Ok(setting.replace(value?).is_none())
        }
        let is_first = match key.to_lowercase().as_str() {
            "name" => once(&mut self.name, text(value).map(str::to_owned)),
            "time" => once(&mut self.time, quantity::duration(value)),
            "memory" => once(&mut self.memory, quantity::memory_limit(value)),
            "files" => once(&mut self.files, files(value)),
            "reference" => once(&mut self.reference, path(value)),
            "tests" => once(&mut self.tests, path(value)),
            "compare" => once(&mut self.compare, value.parse()),
            "tolerance" => once(&mut self.tolerance, tolerance(value)),
            "case" => once(
                &mut self.ignore_case,
                one_of(value, &[("ignore", true), ("keep", false)]),
            ),
            "checker" => once(&mut self.checker, checker(value)),
            "validator" => once(&mut self.validator, path(value)),
            "generator" => once(&mut self.generator, path(value)),
            _ => return Err(unknown_key(source, key)),
        };
        let (part, problem) = match is_first {
            Ok(true) => return Ok(()),
            Ok(false) => (key, format!("`{key}` is set twice")),
            Err(_) if value.is_empty() => (value, format!("`{key}` has no value")),
            Err(_) => (
                value,
                format!("`{}` is no value for `{key}`", printable(value)),
            ),
        };
        let help = is_first.err().unwrap_or("keep one of the two lines".into());
        Err(source.error(part, problem).with_help(help))
    }
}

pub(crate) fn unknown_key(source: Source, key: &str) -> Error {
    let first_word = key.split([' ', '-', '_']).next().unwrap_or_default();
    let help = match closest_word(first_word, KEYS.into_iter().chain(["subtask", "where"])) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the settings are {}, and subtask", KEYS.join(", ")),
    };
    source
        .error(key, format!("there is no setting `{}`", printable(key)))
        .with_help(help)
}

/// Parses the absolute or relative error that an output's numbers may have.
pub fn tolerance(text: &str) -> Result<f64, String> {
    let text = text.replace('−', "-");
    let power = text
        .strip_prefix("10^")
        .map(|exponent| format!("1e{exponent}"));
    let error = power.unwrap_or(text).parse().ok();
    error
        .filter(|error| (0.0..f64::INFINITY).contains(error))
        .ok_or_else(|| "write the greatest error, such as 1e-6 or 0.001".to_owned())
}

/// The name of a program's file, or `None` for `-`, which is the standard stream.
fn file_name(text: &str) -> Result<Option<String>, String> {
    let is_path = text.contains(['/', '\\', ':']) || text.contains(char::is_control);
    match text {
        "-" => Ok(None),
        _ if is_path || matches!(text, "" | "." | "..") => {
            Err("write a file's name without a folder, such as sum.in".to_owned())
        }
        _ => Ok(Some(text.to_owned())),
    }
}

impl Files {
    /// From the two names. `-` is the standard stream, and a name with a folder is refused.
    pub fn new(input: &str, output: &str) -> Result<Self, String> {
        let (input, output) = (file_name(input)?, file_name(output)?);
        match input.is_some() && input == output {
            true => Err("the input and the output need different names".to_owned()),
            false => Ok(Self { input, output }),
        }
    }
}

fn files(value: &str) -> Result<Files, String> {
    let names = value.split(|c: char| c.is_whitespace() || c == ',');
    match names.filter(|name| !name.is_empty()).collect::<Vec<_>>()[..] {
        [input, output] => Files::new(input, output),
        _ => Err("name the input and the output, as in `files: sum.in sum.out`".to_owned()),
    }
}

fn checker(value: &str) -> Result<Checker, String> {
    let (kind, file) = value.split_once(char::is_whitespace).unwrap_or((value, ""));
    let example = "as in `checker: testlib check.cpp`";
    Ok(Checker {
        kind: kind
            .parse()
            .map_err(|kinds| format!("{kinds} and then the file, {example}"))?,
        path: path(file.trim()).map_err(|_| format!("name the checker's file too, {example}"))?,
    })
}

/// A task file is shared between systems, so either slash separates folders.
fn path(value: &str) -> Result<PathBuf, String> {
    Ok(text(value)?.replace('\\', "/").into())
}

/// The value without its quotes, which are needed only if it contains ` #`.
fn text(value: &str) -> Result<&str, String> {
    let quoted = value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|inner| !inner.contains('"')).unwrap_or(value) {
        "" => Err("write it after the colon, or remove the line".to_owned()),
        text if text.contains('\u{fffd}') => Err("save the file as UTF-8".to_owned()),
        text => Ok(text),
    }
}

fn one_of<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        format!("write one of {}", names.join(", "))
    })
}
