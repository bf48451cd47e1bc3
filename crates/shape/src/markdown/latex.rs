//! LaTeX, for the ICPC problem package.

use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::events::events;
use super::formula::command;

/// Commands that the web's renderers of formulas have, and LaTeX lacks.
const WEB_COMMANDS: [(&str, &str); 5] = [
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\N", "\\mathbb{N}"),
    ("\\Z", "\\mathbb{Z}"),
    ("\\R", "\\mathbb{R}"),
];
/// The environments that are displays themselves, and so cannot stand in one.
const DISPLAYS: [&str; 5] = ["align", "alignat", "equation", "gather", "multline"];
/// A cell with more characters of prose must wrap, or its table may leave the page.
const LONG_CELL: usize = 50;

/// The text of `problem.LANG.tex`. Formulas keep their meaning, and all else stays text.
pub fn latex(title: &str, markdown: &str) -> String {
    let name = escaped(title);
    let mut writer = Writer {
        out: format!("\\problemname{{{name}}}\n"),
        ..Writer::default()
    };
    if name != title {
        let title = title.replace(char::is_control, " ");
        writer.out += &format!("%% plainproblemname: {title}\n");
    }
    for (name, meaning) in WEB_COMMANDS.iter().filter(|it| markdown.contains(it.0)) {
        writer.out += &format!("\\providecommand{{{name}}}{{{meaning}}}\n");
    }
    let events = events(markdown);
    for (index, event) in events.iter().enumerate() {
        let written = match event {
            Event::Start(Tag::Table(columns)) => {
                writer.is_in_box = true;
                table_head(columns, &events[index..])
            }
            _ => writer.write(event.clone()),
        };
        writer.out += &written;
    }
    writer.out
}

/// `events` start with the table's own.
fn table_head(columns: &[Alignment], events: &[Event]) -> String {
    let table = (events
        .split(|event| *event == Event::End(TagEnd::Table))
        .next())
    .unwrap_or(events);
    let cells = table.split(|event| *event == Event::End(TagEnd::TableCell));
    let mut is_long = vec![false; columns.len()];
    for (column, cell) in (0..columns.len()).cycle().zip(cells) {
        let lengths = cell.iter().map(|event| match event {
            Event::Text(text) | Event::Code(text) => text.chars().count(),
            _ => 0,
        });
        is_long[column] |= lengths.sum::<usize>() > LONG_CELL;
    }
    let width = 0.6 / is_long.iter().filter(|&&is_long| is_long).count() as f64;
    let columns = columns.iter().zip(is_long).map(|column| match column {
        (_, true) => format!("p{{{width:.2}\\textwidth}}|"),
        (Alignment::Center, _) => "c|".to_owned(),
        (Alignment::Right, _) => "r|".to_owned(),
        _ => "l|".to_owned(),
    });
    let columns: String = columns.collect();
    format!("\n\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n")
}

#[derive(Default)]
struct Writer {
    out: String,
    /// For each open list, its next number if LaTeX would not give that one.
    lists: Vec<Option<u64>>,
    /// What ends each open link or picture.
    endings: Vec<String>,
    is_in_code: bool,
    /// In a table or a heading, where no line can break.
    is_in_box: bool,
    is_first_cell: bool,
}

