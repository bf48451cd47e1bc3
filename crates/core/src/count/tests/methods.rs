//! Each method, forced, against literal enumeration and against the others.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::ops::{RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use fastrand::Rng;

use super::common::{MODULI, cyclic, forced_plans, names, restated};
use crate::count::Count;
use crate::count::planned::plan::{Plan, Planner};
use crate::count::planned::problem::Problem;
use crate::count::planned::rows::{counts, counts_without_factors};
use crate::job::Job;
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::{Options, Step};

#[derive(Debug)]
struct Case {
    modulus: Option<u64>,
    start: i128,
    stages: Vec<(u64, Vec<Step>)>,
    /// Values for a last stage of additions.
    values: (u64, Vec<u64>),
    targets: Option<RangeInclusive<IBig>>,
}

impl Case {
    fn random(rng: &mut Rng, most_times: u64, wraps: bool) -> Self {
        let modulus = wraps.then(|| rng.u64(1..=14));
        let (multiplies, gap) = (wraps && rng.bool(), rng.i128(1..=3));
        let stage = |rng: &mut Rng| {
            let (shared, mixed) = (rng.i128(-3..=10), rng.bool());
            let step = |rng: &mut Rng| {
                let multiplier = if mixed { rng.i128(-3..=10) } else { shared };
                let first = gap * rng.i128(-2..=2) + 1;
                let widest = if gap > 1 {
                    0
                } else if wraps {
                    30
                } else {
                    4
                };
                let last = first + if rng.bool() { rng.i128(0..=widest) } else { 0 };
                let step = Step::range(if multiplies { multiplier } else { 1 }, first..=last);
                step.unwrap()
                    .with_ways([0, 1, 1, 1, 1, 2, 3, u64::MAX][rng.usize(..8)])
            };
            let times = rng.u64(..=most_times) >> rng.u32(..=most_times.ilog2() - 1);
            (times, (0..rng.usize(1..=3)).map(|_| step(rng)).collect())
        };
        let stages = (0..rng.usize(..=3)).map(|_| stage(rng)).collect();
        let values = (0..rng.usize(1..=12)).map(|_| rng.u64(..12)).collect();
        let times = if rng.u32(..3) == 0 {
            rng.u64(..=most_times)
        } else {
            0
        };
        let (first, width) = (rng.i32(-20..=30), rng.i32(0..=40) >> rng.u32(..6));
        Self {
            modulus,
            start: rng.i128(-9..=9),
            stages,
            values: (times, values),
            targets: rng.bool().then(|| first.into()..=(first + width).into()),
        }
    }

    fn count(&self) -> Count {
        let count = self.modulus.map_or(Ok(Count::sums()), Count::new).unwrap();
        let count = count.with_start(self.start);
        let count =
            (self.stages.iter()).fold(count, |count, (times, steps)| count.stage(*times, steps));
        count.additions(self.values.0, self.values.1.iter().copied())
    }

    /// Takes every map from every value, one step at a time: the rows and their whole.
    fn literal(&self) -> (IBig, Vec<IBig>, IBig) {
        let wrap = |x: i128| self.modulus.map_or(x, |m| x.rem_euclid(m.into()));
        let additions = (
            self.values.0,
            self.values.1.iter().map(|&v| Step::add(v)).collect(),
        );
        let mut ends = BTreeMap::from([(wrap(self.start), IBig::ONE)]);
        for (times, steps) in self.stages.iter().chain([&additions]) {
            for _ in 0..*times {
                for (x, count) in std::mem::take(&mut ends) {
                    for step in steps.iter().filter(|step| step.ways() > 0) {
                        for b in step.constants() {
                            *ends.entry(wrap(step.multiplier() * x + b)).or_default() +=
                                &count * step.ways();
                        }
                    }
                }
            }
        }
        let whole = ends.values().sum();
        let at = |x| ends.get(&x).cloned().unwrap_or_default();
        if let Some(targets) = &self.targets {
            let [first, last] =
                [targets.start(), targets.end()].map(|x| i128::try_from(x).unwrap());
            let is_target = |x| (first..=last).any(|target| wrap(target) == x);
            let hits = ends.iter().filter(|(x, _)| is_target(**x));
            return (IBig::ZERO, vec![hits.map(|(_, count)| count).sum()], whole);
        }
        let values = match (self.modulus, ends.keys().next().zip(ends.keys().last())) {
            (Some(m), _) => 0..m.into(),
            (None, Some((&least, &greatest))) => least..greatest + 1,
            (None, None) => 0..0,
        };
        (values.start.into(), values.map(at).collect(), whole)
    }
}

/// Every way to do the problem that is quick enough for a test.
fn plans<N: Numbers>(numbers: &N, problem: &Problem) -> Vec<Plan> {
    let planner = Planner::new(numbers, problem, &Options::new());
    let mut plans = forced_plans(&planner, &[1, 2]);
    plans.push(planner.best(|plan| plan.estimate));
    plans.retain(|plan| plan.estimate.nanos < 2e7);
    plans
}

fn job(plan: &Plan) -> Job {
    Job::start(&Options::new(), plan.estimate, None).unwrap()
}

