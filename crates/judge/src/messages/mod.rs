//! The table of what the reports of `grade`, `stress` and `gradebook` say, in English and Romanian.
//!
//! A row is `name(parts) => "English" | "Romanian";`, and becomes a function. It compiles only if
//! both texts use every part. JSON and CSV always take the English.

macro_rules! messages {
    ($($name:ident($($part:ident),*) => $en:literal | $ro:literal;)*) => {$(
        #[allow(clippy::useless_format)]
        pub fn $name($($part: impl Into<super::Message>),*) -> super::Message {
            $(let $part: super::Message = $part.into();)*
            super::Message {
                en: format!($en, $($part = $part.en),*),
                ro: format!($ro, $($part = $part.ro),*),
            }
        }
    )*};
}

pub mod cause;
pub mod count;
pub mod grade;
pub mod gradebook;
pub mod stress;
pub mod verdict;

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
