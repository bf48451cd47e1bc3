//! The declaration of a task's input.

use std::ops::RangeInclusive;

use castout_shape::internal::{FlatField, Modulus, Remarks};

use crate::Phrase;

/// The position of a field in its [`Shape`].
pub type FieldId = usize;

/// How a field is laid out in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// One number, at the start of a line.
    Number,
    /// One number, on the line of the number before it.
    NumberBeside,
    /// A list on a line of its own, whose length is the given earlier field.
    Row(FieldId),
    /// A list with one value a line, whose length is the given earlier field.
    Column(FieldId),
}

/// A number or a list of numbers that the statement names.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The statement's name for it, such as `N` or `v`.
    pub name: &'static str,
    /// What the number, or one value of the list, stands for.
    pub meaning: Phrase,
    /// Where it stands in a file.
    pub form: Form,
    /// The values that the statement allows.
    pub bounds: RangeInclusive<u64>,
    /// The values that the solver takes, which include the bounds. A length is never 0.
    pub limits: RangeInclusive<u64>,
    /// Whether the story says that the list's values differ, though the constraints do not.
    pub distinct: bool,
}

impl Field {
    /// A field that the solver takes with any value.
    pub(crate) const fn new(
        name: &'static str,
        form: Form,
        bounds: RangeInclusive<u64>,
        [en, ro]: [&'static str; 2],
    ) -> Self {
        Self {
            name,
            meaning: Phrase { en, ro },
            form,
            bounds,
            limits: 0..=u64::MAX,
            distinct: false,
        }
    }

    pub(crate) const fn limited_to(self, limits: RangeInclusive<u64>) -> Self {
        Self { limits, ..self }
    }

    pub(crate) const fn distinct(self) -> Self {
        Self {
            distinct: true,
            ..self
        }
    }

    /// The field that holds this list's length, or `None` for a single number.
    pub fn length(&self) -> Option<FieldId> {
        match self.form {
            Form::Row(length) | Form::Column(length) => Some(length),
            Form::Number | Form::NumberBeside => None,
        }
    }

    /// Whether the value at `index`, from 0, is the first on its line.
    pub fn starts_line(&self, index: u64) -> bool {
        match self.form {
            Form::Number | Form::Column(_) => true,
            Form::NumberBeside => false,
            Form::Row(_) => index == 0,
        }
    }

    /// The statement's name for the value at `index`, from 0: `N`, or `v_1` for the first of a list.
    pub fn label(&self, index: u64) -> String {
        match self.length() {
            Some(_) => format!("{}_{}", self.name, index.saturating_add(1)),
            None => self.name.to_owned(),
        }
    }
}

/// The fields of a task's input, in the order of the file.
///
/// ```
/// let shape = &castout_tasks::SUPREMA.shape;
/// let names: Vec<Vec<_>> = shape.lines().map(|line| line.iter().map(|f| f.name).collect()).collect();
/// assert_eq!(names, [vec!["N", "B", "K"], vec!["v"], vec!["Q"], vec!["x"]]);
/// assert_eq!(shape.list_counted_by(0), shape.find("v"));
/// ```
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The fields, indexed by [`FieldId`].
    pub fields: &'static [Field],
    /// A number that can be added to any value of a list without changing the answer.
    pub(crate) modulus: Option<Modulus>,
}

impl Shape {
    /// The field with this name.
    pub fn find(&self, name: &str) -> Option<FieldId> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The list whose length is the field `id`, if it is a length.
    pub fn list_counted_by(&self, id: FieldId) -> Option<FieldId> {
        self.fields
            .iter()
            .position(|field| field.length() == Some(id))
    }

    /// The fields, grouped by line. A [column](Form::Column) is one group.
    pub fn lines(&self) -> impl Iterator<Item = &'static [Field]> + use<> {
        self.fields
            .chunk_by(|_, next| next.form == Form::NumberBeside)
    }

    /// The same shape in `castout-shape`, which does the reading, validating and shrinking. Each
    /// field becomes the variable with the same index.
    pub(crate) fn general(&self) -> castout_shape::Shape {
        let mut shape = castout_shape::Shape::flat(self.fields.iter().map(|field| FlatField {
            name: field.name,
            length: field.length(),
            shares_line: !field.starts_line(1),
            bounds: field.bounds.clone(),
        }));
        shape.set_remarks(self.remarks());
        shape
    }

    pub(crate) fn remarks(&self) -> impl Iterator<Item = Remarks> {
        self.fields.iter().map(|field| Remarks {
            meaning: field.meaning.en,
            limits: field.limits.clone(),
            should_differ: field.distinct,
            modulus: field.length().and(self.modulus),
        })
    }
}
