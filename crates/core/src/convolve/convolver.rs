//! Products and powers modulo any 64-bit number.

use super::cost;
use super::power::{self, Power, Route, Size};
use super::product::{Plan, Product, Shape};
use super::ring::Ring;
use super::workspace::Workspace;
use crate::job::{Estimate, Job};
use crate::modular::Modulus;
use crate::simd::Isa;
use crate::{Options, Result};

/// Multiplies polynomials modulo any number from 1 to 2^64 − 1, prime or not.
///
/// A polynomial is its coefficients, the constant first; they need not be reduced. A convolver
/// keeps its tables, buffers and threads, so use one for many products. 998244353 is the fastest
/// modulus: the others take two to six transforms where it takes one.
///
/// # Errors
/// Besides those that each method names, any may meet those of its [`Options`], and
/// [`Error::TooLarge`](crate::Error::TooLarge) where a product of dense polynomials has more than
/// 2^26 coefficients before it wraps round.
///
/// ```
/// use castout_core::Convolver;
///
/// let mut convolver = Convolver::new(1_000_000_007)?;
/// assert_eq!(convolver.linear(&[1, 2, 3], &[4, 5])?, [4, 13, 22, 15]);
/// # Ok::<(), castout_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Convolver {
    pub(super) ring: Ring,
    options: Options,
    pub(super) workspace: Option<Workspace>,
    /// Overrides the choice of route, for tests and benchmarks.
    pub(super) forced_route: Option<Route>,
}

impl Convolver {
    /// A convolver for coefficients modulo `modulus`. It allocates nothing until it is used.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus).
    pub fn new(modulus: u64) -> Result<Self> {
        let ring = Ring {
            q: Modulus::new(modulus)?,
            forced: None,
        };
        Ok(Self {
            ring,
            options: Options::new(),
            workspace: None,
            forced_route: None,
        })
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

    /// a·b: `a.len() + b.len() − 1` coefficients, or none if either is empty. O(n log n) for n
    /// coefficients.
    ///
    /// ```
    /// let mut convolver = castout_core::Convolver::new(7)?;
    /// assert_eq!(convolver.linear(&[1, 1], &[1, 6])?, [1, 0, 6]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn linear(&mut self, a: &[u64], b: &[u64]) -> Result<Vec<u64>> {
        match cost::product_len(a.len(), b.len(), usize::MAX) {
            0 => Ok(Vec::new()),
            len => self.cyclic(a, b, len),
        }
    }

