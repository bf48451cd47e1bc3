//! A `.task` file: its settings, its shape and its subtasks.

mod sections;

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytes;

use crate::model::Shape;
use crate::parse::{self, MAX_CONSTRAINTS};
use crate::settings::Settings;
use crate::text::{Error, Source};
use sections::Sections;

/// A task file is a few lines long, so a file longer than this was named by mistake.
const MAX_BYTES: usize = 64 << 10;

/// What a task file says.
#[derive(Debug)]
pub struct TaskFile {
    /// Its paths are as written, relative to the file.
    pub settings: Settings,
    /// `None` if the file has settings alone.
    pub shape: Option<Shape>,
    /// In the order of the file.
    pub subtasks: Vec<Subtask>,
}

/// Points for the inputs that meet further constraints.
#[derive(Clone, Debug)]
pub struct Subtask {
    /// What it is worth.
    pub points: f64,
    /// The constraints as they are written, which may be none.
    pub constraints: String,
    /// The task's shape with them added.
    pub shape: Shape,
}

impl TaskFile {
    /// Reads a file in UTF-8 or UTF-16, with any line endings.
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(file)
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        String::from_utf8_lossy(&bytes).parse()
    }
}

impl FromStr for TaskFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = Source(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a'));
        if let Some(at) = source.0.find('\0') {
            let error = source.error(&source.0[at..=at], "this is not text: it has a zero byte");
            return Err(error.with_help("save a task file as plain text, in UTF-8"));
        } else if text.len() > MAX_BYTES {
            return Err(source.error(&source.0[..0], "a task file may have 64 KiB"));
        }
        let sections = Sections::of(source)?;
        let constraints = sections.constraints.unwrap_or_default();
        let mut file = Self {
            settings: sections.settings,
            shape: None,
            subtasks: Vec::new(),
        };
        if sections.layout.is_empty() {
            let first_subtask = sections.subtasks.first().map(|(_, line)| line);
            let Some(line) = constraints.first().or(first_subtask) else {
                return Ok(file);
            };
            let error = source.error(line, "constraints and subtasks need a layout");
            let help = "name the input's values at the top, as in `n` and then `a[1..n]`";
            return Err(error.with_help(help));
        }
        let shape = parse::shape(source, &sections.layout, &constraints)?;
        let mut comparisons = shape.constraints.len();
        for (points, line) in sections.subtasks {
            let narrowed = parse::narrowed(source, &shape, line)?;
            comparisons += narrowed.constraints.len() - shape.constraints.len();
            if comparisons > MAX_CONSTRAINTS {
                return Err(parse::too_many(source, line));
            }
            file.subtasks.push(Subtask {
                points,
                constraints: line.to_owned(),
                shape: narrowed,
            });
        }
        file.shape = Some(shape);
        Ok(file)
    }
}

/// Reads the text of a task file. Its settings and subtasks are checked, and left out.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let no_layout = || Source(text).error(&text[..0], "the file does not lay out an input");
        text.parse::<TaskFile>()?.shape.ok_or_else(no_layout)
    }
}

impl Shape {
    /// This shape with further constraints, which have `;` between them.
    ///
    /// ```
    /// let shape: castout_shape::Shape = "n\nwhere\n1 <= n <= 100".parse()?;
    /// assert!(shape.narrowed("n <= 10; n % 2 = 0").is_ok());
    /// assert_eq!(shape.narrowed("n > 100").unwrap_err().problem, "no input satisfies `n > 100`");
    /// # Ok::<(), castout_shape::Error>(())
    /// ```
    pub fn narrowed(&self, constraints: &str) -> Result<Self, Error> {
        parse::narrowed(Source(constraints), self, constraints)
    }
}
