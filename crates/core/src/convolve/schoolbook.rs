//! The direct product, for polynomials with few non-zero terms.

use super::cost;
use super::operand::Operand;
use crate::Result;
use crate::job::Job;
use crate::memory::try_filled;
use crate::modular::Modulus;

/// a·b modulo x^cycle − 1, without trailing padding.
pub(super) fn product(
    job: &mut Job,
    q: Modulus,
    a: &Operand<'_>,
    b: &Operand<'_>,
    cycle: usize,
) -> Result<Vec<u64>> {
    let (a, b) = if a.terms < b.terms {
        (&b.values, &a.values)
    } else {
        (&a.values, &b.values)
    };
    let mut sums = try_filled(0, cost::product_len(a.len(), b.len(), cycle))?;
    let b_terms: Vec<_> = terms(b).collect();
    let row = cost::schoolbook_terms(q, b_terms.len() as f64);
    let fits_a_word = q.get() <= 1 << 32;
    for (i, a) in terms(a) {
        for &(j, b) in &b_terms {
            let sum = &mut sums[(i + j).min((i + j).wrapping_sub(cycle))];
            *sum = if fits_a_word {
                q.reduce(*sum + a * b)
            } else {
                q.add(*sum, q.mul(a, b))
            };
        }
        job.advance(row)?;
    }
    Ok(sums)
}

/// The non-zero coefficients, with their degrees.
pub(super) fn terms(values: &[u64]) -> impl Iterator<Item = (usize, u64)> {
    values
        .iter()
        .copied()
        .enumerate()
        .filter(|&(_, value)| value != 0)
}
