//! `supremacusumacifrelor`: how many sequences of additions end on a digit sum that B − 1 divides.

mod explanation;
mod generator;
mod oracle;
mod programs;
mod shape;
mod solver;

use std::time::Duration;

use self::shape::{B, K, N};
use crate::Condition::{AtMost, Equals};
use crate::{Example, Phrase, Subtask, Task};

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
    shape: shape::SHAPE,
    output: solver::OUTPUT,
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
    solver: || Box::<solver::Residues>::default(),
    explainer: explanation::write,
    oracle: oracle::answers,
    generator: &generator::GENERATOR,
};
