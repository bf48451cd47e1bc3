//! Messages on standard error. Control characters in them are escaped, and colours are shown only
//! on a terminal.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use castout_judge::Error as Diagnostic;
use castout_judge::messages::{Message, grade};
use castout_tasks::read::Place;
use castout_tasks::{Locale, printable};
use unicode_width::UnicodeWidthStr;

use crate::locale::in_locale;

pub const FAILURE: Style = AnsiColor::Red.on_default().bold();
pub const INFO: Style = AnsiColor::Cyan.on_default().bold();

pub fn error(diagnostic: &Diagnostic) {
    let (place, help) = (&diagnostic.place, &diagnostic.help);
    quote(diagnostic.messages.as_deref().unwrap_or_default());
    let at = match (&diagnostic.origin, place) {
        (Some(origin), Some(place)) => format!("{origin}:{}:{}: ", place.line, place.column),
        (Some(origin), None) => format!("{origin}: "),
        (None, _) => String::new(),
    };
    let mut text = labelled(FAILURE, "error", &(at + &diagnostic.problem));
    text.extend(place.as_deref().and_then(underlined));
    text.extend(help.as_deref().map(|help| labelled(INFO, "help", help)));
    show(&text);
}

pub fn warning(message: impl AsRef<str>) {
    let style = AnsiColor::Yellow.on_default().bold();
    show(&labelled(style, "warning", message.as_ref()));
}

pub fn note(message: impl AsRef<str>) {
    show(&labelled(INFO, "note", message.as_ref()));
}

/// A note that belongs to a report, and so is in the language of `--lang`.
pub fn localized_note(message: Message, locale: Locale) {
    let [label, message] = [grade::note(), message].map(|text| in_locale(text, locale));
    show(&labelled(INFO, &label, &message));
}

/// Shows another program's messages, line by line.
pub fn quote(messages: &str) {
    let lines = messages.lines().map(|line| printable(line) + "\n");
    show(&lines.collect::<String>());
}

fn labelled(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}:{style:#} {}\n", printable(message))
}

/// The line of a place, unless it is empty, with carets below what is at fault.
fn underlined(place: &Place) -> Option<String> {
    let (line, before, focus, after) = (place.line, &place.before, &place.focus, &place.after);
    let margin = " ".repeat(line.to_string().len());
    let (indent, carets) = (" ".repeat(before.width()), "^".repeat(focus.width().max(1)));
    let text = format!("{before}{focus}{after}");
    (!text.is_empty()).then(|| format!(" {INFO}{line} |{INFO:#} {text}\n {INFO}{margin} |{INFO:#} {indent}{FAILURE}{carets}{FAILURE:#}\n"))
}

fn show(text: &str) {
    crate::io::progress::erase();
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
