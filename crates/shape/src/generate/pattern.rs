//! The patterns of values that tend to break programs.

use crate::model::{Interval, is_prime};
use crate::random::Random;

/// How a variable's values are distributed over the range that they are drawn from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Distribution {
    #[default]
    Uniform,
    /// Each number of digits is about as likely.
    LogUniform,
    /// The ends, zero, round numbers, and their neighbours.
    Special,
    PowersOfTwo,
    Squares,
    /// Primes, often the greatest, and their squares.
    Primes,
    /// Numbers with many divisors.
    Smooth,
    Least,
    Most,
    NearLeast,
    NearMost,
    Ends,
    Negative,
    Equal,
    /// Two or three values.
    Few,
    /// One value, and now and then another.
    Outliers,
    /// A few consecutive values.
    Cluster,
}

/// How the values of a column are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Shuffled,
    Sorted,
    Reversed,
    NearlySorted,
    Zigzag,
    /// Up and then down.
    Mountain,
    /// The worst for a quicksort that takes the middle value as its pivot.
    AntiQuicksort,
    Periodic,
    Palindrome,
    /// The least and the greatest value, like matching brackets.
    Balanced,
}

impl Distribution {
    pub fn any(random: &mut Random) -> Self {
        use Distribution::*;
        match random.within(0..=9) {
            0..=2 => Uniform,
            3 | 4 => random.pick(&[Special, Special, Few, LogUniform]),
            5 | 6 => random.pick(&[Most, NearMost, NearMost, Ends, Negative]),
            7 => random.pick(&[Least, NearLeast, NearLeast]),
            _ => random.pick(&[Equal, Few, Outliers, Cluster, PowersOfTwo, Squares]),
        }
    }

    /// Whether it gives just one end of the range.
    pub fn is_at_a_bound(self) -> bool {
        matches!(self, Self::Least | Self::Most)
    }

    /// A similar distribution that does not always give the same value.
    pub fn varied(self) -> Self {
        match self {
            Self::Least => Self::NearLeast,
            Self::Most => Self::NearMost,
            Self::Equal => Self::Cluster,
            _ => self,
        }
    }

    /// A value of `window`. Draws with the same `salt` share their favourite values.
    pub fn draw(self, window: Interval, salt: u64, random: &mut Random) -> i128 {
        let Interval { low, high } = window;
        let favourite = |number: u64| {
            let mut random = Random::new(salt ^ number, "");
            let distribution = random.pick(&[Self::Uniform, Self::Special]);
            distribution.draw(window, 0, &mut random)
        };
        let mut rounded = |round: fn(i128) -> i128| {
            let value = Self::LogUniform.draw(window, salt, random);
            value.signum() * round(value.abs().max(1)) + random.pick(&[-1, 0, 0, 1])
        };
        let value = match self {
            _ if low == high => low,
            Self::PowersOfTwo => rounded(|value| 1 << value.ilog2()),
            Self::Squares => rounded(|value| value.isqrt().pow(2)),
            Self::Primes => {
                let most = random
                    .pick(&[Self::Most, Self::Uniform, Self::LogUniform])
                    .draw(window, salt, random);
                let power = random.pick(&[1, 1, 1, 2]);
                let root = if power == 2 {
                    most.max(0).isqrt()
                } else {
                    most
                };
                (2..=root)
                    .rfind(|&value| is_prime(value))
                    .unwrap_or(2)
                    .pow(power)
            }
            Self::Smooth => {
                let mut value = 1;
                for _ in 0..100 {
                    let factor = random.pick(&[2, 2, 2, 2, 3, 3, 5, 5, 7, 11, 13, 17]);
                    value *= if value * factor <= high { factor } else { 1 };
                }
                value
            }
            Self::Uniform => random.between(low, high),
            Self::LogUniform => {
                let origin = 0.clamp(low, high);
                match origin == high || (origin > low && random.one_in(2)) {
                    true => origin - random.log_uniform(origin - low),
                    false => origin + random.log_uniform(high - origin),
                }
            }
            Self::Special => match random.within(0..=9) {
                0..=5 => random.pick(&[low, low, low + 1, high - 1, high, high]),
                6 => random.between(-1, 1),
                7 => 10i128.pow(random.between(1, high.max(10)).ilog10()) - random.between(0, 1),
                _ => (random.pick(&[Self::PowersOfTwo, Self::Squares])).draw(window, salt, random),
            },
            Self::Least => low,
            Self::Most => high,
            Self::NearLeast => low + random.log_uniform((high - low).min(7)),
            Self::NearMost => high - random.log_uniform((high - low).min(7)),
            Self::Ends => random.pick(&[low, high]),
            Self::Negative => random.between(low, if low < 0 { high.min(-1) } else { high }),
            Self::Equal => favourite(0),
            Self::Few => favourite(random.within(0..=1 + salt % 2)),
            Self::Outliers if random.one_in(4 << (salt % 4)) => random.between(low, high),
            Self::Outliers => favourite(0),
            Self::Cluster => favourite(0) + random.between(-2, 2),
        };
        value.clamp(low, high)
    }
}

