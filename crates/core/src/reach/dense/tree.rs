//! The witnesses of a table, which share their ends and so form a tree.

use std::iter::successors;

use super::expand::Direction;
use super::ranking::{History, RANK_NANOS};
use super::sweep::{Levels, Observer, Sweep};
use crate::job::{Estimate, Job};
use crate::memory::{try_filled, try_with_capacity};
use crate::reach::moves::{Label, Moves};
use crate::reach::schedule::Turn;
use crate::reach::witness::{Run, Witness};
use crate::{Error, Result};

/// Nanoseconds to link a residue as it is found.
const LINK_NANOS: f64 = 70.0;
/// How many witnesses are traced to estimate the cost of all. They are few, because each may be as
/// long as the table.
const SAMPLES: usize = 31;

/// The run of a residue's witness that touches the residue.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// With `offset`, the [`Label`] of the run's map.
    index: u32,
    offset: u32,
    /// The residue at the run's other end, nearer the origin.
    end: u32,
}

#[derive(Clone, Debug)]
pub(in crate::reach) struct Tree {
    direction: Direction,
    levels: Levels,
    links: Links,
}

#[derive(Clone, Debug)]
struct Links {
    origin: u64,
    of_residue: Vec<Link>,
}

impl Tree {
    pub fn estimate(sweep: &Sweep<'_>) -> Estimate {
        let m = sweep.moves.modulus.get() as f64;
        let (nanos, bytes) = match sweep.direction {
            Direction::Backward => (LINK_NANOS, 12.0),
            Direction::Forward => (RANK_NANOS, 36.0),
        };
        sweep.estimate()
            + Estimate {
                nanos: nanos * m,
                bytes: bytes * m,
            }
    }

    pub fn grow(sweep: Sweep<'_>, job: &mut Job) -> Result<Self> {
        let of_residue = try_filled(Link::default(), sweep.size()?)?;
        let limit = u32::MAX.into();
        if sweep.moves.all.iter().any(|mv| mv.last_offset() >= limit) {
            let what = "the width of a range, for the witnesses of a table,";
            return Err(Error::TooLarge { what, limit });
        }
        let mut links = Links {
            origin: sweep.origin,
            of_residue,
        };
        let levels = match sweep.direction {
            Direction::Backward => sweep.run(job, &mut Backward(&mut links, sweep.moves))?,
            Direction::Forward => {
                let mut history = History::new(sweep.size()?)?;
                let levels = sweep.run(job, &mut history)?;
                history.rank(&sweep, &levels, job, |x, label, parent| {
                    links.attach(x, label, parent)
                })?;
                levels
            }
        };
        Ok(Self {
            direction: sweep.direction,
            levels,
            links,
        })
    }

    /// Each residue where a run of the witness of `x` ends, from `x` towards the origin.
    fn path(&self, x: u64) -> impl Iterator<Item = u64> {
        let next = |&x: &u64| Some(self.links.of_residue[x as usize].end.into());
        successors(self.levels.key(x).map(|_| x), next).take_while(|&x| x != self.links.origin)
    }

    /// How many runs the witness of `x` has.
    pub fn runs(&self, x: u64) -> usize {
        self.path(x).count()
    }

    /// About what every witness costs, one at a time, from an even sample of them.
    pub fn witnesses_estimate(&self) -> Estimate {
        let residues = 0..self.links.of_residue.len() as u64;
        let reached = residues.filter(|&x| self.levels.key(x).is_some());
        let stride = reached.clone().count().div_ceil(SAMPLES) | 1;
        let sample = reached
            .step_by(stride)
            .map(|x| Witness::estimate(self.runs(x) as f64));
        sample
            .fold(Estimate::default(), Estimate::then)
            .repeated(stride as f64)
    }

    pub fn witness(&self, moves: &Moves, x: u64) -> Result<Option<Witness>> {
        let Some(key) = self.levels.key(x) else {
            return Ok(None);
        };
        let length = |x| self.levels.key(x).unwrap_or_default().length();
        let mut runs = try_with_capacity(self.runs(x))?;
        runs.extend(self.path(x).map(|x| {
            let link = self.links.of_residue[x as usize];
            let times = length(x) - length(link.end.into());
            Run::new(moves.get(link.index).step(link.offset.into()), times.into())
        }));
        if self.direction == Direction::Forward {
            runs.reverse();
        }
        Ok(Some(Witness::new(key.cost()?, runs)))
    }
}

impl Links {
    /// Joins `x` to a neighbour that is in the tree, lengthening its run if the map is the same.
    #[inline]
    fn attach(&mut self, x: u64, (index, offset): Label, neighbour: u64) {
        let (offset, next) = (offset as u32, self.of_residue[neighbour as usize]);
        let same_run = neighbour != self.origin && (next.index, next.offset) == (index, offset);
        let end = if same_run { next.end } else { neighbour as u32 };
        self.of_residue[x as usize] = Link { index, offset, end };
    }
}

/// Going backward, the first map that finds a residue is the first of its witness.
struct Backward<'a>(&'a mut Links, &'a Moves);

impl Observer for Backward<'_> {
    #[inline]
    fn link(&mut self, x: u64, label @ (index, offset): Label) {
        self.0.attach(x, label, self.1.get(index).follow(x, offset));
    }

    fn level(&mut self, residues: &[u32], _: &[Turn], job: &mut Job) -> Result<()> {
        job.spend(LINK_NANOS * residues.len() as f64)
    }
}
