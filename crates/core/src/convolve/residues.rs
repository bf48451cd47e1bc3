//! Polynomials held modulo several primes at once, and their products.

use super::cost;
use super::garner::Garner;
use crate::ntt::{self, ROW, Transform, pointwise};
use crate::simd::Isa;
use crate::workers::Workers;

/// A polynomial modulo each prime in use: its coefficients, or after
/// [`forward`](Arithmetic::forward) its points.
pub(super) struct Residues<'a> {
    pub parts: Vec<Part<'a>>,
    /// The number of coefficients.
    pub len: usize,
}

impl Residues<'_> {
    /// Adds zero coefficients up to `len`.
    pub fn pad(&mut self, len: usize) {
        self.parts
            .iter_mut()
            .for_each(|part| part.buffer[self.len..len].fill(0));
        self.len = len;
    }
}

pub(super) struct Part<'a> {
    pub buffer: &'a mut [u32],
    /// What the values must be multiplied by to be true. Carrying it saves a pass a product.
    pub scale: u64,
}

/// A [workspace](super::workspace::Workspace), set up for one piece of work.
pub(super) struct Arithmetic<'a> {
    pub isa: Isa,
    /// One for each prime in use.
    pub transforms: &'a [Transform],
    pub garner: &'a Garner,
    pub workers: Workers<'a>,
    pub spare: Vec<&'a mut [u32]>,
}

impl<'a> Arithmetic<'a> {
    pub fn points(&self, a_len: usize, b_len: usize, cycle: usize) -> usize {
        cost::points(a_len, b_len, cycle, ntt::granule(self.isa))
    }

    /// Room for a polynomial of `len` coefficients, holding whatever it held before.
    pub fn blank(&mut self, len: usize) -> Residues<'a> {
        let buffers = self.spare.drain(self.spare.len() - self.transforms.len()..);
        Residues {
            parts: buffers.map(|buffer| Part { buffer, scale: 1 }).collect(),
            len,
        }
    }

    pub fn recycle(&mut self, residues: Residues<'a>) {
        self.spare
            .extend(residues.parts.into_iter().map(|part| part.buffer));
    }

    /// A copy of the first `count` values.
    pub fn duplicate(&mut self, source: &Residues<'_>, count: usize) -> Residues<'a> {
        let mut copy = self.blank(source.len);
        let workers = self.workers;
        workers.for_each(
            copy.parts.iter_mut().zip(&source.parts),
            |(copy, source)| {
                copy.scale = source.scale;
                workers.copy(&mut copy.buffer[..count], &source.buffer[..count]);
            },
        );
        copy
    }

    pub fn forward(&mut self, residues: &mut Residues<'_>, points: usize) {
        let (len, parts) = (residues.len, residues.parts.iter_mut().zip(self.transforms));
        let workers = self.workers;
        workers.for_each(parts, |(part, transform)| {
            transform.forward(part.buffer, len, points, workers)
        });
    }

    /// From points to the coefficients, below 2p, of a·b (or a²) modulo x^cycle − 1.
    pub fn multiply(&mut self, a: &mut Residues<'_>, b: Option<&Residues<'_>>, cycle: usize) {
        let b_len = b.map_or(a.len, |b| b.len);
        let (isa, points) = (self.isa, self.points(a.len, b_len, cycle));
        let unwrapped = cost::product_len(a.len, b_len, points);
        a.len = unwrapped.min(cycle);
        let parts = a.parts.iter_mut().zip(self.transforms).enumerate();
        let workers = self.workers;
        workers.for_each(parts, |(index, (a, transform))| {
            let (b, p) = (b.map(|b| &b.parts[index]), transform.modulus);
            let scale = transform.multiply(a.buffer, b.map(|b| &*b.buffer), points, workers);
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
    }
}
