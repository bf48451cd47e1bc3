//! Reading the lines that say where the values stand.

use std::sync::Arc;

use super::expression::KEYWORDS;
use super::token::Token;
use super::{Parser, without_subscript};
use crate::Error;
use crate::model::{
    Expr, FILE, Form, Interval, Kind, Level, LevelId, Part, Role, Variable, VariableId,
};

const MAX_NESTING: usize = 4;
const MAX_KINDS: usize = 64;
const MAX_VARIABLES: usize = 200;

/// A line of the layout: `n m`, `m lines: u v` or `t times:`.
pub struct Line<'a> {
    pub indent: usize,
    /// The count, and whether it is of [`Form::Rows`] or [`Form::Cases`].
    pub head: Option<(&'a str, Form)>,
    pub body: &'a str,
    pub whole: &'a str,
}

impl<'a> Parser<'a, '_> {
    pub fn layout(&mut self, lines: &[Line<'a>]) -> Result<(), Error> {
        self.is_in_layout = true;
        self.add_level(FILE, Form::File, [Expr::Constant(1), Expr::Constant(1)]);
        self.block(FILE, lines)?;
        self.is_in_layout = false;
        Ok(())
    }

    fn block(&mut self, level: LevelId, mut lines: &[Line<'a>]) -> Result<(), Error> {
        while let [line, rest @ ..] = lines {
            let inside = rest
                .iter()
                .take_while(|next| next.indent > line.indent)
                .count();
            lines = rest;
            let Some((count, form)) = line.head else {
                self.start(line.body)?;
                self.line(level)?;
                self.expect_end()?;
                continue;
            };
            self.start(count)?;
            let count = self.count(level)?;
            self.expect_end()?;
            if form == Form::Cases && self.shape.levels[level].depth == MAX_NESTING {
                return Err(self.source.error(
                    line.whole,
                    format!("`times` may be nested {MAX_NESTING} deep"),
                ));
            }
            let inner = self.add_level(level, form, [Expr::Constant(1), count]);
            self.start(line.body)?;
            let (problem, help) = match (form, line.body.is_empty(), inside) {
                (Form::Rows, true, _) => (
                    "these lines hold nothing",
                    "name their values after the colon, as in `m lines: u v`; for several lines each time, write `times:`",
                ),
                (Form::Rows, false, _) => {
                    self.kinds(inner)?;
                    continue;
                }
                (_, false, _) => (
                    "`times:` must end its line",
                    "indent the lines that repeat below it, or write `lines:` for one line each time",
                ),
                (_, true, 0) => ("nothing repeats here", "indent the lines that repeat"),
                _ => {
                    self.block(inner, &rest[..inside])?;
                    lines = &rest[inside..];
                    continue;
                }
            };
            return Err(self.source.error(line.whole, problem).with_help(help));
        }
        Ok(())
    }

    /// `1 l r | 2 k x`
    fn kinds(&mut self, level: LevelId) -> Result<(), Error> {
        loop {
            let start = self.at;
            let sign = if self.take("-") { "-" } else { "" };
            let tag = match self.peek() {
                Token::Number(tag) => Some(format!("{sign}{tag}")),
                Token::Quoted(tag) if sign.is_empty() => Some(tag.clone()),
                _ => None,
            };
            self.at = if tag.is_some() { self.at + 1 } else { start };
            if tag.is_some()
                && self.shape.levels[level]
                    .kinds
                    .iter()
                    .any(|kind| kind.tag == tag)
            {
                return Err(self.error_since(start, "two kinds of row have this tag"));
            }
            let is_tagged = tag.is_some();
            self.kind(level).tag = tag;
            self.line(level)?;
            let has_more = self.peek() == &Token::Symbol("|");
            if !is_tagged && (has_more || self.shape.levels[level].kinds.len() > 1) {
                let help = "start each kind with a number or a quoted word, as in `1 l r | 2 k` or `\"+\" x | \"?\"`";
                return Err(self
                    .error_since(start, "this kind of row has no tag")
                    .with_help(help));
            }
            if !self.take("|") {
                return self.expect_end();
            }
            if self.shape.levels[level].kinds.len() == MAX_KINDS {
                return Err(self.error_here(format!("a row may have {MAX_KINDS} kinds")));
            }
            self.level(level).kinds.push(Kind::default());
        }
    }

    /// Adds the values and lists of one line to the last kind of `level`.
    fn line(&mut self, level: LevelId) -> Result<(), Error> {
        let first = self.at;
        while let Token::Name(name) = self.peek().clone() {
            let start = self.at;
            self.at += 1;
            if self.take("[") {
                let low = self.count(level)?;
                if !self.take("..") {
                    let help = format!("give the first and the last number, as in `{name}[1..n]`");
                    return Err(self.unexpected("`..`").with_help(help));
                }
                let range = [low, self.count(level)?];
                self.expect("]")?;
                self.list(level, &name, range, start)?;
            } else {
                // A column may be pasted as `u_i`.
                let is_column = self.shape.levels[level].form == Form::Rows;
                self.value(
                    level,
                    if is_column {
                        without_subscript(&name)
                    } else {
                        &name
                    },
                    start,
                )?;
            }
            self.take(",");
        }
        let has_any = self.at > first || self.kind(level).tag.is_some();
        let help = match self.peek() {
            Token::End | Token::Symbol("|") if has_any => {
                self.kind(level).parts.push(Part::LineEnd);
                return Ok(());
            }
            Token::Symbol("<" | "<=" | ">" | ">=" | "=" | "!=") => {
                "constraints go after a line that says `where`"
            }
            Token::Symbol("...") => "write a list as `a[1..n]`, and rows as `n lines: x y`",
            Token::Symbol("[") => "write a matrix as `n lines: a[1..m]`",
            _ => "a line of the layout names its values, as in `n m`, `a[1..n]` or `m lines: u v`",
        };
        Err(self.unexpected("a name").with_help(help))
    }

    /// An expression that sizes something in a row of `level`.
    fn count(&mut self, level: LevelId) -> Result<Expr, Error> {
        let (start, mut count) = (self.at, self.expression()?);
        let is_repeated =
            |&level: &LevelId| matches!(self.shape.levels[level].form, Form::Rows | Form::Cases);
        self.tie(
            &mut count,
            level,
            Some(level).filter(is_repeated),
            0,
            self.since(start),
        )?;
        let kind = self.last_kind(level);
        let is_lacking = |id: VariableId| {
            let variable = &self.shape.variables[id];
            variable.level == level && variable.held_by & kind == 0
        };
        match count
            .nodes()
            .into_iter()
            .filter_map(Expr::variable)
            .any(is_lacking)
        {
            true => Err(self.error_since(start, "this kind of row does not have that value yet")),
            false => Ok(count),
        }
    }

    fn list(
        &mut self,
        level: LevelId,
        name: &str,
        range: [Expr; 2],
        start: usize,
    ) -> Result<(), Error> {
        // Another kind of the same row may have this very list.
        let is_same = |list: &LevelId| {
            let list = &self.shape.levels[*list];
            (list.form, list.parent, [&list.first, &list.last])
                == (Form::List, level, range.each_ref())
        };
        let own = self.find(name).and_then(|id| {
            self.shape
                .lineage(self.shape.variables[id].level)
                .find(is_same)
        });
        match own {
            Some(list) => self.share(level, Part::Level(list), start),
            None => {
                let list = self.add_level(level, Form::List, range);
                self.value(list, name, start)
            }
        }
    }

    fn value(&mut self, level: LevelId, name: &str, start: usize) -> Result<(), Error> {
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
        if self.shape.variables.len() >= MAX_VARIABLES {
            return Err(self.error_since(start, format!("a layout may have {MAX_VARIABLES} names")));
        }
        if is_string {
            let length = self.add_variable(level, format!("|{name}|"), Role::Length, start);
            let word = self.add_level(
                level,
                Form::Word,
                [Expr::Constant(1), Expr::Variable(length)],
            );
            self.add_variable(word, name.to_owned(), Role::Letter, start);
        } else {
            self.add_variable(level, name.to_owned(), Role::Number, start);
        }
        Ok(())
    }

    /// Gives the last kind of `level` a part that an earlier kind has.
    fn share(&mut self, level: LevelId, part: Part, start: usize) -> Result<(), Error> {
        if self.kind(level).parts.contains(&part) {
            return Err(self.declared_twice(start));
        }
        self.kind(level).parts.push(part);
        let kind = self.last_kind(level);
        match part {
            Part::Value(id) => Arc::make_mut(&mut self.shape.variables)[id].held_by |= kind,
            Part::Level(id) => self.level(id).held_by |= kind,
            Part::LineEnd => {}
        }
        Ok(())
    }

    fn declared_twice(&self, start: usize) -> Error {
        let name = self.tokens[start].1;
        let help = "give one of them another name; only the kinds of one row may share a name";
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
        let id = self.shape.variables.len();
        let variable = Variable {
            name,
            role,
            level,
            slot: self.shape.levels[level].variables.len(),
            held_by: self.last_kind(level),
            bounds: Interval::ALL,
            choices: None,
            remarks: None,
        };
        Arc::make_mut(&mut self.shape.variables).push(variable);
        self.level(level).variables.push(id);
        self.kind(level).parts.push(Part::Value(id));
        self.declarations.push(self.tokens[start].1);
        id
    }

    fn add_level(&mut self, parent: LevelId, form: Form, [first, last]: [Expr; 2]) -> LevelId {
        let id = self.shape.levels.len();
        let mut level = Level {
            form,
            parent,
            depth: 0,
            slot: 0,
            held_by: 1,
            count: Expr::count(&first, &last),
            first,
            last,
            kinds: vec![Kind::default()],
            variables: Vec::new(),
            children: Vec::new(),
        };
        if id != FILE {
            let outer = &self.shape.levels[parent];
            (level.depth, level.slot, level.held_by) = (
                outer.depth + 1,
                outer.children.len(),
                self.last_kind(parent),
            );
            self.level(parent).children.push(id);
            self.kind(parent).parts.push(Part::Level(id));
        }
        Arc::make_mut(&mut self.shape.levels).push(level);
        id
    }

    fn level(&mut self, id: LevelId) -> &mut Level {
        &mut Arc::make_mut(&mut self.shape.levels)[id]
    }

    /// The kind of row that is being read.
    fn kind(&mut self, level: LevelId) -> &mut Kind {
        self.level(level)
            .kinds
            .last_mut()
            .expect("a level has a kind")
    }

    /// Its bit.
    fn last_kind(&self, level: LevelId) -> u64 {
        1 << (self.shape.levels[level].kinds.len() - 1)
    }
}
