//! A product modulo 10^9 + 7: `tfhe-ntt` modulo three primes, joined by Garner's formula.

use castout_pages::Pages;
use tfhe_ntt::prime32::Plan;

use crate::baseline::huge_pages;
use crate::inputs::{Q, power};

/// All below 2^30, where `tfhe-ntt` is fastest.
const PRIMES: [u64; 3] = [469_762_049, 754_974_721, 998_244_353];

/// Plans and buffers, for products of up to a given length.
pub struct ThreePrimes {
    plans: [Plan; 3],
    pages: Pages<u32>,
}

impl ThreePrimes {
    /// `size` is a power of two.
    pub fn new(size: usize) -> Self {
        Self {
            plans: PRIMES.map(|p| Plan::try_new(size, p as u32).expect("a size that p allows")),
            pages: huge_pages(4 * size),
        }
    }

    /// The coefficients are below Q.
    pub fn product(&mut self, a: &[u32], b: &[u32]) -> &[u32] {
        let size = self.plans[0].ntt_size();
        let mut buffers = self.pages.chunks_exact_mut(size);
        let [scratch, mut residues @ ..]: [&mut [u32]; 4] =
            std::array::from_fn(|_| buffers.next().expect("four buffers"));
        for (plan, product) in self.plans.iter().zip(&mut residues) {
            transform(plan, product, a);
            transform(plan, scratch, b);
            plan.mul_assign_normalize(product, scratch);
            plan.inv(product);
        }
        let [first, second, third] = residues;
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for ((first, &second), &third) in first.iter_mut().zip(&*second).zip(&*third) {
                    *first = garner(*first, second, third);
                }
            },
        );
        &first[..a.len() + b.len() - 1]
    }
}

fn transform(plan: &Plan, buffer: &mut [u32], values: &[u32]) {
    let p = plan.modulus();
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (slot, &value) in buffer.iter_mut().zip(values) {
                *slot = reduce_once(reduce_once(value, p), p);
            }
        },
    );
    buffer[values.len()..].fill(0);
    plan.fwd(buffer);
}

#[inline(always)]
fn garner(first: u32, second: u32, third: u32) -> u32 {
    const A: u64 = PRIMES[0];
    const B: u64 = PRIMES[1];
    const C: u64 = PRIMES[2];
    let [b, c, q] = [B as u32, C as u32, Q as u32];
    let middle = times::<{ power(A, B - 2, B) }, B>(second + b - first);
    let top =
        times::<{ power(A * B % C, C - 2, C) }, C>(third + 2 * c - first - times::<A, C>(middle));
    let sum = first + times::<A, Q>(middle) + times::<{ A * B % Q }, Q>(top);
    reduce_once(reduce_once(sum, q), q)
}

/// Shoup's multiplication by a constant, which the compiler turns into vector instructions.
#[inline(always)]
fn times<const FACTOR: u64, const MODULUS: u64>(value: u32) -> u32 {
    let quotient = ((u64::from(value) * ((FACTOR << 32) / MODULUS)) >> 32) as u32;
    let product = value.wrapping_mul(FACTOR as u32);
    reduce_once(
        product.wrapping_sub(quotient.wrapping_mul(MODULUS as u32)),
        MODULUS as u32,
    )
}

#[inline(always)]
fn reduce_once(value: u32, modulus: u32) -> u32 {
    value.min(value.wrapping_sub(modulus))
}
