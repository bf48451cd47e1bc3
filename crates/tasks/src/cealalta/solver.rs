//! Only residues modulo 9 matter, so one table of nine costs answers every query.

use castout_core::{Options, Reach, Result, Step};

use super::{CEALALTA, MODULUS, V, X};
use crate::FieldId;
use crate::task::Solver;

const EVERY_RESIDUE: u16 = (1 << MODULUS) - 1;

#[derive(Default)]
pub(super) struct Residues {
    /// Bit r is set if some value has residue r.
    values: u16,
    starts: Vec<u8>,
}

impl Solver for Residues {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        let residues = values.iter().map(|value| (value % MODULUS) as u8);
        match field {
            V if self.values != EVERY_RESIDUE => {
                self.values = residues.fold(self.values, |set, r| set | (1 << r))
            }
            X => self.starts.extend(residues),
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Vec<u8>> {
        let residues = (0..MODULUS).filter(|r| self.values & (1 << r) != 0);
        let steps: Vec<Step> = residues
            .flat_map(|r| [Step::add(r), Step::multiply(r)])
            .collect();
        let table = Reach::new(MODULUS, &steps)?
            .with_options(options.clone())
            .to(0)?;
        let costs: [u64; MODULUS as usize] = std::array::from_fn(|x| {
            table
                .cost(x as u64)
                .expect("multiplying by a value and adding it eight times reaches 0")
        });
        Ok(CEALALTA
            .output
            .render(self.starts.iter().map(|&x| costs[usize::from(x)]), 1))
    }
}
