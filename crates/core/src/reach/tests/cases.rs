//! Published answers, extremes, budgets and the choice of method.

use std::time::Duration;

use super::reach;
use crate::job::Job;
use crate::modular::Modulus;
use crate::reach::dense::costs::Costs;
use crate::reach::dense::expand::Direction;
use crate::reach::plan::Plan;
use crate::reach::question::Question;
use crate::testing::{cancelling, within_millis};
use crate::{Error, Options, Reach, Remedy, Step};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn witness(reach: &Reach, start: u64, target: u64) -> String {
    reach
        .witnesses(&[start], target)
        .unwrap()
        .remove(0)
        .unwrap()
        .to_string()
}

#[test]
fn published_answers() {
    // Codeforces 1661B.
    let costs = reach(32768, "x+1 2x").costs(&[19, 32764, 10240, 49], 0);
    assert_eq!(costs.unwrap(), [14, 4, 4, 15].map(Some));
    // AtCoder ABC077 D, whose answer is one more.
    assert_eq!(reach(41, "x+1 10x:0").costs(&[1], 0).unwrap(), [Some(4)]);
    // OEIS A004290(7) = 1001.
    assert_eq!(witness(&reach(7, "10x 10x+1"), 1, 0), "10x*2 10x+1");
    // AtCoder ABC186 E.
    assert_eq!(reach(10, "x+3").costs(&[4], 0).unwrap(), [Some(2)]);
    assert_eq!(reach(1000, "x+2").costs(&[11], 0).unwrap(), [None]);
}

#[test]
fn starts_and_targets_stand_for_their_residues() {
    let reach = reach(10, "x+3 x+13:2");
    assert_eq!(reach.to(20).unwrap().cost(u64::MAX - 1), Some(2));
    assert_eq!(
        reach
            .from(14)
            .unwrap()
            .witness(30)
            .unwrap()
            .unwrap()
            .to_string(),
        "x+3*2"
    );
    assert_eq!(reach.costs(&[24], 1000).unwrap(), [Some(2)]);
    assert_eq!(Reach::new(0, &[]).unwrap_err(), Error::ZeroModulus);
}

#[test]
fn the_plan_follows_the_question() {
    let plan = |m, steps, starts: &[u64]| {
        Plan::choose(
            &reach(m, steps).engine,
            Question {
                starts,
                target: 0,
                with_runs: false,
            },
        )
    };
    assert_eq!(plan(HUGE, "x+7 x x+1e18+7:2", &[1]), Plan::Single);
    assert_eq!(plan(HUGE, "", &[1]), Plan::Single);
    assert_eq!(plan(9, "x+1 2x", &[1]), Plan::Table);
    assert_eq!(plan(1_000_000, "x+1 2x", &[1; 100_000]), Plan::Table);
    assert!(
        matches!(plan(1_000_000, "x+1 2x", &[1]), Plan::Sparse(limits) if limits.nanos.is_finite())
    );
    assert!(
        matches!(plan(HUGE, "x+1 2x", &[1]), Plan::Sparse(limits) if limits.nanos.is_infinite())
    );
}

#[test]
fn a_long_chain_of_equal_costs() {
    let m = 50_001;
    let (chain, least) = (reach(m, "x+1:7 x-1:7"), |x: u64| Some(7 * x.min(m - x)));
    for table in [chain.to(0).unwrap(), chain.from(0).unwrap()] {
        assert!((0..m).all(|x| table.cost(x) == least(x)));
    }
    let starts = [9000, 15_000, 41_000, 5];
    assert_eq!(chain.costs(&starts, 0).unwrap(), starts.map(least));

    // Only the last residue found is past 64 bits.
    let dear = |cost| Reach::new(m, &[Step::add(1).with_cost(cost)]).unwrap();
    assert!(dear(u64::MAX / (m - 1)).to(0).is_ok());
    let refusal = dear(u64::MAX / (m - 1) + 1).to(0);
    assert!(matches!(refusal, Err(Error::TooLarge { .. })));
}

#[test]
fn a_kept_remainder_proves_that_there_is_no_way() {
    let m = 10u64.pow(18);
    let costs = reach(m, "x+2 3x+4").costs(&[1, m - 2, 77], 0);
    assert_eq!(costs.unwrap(), [None, Some(1), None]);
    let witnesses = reach(m - 1, "10x x+9").witnesses(&[5], 6);
    assert_eq!(witnesses.unwrap(), [None]);
}

