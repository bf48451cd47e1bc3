//! The tests that may be chosen for a task, each as a name and a style.

use super::graph::{ExtraEdges, TreeForm};
use super::pattern::{Distribution, Order};
use super::plan::Plan;
use super::style::{Kinds, Pin, Split, Style};
use crate::model::{MAX_VALUES, Role, VariableId};

/// As a length or a magnitude, this asks for as much as the bounds allow.
pub const UNLIMITED: u64 = u64::MAX;
pub const TINY: u64 = 5;
pub const SMALL: u64 = 40;

#[derive(Clone)]
pub struct Candidate {
    pub name: String,
    pub style: Style,
}

/// A list of candidates, with methods that add the common kinds.
#[derive(Default)]
pub struct Candidates(pub Vec<Candidate>);

impl Candidates {
    /// Adds a test of uniform values at this length, and returns its style for the caller to
    /// adjust.
    pub fn add(&mut self, name: &str, length: u64) -> &mut Style {
        let style = Style {
            length,
            magnitude: UNLIMITED,
            capacity: MAX_VALUES,
            is_full: true,
            split: Some(Split::Square),
            distribution: Some(Distribution::Uniform),
            order: Some(Order::Shuffled),
            kinds: Some(Kinds::Even),
            copies_earlier: Some(false),
            tree_form: Some(TreeForm::Random),
            extra_edges: Some(ExtraEdges::Random),
            ..Style::default()
        };
        let (name, at) = (name.to_owned(), self.0.len());
        self.0.push(Candidate { name, style });
        &mut self.0[at].style
    }

    /// Adds a test whose patterns are left to chance.
    pub fn add_random(&mut self, name: &str, length: u64) -> &mut Style {
        let style = self.add(name, length);
        *style = style.without_patterns();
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
        let word = words[usize::from(is_high)];
        let name = hyphenated(&format!("{word} {}", variable.name));
        self.add(&name, length).pin = Some(Pin::Always(id, bound));
    }
}

/// Only ASCII letters and digits are safe in the name of a file everywhere.
pub fn hyphenated(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words).join("-").to_ascii_lowercase()
}
