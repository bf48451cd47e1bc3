//! A caller's coefficients, brought into the form that the methods expect.

use std::borrow::Cow;

use crate::Result;
use crate::memory::try_filled;
use crate::modular::Modulus;
use crate::simd::Isa;

/// A polynomial no longer than its cycle and with no trailing zeros. Its coefficients are reduced
/// and all counted, unless it is [`sampled`](Self::sampled).
#[derive(Debug, Default)]
pub(super) struct Operand<'a> {
    pub values: Cow<'a, [u64]>,
    /// How many values are not 0.
    pub terms: usize,
    /// No value is larger.
    pub bound: u64,
}

impl<'a> Operand<'a> {
    /// Copies `values` only if they have to change.
    pub fn new(
        isa: Isa,
        q: Modulus,
        values: impl Into<Cow<'a, [u64]>>,
        cycle: usize,
    ) -> Result<Self> {
        let mut values = values.into();
        let (terms, bits, unreduced) = isa.run(
            #[inline(always)]
            || {
                values
                    .iter()
                    .fold((0, 0, 0), |(terms, bits, unreduced), &value| {
                        (
                            terms + usize::from(value != 0),
                            bits | value,
                            unreduced | u64::from(value >= q.get()),
                        )
                    })
            },
        );
        let len = trimmed(&values).len();
        if unreduced != 0 || len > cycle {
            let mut wrapped = try_filled(0, len.min(cycle))?;
            for lap in values[..len].chunks(cycle) {
                for (sum, &value) in wrapped.iter_mut().zip(lap) {
                    *sum = q.add(*sum, q.reduce(value));
                }
            }
            return Self::new(isa, q, wrapped, cycle);
        }
        match &mut values {
            Cow::Borrowed(values) => *values = &values[..len],
            Cow::Owned(values) => values.truncate(len),
        }
        Ok(Self {
            values,
            terms,
            bound: bits.min(q.get() - 1),
        })
    }

    /// The values as they are, which may be unreduced: only for a transform modulo its own prime.
    ///
    /// Only the first 8√n values are counted for `terms`. A low count favours the schoolbook
    /// product, so a transform that wins even then is the right choice. Two dense operands always
    /// have enough terms in the sample for it to win.
    pub fn sampled(values: &'a [u64]) -> Self {
        let values = trimmed(values);
        let sample = &values[..values.len().min(8 * values.len().isqrt())];
        Self {
            values: values.into(),
            terms: sample.iter().filter(|&&value| value != 0).count(),
            bound: u64::MAX,
        }
    }

    /// The bytes of its copy, if it needed one.
    pub fn copied(&self) -> f64 {
        match &self.values {
            Cow::Borrowed(_) => 0.0,
            Cow::Owned(values) => 8.0 * values.capacity() as f64,
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }
}

fn trimmed(values: &[u64]) -> &[u64] {
    let last = values.iter().rposition(|&value| value != 0);
    &values[..last.map_or(0, |last| last + 1)]
}
