//! A step x → a·x + b, and how it is written.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dashu_int::IBig;

use crate::modular::gcd;
use crate::notation::Cursor;
use crate::{Error, Result};

/// A map x → a·x + b, or one such map for each b of a range.
///
/// | written | meaning |
/// | --- | --- |
/// | `x+7`, `x-3`, `2x`, `10x+1`, `x`, `-x`, `0x+5` | one map |
/// | `x+1..6`, `10x+0..9`, `x-3..3`, `x-6..-1` | one map for each constant, ends included |
/// | `2x:5` | it costs 5, which only `reach` reads; the default is 1 |
/// | `x+1@3` | there are 3 ways to take it, which only `count` reads; the default is 1 |
///
/// Numbers may be spelled as for [`Integer`](crate::Integer). Neither a nor b may pass 2^64 − 1 in
/// size. Every method takes constant time, and a range is never listed.
///
/// ```
/// use castout_core::Step;
///
/// let die: Step = "x+1..6".parse()?;
/// assert_eq!(die, Step::range(1, 1..=6)?);
/// assert_eq!(Step::affine(10, 1).with_cost(0).to_string(), "10x+1:0");
/// assert_eq!("x+1e9+7".parse(), Ok(Step::add(1_000_000_007)));
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Aligned as its i128s are, it would add 8 bytes of padding to every run of a witness.
#[repr(Rust, packed(8))]
pub struct Step {
    multiplier: i128,
    first: i128,
    last: i128,
    cost: u64,
    ways: u64,
}

impl Step {
    /// x → x + `constant`.
    pub const fn add(constant: u64) -> Self {
        Self::affine(1, constant)
    }

    /// x → x − `constant`.
    pub const fn subtract(constant: u64) -> Self {
        Self::add(0).with_constant(-(constant as i128))
    }

    /// x → `multiplier` · x.
    pub const fn multiply(multiplier: u64) -> Self {
        Self::affine(multiplier, 0)
    }

    /// x → `multiplier` · x + `constant`.
    pub const fn affine(multiplier: u64, constant: u64) -> Self {
        let constant = constant as i128;
        Self {
            multiplier: multiplier as i128,
            first: constant,
            last: constant,
            cost: 1,
            ways: 1,
        }
    }

    /// x → `multiplier` · x + b for each b of `constants`. Any of them may be negative.
    ///
    /// # Errors
    /// [`Error::EmptyRange`], or [`Error::TooLarge`] if a number's size passes 2^64 − 1.
    pub fn range(multiplier: i128, constants: RangeInclusive<i128>) -> Result<Self> {
        let (first, last) = constants.into_inner();
        if ![multiplier, first, last].into_iter().all(fits) {
            return Err(Error::TooLarge {
                what: "a number in a step",
                limit: u64::MAX,
            });
        }
        if first > last {
            return Err(Error::EmptyRange);
        }
        Ok(Self {
            multiplier,
            first,
            last,
            cost: 1,
            ways: 1,
        })
    }

    /// The same step with this cost, which may be 0.
    #[must_use]
    pub const fn with_cost(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    /// The same step with this many ways to take it, which may be 0.
    #[must_use]
    pub const fn with_ways(self, ways: u64) -> Self {
        Self { ways, ..self }
    }

    /// The one map of this step's range that has the given constant.
    pub(crate) const fn with_constant(self, constant: i128) -> Self {
        Self {
            first: constant,
            last: constant,
            ..self
        }
    }

    /// The a of a·x + b.
    pub const fn multiplier(&self) -> i128 {
        self.multiplier
    }

    /// Each b of a·x + b; never empty.
    pub const fn constants(&self) -> RangeInclusive<i128> {
        self.first..=self.last
    }

    /// What taking the step once costs.
    pub const fn cost(&self) -> u64 {
        self.cost
    }

    /// In how many ways each of its maps can be taken.
    pub const fn ways(&self) -> u64 {
        self.ways
    }
}

/// How many maps a step stands for.
pub(crate) fn map_count(step: &Step) -> u128 {
    step.last.abs_diff(step.first) + 1
}

/// The greatest common divisor of the distances from `origin` to the constants of `steps`, which is
/// 0 if every distance is.
pub(crate) fn stride<'a>(steps: impl IntoIterator<Item = &'a Step>, origin: i128) -> u128 {
    let distance = |step: &Step| match map_count(step) {
        1 => step.first.abs_diff(origin),
        _ => 1,
    };
    steps.into_iter().map(distance).fold(0, gcd)
}

fn fits(number: i128) -> bool {
    u64::try_from(number.unsigned_abs()).is_ok()
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const A_STEP: &str = "a step such as x+7, 2x, 10x+1 or x+1..6";
        let mut cursor = Cursor::new(text);
        let multiplier = if cursor.eat("x") {
            1
        } else if cursor.eat("-x") {
            -1
        } else if !text
            .strip_prefix('-')
            .unwrap_or(text)
            .starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(cursor.expected(A_STEP));
        } else {
            let multiplier = bounded(&mut cursor, Cursor::signed_term)?;
            if !cursor.eat("x") {
                return Err(cursor.expected(&format!("x, in {A_STEP}")));
            }
            multiplier
        };

        let mut step = Self {
            multiplier,
            ..Self::add(0)
        };
        if cursor.rest().starts_with(['+', '-']) {
            let start = cursor.position();
            step = step.with_constant(bounded(&mut cursor, Cursor::sum)?);
            if cursor.eat("..") {
                step.last = bounded(&mut cursor, Cursor::sum)?;
            }
            if step.first > step.last {
                return Err(Error::syntax(
                    start..cursor.position(),
                    Error::EmptyRange.to_string(),
                ));
            }
        }

        let (mut cost, mut ways) = (None, None);
        loop {
            if cost.is_none() && cursor.eat(":") {
                cost = Some(natural(&mut cursor, "a cost")?);
            } else if ways.is_none() && cursor.eat("@") {
                ways = Some(natural(&mut cursor, "a number of ways")?);
            } else {
                cursor.finish(A_STEP)?;
                return Ok(step
                    .with_cost(cost.unwrap_or(1))
                    .with_ways(ways.unwrap_or(1)));
            }
        }
    }
}

