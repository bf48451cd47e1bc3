//! `castout convolve`

use std::path::{Path, PathBuf};

use castout_core::{Convolver, ExactConvolver, Integer, Options};
use castout_tasks::read;

use crate::args::notation;
use crate::error::{Error, Result};
use crate::io::budget::Budget;
use crate::io::input;
use crate::report::rows::{self, Cell};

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
        // A list is never empty.
        let len = |a_len: usize, b_len: usize| cycle.unwrap_or(a_len + b_len - 1);
        let mut budget = Budget::new(options);
        match notation::optional("--answer-mod", self.answer_mod.as_deref(), 1)? {
            Some(modulus) => {
                let [a, b] = self.operands(&mut budget, |value| {
                    // Reduced here, they spare the engine a copy.
                    let reduced = u64::try_from(value).ok().filter(|&value| value < modulus);
                    reduced.unwrap_or_else(|| value.rem_euclid(modulus.into()) as u64)
                })?;
                let mut convolver = Convolver::new(modulus)?.with_options(budget.options());
                let product = convolver.cyclic(&a, &b, len(a.len(), b.len()));
                self.print(self.advised(&budget, product)?)
            }
            None => {
                let [a, b] = self.operands(&mut budget, Integer::from)?;
                let mut convolver = ExactConvolver::new().with_options(budget.options());
                let len = len(a.len(), b.len());
                let decimals = convolver.cyclic_in_decimal(&a, &b, len);
                if let Some(product) = self.advised(&budget, decimals)? {
                    return self.print(product);
                }
                self.print(self.advised(&budget, convolver.cyclic(&a, &b, len))?)
            }
        }
    }

    fn operands<T>(&self, budget: &mut Budget, convert: impl Fn(i128) -> T) -> Result<[Vec<T>; 2]> {
        input::refuse_stdin_twice([self.a.as_path(), &self.b])?;
        let mut operand = |path: &Path| -> Result<Vec<T>> {
            let bytes_each = size_of::<i128>() + size_of::<T>();
            let values = budget.read(path, bytes_each, |text, limit| read::signed(text, limit))?;
            budget.hold(values.len() * size_of::<T>());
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
        Ok([operand(&self.a)?, operand(&self.b)?])
    }

    fn advised<T>(&self, budget: &Budget, product: castout_core::Result<T>) -> Result<T> {
        let advice = (self.answer_mod.is_none())
            .then_some("ask for the product modulo a number with --answer-mod");
        product.map_err(|error| Error::advised(&budget.restate(error), advice))
    }

    fn print(&self, product: impl IntoIterator<Item = impl Cell>) -> Result {
        rows::print(
            self.json,
            product.into_iter().enumerate(),
            |row, (degree, coefficient)| {
                if row.is_json() {
                    row.bare("degree", &degree);
                }
                row.field("coefficient", &coefficient);
            },
        )
    }
}
