//! Trying again and again for a valid input, with ever fewer demands on its style.

use super::builder::{Builder, Failure, Mode};
use super::plan::Plan;
use super::rule::all_nodes;
use super::style::Style;
use crate::input::Input;
use crate::model::{Constraint, Expr, FILE, LevelId, MAX_VALUES, Shape, Variable};
use crate::random::Random;
use crate::text::Error;

/// About the most values that [`Shape::generate`] gives, unless the bounds force more.
const CAPACITY: i128 = 5_000_000;
const MAX_ATTEMPTS: u64 = 400;
/// This many attempts are made whatever they cost. The later ones may draw rows and apply rules
/// [`MAX_WORK`] times in all.
const MIN_ATTEMPTS: u64 = 5;
const MAX_WORK: u64 = 500_000;

impl Shape {
    /// A random valid input. It mixes patterns that tend to break programs, and `seed` picks the
    /// mix.
    ///
    /// Each count is at most about `length`, and counts within each other share it. The other
    /// values stay within about `magnitude` of their valid value nearest 0, but positions range
    /// over their list. Both give way where the constraints need more. `u64::MAX` asks for the
    /// largest sizes, up to a few million values, or for the whole range of values.
    ///
    /// The same arguments give the same input on every platform. If a bounded search finds none,
    /// the error names the constraint that failed most, if any did.
    ///
    /// ```
    /// let shape: castout_shape::Shape = "n\np[1..n]\nwhere\nn = 3\np[i] > p[i+1]\n1 <= p <= n".parse()?;
    /// assert_eq!(shape.generate(7, 10, 10)?.to_string(), "3\n3 2 1\n");
    /// # Ok::<(), castout_shape::Error>(())
    /// ```
    pub fn generate(&self, seed: u64, length: u64, magnitude: u64) -> Result<Input, Error> {
        let mut random = Random::new(seed, &format!("{length} {magnitude}"));
        let innermost = self.levels.iter().filter(|level| level.children.is_empty());
        let capacity = CAPACITY / innermost.count() as i128;
        let style = Style::any(length, magnitude, capacity, &mut random);
        draw(self, &style, &mut random)
    }
}

/// A valid input. Each failed attempt makes the next keep less closely to the wanted style.
pub fn draw(shape: &Shape, wanted: &Style, random: &mut Random) -> Result<Input, Error> {
    let plan = Plan::new(shape);
    let mut failures = vec![0u32; shape.all_constraints().count()];
    let (mut style, mut work, mut too_large) = (wanted.clone(), 0, None);
    for attempt in 1..=MAX_ATTEMPTS {
        let mode = if attempt == 1 {
            Mode::Quick
        } else {
            Mode::Careful
        };
        let mut builder = Builder::new(&plan, &style, mode, random);
        let built = builder.build();
        let blame = match built.map(|_| builder.solver.input.check()) {
            Ok(Ok(())) => return Ok(builder.solver.input),
            Ok(Err(breach)) => breach.constraint.or(builder.solver.blame),
            Err(_) => builder.solver.blame,
        };
        if let Some(constraint) = blame {
            failures[constraint] += 1;
        }
        too_large = match built {
            Err(Failure::TooLarge(level)) => Some(level),
            _ => None,
        };
        let cost = builder.drawn + builder.solver.steps;
        work += if attempt < MIN_ATTEMPTS { 0 } else { cost };
        if work > MAX_WORK || built == Err(Failure::Contradiction) {
            break;
        }
        let longest = builder.most_rows.into_iter().max().unwrap_or(0) as u64;
        style = loosened(wanted, attempt, longest.min(style.length), random);
    }
    if let Some(level) = too_large {
        return Err(too_many_values(shape, level, "every input has"));
    }
    let failed = (shape.all_constraints().zip(failures)).filter(|&(_, count)| count > 0);
    let Some((constraint, _)) = failed.max_by_key(|&(_, count)| count) else {
        return Err(
            Error::without_place("no input was found in which every count is at least 0")
                .with_help("see that no count in the layout is negative or undefined in some row"),
        );
    };
    Err(constraint.error("no input was found that satisfies").with_help(
        "see that it agrees with the other constraints; if such inputs are only rare, write a generator and name it with `generator: FILE`",
    ))
}

/// The style to try after this many failures. It changes the patterns first, then the magnitude,
/// and then the sizes.
fn loosened(wanted: &Style, failures: u64, longest: u64, random: &mut Random) -> Style {
    let mut style = if failures < 2 {
        wanted.clone()
    } else {
        wanted.without_patterns()
    };
    let mut any_below = |most: u64| random.log_uniform(most.into()) as u64;
    if failures >= 4 {
        let grown = wanted
            .magnitude
            .max(1)
            .saturating_mul(1 << (failures / 3).min(63));
        style.magnitude = [any_below(wanted.magnitude), grown][failures as usize % 2];
        style.pin = None;
    }
    if longest > 1000 && failures >= 2 {
        style.length = longest / [2, 8][usize::from(failures > 2)];
        style.is_full = wanted.is_full;
    } else if failures >= 6 {
        style.length = [longest * 3 / 4, 1 + any_below(failures)][usize::from(longest < 8)];
    }
    style
}

/// The error for a level with too many rows. It points at the last bound on their count.
pub fn too_many_values(shape: &Shape, level: LevelId, subject: &str) -> Error {
    let count = &shape.levels[level].count;
    let id = all_nodes([count]).into_iter().find_map(Expr::variable);
    let bounds = |constraint: &&Constraint| {
        (constraint.comparison().zip(id)).is_some_and(|((low, ..), id)| low.mentions(id))
    };
    let constraints = &shape.constraints;
    let constraint = constraints.iter().rfind(bounds).or(constraints.first());
    let help = match id.map(|id| &shape.variables[id]) {
        Some(Variable { name, level, .. }) if *level == FILE => {
            format!("lower the bound of `{name}`, or bound a product, as in `n * m <= 1e6`")
        }
        Some(Variable { name, bounds, .. }) => {
            format!("bound the total too, as in `sum {name} <= {}`", bounds.high)
        }
        None => "declare fewer rows".to_owned(),
    };
    let error = Error::without_place(format!("{subject} more than {MAX_VALUES} values"));
    Error {
        place: constraint.map(|constraint| constraint.place.clone()),
        ..error.with_help(help)
    }
}