impl Writer {
    fn write(&mut self, event: Event) -> String {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            // `verbatim` would end at a line that the author chose.
            Event::Text(text) if self.is_in_code => (text.lines())
                .map(|line| format!("\\texttt{{{}~}}\\\\\n", escaped(line).replace(' ', "~")))
                .collect(),
            Event::Text(text) => escaped(&text),
            Event::Code(text) => format!("\\texttt{{{}}}", escaped(&text)),
            Event::DisplayMath(tex) if !self.is_in_box => display(&with_commands(&tex)),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                format!("${}$", with_commands(&tex))
            }
            Event::HardBreak if self.is_in_box => " ".to_owned(),
            Event::HardBreak => "\\mbox{}\\newline\n".to_owned(),
            Event::Rule => "\n\\bigskip\n".to_owned(),
            _ => String::new(),
        }
    }

    fn start(&mut self, tag: Tag) -> String {
        self.is_in_box |= matches!(tag, Tag::Heading { .. });
        match tag {
            Tag::Paragraph => "\n",
            Tag::Heading { level, .. } if level <= HeadingLevel::H2 => "\n\\section*{",
            Tag::Heading { .. } => "\n\\subsection*{",
            Tag::BlockQuote(_) => "\n\\begin{quote}\n",
            Tag::CodeBlock(_) => {
                self.is_in_code = true;
                "\n\\begin{flushleft}\n"
            }
            Tag::List(first) => {
                self.lists.push(first.filter(|&first| first != 1));
                first.map_or("\n\\begin{itemize}\n", |_| "\n\\begin{enumerate}\n")
            }
            Tag::Item => match self.lists.last_mut() {
                Some(Some(next)) => {
                    *next += 1;
                    return format!("\\item[{}.] ", *next - 1);
                }
                _ => "\\item ",
            },
            Tag::TableHead | Tag::TableRow => {
                self.is_first_cell = true;
                ""
            }
            Tag::TableCell if std::mem::take(&mut self.is_first_cell) => "",
            Tag::TableCell => " & ",
            Tag::Strong => "\\textbf{",
            Tag::Emphasis => "\\emph{",
            Tag::Strikethrough => "\\sout{",
            Tag::Link {
                link_type: LinkType::Autolink | LinkType::Email,
                ..
            } => {
                self.endings.push(String::new());
                ""
            }
            Tag::Image { dest_url, .. } if is_plain_name(&dest_url) => {
                let picture = format!("\\includegraphics[width=0.5\\textwidth]{{{dest_url}}}");
                self.endings.push(picture);
                ""
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                (self.endings).push(format!(" (\\texttt{{{}}})", escaped(&dest_url)));
                ""
            }
            _ => "",
        }
        .to_owned()
    }

    fn end(&mut self, tag: TagEnd) -> String {
        self.is_in_box &= !matches!(tag, TagEnd::Heading(_) | TagEnd::Table);
        match tag {
            TagEnd::Paragraph | TagEnd::Item => "\n",
            TagEnd::Heading(_) => "}\n",
            TagEnd::BlockQuote(_) => "\\end{quote}\n",
            TagEnd::CodeBlock => {
                self.is_in_code = false;
                "\\end{flushleft}\n"
            }
            TagEnd::List(is_numbered) => {
                self.lists.pop();
                ["\\end{itemize}\n", "\\end{enumerate}\n"][usize::from(is_numbered)]
            }
            TagEnd::Table => "\\end{tabular}\n\\end{center}\n",
            TagEnd::TableHead | TagEnd::TableRow => " \\\\ \\hline\n",
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough => "}",
            TagEnd::Link | TagEnd::Image => return self.endings.pop().unwrap_or_default(),
            _ => "",
        }
        .to_owned()
    }
}

fn display(tex: &str) -> String {
    let environment = (tex.strip_prefix("\\begin{")).and_then(|it| it.split(['*', '}']).next());
    match environment {
        Some(name) if DISPLAYS.contains(&name) => tex.to_owned(),
        // Its last line may end with a comment.
        _ if tex.contains('%') => format!("\\[{tex}\n\\]"),
        _ => format!("\\[{tex}\\]"),
    }
}

fn with_commands(tex: &str) -> String {
    let snippet = |sign| command(sign).unwrap_or_else(|| sign.to_string());
    tex.replace('−', "-").chars().map(snippet).collect()
}

fn is_plain_name(file: &str) -> bool {
    (file.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

fn escaped(text: &str) -> String {
    let mut written = String::new();
    for character in text.chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => written.extend(['\\', character]),
            '\\' => written += "\\textbackslash{}",
            '^' => written += "\\textasciicircum{}",
            '~' => written += "\\textasciitilde{}",
            // After `\item`, it would start a label.
            '[' => written += "{[}",
            // Two would become one dash or quotation mark, and in LuaTeX `{}` does not part them.
            '-' | '<' | '>' | ',' | '\'' | '`' if written.ends_with(character) => {
                written += &format!("\\mbox{{}}{character}");
            }
            _ if character.is_control() => written += " ",
            _ => match command(character).filter(|_| character != '…') {
                Some(tex) => written += &format!("\\ensuremath{{{}}}", tex.trim_end()),
                None => written.push(character),
            },
        }
    }
    written
}
