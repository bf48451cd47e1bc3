//! Integer arithmetic that never wraps.

/// The point where arithmetic saturates, so it also stands for every larger number. Twice this
/// still fits in an `i128`.
pub const HUGE: i128 = (1 << 126) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

impl Operator {
    /// A result past ±[`HUGE`] saturates. It is `None` if it is undefined, or if it would depend on
    /// the true size of a saturated operand.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let is_huge = |value: i128| value.abs() == HUGE;
        let result = match self {
            Self::Add if is_huge(a) || is_huge(b) => match (a, b) {
                _ if a == -b => return None,
                _ if is_huge(a) => a,
                _ => b,
            },
            Self::Add => a + b,
            Self::Subtract => return Self::Add.apply(a, -b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide | Self::Remainder if b == 0 || is_huge(a) || is_huge(b) => return None,
            Self::Divide => floor_divide(a, b),
            Self::Remainder => a - b * floor_divide(a, b),
            Self::Power if b < 0 || (a < 0 && is_huge(b)) => return None,
            // Past 127, only an exponent's parity matters.
            Self::Power => a.saturating_pow(b.min(128 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        };
        Some(result.clamp(-HUGE, HUGE))
    }
}

pub(super) fn floor_divide(a: i128, b: i128) -> i128 {
    if b < 0 {
        (-a).div_euclid(-b)
    } else {
        a.div_euclid(b)
    }
}

pub fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(primal_check::miller_rabin)
}

/// Binary search for the last good value on the way from `good` to `bad`. All the good values must
/// come before the bad ones.
pub fn bisect(mut good: i128, mut bad: i128, mut is_good: impl FnMut(i128) -> bool) -> i128 {
    while (bad - good).abs() > 1 {
        let middle = good + (bad - good) / 2;
        *if is_good(middle) { &mut good } else { &mut bad } = middle;
    }
    good
}
