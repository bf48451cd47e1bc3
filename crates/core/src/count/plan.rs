//! The choice between the methods.

use super::corners::{Prices, Unwrapped};
use super::costs::{Costs, Shape};
use super::method::{Choice, Method};
use super::numbers::Numbers;
use super::problem::Problem;
use super::sparse::Size;
use super::stage::Stage;
use super::{logarithm, recurrence};
use crate::Options;
use crate::job::Estimate;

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
    Recurrence {
        nanos_per_sum: f64,
    },
    Logarithm,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub route: Route,
    pub estimate: Estimate,
    /// At least the number of indices that end with a count.
    pub reached: f64,
}

/// Work so short that it is not worth pricing another way to do it.
const NEGLIGIBLE_NANOS: f64 = 1000.0;
/// Pricing every method for one stage.
const PRICING_NANOS: f64 = 2000.0;
/// Where stages are done by halves, this many are still applied in turn.
pub(super) const GROUP: usize = 16;
/// The share of a dense plan's memory that the next one is given.
const LEANER: f64 = 0.75;

/// Orders work: the quickest within the budget, or else the least past it.
fn rank(work: Estimate, budget: Estimate) -> (f64, f64) {
    let excess = (work.bytes / budget.bytes).max(work.nanos / budget.nanos);
    (excess.max(1.0), work.nanos)
}

pub(super) struct Planner<'a, N> {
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

    /// The quickest plan within the budgets, or else the least past them. `complete` gives a
    /// plan's estimate with all that goes round it.
    ///
    /// The plans on offer do not depend on the memory budget, so more memory never loses one.
    pub fn best(&self, complete: impl Fn(&Plan) -> Estimate) -> Plan {
        let completed = |plan: Plan| Plan {
            estimate: complete(&plan),
            ..plan
        };
        // The price of fresh memory is too rough to choose by, but it counts against the budget.
        let place = |plan: &Plan| {
            (
                rank(plan.estimate.cold(), self.budget).0,
                plan.estimate.nanos,
            )
        };
        let better = |a: Plan, b: Plan| if place(&b) < place(&a) { b } else { a };
        // The quickest dense plan, then ever leaner ones until one fits.
        let dense = |group| {
            let mut plan = self.dense(None, group, f64::INFINITY);
            let mut bytes = plan.estimate.bytes;
            let mut best = completed(plan);
            while place(&best).0 > 1.0 {
                let room = LEANER * bytes;
                plan = self.dense(None, group, room);
                bytes = plan.estimate.bytes;
                best = better(best, completed(plan));
                let has_fitted = bytes < room;
                if !has_fitted {
                    break;
                }
            }
            best
        };
        let stages = self.problem.stages.len();
        // For very many stages, this can be done sooner than the others are priced.
        let mut logarithm = self.logarithm().map(completed);
        let is_quick = |plan: &mut Plan| place(plan) <= (1.0, PRICING_NANOS * stages as f64);
        if let Some(plan) = logarithm.take_if(is_quick) {
            return plan;
        }
        let in_turn = dense(usize::MAX);
        if place(&in_turn) <= (1.0, NEGLIGIBLE_NANOS * stages as f64) {
            return in_turn;
        }
        let by_halves = (stages > GROUP && self.has_halves()).then(|| dense(GROUP));
        let others = [Some(self.sparse()), self.corners(), self.recurrence()];
        let others = others.into_iter().flatten().map(completed).chain(logarithm);
        by_halves.into_iter().chain(others).fold(in_turn, better)
    }

    /// Whether the stages can be done by halves, which takes one multiplier for each.
    pub fn has_halves(&self) -> bool {
        (self.problem.stages.iter()).all(|stage| stage.multiplier.is_some())
    }

    /// For each stage, the best method within `room` bytes, or the `forced` one wherever it
    /// applies. More than `group` stages are done by halves.
    pub fn dense(&self, forced: Option<Method>, group: usize, room: f64) -> Plan {
        let mut choices = Vec::with_capacity(self.problem.stages.len());
        let (estimate, last) = self.choose(&self.problem.stages, forced, group, room, &mut choices);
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
        room: f64,
        choices: &mut Vec<Choice>,
    ) -> (Estimate, Shape) {
        let costs = &self.costs;
        let is_hopeless = |work: Estimate| work.nanos > 2.0 * self.budget.nanos;
        if stages.len() > group {
            let (earlier, later) = stages.split_at(stages.len() / 2);
            let (first, counts) = self.choose(earlier, forced, group, room, choices);
            let (second, from_zero) = if is_hopeless(first) {
                (first, counts)
            } else {
                self.choose(later, forced, group, room, choices)
            };
            let multiply = later.iter().any(|stage| stage.multiplier != Some(1));
            let (product, last) = costs.follow(counts, multiply, from_zero);
            return (first.then(second + costs.held(counts)).then(product), last);
        }
        let (mut total, mut shape) = (Estimate::default(), Shape::START);
        for (done, stage) in stages.iter().enumerate() {
            let (method, estimate) = self.method(shape, stage, forced, room);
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

    fn method(
        &self,
        before: Shape,
        stage: &Stage,
        forced: Option<Method>,
        room: f64,
    ) -> (Method, Estimate) {
        let budget = Estimate {
            bytes: room,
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

    /// `None` where there is no recurrence. It divides exactly, so shares cannot use it.
    pub fn recurrence(&self) -> Option<Plan> {
        let (nanos_per_sum, mut estimate) =
            recurrence::estimate(self.problem, self.costs.most_bits)
                .filter(|_| !self.costs.numbers.is_scaled())?;
        let stages = self.problem.stages.iter();
        let last = stages.fold(Shape::START, |shape, stage| {
            self.costs.after(shape, stage, stage.times)
        });
        let live = last.live.min(self.problem.rows);
        estimate = estimate + self.costs.held(Shape { live, ..last });
        Some(Plan {
            route: Route::Recurrence { nanos_per_sum },
            estimate,
            reached: live as f64,
        })
    }

    /// `None` where the counts are not the exponential of a sum of logarithms.
    pub fn logarithm(&self) -> Option<Plan> {
        Some(Plan {
            route: Route::Logarithm,
            estimate: logarithm::estimate(self.costs.numbers, self.problem)?,
            reached: self.problem.space.len as f64,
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
