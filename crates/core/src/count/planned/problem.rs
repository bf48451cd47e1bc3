//! A question restated on the fewest indices.
//!
//! Where every step is an addition, index i stands for the sum offset + stride · i. That leaves out
//! a common offset or gap, and the part of a huge modulus that is never reached. Otherwise an index
//! is a residue.

use dashu_int::ops::{DivEuclid, RemEuclid};
use dashu_int::{IBig, UBig};

use super::progression::{Progression, constants};
use super::row_map::RowMap;
use super::stage::{Run, Space, Stage};
use crate::Step;
use crate::count::given::{GivenStage, Moves, log2};
use crate::count::rounding::precision;
use crate::count::setup::{Setup, Wanted};
use crate::modular::{AffineMap, Modulus, gcd};
use crate::step::map_count;

#[derive(Debug)]
pub(crate) struct Problem<'a> {
    pub space: Space,
    /// Every sequence starts at index 0.
    pub stages: Vec<Stage<'a>>,
    /// Bases and exponents, by whose powers every count must still be multiplied. Each stands for a
    /// stage in which the choice of step does not change the row.
    pub factors: Vec<(UBig, u64)>,
    pub row_map: RowMap,
    pub first_value: IBig,
    /// How many rows the answer has.
    pub rows: u128,
    /// Whether every row is known to be 0.
    pub is_zero: bool,
}

impl<'a> Problem<'a> {
    /// `wanted` must come from `Setup::wanted`.
    pub fn new(modulus: Option<Modulus>, setup: &'a Setup, wanted: Wanted) -> Self {
        let (start, given) = (&setup.start, &setup.stages);
        let mut problem = Self {
            space: Space {
                len: 1,
                wraps: true,
            },
            stages: Vec::new(),
            factors: Vec::new(),
            row_map: RowMap::SumsFrom(0),
            first_value: match wanted {
                Wanted::Rows(rows) => rows.start().clone(),
                _ => IBig::ZERO,
            },
            rows: match wanted {
                Wanted::Total(_) => 1,
                Wanted::Rows(rows) => saturated(&(rows.end() - rows.start())) + 1,
                Wanted::Table => modulus.map_or(0, |modulus| modulus.get().into()),
            },
            is_zero: given.iter().any(|stage| stage.moves.is_empty()),
        };
        match modulus {
            _ if problem.is_zero => {}
            Some(modulus) => problem.on_residues(modulus, start, given, wanted),
            None => problem.on_sums(start, given, wanted),
        }
        problem
    }

    fn on_sums(&mut self, start: &IBig, given: &'a [GivenStage], wanted: Wanted) {
        let sums = Progression::new(start, given, None);
        let stride = IBig::from(sums.stride);
        let mut last = sums.span.clone();
        let mut from_the_top = false;
        if let Some(targets) = wanted.range() {
            let mut first = (-(&sums.offset - targets.start()).div_euclid(&stride)).max(IBig::ZERO);
            last = (targets.end() - &sums.offset).div_euclid(&stride).min(last);
            self.is_zero = first > last;
            if self.is_zero {
                return;
            }
            if wanted.is_total() && first.is_zero() && last == sums.span {
                return self.on_one_index(given);
            }
            // Indices only grow, so those past the targets can be dropped. Numbering the sums from
            // the end that is nearer to the targets drops the most.
            from_the_top = &sums.span - &first < last;
            let nearest = if from_the_top { &last } else { &first };
            let row = saturated(&(&sums.offset + nearest * &stride - targets.start())) as i128;
            if from_the_top {
                (first, last) = (&sums.span - last, &sums.span - first);
            }
            let first = saturated(&first);
            let stride = sums.stride as i128 * if from_the_top { -1 } else { 1 };
            self.row_map = match wanted {
                Wanted::Total(_) => RowMap::SumsFrom(first),
                _ => RowMap::Window { first, row, stride },
            };
        } else {
            self.rows = saturated(&(&last * stride)) + 1;
            self.row_map = RowMap::Sums {
                stride: sums.stride,
            };
            self.first_value = sums.offset.clone();
        }
        self.space = Space {
            len: saturated(&last) + 1,
            wraps: false,
        };
        self.push_additions(given, &sums, from_the_top);
    }

    fn on_residues(
        &mut self,
        modulus: Modulus,
        start: &IBig,
        given: &'a [GivenStage],
        wanted: Wanted,
    ) {
        let m = modulus.get();
        let residue = |value: IBig| saturated(&value.rem_euclid(IBig::from(m)).into()) as u64;
        let targets = wanted.range();
        let width = targets.map(|to| saturated(&(to.end() - to.start())).min(m.into()) as u64);
        let last = width.unwrap_or(m - 1);
        if m == 1 || wanted.is_total() && last >= m - 1 {
            return self.on_one_index(given);
        }
        let origin = targets.map_or(IBig::ZERO, |targets| targets.start().clone());
        let only_adds = given.iter().all(|stage| match &stage.moves {
            Moves::Steps(steps) => {
                (steps.iter()).all(|s| modulus.reduce_signed(s.multiplier()) == 1)
            }
            Moves::Tally { .. } => true,
        });
        let (offset, stride) = if only_adds {
            let sums = Progression::new(start, given, Some(modulus));
            let offset = residue(&sums.offset - origin);
            let stride = residue(sums.stride.into());
            // Every sum is congruent to the offset modulo this.
            let spacing = if sums.span.is_zero() {
                m
            } else {
                gcd(stride, m)
            };
            self.is_zero = width.is_some_and(|width| offset % spacing > width);
            self.space.len = (m / spacing).into();
            self.push_additions(given, &sums, false);
            (offset, stride)
        } else {
            self.space.len = m.into();
            self.stages.push(Stage::from_map(1, residue(start.clone())));
            for stage in given {
                self.push_maps(stage, modulus);
            }
            (residue(-origin), 1)
        };
        self.row_map = RowMap::Residues {
            modulus,
            offset,
            stride,
            last,
            is_total: wanted.is_total(),
        };
    }

