//! A built-in task, written as a task file.

use castout_shape::internal::TaskFile;

use crate::{Condition, Form, Shape, Subtask, Task};

const PARSES: &str = "a built-in task is a valid task file";

impl Task {
    /// The task as the text of a task file.
    #[doc(hidden)]
    pub fn task_file(&self) -> String {
        let mut lines = vec![format!("name: {}\n", self.name)];
        lines.push(self.shape.text());
        for subtask in self.subtasks {
            let constraints = self.shape.constraints_of(subtask);
            let line = format!("subtask {}: {constraints}", subtask.points);
            lines.push(line.trim_end().to_owned());
        }
        lines.extend(self.subtasks.first().map(|_| String::new()));
        lines.push(format!("time: {}s", self.time_limit.as_secs_f64()));
        lines.push(format!("memory: {}M", self.memory_limit >> 20));
        lines.extend((self.files).map(|files| format!("files: {} {}", files.input, files.output)));
        lines.push("compare: lines\n".to_owned());
        lines.join("\n")
    }

    /// Its [task file](Self::task_file), parsed. Its shapes also get the fields' meanings and
    /// limits, which a task file cannot state.
    #[doc(hidden)]
    pub fn declaration(&'static self) -> TaskFile {
        let mut file: TaskFile = self.task_file().parse().expect(PARSES);
        let subtasks = file.subtasks.iter_mut().map(|subtask| &mut subtask.shape);
        for shape in file.shape.iter_mut().chain(subtasks) {
            shape.set_remarks(self.shape.remarks());
        }
        file
    }
}

impl Shape {
    /// `subtask` in the form that `castout-shape` validates against.
    pub(crate) fn general_subtask(&self, subtask: &Subtask) -> castout_shape::internal::Subtask {
        let constraints = self.constraints_of(subtask);
        castout_shape::internal::Subtask {
            points: subtask.points.into(),
            shape: self.general().narrowed(&constraints).expect(PARSES),
            constraints,
        }
    }

    /// The layout and the bounds, with each field's meaning in a comment.
    fn text(&self) -> String {
        let mut text = String::new();
        for field in self.fields {
            let (name, length) = (field.name, field.length().map(|id| self.fields[id].name));
            if field.form == Form::NumberBeside {
                text.pop();
                text.push(' ');
            }
            text += &match (field.form, length) {
                (Form::Row(_), Some(length)) => format!("{name}[1..{length}]\n"),
                (_, Some(length)) => format!("{length} lines: {name}\n"),
                _ => format!("{name}\n"),
            };
        }
        text += "where\n";
        for field in self.fields {
            let (least, most) = (compact(*field.bounds.start()), compact(*field.bounds.end()));
            let bounds = format!("{least} <= {} <= {most}", field.name);
            text += &format!("{bounds:16}# {}\n", field.meaning.en);
        }
        text
    }

    fn constraints_of(&self, subtask: &Subtask) -> String {
        let constraint = |condition: &Condition| match *condition {
            Condition::AtMost(id, most) => format!("{} <= {}", self.fields[id].name, compact(most)),
            Condition::Equals(id, only) => format!("{} = {}", self.fields[id].name, compact(only)),
            Condition::SomeMultipleOf(id, divisor) => {
                let field = &self.fields[id];
                let exists = field.length().map_or("", |_| "exists ");
                format!("{exists}{} % {divisor} = 0", field.name)
            }
        };
        Vec::from_iter(subtask.conditions.iter().map(constraint)).join("; ")
    }
}

/// `2e5` for 200000, as statements write it.
fn compact(value: u64) -> String {
    let digits = value.to_string();
    match digits.trim_end_matches('0') {
        lead if lead.len() == 1 && digits.len() > 4 => format!("{lead}e{}", digits.len() - 1),
        _ => digits,
    }
}
