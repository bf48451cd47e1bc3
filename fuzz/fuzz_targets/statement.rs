//! A statement in Markdown, as plain text, HTML and LaTeX.

#![no_main]

use castout_shape::markdown;

const WIDTH: usize = 40;

/// All the markup that the writers themselves use.
const TAGS: &str = "a blockquote br del em h1 h2 h3 h4 h5 h6 hr img li ol p pre code span strong \
    sub sup table td th tr ul";
const ENTITIES: [&str; 6] = ["amp;", "lt;", "gt;", "quot;", "#39;", "#x27;"];
const COMMANDS: &str = "begin bigskip emph end ensuremath hline includegraphics item mbox newline \
    problemname section sout subsection textasciicircum textasciitilde textbackslash textbf texttt \
    textwidth providecommand lt gt mathbb N R Z";

libfuzzer_sys::fuzz_target!(|source: &str| {
    let html = markdown::html(source);
    assert_escaped_html(&html);

    // A formula reaches LaTeX as it is, so only a text without any is sure to be escaped.
    markdown::latex(source, source);
    assert_escaped_latex(&markdown::latex("T", &source.replace('$', "")));

    let page = markdown::text("T", source, WIDTH, ["", ""]);
    let is_narrow = page.lines().all(|line| line.chars().count() <= WIDTH);
    assert!(
        is_narrow || html.contains("<pre>") || html.contains("<table>"),
        "{page}"
    );

    let mut done = 0;
    for picture in markdown::pictures(source) {
        assert!(done <= picture.span.start && source.get(picture.span.clone()).is_some());
        done = picture.span.end;
    }
    let visible = |text: &str| text.replace(char::is_whitespace, "");
    assert_eq!(visible(&markdown::unwrapped(source)), visible(source));
    markdown::has_html(source);
    markdown::split_title(source);
    assert_title_reads_back(source);
});

fn assert_escaped_html(html: &str) {
    for tag in html.split('<').skip(1) {
        let name = tag.trim_start_matches('/').split([' ', '>']).next();
        assert!(TAGS.split(' ').any(|known| Some(known) == name), "{html}");
    }
    for entity in html.split('&').skip(1) {
        assert!(
            ENTITIES.iter().any(|known| entity.starts_with(known)),
            "{html}"
        );
    }
}

fn assert_escaped_latex(latex: &str) {
    // A sign such as `≤` becomes a command of its own.
    let mut bare = latex.replace(r"\ensuremath{\", "{");
    for escape in [r"\\", r"\{", r"\}", r"\#", r"\$", r"\%", r"\&", r"\_"] {
        bare = bare.replace(escape, " ");
    }
    assert!(!bare.contains(['#', '$', '%']), "{latex}");
    for command in bare.split('\\').skip(1) {
        let name = command.split(|c: char| !c.is_ascii_alphabetic()).next();
        assert!(
            COMMANDS.split(' ').any(|known| Some(known) == name),
            "{latex}"
        );
    }
    let count = |part| bare.matches(part).count();
    assert_eq!(count("{"), count("}"), "{latex}");
    assert_eq!(count(r"\begin{"), count(r"\end{"), "{latex}");
}

fn assert_title_reads_back(text: &str) {
    // The parser keeps two noncharacters for its own use.
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || "\u{fdd0}\u{fdd1}".contains(c);
    let words: Vec<_> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let title = words.join(" ");
    let heading = format!("# {}", markdown::escaped(&title));
    assert_eq!(markdown::split_title(&heading).unwrap_or_default().0, title);
}
