//! The arithmetic progression that holds every sum of some additions.

use dashu_int::IBig;
use dashu_int::ops::Gcd;

use crate::Step;
use crate::count::given::{GivenStage, Moves};
use crate::modular::Modulus;

/// Every sum is offset + stride · i for some i from 0 to `span`.
pub(crate) struct Progression {
    pub modulus: Option<Modulus>,
    pub offset: IBig,
    pub stride: u128,
    pub span: IBig,
    /// The least and the greatest constant of each stage.
    pub bounds: Vec<(i128, i128)>,
}

impl Progression {
    pub fn new(start: &IBig, given: &[GivenStage], modulus: Option<Modulus>) -> Self {
        let (mut least_sum, mut span, mut stride) = (IBig::ZERO, IBig::ZERO, 0u128);
        let mut bounds = Vec::with_capacity(given.len());
        for stage in given {
            let (least, greatest) = match &stage.moves {
                Moves::Tally { ways, .. } => {
                    stride = 1;
                    (0, ways.len() as i128 - 1)
                }
                Moves::Steps(steps) => {
                    let (anchor, mut greatest) = constants(&steps[0], modulus);
                    let mut least = anchor;
                    for (first, last) in steps.iter().map(|step| constants(step, modulus)) {
                        (least, greatest) = (least.min(first), greatest.max(last));
                        if first < last {
                            stride = 1;
                        } else if first != anchor && stride != 1 {
                            stride = stride.gcd((first - anchor).unsigned_abs());
                        }
                    }
                    (least, greatest)
                }
            };
            least_sum += IBig::from(least) * stage.times;
            span += IBig::from(greatest - least) * stage.times;
            bounds.push((least, greatest));
        }
        let stride = stride.max(1);
        Self {
            modulus,
            offset: start + least_sum,
            stride,
            span: span / stride,
            bounds,
        }
    }
}

/// A step's first and last constant, shifted by a multiple of the modulus so that the first is as
/// near 0 as it can be.
pub(crate) fn constants(step: &Step, modulus: Option<Modulus>) -> (i128, i128) {
    let (first, last) = step.constants().into_inner();
    let near = modulus.map_or(first, |modulus| {
        let (residue, m) = (modulus.reduce_signed(first), modulus.get());
        i128::from(residue) - i128::from(if residue > m / 2 { m } else { 0 })
    });
    (near, near + (last - first))
}
