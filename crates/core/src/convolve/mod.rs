//! Products and powers of polynomials.
//!
//! A `product` is done by the `schoolbook` or by transforms, whichever has the lower `cost`. A
//! transform works on `residues` modulo up to six primes, which `garner` joins again. A `power` is
//! an addition `chain` of such products, run by the `evaluator`, unless `chirp` or `support` has a
//! short cut. `exact` builds products of big integers on the same transforms.

mod arithmetic;
mod chain;
mod chirp;
mod convert;
mod convolver;
mod cost;
#[cfg(test)]
mod cutoffs;
mod evaluator;
mod exact;
mod garner;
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