fn bounded<'a>(cursor: &mut Cursor<'a>, read: fn(&mut Cursor<'a>) -> Result<IBig>) -> Result<i128> {
    let start = cursor.position();
    let number = i128::try_from(read(cursor)?)
        .ok()
        .filter(|&number| fits(number));
    number
        .ok_or_else(|| Error::syntax(start..cursor.position(), "this number's size passes 2^64-1"))
}

fn natural(cursor: &mut Cursor<'_>, what: &str) -> Result<u64> {
    let start = cursor.position();
    u64::try_from(bounded(cursor, Cursor::sum)?).map_err(|_| {
        Error::syntax(
            start..cursor.position(),
            format!("{what} cannot be negative"),
        )
    })
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = self.constants().into_inner();
        match self.multiplier {
            1 => f.write_str("x")?,
            -1 => f.write_str("-x")?,
            multiplier => write!(f, "{multiplier}x")?,
        }
        if first != last {
            write!(f, "{first:+}..{last}")?;
        } else if first != 0 {
            write!(f, "{first:+}")?;
        }
        if self.cost != 1 {
            write!(f, ":{}", self.cost)?;
        }
        if self.ways != 1 {
            write!(f, "@{}", self.ways)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::notation::tests::assert_refused;

    #[test]
    fn every_spelling_has_its_meaning() {
        let range = |multiplier, constants| Step::range(multiplier, constants).unwrap();
        let cases = [
            ("x", Step::add(0)),
            ("x-3", Step::subtract(3)),
            ("2^3x", Step::multiply(8)),
            ("0x+5", Step::affine(0, 5)),
            ("-x", range(-1, 0..=0)),
            ("-2x-6..-1", range(-2, -6..=-1)),
            ("x-3+1..1e3-1", range(1, -2..=999)),
            ("x+2^64-1", Step::add(u64::MAX)),
            ("x@0:1e3", Step::add(0).with_cost(1000).with_ways(0)),
        ];
        for (text, step) in cases {
            assert_eq!(text.parse(), Ok(step), "{text}");
        }
    }

    #[test]
    fn a_step_reads_back_as_it_is_written() {
        let mut rng = Rng::with_seed(1);
        let size = |rng: &mut Rng| [0, 1, u64::MAX, rng.u64(..) >> rng.u32(..64)][rng.usize(..4)];
        for _ in 0..5000 {
            let [a, b, c] = [(); 3].map(|()| i128::from(size(&mut rng)) * [1, -1][rng.usize(..2)]);
            let step = Step::range(a, b.min(c)..=b.max(c)).unwrap();
            let step = step.with_cost(size(&mut rng)).with_ways(size(&mut rng));
            assert_eq!(step.to_string().parse(), Ok(step));
        }
    }

    #[test]
    fn an_error_points_at_its_cause() {
        for (marked, words) in [
            ("[]", "expected a step"),
            ("[y]+1", "expected a step"),
            ("x[*]2", "expected a step"),
            ("x[.].5", "expected a step"),
            ("x:1[:]2", "expected a step"),
            ("x@1:1[@]2", "expected a step"),
            ("2[×]x", "expected x"),
            ("7[]", "expected x"),
            ("x+[]", "a digit"),
            ("x+1..[]", "a digit"),
            ("x[+6..1]:2", "ends before it starts"),
            ("[2^64]x", "passes 2^64-1"),
            ("x[-2^64]", "passes 2^64-1"),
            ("x+0..[1e40]", "passes 2^64-1"),
            ("x:[-1]", "a cost cannot be negative"),
            ("x@[1-2]", "ways cannot be negative"),
        ] {
            assert_refused::<Step>(marked, words);
        }
    }

    #[test]
    fn any_text_gives_a_step_or_a_span_within_it() {
        let scraps = [
            "x", "x", "+", "-", "..", ":", "@", "0", "7", "e", "^", "_", "ș",
        ];
        let mut rng = Rng::with_seed(2);
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(..8))
                .map(|_| scraps[rng.usize(..scraps.len())])
                .collect();
            match text.parse::<Step>() {
                Ok(step) => assert_eq!(step.to_string().parse(), Ok(step), "{text}"),
                Err(Error::Syntax { span, .. }) => assert!(text.get(span).is_some(), "{text}"),
                Err(error) => panic!("{text}: {error}"),
            }
        }
    }

    #[test]
    fn a_range_is_checked() {
        assert_eq!(
            Step::range(1, RangeInclusive::new(1, 0)),
            Err(Error::EmptyRange)
        );
        for (multiplier, constants) in [(1 << 64, 0..=0), (1, i128::MIN..=0), (1, 0..=1 << 64)] {
            assert!(matches!(
                Step::range(multiplier, constants),
                Err(Error::TooLarge { .. })
            ));
        }
    }

    #[test]
    fn a_step_gives_back_its_parts() {
        let step: Step = "-3x+4..6:7@8".parse().unwrap();
        assert_eq!((step.multiplier(), step.constants()), (-3, 4..=6));
        assert_eq!((step.cost(), step.ways()), (7, 8));
    }
}
