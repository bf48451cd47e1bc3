//! Stages of a fixed length, on residues or on unbounded sums.
//!
//! The question is restated as a `problem` on indices from 0. Every method that applies is
//! estimated, and the `plan` takes the quickest within the budgets. `rows` runs that method, which
//! is `dense`, `sparse`, `inclusion_exclusion`, `recurrence` or `logarithm`.

mod costs;
mod dense;
mod inclusion_exclusion;
mod logarithm;
pub(super) mod method;
pub(super) mod plan;
pub(super) mod problem;
mod progression;
mod recurrence;
mod row_map;
pub(super) mod rows;
mod sparse;
mod stage;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use self::plan::{Plan, Planner, Strategy};
use self::problem::Problem;
use self::rows::{counts, counts_without_factors};
use self::stage::Run;
use super::given::{GivenStage, Moves};
use super::probability::Probability;
use super::rounding::{self, MAX_TIE_BREAK_NANOS, Rounded, decimal_bits};
use super::setup::{Setup, Wanted};
use super::table::Counts;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::{Error, Integer, Remedy, Result, Step};

/// The most bits of an exact count, whatever the budgets are.
const MOST_BITS: u64 = 1 << 34;
/// The memory for a stage, beside its steps.
const STAGE_BYTES: usize = 384;

/// Answers a valid question.
#[derive(Clone, Copy)]
pub(super) struct Solver<'a> {
    setup: &'a Setup,
    /// The setup's own, except while a smaller one is tried as a remedy.
    modulus: Option<Modulus>,
    wanted: Wanted<'a>,
}

/// The form of an answer.
#[derive(Clone, Copy)]
enum Form {
    Modulo(u64),
    Exact,
    Probability(u32),
}

impl<'a> Solver<'a> {
    pub fn new(setup: &'a Setup, wanted: Wanted<'a>) -> Self {
        Self {
            setup,
            modulus: setup.modulus,
            wanted,
        }
    }

    pub fn modulo(self, numbers: &mut Modular, answer_modulus: u64) -> Result<Counts<u64>> {
        self.answer(Form::Modulo(answer_modulus), |problem| {
            problem.is_zero |= answer_modulus == 1;
            let plan = self.modular_plan(numbers, problem);
            counts(numbers, &mut self.start(&plan)?, problem, &plan)
        })
    }

    pub fn exact(self) -> Result<Counts<Integer>> {
        self.answer(Form::Exact, |problem| {
            let plan = self.exact_plan(problem);
            let mut job = self.start(&plan)?;
            if !problem.is_zero && problem.count_bits() + problem.factor_bits() > MOST_BITS as f64 {
                return Err(Error::TooLarge {
                    what: "the number of bits in a count",
                    limit: MOST_BITS,
                });
            }
            let numbers = &mut Big::exact(&self.setup.options);
            counts(numbers, &mut job, problem, &plan)
        })
    }

    pub fn probability(self, digits: u32) -> Result<Counts<Probability>> {
        self.answer(Form::Probability(digits), |problem| {
            let options = &self.setup.options;
            let ratios = |mut numbers: Big, plan: &Plan, totals: &[_], shortfall: &UBig| {
                let job = &mut self.start(plan)?;
                let numerators = counts_without_factors(&mut numbers, job, problem, plan)?;
                rounding::round(&numbers, job, numerators, totals, shortfall, digits)
            };
            let [exact, fixed] = self.probability_plans(problem, digits);
            let fits = self.is_within_budgets(&exact);
            if !fits
                || self.is_within_budgets(&fixed) && exact.estimate.nanos > fixed.estimate.nanos
            {
                let (point, shortfall) = problem.precision(digits);
                let numbers = Big::fixed_point(point, options);
                let Rounded { table, is_near_tie } = ratios(numbers, &fixed, &[], &shortfall)?;
                if !(is_near_tie && fits && exact.estimate.nanos <= MAX_TIE_BREAK_NANOS) {
                    return Ok(table);
                }
            }
            let totals = Vec::from_iter(problem.stages.iter().map(|s| (&s.total, s.times)));
            Ok(ratios(Big::exact(options), &exact, &totals, &UBig::ZERO)?.table)
        })
    }

    /// Runs `work` on the problem. Finding the remedy for a refusal builds other problems, so that
    /// waits until this one is freed.
    fn answer<T>(self, form: Form, work: impl FnOnce(&mut Problem) -> Result<T>) -> Result<T> {
        let mut answer = work(&mut self.problem()?);
        if let Err(Error::TooMuchMemory { remedy, .. } | Error::TooSlow { remedy, .. }) =
            &mut answer
        {
            *remedy = self.remedy(form);
        }
        answer
    }

    /// The memory for the stages themselves: as they were given, in the problem, and in its plans.
    fn stages_estimate(self) -> Estimate {
        let bytes = |stage: &GivenStage| match &stage.moves {
            Moves::Steps(steps) => {
                STAGE_BYTES + steps.len() * (size_of::<Step>() + size_of::<Run>())
            }
            Moves::Tally { ways, .. } => STAGE_BYTES + size_of_val(&ways[..]),
        };
        Estimate::memory(self.setup.stages.iter().map(bytes).sum::<usize>() as f64)
    }

