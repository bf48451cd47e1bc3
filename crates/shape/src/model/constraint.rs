//! What must hold of an input's values.

use super::expression::Expr;
use super::id::LevelId;
use super::interval::Interval;
use crate::text::{Error, Place};

#[derive(Clone, Debug)]
pub struct Constraint {
    /// It must hold in each row of this level.
    pub level: LevelId,
    pub requirement: Requirement,
    /// How a message quotes it. A chain such as `1 <= l <= r` gives one constraint for each
    /// comparison.
    pub text: String,
    /// Where it is written.
    pub place: Box<Place>,
}

#[derive(Clone, Debug)]
pub enum Requirement {
    /// The condition holds in every row. Where it compares neighbouring rows, the later one is the
    /// current row: `a[i-1] < a`.
    Holds(Condition),
    /// Some row of this level, anywhere within the constraint's, meets all the conditions.
    Exists(LevelId, Vec<Condition>),
    /// No two tuples are equal. Each entry gives one tuple for every row of its level that lies
    /// within the constraint's row.
    Distinct(Vec<(LevelId, Vec<Component>)>),
    Graph(Graph),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Compare(Expr, Relation, Expr),
    /// The value is in the set, which is sorted.
    Member(Expr, Vec<i128>),
    Prime(Expr),
}

/// `>` and `>=` are stored with their sides swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// One part of a tuple in a `distinct`: a number, or a whole string.
#[derive(Clone, Debug)]
pub enum Component {
    Number(Expr),
    Word(LevelId),
}

/// A tree is a simple connected graph with one edge fewer than its vertices.
#[derive(Clone, Debug)]
pub struct Graph {
    /// A child of the constraint's level. Each of its rows that has both ends is an edge.
    pub edges: LevelId,
    pub ends: [Expr; 2],
    /// The least and the greatest vertex.
    pub vertices: [Expr; 2],
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    /// Whether edges have a direction, and make no cycle.
    pub is_dag: bool,
}

impl Constraint {
    /// Its condition, if that must hold in every row.
    pub fn condition(&self) -> Option<&Condition> {
        match &self.requirement {
            Requirement::Holds(condition) => Some(condition),
            _ => None,
        }
    }

    /// The two sides and the relation of its [condition](Self::condition), if that compares.
    pub fn comparison(&self) -> Option<(&Expr, Relation, &Expr)> {
        match self.condition()? {
            Condition::Compare(left, relation, right) => Some((left, *relation, right)),
            _ => None,
        }
    }

    /// An error that points at it, and quotes it after `problem`.
    pub fn error(&self, problem: &str) -> Error {
        Error::new((*self.place).clone(), format!("{problem} `{}`", self.text))
    }
}

impl Requirement {
    pub fn at_most(low: &Expr, high: &Expr) -> Self {
        let (low, high) = (low.clone(), high.clone());
        Self::Holds(Condition::Compare(low, Relation::AtMost, high))
    }

    /// Its conditions. A `distinct` and a graph have none.
    pub fn conditions(&self) -> &[Condition] {
        match self {
            Self::Holds(condition) => std::slice::from_ref(condition),
            Self::Exists(_, conditions) => conditions,
            Self::Distinct(_) | Self::Graph(_) => &[],
        }
    }
}

impl Relation {
    /// Whether it puts one side below the other.
    pub fn is_order(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
        }
    }

    /// Whether it holds between every value of `left` and every value of `right`.
    pub fn always_holds(self, left: Interval, right: Interval) -> bool {
        match self {
            Self::Less | Self::AtMost => self.holds(left.high, right.low),
            Self::Equal => left.low == left.high && left == right,
            Self::Unequal => left.intersect(right).is_empty(),
        }
    }
}

impl Condition {
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Member(value, _) | Self::Prime(value) => vec![value],
        }
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Member(value, _) | Self::Prime(value) => vec![value],
        }
    }

    /// The [nodes](Expr::nodes) of its expressions.
    pub fn nodes(&self) -> impl Iterator<Item = &Expr> {
        self.expressions().into_iter().flat_map(Expr::nodes)
    }

    pub fn has_sum(&self) -> bool {
        self.nodes().any(|node| matches!(node, Expr::Sum(..)))
    }
}
