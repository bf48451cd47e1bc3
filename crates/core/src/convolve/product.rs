//! Planning and forming one product.

use super::cost::{self, Method};
use super::operand::Operand;
use super::ring::Ring;
use super::schoolbook;
use super::workspace::Workspace;
use crate::Result;
use crate::job::{Estimate, Job};
use crate::memory::try_padded;
use crate::ntt::ROW;
use crate::simd::Isa;

/// What the plan needs to know of an [`Operand`].
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub len: usize,
    pub terms: usize,
    pub bound: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub method: Method,
    pub primes: usize,
    pub estimate: Estimate,
}

impl Plan {
    pub fn new(ring: Ring, a: Shape, b: Shape, cycle: usize) -> Self {
        let primes = ring.primes(a.bound, b.bound, a.terms.min(b.terms));
        let by_schoolbook = cost::schoolbook(
            ring.q,
            a.terms,
            b.terms,
            cost::product_len(a.len, b.len, cycle),
        );
        let by_transform =
            cost::transform(cost::points(a.len, b.len, cycle, ROW) as f64, primes, 3, 2);
        let is_zero = a.terms == 0 || b.terms == 0;
        let forced = is_zero.then_some(Method::Schoolbook).or(ring.forced);
        let (method, work) = cost::choose(forced, by_schoolbook, by_transform);
        Self {
            method,
            primes,
            estimate: work
                + Estimate {
                    nanos: cycle as f64,
                    bytes: 8.0 * cycle as f64,
                },
        }
    }
}

/// a·b modulo x^cycle − 1.
pub(super) struct Product<'a> {
    ring: Ring,
    a: Operand<'a>,
    /// `None` for a square, which takes one transform less.
    b: Option<Operand<'a>>,
    cycle: usize,
    pub plan: Plan,
}

impl<'a> Product<'a> {
    pub fn new(isa: Isa, ring: Ring, a: &'a [u64], b: &'a [u64], cycle: usize) -> Result<Self> {
        let b = (a != b).then_some(b);
        // The transform's own prime takes any values, so dense operands need not be read twice.
        if ring.is_transform_prime() && a.len().max(b.map_or(0, <[_]>::len)) <= cycle {
            let product = Self::of(ring, Operand::sampled(a), b.map(Operand::sampled), cycle);
            if product.plan.method == Method::Transform {
                return Ok(product);
            }
        }
        let operand = |values| Operand::new(isa, ring.q, values, cycle);
        Ok(Self::of(
            ring,
            operand(a)?,
            b.map(operand).transpose()?,
            cycle,
        ))
    }

    fn of(ring: Ring, a: Operand<'a>, b: Option<Operand<'a>>, cycle: usize) -> Self {
        let shape = |x: &Operand<'_>| Shape {
            len: x.len(),
            terms: x.terms,
            bound: x.bound,
        };
        let plan = Plan::new(ring, shape(&a), shape(b.as_ref().unwrap_or(&a)), cycle);
        Self {
            ring,
            a,
            b,
            cycle,
            plan,
        }
    }

    /// What it costs as a job of its own.
    pub fn estimate(&self) -> Estimate {
        let copies = self.a.copied() + self.b.as_ref().map_or(0.0, Operand::copied);
        let len = cost::product_len(
            self.a.len(),
            self.b.as_ref().unwrap_or(&self.a).len(),
            self.cycle,
        );
        // A product that is shorter than its cycle is copied to be padded.
        let padding = if len < self.cycle {
            8.0 * len as f64
        } else {
            0.0
        };
        let printing = Estimate::time(cost::PRINT * self.cycle as f64);
        (self.plan.estimate + Estimate::memory(copies + padding)).cold() + printing
    }

    pub fn run(self, job: &mut Job, workspace: &mut Workspace) -> Result<Vec<u64>> {
        let Self {
            ring,
            a,
            b,
            cycle,
            plan,
        } = self;
        let other = b.as_ref().unwrap_or(&a);
        if plan.method == Method::Schoolbook {
            return try_padded(schoolbook::product(job, ring.q, &a, other, cycle)?, cycle);
        }
        let points = workspace.points(a.len(), other.len(), cycle);
        let mut arithmetic =
            workspace.arithmetic(plan.primes, points, 1 + usize::from(b.is_some()), 1)?;
        let product = arithmetic.workers.run(|| {
            // Each operand is transformed while the cache still has it.
            let mut points_of = |operand: &Operand<'_>| {
                let mut residues = arithmetic.load(&operand.values);
                arithmetic.forward(&mut residues, points);
                residues
            };
            let (other, mut product) = (b.as_ref().map(&mut points_of), points_of(&a));
            arithmetic.multiply(&mut product, other.as_ref(), cycle);
            product
        });
        job.advance(plan.estimate.nanos)?;
        try_padded(arithmetic.unload(product, ring.q)?, cycle)
    }
}
