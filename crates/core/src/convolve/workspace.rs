//! Polynomials held modulo several primes at once, and the tables and buffers that serve them.

use std::fmt;

use super::cost::{self, PARALLEL_POINTS};
use super::garner::Garner;
use crate::ntt::{self, Buffer, MAX_POINTS, PRIMES, ROW, Transform, pointwise};
use crate::simd::Isa;
use crate::workers::Pool;
use crate::{Error, Options, Result};

/// A polynomial modulo each prime in use: its coefficients, or after
/// [`forward`](Workspace::forward) its points.
pub(super) struct Residues {
    pub parts: Vec<Part>,
    /// The number of coefficients.
    pub len: usize,
}

impl Residues {
    /// Adds zero coefficients up to `len`.
    pub fn pad(&mut self, len: usize) {
        self.parts
            .iter_mut()
            .for_each(|part| part.buffer[self.len..len].fill(0));
        self.len = len;
    }
}

pub(super) struct Part {
    pub buffer: Buffer,
    /// What the values must be multiplied by to be true. Carrying it saves a pass a product.
    pub scale: u64,
}

pub(super) struct Workspace {
    pub isa: Isa,
    pub transforms: Vec<Transform>,
    pub garner: Garner,
    pub pool: Pool,
    /// Whether the work in hand is worth threads.
    pub large: bool,
    parallel_points: usize,
    primes: usize,
    capacity: usize,
    spare: Vec<Buffer>,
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
        let (transforms, garner, spare) = Default::default();
        let pool = Pool::new(threads);
        Self {
            isa,
            transforms,
            garner,
            pool,
            large: false,
            parallel_points,
            primes: 0,
            capacity: 0,
            spare,
        }
    }

    pub fn points(&self, a_len: usize, b_len: usize, cycle: usize) -> usize {
        cost::points(a_len, b_len, cycle, ntt::granule(self.isa))
    }

    /// Gets ready for products of up to `points` points, modulo the first `primes` primes.
    pub fn prepare(&mut self, primes: usize, points: usize) -> Result<()> {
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
        (self.primes, self.capacity) = (primes, points.next_power_of_two());
        self.large = primes * points >= self.parallel_points;
        self.spare.retain(|buffer| buffer.len() >= self.capacity);
        Ok(())
    }

    /// Room for a polynomial of `len` coefficients, holding whatever it held before.
    pub fn blank(&mut self, len: usize) -> Result<Residues> {
        let part = |_| {
            let buffer = self
                .spare
                .pop()
                .map_or_else(|| Buffer::new(self.capacity), Ok)?;
            Ok(Part { buffer, scale: 1 })
        };
        Ok(Residues {
            parts: (0..self.primes).map(part).collect::<Result<_>>()?,
            len,
        })
    }

    pub fn recycle(&mut self, residues: Residues) {
        self.spare
            .extend(residues.parts.into_iter().map(|part| part.buffer));
    }

    /// A copy of the first `count` values.
    pub fn duplicate(&mut self, source: &Residues, count: usize) -> Result<Residues> {
        let mut copy = self.blank(source.len)?;
        self.pool.run(self.large, |workers| {
            workers.for_each(
                copy.parts.iter_mut().zip(&source.parts),
                |(copy, source)| {
                    copy.scale = source.scale;
                    workers.copy(&mut copy.buffer[..count], &source.buffer[..count]);
                },
            );
        });
        Ok(copy)
    }

    pub fn forward(&mut self, residues: &mut Residues, points: usize) {
        let (len, parts) = (
            residues.len,
            residues.parts.iter_mut().zip(&self.transforms),
        );
        self.pool.run(self.large, |workers| {
            workers.for_each(parts, |(part, transform)| {
                transform.forward(&mut part.buffer, len, points, workers)
            });
        });
    }

    /// From points to the coefficients, below 2p, of a·b (or a²) modulo x^cycle − 1.
    pub fn multiply(&mut self, a: &mut Residues, b: Option<&Residues>, cycle: usize) {
        let b_len = b.map_or(a.len, |b| b.len);
        let (isa, points) = (self.isa, self.points(a.len, b_len, cycle));
        let unwrapped = cost::product_len(a.len, b_len, points);
        a.len = unwrapped.min(cycle);
        let parts = a.parts.iter_mut().zip(&self.transforms).enumerate();
        self.pool.run(self.large, |workers| {
            workers.for_each(parts, |(index, (a, transform))| {
                let (b, p) = (b.map(|b| &b.parts[index]), transform.modulus);
                let scale =
                    transform.multiply(&mut a.buffer, b.map(|b| &b.buffer), points, workers);
                a.scale = p.mul(p.mul(a.scale, scale), b.map_or(a.scale, |b| b.scale));
                if let Some((low, high)) = a.buffer[..unwrapped].split_at_mut_checked(cycle) {
                    let rows = high.len() / ROW * ROW;
                    let pieces = low[..rows]
                        .chunks_mut(workers.share(rows))
                        .zip(high.chunks(workers.share(rows)));
                    workers.for_each(pieces, |(low, high)| {
                        pointwise::add(isa, transform.prime.value, low, high)
                    });
                    for (low, &high) in low[rows..].iter_mut().zip(&high[rows..]) {
                        *low = p.reduce(u64::from(*low) + u64::from(high)) as u32;
                    }
                }
            });
        });
    }

    /// [`Self::multiply`], from coefficients that are not needed again.
    pub fn product(&mut self, mut a: Residues, mut b: Option<Residues>, cycle: usize) -> Residues {
        let points = self.points(a.len, b.as_ref().map_or(a.len, |b| b.len), cycle);
        for operand in b.iter_mut().chain([&mut a]) {
            self.forward(operand, points);
        }
        self.multiply(&mut a, b.as_ref(), cycle);
        b.into_iter().for_each(|b| self.recycle(b));
        a
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace")
            .field("capacity", &self.capacity)
            .finish_non_exhaustive()
    }
}
