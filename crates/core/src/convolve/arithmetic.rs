//! Transforms and products of polynomials that are held modulo several primes.

use super::cost;
use super::garner::Garner;
use super::residues::{Part, Residues};
use crate::ntt::{self, ROW, Transform, pointwise};
use crate::simd::Isa;
use crate::workers::Workers;

/// The tables, buffers and threads that a [workspace](super::workspace::Workspace) lends to one
/// product or power.
pub(super) struct Arithmetic<'a> {
    pub isa: Isa,
    /// One for each prime in use.
    pub transforms: &'a [Transform],
    pub garner: &'a Garner,
    pub workers: Workers<'a>,
    pub spare: Vec<&'a mut [u32]>,
}

impl<'a> Arithmetic<'a> {
    /// Takes spare buffers for a polynomial of `len` coefficients. They are not cleared.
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
        self.workers.for_each(
            copy.parts.iter_mut().zip(&source.parts),
            |(copy, source)| {
                copy.scale = source.scale;
                self.workers
                    .copy(&mut copy.buffer[..count], &source.buffer[..count]);
            },
        );
        copy
    }

    pub fn forward(&self, residues: &mut Residues<'_>, points: usize) {
        let (len, parts) = (residues.len, residues.parts.iter_mut().zip(self.transforms));
        self.workers.for_each(parts, |(part, transform)| {
            transform.forward(part.buffer, len, points, self.workers)
        });
    }

    /// From points to the coefficients, below 2p, of a·b (or a²) modulo x^cycle − 1.
    pub fn multiply(&self, a: &mut Residues<'_>, b: Option<&Residues<'_>>, cycle: usize) {
        let b_len = b.map_or(a.len, |b| b.len);
        let points = cost::points(a.len, b_len, cycle, ntt::tile_len(self.isa));
        let unwrapped = cost::product_len(a.len, b_len, points);
        a.len = unwrapped.min(cycle);
        let parts = a.parts.iter_mut().zip(self.transforms).enumerate();
        self.workers.for_each(parts, |(index, (a, transform))| {
            let (b, p) = (b.map(|b| &b.parts[index]), transform.modulus);
            let scale = transform.multiply(a.buffer, b.map(|b| &*b.buffer), points, self.workers);
            a.scale = p.mul(p.mul(a.scale, scale), b.map_or(a.scale, |b| b.scale));
            if let Some((low, high)) = a.buffer[..unwrapped].split_at_mut_checked(cycle) {
                let rows = high.len() / ROW * ROW;
                let share = self.workers.share(rows);
                let pieces = low[..rows].chunks_mut(share).zip(high.chunks(share));
                self.workers.for_each(pieces, |(low, high)| {
                    pointwise::add(self.isa, transform.prime.value, low, high)
                });
                for (low, &high) in low[rows..].iter_mut().zip(&high[rows..]) {
                    *low = p.reduce(u64::from(*low) + u64::from(high)) as u32;
                }
            }
        });
    }
}
