//! Arithmetic on whole buffers, value by value, modulo a number p below 2^30.
//!
//! A target is whole rows of a [`Buffer`](super::Buffer); the other operands may start anywhere.

use bytemuck::cast_slice_mut;

use super::field::{Factor, Field};
use crate::simd::{Isa, Simd, with_simd};

/// Runs a block with `$field` bound to the back end's arithmetic modulo `$p`.
macro_rules! in_field {
    ($isa:expr, $p:expr, |$field:ident| $body:block) => {
        with_simd!($isa, |simd| simd.run(
            #[inline(always)]
            move || {
                let $field = Field::new(simd, $p);
                $body
            }
        ))
    };
}

/// target ← factor·target + Σ factor·term: any values and factors below p → below p.
pub(crate) fn combine(
    isa: Isa,
    p: u32,
    (target, factor): (&mut [u32], u64),
    terms: &[(&[u32], u64)],
) {
    in_field!(isa, p, |f| {
        let (target, w) = (
            cast_slice_mut(target),
            f.splat(Factor::new(factor as u32, p)),
        );
        for value in target.iter_mut() {
            *value = f.below_p(f.mul(*value, w));
        }
        for &(term, factor) in terms {
            let w = f.splat(Factor::new(factor as u32, p));
            for (sum, term) in target.iter_mut().zip(f.simd.vectors(term)) {
                *sum = f.below_p(f.add(*sum, f.mul(term, w)));
            }
        }
    });
}

/// target ← target + term, below 2p before and after.
pub(crate) fn add(isa: Isa, p: u32, target: &mut [u32], term: &[u32]) {
    in_field!(isa, p, |f| {
        for (sum, term) in cast_slice_mut(target).iter_mut().zip(f.simd.vectors(term)) {
            *sum = f.add(*sum, term);
        }
    });
}

/// target ← target·other / 2^32 for an odd p, below 2p before and after.
pub(crate) fn multiply(isa: Isa, p: u32, target: &mut [u32], other: &[u32]) {
    in_field!(isa, p, |f| {
        for (value, other) in cast_slice_mut(target).iter_mut().zip(f.simd.vectors(other)) {
            *value = f.montgomery(*value, other);
        }
    });
}

/// target ← target² / 2^32 for an odd p, below 2p before and after.
pub(crate) fn square(isa: Isa, p: u32, target: &mut [u32]) {
    in_field!(isa, p, |f| {
        for value in cast_slice_mut(target) {
            *value = f.montgomery(*value, *value);
        }
    });
}
