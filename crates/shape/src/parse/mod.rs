//! From the lines of a task file to a [`Shape`].

mod alphabet;
mod chain;
mod constraint;
mod declare;
mod expression;
mod layout;
mod name;
mod number;
mod parser;
mod placement;
mod property;
mod token;

use crate::bounds;
use crate::model::Shape;
use crate::text::{Error, Source};
use parser::Parser;

pub use alphabet::alphabet_length;
pub use constraint::{MAX_CONSTRAINTS, too_many};
pub use layout::Line;

/// The shape with this layout and these lines of constraints, all slices of `source`.
pub fn shape(source: Source, layout: &[Line], constraints: &[&str]) -> Result<Shape, Error> {
    let mut shape = Shape::empty();
    let mut parser = Parser::new(source, &mut shape);
    for line in constraints {
        parser.note_strings(line)?;
    }
    parser.layout(layout)?;
    constraints
        .iter()
        .try_for_each(|line| parser.constraints(line))?;
    let declarations = parser.declarations;
    bounds::infer(&mut shape, source, &declarations)?;
    Ok(shape)
}

/// `shape` with the further constraints of `line`.
pub fn narrowed(source: Source, shape: &Shape, line: &str) -> Result<Shape, Error> {
    let mut narrowed = shape.clone();
    Parser::new(source, &mut narrowed).constraints(line)?;
    bounds::tighten(&mut narrowed)?;
    Ok(narrowed)
}
