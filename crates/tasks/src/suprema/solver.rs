//! Only residues modulo B − 1 matter, so one table of counts answers every query.

use castout_core::{Count, Options, Result};

use super::{ANSWER_MODULUS, B, K, SUPREMA, V, X};
use crate::FieldId;
use crate::task::Solver;

#[derive(Default)]
pub(super) struct Residues {
    /// B − 1, whose limit keeps residues within 32 bits.
    modulus: u64,
    times: u64,
    values: Vec<u32>,
    starts: Vec<u32>,
}

impl Solver for Residues {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        let modulus = self.modulus;
        let residues = values.iter().map(|value| (value % modulus) as u32);
        match field {
            B => self.modulus = values[0] - 1,
            K => self.times = values[0],
            V => self.values.extend(residues),
            X => self.starts.extend(residues),
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Vec<u8>> {
        let Self {
            modulus,
            times,
            values,
            starts,
        } = *self;
        // The values are consumed here, so that their memory is free for the transform.
        let count = Count::new(modulus)?
            .with_options(options.clone())
            .additions(times, values.into_iter().map(u64::from));
        let ways = count.modulo(ANSWER_MODULUS)?.into_vec();
        drop(count);
        let missing = |x: u32| {
            if x == 0 {
                0
            } else {
                modulus as usize - x as usize
            }
        };
        Ok(SUPREMA
            .output
            .render(starts.iter().map(|&x| ways[missing(x)]), 9))
    }
}
