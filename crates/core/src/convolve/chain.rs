//! Short addition chains: which products to form, and in what order, to raise to a power.

/// Products that lead from some inputs to Π input(i)^exponent(i). The inputs are the first values,
/// each product is the next, and the last is the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Chain {
    pub inputs: usize,
    pub products: Vec<[usize; 2]>,
}

/// A value with the exponent that it still needs. `None` is the constant 1.
type Term = (u64, Option<usize>);

impl Chain {
    /// The best of about `effort` chains, for up to three exponents, none of them 0.
    pub fn new(exponents: &[u64], effort: usize) -> Self {
        let largest = exponents.iter().copied().max().unwrap_or(1);
        let empty = || Self {
            inputs: exponents.len(),
            products: Vec::with_capacity(96),
        };
        let (mut best, mut next, mut least) = (empty(), empty(), (usize::MAX, 0, 0));
        for auxiliary in auxiliary_exponents(largest).take(effort.max(1)) {
            let mut terms = [(auxiliary, None), (0, None), (0, None), (0, None)];
            for (index, &exponent) in exponents.iter().enumerate() {
                terms[index + 1] = (exponent, Some(index));
            }
            next.products.clear();
            next.euclid(&mut terms[..=exponents.len()]);
            // Memory counts before length: nearly every exponent has a chain that holds four
            // values, with about 0.5% more products. A low effort means small polynomials, whose
            // memory does not matter.
            let held = if effort < 16 {
                0
            } else {
                next.most_held().max(4)
            };
            // A square costs less than another product.
            let others = next.products.iter().filter(|[a, b]| a != b).count();
            let cost = (held, next.products.len(), others);
            if cost < least {
                least = cost;
                std::mem::swap(&mut best, &mut next);
            }
        }
        best
    }

    /// The most values that must be held at once, where a product may overwrite an operand that is
    /// finished with.
    pub fn most_held(&self) -> usize {
        // Going backwards, a value is alive from its last use until it is made.
        let mut alive = vec![false; self.inputs + self.products.len()];
        let (mut count, mut most) = (1, 1);
        for &[a, b] in self.products.iter().rev() {
            let newly_alive = [a, b]
                .into_iter()
                .filter(|&operand| !std::mem::replace(&mut alive[operand], true));
            count = count - 1 + newly_alive.count();
            most = most.max(count);
        }
        most
    }

    /// Euclid's algorithm on the exponents: u^(qe + r)·v^e = u^r·(u^q·v)^e. Few values are alive at
    /// a time, which matters when each is a large buffer.
    fn euclid(&mut self, terms: &mut [Term]) -> Option<usize> {
        loop {
            terms.sort_unstable_by_key(|&(exponent, _)| std::cmp::Reverse(exponent));
            let ((large, u), (small, v)) = (terms[0], terms[1]);
            if small == 0 {
                return self.power(u?, large);
            }
            let raised = u.and_then(|u| self.power(u, large / small));
            terms[0].0 = large % small;
            terms[1].1 = raised
                .zip(v)
                .map(|(a, b)| self.product(a, b))
                .or(raised)
                .or(v);
        }
    }

    fn power(&mut self, base: usize, exponent: u64) -> Option<usize> {
        if exponent.is_power_of_two() {
            return Some((0..exponent.ilog2()).fold(base, |value, _| self.product(value, value)));
        }
        let auxiliary = (exponent >> exponent.ilog2().div_ceil(2)).max(2);
        self.euclid(&mut [(exponent, Some(base)), (auxiliary, None)])
    }

    fn product(&mut self, a: usize, b: usize) -> usize {
        self.products.push([a, b]);
        self.inputs + self.products.len() - 1
    }
}

/// Raising the constant 1 as well, to any exponent, changes no result but leads Euclid's algorithm
/// to another chain. These are the exponents to try, the best first: prefixes of the bits of
/// `exponent`, from about half of them outwards, and then the numbers just above those.
fn auxiliary_exponents(exponent: u64) -> impl Iterator<Item = u64> {
    let bits = exponent.ilog2().max(1);
    let shifts = (0..bits).map(move |i| {
        if i % 2 == 0 {
            bits.div_ceil(2) - i / 2
        } else {
            bits.div_ceil(2) + i / 2 + 1
        }
    });
    (0..exponent.min(64)).flat_map(move |offset| {
        shifts
            .clone()
            .map(move |shift| (exponent >> shift) + offset)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exponent of each input in the result.
    fn replay(chain: &Chain) -> Vec<u128> {
        let unit = |i| {
            (0..chain.inputs)
                .map(|j| u128::from(i == j))
                .collect::<Vec<_>>()
        };
        let mut values: Vec<_> = (0..chain.inputs).map(unit).collect();
        for &[a, b] in &chain.products {
            values.push(
                values[a]
                    .iter()
                    .zip(&values[b])
                    .map(|(a, b)| a + b)
                    .collect(),
            );
        }
        values.pop().unwrap()
    }

    #[test]
    fn chains_reach_their_exponents() {
        let mut rng = fastrand::Rng::with_seed(3);
        let singles = (1..600)
            .chain([u64::MAX, u64::MAX - 1, 1 << 63])
            .map(|k| vec![k]);
        let several = (0..900).map(|i| {
            (0..=i % 3)
                .map(|_| (rng.u64(..) >> rng.u32(..64)).max(1))
                .collect()
        });
        for exponents in singles.chain(several) {
            for effort in [1, 40] {
                let wanted: Vec<_> = exponents.iter().map(|&e| u128::from(e)).collect();
                assert_eq!(replay(&Chain::new(&exponents, effort)), wanted);
            }
        }
    }

    #[test]
    fn chains_for_the_largest_task_hold_four_values_at_most() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..3000 {
            assert!(Chain::new(&[rng.u64(1..=1_000_000_000)], 40).most_held() <= 4);
        }
        // x^7 = x·x²·x⁴ holds all three for a moment.
        let products = vec![[0, 0], [1, 1], [0, 1], [2, 3]];
        assert_eq!(
            Chain {
                inputs: 1,
                products
            }
            .most_held(),
            3
        );
    }

    #[test]
    fn of_equally_short_chains_the_one_with_more_squares_is_taken() {
        let products = Chain::new(&[805_306_367], 47).products;
        let squares = products.iter().filter(|[a, b]| a == b).count();
        assert_eq!((products.len(), squares), (36, 28));
    }

    /// OEIS A003064: the least exponent that needs 1, 2, 3, ... products.
    #[test]
    fn chains_are_as_short_as_the_published_ones() {
        let hardest = [
            2, 3, 5, 7, 11, 19, 29, 47, 71, 127, 191, 379, 607, 1087, 1903, 3583, 6271,
        ];
        for (exponent, products) in hardest.into_iter().zip(1..) {
            assert_eq!(Chain::new(&[exponent], 1000).products.len(), products);
        }
        assert!(Chain::new(&[805_306_367], 100).products.len() <= 36);
    }
}
