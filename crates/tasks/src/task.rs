//! A task's declaration, and solving it.

use std::io::Read;
use std::time::Duration;

use castout_core::Options;
use castout_shape::internal::Modulus;

use crate::explain::Explainer;
use crate::generator::Generator;
use crate::read::{self, Noted};
use crate::{Answer, FieldId, Input, Output, Phrase, Program, Shape, Subtask};

/// A contest task: its declaration, its solver and its oracle.
///
/// ```
/// use castout_core::Options;
///
/// let task = castout_tasks::find("cealalta").unwrap();
/// let input = task.shape.read("3\n10 20 5\n3\n8 14 67\n".as_bytes())?.value;
/// assert_eq!(task.solve(&input, &Options::new())?, b"1 2 1\n");
/// assert_eq!(task.oracle(&input).unwrap(), b"1 2 1\n");
/// # Ok::<(), castout_tasks::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Task {
    /// The full name.
    pub name: &'static str,
    /// The name to type.
    pub short_name: &'static str,
    /// Other spellings that [`find`](crate::find) takes.
    pub aliases: &'static [&'static str],
    /// What it asks, in one line.
    pub question: Phrase,
    /// The engine that answers it.
    pub engine: &'static str,
    /// Its input.
    pub shape: Shape,
    /// How its answers are laid out.
    pub output: Output,
    /// Its subtasks, worth 100 points together. Where there are none, each test scores alone.
    pub subtasks: &'static [Subtask],
    /// The statement's examples.
    pub examples: &'static [Example],
    /// The files that the statement names, or `None` for standard input and output.
    pub files: Option<Files>,
    /// The CPU time that a solution gets. The statements give none, so this is ours.
    pub time_limit: Duration,
    /// The bytes of memory that a solution gets. This too is ours.
    pub memory_limit: u64,
    /// Its model solutions, C++ and Rust first, and then programs with mistakes.
    pub programs: &'static [Program],
    /// The source of its statement.
    pub(crate) statement: Phrase,
    /// The source of its editorial.
    pub(crate) editorial: Phrase,
    pub(crate) solver: fn() -> Box<dyn Solver>,
    pub(crate) explainer: Explainer,
    pub(crate) oracle: fn(&Input) -> Option<Vec<u64>>,
    pub(crate) generator: &'static Generator,
}

/// An input from the statement, with its answer.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The input file.
    pub input: &'static str,
    /// The output file.
    pub output: &'static str,
}

/// The names of the files that a solution reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Files {
    /// The file to read.
    pub input: &'static str,
    /// The file to write.
    pub output: &'static str,
}

/// Why a task was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not an input of the task.
    #[error(transparent)]
    Read(#[from] read::Error),
    /// The values belong to another task, or are past the solver's limits.
    #[error("the values are not an input of this task")]
    Unfit,
    /// The query or round to explain is not in the input.
    #[error("there is no query {query}: the input has {count}, counted from 1")]
    #[non_exhaustive]
    NoSuchQuery {
        /// The one that was asked for.
        query: u64,
        /// How many the input has.
        count: usize,
    },
    /// The engine refused the work.
    #[error(transparent)]
    Engine(#[from] castout_core::Error),
}

/// Takes an input as it is read, and keeps only what the answer needs.
pub(crate) trait Solver {
    /// The next values of a field. Fields come in order, and values are within their limits.
    fn take(&mut self, field: FieldId, values: &[u64]);

    /// The output file.
    fn finish(self: Box<Self>, options: &Options) -> castout_core::Result<Answer>;
}

impl Task {
    /// The output file for `input`, exactly as the statement lays it out.
    pub fn solve(&self, input: &Input, options: &Options) -> Result<Vec<u8>, Error> {
        if !self.accepts(input) {
            return Err(Error::Unfit);
        }
        let mut solver = (self.solver)();
        for (id, (_, values)) in input.fields().enumerate() {
            solver.take(id, values);
        }
        Ok(solver.finish(options)?.to_bytes())
    }

    /// [`Shape::read`] and then [`solve`](Self::solve), without holding the text or its values.
    pub fn solve_text(
        &self,
        mut text: impl Read,
        options: &Options,
    ) -> Result<Noted<Answer>, Error> {
        let mut solver = (self.solver)();
        let notes =
            (self.shape.general()).stream(&mut text, &mut |id, values| solver.take(id, values))?;
        Ok(Noted::new(solver.finish(options)?, notes))
    }

    /// The output file, found by doing literally what the statement says, without the engines.
    ///
    /// Returns `None` where the input is too large for that, or is not one that the solver takes.
    pub fn oracle(&self, input: &Input) -> Option<Vec<u8>> {
        let answers = self.accepts(input).then(|| (self.oracle)(input))??;
        let output = self.output;
        Some(Answer::new(move |out| output.write(out, answers.iter().copied())).to_bytes())
    }

    /// A number that can be added to any value of a list without changing the answer, if any.
    pub fn modulus(&self, input: &Input) -> Option<u64> {
        Some(match self.shape.modulus.filter(|_| self.accepts(input))? {
            Modulus::Constant(modulus) => modulus,
            Modulus::OneBelow(base) => input.number(base) - 1,
        })
    }

    /// Whether `input` has this task's shape, and is within the solver's limits.
    pub(crate) fn accepts(&self, input: &Input) -> bool {
        *input.shape() == self.shape
            && input
                .fields()
                .all(|(field, values)| values.iter().all(|value| field.limits.contains(value)))
    }
}
