//! The tests that are worth having for a shape, each with a name that says what it tries.

use super::candidate::{Candidates, SMALL, TINY, UNLIMITED, hyphenated};
use super::graph::ExtraEdges::{Bipartite, Cycle, Halves, Local, Repeats};
use super::graph::TreeForm;
use super::pattern::Distribution::*;
use super::pattern::Order::{self, AntiQuicksort};
use super::plan::Plan;
use super::purpose::Purpose;
use super::style::{Density, Kinds, LONG_RANGES, SHORT_RANGES, Split};
use crate::model::{Expr, FILE, Form, Graph, Level, Relation, Role, VariableId};

fn variables<'a>(plan: &'a Plan, role: Role) -> impl Iterator<Item = VariableId> + 'a {
    let is_free = move |&id: &VariableId| {
        plan.shape.variables[id].role == role && !plan.is_size(id) && !plan.is_edge_end(id)
    };
    (0..plan.variables.len()).filter(is_free)
}

fn are_equal(plan: &Plan, ends: [VariableId; 2]) -> bool {
    plan.shape.comparisons().any(|(left, relation, right)| {
        let is_side = |&id: &VariableId| [left, right].contains(&&Expr::Variable(id));
        relation == Relation::Equal && ends.iter().all(is_side)
    })
}

pub fn has_sizes(plan: &Plan) -> bool {
    (0..plan.variables.len()).any(|id| plan.is_size(id))
}

/// The tests at the bounds, which every subtask has.
pub fn extremes(plan: &Plan) -> Candidates {
    let (mut tests, levels) = (Candidates::default(), &plan.shape.levels);
    let has_numbers = variables(plan, Role::Number).next().is_some();
    tests.add("smallest", 0).distribution = Some(Least);
    if !has_sizes(plan) {
        tests.add("largest", UNLIMITED).distribution = Some(Most);
        return tests;
    }
    let is_inner_size = |id| plan.is_size(id) && plan.shape.level_of(id) != FILE;
    let is_varied = |level: &Level| !matches!(level.count, Expr::Constant(_));
    if (levels.iter()).any(|level| level.form == Form::Cases && is_varied(level)) {
        tests.add("many-cases", UNLIMITED).split = Some(Split::Tall);
        if (0..plan.variables.len()).any(is_inner_size) {
            tests.add("large-cases", UNLIMITED).split = Some(Split::Wide);
        }
    }
    if has_numbers {
        tests.add("largest-values", UNLIMITED).distribution = Some(Most);
    }
    tests.add("largest", UNLIMITED);
    tests
}

/// The tests that this shape's structure calls for, with the likeliest to find a bug first.
pub fn structures(plan: &Plan, medium: u64) -> Candidates {
    let (mut tests, shape) = (Candidates::default(), plan.shape);

    if !plan.graphs.is_empty() {
        add_graphs(&mut tests, plan, medium);
    }
    if let Some(id) = variables(plan, Role::Letter).next() {
        tests.add("one-letter", UNLIMITED).distribution = Some(Least);
        let letters = shape.variables[id].choices.as_deref().unwrap_or_default();
        if letters.len() > 2 {
            tests.add("two-letters", medium).distribution = Some(Ends);
        } else if matches!(*letters, [40, 41] | [41, 40]) {
            tests.add("balanced", UNLIMITED).order = Some(Order::Balanced);
        }
        tests.add("periodic", UNLIMITED).order = Some(Order::Periodic);
        tests.add("palindrome", medium).order = Some(Order::Palindrome);
        tests.add("rare-letters", medium).distribution = Some(Outliers);
        tests.add("last-letter", medium).distribution = Some(Most);
        tests.add("sorted-letters", SMALL).order = Some(Order::Sorted);
    }
    let is_in_rows = |id: VariableId| shape.level_of(id) != FILE && !plan.is_edge_end(id);
    let is_range = |&ends: &[VariableId; 2]| is_in_rows(ends[0]) && !are_equal(plan, ends);
    if plan.ranges.iter().any(is_range) && plan.chains.is_empty() {
        tests.add("long-ranges", UNLIMITED).ranges = Some(LONG_RANGES);
        tests.add("short-ranges", medium).ranges = Some(SHORT_RANGES);
    }
    if let Some(level) = shape.levels.iter().find(|level| level.kinds.len() > 1) {
        tests.add("repeated-rows", SMALL).copies_earlier = Some(true);
        for (index, kind) in level.kinds.iter().enumerate().take(4) {
            let name = match hyphenated(kind.tag.as_deref().unwrap_or_default()) {
                tag if tag.is_empty() => format!("mostly-kind-{}", index + 1),
                tag => format!("mostly-kind-{tag}"),
            };
            tests.add(&name, UNLIMITED).kinds = Some(Kinds::Mostly(index));
        }
        tests.add("kinds-in-turn", medium).kinds = Some(Kinds::InTurn);
    }
    add_smallest_counts(&mut tests, plan, medium);
    tests
}

