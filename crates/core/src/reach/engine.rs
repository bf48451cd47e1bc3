//! What every method works from.

use std::sync::Arc;

use super::dense::expand::{Cutoffs, Direction};
use super::dense::sweep::Sweep;
use super::moves::Moves;
use crate::Options;

/// The graph and the settings. Cloning is cheap.
#[derive(Clone, Debug)]
pub(super) struct Engine {
    pub moves: Arc<Moves>,
    pub options: Options,
    pub cutoffs: Cutoffs,
}

impl Engine {
    pub fn new(moves: Moves, options: Options) -> Self {
        Self {
            moves: Arc::new(moves),
            options,
            cutoffs: Cutoffs::MEASURED,
        }
    }

    pub fn sweep<'a>(
        &'a self,
        direction: Direction,
        origin: u64,
        wanted: Option<&'a [u64]>,
    ) -> Sweep<'a> {
        let origin = self.moves.modulus.reduce(origin);
        Sweep {
            moves: &self.moves,
            cutoffs: self.cutoffs,
            direction,
            origin,
            wanted,
        }
    }
}
