//! Right and wrong programs for `cosulete`.

use crate::Language::{C, Cpp, Rust};
use crate::Program;
use crate::Verdict::{Accepted as OK, WrongAnswer as WRONG, WrongChannel};

const CPP: Program = Program::model(Cpp, include_str!("sources/model.cpp"), &[OK]);

pub(super) const PROGRAMS: &[Program] = &[
    CPP,
    Program::model(Rust, include_str!("sources/model.rs"), &[OK]),
    Program::model(C, include_str!("sources/model.c"), &[OK]),
    CPP.spoiled(
        "basket-of-one",
        "It forgets a basket of one ball, which still leaves an empty half in every round.",
        &[[
            "else kept.push_back",
            "else if (half.size() > 1) kept.push_back",
        ]],
        &[WRONG],
    ),
    CPP.spoiled(
        "swapped-division",
        "It asks whether the ball divides X.",
        &[["ball % divisor", "divisor % ball"]],
        &[WRONG],
    ),
    CPP.spoiled(
        "running-total",
        "It never sets its count of empty baskets back to 0.",
        &[
            ["int divisor, thrown = 0;", "int divisor;"],
            ["int n = 0, q = 0;", "int n = 0, q = 0, thrown = 0;"],
        ],
        &[WRONG],
    ),
    Program::misguided(
        "mask-overflow",
        "It keeps a bit a round in 32 bits, and so forgets the earliest rounds.",
        include_str!("sources/mask-overflow.cpp"),
        &[WRONG],
    ),
    CPP.spoiled(
        "wrong-file",
        "It uses standard input and output, not cosulete.in and cosulete.out.",
        &[
            ["<fstream>", "<iostream>"],
            [r#"ifstream in("cosulete.in");"#, "istream& in = cin;"],
            [r#"ofstream out("cosulete.out");"#, "ostream& out = cout;"],
        ],
        &[WrongChannel],
    ),
];
