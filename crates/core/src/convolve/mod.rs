//! Products and powers of polynomials.

mod chain;
mod chirp;
mod convert;
mod convolver;
mod cost;
#[cfg(test)]
mod cutoffs;
mod exact;
mod garner;
mod ladder;
mod operand;
mod power;
mod product;
mod residues;
mod ring;
mod schoolbook;
mod support;
#[cfg(test)]
mod tests;
mod workspace;

pub use convolver::Convolver;
pub use exact::ExactConvolver;

use crate::Result;
use crate::job::try_with_capacity;
use ring::Ring;

/// `values` with zeros up to `len`.
fn padded<T: Clone + Default>(mut values: Vec<T>, len: usize) -> Result<Vec<T>> {
    if values.len() < len {
        let mut longer = try_with_capacity(len)?;
        longer.append(&mut values);
        longer.resize(len, T::default());
        values = longer;
    }
    Ok(values)
}
