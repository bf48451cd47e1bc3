//! The tests that are worth having for a shape, each with a name that says what it tries.

use super::graph::{Mesh, Outline};
use super::idea::{Ideas, SMALL, TINY, WHOLE, hyphenated};
use super::pattern::{Order, Spread};
use super::plan::Plan;
use super::purpose::Purpose;
use super::style::{Density, Kinds, LONG_RANGES, SHORT_RANGES, Split};
use crate::model::{Expr, FILE, Form, Level, Relation, Role, VariableId};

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
pub fn extremes(plan: &Plan) -> Ideas {
    let (mut ideas, levels) = (Ideas::default(), &plan.shape.levels);
    let has_numbers = variables(plan, Role::Number).next().is_some();
    ideas.add("smallest", 0).spread = Some(Spread::Least);
    if !has_sizes(plan) {
        ideas.add("largest", WHOLE).spread = Some(Spread::Most);
        return ideas;
    }
    let is_inner_size = |id| plan.is_size(id) && plan.shape.variables[id].level != FILE;
    let has_cases = |form| {
        levels
            .iter()
            .any(|it| it.form == form && !matches!(it.count, Expr::Constant(_)))
    };
    if has_cases(Form::Cases) {
        ideas.add("many-cases", WHOLE).split = Some(Split::Tall);
        if (0..plan.variables.len()).any(is_inner_size) {
            ideas.add("large-cases", WHOLE).split = Some(Split::Wide);
        }
    }
    if has_numbers {
        ideas.add("largest-values", WHOLE).spread = Some(Spread::Most);
    }
    ideas.add("largest", WHOLE);
    ideas
}

/// The tests that this shape's structure calls for, the most telling first.
pub fn structures(plan: &Plan, medium: u64) -> Ideas {
    let (mut ideas, shape) = (Ideas::default(), plan.shape);

    if !plan.graphs.is_empty() {
        add_graphs(&mut ideas, plan, medium);
    }
    if let Some(id) = variables(plan, Role::Letter).next() {
        ideas.add("one-letter", WHOLE).spread = Some(Spread::Least);
        let letters = shape.variables[id].choices.as_deref().unwrap_or_default();
        if letters.len() > 2 {
            ideas.add("two-letters", medium).spread = Some(Spread::Ends);
        } else if matches!(*letters, [40, 41] | [41, 40]) {
            ideas.add("balanced", WHOLE).order = Some(Order::Balanced);
        }
        ideas.add("periodic", WHOLE).order = Some(Order::Periodic);
        ideas.add("palindrome", medium).order = Some(Order::Palindrome);
        ideas.add("rare-letters", medium).spread = Some(Spread::Outliers);
        ideas.add("last-letter", medium).spread = Some(Spread::Most);
        ideas.add("sorted-letters", SMALL).order = Some(Order::Sorted);
    }
    let is_in_rows = |id: VariableId| shape.variables[id].level != FILE && !plan.is_edge_end(id);
    if plan
        .ranges
        .iter()
        .any(|&ends| is_in_rows(ends[0]) && !are_equal(plan, ends))
        && plan.chains.is_empty()
    {
        ideas.add("long-ranges", WHOLE).ranges = Some(LONG_RANGES);
        ideas.add("short-ranges", medium).ranges = Some(SHORT_RANGES);
    }
    if let Some(level) = shape.levels.iter().find(|level| level.kinds.len() > 1) {
        ideas.add("repeated-rows", SMALL).echoes = Some(true);
        for (index, kind) in level.kinds.iter().enumerate().take(4) {
            let name = match hyphenated(kind.tag.as_deref().unwrap_or_default()) {
                tag if tag.is_empty() => format!("mostly-kind-{}", index + 1),
                tag => format!("mostly-kind-{tag}"),
            };
            ideas.add(&name, WHOLE).kinds = Some(Kinds::Mostly(index));
        }
        ideas.add("kinds-in-turn", medium).kinds = Some(Kinds::InTurn);
    }
    add_lopsided(&mut ideas, plan, medium);
    ideas
}

fn add_graphs(ideas: &mut Ideas, plan: &Plan, medium: u64) {
    let mut outline = |name, length, outline| {
        let style = ideas.add(name, length);
        (style.outline, style.density) = (Some(outline), Some(Density::Sparse));
    };
    outline("path", WHOLE, Outline::Path);
    outline("star", WHOLE, Outline::Star);
    let Some(graph) = plan.graphs.iter().find(|graph| !graph.is_tree) else {
        outline("caterpillar", WHOLE, Outline::Caterpillar);
        outline("binary-tree", medium, Outline::Binary);
        outline("broom", WHOLE, Outline::Broom);
        outline("spider", medium, Outline::Spider);
        outline("deep-tree", medium, Outline::Deep);
        outline("small-path", SMALL, Outline::Path);
        return outline("small-star", SMALL, Outline::Star);
    };
    ideas.add("dense", WHOLE).density = Some(Density::Dense);
    let mut mesh = |name, length, mesh, outline| {
        let style = ideas.add(name, length);
        (style.mesh, style.outline) = (Some(mesh), Some(outline));
        style.density = Some(Density::Sparse).filter(|_| mesh == Mesh::Cycle);
    };
    let halves = if graph.is_connected {
        "bridge"
    } else {
        "disconnected"
    };
    mesh(halves, medium, Mesh::Halves, Outline::Random);
    if !graph.is_simple {
        mesh("parallel-edges", SMALL, Mesh::Repeats, Outline::Random);
    }
    if !graph.is_dag {
        mesh("cycle", medium, Mesh::Cycle, Outline::Path);
    }
    mesh("long-and-thin", WHOLE, Mesh::Local, Outline::Path);
    mesh("bipartite", medium, Mesh::Bipartite, Outline::Random);
    ideas.add("small-dense", SMALL).density = Some(Density::Dense);
}

