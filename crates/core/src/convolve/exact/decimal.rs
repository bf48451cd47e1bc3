//! From residues straight to decimal, with no binary number between.
//!
//! Every prime is below 10^9, so a number has no more groups of nine decimal digits than it has
//! residues, and the groups can take their place.

use std::array;

use crate::convolve::arithmetic::Arithmetic;
use crate::convolve::garner::{PIECE, Piece};
use crate::convolve::residues::Residues;
use crate::ntt::PRIMES;

const GROUP: u64 = 1_000_000_000;
/// The bit of the lowest group that is set in a negative number.
const SIGN: u32 = 1 << 31;

/// A magnitude in base 10^9, the lowest group first.
pub(super) type Groups = [u32; PRIMES.len()];

/// The place value of each of Garner's digits, which is the product of the primes before it.
const PLACES: [Groups; PRIMES.len()] = {
    let mut places = [[0; PRIMES.len()]; PRIMES.len()];
    places[0][0] = 1;
    let mut i = 1;
    while i < PRIMES.len() {
        assert!((PRIMES[i - 1].value as u64) < GROUP);
        let (mut j, mut carry) = (0, 0);
        while j < i {
            carry += places[i - 1][j] as u64 * PRIMES[i - 1].value as u64;
            (places[i][j], carry) = ((carry % GROUP) as u32, carry / GROUP);
            j += 1;
        }
        i += 1;
    }
    places
};

/// For each of `len` coefficients, whether it is negative and its magnitude, which must be under a
/// quarter of the primes' product.
pub(super) fn coefficients<'a>(
    arithmetic: Arithmetic<'a>,
    mut residues: Residues<'a>,
    len: usize,
) -> impl Iterator<Item = (bool, Groups)> {
    let (isa, garner) = (arithmetic.isa, arithmetic.garner.scaled(&residues));
    arithmetic
        .workers
        .for_each(Piece::all(&mut residues), |mut piece| {
            garner.digits(isa, &mut piece);
            isa.run(
                #[inline(always)]
                || regroup(piece.parts()),
            );
        });
    let mut parts = residues.parts.into_iter();
    let columns: [&[u32]; PRIMES.len()] = array::from_fn(|_| match parts.next() {
        Some(part) => &part.buffer[..residues.len],
        None => &[],
    });
    (0..len).map(move |index| {
        let mut groups: Groups = array::from_fn(|j| columns[j].get(index).copied().unwrap_or(0));
        let is_negative = groups[0] >= SIGN;
        groups[0] &= !SIGN;
        (is_negative, groups)
    })
}

/// Replaces Garner's digits by groups and a sign.
#[inline(always)]
fn regroup(parts: &mut [&mut [u32]]) {
    let top = parts.len() - 1;
    let (mut signs, mut sums) = ([0; PIECE], [0; PIECE]);
    // A negative number's magnitude is 1 more than the complement of its digits.
    for ((sign, sum), &digit) in signs.iter_mut().zip(&mut sums).zip(&*parts[top]) {
        let is_negative = 2 * digit > PRIMES[top].value;
        (*sign, *sum) = (SIGN * u32::from(is_negative), u64::from(is_negative));
    }
    for (digits, prime) in parts.iter_mut().zip(PRIMES) {
        for (digit, &sign) in digits.iter_mut().zip(&signs) {
            let complement = prime.value - 1 - *digit;
            *digit = if sign == 0 { *digit } else { complement };
        }
    }
    for j in 0..=top {
        // The places of earlier digits do not reach this group. Six products and a carry fit a word.
        for (digits, place) in parts.iter().zip(&PLACES).skip(j) {
            for (sum, &digit) in sums.iter_mut().zip(&**digits) {
                *sum += u64::from(digit) * u64::from(place[j]);
            }
        }
        for (group, sum) in parts[j].iter_mut().zip(&mut sums) {
            (*group, *sum) = ((*sum % GROUP) as u32, *sum / GROUP);
        }
    }
    for (group, sign) in parts[0].iter_mut().zip(&signs) {
        *group |= sign;
    }
}

