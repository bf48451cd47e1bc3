//! Reading the lines that say where the values stand.

use super::parser::{Parser, without_subscript};
use super::token::Token;
use crate::model::{Expr, FILE, Form, Kind, LevelId, Part};
use crate::text::Error;

const MAX_LINES: usize = 200;
const MAX_NESTING: usize = 4;
const MAX_KINDS: usize = 64;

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
        if let Some(line) = lines.get(MAX_LINES) {
            let problem = format!("a layout may have {MAX_LINES} lines");
            return Err(self.source.error(line.whole, problem));
        }
        self.is_in_layout = true;
        self.declarations.levels.push(lines[0].whole);
        self.block(FILE, lines)?;
        self.is_in_layout = false;
        Ok(())
    }

    fn block(&mut self, level: LevelId, mut lines: &[Line<'a>]) -> Result<(), Error> {
        while let [line, rest @ ..] = lines {
            let inside = rest.iter().take_while(|it| it.indent > line.indent).count();
            lines = rest;
            let Some((count, form)) = line.head else {
                self.start(line.body)?;
                self.line(level)?;
                self.expect_end()?;
                continue;
            };
            self.start(count)?;
            let (snippet, count) = (count, self.count(level, false)?);
            self.expect_end()?;
            let is_index = |node: &&Expr| matches!(node, Expr::Index(_));
            if count.nodes().into_iter().filter(is_index).count() > 1 {
                let problem = "a count of lines or cases may use `i` once";
                let help = "let the input give the count, and constrain that";
                return Err(self.source.error(snippet, problem).with_help(help));
            }
            if form == Form::Cases && self.shape.levels[level].depth == MAX_NESTING {
                let problem = format!("`times` may be nested {MAX_NESTING} deep");
                return Err(self.source.error(line.whole, problem));
            }
            let inner = self.add_level(level, form, [Expr::Constant(1), count], snippet);
            self.start(line.body)?;
            let (problem, help) = match (form, line.body.is_empty(), inside) {
                (Form::Rows, true, _) => (
                    "these lines hold nothing",
                    "name their values after the colon, as in `m lines: u v`; for several lines each time, write `times:`",
                ),
                (Form::Rows, false, 1..) => (
                    "`lines:` repeats only its own line, but the next one is indented",
                    "for several lines each time, write `times:` and indent them all below it",
                ),
                (Form::Rows, false, 0) => {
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
            if let Some(tag) = &tag {
                self.check_tag(level, tag, start)?;
            }
            let is_tagged = tag.is_some();
            self.shape.last_kind(level).tag = tag;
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
            self.shape.level_mut(level).kinds.push(Kind::default());
        }
    }

    /// Checks the tag that was just taken, for a new kind of `level`.
    fn check_tag(&self, level: LevelId, tag: &str, start: usize) -> Result<(), Error> {
        let is_number = matches!(self.tokens[self.at - 1].0, Token::Number(_));
        let mut earlier = self.shape.levels[level].kinds.iter();
        if is_number && tag != self.since(start).replace('−', "-") {
            let error = self.error_since(start, "this tag is no plain number");
            Err(error.with_help("put it in quotes, to have it as it is written"))
        } else if earlier.any(|kind| kind.tag.as_deref() == Some(tag)) {
            let error = self.error_since(start, "two kinds of row have this tag");
            Err(error.with_help("the tag alone must tell the kind"))
        } else {
            Ok(())
        }
    }

    /// Adds the values and lists of one line to the last kind of `level`.
    fn line(&mut self, level: LevelId) -> Result<(), Error> {
        let first = self.at;
        while let Token::Name(name) = self.peek().clone() {
            let start = self.at;
            self.at += 1;
            if self.take("[") {
                let low = self.count(level, true)?;
                if !self.take("..") {
                    let help = format!("give the first and the last number, as in `{name}[1..n]`");
                    return Err(self.unexpected("`..`").with_help(help));
                }
                let range = [low, self.count(level, false)?];
                self.expect("]")?;
                self.list(level, &name, range, start)?;
            } else if self.shape.levels[level].form == Form::Rows {
                // A column may be pasted as `u_i`.
                self.value(level, without_subscript(&name), start)?;
            } else {
                self.value(level, &name, start)?;
            }
            self.take(",");
        }
        let has_any = self.at > first || self.shape.last_kind(level).tag.is_some();
        let help = match self.peek() {
            Token::End | Token::Symbol("|") if has_any => {
                self.shape.last_kind(level).parts.push(Part::LineEnd);
                return Ok(());
            }
            Token::Symbol("<" | "<=" | ">" | ">=" | "=" | "!=") => {
                "constraints go after a line that says `where`"
            }
            Token::Symbol("...") => "write a list as `a[1..n]`, and rows as `n lines: x y`",
            Token::Symbol("+" | "-" | "*") | Token::Quoted(_) | Token::Number(_) => {
                "only a row starts with a fixed word, as in `q lines: 1 x | \"+\" y`"
            }
            Token::Symbol("[") => "write a matrix as `n lines: a[1..m]`",
            _ => "a line of the layout names its values, as in `n m`, `a[1..n]` or `m lines: u v`",
        };
        Err(self.unexpected("a name").with_help(help))
    }

    /// An expression that sizes something in a row of `level`, or that is a list's first number.
    fn count(&mut self, level: LevelId, is_first: bool) -> Result<Expr, Error> {
        let (start, mut count) = (self.at, self.expression()?);
        let is_repeated = matches!(self.shape.levels[level].form, Form::Rows | Form::Cases);
        let index = is_repeated.then_some(level);
        self.tie(&mut count, level, index, 0, self.since(start))?;
        let (shape, kind) = (&*self.shape, self.shape.last_kind_bit(level));
        let has_sum = |level: LevelId| {
            (shape.levels[level].count.nodes().iter()).any(|node| matches!(node, Expr::Sum(..)))
        };
        let is_held = |id: usize| shape.variables[id].held_by & kind != 0;
        let problem = |node: &Expr| match *node {
            Expr::Item(..) | Expr::Sum(..) if is_first => {
                Some("a list's first number may have no subscript or sum")
            }
            Expr::Item(id, _) | Expr::Slice(id, _) if shape.encloses(shape.level_of(id), level) => {
                Some("a count may use its own row, and no other row of the same lines")
            }
            Expr::Sum(over, _) if shape.encloses(over, level) => {
                Some("this sum is not yet known here")
            }
            // Each row would add up the same values again.
            Expr::Sum(over, _) if shape.levels[over].depth <= shape.levels[level].depth => {
                Some("a count may add up only the values of its own row or case")
            }
            Expr::Sum(over, _) if shape.ancestors(over).any(has_sum) => {
                Some("a sum already counts the values that this one adds up")
            }
            Expr::Variable(id) if shape.level_of(id) == level && !is_held(id) => {
                Some("this kind of row does not have that value yet")
            }
            _ => None,
        };
        let help = "count by values that come earlier, as in `k a[1..k]`";
        match count.nodes().into_iter().find_map(problem) {
            Some(problem) => Err(self.error_since(start, problem).with_help(help)),
            None => Ok(count),
        }
    }
}
