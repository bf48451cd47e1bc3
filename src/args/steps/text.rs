//! The text of a file of steps or of stages. The fuzz targets include this file, so it does no I/O.

use std::io::Read;

use castout_core::Step;
use castout_tasks::read::{Error, Noted, Words};

use crate::args::notation::{self, Fault};

/// How many steps to take, and the steps to choose from.
pub type Stage = (u64, Vec<Step>);

/// Which steps a question can take.
#[derive(Clone, Copy, PartialEq)]
pub enum Allowed {
    Any,
    Additions,
}

impl Allowed {
    pub fn parse(self, word: &str) -> Result<Step, Fault> {
        let step: Step = notation::parse(word)?;
        if self == Self::Additions && step.multiplier() != 1 {
            let problem = "this step is not an addition, so it needs --mod or --base";
            return Err((0..word.len(), problem.to_owned()));
        }
        Ok(step)
    }
}

/// The steps on each line, in a text of up to `limit` words.
pub fn steps(
    text: impl Read,
    allowed: Allowed,
    limit: usize,
) -> Result<Noted<Vec<Vec<Step>>>, Error> {
    lines(text, "steps", limit, |words| rest_of_line(words, allowed))
}

/// A stage for each line `K STEP...`, in a text of up to `limit` words.
pub fn stages(text: impl Read, allowed: Allowed, limit: usize) -> Result<Noted<Vec<Stage>>, Error> {
    lines(text, "stages", limit, |words| {
        let word = words.next_word()?.unwrap_or_default();
        let times = notation::bounded(word, 0..=u64::MAX.into()).map_err(|(span, problem)| {
            let help = "a stage is how many steps to take and then the steps, as in `3 x+1..6`";
            words.error(span, &problem).with_help(help)
        })?;
        let steps = rest_of_line(words, allowed)?;
        if steps.is_empty() {
            return Err(words.error(usize::MAX..usize::MAX, "this stage has no steps"));
        }
        Ok((times as u64, steps))
    })
}

/// What `read_line` makes of each line of a text of `what`.
fn lines<T>(
    text: impl Read,
    what: &str,
    limit: usize,
    read_line: impl Fn(&mut Words) -> Result<T, Error>,
) -> Result<Noted<Vec<T>>, Error> {
    let mut words = Words::new(text, limit)?;
    let mut lines = Vec::new();
    while words.next_line()? {
        lines.push(read_line(&mut words)?);
    }
    if lines.is_empty() {
        return Err(words.error(0..0, &format!("the input has no {what}")));
    }
    Ok(Noted::new(lines, words.notes().to_vec()))
}

fn rest_of_line(words: &mut Words, allowed: Allowed) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::with_capacity(1);
    while let Some(word) = words.next_word()? {
        let step = allowed.parse(word);
        steps.push(step.map_err(|(span, problem)| words.error(span, &problem))?);
    }
    Ok(steps)
}
