//! Why an input has its answers, as text or as a page with pictures.

use std::fmt::{self, Display, Formatter};

use castout_core::Options;

use crate::explain::words::say;
use crate::explain::{Page, Request};
use crate::markup::{self, escaped};
use crate::{Error, Input, Locale, Task, printable};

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
    page: Page,
}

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
        if !self.accepts(input) {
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
        let mut page = Page::new(locale);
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
        Ok(Explanation { task: self, page })
    }
}

impl Explanation {
    /// One page with pictures, which has no script and refers to no other file. `source` is the
    /// name that it gives the input, and is shown as text whatever it holds.
    pub fn to_html(&self, source: &str) -> String {
        let (locale, name) = (self.page.locale, self.task.short_name);
        let source = printable(source);
        let title = format!("{name}: {source}");
        let [question, source] = [self.task.question.get(locale), &source].map(escaped);
        let label = locale.pick("Input", "Intrare");
        let main = self.page.html();
        let body = format!(
            "<header>\n<h1>{name}</h1>\n<p>{question}</p>\n<p>{label}: <code>{source}</code></p>\n\
             </header>\n<main>\n{main}</main>\n"
        );
        markup::html_page(locale, &title, &body)
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.page.text(self.task.short_name))
    }
}
