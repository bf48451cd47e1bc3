//! Numbers with their nouns.

use super::message::Message;

macro_rules! nouns {
    ($($name:ident => $one:literal $many:literal | $unu:literal $multe:literal;)*) => {$(
        pub fn $name(count: usize) -> Message {
            counted(count, [$one, $many], [$unu, $multe])
        }
    )*};
}

nouns! {
    files => "file" "files" | "fișier" "fișiere";
    elements => "element" "elements" | "element" "elemente";
    groups => "group" "groups" | "grupă" "grupe";
    inputs => "input" "inputs" | "intrare" "intrări";
    lines => "line" "lines" | "linie" "linii";
    random_inputs => "random input" "random inputs" | "intrare aleatoare" "intrări aleatoare";
    runs => "run" "runs" | "rulare" "rulări";
    skipped => "skipped" "skipped" | "test sărit" "teste sărite";
    sources => "source" "sources" | "sursă" "surse";
    tests => "test" "tests" | "test" "teste";
    values => "value" "values" | "valoare" "valori";
}

/// Points may be fractions, which Romanian counts like small numbers.
pub fn points(points: f64) -> Message {
    match points.fract() {
        0.0 => counted(points as usize, ["point", "points"], ["punct", "puncte"]),
        _ => Message {
            en: format!("{points} points"),
            ro: format!("{points} puncte"),
        },
    }
}

/// Romanian puts "de" after 20 and more, unless the number ends in 01 to 19.
fn counted(count: usize, en: [&str; 2], ro: [&str; 2]) -> Message {
    let form = usize::from(count != 1);
    let link = match (count, count % 100) {
        (0, _) | (_, 1..=19) => "",
        _ => "de ",
    };
    Message {
        en: format!("{count} {}", en[form]),
        ro: format!("{count} {link}{}", ro[form]),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn romanian_counts_as_its_grammar_says() {
        let counted = [0, 1, 2, 19, 20, 100, 101, 119, 120].map(|count| super::tests(count).ro);
        assert_eq!(
            counted.join(", "),
            "0 teste, 1 test, 2 teste, 19 teste, 20 de teste, 100 de teste, 101 teste, 119 teste, 120 de teste"
        );
    }
}
