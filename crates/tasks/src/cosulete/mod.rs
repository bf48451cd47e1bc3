//! `cosulete`: how many baskets each divisor leaves empty.

mod collisions;
mod explanation;
mod generator;
mod oracle;
mod picture;
mod programs;
mod solver;

use std::time::Duration;

use crate::{Example, Field, FieldId, Files, Form, Output, Phrase, Shape, Task};

const N: FieldId = 0;
const Q: FieldId = 1;
const A: FieldId = 2;
const X: FieldId = 3;

/// After each divisor splits every basket in two, the number of empty baskets thrown away.
pub static COSULETE: Task = Task {
    name: "cosulete",
    short_name: "cosulete",
    // With the comma below, and with the cedilla of older keyboards.
    aliases: &["coșulețe", "coşuleţe"],
    question: Phrase {
        en: "How many baskets does each divisor leave empty?",
        ro: "Câte coșulețe rămân goale în fiecare rundă?",
    },
    engine: "split",
    shape: Shape {
        fields: &[
            Field::new(
                "N",
                Form::Number,
                1..=1000,
                ["the number of balls", "numărul de bile"],
            )
            .limited_to(1..=1_000_000),
            Field::new(
                "Q",
                Form::NumberBeside,
                1..=1000,
                ["the number of rounds", "numărul de runde"],
            )
            .limited_to(1..=1_000_000),
            Field::new(
                "A",
                Form::Row(N),
                1..=1_000_000_000,
                ["a ball's number", "numărul unei bile"],
            ),
            Field::new(
                "X",
                Form::Column(Q),
                1..=1_000_000_000,
                ["a round's divisor", "divizorul unei runde"],
            )
            .limited_to(1..=u64::MAX),
        ],
    },
    output: Output::Column,
    subtasks: &[],
    examples: &[Example {
        input: "7 3\n7 6 3 5 2 10 20\n5\n3\n1\n",
        output: "0\n1\n3\n",
    }],
    files: Some(Files {
        input: "cosulete.in",
        output: "cosulete.out",
    }),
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
    modulus: None,
    solver: || Box::<solver::Game>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
