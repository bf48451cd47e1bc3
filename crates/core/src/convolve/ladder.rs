//! Running an addition chain on polynomials, so that no value is transformed twice.

use super::chain::Chain;
use super::cost::{self, Method};
use super::operand::Operand;
use super::workspace::{Residues, Workspace};
use super::{Ring, schoolbook};
use crate::Result;
use crate::job::Job;

/// One value of a chain. It has coefficients until a transform first needs it, and then points.
#[derive(Default)]
struct Rung<'a> {
    /// The most points that any product will read.
    points: usize,
    last_use: usize,
    plain: Option<Operand<'a>>,
    transformed: Option<Residues>,
}

/// The most polynomials that a chain is expected to hold at once.
pub(super) const HELD: u32 = 5;

/// The length of each value of `chain`, from those of its inputs.
pub(super) fn lengths(chain: &Chain, mut lengths: Vec<usize>, cycle: usize) -> Vec<usize> {
    for &[a, b] in &chain.products {
        lengths.push(cost::product_len(lengths[a], lengths[b], cycle));
    }
    lengths
}

/// The result of `chain` modulo x^cycle − 1, without trailing padding.
pub(super) fn climb(
    job: &mut Job,
    workspace: &mut Workspace,
    ring: Ring,
    chain: &Chain,
    inputs: Vec<Operand<'_>>,
    cycle: usize,
) -> Result<Vec<u64>> {
    let lengths = lengths(chain, inputs.iter().map(Operand::len).collect(), cycle);
    let mut inputs = inputs.into_iter();
    let mut rungs: Vec<_> = lengths
        .iter()
        .map(|_| Rung {
            plain: inputs.next(),
            ..Rung::default()
        })
        .collect();
    for (step, &[a, b]) in chain.products.iter().enumerate() {
        let points = workspace.points(lengths[a], lengths[b], cycle);
        for operand in [a, b] {
            rungs[operand].points = rungs[operand].points.max(points);
            rungs[operand].last_use = step;
        }
    }
    let most_points = rungs.iter().map(|rung| rung.points).max().unwrap_or(0);
    let primes = ring.primes(
        ring.q.get() - 1,
        ring.q.get() - 1,
        lengths[lengths.len() - 1],
    );

    for (step, &[a, b]) in chain.products.iter().enumerate() {
        let (result, points) = (
            chain.inputs + step,
            workspace.points(lengths[a], lengths[b], cycle),
        );
        let by_transform = cost::transform(points as f64, primes, 2, HELD);
        if let (Some(x), Some(y)) = (&rungs[a].plain, &rungs[b].plain)
            && ring.method(
                cost::schoolbook(x.terms, y.terms, lengths[result]),
                by_transform,
            ) == Method::Schoolbook
        {
            let product = schoolbook::product(job, ring.q, x, y, cycle)?;
            rungs[result].plain = Some(Operand::new(workspace.isa, ring.q, product, cycle)?);
        } else {
            workspace.prepare(primes, most_points)?;
            // The product overwrites an operand that is finished with, or else a copy.
            let (a, b) = if rungs[a].last_use == step {
                (a, b)
            } else {
                (b, a)
            };
            let mut product = rungs[a].take_points(workspace, lengths[a])?;
            if rungs[a].last_use > step {
                let copy = workspace.duplicate(&product, points)?;
                rungs[a].transformed = Some(std::mem::replace(&mut product, copy));
            }
            let other = (a != b)
                .then(|| rungs[b].take_points(workspace, lengths[b]))
                .transpose()?;
            workspace.multiply(&mut product, other.as_ref(), cycle);
            if a != b {
                rungs[b].transformed = other;
            }
            job.advance(by_transform.nanos)?;
            if result + 1 < rungs.len() {
                if !ring.is_transform_prime() {
                    workspace.reduce(&mut product, ring.q);
                }
                workspace.forward(&mut product, rungs[result].points);
            }
            rungs[result].transformed = Some(product);
        }
        for operand in [a, b] {
            if rungs[operand].last_use == step {
                rungs[operand].plain = None;
                rungs[operand]
                    .transformed
                    .take()
                    .into_iter()
                    .for_each(|spent| workspace.recycle(spent));
            }
        }
    }
    let result = rungs.pop().unwrap_or_default();
    match result.transformed {
        Some(coefficients) => workspace.unload(coefficients, ring.q),
        None => Ok(result
            .plain
            .map(|plain| plain.values.into_owned())
            .unwrap_or_default()),
    }
}

impl Rung<'_> {
    fn take_points(&mut self, workspace: &mut Workspace, len: usize) -> Result<Residues> {
        if let Some(points) = self.transformed.take() {
            return Ok(points);
        }
        let plain = self.plain.take().unwrap_or_default();
        let mut residues = workspace.load(&plain.values, plain.bound)?;
        residues.pad(len);
        workspace.forward(&mut residues, self.points);
        Ok(residues)
    }
}
