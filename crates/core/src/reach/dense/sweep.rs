//! The search that gives every residue its level.

use std::ops::Range;

use super::bitset::{BitSet, Word};
use super::expand::{Cutoffs, Direction, EDGE_NANOS, Expansion, Frontier, UNREACHED, pack_level};
use crate::job::{Estimate, Job};
use crate::memory::try_zeroed;
use crate::reach::key::Key;
use crate::reach::moves::{Label, Moves};
use crate::reach::schedule::{Schedule, Turn};
use crate::{Error, Result};

/// Nanoseconds to record a residue that has been found.
const RESIDUE_NANOS: f64 = 15.0;
/// Nanoseconds for a class's turn on the heap.
const TURN_NANOS: f64 = 40.0;
/// Nanoseconds of turns between two calls of [`Observer::should_stop`].
const REVIEW_NANOS: f64 = 2e5;

/// What to search, and from where.
#[derive(Clone, Copy, Debug)]
pub(in crate::reach) struct Sweep<'a> {
    pub moves: &'a Moves,
    pub cutoffs: Cutoffs,
    pub direction: Direction,
    pub origin: u64,
    /// If given, the search stops once it has reached these.
    pub wanted: Option<&'a [u64]>,
}

/// Follows a sweep as it runs, to record witnesses or to stop it.
pub(in crate::reach) trait Observer {
    /// Going backward, `label` is the first map that takes `x` on to a level before its own.
    fn link(&mut self, _x: u64, _label: Label) {}

    /// The next level is complete, and was found by these turns.
    fn level(&mut self, _residues: &[u32], _turns: &[Turn], _: &mut Job) -> Result<()> {
        Ok(())
    }

    /// Called at intervals with the overhead of the turns so far, and about how many residues
    /// Dijkstra's search would have on its heap. A sweep that is stopped leaves levels unfinished.
    fn should_stop(&mut self, _nanos_a_residue: f64, _waiting: usize) -> bool {
        false
    }
}

/// The key of every residue.
#[derive(Clone, Debug)]
pub(in crate::reach) struct Levels {
    /// Each level with its bits inverted, so that untouched memory reads as [`UNREACHED`].
    of_residue: Vec<u32>,
    keys: Keys,
}

#[derive(Clone, Debug)]
enum Keys {
    /// Every step weighs the same, so a level's number is its length.
    Uniform {
        weight: Key,
        last: u32,
    },
    Listed(Vec<Key>),
}

impl Levels {
    #[inline]
    pub fn key(&self, x: u64) -> Option<Key> {
        let level = !self.of_residue[x as usize];
        (level != UNREACHED).then(|| self.key_of_level(level))
    }

    #[inline]
    pub fn key_of_level(&self, level: u32) -> Key {
        match &self.keys {
            Keys::Uniform { weight, .. } => weight.times(level),
            Keys::Listed(keys) => keys[level as usize],
        }
    }

    pub fn bytes(&self) -> usize {
        let keys = match &self.keys {
            Keys::Uniform { .. } => 0,
            Keys::Listed(keys) => size_of_val(&keys[..]),
        };
        keys + size_of_val(&self.of_residue[..])
    }

    pub fn largest_key(&self) -> Key {
        self.key_of_level(match &self.keys {
            Keys::Uniform { last, .. } => *last,
            Keys::Listed(keys) => keys.len() as u32 - 1,
        })
    }
}

impl Sweep<'_> {
    /// The usual cost. With many moves, a search mostly reaches every residue long before it has
    /// tried each move on each, so only 16 maps count here. The job stops a search that takes
    /// longer.
    pub fn estimate(&self) -> Estimate {
        let m = self.moves.modulus.get() as f64;
        let maps: f64 = self.moves.all.iter().map(|mv| mv.width as f64).sum();
        Estimate {
            nanos: m * (RESIDUE_NANOS + EDGE_NANOS * maps.min(16.0)),
            bytes: m * 8.4,
        }
    }

    /// The modulus, if a table can number its residues.
    pub fn size(&self) -> Result<usize> {
        let limit = u64::from(UNREACHED - 1);
        match self.moves.modulus.get() {
            m if m <= limit => Ok(m as usize),
            _ => Err(Error::TooLarge {
                what: "the modulus of a table",
                limit,
            }),
        }
    }

    pub fn run(self, job: &mut Job, observer: &mut impl Observer) -> Result<Levels> {
        let size = self.size()?;
        let mut search = Search {
            sweep: self,
            levels: try_zeroed(size)?,
            order: try_zeroed(size + 1)?,
            reached: 1,
            unreached: BitSet::full(size as u64)?,
            words: Vec::new(),
        };
        search.order[0] = self.origin as u32;
        search.unreached.take(self.origin);
        search.close_level(0, 0, job)?;
        observer.level(&search.order[..1], &[], job)?;
        let keys = match &self.moves.classes[..] {
            [class] => search.breadth_first(class.weight, job, observer)?,
            _ => search.cheapest_first(job, observer)?,
        };
        Ok(Levels {
            of_residue: search.levels,
            keys,
        })
    }
}

struct Search<'a> {
    sweep: Sweep<'a>,
    /// As in [`Levels`].
    levels: Vec<u32>,
    /// The first `reached` are the residues found so far, level by level.
    order: Vec<u32>,
    reached: usize,
    unreached: BitSet,
    words: Vec<Word>,
}

