//! The input of `cealalta`, and the index of each of its fields.

use castout_shape::internal::Modulus;

use crate::{Field, FieldId, Form, Shape};

pub(super) const N: FieldId = 0;
pub(super) const V: FieldId = 1;
pub(super) const Q: FieldId = 2;
pub(super) const X: FieldId = 3;

pub(super) const MODULUS: u64 = 9;

pub(super) const SHAPE: Shape = Shape {
    fields: &[
        Field::new(
            "N",
            Form::Number,
            1..=200_000,
            ["the number of values", "numărul de valori"],
        )
        .limited_to(1..=10_000_000),
        Field::new(
            "v",
            Form::Row(N),
            1..=1_000_000_000,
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
            1..=1_000_000_000,
            ["a starting number", "un număr de pornire"],
        )
        .distinct(),
    ],
    modulus: Some(Modulus::Constant(MODULUS)),
};
