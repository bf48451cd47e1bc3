//! LaTeX, for the ICPC problem package.

use pulldown_cmark::{Alignment, Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::events;

/// The text of `problem.LANG.tex`. Formulas pass as they are, and all else stays text.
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
    for event in events(markdown) {
        let written = writer.write(event);
        writer.out += &written;
    }
    writer.out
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
            Event::DisplayMath(tex) if !self.is_in_box => format!("\\[{tex}\\]"),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => format!("${tex}$"),
            Event::HardBreak if self.is_in_box => " ".to_owned(),
            Event::HardBreak => "\\mbox{}\\newline\n".to_owned(),
            Event::Rule => "\n\\bigskip\n".to_owned(),
            _ => String::new(),
        }
    }

    fn start(&mut self, tag: Tag) -> String {
        self.is_in_box |= matches!(tag, Tag::Heading { .. } | Tag::Table(_));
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
            Tag::Table(columns) => {
                let columns = columns.iter().map(|column| match column {
                    Alignment::Center => "c|",
                    Alignment::Right => "r|",
                    _ => "l|",
                });
                let columns: String = columns.collect();
                return format!("\n\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n");
            }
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
            // Two would become one dash.
            '-' if written.ends_with('-') => written += "{}-",
            _ if character.is_control() => written += " ",
            _ => written.push(character),
        }
    }
    written
}