    pub fn problem(self) -> Result<Problem<'a>> {
        self.stages_estimate().check(&self.setup.options, None)?;
        Ok(Problem::new(self.modulus, self.setup, self.wanted))
    }

    /// The best plan, whose estimate includes the table of rows. `finish` estimates the work after
    /// that, given how many rows are not 0.
    fn plan<N: Numbers>(
        self,
        numbers: &N,
        problem: &Problem,
        finish: impl Fn(f64) -> Estimate,
    ) -> Plan {
        let (rows, stages) = (problem.rows as f64, self.stages_estimate());
        // Every row of plain sums is printed with a value as long as the first.
        let label_nanos = match problem.first_value.bit_len() {
            ..=128 => 1.0,
            bits => Integer::printing(bits as f64).nanos,
        };
        let table = Estimate {
            nanos: rows * label_nanos,
            bytes: rows * size_of::<N::Value>() as f64,
        };
        let complete = |plan: &Plan| {
            let in_place = problem.row_map.rotation().is_some()
                && matches!(plan.strategy, Strategy::Dense { .. });
            let work = if in_place {
                plan.estimate.then(table)
            } else {
                plan.estimate + table
            };
            stages + work.then(finish(plan.reached.min(rows)))
        };
        if !problem.is_zero {
            return Planner::new(numbers, problem, &self.setup.options).best(complete);
        }
        let mut plan = Plan {
            strategy: Strategy::Dense {
                choices: Vec::new(),
                group: 1,
            },
            estimate: Estimate::default(),
            reached: 0.0,
        };
        plan.estimate = complete(&plan);
        plan
    }

    fn modular_plan(self, numbers: &Modular, problem: &Problem) -> Plan {
        self.plan(numbers, problem, |_| Estimate::default())
    }

    fn exact_plan(self, problem: &Problem) -> Plan {
        let bits = match problem.is_zero {
            true => 0.0,
            false => problem.count_bits() + problem.factor_bits(),
        };
        self.plan(&Big::exact(&self.setup.options), problem, |filled| {
            let bytes = filled * Integer::bytes(bits);
            let nanos = (filled + 2.0) * Integer::mul_nanos(bits);
            Estimate { nanos, bytes } + Integer::printing(bits).repeated(filled)
        })
    }

    /// The plan for exact ratios, and the plan for fixed point.
    fn probability_plans(self, problem: &Problem, digits: u32) -> [Plan; 2] {
        let (options, point) = (&self.setup.options, problem.precision(digits).0);
        let (rows, decimal) = (problem.rows as f64, decimal_bits(digits));
        let kinds = [
            (Big::exact(options), problem.total_bits()),
            (Big::fixed_point(point, options), point as f64),
        ];
        kinds.map(|(numbers, whole_bits)| {
            let dividing =
                Integer::mul_nanos(2.0 * decimal) * (2.0 + whole_bits / (decimal + 64.0));
            self.plan(&numbers, problem, |filled| {
                let rounding = Estimate {
                    nanos: 2.0 * Integer::mul_nanos(whole_bits) + filled * dividing,
                    bytes: whole_bits + rows * 56.0 + filled * (whole_bits + decimal) / 8.0,
                };
                rounding + Integer::printing(decimal).repeated(rows)
            })
        })
    }

    fn start(self, plan: &Plan) -> Result<Job> {
        Job::start(&self.setup.options, plan.estimate.cold(), None)
    }

    fn is_within_budgets(self, plan: &Plan) -> bool {
        plan.estimate
            .cold()
            .check(&self.setup.options, None)
            .is_ok()
    }

    /// A change to the question that brings it within the budgets, or failing that, one that it
    /// needs.
    fn remedy(self, form: Form) -> Option<Remedy> {
        let modular = Form::Modulo(1_000_000_007);
        let smaller = Self {
            modulus: Modulus::new(2).ok(),
            wanted: Wanted::Table,
            ..self
        };
        match form {
            Form::Exact if self.fits(modular) || !smaller.fits(form) => {
                return Some(Remedy::ModularAnswer);
            }
            Form::Probability(13..) if self.fits(Form::Probability(12)) => {
                return Some(Remedy::FewerDigits);
            }
            _ => {}
        }
        if !self.wanted.is_total() {
            let target = self.problem().ok()?.costliest_value();
            let wanted = Wanted::Total(&(target.clone()..=target));
            if (Solver { wanted, ..self }).fits(form) {
                return Some(Remedy::FewerResidues);
            }
        }
        smaller.fits(form).then_some(Remedy::SmallerModulus)
    }

    /// Whether the question would be accepted in this form.
    fn fits(self, form: Form) -> bool {
        let options = &self.setup.options;
        let fits = |plan: &Plan| self.is_within_budgets(plan);
        self.problem().is_ok_and(|problem| match form {
            Form::Modulo(q) => {
                Modular::new(q, options).is_ok_and(|n| fits(&self.modular_plan(&n, &problem)))
            }
            Form::Exact => fits(&self.exact_plan(&problem)),
            Form::Probability(digits) => self.probability_plans(&problem, digits).iter().any(fits),
        })
    }
}