/// The tests that vary the values and the sizes, the most telling first.
pub fn variations(plan: &Plan, medium: u64) -> Ideas {
    let (mut ideas, shape) = (Ideas::default(), plan.shape);
    let numbers: Vec<_> = variables(plan, Role::Number).collect();
    let level = |id: VariableId| shape.variables[id].level;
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
    let spread = |spread| (spread, Order::Shuffled);
    let order = |order| (Spread::Uniform, order);
    for (fits, name, length, (spread, order)) in [
        (tied, "all-equal", WHOLE, spread(Spread::Equal)),
        (
            !plan.chains.is_empty(),
            "close-together",
            WHOLE,
            spread(Spread::Equal),
        ),
        (listed, "sorted", WHOLE, order(Order::Sorted)),
        (negative, "negative", medium, spread(Spread::Negative)),
        (any, "edge-values", SMALL, spread(Spread::Special)),
        (listed, "reversed", WHOLE, order(Order::Reversed)),
        (tied, "few-values", medium, spread(Spread::Few)),
        (sized, "small", SMALL, spread(Spread::Uniform)),
        (any, "near-largest-values", TINY, spread(Spread::NearMost)),
        (sized, "medium", medium, spread(Spread::Uniform)),
        (
            any && sized,
            "smallest-values",
            medium,
            spread(Spread::Least),
        ),
        (
            any && !sized,
            "near-smallest",
            TINY,
            spread(Spread::NearLeast),
        ),
        (wide, "mixed-magnitudes", medium, spread(Spread::Scattered)),
        (tied, "extremes", medium, spread(Spread::Ends)),
        (wide, "powers-of-two", SMALL, spread(Spread::PowersOfTwo)),
        (wide, "primes", SMALL, spread(Spread::Primes)),
        (listed, "zigzag", medium, order(Order::Zigzag)),
        (listed, "anti-quicksort", WHOLE, order(Order::AntiQuicksort)),
        (wide, "many-divisors", SMALL, spread(Spread::Smooth)),
        (wide, "squares", SMALL, spread(Spread::Squares)),
        (listed, "nearly-sorted", medium, order(Order::NearlySorted)),
        (listed, "mountain", SMALL, order(Order::Mountain)),
    ] {
        if fits {
            let style = ideas.add(name, length);
            (style.spread, style.order) = (Some(spread), Some(order));
        }
    }
    if wide {
        ideas.add("small-values", medium).magnitude = 10;
    }
    ideas
}

/// Tests with one count at its least and the others large, such as a grid of one row.
fn add_lopsided(ideas: &mut Ideas, plan: &Plan, medium: u64) {
    let shape = plan.shape;
    let is_free = |&id: &VariableId| {
        let (variable, count) = (&shape.variables[id], Expr::Variable(id));
        let is_tied = (0..plan.variables.len()).any(|it| it > id && are_equal(plan, [id, it]));
        let is_edges = |level: &Level| {
            plan.graphs
                .iter()
                .any(|it| shape.levels[it.edges].count == level.count)
        };
        let counts = |level: &Level| level.count == count && !is_edges(level);
        variable.bounds.low < variable.bounds.high && !is_tied && shape.levels.iter().any(counts)
    };
    let counts: Vec<_> = (0..plan.variables.len()).filter(is_free).take(3).collect();
    for &id in counts.iter().filter(|_| counts.len() > 1) {
        ideas.add_bound(plan, id, false, medium);
    }
}

/// Random tests of every size, for a shape that has too few others.
pub fn fillers(plan: &Plan, medium: u64, count: usize) -> Ideas {
    let mut ideas = Ideas::default();
    let sizes = [
        ("small", SMALL),
        ("medium", medium),
        ("tiny", TINY),
        ("large", WHOLE),
    ];
    let spreads = [Spread::Uniform, Spread::Scattered];
    for (at, (size, length)) in sizes.into_iter().cycle().take(count).enumerate() {
        if has_sizes(plan) {
            ideas.add_random(&format!("{size}-random"), length);
        } else {
            ideas.add("random", medium).spread = Some(spreads[at % 2]);
        }
    }
    ideas
}
