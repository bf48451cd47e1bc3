//! A `.task` file: its lines sorted into settings, layout, constraints and subtasks.

pub mod settings;

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytes;
use settings::Settings;

use crate::model::Form;
use crate::parse::{self, Line, Source, alphabet_length, likely};
use crate::printable::printable;
use crate::{Error, Shape};

/// A task file is a few lines long, so a longer file is some other kind.
const MAX_BYTES: usize = 64 << 10;
const MAX_SUBTASKS: usize = 100;
/// The columns that a tab counts for in an indent.
const TAB: usize = 4;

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

/// The lines of a file, by what they are.
#[derive(Default)]
struct Sections<'a> {
    settings: Settings,
    layout: Vec<Line<'a>>,
    /// `None` before `where`.
    constraints: Option<Vec<&'a str>>,
    /// The points and the constraints of each.
    subtasks: Vec<(f64, &'a str)>,
}

impl TaskFile {
    /// Reads a file as people save it.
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
        let mut sections = Sections::default();
        for line in source.0.split(['\n', '\r']) {
            sections.add(source, without_comment(line).trim_end())?;
        }
        let Sections {
            settings,
            layout,
            constraints,
            subtasks,
        } = sections;
        let constraints = constraints.unwrap_or_default();
        if layout.is_empty() {
            let Some(line) = constraints
                .iter()
                .chain(subtasks.iter().map(|(_, line)| line))
                .next()
            else {
                return Ok(Self {
                    settings,
                    shape: None,
                    subtasks: Vec::new(),
                });
            };
            let help = "name the input's values at the top, as in `n` and then `a[1..n]`";
            return Err(source
                .error(line, "constraints and subtasks need a layout")
                .with_help(help));
        }
        let shape = parse::shape(source, &layout, &constraints)?;
        let subtask = |(points, line): (f64, &str)| {
            let shape = parse::narrowed(source, &shape, line)?;
            Ok(Subtask {
                points,
                constraints: line.to_owned(),
                shape,
            })
        };
        let subtasks = subtasks
            .into_iter()
            .map(subtask)
            .collect::<Result<_, Error>>()?;
        Ok(Self {
            settings,
            shape: Some(shape),
            subtasks,
        })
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

impl<'a> Sections<'a> {
    fn add(&mut self, source: Source<'a>, indented: &'a str) -> Result<(), Error> {
        let line = indented.trim_start();
        let margin = &indented[..indented.len() - line.len()];
        let indent = margin
            .chars()
            .map(|blank| if blank == '\t' { TAB } else { 1 })
            .sum();
        let first_word = line
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap_or_default();
        // A colon in an alphabet or a tag ends no head.
        let headed = line.split_once(':').filter(|(head, _)| {
            !head.contains('"') && head.matches('[').count() == head.matches(']').count()
        });
        match (headed, &mut self.constraints) {
            _ if line.is_empty() => {}
            (_, constraints) if first_word.eq_ignore_ascii_case("where") => {
                let rest = line[first_word.len()..]
                    .trim_start()
                    .trim_start_matches(':');
                constraints
                    .get_or_insert_default()
                    .extend(Some(rest).filter(|rest| !rest.is_empty()));
            }
            (Some((head, rest)), _) if !head.contains(" in ") => {
                self.add_headed(source, indent, line, head.trim_end(), rest.trim_start())?
            }
            (None, _) if first_word == "subtask" => return Err(no_points(source, line)),
            (_, Some(constraints)) => constraints.push(line),
            _ => {
                self.check_not_a_slip(source, line)?;
                self.layout.push(Line {
                    indent,
                    head: None,
                    body: line,
                    whole: line,
                });
            }
        }
        Ok(())
    }

    fn add_headed(
        &mut self,
        source: Source<'a>,
        indent: usize,
        line: &'a str,
        head: &'a str,
        body: &'a str,
    ) -> Result<(), Error> {
        let Some((count, last_word)) = head.rsplit_once(char::is_whitespace) else {
            return match head {
                "subtask" => Err(no_points(source, head)),
                _ => self.settings.set(source, head, body),
            };
        };
        let first_word = head.split_whitespace().next().unwrap_or_default();
        let form = match last_word {
            _ if first_word.eq_ignore_ascii_case("subtask") => {
                let points = head[first_word.len()..]
                    .trim()
                    .replace(',', ".")
                    .parse()
                    .ok();
                let points = points.filter(|points| (0.0..1e9).contains(points));
                self.subtasks
                    .push((points.ok_or_else(|| no_points(source, head))?, body));
                return match self.subtasks.len() > MAX_SUBTASKS {
                    true => {
                        Err(source.error(head, format!("a task may have {MAX_SUBTASKS} subtasks")))
                    }
                    false => Ok(()),
                };
            }
            "lines" | "line" => Form::Rows,
            "times" => Form::Cases,
            _ if likely(first_word, settings::KEYS.into_iter().chain(["subtask"])).is_some() => {
                return Err(settings::unknown_key(source, head));
            }
            _ => {
                let help = match likely(last_word, ["lines", "times"]) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "write `m lines: u v` for rows, or `t times:` above an indented block"
                        .to_owned(),
                };
                let problem = format!(
                    "expected `lines` or `times`, found `{}`",
                    printable(last_word)
                );
                return Err(source.error(last_word, problem).with_help(help));
            }
        };
        if self.constraints.is_some() {
            return Err(source
                .error(line, "the layout goes on after `where`")
                .with_help("move this line above `where`"));
        }
        self.layout.push(Line {
            indent,
            head: Some((count, form)),
            body,
            whole: line,
        });
        Ok(())
    }

    /// A forgotten colon or a mistyped `where` would otherwise be taken for names.
    fn check_not_a_slip(&self, source: Source, line: &str) -> Result<(), Error> {
        if let Some(word) = line
            .split_whitespace()
            .skip(1)
            .find(|word| matches!(*word, "lines" | "times"))
        {
            return Err(source
                .error(word, format!("`{word}` needs a colon"))
                .with_help(format!("write `{word}:`")));
        }
        let Some(sign) = line.find(['<', '>', '=', '≤', '≥']) else {
            return Ok(());
        };
        let is_slip = |earlier: &&Line| strsim::osa_distance(earlier.whole, "where") <= 2;
        Err(match self.layout.last().filter(is_slip) {
            Some(slip) => source.error(slip.whole, format!("expected `where`, found `{}`", printable(slip.whole))).with_help("did you mean `where`?"),
            None => source.error(&line[sign..sign], "a constraint stands in the layout").with_help("put a line that says `where` above the constraints, and a colon after a setting"),
        })
    }
}

fn no_points(source: Source, part: &str) -> Error {
    let help = "write its points, a colon and its constraints, as in `subtask 30: n <= 1000`";
    source
        .error(part, "this is not how a subtask is written")
        .with_help(help)
}

/// A comment starts with `#` at the start of a line or after a blank, outside an alphabet or quotes.
fn without_comment(line: &str) -> &str {
    let (mut at, mut follows_blank) = (0, true);
    while let Some(character) = line[at..].chars().next() {
        let rest = &line[at..];
        let whole = match character {
            '#' if follows_blank => return &line[..at],
            '[' if line[..at].trim_end().ends_with(" in") => alphabet_length(rest),
            '"' => rest[1..].find('"').map(|end| end + 2),
            _ => None,
        };
        at += whole.unwrap_or(character.len_utf8());
        follows_blank = character.is_whitespace();
    }
    line
}
