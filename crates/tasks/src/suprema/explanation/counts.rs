//! The engine's tables of counts, which are exact if they fit 64 bits.

use castout_core::{Count, Options, Probability, Result};

use crate::explain::Request;
use crate::suprema::shape::{ANSWER_MODULUS, B, K, V};

/// Counts above the answer's modulus are found exactly only up to this many residues.
const MAX_RESIDUES_EXACT: usize = 100_000;
/// If the counts are not exact, their shares are found only up to this many residues.
const MAX_RESIDUES_FOR_SHARES: usize = 1000;

pub(super) struct Counts<'a> {
    /// How many values have each residue modulo B − 1.
    pub tally: Vec<u32>,
    pub times: u64,
    /// N^K, if the counts are exact. Otherwise they are modulo the answer's modulus.
    pub total: Option<u64>,
    /// For each residue, the sequences of K additions whose sum has it.
    pub last: Vec<u64>,
    /// The same for K − 1 additions, or for none if K is 0.
    pub previous: Vec<u64>,
    options: &'a Options,
}

impl<'a> Counts<'a> {
    pub fn new(request: &Request<'a>) -> Result<Self> {
        let input = request.input;
        let (values, modulus, times) = (input.values(V), input.number(B) - 1, input.number(K));
        let mut tally = vec![0; modulus as usize];
        for value in values {
            tally[(value % modulus) as usize] += 1;
        }
        // 1 is its own power, and any other number overflows by the 64th.
        let total = (values.len() as u64).checked_pow(times.min(64) as u32);
        let is_cheap = |&total: &u64| total < ANSWER_MODULUS || tally.len() <= MAX_RESIDUES_EXACT;
        let mut counts = Self {
            total: total.filter(is_cheap),
            tally,
            times,
            last: Vec::new(),
            previous: Vec::new(),
            options: request.options,
        };
        counts.last = counts.after(times)?;
        counts.previous = counts.after(times.saturating_sub(1))?;
        Ok(counts)
    }

    pub fn modulus(&self) -> u64 {
        self.tally.len() as u64
    }

    /// The residue that must be added to `number` to give the residue `target`.
    pub fn gap(&self, number: u64, target: u64) -> u64 {
        (target + self.modulus() - number % self.modulus()) % self.modulus()
    }

    /// The residues that some value has, each with how many do.
    pub fn residues(&self) -> impl Iterator<Item = (u64, u64)> {
        let counts = self.tally.iter().map(|&count| u64::from(count));
        (0..).zip(counts).filter(|&(_, count)| count > 0)
    }

    /// The table for `times` additions, at most K.
    pub fn after(&self, times: u64) -> Result<Vec<u64>> {
        // N^K is never 2^64 − 1, so that modulus leaves exact counts as they are.
        let answer_modulus = match self.total {
            Some(ANSWER_MODULUS..) => u64::MAX,
            _ => ANSWER_MODULUS,
        };
        Ok(self.count(times)?.modulo(answer_modulus)?.into_vec())
    }

    /// Each residue's share of all the sequences, where that is quick to find.
    pub fn shares(&self) -> Result<Option<Vec<f64>>> {
        if let Some(total) = self.total {
            let share = |&count: &u64| count as f64 / total as f64;
            return Ok(Some(self.last.iter().map(share).collect()));
        }
        if self.tally.len() > MAX_RESIDUES_FOR_SHARES {
            return Ok(None);
        }
        let shares = self.count(self.times)?.probability(7)?;
        Ok(Some(
            shares.as_slice().iter().map(Probability::to_f64).collect(),
        ))
    }

    fn count(&self, times: u64) -> Result<Count> {
        let count = Count::new(self.modulus())?.with_options(self.options.clone());
        Ok(count.tallied_additions(times, &self.tally))
    }
}
