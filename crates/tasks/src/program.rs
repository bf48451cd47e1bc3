//! Programs that attempt a task, right and wrong, with the verdicts that they earn.

use crate::{Language, Verdict};

/// A program of one file, as a student would submit it.
///
/// ```
/// use castout_tasks::{SUPREMA, Verdict};
///
/// let model = &SUPREMA.programs[0];
/// assert_eq!((model.file_name().as_str(), model.mistake), ("model.cpp", None));
/// assert_eq!(model.verdicts, [Verdict::Accepted; 5]);
/// assert!(model.source().contains("int main()"));
/// ```
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// `model` for a right program, and otherwise the name of its mistake.
    pub name: &'static str,
    /// Its language.
    pub language: Language,
    /// What is wrong with it, in one sentence, or `None` if nothing is.
    pub mistake: Option<&'static str>,
    /// Its verdict on each subtask of [`Task::tests`](crate::Task::tests) with seed 0. A task
    /// without subtasks has one verdict for all its tests.
    pub verdicts: &'static [Verdict],
    text: &'static str,
    edits: Edits,
    /// What makes it use the standard streams in place of the statement's files.
    stream_edits: Edits,
}

/// Pairs of a passage that occurs once in a program's text, and what takes its place.
pub(crate) type Edits = &'static [[&'static str; 2]];

impl Program {
    pub(crate) const fn model(
        language: Language,
        text: &'static str,
        verdicts: &'static [Verdict],
    ) -> Self {
        Self {
            name: "model",
            language,
            mistake: None,
            verdicts,
            text,
            edits: &[],
            stream_edits: &[],
        }
    }

    /// This program, which uses named files unless `stream_edits` are made.
    pub(crate) const fn with_files(self, stream_edits: Edits) -> Self {
        Self {
            stream_edits,
            ..self
        }
    }

    /// This program with a mistake, which `edits` put in.
    pub(crate) const fn with_mistake(
        self,
        name: &'static str,
        mistake: &'static str,
        edits: Edits,
        verdicts: &'static [Verdict],
    ) -> Self {
        Self {
            name,
            mistake: Some(mistake),
            edits,
            verdicts,
            ..self
        }
    }

    /// A program whose whole approach is the mistake.
    pub(crate) const fn wrong_approach(
        name: &'static str,
        mistake: &'static str,
        text: &'static str,
        verdicts: &'static [Verdict],
    ) -> Self {
        Self::model(Language::Cpp, text, verdicts).with_mistake(name, mistake, &[], verdicts)
    }

    /// The name with the language's extension. No two programs of a task share it.
    pub fn file_name(&self) -> String {
        format!("{}.{}", self.name, self.language.extension())
    }

    /// The whole file. A wrong program begins with a comment that gives its mistake.
    pub fn source(&self) -> String {
        let comment = match self.language {
            Language::Python => "#",
            _ => "//",
        };
        let warning = self
            .mistake
            .map(|mistake| format!("{comment} Wrong on purpose. {mistake}\n\n"));
        warning.unwrap_or_default() + &edited(self.text, self.edits)
    }

    /// The [source](Self::source) for a judge that has only standard input and output, or `None`
    /// if the program's mistake is its channel.
    ///
    /// ```
    /// let model = &castout_tasks::COSULETE.programs[0];
    /// assert!(model.source().contains("cosulete.in"));
    /// assert!(!model.source_for_streams().unwrap().contains("cosulete.in"));
    /// ```
    pub fn source_for_streams(&self) -> Option<String> {
        let makes_sense = !self.verdicts.contains(&Verdict::WrongChannel);
        makes_sense.then(|| edited(&self.source(), self.stream_edits))
    }
}

fn edited(text: &str, edits: Edits) -> String {
    let edit = |text: String, [old, new]: &[&str; 2]| text.replacen(old, new, 1);
    edits.iter().fold(text.to_owned(), edit)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::TASKS;

    #[test]
    fn each_edit_has_exactly_one_place() {
        for program in TASKS.iter().flat_map(|task| task.programs) {
            for [old, _] in program.edits.iter().chain(program.stream_edits) {
                assert_eq!(
                    program.text.matches(old).count(),
                    1,
                    "{}: {old}",
                    program.name
                );
            }
        }
    }

    #[test]
    fn each_task_declares_two_models_and_a_verdict_for_each_subtask() {
        for task in TASKS {
            let names: Vec<_> = task.programs.iter().map(Program::file_name).collect();
            assert_eq!(names[..2], ["model.cpp", "model.rs"]);
            assert_eq!(HashSet::<&String>::from_iter(&names).len(), names.len());
            for program in task.programs {
                assert_eq!(program.verdicts.len(), task.subtasks.len().max(1));
                let passes = program
                    .verdicts
                    .iter()
                    .all(|&verdict| verdict == Verdict::Accepted);
                assert_eq!(passes, program.mistake.is_none(), "{}", program.name);
            }
        }
    }
}
