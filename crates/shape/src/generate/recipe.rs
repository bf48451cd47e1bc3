//! Making one test, which fits no earlier subtask if that can be helped.

use std::sync::Arc;

use super::attempts::draw;
use super::escape::escapes;
use super::pattern::Spread;
use super::style::Style;
use crate::input::Input;
use crate::model::Shape;
use crate::random::Random;
use crate::text::Error;

/// The most times that a test is drawn again because it fits an earlier subtask.
const MAX_ESCAPES: usize = 12;
/// So many attempts keep to the pattern, or near it.
const FAITHFUL_ATTEMPTS: u32 = 3;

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
    /// The test. Later attempts give other inputs, which keep less and less to the pattern.
    pub fn make(&self, seed: u64, attempt: u32) -> Result<Input, Error> {
        let index = self.shapes.len() - 1;
        let mut random = Random::new(seed, &format!("{index} {} {attempt}", self.name));
        let (mut style, mut shape) = (self.style_at(attempt), self.shapes[index].clone());
        let mut input = draw(&shape, &style, &mut random)?;
        // The ways out of each earlier subtask. The last is likely the widest, so it goes first.
        let mut easier = Vec::from_iter(self.shapes[..index].iter().rev().map(|easier| {
            let own = &easier.constraints[self.task.constraints.len()..];
            let mut ways = Vec::from_iter(own.iter().flat_map(|it| escapes(easier, it)));
            random.shuffle(&mut ways);
            (easier, ways)
        }));
        for _ in 0..MAX_ESCAPES {
            let Some((harder, unlike)) = easier.iter_mut().find_map(|(easier, ways)| {
                input.shape = (*easier).clone();
                let fits = !ways.is_empty() && input.check().is_ok();
                let mut ways = std::iter::from_fn(|| ways.pop());
                fits.then(|| ways.find_map(|way| way.apply(&shape, &style)))?
            }) else {
                break;
            };
            if let Ok(found) = draw(&harder, &unlike, &mut random) {
                (input, shape, style) = (found, harder, unlike);
            }
        }
        input.shape = self.task.clone();
        Ok(input)
    }

    /// Whether it aims at a bound. Made first, it cannot lose its input to a test that has it by chance.
    pub fn is_at_a_bound(&self) -> bool {
        self.style.pin.is_some() || matches!(self.style.spread, Some(Spread::Least | Spread::Most))
    }

    /// The name that is still true of this attempt.
    pub fn name_at(&self, attempt: u32) -> String {
        match (self.style_at(attempt).spread, self.style.spread) {
            _ if attempt >= FAITHFUL_ATTEMPTS => "random".to_owned(),
            (spread, own) if spread == own => self.name.clone(),
            _ => format!("near-{}", self.name),
        }
    }

    fn style_at(&self, attempt: u32) -> Style {
        let mut style = self.style.clone();
        if attempt >= 1 {
            style.spread = style.spread.map(Spread::blurred);
            style.length = style.length.max(attempt.into());
        }
        if attempt >= FAITHFUL_ATTEMPTS {
            style = Style {
                magnitude: style.magnitude.saturating_mul(attempt.into()),
                is_full: attempt < 2 * FAITHFUL_ATTEMPTS,
                spread: (attempt % 2 == 1).then_some(Spread::Uniform),
                pin: None,
                ..style.plain()
            };
        }
        style
    }
}