    /// a·b modulo x^`len` − 1: `len` coefficients, where degrees add modulo `len`. Either operand
    /// may be longer or shorter than that. O(`len` log `len`), after reading the operands.
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus) if `len` is 0.
    ///
    /// ```
    /// let mut convolver = castout_core::Convolver::new(100)?;
    /// assert_eq!(convolver.cyclic(&[1, 2, 3], &[4, 5], 3)?, [19, 13, 22]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn cyclic(&mut self, a: &[u64], b: &[u64], len: usize) -> Result<Vec<u64>> {
        Modulus::new(len as u64)?;
        let product = Product::new(self.isa()?, self.ring, a, b, len)?;
        let mut job = Job::start(&self.options, product.estimate(), None)?;
        product.run(
            &mut job,
            Workspace::in_slot(&mut self.workspace, &self.options)?,
        )
    }

    /// `base`^`exponent` modulo x^`len` − 1, as `len` coefficients; any base to the power 0 is 1.
    /// O(`len` log `len` · log `exponent`), and much quicker than as many calls of
    /// [`cyclic`](Self::cyclic).
    ///
    /// # Errors
    /// [`Error::ZeroModulus`](crate::Error::ZeroModulus) if `len` is 0.
    ///
    /// ```
    /// // Subsets of 10 things, by their size modulo 3.
    /// let mut convolver = castout_core::Convolver::new(998_244_353)?;
    /// assert_eq!(convolver.cyclic_power(&[1, 1], 10, 3)?, [341, 341, 342]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn cyclic_power(&mut self, base: &[u64], exponent: u64, len: usize) -> Result<Vec<u64>> {
        Modulus::new(len as u64)?;
        let power = Power::new(self.isa()?, self.ring, base, exponent, len)?;
        let mut job = Job::start(&self.options, power.estimate().cold(), None)?;
        power.run(
            &mut job,
            Workspace::in_slot(&mut self.workspace, &self.options)?,
            self.forced_route,
        )
    }

    /// `base`^`exponent` in full: (`base.len()` − 1)·`exponent` + 1 coefficients. Any base to the
    /// power 0 is `[1]`, and any other power of `[]` is `[]`. O(n log n) for n coefficients.
    ///
    /// ```
    /// let mut convolver = castout_core::Convolver::new(998_244_353)?;
    /// assert_eq!(convolver.linear_power(&[1, 1], 4)?, [1, 4, 6, 4, 1]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn linear_power(&mut self, base: &[u64], exponent: u64) -> Result<Vec<u64>> {
        if base.is_empty() && exponent > 0 {
            return Ok(Vec::new());
        }
        self.cyclic_power(base, exponent, power_len(base.len(), exponent))
    }

    /// The first `len` coefficients of `base`^`exponent`, which is that power modulo x^`len`. Any
    /// base to the power 0 is 1. O(`len` log `len` · log `exponent`).
    ///
    /// ```
    /// // The ways to choose 0 to 3 things from a million.
    /// let mut convolver = castout_core::Convolver::new(u64::MAX)?;
    /// let ways = convolver.truncated_power(&[1, 1], 1_000_000, 4)?;
    /// assert_eq!(ways, [1, 1_000_000, 499_999_500_000, 166_666_166_667_000_000]);
    /// # Ok::<(), castout_core::Error>(())
    /// ```
    pub fn truncated_power(&mut self, base: &[u64], exponent: u64, len: usize) -> Result<Vec<u64>> {
        let base = &base[..base.len().min(len)];
        if power_len(base.len(), exponent) <= len {
            return self.cyclic_power(base, exponent, len);
        } else if len == 0 {
            return Ok(Vec::new());
        }
        // Square and multiply: each step is whether it squares, and the length of its product.
        let (mut steps, mut held) = (Vec::new(), base.len());
        let mut estimate = Estimate::default();
        for bit in (0..exponent.ilog2()).rev() {
            let kinds = [true, false].into_iter();
            for squares in kinds.take(1 + (exponent >> bit & 1) as usize) {
                let other = if squares { held } else { base.len() };
                let whole = cost::product_len(held, other, usize::MAX);
                estimate = estimate.then(self.product_estimate(held, other, whole));
                steps.push((squares, whole));
                held = whole.min(len);
            }
        }
        let estimate = estimate + Estimate::memory(16.0 * len as f64);
        let mut job = Job::start(&self.options, estimate.cold(), None)?;
        let mut power = base.to_vec();
        for (squares, whole) in steps {
            let other = if squares { &power } else { base };
            power = self.cyclic_within(&mut job, &power, other, whole)?;
            power.truncate(len);
        }
        Ok(power)
    }

    /// What [`Self::cyclic_within`] costs at most, its result included, for any sizes.
    pub(crate) fn product_estimate(&self, a_len: usize, b_len: usize, len: usize) -> Estimate {
        let shape = |n: usize| Shape {
            len: n.min(len),
            terms: n.min(len),
            bound: self.ring.q.get() - 1,
        };
        Plan::new(self.ring, shape(a_len), shape(b_len), len).estimate
    }

    /// What [`Self::cyclic_power_within`] costs at most, its result included, for any sizes.
    pub(crate) fn power_estimate(&self, base_len: usize, exponent: u64, len: usize) -> Estimate {
        let base = Size {
            len: base_len,
            terms: base_len,
        };
        power::estimate(self.ring, base, exponent, len.max(1))
    }

    /// [`Self::cyclic`] as a part of a job, which it advances. `len` is not 0.
    pub(crate) fn cyclic_within(
        &mut self,
        job: &mut Job,
        a: &[u64],
        b: &[u64],
        len: usize,
    ) -> Result<Vec<u64>> {
        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        Product::new(workspace.isa, self.ring, a, b, len)?.run(job, workspace)
    }

    /// [`Self::cyclic_power`] as a part of a job, which it advances. `len` is not 0.
    pub(crate) fn cyclic_power_within(
        &mut self,
        job: &mut Job,
        base: &[u64],
        exponent: u64,
        len: usize,
    ) -> Result<Vec<u64>> {
        let workspace = Workspace::in_slot(&mut self.workspace, &self.options)?;
        Power::new(workspace.isa, self.ring, base, exponent, len)?.run(
            job,
            workspace,
            self.forced_route,
        )
    }

    fn isa(&self) -> Result<Isa> {
        Isa::new(self.options.backend)
    }
}

/// The coefficients of a whole power, or `usize::MAX` if they are more.
fn power_len(base_len: usize, exponent: u64) -> usize {
    let degree = base_len.saturating_sub(1) as u128 * u128::from(exponent);
    usize::try_from(degree + 1).unwrap_or(usize::MAX)
}
