//! Reading conditions: a chain of comparisons, a set, or `is prime`.

use super::parser::Parser;
use super::token::Token;
use crate::model::{Condition, Expr, Relation};
use crate::text::{Error, printable};

/// The most expressions that commas may join.
pub const MAX_GROUP: usize = 200;

/// An expression with its text.
pub type Term<'a> = (Expr, &'a str);
/// A condition whose level is not yet known, with its text for messages.
pub type Link = (Condition, String);

impl<'a> Parser<'a, '_> {
    /// Parses the rest of a chain of comparisons, a set or `is prime`, after its first group of
    /// expressions.
    pub fn links(&mut self, mut left: Vec<Term<'a>>) -> Result<Vec<Link>, Error> {
        if self.take_word("in") {
            return self.set(left);
        } else if self.take_word("is") || self.take_word("are") {
            self.property(&["prime"])?;
            return self.primes(left);
        }
        let mut links = Vec::new();
        let mut next = Some(self.relation().ok_or_else(|| {
            let help = "a constraint is like `1 <= n <= 100`, `s in [a-z]` or `distinct a`";
            self.misplaced("a comparison such as `<=`", help)
        })?);
        while let Some((symbol, relation)) = next {
            let (start, right) = (self.at, self.group()?);
            let group = self.since(start);
            next = self.relation();
            let after = next.map(|(symbol, _)| symbol);
            self.check_commas((&left, symbol), (&right, group), after)?;
            let is_falling = symbol.starts_with('>');
            for (a, a_text) in &left {
                for (b, b_text) in &right {
                    if self.letter_in(a).is_none() || self.letter_in(b).is_none() {
                        self.check_number(a, a_text)?;
                        self.check_number(b, b_text)?;
                    }
                    let [low, high] = if is_falling { [b, a] } else { [a, b] };
                    let text = format!("{a_text} {symbol} {b_text}");
                    self.count_bytes(&text, group)?;
                    let comparison = Condition::Compare(low.clone(), relation, high.clone());
                    links.push((comparison, text));
                }
            }
            left = right;
        }
        Ok(links)
    }

    /// Refuses a comma that was meant to separate two constraints, as statements often do: `Q <=
    /// 30, N <= 1e5` must not be read as Q ≤ N.
    fn check_commas(
        &self,
        (left, before): (&[Term], &str),
        (group, snippet): (&[Term], &str),
        after: Option<&str>,
    ) -> Result<(), Error> {
        let is_constant = |(value, _): &&Term| matches!(value, Expr::Constant(_));
        let constants = group.iter().filter(is_constant).count();
        let Some(after) = after.filter(|_| group.len() > 1) else {
            if constants > 1 && before != "!=" {
                let help = "write a number without commas, and a choice as `x in {1, 2}`";
                let problem = "this comma joins two constants";
                return Err(self.source.error(snippet, problem).with_help(help));
            }
            return Ok(());
        };
        let both_point = |way| before.starts_with(way) && after.starts_with(way);
        let keeps_direction = both_point('<') || both_point('>');
        let repeats = |(value, _): &Term| left.iter().any(|(earlier, _)| earlier == value);
        if constants == 0 && keeps_direction && !group.iter().any(repeats) {
            return Ok(());
        }
        let [start, end] =
            [0, self.tokens.len() - 1].map(|at| self.source.span(self.tokens[at].1).start);
        let (text, first) = (self.source.0, self.source.span(group[0].1).end);
        let mended = text[start..first].to_owned() + &text[first..end].replacen(',', ";", 1);
        let help = format!("put `;` between two constraints: `{}`", printable(&mended));
        Err(self
            .source
            .error(snippet, "a comma joins names, so this would be one chain")
            .with_help(help))
    }

    /// Expressions with commas between them.
    pub fn group(&mut self) -> Result<Vec<Term<'a>>, Error> {
        let (first, mut group) = (self.at, Vec::<Term>::new());
        loop {
            let start = self.at;
            self.operands = 0;
            let value = self.letter()?.map_or_else(|| self.expression(), Ok)?;
            if let Some((Expr::Sum(level, _), _)) = group.last()
                && value.variable().map(|id| self.shape.level_of(id)) == Some(*level)
            {
                let help = "give each its own `sum`, as in `sum n, sum m <= 2e5`, or write two constraints";
                return Err(self
                    .error_since(first, "it is not clear where this sum ends")
                    .with_help(help));
            }
            group.push((value, self.since(start)));
            if !self.take_comma(group.len())? {
                return Ok(group);
            }
        }
    }

    /// Takes a comma that follows `count` members of a group.
    pub fn take_comma(&mut self, count: usize) -> Result<bool, Error> {
        if self.peek() == &Token::Symbol(",") && self.peek_second() == &Token::End {
            return Err(self
                .error_here("nothing follows this comma")
                .with_help("remove it"));
        } else if self.peek() == &Token::Symbol(",") && count == MAX_GROUP {
            return Err(self.error_here(format!("commas may join {MAX_GROUP} values")));
        }
        Ok(self.take(","))
    }

    pub fn primes(&mut self, values: Vec<Term>) -> Result<Vec<Link>, Error> {
        self.each(values, "is prime", Condition::Prime)
    }

    /// The same condition, with the same words after it, for each of `values`.
    fn each(
        &mut self,
        values: Vec<Term>,
        words: &str,
        condition: impl Fn(Expr) -> Condition,
    ) -> Result<Vec<Link>, Error> {
        let link = |(value, snippet): Term| {
            let text = format!("{snippet} {words}");
            self.check_number(&value, snippet)?;
            self.count_bytes(&text, snippet)?;
            Ok((condition(value), text))
        };
        values.into_iter().map(link).collect()
    }

    fn relation(&mut self) -> Option<(&'static str, Relation)> {
        use Relation::{AtMost, Equal, Less, Unequal};
        let all = [
            ("<", Less),
            (">", Less),
            ("<=", AtMost),
            (">=", AtMost),
            ("=", Equal),
            ("!=", Unequal),
        ];
        all.into_iter().find(|(symbol, _)| self.take(symbol))
    }

    /// `{1, 2, 5}`
    fn set(&mut self, values: Vec<Term>) -> Result<Vec<Link>, Error> {
        let start = self.at;
        if !self.take("{") {
            let help = "write a set as `c in {1, 2, 5}`, a string as `s in [a-z]`, and a range as `1 <= x <= n`";
            return Err(self.unexpected("`{`").with_help(help));
        }
        let is_word = match self.peek() {
            Token::Name(name) => self.resolve(name).is_none(),
            token => matches!(token, Token::Quoted(_)),
        };
        if is_word {
            let help = "write a letter as `c in [LR]; |c| = 1`, and words as kinds of rows: `\"add\" x | \"get\"`";
            return Err(self.error_here("a set holds numbers").with_help(help));
        }
        let group = self.group()?;
        let help = "list every member with commas, or write a range as `1 <= x <= 5`";
        self.expect("}").map_err(|error| error.with_help(help))?;
        let mut members = Vec::new();
        for (member, text) in group {
            let Expr::Constant(value) = member else {
                let problem = format!("a set holds constants, and `{}` is none", printable(text));
                let help = "write its members as numbers";
                return Err(self.error_since(start, problem).with_help(help));
            };
            members.push(value);
        }
        members.sort_unstable();
        members.dedup();
        let words = format!("in {}", self.since(start));
        self.each(values, &words, |it| Condition::Member(it, members.clone()))
    }
}
