//! Garner's form of the Chinese remainder theorem.
//!
//! With P(i) the product of the first i primes, a number is Σ d(i)·P(i) for digits d(i) below
//! prime i. Each digit is a combination of its residue and the digits before it, so all of this
//! runs on vectors.

use super::residues::Residues;
use crate::modular::Modulus;
use crate::ntt::{PRIMES, Prime, ROW, pointwise};
use crate::simd::Isa;

/// The coefficients in a piece, few enough that all its residues stay in cache.
pub(super) const PIECE: usize = 2048;

/// The same coefficients modulo each prime in use, in whole rows.
pub(super) struct Piece<'a> {
    parts: [&'a mut [u32]; PRIMES.len()],
    primes: usize,
}

/// A factor for each prime.
pub(super) type Factors = [u64; PRIMES.len()];

impl<'a> Piece<'a> {
    pub fn all(residues: &'a mut Residues<'_>) -> impl Iterator<Item = Self> {
        let (len, primes) = (residues.len.next_multiple_of(ROW), residues.parts.len());
        let mut parts = residues
            .parts
            .iter_mut()
            .map(|part| &mut part.buffer[..len]);
        let mut chunks = PRIMES.map(|_| parts.next().unwrap_or_default().chunks_mut(PIECE));
        (0..len.div_ceil(PIECE)).map(move |_| Self {
            parts: chunks
                .each_mut()
                .map(|chunks| chunks.next().unwrap_or_default()),
            primes,
        })
    }

    pub fn parts(&mut self) -> &mut [&'a mut [u32]] {
        &mut self.parts[..self.primes]
    }

    /// part `last` ← Σ factor·part over the parts up to `last`, modulo `p`.
    pub fn combine(&mut self, isa: Isa, p: u32, last: usize, factors: &Factors) {
        let (before, rest) = self.parts.split_at_mut(last);
        let mut terms = [(&[][..], 0); PRIMES.len()];
        for ((term, part), &factor) in terms.iter_mut().zip(&*before).zip(factors) {
            *term = (part, factor);
        }
        pointwise::combine(isa, p, (rest[0], factors[last]), &terms[..last]);
    }
}

/// For each prime in use, the factors that give its digit.
#[derive(Default)]
pub(super) struct Garner(Vec<Factors>);

impl Garner {
    /// Adds the factors for the next prime.
    pub fn add(&mut self, prime: Prime) {
        // d(i) = (residue − Σ d(j)·P(j)) / P(i).
        let (p, i) = (prime.modulus(), self.0.len());
        let places = places(p);
        let inverse = p.pow(places[i], p.get() - 2);
        let mut factors = places.map(|place| p.sub(0, p.mul(place, inverse)));
        factors[i] = inverse;
        self.0.push(factors);
    }

    /// A copy whose factors also apply the pending scale of each part of `residues`.
    pub fn scaled(&self, residues: &Residues<'_>) -> Self {
        let rows =
            self.0
                .iter()
                .zip(&residues.parts)
                .enumerate()
                .map(|(i, (&(mut factors), part))| {
                    factors[i] = factors[i] * part.scale % u64::from(PRIMES[i].value);
                    factors
                });
        Self(rows.collect())
    }

    /// Replaces residues by digits.
    pub fn digits(&self, isa: Isa, piece: &mut Piece<'_>) {
        for (i, factors) in self.0.iter().enumerate() {
            piece.combine(isa, PRIMES[i].value, i, factors);
        }
    }
}

/// Each P(i), modulo `q`.
pub(super) fn places(q: Modulus) -> Factors {
    let mut next = q.reduce(1);
    PRIMES.map(|prime| {
        let place = next;
        next = q.mul(place, prime.value.into());
        place
    })
}
