//! Reading a name, with its subscript.

use super::expression::KEYWORDS;
use super::parser::{Parser, without_subscript};
use super::placement::{ANY_ROW, EACH_VALUE};
use super::token::Token;
use crate::model::{Expr, Form, Role, VariableId};
use crate::settings::KEYS;
use crate::text::{Error, closest_word};

impl Parser<'_, '_> {
    /// The variable that `name` refers to, and the subscript that is part of the name, as in `a_i`.
    pub fn resolve<'n>(&self, name: &'n str) -> Option<(VariableId, Option<&'n str>)> {
        self.find(name).map(|id| (id, None)).or_else(|| {
            let (stem, subscript) = name.rsplit_once('_')?;
            Some((self.find(stem)?, Some(subscript)))
        })
    }

    /// The value of a name that was just taken. A string stands for its letter, or for its length.
    pub fn named(&mut self, name: &str, start: usize, is_length: bool) -> Result<Expr, Error> {
        let (id, pasted) = match self.resolve(name) {
            Some((id, pasted)) => (id - usize::from(is_length), pasted),
            None if name == "i" => return Ok(Expr::Index(ANY_ROW)),
            None => return Err(self.unknown(name, start)),
        };
        let index = match pasted {
            Some("ij") => return Ok(Expr::Variable(id)),
            Some("i") if self.find("i").is_none() => Expr::Index(ANY_ROW),
            Some("i") => Expr::Index(EACH_VALUE[0]),
            Some("j") => Expr::Index(EACH_VALUE[1]),
            Some(subscript) => match (subscript.parse::<u64>(), self.find(subscript)) {
                (Ok(number), _) => Expr::Constant(number.into()),
                (_, Some(index)) if !self.is_letter(index) => Expr::Variable(index),
                _ => return Err(self.unknown(name, start)),
            },
            None if self.take("[") => {
                let index = self.terms()?;
                if self.take("..") {
                    return self.slice(id, index, start);
                }
                self.expect("]")
                    .map_err(|error| self.one_subscript(id, error))?;
                index
            }
            None if self.take("_") => {
                self.expect("{")?;
                // In `a_{i,j}`, every value of a matrix is meant.
                let before = self.at;
                if self.take_word("i") && self.take(",") && self.take_word("j") && self.take("}") {
                    return Ok(Expr::Variable(id));
                }
                self.at = before;
                let index = self.terms()?;
                self.expect("}")
                    .map_err(|error| self.one_subscript(id, error))?;
                index
            }
            None => return Ok(Expr::Variable(id)),
        };
        self.check_subscript(id, start)?;
        Ok(Expr::Item(id, Box::new(index)))
    }

    /// Parses the rest of a slice after `c[2..`. A slice of all the values becomes the plain
    /// variable.
    fn slice(&mut self, id: VariableId, first: Expr, start: usize) -> Result<Expr, Error> {
        let ends = [first, self.closed_by("]")?];
        self.check_subscript(id, start)?;
        let level = &self.shape.levels[self.shape.variables[id].level];
        Ok(match ends.each_ref() == [&level.first, &level.last] {
            true => Expr::Variable(id),
            false => Expr::Slice(id, Box::new(ends)),
        })
    }

    fn check_subscript(&self, id: VariableId, start: usize) -> Result<(), Error> {
        let variable = &self.shape.variables[id];
        match self.shape.levels[variable.level].form {
            Form::File | Form::Cases => {
                let name = &variable.name;
                let help = format!("write `{name}` alone, or lay out a list, as in `a[1..n]`");
                Err(self
                    .error_since(start, format!("`{name}` is one value, not a list"))
                    .with_help(help))
            }
            _ if self.peek() == &Token::Symbol("[") => {
                Err(self.one_subscript(id, self.error_here("this is a second subscript")))
            }
            _ => Ok(()),
        }
    }

    fn one_subscript(&self, id: VariableId, error: Error) -> Error {
        let name = &self.shape.variables[id].name;
        error.with_help(format!(
            "a name takes one subscript, and `{name}` alone stands for each of its values"
        ))
    }

    /// Takes a letter such as `s[i]`, if one comes next. If `s` is in a list or a row, `s[i]` could
    /// mean a whole string, and is not taken.
    pub fn letter(&mut self) -> Result<Option<Expr>, Error> {
        let (start, Token::Name(name)) = (self.at, self.peek().clone()) else {
            return Ok(None);
        };
        let is_single = |&(id, _): &(VariableId, _)| {
            let holder = self.shape.levels[self.shape.variables[id].level].parent;
            self.is_letter(id) && matches!(self.shape.levels[holder].form, Form::File | Form::Cases)
        };
        if self.resolve(&name).filter(is_single).is_some() {
            self.at += 1;
            if let item @ Expr::Item(..) = self.named(&name, start, false)? {
                return Ok(Some(item));
            }
        }
        self.at = start;
        Ok(None)
    }

    pub fn is_letter(&self, id: VariableId) -> bool {
        self.shape.variables[id].role == Role::Letter
    }

    pub fn not_a_number(&self, letter: VariableId, snippet: &str) -> Error {
        let name = &self.shape.variables[letter].name;
        let help = format!(
            "its length is `|{name}|`, and its letters are set by `{name} in [a-z]`; for more, write a `validator`"
        );
        self.source
            .error(snippet, format!("`{name}` is a string, not a number"))
            .with_help(help)
    }

    /// The letter of the string that `name` stands for, if it is one, even as `s_i`.
    pub fn string(&self, name: &str) -> Option<VariableId> {
        let id = self
            .find(name)
            .or_else(|| self.find(without_subscript(name)))?;
        self.is_letter(id).then_some(id)
    }

    /// The variable of this name. For a string, that is its letter, which follows its length.
    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.shape
            .variables
            .iter()
            .position(|variable| variable.name == name)
    }

    pub fn unknown(&self, name: &str, start: usize) -> Error {
        let variables = self
            .shape
            .variables
            .iter()
            .filter(|variable| variable.role != Role::Length);
        let names: Vec<_> = variables.map(|variable| variable.name.as_str()).collect();
        let unsubscripted = names
            .iter()
            .copied()
            .find(|known| name.strip_prefix(known) == Some("i"));
        let near =
            unsubscripted.or_else(|| closest_word(name, names.iter().copied().chain(KEYWORDS)));
        let is_power = |rest: &str| rest.starts_with("10");
        let help = match (near, name) {
            (_, "len" | "length" | "strlen") => "the length of a string is `|s|`".to_owned(),
            (_, "j") => {
                "only `i` counts rows, and a matrix's name alone stands for each of its values"
                    .to_owned()
            }
            _ if name.strip_prefix('x').is_some_and(is_power) => "multiply with `*`".to_owned(),
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            _ if KEYS.contains(&name) => format!("a setting needs a colon: `{name}:`"),
            _ if self.is_in_layout => {
                "a count may use only the values that come before it".to_owned()
            }
            _ => format!("the layout has {}", names.join(", ")),
        };
        self.source
            .error(
                self.tokens[start].1,
                format!("there is no value called `{name}`"),
            )
            .with_help(help)
    }
}
