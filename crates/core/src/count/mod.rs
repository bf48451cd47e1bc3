//! How many sequences of steps end at each value.
//!
//! A question goes one way: the stages as `given`, a `problem` on indices from 0, a `plan` with a
//! method for each stage, the work (`dense`, `sparse`, `corners` or `recurrence`) on some kind of
//! `numbers`, and the `rows`. `answer` leads it through them.

mod answer;
pub(crate) mod big;
mod corners;
mod costs;
mod dense;
mod given;
mod line;
pub(crate) mod numbers;
mod plan;
mod probability;
mod problem;
mod recurrence;
mod rows;
mod sparse;
mod stage;
mod table;
mod target;
#[cfg(test)]
mod tests;

use dashu_int::IBig;

use self::answer::Question;
use self::given::{Given, Moves};
pub use self::probability::Probability;
pub use self::table::Counts;
pub use self::target::CountTo;
use crate::modular::Modulus;
use crate::{Error, Integer, Options, Result, Step};

/// How far back an equal stage is looked for.
const NEAR_STAGES: usize = 16;

/// Counts the sequences of steps that lead from a start to each value.
///
/// Give it stages, each K steps from its own list, and ask for the counts [exactly](Self::exact),
/// [modulo a number](Self::modulo) or [as probabilities](Self::probability). [`Self::to`] and
/// [`Self::to_range`] ask for one number in place of the table, which may be far cheaper.
///
/// Each stage runs on the method with the least estimate. With M values and S steps, a range
/// being one step, these are the costs in operations on counts:
///
/// | steps | cost |
/// | --- | --- |
/// | additions, or any that share a multiplier | O(M log M log K) |
/// | additions, counted exactly | O(S) for each plain sum |
/// | any | the lesser of O(M³ log K) and O(K·S·M) |
/// | any, where only R values can be reached | O(K·R) for each map |
///
/// ```
/// use castout_core::{Count, Step};
///
/// // Numbers of five digits, each 1 or 3, by their remainder modulo 7.
/// let digits = [Step::affine(10, 1), Step::affine(10, 3)];
/// let count = Count::new(7)?.stage(5, &digits);
/// assert_eq!(count.modulo(998_244_353)?.as_slice(), [5, 5, 5, 4, 4, 4, 5]);
/// assert_eq!(count.to(0).probability(3)?.to_string(), "0.156");
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Count {
    modulus: Option<Modulus>,
    start: IBig,
    stages: Vec<Given>,
    /// How many stages at the end only add.
    last_additions: usize,
    options: Options,
    /// The first fault in a stage. The answers report it, so that stages chain without `?`.
    fault: Option<Error>,
}

