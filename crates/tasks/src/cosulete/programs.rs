//! Right and wrong programs for `cosulete`.

use crate::Language::{C, Cpp, Rust};
use crate::Program;
use crate::Verdict::{Accepted as OK, WrongAnswer as WRONG, WrongChannel};
use crate::program::Edits;

const CPP_STREAMS: Edits = &[
    ["<fstream>", "<iostream>"],
    [r#"ifstream in("cosulete.in");"#, "istream& in = cin;"],
    [r#"ofstream out("cosulete.out");"#, "ostream& out = cout;"],
];
const RUST_STREAMS: Edits = &[
    ["use std::fs;", "use std::io::{self, Read};"],
    [
        r#"let text = fs::read_to_string("cosulete.in")"#,
        "let mut text = String::new();\n    io::stdin().read_to_string(&mut text)",
    ],
    [
        r#"fs::write("cosulete.out", answers).unwrap();"#,
        r#"print!("{answers}");"#,
    ],
];
const C_STREAMS: Edits = &[
    [r#"fopen("cosulete.in", "r")"#, "stdin"],
    [r#"fopen("cosulete.out", "w")"#, "stdout"],
];

const CPP: Program =
    Program::model(Cpp, include_str!("sources/model.cpp"), &[OK]).with_files(CPP_STREAMS);

pub(super) const PROGRAMS: &[Program] = &[
    CPP,
    Program::model(Rust, include_str!("sources/model.rs"), &[OK]).with_files(RUST_STREAMS),
    Program::model(C, include_str!("sources/model.c"), &[OK]).with_files(C_STREAMS),
    CPP.with_mistake(
        "basket-of-one",
        "It forgets a basket of one ball, which still leaves an empty half in every round.",
        &[[
            "else kept.push_back",
            "else if (half.size() > 1) kept.push_back",
        ]],
        &[WRONG],
    ),
    CPP.with_mistake(
        "swapped-division",
        "It asks whether the ball divides X.",
        &[["ball % divisor", "divisor % ball"]],
        &[WRONG],
    ),
    CPP.with_mistake(
        "running-total",
        "It never sets its count of empty baskets back to 0.",
        &[
            ["int divisor, thrown = 0;", "int divisor;"],
            ["int n = 0, q = 0;", "int n = 0, q = 0, thrown = 0;"],
        ],
        &[WRONG],
    ),
    Program::wrong_approach(
        "mask-overflow",
        "It keeps a bit a round in 32 bits, and so forgets the earliest rounds.",
        include_str!("sources/mask-overflow.cpp"),
        &[WRONG],
    )
    .with_files(CPP_STREAMS),
    CPP.with_mistake(
        "wrong-file",
        "It uses standard input and output, not cosulete.in and cosulete.out.",
        CPP_STREAMS,
        &[WrongChannel],
    ),
];
