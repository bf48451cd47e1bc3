//! Statements and editorials: one source each, and a renderer for each place that shows them.

mod declared;
mod html;
mod inline;
mod latex;
mod markdown;
mod source;
mod text;

use crate::{Locale, Task};

/// Where a statement tells a solution to read and write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// The task's [files](Task::files), or the standard streams if it names none.
    Declared,
    /// The standard streams, for a judge that has no other way.
    Standard,
}

/// A statement or an editorial, in one language. Each rendering takes linear time.
///
/// ```
/// use castout_tasks::{COSULETE, Channel, Locale};
///
/// let statement = COSULETE.statement(Locale::Ro, Channel::Declared);
/// assert!(statement.markdown().contains("`cosulete.in`"));
/// assert!(statement.latex().starts_with("\\problemname{cosulete}"));
/// assert!(statement.html().contains("<h2>Date de ieșire</h2>"));
/// assert!(statement.text(60).lines().all(|line| line.chars().count() <= 60));
/// assert!(statement.ansi(60).starts_with("\x1b[1mcosulete"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    title: String,
    locale: Locale,
    blocks: Vec<Block>,
}

/// Every string but a sample's may hold [inline](inline::spans) markup.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Block {
    Heading(String),
    Paragraph(String),
    List {
        numbered: bool,
        items: Vec<String>,
    },
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    Example {
        heading: String,
        /// The heading where the judge shows the samples, and only the explanation is ours.
        explanation_heading: String,
        samples: [Sample; 2],
    },
}

/// The input or the output of an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sample {
    name: &'static str,
    text: &'static str,
}

impl Task {
    /// The statement. Its limits, subtasks and examples are those that the task declares.
    ///
    /// ```
    /// use castout_tasks::{COSULETE, Channel, Locale};
    ///
    /// let text = COSULETE.statement(Locale::En, Channel::Standard).text(80);
    /// assert!(text.contains("1 ≤ N ≤ 1000") && !text.contains("cosulete.in"));
    /// ```
    pub fn statement(&self, locale: Locale, channel: Channel) -> Document {
        let declared = declared::Declared::new(self, locale, channel);
        Document {
            title: self.name.to_owned(),
            locale,
            blocks: source::blocks(self.statement.get(locale), &declared),
        }
    }

    /// The editorial: from the first observation, through each subtask, to the model solution.
    ///
    /// ```
    /// use castout_tasks::{Locale, SUPREMA};
    ///
    /// assert!(SUPREMA.editorial(Locale::En).text(80).contains("Subtask 2 (21 points): K = 2"));
    /// ```
    pub fn editorial(&self, locale: Locale) -> Document {
        let declared = declared::Declared::new(self, locale, Channel::Declared);
        let kind = locale.pick("editorial", "descrierea soluției");
        Document {
            title: format!("{}: {kind}", self.name),
            locale,
            blocks: source::blocks(self.editorial.get(locale), &declared),
        }
    }
}
