//! LaTeX, for the ICPC problem package.

use super::inline::{Span, spans};
use super::{Block, Document};

impl Document {
    /// The UTF-8 text of `problem.LANG.tex` in an ICPC package. It explains the examples without
    /// showing them, because the package's tools add the samples.
    pub fn latex(&self) -> String {
        let blocks: String = self
            .blocks
            .iter()
            .map(|b| format!("\n{}", block(b)))
            .collect();
        format!("\\problemname{{{}}}\n{blocks}", line(&self.title))
    }
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading)
        | Block::Example {
            explanation_heading: heading,
            ..
        } => format!("\\section*{{{}}}\n", line(heading)),
        Block::Paragraph(text) => line(text) + "\n",
        Block::List { numbered, items } => {
            let kind = if *numbered { "enumerate" } else { "itemize" };
            let items: String = items
                .iter()
                .map(|item| format!("\\item {}\n", line(item)))
                .collect();
            format!("\\begin{{{kind}}}\n{items}\\end{{{kind}}}\n")
        }
        Block::Table(rows) => {
            let columns = "l|".repeat(rows[0].len());
            let rows: String = rows.iter().map(|cells| row(cells)).collect();
            format!(
                "\\begin{{center}}\n\\begin{{tabular}}{{|{columns}}}\n\\hline\n\
                 {rows}\\end{{tabular}}\n\\end{{center}}\n"
            )
        }
    }
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| line(cell)).collect();
    cells.join(" & ") + " \\\\ \\hline\n"
}

fn line(text: &str) -> String {
    let written = spans(text).into_iter().map(|(span, text)| match span {
        Span::Plain => escaped(text),
        Span::Strong => format!("\\textbf{{{}}}", escaped(text)),
        Span::Code => format!("\\texttt{{{}}}", escaped(text)),
        Span::Formula => format!("${text}$"),
    });
    written.collect()
}

fn escaped(text: &str) -> String {
    let written = text.chars().map(|character| match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        _ => character.to_string(),
    });
    written.collect()
}
