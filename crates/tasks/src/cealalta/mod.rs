//! `cealaltacusumacifrelor`: the fewest steps to a digit sum that 9 divides.

mod explanation;
mod generator;
mod oracle;
mod picture;
mod programs;
mod solver;

use std::time::Duration;

use castout_shape::internal::Modulus;

use crate::Condition::{AtMost, SomeMultipleOf};
use crate::{Example, Field, FieldId, Form, Output, Phrase, Shape, Subtask, Task};

const N: FieldId = 0;
const V: FieldId = 1;
const Q: FieldId = 2;
const X: FieldId = 3;

const MODULUS: u64 = 9;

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
    shape: Shape {
        fields: &[
            Field::new(
                "N",
                Form::Number,
                1..=200_000,
                ["the number of values", "numărul de valori"],
            )
            .limited_to(1..=10_000_000),
            Field::new(
                "v",
                Form::Row(N),
                1..=1_000_000_000,
                ["a value", "o valoare"],
            ),
            Field::new(
                "Q",
                Form::Number,
                1..=200_000,
                ["the number of queries", "numărul de întrebări"],
            )
            .limited_to(1..=10_000_000),
            Field::new(
                "x",
                Form::Row(Q),
                1..=1_000_000_000,
                ["a starting number", "un număr de pornire"],
            )
            .distinct(),
        ],
    },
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
    modulus: Some(Modulus::Constant(MODULUS)),
    solver: || Box::<solver::Residues>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
