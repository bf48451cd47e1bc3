//! Whether a test belongs to a subtask.

use super::violation::{Rule, Violation};
use crate::input::{Breach, Input};
use crate::model::{Condition, Expr, Operator, Relation, Requirement, Shape};
use crate::task_file::Subtask;
use crate::text::Noted;

impl Shape {
    /// Like [`validate`](Self::validate), for a test that must also be in one of its subtasks.
    #[doc(hidden)]
    pub fn validate_in(&self, subtask: &Subtask, text: &[u8]) -> Result<Noted<Input>, Violation> {
        let test = self.validate(text)?;
        let Err(mut breach) = self.check_further(&subtask.shape, &test.value) else {
            return Ok(test);
        };
        let requirement = (breach.constraint).map(|id| &subtask.shape.constraints[id].requirement);
        breach.problem = requirement
            .and_then(|requirement| in_plain_words(requirement, &test.value, &breach))
            .unwrap_or_else(|| format!("in this subtask {}", breach.problem));
        Err(self.violation(Rule::Subtask, text, &test.value, *breach))
    }

    /// Whether an input meets what `narrowed` adds to this shape, even if it breaks the statement.
    #[doc(hidden)]
    pub fn is_in(&self, narrowed: &Self, input: &Input) -> bool {
        self.check_further(narrowed, input).is_ok()
    }

    fn check_further(&self, narrowed: &Self, input: &Input) -> Result<(), Box<Breach>> {
        (narrowed.constraints.iter().enumerate())
            .skip(self.constraints.len())
            .try_for_each(|(index, constraint)| input.check_constraint(index, constraint))
    }
}

/// A simpler message for the commonest constraints of a subtask, such as `n <= 100`, `k = 1` and
/// `exists v % 9 = 0`.
fn in_plain_words(requirement: &Requirement, input: &Input, breach: &Breach) -> Option<String> {
    use Expr::{Binary, Constant, Variable};
    let (id, path) = breach.value?;
    let (limit, words) = match requirement {
        Requirement::Holds(Condition::Compare(left, relation, right)) => {
            match (left, relation, right) {
                (Variable(_), Relation::AtMost, Constant(most)) => (most, "at most "),
                (Constant(least), Relation::AtMost, Variable(_)) => (least, "at least "),
                (Variable(_), Relation::Equal, Constant(only)) => (only, ""),
                _ => return None,
            }
        }
        Requirement::Exists(_, conditions) => {
            let [Condition::Compare(left, Relation::Equal, Constant(0))] = &conditions[..] else {
                return None;
            };
            let (Binary(Operator::Remainder, _), [Variable(_), Constant(divisor)]) =
                (left, left.parts())
            else {
                return None;
            };
            let name = &input.shape.variables[id].name;
            return Some(format!(
                "in this subtask some {name} must be a multiple of {divisor}"
            ));
        }
        _ => return None,
    };
    let (name, value) = (input.label(id, &path), input.value(id, &path)?);
    let value = input.shown(id, value);
    Some(format!(
        "{name} is {value}, but in this subtask it must be {words}{limit}"
    ))
}
