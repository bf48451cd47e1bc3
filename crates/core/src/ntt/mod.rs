//! The number-theoretic transform, written once for every back end.
//!
//! Node k of a binary tree holds a polynomial modulo x^s − w(k)², and its children 2k and 2k + 1
//! hold that polynomial modulo x^(s/2) − w(k) and x^(s/2) + w(k). The root is modulo x^s − 1, and
//! the leaves have 8 coefficients. A product of n coefficients is fixed by the first n values of
//! the leaves, its *points*, so only those are computed: the cost has no step at powers of two.

mod buffer;
mod butterfly;
mod field;
mod forward;
mod inverse;
mod layout;
mod pass;
pub(crate) mod pointwise;
mod prime;
#[cfg(test)]
mod tests;
mod tile;
mod top;
mod transform;
mod twiddles;

pub(crate) use buffer::Buffer;
pub(crate) use layout::{MAX_POINTS, ROW, tile_len};
pub(crate) use prime::{PRIMES, Prime};
pub(crate) use transform::Transform;
