//! Moves for lists whose values matter by their residues, which only a built-in task says.

use super::bulk::reduce;
use crate::input::Input;
use crate::model::{Modulus, Path, VariableId};
use crate::shrink::edit::{Cell, WHOLE};
use crate::shrink::limits::SMALL;
use crate::shrink::search::{Search, Step};

/// Carries a residue from an old modulus to a new one.
type Carry = fn(i128, i128, i128) -> i128;

/// As it is, as a distance below the modulus, as whichever of those is less, or as a share of it.
const CARRIES: [Carry; 4] = [
    |residue, _, _| residue,
    |residue, old, new| new - (old - residue) % old,
    |residue, old, new| match residue <= old / 2 {
        true => residue,
        false => new - (old - residue),
    },
    |residue, old, new| residue.saturating_mul(new) / old,
];

impl Input {
    /// The modulus of a variable's values.
    pub(super) fn modulus(&self, variable: VariableId) -> Option<i128> {
        let modulus = match self.shape.variables[variable].remarks.as_ref()?.modulus? {
            Modulus::Constant(modulus) => modulus.into(),
            Modulus::OneBelow(base) => self.value(base, &Path::default())? - 1,
        };
        (modulus > 0).then_some(modulus)
    }
}

/// Replaces each list's values by their residues.
pub fn reduce_lists(search: &mut Search) -> Step {
    for (id, scale) in search.plan.scales.iter().enumerate() {
        if let Some(modulus) = search.best.modulus(id) {
            search.attempt(|input| reduce(input, id, scale, modulus))?;
        }
    }
    Ok(())
}

/// Lowers a base that sets the modulus, and carries the residues along.
pub fn lower_modulus(search: &mut Search) -> Step {
    for (base, value) in lower_bases(search) {
        for carry in CARRIES {
            if search.attempt(|input| rebase(input, base, value, carry))? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Lowers a large modulus, and gives one value each residue in turn. This finds again a sum that
/// has to land on a multiple of the modulus.
pub fn lower_modulus_and_aim(search: &mut Search) -> Step {
    search.gamble(200, |search| {
        let mut cells = search.best.cells(&search.plan.values, WHOLE);
        cells.retain(|cell| search.best.modulus(cell.variable) >= Some(SMALL / 2));
        for (base, value) in lower_bases(search) {
            for cell in cells.iter().filter(|_| value <= SMALL / 2) {
                let simplest = search.scale(cell.variable).simplest();
                for &aim in simplest.iter().take(value as usize - 1) {
                    search.attempt(|input| {
                        rebase(input, base, value, CARRIES[0]);
                        cell.set(input, aim);
                    })?;
                }
            }
        }
        Ok(())
    })
}

/// The lower values to try for the base, if there is one.
fn lower_bases(search: &Search) -> Vec<(Cell, i128)> {
    let mut variables = search.best.shape.variables.iter();
    let modulus = variables.find_map(|variable| variable.remarks.as_ref()?.modulus);
    let (Some(Modulus::OneBelow(variable)), path) = (modulus, Path::default()) else {
        return Vec::new();
    };
    let (base, floor) = (Cell { variable, path }, search.scale(variable).floor());
    let old = floor + search.height(&base);
    let values = (floor..=SMALL / 2 + 2).chain([old.isqrt(), old / 2]);
    let values = values.filter(|value| (floor..old).contains(value));
    values.map(|value| (base, value)).collect()
}

fn rebase(input: &mut Input, base: Cell, value: i128, carry: Carry) {
    let shape = input.shape.clone();
    let old: Vec<_> = (0..shape.variables.len())
        .map(|id| input.modulus(id))
        .collect();
    base.set(input, value);
    for (id, variable) in shape.variables.iter().enumerate() {
        if let (Some(old), Some(new)) = (old[id], input.modulus(id)) {
            let floor = variable.bounds.low;
            let least = |residue: i128| floor + (residue - floor).rem_euclid(new);
            input.map(id, WHOLE, |value| least(carry(value % old, old, new)));
        }
    }
}
