//! The choice between the methods.

use super::costs::{Costs, Shape};
use super::inclusion_exclusion::{Prices, Unwrapped};
use super::method::{Choice, Method};
use super::problem::Problem;
use super::sparse::Size;
use super::stage::Stage;
use super::{logarithm, recurrence};
use crate::Options;
use crate::job::Estimate;
use crate::numbers::Numbers;

#[derive(Debug)]
pub(crate) enum Strategy {
    /// There is a choice for each stage. More than `group` stages are split into halves.
    Dense {
        choices: Vec<Choice>,
        group: usize,
    },
    Sparse {
        nanos_per_map: f64,
    },
    InclusionExclusion(Unwrapped, Prices),
    Recurrence {
        nanos_per_sum: f64,
    },
    Logarithm,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub strategy: Strategy,
    pub estimate: Estimate,
    /// An upper bound on the number of indices whose final count is not 0.
    pub reached: f64,
}

/// Work so short that it is not worth pricing another way to do it.
const NEGLIGIBLE_NANOS: f64 = 1000.0;
/// The time that it takes to estimate every method for one stage.
const PRICING_NANOS: f64 = 2000.0;
/// When stages are split into halves, the splitting stops at this many.
pub(crate) const GROUP: usize = 16;
/// If a dense plan does not fit, the next one may use this fraction of its memory.
const MEMORY_REDUCTION: f64 = 0.75;

/// A key that sorts work within the budget first, by its time, and other work by its excess.
fn rank(work: Estimate, budget: Estimate) -> (f64, f64) {
    let excess = (work.bytes / budget.bytes).max(work.nanos / budget.nanos);
    (excess.max(1.0), work.nanos)
}

pub(crate) struct Planner<'a, N> {
    costs: Costs<'a, N>,
    problem: &'a Problem<'a>,
    budget: Estimate,
}

impl<'a, N: Numbers> Planner<'a, N> {
    pub fn new(numbers: &'a N, problem: &'a Problem<'a>, options: &Options) -> Self {
        Self {
            costs: Costs {
                numbers,
                space: problem.space,
                most_bits: problem.count_bits(),
            },
            problem,
            budget: Estimate {
                nanos: options.max_time.as_nanos().max(1) as f64,
                bytes: options.max_memory.max(1) as f64,
            },
        }
    }

    /// The quickest plan within the budgets, or else the one that passes them by the least.
    /// `complete` adds the work before and after a plan to its estimate.
    ///
    /// The candidates do not depend on the memory budget, so more memory never rules one out.
    pub fn best(&self, complete: impl Fn(&Plan) -> Estimate) -> Plan {
        let completed = |plan: Plan| Plan {
            estimate: complete(&plan),
            ..plan
        };
        // The cost of fresh memory counts against the budget, but is too rough to compare plans by.
        let plan_rank = |plan: &Plan| {
            (
                rank(plan.estimate.cold(), self.budget).0,
                plan.estimate.nanos,
            )
        };
        let better = |a: Plan, b: Plan| if plan_rank(&b) < plan_rank(&a) { b } else { a };
        // Tries the quickest dense plan, and then ones that use ever less memory until one fits.
        let dense = |group| {
            let mut plan = self.dense(None, group, f64::INFINITY);
            let mut bytes = plan.estimate.bytes;
            let mut best = completed(plan);
            while plan_rank(&best).0 > 1.0 {
                let max_bytes = MEMORY_REDUCTION * bytes;
                plan = self.dense(None, group, max_bytes);
                bytes = plan.estimate.bytes;
                best = better(best, completed(plan));
                let has_fitted = bytes < max_bytes;
                if !has_fitted {
                    break;
                }
            }
            best
        };
        let stages = self.problem.stages.len();
        // With very many stages, this method can finish sooner than the others can be estimated.
        let mut logarithm = self.logarithm().map(completed);
        let is_quick = |plan: &mut Plan| plan_rank(plan) <= (1.0, PRICING_NANOS * stages as f64);
        if let Some(plan) = logarithm.take_if(is_quick) {
            return plan;
        }
        let in_turn = dense(usize::MAX);
        if plan_rank(&in_turn) <= (1.0, NEGLIGIBLE_NANOS * stages as f64) {
            return in_turn;
        }
        let by_halves = (stages > GROUP && self.can_halve()).then(|| dense(GROUP));
        let others = [
            Some(self.sparse()),
            self.inclusion_exclusion(),
            self.recurrence(),
        ];
        let others = others.into_iter().flatten().map(completed).chain(logarithm);
        by_halves.into_iter().chain(others).fold(in_turn, better)
    }

    /// Whether the stages can be split into halves, which needs each to have a single multiplier.
    pub fn can_halve(&self) -> bool {
        (self.problem.stages.iter()).all(|stage| stage.multiplier.is_some())
    }

    /// For each stage, the best method within `max_bytes` bytes, or the `forced` one wherever it
    /// applies. More than `group` stages are done by halves.
    pub fn dense(&self, forced: Option<Method>, group: usize, max_bytes: f64) -> Plan {
        let mut choices = Vec::with_capacity(self.problem.stages.len());
        let (estimate, last) =
            self.choose(&self.problem.stages, forced, group, max_bytes, &mut choices);
        Plan {
            strategy: Strategy::Dense { choices, group },
            estimate,
            reached: last.in_use as f64,
        }
    }

