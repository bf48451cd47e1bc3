//! Making one test, which if possible belongs to no earlier subtask.

use std::sync::Arc;

use super::attempts::draw;
use super::negation::negations;
use super::pattern::Distribution;
use super::style::Style;
use crate::input::Input;
use crate::model::Shape;
use crate::random::Random;
use crate::text::Error;

/// The most times that a test is drawn again because it fits an earlier subtask.
const MAX_REDRAWS: usize = 12;
/// This many attempts follow the recipe's pattern, or one close to it.
const PATTERNED_ATTEMPTS: u32 = 3;

/// How to make one of a task's tests.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// What it tries, in lower case with hyphens. No other of its subtask has this name.
    pub name: String,
    /// The index of its subtask.
    pub subtask: Option<usize>,
    pub(super) style: Style,
    pub(super) task: Shape,
    /// The shapes of the subtasks up to its own, or else the task's.
    pub(super) shapes: Arc<[Shape]>,
}

impl Recipe {
    /// Makes the test. Each later attempt gives another input, which follows the pattern less
    /// closely.
    pub fn make(&self, seed: u64, attempt: u32) -> Result<Input, Error> {
        let index = self.shapes.len() - 1;
        let mut random = Random::new(seed, &format!("{index} {} {attempt}", self.name));
        let (mut style, mut shape) = (self.style_at(attempt), self.shapes[index].clone());
        let mut input = draw(&shape, &style, &mut random)?;
        // The ways to break each earlier subtask. The latest subtask is likely the widest, so it
        // goes first.
        let mut easier = Vec::from_iter(self.shapes[..index].iter().rev().map(|easier| {
            let own = &easier.constraints[self.task.constraints.len()..];
            let mut ways = Vec::from_iter(own.iter().flat_map(|it| negations(easier, it)));
            random.shuffle(&mut ways);
            (easier, ways)
        }));
        for _ in 0..MAX_REDRAWS {
            let Some((harder, harder_style)) = easier.iter_mut().find_map(|(easier, ways)| {
                input.shape = (*easier).clone();
                let fits = !ways.is_empty() && input.check().is_ok();
                let mut ways = std::iter::from_fn(|| ways.pop());
                fits.then(|| ways.find_map(|way| way.apply(&shape, &style)))?
            }) else {
                break;
            };
            if let Ok(found) = draw(&harder, &harder_style, &mut random) {
                (input, shape, style) = (found, harder, harder_style);
            }
        }
        input.shape = self.task.clone();
        Ok(input)
    }

    /// Whether it aims at a bound. Such tests should be made first, so that none is dropped as a
    /// copy of a test that hit the bound by chance.
    pub fn is_at_a_bound(&self) -> bool {
        let distribution = self.style.distribution;
        self.style.pin.is_some() || distribution.is_some_and(Distribution::is_at_a_bound)
    }

    /// The name for this attempt's test, which says so if it no longer follows the pattern.
    pub fn name_at(&self, attempt: u32) -> String {
        match (self.style_at(attempt).distribution, self.style.distribution) {
            _ if attempt >= PATTERNED_ATTEMPTS => "random".to_owned(),
            (distribution, own) if distribution == own => self.name.clone(),
            _ => format!("near-{}", self.name),
        }
    }

    fn style_at(&self, attempt: u32) -> Style {
        let mut style = self.style.clone();
        if attempt >= 1 {
            style.distribution = style.distribution.map(Distribution::varied);
            style.length = style.length.max(attempt.into());
        }
        if attempt >= PATTERNED_ATTEMPTS {
            style = Style {
                magnitude: style.magnitude.saturating_mul(attempt.into()),
                is_full: attempt < 2 * PATTERNED_ATTEMPTS,
                distribution: (attempt % 2 == 1).then_some(Distribution::Uniform),
                pin: None,
                ..style.without_patterns()
            };
        }
        style
    }
}
