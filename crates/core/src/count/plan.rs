//! The choice between the methods.

use super::corners::{Prices, Unwrapped};
use super::costs::{Costs, Shape};
use super::numbers::{Numbers, Price};
use super::problem::Problem;
use super::sparse::Size;
use super::stage::Stage;
use crate::Options;
use crate::job::Estimate;

/// How a stage is applied to a count for every index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// One step at a time.
    Steps,
    /// The cyclic power, for additions.
    Power,
    /// Doubling with convolutions, for maps that share a multiplier.
    Doubling,
    /// Squaring the matrix of one step.
    Matrix,
}

impl Method {
    /// Up to this many runs, one step is quicker than one convolution.
    pub const FEW_RUNS: f64 = 8.0;
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub method: Method,
    pub price: Price,
}

#[derive(Debug)]
pub(super) enum Route {
    /// A choice for each stage, and the most stages that are applied in turn.
    Dense {
        choices: Vec<Choice>,
        group: usize,
    },
    Sparse {
        nanos_per_map: f64,
    },
    Corners(Prices),
}

#[derive(Debug)]
pub(super) struct Plan {
    pub route: Route,
    pub estimate: Estimate,
    /// At least the number of indices that end with a count.
    pub reached: f64,
}

/// Work so short that it is not worth pricing another way to do it.
const TRIFLE_NANOS: f64 = 1000.0;
/// Where stages are done by halves, this many are still applied in turn.
const GROUP: usize = 16;

pub(super) struct Planner<'a, N> {
    costs: Costs<'a, N>,
    problem: &'a Problem<'a>,
    max_nanos: f64,
    max_bytes: f64,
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
            max_nanos: options.max_time.as_nanos().max(1) as f64,
            max_bytes: options.max_memory.max(1) as f64,
        }
    }

    pub fn best(&self) -> Plan {
        let stages = self.problem.stages.len();
        let in_turn = self.in_turn(None);
        if self.rank(in_turn.estimate) <= (1.0, TRIFLE_NANOS * stages as f64) {
            return in_turn;
        }
        let by_halves = (stages > GROUP)
            .then(|| self.by_halves(None, GROUP))
            .flatten();
        let others = [by_halves, Some(self.sparse()), self.corners()];
        others.into_iter().flatten().fold(in_turn, |best, plan| {
            if self.rank(plan.estimate) < self.rank(best.estimate) {
                plan
            } else {
                best
            }
        })
    }

    /// Orders work: the quickest within the budgets, or else the least past them.
    fn rank(&self, estimate: Estimate) -> (f64, f64) {
        let excess = (estimate.bytes / self.max_bytes).max(estimate.nanos / self.max_nanos);
        (excess.max(1.0), estimate.nanos)
    }

    /// The best method for each stage, or the `forced` one wherever it applies.
    pub fn in_turn(&self, forced: Option<Method>) -> Plan {
        self.dense(forced, usize::MAX)
    }

    /// The same, by halves. `None` unless each stage has one multiplier.
    pub fn by_halves(&self, forced: Option<Method>, group: usize) -> Option<Plan> {
        let applies = self
            .problem
            .stages
            .iter()
            .all(|stage| stage.multiplier.is_some());
        applies.then(|| self.dense(forced, group))
    }

    fn dense(&self, forced: Option<Method>, group: usize) -> Plan {
        let mut choices = Vec::with_capacity(self.problem.stages.len());
        let (estimate, last) = self.choose(&self.problem.stages, forced, group, &mut choices);
        Plan {
            route: Route::Dense { choices, group },
            estimate,
            reached: last.live as f64,
        }
    }

    /// Appends the choices for `stages`. Once the work is sure to be refused, the rest is guessed
    /// at, so that the refusal is quick.
    fn choose(
        &self,
        stages: &[Stage],
        forced: Option<Method>,
        group: usize,
        choices: &mut Vec<Choice>,
    ) -> (Estimate, Shape) {
        let costs = &self.costs;
        let is_hopeless = |work: Estimate| work.nanos > 2.0 * self.max_nanos;
        if stages.len() > group {
            let (earlier, later) = stages.split_at(stages.len() / 2);
            let (first, counts) = self.choose(earlier, forced, group, choices);
            let (second, from_zero) = if is_hopeless(first) {
                (first, counts)
            } else {
                self.choose(later, forced, group, choices)
            };
            let multiply = later.iter().any(|stage| stage.multiplier != Some(1));
            let (product, last) = costs.follow(counts, multiply, from_zero);
            return (first.then(second + costs.held(counts)).then(product), last);
        }
        let (mut total, mut shape) = (Estimate::default(), Shape::START);
        for (done, stage) in stages.iter().enumerate() {
            let (method, estimate) = self.method(shape, stage, forced);
            let price = costs
                .numbers
                .price(costs.after(shape, stage, stage.times / 2).bits);
            choices.push(Choice { method, price });
            total = total.then(estimate);
            shape = costs.after(shape, stage, stage.times);
            if method == Method::Matrix {
                shape.live = costs.space.len;
            }
            if done >= GROUP && is_hopeless(total) {
                return (
                    total.then(estimate.repeated((stages.len() - done - 1) as f64)),
                    shape,
                );
            }
        }
        (total, shape)
    }

    fn method(&self, before: Shape, stage: &Stage, forced: Option<Method>) -> (Method, Estimate) {
        let mut best = (Method::Steps, self.costs.steps(before, stage, stage.times));
        for method in [Method::Power, Method::Doubling, Method::Matrix] {
            if forced.map_or(best.1.nanos > TRIFLE_NANOS, |forced| forced == method)
                && let Some(estimate) = self.costs.stage(method, before, stage)
                && (forced.is_some() || self.rank(estimate) < self.rank(best.1))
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
        let (nanos_per_map, estimate) = self.hashing(&size, self.costs.most_bits);
        Plan {
            route: Route::Sparse { nanos_per_map },
            estimate,
            reached: size.reached,
        }
    }

    /// `None` where inclusion and exclusion does not apply. It cancels, so shares cannot use it.
    pub fn corners(&self) -> Option<Plan> {
        let line = Unwrapped::new(self.problem).filter(|_| !self.costs.numbers.is_scaled())?;
        let size = Size::new(line.space, &self.problem.stages, |stage| {
            2.0 * stage.run_count
        });
        let (term, numerator) = self.hashing(&size, self.costs.most_bits + line.steps as f64);
        let binomial = line.binomial_nanos();
        let sums = Estimate {
            nanos: binomial * size.reached * line.stretches(),
            bytes: line.binomial_bits(),
        };
        let route = Route::Corners(Prices { term, binomial });
        Some(Plan {
            route,
            estimate: numerator + sums,
            reached: 1.0,
        })
    }

    /// The nanoseconds for a term of a sparse run, and its whole estimate.
    fn hashing(&self, size: &Size, bits: f64) -> (f64, Estimate) {
        // A large map leaves the cache.
        let lookup = if size.reached < 1e5 { 40.0 } else { 200.0 };
        let term = lookup + self.costs.numbers.price(bits).add;
        // Two maps, one of them in the middle of growing.
        let bytes = size.reached * (150.0 + 2.0 * self.costs.numbers.bytes(bits));
        (
            term,
            Estimate {
                nanos: size.taken * term,
                bytes,
            },
        )
    }
}
