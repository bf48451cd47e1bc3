//! The benchmark behind the choice of methods: each one that applies, forced, beside its estimate.
//! A method keeps its place by being twice as quick as every other on some question. This asserts
//! only that the methods agree. Run it on an idle machine:
//!
//! ```text
//! cargo test --release -p castout-core --lib count::cutoffs -- --ignored --nocapture
//! ```

use std::time::Instant;

use dashu_int::IBig;

use super::generating::coins::{self, Coins};
use super::planned::Solver;
use super::planned::method::Method;
use super::planned::plan::{GROUP, Planner, Strategy};
use super::planned::rows::counts;
use super::scope::Scope;
use super::series::Series;
use super::tests::common::{E18, cyclic, steps, sums};
use super::walk::Walk;
use super::{Count, open_ended};
use crate::Options;
use crate::job::{Estimate, Job};
use crate::numbers::Numbers;
use crate::numbers::big::Big;
use crate::numbers::modular::Modular;

const P: u64 = 998_244_353;

/// A method that is estimated past this is not run.
const MOST: Estimate = Estimate {
    nanos: 2e9,
    bytes: 1e9,
};

/// One test, so that the tables are not timed at the same moment.
#[test]
#[ignore = "a benchmark, for a release build on an idle machine"]
fn cutoffs() {
    let options = Options::new().with_threads(1);
    let (modular, exact) = (
        &mut Modular::new(P, &options).unwrap(),
        &mut Big::exact(&options),
    );
    let subsets = |items: u64, greatest| {
        let rng = &mut fastrand::Rng::with_seed(1);
        (0..items).fold(Count::sums(), |count, _| {
            count.additions(1, [0, rng.u64(1..=greatest)])
        })
    };

    let faces = (0..50_000).map(|face: u64| face.pow(3));
    let many_faces = Count::new(65_536).unwrap().additions(1_000_000_000, faces);
    let first_sums = subsets(20_000, 20_000).with_rows(1..=20_000);
    let mut table = |name, count| stages(name, modular, &count, None);
    table(
        "2x x+1, 100 times modulo 10^4",
        cyclic(10_000, 100, "2x x+1"),
    );
    table(
        "2x x+1, 10^5 times modulo 100",
        cyclic(100, 100_000, "2x x+1"),
    );
    table(
        "10^4 digits modulo 1009",
        cyclic(1009, 10_000, "10x+1 10x+3"),
    );
    table("10^9 dice of 50,000 faces modulo 65,536", many_faces);
    table("10^18 dice modulo 1000", cyclic(1000, E18, "x+1..6"));
    table("10^18 dice modulo 100000", cyclic(100_000, E18, "x+1..6"));
    table("subsets of 1,000 numbers to 1,000", subsets(1000, 1000));
    table("subsets of 20,000 numbers, sums to 20,000", first_sums);

    let few_reached = cyclic(1_000_000, 16, "2x x+1");
    let (wide_dice, dice) = (sums(10, "x+1..1e5"), sums(3000, "x+1..6"));
    stages(
        "2x x+1, 16 times modulo 10^6",
        modular,
        &few_reached,
        Some(9),
    );
    stages("10 dice of 10^5 faces", modular, &wide_dice, Some(500_000));
    stages("3,000 dice, exact", exact, &dice, Some(10_500));

    let range = |first, count| Coins {
        first,
        count,
        ways: 1,
    };
    let euro = [1, 2, 5, 10, 20, 50, 100, 200].map(|coin| range(coin, 1));
    multisets("8 coins, every sum to 10^6", modular, &euro, 0..1_000_001);
    multisets(
        "8 coins, the sum 10^7",
        modular,
        &euro,
        10_000_000..10_000_001,
    );
    multisets(
        "partitions to 500,000",
        modular,
        &[range(1, 500_000)],
        0..500_001,
    );

    let (digits, around) = (Count::new(1009).unwrap(), Count::within(0..=50));
    for (name, count, most, text) in [
        ("up to 10^4 digits modulo 1009", digits, 10_000, "10x+0..6"),
        ("up to 10^5 steps within 0..50", around, 100_000, "x-1..1"),
        (
            "up to 3,000 steps either way",
            Count::sums(),
            3000,
            "x-1..1",
        ),
    ] {
        lengths(name, modular, &count.sequences(..=most, &steps(text)));
    }

    let start = Instant::now();
    Count::sums()
        .sequences(.., &steps("x+1..6"))
        .to(E18)
        .modulo(P)
        .unwrap();
    println!("throws of a die that total 10^18: {:.1?}", start.elapsed());
    let start = Instant::now();
    subsets(1_000_000, 500_000)
        .with_rows(1..=500_000)
        .modulo(P)
        .unwrap();
    println!(
        "subsets of 10^6 numbers, sums to 500,000: {:.1?}",
        start.elapsed()
    );
}

