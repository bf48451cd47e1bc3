//! Reading the constraints.

use std::sync::Arc;

use super::parser::Parser;
use super::token::Token;
use crate::model::{Condition, Constraint, Expr, FILE, LevelId, Requirement};
use crate::text::{Error, Source, printable};

/// The most constraints of a task and its subtasks together.
pub const MAX_CONSTRAINTS: usize = 1000;
/// The most bytes in the comparisons of a task or a subtask, when each is written out by itself.
const MAX_WRITTEN: usize = 32 << 10;

impl<'a> Parser<'a, '_> {
    /// Adds the constraints of a line, which has `;` between them.
    pub fn constraints(&mut self, line: &'a str) -> Result<(), Error> {
        self.start(line)?;
        while self.peek() != &Token::End {
            if !self.take(";") {
                self.constraint()?;
                if self.peek() != &Token::End && !self.take(";") {
                    return Err(
                        self.misplaced("the end of the constraint", "put `;` between constraints")
                    );
                }
            }
        }
        Ok(())
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let start = self.at;
        let snippet = self.tokens[start].1;
        let is_spaced =
            self.source.0[self.source.span(snippet).end..].starts_with(char::is_whitespace);
        if matches!(self.peek(), Token::Symbol("-" | "*")) && is_spaced && start == 0 {
            let help = "remove a bullet, and write a minus without a space after it";
            return Err(self
                .error_here("this may be the bullet of a list")
                .with_help(help));
        } else if self.take_word("distinct") {
            return self.distinct(start);
        } else if self.take_word("exists") {
            return self.exists(start);
        } else if self.is_at_pair() {
            return self.graph(start);
        } else if self.is_at_alphabet() {
            return self.alphabet(start);
        }
        let values = self.group()?;
        let links = if self.peek_second().is_word("a") && self.take_word("is") {
            self.at += 1;
            if self.property(&["permutation", "prime"])? == "permutation" {
                return (values.into_iter()).try_for_each(|list| self.permutation(list, start));
            }
            self.primes(values)?
        } else {
            self.links(values)?
        };
        for (mut condition, text) in links {
            let level = self.place(&mut condition.expressions_mut(), self.since(start))?;
            self.add(level, Requirement::Holds(condition), &text, start)?;
        }
        Ok(())
    }

    fn is_at_alphabet(&self) -> bool {
        let mut rest = self.tokens[self.at..].iter().map(|(token, _)| token);
        matches!(
            rest.find(|token| !matches!(token, Token::Name(_) | Token::Symbol(","))),
            Some(Token::Alphabet(_))
        )
    }

    /// `s, t in [a-z]`
    fn alphabet(&mut self, start: usize) -> Result<(), Error> {
        let mut strings = Vec::new();
        while let Token::Name(name) = self.peek().clone()
            && name != "in"
        {
            let not_a_string = || match self.find(&name) {
                Some(_) => self.error_here(format!("`{name}` is a number, not a string")),
                None => self.unknown(&name, self.at),
            };
            strings.push(self.string(&name).ok_or_else(not_a_string)?);
            self.at += 1;
            self.take_comma(strings.len())?;
        }
        let (true, Token::Alphabet(letters)) = (self.take_word("in"), self.advance()) else {
            return Err(self.error_since(start, "an alphabet is declared as in `s in [a-z]`"));
        };
        let mut rising = letters.clone();
        rising.sort_unstable();
        for id in strings {
            let variable = &mut Arc::make_mut(&mut self.shape.variables)[id];
            variable.choices.get_or_insert_with(|| letters.clone());
            let level = variable.level;
            let text = format!("{} in {}", variable.name, self.tokens[self.at - 1].1);
            self.count_bytes(&text, self.since(start))?;
            let member = Condition::Member(Expr::Variable(id), rising.clone());
            self.add(level, Requirement::Holds(member), &text, start)?;
        }
        Ok(())
    }

    fn exists(&mut self, start: usize) -> Result<(), Error> {
        let values = self.group()?;
        let (mut conditions, _): (Vec<_>, Vec<_>) = self.links(values)?.into_iter().unzip();
        let expressions = conditions.iter_mut().flat_map(Condition::expressions_mut);
        let level = self.repeated(&mut Vec::from_iter(expressions), start)?;
        // In a matrix, one value is enough for all the rows.
        let is_case = |&outer: &LevelId| self.shape.levels[outer].form.is_case();
        let scope = self.shape.ancestors(level).skip(1).find(is_case);
        let exists = Requirement::Exists(level, conditions);
        self.add(scope.unwrap_or(FILE), exists, self.since(start), start)
    }

    /// The level of `expressions`, which must have more than one row.
    pub fn repeated(&self, expressions: &mut [&mut Expr], start: usize) -> Result<LevelId, Error> {
        match self.place(expressions, self.since(start))? {
            FILE => Err(self
                .error_since(start, "this speaks of single values")
                .with_help("name a list or a column, such as the `a` of `a[1..n]`")),
            level => Ok(level),
        }
    }

    pub fn add_range(
        &mut self,
        level: LevelId,
        value: &Expr,
        [low, high]: &[Expr; 2],
        text: &str,
        start: usize,
    ) -> Result<(), Error> {
        self.add(level, Requirement::at_most(low, value), text, start)?;
        self.add(level, Requirement::at_most(value, high), text, start)
    }

    pub fn add(
        &mut self,
        level: LevelId,
        requirement: Requirement,
        text: &str,
        start: usize,
    ) -> Result<(), Error> {
        let snippet = self.since(start);
        if self.shape.constraints.len() >= MAX_CONSTRAINTS {
            return Err(too_many(self.source, snippet));
        }
        Arc::make_mut(&mut self.shape.constraints).push(Constraint {
            level,
            requirement,
            text: printable(text),
            place: Box::new(self.source.place(snippet)),
        });
        Ok(())
    }

    /// Counts one comparison towards [`MAX_WRITTEN`]. The limit is needed because commas let a
    /// short line stand for many comparisons.
    pub fn count_bytes(&mut self, text: &str, snippet: &str) -> Result<(), Error> {
        self.written += text.len();
        if self.written > MAX_WRITTEN {
            let problem = "the comparisons may have 32 KiB, when each is written out";
            return Err(self.source.error(snippet, problem));
        }
        Ok(())
    }
}

pub fn too_many(source: Source, snippet: &str) -> Error {
    let problem = format!("a task file may have {MAX_CONSTRAINTS} comparisons");
    source.error(snippet, problem)
}
