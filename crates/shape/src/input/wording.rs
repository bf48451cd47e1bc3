//! How messages speak of an input's values, even while it is being built.

use super::check::Fault;
use super::table::Input;
use crate::model::{Expr, Form, LevelId, Path, Role, Shape, VariableId};
use crate::text::listed;

/// Where one word of a file belongs.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    pub level: LevelId,
    pub path: Path,
    /// For a string this is the variable of its length, and for a row's tag it is `None`.
    pub variable: Option<VariableId>,
}

impl Input {
    /// What a message calls a value: `n`, `a_3`, `c_2,5`. The number of its case is left out.
    pub(crate) fn label(&self, variable: VariableId, path: &Path) -> String {
        let variable = &self.shape.variables[variable];
        let is_numbered = |&level: &LevelId| !self.shape.levels[level].form.is_case();
        let index = |level| self.evaluate(&Expr::Index(level), path).ok();
        let levels = self.shape.ancestors(variable.level).filter(is_numbered);
        let mut indices: Vec<_> = levels.filter_map(index).map(|it| it.to_string()).collect();
        indices.reverse();
        let name = variable.name.trim_matches('|');
        let is_length = variable.role == Role::Length;
        let bar = if is_length { "|" } else { "" };
        let joint = if indices.is_empty() { "" } else { "_" };
        format!("{bar}{name}{joint}{}{bar}", indices.join(","))
    }

    /// What a message calls a word: `a_3`, `s`, `the kind of row 2`.
    pub(crate) fn name(&self, slot: &Slot) -> String {
        match slot.variable {
            Some(variable) => self.label(variable, &slot.path).replace('|', ""),
            None => {
                let row = slot.path[self.shape.levels[slot.level].depth] + 1;
                format!("the kind of row {row}")
            }
        }
    }

    /// The case that a row is in, where there are several: `case 2`, or `case 2.1` within that.
    pub(super) fn case(&self, level: LevelId, path: &Path) -> Option<String> {
        let levels = &self.shape.levels;
        let cases = (self.shape.ancestors(level)).filter(|&id| levels[id].form == Form::Cases);
        let cases: Vec<_> = cases.collect();
        let has_several = |&id: &LevelId| self.table(id, path).is_some_and(|table| table.len > 1);
        let number = |&id: &LevelId| (path[levels[id].depth] + 1).to_string();
        let numbers: Vec<_> = cases.iter().rev().map(number).collect();
        (cases.iter().any(has_several)).then(|| format!("case {}", numbers.join(".")))
    }

    /// A problem in a row, with its case in front.
    pub(crate) fn in_case(&self, level: LevelId, path: &Path, problem: String) -> String {
        match self.case(level, path) {
            Some(case) => format!("in {case}, {problem}"),
            None => problem,
        }
    }

    /// What gives a level its number of rows, unless that is a constant: `n is 3`.
    pub(crate) fn count_reason(&self, level: LevelId, path: &Path) -> Option<String> {
        let (words, value) = self.values_in(&[&self.shape.levels[level].count], path);
        value.map(|_| words)
    }

    /// The [reason](Self::count_reason) as the start of a sentence, `n is 3, so `, or else an empty
    /// string.
    pub(crate) fn count_reason_prefix(&self, level: LevelId, path: &Path) -> String {
        (self.count_reason(level, path)).map_or_else(String::new, |reason| reason + ", so ")
    }

    /// Describes the values that the expressions read, as in `l_2 is 5 and r_2 is 3`, and gives the
    /// one that comes last in the file.
    pub(crate) fn values_in(&self, expressions: &[&Expr], path: &Path) -> Fault {
        let (mut words, mut last) = (Vec::new(), None);
        for node in expressions.iter().flat_map(|expression| expression.nodes()) {
            let Ok(value) = self.evaluate(node, path) else {
                continue;
            };
            let said = if let Ok((id, path)) = self.locate(node, path) {
                let level = self.shape.level_of(id);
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

    pub(crate) fn shown(&self, variable: VariableId, value: i128) -> String {
        match self.shape.variables[variable].role {
            Role::Letter if value > 127 => "not ASCII".to_owned(),
            Role::Letter => format!("`{}`", (value as u8).escape_ascii()),
            _ => value.to_string(),
        }
    }
}

impl Shape {
    /// The tags of a level's rows, as a choice: `` `1` or `2` ``.
    pub(crate) fn tags(&self, level: LevelId) -> String {
        let tags = self.levels[level].kinds.iter().flat_map(|kind| &kind.tag);
        listed(&Vec::from_iter(tags.map(|tag| format!("`{tag}`"))), "or")
    }

    /// The level that holds `level` and lies directly in the file, or else the file.
    pub(crate) fn outermost(&self, level: LevelId) -> LevelId {
        let is_outermost = |&id: &LevelId| self.levels[id].depth == 1;
        self.ancestors(level).find(is_outermost).unwrap_or(level)
    }
}