fn add_graphs(tests: &mut Candidates, plan: &Plan, medium: u64) {
    let mut tree_form = |name, length, tree_form| {
        let style = tests.add(name, length);
        (style.tree_form, style.density) = (Some(tree_form), Some(Density::Sparse));
    };
    tree_form("path", UNLIMITED, TreeForm::Path);
    tree_form("star", UNLIMITED, TreeForm::Star);
    let Some(graph) = plan.graphs.iter().find(|graph| !graph.is_tree) else {
        tree_form("caterpillar", UNLIMITED, TreeForm::Caterpillar);
        tree_form("binary-tree", medium, TreeForm::Binary);
        tree_form("broom", UNLIMITED, TreeForm::Broom);
        tree_form("spider", medium, TreeForm::Spider);
        tree_form("deep-tree", medium, TreeForm::Deep);
        tree_form("small-path", SMALL, TreeForm::Path);
        return tree_form("small-star", SMALL, TreeForm::Star);
    };
    tests.add("dense", UNLIMITED).density = Some(Density::Dense);
    let halves = if graph.is_connected {
        "bridge"
    } else {
        "disconnected"
    };
    for (fits, name, length, extra_edges, tree_form) in [
        (true, halves, medium, Halves, TreeForm::Random),
        (
            !graph.is_simple,
            "parallel-edges",
            SMALL,
            Repeats,
            TreeForm::Random,
        ),
        (!graph.is_dag, "cycle", medium, Cycle, TreeForm::Path),
        (true, "long-and-thin", UNLIMITED, Local, TreeForm::Path),
        (true, "bipartite", medium, Bipartite, TreeForm::Random),
    ] {
        if fits {
            let style = tests.add(name, length);
            (style.extra_edges, style.tree_form) = (Some(extra_edges), Some(tree_form));
            style.density = (extra_edges == Cycle).then_some(Density::Sparse);
        }
    }
    tests.add("small-dense", SMALL).density = Some(Density::Dense);
}

