//! Running every program on every test that can still change its score.

pub mod class;
mod score;

pub use score::{Grade, Outcome, rounded};

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::cause::Cause;
use crate::problem::{Problem, Scoring};
use crate::program::{PrepareError, Runnable, precompile_now};
use crate::{Error, Judge, Options, Progress, Result, Run, Verdict, interrupt};

/// Where tests grow and each has its own points, the rest are skipped for a program that times out
/// on this many first tests. The wrong channel counts too, since it may hide a timeout.
const GIVE_UP_AFTER: usize = 5;
/// With this many programs still to compile, a precompiled header saves more than it costs.
const MIN_PROGRAMS_TO_PRECOMPILE: usize = 6;

/// A program that is being graded.
struct Submission {
    program: Runnable,
    /// The run on each test, once it has ended.
    runs: Vec<OnceLock<Run>>,
    /// For each group, the first of its tests that is known to have earned nothing.
    first_zero: Vec<AtomicUsize>,
    /// Why it could not be judged.
    error: OnceLock<Error>,
}

/// A grade for each path. Programs are finished in order, so an interruption leaves whole grades.
pub fn grade<'a>(
    judge: &Judge<'a>,
    paths: &[PathBuf],
    all_tests: bool,
    progress: Progress,
) -> Result<Vec<Grade<'a>>> {
    let programs: Vec<_> = paths.iter().map(|path| (judge, path.as_path())).collect();
    grade_each(&programs, judge.options, all_tests, progress)
}

/// Like [`grade`], for programs of different problems.
pub(crate) fn grade_each<'a>(
    programs: &[(&Judge<'a>, &Path)],
    options: &Options,
    all_tests: bool,
    progress: Progress,
) -> Result<Vec<Grade<'a>>> {
    let submissions: Vec<_> = programs.iter().map(|_| OnceLock::new()).collect();
    let prepare = |program: usize| {
        let (judge, path) = programs[program];
        let submit = |runnable| Submission::new(runnable, judge.problem);
        submissions[program].get_or_init(|| Runnable::solution(path, options).map(submit))
    };
    let tests = |program: usize| schedule(programs[program].0.problem);
    let jobs = jobs(programs.len(), tests, options.threads.get());
    let done = AtomicUsize::new(0);
    let work = |&(program, test): &(usize, Option<usize>)| {
        let (judge, _) = programs[program];
        // Rather than wait for another thread's compiler, this one makes tests.
        let is_compiling = |_: &usize| test.is_some() && submissions[program].get().is_none();
        for test in (0..judge.problem.tests.len()).take_while(is_compiling) {
            let _ = judge.case(test);
        }
        if let (Ok(submission), Some(test)) = (prepare(program), test)
            && submission.error.get().is_none()
            && (all_tests || !submission.skips(judge.problem, test))
        {
            submission.run(judge, test)?;
        }
        if test.is_none()
            && program + options.threads.get() + MIN_PROGRAMS_TO_PRECOMPILE <= programs.len()
        {
            precompile_now();
        }
        progress((done.fetch_add(1, Relaxed) + 1) as f64 / jobs.len() as f64);
        Ok(())
    };
    let pool = options.pool()?;
    pool.install(|| jobs.iter().par_bridge().try_for_each(work))?;

    let submissions = submissions.into_iter().filter_map(OnceLock::into_inner);
    let finished = programs.iter().zip(submissions);
    let grades = finished.map(|(&(judge, path), submission)| Grade {
        problem: judge.problem,
        program: path.display().to_string(),
        cause: Cause::default(),
        outcome: match submission {
            Ok(submission) => submission.outcome(judge, all_tests),
            Err(PrepareError::CompileError(messages)) => Outcome::CompileError(messages),
            Err(PrepareError::Failed(error)) => Outcome::NotGraded(error),
        },
    });
    Ok(grades.collect())
}

