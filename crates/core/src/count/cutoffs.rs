//! The benchmark behind the choice of methods: each one that applies, forced, beside its estimate.
//! A method keeps its place by being twice as quick as every other on some question.

use dashu_int::IBig;

use super::generating::coins::{self, Coins};
use super::planned::plan::{GROUP, Planner};
use super::planned::rows::counts;
use super::scope::Scope;
use super::series::Series;
use super::tests::common::{E18, cyclic, forced_plans, names, restated, sums};
use super::walk::Walk;
use super::{Count, open_ended};
use crate::Options;
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;
use crate::testing::steps;
use crate::timing::{compare, timed};

const P: u64 = 998_244_353;

/// Other methods are not run.
fn is_feasible(estimate: Estimate) -> bool {
    estimate.nanos <= 2e9 && estimate.bytes <= 1e9
}

fn job() -> Job {
    Job::open_ended(&Options::new())
}

/// One test, so that the tables are not timed at the same moment.
#[test]
#[ignore = "a benchmark, for a release build on an idle machine"]
fn cutoffs() {
    let options = Options::new().with_threads(1);
    let modular = &mut Modular::new(P, &options).unwrap();
    let subsets = |items: u64, greatest| {
        let rng = &mut fastrand::Rng::with_seed(1);
        (0..items).fold(Count::sums(), |count, _| {
            count.additions(1, [0, rng.u64(1..=greatest)])
        })
    };

    let faces = (0..50_000).map(|face: u64| face.pow(3));
    let many_faces = Count::new(65_536).unwrap().additions(1_000_000_000, faces);
    let first_sums = subsets(20_000, 20_000).with_rows(1..=20_000);
    let few_reached = cyclic(1_000_000, 16, "2x x+1");
    let digits = cyclic(1009, 10_000, "10x+1 10x+3");
    let [wide, long] = [(10_000, 100), (100, 100_000)].map(|(m, k)| cyclic(m, k, "2x x+1"));
    let [few, many] = [1000, 100_000].map(|m| cyclic(m, E18, "x+1..6"));
    for (name, count, target) in [
        ("2x x+1, 100 times modulo 10^4", wide, None),
        ("2x x+1, 10^5 times modulo 100", long, None),
        ("10^4 digits modulo 1009", digits, None),
        ("10^9 dice of 50,000 faces modulo 65,536", many_faces, None),
        ("10^18 dice modulo 1000", few, None),
        ("10^18 dice modulo 100000", many, None),
        ("subsets of 1,000 to 1,000", subsets(1000, 1000), None),
        ("subsets of 20,000, sums to 20,000", first_sums, None),
        ("2x x+1, 16 times modulo 10^6", few_reached, Some(9)),
        ("10 dice of 10^5 faces", sums(10, "x+1..1e5"), Some(500_000)),
    ] {
        stages(name, modular, &count, target);
    }
    let (exact, dice) = (&mut Big::exact(&options), sums(3000, "x+1..6"));
    stages("3,000 dice, exact", exact, &dice, Some(10_500));

    let range = |first, count| Coins {
        first,
        count,
        ways: 1,
    };
    let euro = [1, 2, 5, 10, 20, 50, 100, 200].map(|coin| range(coin, 1));
    for (name, coins, wanted) in [
        ("8 coins, every sum to 10^6", &euro[..], 0..1_000_001),
        ("8 coins, the sum 10^7", &euro, 10_000_000..10_000_001),
        ("partitions to 500,000", &[range(1, 500_000)], 0..500_001),
    ] {
        multisets(name, modular, coins, wanted);
    }

    let (digits, around) = (Count::new(1009).unwrap(), Count::within(0..=50));
    for (name, count, most, text) in [
        ("up to 10^4 digits modulo 1009", digits, 10_000, "10x+0..6"),
        ("up to 10^5 steps within 0..50", around, 100_000, "x-1..1"),
        ("up to 3,000 steps", Count::sums(), 3000, "x-1..1"),
    ] {
        lengths(name, modular, &count.sequences(..=most, &steps(text)));
    }

    let throws = Count::sums().sequences(.., &steps("x+1..6"));
    let run = timed("Chosen", None, || throws.to(E18).modulo(P).unwrap());
    compare("throws of a die that total 10^18", [run]);
    let subsets = || subsets(1_000_000, 500_000).with_rows(1..=500_000);
    let run = timed("Chosen", None, || subsets().modulo(P).unwrap());
    compare("subsets of 10^6 numbers, sums to 500,000", [run]);
}

fn stages<N: Numbers>(name: &str, numbers: &mut N, count: &Count, target: Option<u64>) {
    let targets = target.map(|target| IBig::from(target)..=IBig::from(target));
    let problem = restated(count, targets.as_ref());
    let mut plans = forced_plans(&Planner::new(numbers, &problem, &Options::new()), &[GROUP]);
    // A method that is forced where it does not apply gives the plan of single steps again.
    let mut seen = std::collections::HashSet::new();
    plans.retain(|plan| is_feasible(plan.estimate) && seen.insert(names(plan).pop()));
    let runs = plans.iter().map(|plan| {
        let run = || counts(numbers, &mut job(), &problem, plan).unwrap();
        timed(names(plan).pop().unwrap(), Some(plan.estimate), run)
    });
    compare(name, runs);
}

fn multisets(name: &str, numbers: &mut Modular, coins: &[Coins], wanted: std::ops::Range<u128>) {
    let mut methods = coins::methods(numbers, coins, &wanted, 0.0);
    methods.retain(|&(_, estimate)| is_feasible(estimate));
    let runs = methods.into_iter().map(|(method, estimate)| {
        timed(method, Some(estimate), || {
            let job = &mut job();
            coins::counts(&mut Series { numbers, job }, method, coins, wanted.clone()).unwrap()
        })
    });
    compare(name, runs);
}

/// The method that is chosen for a range of lengths, beside single steps. Neither has an estimate.
fn lengths(name: &str, numbers: &mut Modular, count: &Count) {
    let (setup, zero) = (&count.setup, IBig::ZERO..=IBig::ZERO);
    let wanted = setup.wanted(Some(&zero)).unwrap();
    let chosen = timed("Chosen", None, || {
        open_ended::counts(numbers, setup, wanted).unwrap()
    });
    let steps = timed("Steps", None, || {
        let (scope, job) = (Scope::new(setup, wanted).unwrap(), &mut job());
        let mut walk = Walk::new(numbers, job, &scope);
        walk.may_double = false;
        let ends = walk.ends(setup).unwrap();
        scope.rows(numbers, job, ends).unwrap()
    });
    compare(name, [chosen, steps]);
}
