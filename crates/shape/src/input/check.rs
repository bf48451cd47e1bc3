//! Whether the values of an input meet its shape's constraints.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::{Input, both};
use crate::Shape;
use crate::model::{
    Component, Condition, Constraint, Expr, Graph, LevelId, Missing, Path, Requirement, Role,
    VariableId,
};

/// The first thing that is wrong with an input.
#[derive(Debug)]
pub struct Breach {
    /// The index of the constraint. `None` for a value's bounds or a table's length.
    pub constraint: Option<usize>,
    /// The value to point at, if one is to blame.
    pub value: Option<(VariableId, Path)>,
    pub problem: String,
}

/// What is wrong, and the value to point at.
type Fault = (String, Option<(VariableId, Path)>);

impl Shape {
    /// Whether an input that is laid out like this shape meets its constraints too.
    #[doc(hidden)]
    pub fn admits(&self, input: &Input) -> bool {
        let (shape, root) = (self.clone(), input.root.clone());
        Input { shape, root }.check().is_ok()
    }
}

impl Input {
    /// Checks the lengths, the bounds and every constraint, in about linear time.
    pub(crate) fn check(&self) -> Result<(), Breach> {
        let breach = |constraint, (problem, value)| Breach {
            constraint,
            value,
            problem,
        };
        for level in 0..self.shape.levels.len() {
            let parent = self.shape.levels[level].parent;
            (self.try_rows(parent, &mut |path| self.check_table(level, path)))
                .map_err(|fault| breach(None, fault))?;
        }
        for (index, constraint) in self.shape.constraints.iter().enumerate() {
            (self.try_rows(constraint.level, &mut |path| {
                self.check_at(constraint, path)
            }))
            .map_err(|fault| breach(Some(index), fault))?;
        }
        Ok(())
    }

    fn check_table(&self, id: LevelId, path: &Path) -> Result<(), Fault> {
        let (level, Some(table)) = (&self.shape.levels[id], self.table(id, path)) else {
            return Ok(());
        };
        if self.evaluate(&level.count, path) != Ok(table.len as i128) {
            return Err(("a list or a block has the wrong length".to_owned(), None));
        }
        for (&id, column) in level.variables.iter().zip(&table.columns) {
            let variable = &self.shape.variables[id];
            let is_outside = |row: &usize| {
                !variable.bounds.contains(column[*row]) && table.is_of(*row, variable.held_by)
            };
            if let Some(row) = (0..table.len).find(is_outside) {
                let mut path = *path;
                path[level.depth] = row;
                let [value, low, high] = [column[row], variable.bounds.low, variable.bounds.high]
                    .map(|value| self.shown(id, value));
                let problem = format!(
                    "{} is {value}, but must be from {low} to {high}",
                    self.label(id, &path)
                );
                return Err((problem, Some((id, path))));
            }
        }
        Ok(())
    }

    /// Checks a constraint in one row of its level.
    pub(crate) fn check_at(&self, constraint: &Constraint, path: &Path) -> Result<(), Fault> {
        let checked = match &constraint.requirement {
            Requirement::Holds(condition) => match self.meets(condition, path) {
                Ok(true) | Err(Missing::Absent) => Ok(()),
                _ => Err(self.values_in(&condition.expressions(), path)),
            },
            Requirement::Exists(level, conditions) => {
                let is_witness = |path: Path| {
                    conditions
                        .iter()
                        .all(|it| self.meets(it, &path) == Ok(true))
                };
                let mut first = *path;
                first[self.shape.levels[*level].depth] = 0;
                let leaves = conditions.iter().flat_map(Condition::expressions);
                match self.rows(*level, path).any(is_witness) {
                    true => Ok(()),
                    false => Err((
                        "no value does".to_owned(),
                        self.values_in(&leaves.collect::<Vec<_>>(), &first).1,
                    )),
                }
            }
            Requirement::Distinct(tuples) => self.check_distinct(tuples, (constraint.level, path)),
            Requirement::Graph(graph) => self.check_graph(graph, path),
        };
        checked.map_err(|(reason, value)| {
            (
                format!("`{}` must hold, but {reason}", constraint.text),
                value,
            )
        })
    }

    pub(crate) fn meets(&self, condition: &Condition, path: &Path) -> Result<bool, Missing> {
        Ok(match condition {
            Condition::Compare(left, relation, right) => {
                let (left, right) = both(self.evaluate(left, path), self.evaluate(right, path))?;
                relation.holds(left, right)
            }
            Condition::Member(value, set) => {
                set.binary_search(&self.evaluate(value, path)?).is_ok()
            }
            Condition::Prime(value) => is_prime(self.evaluate(value, path)?),
        })
    }

    fn check_distinct(
        &self,
        tuples: &[(LevelId, Vec<Component>)],
        scope: (LevelId, &Path),
    ) -> Result<(), Fault> {
        // Most keys are one number, which needs no allocation.
        let mut seen = HashMap::<(i128, Vec<i128>), (usize, Path)>::new();
        for (index, (level, components)) in tuples.iter().enumerate() {
            self.try_rows_within(*level, scope, &mut |path| {
                let Some(key) = self.key(components, path) else {
                    return Ok(());
                };
                let Some((earlier, at)) = seen.insert(key, (index, *path)) else {
                    return Ok(());
                };
                let ((first, _), (second, value)) = (
                    self.tuple(&tuples[earlier].1, &at),
                    self.tuple(components, path),
                );
                Err((format!("{first} and {second} are equal"), value))
            })?;
        }
        Ok(())
    }

