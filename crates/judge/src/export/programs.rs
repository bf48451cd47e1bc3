//! Adding the right and wrong solutions to a package, each in the folder of its verdict.

use std::path::{Path, PathBuf};

use super::draft::{Draft, Format};
use super::names::Names;
use crate::disk::listing::stem;
use crate::grade::{Grade, Outcome, grade};
use crate::language::Toolchain;
use crate::problem::{Expected, Files, Problem, Reference, Solution};
use crate::process::{self, check_support};
use crate::{Content, Error, Judge, Result, Verdict};

/// The versions of C++, beside C++17, that Kilonova tells by an extension.
const KILONOVA_STANDARDS: [&str; 4] = ["cpp11", "cpp14", "cpp20", "cpp23"];

/// `order` lists the tests as an ICPC judge runs them: the first that fails gives the verdict.
pub fn add(draft: &mut Draft, order: &[usize]) -> Result {
    let is_icpc = draft.format != Format::Kilonova;
    let mut solutions = all(draft.problem);
    if is_icpc {
        keep_to_streams(draft, &mut solutions);
        find_verdicts(draft, &mut solutions, order)?;
    }
    let mut names = Names::default();
    let mut has_accepted = false;
    for solution in solutions {
        let path = &solution.path;
        let folder = solution.expected.and_then(|it| folder(it, draft.format));
        let extension = extension(draft, path);
        let Some(extension) = extension.filter(|_| folder.is_some() || !is_icpc) else {
            let why = match Toolchain::of(path) {
                Some(_) => "it could not be run here, and the format needs its verdict",
                None => "it is not a source",
            };
            draft.note(format!("{} is left out: {why}", path.display()));
            continue;
        };
        has_accepted |= folder == Some("accepted");
        let for_streams = solution.for_streams.filter(|_| is_icpc);
        let source = for_streams.unwrap_or(solution.source).read();
        let source = source.map_err(|error| Error::io("read", path, &error))?;
        let name = names.take(&stem(path), &extension);
        // Kilonova looks in any folder, and reads no verdict into its name.
        let folder = folder.map_or(String::new(), |folder| format!("{folder}/"));
        draft.add(format!("submissions/{folder}{name}"), source);
    }
    if is_icpc && !has_accepted {
        draft.note("the package has no accepted program, which verifyproblem requires");
    }
    Ok(())
}

/// The extension by which the judge knows the language of a source.
pub fn extension(draft: &Draft, path: &Path) -> Option<String> {
    let usual = Toolchain::of(path)?.language.extension();
    let own = path.extension()?.to_str()?;
    let chosen = (draft.options.standard.as_ref())
        .and_then(|standard| Some(format!("cpp{}", standard.name.split_once("++")?.1)));
    let versioned = (own.len() > 3).then(|| own.to_owned()).or(chosen);
    let is_known = |extension: &String| {
        draft.format == Format::Kilonova
            && usual == "cpp"
            && KILONOVA_STANDARDS.contains(&&**extension)
    };
    versioned.filter(is_known).or(Some(usual.to_owned()))
}

/// The solutions, and the reference if it is none of them.
fn all(problem: &Problem) -> Vec<Solution> {
    let mut solutions = problem.solutions.clone();
    if let Some(Reference::Program(path)) = &problem.reference
        && !solutions.iter().any(|it| is_reference(problem, it))
    {
        solutions.insert(0, Solution::at(path.clone(), None));
    }
    solutions
}

fn is_reference(problem: &Problem, solution: &Solution) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    matches!(&problem.reference, Some(Reference::Program(path)) if real(path) == real(&solution.path))
}

