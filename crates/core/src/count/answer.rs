//! From a question to its rows: the whole estimate, the refusal or the work, and the reading.

use std::ops::RangeInclusive;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::big::Big;
use super::general;
use super::given::{Given, Moves};
use super::numbers::{Modular, Numbers};
use super::plan::{Plan, Planner, Route};
use super::probability::{CHEAP_NANOS, Probability, Rounding, decimal_bits};
use super::problem::Problem;
use super::rows::{counts, rows};
use super::setup::{Setup, Wanted};
use super::stage::Run;
use super::table::Counts;
use crate::job::{Estimate, Job};
use crate::memory::try_with_capacity;
use crate::modular::Modulus;
use crate::{Error, Integer, Remedy, Result, Step};

/// The most bits of an exact count, whatever the budgets are.
const MOST_BITS: u64 = 1 << 34;
/// The memory for a stage, beside its steps.
const STAGE_BYTES: usize = 384;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    setup: &'a Setup,
    modulus: Option<Modulus>,
    wanted: Wanted<'a>,
}

#[derive(Clone, Copy)]
enum Form {
    Modulo(u64),
    Exact,
    Probability(u32),
}

impl<'a> Question<'a> {
    pub fn new(setup: &'a Setup, targets: Option<&'a RangeInclusive<IBig>>) -> Self {
        Self {
            setup,
            modulus: setup.modulus,
            wanted: setup.wanted(targets),
        }
    }

    pub fn modulo(self, answer_modulus: u64) -> Result<Counts<u64>> {
        let mut numbers = Modular::new(answer_modulus, &self.setup.options)?;
        if self.setup.is_general() {
            return general::counts(&mut numbers, self.setup, self.wanted);
        }
        self.answer(Form::Modulo(answer_modulus), |problem| {
            problem.is_zero |= answer_modulus == 1;
            let plan = self.modular_plan(&numbers, problem);
            counts(&mut numbers, &mut self.start(&plan)?, problem, &plan)
        })
    }

    pub fn exact(self) -> Result<Counts<Integer>> {
        if self.setup.is_general() {
            return general::exact(self.setup, self.wanted);
        }
        self.answer(Form::Exact, |problem| {
            let plan = self.exact_plan(problem);
            let mut job = self.start(&plan)?;
            if !problem.is_zero && problem.count_bits() + problem.factor_bits() > MOST_BITS as f64 {
                return Err(Error::TooLarge {
                    what: "the number of bits in a count",
                    limit: MOST_BITS,
                });
            }
            counts(
                &mut Big::exact(&self.setup.options),
                &mut job,
                problem,
                &plan,
            )
        })
    }

    pub fn probability(self, digits: u32) -> Result<Counts<Probability>> {
        self.setup.validate(self.wanted)?;
        if digits > Probability::MAX_DIGITS {
            let limit = Probability::MAX_DIGITS.into();
            return Err(Error::TooLarge {
                what: "the number of decimal places",
                limit,
            });
        }
        if self.setup.stages.iter().any(|stage| stage.moves.is_empty()) {
            return Err(Error::NoSequences);
        }
        if self.setup.is_general() {
            return general::probability(self.setup, self.wanted, digits);
        }
        self.answer(Form::Probability(digits), |problem| {
            let [exact, fixed] = self.share_plans(problem, digits);
            let fits = self.admits(&exact);
            if !fits || self.admits(&fixed) && exact.estimate.nanos > fixed.estimate.nanos {
                let (shares, in_doubt) = self.shares(problem, &fixed, digits, false)?;
                if !(in_doubt && fits && exact.estimate.nanos <= CHEAP_NANOS) {
                    return Ok(shares);
                }
            }
            Ok(self.shares(problem, &exact, digits, true)?.0)
        })
    }

