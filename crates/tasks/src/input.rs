//! The values of one input, to edit and write back.

use std::fmt;

use crate::{Field, FieldId, Shape};

/// The values of one input of a task. Lengths follow their lists, so they always agree.
///
/// ```
/// use castout_tasks::{COSULETE, Input};
///
/// // N and Q are left out: they are the lengths of A and X.
/// let mut input = Input::new(&COSULETE.shape, [vec![7, 6, 3], vec![5, 3]]).unwrap();
/// input.edit(COSULETE.shape.find("A").unwrap(), |balls| balls.truncate(2));
/// assert_eq!(input.to_string(), "2 2\n7 6\n5\n3\n");
/// assert!(input.is_within_bounds());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    shape: &'static Shape,
    /// For each field its values: exactly one where it is not a list.
    values: Vec<Vec<u64>>,
}

impl Input {
    /// An input from the values of each field that is not a length, in order.
    ///
    /// Returns `None` unless there is one item for each such field, with one value for a number.
    pub fn new(shape: &'static Shape, given: impl IntoIterator<Item = Vec<u64>>) -> Option<Self> {
        let mut given = given.into_iter();
        let mut input = Self::from_fields(shape, vec![vec![0]; shape.fields.len()]);
        for id in (0..shape.fields.len()).filter(|&id| shape.list_counted_by(id).is_none()) {
            let values = given.next()?;
            if shape.fields[id].length().is_none() && values.len() != 1 {
                return None;
            }
            input.edit(id, |old| *old = values);
        }
        given.next().is_none().then_some(input)
    }

    pub(crate) fn from_fields(shape: &'static Shape, values: Vec<Vec<u64>>) -> Self {
        Self { shape, values }
    }

    pub(crate) fn to_general(&self) -> castout_shape::Input {
        castout_shape::Input::from_columns(&self.shape.general(), &self.values)
    }

    /// `input` must be laid out like `shape`.
    pub(crate) fn from_general(shape: &'static Shape, input: &castout_shape::Input) -> Self {
        Self::from_fields(shape, input.to_columns())
    }

    /// The declaration that the values follow.
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// The values of a field: one for a number, and none if the shape has no such field.
    pub fn values(&self, id: FieldId) -> &[u64] {
        self.values.get(id).map_or(&[], Vec::as_slice)
    }

    /// The value of a number: the first of [`values`](Self::values), or 0 if there is none.
    pub fn number(&self, id: FieldId) -> u64 {
        self.values(id).first().copied().unwrap_or(0)
    }

    /// Each field with its values, in the order of the file.
    pub fn fields(&self) -> impl Iterator<Item = (&'static Field, &[u64])> {
        self.shape
            .fields
            .iter()
            .zip(self.values.iter().map(Vec::as_slice))
    }

    /// Changes the values of a field. A list's length follows, a number keeps exactly one value,
    /// and a length cannot be changed except through its list. Bounds are not checked.
    pub fn edit(&mut self, id: FieldId, change: impl FnOnce(&mut Vec<u64>)) {
        let (Some(field), None) = (self.shape.fields.get(id), self.shape.list_counted_by(id))
        else {
            return;
        };
        change(&mut self.values[id]);
        match field.length() {
            Some(length) => self.values[length][0] = self.values[id].len() as u64,
            None => self.values[id].resize(1, *field.bounds.start()),
        }
    }

    /// Whether the statement allows every value. Takes linear time.
    pub fn is_within_bounds(&self) -> bool {
        self.fields()
            .all(|(field, values)| values.iter().all(|value| field.bounds.contains(value)))
    }

    /// The file, laid out exactly as the statement says. [`Display`](fmt::Display) gives the same.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_general().to_bytes()
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.to_bytes()))
    }
}
