//! The parser's state, and how it steps through the tokens of a line.

use super::token::{self, Lexeme, Token};
use crate::bounds::Declarations;
use crate::model::Shape;
use crate::text::{Error, Source, printable};

/// Reads one line at a time into a shape.
pub struct Parser<'a, 's> {
    pub source: Source<'a>,
    pub shape: &'s mut Shape,
    pub tokens: Vec<Lexeme<'a>>,
    pub at: usize,
    /// How many operands the current expression has had.
    pub operands: usize,
    pub is_in_layout: bool,
    /// The names that are given an alphabet.
    pub strings: Vec<String>,
    pub declarations: Declarations<'a>,
    /// The bytes of the comparisons so far.
    pub written: usize,
}

impl<'a, 's> Parser<'a, 's> {
    pub fn new(source: Source<'a>, shape: &'s mut Shape) -> Self {
        Self {
            source,
            shape,
            tokens: Vec::new(),
            at: 0,
            operands: 0,
            is_in_layout: false,
            strings: Vec::new(),
            declarations: Declarations::default(),
            written: 0,
        }
    }

    /// The layout comes first, but cannot be read without knowing which names are strings.
    pub fn note_strings(&mut self, line: &'a str) -> Result<(), Error> {
        let mut names = Vec::new();
        for (token, _) in token::tokens(self.source, line)? {
            match token {
                Token::Name(name) => names.push(name),
                Token::Alphabet(_) => self.strings.append(&mut names),
                Token::Symbol(",") => {}
                _ => names.clear(),
            }
        }
        Ok(())
    }

    pub fn start(&mut self, line: &'a str) -> Result<(), Error> {
        (self.tokens, self.at) = (token::tokens(self.source, line)?, 0);
        Ok(())
    }

    pub fn peek(&self) -> &Token {
        &self.tokens[self.at].0
    }

    pub fn peek_second(&self) -> &Token {
        self.tokens
            .get(self.at + 1)
            .map_or(&Token::End, |(token, _)| token)
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(token != Token::End);
        token
    }

    pub fn take(&mut self, symbol: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Symbol(next) if *next == symbol);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let is_next = self.peek().is_word(word);
        self.at += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), Error> {
        match self.take(symbol) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{symbol}`"))),
        }
    }

    pub fn expect_end(&self) -> Result<(), Error> {
        match self.peek() {
            Token::End => Ok(()),
            _ => Err(self.unexpected("nothing more")),
        }
    }

    /// Whether no blank stands before the next token.
    pub fn touches_last(&self) -> bool {
        let span = |at: usize| self.source.span(self.tokens[at].1);
        self.at > 0 && span(self.at - 1).end == span(self.at).start
    }

    /// The text of the tokens that were taken from `start` on.
    pub fn since(&self, start: usize) -> &'a str {
        let span = |at: usize| self.source.span(self.tokens[at].1);
        &self.source.0[span(start).start..span(self.at.max(start + 1) - 1).end]
    }

    pub fn error_since(&self, start: usize, problem: impl Into<String>) -> Error {
        self.source.error(self.since(start), problem)
    }

    pub fn error_at(&self, token: usize, problem: impl Into<String>) -> Error {
        self.source.error(self.tokens[token].1, problem)
    }

    pub fn error_here(&self, problem: impl Into<String>) -> Error {
        self.error_at(self.at, problem)
    }

    /// The error for an unexpected token. A word that statements often use, such as `for`, gets its
    /// own help in place of `help`.
    pub fn misplaced(&self, expected: &str, help: &str) -> Error {
        self.unexpected(expected).with_help(match self.tokens[self.at].1 {
            "(" | "for" | "pentru" => "end the constraint here: it holds for each `i`, or for those of a slice such as `a[2..n]`",
            "over" => "end the sum here: a value of each case is added up over the file",
            "of" => "end the constraint here: a permutation holds the numbers of its own list, such as 1..n",
            "and" | "și" | "şi" | "si" => "put `;` between constraints",
            "or" | "sau" => "write a choice as `x in {1, 2}`; other alternatives need a `validator`",
            "mod" => "write a remainder as `x % 2`",
            "x" => "multiply with `*`, and put `;` between constraints",
            _ => help,
        })
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        self.error_here(match &self.tokens[self.at] {
            (Token::End, _) => format!("expected {expected}, but the line ends"),
            (_, found) => format!("expected {expected}, found `{}`", printable(found)),
        })
    }
}

pub fn without_subscript(name: &str) -> &str {
    let stem = name.strip_suffix("_i").or(name.strip_suffix("_j"));
    stem.unwrap_or(name)
}
