//! Markup within a line: `**strong**`, `` `code` `` and `$formulas$` in a little of TeX. None nests.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Span {
    Plain,
    Strong,
    Code,
    Formula,
}

const MARKS: [(&str, Span); 3] = [
    ("**", Span::Strong),
    ("`", Span::Code),
    ("$", Span::Formula),
];

/// The TeX commands that a formula may use.
const SYMBOLS: &[(&str, &str)] = &[
    ("\\ ", " "),
    ("\\bmod", "mod"),
    ("\\cdot", "·"),
    ("\\dots", "…"),
    ("\\equiv", "≡"),
    ("\\ge", "≥"),
    ("\\le", "≤"),
    ("\\log", "log"),
    ("-", "−"),
];

/// The pieces of a line, without their marks.
pub(super) fn spans(mut line: &str) -> Vec<(Span, &str)> {
    let mut spans = Vec::new();
    while let Some((start, mark, span)) = first_mark(line)
        && let Some((inside, rest)) = line[start + mark.len()..].split_once(mark)
    {
        spans.extend([(Span::Plain, &line[..start]), (span, inside)]);
        line = rest;
    }
    spans.push((Span::Plain, line));
    spans
}

fn first_mark(line: &str) -> Option<(usize, &'static str, Span)> {
    line.char_indices().find_map(|(start, _)| {
        let &(mark, span) = MARKS
            .iter()
            .find(|(mark, _)| line[start..].starts_with(mark))?;
        Some((start, mark, span))
    })
}

/// A formula without TeX. `script` writes what follows a `^` or a `_`.
pub(super) fn formula(tex: &str, script: impl Fn(char, &str) -> String) -> String {
    let replace = |text: String, (command, symbol): &(&str, &str)| text.replace(command, symbol);
    let text = SYMBOLS.iter().fold(tex.to_owned(), replace);
    let (mut written, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        if !matches!(character, '^' | '_') {
            written.push(character);
            continue;
        }
        let argument: String = match characters.next() {
            Some('{') => characters.by_ref().take_while(|&c| c != '}').collect(),
            single => single.into_iter().collect(),
        };
        written += &script(character, &argument);
    }
    written
}
