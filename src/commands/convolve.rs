//! `castout convolve`

use std::path::{Path, PathBuf};

use castout_core::{Convolver, ExactConvolver, Integer, Options};
use castout_tasks::read;

use crate::error::{Error, Result};
use crate::input::{self, Source};
use crate::notation;
use crate::rows::{self, Cell};

/// A coefficient as it is read, and as the engine takes it.
const BYTES_PER_COEFFICIENT: u64 = 48;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 1 -1 | castout convolve inputs/values.txt - --cyclic 4")]
pub struct Args {
    /// A file of coefficients from -2^63 to 2^64-1, the constant first; `-` is standard input
    a: PathBuf,
    /// Another such file
    b: PathBuf,
    /// Add degrees modulo M, which gives M coefficients
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    cyclic: Option<String>,
    /// Print the coefficients modulo Q [default: exact and signed]
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    answer_mod: Option<String>,
    /// Print one JSON object a coefficient
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let cycle = notation::optional("--cyclic", self.cyclic.as_deref(), 1)?;
        let cycle = cycle.map(|len| usize::try_from(len).unwrap_or(usize::MAX));
        match notation::optional("--answer-mod", self.answer_mod.as_deref(), 1)? {
            Some(modulus) => {
                let [a, b] = self.operands(options, |value| {
                    u64::try_from(value).unwrap_or_else(|_| value.rem_euclid(modulus.into()) as u64)
                })?;
                let mut convolver = Convolver::new(modulus)?.with_options(options.clone());
                self.print(match cycle {
                    Some(len) => convolver.cyclic(&a, &b, len),
                    None => convolver.linear(&a, &b),
                })
            }
            None => {
                let [a, b] = self.operands(options, Integer::from)?;
                let mut convolver = ExactConvolver::new().with_options(options.clone());
                self.print(match cycle {
                    Some(len) => convolver.cyclic(&a, &b, len),
                    None => convolver.linear(&a, &b),
                })
            }
        }
    }

    fn operands<T>(&self, options: &Options, convert: impl Fn(i128) -> T) -> Result<[Vec<T>; 2]> {
        input::refuse_stdin_twice([self.a.as_path(), &self.b])?;
        let limit = input::most_items(options, BYTES_PER_COEFFICIENT);
        let operand = |path: &Path, limit: usize| -> Result<Vec<T>> {
            let values = Source::open(path)?.parse(|text| read::signed(text, limit))?;
            let mut converted = Vec::new();
            converted.try_reserve_exact(values.len()).map_err(|_| {
                Error::new(format!(
                    "the system refused the memory for {}",
                    path.display()
                ))
            })?;
            converted.extend(values.iter().copied().map(&convert));
            Ok(converted)
        };
        let a = operand(&self.a, limit)?;
        let b = operand(&self.b, limit - a.len())?;
        Ok([a, b])
    }

    fn print(&self, product: castout_core::Result<Vec<impl Cell>>) -> Result {
        let advice = match (&self.cyclic, &self.answer_mod) {
            (Some(_), _) => Some("use a shorter --cyclic"),
            (None, None) => Some("ask for the product modulo a number with --answer-mod"),
            (None, Some(_)) => None,
        };
        let product = product.map_err(|error| Error::advised(&error, advice))?;
        rows::print(
            self.json,
            product.iter().enumerate(),
            |row, (degree, coefficient)| {
                if row.is_json() {
                    row.bare("degree", &degree);
                }
                row.field("coefficient", coefficient);
            },
        )
    }
}
