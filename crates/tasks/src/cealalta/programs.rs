//! Right and wrong programs for `cealalta`.

use crate::Language::{Cpp, Python, Rust};
use crate::Program;
use crate::Verdict::{Accepted as OK, TimeLimit as SLOW, WrongAnswer as WRONG, WrongLayout};

const CPP: Program = Program::model(Cpp, include_str!("sources/model.cpp"), &[OK; 5]);

pub(super) const PROGRAMS: &[Program] = &[
    CPP,
    Program::model(Rust, include_str!("sources/model.rs"), &[OK; 5]),
    Program::model(Python, include_str!("sources/model.py"), &[OK; 5]),
    CPP.with_mistake(
        "only-additions",
        "It never multiplies.",
        &[[
            "steps[r] = min(steps[r], before[r * v % 9] + 1);",
            "// Adding is enough.",
        ]],
        &[WRONG; 5],
    ),
    // With a multiple of 3 among the values, two steps are always enough.
    CPP.with_mistake(
        "too-few-rounds",
        "It looks for paths of up to seven steps, and some need eight.",
        &[["round < 8", "round < 7"]],
        &[OK, OK, WRONG, WRONG, WRONG],
    ),
    Program::wrong_approach(
        "one-multiplication",
        "It multiplies at most once.",
        include_str!("sources/one-multiplication.cpp"),
        &[OK, WRONG, WRONG, WRONG, WRONG],
    ),
    // Unsigned, so that the overflow is defined and the verdict is the same everywhere.
    CPP.with_mistake(
        "overflow",
        "It multiplies a residue by a whole value in 32 bits.",
        &[
            ["vector<bool> present(9);", "vector<unsigned> present(9);"],
            ["present[value % 9] = true;", "present[value % 9] = value;"],
            ["before[r * v % 9]", "before[r * present[v] % 9]"],
        ],
        &[WRONG; 5],
    ),
    Program::wrong_approach(
        "quadratic",
        "It goes through all N values for each query.",
        include_str!("sources/quadratic.cpp"),
        &[SLOW, SLOW, OK, OK, SLOW],
    ),
    CPP.with_mistake(
        "wrong-layout",
        "It puts each answer on a line of its own.",
        &[[r"(i + 1 < q ? ' ' : '\n')", r"'\n'"]],
        &[WrongLayout; 5],
    ),
];
