//! Reading the constraints.

use std::sync::Arc;

use super::token::Token;
use super::{Parser, likely};
use crate::model::{
    Component, Condition, Constraint, Expr, FILE, Form, Graph, LevelId, Relation, Requirement,
};
use crate::printable::printable;
use crate::{Error, Place};

const MAX_CONSTRAINTS: usize = 1000;
const PROPERTIES: &str = "write `is prime`, `is a permutation`, `is a tree on 1..n`, `is a simple connected graph on 1..n` or `is a dag on 1..n`";

/// An expression with its text.
type Spelt<'a> = (Expr, &'a str);
/// A condition that is not yet placed, with its words for a message.
type Link = (Condition, String);

impl<'a> Parser<'a, '_> {
    /// Adds the constraints of a line, which has `;` between them.
    pub fn constraints(&mut self, line: &'a str) -> Result<(), Error> {
        self.start(line)?;
        while self.peek() != &Token::End {
            if !self.take(";") {
                self.constraint()?;
                if self.peek() != &Token::End && !self.take(";") {
                    return Err(self
                        .unexpected("the end of the constraint")
                        .with_help("put `;` between constraints"));
                }
            }
        }
        Ok(())
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let start = self.at;
        if self.take_word("distinct") {
            return self.distinct(start);
        } else if self.take_word("exists") {
            return self.exists(start);
        } else if self.is_at_pair() {
            return self.graph(start);
        } else if self.is_at_alphabet() {
            return self.alphabet(start);
        }
        let values = self.group()?;
        if self.peek_second() == &Token::Name("a".to_owned()) && self.take_word("is") {
            self.at += 1;
            return match self.property(&["permutation", "prime"])? {
                "prime" => self.add_links(primes(values), start),
                _ => values
                    .into_iter()
                    .try_for_each(|list| self.permutation(list, start)),
            };
        }
        let links = self.links(values)?;
        self.add_links(links, start)
    }

    /// What follows the first group of a chain, a set or `is prime`.
    fn links(&mut self, mut left: Vec<Spelt<'a>>) -> Result<Vec<Link>, Error> {
        if self.take_word("in") {
            return self.set(left);
        } else if self.take_word("is") || self.take_word("are") {
            return self.property(&["prime"]).map(|_| primes(left));
        }
        let mut links = Vec::new();
        let mut next = Some(self.relation().ok_or_else(|| self.no_relation())?);
        while let Some((symbol, relation)) = next {
            let (start, right) = (self.at, self.group()?);
            let group = self.since(start);
            next = self.relation();
            let constants = right
                .iter()
                .filter(|(value, _)| matches!(value, Expr::Constant(_)))
                .count();
            if next.is_some() && (1..right.len()).contains(&constants) {
                let help = format!(
                    "put `;` between two constraints: `{}`",
                    printable(&group.replacen(',', ";", 1))
                );
                return Err(self
                    .source
                    .error(
                        group,
                        "this comma joins a constant and a name within one chain",
                    )
                    .with_help(help));
            }
            if links.len() + left.len() * right.len() > MAX_CONSTRAINTS {
                return Err(self.too_many(group));
            }
            for (a, a_text) in &left {
                for (b, b_text) in &right {
                    let [low, high] = if symbol.starts_with('>') {
                        [b, a]
                    } else {
                        [a, b]
                    }
                    .map(Expr::clone);
                    links.push((
                        Condition::Compare(low, relation, high),
                        format!("{a_text} {symbol} {b_text}"),
                    ));
                }
            }
            left = right;
        }
        Ok(links)
    }

    /// Expressions with commas between them.
    fn group(&mut self) -> Result<Vec<Spelt<'a>>, Error> {
        let mut group = Vec::new();
        loop {
            let (start, value) = (self.at, self.expression()?);
            group.push((value, self.since(start)));
            if !self.take(",") {
                return Ok(group);
            }
        }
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

    fn no_relation(&self) -> Error {
        let help = "a constraint is like `1 <= n <= 100`, `s in [a-z]` or `distinct a`";
        self.unexpected("a comparison such as `<=`").with_help(help)
    }

    /// `{1, 2, 5}`
    fn set(&mut self, values: Vec<Spelt>) -> Result<Vec<Link>, Error> {
        let start = self.at;
        if !self.take("{") {
            let help = "write a set as `c in {1, 2, 5}`, a string as `s in [a-z]`, and a range as `1 <= x <= n`";
            return Err(self.unexpected("`{`").with_help(help));
        }
        if let Token::Quoted(_) = self.peek() {
            let help = "write a letter as `c in [LR]; |c| = 1`, and words as kinds of rows: `\"add\" x | \"get\"`";
            return Err(self.error_here("a set holds numbers").with_help(help));
        }
        let constant = |(member, text): Spelt| match member {
            Expr::Constant(value) => Ok(value),
            _ => Err(text.to_owned()),
        };
        let members: Result<Vec<_>, _> = self.group()?.into_iter().map(constant).collect();
        self.expect("}")?;
        let mut members = members.map_err(|name| {
            self.error_since(
                start,
                format!("a set holds constants, and `{}` is none", printable(&name)),
            )
        })?;
        members.sort_unstable();
        members.dedup();
        let link = |(value, text)| {
            (
                Condition::Member(value, members.clone()),
                format!("{text} in {}", self.since(start)),
            )
        };
        Ok(values.into_iter().map(link).collect())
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
            self.take(",");
        }
        let (true, Token::Alphabet(letters)) = (self.take_word("in"), self.advance()) else {
            return Err(self.error_since(start, "an alphabet is declared as in `s in [a-z]`"));
        };
        let mut rising = letters.clone();
        rising.sort_unstable();
        for id in strings {
            let variable = &mut Arc::make_mut(&mut self.shape.variables)[id];
            variable.choices.get_or_insert_with(|| letters.clone());
            let (level, text) = (
                variable.level,
                format!("{} in {}", variable.name, self.tokens[self.at - 1].1),
            );
            let member = Condition::Member(Expr::Variable(id), rising.clone());
            self.add(level, Requirement::Holds(member), &text, start)?;
        }
        Ok(())
    }

    fn exists(&mut self, start: usize) -> Result<(), Error> {
        let values = self.group()?;
        let mut conditions: Vec<_> = self
            .links(values)?
            .into_iter()
            .map(|(condition, _)| condition)
            .collect();
        let mut expressions: Vec<_> = conditions
            .iter_mut()
            .flat_map(Condition::expressions_mut)
            .collect();
        let level = self.repeated(&mut expressions, start)?;
        self.add(
            self.shape.levels[level].parent,
            Requirement::Exists(level, conditions),
            self.since(start),
            start,
        )
    }

    /// The values are compared within their case, or over the file if each case has only one.
    fn distinct(&mut self, start: usize) -> Result<(), Error> {
        let mut tuples = vec![self.tuple()?];
        while self.take(",") {
            tuples.push(self.tuple()?);
        }
        let is_word = |component: &Component| matches!(component, Component::Word(_));
        if tuples.iter().any(|(_, tuple)| {
            !tuple
                .iter()
                .map(is_word)
                .eq(tuples[0].1.iter().map(is_word))
        }) {
            return Err(self.error_since(
                start,
                "these cannot be compared: they differ in length or in kind",
            ));
        }
        let levels = &self.shape.levels;
        let holds_several = |&scope: &LevelId| {
            matches!(levels[scope].form, Form::File | Form::Cases)
                && tuples
                    .iter()
                    .all(|(level, _)| self.shape.encloses(scope, *level))
                && (tuples.len() > 1 || scope != tuples[0].0)
        };
        let Some(scope) = self.shape.lineage(tuples[0].0).find(holds_several) else {
            let help = "name a list, or several values, as in `distinct a, b`";
            return Err(self
                .error_since(start, "there is only one such value")
                .with_help(help));
        };
        self.add(
            scope,
            Requirement::Distinct(tuples),
            self.since(start),
            start,
        )
    }

    /// `a` or `(x, y)`
    fn tuple(&mut self) -> Result<(LevelId, Vec<Component>), Error> {
        let (start, is_bracketed) = (self.at, self.is_at_pair() && self.take("("));
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        loop {
            // A word is placed by its length.
            let word = match (self.peek(), self.peek_second()) {
                (Token::Name(name), next) if next != &Token::Symbol("[") => self.string(name),
                _ => None,
            };
            self.at += usize::from(word.is_some());
            numbers.push(word.map_or_else(
                || self.expression(),
                |letter| Ok(Expr::Variable(letter - 1)),
            )?);
            words.push(word.map(|letter| self.shape.variables[letter].level));
            if !is_bracketed || !self.take(",") {
                break;
            }
        }
        if is_bracketed {
            self.expect(")")?;
        }
        let level = self.place(
            &mut numbers.iter_mut().collect::<Vec<_>>(),
            self.since(start),
        )?;
        let component = |(number, word): (Expr, Option<LevelId>)| {
            word.map_or(Component::Number(number), Component::Word)
        };
        Ok((
            level,
            numbers.into_iter().zip(words).map(component).collect(),
        ))
    }

    /// Whether a bracket comes next that has a comma of its own.
    fn is_at_pair(&self) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.at..] {
            match token {
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") => depth -= 1,
                Token::Symbol(",") if depth == 1 => return true,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    /// A list holds its own numbers in some order: `p[1..n]` holds 1 to n.
    fn permutation(&mut self, (mut list, name): Spelt, start: usize) -> Result<(), Error> {
        let level = self.repeated(&mut [&mut list], start)?;
        let (declared, text) = (
            &self.shape.levels[level],
            format!("{name} is a permutation"),
        );
        let (parent, range) = (
            declared.parent,
            [declared.first.clone(), declared.last.clone()],
        );
        self.add_range(level, &list, &range, &text, start)?;
        self.add(
            parent,
            Requirement::Distinct(vec![(level, vec![Component::Number(list)])]),
            &text,
            start,
        )
    }

    /// `(u, v) is a simple connected graph on 1..n`
    fn graph(&mut self, start: usize) -> Result<(), Error> {
        self.at += 1;
        let u = self.expression()?;
        self.expect(",")?;
        let mut ends = [u, self.expression()?];
        self.expect(")")?;
        if !self.take_word("is") || !self.take_word("a") {
            return Err(self.unexpected("`is a`").with_help(PROPERTIES));
        }
        let mut words = Vec::new();
        while !matches!(words.last(), Some(&("tree" | "graph" | "dag"))) {
            words.push(self.property(&["tree", "graph", "dag", "simple", "connected"])?);
        }
        let on = "name the vertices, as in `on 1..n`";
        if !self.take_word("on") {
            return Err(self.unexpected("`on`").with_help(on));
        }
        let first = self.expression()?;
        self.expect("..").map_err(|error| error.with_help(on))?;
        let mut vertices = [first, self.expression()?];

        let (text, edges) = (
            self.since(start),
            self.repeated(&mut ends.each_mut(), start)?,
        );
        let parent = self.shape.levels[edges].parent;
        vertices
            .iter_mut()
            .try_for_each(|end| self.tie(end, parent, None, 0, text))?;
        ends.iter()
            .try_for_each(|end| self.add_range(edges, end, &vertices, text, start))?;
        let is = |word| words.contains(&word);
        let graph = Graph {
            edges,
            ends,
            vertices,
            is_tree: is("tree"),
            is_simple: is("tree") || is("simple"),
            is_connected: is("tree") || is("connected"),
            is_dag: is("dag"),
        };
        self.add(parent, Requirement::Graph(graph), text, start)
    }

    /// Takes one of `known`.
    fn property(&mut self, known: &[&'static str]) -> Result<&'static str, Error> {
        if let Some(word) = known.iter().find(|word| self.take_word(word)) {
            return Ok(word);
        }
        let typed = self.tokens[self.at].1;
        let help = match (likely(typed, known.iter().copied()), typed) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (_, "odd" | "even") => "write `x % 2 = 1` or `x % 2 = 0`".to_owned(),
            (_, "distinct") => "write `distinct a`".to_owned(),
            (_, "sorted" | "increasing") => "write `a[i] <= a[i+1]`".to_owned(),
            (_, "tree" | "graph" | "dag") => {
                "name the two ends of an edge, as in `(u, v) is a tree on 1..n`".to_owned()
            }
            _ => PROPERTIES.to_owned(),
        };
        Err(self.unexpected("a property").with_help(help))
    }

    /// The level of `expressions`, which must have more than one row.
    fn repeated(&self, expressions: &mut [&mut Expr], start: usize) -> Result<LevelId, Error> {
        match self.place(expressions, self.since(start))? {
            FILE => Err(self.error_since(
                start,
                "this needs a list or a column, and names single values",
            )),
            level => Ok(level),
        }
    }

    fn add_links(&mut self, links: Vec<Link>, start: usize) -> Result<(), Error> {
        for (mut condition, text) in links {
            let level = self.place(&mut condition.expressions_mut(), self.since(start))?;
            self.add(level, Requirement::Holds(condition), &text, start)?;
        }
        Ok(())
    }

    fn add_range(
        &mut self,
        level: LevelId,
        value: &Expr,
        [low, high]: &[Expr; 2],
        text: &str,
        start: usize,
    ) -> Result<(), Error> {
        [(low, value), (value, high)]
            .into_iter()
            .try_for_each(|(a, b)| {
                self.add(
                    level,
                    Requirement::Holds(Condition::Compare(a.clone(), Relation::AtMost, b.clone())),
                    text,
                    start,
                )
            })
    }

    fn add(
        &mut self,
        level: LevelId,
        requirement: Requirement,
        text: &str,
        start: usize,
    ) -> Result<(), Error> {
        let spelt = self.since(start);
        if self.shape.constraints.len() >= MAX_CONSTRAINTS {
            return Err(self.too_many(spelt));
        }
        Arc::make_mut(&mut self.shape.constraints).push(Constraint {
            level,
            requirement,
            text: printable(text),
            place: Box::new(Place::in_text(
                self.source.0.as_bytes(),
                self.source.span(spelt),
            )),
        });
        Ok(())
    }

    fn too_many(&self, spelt: &str) -> Error {
        self.source.error(
            spelt,
            format!("a task may have {MAX_CONSTRAINTS} comparisons"),
        )
    }
}

fn primes(values: Vec<Spelt>) -> Vec<Link> {
    let link = |(value, text)| (Condition::Prime(value), format!("{text} is prime"));
    values.into_iter().map(link).collect()
}
