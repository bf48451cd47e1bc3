//! The passes, and the order in which they run.

mod arrange;
mod bulk;
mod compound;
mod joint;
mod remove;
mod residues;
mod single;

use super::search::{Search, Step};

type Pass = fn(&mut Search) -> Step;

/// A stage runs all its passes. If one of them succeeds, the first stage comes next.
const STAGES: &[&[Pass]] = &[
    &[
        arrange::normalise_graphs,
        remove::chunks,
        bulk::simplify,
        residues::reduce_lists,
        residues::lower_modulus,
    ],
    &[
        remove::chunks_by_other_meanings,
        remove::rows_and_columns,
        remove::saturated,
    ],
    &[
        single::lower_scalars,
        arrange::sort,
        bulk::lower_chunks,
        single::lower_each,
        joint::transfer,
    ],
    &[
        joint::lower_equal_values,
        joint::close_gaps,
        joint::divide,
        arrange::change_kinds,
    ],
    &[remove::every_chunk, single::try_simplest],
    &[compound::contract],
    &[compound::remove_two],
    &[compound::merge],
    &[arrange::swap],
    &[joint::lower_pairs],
    &[residues::lower_modulus_and_try_residues],
    &[compound::remove_and_change],
];

pub fn run(search: &mut Search) -> Step {
    let mut stalls = 0;
    loop {
        let (successes, size) = (search.successes, search.size());
        for stage in STAGES {
            for pass in *stage {
                search.check_stop()?;
                pass(search)?;
            }
            // Two values that bound each other can go down by tiny steps almost for ever. So every
            // fourth round that removes nothing goes on to the later stages.
            if search.successes > successes && (stalls % 4 < 3 || search.size() < size) {
                break;
            }
        }
        if search.successes == successes {
            return Ok(());
        }
        stalls = if search.size() < size { 0 } else { stalls + 1 };
    }
}
