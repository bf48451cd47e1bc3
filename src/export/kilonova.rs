//! Kilonova's archive.

use castout_tasks::{Channel, Group, Locale, Task};

use super::{Archive, Solved, add_submission};

pub fn archive(task: &'static Task, tests: Vec<Solved>) -> Archive {
    let mut archive = Archive::default();
    let mut properties = properties(task);
    if task.subtasks.is_empty() {
        // The importer takes any `.txt` for this one, so there must be no other.
        archive.add("tests.txt", scores(&tests));
    } else {
        properties += &groups(task, &tests);
    }
    archive.add("grader.properties", properties);
    for &locale in Locale::ALL {
        let path = format!("attachments/statement-{}.md", locale.code());
        archive.add(path, task.statement(locale, Channel::Declared).markdown());
    }
    for Solved {
        test,
        input,
        answer,
    } in tests
    {
        archive.add(format!("tests/{}.in", test.name), input);
        archive.add(format!("tests/{}.ok", test.name), answer);
    }
    for program in task.programs {
        add_submission(&mut archive, task, program, program.source());
    }
    archive
}

fn properties(task: &Task) -> String {
    // Programs open this name with `.in` and `.out`.
    let test_name = task.files.and_then(|files| files.input.strip_suffix(".in"));
    format!(
        "problem_name={}\ntest_name={}\nconsole_input={}\ntime={}\nmemory={}\n",
        task.name,
        test_name.unwrap_or(task.name),
        task.files.is_none(),
        task.time_limit.as_secs_f64(),
        task.memory_limit >> 20,
    )
}

/// Each test's id, which is the number that its name starts with, and its group.
fn ids(tests: &[Solved]) -> impl Iterator<Item = (usize, Group)> {
    (1..).zip(tests.iter().map(|solved| solved.test.group))
}

fn scores(tests: &[Solved]) -> String {
    let line = |(id, group)| match group {
        Group::Alone { points } => format!("{id} {points}\n"),
        Group::Examples | Group::Subtask(_) => format!("{id} 0\n"),
    };
    ids(tests).map(line).collect()
}

fn groups(task: &Task, tests: &[Solved]) -> String {
    let subtasks = task.subtasks.iter().enumerate();
    // Every test needs a group. The examples' is last, so that subtasks keep their numbers.
    let (members, weights): (Vec<_>, Vec<_>) = subtasks
        .map(|(index, subtask)| (Group::Subtask(index), subtask.points))
        .chain([(Group::Examples, 0)])
        .map(|(group, points)| {
            let members = ids(tests).filter(|&(_, other)| other == group);
            let members: Vec<_> = members.map(|(id, _)| id.to_string()).collect();
            (members.join(";"), points.to_string())
        })
        .unzip();
    format!(
        "groups={}\nweights={}\n",
        members.join(","),
        weights.join(",")
    )
}