    /// Appends the choices for `stages`, and returns their cost and the shape of the result. Once
    /// the work is sure to be refused, the rest is extrapolated, so that the refusal is quick.
    fn choose(
        &self,
        stages: &[Stage],
        forced: Option<Method>,
        group: usize,
        max_bytes: f64,
        choices: &mut Vec<Choice>,
    ) -> (Estimate, Shape) {
        let costs = &self.costs;
        let is_far_too_slow = |work: Estimate| work.nanos > 2.0 * self.budget.nanos;
        if stages.len() > group {
            let (earlier, later) = stages.split_at(stages.len() / 2);
            let (first, counts) = self.choose(earlier, forced, group, max_bytes, choices);
            let (second, from_zero) = if is_far_too_slow(first) {
                (first, counts)
            } else {
                self.choose(later, forced, group, max_bytes, choices)
            };
            let multiply = later.iter().any(|stage| stage.multiplier != Some(1));
            let (product, last) = costs.compose(counts, multiply, from_zero);
            return (first.then(second + costs.held(counts)).then(product), last);
        }
        let (mut total, mut shape) = (Estimate::default(), Shape::START);
        for (done, stage) in stages.iter().enumerate() {
            let (method, estimate) = self.method(shape, stage, forced, max_bytes);
            let midway = costs.after(shape, stage, stage.times / 2);
            let price = costs.numbers.price(midway.bits);
            choices.push(Choice { method, price });
            total = total.then(estimate);
            shape = costs.after(shape, stage, stage.times);
            if method == Method::Matrix {
                shape.in_use = costs.space.len;
            }
            if done >= GROUP && is_far_too_slow(total) {
                let rest = estimate.repeated((stages.len() - done - 1) as f64);
                return (total.then(rest), shape);
            }
        }
        (total, shape)
    }

    fn method(
        &self,
        before: Shape,
        stage: &Stage,
        forced: Option<Method>,
        max_bytes: f64,
    ) -> (Method, Estimate) {
        let budget = Estimate {
            bytes: max_bytes,
            ..self.budget
        };
        let mut best = (Method::Steps, self.costs.steps(before, stage, stage.times));
        for method in [Method::Power, Method::Doubling, Method::Matrix] {
            if forced.map_or(best.1.nanos > NEGLIGIBLE_NANOS, |forced| forced == method)
                && let Some(estimate) = self.costs.stage(method, before, stage)
                && (forced.is_some() || rank(estimate, budget) < rank(best.1, budget))
            {
                best = (method, estimate);
                if method == Method::Power {
                    break;
                }
            }
        }
        best
    }

    pub fn sparse(&self) -> Plan {
        let size = Size::new(self.problem.space, &self.problem.stages, |stage| stage.maps);
        let (nanos_per_map, estimate) = self.hash_map_costs(&size, self.costs.most_bits);
        Plan {
            strategy: Strategy::Sparse { nanos_per_map },
            estimate,
            reached: size.reached,
        }
    }

    /// `None` where the method does not apply. Its subtractions would magnify the rounding errors
    /// of fixed point.
    pub fn inclusion_exclusion(&self) -> Option<Plan> {
        let unwrapped =
            Unwrapped::new(self.problem).filter(|_| !self.costs.numbers.is_fixed_point())?;
        let size = Size::new(unwrapped.space, &self.problem.stages, |stage| {
            2.0 * stage.run_count
        });
        let (term, numerator) =
            self.hash_map_costs(&size, self.costs.most_bits + unwrapped.steps as f64);
        let binomial = unwrapped.binomial_nanos();
        let sums = Estimate {
            nanos: binomial * size.reached * unwrapped.intervals(),
            bytes: unwrapped.binomial_bits(),
        };
        let strategy = Strategy::InclusionExclusion(unwrapped, Prices { term, binomial });
        Some(Plan {
            strategy,
            estimate: numerator + sums,
            reached: 1.0,
        })
    }

    /// `None` where the method does not apply. It needs exact division, which fixed point lacks.
    pub fn recurrence(&self) -> Option<Plan> {
        let (nanos_per_sum, mut estimate) =
            recurrence::estimate(self.problem, self.costs.most_bits)
                .filter(|_| !self.costs.numbers.is_fixed_point())?;
        let stages = self.problem.stages.iter();
        let last = stages.fold(Shape::START, |shape, stage| {
            self.costs.after(shape, stage, stage.times)
        });
        let in_use = last.in_use.min(self.problem.rows);
        estimate = estimate + self.costs.held(Shape { in_use, ..last });
        Some(Plan {
            strategy: Strategy::Recurrence { nanos_per_sum },
            estimate,
            reached: in_use as f64,
        })
    }

    /// `None` where the counts are not the exponential of a sum of logarithms.
    pub fn logarithm(&self) -> Option<Plan> {
        Some(Plan {
            strategy: Strategy::Logarithm,
            estimate: logarithm::estimate(self.costs.numbers, self.problem)?,
            reached: self.problem.space.len as f64,
        })
    }

    /// The nanoseconds for a term of a sparse run, and its whole estimate.
    fn hash_map_costs(&self, size: &Size, bits: f64) -> (f64, Estimate) {
        // A large map leaves the cache.
        let lookup = if size.reached < 1e5 { 40.0 } else { 200.0 };
        let term = lookup + self.costs.numbers.price(bits).add;
        // Two hash maps are held at once, and one of them may be growing.
        let bytes = size.reached * (150.0 + 2.0 * self.costs.numbers.bytes(bits));
        let nanos = size.taken * term;
        (term, Estimate { nanos, bytes })
    }
}
