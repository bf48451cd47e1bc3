//! The primes that the transform works modulo.

use crate::modular::Modulus;

/// A prime between 2^29 and 2^30 that is 1 modulo 2^23, with a generator of its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prime {
    pub value: u32,
    generator: u32,
}

/// The largest first. Their product passes 2^177, and no sum that we form reaches 2^155.
pub(crate) const PRIMES: [Prime; 6] = [
    Prime {
        value: 998_244_353,
        generator: 3,
    },
    Prime {
        value: 897_581_057,
        generator: 3,
    },
    Prime {
        value: 880_803_841,
        generator: 26,
    },
    Prime {
        value: 754_974_721,
        generator: 11,
    },
    Prime {
        value: 645_922_817,
        generator: 3,
    },
    Prime {
        value: 595_591_169,
        generator: 3,
    },
];

impl Prime {
    pub fn modulus(self) -> Modulus {
        Modulus::nonzero(self.value.into())
    }

    /// An element whose order is `order`, which must divide p − 1.
    pub fn root(self, order: u64) -> u64 {
        self.modulus()
            .pow(self.generator.into(), u64::from(self.value - 1) / order)
    }

    /// 1 / `divisor`, which must divide p − 1.
    pub fn reciprocal(self, divisor: u64) -> u64 {
        u64::from(self.value) - u64::from(self.value - 1) / divisor
    }

    /// 2^32 modulo p.
    pub fn radix(self) -> u64 {
        (self.value.wrapping_neg() % self.value).into()
    }
}
