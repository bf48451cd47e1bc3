//! Running an addition chain on polynomials, so that no value is transformed twice.

use super::arithmetic::Arithmetic;
use super::chain::Chain;
use super::cost::{self, Method};
use super::operand::Operand;
use super::residues::Residues;
use super::ring::Ring;
use super::schoolbook;
use super::workspace::Workspace;
use crate::Result;
use crate::job::{Estimate, Job};
use crate::workers::SpeedupMonitor;

/// The most polynomials that a chain is expected to hold at once.
pub(super) const MAX_HELD: u32 = 5;

/// How long the threads work between two reports of progress, which the caller's thread makes.
const REPORT_NANOS: f64 = 1e8;

/// The sizes and the lifetime of one value of the chain.
#[derive(Clone, Copy, Default)]
struct Node {
    len: usize,
    /// The points of the product that makes it.
    product_points: usize,
    /// The most points that any product will read.
    points: usize,
    /// The last value that is made from it.
    last_use: usize,
}

/// Runs a chain on polynomials modulo x^cycle − 1.
pub(super) struct Evaluator<'a> {
    ring: Ring,
    chain: &'a Chain,
    cycle: usize,
    primes: usize,
    nodes: Vec<Node>,
    /// The inputs and the schoolbook products so far. Each is emptied after its last use.
    coefficients: Vec<Operand<'a>>,
}

/// The length of each value of `chain`, from those of its inputs.
pub(super) fn lengths(chain: &Chain, mut lengths: Vec<usize>, cycle: usize) -> Vec<usize> {
    for &[a, b] in &chain.products {
        lengths.push(cost::product_len(lengths[a], lengths[b], cycle));
    }
    lengths
}

impl<'a> Evaluator<'a> {
    pub fn new(
        workspace: &Workspace,
        ring: Ring,
        chain: &'a Chain,
        inputs: Vec<Operand<'a>>,
        cycle: usize,
    ) -> Self {
        let lengths = lengths(chain, inputs.iter().map(Operand::len).collect(), cycle);
        let mut nodes: Vec<_> = lengths
            .iter()
            .map(|&len| Node {
                len,
                ..Node::default()
            })
            .collect();
        for (&[a, b], result) in chain.products.iter().zip(chain.inputs..) {
            let points = workspace.points(lengths[a], lengths[b], cycle);
            nodes[result].product_points = points;
            for operand in [a, b] {
                nodes[operand].points = nodes[operand].points.max(points);
                nodes[operand].last_use = result;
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
            nodes,
            coefficients: inputs,
        }
    }

    /// The last value, without trailing zeros. Early values are often short or sparse, so it uses
    /// the schoolbook product until a transform is faster, and transforms from then on.
    pub fn run(mut self, job: &mut Job, workspace: &mut Workspace) -> Result<Vec<u64>> {
        for (&[a, b], result) in self.chain.products.iter().zip(self.chain.inputs..) {
            let (x, y) = (&self.coefficients[a], &self.coefficients[b]);
            let by_schoolbook =
                cost::schoolbook(self.ring.q, x.terms, y.terms, self.nodes[result].len);
            let by_transform = self.estimate(workspace.points(x.len(), y.len(), self.cycle));
            if cost::choose(self.ring.forced, by_schoolbook, by_transform).0 == Method::Transform {
                return self.finish_by_transform(job, workspace);
            }
            let product = schoolbook::product(job, self.ring.q, x, y, self.cycle)?;
            for dead in [a, b]
                .into_iter()
                .filter(|&operand| self.nodes[operand].last_use == result)
            {
                self.coefficients[dead] = Operand::default();
            }
            self.coefficients.push(Operand::new(
                workspace.isa,
                self.ring.q,
                product,
                self.cycle,
            )?);
        }
        Ok(self
            .coefficients
            .pop()
            .unwrap_or_default()
            .values
            .into_owned())
    }

    fn finish_by_transform(mut self, job: &mut Job, workspace: &mut Workspace) -> Result<Vec<u64>> {
        let (first, last) = (self.coefficients.len(), self.nodes.len() - 1);
        let points = self.nodes.iter().map(|node| node.points).max().unwrap_or(0);
        let products = self.nodes[first..]
            .iter()
            .filter(|node| 2 * node.product_points > points)
            .count();
        let mut arithmetic =
            workspace.arithmetic(self.primes, points, self.chain.most_held(), products)?;
        let mut held = Vec::with_capacity(last);
        for (coefficients, node) in self.coefficients.drain(..).zip(&self.nodes) {
            held.push((node.last_use >= first).then(|| {
                let mut residues = arithmetic.load(&coefficients.values);
                // Modulo a composite number, a product's leading terms can vanish.
                residues.pad(node.len);
                arithmetic.forward(&mut residues, node.points);
                residues
            }));
        }
        let (workers, mut monitor) = (arithmetic.workers, SpeedupMonitor::default());
        let between_reports = if workers.is_parallel() {
            REPORT_NANOS
        } else {
            0.0
        };
        while held.len() <= last {
            let mut nanos = 0.0;
            workers.run(|| {
                while held.len() <= last && nanos <= between_reports {
                    let cost = self.estimate(self.nodes[held.len()].product_points).nanos;
                    monitor.step(workers, cost, |workers| {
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

    /// Computes the next value in place of an operand that is not needed again, or else in a copy
    /// of one. Every value but the last is kept transformed.
    fn step<'w>(&self, arithmetic: &mut Arithmetic<'w>, held: &mut Vec<Option<Residues<'w>>>) {
        let result = held.len();
        let is_last_use = |operand: usize| self.nodes[operand].last_use == result;
        let [a, b] = self.chain.products[result - self.chain.inputs];
        let [a, b] = if is_last_use(a) { [a, b] } else { [b, a] };
        let points = self.nodes[result].product_points;
        let product = if is_last_use(a) {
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
        if let Some(dead) = held[b].take_if(|_| is_last_use(b)) {
            arithmetic.recycle(dead);
        }
        if result + 1 < self.nodes.len() {
            if !self.ring.is_transform_prime() {
                arithmetic.reduce(&mut product, self.ring.q);
            }
            arithmetic.forward(&mut product, self.nodes[result].points);
        }
        held.push(Some(product));
    }

    fn estimate(&self, points: usize) -> Estimate {
        cost::transform(points as f64, self.primes, 2, MAX_HELD)
    }
}
