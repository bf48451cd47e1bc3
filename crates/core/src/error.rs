//! The one error of this crate.

use std::ops::Range;
use std::time::Duration;

use crate::Backend;

/// The result of every operation that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question was not answered.
///
/// ```
/// use castout_core::{Convolver, Error};
///
/// assert!(matches!(Convolver::new(0), Err(Error::ZeroModulus)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A modulus or a cycle length is 0.
    #[error("the modulus must be at least 1")]
    ZeroModulus,

    /// A divisor given to a [`Splitter`](crate::Splitter) is 0.
    #[error("divisor number {} is 0, and a divisor must be at least 1", index + 1)]
    #[non_exhaustive]
    ZeroDivisor {
        /// Its place among the divisors of the call, from 0. The message counts from 1.
        index: usize,
    },

    /// A step, a number or a name could not be read.
    #[error("{problem}")]
    #[non_exhaustive]
    Syntax {
        /// The bytes of the text that are at fault. Empty where something is missing.
        span: Range<usize>,
        /// What is wrong there, for people.
        problem: String,
    },

    /// A range ends before it starts.
    #[error("the range ends before it starts")]
    EmptyRange,

    /// Plain sums were given a step that multiplies.
    #[error("{0} is not an addition, so it needs a modulus")]
    NotAnAddition(Box<crate::Step>),

    /// A probability was asked for, but some stage has no way to take a step.
    #[error("there is no sequence at all, so there is no probability")]
    NoSequences,

    /// A count, or the table of them, has no end.
    #[error("the count is infinite: {reason}")]
    #[non_exhaustive]
    Infinite {
        /// Why, for people.
        reason: String,
    },

    /// The parts of a question do not go together.
    #[error("{problem}")]
    #[non_exhaustive]
    Unsupported {
        /// Which parts and why, for people.
        problem: String,
    },

    /// A size or a result is past a fixed limit, which no option raises.
    #[error("{what} is past the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What is too large, for people.
        what: &'static str,
        /// The most that it may be.
        limit: u64,
    },

    /// A number is below the least that has a meaning.
    #[error("{what} must be at least {limit}")]
    #[non_exhaustive]
    TooSmall {
        /// What is too small, for people.
        what: &'static str,
        /// The least that it may be.
        limit: u64,
    },

    /// The work would pass the [memory budget](crate::Options::with_max_memory).
    #[error("{}", too_much_memory(*needed, *limit))]
    #[non_exhaustive]
    TooMuchMemory {
        /// The estimate in bytes, saturating. It is just past the limit where the whole is unknown.
        needed: u64,
        /// The budget in bytes.
        limit: u64,
        /// A cheaper question, where there is one.
        remedy: Option<Remedy>,
    },

    /// The work would pass the [time budget](crate::Options::with_max_time).
    #[error("{}", too_slow(*needed, *limit))]
    #[non_exhaustive]
    TooSlow {
        /// The estimate, saturating. It is just past the limit where the whole is unknown.
        needed: Duration,
        /// The budget.
        limit: Duration,
        /// A cheaper question, where there is one.
        remedy: Option<Remedy>,
    },

    /// The work is within its budget, but the system would not give the memory.
    #[error("the system refused {} of memory", bytes(*needed, f64::round))]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the refused request in bytes.
        needed: u64,
    },

    /// The [progress callback](crate::Options::with_progress) asked to stop.
    #[error("cancelled")]
    Cancelled,

    /// The [forced back end](crate::Options::with_backend) cannot run here.
    #[error("this processor cannot run the {0} back end")]
    UnavailableBackend(Backend),
}

/// A cheaper question to ask in place of one that was refused.
///
/// ```
/// use castout_core::Remedy;
///
/// assert_eq!(Remedy::ModularAnswer.to_string(), "ask for the answer modulo some number");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Ask for the answer modulo some number, not exactly.
    ModularAnswer,
    /// Ask about given starts and one target, not about every residue.
    FewerResidues,
    /// Use a smaller modulus, or give one where sums do not wrap.
    SmallerModulus,
    /// Ask for fewer decimal places.
    FewerDigits,
    /// Bound the values on the way, or bound them more tightly.
    TighterBounds,
}

impl std::fmt::Display for Remedy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::ModularAnswer => "ask for the answer modulo some number",
            Self::FewerResidues => "ask about given starts and one target",
            Self::SmallerModulus => "use a smaller modulus",
            Self::FewerDigits => "ask for fewer decimal places",
            Self::TighterBounds => "bound the values on the way more tightly",
        })
    }
}

