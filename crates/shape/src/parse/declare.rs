//! Adding the layout's variables and levels to the shape.

use std::sync::Arc;

use super::expression::KEYWORDS;
use super::parser::{Parser, without_subscript};
use crate::model::{Expr, Form, Interval, LevelId, Part, Role, VariableId};
use crate::text::Error;

const MAX_NAMES: usize = 200;

impl<'a> Parser<'a, '_> {
    pub fn list(
        &mut self,
        level: LevelId,
        name: &str,
        range: [Expr; 2],
        start: usize,
    ) -> Result<(), Error> {
        // An earlier kind of the same row may have declared this very list, and then they share it.
        let is_same = |list: &LevelId| {
            let list = &self.shape.levels[*list];
            (list.form, list.parent, [&list.first, &list.last])
                == (Form::List, level, range.each_ref())
        };
        let own = self.find(name).and_then(|id| {
            self.shape
                .ancestors(self.shape.variables[id].level)
                .find(is_same)
        });
        match own {
            Some(list) => self.share(level, Part::Level(list), start),
            None => {
                let list = self.add_level(level, Form::List, range, self.since(start));
                self.value(list, name, start)
            }
        }
    }

    pub fn value(&mut self, level: LevelId, name: &str, start: usize) -> Result<(), Error> {
        let is_string = self
            .strings
            .iter()
            .any(|string| string == name || without_subscript(string) == name);
        if let Some(id) = self.find(name) {
            let length = id - usize::from(is_string);
            if self.shape.variables[length].level != level {
                return Err(self.declared_twice(start));
            }
            self.share(level, Part::Value(length), start)?;
            return match is_string {
                true => self.share(level, Part::Level(self.shape.variables[id].level), start),
                false => Ok(()),
            };
        }
        if KEYWORDS.contains(&name) {
            return Err(self
                .source
                .error(
                    self.tokens[start].1,
                    format!("`{name}` is a word of the language"),
                )
                .with_help("give the value another name"));
        }
        let names = self
            .shape
            .variables
            .iter()
            .filter(|it| it.role != Role::Length);
        if names.count() == MAX_NAMES {
            return Err(self.error_since(start, format!("a layout may have {MAX_NAMES} names")));
        }
        if is_string {
            let length = self.add_variable(level, format!("|{name}|"), Role::Length, start);
            let word = self.add_level(
                level,
                Form::Word,
                [Expr::Constant(1), Expr::Variable(length)],
                self.since(start),
            );
            self.add_variable(word, name.to_owned(), Role::Letter, start);
        } else {
            self.add_variable(level, name.to_owned(), Role::Number, start);
        }
        Ok(())
    }

    /// Gives the last kind of `level` a part that an earlier kind has.
    fn share(&mut self, level: LevelId, part: Part, start: usize) -> Result<(), Error> {
        if self.shape.last_kind(level).parts.contains(&part) {
            return Err(self.declared_twice(start));
        }
        self.shape.last_kind(level).parts.push(part);
        let kind = self.shape.last_kind_bit(level);
        match part {
            Part::Value(id) => Arc::make_mut(&mut self.shape.variables)[id].held_by |= kind,
            Part::Level(id) => self.shape.level_mut(id).held_by |= kind,
            Part::LineEnd => {}
        }
        Ok(())
    }

    fn declared_twice(&self, start: usize) -> Error {
        let name = self.tokens[start].1;
        let help =
            "give one of them another name; only the kinds of one row may share a value or a list";
        self.source
            .error(name, format!("`{name}` is declared twice"))
            .with_help(help)
    }

    fn add_variable(
        &mut self,
        level: LevelId,
        name: String,
        role: Role,
        start: usize,
    ) -> VariableId {
        self.declarations.variables.push(self.tokens[start].1);
        self.shape.add_variable(level, name, role, Interval::ALL)
    }

    pub fn add_level(
        &mut self,
        parent: LevelId,
        form: Form,
        range: [Expr; 2],
        snippet: &'a str,
    ) -> LevelId {
        self.declarations.levels.push(snippet);
        self.shape.add_level(parent, form, range)
    }
}
