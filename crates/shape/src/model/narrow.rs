//! Interval arithmetic on expressions: forwards to find the range of a result, and backwards to
//! narrow the ranges of its leaves.
//!
//! The leaves are the variables, items, slices, indices and sums. The caller gives the range of
//! each, so this code serves to find a shape's bounds, to generate a value and to repair a shrunk
//! input.

use super::arithmetic::{HUGE, Operator, bisect};
use super::constraint::{Condition, Relation};
use super::expression::Expr;
use super::interval::Interval;

impl Expr {
    /// A range that holds its value, when `leaf` gives each leaf's.
    pub fn range(&self, leaf: &impl Fn(&Self) -> Interval) -> Interval {
        match self {
            Self::Constant(value) => Interval::only(*value),
            Self::Abs(part) => part.range(leaf).abs(),
            Self::Binary(operator, parts) => {
                parts[0].range(leaf).apply(*operator, parts[1].range(leaf))
            }
            _ => leaf(self),
        }
    }

    /// Tells `found` a range that each leaf must lie in, if the value is to lie in `target`.
    pub fn narrow(
        &self,
        target: Interval,
        leaf: &impl Fn(&Self) -> Interval,
        found: &mut impl FnMut(&Self, Interval),
    ) {
        let (operator, [left, right]) = match self {
            Self::Constant(_) => return,
            Self::Abs(part) => {
                let range = part.range(leaf);
                let within = match target.low {
                    least if range.low > -least => target,
                    least if range.high < least => target.negated(),
                    _ => Interval::new(-target.high, target.high),
                };
                return part.narrow(within, leaf, found);
            }
            Self::Binary(operator, parts) => (*operator, &**parts),
            _ => return found(self, target),
        };
        let (a, b) = (left.range(leaf), right.range(leaf));
        let at_least = Interval::at_least(target.low);
        let at_most = Interval::at_most(target.high);
        let (for_left, for_right) = match operator {
            Operator::Add => (
                target.apply(Operator::Subtract, b),
                target.apply(Operator::Subtract, a),
            ),
            Operator::Subtract => (
                target.apply(Operator::Add, b),
                a.apply(Operator::Subtract, target),
            ),
            Operator::Multiply if left == right => (roots(target, a, 2), Interval::ALL),
            Operator::Multiply => (target.divided_exactly(b), target.divided_exactly(a)),
            Operator::Divide if b.low > 0 => {
                let remainders = Interval::new(0, b.plus(-1).high);
                let multiples = target.apply(Operator::Multiply, b);
                (multiples.apply(Operator::Add, remainders), Interval::ALL)
            }
            Operator::Remainder if b.low == b.high && b.low > 0 => {
                (a.with_remainder_in(target, b.low), Interval::ALL)
            }
            Operator::Power if b.low == b.high && b.low > 0 => {
                (roots(target, a, b.low), Interval::ALL)
            }
            Operator::Power if a.low >= 2 && target.high < HUGE => (
                Interval::ALL,
                Interval::new(0, target.high.max(1).ilog(a.low).into()),
            ),
            Operator::Min => (at_least, at_least),
            Operator::Max => (at_most, at_most),
            _ => return,
        };
        left.narrow(for_left, leaf, found);
        right.narrow(for_right, leaf, found);
    }
}

/// The values of `base` whose power may lie in `target`.
fn roots(target: Interval, base: Interval, exponent: i128) -> Interval {
    // The greatest number whose power is at most `limit`, or -1 if there is none.
    let root = |limit: i128| {
        let bits = i128::from(limit.max(1).ilog2()) / exponent + 1;
        bisect(-1, 1 << bits, |root| {
            Operator::Power.apply(root, exponent) <= Some(limit)
        })
    };
    let high = if target.high == HUGE {
        HUGE
    } else {
        root(target.high)
    };
    match base.low {
        0.. => Interval::new(root(target.low - 1) + 1, high),
        _ if exponent % 2 == 0 => Interval::new(-high, high),
        _ => Interval::ALL,
    }
}

