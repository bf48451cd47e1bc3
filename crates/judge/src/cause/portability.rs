//! Code that works on Windows and not on Linux.

use castout_shape::internal::printable;

use super::source::{Source, directive};
use crate::messages::{Message, cause as say};
use crate::problem::Files;

const WINDOWS_HEADERS: [&str; 2] = ["conio.h", "windows.h"];

/// Something that works on Windows and not on Linux.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowsIdiom {
    Header,
    /// `%I64d`, which on Linux pads what it prints to 64 characters.
    Format {
        is_printed: bool,
    },
    /// A file's name with other capitals than the task's.
    Case,
}

impl WindowsIdiom {
    pub fn works_here(self) -> bool {
        cfg!(windows) || (cfg!(target_os = "macos") && self == Self::Case)
    }
}

/// Each idiom in `source`, with its line and a description. Code under an `#if` is skipped, since
/// it may be meant for Windows alone.
pub fn find(source: &Source, files: &Files) -> Vec<(WindowsIdiom, usize, Message)> {
    let is_unnamed = |name: &&String| {
        let quoted = format!("\"{name}\"");
        !source.lines().any(|line| line.contains(&quoted))
    };
    let names = files.input.iter().chain(&files.output);
    let unnamed: Vec<_> = names.filter(is_unnamed).collect();
    let (mut found, mut depth) = (Vec::new(), 0_usize);
    for (number, line) in (1..).zip(source.lines()) {
        let directive = directive(line);
        depth += usize::from(directive.starts_with("if"));
        depth = depth.saturating_sub(usize::from(directive.starts_with("endif")));
        if depth > 0 {
            continue;
        }
        let mut add = |idiom, words| found.push((idiom, number, words));
        let header = (directive.strip_prefix("include"))
            .and_then(|rest| rest.split(['<', '>', '"']).nth(1))
            .filter(|header| WINDOWS_HEADERS.contains(&&*header.to_lowercase()));
        if let Some(header) = header {
            add(WindowsIdiom::Header, say::windows_header(header));
        }
        let mut parts = line.split('"');
        while let (Some(before), Some(literal)) = (parts.next(), parts.next()) {
            if literal.contains("%I64") {
                let call = before.rsplit('(').nth(1).unwrap_or_default();
                let is_printed = call.trim_end().ends_with("printf");
                add(WindowsIdiom::Format { is_printed }, say::windows_format());
            }
            if let Some(name) = (unnamed.iter()).find(|name| name.eq_ignore_ascii_case(literal)) {
                let words = say::wrong_case(literal, name).map(printable);
                add(WindowsIdiom::Case, words);
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use castout_shape::internal::Language;

    use super::*;

    #[test]
    fn idioms_are_found_only_in_code_that_linux_compiles() {
        let text = r#"# include <Conio.h>
            // #include <conio.h>
            /* printf("%I64d");
               #include <conio.h> */
            #ifdef _WIN32
            #include <windows.h>
            #define LL "%I64d"
            #endif
            ifstream in("Sum.IN"); // "sum.in"
            ofstream out("sum.out"); puts("\" // Sum.out"); puts("Sum.out"); printf("%I64d", x);"#;
        let files = Files::new("sum.in", "sum.out").unwrap();
        let idioms = find(&Source::new(Language::Cpp, text.into()), &files);
        let idioms = Vec::from_iter(idioms.iter().map(|&(idiom, line, _)| (idiom, line)));
        assert_eq!(
            idioms,
            [
                (WindowsIdiom::Header, 1),
                (WindowsIdiom::Case, 9),
                (WindowsIdiom::Format { is_printed: true }, 10)
            ]
        );
    }
}
