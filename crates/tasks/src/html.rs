//! The frame and the style of every HTML page.

use crate::Locale;

/// The gradients behind a table draw a shadow at its edge, which shows that a wide one scrolls.
const STYLE: &str = include_str!("page.css");

/// A whole page that refers to no other file. `title` is text, and `body` is HTML.
pub(crate) fn page(locale: Locale, title: &str, body: &str) -> String {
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

/// `text` as the content of an element.
pub(crate) fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}
