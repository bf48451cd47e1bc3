//! From numbers to their residues, and back.

use bytemuck::Pod;

use super::arithmetic::Arithmetic;
use super::garner::{self, Factors, PIECE, Piece};
use super::residues::Residues;
use crate::Result;
use crate::memory::{try_with_capacity, try_zeroed};
use crate::modular::Modulus;
use crate::ntt::{PRIMES, pointwise};
use crate::simd::Isa;

/// The vector arithmetic works modulo any number below this. Any value below it is also under 2p
/// for each prime p.
const LANE_MODULUS: u64 = 1 << 30;

/// A signed 192-bit number, the lowest word first.
pub(super) type Triple = [u64; 3];

impl<'a> Arithmetic<'a> {
    /// The residues of any values, below 2p.
    pub fn load(&mut self, values: &[u64]) -> Residues<'a> {
        let (isa, mut residues) = (self.isa, self.blank(values.len()));
        let pieces = Piece::all(&mut residues).zip(values.chunks(PIECE));
        self.workers.for_each(pieces, |(mut piece, values)| {
            scatter(isa, values, &mut piece)
        });
        residues
    }

    /// Reduces the coefficients modulo `q`, so that they can be multiplied again.
    pub fn reduce(&self, residues: &mut Residues<'_>, q: Modulus) {
        let (isa, garner, places) = (self.isa, self.garner.scaled(residues), garner::places(q));
        self.workers.for_each(Piece::all(residues), |mut piece| {
            garner.digits(isa, &mut piece);
            let values = &mut [0; PIECE][..piece.parts()[0].len()];
            gather(isa, &mut piece, q, &places, values);
            scatter(isa, values, &mut piece);
        });
        residues.parts.iter_mut().for_each(|part| part.scale = 1);
    }

    /// The coefficients modulo `q`.
    pub fn unload(&mut self, residues: Residues<'a>, q: Modulus) -> Result<Vec<u64>> {
        let (isa, places) = (self.isa, garner::places(q));
        self.unload_with(residues, |digits, values| {
            gather(isa, digits, q, &places, values)
        })
    }

    /// The coefficients themselves, whose size must be under a quarter of the primes' product.
    pub fn unload_signed(&mut self, residues: Residues<'a>) -> Result<Vec<Triple>> {
        self.unload_with(residues, |digits, values| {
            let Some((top, lower)) = digits.parts().split_last() else {
                return;
            };
            let top_prime = i64::from(PRIMES[lower.len()].value);
            for (index, value) in values.iter_mut().enumerate() {
                let top = i64::from(top[index]);
                let top = if 2 * top > top_prime {
                    top - top_prime
                } else {
                    top
                };
                *value = [top, top >> 63, top >> 63].map(i64::cast_unsigned);
                for (digits, prime) in lower.iter().zip(PRIMES).rev() {
                    let mut carry = u128::from(digits[index]);
                    for word in &mut *value {
                        carry += u128::from(*word) * u128::from(prime.value);
                        (*word, carry) = (carry as u64, carry >> 64);
                    }
                }
            }
        })
    }

    fn unload_with<T: Pod + Send>(
        &mut self,
        mut residues: Residues<'a>,
        from_digits: impl Fn(&mut Piece<'_>, &mut [T]) + Sync,
    ) -> Result<Vec<T>> {
        let (isa, garner) = (self.isa, self.garner.scaled(&residues));
        let len = residues.len;
        let mut pieces = Piece::all(&mut residues);
        let mut fill = |values: &mut [T]| {
            let pieces = values.chunks_mut(PIECE).zip(&mut pieces);
            self.workers.for_each(pieces, |(values, mut piece)| {
                garner.digits(isa, &mut piece);
                from_digits(&mut piece, values);
            });
        };
        let mut values;
        if self.workers.is_parallel() {
            // The threads share the page faults.
            values = try_zeroed(len)?;
            fill(&mut values);
        } else {
            // Each piece is cleared just before it is filled, while in cache.
            values = try_with_capacity(len)?;
            for start in (0..len).step_by(PIECE) {
                values.resize(len.min(start + PIECE), T::zeroed());
                fill(&mut values[start..]);
            }
        }
        drop(pieces);
        self.recycle(residues);
        Ok(values)
    }
}

/// From numbers to their residues, below 2p, modulo each prime.
fn scatter(isa: Isa, values: &[u64], piece: &mut Piece<'_>) {
    // Copies one 32-bit half of each value, and returns the bitwise OR of all the values.
    let halves = |target: &mut [u32], shift: u32| {
        isa.run(
            #[inline(always)]
            move || {
                let mut bits = 0;
                for (half, &value) in target.iter_mut().zip(values) {
                    *half = (value >> shift) as u32;
                    bits |= value;
                }
                bits
            },
        )
    };
    let mut bits = 0;
    for part in piece.parts() {
        bits = halves(part, 0);
    }
    if bits >= LANE_MODULUS {
        let mut high = [0; PIECE];
        halves(&mut high, 32);
        for (part, prime) in piece.parts().iter_mut().zip(PRIMES) {
            pointwise::combine(isa, prime.value, (part, 1), &[(&high, prime.radix())]);
        }
    }
}

/// From digits to numbers modulo `q`, given each digit's place value.
fn gather(isa: Isa, digits: &mut Piece<'_>, q: Modulus, places: &Factors, values: &mut [u64]) {
    let last = digits.parts().len() - 1;
    if q.get() >= LANE_MODULUS {
        let digits = digits.parts();
        for (index, value) in values.iter_mut().enumerate() {
            let terms = digits
                .iter()
                .zip(places)
                .map(|(digits, &place)| u128::from(digits[index]) * u128::from(place));
            *value = q.reduce_wide(terms.sum());
        }
        return;
    }
    if last > 0 || q.get() < PRIMES[0].value.into() {
        digits.combine(isa, q.get() as u32, last, places);
    }
    let reduced = &*digits.parts()[last];
    isa.run(
        #[inline(always)]
        || {
            values
                .iter_mut()
                .zip(reduced)
                .for_each(|(value, &reduced)| *value = reduced.into())
        },
    );
}
