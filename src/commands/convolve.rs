//! `castout convolve`

use std::path::{Path, PathBuf};

use castout_core::{Convolver, ExactConvolver, Integer, Options};
use castout_tasks::read;

use crate::args::{allow_minus, optional_number};
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::io::input;
use crate::report::rows::{self, Cell};

#[derive(clap::Args)]
#[command(mut_args(allow_minus))]
#[command(after_help = "Example:\n  echo 1 -1 | castout convolve inputs/values.txt - --cyclic 4")]
pub struct Args {
    /// A file of coefficients from -2^63 to 2^64-1, the constant first; `-` is standard input
    a: PathBuf,
    /// Another such file
    b: PathBuf,
    /// Add degrees modulo M, which gives M coefficients
    #[arg(long, value_name = "M")]
    cyclic: Option<String>,
    /// Print the coefficients modulo Q [default: exact and signed]
    #[arg(long, value_name = "Q")]
    answer_mod: Option<String>,
    /// Print one JSON object a coefficient
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, options: &Options) -> Result {
        let cycle = optional_number("--cyclic", self.cyclic.as_deref(), 1)?;
        let cycle = cycle.map(|len| usize::try_from(len).unwrap_or(usize::MAX));
        let mut budget = Budget::new(options);
        match optional_number("--answer-mod", self.answer_mod.as_deref(), 1)? {
            Some(modulus) => {
                let [a, b] = self.operands(&mut budget, |value| {
                    // The engine would have to copy operands that are not reduced.
                    let reduced = u64::try_from(value).ok().filter(|&value| value < modulus);
                    reduced.unwrap_or_else(|| value.rem_euclid(modulus.into()) as u64)
                })?;
                let mut convolver = Convolver::new(modulus)?.with_options(budget.options());
                let linear_len = a.len() + b.len() - 1;
                let len = cycle.unwrap_or(linear_len);
                let refusal = |error| self.refusal(error, &budget, len, linear_len);
                self.print(convolver.cyclic(&a, &b, len).map_err(refusal)?)
            }
            None => {
                let [a, b] = self.operands(&mut budget, Integer::from)?;
                let mut convolver = ExactConvolver::new().with_options(budget.options());
                let linear_len = a.len() + b.len() - 1;
                let len = cycle.unwrap_or(linear_len);
                let refusal = |error| self.refusal(error, &budget, len, linear_len);
                if let Some(product) = convolver.cyclic_in_decimal(&a, &b, len).map_err(refusal)? {
                    return self.print(product);
                }
                self.print(convolver.cyclic(&a, &b, len).map_err(refusal)?)
            }
        }
    }

    /// Reads both lists. Neither is empty.
    fn operands<T>(&self, budget: &mut Budget, convert: impl Fn(i128) -> T) -> Result<[Vec<T>; 2]> {
        input::refuse_stdin_twice([self.a.as_path(), &self.b])?;
        let mut operand = |path: &Path| -> Result<Vec<T>> {
            let bytes_each = size_of::<i128>() + size_of::<T>();
            let values = budget.read(path, bytes_each, |text, limit| read::signed(text, limit))?;
            budget.reserve(values.len() * size_of::<T>());
            let mut converted = Vec::new();
            let refused = || format!("the system refused the memory for {}", path.display());
            (converted.try_reserve_exact(values.len())).map_err(|_| Error::new(refused()))?;
            converted.extend(values.iter().copied().map(&convert));
            Ok(converted)
        };
        Ok([operand(&self.a)?, operand(&self.b)?])
    }

    /// The product has `len` coefficients, and would have `linear_len` without `--cyclic`.
    fn refusal(
        &self,
        error: castout_core::Error,
        budget: &Budget,
        len: usize,
        linear_len: usize,
    ) -> Error {
        let residues_fit = (len as u64).saturating_mul(size_of::<u64>() as u64) <= budget.spare();
        let advice = if len / 2 >= linear_len {
            Some("leave out --cyclic, which only adds zeros to this product")
        } else if self.answer_mod.is_none() && residues_fit {
            Some("ask for the product modulo a number with --answer-mod")
        } else {
            None
        };
        Error::from_engine(&budget.restate(error), advice)
    }

    fn print(&self, product: impl IntoIterator<Item = impl Cell>) -> Result {
        let terms = product.into_iter().enumerate();
        rows::print(self.json, terms, |row, (degree, coefficient)| {
            if row.is_json() {
                row.unquoted("degree", &degree);
            }
            row.field("coefficient", &coefficient);
        })
    }
}
