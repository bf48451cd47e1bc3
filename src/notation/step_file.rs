//! Reading a file of steps or of stages.

use std::io::Read;

use castout_core::Step;
use castout_tasks::read::{Error, Noted, Words};

use crate::word::{bounded, parse};

/// How many steps to take, and the steps to choose from.
pub type Stage = (u64, Vec<Step>);

/// The steps on each line, in a text of up to `limit` words.
pub fn steps(text: impl Read, limit: usize) -> Result<Noted<Vec<Vec<Step>>>, Error> {
    lines(text, "steps", limit, rest_of_line)
}

/// A stage for each line `K STEP...`, in a text of up to `limit` words.
pub fn stages(text: impl Read, limit: usize) -> Result<Noted<Vec<Stage>>, Error> {
    lines(text, "stages", limit, |words| {
        let word = words.next_word()?.unwrap_or_default();
        let times = bounded(word, 0..=u64::MAX.into()).map_err(|(span, problem)| {
            let help = "a stage is how many steps to take and then the steps, as in `3 x+1..6`";
            words.error(span, &problem).with_help(help)
        })?;
        let steps = rest_of_line(words)?;
        if steps.is_empty() {
            return Err(words.error(usize::MAX..usize::MAX, "this stage has no steps"));
        }
        Ok((times as u64, steps))
    })
}

/// Calls `read_line` on each line. `what` names the contents, for the error if there are none.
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

fn rest_of_line(words: &mut Words) -> Result<Vec<Step>, Error> {
    let mut steps = Vec::with_capacity(1);
    while let Some(word) = words.next_word()? {
        let step = parse(word);
        steps.push(step.map_err(|(span, problem)| words.error(span, &problem))?);
    }
    Ok(steps)
}
