use super::expand::Direction;
use super::meter::Meter;
use super::tree::Tree;
use super::{Reach, Witness};
use crate::{Remedy, Result};

pub(super) fn answer(
    reach: &Reach,
    starts: &[u64],
    target: u64,
    _runs: bool,
) -> Result<Vec<Option<Witness>>> {
    let starts: Vec<u64> = starts
        .iter()
        .map(|&x| reach.moves.modulus.reduce(x))
        .collect();
    let sweep = reach.sweep(Direction::Backward, target, Some(&starts));
    let mut meter = Meter::start(
        &reach.options,
        Tree::estimate(&sweep),
        Remedy::SmallerModulus,
    )?;
    let (levels, tree) = Tree::grow(sweep, &mut meter)?;
    starts
        .iter()
        .map(|&x| tree.witness(&reach.moves, &levels, x))
        .collect()
}
