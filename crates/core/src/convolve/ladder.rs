//! Running an addition chain on polynomials, so that no value is transformed twice.

use super::chain::Chain;
use super::cost::{self, Method};
use super::operand::Operand;
use super::residues::{Arithmetic, Residues};
use super::workspace::Workspace;
use super::{Ring, schoolbook};
use crate::Result;
use crate::job::{Estimate, Job};
use crate::workers::Race;

/// The most polynomials that a chain is expected to hold at once.
pub(super) const HELD: u32 = 5;

/// How long the threads work between two reports of progress, which the caller's thread makes.
const STRETCH_NANOS: f64 = 1e8;

/// What the chain asks of one of its values.
#[derive(Clone, Copy, Default)]
struct Rung {
    len: usize,
    /// The points of the product that makes it.
    product_points: usize,
    /// The most points that any product will read.
    points: usize,
    /// The last value that is made from it.
    last_use: usize,
}

/// A chain on polynomials modulo x^cycle − 1.
pub(super) struct Ladder<'a> {
    ring: Ring,
    chain: &'a Chain,
    cycle: usize,
    primes: usize,
    rungs: Vec<Rung>,
    /// The values that were given or made by the schoolbook, until they are finished with.
    plain: Vec<Operand<'a>>,
}

/// The length of each value of `chain`, from those of its inputs.
pub(super) fn lengths(chain: &Chain, mut lengths: Vec<usize>, cycle: usize) -> Vec<usize> {
    for &[a, b] in &chain.products {
        lengths.push(cost::product_len(lengths[a], lengths[b], cycle));
    }
    lengths
}

impl<'a> Ladder<'a> {
    pub fn new(
        workspace: &Workspace,
        ring: Ring,
        chain: &'a Chain,
        inputs: Vec<Operand<'a>>,
        cycle: usize,
    ) -> Self {
        let lengths = lengths(chain, inputs.iter().map(Operand::len).collect(), cycle);
        let mut rungs: Vec<_> = lengths
            .iter()
            .map(|&len| Rung {
                len,
                ..Rung::default()
            })
            .collect();
        for (&[a, b], result) in chain.products.iter().zip(chain.inputs..) {
            let points = workspace.points(lengths[a], lengths[b], cycle);
            rungs[result].product_points = points;
            for operand in [a, b] {
                rungs[operand].points = rungs[operand].points.max(points);
                rungs[operand].last_use = result;
            }
        }
        let primes = ring.primes(
            ring.q.get() - 1,
            ring.q.get() - 1,
            lengths[lengths.len() - 1],
        );
        Self {
            ring,
            chain,
            cycle,
            primes,
            rungs,
            plain: inputs,
        }
    }

    /// The last value, without trailing padding. Early values are often short or sparse, so the
    /// schoolbook goes as far as it is the cheaper.
    pub fn climb(mut self, job: &mut Job, workspace: &mut Workspace) -> Result<Vec<u64>> {
        for (&[a, b], result) in self.chain.products.iter().zip(self.chain.inputs..) {
            let (x, y) = (&self.plain[a], &self.plain[b]);
            let by_schoolbook =
                cost::schoolbook(self.ring.q, x.terms, y.terms, self.rungs[result].len);
            let by_transform = self.estimate(workspace.points(x.len(), y.len(), self.cycle));
            if self.ring.method(by_schoolbook, by_transform) == Method::Transform {
                return self.climb_by_transform(job, workspace);
            }
            let product = schoolbook::product(job, self.ring.q, x, y, self.cycle)?;
            for spent in [a, b]
                .into_iter()
                .filter(|&operand| self.rungs[operand].last_use == result)
            {
                self.plain[spent] = Operand::default();
            }
            self.plain.push(Operand::new(
                workspace.isa,
                self.ring.q,
                product,
                self.cycle,
            )?);
        }
        Ok(self.plain.pop().unwrap_or_default().values.into_owned())
    }

    fn climb_by_transform(mut self, job: &mut Job, workspace: &mut Workspace) -> Result<Vec<u64>> {
        let (first, last) = (self.plain.len(), self.rungs.len() - 1);
        let points = self.rungs.iter().map(|rung| rung.points).max().unwrap_or(0);
        let products = self.rungs[first..]
            .iter()
            .filter(|rung| 2 * rung.product_points > points)
            .count();
        let mut arithmetic =
            workspace.arithmetic(self.primes, points, self.chain.most_held(), products)?;
        let mut held = Vec::with_capacity(last);
        for (plain, rung) in self.plain.drain(..).zip(&self.rungs) {
            held.push((rung.last_use >= first).then(|| {
                let mut residues = arithmetic.load(&plain.values);
                // Modulo a composite number, a product's leading terms can vanish.
                residues.pad(rung.len);
                arithmetic.forward(&mut residues, rung.points);
                residues
            }));
        }
        let (workers, mut race) = (arithmetic.workers, Race::default());
        let stretch = if workers.is_parallel() {
            STRETCH_NANOS
        } else {
            0.0
        };
        while held.len() <= last {
            let mut nanos = 0.0;
            workers.run(|| {
                while held.len() <= last && nanos <= stretch {
                    let cost = self.estimate(self.rungs[held.len()].product_points).nanos;
                    race.step(workers, cost, |workers| {
                        arithmetic.workers = workers;
                        self.step(&mut arithmetic, &mut held);
                    });
                    nanos += cost;
                }
            });
            job.advance(nanos)?;
        }
        let power = held.pop().flatten().expect("the last value was just made");
        arithmetic.unload(power, self.ring.q)
    }

    /// Makes the next value over an operand that is finished with, or else over a copy. All but the
    /// last are held as points.
    fn step<'w>(&self, arithmetic: &mut Arithmetic<'w>, held: &mut Vec<Option<Residues<'w>>>) {
        let result = held.len();
        let is_spent = |operand: usize| self.rungs[operand].last_use == result;
        let [a, b] = self.chain.products[result - self.chain.inputs];
        let [a, b] = if is_spent(a) { [a, b] } else { [b, a] };
        let points = self.rungs[result].product_points;
        let product = if is_spent(a) {
            held[a].take()
        } else {
            held[a].as_ref().map(|a| arithmetic.duplicate(a, points))
        };
        let mut product = product.expect("a value is held until its last use");
        arithmetic.multiply(
            &mut product,
            held[b].as_ref().filter(|_| a != b),
            self.cycle,
        );
        if let Some(spent) = held[b].take_if(|_| is_spent(b)) {
            arithmetic.recycle(spent);
        }
        if result + 1 < self.rungs.len() {
            if !self.ring.is_transform_prime() {
                arithmetic.reduce(&mut product, self.ring.q);
            }
            arithmetic.forward(&mut product, self.rungs[result].points);
        }
        held.push(Some(product));
    }

    fn estimate(&self, points: usize) -> Estimate {
        cost::transform(points as f64, self.primes, 2, HELD)
    }
}
