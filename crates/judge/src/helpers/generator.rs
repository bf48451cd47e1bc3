//! A user's program that prints an input for a seed.

use std::path::Path;

use castout_shape::{Input, Shape};

use crate::content::Content;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::program::Runnable;
use crate::run::Setup;

/// The seed of the input numbered `draw`. Commands with neighbouring seeds get different ones.
pub fn seed_of_draw(seed: u64, draw: u64) -> u64 {
    seed.wrapping_mul(1_000_003).wrapping_add(draw)
}

pub struct Generator(Runnable);

impl Generator {
    pub fn prepare(path: &Path, options: &Options) -> Result<Self> {
        Runnable::helper(path, "generator", options).map(Self)
    }

    /// The program's own seed for a draw: 1, 2, 3 and so on for our seed 0. It fits an `int`.
    pub fn seed(seed: u64, draw: u64) -> u64 {
        seed_of_draw(seed, draw + 1) % (1 << 31)
    }

    /// The text for `seed`. With a shape it must be valid, and comes with its values.
    pub fn run(&self, seed: u64, shape: Option<&Shape>) -> Result<(Vec<u8>, Option<Input>)> {
        let command = format!("{} {seed}", self.0.path.display());
        let no_input = Content::empty();
        let setup = Setup {
            arguments: &[seed.to_string()],
            ..Setup::helper(&self.0, &no_input)
        };
        let execution = setup.execute()?;
        if let Some(failure) = execution.failure {
            return Err(Error {
                messages: Some(execution.stderr),
                ..Error::new(format!("the generator failed, as `{command}`: {failure}"))
            });
        }
        let text = (execution.output().read()).map_err(|error| self.0.cannot_run(error))?;
        let Some(shape) = shape else {
            return Ok((text, None));
        };
        let read = shape.read(&text[..]).map_err(|error| {
            Error::in_text(format!("the output of `{command}`"), error)
                .with_help("the generator and the task file must agree")
        })?;
        Ok((read.value.to_bytes(), Some(read.value)))
    }
}