/// Keeps only solutions that use the standard streams, since the ICPC format has no input and
/// output files.
fn keep_to_streams(draft: &mut Draft, solutions: &mut Vec<Solution>) {
    if (draft.problem.files.as_ref()).is_some_and(|files| *files != Files::default()) {
        solutions.retain(|solution| solution.for_streams.is_some());
        if solutions.is_empty() {
            draft.note(
                "the format has only standard input and output, so programs that use the task's \
                 files are left out, and the statement should not name the files",
            );
        }
    } else {
        for solution in solutions {
            if let Some(source) = solution.for_streams.take() {
                solution.source = source;
            }
        }
    }
}

/// Runs the solutions whose verdict is not certain. One that cannot be run here keeps the verdict
/// that its folder declares.
fn find_verdicts(draft: &mut Draft, solutions: &mut Vec<Solution>, order: &[usize]) -> Result {
    let is_unsure = |it: &Solution| !it.expected.is_some_and(|expected| expected.is_sure);
    let is_to_run = |it: &&mut Solution| is_unsure(it) && Toolchain::of(&it.path).is_some();
    let unsure: Vec<_> = solutions.iter_mut().filter(is_to_run).collect();
    if unsure.is_empty() || check_support().is_err() {
        return Ok(());
    }
    let paths = unsure.iter().map(|solution| on_disk(solution));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    let judge = Judge::new(draft.problem, draft.options)?;
    let mut broken = Vec::new();
    let grades = grade(&judge, &paths, false, draft.progress)?;
    for (solution, grade) in unsure.into_iter().zip(grades) {
        let path = solution.path.display();
        match &grade.outcome {
            Outcome::Ran { .. } => {
                let earned = earned(&grade, order);
                let is_right = |expected: Expected| expected.verdict == Verdict::Accepted;
                let is_said_right =
                    (solution.expected.map(is_right))
                        .or(is_reference(draft.problem, solution).then_some(true));
                if is_said_right == Some(!is_right(earned)) {
                    let verdict = earned.verdict;
                    draft.note(format!("{path} is filed by its verdict here: {verdict}"));
                }
                solution.expected = Some(earned);
            }
            Outcome::CompileError(_) => {
                draft.note(format!("{path} is left out: it does not compile"));
                broken.push(solution.path.clone());
            }
            Outcome::NotGraded(error) => {
                draft.note(format!("{path} was not run: {}", error.problem))
            }
        }
    }
    solutions.retain(|solution| !broken.contains(&solution.path));
    Ok(())
}

fn on_disk(solution: &Solution) -> Result<PathBuf> {
    if let Content::File(path) = &solution.source {
        return Ok(path.clone());
    }
    process::scratch_file(&solution.path, &solution.source)
        .map_err(|error| Error::io("keep", &solution.path, &error))
}

/// What a program earns under the package's one time limit, which is the same for every language.
fn earned(grade: &Grade, order: &[usize]) -> Expected {
    let result = |test: usize| match grade.runs()[test].as_ref()? {
        run if run.time > grade.problem.time => Some((Verdict::TimeLimit, 0.0)),
        run => Some((run.judgement.verdict, run.judgement.share)),
    };
    let share = |test| result(test).map_or(0.0, |(_, share)| share);
    let mut results = order.iter().filter_map(|&test| result(test));
    let failure = results.find(|&(_, share)| share < 1.0);
    Expected {
        verdict: failure.map_or(Verdict::Accepted, |(verdict, _)| verdict),
        has_points: grade.problem.score(share) > grade.problem.free_points,
        is_sure: true,
    }
}

/// The ICPC format's folder for this result. `None` if the result does not determine one.
fn folder(expected: Expected, format: Format) -> Option<&'static str> {
    Some(match expected.verdict {
        Verdict::Accepted => "accepted",
        _ if expected.has_points && format != Format::IcpcPassFail => "partially_accepted",
        Verdict::PartiallyAccepted if !expected.is_sure => return None,
        Verdict::TimeLimit => "time_limit_exceeded",
        // The format has no verdict for memory.
        Verdict::RuntimeError | Verdict::MemoryLimit => "run_time_error",
        _ => "wrong_answer",
    })
}
