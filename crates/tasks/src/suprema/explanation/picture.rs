//! How the values and the sums spread over the residues.

use castout_core::Result;

use super::counts::Counts;
use crate::Locale;
use crate::explain::Bars;
use crate::explain::svg::Figure;
use crate::explain::words::say;

/// The bars of more sequences than this are percentages.
const MAX_COUNTED: u64 = 1000;

pub(super) fn values(counts: &Counts, locale: Locale) -> Figure {
    let bars = Bars {
        title: say!(
            locale,
            "Values with each residue",
            "Numărul de valori, după rest"
        ),
        unit: "",
        axis: locale.pick("residue", "rest"),
        first: 0,
        len: counts.tally.len(),
        value: &|residue| counts.tally[residue].into(),
        marked: &[],
        locale,
    };
    bars.draw(say!(
        locale,
        "The ways to reach each residue with one addition.",
        "În câte moduri se obține fiecare rest cu o singură adunare."
    ))
}

/// The sums of K values, with `targets` marked. Counts modulo a prime would draw only noise, so
/// there is no picture where the true shares are not known.
pub(super) fn sums(counts: &Counts, targets: &[usize], locale: Locale) -> Result<Option<Figure>> {
    let Some(shares) = counts.shares()? else {
        return Ok(None);
    };
    let (scale, unit) = match counts.total {
        Some(total @ ..=MAX_COUNTED) => (total as f64, ""),
        _ => (100.0, "%"),
    };
    let bars = Bars {
        title: say!(
            locale,
            "Sequences, by the residue of their sum",
            "Secvențe, după restul sumei"
        ),
        unit,
        axis: locale.pick("residue", "rest"),
        first: 0,
        len: shares.len(),
        value: &|residue| scale * shares[residue],
        marked: targets,
        locale,
    };
    let times = counts.times;
    Ok(Some(bars.draw(say!(
        locale,
        "All the sequences of length {times}. A triangle marks each residue that a query below needs.",
        "Toate secvențele de lungime {times}. Resturile căutate la întrebările de mai jos sunt \
         marcate cu un triunghi."
    ))))
}