    /// Numbers that are equal just when the tuples are. `None` if a component is absent.
    pub(crate) fn key(&self, components: &[Component], path: &Path) -> Option<(i128, Vec<i128>)> {
        let (mut first, mut rest) = (None, Vec::new());
        let mut push = |number| match first {
            None => first = Some(number),
            Some(_) => rest.push(number),
        };
        for component in components {
            match component {
                Component::Number(value) => push(self.evaluate(value, path).ok()?),
                Component::Word(level) => {
                    let letters = &self.table(*level, path)?.columns[0];
                    push(letters.len() as i128);
                    letters.iter().copied().for_each(&mut push);
                }
            }
        }
        Some((first?, rest))
    }

    fn check_graph(&self, graph: &Graph, path: &Path) -> Result<(), Fault> {
        let [Ok(first), Ok(last)] = graph
            .vertices
            .each_ref()
            .map(|end| self.evaluate(end, path))
        else {
            return Err(("its vertices are undefined".to_owned(), None));
        };
        // Vertices are numbered as they are met, since there may be far more of them than edges.
        let (mut numbers, mut edges, mut seen) = (HashMap::new(), Vec::new(), HashSet::default());
        let (mut leaders, mut merges) = (Vec::new(), 0);
        for path in self.rows(graph.edges, path) {
            let [Ok(u), Ok(v)] = graph.ends.each_ref().map(|end| self.evaluate(end, &path)) else {
                continue;
            };
            let [a, b] = [u, v].map(|vertex| {
                *numbers.entry(vertex).or_insert_with(|| {
                    leaders.push(leaders.len() as u32);
                    leaders.len() as u32 - 1
                })
            });
            let joins = union(&mut leaders, a, b);
            merges += i128::from(joins);
            let fault = match () {
                () if u == v && (graph.is_simple || graph.is_dag) => "is a loop",
                () if graph.is_tree && !joins => "closes a cycle",
                () if graph.is_simple && !graph.is_tree && !seen.insert((a.min(b), a.max(b))) => {
                    "joins two vertices again"
                }
                () => {
                    edges.extend(graph.is_dag.then_some((a, b)));
                    continue;
                }
            };
            let value = self.values_in(&graph.ends.each_ref(), &path).1;
            return Err((format!("the edge ({u}, {v}) {fault}"), value));
        }
        let parts = last - first + 1 - merges;
        if graph.is_connected && parts > 1 {
            Err((format!("it falls into {parts} parts"), None))
        } else if has_cycle(leaders.len(), edges) {
            Err(("it has a cycle".to_owned(), None))
        } else {
            Ok(())
        }
    }

    /// Words such as `l_2 is 5 and r_2 is 3`, and the last of those values in the file.
    fn values_in(&self, expressions: &[&Expr], path: &Path) -> Fault {
        let (mut words, mut last) = (Vec::new(), None);
        for node in expressions.iter().flat_map(|expression| expression.nodes()) {
            let Ok(value) = self.evaluate(node, path) else {
                continue;
            };
            let said = if let Ok((id, path)) = self.locate(node, path) {
                let level = self.shape.variables[id].level;
                last = last.max(Some((level, path, id)));
                format!("{} is {}", self.label(id, &path), self.shown(id, value))
            } else if let Expr::Sum(..) = node {
                format!("the sum is {value}")
            } else {
                continue;
            };
            if !words.contains(&said) {
                words.push(said);
            }
        }
        let reason = if words.is_empty() {
            "it does not".to_owned()
        } else {
            words.join(" and ")
        };
        (reason, last.map(|(_, path, id)| (id, path)))
    }

    /// A tuple's name in a message, and its first value.
    fn tuple(&self, components: &[Component], path: &Path) -> Fault {
        let locate = |component: &Component| match component {
            Component::Number(value) => value
                .nodes()
                .into_iter()
                .find_map(|node| self.locate(node, path).ok()),
            // A word's length is the variable before its letter.
            Component::Word(level) => Some((self.shape.levels[*level].variables[0] - 1, *path)),
        };
        let values: Vec<_> = components.iter().filter_map(locate).collect();
        let labels: Vec<_> = values
            .iter()
            .map(|(id, path)| self.label(*id, path).replace('|', ""))
            .collect();
        let name = if let [only] = &labels[..] {
            only.clone()
        } else {
            format!("({})", labels.join(", "))
        };
        (name, values.first().copied())
    }

    fn shown(&self, variable: VariableId, value: i128) -> String {
        match self.shape.variables[variable].role {
            Role::Letter => format!("`{}`", (value as u8).escape_ascii()),
            _ => value.to_string(),
        }
    }
}

pub fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(primal_check::miller_rabin)
}

/// Joins two sets, and tells whether they were apart.
fn union(leaders: &mut [u32], a: u32, b: u32) -> bool {
    let [a, b] = [a, b].map(|mut vertex| {
        while leaders[vertex as usize] != vertex {
            leaders[vertex as usize] = leaders[leaders[vertex as usize] as usize];
            vertex = leaders[vertex as usize];
        }
        vertex
    });
    leaders[a.max(b) as usize] = a.min(b);
    a != b
}

/// Removes vertices that no edge enters, until none is left or a cycle stops it.
fn has_cycle(vertices: usize, mut edges: Vec<(u32, u32)>) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0u32; vertices];
    edges.iter().for_each(|&(_, to)| entering[to as usize] += 1);
    let mut free: Vec<_> = (0..vertices as u32)
        .filter(|&vertex| entering[vertex as usize] == 0)
        .collect();
    let mut left = edges.len();
    while let Some(vertex) = free.pop() {
        let start = edges.partition_point(|&(from, _)| from < vertex);
        for &(_, to) in edges[start..]
            .iter()
            .take_while(|&&(from, _)| from == vertex)
        {
            left -= 1;
            entering[to as usize] -= 1;
            free.extend((entering[to as usize] == 0).then_some(to));
        }
    }
    left > 0
}
