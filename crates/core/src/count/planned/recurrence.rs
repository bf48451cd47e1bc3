//! Exact counts of sums, each from a few earlier ones.
//!
//! As a polynomial, the counts are Q = Π F^K, with a factor F for each stage. Its logarithmic
//! derivative Q′/Q = Σ K·F′/F is a ratio B/A of short polynomials, and the coefficients of
//! A·Q′ = B·Q give a linear recurrence. A range is written (x^first − x^end) / (1 − x), so its
//! width adds no terms.

use std::collections::{BTreeMap, VecDeque};

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::problem::Problem;
use super::stage::Stage;
use crate::count::vectors::{length, zeros};
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::{Integer, Result};

/// Coefficients by their degree.
type Polynomial = BTreeMap<u128, IBig>;

/// How many sums there are to count, before they wrap.
fn sums(problem: &Problem) -> u128 {
    let span = |stage: &Stage| stage.greatest_constant.saturating_mul(stage.times.into());
    let all = (problem.stages.iter().map(span)).fold(1, u128::saturating_add);
    if problem.space.wraps {
        all
    } else {
        all.min(problem.space.len)
    }
}

/// The nanoseconds for a sum and the whole estimate, or `None` unless every step is an addition.
pub(crate) fn estimate(problem: &Problem, count_bits: f64) -> Option<(f64, Estimate)> {
    // Upper bounds on the size of A and B. They start with room for the factor 1 − x and for K.
    let (mut terms, mut degree, mut bits, mut pairs) = (2.0, 1.0, 64.0, 0.0);
    for stage in &problem.stages {
        stage.multiplier.filter(|&multiplier| multiplier == 1)?;
        let own = stage.run_count * if stage.has_ranges { 2.0 } else { 1.0 };
        pairs += terms * own;
        degree += stage.greatest_constant as f64 + 1.0;
        terms = f64::min(terms * own, degree + 1.0);
        bits += stage.bits_per_step + 1.0;
    }
    let sums = sums(problem) as f64;
    // Each sum takes a product for each term, and one division.
    let each = (terms + 1.0) * (100.0 + (bits / 128.0).ceil() * count_bits / 40.0);
    let estimate = Estimate {
        nanos: sums * each + pairs * (500.0 + bits / 16.0),
        bytes: (degree.min(sums) + 4.0) * Integer::bytes(count_bits + bits)
            + 4.0 * terms * (64.0 + Integer::bytes(bits)),
    };
    Some((each, estimate))
}

/// The rows of a problem that has an [`estimate`]. It cannot use fixed point.
pub(crate) fn run<N: Numbers>(
    numbers: &N,
    job: &mut Job,
    problem: &Problem,
    nanos_per_sum: f64,
) -> Result<Vec<N::Value>> {
    let mut equation = Equation::default();
    let (mut least_sum, mut count, mut range_steps) = (0, IBig::ONE, IBig::ZERO);
    for stage in &problem.stages {
        let least = stage.runs().map(|run| run.first).min().unwrap_or(0);
        let mut factor = Polynomial::new();
        for run in stage.runs() {
            *factor.entry(run.first - least).or_default() += run.ways;
            if stage.has_ranges {
                *factor.entry(run.first - least + run.count).or_default() -= run.ways;
            }
        }
        least_sum += least * u128::from(stage.times);
        count *= factor[&0].pow(length(stage.times.into()));
        range_steps += stage.times * u64::from(stage.has_ranges);
        equation.multiply(&factor, stage.times.into());
    }
    if !range_steps.is_zero() {
        equation.multiply(&[(0, IBig::ONE), (1, IBig::NEG_ONE)].into(), -range_steps);
    }

    let mut rows = zeros(problem.rows)?;
    let mut latest = VecDeque::new();
    for sum in least_sum..sums(problem) {
        if sum > least_sum {
            count = equation.solve(sum - least_sum, &latest);
        }
        if let Some(row) = problem.row_map.row(sum % problem.space.len) {
            numbers.add(&mut rows[row], &numbers.integer(&(&count).unsigned_abs()));
        }
        latest.push_front(std::mem::take(&mut count));
        latest.truncate(length(equation.degree()));
        job.advance(nanos_per_sum)?;
    }
    Ok(rows)
}

/// A·x·Q′ = B·Q, as the coefficients of A and B for each degree. A(0) is not 0, and B(0) is.
struct Equation(BTreeMap<u128, (IBig, IBig)>);

impl Default for Equation {
    /// The equation of Q = 1.
    fn default() -> Self {
        Self([(0, (IBig::ONE, IBig::ZERO))].into())
    }
}

impl Equation {
    /// Multiplies Q by F^K, which takes A to A·F and B to B·F + K·A·x·F′.
    fn multiply(&mut self, factor: &Polynomial, exponent: IBig) {
        for (i, (a, b)) in std::mem::take(&mut self.0) {
            for (&j, f) in factor {
                let term = self.0.entry(i + j).or_default();
                term.0 += &a * f;
                term.1 += (&b + &exponent * &a * j) * f;
            }
        }
    }

    fn degree(&self) -> u128 {
        self.0.last_key_value().map_or(0, |(&degree, _)| degree)
    }

    /// Coefficient `n` of Q, for n above 0, from those before it with the latest first.
    fn solve(&self, n: u128, latest: &VecDeque<IBig>) -> IBig {
        let terms = self.0.range(1..=n);
        let terms = terms.map(|(&j, (a, b))| (b - a * (n - j)) * &latest[length(j - 1)]);
        terms.sum::<IBig>() / (&self.0[&0].0 * n)
    }
}
