//! Generating a task's tests, and their answers.

use std::collections::HashSet;

use castout_shape::Input;
use castout_shape::internal::{Recipe, recipes};
use sha2::{Digest, Sha256};

use super::answers::{answers, guard_unanswered};
use super::{fitting, score, share_points};
use crate::problem::{self, Content, Problem, Test};
use crate::tools::{Generator, Measure, Reference, Validator};
use crate::{Error, Options, Progress, Result, compiling_ahead, interrupt};

/// How many tests a user's generator makes, and how many a set should have at least.
const USUAL_COUNT: usize = 20;
/// How often a test is made again, if it repeats another or the validator rejects it.
const ATTEMPTS: u32 = 30;
/// A large test is dear, and seldom fails for a reason that another try would mend.
const ATTEMPTED_BYTES: usize = 8 << 20;
/// A subtask is given up if the search finds no input for so many of its first recipes.
const VAIN_RECIPES: usize = 3;
/// How many times the task's time the reference gets.
const PATIENCE: u32 = 10;

/// The tests so far.
struct Set<'a> {
    problem: &'a Problem,
    validator: Option<Validator>,
    tests: Vec<Made>,
    seen: HashSet<[u8; 32]>,
    /// Why the last attempt that failed did.
    obstacle: Option<Error>,
    /// The planned tests of which no valid input was found.
    missed: Vec<String>,
}

pub struct Made {
    pub name: String,
    pub input: Content,
    pub measure: Measure,
    /// The subtask that it was made for, and all that it fits.
    subtask: Option<usize>,
    fits: Vec<usize>,
}

/// Replaces the problem's tests, but for its examples. Gives the subtask that each was made for.
pub fn generate(
    problem: &mut Problem,
    seed: u64,
    options: &Options,
    progress: Progress,
) -> Result<Vec<Option<usize>>> {
    problem.tests.retain(|test| test.is_example);
    problem.groups.clear();
    let helpers = problem.helper_programs().map(|(_, path)| path);
    let helpers = helpers.filter(|&path| Some(path) != problem.checker_path());
    let reference = compiling_ahead([], helpers, options, || {
        Reference::prepare(problem, options, PATIENCE)
    })?;
    let mut set = Set {
        problem,
        validator: Validator::prepare(problem, options)?,
        tests: Vec::new(),
        seen: HashSet::new(),
        obstacle: None,
        missed: Vec::new(),
    };
    set.fill(seed, options, &|share| progress(share / 2.0))?;
    let Set {
        tests,
        obstacle,
        missed,
        ..
    } = set;
    let is_missing = |subtask| !tests.iter().any(|test| test.fits.contains(&subtask));
    if let Some(obstacle) =
        obstacle.filter(|_| tests.is_empty() || (0..problem.subtasks.len()).any(is_missing))
    {
        return Err(obstacle);
    }
    let answers = answers(reference.as_ref(), &tests, &|share| {
        progress(0.5 + share / 2.0)
    })?;

    if let Some(last) = missed.last() {
        problem.notes.push(format!(
            "no valid input was found for {} of the planned tests, such as `{last}`; if such inputs exist, name a program that makes them with `generator:`",
            missed.len()
        ));
    }
    let examples = problem.tests.len();
    let (mut fits, mut subtasks) = (vec![Vec::new(); examples], vec![None; examples]);
    problem
        .tests
        .iter_mut()
        .for_each(|example| example.name = "example".to_owned());
    for (made, answer) in tests.into_iter().zip(answers) {
        problem.tests.push(Test {
            name: made.name,
            input: made.input,
            answer,
            points: None,
            is_example: false,
        });
        fits.push(made.fits);
        subtasks.push(made.subtask);
    }
    let digits = problem.tests.len().to_string().len().max(2);
    for (number, test) in (1..).zip(&mut problem.tests) {
        test.name = format!("{number:0digits$}-{}", test.name);
    }
    score(problem, &fits)?;
    if problem.groups.is_empty() {
        share_points(problem, &Vec::from_iter(examples..problem.tests.len()));
    }
    if reference.is_some() {
        guard_unanswered(problem);
    }
    Ok(subtasks)
}