#[test]
fn every_method_agrees_with_enumeration() {
    let (mut rng, options) = (Rng::with_seed(1), Options::new());
    let mut tried = BTreeMap::<String, u32>::new();
    for round in 0..5000 {
        let case = Case::random(&mut rng, 7, round % 3 > 0);
        let (count, (first_value, expected, whole)) = (case.count(), case.literal());
        let problem = restated(&count, case.targets.as_ref());
        let most_bits = problem.count_bits() + problem.factor_bits();

        let mut exact = Big::exact(&options);
        for plan in plans(&exact, &problem) {
            let found = counts(&mut exact, &mut job(&plan), &problem, &plan).unwrap();
            assert_eq!(found.first_value.0, first_value, "{case:?}");
            let found: Vec<_> = found.rows.into_iter().map(|count| count.0).collect();
            assert_eq!(found, expected, "{case:?} {plan:?}");
            assert!(
                found
                    .iter()
                    .all(|count| count.to_f64().value().log2().min(1e3) <= most_bits + 1e-6)
            );
        }

        let q = MODULI[rng.usize(..MODULI.len())];
        let mut modular = Modular::new(q, &options).unwrap();
        let reduced = expected.iter().map(|count| count.rem_euclid(IBig::from(q)));
        let reduced: Vec<u64> = reduced.map(|count| count.try_into().unwrap()).collect();
        for plan in plans(&modular, &problem) {
            let found = counts(&mut modular, &mut job(&plan), &problem, &plan).unwrap();
            assert_eq!(found.rows, reduced, "{case:?} {q} {plan:?}");
            for name in names(&plan).into_iter().filter(|_| !problem.is_zero) {
                *tried.entry(name).or_default() += 1;
            }
        }

        // The proved bound: no probability is too large, and together they fall short by at most
        // this.
        let (point, shortfall) = problem.precision(rng.u32(..30));
        let mut fixed = Big::fixed_point(point, &options);
        for plan in plans(&fixed, &problem) {
            let shares = counts_without_factors(&mut fixed, &mut job(&plan), &problem, &plan)
                .unwrap()
                .rows;
            let losses = expected.iter().zip(shares).map(|(count, share)| {
                UBig::try_from((count << point) - share.0 * &whole).expect("a share is too large")
            });
            assert!(
                losses.sum::<UBig>() <= &shortfall * (&whole).unsigned_abs(),
                "{case:?} {plan:?}"
            );
        }
    }
    assert!(
        tried.len() == 9 && tried.values().all(|&times| times >= 100),
        "{tried:?}"
    );
}

#[test]
fn probabilities_are_rounded_half_to_even() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1500 {
        let case = Case::random(&mut rng, 4, round % 3 > 0);
        let (count, (_, expected, whole)) = (case.count(), case.literal());
        let digits = rng.u32(..40) >> rng.u32(..5);
        let found = count.setup.probability(case.targets.as_ref(), digits);
        if whole.is_zero() {
            assert_eq!(found, Err(crate::Error::NoSequences));
            continue;
        }
        let found = found.unwrap().rows;
        assert_eq!(found.len(), expected.len());
        for (share, count) in found.iter().zip(expected) {
            let units: IBig = share.to_string().replace('.', "").parse().unwrap();
            let error = &units * &whole - count * IBig::from(10).pow(digits as usize);
            let twice = IBig::from(error.unsigned_abs() * 2u8);
            assert!(
                twice < whole || twice == whole && units % 2 == 0,
                "{case:?} {digits} {share}"
            );
        }
    }
}

#[test]
fn the_methods_agree_for_any_number_of_steps() {
    let (mut rng, options) = (Rng::with_seed(3), Options::new());
    let mut compared = 0;
    for _ in 0..150 {
        let case = Case::random(&mut rng, u64::MAX, true);
        let count = case.count();
        let problem = restated(&count, case.targets.as_ref());

        let mut modular = Modular::new(MODULI[rng.usize(2..MODULI.len())], &options).unwrap();
        let answers: Vec<_> = (plans(&modular, &problem).iter())
            .map(|plan| counts(&mut modular, &mut job(plan), &problem, plan).unwrap())
            .collect();
        assert!(
            answers.windows(2).all(|pair| pair[0] == pair[1]),
            "{case:?}"
        );
        compared += answers.len().saturating_sub(1);

        // A whole table of shares sums to 1, but for the proved shortfall.
        let problem = restated(&count, None);
        let (point, shortfall) = problem.precision(12);
        let mut fixed = Big::fixed_point(point, &options);
        for plan in plans(&fixed, &problem).iter().filter(|_| !problem.is_zero) {
            let shares = counts_without_factors(&mut fixed, &mut job(plan), &problem, plan)
                .unwrap()
                .rows;
            let loss = fixed.one().0 - shares.iter().map(|share| &share.0).sum::<IBig>();
            assert!(
                UBig::try_from(loss).unwrap() <= shortfall,
                "{case:?} {plan:?}"
            );
        }
    }
    assert!(compared >= 300, "{compared}");
}

#[test]
fn the_plan_suits_the_question() {
    let chosen = |modulus: u64, times: u64, steps: &str| {
        let (count, options) = (cyclic(modulus, times, steps), Options::new());
        let targets = IBig::from(2_000_000_000)..=IBig::from(2_000_000_000);
        let problem = restated(&count, Some(&targets));
        let numbers = Modular::new(998_244_353, &options).unwrap();
        names(&Planner::new(&numbers, &problem, &options).best(|plan| plan.estimate))
            .pop()
            .unwrap()
    };
    assert_eq!(chosen(1000, 1 << 30, "x+1..6"), "Power");
    assert_eq!(chosen(1000, 1 << 60, "10x+1 10x+3"), "Doubling");
    assert_eq!(chosen(100, 1 << 60, "2x x+1"), "Matrix");
    assert_eq!(chosen(10_000, 100, "2x x+1"), "Steps");
    assert_eq!(chosen(1 << 60, 15, "2x x+1"), "Sparse");
    assert_eq!(chosen(1 << 60, 5, "x+1..1e9"), "InclusionExclusion");
}
