//! The valid sequences themselves, when they are few.

use castout_core::Result;
use dashu_int::UBig;

use super::counts::Counts;
use crate::explain::words::{digits, join, say, sum};
use crate::explain::{Page, Request};
use crate::suprema::shape::{B, V};

const MAX_SEQUENCES: u64 = 12;
/// Listing needs a table for each length, and a pass over the values for each addition.
const MAX_CELLS: u64 = 1_000_000;
/// In a longer sequence, a repeated value is written as a product.
const MAX_TERMS: u64 = 8;
const MAX_DIGITS: usize = 12;

/// A sequence: the indices of its values, each with how many times in a row it is chosen.
type Runs = Vec<(usize, u64)>;

/// Lists the sequences that start from `x` and sum to the residue `target`, if they are few.
pub(super) fn write(
    request: &Request,
    counts: &Counts,
    (x, target): (u64, u64),
    page: &mut Page,
) -> Result<()> {
    let (locale, base) = (request.locale, request.input.number(B));
    let values = request.input.values(V);
    let sequences = find(values, counts, target)?;
    if sequences.is_empty() {
        return Ok(());
    }
    page.paragraph(say!(
        locale,
        "The valid sequences, by their positions in v, with each result's digit sum in base {base}:",
        "Secvențele bune, date prin pozițiile din v, și suma cifrelor fiecărui rezultat în baza \
         {base}:"
    ));
    let row = |runs: &Runs| {
        let (mut positions, mut terms) = (Vec::new(), vec![x.to_string()]);
        let mut result = UBig::from(x);
        for &(index, times) in runs {
            let (position, value) = (index + 1, values[index]);
            result += UBig::from(value) * times;
            if counts.times > MAX_TERMS && times > 1 {
                positions.push(format!("{position} (×{times})"));
                terms.push(format!("{times} × {value}"));
            } else {
                positions.extend((0..times).map(|_| position.to_string()));
                terms.extend((0..times).map(|_| value.to_string()));
            }
        }
        let digits = digits(&result, base);
        let digit_sum = match digits.len() {
            ..=MAX_DIGITS => sum(&digits),
            _ => digits.iter().sum::<u64>().to_string(),
        };
        let addition = format!("{} = {result}", join(terms, " + "));
        vec![join(positions, ", "), addition, digit_sum]
    };
    let head = locale.pick(
        ["positions", "result", "digit sum"],
        ["poziții", "rezultat", "suma cifrelor"],
    );
    page.table(&head, sequences.iter().map(row));
    Ok(())
}

/// Every sequence that sums to `target`, in order, or none if that is too much to find or show.
fn find(values: &[u64], counts: &Counts, target: u64) -> Result<Vec<Runs>> {
    let is_few = (1..=MAX_SEQUENCES).contains(&counts.last[target as usize]);
    if counts.total.is_none() || !is_few {
        return Ok(Vec::new());
    }
    if values.len() == 1 {
        return Ok(vec![vec![(0, counts.times)]]);
    }
    let width = counts.modulus().max(values.len() as u64);
    if width.saturating_mul(counts.times) > MAX_CELLS {
        return Ok(Vec::new());
    }
    // A prefix is kept only if the table says that it can be finished, so there are always few.
    let mut prefixes = vec![(Runs::new(), target)];
    for left in (0..counts.times).rev() {
        let ways = counts.after(left)?;
        let mut longer = Vec::new();
        for (runs, missing) in &prefixes {
            for (index, &value) in values.iter().enumerate() {
                let missing = counts.gap(value, *missing);
                if ways[missing as usize] > 0 {
                    longer.push((extended(runs.clone(), index), missing));
                }
            }
        }
        prefixes = longer;
    }
    Ok(prefixes.into_iter().map(|(runs, _)| runs).collect())
}

fn extended(mut runs: Runs, index: usize) -> Runs {
    match runs.last_mut() {
        Some((last, times)) if *last == index => *times += 1,
        _ => runs.push((index, 1)),
    }
    runs
}