impl Count {
    /// Counts on the residues modulo `modulus`, from 0 and with no stage yet.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`].
    ///
    /// ```
    /// assert_eq!(castout_core::Count::new(3)?.modulo(10)?.as_slice(), [1, 0, 0]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn new(modulus: u64) -> Result<Self> {
        Ok(Self {
            modulus: Some(Modulus::new(modulus)?),
            ..Self::sums()
        })
    }

    /// Counts plain sums, which do not wrap, from 0 and with no stage yet. Every step must be an
    /// addition, or the answers fail with [`Error::NotAnAddition`].
    ///
    /// ```
    /// let dice = castout_core::Count::sums().stage(2, &["x+1..6".parse()?]);
    /// assert_eq!(dice.to(7).exact()?, 6.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn sums() -> Self {
        Self {
            modulus: None,
            start: IBig::ZERO,
            stages: Vec::new(),
            last_additions: 0,
            options: Options::new(),
            fault: None,
        }
    }

    /// The same count with these options.
    ///
    /// ```
    /// use castout_core::{Count, Error, Options};
    ///
    /// let count = Count::new(1_000_000)?.with_options(Options::new().with_max_memory(1 << 20));
    /// assert!(matches!(count.exact(), Err(Error::TooMuchMemory { .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The same count with x at `start` before the first stage. It may be any integer.
    ///
    /// ```
    /// assert_eq!(castout_core::Count::new(3)?.with_start(-1).modulo(10)?.as_slice(), [0, 0, 1]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn with_start(self, start: impl Into<Integer>) -> Self {
        let start = start.into().0;
        Self { start, ..self }
    }

    /// Appends a stage that takes one of `steps`, `times` times over. Linear in `steps.len()`.
    ///
    /// A step that is given twice counts twice, and its cost is not read. A stage of 0 times
    /// changes nothing; any other with no step, or no way to take one, leaves no sequence.
    ///
    /// ```
    /// use castout_core::{Count, Step};
    ///
    /// // The numbers ?7? that 13 divides.
    /// let any = ["10x+0..9".parse()?];
    /// let count = Count::new(13)?.stage(1, &any).stage(1, &[Step::affine(10, 7)]).stage(1, &any);
    /// assert_eq!(count.to(0).exact()?, 7.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn stage(self, times: u64, steps: &[Step]) -> Self {
        let plain = self.modulus.is_none();
        let moves = match steps.iter().find(|step| plain && step.multiplier() != 1) {
            Some(&step) => Err(Error::NotAnAddition(Box::new(step))),
            None => Moves::from_steps(steps),
        };
        self.push(times, moves)
    }

    /// Appends a [stage](Self::stage) with a step x + v for each v of `values`. Linear in their
    /// number; where they are many beside the modulus, only a tally of them is kept.
    ///
    /// ```
    /// let count = castout_core::Count::new(4)?.additions(2, [1, 2, 3]);
    /// assert_eq!(count.modulo(998_244_353)?.as_slice(), [3, 2, 2, 2]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn additions(self, times: u64, values: impl IntoIterator<Item = u64>) -> Self {
        let moves = Moves::from_values(values.into_iter(), self.modulus);
        self.push(times, moves)
    }

    /// Appends a [stage](Self::stage) with `ways[v]` ways to add each v: the quickest way in for
    /// values that are already tallied. Linear in the tally's length.
    ///
    /// ```
    /// // Two throws of a die whose faces are 1, 1, 1, 2, 2 and 3.
    /// let count = castout_core::Count::new(5)?.tallied_additions(2, &[0u32, 3, 2, 1]);
    /// assert_eq!(count.modulo(1000)?.as_slice(), [4, 1, 9, 12, 10]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn tallied_additions<T: Copy + Into<u64>>(self, times: u64, ways: &[T]) -> Self {
        let moves = Moves::from_tally(ways, self.modulus);
        self.push(times, moves)
    }

    fn push(mut self, times: u64, moves: Result<Moves>) -> Self {
        match moves {
            Err(fault) => self.fault = self.fault.or(Some(fault)),
            Ok(_) if times == 0 => {}
            Ok(moves) => self.join(times, moves),
        }
        self
    }

    /// Lengthens an equal stage if it can. Additions commute, so theirs need not be the last.
    fn join(&mut self, times: u64, moves: Moves) {
        let additions = if moves.only_adds() {
            self.last_additions + 1
        } else {
            0
        };
        let mut near = self
            .stages
            .iter_mut()
            .rev()
            .take(additions.clamp(1, NEAR_STAGES));
        match near.find(|stage| stage.moves == moves && stage.times <= u64::MAX - times) {
            Some(stage) => stage.times += times,
            None => {
                self.stages.push(Given { times, moves });
                self.last_additions = additions;
            }
        }
    }

    /// The count for every value, modulo `answer_modulus`, which need not be prime.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`], [`Error::NotAnAddition`], or a refusal under the [`Options`].
    ///
    /// ```
    /// let coins = castout_core::Count::sums().additions(4, [0, 1]);
    /// assert_eq!(coins.modulo(4)?.as_slice(), [1, 0, 2, 0, 1]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn modulo(&self, answer_modulus: u64) -> Result<Counts<u64>> {
        Question::new(self, None).modulo(answer_modulus)
    }

    /// The exact count for every value. The estimate covers printing them too.
    ///
    /// # Errors
    /// [`Error::NotAnAddition`], a refusal under the [`Options`], or [`Error::TooLarge`] for a
    /// count that may pass 2^34 bits.
    ///
    /// ```
    /// let coins = castout_core::Count::new(2)?.additions(101, [0, 1]);
    /// assert_eq!(coins.exact()?.as_slice()[0], "2^100".parse()?);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn exact(&self) -> Result<Counts<Integer>> {
        Question::new(self, None).exact()
    }

    /// Every value's share of all the sequences, to `digits` decimal places. See [`Probability`]
    /// for the rounding.
    ///
    /// # Errors
    /// [`Error::NoSequences`], [`Error::NotAnAddition`], a refusal under the [`Options`], or
    /// [`Error::TooLarge`] past [`Probability::MAX_DIGITS`].
    ///
    /// ```
    /// let coins = castout_core::Count::new(3)?.additions(u64::MAX, [0, 1]);
    /// assert_eq!(coins.probability(4)?.as_slice()[2].to_string(), "0.3333");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn probability(&self, digits: u32) -> Result<Counts<Probability>> {
        Question::new(self, None).probability(digits)
    }

    /// Asks only about the sequences that end at `target`. With a modulus, any integer stands for
    /// its residue.
    ///
    /// ```
    /// let count = castout_core::Count::new(u64::MAX)?.stage(3, &["x-1..1".parse()?]);
    /// assert_eq!(count.to(-1).exact()?, 6.into());
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to(&self, target: impl Into<Integer>) -> CountTo<'_> {
        let target = target.into();
        self.to_range(target.clone()..=target)
    }

    /// Asks only about the sequences that end at any of `targets`.
    ///
    /// With a modulus, the range stands for the residues of its members, each once: −1..=1 is
    /// M − 1, 0 and 1, and M members or more are every residue. If it is empty, the answers fail
    /// with [`Error::EmptyRange`].
    ///
    /// ```
    /// let dice = castout_core::Count::sums().stage(2, &["x+1..6".parse()?]);
    /// assert_eq!(dice.to_range(9..=10).probability(6)?.to_string(), "0.194444");
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn to_range(&self, targets: std::ops::RangeInclusive<impl Into<Integer>>) -> CountTo<'_> {
        let (first, last) = targets.into_inner();
        CountTo::new(self, first.into().0..=last.into().0)
    }
}
