//! Reading an expression, and the names in it.

use super::placement::ANY_ROW;
use super::token::{Token, too_large};
use super::{Parser, likely};
use crate::Error;
use crate::model::{Expr, FILE, Form, HUGE, Operator, Role, VariableId};

/// The most operands in one expression, which bounds every recursion over it.
const MAX_OPERANDS: usize = 100;
const FUNCTIONS: [&str; 3] = ["min", "max", "abs"];
/// Words that cannot be names.
pub const KEYWORDS: [&str; 9] = [
    "where", "sum", "exists", "distinct", "in", "is", "min", "max", "abs",
];

impl<'a> Parser<'a, '_> {
    /// An expression, in which `i` is not yet tied to a level.
    pub fn expression(&mut self) -> Result<Expr, Error> {
        self.operands = 0;
        self.terms()
    }

    fn terms(&mut self) -> Result<Expr, Error> {
        self.terms_until(|_| false)
    }

    fn terms_until(&mut self, stops: impl Fn(&Self) -> bool) -> Result<Expr, Error> {
        let mut value = self.factors()?;
        while !stops(self)
            && let Some(operator) =
                self.operator(&[("+", Operator::Add), ("-", Operator::Subtract)])
        {
            value = Expr::binary(operator, value, self.factors()?);
        }
        Ok(value)
    }

    fn factors(&mut self) -> Result<Expr, Error> {
        let operators = [
            ("*", Operator::Multiply),
            ("/", Operator::Divide),
            ("%", Operator::Remainder),
        ];
        let (start, mut value) = (self.at, self.signed()?);
        loop {
            // Statements write `2n` and `n(n-1)`.
            let is_beside =
                self.touches_last() && matches!(self.peek(), Token::Name(_) | Token::Symbol("("));
            let Some(operator) = self
                .operator(&operators)
                .or(is_beside.then_some(Operator::Multiply))
            else {
                return Ok(value);
            };
            let right = self.signed()?;
            if operator != Operator::Multiply && right == Expr::Constant(0) {
                return Err(self.error_since(start, "this divides by zero"));
            }
            value = Expr::binary(operator, value, right);
        }
    }

    fn signed(&mut self) -> Result<Expr, Error> {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            return Err(self.error_here(format!("an expression may have {MAX_OPERANDS} parts")));
        }
        if self.take("-") {
            return Ok(Expr::binary(
                Operator::Subtract,
                Expr::Constant(0),
                self.signed()?,
            ));
        }
        let (start, base) = (self.at, self.operand()?);
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = if self.take("{") {
            self.closed_by("}")?
        } else {
            self.signed()?
        };
        match Expr::binary(Operator::Power, base, exponent) {
            Expr::Constant(value) if value.abs() == HUGE => {
                Err(too_large(self.source, self.since(start)))
            }
            power => Ok(power),
        }
    }

    fn operand(&mut self) -> Result<Expr, Error> {
        let start = self.at;
        match self.advance() {
            Token::Number(value) => Ok(Expr::Constant(value)),
            Token::Symbol("(") => self.closed_by(")"),
            Token::Symbol("|") => self.length_or_size(),
            Token::Name(word) if word == "sum" => self.sum(start),
            Token::Name(word) if FUNCTIONS.contains(&word.as_str()) => self.function(&word, start),
            Token::Name(name) if !KEYWORDS.contains(&name.as_str()) => {
                let value = self.named(&name, start, Role::Letter)?;
                match value {
                    Expr::Variable(id) if self.shape.variables[id].role == Role::Letter => {
                        let name = &self.shape.variables[id].name;
                        let help = format!("its length is `|{name}|`, and `distinct` says that strings differ");
                        Err(self.error_since(start, format!("`{name}` is a string, not a number")).with_help(help))
                    }
                    value => Ok(value),
                }
            }
            Token::Symbol("...") => Err(self.error_since(start, "`...` cannot stand for values").with_help(
                "a list's name stands for each of its values, as in `1 <= a <= 100`, and `a[i] < a[i+1]` orders them",
            )),
            _ => {
                self.at = start;
                Err(self.unexpected("a number or a name"))
            }
        }
    }

    fn closed_by(&mut self, closer: &str) -> Result<Expr, Error> {
        let value = self.terms()?;
        self.expect(closer)?;
        Ok(value)
    }

    fn length_or_size(&mut self) -> Result<Expr, Error> {
        let start = self.at;
        if let Token::Name(name) = self.peek().clone()
            && self.is_string(&name)
        {
            self.at += 1;
            let length = self.named(&name, start, Role::Length)?;
            if self.take("|") {
                return Ok(length);
            }
            self.at = start;
        }
        Ok(Expr::Abs(Box::new(self.closed_by("|")?)))
    }

    fn function(&mut self, name: &str, start: usize) -> Result<Expr, Error> {
        self.expect("(")?;
        let mut arguments = vec![self.terms()?];
        while self.take(",") {
            arguments.push(self.terms()?);
        }
        self.expect(")")?;
        let first = arguments.remove(0);
        let fold = |operator| {
            arguments
                .iter()
                .fold(first.clone(), |a, b| Expr::binary(operator, a, b.clone()))
        };
        match (name, arguments.len()) {
            ("abs", 0) => Ok(Expr::Abs(Box::new(first))),
            ("min", 1..) => Ok(fold(Operator::Min)),
            ("max", 1..) => Ok(fold(Operator::Max)),
            ("abs", _) => Err(self.error_since(start, "`abs` takes one value")),
            _ => Err(self
                .error_since(start, format!("`{name}` takes two or more values"))
                .with_help("a list's name alone stands for each of its values, as in `a <= n`")),
        }
    }

    /// `sum` takes all the terms up to the next `sum`, unless it is written as a call: `sum(a) % 2`.
    fn sum(&mut self, start: usize) -> Result<Expr, Error> {
        self.take_word("of");
        let mut term = match self.touches_last() && self.take("(") {
            true => self.closed_by(")")?,
            false => {
                self.terms_until(|parser| parser.peek_second() == &Token::Name("sum".to_owned()))?
            }
        };
        match self.place(&mut [&mut term], self.since(start))? {
            FILE => Err(self
                .error_since(start, "there is only one such value, so nothing to add up")
                .with_help(
                    "`sum` adds up a list, a column, or a value of each case in `t times:`",
                )),
            level => Ok(Expr::Sum(level, Box::new(term))),
        }
    }

    /// A name with its subscript, which may be pasted as in `a_i`. A string stands for its variable of `role`.
    fn named(&mut self, name: &str, start: usize, role: Role) -> Result<Expr, Error> {
        let find = |name: &str| {
            let id = self.find(name)?;
            Some(if role == Role::Length { id - 1 } else { id })
        };
        let pasted = || {
            name.rsplit_once('_')
                .and_then(|(stem, subscript)| Some((find(stem)?, subscript)))
        };
        let (id, index) = match (find(name), pasted()) {
            (Some(id), _) if self.take("[") => {
                let index = self.terms()?;
                if self.take("..") {
                    let ends = Box::new([index, self.closed_by("]")?]);
                    return self.subscripted(id, start).map(|()| Expr::Slice(id, ends));
                }
                self.expect("]")?;
                (id, index)
            }
            (Some(id), _) if self.take("_") => {
                self.expect("{")?;
                // In `a_{i,j}`, every value of a matrix is meant.
                if self.peek_second() == &Token::Symbol(",") {
                    self.at = (self.at + 3).min(self.tokens.len() - 1);
                    return self.expect("}").map(|()| Expr::Variable(id));
                }
                (id, self.closed_by("}")?)
            }
            (Some(id), _) => return Ok(Expr::Variable(id)),
            (None, _) if name == "i" => return Ok(Expr::Index(ANY_ROW)),
            (None, Some((id, subscript))) => {
                match (subscript.parse(), self.find(subscript), subscript) {
                    (Ok(number), ..) if number < HUGE => (id, Expr::Constant(number)),
                    (_, _, "i" | "j" | "ij") if role == Role::Length || subscript != "i" => {
                        return Ok(Expr::Variable(id));
                    }
                    (_, _, "i") => (id, Expr::Index(ANY_ROW)),
                    (_, Some(index), _) if self.shape.variables[index].role == Role::Number => {
                        (id, Expr::Variable(index))
                    }
                    _ => return Err(self.unknown(name, start)),
                }
            }
            (None, None) => return Err(self.unknown(name, start)),
        };
        self.subscripted(id, start)
            .map(|()| Expr::Item(id, Box::new(index)))
    }

    fn subscripted(&self, id: VariableId, start: usize) -> Result<(), Error> {
        let variable = &self.shape.variables[id];
        match self.shape.levels[variable.level].form {
            Form::File | Form::Cases => Err(self.error_since(
                start,
                format!("`{}` is one value, not a list", variable.name),
            )),
            _ if self.peek() == &Token::Symbol("[") => Err(self
                .error_here("a name takes one subscript")
                .with_help(format!(
                    "`{}` alone stands for each of its values",
                    variable.name
                ))),
            _ => Ok(()),
        }
    }

    /// The variable of this name. For a string, that is its letter, which follows its length.
    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.shape
            .variables
            .iter()
            .position(|variable| variable.name == name)
    }

    /// The letter of the string that `name` stands for, if it is one, even as `s_i`.
    pub fn string(&self, name: &str) -> Option<VariableId> {
        let id = self
            .find(name)
            .or_else(|| self.find(super::without_subscript(name)))?;
        (self.shape.variables[id].role == Role::Letter).then_some(id)
    }

    fn is_string(&self, name: &str) -> bool {
        self.string(name).is_some()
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
        let near = unsubscripted.or_else(|| likely(name, names.iter().copied().chain(KEYWORDS)));
        let help = match near {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if name == "len" || name == "length" => {
                "the length of a string is `|s|`".to_owned()
            }
            None if self.is_in_layout => {
                "a count may use only the values that come before it".to_owned()
            }
            None => format!("the layout has {}", names.join(", ")),
        };
        self.source
            .error(
                self.tokens[start].1,
                format!("there is no value called `{name}`"),
            )
            .with_help(help)
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        choices
            .iter()
            .find(|(symbol, _)| self.take(symbol))
            .map(|&(_, operator)| operator)
    }
}
