//! From the lines of a task file to a [`Shape`].

mod alphabet;
mod chain;
mod constraint;
mod declare;
mod expression;
mod layout;
mod name;
mod number;
mod placement;
mod property;
mod token;

use std::ops::Range;

pub use alphabet::alphabet_length;
pub use constraint::{MAX_CONSTRAINTS, too_many};
pub use layout::Line;
use token::{Spelt, Token};

use crate::printable::printable;
use crate::{Error, Place, Shape, bounds};

/// The whole text of a file. Any slice of it knows its own place.
#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn span(self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.0.as_ptr().addr();
        start..start + part.len()
    }

    pub fn error(self, part: &str, problem: impl Into<String>) -> Error {
        Error::new(Place::in_text(self.0.as_bytes(), self.span(part)), problem)
    }
}

/// The shape with this layout and these lines of constraints, all slices of `source`.
pub fn shape(source: Source, layout: &[Line], constraints: &[&str]) -> Result<Shape, Error> {
    let mut shape = Shape {
        levels: <_>::default(),
        variables: <_>::default(),
        constraints: <_>::default(),
        implied: <_>::default(),
    };
    let mut parser = Parser::new(source, &mut shape);
    for line in constraints {
        parser.note_strings(line)?;
    }
    parser.layout(layout)?;
    constraints
        .iter()
        .try_for_each(|line| parser.constraints(line))?;
    let declarations = parser.declarations;
    bounds::settle(&mut shape, source, &declarations)?;
    Ok(shape)
}

/// `shape` with the further constraints of `line`.
pub fn narrowed(source: Source, shape: &Shape, line: &str) -> Result<Shape, Error> {
    let mut narrowed = shape.clone();
    Parser::new(source, &mut narrowed).constraints(line)?;
    bounds::tighten(&mut narrowed)?;
    Ok(narrowed)
}

/// Where each variable and each level's count is written.
#[derive(Default)]
pub struct Declarations<'a> {
    pub variables: Vec<&'a str>,
    pub levels: Vec<&'a str>,
}

/// Reads one line at a time into a shape.
struct Parser<'a, 's> {
    source: Source<'a>,
    shape: &'s mut Shape,
    tokens: Vec<Spelt<'a>>,
    at: usize,
    /// How many the current expression has had.
    operands: usize,
    is_in_layout: bool,
    /// The names that are given an alphabet.
    strings: Vec<String>,
    declarations: Declarations<'a>,
    /// The bytes of the comparisons so far.
    written: usize,
}

impl<'a, 's> Parser<'a, 's> {
    fn new(source: Source<'a>, shape: &'s mut Shape) -> Self {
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
    fn note_strings(&mut self, line: &'a str) -> Result<(), Error> {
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

    fn start(&mut self, line: &'a str) -> Result<(), Error> {
        (self.tokens, self.at) = (token::tokens(self.source, line)?, 0);
        Ok(())
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.at].0
    }

    fn peek_second(&self) -> &Token {
        self.tokens
            .get(self.at + 1)
            .map_or(&Token::End, |(token, _)| token)
    }

    fn advance(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(token != Token::End);
        token
    }

    fn take(&mut self, symbol: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Symbol(next) if *next == symbol);
        self.at += usize::from(is_next);
        is_next
    }

    fn take_word(&mut self, word: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Name(next) if next == word);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Error> {
        match self.take(symbol) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{symbol}`"))),
        }
    }

    fn expect_end(&self) -> Result<(), Error> {
        match self.peek() {
            Token::End => Ok(()),
            _ => Err(self.unexpected("nothing more")),
        }
    }

    /// Whether no blank stands before the next token.
    fn touches_last(&self) -> bool {
        let span = |at: usize| self.source.span(self.tokens[at].1);
        self.at > 0 && span(self.at - 1).end == span(self.at).start
    }

    /// The text of the tokens that were taken from `start` on.
    fn since(&self, start: usize) -> &'a str {
        let span = |at: usize| self.source.span(self.tokens[at].1);
        &self.source.0[span(start).start..span(self.at.max(start + 1) - 1).end]
    }

    fn error_since(&self, start: usize, problem: impl Into<String>) -> Error {
        self.source.error(self.since(start), problem)
    }

    fn error_here(&self, problem: impl Into<String>) -> Error {
        self.source.error(self.tokens[self.at].1, problem)
    }

    /// The next token is not what was expected. If it is a statement's own word, it gets its own help.
    fn misplaced(&self, expected: &str, help: &str) -> Error {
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

    fn unexpected(&self, expected: &str) -> Error {
        self.error_here(match &self.tokens[self.at] {
            (Token::End, _) => format!("expected {expected}, but the line ends"),
            (_, found) => format!("expected {expected}, found `{}`", printable(found)),
        })
    }
}

fn without_subscript(name: &str) -> &str {
    ["_i", "_j"]
        .iter()
        .find_map(|subscript| name.strip_suffix(subscript))
        .unwrap_or(name)
}

/// The word of `known` that `typed` is most likely a slip for.
pub fn likely<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Each comparison takes time in the product of the lengths.
    let typed: String = typed.to_lowercase().chars().take(32).collect();
    let distance = |word: &&str| strsim::osa_distance(&typed, &word.to_lowercase());
    let nearest = known.into_iter().min_by_key(distance)?;
    (distance(&nearest) <= typed.chars().count() / 3).then_some(nearest)
}
