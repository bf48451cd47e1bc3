//! A test's name and style.

use super::graph::{Mesh, Outline};
use super::pattern::{Order, Spread};
use super::plan::Plan;
use super::style::{Kinds, Pin, Split, Style};
use crate::model::{MAX_VALUES, Role, VariableId};

pub const WHOLE: u64 = u64::MAX;
pub const TINY: u64 = 5;
pub const SMALL: u64 = 40;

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
