use super::*;

fn plain(markdown: &str) -> String {
    text("T", markdown, 40, ["", ""])["T\n=\n\n".len()..].to_owned()
}

fn tex(markdown: &str) -> String {
    let body = latex("T", markdown).replace("\\problemname{T}", "");
    body.trim().to_owned()
}

#[test]
fn formulas_reach_latex_as_they_are() {
    for (markdown, expected) in [
        (
            r"$1 \leq a_i * b_j \leq 2*n$",
            r"$1 \leq a_i * b_j \leq 2*n$",
        ),
        (r"$ \{a\} $ and $b $, $ c$", r"$\{a\}$ and $b$, $c$"),
        ("$$\na\n- b \\\\\n=\nc\n$$", "\\[a\n- b \\\\\n=\nc\\]"),
        ("$$\na % b\n\n+ c % d\n$$", "\\[a % b\n+ c % d\n\\]"),
        ("$a,\nb$ and $c$ or $d$", "$a,\nb$ and $c$ or $d$"),
        ("$`a_i`$ and $b$", "$a_i$ and $b$"),
        (r"$\|a\| |b|$", r"$\|a\| |b|$"),
        (
            r"$$\begin{align*} a \end{align*}$$",
            r"\begin{align*} a \end{align*}",
        ),
        ("from $5 to $6, \\$7", r"from \$5 to \$6, \$7"),
        ("`$ a $`", r"\texttt{\$ a \$}"),
    ] {
        assert_eq!(tex(markdown), expected);
    }
}

#[test]
fn latex_loses_nothing_that_a_browser_shows() {
    assert_eq!(
        tex(r"1 ≤ n<<2, $−1 ≤ n \lt 5$"),
        "\\providecommand{\\lt}{<}\n\n1 \\ensuremath{\\le} n<\\mbox{}<2, $-1 \\le  n \\lt 5$"
    );
    assert_eq!(tex("10⁵ $a₁$"), r"10\ensuremath{{}^5} $a{}_1$");
    assert_eq!(tex("<!-- unsaid --> said"), "said");
    let long = "word ".repeat(20);
    let table = tex(&format!("|a|b|\n|-|-|\n|$|s| < 5$|{long}|\n| 5$ | 6$ |"));
    for part in [r"{|l|p{0.60\textwidth}|}", "$|s| < 5$ & word", r"5\$ & 6\$"] {
        assert!(table.contains(part), "{table}");
    }
}

#[test]
fn plain_text_knows_a_command_by_its_whole_name() {
    assert_eq!(
        plain(r"$1 \leq n \le 10^{5} \leftarrow \left(2^{a_{i}}\right)$"),
        "1 ≤ n ≤ 10^5 \\leftarrow (2^(a_{i}))\n"
    );
}

#[test]
fn all_but_formulas_stays_text_in_latex() {
    assert_eq!(
        latex("50% of \\x", ""),
        "\\problemname{50\\% of \\textbackslash{}x}\n%% plainproblemname: 50% of \\x\n"
    );
    assert_eq!(
        tex("- [a] i-- <b>\n  <!-- unsaid -->"),
        "\\begin{itemize}\n\\item {[}a] i-\\mbox{}- <b>\n\n\n\\end{itemize}"
    );
    assert_eq!(
        tex("```\n\\end{x} &\n```"),
        "\\begin{flushleft}\n\\texttt{\\textbackslash{}end\\{x\\}~\\&~}\\\\\n\\end{flushleft}"
    );
    let name = r"a_b_ *c* `d` [e](f) <g> &amp; $h$ ~[i] \( #";
    assert_eq!(
        split_title(&format!("# {}", escaped(name))).unwrap().0,
        name
    );
}

#[test]
fn a_formula_stays_text_in_html() {
    for (tex, expected) in [
        ("a^<", "a<sup>&lt;</sup>"),
        (
            "a_& > b^{<i>}",
            "a<sub>&amp;</sub> &gt; b<sup>&lt;i&gt;</sup>",
        ),
        (r"\lt b\gt x^\lt", "&lt; b&gt; x<sup>&lt;</sup>"),
        (r"\< &lt;", r"\&lt; &amp;lt;"),
    ] {
        let expected = format!("<p><span class=\"formula\">{expected}</span></p>\n");
        assert_eq!(html(&format!("${tex}$")), expected);
        assert_eq!(html(&format!("$${tex}$$")), expected);
    }
    let picture = html(r#"![$"a^<$](b)"#);
    assert_eq!(picture, "<p><img src=\"b\" alt=\"&quot;a&lt;\" /></p>\n");
}

#[test]
fn blocks_nest_in_plain_text() {
    assert_eq!(
        plain("3. a\n   - b<br>c\n4. [d](e)\n\n> f\n\n`in`\n```\n1\n\n2\n```"),
        "  3. a\n       • b\n         c\n  4. d (e)\n\n  f\n\nin\n  1\n\n  2\n"
    );
}

#[test]
fn pictures_are_found_in_both_notations_and_not_in_code() {
    let markdown = "![a](<x y.png>) `~[no.png]` ~[z.png|width=9em] [no.png]";
    let found = pictures(markdown);
    let found = (found.iter()).map(|it| [&markdown[it.span.clone()], &it.target, &it.options]);
    assert!(found.eq([
        ["![a](<x y.png>)", "x y.png", ""],
        ["~[z.png|width=9em]", "z.png", "|width=9em"]
    ]));
}

#[test]
fn only_a_lone_first_heading_is_a_title() {
    let (title, rest) = split_title("# A *b*\n## C\n").unwrap();
    assert_eq!((title.as_str(), rest), ("A b", "## C\n"));
    assert_eq!(split_title("# Task\n# Input\n"), None);
    assert_eq!(split_title("## Task\n# Input\n"), None);
}

#[test]
fn no_jumble_of_marks_unbalances_latex_or_widens_the_text() {
    let pieces = "$,$$,*,**,`,\n,\n\n, ,- ,1. ,> ,# ,|a|b|\n|-|-|\n,|,[,](u),![,~[,],~~,\\,<br>,<p>,\
                  <!--,-->,ș,word,^,&#10;";
    let pieces: Vec<_> = pieces.split(',').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let markdown: String = (0..30).map(|_| *random.choice(&pieces).unwrap()).collect();
        let written = latex("T", &markdown).replace("\\\\", "");
        let count = |part| written.matches(part).count();
        assert_eq!(count("{"), count("}"), "{markdown:?}");
        assert_eq!(count("\\begin{"), count("\\end{"), "{markdown:?}");
        let page = text("T", &markdown, 40, ["", ""]);
        let is_narrow = page.lines().all(|line| line.chars().count() <= 40);
        let has_code = html(&markdown).contains("<pre>");
        assert!(is_narrow || has_code || markdown.contains('|'), "{page}");
        let spans = pictures(&markdown);
        assert!(
            spans
                .windows(2)
                .all(|two| two[0].span.end <= two[1].span.start)
        );
    }
    assert_eq!(plain(&format!("{} a", ">".repeat(100_000))).trim(), "a");
}
