//! From a question to its rows: the whole estimate, the refusal or the work, and the reading.

use std::ops::RangeInclusive;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::big::Big;
use super::numbers::{Modular, Numbers};
use super::plan::{Plan, Planner, Route};
use super::probability::{Rounding, decimal_bits, precision};
use super::problem::Problem;
use super::rows::{counts, rows};
use super::{Count, Counts, Probability};
use crate::job::{Estimate, Job, try_with_capacity};
use crate::modular::Modulus;
use crate::{Error, Integer, Remedy, Result};

/// The most bits of an exact count, whatever the budgets are.
const MOST_BITS: u64 = 1 << 34;
/// Exact counts settle a rounding that is in doubt if they take no longer than this.
const CHEAP_NANOS: f64 = 5e9;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    count: &'a Count,
    modulus: Option<Modulus>,
    targets: Option<&'a RangeInclusive<IBig>>,
}

#[derive(Clone, Copy)]
enum Form {
    Modulo(u64),
    Exact,
    Probability(u32),
}

impl<'a> Question<'a> {
    pub fn new(count: &'a Count, targets: Option<&'a RangeInclusive<IBig>>) -> Self {
        Self {
            count,
            modulus: count.modulus,
            targets,
        }
    }

    pub fn modulo(self, answer_modulus: u64) -> Result<Counts<u64>> {
        let mut numbers = Modular::new(answer_modulus, &self.count.options)?;
        let mut problem = self.problem()?;
        problem.is_zero |= answer_modulus == 1;
        let plan = self.plan(&numbers, &problem);
        let mut job = self.start(plan.estimate, Form::Modulo(answer_modulus))?;
        counts(&mut numbers, &mut job, &problem, &plan)
    }

    pub fn exact(self) -> Result<Counts<Integer>> {
        let problem = self.problem()?;
        let plan = self.exact_plan(&problem);
        let mut job = self.start(plan.estimate, Form::Exact)?;
        if !problem.is_zero && problem.count_bits() + problem.factor_bits() > MOST_BITS as f64 {
            return Err(Error::TooLarge {
                what: "the number of bits in a count",
                limit: MOST_BITS,
            });
        }
        counts(
            &mut Big::exact(&self.count.options),
            &mut job,
            &problem,
            &plan,
        )
    }

    pub fn probability(self, digits: u32) -> Result<Counts<Probability>> {
        let problem = self.problem()?;
        if digits > Probability::MAX_DIGITS {
            let limit = Probability::MAX_DIGITS.into();
            return Err(Error::TooLarge {
                what: "the number of decimal places",
                limit,
            });
        }
        if self.count.stages.iter().any(|stage| stage.moves.is_empty()) {
            return Err(Error::NoSequences);
        }
        let [exact, fixed] = self.share_plans(&problem, digits);
        let fits = exact.estimate.check(&self.count.options, None).is_ok();
        if !fits || exact.estimate.nanos > fixed.estimate.nanos {
            let (shares, in_doubt) = self.shares(&problem, &fixed, digits, false)?;
            if !(in_doubt && fits && exact.estimate.nanos <= CHEAP_NANOS) {
                return Ok(shares);
            }
        }
        Ok(self.shares(&problem, &exact, digits, true)?.0)
    }