impl Set<'_> {
    fn fill(&mut self, seed: u64, options: &Options, progress: Progress) -> Result {
        let shape = self.problem.shape.as_ref();
        if let Some(problem::Generator::Program(path)) = &self.problem.generator {
            let generator = Generator::prepare(path, options)?;
            for draw in 0..USUAL_COUNT as u64 * u64::from(ATTEMPTS) {
                let is_covered =
                    |subtask| self.tests.iter().any(|test| test.fits.contains(&subtask));
                if self.tests.len() >= USUAL_COUNT
                    && ((0..self.problem.subtasks.len()).all(is_covered) || draw >= 100)
                {
                    break;
                }
                let seed = Generator::seed(seed, draw);
                let (text, input) = generator.run(seed, shape)?;
                self.add(&format!("seed-{seed}"), None, text, input.as_ref())?;
                progress((self.tests.len() as f64 / USUAL_COUNT as f64).min(1.0));
            }
            return Ok(());
        }
        let shape = shape.ok_or_else(|| self.problem.no_shape())?;
        let recipes = recipes(shape, &self.problem.subtasks)
            .map_err(|error| self.problem.error_in_file(error))?;
        let (mut done, total) = (0, recipes.len() as f64);
        for recipes in recipes.chunk_by(|a, b| a.subtask == b.subtask) {
            let mut order = Vec::from_iter(recipes.iter().enumerate());
            order.sort_by_key(|(_, recipe)| !recipe.is_at_a_bound());
            let (start, mut places, mut has_input) = (self.tests.len(), Vec::new(), false);
            for (tried, (place, recipe)) in order.into_iter().enumerate() {
                if has_input || tried < VAIN_RECIPES {
                    has_input |= self.follow(recipe, seed)?;
                }
                places.resize(self.tests.len() - start, place);
                done += 1;
                progress(f64::from(done) / total);
            }
            let mut made = Vec::from_iter(places.into_iter().zip(self.tests.drain(start..)));
            made.sort_by_key(|&(place, _)| place);
            self.tests.extend(made.into_iter().map(|(_, test)| test));
        }
        // Where the bounds are tight, recipes give the same inputs, and others must be drawn.
        for draw in 0..USUAL_COUNT as u64 * u64::from(ATTEMPTS) {
            if self.tests.len() >= USUAL_COUNT || self.tests.is_empty() {
                break;
            }
            if let Ok(input) = shape.generate(seed.wrapping_add(draw), 1 + draw % 30, u64::MAX) {
                self.add("random", None, input.to_bytes(), Some(&input))?;
            }
        }
        Ok(())
    }

    /// Tells whether the search found an input, even one that was not kept.
    fn follow(&mut self, recipe: &Recipe, seed: u64) -> Result<bool> {
        let (mut bytes, mut has_input) = (0, false);
        let (earlier, before) = (self.obstacle.take(), self.tests.len());
        for attempt in 0..ATTEMPTS {
            let input = match recipe.make(seed, attempt) {
                Ok(input) => input,
                Err(error) => {
                    self.obstacle = Some(self.problem.error_in_file(error));
                    break;
                }
            };
            let text = input.to_bytes();
            (bytes, has_input) = (bytes + text.len(), true);
            if self.add(&recipe.name_at(attempt), recipe.subtask, text, Some(&input))?
                || bytes > ATTEMPTED_BYTES
            {
                break;
            }
        }
        let is_faithful =
            (self.tests.get(before)).is_some_and(|it| it.name.ends_with(&recipe.name));
        if self.obstacle.is_some() && !is_faithful {
            self.missed.push(recipe.name.clone());
        }
        self.obstacle = self.obstacle.take().or(earlier);
        Ok(has_input)
    }

    /// Tells whether the test was new and valid.
    fn add(
        &mut self,
        name: &str,
        subtask: Option<usize>,
        text: Vec<u8>,
        input: Option<&Input>,
    ) -> Result<bool> {
        let unkept = |error| Error::new(format!("cannot keep a test: {error}"));
        interrupt::check().map_err(unkept)?;
        let fits = input.map_or_else(Vec::new, |input| fitting(self.problem, input));
        if (fits.is_empty() && !self.problem.subtasks.is_empty())
            || !self.seen.insert(Sha256::digest(&text).into())
        {
            return Ok(false);
        }
        let (measure, input) = (Measure::of(&text), Content::from(text));
        if let Some(validator) = &self.validator
            && let Some(rejection) = validator.rejection(&input)?
        {
            let help = "if valid inputs are rare, write a program that makes them, and name it with `generator:`";
            self.obstacle = Some(
                Error::new(format!(
                    "no valid test was found; of the last one tried, {rejection}"
                ))
                .with_help(help),
            );
            return Ok(false);
        }
        self.tests.push(Made {
            name: name.to_owned(),
            input: input.kept().map_err(unkept)?,
            measure,
            subtask: subtask.or(fits.first().copied()),
            fits,
        });
        Ok(true)
    }
}
