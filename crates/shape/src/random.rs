//! The random numbers behind every generated input.
//!
//! A seed promises the same bytes everywhere, so the stream is defined here, in 64-bit arithmetic,
//! where neither a dependency nor the platform can change it.

use std::ops::RangeInclusive;

/// Steele, Lea and Flood's SplitMix64.
pub struct Random(u64);

impl Random {
    /// The stream that `seed` gives to `label`. Each test has its own, so adding one changes no
    /// other.
    pub fn new(seed: u64, label: &str) -> Self {
        label.bytes().fold(Self(seed), |mut random, byte| {
            Self(random.word() ^ u64::from(byte))
        })
    }

    pub(crate) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ (word >> 31)
    }

    /// A number of a range that is not empty. For the statements' ranges the bias is below 2^-34.
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        let width = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.word()) * width) >> 64) as u64
    }

    /// True once in so many times.
    pub fn one_in(&mut self, chances: u64) -> bool {
        self.within(1..=chances) == 1
    }

    /// A number from `low` to `high`, which may be 2^64 or more apart.
    pub(crate) fn between(&mut self, low: i128, high: i128) -> i128 {
        low + match u64::try_from(high - low) {
            Ok(most) if most < 1 << 48 => self.within(0..=most).into(),
            _ => (i128::from(self.word() >> 1) << 64 | i128::from(self.word())) % (high - low + 1),
        }
    }

    /// A number from 0 to `most` whose length in bits is uniform.
    pub(crate) fn log_uniform(&mut self, most: i128) -> i128 {
        let bits = self.between(0, (128 - most.leading_zeros()).into());
        self.between((1 << bits) / 2, most.min((1 << bits) - 1))
    }

    /// A position among `len` things, of which there must be some.
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.within(0..=len as u64 - 1) as usize
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    /// A number of `range` that is `residue` modulo `modulus`. The range must contain one.
    pub fn congruent(&mut self, residue: u64, modulus: u64, range: RangeInclusive<u64>) -> u64 {
        let first = range.start().saturating_sub(residue).div_ceil(modulus);
        residue + modulus * self.within(first..=(range.end() - residue) / modulus)
    }

    /// Like [`within`](Self::within), but often an end of the range or one of its first numbers.
    pub fn edgy(&mut self, range: RangeInclusive<u64>) -> u64 {
        let (least, most) = (*range.start(), *range.end());
        match self.within(0..=7) {
            0 => least,
            1 => most,
            2 | 3 => self.within(least..=most.min(least + 9)),
            _ => self.within(range),
        }
    }

    /// `length` draws of `item`.
    pub fn list(&mut self, length: u64, mut item: impl FnMut(&mut Self) -> u64) -> Vec<u64> {
        (0..length).map(|_| item(self)).collect()
    }

    /// `length` numbers of `range`.
    pub fn uniform(&mut self, length: u64, range: RangeInclusive<u64>) -> Vec<u64> {
        self.list(length, |random| random.within(range.clone()))
    }

    /// The values in a random order.
    pub fn shuffled(&mut self, values: impl IntoIterator<Item = u64>) -> Vec<u64> {
        let mut values: Vec<u64> = values.into_iter().collect();
        self.shuffle(&mut values);
        values
    }

    /// `len` different numbers below `end`, rising.
    pub(crate) fn sample(&mut self, len: usize, end: i128) -> Vec<i128> {
        let mut values = Vec::from_iter((0..len).map(|_| self.between(0, end - len as i128)));
        values.sort_unstable();
        Vec::from_iter((0..).zip(values).map(|(before, value)| value + before))
    }

    pub(crate) fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in (1..values.len()).rev() {
            values.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let words = Random(1_234_567).list(3, Random::word);
        let published = [
            6_457_827_717_110_365_317,
            3_203_168_211_198_807_973,
            9_817_491_932_198_370_423,
        ];
        assert_eq!(words, published);
    }

    #[test]
    fn draws_reach_both_ends_and_no_further() {
        let seen = |draw: fn(&mut Random) -> u64| {
            Vec::from_iter(BTreeSet::from_iter(Random(0).list(200, draw)))
        };
        assert_eq!(seen(|random| random.within(3..=5)), [3, 4, 5]);
        assert_eq!(seen(|random| random.edgy(3..=5)), [3, 4, 5]);
        assert_eq!(seen(|random| random.congruent(0, 9, 1..=27)), [9, 18, 27]);
        assert_eq!(seen(|random| random.congruent(2, 9, 1..=19)), [2, 11]);
    }
}