    pub fn problem(self) -> Result<Problem<'a>> {
        if let Some(fault) = &self.count.fault {
            return Err(fault.clone());
        }
        if self.targets.is_some_and(RangeInclusive::is_empty) {
            return Err(Error::EmptyRange);
        }
        Ok(Problem::new(
            self.modulus,
            &self.count.start,
            &self.count.stages,
            self.targets,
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
        let mut job = self.start(plan.estimate, Form::Probability(digits))?;
        let (mut numbers, whole, shortfall);
        if exactly {
            numbers = Big::exact(&self.count.options);
            let totals: Vec<_> = problem.stages.iter().map(|s| (&s.total, s.times)).collect();
            (whole, shortfall) = (numbers.product_of_powers(&totals), UBig::ZERO);
        } else {
            let point;
            (point, shortfall) = precision(problem, digits);
            numbers = Big::fixed_point(point, &self.count.options);
            whole = numbers.whole();
        }
        let mut rounding = Rounding::new(digits, whole.0.unsigned_abs(), &shortfall);
        let numerators = rows(&mut numbers, &mut job, problem, plan)?;
        let mut rows = try_with_capacity(numerators.len())?;
        for numerator in numerators {
            rows.push(rounding.round(numerator.0.unsigned_abs()));
            job.advance(Big::printing(decimal_bits(digits)).nanos)?;
        }
        let first_value = Integer(problem.first_value.clone());
        Ok((Counts { first_value, rows }, rounding.in_doubt))
    }

    /// The best plan, with the rows that it fills.
    fn plan<N: Numbers>(self, numbers: &N, problem: &Problem) -> Plan {
        let mut plan = if problem.is_zero {
            Plan {
                route: Route::Dense {
                    choices: Vec::new(),
                    group: 1,
                },
                estimate: Estimate::default(),
                reached: 0.0,
            }
        } else {
            Planner::new(numbers, problem, &self.count.options).best()
        };
        let rows = problem.rows as f64;
        // Every row of plain sums is printed with a value as long as the first.
        let naming = match problem.first_value.bit_len() {
            ..=128 => 1.0,
            bits => Big::printing(bits as f64).nanos,
        };
        let table = Estimate {
            nanos: rows * naming,
            bytes: rows * size_of::<N::Value>() as f64,
        };
        let in_place =
            problem.reading.rotation().is_some() && matches!(plan.route, Route::Dense { .. });
        plan.estimate = if in_place {
            plan.estimate.then(table)
        } else {
            plan.estimate + table
        };
        plan
    }

    fn exact_plan(self, problem: &Problem) -> Plan {
        let numbers = Big::exact(&self.count.options);
        let mut plan = self.plan(&numbers, problem);
        if !problem.is_zero {
            let bits = problem.count_bits() + problem.factor_bits();
            let filled = plan.reached.min(problem.rows as f64);
            let bytes = filled * numbers.bytes(bits);
            let nanos = (filled + 2.0) * Big::mul_nanos(bits);
            let finish = Estimate { nanos, bytes } + Big::printing(bits).repeated(filled);
            plan.estimate = plan.estimate.then(finish);
        }
        plan
    }

    /// The plans for exact ratios and for fixed-point shares.
    fn share_plans(self, problem: &Problem, digits: u32) -> [Plan; 2] {
        let (options, point) = (&self.count.options, precision(problem, digits).0);
        let (rows, decimal) = (problem.rows as f64, decimal_bits(digits));
        let kinds = [
            (Big::exact(options), problem.total_bits()),
            (Big::fixed_point(point, options), point as f64),
        ];
        kinds.map(|(numbers, whole_bits)| {
            let mut plan = self.plan(&numbers, problem);
            let filled = plan.reached.min(rows);
            let dividing = Big::mul_nanos(2.0 * decimal) * (2.0 + whole_bits / (decimal + 64.0));
            let rounding = Estimate {
                nanos: 2.0 * Big::mul_nanos(whole_bits) + filled * dividing,
                bytes: whole_bits + rows * 56.0 + filled * (whole_bits + decimal) / 8.0,
            };
            plan.estimate = plan
                .estimate
                .then(rounding + Big::printing(decimal).repeated(rows));
            plan
        })
    }

    fn start(self, estimate: Estimate, form: Form) -> Result<Job> {
        let options = &self.count.options;
        Job::start(options, estimate, None)
            .or_else(|_| Job::start(options, estimate, self.remedy(form)))
    }

    /// The change that is enough by itself, or else one that is needed.
    fn remedy(self, form: Form) -> Option<Remedy> {
        let modular = Form::Modulo(1_000_000_007);
        let smaller = Self {
            modulus: Modulus::new(2).ok(),
            targets: None,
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
        if self.targets.is_none() {
            let target = self.problem().ok()?.dearest_value();
            let targets = Some(&(target.clone()..=target));
            if (Question { targets, ..self }).fits(form) {
                return Some(Remedy::FewerResidues);
            }
        }
        smaller.fits(form).then_some(Remedy::SmallerModulus)
    }

    fn fits(self, form: Form) -> bool {
        let options = &self.count.options;
        let fits = |plan: &Plan| plan.estimate.check(options, None).is_ok();
        self.problem().is_ok_and(|problem| match form {
            Form::Modulo(q) => {
                Modular::new(q, options).is_ok_and(|n| fits(&self.plan(&n, &problem)))
            }
            Form::Exact => fits(&self.exact_plan(&problem)),
            Form::Probability(digits) => self.share_plans(&problem, digits).iter().any(fits),
        })
    }
}
