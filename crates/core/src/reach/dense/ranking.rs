//! Chooses the witnesses of a forward search.
//!
//! Ties are broken at a witness's first step, so a residue's parent is the candidate whose own
//! witness comes first. The candidates' witnesses have the same length but may differ in cost, so
//! the search does not find them in that order. This replays it afterwards, a length at a time, and
//! ranks the witnesses of each length.

use super::bitset::{BitSet, Word, pack};
use super::expand::{EDGE_NANOS, WORD_NANOS};
use super::sweep::{Levels, Observer, Sweep};
use crate::Result;
use crate::job::Job;
use crate::memory::{try_filled, try_with_capacity};
use crate::reach::moves::{Class, Label, Moves};
use crate::reach::schedule::Turn;

/// Nanoseconds to sort a residue among its length and to link it.
pub(super) const RANK_NANOS: f64 = 170.0;

/// The levels of a search, and the turns that found each.
#[derive(Debug)]
pub(super) struct History {
    residues: Vec<u32>,
    turns: Vec<Turn>,
    /// Where each level starts in those two, and where the last ends.
    bounds: Vec<(usize, usize)>,
}

impl Observer for History {
    fn level(&mut self, residues: &[u32], turns: &[Turn], job: &mut Job) -> Result<()> {
        job.hold(size_of_val(turns) + size_of::<(usize, usize)>())?;
        self.residues.extend(residues);
        self.turns.extend(turns);
        self.bounds.push((self.residues.len(), self.turns.len()));
        Ok(())
    }
}

impl History {
    pub fn new(size: usize) -> Result<Self> {
        Ok(Self {
            residues: try_with_capacity(size)?,
            turns: Vec::new(),
            bounds: vec![(0, 0)],
        })
    }

    fn get(&self, level: u32) -> (&[u32], &[Turn]) {
        let (start, end) = (self.bounds[level as usize], self.bounds[level as usize + 1]);
        (&self.residues[start.0..end.0], &self.turns[start.1..end.1])
    }

    /// Gives `attach` each residue with the last map of its witness and its parent, parents first.
    pub fn rank(
        &self,
        sweep: &Sweep<'_>,
        levels: &Levels,
        job: &mut Job,
        mut attach: impl FnMut(u64, Label, u64),
    ) -> Result<()> {
        let (moves, packed) = (sweep.moves, sweep.cutoffs.packed_additions);
        let classes: Vec<PackedClass> = moves
            .classes
            .iter()
            .map(|class| PackedClass::new(moves, class, packed))
            .collect();
        let length = |level: &u32| levels.key_of_level(*level).length();
        let mut by_length: Vec<u32> = (1..self.bounds.len() as u32 - 1).collect();
        by_length.sort_unstable_by_key(length);

        // A residue's place among the witnesses of its length.
        let mut ranks = try_filled(0u32, sweep.size()?)?;
        let mut unlinked = BitSet::empty(moves.modulus.get())?;
        let (mut parents, mut children) = (Vec::new(), Vec::new());
        for layer in by_length.chunk_by(|a, b| length(a) == length(b)) {
            for &level in layer {
                let (residues, turns) = self.get(level);
                residues.iter().for_each(|&x| unlinked.insert(x.into()));
                parents.clear();
                for &(class, earlier) in turns {
                    parents.extend(
                        self.get(earlier)
                            .0
                            .iter()
                            .map(|&x| (ranks[x as usize], x, class)),
                    );
                }
                parents.sort_unstable_by_key(|parent| parent.0);
                job.spend(RANK_NANOS / 2.0 * (parents.len() + residues.len()) as f64)?;
                for &(rank, parent, class) in &parents {
                    if unlinked.len() == 0 {
                        break;
                    }
                    let link = |x: u64, label: Label| {
                        attach(x, label, parent.into());
                        children.push((rank, label.0, label.1 as u32, x as u32));
                    };
                    job.spend(classes[class as usize].take_neighbours(
                        moves,
                        parent.into(),
                        &mut unlinked,
                        link,
                    ))?;
                }
            }
            children.sort_unstable();
            for (rank, (.., x)) in children.drain(..).enumerate() {
                ranks[x as usize] = rank as u32;
            }
        }
        Ok(())
    }
}

/// A class of moves, laid out to be applied to one residue at a time.
struct PackedClass {
    /// Each packed addition's constant and place, rising.
    additions: Vec<(u64, u32)>,
    words: Vec<Word>,
    others: Vec<u32>,
}

impl PackedClass {
    fn new(moves: &Moves, class: &Class, packed_additions: usize) -> Self {
        let is_packed =
            |&index: &u32| class.additions >= packed_additions && moves.get(index).is_addition();
        let (packed, others): (Vec<u32>, _) = class.members.iter().copied().partition(is_packed);
        let mut additions: Vec<_> = packed
            .into_iter()
            .map(|index| (moves.get(index).constant, index))
            .collect();
        additions.sort_unstable();
        let mut words = Vec::new();
        pack(additions.iter().map(|addition| addition.0), &mut words);
        Self {
            additions,
            words,
            others,
        }
    }

    /// Takes the unlinked residues next to `x`, each with its first map, and returns the nanoseconds.
    fn take_neighbours(
        &self,
        moves: &Moves,
        x: u64,
        unlinked: &mut BitSet,
        mut link: impl FnMut(u64, Label),
    ) -> f64 {
        let addition = |y| {
            let constant = moves.modulus.sub(y, x);
            let at = self
                .additions
                .binary_search_by_key(&constant, |addition| addition.0);
            at.ok().map(|at| (self.additions[at].1, 0))
        };
        for &index in &self.others {
            for span in moves.get(index).image(x) {
                unlinked.take_span(span, |y| {
                    let label = (index, moves.get(index).offset(x, y));
                    link(y, addition(y).map_or(label, |other| label.min(other)));
                });
            }
        }
        unlinked.take_shifted(&self.words, x, |y| {
            addition(y).into_iter().for_each(|label| link(y, label))
        });
        EDGE_NANOS * self.others.len() as f64 + WORD_NANOS * self.words.len() as f64
    }
}
