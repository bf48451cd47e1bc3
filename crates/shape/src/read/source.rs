//! What a [`Builder`](super::build::Builder) asks of a text, and what it tells it.

use std::ops::Range;

use super::clean::Run;
use crate::input::{Input, Slot, Table};
use crate::model::{LevelId, VariableId};
use crate::text::Place;

/// How far an input has been built.
pub struct Progress {
    pub input: Input,
    /// The word that the layout expects next.
    pub next: Slot,
    /// The last word taken. An empty string is no word.
    pub last: Option<Slot>,
    /// Whether the layout's current line has no word yet.
    pub starts_line: bool,
}

impl Progress {
    pub(super) fn table(&mut self, level: LevelId) -> &mut Table {
        (self.input.table_mut(level, &self.next.path)).expect("a table is made before its rows")
    }
}

/// A text that gives its words as the layout asks for them.
pub trait WordSource {
    type Stop;

    fn number(&mut self, at: &Progress, variable: VariableId) -> Result<i128, Self::Stop>;
    fn string(&mut self, at: &Progress, may_be_empty: bool) -> Result<&[u8], Self::Stop>;
    /// Takes a row's tag, and gives its kind.
    fn kind(&mut self, at: &Progress) -> Result<usize, Self::Stop>;
    fn end_line(&mut self, at: &Progress) -> Result<(), Self::Stop>;
    fn end_file(&mut self, at: &Progress) -> Result<(), Self::Stop>;

    /// The fast path: takes any number of further values of the variable that was taken last.
    fn run(&mut self, at: &Progress, variable: VariableId, run: Run, values: &mut [u64]) -> usize;

    /// How many bytes have been taken.
    fn offset(&self) -> usize;
    /// The place of some bytes of the last word, which are clamped to it.
    fn place(&mut self, span: Range<usize>) -> Place;
    /// Makes the error for a bad count, pointing at the last word.
    fn refuse(&mut self, problem: String) -> Self::Stop;
}

/// How many numbers the fast path hands over at once.
pub const BATCH: usize = 512;
