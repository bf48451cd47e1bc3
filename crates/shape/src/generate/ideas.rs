//! The tests that are worth having for a shape, each with a name that says what it tries.

use super::graph::{Mesh, Outline};
use super::pattern::{Order, Spread};
use super::plan::{Plan, Purpose};
use super::style::{Density, Kinds, LONG_RANGES, SHORT_RANGES, Split, Style};
use crate::model::{Expr, FILE, Form, MAX_VALUES, Role, VariableId};

pub const WHOLE: u64 = u64::MAX;
const TINY: u64 = 5;
const SMALL: u64 = 40;

#[derive(Clone)]
pub struct Idea {
    pub name: String,
    pub style: Style,
}

/// A list of ideas that is being made.
#[derive(Default)]
pub struct Ideas(pub Vec<Idea>);

impl Ideas {
    /// Adds uniform values at this length, and gives the style to change that.
    pub fn add(&mut self, name: &str, length: u64) -> &mut Style {
        let style = Style {
            length,
            magnitude: WHOLE,
            capacity: MAX_VALUES,
            is_full: true,
            split: Some(Split::Square),
            spread: Some(Spread::Uniform),
            order: Some(Order::Shuffled),
            kinds: Some(Kinds::Even),
            echoes: Some(false),
            outline: Some(Outline::Random),
            mesh: Some(Mesh::Random),
            ..Style::default()
        };
        let (name, at) = (name.to_owned(), self.0.len());
        self.0.push(Idea { name, style });
        &mut self.0[at].style
    }

    /// Adds a test whose patterns are left to chance.
    pub fn add_random(&mut self, name: &str, length: u64) -> &mut Style {
        let style = self.add(name, length);
        *style = style.plain();
        style
    }

    /// Adds a test with a variable at one of its bounds.
    pub fn add_bound(&mut self, plan: &Plan, id: VariableId, is_high: bool, length: u64) {
        let variable = &plan.shape.variables[id];
        let words = match variable.role {
            Role::Length => ["shortest", "longest"],
            Role::Letter => ["first-letter", "last-letter"],
            Role::Number => ["smallest", "largest"],
        };
        let bound = [variable.bounds.low, variable.bounds.high][usize::from(is_high)];
        let name = hyphenated(&format!(
            "{} {}",
            words[usize::from(is_high)],
            variable.name
        ));
        self.add(&name, length).pin = Some((id, bound));
    }
}

/// Only ASCII letters and digits are safe in the name of a file everywhere.
fn hyphenated(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_ascii_lowercase()
}

fn variables<'a>(plan: &'a Plan, role: Role) -> impl Iterator<Item = VariableId> + 'a {
    let is_free = move |&id: &VariableId| {
        plan.shape.variables[id].role == role && !plan.is_size(id) && !plan.is_edge_end(id)
    };
    (0..plan.variables.len()).filter(is_free)
}

fn has_sizes(plan: &Plan) -> bool {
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
    if has_sizes(plan) {
        ideas.add_random("tiny", TINY).magnitude = TINY;
    }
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
    }
    let is_in_rows = |id: VariableId| shape.variables[id].level != FILE && !plan.is_edge_end(id);
    if plan.ranges.iter().any(|ends| is_in_rows(ends[0])) && plan.chains.is_empty() {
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

/// The tests that vary the values and the sizes. The subtasks take turns at them.
pub fn variations(plan: &Plan, medium: u64) -> Ideas {
    let (mut ideas, shape) = (Ideas::default(), plan.shape);
    let numbers: Vec<_> = variables(plan, Role::Number).collect();
    let is_listed = |id: &VariableId| {
        let form = shape.levels[shape.variables[*id].level].form;
        let mut links = plan.chains.iter().flat_map(|chain| &chain.links);
        matches!(form, Form::List | Form::Rows) && links.all(|link| link.0 != *id)
    };
    let may_tie = |id: &VariableId| plan.levels[shape.variables[*id].level].distincts.is_empty();
    let is_wide = |&id: &VariableId| {
        let bounds = shape.variables[id].bounds;
        plan.variables[id].purpose == Purpose::Value && bounds.high - bounds.low > SMALL.into()
    };
    let mut spread = |name, length, spread| ideas.add(name, length).spread = Some(spread);
    if numbers.iter().filter(|id| is_listed(id)).any(may_tie) {
        spread("all-equal", WHOLE, Spread::Equal);
        spread("few-values", medium, Spread::Few);
    } else if !plan.chains.is_empty() {
        spread("close-together", WHOLE, Spread::Equal);
    }
    if numbers.iter().any(|&id| shape.variables[id].bounds.low < 0) {
        spread("negative", medium, Spread::Negative);
    }
    if !numbers.is_empty() {
        spread("edge-values", SMALL, Spread::Special);
        spread("near-largest-values", TINY, Spread::NearMost);
        match has_sizes(plan) {
            true => spread("smallest-values", medium, Spread::Least),
            false => spread("near-smallest-values", TINY, Spread::NearLeast),
        }
    }
    if numbers.iter().any(is_listed) {
        ideas.add("sorted", WHOLE).order = Some(Order::Sorted);
        ideas.add("reversed", WHOLE).order = Some(Order::Reversed);
        ideas.add("extremes", medium).spread = Some(Spread::Ends);
        ideas.add("zigzag", medium).order = Some(Order::Zigzag);
        ideas.add("anti-quicksort", WHOLE).order = Some(Order::AntiQuicksort);
    }
    let sizes: Vec<_> = (0..plan.variables.len())
        .filter(|&id| plan.is_size(id))
        .collect();
    if !sizes.is_empty() {
        ideas.add("small", SMALL);
        ideas.add("medium", medium);
    }
    let is_alone = |id: VariableId| {
        let (bounds, count) = (shape.variables[id].bounds, Expr::Variable(id));
        let is_edges = plan
            .graphs
            .iter()
            .any(|it| shape.levels[it.edges].count == count);
        let is_counted =
            |level: &crate::model::Level| level.count == count && level.form != Form::Word;
        bounds.low < bounds.high && !is_edges && shape.levels.iter().any(is_counted)
    };
    if sizes.iter().filter(|&&id| is_alone(id)).count() > 1 {
        for &id in sizes.iter().filter(|&&id| is_alone(id)).take(3) {
            ideas.add_bound(plan, id, false, medium);
        }
    }
    if numbers.iter().any(is_wide) {
        ideas.add("small-values", medium).magnitude = 10;
        ideas.add("powers-of-two", SMALL).spread = Some(Spread::PowersOfTwo);
        ideas.add("squares", SMALL).spread = Some(Spread::Squares);
        ideas.add("mixed-magnitudes", medium).spread = Some(Spread::Scattered);
    }
    if numbers.iter().any(is_listed) {
        ideas.add("nearly-sorted", medium).order = Some(Order::NearlySorted);
        ideas.add("mountain", SMALL).order = Some(Order::Mountain);
    }
    ideas
}

/// Random tests of every size, for a shape that has too few others.
pub fn fillers(plan: &Plan, medium: u64, count: usize) -> Ideas {
    let mut ideas = Ideas::default();
    for index in 0..count {
        let style = ideas.add_random("random", [SMALL, medium, 2 * TINY, WHOLE][index % 4]);
        if !has_sizes(plan) {
            (style.length, style.spread) = (
                medium,
                Some([Spread::Uniform, Spread::Scattered][index % 2]),
            );
        }
    }
    ideas
}