impl Order {
    pub fn any(is_text: bool, random: &mut Random) -> Self {
        use Order::*;
        match random.within(0..=9) {
            0..=5 => Shuffled,
            6 | 7 if is_text => random.pick(&[Periodic, Palindrome, Balanced]),
            6 | 7 => random.pick(&[Sorted, Reversed]),
            8 => random.pick(&[Sorted, Reversed, NearlySorted, Zigzag, Mountain]),
            _ => random.pick(&[AntiQuicksort, Periodic, Palindrome, Zigzag]),
        }
    }

    /// Whether it only moves values, and repeats none.
    pub fn keeps_values(self) -> bool {
        !matches!(self, Self::Periodic | Self::Palindrome | Self::Balanced)
    }

    pub fn arrange(self, values: &mut [i128], random: &mut Random) {
        let len = values.len();
        if len < 2 {
            return;
        } else if self != Self::Shuffled && self.keeps_values() {
            values.sort_unstable();
        }
        let mut deal = |source: &dyn Fn(usize) -> usize| {
            let old = values.to_vec();
            (values.iter_mut().enumerate()).for_each(|(at, value)| *value = old[source(at)]);
        };
        match self {
            Self::Zigzag => deal(&|at| match at % 2 {
                0 => at / 2,
                _ => len - 1 - at / 2,
            }),
            Self::Mountain => deal(&|at| (2 * at).min(2 * (len - at) - 1)),
            Self::Palindrome => deal(&|at| at.min(len - 1 - at)),
            Self::Periodic => {
                let period = 2 + random.log_uniform(len as i128 / 3) as usize;
                deal(&|at| at % period);
            }
            Self::Shuffled => random.shuffle(values),
            Self::Sorted => {}
            Self::Reversed => values.reverse(),
            Self::NearlySorted => values.swap(random.index(len), random.index(len)),
            Self::AntiQuicksort => (2..len).for_each(|at| values.swap(at, at / 2)),
            Self::Balanced => balance(values, random),
        }
    }
}

/// A product of some of a positive number's small prime factors, and perhaps of all the rest.
pub fn divisor(mut number: i128, random: &mut Random) -> i128 {
    let mut divisor = 1;
    for factor in 2..64 {
        while number % factor == 0 {
            number /= factor;
            divisor *= random.pick(&[1, factor]);
        }
    }
    divisor * random.pick(&[1, number])
}

/// Replaces the values by a random balanced sequence of brackets, made of their least and their
/// greatest.
fn balance(values: &mut [i128], random: &mut Random) {
    let ends = |(low, high): (i128, i128), &value: &i128| (low.min(value), high.max(value));
    let (opening, closing) = values.iter().fold((values[0], values[0]), ends);
    let (mut depth, len, closes_one_in) = (0, values.len(), random.pick(&[2, 2, 8]));
    for (at, value) in values.iter_mut().enumerate() {
        let closes = depth > 0 && (depth + 1 >= len - at || random.one_in(closes_one_in));
        (*value, depth) = if closes {
            (closing, depth - 1)
        } else {
            (opening, depth + 1)
        };
    }
}
