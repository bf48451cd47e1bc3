//! Exact products of polynomials with signed coefficients of any size.

mod kronecker;
pub(super) mod plan;

use std::borrow::Cow;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::cost::{self, Method};
use super::workspace::Workspace;
use crate::job::{Estimate, Job, try_filled};
use crate::modular::Modulus;
use crate::{Integer, Options, Result};
use plan::{Shape, plan, result_size};

/// Multiplies polynomials over the whole numbers, with no rounding and no overflow.
///
/// It keeps its tables as a [`Convolver`](crate::Convolver) does, and fails in the same ways. Its
/// limit of 2^26 counts the product's machine words.
///
/// ```
/// use castout_core::{ExactConvolver, Integer};
///
/// let f = [1, -1, 1].map(Integer::from);
/// assert_eq!(ExactConvolver::new().linear(&f, &f)?, [1, -2, 3, -2, 1].map(Integer::from));
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct ExactConvolver {
    options: Options,
    pub(super) workspace: Option<Workspace>,
    /// Only tests set it.
    pub(super) forced: Option<Method>,
}

impl ExactConvolver {
    /// A convolver with the default options. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same convolver with these options, and without what it had kept.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self {
            options,
            workspace: None,
            ..self
        }
    }

    /// a·b: `a.len() + b.len() − 1` coefficients, or none if either is empty. O(n log n), where n
    /// is that many times the words of the largest coefficient.
    ///
    /// ```
    /// use castout_core::{ExactConvolver, Integer};
    ///
    /// let large = [Integer::from(u64::MAX)];
    /// let square = ExactConvolver::new().linear(&large, &large)?;
    /// assert_eq!(square, ["2^128-2^65+1".parse()?]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn linear(&mut self, a: &[Integer], b: &[Integer]) -> Result<Vec<Integer>> {
        match cost::product_len(a.len(), b.len(), usize::MAX) {
            0 => Ok(Vec::new()),
            len => self.cyclic(a, b, len),
        }
    }

    /// a·b modulo x^`len` − 1: `len` coefficients, at the cost of [`linear`](Self::linear) for
    /// operands no longer than that.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus) if `len` is 0.
    ///
    /// ```
    /// use castout_core::{ExactConvolver, Integer};
    ///
    /// let f = [1, -1].map(Integer::from);
    /// assert_eq!(ExactConvolver::new().cyclic(&f, &f, 2)?, [2, -2].map(Integer::from));
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn cyclic(&mut self, a: &[Integer], b: &[Integer], len: usize) -> Result<Vec<Integer>> {
        Modulus::new(len as u64)?;
        let (a, b) = (wrapped(a, len), wrapped(b, len));
        let (a_shape, b_shape) = (Shape::of(&a), Shape::of(&b));
        let (filled, bits) = result_size(a_shape, b_shape, len);
        let work = plan(a_shape, b_shape, len).1 + Estimate::memory(copied(&a) + copied(&b));
        let estimate = work.cold().then(Integer::printing(bits).repeated(filled));
        let mut job = Job::start(&self.options, estimate, None)?;
        self.cyclic_within(&mut job, &a, &b, len)
    }

    /// What [`Self::cyclic_within`] costs when the result's coefficients have up to `bits` bits.
    pub(crate) fn product_estimate(a_len: usize, b_len: usize, len: usize, bits: f64) -> Estimate {
        let shape = |n: usize| Shape::dense(n.min(len), bits / 2.0);
        plan(shape(a_len), shape(b_len), len).1
    }

    /// [`Self::cyclic`] as a part of a job, which it advances. `len` is not 0.
    pub(crate) fn cyclic_within(
        &mut self,
        job: &mut Job,
        a: &[Integer],
        b: &[Integer],
        len: usize,
    ) -> Result<Vec<Integer>> {
        let (a, b) = (wrapped(a, len), wrapped(b, len));
        let (a_shape, b_shape) = (Shape::of(&a), Shape::of(&b));
        let (method, estimate) = plan(a_shape, b_shape, len);
        if self.forced.unwrap_or(method) == Method::Schoolbook
            || a_shape.terms.min(b_shape.terms) == 0
        {
            return schoolbook(job, &a, &b, len, estimate.nanos / a_shape.terms as f64);
        }

        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        let product = kronecker::product(workspace, (&a, a_shape), (&b, b_shape), len)?;
        job.advance(estimate.nanos)?;
        Ok(product)
    }
}

fn wrapped(values: &[Integer], cycle: usize) -> Cow<'_, [Integer]> {
    let Some((first, rest)) = values
        .split_at_checked(cycle)
        .filter(|(_, rest)| !rest.is_empty())
    else {
        return Cow::Borrowed(values);
    };
    let mut sums = first.to_vec();
    for lap in rest.chunks(cycle) {
        sums.iter_mut()
            .zip(lap)
            .for_each(|(sum, value)| sum.0 += &value.0);
    }
    Cow::Owned(sums)
}

/// The bytes of an operand that had to be copied.
#[expect(clippy::ptr_arg, reason = "it matters which kind it is")]
fn copied(values: &Cow<'_, [Integer]>) -> f64 {
    let bytes = |value: &Integer| Integer::bytes(value.0.bit_len() as f64);
    match values {
        Cow::Borrowed(_) => 0.0,
        Cow::Owned(values) => values.iter().map(bytes).sum(),
    }
}

fn schoolbook(
    job: &mut Job,
    a: &[Integer],
    b: &[Integer],
    cycle: usize,
    row_nanos: f64,
) -> Result<Vec<Integer>> {
    fn terms(values: &[Integer]) -> impl Iterator<Item = (usize, &IBig)> {
        values
            .iter()
            .map(|value| &value.0)
            .enumerate()
            .filter(|(_, value)| !value.is_zero())
    }
    let (mut sums, b_terms) = (
        try_filled(Integer::default(), cycle)?,
        Vec::from_iter(terms(b)),
    );
    for (i, a) in terms(a) {
        for &(j, b) in &b_terms {
            sums[(i + j) % cycle].0 += a * b;
        }
        job.advance(row_nanos)?;
    }
    Ok(sums)
}
