//! A cyclic power whose length m divides p − 1: evaluate at the m-th roots of unity, raise each
//! value by itself, and interpolate.
//!
//! The evaluation is Bluestein's. With ψ² of order m, ij = (i² + j² − (j − i)²) / 2 makes it
//! X(j) = ψ^(j²)·Σ x(i)·ψ^(i²)·ψ^(−(j − i)²), one cyclic product.

use super::arithmetic::Arithmetic;
use super::cost;
use super::operand::Operand;
use super::residues::{Part, Residues};
use super::workspace::Workspace;
use crate::Result;
use crate::job::Estimate;
use crate::ntt::{PRIMES, Prime, ROW, pointwise};

const PRIME: Prime = PRIMES[0];

/// Whether there is a ψ for this cycle such that ψ^(k²) repeats after it.
pub(super) fn applies(cycle: usize) -> bool {
    u64::from(PRIME.value / 2).is_multiple_of(cycle as u64)
}

pub(super) fn estimate(cycle: usize, exponent: u64) -> Estimate {
    let bits = (exponent.clamp(1, PRIME.value.into()) as f64).log2();
    let points = cost::points(cycle, cycle, cycle, ROW) as f64;
    cost::transform(points, 1, 5, 4)
        + Estimate {
            nanos: 900.0 + (7.5 + 0.3 * bits) * cycle as f64,
            bytes: 8.0 * cycle as f64,
        }
}

/// base^exponent modulo x^cycle − 1 and the first prime, for an exponent of at least 1.
pub(super) fn power(
    workspace: &mut Workspace,
    base: &Operand<'_>,
    exponent: u64,
    cycle: usize,
) -> Result<Vec<u64>> {
    let (p, order) = (
        PRIME.modulus(),
        cycle as u64 * if cycle % 2 == 1 { 1 } else { 2 },
    );
    let (isa, points, rows) = (
        workspace.isa,
        workspace.points(cycle, cycle, cycle),
        cycle.next_multiple_of(ROW),
    );
    let arithmetic = &mut workspace.arithmetic(1, points, 4, 2)?;
    let root = PRIME.root(order);
    let chirp = chirp_of(arithmetic, root, cycle);
    let mut kernel = chirp_of(arithmetic, p.pow(root, order - 1), cycle);
    arithmetic.forward(&mut kernel, points);

    let times = |a: &mut Part<'_>, b: Option<&Part<'_>>| {
        match b {
            Some(b) => pointwise::multiply(isa, PRIME.value, &mut a.buffer[..rows], b.buffer),
            None => pointwise::square(isa, PRIME.value, &mut a.buffer[..rows]),
        }
        a.scale = p.mul(
            p.mul(a.scale, PRIME.radix()),
            b.map_or(a.scale, |b| b.scale),
        );
    };
    let evaluate = |arithmetic: &Arithmetic<'_>, values: &mut Residues<'_>| {
        times(&mut values.parts[0], Some(&chirp.parts[0]));
        arithmetic.forward(values, points);
        arithmetic.multiply(values, Some(&kernel), cycle);
        times(&mut values.parts[0], Some(&chirp.parts[0]));
    };

    let mut values = arithmetic.load(&base.values);
    values.pad(cycle);
    evaluate(arithmetic, &mut values);
    // Fermat's theorem shortens the exponent, which must stay above 0 for the values that are 0.
    let exponent = (exponent - 1) % (p.get() - 1) + 1;
    let evaluated = arithmetic.duplicate(&values, rows);
    for bit in (0..exponent.ilog2()).rev() {
        times(&mut values.parts[0], None);
        if exponent >> bit & 1 == 1 {
            times(&mut values.parts[0], Some(&evaluated.parts[0]));
        }
    }
    // Evaluating twice gives m times the coefficients, at negated degrees.
    evaluate(arithmetic, &mut values);
    let part = &mut values.parts[0];
    part.buffer[1..cycle].reverse();
    part.scale = p.mul(part.scale, PRIME.reciprocal(cycle as u64));
    arithmetic.unload(values, p)
}

/// root^(k²) for each k below `cycle`, which is the same at k and at cycle − k.
fn chirp_of<'a>(arithmetic: &mut Arithmetic<'a>, root: u64, cycle: usize) -> Residues<'a> {
    const P: u64 = PRIME.value as u64;
    let mut chirp = arithmetic.blank(cycle);
    let values = &mut chirp.parts[0].buffer;
    values[cycle..cycle.next_multiple_of(ROW)].fill(0);
    let (mut value, mut ratio, square) = (1, root, root * root % P);
    for k in 0..=cycle / 2 {
        values[k] = value as u32;
        values[if k == 0 { 0 } else { cycle - k }] = value as u32;
        (value, ratio) = (value * ratio % P, ratio * square % P);
    }
    chirp
}
