//! The benchmark behind [`Cutoffs::MEASURED`] and the choice of method: each method against the
//! same work without it.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::dense::costs::Costs;
use super::dense::expand::{Cutoffs, Direction};
use super::dense::sweep::Observer;
use super::integers::{blocks, search};
use super::plan::Plan;
use super::question::Question;
use super::tests::reach;
use super::{Reach, Table};
use crate::Options;
use crate::job::Job;
use crate::testing::steps;
use crate::timing::{compare, timed};
use crate::window::Window;

/// One test, so that the rows are not timed at the same moment.
#[test]
#[ignore = "a benchmark, for a release build on an idle machine"]
fn cutoffs() {
    ways_to_apply_a_move(&mut Rng::with_seed(1));
    leaving_the_sweep(&mut Rng::with_seed(2));
    given_starts();
    plain_integers();
}

fn ways_to_apply_a_move(rng: &mut Rng) {
    let compare = |method, work: &str, with: Reach, disable: fn(&mut Cutoffs)| {
        let mut without = with.clone();
        disable(&mut without.engine.cutoffs);
        let total = |table: Table| table.iter().filter_map(|(_, cost)| cost).sum::<u64>();
        let runs = [(method, with), ("without", without)]
            .map(|(method, reach)| timed(method, None, || total(reach.to(1).unwrap())));
        compare(&format!("{work}, every residue"), runs);
    };
    for count in [32, 128, 500] {
        let steps = listed(count, || format!("x+{}", rng.u64(1..=4 * count)));
        let work = format!("M = 10^6, {count} small additions");
        compare("packed additions", &work, reach(1_000_000, &steps), |c| {
            c.packed_additions = usize::MAX;
        });
    }
    for count in [8, 100, 1000] {
        // Nothing takes 0 to 1, so the search never runs out of residues.
        let steps = listed(count, || format!("{}x", rng.u64(2..100_000)));
        let work = format!("M = 10^5 + 3, {count} multipliers");
        compare("asking what is left", &work, reach(100_003, &steps), |c| {
            c.pull_ratio = u64::MAX;
        });
    }
    for steps in ["x+1..12", "x+1..100", "16x+0..15", "100x+0..99"] {
        let work = format!("M = 10^6 + 3, {steps}");
        compare("ranges as spans", &work, reach(1_000_003, steps), |c| {
            c.span_width = u64::MAX;
        });
    }
    for (m, count, least, most) in [
        (100_000, 16, 1, 1_000_000),
        (100_000, 100, 1, 1_000_000),
        (20_000, 300, 1_000_000, 2_000_000),
    ] {
        let steps = costly_additions(rng, m, count, least..=most);
        let work = format!("M = {m}, {count} costs from {least} to {most}");
        looking_ahead(&work, reach(m, &steps));
    }
    for (m, count) in [(100_003, 30), (20_011, 300)] {
        let steps = listed(count, || {
            let c = rng.u64(m..2 * m);
            format!("x+{c}:{c}")
        });
        let work = format!("M = {m}, {count} coins");
        looking_ahead(&work, reach(m, &steps));
    }
}

/// For a witness, whose sweep cannot give way to Dijkstra's search.
fn looking_ahead(work: &str, with: Reach) {
    let mut without = with.clone();
    without.engine.cutoffs.looks_ahead = false;
    let question = Question {
        starts: &Vec::from_iter((0..with.modulus()).step_by(50)),
        target: 0,
        with_runs: true,
    };
    let runs = [("looking ahead", with), ("without", without)]
        .map(|(method, reach)| timed(method, None, || Plan::Table.run(&reach.engine, question)));
    compare(&format!("{work}, witnesses"), runs);
}

/// A table as it is built, against a sweep that is never stopped.
fn leaving_the_sweep(rng: &mut Rng) {
    struct Never;
    impl Observer for Never {}

    let few = [
        "x+1",
        "x+1 x-1",
        "x+1 x+2",
        "x+1:2 x-1:3",
        "x+7:7 x+11:11",
        "x+1:1000003 2x:1700009 3x:2900017",
    ];
    let few = few.map(|steps| (format!("M = 5·10^6, {steps}"), reach(5_000_000, steps)));
    let many = [4, 12].map(|count| {
        let steps = costly_additions(rng, 1_000_000, count, 1..=1_000_000);
        (format!("M = 10^6, {count} costs"), reach(1_000_000, &steps))
    });
    for (work, reach) in few.into_iter().chain(many) {
        let sweep = reach.engine.sweep(Direction::Backward, 0, None);
        let job = || Job::open_ended(&reach.engine.options);
        let last = |costs: Costs| costs.get(reach.modulus() / 3);
        let found = || last(Costs::find(sweep, &mut job())?);
        let swept = || last(Costs::Levels(sweep.run(&mut job(), &mut Never)?));
        let with = timed("Dijkstra's search", None, found);
        compare(&work, [with, timed("without", None, swept)]);
    }
}

/// The method that is chosen, against a table.
fn given_starts() {
    const M: u64 = 10_000_019;
    for (method, steps, count) in [
        ("division", "x+17", 1),
        ("logarithm", "10x+2", 1),
        ("logarithm", "10x+2", 10_000),
        ("sparse search", "x+1 2x 3x", 1),
        ("sparse search", "x+1 2x 3x", 100),
    ] {
        let reach = reach(M, steps);
        let starts = Vec::from_iter((1..=count).map(|i| i * 997));
        let question = Question {
            starts: &starts,
            target: 0,
            with_runs: false,
        };
        let chosen = Plan::choose(&reach.engine, question);
        let runs = [(method, chosen), ("table", Plan::Table)]
            .map(|(method, plan)| timed(method, None, || plan.run(&reach.engine, question)));
        compare(&format!("M = {M}, {steps}, starts: {count}"), runs);
    }
}

fn plain_integers() {
    for (text, start, target) in [
        ("x+1 2x 3x", 1, 10i128.pow(18)),
        ("x+1 2x", 3_000_000, 11_000_000),
        ("x+7 x+11", 0, 10_000_000),
    ] {
        let question = search::Question {
            steps: &steps(text),
            bounds: Window::ALL,
            options: &Options::new(),
            starts: &[start],
            target,
            with_runs: false,
        };
        let blocks = timed("blocks", None, || blocks::answer(question).unwrap());
        let search = timed("search", None, || search::answer(question).ok());
        compare(&format!("{start} to {target}, {text}"), [blocks, search]);
    }
}

fn listed(count: u64, mut step: impl FnMut() -> String) -> String {
    Vec::from_iter((0..count).map(|_| step())).join(" ")
}

fn costly_additions(rng: &mut Rng, m: u64, count: u64, costs: RangeInclusive<u64>) -> String {
    listed(count, || {
        format!("x+{}:{}", rng.u64(1..m), rng.u64(costs.clone()))
    })
}