#[test]
fn small_levels_go_to_dijkstra() {
    let m = 50_000;
    let is_dijkstra = |reach: &Reach| {
        let sweep = reach.engine.sweep(Direction::Backward, 0, None);
        let job = &mut Job::open_ended(&reach.engine.options);
        matches!(Costs::find(sweep, job), Ok(Costs::Dijkstra(_)))
    };
    let chain = reach(m, "x+1:2 x-1:3");
    assert!(is_dijkstra(&chain) && !is_dijkstra(&reach(m, "x+1:3 2x:5 3x+1:7")));

    let (table, least) = (chain.to(0).unwrap(), |x: u64| {
        Some((2 * (m - x)).min(3 * x))
    });
    assert!((0..m).all(|x| table.cost(x) == least(x)));
    assert_eq!(table.witness(9).unwrap().unwrap().to_string(), "x-1:3*9");
    let starts = [9000, 15_000, 41_000, 5];
    assert_eq!(chain.costs(&starts, 0).unwrap(), starts.map(least));
}

#[test]
fn one_addition_is_one_run_on_any_modulus() {
    assert_eq!(
        witness(&reach(u64::MAX, "x+1"), 1, 0),
        format!("x+1*{}", u64::MAX - 1)
    );
    assert_eq!(
        witness(&reach(u64::MAX, "x-2:0"), 1, 0),
        format!("x-2:0*{}", 1u64 << 63)
    );
}

#[test]
fn a_logarithm_takes_little_work_and_little_memory_will_do() {
    let brief = within_millis(50);
    let cost = |m, step, start, target, options: &Options| {
        let reach = reach(m, step).with_options(options.clone());
        reach.costs(&[start], target).map(|costs| costs[0])
    };
    let power = |m: u64, base, times| Modulus::nonzero(m).pow(base, times);
    // 5 generates the units modulo 10^9 + 7, and 3 has the order 5·10^16 modulo 10^18.
    let (p, far) = (1_000_000_007, 49_999_999_999_999_999);
    for (m, step, base, times) in [(p, "5x", 5, p - 2), (HUGE, "3x", 3, far)] {
        let target = power(m, base, times);
        assert_eq!(cost(m, step, 1, target, &brief), Ok(Some(times)));
    }
    assert_eq!(cost(p, "25x", 1, 5, &brief), Ok(None));
    let small = Options::new().with_max_memory(100_000);
    assert_eq!(cost(p, "5x", 5, 1, &small), Ok(Some(p - 2)));

    // Large moduli with small factors, or whose predecessors have them. 37 generates the units
    // modulo 2^61 − 1.
    let mersenne = (1 << 61) - 1;
    let target = power(mersenne, 37, HUGE);
    assert_eq!(cost(mersenne, "37x", 1, target, &brief), Ok(Some(HUGE)));
    let semiprime = p * 998_244_353;
    let target = power(semiprime, 5, 10u64.pow(15));
    assert_eq!(
        cost(semiprime, "5x", 1, target, &brief),
        Ok(Some(10u64.pow(15)))
    );

    // One more than twice a prime. A far answer is refused before the memory fills.
    let safe = u64::MAX - 1468;
    let near = power(safe, 2, 1_000_000);
    assert_eq!(cost(safe, "2x", 1, near, &brief), Ok(Some(1_000_000)));
    for options in [small, Options::new()] {
        let refusal = cost(safe, "2x", 2, 1, &options);
        assert!(matches!(refusal, Err(Error::TooSlow { .. })));
    }
}

#[test]
fn a_total_past_64_bits_fails_only_where_it_is_asked_for() {
    for (m, steps) in [
        (5, "x+1:2^64-1"),
        (5, "x-4:2^64-1 x+1..2:2^64-1"),
        (HUGE, "x+1..2:2^64-1"),
    ] {
        let reach = reach(m, steps);
        assert_eq!(
            reach.costs(&[m - 1, 0], 0).unwrap(),
            [Some(u64::MAX), Some(0)]
        );
        assert!(matches!(
            reach.costs(&[m - 3], 0),
            Err(Error::TooLarge { .. })
        ));
        assert!(reach.to(0).is_err() && reach.from(0).is_err());
    }
    assert_eq!(
        reach(8, "x+2:2^64-1 x+10:2^64-1 3x")
            .costs(&[1], 0)
            .unwrap(),
        [None]
    );
}

