//! Adding the layout's variables and levels to the shape.

use std::sync::Arc;

use super::expression::KEYWORDS;
use super::parser::{Parser, without_subscript};
use crate::model::{Expr, Form, Interval, LevelId, Part, Role};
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
        let home = self.find(name).map(|id| self.shape.level_of(id));
        match home.and_then(|home| self.shape.ancestors(home).find(is_same)) {
            Some(list) => self.share(level, Part::Level(list), start),
            None => {
                let list = self.add_level(level, Form::List, range, self.since(start));
                self.value(list, name, start)
            }
        }
    }

    pub fn value(&mut self, level: LevelId, name: &str, start: usize) -> Result<(), Error> {
        let is_named = |string: &String| string == name || without_subscript(string) == name;
        let is_string = self.strings.iter().any(is_named);
        if let Some(id) = self.find(name) {
            let length = id - usize::from(is_string);
            if self.shape.level_of(length) != level {
                return Err(self.declared_twice(start));
            }
            self.share(level, Part::Value(length), start)?;
            return match is_string {
                true => self.share(level, Part::Level(self.shape.level_of(id)), start),
                false => Ok(()),
            };
        }
        if KEYWORDS.contains(&name) {
            let error = self.error_at(start, format!("`{name}` is a word of the language"));
            return Err(error.with_help("give the value another name"));
        } else if self.names().count() == MAX_NAMES {
            return Err(self.error_since(start, format!("a layout may have {MAX_NAMES} names")));
        }
        let add = |parser: &mut Self, level, name, role| {
            parser.declarations.variables.push(parser.tokens[start].1);
            parser.shape.add_variable(level, name, role, Interval::ALL)
        };
        if is_string {
            let length = add(self, level, format!("|{name}|"), Role::Length);
            let range = [Expr::Constant(1), Expr::Variable(length)];
            let word = self.add_level(level, Form::Word, range, self.since(start));
            add(self, word, name.to_owned(), Role::Letter);
        } else {
            add(self, level, name.to_owned(), Role::Number);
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
        let problem = format!("`{}` is declared twice", self.tokens[start].1);
        let help =
            "give one of them another name; only the kinds of one row may share a value or a list";
        self.error_at(start, problem).with_help(help)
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