impl Search<'_> {
    fn breadth_first(
        &mut self,
        weight: Key,
        job: &mut Job,
        observer: &mut impl Observer,
    ) -> Result<Keys> {
        let members = &self.sweep.moves.classes[0].members;
        let (mut last, mut start) = (0, 0);
        while !self.is_done() {
            let end = self.reached;
            self.expand((0, last), start..end, members, job, observer)?;
            if self.reached == end {
                break;
            }
            self.close_level(last + 1, end, job)?;
            observer.level(&self.order[end..self.reached], &[(0, last)], job)?;
            (last, start) = (last + 1, end);
            if last % (REVIEW_NANOS / TURN_NANOS) as u32 == 0
                && observer.should_stop(TURN_NANOS * f64::from(last) / self.reached as f64, 0)
            {
                break;
            }
        }
        Ok(Keys::Uniform { weight, last })
    }

    fn cheapest_first(&mut self, job: &mut Job, observer: &mut impl Observer) -> Result<Keys> {
        let classes = &self.sweep.moves.classes;
        let mut schedule = Schedule::new(classes);
        let (mut turns, mut ordered) = (Vec::new(), Vec::new());
        let mut bounds = vec![0u32, 1];
        let (mut turn_nanos, mut next_review) = (0.0, REVIEW_NANOS);
        let place = |bounds: &[u32], level: u32| {
            bounds[level as usize] as usize..bounds[level as usize + 1] as usize
        };
        while !self.is_done()
            && let Some(key) = schedule.take(&mut turns)
        {
            let end = self.reached;
            if let [turn @ (class, level)] = turns[..] {
                let members = &classes[class as usize].members;
                self.expand(turn, place(&bounds, level), members, job, observer)?;
            } else {
                // The moves of all these turns are applied in the order given, so that the first to
                // find a residue is the one that its witness takes.
                ordered.clear();
                for &turn in &turns {
                    ordered.extend(
                        classes[turn.0 as usize]
                            .members
                            .iter()
                            .map(|&index| (index, turn)),
                    );
                }
                ordered.sort_unstable();
                for chunk in ordered.chunk_by(|a, b| a.1 == b.1) {
                    let turn @ (class, level) = chunk[0].1;
                    let members = &classes[class as usize].members;
                    let members = &members[members.partition_point(|&index| index < chunk[0].0)..]
                        [..chunk.len()];
                    self.expand(turn, place(&bounds, level), members, job, observer)?;
                }
            }
            if self.reached > end {
                job.hold(size_of::<Key>() + size_of::<u32>())?;
                self.close_level(schedule.keys.len() as u32, end, job)?;
                observer.level(&self.order[end..self.reached], &turns, job)?;
                bounds.push(self.reached as u32);
                schedule.add_level(key);
            }
            let mut nanos = TURN_NANOS * turns.len() as f64;
            schedule.resume(&turns, |(class, level)| {
                nanos += 2.0 * EDGE_NANOS;
                let residues = &self.order[place(&bounds, level)];
                self.finds_nothing(class, residues)
            });
            job.spend(nanos)?;
            turn_nanos += nanos;
            if turn_nanos > next_review {
                next_review = turn_nanos + REVIEW_NANOS;
                let waiting = self.reached - place(&bounds, turns[0].1).start;
                if observer.should_stop(turn_nanos / self.reached as f64, waiting) {
                    break;
                }
            }
        }
        Ok(Keys::Listed(schedule.keys))
    }

    /// Whether a class of one map is sure to find nothing new from these residues. With many
    /// distinct costs most turns find nothing, and this test is cheaper than a turn on the heap.
    #[inline]
    fn finds_nothing(&self, class: u32, residues: &[u32]) -> bool {
        let moves = self.sweep.moves;
        let mv = match moves.classes[class as usize].members[..] {
            [index] if self.sweep.cutoffs.looks_ahead => moves.get(index),
            _ => return false,
        };
        mv.is_single()
            && !residues.iter().any(|&x| match self.sweep.direction {
                Direction::Forward => self.unreached.contains(mv.apply(x.into())),
                Direction::Backward => mv.sources(x.into()).any(|y| self.unreached.contains(y)),
            })
    }

    #[inline]
    fn is_done(&mut self) -> bool {
        while let Some([first, rest @ ..]) = self.sweep.wanted {
            if self.unreached.contains(*first) {
                return false;
            }
            self.sweep.wanted = Some(rest);
        }
        self.sweep.wanted.is_some() || self.unreached.len() == 0
    }

    /// Applies some members of a class to a level, which lies at `place` in the order.
    #[inline(always)]
    fn expand(
        &mut self,
        (class, level): Turn,
        place: Range<usize>,
        members: &[u32],
        job: &mut Job,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let Sweep {
            moves,
            cutoffs,
            direction,
            ..
        } = self.sweep;
        let (known, found) = self.order.split_at_mut(self.reached);
        let residues = &mut known[place];
        self.words.clear();
        if moves.classes[class as usize].additions.min(members.len()) >= cutoffs.packed_additions {
            pack_level(residues, &mut self.words);
        }
        let mut frontier = Frontier {
            level,
            residues,
            words: &self.words,
        };
        let mut expansion = Expansion {
            modulus: moves.modulus,
            direction,
            cutoffs,
            levels: &self.levels,
            unreached: &mut self.unreached,
            found,
            count: 0,
        };
        for &index in members {
            let link = |x, offset| observer.link(x, (index, offset));
            job.spend(expansion.apply(moves.get(index), &mut frontier, link))?;
        }
        self.reached += expansion.count;
        Ok(())
    }

    /// Gives a level to the residues from `start` on in the order.
    #[inline]
    fn close_level(&mut self, level: u32, start: usize, job: &mut Job) -> Result<()> {
        for &x in &self.order[start..self.reached] {
            self.levels[x as usize] = !level;
        }
        job.spend(RESIDUE_NANOS * (self.reached - start) as f64)
    }
}
