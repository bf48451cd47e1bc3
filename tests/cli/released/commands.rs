//! Runs `commands.md`, which says how its outputs are compared.

use serde_json::Value;

use crate::transcript::{examples, scratch, shell};

#[test]
fn released_commands_print_what_they_did() {
    let (folder, examples) = (scratch(), examples(include_str!("commands.md")));
    assert!(examples.len() >= 50);
    for example in examples {
        let command = format!("({}) 2>/dev/null || echo status $?", example.command);
        let now = shell(&command, &folder).stdout;
        let mut lines = example.output.lines().zip(now.lines());
        assert!(
            example.output.lines().count() == now.lines().count()
                && lines.all(|(then, now)| line_agrees(then, now)),
            "commands.md:{}: {} now prints\n{now}",
            example.line,
            example.command
        );
    }
}

fn line_agrees(then: &str, now: &str) -> bool {
    match (serde_json::from_str(then), serde_json::from_str(now)) {
        (Ok(then @ Value::Object(_)), Ok(now)) => json_agrees(&then, &now),
        _ => then == now,
    }
}

fn json_agrees(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then
            .iter()
            .all(|(name, then)| now.get(name).is_some_and(|now| json_agrees(then, now))),
        (Value::Array(then), Value::Array(now)) => {
            let is_cut = then.last().is_some_and(|last| last == "...");
            let then = &then[..then.len() - usize::from(is_cut)];
            (now.len() == then.len() || (is_cut && now.len() > then.len()))
                && then.iter().zip(now).all(|(a, b)| json_agrees(a, b))
        }
        (_, Value::String(_)) if then == "<text>" => true,
        (_, Value::Number(_)) if then == "<number>" => true,
        _ => then == now,
    }
}
