//! What a convolver keeps between products: tables, memory and threads.

use std::fmt;

use super::arithmetic::Arithmetic;
use super::cost::{self, LONG_POINTS, PARALLEL_POINTS, PARALLEL_PRODUCTS};
use super::garner::Garner;
use crate::ntt::{self, Buffer, MAX_POINTS, PRIMES, Transform};
use crate::simd::Isa;
use crate::workers::{Pool, Workers};
use crate::{Error, Options, Result};

pub(super) struct Workspace {
    pub isa: Isa,
    transforms: Vec<Transform>,
    garner: Garner,
    /// Every polynomial's memory, in one piece so that they share huge pages.
    arena: Buffer,
    pool: Pool,
    parallel_points: usize,
}

impl Workspace {
    /// The workspace in `slot`, which is made at first use.
    pub fn in_slot<'a>(slot: &'a mut Option<Self>, options: &Options) -> Result<&'a mut Self> {
        match slot {
            Some(workspace) => Ok(workspace),
            None => Ok(slot.insert(Self::new(
                Isa::new(options.backend)?,
                options.threads,
                PARALLEL_POINTS,
            ))),
        }
    }

    pub fn new(isa: Isa, threads: usize, parallel_points: usize) -> Self {
        let (transforms, garner, arena) = Default::default();
        Self {
            isa,
            transforms,
            garner,
            arena,
            pool: Pool::new(threads),
            parallel_points,
        }
    }

    pub fn points(&self, a_len: usize, b_len: usize, cycle: usize) -> usize {
        cost::points(a_len, b_len, cycle, ntt::tile_len(self.isa))
    }

    /// Prepares the tables and buffers for `products` products of up to `points` points, modulo the
    /// first `primes` primes, with `held` polynomials alive at once.
    pub fn arithmetic(
        &mut self,
        primes: usize,
        points: usize,
        held: usize,
        products: usize,
    ) -> Result<Arithmetic<'_>> {
        if points > MAX_POINTS {
            return Err(Error::TooLarge {
                what: "the length of a product",
                limit: MAX_POINTS as u64,
            });
        }
        for &prime in PRIMES[..primes].iter().skip(self.transforms.len()) {
            self.transforms.push(Transform::new(self.isa, prime));
            self.garner.add(prime);
        }
        for transform in &mut self.transforms[..primes] {
            transform.reserve(points)?;
        }
        let size = points.next_power_of_two();
        let len = size.saturating_mul(primes * held);
        if self.arena.len() < len {
            // The old memory is freed first, so that the two are never held together.
            self.arena = Buffer::default();
            self.arena = Buffer::new(len)?;
        }
        let work = (primes * points).saturating_mul(products.min(PARALLEL_PRODUCTS));
        let wants_threads =
            work >= self.parallel_points && (work >= LONG_POINTS || !self.pool.is_crowded_out());
        Ok(Arithmetic {
            isa: self.isa,
            transforms: &self.transforms[..primes],
            garner: &self.garner,
            workers: match wants_threads {
                true => self.pool.workers(),
                false => Workers::ONE,
            },
            spare: self.arena[..len].chunks_exact_mut(size).rev().collect(),
        })
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("isa", &self.isa)
            .finish_non_exhaustive()
    }
}
