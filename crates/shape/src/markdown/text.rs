//! Wrapped text, for a terminal or a plain file.

use std::mem::take;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::events::events;
use super::formula::{Span, formula};
use super::lines::{INDENT, Line, TIE, literal, table, wrapped};

/// The narrowest page that the tables fit.
const MIN_WIDTH: usize = 40;

/// Lines of at most `width` characters, but for those of code. Bold type is put between `on` and
/// `off`.
pub fn text(title: &str, markdown: &str, width: usize, [on, off]: [&str; 2]) -> String {
    let mut page = Page {
        width: width.max(MIN_WIDTH),
        pending: literal(title, true),
        ..Page::default()
    };
    page.end_heading('=');
    let events = events(markdown);
    for (index, event) in events.iter().enumerate() {
        match &events[index.saturating_sub(2)..] {
            // Code that stands alone above a block of code is its caption, as in an example.
            [
                Event::Start(Tag::Paragraph),
                Event::Code(_),
                Event::End(TagEnd::Paragraph),
                Event::Start(Tag::CodeBlock(_)),
                ..,
            ] if index >= 2 => page.end_caption(),
            _ => page.write(event),
        }
    }
    let mut written = String::new();
    for line in page.lines {
        for run in line.chunk_by(|a, b| a.1 == b.1) {
            let [on, off] = if run[0].1 { [on, off] } else { ["", ""] };
            let text: String = run.iter().map(|glyph| glyph.0).collect();
            written.extend([on, &text, off]);
        }
        written.truncate(written.trim_end_matches(' ').len());
        written.push('\n');
    }
    written.replace(TIE, " ")
}

#[derive(Default)]
struct Page {
    width: usize,
    lines: Vec<Line>,
    /// The text of the block or the cell that has not ended.
    pending: Line,
    /// What the next line starts with, and its length before each open item or quotation.
    margin: Line,
    outer_margins: Vec<usize>,
    /// Whether the next block follows with no blank line.
    is_joined: bool,
    /// The next number of each open list that has numbers.
    lists: Vec<Option<u64>>,
    /// What ends each open link or picture.
    endings: Vec<String>,
    rows: Vec<Vec<Line>>,
    bold: usize,
}

impl Page {
    fn write(&mut self, event: &Event) {
        let tied = |text: &str| text.replace(' ', &TIE.to_string());
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(*tag),
            Event::Text(text) => self.add(text),
            Event::Code(text) => self.add(&tied(text)),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                let text: String = formula(tex).into_iter().map(spelled).collect();
                self.add(&tied(&text));
            }
            Event::HardBreak if self.rows.is_empty() => self.end_text(),
            Event::HardBreak => self.add(" "),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        match tag {
            Tag::Paragraph | Tag::CodeBlock(_) | Tag::Table(_) => self.start_block(),
            Tag::Heading { .. } => {
                self.start_block();
                self.bold += 1;
            }
            Tag::BlockQuote(_) => {
                self.start_block();
                self.indent(INDENT);
            }
            Tag::List(first) => {
                self.end_text();
                self.is_joined |= !self.lists.is_empty();
                self.start_block();
                self.lists.push(*first);
            }
            Tag::Item => match self.lists.last_mut() {
                Some(Some(next)) => {
                    let marker = format!("{INDENT}{next}. ");
                    *next += 1;
                    self.indent(&marker);
                }
                _ => self.indent(&format!("{INDENT}• ")),
            },
            Tag::TableHead | Tag::TableRow => {
                self.rows.push(Vec::new());
                self.bold += usize::from(*tag == Tag::TableHead);
            }
            Tag::Strong => self.bold += 1,
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => self.endings.push(String::new()),
            Tag::Link { dest_url, .. } => self.endings.push(format!(" ({dest_url})")),
            Tag::Image { dest_url, .. } => self.endings.push(format!("[{dest_url}]")),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph => self.end_text(),
            TagEnd::Heading(_) => {
                self.bold -= 1;
                self.end_heading('-');
            }
            TagEnd::CodeBlock => {
                for line in take(&mut self.pending).split_inclusive(|glyph| glyph.0 == '\n') {
                    let line = line.iter().copied().filter(|glyph| glyph.0 != '\n');
                    self.push(literal(INDENT, false).into_iter().chain(line).collect());
                }
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.end_text();
                (self.margin).truncate(self.outer_margins.pop().unwrap_or(0));
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Table => {
                for line in table(take(&mut self.rows), self.room()) {
                    self.push(line);
                }
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(take(&mut self.pending));
                }
            }
            TagEnd::TableHead | TagEnd::Strong => self.bold -= 1,
            TagEnd::Link | TagEnd::Image => {
                let ending = self.endings.pop().unwrap_or_default();
                self.add(&ending);
            }
            _ => {}
        }
    }

    fn add(&mut self, text: &str) {
        self.pending.extend(literal(text, self.bold > 0));
    }

    fn start_block(&mut self) {
        self.end_text();
        if !self.is_joined {
            self.lines.push(Line::new());
        }
        self.is_joined = true;
    }

    fn indent(&mut self, marker: &str) {
        self.outer_margins.push(self.margin.len());
        self.margin.extend(literal(marker, false));
        self.margin.truncate(self.width / 2);
        self.is_joined = true;
    }

    fn room(&self) -> usize {
        self.width - self.margin.len()
    }

    fn end_text(&mut self) {
        if !self.pending.is_empty() {
            for line in wrapped(&take(&mut self.pending), self.room()) {
                self.push(line);
            }
        }
    }

    fn end_heading(&mut self, rule: char) {
        let lines = wrapped(&self.pending, self.room());
        self.end_text();
        self.push(vec![
            (rule, false);
            lines.iter().map(Vec::len).max().unwrap_or(0)
        ]);
    }

    fn end_caption(&mut self) {
        self.pending.iter_mut().for_each(|glyph| glyph.1 = true);
        self.end_text();
        self.is_joined = true;
    }

    fn push(&mut self, line: Line) {
        self.lines.push([&self.margin[..], &line].concat());
        self.margin.fill((' ', false));
        self.is_joined = false;
    }
}

/// As in `v_1` and `10^9`, the way that messages about an input spell them.
fn spelled((mark, text): Span) -> String {
    match mark {
        None => text,
        Some(mark) if text.chars().all(char::is_alphanumeric) => format!("{mark}{text}"),
        Some(mark) => format!("{mark}({text})"),
    }
}
