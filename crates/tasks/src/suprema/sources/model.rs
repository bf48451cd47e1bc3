// A number and its digit sum in base B leave the same residue modulo m = B - 1. Let f be the sum
// of t^(v mod m) over the values. In f^K modulo t^m - 1, the coefficient of t^r counts the
// sequences whose sum leaves r.
use std::io::{self, BufWriter, Read, Write};

const MOD: u32 = 998_244_353;
const GENERATOR: u32 = 3;

// For b up to MOD. Of the two candidates, the wrong one is too large or has wrapped around.
fn add(a: u32, b: u32) -> u32 {
    (a + b).min((a + b).wrapping_sub(MOD))
}

fn multiply(a: u32, b: u32) -> u32 {
    (a as u64 * b as u64 % MOD as u64) as u32
}

fn power(base: u32, exponent: u32) -> u32 {
    match exponent {
        0 => 1,
        _ if exponent % 2 == 1 => multiply(base, power(base, exponent - 1)),
        _ => power(multiply(base, base), exponent / 2),
    }
}

// roots[half + j] is w^j, for a root of unity w of order 2 * half.
fn make_roots(points: usize) -> Vec<u32> {
    let mut roots = vec![1; points];
    for half in (0..points.trailing_zeros()).map(|level| 1 << level) {
        let w = power(GENERATOR, (MOD - 1) / (2 * half as u32));
        for j in 1..half {
            roots[half + j] = multiply(roots[half + j - 1], w);
        }
    }
    roots
}

// The values of a polynomial at the roots of unity, in bit-reversed order.
fn evaluate(coefficients: &[u32], roots: &[u32]) -> Vec<u32> {
    let mut a = coefficients.to_vec();
    a.resize(roots.len(), 0);
    for half in (0..a.len().trailing_zeros()).rev().map(|level| 1 << level) {
        for block in a.chunks_exact_mut(2 * half) {
            let (lows, highs) = block.split_at_mut(half);
            for ((low, high), &w) in lows.iter_mut().zip(highs).zip(&roots[half..]) {
                (*low, *high) = (add(*low, *high), multiply(*low + MOD - *high, w));
            }
        }
    }
    a
}

// The product of two evaluated polynomials, as coefficients modulo t^m - 1.
fn product(a: &[u32], b: &[u32], roots: &[u32], m: usize) -> Vec<u32> {
    let mut c: Vec<u32> = a.iter().zip(b).map(|(&a, &b)| multiply(a, b)).collect();
    for half in (0..c.len().trailing_zeros()).map(|level| 1 << level) {
        for block in c.chunks_exact_mut(2 * half) {
            let (lows, highs) = block.split_at_mut(half);
            for ((low, high), &w) in lows.iter_mut().zip(highs).zip(&roots[half..]) {
                let turned = multiply(*high, w);
                (*low, *high) = (add(*low, turned), add(*low, MOD - turned));
            }
        }
    }
    // Evaluating twice gives the coefficients times the number of points, and all but one reversed.
    c[1..].reverse();
    let scale = power(c.len() as u32, MOD - 2);
    let mut folded = vec![0; m];
    for lap in c.chunks(m) {
        for (sum, &coefficient) in folded.iter_mut().zip(lap) {
            *sum = add(*sum, multiply(coefficient, scale));
        }
    }
    folded
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();

    let (n, base, k) = (next(), next(), next());
    let m = base - 1;
    let mut ways = vec![0; m];
    for _ in 0..n {
        ways[next() % m] += 1;
    }

    let roots = make_roots((2 * m - 1).next_power_of_two());
    let f = evaluate(&ways, &roots);
    // From K's highest bit down, ways is f to the power of the bits read so far.
    for bit in (0..usize::BITS - 1 - k.leading_zeros()).rev() {
        let evaluated = evaluate(&ways, &roots);
        ways = product(&evaluated, &evaluated, &roots, m);
        if (k >> bit) & 1 == 1 {
            ways = product(&evaluate(&ways, &roots), &f, &roots, m);
        }
    }

    let mut out = BufWriter::new(io::stdout());
    for _ in 0..next() {
        writeln!(out, "{}", ways[(m - next() % m) % m]).unwrap();
    }
}
