//! Reading what is said of many values at once: `distinct`, a permutation, a graph.

use super::chain::Term;
use super::parser::Parser;
use super::token::Token;
use crate::model::{Component, Expr, Graph, LevelId, Requirement, Role, VariableId};
use crate::text::{Error, closest_word};

const PROPERTIES: &str = "write `is prime`, `is a permutation`, `is a tree on 1..n`, `is a simple connected graph on 1..n` or `is a dag on 1..n`";

impl Parser<'_, '_> {
    /// The values are compared within their case, or over the file if each case has only one.
    pub fn distinct(&mut self, start: usize) -> Result<(), Error> {
        let mut tuples = vec![self.tuple()?];
        while self.take_comma(tuples.len())? {
            tuples.push(self.tuple()?);
        }
        let sort = |component: &Component| match component {
            Component::Number(value) => self.letter_in(value).map(|_| Role::Letter),
            Component::Word(_) => Some(Role::Length),
        };
        let sorts = |tuple: &[Component]| Vec::from_iter(tuple.iter().map(sort));
        if tuples.iter().any(|it| sorts(&it.1) != sorts(&tuples[0].1)) {
            let problem = "these cannot be compared: they differ in length or in kind";
            let help = "give each its own `distinct`";
            return Err(self.error_since(start, problem).with_help(help));
        }
        let holds_several = |&scope: &LevelId| {
            self.shape.levels[scope].form.is_case()
                && tuples.iter().all(|it| self.shape.encloses(scope, it.0))
                && (tuples.len() > 1 || scope != tuples[0].0)
        };
        let Some(scope) = self.shape.ancestors(tuples[0].0).find(holds_several) else {
            let help = "name a list, or several values, as in `distinct a, b`";
            return Err(self
                .error_since(start, "there is only one such value")
                .with_help(help));
        };
        let text = self.since(start);
        self.add(scope, Requirement::Distinct(tuples), text, start)
    }

    /// `a` or `(x, y)`
    fn tuple(&mut self) -> Result<(LevelId, Vec<Component>), Error> {
        let (start, is_bracketed) = (self.at, self.is_at_pair() && self.take("("));
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        loop {
            // A whole string is represented by its length while its level is worked out.
            self.operands = 0;
            let letter = self.letter()?;
            let word = if letter.is_none() { self.word() } else { None };
            let named = letter.or(word.map(|letter| Expr::Variable(letter - 1)));
            numbers.push(named.map_or_else(|| self.expression(), Ok)?);
            words.push(word.map(|letter| self.shape.level_of(letter)));
            if !is_bracketed || !self.take_comma(numbers.len())? {
                break;
            }
        }
        if is_bracketed {
            self.expect(")")?;
        }
        let level = self.place(&mut Vec::from_iter(&mut numbers), self.since(start))?;
        // A sum over an outer level would be added up again for every value, in quadratic time.
        let depth = |level: LevelId| self.shape.levels[level].depth;
        let is_shared = |node| matches!(node, &Expr::Sum(over, _) if depth(over) <= depth(level));
        if numbers.iter().flat_map(Expr::nodes).any(is_shared) {
            let error = self.error_since(start, "this sum is the same for every value");
            return Err(error.with_help("leave it out"));
        }
        let component = |(number, word): (Expr, Option<LevelId>)| {
            word.map_or(Component::Number(number), Component::Word)
        };
        let components = numbers.into_iter().zip(words).map(component);
        Ok((level, components.collect()))
    }

    /// Takes `s`, `s_i` or `s[i]` if that is a string, and gives its letter.
    fn word(&mut self) -> Option<VariableId> {
        let Token::Name(name) = self.peek() else {
            return None;
        };
        let letter = self.string(name)?;
        let subscript = self.tokens[self.at + 1..].iter().take(3).map(|it| it.1);
        self.at += if subscript.eq(["[", "i", "]"]) { 4 } else { 1 };
        Some(letter)
    }

    /// Whether a bracket comes next that has a comma of its own.
    pub fn is_at_pair(&self) -> bool {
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
    pub fn permutation(&mut self, (mut list, name): Term, start: usize) -> Result<(), Error> {
        self.check_number(&list, name)?;
        let level = self.repeated(&mut [&mut list], start)?;
        if !matches!(list, Expr::Variable(_)) {
            let help = "for other values, write their bounds and `distinct`";
            let problem = "only a whole list is a permutation";
            return Err(self.source.error(name, problem).with_help(help));
        }
        let text = format!("{name} is a permutation");
        let declared = &self.shape.levels[level];
        let parent = declared.parent;
        let range = [declared.first.clone(), declared.last.clone()];
        self.add_range(level, &list, &range, &text, start)?;
        let tuples = vec![(level, vec![Component::Number(list)])];
        self.add(parent, Requirement::Distinct(tuples), &text, start)
    }

    /// `(u, v) is a simple connected graph on 1..n`
    pub fn graph(&mut self, start: usize) -> Result<(), Error> {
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

        let text = self.since(start);
        let edges = self.repeated(&mut ends.each_mut(), start)?;
        let parent = self.shape.levels[edges].parent;
        if self.shape.levels[edges].held_by != self.shape.all_kinds(parent) {
            return Err(self
                .error_since(start, "only some kinds of row have these edges")
                .with_help("check such a graph with a `validator`"));
        }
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
    pub fn property(&mut self, known: &[&'static str]) -> Result<&'static str, Error> {
        if let Some(word) = known.iter().find(|word| self.take_word(word)) {
            return Ok(word);
        }
        let typed = self.tokens[self.at].1;
        let help = match (closest_word(typed, known.iter().copied()), typed) {
            (Some(meant), _) => format!("did you mean `{meant}`?"),
            (_, "odd" | "even") => "write `x % 2 = 1` or `x % 2 = 0`".to_owned(),
            (_, "distinct") => "write `distinct a`".to_owned(),
            (_, "sorted" | "increasing") => "write `a[i] <= a[i+1]`".to_owned(),
            (_, "directed") => "a graph's edges have no direction; for arcs, write `1 <= u, v <= n; distinct (u, v)`".to_owned(),
            (_, "permutation") => "write `p is a permutation`".to_owned(),
            (_, "tree" | "graph" | "dag") => {
                "name the two ends of an edge, as in `(u, v) is a tree on 1..n`".to_owned()
            }
            _ => PROPERTIES.to_owned(),
        };
        Err(self.unexpected("a property").with_help(help))
    }
}
