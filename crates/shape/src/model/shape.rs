//! A layout with its constraints, and the questions that every part of the crate asks of it.

use std::sync::Arc;

use super::constraint::{Component, Constraint, Graph, Relation, Requirement};
use super::expression::Expr;
use super::id::{FILE, LevelId, VariableId};
use super::interval::Interval;
use super::layout::{Form, Kind, Level, Part, Role, Variable};

/// A task's input: how it is laid out, and what its values may be. A clone is cheap.
///
/// ```
/// let shape: castout_shape::Shape = "n\na[1..n]\nwhere\n1 <= a <= n <= 100".parse()?;
/// # Ok::<(), castout_shape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    /// A level comes after its parent, and levels are in the order of the file.
    pub(crate) levels: Arc<Vec<Level>>,
    /// In the order of the file.
    pub(crate) variables: Arc<Vec<Variable>>,
    pub(crate) constraints: Arc<Vec<Constraint>>,
    /// Comparisons that follow from the constraints, such as a tree's number of edges.
    pub(crate) implied: Arc<Vec<Constraint>>,
}

impl Shape {
    /// `level` and the levels around it, from the inside out.
    pub(crate) fn ancestors(&self, level: LevelId) -> impl Iterator<Item = LevelId> {
        let parent = |&level: &LevelId| (level != FILE).then(|| self.levels[level].parent);
        std::iter::successors(Some(level), parent)
    }

    /// Whether `outer` is `inner` or lies around it.
    pub(crate) fn encloses(&self, outer: LevelId, inner: LevelId) -> bool {
        self.ancestors(inner).any(|level| level == outer)
    }

    /// Whether row k of one always goes with row k of the other, as in `a[1..n]` and `b[1..n]`.
    pub(crate) fn are_parallel(&self, one: LevelId, other: LevelId) -> bool {
        let (a, b) = (&self.levels[one], &self.levels[other]);
        one == other
            || (a.depth == b.depth
                && (&a.first, &a.last) == (&b.first, &b.last)
                && self.are_parallel(a.parent, b.parent))
    }

    /// The bit mask of all the kinds of a level's rows.
    pub(crate) fn all_kinds(&self, level: LevelId) -> u64 {
        u64::MAX >> (64 - self.levels[level].kinds.len())
    }

    /// The level that holds a variable.
    pub(crate) fn level_of(&self, variable: VariableId) -> LevelId {
        self.variables[variable].level
    }

    /// The depth of a variable's level.
    pub(crate) fn depth_of(&self, variable: VariableId) -> usize {
        self.levels[self.level_of(variable)].depth
    }

    /// Whether a variable has one value in the file or in each case, and so is no list or column.
    pub(crate) fn is_scalar(&self, variable: VariableId) -> bool {
        self.levels[self.level_of(variable)].form.is_case()
    }

    /// Whether a new line starts after this part of a row.
    pub(crate) fn ends_line(&self, part: Part) -> bool {
        match part {
            Part::Level(id) => matches!(self.levels[id].form, Form::Rows | Form::Cases),
            _ => part == Part::LineEnd,
        }
    }

    /// The stated constraints, and then the implied ones.
    pub(crate) fn all_constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().chain(self.implied.iter())
    }

    /// The stated comparisons that hold in every row of their level.
    pub(crate) fn comparisons(&self) -> impl Iterator<Item = (&Expr, Relation, &Expr)> {
        self.constraints.iter().filter_map(Constraint::comparison)
    }

    pub(crate) fn graphs(&self) -> impl Iterator<Item = &Graph> {
        (self.constraints.iter()).filter_map(|constraint| match &constraint.requirement {
            Requirement::Graph(graph) => Some(graph),
            _ => None,
        })
    }

    /// Whether a constraint says that a variable's values differ from each other.
    pub(crate) fn is_distinct(&self, variable: VariableId) -> bool {
        let is_alone = |(_, tuple): &(LevelId, Vec<Component>)| match tuple[..] {
            [Component::Number(Expr::Variable(id))] => id == variable,
            _ => false,
        };
        (self.constraints.iter()).any(|constraint| match &constraint.requirement {
            Requirement::Distinct(tuples) => tuples.iter().any(is_alone),
            _ => false,
        })
    }
}

/// Building a layout from left to right. Each new part goes to the end of its level's last kind.
impl Shape {
    /// A shape whose file holds nothing yet.
    pub(crate) fn empty() -> Self {
        let file = Level::new(Form::File, [Expr::Constant(1), Expr::Constant(1)]);
        Self {
            levels: Arc::new(vec![file]),
            variables: Arc::default(),
            constraints: Arc::default(),
            implied: Arc::default(),
        }
    }

    /// Adds a level whose rows are numbered over `range`.
    pub(crate) fn add_level(&mut self, parent: LevelId, form: Form, range: [Expr; 2]) -> LevelId {
        let (id, outer) = (self.levels.len(), &self.levels[parent]);
        let level = Level {
            parent,
            depth: outer.depth + 1,
            slot: outer.children.len(),
            held_by: self.last_kind_bit(parent),
            ..Level::new(form, range)
        };
        Arc::make_mut(&mut self.levels).push(level);
        self.level_mut(parent).children.push(id);
        self.last_kind(parent).parts.push(Part::Level(id));
        id
    }

    pub(crate) fn add_variable(
        &mut self,
        level: LevelId,
        name: String,
        role: Role,
        bounds: Interval,
    ) -> VariableId {
        let id = self.variables.len();
        let variable = Variable {
            name,
            role,
            level,
            slot: self.levels[level].variables.len(),
            held_by: self.last_kind_bit(level),
            bounds,
            choices: None,
            remarks: None,
        };
        Arc::make_mut(&mut self.variables).push(variable);
        self.level_mut(level).variables.push(id);
        self.last_kind(level).parts.push(Part::Value(id));
        id
    }

    pub(crate) fn level_mut(&mut self, id: LevelId) -> &mut Level {
        &mut Arc::make_mut(&mut self.levels)[id]
    }

    pub(crate) fn last_kind(&mut self, level: LevelId) -> &mut Kind {
        let kinds = &mut self.level_mut(level).kinds;
        kinds.last_mut().expect("a level has a kind")
    }

    pub(crate) fn last_kind_bit(&self, level: LevelId) -> u64 {
        1 << (self.levels[level].kinds.len() - 1)
    }
}
