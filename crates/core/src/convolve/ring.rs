//! The coefficients' modulus, and the choices that follow from it.

use super::cost::{self, Method};
use crate::modular::Modulus;
use crate::ntt::PRIMES;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ring {
    pub q: Modulus,
    /// Overrides the choice of method, for tests and benchmarks.
    pub forced: Option<Method>,
}

impl Ring {
    /// Whether products can stay modulo the one prime, with no residues to join.
    pub fn is_transform_prime(self) -> bool {
        self.q.get() == u64::from(PRIMES[0].value)
    }

    /// The primes for sums of `terms` products of numbers up to these bounds.
    pub fn primes(self, a_bound: u64, b_bound: u64, terms: usize) -> usize {
        if self.is_transform_prime() {
            1
        } else {
            cost::primes_for((a_bound as f64 * b_bound as f64).log2(), terms)
        }
    }
}
