//! Choosing among the methods.

use crate::job::Estimate;
use crate::{Options, Remedy, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Table,
    Binomials,
    Multiples,
}

/// How a question may use the machine.
#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    pub options: Options,
    /// Only tests set it. It counts where it applies.
    pub forced: Option<Method>,
}

impl Planner {
    /// The quickest method within the budgets, or else the refusal of the quickest. Each estimate
    /// returned includes `shared`.
    pub fn choose(
        &self,
        shared: Estimate,
        table: Estimate,
        binomials_nanos: Option<f64>,
        multiples_nanos: f64,
        remedy: Option<Remedy>,
    ) -> Result<(Method, Estimate)> {
        let with = |nanos| shared + Estimate { nanos, bytes: 0.0 };
        let mut plans = vec![
            (Method::Table, shared + table),
            (Method::Multiples, with(multiples_nanos)),
        ];
        plans.extend(binomials_nanos.map(|nanos| (Method::Binomials, with(nanos))));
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