/// Why the program at `path` got `grade`, from the first test that it fails.
pub fn cause(judge: &Judge, path: &Path, grade: &Grade) -> Cause {
    let mut runs = grade.runs().iter().enumerate();
    let failure = runs.find_map(|(test, run)| {
        let failed = run.as_ref().filter(|run| !run.judgement.is_accepted())?;
        Some((test, failed))
    });
    match (&grade.outcome, failure) {
        (Outcome::NotGraded(_), _) => Cause::default(),
        (Outcome::CompileError(_), _) => Cause::of_compile_error(judge.problem, path),
        (_, None) => Cause::of_success(judge.problem, path),
        (_, Some((test, run))) => (judge.case(test))
            .map(|case| Cause::of_failure(judge, path, &case.input, run))
            .unwrap_or_default(),
    }
}

impl Submission {
    fn new(program: Runnable, problem: &Problem) -> Self {
        Self {
            program,
            runs: vec![OnceLock::new(); problem.tests.len()],
            first_zero: problem.groups.iter().map(|_| usize::MAX.into()).collect(),
            error: OnceLock::new(),
        }
    }

    /// Runs one test. An error of this program is recorded. Only a test that cannot be made is
    /// returned as an error, which stops all grading.
    fn run(&self, judge: &Judge, test: usize) -> Result {
        let case = match judge.case(test) {
            Err(error) if interrupt::check().is_ok() => return Err(error),
            case => case,
        };
        match case.and_then(|case| judge.run(&self.program, case, judge.limits_for(&self.program)))
        {
            Ok((run, _)) => {
                if self.runs[test].get_or_init(|| run).judgement.share == 0.0 {
                    for (group, _) in judge.problem.groups_of(test) {
                        self.first_zero[group].fetch_min(test, Relaxed);
                    }
                }
            }
            Err(error) => drop(self.error.set(error)),
        }
        Ok(())
    }

    /// Whether the results of earlier tests show that this one cannot change the score.
    fn skips(&self, problem: &Problem, test: usize) -> bool {
        if problem.tests[test].points.is_some() {
            let is_stuck = |run: &OnceLock<Run>| {
                let verdict = run.get().map(|run| run.judgement.verdict);
                matches!(verdict, Some(Verdict::TimeLimit | Verdict::WrongChannel))
            };
            return problem.tests_grow
                && test >= GIVE_UP_AFTER
                && self.runs[..GIVE_UP_AFTER].iter().all(is_stuck);
        }
        let mut groups = problem.groups_of(test).peekable();
        groups.peek().is_some()
            && groups.all(|(index, group)| {
                matches!(group.scoring, Scoring::Weakest(_))
                    && self.first_zero[index].load(Relaxed) < test
            })
    }

    fn outcome(mut self, judge: &Judge, all_tests: bool) -> Outcome {
        if let Some(error) = self.error.take() {
            return Outcome::NotGraded(error);
        }
        // A test that another thread started before it could be skipped is reported as skipped too,
        // so that the report does not depend on the threads.
        let counts = |&test: &usize| all_tests || !self.skips(judge.problem, test);
        let run = |test| self.runs[Some(test).filter(counts)?].get().cloned();
        Outcome::Ran {
            limits: judge.limits_for(&self.program),
            runs: (0..self.runs.len()).map(run).collect(),
        }
    }
}

/// The jobs in order, as pairs of a program and a test. A job without a test compiles the program.
/// Compilations come `threads` programs ahead of their tests, so that no thread waits for a
/// compiler.
fn jobs(
    programs: usize,
    tests: impl Fn(usize) -> Vec<usize>,
    threads: usize,
) -> Vec<(usize, Option<usize>)> {
    let ahead = threads.min(programs);
    let mut jobs: Vec<_> = (0..ahead).map(|program| (program, None)).collect();
    for program in 0..programs {
        jobs.extend((program + ahead < programs).then_some((program + ahead, None)));
        jobs.extend(tests(program).into_iter().map(|test| (program, Some(test))));
    }
    jobs
}

/// The tests outside groups, then the first of each group, the second, and so on. Threads then
/// seldom work on one group at once, where one's failure would waste the other's time.
fn schedule(problem: &Problem) -> Vec<usize> {
    let mut order: Vec<_> = (0..problem.tests.len()).collect();
    order.sort_by_cached_key(|&test| {
        let ranks = problem.groups_of(test);
        ranks
            .map(|(_, group)| group.tests.partition_point(|&earlier| earlier < test))
            .max()
    });
    order
}
