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

use ring::Ring;
