//! Finding each variable's bounds, and refusing a shape that lacks some or that nothing satisfies.

mod cycles;
mod implied;
mod presence;
mod propagate;
mod range;

use std::sync::Arc;

use crate::model::{
    Condition, Expr, HUGE, Interval, MAX_VALUES, Part, Role, Shape, VALUES, VariableId,
};
use crate::text::{Error, Source};
use propagate::{Mode, propagate};

/// Where each variable and each level's count is written.
#[derive(Default)]
pub struct Declarations<'a> {
    pub variables: Vec<&'a str>,
    pub levels: Vec<&'a str>,
}

/// Infers both bounds of every variable. It fails if one is missing, or if the constraints
/// contradict each other.
pub fn infer(shape: &mut Shape, source: Source, declared: &Declarations) -> Result<(), Error> {
    shape.implied = Arc::new(implied::by_graphs(shape));
    cycles::check(shape, false)?;
    propagate(shape, Mode::Sound)?;
    propagate(shape, Mode::FillGaps)?;
    for id in 0..shape.variables.len() {
        let variable = &shape.variables[id];
        let is_count = (shape.levels.iter()).any(|level| level.count == Expr::Variable(id));
        let least = match variable.role {
            Role::Length if variable.bounds.low == -HUGE || !is_alone_on_its_line(shape, id) => 1,
            _ if is_count => 0,
            _ => continue,
        };
        if variable.bounds.high < least {
            let (name, most) = (&variable.name, variable.bounds.high);
            let problem = format!("`{name}` can have no value");
            let help = format!(
                "it is a count or a length, so at least {least}, but the constraints give {name} <= {most}"
            );
            return Err(source
                .error(declared.variables[id], problem)
                .with_help(help));
        }
        Arc::make_mut(&mut shape.variables)[id].bounds.low = least.max(variable.bounds.low);
    }
    for mode in [Mode::Sound, Mode::FillGaps, Mode::Sound] {
        propagate(shape, mode)?;
    }
    check_bounds(shape, source, &declared.variables)?;
    check_counts(shape, source, &declared.levels)?;
    keep_choices(shape);
    Ok(())
}

fn check_bounds(shape: &Shape, source: Source, declared: &[&str]) -> Result<(), Error> {
    for (variable, snippet) in shape.variables.iter().zip(declared) {
        let (name, Interval { low, high }) = (&variable.name, variable.bounds);
        let farthest = if low < VALUES.low { low } else { high };
        let (problem, help) = match (low == -HUGE, high == HUGE) {
            (true, true) => (
                format!("`{name}` has no bounds"),
                format!(
                    "after `where`, add a line such as `1 <= {name} <= 100`, or `{name} in [a-z]` for a string"
                ),
            ),
            (true, _) => (
                format!("`{name}` has no lower bound"),
                format!("add one, as in `{} <= {name}`", high.min(1)),
            ),
            (_, true) => (
                format!("`{name}` has no upper bound"),
                format!("add one, as in `{name} <= {}`", low.max(100)),
            ),
            _ if !VALUES.contains(low) || !VALUES.contains(high) => (
                format!("`{name}` reaches {farthest}"),
                format!(
                    "values are from -2^63 to 2^64 - 1; declare a longer number as a string, with `{name} in [0-9]`"
                ),
            ),
            _ => continue,
        };
        return Err(source.error(snippet, problem).with_help(help));
    }
    Ok(())
}

fn check_counts(shape: &Shape, source: Source, declared: &[&str]) -> Result<(), Error> {
    for (id, snippet) in declared.iter().enumerate() {
        let least = |level: usize| match &shape.levels[level] {
            level if level.held_by != shape.all_kinds(level.parent) => 0,
            level => shape.range(&level.count).low.max(0),
        };
        let least = shape.ancestors(id).map(least).fold(1, i128::saturating_mul);
        let problem = match shape.most_rows(id) {
            ..0 => {
                let error = source.error(snippet, "this count is always negative");
                return Err(error.with_help("check the bounds of the values in it"));
            }
            HUGE => "this count has no upper bound".to_owned(),
            most if most > MAX_VALUES => format!("this count may reach {most}"),
            _ if least > MAX_VALUES => format!("every input has {least} or more of these"),
            _ => continue,
        };
        let help =
            format!("an input may have {MAX_VALUES} values, so lower the bound of the count");
        return Err(source.error(snippet, problem).with_help(help));
    }
    Ok(())
}

/// Brings the bounds up to date after constraints were added.
pub fn tighten(shape: &mut Shape) -> Result<(), Error> {
    shape.implied = Arc::new(implied::by_graphs(shape));
    cycles::check(shape, true)?;
    propagate(shape, Mode::Subtask)?;
    keep_choices(shape);
    Ok(())
}

/// Whether a string has a line to itself. Only there can an empty string be told from a missing
/// one.
fn is_alone_on_its_line(shape: &Shape, length: VariableId) -> bool {
    let word = shape.level_of(length + 1);
    let alone = [Part::Value(length), Part::Level(word), Part::LineEnd];
    let kinds = &shape.levels[shape.level_of(length)].kinds;
    kinds.iter().any(|kind| {
        kind.tag.is_none()
            && kind.parts.windows(3).enumerate().any(|(at, parts)| {
                let before = kind.parts[..at].last();
                parts == alone && before.is_none_or(|&part| shape.ends_line(part))
            })
    })
}

/// Sets each variable's choices to the values that its sets and bounds all allow.
fn keep_choices(shape: &mut Shape) {
    let variables = Arc::make_mut(&mut shape.variables);
    for constraint in shape.constraints.iter() {
        if let Some(Condition::Member(Expr::Variable(id), set)) = constraint.condition() {
            let bounds = variables[*id].bounds;
            let choices = variables[*id].choices.get_or_insert_with(|| set.clone());
            choices.retain(|choice| bounds.contains(*choice) && set.binary_search(choice).is_ok());
        }
    }
}
