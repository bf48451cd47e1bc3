//! Arithmetic on the values of an input.

use super::arithmetic::Operator;
use super::id::{LevelId, VariableId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(i128),
    /// The variable's value in the current row of its level, or of a level parallel to that.
    Variable(VariableId),
    /// The variable's value in the row with this number: `a[i-1]`, `c[1]`.
    Item(VariableId, Box<Expr>),
    /// The variable's value in the current row, and absent unless that row's number lies between
    /// the two ends: `c[2..n-1]`.
    Slice(VariableId, Box<[Expr; 2]>),
    /// The number of the current row of a level: `i`.
    Index(LevelId),
    /// The sum of a term over the rows of a level. A row that lacks the term adds nothing. The sum
    /// is absent in a kind of row that does not contain the level.
    Sum(LevelId, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Abs(Box<Expr>),
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// It names a value that is not there, such as `a[0]`. A constraint on it then holds.
    Absent,
    /// It divides by zero, or the like. A constraint then fails.
    Undefined,
}

impl Expr {
    /// Builds an operation and folds its constants, so that `(n - 1) + 1` becomes `n`.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (operator, &left, &right) {
            (_, &Self::Constant(a), &Self::Constant(b)) => {
                if let Some(value) = operator.apply(a, b) {
                    return Self::Constant(value);
                }
            }
            (Operator::Add, _, &Self::Constant(b)) => return left.plus(b),
            (Operator::Add, &Self::Constant(a), _) => return right.plus(a),
            (Operator::Subtract, _, &Self::Constant(b)) => return left.plus(-b),
            _ => {}
        }
        Self::Binary(operator, Box::new([left, right]))
    }

    pub fn plus(self, amount: i128) -> Self {
        let (base, offset) = self.split_offset();
        match (base, Operator::Add.apply(offset, amount)) {
            (Self::Constant(_), Some(sum)) => Self::Constant(sum),
            (_, Some(0)) => base.clone(),
            (_, Some(sum)) => {
                Self::Binary(Operator::Add, Box::new([base.clone(), Self::Constant(sum)]))
            }
            (_, None) => Self::Binary(Operator::Add, Box::new([self, Self::Constant(amount)])),
        }
    }

    /// Splits off an added constant: `n - 1` gives `n` and −1, and `5` gives `0` and 5.
    pub fn split_offset(&self) -> (&Self, i128) {
        match self {
            Self::Constant(value) => (&Self::Constant(0), *value),
            Self::Binary(Operator::Add, parts) => match &**parts {
                [base, Self::Constant(offset)] => (base, *offset),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// How many numbers there are from `first` to `last`.
    pub fn count(first: &Self, last: &Self) -> Self {
        match (first.split_offset(), last.split_offset()) {
            ((base, from), (same, to)) if base == same => Self::Constant(to).plus(-from).plus(1),
            _ => Self::binary(Operator::Subtract, last.clone(), first.clone()).plus(1),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::Index(_) => &[],
            Self::Item(_, part) | Self::Sum(_, part) | Self::Abs(part) => {
                std::slice::from_ref(part)
            }
            Self::Slice(_, parts) | Self::Binary(_, parts) => &parts[..],
        }
    }

    /// The expression and its subexpressions, without looking inside a sum.
    pub fn nodes(&self) -> Vec<&Self> {
        let parts = if let Self::Sum(..) = self {
            &[]
        } else {
            self.parts()
        };
        [self]
            .into_iter()
            .chain(parts.iter().flat_map(Self::nodes))
            .collect()
    }

    /// How many nodes it has, even within a sum.
    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// The variable that it reads, if it is a plain, subscripted or sliced one.
    pub fn variable(&self) -> Option<VariableId> {
        match *self {
            Self::Variable(id) | Self::Item(id, _) | Self::Slice(id, _) => Some(id),
            _ => None,
        }
    }

    /// Whether it reads the variable anywhere, even within a sum.
    pub fn mentions(&self, variable: VariableId) -> bool {
        self.variable() == Some(variable) || self.parts().iter().any(|part| part.mentions(variable))
    }

    /// A copy with `change` made to each node from the inside out, but not within a sum.
    pub fn rewritten(&self, change: &impl Fn(Self) -> Self) -> Self {
        let both = |parts: &[Self; 2]| parts.each_ref().map(|part| part.rewritten(change));
        change(match self {
            Self::Item(id, index) => Self::Item(*id, Box::new(index.rewritten(change))),
            Self::Slice(id, ends) => Self::Slice(*id, Box::new(both(ends))),
            Self::Abs(part) => Self::Abs(Box::new(part.rewritten(change))),
            Self::Binary(operator, parts) => {
                let [left, right] = both(parts);
                Self::binary(*operator, left, right)
            }
            _ => self.clone(),
        })
    }

    /// Whether it is an item or a slice, which may have no value in some rows.
    pub fn is_subscripted(&self) -> bool {
        matches!(self, Self::Item(..) | Self::Slice(..))
    }
}
