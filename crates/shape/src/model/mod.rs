//! What a task file declares: a tree of levels that hold variables, and constraints on them.

mod arithmetic;
mod constraint;
mod expression;
mod id;
mod interval;
mod layout;
mod narrow;
mod shape;

pub use arithmetic::{HUGE, Operator, bisect, is_prime};
pub use constraint::{Component, Condition, Constraint, Graph, Relation, Requirement};
pub use expression::{Expr, Missing};
pub use id::{FILE, LevelId, Path, VariableId};
pub use interval::Interval;
pub use layout::{Form, Kind, Level, MAX_VALUES, Modulus, Part, Remarks, Role, VALUES, Variable};
pub use shape::Shape;
