//! The strict check that a judge's tests must pass.

mod layout;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use crate::read::{self, Note, Noted, Place};
use crate::{Condition, FieldId, Input, Shape, Subtask, Task};

/// A kind of rule that a test can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The file is ASCII, without a byte-order mark.
    Encoding,
    /// Every line, the last included, ends with LF alone.
    LineEnding,
    /// One space stands between numbers, and no other blank stands anywhere.
    Spacing,
    /// A number is plain digits, without a sign or a leading zero.
    Number,
    /// Each line holds the values that the statement puts on it, and nothing follows the last.
    Count,
    /// Each value is within the statement's bounds.
    Bounds,
    /// The input meets the conditions of the subtask that was asked for.
    Subtask,
}

impl Rule {
    /// Its name in reports, such as `line-ending`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Encoding => "encoding",
            Self::LineEnding => "line-ending",
            Self::Spacing => "spacing",
            Self::Number => "number",
            Self::Count => "count",
            Self::Bounds => "bounds",
            Self::Subtask => "subtask",
        }
    }
}

/// The first rule that a file breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// The kind of rule.
    pub rule: Rule,
    /// Where it is broken.
    pub place: Box<Place>,
    /// How it is broken, as [printable](crate::printable) text.
    pub problem: String,
}

impl Violation {
    fn new(rule: Rule, text: &[u8], span: Range<usize>, problem: impl Into<String>) -> Self {
        Self {
            rule,
            place: Box::new(Place::in_text(text, span)),
            problem: problem.into(),
        }
    }
}

impl From<Violation> for read::Error {
    fn from(violation: Violation) -> Self {
        let problem = format!("{} [{}]", violation.problem, violation.rule.name());
        Self::new(*violation.place, problem)
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        read::Error::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Violation {}

impl Shape {
    /// The bytes in the longest file that the statement allows. Any longer file breaks a rule by
    /// the byte after that, so [`Task::validate`] needs no more of it.
    ///
    /// ```
    /// assert_eq!(castout_tasks::COSULETE.shape.longest_file(), 10 + 2000 * 11);
    /// ```
    pub fn longest_file(&self) -> u64 {
        let most = |id: FieldId| *self.fields[id].bounds.end();
        let bytes = |id: FieldId| {
            let digits = u64::from(most(id).checked_ilog10().unwrap_or(0)) + 1;
            (digits + 1) * self.fields[id].length().map_or(1, most)
        };
        (0..self.fields.len()).map(bytes).sum()
    }
}

impl Task {
    /// The values of `text`, if it is byte for byte a test of this task, and of `subtask` if one
    /// is given. The notes tell of repeats in a list that should be
    /// [distinct](field@crate::Field::distinct). Takes linear time.
    ///
    /// ```
    /// use castout_tasks::{CEALALTA, Rule};
    ///
    /// let test = CEALALTA.validate(b"1\n5\n2\n4 4\n", None)?;
    /// assert_eq!(test.notes[0].line, 4);
    ///
    /// let violation = CEALALTA.validate(b"1\n5\n2\n4 07\n", None).unwrap_err();
    /// assert_eq!((violation.rule, violation.place.line, violation.place.column), (Rule::Number, 4, 3));
    /// # Ok::<(), castout_tasks::Violation>(())
    /// ```
    pub fn validate(
        &'static self,
        text: &[u8],
        subtask: Option<&Subtask>,
    ) -> Result<Noted<Input>, Violation> {
        let input = layout::read(&self.shape, text)?;
        let mut conditions = subtask.iter().flat_map(|subtask| subtask.conditions);
        if let Some(&unmet) = conditions.find(|condition| !condition.holds(&input)) {
            return Err(outside_subtask(text, &input, unmet));
        }
        let notes = (0..self.shape.fields.len())
            .filter_map(|id| repeats(text, &input, id))
            .collect();
        Ok(Noted::new(input, notes))
    }
}

fn outside_subtask(text: &[u8], input: &Input, condition: Condition) -> Violation {
    let first = |id, wrong: &dyn Fn(u64) -> bool, allowed: String| {
        let values = input.values(id);
        let index = values.iter().position(|&value| wrong(value)).unwrap_or(0);
        let problem = format!(
            "{} is {}, but in this subtask it must be {allowed}",
            label(input, id, index),
            values.get(index).unwrap_or(&0)
        );
        (id, index, problem)
    };
    let (id, index, problem) = match condition {
        Condition::AtMost(id, most) => first(id, &|value| value > most, format!("at most {most}")),
        Condition::Equals(id, only) => first(id, &|value| value != only, only.to_string()),
        Condition::SomeMultipleOf(id, divisor) => {
            let name = input.shape().fields.get(id).map_or("", |field| field.name);
            let problem = format!("in this subtask some {name} must be a multiple of {divisor}");
            (id, 0, problem)
        }
    };
    Violation::new(Rule::Subtask, text, span(text, input, id, index), problem)
}

/// One note for all the repeats in a list that should have none.
fn repeats(text: &[u8], input: &Input, id: FieldId) -> Option<Note> {
    if !input.shape().fields[id].distinct {
        return None;
    }
    let mut seen = HashMap::new();
    let mut repeats = (input.values(id).iter().enumerate())
        .map(|(index, value)| (index, *seen.entry(value).or_insert(index), value))
        .filter(|(index, first, _)| index != first);
    let (index, first, value) = repeats.next()?;
    let in_all = match repeats.count() {
        0 => String::new(),
        more => format!(" ({} repeats in all)", more + 1),
    };
    Some(Note::new(
        Place::in_text(text, span(text, input, id, index)).line,
        format!(
            "{} and {} are both {value}{in_all}; the story says that they differ, though the constraints do not",
            label(input, id, first),
            label(input, id, index)
        ),
    ))
}

fn label(input: &Input, id: FieldId, index: usize) -> String {
    let field = input.shape().fields.get(id);
    field.map_or_else(String::new, |field| field.label(index as u64))
}

/// The bytes of one value, in a text whose layout is exact.
fn span(text: &[u8], input: &Input, id: FieldId, index: usize) -> Range<usize> {
    let earlier: usize = (input.fields().take(id).map(|(_, values)| values.len())).sum();
    let mut lengths = text.split(u8::is_ascii_whitespace).map(<[u8]>::len);
    let start = (lengths.by_ref().take(earlier + index).map(|n| n + 1)).sum();
    start..start + lengths.next().unwrap_or(0)
}
