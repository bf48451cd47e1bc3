//! A question restated on the fewest indices.
//!
//! Where every step is an addition, the sums lie on a line: offset + stride · index. That drops a
//! common offset or gap, and the part of a huge modulus that is never reached. Otherwise an index
//! is a residue.

use dashu_int::ops::{DivEuclid, RemEuclid};
use dashu_int::{IBig, UBig};

use super::given::{Given, Moves, map_count};
use super::line::{Line, constants};
use super::probability::precision;
use super::reading::Reading;
use super::setup::Wanted;
use super::stage::{Run, Space, Stage, log2};
use crate::Step;
use crate::modular::{Modulus, gcd};

#[derive(Debug)]
pub(super) struct Problem<'a> {
    pub space: Space,
    /// They start at index 0.
    pub stages: Vec<Stage<'a>>,
    /// Each count is still to be multiplied by these bases to these powers. They stand for stages
    /// whose steps all do the same.
    pub factors: Vec<(UBig, u64)>,
    pub reading: Reading,
    pub first_value: IBig,
    /// How many rows the answer has.
    pub rows: u128,
    /// Whether every row is known to be 0.
    pub is_zero: bool,
}

impl<'a> Problem<'a> {
    /// What is wanted is not an empty range, and with a modulus its rows are residues.
    pub fn new(modulus: Option<Modulus>, start: &IBig, given: &'a [Given], wanted: Wanted) -> Self {
        let mut problem = Self {
            space: Space {
                len: 1,
                wraps: true,
            },
            stages: Vec::new(),
            factors: Vec::new(),
            reading: Reading::SumsFrom(0),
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

    fn on_sums(&mut self, start: &IBig, given: &'a [Given], wanted: Wanted) {
        let line = Line::new(start, given, None);
        let stride = IBig::from(line.stride);
        let mut last = line.span.clone();
        let mut from_the_top = false;
        if let Some(targets) = wanted.range() {
            let mut first = (-(&line.offset - targets.start()).div_euclid(&stride)).max(IBig::ZERO);
            last = (targets.end() - &line.offset).div_euclid(&stride).min(last);
            self.is_zero = first > last;
            if self.is_zero {
                return;
            }
            if wanted.is_total() && first.is_zero() && last == line.span {
                return self.on_one_index(given);
            }
            // Indices only grow, so those past the targets are dropped: count from the nearer end.
            from_the_top = &line.span - &first < last;
            let nearest = if from_the_top { &last } else { &first };
            let row = saturated(&(&line.offset + nearest * &stride - targets.start())) as i128;
            if from_the_top {
                (first, last) = (&line.span - last, &line.span - first);
            }
            let first = saturated(&first);
            let stride = line.stride as i128 * if from_the_top { -1 } else { 1 };
            self.reading = match wanted {
                Wanted::Total(_) => Reading::SumsFrom(first),
                _ => Reading::Window { first, row, stride },
            };
        } else {
            self.rows = saturated(&(&last * stride)) + 1;
            self.reading = Reading::Sums {
                stride: line.stride,
            };
            self.first_value = line.offset.clone();
        }
        self.space = Space {
            len: saturated(&last) + 1,
            wraps: false,
        };
        self.push_additions(given, &line, from_the_top);
    }

    fn on_residues(&mut self, modulus: Modulus, start: &IBig, given: &'a [Given], wanted: Wanted) {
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
            let line = Line::new(start, given, Some(modulus));
            let offset = residue(&line.offset - origin);
            let stride = residue(line.stride.into());
            // Every sum is the offset modulo this.
            let spacing = if line.span.is_zero() {
                m
            } else {
                gcd(stride, m)
            };
            self.is_zero = width.is_some_and(|width| offset % spacing > width);
            self.space.len = (m / spacing).into();
            self.push_additions(given, &line, false);
            (offset, stride)
        } else {
            self.space.len = m.into();
            self.stages.push(Stage::from_map(1, residue(start.clone())));
            for stage in given {
                self.push_maps(stage, modulus);
            }
            (residue(-origin), 1)
        };
        self.reading = Reading::Residues {
            modulus,
            offset,
            stride,
            last,
            is_total: wanted.is_total(),
        };
    }

    /// Every sequence counts for the only row.
    fn on_one_index(&mut self, given: &[Given]) {
        self.factors = given
            .iter()
            .map(|stage| (stage.moves.total(), stage.times))
            .collect();
    }

    fn push_additions(&mut self, given: &'a [Given], line: &Line, from_the_top: bool) {
        let Space { len, wraps } = self.space;
        for (&Given { times, ref moves }, &(least, greatest)) in given.iter().zip(&line.bounds) {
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
                let (first, last) = constants(step, line.modulus);
                let gap = if from_the_top {
                    greatest - last
                } else {
                    first - least
                };
                let (mut first, mut count) = (gap as u128 / line.stride, map_count(step));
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

    fn push_maps(&mut self, &Given { times, ref moves }: &'a Given, modulus: Modulus) {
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
        let (a, b) = (runs[0].multiplier, runs[0].first);
        if runs
            .iter()
            .all(|run| (run.multiplier, run.first, run.count) == (a, b, 1))
        {
            let (a, b) = repeated(modulus, (a, b as u64), times);
            self.stages.push(Stage::from_map(a, b));
            self.factors.push((moves.total(), times));
        } else {
            self.stages
                .push(Stage::from_runs(times, runs, moves.total()));
        }
    }

    /// A value of the table that is as dear as any to ask about alone.
    pub fn dearest_value(&self) -> IBig {
        match self.reading {
            Reading::Sums { stride } => &self.first_value + IBig::from(self.space.len / 2) * stride,
            Reading::Window { .. } => &self.first_value + self.rows / 2,
            Reading::Residues { offset, .. } => &self.first_value + offset,
            Reading::SumsFrom(_) => IBig::ZERO,
        }
    }

    /// The [`precision`] of shares that are printed to so many places.
    pub fn precision(&self, digits: u32) -> (usize, UBig) {
        precision(
            self.stages.iter().map(|stage| stage.times),
            self.space.len,
            digits,
        )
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

    /// At least the bits of any count, leaving out the factors.
    pub fn count_bits(&self) -> f64 {
        if self.space.wraps {
            return self.total_bits();
        }
        // Fewer than `len` steps move at all. Each picks its turn and its way, and the rest stay.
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

/// The map x → a·x + b applied `times` times.
fn repeated(modulus: Modulus, map: (u64, u64), times: u64) -> (u64, u64) {
    let then = |(a, b), (c, d)| (modulus.mul(a, c), modulus.add(modulus.mul(b, c), d));
    (0..times.ilog2()).rev().fold(map, |power, bit| {
        let square = then(power, power);
        if times >> bit & 1 == 1 {
            then(square, map)
        } else {
            square
        }
    })
}

/// A natural number, capped far past any work that can be done, yet with room to add to it.
fn saturated(number: &IBig) -> u128 {
    u128::try_from(number).unwrap_or(u128::MAX).min(1 << 126)
}
