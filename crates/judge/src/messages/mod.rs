//! The table of what the reports of `grade`, `stress` and `gradebook` say, in English and Romanian.
//!
//! A row is `name(parts) => "English" | "Romanian";`, and becomes a function. It compiles only if
//! both texts use every part. JSON and CSV always take the English.

macro_rules! messages {
    ($($name:ident($($part:ident),*) => $en:literal | $ro:literal;)*) => {$(
        #[allow(clippy::useless_format)]
        pub fn $name($($part: impl Into<super::message::Message>),*) -> super::message::Message {
            $(let $part: super::message::Message = $part.into();)*
            super::message::Message {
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
mod message;
pub mod stress;
pub mod verdict;

pub use message::Message;