impl Error {
    /// The cheaper question that a refusal suggests, if it has one.
    ///
    /// ```
    /// use castout_core::{Count, Remedy};
    ///
    /// let dice = Count::new(7)?.stage(u64::MAX, &["x+1..6".parse()?]);
    /// assert_eq!(dice.exact().unwrap_err().remedy(), Some(Remedy::ModularAnswer));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn remedy(&self) -> Option<Remedy> {
        match *self {
            Self::TooMuchMemory { remedy, .. } | Self::TooSlow { remedy, .. } => remedy,
            _ => None,
        }
    }

    pub(crate) fn is_past_budget(&self) -> bool {
        matches!(self, Self::TooMuchMemory { .. } | Self::TooSlow { .. })
    }

    /// The same error, with this remedy if it is a refusal.
    pub(crate) fn with_remedy(mut self, cheaper: Remedy) -> Self {
        if let Self::TooMuchMemory { remedy, .. } | Self::TooSlow { remedy, .. } = &mut self {
            *remedy = Some(cheaper);
        }
        self
    }

    pub(crate) fn infinite(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Infinite { reason }
    }

    pub(crate) fn unsupported(problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self::Unsupported { problem }
    }

    pub(crate) fn syntax(span: Range<usize>, problem: impl Into<String>) -> Self {
        Self::Syntax {
            span,
            problem: problem.into(),
        }
    }
}

fn too_much_memory(needed: u64, limit: u64) -> String {
    let amounts = [bytes(needed, f64::ceil), bytes(limit, f64::round)];
    match needed {
        u64::MAX => format!("this needs {}, and the limit is {}", amounts[0], amounts[1]),
        _ => excess("needs", amounts, needed as f64 / limit as f64),
    }
}

fn too_slow(needed: Duration, limit: Duration) -> String {
    let amounts = [time(needed, f64::ceil), time(limit, f64::round)];
    excess("would take", amounts, needed.div_duration_f64(limit))
}

/// A need is rounded up, so that it will do as a limit. One that is close to the limit is not
/// shown, because work that is counted as it goes stops there, however much is left.
fn excess(verb: &str, [needed, limit]: [String; 2], ratio: f64) -> String {
    if ratio < 1.01 || needed == limit {
        format!("this {verb} more than the limit of {limit}")
    } else {
        format!("this {verb} about {needed}, and the limit is {limit}")
    }
}

fn bytes(count: u64, round: fn(f64) -> f64) -> String {
    if count == u64::MAX {
        return "16 EiB or more".into();
    }
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = count.max(1).ilog2() / 10;
    let value = count as f64 / (1u64 << (10 * power)) as f64;
    amount(value, units[power as usize], round)
}

fn time(duration: Duration, round: fn(f64) -> f64) -> String {
    let seconds = duration.as_secs_f64();
    let units = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3_600.0, "h"),
        (60.0, "min"),
        (1.0, "s"),
    ];
    let (size, unit) = units
        .into_iter()
        .find(|&(size, _)| seconds >= size)
        .unwrap_or((1e-3, "ms"));
    amount(seconds / size, unit, round)
}

fn amount(value: f64, unit: &str, round: fn(f64) -> f64) -> String {
    let scale = match value {
        ..0.1 => 1e6,
        ..10.0 => 10.0,
        _ => 1.0,
    };
    format!("{} {unit}", round(value * scale) / scale)
}

#[test]
fn a_need_is_shown_above_its_limit_or_not_at_all() {
    const MIB: u64 = 1 << 20;
    for (needed, limit, text) in [
        (200 * MIB + 1, 200 * MIB, "more than the limit of 200 MiB"),
        (1530 << 10, 1500 << 10, "more than the limit of 1.5 MiB"),
        (
            260 * MIB + 1,
            200 * MIB,
            "about 261 MiB, and the limit is 200 MiB",
        ),
        (1, 0, "about 1 bytes, and the limit is 0 bytes"),
    ] {
        assert_eq!(too_much_memory(needed, limit), format!("this needs {text}"));
    }
    for (needed, limit, text) in [
        (60_000_001, 60_000_000, "more than the limit of 1 min"),
        (1_210_000, 10, "about 1.3 s, and the limit is 0.01 ms"),
    ] {
        let [needed, limit] = [needed, limit].map(Duration::from_micros);
        assert_eq!(too_slow(needed, limit), format!("this would take {text}"));
    }
}
