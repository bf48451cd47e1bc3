//! Statements and editorials: Markdown, in which a line `@directive` stands for a part of the
//! task's declaration.

mod declared;

use castout_shape::markdown;
pub use declared::Channel;
use declared::Declared;

use crate::{Locale, Task, markup};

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
    body: String,
    /// The same for a judge that shows the samples itself.
    body_without_samples: String,
}

impl Document {
    fn new(title: String, source: &str, declared: &Declared) -> Self {
        let expanded = |has_samples| {
            let line = |line: &str| {
                let directive = line.strip_prefix('@');
                let expansion = directive.and_then(|name| declared.expand(name, has_samples));
                expansion.unwrap_or_else(|| line.to_owned()) + "\n"
            };
            source.lines().map(line).collect()
        };
        Self {
            title,
            locale: declared.locale,
            body: expanded(true),
            body_without_samples: expanded(false),
        }
    }

    /// Markdown with tables and `$formulas$`. A paragraph is one line, because some judges keep
    /// line breaks.
    pub fn markdown(&self) -> String {
        format!("# {}\n\n{}", self.title, markdown::unwrapped(&self.body))
    }

    /// The UTF-8 text of `problem.LANG.tex` in an ICPC package. It explains the examples without
    /// showing them, because the package's tools add the samples.
    pub fn latex(&self) -> String {
        markdown::latex(&self.title, &self.body_without_samples)
    }

    /// A whole, self-contained HTML page.
    pub fn html(&self) -> String {
        let (title, body) = (markup::escaped(&self.title), markdown::html(&self.body));
        markup::html_page(
            self.locale,
            &self.title,
            &format!("<h1>{title}</h1>\n{body}"),
        )
    }

    /// Plain text in lines of at most `width` characters. A width below 40 counts as 40.
    pub fn text(&self, width: usize) -> String {
        markdown::text(&self.title, &self.body, width, ["", ""])
    }

    /// The same as [`text`](Self::text), with a terminal's escape codes for bold type.
    pub fn ansi(&self, width: usize) -> String {
        markdown::text(&self.title, &self.body, width, ["\x1b[1m", "\x1b[0m"])
    }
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
        let declared = Declared::new(self, locale, channel);
        Document::new(self.name.to_owned(), self.statement.get(locale), &declared)
    }

    /// The editorial: from the first observation, through each subtask, to the model solution.
    ///
    /// ```
    /// use castout_tasks::{Locale, SUPREMA};
    ///
    /// assert!(SUPREMA.editorial(Locale::En).text(80).contains("Subtask 2 (21 points): K = 2"));
    /// ```
    pub fn editorial(&self, locale: Locale) -> Document {
        let declared = Declared::new(self, locale, Channel::Declared);
        let kind = locale.pick("editorial", "descrierea soluției");
        Document::new(
            format!("{}: {kind}", self.name),
            self.editorial.get(locale),
            &declared,
        )
    }
}