impl Condition {
    /// Tells `found` a range that each leaf must lie in for it to hold. False if it cannot hold.
    pub fn narrow(
        &self,
        leaf: &impl Fn(&Expr) -> Interval,
        found: &mut impl FnMut(&Expr, Interval),
    ) -> bool {
        let mut require = |side: &Expr, range: Interval, target: Interval| {
            side.narrow(target, leaf, found);
            !range.intersect(target).is_empty()
        };
        match self {
            Self::Prime(value) => require(value, value.range(leaf), Interval::at_least(2)),
            Self::Member(value, set) => {
                let range = value.range(leaf);
                let mut within = set.iter().copied().filter(|&member| range.contains(member));
                within.next().is_some_and(|low| {
                    let high = within.next_back().unwrap_or(low);
                    require(value, range, Interval::new(low, high))
                })
            }
            Self::Compare(left, relation, right) => {
                let (a, b) = (left.range(leaf), right.range(leaf));
                let without = |range: Interval, other: Interval| match other.low {
                    only if only != other.high => Interval::ALL,
                    only if only == range.low => Interval::at_least(only + 1),
                    only if only == range.high => Interval::at_most(only - 1),
                    _ => Interval::ALL,
                };
                let gap = i128::from(*relation == Relation::Less);
                let (for_left, for_right) = match relation {
                    Relation::Equal => (b, a),
                    Relation::Unequal => (without(a, b), without(b, a)),
                    _ => (
                        Interval::at_most(b.plus(-gap).high),
                        Interval::at_least(a.plus(gap).low),
                    ),
                };
                require(left, a, for_left) & require(right, b, for_right)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expression(random: &mut fastrand::Rng, depth: u32) -> Expr {
        use Operator::*;
        match random.u32(if depth == 0 { 0..2 } else { 0..8 }) {
            0 => Expr::Constant(random.i128(-3..=5)),
            1 => Expr::Variable(random.usize(0..2)),
            2 => Expr::Abs(Box::new(expression(random, depth - 1))),
            _ => Expr::Binary(
                random
                    .choice([Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max])
                    .unwrap(),
                Box::new([(); 2].map(|()| expression(random, depth - 1))),
            ),
        }
    }

    fn value(expression: &Expr, values: [i128; 2]) -> Option<i128> {
        match expression {
            Expr::Constant(value) => Some(*value),
            Expr::Variable(id) => Some(values[*id]),
            Expr::Abs(part) => Some(value(part, values)?.abs()),
            Expr::Binary(operator, parts) => {
                operator.apply(value(&parts[0], values)?, value(&parts[1], values)?)
            }
            _ => unreachable!(),
        }
    }

    #[test]
    fn narrowing_never_loses_a_solution() {
        use Relation::*;
        let (mut random, mut solutions) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..20_000 {
            let [left, right] = [(); 2].map(|()| expression(&mut random, 2));
            let relation = random.choice([Less, AtMost, Equal, Unequal]).unwrap();
            let values = [(); 2].map(|()| random.i128(-6..=6));
            let Some((a, b)) = value(&left, values).zip(value(&right, values)) else {
                continue;
            };
            let slack =
                |random: &mut fastrand::Rng| random.choice([0, 1, 5, 2 * HUGE - 9]).unwrap();
            let ranges = values.map(|value| {
                Interval::new(value - slack(&mut random), value + slack(&mut random))
                    .intersect(Interval::ALL)
            });
            let leaf = |leaf: &Expr| ranges[leaf.variable().unwrap()];
            assert!(
                left.range(&leaf).contains(a),
                "{left:?} {values:?} {ranges:?}"
            );
            if relation.holds(a, b) {
                let condition = Condition::Compare(left, relation, right);
                let case = format!("{condition:?} {values:?} {ranges:?}");
                let mut found = |leaf: &Expr, range: Interval| {
                    assert!(range.contains(values[leaf.variable().unwrap()]), "{case}");
                };
                assert!(condition.narrow(&leaf, &mut found), "{case}");
                solutions += 1;
            }
        }
        assert!(solutions > 5000);
    }
}
