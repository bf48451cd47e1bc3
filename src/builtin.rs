//! Converts a built-in [`Task`] to the judge's [`Problem`]. Neither crate depends on the other.

use std::ops::ControlFlow;
use std::sync::Arc;

use castout_core::Options;
use castout_judge::problem::{
    Comparison, Content, Expected, Files, Generator, Group, Layout, Problem, Reference, Scoring,
    Solution, Statement, Test, Texts,
};
use castout_tasks::{Channel, Locale, Program, Task, Verdict};

pub fn problem(task: &'static Task, seed: u64, options: &Options) -> Problem {
    let tests = task.tests(seed);
    let groups = task.subtasks.iter().enumerate().map(|(index, subtask)| {
        let is_member = |&test: &usize| tests[test].group == castout_tasks::Group::Subtask(index);
        let members = (0..tests.len()).filter(is_member).collect();
        Group::new(members, Scoring::Weakest(subtask.points.into()))
    });
    // The judge already runs a test on each core and draws the progress bar, so the solver gets
    // one thread and reports no progress.
    let options = (options.clone().with_threads(1)).with_progress(|_| ControlFlow::Continue(()));
    let solve = move |input: &[u8]| match task.solve_text(input, &options) {
        Ok(answer) => Ok(answer.value.to_bytes()),
        Err(error) => Err(crate::error::Error::from(error).into_diagnostic()),
    };
    // At size s, a list has up to 2^(s + 1) values.
    let sample = |seed, length: u64| {
        task.random_input(seed, length.max(2).ilog2() - 1)
            .to_bytes()
    };
    let declaration = task.declaration();
    Problem {
        shape: declaration.shape,
        subtasks: declaration.subtasks,
        generator: Some(Generator::Function(Arc::new(sample))),
        groups: groups.collect(),
        tests: tests.into_iter().map(test).collect(),
        tests_grow: true,
        reference: Some(Reference::Function(Arc::new(solve))),
        comparison: Comparison {
            layout: Layout::Lines,
            ..Comparison::default()
        },
        time: task.time_limit,
        memory: task.memory_limit,
        files: Some(Files {
            input: task.files.map(|files| files.input.to_owned()),
            output: task.files.map(|files| files.output.to_owned()),
        }),
        ..Problem::new(task.name)
    }
}

fn test(test: castout_tasks::Test) -> Test {
    Test {
        name: test.name.clone(),
        is_example: test.group == castout_tasks::Group::Examples,
        points: match test.group {
            castout_tasks::Group::Alone { points } => Some(points.into()),
            _ => None,
        },
        input: Content::Recipe(Arc::new(move || Ok(test.input().to_bytes()))),
        answer: None,
    }
}

/// Adds the statements and the solutions, which only a package needs. `is_sure` says that no flag
/// changed the task's rules, so that each solution will get its declared verdict.
pub fn add_materials(problem: &mut Problem, task: &'static Task, is_sure: bool) {
    for &locale in Locale::ALL {
        let for_streams = task.statement(locale, Channel::Standard);
        let texts = Texts {
            markdown: task.statement(locale, Channel::Declared).markdown(),
            latex: for_streams.latex(),
            text: for_streams.text(castout_judge::export::TEXT_WIDTH),
        };
        (problem.statements).push((locale.code().to_owned(), Statement::Finished(texts)));
    }
    let solution = |program: &Program| {
        let mut failures = program.verdicts.iter().copied();
        let verdict = failures.find(|&verdict| verdict != Verdict::Accepted);
        // Where each test scores alone, a mistake costs only the tests that show it.
        let scores_alone = task.subtasks.is_empty() && verdict != Some(Verdict::WrongChannel);
        Solution {
            path: program.file_name().into(),
            source: program.source().into_bytes().into(),
            for_streams: (program.source_for_streams()).map(|text| text.into_bytes().into()),
            expected: Some(Expected {
                verdict: verdict.unwrap_or(Verdict::Accepted),
                has_points: scores_alone || program.verdicts.contains(&Verdict::Accepted),
                is_sure,
            }),
        }
    };
    problem.solutions = task.programs.iter().map(solution).collect();
}