/// The tests that vary the values and the sizes, with the likeliest to find a bug first.
pub fn variations(plan: &Plan, medium: u64) -> Candidates {
    let (mut tests, shape) = (Candidates::default(), plan.shape);
    let numbers: Vec<_> = variables(plan, Role::Number).collect();
    let level = |id: VariableId| shape.level_of(id);
    let is_listed = |&id: &VariableId| {
        let mut links = plan.chains.iter().flat_map(|chain| &chain.links);
        matches!(shape.levels[level(id)].form, Form::List | Form::Rows)
            && links.all(|it| it.0 != id)
    };
    let is_wide = |&id: &VariableId| {
        let bounds = shape.variables[id].bounds;
        plan.variables[id].purpose == Purpose::Value && bounds.high - bounds.low > SMALL.into()
    };
    let (any, listed) = (!numbers.is_empty(), numbers.iter().any(is_listed));
    let tied = numbers
        .iter()
        .any(|id| is_listed(id) && plan.levels[level(*id)].distincts.is_empty());
    let negative = numbers.iter().any(|&id| shape.variables[id].bounds.low < 0);
    let (wide, sized) = (numbers.iter().any(is_wide), has_sizes(plan));
    let chained = !plan.chains.is_empty();
    let drawn = |distribution| (distribution, Order::Shuffled);
    let order = |order| (Uniform, order);
    for (fits, name, length, (distribution, order)) in [
        (tied, "all-equal", UNLIMITED, drawn(Equal)),
        (chained, "close-together", UNLIMITED, drawn(Equal)),
        (listed, "sorted", UNLIMITED, order(Order::Sorted)),
        (negative, "negative", medium, drawn(Negative)),
        (any, "edge-values", SMALL, drawn(Special)),
        (listed, "reversed", UNLIMITED, order(Order::Reversed)),
        (tied, "few-values", medium, drawn(Few)),
        (sized, "small", SMALL, drawn(Uniform)),
        (any, "near-largest-values", TINY, drawn(NearMost)),
        (sized, "medium", medium, drawn(Uniform)),
        (any && sized, "smallest-values", medium, drawn(Least)),
        (any && !sized, "near-smallest", TINY, drawn(NearLeast)),
        (wide, "mixed-magnitudes", medium, drawn(LogUniform)),
        (tied, "extremes", medium, drawn(Ends)),
        (wide, "powers-of-two", SMALL, drawn(PowersOfTwo)),
        (wide, "primes", SMALL, drawn(Primes)),
        (listed, "zigzag", medium, order(Order::Zigzag)),
        (listed, "anti-quicksort", UNLIMITED, order(AntiQuicksort)),
        (wide, "many-divisors", SMALL, drawn(Smooth)),
        (wide, "squares", SMALL, drawn(Squares)),
        (listed, "nearly-sorted", medium, order(Order::NearlySorted)),
        (listed, "mountain", SMALL, order(Order::Mountain)),
    ] {
        if fits {
            let style = tests.add(name, length);
            (style.distribution, style.order) = (Some(distribution), Some(order));
        }
    }
    if wide {
        tests.add("small-values", medium).magnitude = 10;
    }
    tests
}

/// Tests with one count at its least and the others large, such as a grid of one row.
fn add_smallest_counts(tests: &mut Candidates, plan: &Plan, medium: u64) {
    let shape = plan.shape;
    let is_free = |&id: &VariableId| {
        let (variable, count) = (&shape.variables[id], Expr::Variable(id));
        let is_tied = (0..plan.variables.len()).any(|it| it > id && are_equal(plan, [id, it]));
        let is_edges = |graph: &&Graph| shape.levels[graph.edges].count == count;
        let counts = |level: &Level| level.count == count && !plan.graphs.iter().any(is_edges);
        variable.bounds.low < variable.bounds.high && !is_tied && shape.levels.iter().any(counts)
    };
    let counts: Vec<_> = (0..plan.variables.len()).filter(is_free).take(3).collect();
    for &id in counts.iter().filter(|_| counts.len() > 1) {
        tests.add_bound(plan, id, false, medium);
    }
}

/// Random tests of every size, for a shape that has too few others.
pub fn fillers(plan: &Plan, medium: u64, count: usize) -> Candidates {
    let mut tests = Candidates::default();
    let sizes = [
        ("small", SMALL),
        ("medium", medium),
        ("tiny", TINY),
        ("large", UNLIMITED),
    ];
    let distributions = [Uniform, LogUniform];
    for (at, (size, length)) in sizes.into_iter().cycle().take(count).enumerate() {
        if has_sizes(plan) {
            tests.add_random(&format!("{size}-random"), length);
        } else {
            tests.add("random", medium).distribution = Some(distributions[at % 2]);
        }
    }
    tests
}
