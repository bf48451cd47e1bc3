//! The parts of a text that come from the task's declaration.

use crate::markup::table;
use crate::{Condition, Field, Files, Locale, Subtask, Task};

/// Where a statement tells a solution to read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// The task's [files](Task::files), or the standard streams if it names none.
    Declared,
    /// The standard streams, for a judge that has no other way.
    Standard,
}

/// Expands the directives of a task's texts in one language.
pub(super) struct Declared<'a> {
    task: &'a Task,
    pub(super) locale: Locale,
    files: Option<Files>,
}

impl<'a> Declared<'a> {
    pub(super) fn new(task: &'a Task, locale: Locale, channel: Channel) -> Self {
        let files = task.files.filter(|_| channel == Channel::Declared);
        Self {
            task,
            locale,
            files,
        }
    }

    /// The Markdown that a directive stands for, with its heading, or `None` if there is no such directive.
    pub(super) fn expand(&self, directive: &str, has_samples: bool) -> Option<String> {
        let heading = |en: &str, ro| format!("## {}", self.locale.pick(en, ro));
        let (name, index) = match directive.split_once(' ') {
            Some((name, number)) => (name, number.parse::<usize>().ok()?.checked_sub(1)?),
            None => (directive, 0),
        };
        let blocks = match name {
            "summary" => vec![self.summary()],
            "input" => vec![heading("Input", "Date de intrare")],
            "output" => vec![heading("Output", "Date de ieșire")],
            "limits" => vec![heading("Limits", "Restricții"), self.limits()],
            "scoring" => vec![heading("Scoring", "Punctare"), self.scoring()],
            "example" => vec![self.example(index, has_samples)?],
            "subtask" => vec![self.subtask(index)?],
            "source" => vec![heading("Source", "Sursă"), self.credit()],
            _ => return None,
        };
        Some(blocks.join("\n\n"))
    }

    fn summary(&self) -> String {
        let pick = |en, ro| self.locale.pick(en, ro);
        let (input, output) = match self.files {
            Some(Files { input, output }) => (format!("`{input}`"), format!("`{output}`")),
            None => (
                pick("standard input", "intrarea standard").to_owned(),
                pick("standard output", "ieșirea standard").to_owned(),
            ),
        };
        let seconds = self.task.time_limit.as_secs_f64().to_string();
        let seconds = seconds.replace('.', pick(".", ","));
        let mebibytes = self.task.memory_limit >> 20;
        let items = [
            format!("{}: {input}", pick("Input", "Intrare")),
            format!("{}: {output}", pick("Output", "Ieșire")),
            format!("{}: {seconds} s", pick("Time limit", "Limită de timp")),
            format!(
                "{}: {mebibytes} MiB",
                pick("Memory limit", "Limită de memorie")
            ),
        ];
        items.map(|item| format!("- {item}")).join("\n")
    }

    fn limits(&self) -> String {
        let header = self
            .locale
            .pick(["Bounds", "Meaning"], ["Limite", "Semnificație"]);
        let rows = self.task.shape.fields.iter().map(|field| {
            let (least, most) = (number(*field.bounds.start()), number(*field.bounds.end()));
            [
                format!("${least} \\le {} \\le {most}$", symbol(field)),
                field.meaning.get(self.locale).to_owned(),
            ]
        });
        table(&header, rows)
    }

    fn scoring(&self) -> String {
        if self.task.subtasks.is_empty() {
            return self.paragraph(
                "There are no subtasks: each test earns its points alone.",
                "Nu există subtaskuri: fiecare test se punctează separat.",
            );
        }
        let header = self.locale.pick(
            ["Subtask", "Points", "Constraints"],
            ["Subtask", "Puncte", "Restricții"],
        );
        let rows = (1..).zip(self.task.subtasks).map(|(number, subtask)| {
            let points = subtask.points.to_string();
            [format!("{number}"), points, self.constraints(subtask)]
        });
        table(&header, rows)
    }

    fn subtask(&self, index: usize) -> Option<String> {
        let subtask = self.task.subtasks.get(index)?;
        let (number, points) = (index + 1, subtask.points);
        let unit = match points {
            1 => self.locale.pick("point", "punct"),
            20.. => self.locale.pick("points", "de puncte"),
            _ => self.locale.pick("points", "puncte"),
        };
        let (name, constraints) = (
            self.locale.pick("Subtask", "Subtaskul"),
            self.constraints(subtask),
        );
        Some(format!(
            "## {name} {number} ({points} {unit}): {constraints}"
        ))
    }

    fn constraints(&self, subtask: &Subtask) -> String {
        let name = |id: usize| symbol(&self.task.shape.fields[id]);
        let describe = |condition: &Condition| match *condition {
            Condition::AtMost(id, most) => format!("${} \\le {}$", name(id), number(most)),
            Condition::Equals(id, only) => format!("${} = {}$", name(id), number(only)),
            Condition::SomeMultipleOf(id, divisor) => self.locale.pick(
                format!("some ${}$ is a multiple of ${divisor}$", name(id)),
                format!("cel puțin un ${}$ este multiplu de ${divisor}$", name(id)),
            ),
        };
        let conditions: Vec<String> = subtask.conditions.iter().map(describe).collect();
        if conditions.is_empty() {
            let none = ("no further constraints", "fără restricții suplimentare");
            return self.locale.pick(none.0, none.1).to_owned();
        }
        conditions.join(", ")
    }

    fn example(&self, index: usize, has_samples: bool) -> Option<String> {
        let example = self.task.examples.get(index)?;
        let heading = match self.task.examples.len() {
            1 => self.locale.pick("Example", "Exemplu").to_owned(),
            _ => format!("{} {}", self.locale.pick("Example", "Exemplul"), index + 1),
        };
        let explanation = self
            .locale
            .pick("Explanation of sample", "Explicația exemplului");
        let (input, output) =
            (self.files).map_or(("stdin", "stdout"), |files| (files.input, files.output));
        let samples = [(input, example.input), (output, example.output)];
        let samples = samples.map(|(name, text)| format!("\n\n`{name}`\n```\n{text}```"));
        Some(match has_samples {
            true => format!("## {heading}{}", samples.concat()),
            false => format!("## {explanation} {}", index + 1),
        })
    }

    fn credit(&self) -> String {
        self.paragraph(
            "The task comes from a Romanian programming contest, and is retold here. The original \
             statement gives no limits on time or memory, so those above are castout's.",
            "Problema provine de la un concurs de programare din România și este reformulată aici. \
             Enunțul original nu precizează limite de timp sau de memorie; cele de mai sus sunt \
             stabilite de castout.",
        )
    }

    fn paragraph(&self, en: &str, ro: &str) -> String {
        self.locale.pick(en, ro).to_owned()
    }
}

/// A field's name in a formula.
fn symbol(field: &Field) -> String {
    format!("{}{}", field.name, field.length().map_or("", |_| "_i"))
}

/// A number in a formula. Spaces group its digits, since a comma or a point means a fraction in
/// one language or the other.
fn number(value: u64) -> String {
    match value.checked_ilog10().unwrap_or(0) {
        0..4 => value.to_string(),
        zeros @ 6.. if value == 10u64.pow(zeros) => format!("10^{{{zeros}}}"),
        _ => format!("{}\\ {:03}", number(value / 1000), value % 1000),
    }
}
