//! Rewriting Kilonova's formulas so that the CommonMark parser recognises them. Kilonova allows
//! blanks inside `$ n $` and several lines between `$$`, and the parser allows neither.

use pulldown_cmark::{Event, Options, Parser, Tag};

pub const DIALECT: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_MATH);

/// Inside a formula, these Unicode noncharacters temporarily replace a line break and a `|`, which
/// would end its paragraph or table cell.
const LINE_END: &str = "\u{fdd0}";
const BAR: &str = "\u{fdd1}";

/// The text with each formula in a form that the parser takes whole.
pub fn tightened(markdown: &str) -> String {
    let parser = Parser::new_ext(markdown, DIALECT).into_offset_iter();
    let settled = parser.filter(|(event, _)| match event {
        // Only the parser knows whether a line's end is its paragraph's too.
        Event::InlineMath(tex) => tex.contains('\n'),
        other => matches!(other, Event::Code(_) | Event::Start(Tag::CodeBlock(_))),
    });
    let (mut tight, mut done) = (String::new(), 0);
    for (_, span) in settled {
        tighten(&markdown[done..span.start], &mut tight);
        tight += &markdown[span.clone()];
        done = span.end;
    }
    tighten(&markdown[done..], &mut tight);
    tight
}

/// A part of a [`tightened`] text, as its author wrote it.
pub fn restored(text: &str) -> String {
    text.replace(LINE_END, "\n").replace(BAR, "|")
}

fn tighten(mut prose: &str, tight: &mut String) {
    while let Some((before, after)) = split_at_dollar(prose) {
        *tight += before;
        let (mark, after) = after
            .strip_prefix('$')
            .map_or(("$", after), |it| ("$$", it));
        let formula = split_at_dollar(after).and_then(|(tex, rest)| match mark {
            "$$" => Some((tex, rest.strip_prefix('$')?)),
            // As in `from $5 to $6`.
            _ if tex.ends_with(' ') && rest.starts_with(|c: char| c.is_ascii_digit()) => None,
            _ => (!tex.contains('\n')).then_some((tex, rest)),
        });
        *tight += mark;
        prose = after;
        if let Some((tex, rest)) = formula.filter(|(tex, _)| !tex.trim().is_empty()) {
            // A quotation's marks are no part of the formula.
            let margin = before.rsplit('\n').next().filter(|it| it.starts_with('>'));
            let lines = tex.lines().map(|line| match margin {
                Some(_) if tex.contains('\n') => line.trim_start_matches(['>', ' ']),
                _ => line,
            });
            let lines: Vec<_> = lines.map(str::trim).filter(|it| !it.is_empty()).collect();
            let mut tex = lines.join(LINE_END);
            // In `| 5$ each | 6$ |` the bar ends a cell.
            if !after.starts_with([' ', '|']) || tex.matches('|').count() % 2 == 0 {
                tex = tex.replace('|', BAR).replace(&format!("\\{BAR}"), "\\|");
            }
            // A last `\ ` must not become `\$`.
            let end = if tex.ends_with('\\') { " {}" } else { "" };
            tight.extend([&tex, end, mark]);
            prose = rest;
        }
    }
    *tight += prose;
}

/// What is before and after the first `$` that has no backslash before it.
fn split_at_dollar(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let at = text.bytes().position(|byte| {
        let is_found = byte == b'$' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_found
    })?;
    Some((&text[..at], &text[at + 1..]))
}
