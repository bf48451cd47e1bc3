//! The inputs that a search tries, in order. They depend on the seed alone.

use std::sync::Arc;

use castout_shape::internal::{Recipe, recipes};

use super::trial::Stress;
use crate::helpers::{Generator, seed_of_draw};
use crate::{Error, Result, problem};

/// Pairs of the greatest length of a list, and how many inputs to draw with it. Most mistakes show
/// in the smallest inputs, which are also the cheapest.
const GROWTH: [(u64, u64); 19] = [
    (1, 24),
    (2, 64),
    (3, 96),
    (4, 96),
    (5, 96),
    (6, 80),
    (8, 64),
    (10, 48),
    (14, 40),
    (20, 32),
    (30, 24),
    (60, 16),
    (150, 16),
    (400, 8),
    (1500, 8),
    (6000, 8),
    (30_000, 4),
    (120_000, 4),
    (u64::MAX, 8),
];
/// Where nothing has failed yet, the sizes at which a rare pattern is likeliest get many more
/// draws.
const SECOND_PASS: [(u64, u64); 6] = [
    (4, 400),
    (6, 600),
    (8, 600),
    (12, 600),
    (20, 400),
    (40, 200),
];
/// How far from 0 the values of each size's draws are, in turn. A tie needs tiny values, and an
/// overflow huge ones.
const MAGNITUDES: [u64; 8] = [3, 10, u64::MAX, 1, 5, 100, u64::MAX, 20_000];
/// How many inputs a user's generator is asked for.
const GENERATOR_DRAWS: u64 = 2000;

pub struct Stage {
    pub draws: Vec<Draw>,
    /// The share of the search's time by which it must end, so that a slow program still meets
    /// large inputs and the tests.
    pub ends_by: f64,
}

/// One input that is planned, and not yet made.
pub enum Draw {
    /// A seed, then the greatest length of a list and the magnitude of the values, which mean
    /// nothing to a user's generator.
    Random(u64, u64, u64),
    /// One of the tests that `gen` would make, with the seed to make it from.
    Recipe(Recipe, u64),
    /// The problem's own test of this index.
    Test(usize),
}

pub enum Drawn {
    /// With the answer, if one is stored.
    Input(Arc<[u8]>, Option<Vec<u8>>),
    /// It is outside the user's further constraints.
    OutsideConstraints,
    /// The constraints allow nothing of the kind.
    Impossible(Error),
}

impl Stress<'_> {
    pub(super) fn plan(&self, seed: u64, tests: &[usize]) -> Result<Vec<Stage>> {
        let problem = self.judge.problem;
        let tests = Stage {
            draws: tests.iter().copied().map(Draw::Test).collect(),
            ends_by: 1.0,
        };
        if self.generator.is_some() {
            let draw = |draw| Draw::Random(Generator::seed(seed, draw), 0, 0);
            let generated = Stage {
                draws: (0..GENERATOR_DRAWS).map(draw).collect(),
                ends_by: 0.8,
            };
            return Ok(vec![generated, tests]);
        }
        let shape = self.shape().ok_or_else(|| problem.no_shape())?;
        let mut seeds = (0..).map(|draw| seed_of_draw(seed, draw));
        let mut stages = growing(&GROWTH, &mut seeds, 0.0..0.5);
        stages.push(tests);
        if self.sampler().is_none() {
            // A shape whose largest inputs are past the limit has no recipes, and is searched
            // without them.
            let recipes = recipes(shape, &[]).unwrap_or_default().into_iter();
            let alone = |recipe| Stage {
                draws: vec![Draw::Recipe(recipe, seed)],
                ends_by: 1.0,
            };
            stages.extend(recipes.map(alone));
            stages.extend(growing(&SECOND_PASS, &mut seeds, 0.5..1.0));
        }
        Ok(stages)
    }

    pub(super) fn draw(&self, draw: &Draw) -> Result<Drawn> {
        let problem = self.judge.problem;
        let made = match (draw, &self.generator, self.sampler()) {
            (&Draw::Test(index), ..) => {
                let case = self.judge.case(index)?;
                let cannot_read = |error| Error::unreadable_test(&case.name, &error);
                let text = case.input.read().map_err(cannot_read)?;
                let answer = case.answer.as_ref().map(|answer| answer.read());
                return Ok(match &self.narrowed {
                    Some(shape) if shape.read(&text[..]).is_err() => Drawn::OutsideConstraints,
                    _ => Drawn::Input(text.into(), answer.transpose().map_err(cannot_read)?),
                });
            }
            (Draw::Recipe(recipe, seed), ..) => recipe.make(*seed, 0),
            (&Draw::Random(seed, ..), Some(generator), _) => {
                let (text, input) = generator.run(seed, problem.shape.as_ref())?;
                return Ok(match (&problem.shape, &self.narrowed, &input) {
                    (Some(shape), Some(narrowed), Some(input)) if !shape.is_in(narrowed, input) => {
                        Drawn::OutsideConstraints
                    }
                    _ => Drawn::Input(text.into(), None),
                });
            }
            (&Draw::Random(seed, length, _), _, Some(sample)) => {
                return Ok(Drawn::Input(sample(seed, length).into(), None));
            }
            (&Draw::Random(seed, length, magnitude), ..) => {
                let shape = self.shape().ok_or_else(|| problem.no_shape())?;
                shape.generate(seed, length, magnitude)
            }
        };
        Ok(match made {
            Ok(input) => Drawn::Input(input.to_bytes().into(), None),
            // The constraint may be on the command line, so its place cannot be put in the file.
            Err(error) if self.narrowed.is_some() => Drawn::Impossible(Error {
                help: error.help,
                ..Error::new(error.problem)
            }),
            Err(error) => Drawn::Impossible(problem.error_in_file(error)),
        })
    }

    /// The problem's own source of inputs. It knows nothing of further constraints.
    fn sampler(&self) -> Option<&problem::Sampler> {
        match &self.judge.problem.generator {
            Some(problem::Generator::Function(sample)) if self.narrowed.is_none() => Some(sample),
            _ => None,
        }
    }
}

/// A stage for each size, which share a part of the time by their numbers of draws.
fn growing(
    sizes: &[(u64, u64)],
    seeds: &mut impl Iterator<Item = u64>,
    time: std::ops::Range<f64>,
) -> Vec<Stage> {
    let (all, mut due) = (sizes.iter().map(|(_, draws)| draws).sum::<u64>(), 0);
    let stage = |&(length, count): &(u64, u64)| {
        due += count;
        let magnitudes = MAGNITUDES.into_iter().cycle().take(count as usize);
        let draw = |(magnitude, seed)| Draw::Random(seed, length, magnitude);
        Stage {
            draws: magnitudes.zip(&mut *seeds).map(draw).collect(),
            ends_by: time.start + (time.end - time.start) * due as f64 / all as f64,
        }
    };
    sizes.iter().map(stage).collect()
}
