//! Only residues modulo B − 1 matter, so one table of counts answers every query.

use castout_core::{Count, Options, Result};
use castout_pages::Pages;
use strength_reduce::StrengthReducedU32;

use super::shape::{ANSWER_MODULUS, B, K, V, X};
use crate::answer::Output;
use crate::task::Solver;
use crate::{Answer, FieldId};

pub(super) const OUTPUT: Output = Output::Column;

/// The limits on N and B keep counts and residues within 32 bits.
#[derive(Default)]
pub(super) struct Residues {
    times: u64,
    /// How many values have each residue modulo B − 1.
    tally: Pages<u32>,
    /// For each query so far, the residue that its additions must sum to; then room for more.
    targets: Pages<u32>,
    queries: usize,
}

fn zeroed(len: usize) -> Pages<u32> {
    Pages::zeroed(len).expect("memory for an input within the limits")
}

impl Residues {
    /// The places of `count` more targets. Room is not touched until it is used, so it grows fast.
    fn more_targets(&mut self, count: usize) -> &mut [u32] {
        let (old, new) = (self.queries, self.queries + count);
        if new > self.targets.len() {
            let mut grown = zeroed(if new < 1 << 20 { 32 * new } else { 2 * new });
            grown[..old].copy_from_slice(&self.targets[..old]);
            self.targets = grown;
        }
        self.queries = new;
        &mut self.targets[old..new]
    }
}

impl Solver for Residues {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        let modulus = self.tally.len() as u32;
        let divider = StrengthReducedU32::new(modulus.max(1));
        let residues = values.iter().map(|&value| match u32::try_from(value) {
            Ok(small) => small % divider,
            Err(_) => (value % u64::from(modulus)) as u32,
        });
        match field {
            B => self.tally = zeroed(values[0] as usize - 1),
            K => self.times = values[0],
            V => {
                let tally = &mut self.tally[..];
                residues.for_each(|v| tally[v as usize] += 1);
            }
            X => {
                for (target, x) in self.more_targets(values.len()).iter_mut().zip(residues) {
                    *target = if x == 0 { 0 } else { modulus - x };
                }
            }
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Answer> {
        let Self {
            times,
            mut tally,
            targets,
            queries,
        } = *self;
        let count = Count::new(tally.len() as u64)?
            .with_options(options.clone())
            .tallied_additions(times, &tally);
        let counts = count.modulo(ANSWER_MODULUS)?;
        // Queries read the counts at random, which is faster in the tally's 32 bits and huge pages.
        for (narrow, &ways) in tally.iter_mut().zip(counts.as_slice()) {
            *narrow = ways as u32;
        }
        Ok(Answer::new(move |out| {
            let (ways, targets) = (&tally[..], targets[..queries].iter());
            OUTPUT.write(out, targets.map(|&target| ways[target as usize].into()))
        }))
    }
}
