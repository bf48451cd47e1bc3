//! Exact engines for questions about remainders.
//!
//! | question | engine |
//! | --- | --- |
//! | What is the cheapest sequence of steps from one value to another? | [`Reach`], [`IntegerReach`] |
//! | How many sequences of K steps end at each value? | [`Count`] |
//! | How many numbers from A to B have such digits, and which is the K-th? | [`Digits`] |
//! | Which values do these divisors tell apart? | [`Splitter`] |
//! | What is the product of two polynomials? | [`Convolver`], [`ExactConvolver`] |
//!
//! A [`Step`] is a map x → a·x + b, or a range of them. Each engine picks its own method.
//!
//! ```
//! use castout_core::{Convolver, Count, Reach, Splitter, Step};
//!
//! // From 19 to a multiple of 32768, by adding 1 and doubling.
//! let steps: [Step; 2] = ["x+1".parse()?, "2x".parse()?];
//! let table = Reach::new(32768, &steps)?.to(0)?;
//! assert_eq!(table.cost(19), Some(14));
//!
//! // The chance that ten dice sum to a multiple of 10.
//! let dice = Count::new(10)?.stage(10, &["x+1..6".parse()?]);
//! assert_eq!(dice.to(0).probability(6)?.to_string(), "0.099748");
//!
//! // 2 and 3 do not tell 6 from 12.
//! let mut splitter = Splitter::new(&[4, 6, 9, 12]);
//! splitter.split_all(&[2, 3])?;
//! assert_eq!(splitter.groups()?, [vec![4], vec![6, 12], vec![9]]);
//!
//! // (1 + 2t)(3 + 4t) modulo 7.
//! assert_eq!(Convolver::new(7)?.linear(&[1, 2], &[3, 4])?, [3, 3, 1]);
//! # Ok::<(), castout_core::Error>(())
//! ```
//!
//! # Budgets and errors
//!
//! The crate does no I/O and keeps no global settings, and no input makes it panic. Every engine's
//! `with_options` takes [`Options`]: threads, budgets for memory and time, a [`Backend`], and a
//! progress callback that can cancel. Work that is estimated to pass a budget is refused with the
//! one [`Error`], which has the estimate and, where there is one, a [`Remedy`].

mod backend;
mod convolve;
mod count;
mod digits;
mod divisibility;
mod error;
mod factor;
mod integer;
mod job;
mod memory;
mod modular;
mod notation;
mod ntt;
mod numbers;
mod options;
mod reach;
mod runs;
mod simd;
mod split;
mod step;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod timing;
mod window;
mod workers;

pub use backend::Backend;
pub use convolve::{Convolver, ExactConvolver};
pub use count::{Count, CountTo, Counts, Probability};
pub use digits::Digits;
pub use error::{Error, Remedy, Result};
pub use integer::Integer;
pub use options::{Options, Progress};
pub use reach::{IntegerReach, IntegerTable, Reach, Run, Table, Witness};
pub use split::{Round, Splitter};
pub use step::Step;

/// Runs the example in the repository's README.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