    /// Restates a question in which every sequence counts for the only row.
    fn on_one_index(&mut self, given: &[GivenStage]) {
        self.factors = given
            .iter()
            .map(|stage| (stage.moves.total(), stage.times))
            .collect();
    }

    fn push_additions(&mut self, given: &'a [GivenStage], sums: &Progression, from_the_top: bool) {
        let Space { len, wraps } = self.space;
        for (&GivenStage { times, ref moves }, &(least, greatest)) in given.iter().zip(&sums.bounds)
        {
            let steps = match moves {
                _ if least == greatest => {
                    self.factors.push((moves.total(), times));
                    continue;
                }
                Moves::Tally { ways, total } => {
                    self.stages.push(Stage::from_tally(times, ways, *total));
                    continue;
                }
                Moves::Steps(steps) => steps,
            };
            let runs = steps.iter().filter_map(|step| {
                let (first, last) = constants(step, sums.modulus);
                let gap = if from_the_top {
                    greatest - last
                } else {
                    first - least
                };
                let (mut first, mut count) = (gap as u128 / sums.stride, map_count(step));
                if wraps {
                    first %= len;
                } else {
                    count = count.min(len.saturating_sub(first));
                }
                (count > 0).then_some(Run {
                    multiplier: 1,
                    first,
                    count,
                    ways: step.ways(),
                })
            });
            self.stages
                .push(Stage::from_runs(times, runs.collect(), moves.total()));
        }
    }

    fn push_maps(&mut self, &GivenStage { times, ref moves }: &'a GivenStage, modulus: Modulus) {
        let steps = match moves {
            Moves::Steps(steps) => steps,
            Moves::Tally { ways, total } => {
                return self.stages.push(Stage::from_tally(times, ways, *total));
            }
        };
        let run = |step: &Step| Run {
            multiplier: modulus.reduce_signed(step.multiplier()),
            first: modulus.reduce_signed(*step.constants().start()).into(),
            count: map_count(step),
            ways: step.ways(),
        };
        let runs: Vec<Run> = steps.iter().map(run).collect();
        let (a, b) = (runs[0].multiplier, runs[0].first as u64);
        let is_that_map = |run: &Run| (run.multiplier, run.first, run.count) == (a, b.into(), 1);
        if runs.iter().all(is_that_map) {
            let map = AffineMap { modulus, a, b }.repeated(times);
            self.stages.push(Stage::from_map(map.a, map.b));
            self.factors.push((moves.total(), times));
        } else {
            self.stages
                .push(Stage::from_runs(times, runs, moves.total()));
        }
    }

    /// A value of the table that costs as much as any other when it is the only target.
    pub fn costliest_value(&self) -> IBig {
        match self.row_map {
            RowMap::Sums { stride } => &self.first_value + IBig::from(self.space.len / 2) * stride,
            RowMap::Window { .. } => &self.first_value + self.rows / 2,
            RowMap::Residues { offset, .. } => &self.first_value + offset,
            RowMap::SumsFrom(_) => IBig::ZERO,
        }
    }

    /// The [`precision`] for probabilities with so many decimal places.
    pub fn precision(&self, digits: u32) -> (usize, UBig) {
        let times = self.stages.iter().map(|stage| stage.times);
        precision(times, self.space.len, digits)
    }

    /// The bits of the number of sequences, leaving out the factors.
    pub fn total_bits(&self) -> f64 {
        let bits = |stage: &Stage| stage.times as f64 * stage.bits_per_step;
        self.stages.iter().map(bits).sum()
    }

    pub fn factor_bits(&self) -> f64 {
        let bits = |(base, times): &(UBig, u64)| *times as f64 * log2(base);
        self.factors.iter().map(bits).sum()
    }

    /// An upper bound on the bits of any count, leaving out the factors.
    pub fn count_bits(&self) -> f64 {
        if self.space.wraps {
            return self.total_bits();
        }
        // Fewer than `len` steps of a sequence add anything. For each of those there is a choice of
        // position and of way, and every other step adds 0.
        let (mut staying, mut picks) = (0.0, 1.0);
        for stage in &self.stages {
            let stays = stage.runs().filter(|run| run.first == 0);
            staying += stage.times as f64 * stays.map(|run| run.ways as f64).sum::<f64>().log2();
            picks += stage.times as f64 * stage.bits_per_step.exp2();
        }
        self.total_bits()
            .min(staying + self.space.len as f64 * picks.log2())
    }
}

/// Converts a natural number. The cap is far past any feasible size, and leaves room to add to it.
fn saturated(number: &IBig) -> u128 {
    u128::try_from(number).unwrap_or(u128::MAX).min(1 << 126)
}
