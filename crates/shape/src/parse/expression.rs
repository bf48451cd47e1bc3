//! Reading an expression.

use super::number::too_large;
use super::parser::Parser;
use super::placement::ANY_ROW;
use super::token::Token;
use crate::model::{Expr, FILE, HUGE, Operator};
use crate::text::Error;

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
        let (start, value) = (self.at, self.terms()?);
        let is_huge = |node: &&Expr| matches!(node, Expr::Constant(value) if value.abs() == HUGE);
        match value.nodes().iter().any(is_huge) {
            true => Err(too_large(self.source, self.since(start))),
            false => Ok(value),
        }
    }

    pub fn terms(&mut self) -> Result<Expr, Error> {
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
        let mut is_product = true;
        loop {
            // Statements write `2n` and `n(n-1)`.
            let is_implicit =
                self.touches_last() && matches!(self.peek(), Token::Name(_) | Token::Symbol("("));
            let implicit = is_implicit.then_some(Operator::Multiply);
            let Some(operator) = self.operator(&operators).or(implicit) else {
                return Ok(value);
            };
            let follows_power = self.tokens[start..self.at]
                .iter()
                .any(|(_, snippet)| matches!(*snippet, "^" | "**"));
            let right = self.signed()?;
            let is_call =
                value.variable().is_some() && right.nodes().contains(&&Expr::Index(ANY_ROW));
            if is_implicit && (!is_product || follows_power || is_call) {
                let help = "write the `*` of a product, and a subscript as `a[i]`";
                return Err(self
                    .error_since(start, "this can be read in two ways")
                    .with_help(help));
            } else if operator != Operator::Multiply && right == Expr::Constant(0) {
                return Err(self
                    .error_since(start, "this divides by zero")
                    .with_help("divide by another number"));
            }
            is_product &= operator == Operator::Multiply;
            value = Expr::binary(operator, value, right);
        }
    }

    fn signed(&mut self) -> Result<Expr, Error> {
        self.operands += 1;
        if self.operands > MAX_OPERANDS {
            return Err(self.error_here(format!("an expression may have {MAX_OPERANDS} parts")));
        }
        if self.take("-") {
            let value = self.signed()?;
            return Ok(Expr::binary(Operator::Subtract, Expr::Constant(0), value));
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
        if let Expr::Constant(..0) = exponent {
            let error = self.error_since(start, "this exponent is negative");
            return Err(error.with_help("inputs hold integers only"));
        }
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
                let value = self.named(&name, start, false)?;
                self.check_number(&value, self.since(start))?;
                Ok(value)
            }
            Token::Symbol("...") => {
                let error = self.error_since(start, "`...` cannot stand for values");
                let help = "a list's name stands for each of its values, as in `1 <= a <= 100`, and `a[i] < a[i+1]` orders them";
                Err(error.with_help(help))
            }
            _ => {
                self.at = start;
                let help = "a constraint is like `1 <= n <= 100`, and stays on one line";
                Err(self.misplaced("a number or a name", help))
            }
        }
    }

    pub fn closed_by(&mut self, closer: &str) -> Result<Expr, Error> {
        let value = self.terms()?;
        if self.take(closer) {
            return Ok(value);
        }
        let help = "brackets go in pairs, around a value and not a comparison";
        Err(self.misplaced(&format!("`{closer}`"), help))
    }

    fn length_or_size(&mut self) -> Result<Expr, Error> {
        let start = self.at;
        if let Token::Name(name) = self.peek().clone()
            && self.resolve(&name).is_some_and(|it| self.is_letter(it.0))
        {
            self.at += 1;
            let length = self.named(&name, start, true)?;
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
        let apply = |operator| move |a, b| Expr::binary(operator, a, b);
        match (name, arguments.len()) {
            ("abs", 0) => Ok(Expr::Abs(Box::new(first))),
            ("min", 1..) => Ok(arguments.into_iter().fold(first, apply(Operator::Min))),
            ("max", 1..) => Ok(arguments.into_iter().fold(first, apply(Operator::Max))),
            ("abs", _) => Err(self.error_since(start, "`abs` takes one value")),
            _ => Err(self
                .error_since(start, format!("`{name}` takes two or more values"))
                .with_help("a list's name alone stands for each of its values, as in `a <= n`")),
        }
    }

    /// `sum` takes the terms up to the next `sum`, unless it is written as a call: `sum(a) % 2`.
    fn sum(&mut self, start: usize) -> Result<Expr, Error> {
        self.take_word("of");
        let (is_call, first) = (self.touches_last() && self.take("("), self.at);
        let mut term = match is_call {
            true => self.closed_by(")")?,
            false => self.terms_until(|parser| parser.peek_second().is_word("sum"))?,
        };
        let level = self.place(&mut [&mut term], self.since(start))?;
        let depth = self.shape.levels[level].depth;
        let depth_of = |node: &Expr| match *node {
            Expr::Index(level) => self.shape.levels[level].depth,
            Expr::Sum(level, _) => self.shape.levels[level].depth - 1,
            _ => (node.variable()).map_or(0, |id| self.shape.depth_of(id)),
        };
        let is_fixed = |part: &Expr| part.nodes().into_iter().all(|node| depth_of(node) < depth);
        let is_doubtful = match &term {
            Expr::Binary(Operator::Add | Operator::Subtract | Operator::Remainder, parts) => {
                parts.iter().any(is_fixed)
            }
            Expr::Binary(Operator::Divide, parts) => {
                parts[0].variable().is_some() && is_fixed(&parts[1])
            }
            _ => false,
        };
        let is_fixed_sum = |node: &Expr| matches!(node, Expr::Sum(..)) && is_fixed(node);
        let (problem, help) = if level == FILE {
            (
                "there is only one such value, so nothing to add up",
                "`sum` adds up a list, a column, or a value of each case in `t times:`",
            )
        } else if term.nodes().into_iter().any(is_fixed_sum) {
            (
                "one sum lies within another over the same values",
                "close each sum, as in `sum(a) * sum(b)`",
            )
        } else if is_doubtful && !is_call && self.bracketed(first) != self.at {
            (
                "it is not clear where this sum ends",
                "write brackets, as in `sum(a) - 1` or `sum(a - 1)`",
            )
        } else {
            return Ok(Expr::Sum(level, Box::new(term)));
        };
        Err(self.error_since(start, problem).with_help(help))
    }

    /// The index of the token after the bracket that closes the one at `start`, or `start + 1` if
    /// no bracket opens there.
    fn bracketed(&self, start: usize) -> usize {
        let mut depth = 0;
        let is_last = |(token, _): &(Token, &str)| {
            depth +=
                i32::from(*token == Token::Symbol("(")) - i32::from(*token == Token::Symbol(")"));
            depth == 0
        };
        let last = self.tokens[start..].iter().position(is_last);
        last.map_or(start, |last| start + last + 1)
    }

    fn operator(&mut self, choices: &[(&str, Operator)]) -> Option<Operator> {
        let &(_, operator) = choices.iter().find(|(symbol, _)| self.take(symbol))?;
        Some(operator)
    }
}
