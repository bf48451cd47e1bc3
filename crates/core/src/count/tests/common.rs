//! What the tests and the benchmark share.

use std::ops::RangeInclusive;

use dashu_int::IBig;

use crate::Count;
use crate::count::planned::Solver;
use crate::count::planned::method::Method::{Doubling, Matrix, Power, Steps};
use crate::count::planned::plan::{Plan, Planner, Strategy};
use crate::count::planned::problem::Problem;
use crate::numbers::Numbers;
use crate::testing::steps;

pub const MODULI: [u64; 6] = [1, 2, 12, 998_244_353, 1_000_000_007, u64::MAX];
pub const P: u64 = 1_000_000_007;
pub const E18: u64 = 10u64.pow(18);

pub fn restated<'a>(count: &'a Count, targets: Option<&'a RangeInclusive<IBig>>) -> Problem<'a> {
    let solver = Solver::new(&count.setup, count.setup.wanted(targets).unwrap());
    solver.problem().unwrap()
}

/// A plan for each method that applies, and for splitting the stages down to each of `groups`.
pub fn forced_plans<N: Numbers>(planner: &Planner<N>, groups: &[usize]) -> Vec<Plan> {
    let dense = |forced, group| planner.dense(forced, group, f64::INFINITY);
    let mut plans = vec![planner.sparse()];
    plans.extend([Steps, Power, Doubling, Matrix].map(|method| dense(Some(method), usize::MAX)));
    if planner.can_halve() {
        plans.extend(groups.iter().map(|&group| dense(None, group)));
    }
    plans.extend(planner.inclusion_exclusion());
    plans.extend(planner.recurrence());
    plans.extend(planner.logarithm());
    plans
}

/// The plan's method, or that of each stage.
pub fn names(plan: &Plan) -> Vec<String> {
    match &plan.strategy {
        Strategy::Dense { choices, group } if choices.len() > *group => vec!["Halves".into()],
        Strategy::Dense { choices, .. } => {
            choices.iter().map(|c| format!("{:?}", c.method)).collect()
        }
        Strategy::Sparse { .. } => vec!["Sparse".into()],
        Strategy::Recurrence { .. } => vec!["Recurrence".into()],
        Strategy::Logarithm => vec!["Logarithm".into()],
        Strategy::InclusionExclusion(..) => vec!["InclusionExclusion".into()],
    }
}

pub fn cyclic(modulus: u64, times: u64, text: &str) -> Count {
    Count::new(modulus).unwrap().stage(times, &steps(text))
}

pub fn sums(times: u64, text: &str) -> Count {
    Count::sums().stage(times, &steps(text))
}
