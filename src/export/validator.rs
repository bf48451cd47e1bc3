//! A task's input validator, as a C++ program that needs nothing of castout.

use castout_tasks::{Condition, Field, Task};

const TEMPLATE: &str = include_str!("validator.cpp");

pub fn source(task: &Task) -> String {
    let fields = task.shape.fields.iter().map(|field| reading(task, field));
    let conditions = (1..).zip(task.subtasks).flat_map(|(number, subtask)| {
        subtask.conditions.iter().map(move |&condition| {
            format!("    if (subtask == {number}) {};\n", check(task, condition))
        })
    });
    TEMPLATE
        .replace("@TASK@", task.name)
        .replace("@SUBTASKS@", &task.subtasks.len().to_string())
        .replace("@FIELDS@\n", &fields.collect::<String>())
        .replace("@CONDITIONS@\n", &conditions.collect::<String>())
}

/// The statement that reads a field into a variable of its name.
fn reading(task: &Task, field: &Field) -> String {
    let count = field.length().map_or("1".to_owned(), |length| {
        format!("{}.values[0]", task.shape.fields[length].name)
    });
    let [first, rest] = [0, 1].map(|index| match field.starts_line(index) {
        true => "LINE",
        false => "SPACE",
    });
    format!(
        "    const Field {name} = read_field(\"{name}\", {count}, {}u, {}u, {first}, {rest});\n",
        field.bounds.start(),
        field.bounds.end(),
        name = field.name,
    )
}

fn check(task: &Task, condition: Condition) -> String {
    let (function, id, operand) = match condition {
        Condition::AtMost(id, most) => ("at_most", id, most),
        Condition::Equals(id, only) => ("equals", id, only),
        Condition::SomeMultipleOf(id, divisor) => ("some_multiple_of", id, divisor),
        _ => unreachable!("the tests export every task, so they meet every condition"),
    };
    format!("{}.{function}({operand}u)", task.shape.fields[id].name)
}
