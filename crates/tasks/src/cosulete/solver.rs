//! The baskets are the groups of a [`Splitter`].

use castout_core::{Options, Result, Splitter};

use super::shape::{A, X};
use crate::answer::Output;
use crate::task::Solver;
use crate::{Answer, FieldId};

pub(super) const OUTPUT: Output = Output::Column;

#[derive(Default)]
pub(super) struct Game {
    balls: Vec<u64>,
    divisors: Vec<u64>,
}

impl Solver for Game {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        match field {
            A => self.balls.extend_from_slice(values),
            X => self.divisors.extend_from_slice(values),
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Answer> {
        let rounds = Splitter::new(self.balls)
            .with_options(options.clone())
            .split_all(&self.divisors)?;
        Ok(Answer::new(move |out| {
            OUTPUT.write(out, rounds.iter().map(|round| round.thrown as u64))
        }))
    }
}
