//! Counts, lists and digits, in both languages.

use std::fmt::Display;

use dashu_int::UBig;

use crate::Locale;

/// Formats the English or the Romanian text.
macro_rules! say {
    ($locale:expr, $en:literal, $ro:literal) => {
        $locale.pick(format!($en), format!($ro))
    };
}
pub(crate) use say;

/// Something that is counted: its singular and its plural in each language.
pub(crate) struct Noun {
    pub en: [&'static str; 2],
    pub ro: [&'static str; 2],
}

pub(crate) const VALUE: Noun = Noun {
    en: ["value", "values"],
    ro: ["valoare", "valori"],
};

impl Noun {
    /// `count` of them. Romanian puts "de" after 20 and more, unless that ends in 01 to 19.
    pub fn count(&self, count: u64, locale: Locale) -> String {
        let word = locale.pick(self.en, self.ro)[usize::from(count != 1)];
        let is_direct = count == 0 || (1..20).contains(&(count % 100));
        let link = locale.pick("", if is_direct { "" } else { "de " });
        format!("{count} {link}{word}")
    }
}

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// As many of `values` as fit in `width` characters, one at least, and how many more there are.
pub(crate) fn sample(
    values: impl Iterator<Item = u64>,
    count: usize,
    width: usize,
    locale: Locale,
) -> String {
    let (mut text, mut more) = (String::new(), count);
    for value in values.take(count) {
        let next = format!("{}{value}", if text.is_empty() { "" } else { ", " });
        if !text.is_empty() && text.len() + next.len() > width {
            return say!(locale, "{text} and {more} more", "{text} și încă {more}");
        }
        text += &next;
        more -= 1;
    }
    text
}

/// The digits of `number` in `base`, the most significant first.
pub(crate) fn digits(number: &UBig, base: u64) -> Vec<u64> {
    let (mut rest, mut digits) = (number / base, vec![number % base]);
    while !rest.is_zero() {
        digits.push(&rest % base);
        rest /= base;
    }
    digits.reverse();
    digits
}

/// The sum of `terms`, written out.
pub(crate) fn sum(terms: &[u64]) -> String {
    match terms {
        [only] => only.to_string(),
        _ => format!("{} = {}", join(terms, " + "), terms.iter().sum::<u64>()),
    }
}

pub(super) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A power with its exponent raised, as in 3².
pub(crate) fn power(base: u64, exponent: u64) -> String {
    let digits = digits(&exponent.into(), 10).into_iter();
    format!(
        "{base}{}",
        join(digits.map(|digit| SUPERSCRIPTS[digit as usize]), "")
    )
}

/// `number` to three significant figures, except that its whole part is never rounded.
pub(crate) fn rounded(number: f64, locale: Locale) -> String {
    let places = (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize;
    let text = format!("{number:.places$}");
    let text = match places {
        0 => &text,
        _ => text.trim_end_matches('0').trim_end_matches('.'),
    };
    text.replace('.', locale.pick(".", ","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn romanian_counts_take_de_where_the_grammar_does() {
        let counts = [0, 1, 2, 19, 20, 100, 101, 119, 120, 1000];
        assert_eq!(
            join(counts.map(|count| VALUE.count(count, Locale::Ro)), "; "),
            "0 valori; 1 valoare; 2 valori; 19 valori; 20 de valori; 100 de valori; \
             101 valori; 119 valori; 120 de valori; 1000 de valori"
        );
        assert_eq!(VALUE.count(20, Locale::En), "20 values");
    }

    #[test]
    fn measures_keep_three_figures() {
        let measures = [0.0, 0.001_234, 11.111, 100.0, 20_000.0];
        assert_eq!(
            join(measures.map(|number| rounded(number, Locale::Ro)), " "),
            "0 0,00123 11,1 100 20000"
        );
    }
}
