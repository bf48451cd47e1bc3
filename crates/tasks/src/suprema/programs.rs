//! Right and wrong programs for `suprema`.

use crate::Language::{Cpp, Rust};
use crate::Program;
use crate::Verdict::{
    Accepted as OK, MemoryLimit, RuntimeError as CRASH, TimeLimit as SLOW, WrongAnswer as WRONG,
};

const CPP: Program = Program::model(Cpp, include_str!("sources/model.cpp"), &[OK; 5]);
const RUST: Program = Program::model(Rust, include_str!("sources/model.rs"), &[OK; 5]);

pub(super) const PROGRAMS: &[Program] = &[
    CPP,
    RUST,
    CPP.with_mistake(
        "merged-duplicates",
        "It counts values with the same residue as one choice.",
        &[["ways[value % m]++;", "ways[value % m] = 1;"]],
        &[WRONG; 5],
    ),
    CPP.with_mistake(
        "wrong-sign",
        "It counts the sums that leave x, where they must leave -x.",
        &[["ways[(m - x % m) % m]", "ways[x % m]"]],
        &[WRONG; 5],
    ),
    CPP.with_mistake(
        "modulo-b",
        "It takes residues modulo B, not B - 1.",
        &[["int m = base - 1;", "int m = base;"]],
        &[WRONG; 5],
    ),
    // The mistake shows when B is 2 more than a power of two. With K = 1 there is no product.
    CPP.with_mistake(
        "short-transform",
        "Its transform has room for a product's degree, which is one less than its length.",
        &[["points < 2 * m - 1", "points < 2 * m - 2"]],
        &[OK, WRONG, WRONG, WRONG, WRONG],
    ),
    RUST.with_mistake(
        "index-past-the-end",
        "It looks up residue B - 1, not 0, when B - 1 divides x.",
        &[["ways[(m - next() % m) % m]", "ways[m - next() % m]"]],
        &[CRASH; 5],
    ),
    CPP.with_mistake(
        "table-of-values",
        "It keeps a count for every possible value, where one for each residue would do.",
        &[
            ["Poly ways(m);", "Poly ways(m), times(1000000001);"],
            [
                "ways[value % m]++;\n    }",
                "times[value]++;\n    }\n    for (int v = 0; v <= 1000000000; v++) ways[v % m] += times[v];",
            ],
        ],
        &[MemoryLimit; 5],
    ),
    Program::wrong_approach(
        "quadratic",
        "Each of its products takes B * B steps.",
        include_str!("sources/quadratic.cpp"),
        &[OK, SLOW, OK, OK, SLOW],
    ),
];
