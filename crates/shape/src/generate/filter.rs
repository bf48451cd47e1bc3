//! The constraints on a single variable that an interval cannot express: sets, primes, congruences
//! and excluded values.

use std::collections::BTreeSet;

use crate::model::{Condition, Expr, Interval, Operator, Relation, Variable, VariableId, is_prime};

/// The most candidates to look at. It is more than any gap between primes below 2^64.
const MAX_STEPS: usize = 1600;
/// Up to this many candidates are counted one by one.
const COUNTED: i128 = 2000;

pub struct ValueFilter {
    bounds: Interval,
    /// The allowed values in sorted order, if a set lists them.
    members: Option<Vec<i128>>,
    modulus: i128,
    residue: i128,
    wants_prime: bool,
    excluded: BTreeSet<i128>,
    /// One of the constraints that it enforces, for error messages. `None` if it allows every
    /// value.
    pub source: Option<usize>,
}

impl ValueFilter {
    pub fn new(variable: &Variable) -> Self {
        Self {
            bounds: variable.bounds,
            members: None,
            modulus: 1,
            residue: 0,
            wants_prime: false,
            excluded: BTreeSet::new(),
            source: None,
        }
    }

    /// Hands a condition to its variable's filter, and tells whether the filter can enforce it.
    pub fn absorb(filters: &mut [Self], condition: &Condition, source: usize) -> bool {
        Self::absorbed_by(filters, condition)
            .map(|id| filters[id].source = Some(source))
            .is_some()
    }

    fn absorbed_by(filters: &mut [Self], condition: &Condition) -> Option<VariableId> {
        use Expr::{Binary, Constant, Variable};
        let (side, relation, constant) = match *condition {
            Condition::Prime(Variable(id)) => {
                filters[id].wants_prime = true;
                return Some(id);
            }
            Condition::Member(Variable(id), ref set) => {
                let members = filters[id].members.get_or_insert_with(|| set.clone());
                members.retain(|member| set.binary_search(member).is_ok());
                return Some(id);
            }
            Condition::Compare(ref side, relation, Constant(constant))
            | Condition::Compare(Constant(constant), relation, ref side) => {
                (side, relation, constant)
            }
            _ => return None,
        };
        match (side, relation) {
            (&Variable(id), Relation::Unequal) => {
                filters[id].excluded.insert(constant);
                Some(id)
            }
            (Binary(Operator::Remainder, parts), Relation::Equal) => match **parts {
                [Variable(id), Constant(modulus)]
                    if filters[id].modulus == 1 && (0..modulus).contains(&constant) =>
                {
                    (filters[id].modulus, filters[id].residue) = (modulus, constant);
                    Some(id)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The members of its set that lie in `range`, if it has a set.
    pub fn members(&self, range: Interval) -> Option<&[i128]> {
        let members = self.members.as_ref()?;
        let members = &members[..members.partition_point(|&member| member <= range.high)];
        Some(&members[members.partition_point(|&member| member < range.low)..])
    }

    /// The first value from `value` on, upwards if `direction` is 1 and downwards if it is -1.
    pub fn next(&self, mut value: i128, direction: i128) -> Option<i128> {
        if self.source.is_none() {
            return Some(value);
        }
        for _ in 0..MAX_STEPS {
            value += direction * (direction * (self.residue - value)).rem_euclid(self.modulus);
            let ahead = match direction {
                1 => Interval::new(value, self.bounds.high),
                _ => Interval::new(self.bounds.low, value),
            };
            let member = match self.members(ahead) {
                _ if ahead.is_empty() => return None,
                Some(members) if direction == 1 => *members.first()?,
                Some(members) => *members.last()?,
                None => value,
            };
            if member != value {
                value = member;
            } else if self.excluded.contains(&value) || (self.wants_prime && !is_prime(value)) {
                value += direction;
            } else {
                return Some(value);
            }
        }
        None
    }

    pub fn admits(&self, value: i128) -> bool {
        self.next(value, 1) == Some(value)
    }

    /// An allowed value of `range` near `value`. If there is none, it is `value` clamped to the
    /// range.
    pub fn snap(&self, value: i128, range: Interval) -> i128 {
        let value = value.clamp(range.low, range.high);
        [1, -1]
            .into_iter()
            .find_map(|direction| self.next(value, direction).filter(|&it| range.contains(it)))
            .unwrap_or(value)
    }

    /// An upper bound on how many values of `range` it allows.
    pub fn count(&self, range: Interval) -> i128 {
        let steps = |end: i128| (end - self.residue).div_euclid(self.modulus);
        let congruent = steps(range.high) - steps(range.low - 1);
        match self.members(range) {
            Some(members) => congruent.min(members.len() as i128),
            None if self.wants_prime && congruent <= COUNTED => {
                let values =
                    std::iter::successors(self.next(range.low, 1), |value| self.next(value + 1, 1));
                values.take_while(|&value| value <= range.high).count() as i128
            }
            // Chebyshev's bound on the number of primes.
            None if self.wants_prime => {
                congruent.min(2 * range.high / i128::from(range.high.max(2).ilog2()))
            }
            None => {
                let is_lost = |&&value: &&i128| {
                    range.contains(value) && value.rem_euclid(self.modulus) == self.residue
                };
                congruent - self.excluded.iter().filter(is_lost).count() as i128
            }
        }
    }
}