#[test]
fn wide_ranges_are_not_listed() {
    let (billion, widest) = (1_000_000_000, "7x-2^64+1..2^64-1");
    for (m, steps, start, target, expected) in [
        (HUGE, "x+1..1e9", 0, 3 * billion + 5, "x+5 x+1000000000*3"),
        (HUGE, "x+1..1e9 2x", 0, 4 * billion, "x+1000000000*2 2x"),
        (u64::MAX, widest, 1, 9, "7x-18446744073709551613"),
    ] {
        assert_eq!(witness(&reach(m, steps), start, target), expected);
    }
    let jump = witness(&reach(HUGE, "x+1 0x+5..1e9:3"), HUGE / 2, billion + 1);
    assert_eq!(jump, "0x+1000000000:3 x+1");
    let table = reach(1000, "3x+5..1e9").from(1).unwrap();
    assert_eq!(table.witness(7).unwrap().unwrap().to_string(), "3x+1004");
}

#[test]
fn many_starts_share_a_search_on_a_huge_modulus() {
    let starts: Vec<u64> = (1..=2000).map(|gap| HUGE - gap).collect();
    let costs = reach(HUGE, "x+1 x+50").costs(&starts, 0).unwrap();
    assert!(
        (1..)
            .zip(costs)
            .all(|(gap, cost)| cost == Some(gap / 50 + gap % 50))
    );
    // A whole ball settles every start outside it.
    assert_eq!(
        reach(HUGE + 1, "2x 3x").costs(&[1, 0], 0).unwrap(),
        [None, Some(0)]
    );
}

#[test]
fn every_witness_of_a_long_chain_is_a_few_runs() {
    let m = 200_000;
    let reach = reach(m, "x+1 x+2");
    for (table, sign) in [(reach.from(0).unwrap(), 1), (reach.to(0).unwrap(), m - 1)] {
        for gap in 2..m {
            let witness = table.witness(gap * sign).unwrap().unwrap();
            assert_eq!(
                (witness.cost(), witness.runs().len() as u64),
                (gap.div_ceil(2), 1 + gap % 2)
            );
        }
    }
}

#[test]
fn many_additions_stay_within_a_small_budget_of_work() {
    let [interval, subgroup] = [1, 4].map(|stride| {
        let steps = Vec::from_iter((1..=20_000).map(|b| Step::add(stride * b)));
        let reach = Reach::new(100_000, &steps).unwrap();
        reach.with_options(within_millis(1000)).from(0).unwrap()
    });
    for x in 0..100_000 {
        assert_eq!(interval.cost(x), Some(x.div_ceil(20_000)));
        assert_eq!(subgroup.cost(x), (x % 4 == 0).then_some(x.div_ceil(80_000)));
    }
}

#[test]
fn impossible_work_is_refused_with_a_remedy() {
    let remedy = |error| match error {
        Error::TooMuchMemory { remedy, .. } => ("memory", remedy.unwrap()),
        Error::TooSlow { remedy, .. } => ("time", remedy.unwrap()),
        other => panic!("{other}"),
    };
    let table = reach(HUGE, "x+1").to(0).unwrap_err();
    assert_eq!(remedy(table), ("memory", Remedy::FewerResidues));
    let small = Options::new().with_max_memory(1 << 20);
    for (options, budget) in [(small.clone(), "memory"), (within_millis(1), "time")] {
        let reach = reach(HUGE, "x+1 3x").with_options(options);
        let far = reach.costs(&[1], HUGE / 7).unwrap_err();
        assert_eq!(remedy(far), (budget, Remedy::SmallerModulus));
    }

    // The table fits, but its many distinct totals, or its witnesses, do not.
    let totals = reach(100_000, "x+1 x-1:2^60").with_options(small.clone());
    assert_eq!(remedy(totals.to(0).unwrap_err()).0, "memory");
    let table = reach(100_000, "x+1").with_options(small).to(0).unwrap();
    assert_eq!(remedy(table.witness(1).unwrap_err()).0, "memory");

    let boundless = Options::new()
        .with_max_memory(u64::MAX)
        .with_max_time(Duration::MAX);
    let table = reach(1 << 40, "x+1").with_options(boundless).to(0);
    assert!(matches!(table, Err(Error::TooLarge { .. })));
}

#[test]
fn progress_can_cancel_each_search() {
    let reach = |m| reach(m, "x+1 3x").with_options(cancelling());
    assert_eq!(reach(100_000).to(0).unwrap_err(), Error::Cancelled);
    assert_eq!(reach(HUGE).costs(&[1], HUGE / 7), Err(Error::Cancelled));
}
