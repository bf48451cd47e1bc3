//! Sorting the lines of a task file into settings, layout, constraints and subtasks.

use crate::model::Form;
use crate::parse::{Line, alphabet_length};
use crate::settings::{self, Settings};
use crate::text::{Error, Source, closest_word, prefix, printable};

const MAX_SUBTASKS: usize = 100;
/// The columns that a tab counts for in an indent.
const TAB: usize = 4;

/// The lines of a file, by what they are.
#[derive(Default)]
pub struct Sections<'a> {
    pub settings: Settings,
    pub layout: Vec<Line<'a>>,
    /// `None` before `where`.
    pub constraints: Option<Vec<&'a str>>,
    /// The points and the constraints of each.
    pub subtasks: Vec<(f64, &'a str)>,
    /// The indent of the line before, if that was a subtask, and whether it had no constraints.
    last_subtask: Option<(usize, bool)>,
}

impl<'a> Sections<'a> {
    pub fn of(source: Source<'a>) -> Result<Self, Error> {
        let mut sections = Self::default();
        for line in source.0.lines().flat_map(|line| line.split('\r')) {
            sections.add(source, without_comment(line).trim_end())?;
        }
        Ok(sections)
    }

    fn add(&mut self, source: Source<'a>, indented: &'a str) -> Result<(), Error> {
        let line = indented.trim_start();
        let margin = &indented[..indented.len() - line.len()];
        let indent = margin.chars().count() + (TAB - 1) * margin.matches('\t').count();
        let first_word = prefix(line, |c| c.is_alphanumeric() || c == '_');
        // The text before the first colon is the line's head, unless that colon is inside an
        // alphabet or a tag.
        let headed = line.split_once(':').filter(|(head, _)| {
            !head.contains('"') && head.matches('[').count() == head.matches(']').count()
        });
        let above = self.last_subtask.take();
        let continues_subtask = above.is_some_and(|(above, is_bare)| is_bare || indent > above);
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
            (None, _) if first_word.eq_ignore_ascii_case("subtask") => {
                return Err(no_points(source, line));
            }
            (_, Some(_)) if continues_subtask => {
                let help = "write a subtask's constraints on its own line, with `;` between them, and the task's above the subtasks";
                let problem = "this would hold for the whole task, not for the subtask above";
                return Err(source.error(line, problem).with_help(help));
            }
            (_, Some(constraints)) => constraints.push(line),
            _ => {
                self.check_no_typo(source, line)?;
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
                _ if head.eq_ignore_ascii_case("subtask") => Err(no_points(source, head)),
                "lines" | "times" => {
                    let help = format!("say how many, as in `n {head}:`");
                    Err(source
                        .error(head, format!("`{head}` needs a count"))
                        .with_help(help))
                }
                _ => self.settings.set(source, head, body),
            };
        };
        let first_word = head.split_whitespace().next().unwrap_or_default();
        let form = match last_word {
            _ if first_word.eq_ignore_ascii_case("subtask") => {
                self.last_subtask = Some((indent, body.is_empty()));
                return self.add_subtask(source, head, head[first_word.len()..].trim(), body);
            }
            "lines" | "line" => Form::Rows,
            "times" => Form::Cases,
            _ if closest_word(first_word, settings::KEYS.into_iter().chain(["subtask"]))
                .is_some() =>
            {
                return Err(settings::unknown_key(source, head));
            }
            _ => {
                let help = match closest_word(last_word, ["lines", "times"]) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "write `m lines: u v` for rows, or `t times:` above an indented block"
                        .to_owned(),
                };
                let found = printable(last_word);
                let problem = format!("expected `lines` or `times`, found `{found}`");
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

    fn add_subtask(
        &mut self,
        source: Source,
        head: &str,
        points: &str,
        body: &'a str,
    ) -> Result<(), Error> {
        if self.subtasks.len() == MAX_SUBTASKS {
            return Err(source.error(head, format!("a task may have {MAX_SUBTASKS} subtasks")));
        }
        let is_plain = points.chars().all(|c| c.is_ascii_digit() || c == '.');
        match points.parse() {
            Ok(points) if is_plain && points < 1e9 => self.subtasks.push((points, body)),
            _ => return Err(no_points(source, head)),
        }
        Ok(())
    }

    /// A forgotten colon or a mistyped `where` would otherwise be taken for names.
    fn check_no_typo(&self, source: Source, line: &str) -> Result<(), Error> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [first, second] = [0, 1].map(|at| words.get(at).copied().unwrap_or_default());
        let is_value = second.starts_with(|c: char| c.is_ascii_digit() || c == '=')
            || (second.contains('.') && !second.contains('['));
        let key = (is_value && settings::KEYS.contains(&first)).then_some(&first);
        let is_head = |word: &&&str| matches!(**word, "lines" | "times");
        if let Some(word) = words.iter().skip(1).find(is_head).or(key) {
            let error = source.error(word, format!("`{word}` needs a colon"));
            return Err(error.with_help(format!("write `{word}:`")));
        }
        let is_constraint = line.contains(['<', '>', '=', '≤', '≥'])
            || [" in [", " in {", " is a ", " is prime"]
                .iter()
                .any(|words| line.contains(words))
            || line.starts_with("distinct ");
        if !is_constraint {
            return Ok(());
        }
        let is_typo = |word: &&str| {
            word.len() < 8 && strsim::osa_distance(&word.to_lowercase(), "where") <= 2
        };
        let before = self.layout.last().map(|line| line.whole);
        Err(match before.into_iter().chain([first]).find(is_typo) {
            Some(typo) => {
                let problem = format!("expected `where`, found `{}`", printable(typo));
                source
                    .error(typo, problem)
                    .with_help("did you mean `where`?")
            }
            None => {
                let error = source.error(line, "a constraint stands in the layout");
                error.with_help("put a line that says `where` above the constraints")
            }
        })
    }
}

fn no_points(source: Source, part: &str) -> Error {
    let help = "write its points, a colon and its constraints, as in `subtask 30: n <= 1000`";
    source
        .error(part, "this is not how a subtask is written")
        .with_help(help)
}

/// A comment starts with `#` at the start of a line or after a blank, outside an alphabet or
/// quotes.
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