#[cfg(test)]
mod tests {
    use dashu_int::IBig;
    use fastrand::Rng;

    use super::*;
    use crate::convolve::cost::Method;
    use crate::convolve::workspace::Workspace;
    use crate::simd::Isa;
    use crate::{ExactConvolver, Integer};

    fn value((is_negative, groups): (bool, Groups)) -> IBig {
        assert!(groups.iter().all(|&group| u64::from(group) < GROUP));
        let size = (groups.iter()).rfold(IBig::ZERO, |size, &group| size * GROUP + group);
        assert!(!(is_negative && size.is_zero()));
        if is_negative { -size } else { size }
    }

    #[test]
    fn every_backend_gives_the_groups_at_each_edge_for_any_number_of_primes() {
        let mut whole = IBig::ONE;
        for (index, prime) in PRIMES.iter().enumerate() {
            let place = whole.clone();
            whole *= prime.value;
            let largest = &whole / 4 - 1;
            let tens = (0..54).map(|power| IBig::from(10).pow(power));
            let twos = (0..177).map(|power| IBig::ONE << power);
            let wanted: Vec<IBig> = (tens.chain(twos).chain([place, &largest - 1]))
                .flat_map(|edge: IBig| [&edge - 1, &edge + 1, edge])
                .filter(|size| *size <= largest)
                .flat_map(|size| [-&size, size])
                .collect();
            for isa in Isa::all() {
                let mut workspace = Workspace::new(isa, 1, usize::MAX);
                let mut arithmetic = workspace.arithmetic(index + 1, PIECE, 1, 1).unwrap();
                let mut residues = arithmetic.blank(wanted.len());
                for (part, prime) in residues.parts.iter_mut().zip(PRIMES) {
                    for (slot, value) in part.buffer.iter_mut().zip(&wanted) {
                        *slot = Integer(value.clone()).residue(prime.value.into()).unwrap() as u32;
                    }
                }
                let found = coefficients(arithmetic, residues, wanted.len());
                assert_eq!(Vec::from_iter(found.map(value)), wanted, "{isa:?}");
            }
        }
    }

    #[test]
    fn a_product_in_decimal_is_the_schoolbook_one() {
        let mut rng = Rng::with_seed(1);
        for round in 0..60 {
            let [a, b] = [3000, 12].map(|most| {
                let largest = i128::from(u64::MAX >> [0, 0, 1, 20, 40, 63][rng.usize(..6)]);
                let term = |_| match round % 4 {
                    0 => largest,
                    1 => -largest,
                    _ => rng.i128(-largest..=largest) >> (round % 2 * rng.u32(..80)),
                };
                let terms = (0..most - round as usize % 7).map(term);
                Vec::from_iter(terms.map(Integer::from))
            });
            let len = rng.usize(a.len()..a.len() + 3 * b.len());
            let mut convolver = ExactConvolver::new();
            convolver.forced = Some(Method::Schoolbook);
            let wanted = convolver.cyclic(&a, &b, len).unwrap();
            convolver.forced = Some(Method::Transform);
            convolver.workspace = Some(Workspace::new(Isa::all()[0], 2, 1 << 13));
            let found = convolver.cyclic_in_decimal(&a, &b, len).unwrap().unwrap();
            assert!(found.map(value).map(Integer).eq(wanted), "round {round}");
        }
    }

    #[test]
    fn a_product_in_decimal_can_be_cancelled() {
        let options = crate::Options::new().with_progress(|_| std::ops::ControlFlow::Break(()));
        let (mut convolver, a) = (
            ExactConvolver::new().with_options(options),
            vec![7.into(); 9999],
        );
        let product = convolver.cyclic_in_decimal(&a, &a, 20_000);
        assert!(matches!(product, Err(crate::Error::Cancelled)));
    }
}