    /// What `work` makes of the problem. A refusal gets its remedy once the problem's memory is free.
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
        let bytes = |stage: &Given| match &stage.moves {
            Moves::Steps(steps) => {
                STAGE_BYTES + steps.len() * (size_of::<Step>() + size_of::<Run>())
            }
            Moves::Tally { ways, .. } => STAGE_BYTES + size_of_val(&ways[..]),
        };
        Estimate::memory(self.setup.stages.iter().map(bytes).sum::<usize>() as f64)
    }

    pub fn problem(self) -> Result<Problem<'a>> {
        self.setup.validate(self.wanted)?;
        self.stages_estimate().check(&self.setup.options, None)?;
        Ok(Problem::new(
            self.modulus,
            &self.setup.start,
            &self.setup.stages,
            self.wanted,
        ))
    }

    /// The probabilities, and whether the rounding of any is in doubt.
    pub fn shares(
        self,
        problem: &Problem,
        plan: &Plan,
        digits: u32,
        exactly: bool,
    ) -> Result<(Counts<Probability>, bool)> {
        let mut job = self.start(plan)?;
        let (mut numbers, whole, shortfall);
        if exactly {
            numbers = Big::exact(&self.setup.options);
            let totals: Vec<_> = problem.stages.iter().map(|s| (&s.total, s.times)).collect();
            (whole, shortfall) = (numbers.product_of_powers(&totals), UBig::ZERO);
        } else {
            let point;
            (point, shortfall) = problem.precision(digits);
            numbers = Big::fixed_point(point, &self.setup.options);
            whole = numbers.whole();
        }
        let mut rounding = Rounding::new(digits, whole.0.unsigned_abs(), &shortfall);
        let numerators = rows(&mut numbers, &mut job, problem, plan)?;
        let mut rows = try_with_capacity(numerators.len())?;
        for numerator in numerators {
            rows.push(rounding.round(numerator.0.unsigned_abs()));
            job.advance(Integer::printing(decimal_bits(digits)).nanos)?;
        }
        let first_value = Integer(problem.first_value.clone());
        Ok((Counts { first_value, rows }, rounding.in_doubt))
    }

    /// The best plan, with the rows that it fills. `finish` is the work that follows it, given how
    /// many rows are not 0.
    fn plan<N: Numbers>(
        self,
        numbers: &N,
        problem: &Problem,
        finish: impl Fn(f64) -> Estimate,
    ) -> Plan {
        let (rows, stages) = (problem.rows as f64, self.stages_estimate());
        // Every row of plain sums is printed with a value as long as the first.
        let naming = match problem.first_value.bit_len() {
            ..=128 => 1.0,
            bits => Integer::printing(bits as f64).nanos,
        };
        let table = Estimate {
            nanos: rows * naming,
            bytes: rows * size_of::<N::Value>() as f64,
        };
        let complete = |plan: &Plan| {
            let in_place =
                problem.reading.rotation().is_some() && matches!(plan.route, Route::Dense { .. });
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
            route: Route::Dense {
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

    /// The plans for exact ratios and for fixed-point shares.
    fn share_plans(self, problem: &Problem, digits: u32) -> [Plan; 2] {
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

    fn admits(self, plan: &Plan) -> bool {
        plan.estimate
            .cold()
            .check(&self.setup.options, None)
            .is_ok()
    }

    /// The change that is enough by itself, or else one that is needed.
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
            let target = self.problem().ok()?.dearest_value();
            let wanted = Wanted::Total(&(target.clone()..=target));
            if (Question { wanted, ..self }).fits(form) {
                return Some(Remedy::FewerResidues);
            }
        }
        smaller.fits(form).then_some(Remedy::SmallerModulus)
    }

    fn fits(self, form: Form) -> bool {
        let options = &self.setup.options;
        let fits = |plan: &Plan| self.admits(plan);
        self.problem().is_ok_and(|problem| match form {
            Form::Modulo(q) => {
                Modular::new(q, options).is_ok_and(|n| fits(&self.modular_plan(&n, &problem)))
            }
            Form::Exact => fits(&self.exact_plan(&problem)),
            Form::Probability(digits) => self.share_plans(&problem, digits).iter().any(fits),
        })
    }
}
