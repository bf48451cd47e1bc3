//! Planning a cyclic power.

use super::chain::Chain;
use super::evaluator::{self, Evaluator};
use super::operand::Operand;
use super::ring::Ring;
use super::support::{self, Support};
use super::workspace::Workspace;
use super::{chirp, cost};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_padded;
use crate::ntt::ROW;
use crate::simd::Isa;

/// How a power is formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// An addition chain for the exponent.
    Chain,
    /// Modulo a prime p, f(x)^p = f(x^p), so one chain serves all the exponent's base-p digits.
    Frobenius,
    /// See [`chirp`].
    Chirp,
}

/// A polynomial's length, and at most how many of its coefficients are not 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Size {
    pub len: usize,
    pub terms: usize,
}

impl Size {
    /// A bound for the polynomial's power.
    fn raised(self, exponent: u64, cycle: usize) -> Self {
        let degree = (self.len.max(1) as u64 - 1).saturating_mul(exponent);
        let len = degree.min(cycle as u64 - 1) as usize + 1;
        let terms = self
            .terms
            .saturating_pow(exponent.min(usize::BITS.into()) as u32)
            .min(len);
        Self { len, terms }
    }
}

/// base^exponent modulo x^cycle − 1.
pub(super) struct Power<'a> {
    ring: Ring,
    base: Operand<'a>,
    exponent: u64,
    cycle: usize,
    /// With a support, `base` and `cycle` are those of the narrowed polynomial.
    support: Option<Support>,
    len: usize,
}

impl<'a> Power<'a> {
    pub fn new(isa: Isa, ring: Ring, base: &'a [u64], exponent: u64, len: usize) -> Result<Self> {
        let (base, exponent) = if exponent == 0 {
            (&[1][..], 1)
        } else {
            (base, exponent)
        };
        let (mut base, mut cycle) = (Operand::new(isa, ring.q, base, len)?, len);
        let support = Support::of(&base.values, cycle).filter(|_| exponent > 1);
        if let Some(support) = support {
            cycle = support.cycle();
            base = Operand::new(isa, ring.q, support.narrow(&base.values)?, cycle)?;
        }
        Ok(Self {
            ring,
            base,
            exponent,
            cycle,
            support,
            len,
        })
    }

    fn base_size(&self) -> Size {
        Size {
            len: self.base.len(),
            terms: self.base.terms,
        }
    }

    pub fn estimate(&self) -> Estimate {
        let widened = if self.support.is_some() {
            self.len as f64
        } else {
            0.0
        };
        estimate(self.ring, self.base_size(), self.exponent, self.cycle)
            + Estimate {
                nanos: widened,
                bytes: 8.0 * widened + self.base.copied(),
            }
    }

    /// The cheapest route, or the `forced` one where it applies, with its chain.
    pub fn plan(&self, forced: Option<Route>) -> (Route, Option<Chain>) {
        let (ring, cycle) = (self.ring, self.cycle);
        let is_allowed =
            |route| ring.is_transform_prime() && forced.is_none_or(|forced| forced == route);
        let by_chain = chain_estimate(ring, self.base_size(), self.exponent, cycle).nanos;
        if is_allowed(Route::Chirp)
            && chirp::applies(cycle)
            && (forced.is_some() || chirp::estimate(cycle, self.exponent).nanos < by_chain)
        {
            return (Route::Chirp, None);
        }
        // Searching for a short chain pays in proportion to the cost of the power. Each doubling of
        // the effort saves about a fifth of a product, and less after some dozens of tries.
        let effort = (by_chain / 1e4).sqrt().min(2000.0) as usize;
        let single = Chain::new(&[self.exponent], effort);
        if is_allowed(Route::Frobenius)
            && self.exponent >= ring.q.get()
            && (cycle as u64) < ring.q.get()
        {
            let (lengths, digits): (_, Vec<_>) = self
                .digits()
                .map(|(place, digit)| (if place == 1 { self.base.len() } else { cycle }, digit))
                .unzip();
            let joint = Chain::new(&digits, effort);
            let work = |chain, inputs| {
                evaluator::lengths(chain, inputs, cycle)
                    .iter()
                    .map(|&len| len as f64)
                    .sum::<f64>()
            };
            if forced.is_some() || work(&joint, lengths) < work(&single, vec![self.base.len()]) {
                return (Route::Frobenius, Some(joint));
            }
        }
        (Route::Chain, Some(single))
    }

    /// The exponent's non-zero digits in base q, each after its place value.
    fn digits(&self) -> impl Iterator<Item = (u64, u64)> {
        let (q, exponent) = (self.ring.q.get(), self.exponent);
        let places = std::iter::successors(Some(1u64), move |place| place.checked_mul(q));
        places
            .map(move |place| (place, exponent / place % q))
            .filter(|&(_, digit)| digit != 0)
    }

    pub fn run(
        self,
        job: &mut Job,
        workspace: &mut Workspace,
        forced: Option<Route>,
    ) -> Result<Vec<u64>> {
        if self.base.terms == 0 {
            return try_padded(Vec::new(), self.len);
        }
        let (ring, cycle) = (self.ring, self.cycle);
        let power = match self.plan(forced) {
            (Route::Frobenius, Some(chain)) => {
                let image = |(place, _)| {
                    let spread = support::spread(&self.base.values, 0, place, cycle)?;
                    Operand::new(workspace.isa, ring.q, spread, cycle)
                };
                let inputs = self.digits().map(image).collect::<Result<_>>()?;
                Evaluator::new(workspace, ring, &chain, inputs, cycle).run(job, workspace)?
            }
            (_, Some(chain)) => Evaluator::new(workspace, ring, &chain, vec![self.base], cycle)
                .run(job, workspace)?,
            (_, None) => {
                let power = chirp::power(workspace, &self.base, self.exponent, cycle)?;
                job.advance(chirp::estimate(cycle, self.exponent).nanos)?;
                power
            }
        };
        match self.support {
            Some(support) => support.widen(&power, self.exponent),
            None => try_padded(power, self.len),
        }
    }
}

/// What a power should cost at most, from its sizes alone.
pub(super) fn estimate(ring: Ring, base: Size, exponent: u64, cycle: usize) -> Estimate {
    let images = if ring.is_transform_prime() && exponent >= ring.q.get() {
        3.0
    } else {
        0.0
    };
    chain_estimate(ring, base, exponent, cycle)
        + Estimate {
            nanos: cycle as f64,
            bytes: 8.0 * (1.0 + images) * cycle as f64,
        }
}

/// A chain has a squaring for each bit of the exponent, and one other product for about every three
/// bits.
fn chain_estimate(ring: Ring, base: Size, exponent: u64, cycle: usize) -> Estimate {
    let (mut total, mut last) = (Estimate::default(), <(Size, Estimate)>::default());
    for bit in (0..exponent.max(1).ilog2()).rev() {
        let size @ Size { len, terms } = base.raised((exponent >> bit).div_ceil(2), cycle);
        if size != last.0 {
            let primes = ring.primes(ring.q.get() - 1, ring.q.get() - 1, len);
            let by_transform = cost::transform(
                cost::points(len, len, cycle, ROW) as f64,
                primes,
                2,
                evaluator::MAX_HELD,
            );
            let mut by_schoolbook = cost::schoolbook(ring.q, terms, terms, len);
            by_schoolbook.bytes *= f64::from(evaluator::MAX_HELD);
            last = (size, cost::choose(None, by_schoolbook, by_transform).1);
        }
        total = total.then(last.1);
    }
    total.repeated(if exponent.is_power_of_two() { 1.0 } else { 1.3 })
}