fn stages<N: Numbers>(name: &str, numbers: &mut N, count: &Count, target: Option<u64>) {
    let targets = target.map(|target| IBig::from(target)..=IBig::from(target));
    let problem = Solver::new(&count.setup, count.setup.wanted(targets.as_ref()))
        .problem()
        .unwrap();
    let planner = Planner::new(numbers, &problem, &Options::new());
    let mut plans = Vec::new();
    for method in [
        Method::Steps,
        Method::Power,
        Method::Doubling,
        Method::Matrix,
    ] {
        let plan = planner.dense(Some(method), usize::MAX, f64::INFINITY);
        if matches!(&plan.strategy, Strategy::Dense { choices, .. } if choices.last().unwrap().method == method)
        {
            plans.push((format!("{method:?}"), plan));
        }
    }
    let by_halves = problem.stages.len() > GROUP && planner.can_halve();
    let others = [
        (
            "Halves",
            by_halves.then(|| planner.dense(None, GROUP, f64::INFINITY)),
        ),
        ("Sparse", Some(planner.sparse())),
        ("InclusionExclusion", planner.inclusion_exclusion()),
        ("Recurrence", planner.recurrence()),
        ("Logarithm", planner.logarithm()),
    ];
    plans.extend(
        others
            .into_iter()
            .filter_map(|(name, plan)| Some((name.to_owned(), plan?))),
    );
    let methods = plans
        .into_iter()
        .map(|(name, plan)| (name, plan.estimate, plan));
    compare(name, methods, |plan, job| {
        counts(numbers, job, &problem, plan).unwrap()
    });
}

fn multisets(name: &str, numbers: &mut Modular, coins: &[Coins], wanted: std::ops::Range<u128>) {
    let methods = coins::methods(numbers, coins, &wanted, 0.0).into_iter();
    let methods = methods.map(|(method, estimate)| (format!("{method:?}"), estimate, method));
    compare(name, methods, |&method, job| {
        coins::counts(&mut Series { numbers, job }, method, coins, wanted.clone()).unwrap()
    });
}

/// The method that is chosen for a range of lengths, beside single steps. Neither has an estimate.
fn lengths(name: &str, numbers: &mut Modular, count: &Count) {
    let (setup, zero) = (&count.setup, IBig::ZERO..=IBig::ZERO);
    let wanted = setup.wanted(Some(&zero));
    let methods = [("Chosen", true), ("Steps", false)].into_iter();
    let methods =
        methods.map(|(name, is_chosen)| (name.to_owned(), Estimate::default(), is_chosen));
    compare(name, methods, |&is_chosen, job| match is_chosen {
        true => open_ended::counts(numbers, setup, wanted).unwrap(),
        false => {
            let scope = Scope::new(setup, wanted).unwrap();
            let mut walk = Walk::new(numbers, job, &scope);
            walk.may_double = false;
            let ends = walk.ends(setup).unwrap();
            scope.rows(numbers, job, ends).unwrap()
        }
    });
}

/// Prints the methods from the quickest on, each with the best of two runs.
fn compare<M, T: PartialEq>(
    name: &str,
    methods: impl Iterator<Item = (String, Estimate, M)>,
    mut run: impl FnMut(&M, &mut Job) -> T,
) {
    let (mut times, mut first) = (Vec::new(), None);
    for (name, estimate, method) in methods {
        if estimate.nanos > MOST.nanos || estimate.bytes > MOST.bytes {
            continue;
        }
        let [a, b] = [(); 2].map(|()| {
            let start = Instant::now();
            let answer = run(&method, &mut Job::open_ended(&Options::new()));
            let millis = start.elapsed().as_secs_f64() * 1e3;
            match &first {
                Some(first) => assert!(answer == *first, "{name} disagrees"),
                None => first = Some(answer),
            }
            millis
        });
        times.push((a.min(b), name, estimate.nanos / 1e6));
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("{name}");
    for (millis, name, estimate) in &times {
        let ratio = millis / times[0].0;
        println!("  {name:20}{millis:10.2} ms{ratio:9.1}×   estimated {estimate:.2} ms");
    }
}
