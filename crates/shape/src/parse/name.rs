//! Reading a name, with its subscript.

use super::expression::KEYWORDS;
use super::parser::{Parser, without_subscript};
use super::placement::{ANY_ROW, EACH_VALUE};
use super::token::Token;
use crate::model::{Expr, Role, VariableId};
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
                self.expect("]").map_err(|it| self.one_subscript(id, it))?;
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
                self.expect("}").map_err(|it| self.one_subscript(id, it))?;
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
        let level = &self.shape.levels[self.shape.level_of(id)];
        Ok(match ends.each_ref() == [&level.first, &level.last] {
            true => Expr::Variable(id),
            false => Expr::Slice(id, Box::new(ends)),
        })
    }

    fn check_subscript(&self, id: VariableId, start: usize) -> Result<(), Error> {
        if self.shape.is_scalar(id) {
            let name = &self.shape.variables[id].name;
            let help = format!("write `{name}` alone, or lay out a list, as in `a[1..n]`");
            let problem = format!("`{name}` is one value, not a list");
            return Err(self.error_since(start, problem).with_help(help));
        } else if self.peek() == &Token::Symbol("[") {
            return Err(self.one_subscript(id, self.error_here("this is a second subscript")));
        }
        Ok(())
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
            let holder = self.shape.levels[self.shape.level_of(id)].parent;
            self.is_letter(id) && self.shape.levels[holder].form.is_case()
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

    /// The letter that a value reads, if it is one.
    pub fn letter_in(&self, value: &Expr) -> Option<VariableId> {
        value.variable().filter(|&id| self.is_letter(id))
    }

    /// Refuses a letter where a number is needed, so that `s[1] != 0` is not taken to be about its
    /// ASCII code.
    pub fn check_number(&self, value: &Expr, snippet: &str) -> Result<(), Error> {
        let Some(letter) = self.letter_in(value) else {
            return Ok(());
        };
        let name = &self.shape.variables[letter].name;
        let help = format!(
            "its length is `|{name}|`, and its letters are set by `{name} in [a-z]`; for more, write a `validator`"
        );
        let problem = format!("`{name}` is a string, not a number");
        Err(self.source.error(snippet, problem).with_help(help))
    }

    /// The letter of the string that `name` stands for, if it is one, even as `s_i`.
    pub fn string(&self, name: &str) -> Option<VariableId> {
        let id = self.find(name).or(self.find(without_subscript(name)))?;
        self.is_letter(id).then_some(id)
    }

    /// The variable of this name. For a string, that is its letter, which follows its length.
    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.shape.variables.iter().position(|it| it.name == name)
    }

    /// The names of the layout so far.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let variables = self.shape.variables.iter();
        variables
            .filter(|it| it.role != Role::Length)
            .map(|it| it.name.as_str())
    }

    pub fn unknown(&self, name: &str, start: usize) -> Error {
        let unsubscripted = self.names().find(|it| name.strip_prefix(it) == Some("i"));
        let near = unsubscripted.or_else(|| closest_word(name, self.names().chain(KEYWORDS)));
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
            _ => format!("the layout has {}", Vec::from_iter(self.names()).join(", ")),
        };
        let problem = format!("there is no value called `{name}`");
        self.error_at(start, problem).with_help(help)
    }
}
