//! Generating a task's tests, and their answers.

use std::collections::HashSet;

use castout_shape::Input;
use castout_shape::internal::{Recipe, recipes};
use sha2::{Digest, Sha256};

use super::{fitting, score, share_points};
use crate::problem::{self, Content, Group, Problem, Scoring, Test};
use crate::tools::{Frontier, Generator, Measure, Reference, Reply, Validator};
use crate::{Error, Options, Progress, Result, interrupt};

/// How many tests a user's generator makes, and how many a set should have at least.
const USUAL_COUNT: usize = 20;
/// How often a test is made again, if it repeats another or the validator rejects it.
const ATTEMPTS: u32 = 30;
/// A large test is dear, and seldom fails for a reason that another try would mend.
const ATTEMPTED_BYTES: usize = 8 << 20;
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
}

struct Made {
    name: String,
    input: Content,
    measure: Measure,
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
    let reference = Reference::prepare(problem, options, PATIENCE)?;
    let mut set = Set {
        problem,
        validator: Validator::prepare(problem, options)?,
        tests: Vec::new(),
        seen: HashSet::new(),
        obstacle: None,
    };
    set.fill(seed, options, &|share| progress(share / 2.0))?;
    let Set {
        tests, obstacle, ..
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
        for (done, recipe) in recipes.iter().enumerate() {
            self.follow(recipe, seed)?;
            progress(done as f64 / recipes.len() as f64);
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

    fn follow(&mut self, recipe: &Recipe, seed: u64) -> Result {
        let (mut bytes, mut failures) = (0, 0);
        for attempt in 0..ATTEMPTS {
            match recipe.make(seed, attempt) {
                Ok(input) => {
                    let text = input.to_bytes();
                    bytes += text.len();
                    if self.add(&recipe.name, recipe.subtask, text, Some(&input))?
                        || bytes > ATTEMPTED_BYTES
                    {
                        break;
                    }
                }
                Err(error) => {
                    self.obstacle = Some(self.problem.error_in_file(error));
                    failures += 1;
                }
            }
            if failures == 3 {
                break;
            }
        }
        Ok(())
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
            && let Some(objection) = validator.objection(&input)?
        {
            let help = "if valid inputs are rare, write a program that makes them, and name it with `generator:`";
            self.obstacle = Some(
                Error::new(format!(
                    "no valid test was found; of the last one tried, {objection}"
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

/// The smallest tests come first, so that a slow reference runs out of time on few.
fn answers(
    reference: Option<&Reference>,
    tests: &[Made],
    progress: Progress,
) -> Result<Vec<Option<Content>>> {
    let (mut answers, mut frontier) = (vec![None; tests.len()], Frontier::default());
    let Some(reference) = reference else {
        return Ok(answers);
    };
    let mut order: Vec<_> = (0..tests.len()).collect();
    order.sort_by_key(|&test| tests[test].measure.size);
    for (done, index) in order.into_iter().enumerate() {
        let test = &tests[index];
        progress(done as f64 / tests.len() as f64);
        if frontier.bars(test.measure) {
            continue;
        }
        match reference.ask(&test.input)? {
            Reply::Answer(answer) => {
                let kept = Content::from(answer).kept();
                answers[index] = Some(
                    kept.map_err(|error| Error::new(format!("cannot keep an answer: {error}")))?,
                );
            }
            Reply::TooLarge => frontier.add(test.measure),
            Reply::Crashed(error) => {
                let help = format!(
                    "the test is `{}`; `castout stress` on the reference finds the smallest such input",
                    test.name
                );
                return Err(error.with_help(help));
            }
        }
    }
    Ok(answers)
}

/// A test without an answer shows only crashes and limits, so it earns nothing for a program that
/// fails any test that has one.
fn guard_unanswered(problem: &mut Problem) {
    let (answered, unanswered): (Vec<_>, Vec<_>) =
        (0..problem.tests.len()).partition(|&test| problem.tests[test].answer.is_some());
    let Some(&first) = unanswered.first() else {
        return;
    };
    problem.notes.push(format!(
        "the reference is too slow for {} of the tests, such as {}, so they have no answers",
        unanswered.len(),
        problem.tests[first].name
    ));
    if problem.groups.is_empty() {
        let name = Some("only crashes and limits are checked".to_owned());
        problem.groups.push(Group {
            name,
            tests: unanswered,
            prerequisites: Vec::new(),
            scoring: Scoring::Sum,
        });
    }
    for group in &mut problem.groups {
        if !group.tests.iter().any(|test| answered.contains(test)) {
            group.prerequisites.clone_from(&answered);
        }
    }
}
