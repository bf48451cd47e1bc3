//! Only residues modulo B − 1 matter, so one table of counts answers every query.

use castout_core::{Count, Options, Result};

use super::{ANSWER_MODULUS, B, K, SUPREMA, V, X};
use crate::task::Solver;
use crate::{Answer, FieldId};

#[derive(Default)]
pub(super) struct Residues {
    times: u64,
    /// How many values have each residue modulo B − 1.
    tally: Vec<u64>,
    /// For each query, the residue that its additions must sum to. B's limit keeps it in 32 bits.
    targets: Vec<u32>,
}

impl Solver for Residues {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        let modulus = self.tally.len() as u32;
        let residues = values.iter().map(|&value| match u32::try_from(value) {
            Ok(small) => small % modulus,
            Err(_) => (value % u64::from(modulus)) as u32,
        });
        match field {
            B => self.tally = vec![0; values[0] as usize - 1],
            K => self.times = values[0],
            V => residues.for_each(|v| self.tally[v as usize] += 1),
            X => self
                .targets
                .extend(residues.map(|x| if x == 0 { 0 } else { modulus - x })),
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Answer> {
        let Self {
            times,
            tally,
            targets,
        } = *self;
        let count = Count::new(tally.len() as u64)?
            .with_options(options.clone())
            .tallied_additions(times, tally);
        let ways = count.modulo(ANSWER_MODULUS)?.into_vec();
        Ok(Answer::new(move |out| {
            SUPREMA
                .output
                .write(out, targets.iter().map(|&target| ways[target as usize]))
        }))
    }
}
