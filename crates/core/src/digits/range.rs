//! A range of numbers, cut into blocks in which the low digits are free.

use super::rules::{Rules, State};
use crate::job::Estimate;
use crate::runs::Run;
use crate::window::Window;

/// The cost that every method has for a range of so many digits: its blocks, and their estimates.
pub(super) fn overhead(digits: f64) -> Estimate {
    Estimate {
        nanos: 400.0 * digits,
        bytes: 320.0 * digits,
    }
}

/// The numbers from `first` to `last`. Both have the same number of digits, lowest first.
pub(super) struct Range {
    pub first: Vec<u64>,
    pub last: Vec<u64>,
}

/// The numbers that have some prefix, then one of some digits, then `free` digits of any kind.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub prefix: &'a [u64],
    /// The state after the prefix.
    pub state: State,
    /// The least and the greatest digit after the prefix. Both are allowed.
    pub digits: Run,
    pub free: usize,
}

impl Range {
    /// `first` must not be the greater.
    pub fn new(mut first: Vec<u64>, last: Vec<u64>) -> Self {
        first.resize(last.len(), 0);
        Self { first, last }
    }

    /// How many low digits vary within the range, and at least 1.
    pub fn varying_digits(&self) -> usize {
        let mut pairs = self.first.iter().zip(&self.last);
        pairs.rposition(|(a, b)| a != b).unwrap_or(0) + 1
    }

    /// At most two blocks a digit, in rising order. They hold each number of the range whose digits
    /// are allowed, and no other.
    pub fn blocks(&self, rules: &Rules) -> Vec<Block<'_>> {
        let top = self.varying_digits() - 1;
        // Numbers that share a bound's digit at a place are left to the blocks of lower places.
        // Place 0 has none below it, so its block includes that digit.
        let above = |at: usize| self.first[at] + u64::from(at > 0);
        let below = |at: usize| self.last[at].checked_sub(u64::from(at > 0));
        let mut blocks = Vec::with_capacity(2 * top + 1);
        push_blocks_along(&self.first, rules, &mut blocks, |at| match at {
            _ if at > top => None,
            _ if at == top => Some((above(at), below(at)?)),
            _ => Some((above(at), rules.base - 1)),
        });
        blocks.reverse();
        push_blocks_along(&self.last, rules, &mut blocks, |at| {
            Some((0, below(at).filter(|_| at < top)?))
        });
        blocks
    }
}

/// For each place from the highest down, pushes the block that agrees with `bound` above that place
/// and has one of `digits` there.
fn push_blocks_along<'a>(
    bound: &'a [u64],
    rules: &Rules,
    blocks: &mut Vec<Block<'a>>,
    digits: impl Fn(usize) -> Option<Run>,
) {
    let (mut state, mut has_begun) = (State::default(), false);
    for (free, &digit) in bound.iter().enumerate().rev() {
        let digits = digits(free).and_then(|digits| rules.digits.ends_within(digits));
        blocks.extend(digits.map(|digits| Block {
            prefix: &bound[free + 1..],
            state,
            digits,
            free,
        }));
        has_begun |= digit != 0;
        if has_begun && !rules.digits.contains(digit) {
            return;
        }
        state = rules.append(state, digit);
    }
}

impl Block<'_> {
    /// The sums of the digits before the free ones.
    pub fn fixed_sums(&self) -> Window {
        let sum = |digit| self.state.sum + i128::from(digit);
        Window::new(sum(self.digits.0), sum(self.digits.1))
    }

    /// Whether any of its numbers has a digit sum between the least and the greatest allowed.
    pub fn is_useful(&self, rules: &Rules) -> bool {
        let useful = rules.useful_sums(self.free);
        !self.fixed_sums().intersect(useful).is_empty()
    }
}

/// The least and the greatest digit sum in `blocks`.
pub(super) fn digit_sums(blocks: &[Block], rules: &Rules) -> Window {
    let sums = |block: &Block| rules.sums_after(block.fixed_sums(), block.free);
    blocks.iter().map(sums).fold(Window::EMPTY, Window::hull)
}
