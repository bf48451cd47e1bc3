//! `supremacusumacifrelor`: how many sequences of additions end on a digit sum that B − 1 divides.

mod explanation;
mod generator;
mod oracle;
mod programs;
mod solver;

use std::time::Duration;

use castout_shape::internal::Modulus;

use crate::Condition::{AtMost, Equals};
use crate::{Example, Field, FieldId, Form, Output, Phrase, Shape, Subtask, Task};

const N: FieldId = 0;
const B: FieldId = 1;
const K: FieldId = 2;
const V: FieldId = 3;
const Q: FieldId = 4;
const X: FieldId = 5;

const ANSWER_MODULUS: u64 = 998_244_353;

/// For each x, the sequences of K additions after which B − 1 divides its digit sum in base B.
pub static SUPREMA: Task = Task {
    name: "supremacusumacifrelor",
    short_name: "suprema",
    aliases: &[],
    question: Phrase {
        en: "How many sequences of K additions make the digit sum divisible by B-1?",
        ro: "Câte secvențe de K adunări duc la o sumă a cifrelor divizibilă cu B-1?",
    },
    engine: "count",
    shape: Shape {
        fields: &[
            Field::new(
                "N",
                Form::Number,
                1..=200_000,
                ["the number of values", "numărul de valori"],
            )
            .limited_to(1..=10_000_000),
            Field::new("B", Form::NumberBeside, 2..=100_000, ["the base", "baza"])
                .limited_to(2..=10_000_000),
            Field::new(
                "K",
                Form::NumberBeside,
                1..=1_000_000_000,
                ["the number of additions", "numărul de adunări"],
            ),
            Field::new(
                "v",
                Form::Row(N),
                0..=1_000_000_000,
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
                0..=1_000_000_000,
                ["a starting number", "un număr de pornire"],
            ),
        ],
    },
    output: Output::Column,
    subtasks: &[
        Subtask::new(17, &[Equals(K, 1)]),
        Subtask::new(21, &[Equals(K, 2)]),
        Subtask::new(21, &[AtMost(N, 100), AtMost(B, 100), AtMost(K, 100)]),
        Subtask::new(19, &[AtMost(B, 1000)]),
        Subtask::new(22, &[]),
    ],
    examples: &[
        Example {
            input: "3 5 2\n1 2 3\n2\n0 2\n",
            output: "3\n2\n",
        },
        Example {
            input: "2 4 2\n1 2\n1\n1\n",
            output: "1\n",
        },
    ],
    files: None,
    // A textbook transform takes about 3 s, and one product of B² steps about 25 s.
    time_limit: Duration::from_secs(8),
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
    modulus: Some(Modulus::OneBelow(B)),
    solver: || Box::<solver::Residues>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
