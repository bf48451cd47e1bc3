//! A text in English and in Romanian.

use std::fmt::Display;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

/// A text in both languages. It has no `Display`, so that none is printed without a choice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub en: String,
    pub ro: String,
}

impl Message {
    #[must_use]
    pub fn map(&self, change: impl Fn(&str) -> String) -> Self {
        Self {
            en: change(&self.en),
            ro: change(&self.ro),
        }
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let joined = (parts.into_iter()).reduce(|start, part| start + separator + part);
        joined.unwrap_or_default()
    }
}

/// A name, a number or another program's words, which are the same in both.
impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        let en = text.to_string();
        Self { ro: en.clone(), en }
    }
}

impl<T: Into<Self>> AddAssign<T> for Message {
    fn add_assign(&mut self, rest: T) {
        let rest = rest.into();
        self.en += &rest.en;
        self.ro += &rest.ro;
    }
}

impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, rest: T) -> Self {
        self += rest;
        self
    }
}
