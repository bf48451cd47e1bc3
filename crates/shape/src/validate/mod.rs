//! The strict check that a judge's tests must pass.

mod cursor;
mod longest;
mod subtask;
mod violation;

use foldhash::{HashMap, HashMapExt};

use crate::input::{Breach, Input};
use crate::model::{Path, Shape, VariableId};
use crate::read::build::Builder;
use crate::read::source::WordSource;
use crate::text::{Note, Noted, Place};
use cursor::Cursor;
pub use violation::{Rule, Violation};

impl Shape {
    /// The values of `text`, if it is byte for byte what [`Input::to_bytes`] writes for an input
    /// within the bounds that meets the constraints. Takes about linear time.
    ///
    /// ```
    /// use castout_shape::{Rule, Shape};
    ///
    /// let shape: Shape = "n\np[1..n]\nwhere\n1 <= n <= 100\np is a permutation".parse()?;
    /// assert!(shape.validate(b"3\n1 3 2\n").is_ok());
    /// assert_eq!(shape.validate(b"3\r\n1 3 2\r\n").unwrap_err().rule, Rule::LineEnding);
    ///
    /// let violation = shape.validate(b"3\n1 3 1\n").unwrap_err();
    /// assert_eq!((violation.rule, violation.place.line, violation.place.column), (Rule::Constraint, 2, 5));
    /// # Ok::<(), castout_shape::Error>(())
    /// ```
    pub fn validate(&self, text: &[u8]) -> Result<Noted<Input>, Violation> {
        let input = self.laid_out(text)?;
        input.check().map_err(|breach| {
            let rule = breach.constraint.map_or(Rule::Bounds, |_| Rule::Constraint);
            self.violation(rule, text, &input, *breach)
        })?;
        let notes = (0..self.variables.len()).filter_map(|id| self.repeats(text, &input, id));
        let notes = notes.collect();
        Ok(Noted::new(input, notes))
    }

    /// The values of a text whose layout is exact, and whose numbers are within their bounds.
    fn laid_out(&self, text: &[u8]) -> Result<Input, Violation> {
        let mut builder = Builder::new(self, Cursor::new(text));
        builder.source.check_encoding()?;
        let Err(mut violation) = builder.build() else {
            return Ok(builder.progress.input);
        };
        let (input, next) = (builder.progress.input, builder.progress.next);
        let longest = self.longest_file();
        // The caller may have read only the start of a file this long, so the error must not say
        // that it ends too soon.
        if builder.source.offset() == text.len() && text.len() as u64 > longest {
            let problem = format!("the constraints allow no file of more than {longest} bytes");
            return Err(Violation::new(Rule::Count, *violation.place, problem));
        }
        violation.problem = input.in_case(next.level, &next.path, violation.problem);
        Err(violation)
    }

    fn violation(&self, rule: Rule, text: &[u8], input: &Input, breach: Breach) -> Violation {
        let (place, (level, path)) = (self.place_of(text, breach.culprit(self)), breach.row);
        Violation::new(rule, place, input.in_case(level, &path, breach.problem))
    }

    fn place_of(&self, text: &[u8], value: (VariableId, Path)) -> Place {
        Builder::new(self, Cursor::new(text)).place_of(value)
    }

    /// One note for all the repeats in a built-in task's list that should have none.
    fn repeats(&self, text: &[u8], input: &Input, id: VariableId) -> Option<Note> {
        let variable = &self.variables[id];
        variable.remarks.as_ref().filter(|it| it.should_differ)?;
        let values = &input.table(variable.level, &Path::default())?.columns[variable.slot];
        let mut seen = HashMap::with_capacity(values.len());
        let mut repeats = (values.iter().enumerate())
            .map(|(row, value)| [*seen.entry(value).or_insert(row), row])
            .filter(|[first, row]| first != row);
        let rows = repeats.next()?;
        let in_all = match repeats.count() {
            0 => String::new(),
            more => format!(" ({} repeats in all)", more + 1),
        };
        let paths = rows.map(|row| {
            let mut path = Path::default();
            path[self.depth_of(id)] = row;
            path
        });
        let ([first, second], value) = (paths.map(|path| input.label(id, &path)), values[rows[0]]);
        Some(Note::new(
            self.place_of(text, (id, paths[1])).line,
            format!(
                "{first} and {second} are both {value}{in_all}; the story says that they differ, though the constraints do not"
            ),
        ))
    }
}
