//! The input of `suprema`, and the index of each of its fields.

use castout_shape::internal::Modulus;

use crate::{Field, FieldId, Form, Shape};

pub(super) const N: FieldId = 0;
pub(super) const B: FieldId = 1;
pub(super) const K: FieldId = 2;
pub(super) const V: FieldId = 3;
pub(super) const Q: FieldId = 4;
pub(super) const X: FieldId = 5;

pub(super) const ANSWER_MODULUS: u64 = 998_244_353;

pub(super) const SHAPE: Shape = Shape {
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
    modulus: Some(Modulus::OneBelow(B)),
};
