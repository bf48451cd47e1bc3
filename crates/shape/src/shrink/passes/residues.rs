//! Passes for lists whose values matter only by their residues. Only a built-in task declares such
//! a modulus.

use super::bulk::reduce;
use crate::input::Input;
use crate::model::{Modulus, Path, VariableId};
use crate::shrink::edit::{Cell, WHOLE_FILE};
use crate::shrink::limits::SMALL;
use crate::shrink::search::{Search, Step};

/// Maps a residue from an old modulus to a new one.
type ResidueMap = fn(i128, i128, i128) -> i128;

/// These keep the residue itself, its distance below the modulus, whichever of those two is less,
/// or its ratio to the modulus.
const RESIDUE_MAPS: [ResidueMap; 4] = [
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

/// Lowers the base that sets the modulus, and maps the residues to the new modulus.
pub fn lower_modulus(search: &mut Search) -> Step {
    for (base, value) in lower_bases(search) {
        for map_residue in RESIDUE_MAPS {
            if search.attempt(|input| rebase(input, base, value, map_residue))? {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Lowers a large modulus, and gives one value each residue in turn. This finds again a sum that
/// has to land on a multiple of the modulus.
pub fn lower_modulus_and_try_residues(search: &mut Search) -> Step {
    search.with_run_limit(200, |search| {
        let mut cells = search.best.cells(&search.plan.values, WHOLE_FILE);
        cells.retain(|cell| search.best.modulus(cell.variable) >= Some(SMALL / 2));
        for (base, value) in lower_bases(search) {
            for cell in cells.iter().filter(|_| value <= SMALL / 2) {
                let simplest = search.scale(cell.variable).simplest();
                for &residue in simplest.iter().take(value as usize - 1) {
                    search.attempt(|input| {
                        rebase(input, base, value, RESIDUE_MAPS[0]);
                        cell.set(input, residue);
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
    let old = floor + search.steps_above_simplest(&base);
    let values = (floor..=SMALL / 2 + 2).chain([old.isqrt(), old / 2]);
    let values = values.filter(|value| (floor..old).contains(value));
    values.map(|value| (base, value)).collect()
}

fn rebase(input: &mut Input, base: Cell, value: i128, map_residue: ResidueMap) {
    let shape = input.shape.clone();
    let old: Vec<_> = (0..shape.variables.len())
        .map(|id| input.modulus(id))
        .collect();
    base.set(input, value);
    for (id, variable) in shape.variables.iter().enumerate() {
        if let (Some(old), Some(new)) = (old[id], input.modulus(id)) {
            let floor = variable.bounds.low;
            let least = |residue: i128| floor + (residue - floor).rem_euclid(new);
            input.map(id, WHOLE_FILE, |value| {
                least(map_residue(value % old, old, new))
            });
        }
    }
}
