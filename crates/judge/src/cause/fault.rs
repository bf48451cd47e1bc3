//! Reading the report of `checks.c`, and putting it in words.

use castout_shape::internal::printable;

use super::finding::{Basis, Finding};
use super::source::{Source, own_place};
use crate::messages::{Message, cause as say, count, verdict};

pub struct Fault {
    what: What,
    /// Its line and column, if the compiler placed it in the student's source.
    place: Option<(usize, usize)>,
    /// The addresses of the calls that led to it, the innermost first.
    calls: Vec<String>,
    /// Whether the program only crashed, and no check caught it first.
    pub is_crash: bool,
}

enum What {
    Words(Message),
    Index {
        index: i128,
        size: Option<usize>,
        /// What to call the array if its name cannot be read from the source line.
        unnamed: Message,
    },
}

impl Fault {
    pub fn read(report: &str) -> Option<Self> {
        let mut lines = report.lines();
        let facts: Vec<_> = lines.next()?.split('\t').collect();
        let place = lines.next().and_then(own_place);
        let calls = lines.next().unwrap_or_default().split_whitespace();
        let is_address = |word: &&str| u64::from_str_radix(word, 16).is_ok();
        Some(Self {
            what: what(&facts)?,
            place: place.map(|(line, column, _)| (line, column)),
            calls: calls.filter(is_address).map(str::to_owned).collect(),
            is_crash: matches!(facts[0], "crash" | "abort"),
        })
    }

    /// `places` turns addresses into lines of the form `FILE:LINE`.
    pub fn finding(
        self,
        source: &Source,
        places: impl Fn(&[String]) -> Option<String>,
    ) -> Option<Finding> {
        let innermost_call = || Some(places(&self.calls)?.lines().find_map(own_place)?.0);
        let line = self.place.map(|(line, _)| line).or_else(innermost_call);
        let line = line.and_then(|line| source.compiled_line(line));
        // Without its line, a crash says no more than the verdict.
        if self.is_crash && line.is_none() {
            return None;
        }
        let what = match self.what {
            What::Words(words) => words,
            What::Index {
                index,
                size,
                unnamed,
            } => {
                let column = self.place.map(|(_, column)| column);
                let name = line.and_then(|line| source.indexed(line, column));
                let array = name.map_or(unnamed, say::named);
                let size = size.map(|size| say::which_has(count::elements(size)));
                match index {
                    ..0 => say::before_the_start(index, array),
                    _ => say::past_the_end(index, array) + size.unwrap_or_default(),
                }
            }
        };
        Some(source.finding(Basis::Seen, line, what.map(printable)))
    }
}

fn what(facts: &[&str]) -> Option<What> {
    Some(What::Words(match *facts {
        ["array", index, kind] => {
            return Some(What::Index {
                index: index.parse().ok()?,
                // The size is the first length in a type such as `int [5][7]`. A variable-length
                // array has none.
                size: (kind.split(['[', ']']).nth(1)).and_then(|size| size.parse().ok()),
                unnamed: say::an_array(),
            });
        }
        ["subscript", index, size, file] => {
            return Some(What::Index {
                index: index.parse().ok()?,
                size: size.parse().ok(),
                unnamed: match file.trim_end_matches(".h").ends_with("vector") {
                    true => say::a_vector(),
                    false => say::a_container(),
                },
            });
        }
        ["overflow", sum, "32"] => say::overflow(sum, say::an_int()),
        ["overflow", sum, "64"] => say::overflow(sum, say::a_long_long()),
        ["overflow", ..] => say::arithmetic_overflow(),
        ["shift", count, bits] => say::shift(count, bits),
        ["division"] => verdict::division_by_zero(),
        ["return"] => say::no_return(),
        ["assertion", condition, _] if condition.contains("empty()") => say::empty_container(),
        ["assertion", condition, file]
            if condition.starts_with("__pos") && file.contains("string") =>
        {
            say::outside_string()
        }
        ["assertion", condition, _] => say::requirement(condition),
        ["address", "heap-use-after-free"] => say::freed(),
        ["address", kind] if kind.starts_with("stack-use-after") => say::ended_variable(),
        ["address", kind] if kind.ends_with("overlap") => say::overlap(),
        ["address", kind] if kind.contains("buffer") || kind == "container-overflow" => {
            say::outside_array()
        }
        ["crash"] => say::crash(),
        ["abort"] => say::abort(),
        _ => return None,
    }))
}
