//! Shrinking the base of a power whose terms lie close together, or at evenly spaced degrees.

use super::schoolbook::terms;
use crate::Result;
use crate::memory::try_filled;
use crate::modular::{Modulus, gcd};

/// A polynomial f modulo x^cycle − 1, seen as x^shift·g(x^stride). The powers of g start from a
/// lower degree, and wrap round sooner if the stride shares a divisor with the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Support {
    shift: usize,
    stride: usize,
    span: usize,
    cycle: usize,
}

impl Support {
    /// `None` where there is little to gain. `f` ends with a non-zero value.
    pub fn of(f: &[u64], cycle: usize) -> Option<Self> {
        // A gap longer than half the cycle covers either its ends or its middle.
        let first = f.iter().position(|&value| value != 0)?;
        let (mut shift, mut span) = (first, f.len() - 1 - first);
        if span > cycle / 2 {
            let (low, high) = f.split_at(cycle / 2 + 1);
            let before = low.iter().rposition(|&value| value != 0)?;
            let after = low.len() + high.iter().position(|&value| value != 0)?;
            if cycle - (after - before) < span {
                (shift, span) = (after, cycle - (after - before));
            }
        }
        let mut support = Self {
            shift,
            stride: 0,
            span,
            cycle,
        };
        for (degree, _) in terms(f) {
            support.stride = gcd(support.offset(degree) as u64, support.stride as u64) as usize;
            if support.stride == 1 {
                break;
            }
        }
        support.stride = if span == 0 { cycle } else { support.stride };
        (support.stride > 1 || span < f.len() / 2).then_some(support)
    }

    fn offset(self, degree: usize) -> usize {
        if degree >= self.shift {
            degree - self.shift
        } else {
            self.cycle - (self.shift - degree)
        }
    }

    /// The cycle that g's powers wrap round at.
    pub fn cycle(self) -> usize {
        self.cycle / gcd(self.cycle as u64, self.stride as u64) as usize
    }

    /// g, from f.
    pub fn narrow(self, f: &[u64]) -> Result<Vec<u64>> {
        let mut g = try_filled(0, self.span / self.stride + 1)?;
        terms(f).for_each(|(degree, value)| g[self.offset(degree) / self.stride] = value);
        Ok(g)
    }

    /// f^exponent, from g^exponent.
    pub fn widen(self, power: &[u64], exponent: u64) -> Result<Vec<u64>> {
        let shift = Modulus::nonzero(self.cycle as u64).mul(self.shift as u64, exponent);
        spread(power, shift, self.stride as u64, self.cycle)
    }
}

/// x^shift·g(x^stride) modulo x^cycle − 1, where no two terms meet and `shift` is reduced.
pub(super) fn spread(g: &[u64], shift: u64, stride: u64, cycle: usize) -> Result<Vec<u64>> {
    let (mut f, modulus) = (try_filled(0, cycle)?, Modulus::nonzero(cycle as u64));
    let (mut degree, stride) = (shift, modulus.reduce(stride));
    for &value in g {
        f[degree as usize] = value;
        degree = modulus.add(degree, stride);
    }
    Ok(f)
}
