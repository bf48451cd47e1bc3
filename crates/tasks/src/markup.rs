//! The Markdown and HTML that statements and explanations share.

use crate::Locale;

/// The gradients behind a table draw a shadow at its edge, which shows that a wide one scrolls.
const STYLE: &str = include_str!("page.css");

/// A whole page that refers to no other file. `title` is text, and `body` is HTML.
pub(crate) fn html_page(locale: Locale, title: &str, body: &str) -> String {
    let (language, title) = (locale.code(), escaped(title));
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}

/// A Markdown table. No cell may hold a `|`.
pub(crate) fn table(
    header: &[&str],
    rows: impl IntoIterator<Item = impl AsRef<[String]>>,
) -> String {
    let mut lines = vec![header.join(" | "), vec!["---"; header.len()].join(" | ")];
    lines.extend(rows.into_iter().map(|row| row.as_ref().join(" | ")));
    format!("| {} |", lines.join(" |\n| "))
}

/// `text` as the content of an element.
pub(crate) fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}
