//! The input of `cosulete`. The constants are the indices of its fields.

use crate::{Field, FieldId, Form, Shape};

pub(super) const N: FieldId = 0;
pub(super) const Q: FieldId = 1;
pub(super) const A: FieldId = 2;
pub(super) const X: FieldId = 3;

pub(super) const SHAPE: Shape = Shape {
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
    modulus: None,
};
