//! `cealaltacusumacifrelor`: the fewest steps to a digit sum that 9 divides.

mod explanation;
mod generator;
mod moves;
mod oracle;
mod picture;
mod programs;
mod shape;
mod solver;

use std::time::Duration;

use self::shape::{N, Q, V};
use crate::Condition::{AtMost, SomeMultipleOf};
use crate::{Example, Output, Phrase, Subtask, Task};

/// For each x, the fewest steps x + v or x · v that make its digit sum divisible by 9.
pub static CEALALTA: Task = Task {
    name: "cealaltacusumacifrelor",
    short_name: "cealalta",
    aliases: &["cealaltă"],
    question: Phrase {
        en: "How few steps make the digit sum divisible by 9?",
        ro: "Care este numărul minim de pași după care suma cifrelor se divide cu 9?",
    },
    engine: "reach",
    shape: shape::SHAPE,
    output: Output::Row,
    subtasks: &[
        Subtask::new(15, &[SomeMultipleOf(V, 9)]),
        Subtask::new(10, &[SomeMultipleOf(V, 3)]),
        Subtask::new(35, &[AtMost(N, 100), AtMost(Q, 100)]),
        Subtask::new(30, &[AtMost(N, 100_000), AtMost(Q, 30)]),
        // The statement's subtasks add up to 90.
        Subtask::new(10, &[]),
    ],
    examples: &[Example {
        input: "3\n10 20 5\n3\n8 14 67\n",
        output: "1 2 1\n",
    }],
    files: None,
    time_limit: Duration::from_secs(1),
    memory_limit: 256 << 20,
    programs: programs::PROGRAMS,
    statement: Phrase {
        en: include_str!("texts/statement.en.md"),
        ro: include_str!("texts/statement.ro.md"),
    },
    editorial: Phrase {
        en: include_str!("texts/editorial.en.md"),
        ro: include_str!("texts/editorial.ro.md"),
    },
    solver: || Box::<solver::Residues>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
