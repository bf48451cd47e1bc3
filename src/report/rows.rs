//! Many rows of results, as tab-separated text or as JSON, with no allocation for a row.

use std::fmt::Display;
use std::io::{self, Write};

use castout_core::{Integer, Probability};
use castout_tasks::{push_decimal, push_decimal_groups};

use crate::error::Result;
use crate::io::output;

/// Prints a row for each item, whose fields `fill` gives.
pub fn print<T>(
    json: bool,
    items: impl IntoIterator<Item = T>,
    mut fill: impl FnMut(&mut Row, T),
) -> Result {
    let mut row = Row {
        text: Vec::new(),
        json,
        is_empty: true,
    };
    output::print(|out| {
        items.into_iter().try_for_each(|item| {
            fill(&mut row, item);
            row.finish(out)
        })?;
        out.write_all(&row.text)
    })
}

/// The row that is being written. Values are not escaped, so none may hold a quote or a backslash.
pub struct Row {
    /// This row, after earlier ones that have not been written yet.
    text: Vec<u8>,
    json: bool,
    is_empty: bool,
}

impl Row {
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// A column, which in JSON is a string.
    #[inline]
    pub fn field(&mut self, name: &str, value: &(impl Cell + ?Sized)) {
        self.begin(name);
        self.quoted(value);
    }

    /// A field that only JSON has. In text, the row's position gives the same information.
    #[inline]
    pub fn json_field(&mut self, name: &str, value: &(impl Cell + ?Sized)) {
        if self.json {
            self.field(name, value);
        }
    }

    /// A column that in JSON is not quoted: `null`, or a number that cannot pass 2^53.
    #[inline]
    pub fn unquoted(&mut self, name: &str, value: &(impl Cell + ?Sized)) {
        self.begin(name);
        value.push_to(&mut self.text);
    }

    /// A column of items between spaces, which in JSON is an array.
    pub fn list<T>(&mut self, name: &str, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.begin(name);
        self.push_if_json(b'[');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.text.push(if self.json { b',' } else { b' ' });
            }
            write(self, item);
        }
        self.push_if_json(b']');
    }

    /// An item of a list, which in JSON is a string.
    #[inline]
    pub fn quoted(&mut self, value: &(impl Cell + ?Sized)) {
        self.push_if_json(b'"');
        value.push_to(&mut self.text);
        self.push_if_json(b'"');
    }

    /// An item of a JSON array that has the fields that `fill` gives, at least one.
    pub fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.is_empty = true;
        fill(self);
        self.text.push(b'}');
    }

    #[inline]
    fn begin(&mut self, name: &str) {
        let is_first = std::mem::replace(&mut self.is_empty, false);
        if self.json {
            self.text
                .extend_from_slice(if is_first { b"{\"" } else { b",\"" });
            self.text.extend_from_slice(name.as_bytes());
            self.text.extend_from_slice(b"\":");
        } else if !is_first {
            self.text.push(b'\t');
        }
    }

    #[inline]
    fn push_if_json(&mut self, byte: u8) {
        if self.json {
            self.text.push(byte);
        }
    }

    #[inline]
    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.push_if_json(b'}');
        self.text.push(b'\n');
        self.is_empty = true;
        if self.text.len() >= output::BUFFER {
            out.write_all(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }
}

/// A value in a row.
pub trait Cell {
    fn push_to(&self, text: &mut Vec<u8>);
}

/// A value as its `Display` writes it.
pub struct Displayed<T>(pub T);

impl<T: Display> Cell for Displayed<T> {
    fn push_to(&self, text: &mut Vec<u8>) {
        // Writing to a vector cannot fail.
        let _ = write!(text, "{}", self.0);
    }
}

impl Cell for str {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(self.as_bytes());
    }
}

impl Cell for u64 {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        push_decimal(text, *self);
    }
}

impl Cell for usize {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        push_decimal(text, *self as u64);
    }
}

impl Cell for Integer {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        let Some(value) = self.to_i128() else {
            return Displayed(self).push_to(text);
        };
        let Ok(size) = u64::try_from(value.unsigned_abs()) else {
            return Displayed(value).push_to(text);
        };
        text.extend((value < 0).then_some(b'-'));
        push_decimal(text, size);
    }
}

/// Whether a number is negative, and its magnitude in base 10^9 from the lowest group.
impl<const N: usize> Cell for (bool, [u32; N]) {
    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        let (is_negative, groups) = self;
        // Signs are hard to predict, so this does not branch.
        text.push(b'-');
        text.truncate(text.len() - usize::from(!is_negative));
        push_decimal_groups(text, groups);
    }
}

impl Cell for Probability {
    fn push_to(&self, text: &mut Vec<u8>) {
        Displayed(self).push_to(text);
    }
}
