//! The choice between the methods.

use crate::job::Estimate;
use crate::{Options, Remedy, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Table,
    Binomials,
    Recurrence,
    Multiples,
    Endings,
}

/// Chooses a method within the budgets of the options.
#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    pub options: Options,
    /// A method to prefer wherever it applies and is within the budgets. Only tests set it.
    pub forced: Option<Method>,
}

impl Planner {
    /// The quickest method within the budgets, or else the refusal of the quickest. `others` are
    /// the methods besides the table, with an estimate if they apply. Each also needs `shared`.
    pub fn choose(
        &self,
        shared: Estimate,
        table: Estimate,
        others: &[(Method, Option<Estimate>)],
        remedy: Option<Remedy>,
    ) -> Result<(Method, Estimate)> {
        let mut plans = vec![(Method::Table, shared + table)];
        plans.extend(
            others
                .iter()
                .filter_map(|&(method, own)| Some((method, shared + own?))),
        );
        plans.sort_by(|a, b| a.1.nanos.total_cmp(&b.1.nanos));
        plans.sort_by_key(|plan| Some(plan.0) != self.forced);
        let check = |plan: &(Method, Estimate)| plan.1.check(&self.options, remedy);
        let plan = *plans
            .iter()
            .find(|plan| check(plan).is_ok())
            .unwrap_or(&plans[0]);
        check(&plan).map(|()| plan)
    }
}
