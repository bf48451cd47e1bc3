//! `cosulete`: how many baskets each divisor leaves empty.

mod collisions;
mod explanation;
mod generator;
mod history;
mod oracle;
mod picture;
mod programs;
mod shape;
mod solver;

use std::time::Duration;

use crate::{Example, Files, Phrase, Task};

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
    shape: shape::SHAPE,
    output: solver::OUTPUT,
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
    solver: || Box::<solver::Game>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
