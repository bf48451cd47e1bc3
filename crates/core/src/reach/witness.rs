//! A sequence of steps, as runs.

use std::fmt;

use crate::Step;
use crate::job::Estimate;

/// A best sequence of steps: the cheapest, then the shortest, then the first in the order in which
/// the steps were given, with a range in rising order of its constant.
///
/// It prints as its runs with a space between them, and as nothing if it has none.
///
/// ```
/// use castout_core::{Reach, Step};
///
/// let steps: [Step; 2] = ["10x".parse()?, "10x+1".parse()?];
/// let witness = Reach::new(7, &steps)?.to(0)?.witness(1)?.expect("7 divides 1001");
/// assert_eq!(witness.cost(), 3);
/// assert_eq!(witness.runs().len(), 2);
/// assert_eq!(witness.to_string(), "10x*2 10x+1");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Witness {
    cost: u64,
    runs: Vec<Run>,
}

impl Witness {
    pub(super) fn new(cost: u64, runs: Vec<Run>) -> Self {
        Self { cost, runs }
    }

    /// What it costs to trace, keep and print a witness of `runs` runs.
    pub(super) fn estimate(runs: f64) -> Estimate {
        // The allocator adds two words to a block.
        Estimate {
            nanos: 20.0 + 150.0 * runs,
            bytes: size_of::<Run>() as f64 * runs + 16.0 * runs.min(1.0),
        }
    }

    /// The total cost of its steps.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The steps from the start to the target. Neighbouring runs differ.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The steps one at a time, each in constant time. There may be up to 2^64 − 1 in a run.
    ///
    /// ```
    /// use castout_core::{Reach, Step};
    ///
    /// let witness = Reach::new(10, &[Step::add(3)])?.to(0)?.witness(4)?.unwrap();
    /// assert_eq!(witness.steps().collect::<Vec<_>>(), [Step::add(3); 2]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let repeated = |run: &Run| {
            let step = run.step;
            (0..run.times).map(move |_| step)
        };
        self.runs.iter().flat_map(repeated)
    }
}

/// One map, taken some times in a row.
///
/// ```
/// use castout_core::{Reach, Step};
///
/// let witness = Reach::new(100, &["x+1..6".parse()?])?.from(0)?.witness(20)?.unwrap();
/// let last = witness.runs()[1];
/// assert_eq!((last.step, last.times), (Step::add(6), 3));
/// assert_eq!(last.to_string(), "x+6*3");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Run {
    /// The step as it was given, not reduced, with one constant picked from its range.
    pub step: Step,
    /// At least 1.
    pub times: u64,
}

impl Run {
    pub(super) fn new(step: Step, times: u64) -> Self {
        Self { step, times }
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, run) in self.runs.iter().enumerate() {
            write!(f, "{}{run}", if place == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => write!(f, "{}", self.step),
            times => write!(f, "{}*{times}", self.step),
        }
    }
}
