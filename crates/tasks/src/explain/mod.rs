//! The working for one input. A task writes it once, as blocks, and `text` and `html` lay it out.

mod bars;
mod html;
pub(crate) mod svg;
mod text;
pub(crate) mod words;

use std::ops::Range;

use castout_core::Options;

use crate::{Error, Input, Locale, Task};
pub(crate) use bars::Bars;
use svg::Figure;
use words::say;

/// How many queries are explained when none is chosen.
const QUERIES_SHOWN: usize = 5;

/// Why an input has its answers. [`Display`](std::fmt::Display) gives plain text.
///
/// The wording and the pictures are for people, and may change between versions.
///
/// ```
/// use castout_core::Options;
/// use castout_tasks::{CEALALTA, Locale};
///
/// let input = CEALALTA.shape.read("3\n10 20 5\n1\n14\n".as_bytes())?.value;
/// let working = CEALALTA.explain(&input, None, Locale::En, &Options::new())?;
/// assert!(working.to_string().contains("14 + 20 = 34"));
/// assert!(working.to_html("mine.in").contains("<svg"));
/// # Ok::<(), castout_tasks::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    task: &'static Task,
    locale: Locale,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
enum Block {
    Heading(String),
    Paragraph(String),
    /// Arithmetic, one statement a line.
    Working(Vec<String>),
    /// The first row is the head.
    Table(Vec<Vec<String>>),
    /// Only a page has it, so the other blocks must stand without it.
    Figure(Figure),
    /// The number that the output file has for this query.
    Answer(u64),
}

/// What a task is asked to explain.
pub(crate) struct Request<'a> {
    pub input: &'a Input,
    /// The queries to explain, from 0. Never empty.
    pub queries: Range<usize>,
    /// Whether the user chose the one query.
    pub is_chosen: bool,
    pub locale: Locale,
    pub options: &'a Options,
}

pub(crate) type Explainer = fn(&Request, &mut Explanation) -> castout_core::Result<()>;

impl Task {
    /// The working for one query or round of `input`, counted from 1, or else for the first five.
    ///
    /// Its length is bounded whatever the input, and it takes a few times as long as
    /// [`solve`](Self::solve). [`Explanation`] has an example.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchQuery`], and those of [`solve`](Self::solve).
    pub fn explain(
        &'static self,
        input: &Input,
        query: Option<u64>,
        locale: Locale,
        options: &Options,
    ) -> Result<Explanation, Error> {
        if !self.takes(input) {
            return Err(Error::Unfit);
        }
        // A task's queries are its last list.
        let count = input.fields().last().map_or(0, |(_, list)| list.len());
        let queries = match query {
            None => 0..count.min(QUERIES_SHOWN),
            Some(query) if (1..=count as u64).contains(&query) => {
                query as usize - 1..query as usize
            }
            Some(query) => return Err(Error::NoSuchQuery { query, count }),
        };
        let request = Request {
            input,
            queries,
            is_chosen: query.is_some(),
            locale,
            options,
        };
        let mut page = Explanation {
            task: self,
            locale,
            blocks: Vec::new(),
        };
        (self.explainer)(&request, &mut page)?;
        if query.is_none() && count > QUERIES_SHOWN {
            page.paragraph(say!(
                locale,
                "Only the first {QUERIES_SHOWN} of {count} answers are worked out here. \
                 --query picks any other.",
                "Aici sunt explicate doar primele {QUERIES_SHOWN} răspunsuri din {count}. \
                 Cu --query poți alege oricare altul."
            ));
        }
        Ok(page)
    }
}

impl Explanation {
    pub(crate) fn heading(&mut self, text: String) {
        self.blocks.push(Block::Heading(text));
    }

    /// The heading of the query at `index`, which starts from `x`.
    pub(crate) fn query_heading(&mut self, index: usize, x: u64) {
        let word = self.locale.pick("Query", "Întrebarea");
        self.heading(format!("{word} {}: x = {x}", index + 1));
    }

    pub(crate) fn paragraph(&mut self, text: String) {
        self.blocks.push(Block::Paragraph(text));
    }

    pub(crate) fn working(&mut self, lines: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::Working(Vec::from_iter(lines)));
    }

    pub(crate) fn table(&mut self, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let head = head.iter().map(|&cell| cell.to_owned()).collect();
        let rows = std::iter::once(head).chain(rows).collect();
        self.blocks.push(Block::Table(rows));
    }

    pub(crate) fn figure(&mut self, figure: Figure) {
        self.blocks.push(Block::Figure(figure));
    }

    pub(crate) fn answer(&mut self, answer: u64) {
        self.blocks.push(Block::Answer(answer));
    }

    fn answer_line(&self, answer: u64) -> String {
        say!(self.locale, "Answer: {answer}", "Răspuns: {answer}")
    }
}
