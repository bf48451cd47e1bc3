//! Generating a task's tests: different, valid inputs from a shape or from a user's generator, and
//! their answers.

use std::collections::HashSet;

use castout_shape::Input;
use castout_shape::internal::{Recipe, recipes};
use sha2::{Digest, Sha256};

use super::answers::{add_answers, prepare_reference, require_answered_tests};
use super::subtasks::{fitting, score, share_points};
use crate::helpers::{Generator, Validator};
use crate::problem::{self, Problem, Test};
use crate::{Content, Error, Options, Progress, Result, compiling_ahead, interrupt, process};

/// How many tests a user's generator makes, and how many a set should have at least.
const USUAL_COUNT: usize = 20;

/// How often a test is made again, if it repeats another or the validator rejects it.
const ATTEMPTS: u32 = 30;

/// The attempts at one test stop after this many bytes. Large tests are slow to make, and another
/// attempt seldom helps.
const ATTEMPTED_BYTES: usize = 8 << 20;

/// A subtask is given up if this many of its first recipes give no input.
const MAX_FAILED_RECIPES: usize = 3;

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
    let reference = compiling_ahead([], helpers, options, || prepare_reference(problem, options))?;
    let mut inputs = Inputs {
        problem,
        validator: Validator::prepare(problem, options)?,
        tests: Vec::new(),
        seen: HashSet::new(),
        last_error: None,
        missed: Vec::new(),
    };
    inputs.fill(seed, options, &|share| progress(share / 2.0))?;
    if (inputs.tests.is_empty() || !inputs.cover_subtasks())
        && let Some(error) = inputs.last_error
    {
        return Err(error);
    }
    let Inputs { tests, missed, .. } = inputs;

    let examples = problem.tests.len();
    let (mut fits, mut subtasks) = (vec![Vec::new(); examples], vec![None; examples]);
    for example in &mut problem.tests {
        example.name = "example".to_owned();
    }
    for generated in tests {
        problem.tests.push(generated.test);
        fits.push(generated.fits);
        subtasks.push(generated.subtask);
    }
    if let Some(reference) = &reference {
        let progress = |share: f64| progress(0.5 + share / 2.0);
        add_answers(reference, &mut problem.tests, &progress)?;
    }
    if let Some(last) = missed.last() {
        problem.notes.push(format!(
            "no valid input was found for {} of the planned tests, such as `{last}`; if such inputs exist, name a program that makes them with `generator:`",
            missed.len()
        ));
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
        require_answered_tests(problem);
    }
    Ok(subtasks)
}

/// The inputs that have been made so far.
struct Inputs<'a> {
    problem: &'a Problem,
    validator: Option<Validator>,
    tests: Vec<GeneratedTest>,
    seen: HashSet<[u8; 32]>,
    /// The error of the last attempt that failed.
    last_error: Option<Error>,
    /// The planned tests of which no valid input was found.
    missed: Vec<String>,
}

struct GeneratedTest {
    test: Test,
    /// The subtask that it was made for, and all that it fits.
    subtask: Option<usize>,
    fits: Vec<usize>,
}

impl Inputs<'_> {
    fn cover_subtasks(&self) -> bool {
        let is_covered = |subtask| self.tests.iter().any(|test| test.fits.contains(&subtask));
        (0..self.problem.subtasks.len()).all(is_covered)
    }

    fn fill(&mut self, seed: u64, options: &Options, progress: Progress) -> Result {
        let shape = self.problem.shape.as_ref();
        if let Some(problem::Generator::Program(path)) = &self.problem.generator {
            let generator = Generator::prepare(path, options)?;
            for draw in 0..USUAL_COUNT as u64 * u64::from(ATTEMPTS) {
                if self.tests.len() >= USUAL_COUNT && (self.cover_subtasks() || draw >= 100) {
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
                if has_input || tried < MAX_FAILED_RECIPES {
                    has_input |= self.follow(recipe, seed)?;
                }
                places.resize(self.tests.len() - start, place);
                done += 1;
                progress(f64::from(done) / total);
            }
            let mut generated = Vec::from_iter(places.into_iter().zip(self.tests.drain(start..)));
            generated.sort_by_key(|&(place, _)| place);
            self.tests
                .extend(generated.into_iter().map(|(_, test)| test));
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

    /// Makes the test of `recipe`. Returns whether any input met the constraints, even one that was
    /// not kept.
    fn follow(&mut self, recipe: &Recipe, seed: u64) -> Result<bool> {
        let (mut bytes, mut has_input) = (0, false);
        let (earlier, before) = (self.last_error.take(), self.tests.len());
        for attempt in 0..ATTEMPTS {
            let input = match recipe.make(seed, attempt) {
                Ok(input) => input,
                Err(error) => {
                    self.last_error = Some(self.problem.error_in_file(error));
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
        let is_as_planned =
            (self.tests.get(before)).is_some_and(|it| it.test.name.ends_with(&recipe.name));
        if self.last_error.is_some() && !is_as_planned {
            self.missed.push(recipe.name.clone());
        }
        self.last_error = self.last_error.take().or(earlier);
        Ok(has_input)
    }

    /// Adds a test if it is new and valid, and returns whether it was.
    fn add(
        &mut self,
        name: &str,
        subtask: Option<usize>,
        text: Vec<u8>,
        input: Option<&Input>,
    ) -> Result<bool> {
        let cannot_store = |error| Error::new(format!("cannot keep a test: {error}"));
        interrupt::check().map_err(cannot_store)?;
        let fits = input.map_or_else(Vec::new, |input| fitting(self.problem, input));
        if (fits.is_empty() && !self.problem.subtasks.is_empty())
            || !self.seen.insert(Sha256::digest(&text).into())
        {
            return Ok(false);
        }
        let input = Content::from(text);
        if let Some(validator) = &self.validator
            && let Some(rejection) = validator.rejection(&input)?
        {
            let help = "if valid inputs are rare, write a program that makes them, and name it with `generator:`";
            let problem = format!("no valid test was found; of the last one tried, {rejection}");
            self.last_error = Some(Error::new(problem).with_help(help));
            return Ok(false);
        }
        self.tests.push(GeneratedTest {
            test: Test::new(name, process::store(&input).map_err(cannot_store)?),
            subtask: subtask.or(fits.first().copied()),
            fits,
        });
        Ok(true)
    }
}
