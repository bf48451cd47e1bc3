//! Only residues modulo 9 matter, so one table of nine costs answers every query.

use castout_core::{Options, Reach, Result, Step, Table};

use super::shape::{MODULUS, V, X};
use crate::task::Solver;
use crate::{Answer, FieldId};

const EVERY_RESIDUE: u16 = (1 << MODULUS) - 1;

#[derive(Default)]
pub(super) struct Residues {
    /// Bit r is set if some value has residue r.
    values: u16,
    /// The residue of each query, and a space. A cheapest path among nine residues has at most
    /// eight steps, so each answer is one digit and takes its query's place.
    starts: Vec<[u8; 2]>,
}

/// The steps that values with these residues allow.
pub(super) fn steps(residues: impl Iterator<Item = u64>) -> Vec<Step> {
    residues
        .flat_map(|r| [Step::add(r), Step::multiply(r)])
        .collect()
}

/// The cheapest way to 0 from every residue.
pub(super) fn table(steps: &[Step], options: &Options) -> Result<Table> {
    Reach::new(MODULUS, steps)?
        .with_options(options.clone())
        .to(0)
}

impl Solver for Residues {
    fn take(&mut self, field: FieldId, values: &[u64]) {
        let residues = values.iter().map(|value| (value % MODULUS) as u8);
        match field {
            V if self.values != EVERY_RESIDUE => {
                self.values = residues.fold(self.values, |set, r| set | (1 << r))
            }
            X => self.starts.extend(residues.map(|r| [r, b' '])),
            _ => {}
        }
    }

    fn finish(self: Box<Self>, options: &Options) -> Result<Answer> {
        let residues = (0..MODULUS).filter(|r| self.values & (1 << r) != 0);
        let table = table(&steps(residues), options)?;
        let answers: [u8; MODULUS as usize] = std::array::from_fn(|x| {
            let cost = table
                .cost(x as u64)
                .expect("a product and some additions always reach 0");
            b'0' + cost as u8
        });
        let mut starts = self.starts;
        for [start, _] in &mut starts {
            *start = answers[usize::from(*start)];
        }
        let mut text = starts.into_flattened();
        text.pop();
        text.push(b'\n');
        Ok(Answer::new(move |out| out.write_all(&text)))
    }
}
