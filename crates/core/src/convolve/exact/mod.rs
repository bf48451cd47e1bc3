//! Exact products of polynomials with signed coefficients of any size.

mod decimal;
mod kronecker;
mod operand;
pub(super) mod plan;

use dashu_int::IBig;

use super::cost::{self, Method};
use super::workspace::Workspace;
use crate::job::{Estimate, Job};
use crate::memory::try_filled;
use crate::modular::Modulus;
use crate::{Integer, Options, Result};
use decimal::Groups;
use operand::Operand;
use plan::{Shape, packing, plan, result_size};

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
    /// Overrides the choice of method, for tests and benchmarks.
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
        let (a, b) = (Operand::new(a, len), Operand::new(b, len));
        let (filled, bits) = result_size(a.shape, b.shape, len);
        let work = plan(a.shape, b.shape, len).1 + a.copied() + b.copied();
        let estimate = work.cold().then(Integer::printing(bits).repeated(filled));
        let mut job = Job::start(&self.options, estimate, None)?;
        self.product(&mut job, &a, &b, len)
    }

    /// [`Self::cyclic`] for the command line, which only prints: for each coefficient, whether it
    /// is negative, and its magnitude in base 10^9 from the lowest group. They are read out of the
    /// transform's own memory. `None` unless this is a dense product of single words.
    #[doc(hidden)]
    pub fn cyclic_in_decimal<'a>(
        &'a mut self,
        a: &[Integer],
        b: &[Integer],
        len: usize,
    ) -> Result<Option<impl Iterator<Item = (bool, Groups)> + use<'a>>> {
        Modulus::new(len as u64)?;
        let (a, b) = (Operand::new(a, len), Operand::new(b, len));
        if self.method(&a, &b, len) == Method::Schoolbook || packing(a.shape, b.shape).0 > 1.0 {
            return Ok(None);
        }
        let estimate = (plan::in_decimal(a.shape, b.shape, len) + a.copied() + b.copied()).cold();
        let mut job = Job::start(&self.options, estimate, None)?;
        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        let (arithmetic, product) = kronecker::residues(workspace, &a, &b, len)?;
        job.advance(estimate.nanos)?;
        Ok(Some(decimal::coefficients(arithmetic, product, len)))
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
        self.product(job, &Operand::new(a, len), &Operand::new(b, len), len)
    }

    fn product(
        &mut self,
        job: &mut Job,
        a: &Operand<'_>,
        b: &Operand<'_>,
        len: usize,
    ) -> Result<Vec<Integer>> {
        let nanos = plan(a.shape, b.shape, len).1.nanos;
        if self.method(a, b, len) == Method::Schoolbook {
            return schoolbook(job, &a.values, &b.values, len, nanos / a.shape.terms as f64);
        }
        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        let product = kronecker::product(workspace, a, b, len)?;
        job.advance(nanos)?;
        Ok(product)
    }

    fn method(&self, a: &Operand<'_>, b: &Operand<'_>, len: usize) -> Method {
        match a.shape.terms.min(b.shape.terms) {
            0 => Method::Schoolbook,
            _ => self.forced.unwrap_or(plan(a.shape, b.shape, len).0),
        }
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
