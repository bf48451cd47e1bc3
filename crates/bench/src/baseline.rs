//! The baseline: `tfhe-ntt`, used as well as it can be.
//!
//! Its buffers are aligned and on huge pages, and a power takes a 3-bit sliding window with the
//! odd powers' transforms kept.

use std::io::{Read, Write};

use castout_pages::Pages;
use tfhe_ntt::prime32::Plan;

use crate::outcome::Outcome;

pub const P: u32 = 998_244_353;

/// Zeroed memory in huge pages, however little is asked for.
pub fn huge_pages<T: bytemuck::Pod>(len: usize) -> Pages<T> {
    Pages::zeroed(len.max(1 << 20)).expect("memory")
}

/// A plan and its buffers, for products of up to a given length.
pub struct Baseline {
    plan: Plan,
    pages: Pages<u32>,
}

impl Baseline {
    pub fn new(product_len: usize) -> Self {
        let size = product_len.next_power_of_two().max(32);
        Self {
            plan: Plan::try_new(size, P).expect("a size that p allows"),
            pages: huge_pages(6 * size),
        }
    }

    fn parts(&mut self) -> (&Plan, [&mut [u32]; 6]) {
        let mut buffers = self.pages.chunks_exact_mut(self.plan.ntt_size());
        (
            &self.plan,
            std::array::from_fn(|_| buffers.next().expect("six buffers")),
        )
    }

    pub fn product(&mut self, a: &[u32], b: &[u32]) -> &[u32] {
        let (plan, [x, y, ..]) = self.parts();
        transform(plan, x, a);
        transform(plan, y, b);
        plan.mul_assign_normalize(x, y);
        plan.inv(x);
        &x[..a.len() + b.len() - 1]
    }

    /// base^exponent modulo x^m − 1, where m is the length of `base` and the exponent is not 0.
    pub fn power(&mut self, base: &[u32], exponent: u64) -> &[u32] {
        let (plan, [power, scratch, mut odd @ ..]) = self.parts();
        let m = base.len();
        // From a transform to the transform of its product with `other`, or to its coefficients.
        let multiply = |values: &mut [u32], other: &[u32], last: bool| {
            plan.mul_assign_normalize(values, other);
            plan.inv(values);
            fold(values, m);
            if !last {
                plan.fwd(values);
            }
        };
        let windows = windows(exponent);
        if exponent == 1 {
            power[..m].copy_from_slice(base);
            return &power[..m];
        }
        transform(plan, odd[0], base);
        let largest = windows
            .iter()
            .flatten()
            .max()
            .map_or(0, |window| window / 2);
        if largest > 0 {
            scratch.copy_from_slice(odd[0]);
            multiply(scratch, odd[0], false);
        }
        for index in 1..=largest {
            let (known, next) = odd.split_at_mut(index);
            next[0].copy_from_slice(known[index - 1]);
            multiply(next[0], scratch, false);
        }
        power.copy_from_slice(odd[windows[0].expect("a leading 1") / 2]);
        for (step, window) in windows.iter().enumerate().skip(1) {
            if window.is_none() {
                scratch.copy_from_slice(power);
            }
            multiply(
                power,
                window.map_or(&*scratch, |window| odd[window / 2]),
                step + 1 == windows.len(),
            );
        }
        &power[..m]
    }
}

/// The first odd power, then `None` for each squaring and `Some` odd power for each other product.
fn windows(exponent: u64) -> Vec<Option<usize>> {
    // For a small exponent, a table of odd powers costs more than it saves.
    let width = if exponent < 16 { 1 } else { 3 };
    let (mut steps, mut bits) = (Vec::new(), exponent.ilog2() + 1);
    while bits > 0 {
        let mut take = if exponent >> (bits - 1) & 1 == 1 {
            width.min(bits)
        } else {
            1
        };
        while take > 1 && exponent >> (bits - take) & 1 == 0 {
            take -= 1;
        }
        bits -= take;
        let window = (exponent >> bits & ((1 << take) - 1)) as usize;
        if !steps.is_empty() {
            steps.extend((0..take).map(|_| None));
        }
        steps.extend((window > 0).then_some(Some(window)));
    }
    steps
}

fn transform(plan: &Plan, buffer: &mut [u32], values: &[u32]) {
    buffer[..values.len()].copy_from_slice(values);
    buffer[values.len()..].fill(0);
    plan.fwd(buffer);
}

fn fold(values: &mut [u32], m: usize) {
    let (low, high) = values.split_at_mut(m);
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (low, &high) in low.iter_mut().zip(&*high) {
                *low = (*low + high).min((*low + high).wrapping_sub(P));
            }
        },
    );
    high.fill(0);
}

/// `supremacusumacifrelor` as a whole program, on valid input within the statement's bounds.
pub fn solve_suprema() -> Outcome {
    let (mut text, mut len) = (huge_pages::<u8>(8 << 20), 0);
    while let read @ 1.. = std::io::stdin().read(&mut text[len..])? {
        len += read;
    }
    let mut at = 0;
    let mut next = || {
        while !text[at].is_ascii_digit() {
            at += 1;
        }
        let mut value = 0u32;
        while text[at].is_ascii_digit() {
            value = 10 * value + u32::from(text[at] - b'0');
            at += 1;
        }
        value
    };
    let (n, m, k) = (next(), next() - 1, next());
    let mut histogram = vec![0; m as usize];
    (0..n).for_each(|_| histogram[(next() % m) as usize] += 1);
    let mut baseline = Baseline::new(2 * m as usize - 1);
    let counts = baseline.power(&histogram, k.into());
    let mut output = huge_pages::<u8>(2 << 20);
    let mut rest = &mut output[..];
    for _ in 0..next() {
        let residue = next() % m;
        writeln!(
            rest,
            "{}",
            counts[if residue == 0 {
                0
            } else {
                (m - residue) as usize
            }]
        )?;
    }
    let unused = rest.len();
    Ok(std::io::stdout().write_all(&output[..output.len() - unused])?)
}
