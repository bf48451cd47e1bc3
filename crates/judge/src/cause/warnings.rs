//! The few warnings of GCC and Clang that can account for a failure.

use std::ffi::c_long;

use castout_shape::internal::{Language, printable};

use super::finding::{Basis, Finding};
use super::source::{Source, own_place};
use crate::messages::{Message, cause as say};

pub fn suspicions(warnings: &str, source: &Source) -> Vec<Finding> {
    let mut all: Vec<_> = warnings.lines().filter_map(own_place).collect();
    // GCC may warn far from an unset variable's first use, even inside `std::max`. The declaration
    // is the place to fix, so it goes first: only the first of equal findings is kept.
    let is_declaration = |text: &str| text.ends_with("was declared here");
    all.sort_by_key(|&(_, _, text)| !is_declaration(text));
    // After a conversion that it does not know, a compiler pairs the later ones with the wrong
    // arguments. Old MinGW warns about `%lld` in this way, although it works.
    let is_misread = |line| {
        let is_unknown = |text: &str| text.contains("unknown conversion");
        source.code(line).contains("%I64")
            || (all.iter()).any(|&(other, _, text)| other == line && is_unknown(text))
    };
    let suspicion = |&(line, _, text): &(usize, usize, &str)| {
        let what = if text.contains("[-Wformat") {
            wrong_format(text).filter(|_| !is_misread(line))?
        } else if text.ends_with("uninitialized]") || is_declaration(text) {
            let is_name = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
            say::unset(quoted(text).next().filter(is_name)?)
        } else if text.ends_with("[-Wreturn-type]") && text.contains("non-void") {
            // In C++ the sanitizer reports a missing `return` when it really happens.
            (source.language == Language::C).then(say::may_not_return)?
        } else {
            return None;
        };
        let line = source.compiled_line(line);
        Some(source.finding(Basis::Suspected, line, what.map(printable)))
    };
    all.iter().filter_map(suspicion).collect()
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('\'').skip(1).step_by(2)
}

fn wrong_format(text: &str) -> Option<Message> {
    if text.contains("expects a matching") || text.contains("more '%' conversions") {
        return Some(say::too_few_values());
    }
    // A message quotes an alias and then the type behind it, so the last quoted type is the real
    // one.
    let (wanted, given) = text.split_once(" but ")?;
    let is_size = given.contains("size_t") || given.contains("'long unsigned int'");
    let [wanted, given] = [quoted(wanted).last()?, quoted(given).last()?];
    // A size always fits in the `int` that `%d` prints.
    let is_harmless =
        layout(wanted) == layout(given) || (is_size && layout(wanted) == ("int", false));
    (!is_harmless).then(|| say::wrong_format(wanted, given))
}

/// What a type is to `printf` and `scanf`, and whether it is a pointer. Signs do not matter.
fn layout(name: &str) -> (&str, bool) {
    let has = |word| name.split([' ', '*']).filter(|&part| part == word).count();
    let is_pointer = name.contains(['*', '[']);
    let kind = match (has("long"), has("double")) {
        _ if name.contains('<') => name,
        (1.., 1..) => "long double",
        (_, 1..) => "double",
        _ if has("float") > 0 => "float",
        (2.., _) => "long long",
        (1, _) if size_of::<c_long>() == 8 => "long long",
        (1, _) => "int",
        _ if has("char") > 0 => "char",
        _ if has("short") > 0 => "short",
        _ if has("int") > 0 => "int",
        _ => name,
    };
    (kind, is_pointer)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspected(warnings: &[&str]) -> Vec<String> {
        let line = |warning| format!("castout_source.c:1:9: warning: {warning}\n");
        let warnings: String = warnings.iter().map(line).collect();
        let findings = suspicions(&warnings, &Source::new(Language::C, "code".into()));
        findings
            .into_iter()
            .map(|finding| finding.what.en)
            .collect()
    }

    #[test]
    fn clang_and_old_gcc_are_understood() {
        let warnings = [
            "format specifies type 'int *' but the argument has type 'll *' (aka 'long long *') [-Wformat]",
            "variable 'best' is used uninitialized whenever 'if' condition is false [-Wsometimes-uninitialized]",
            "'sum' may be used uninitialized in this function [-Wmaybe-uninitialized]",
            "non-void function does not return a value in all control paths [-Wreturn-type]",
        ];
        let expected = [
            "the format asks for `int *`, but is given `long long *`",
            "best may be used before it is given a value",
            "sum may be used before it is given a value",
            "the function may end here without a `return`",
        ];
        assert_eq!(suspected(&warnings), expected);
    }

    #[test]
    fn old_mingw_is_not_believed_about_lld() {
        let warnings = [
            "unknown conversion type character 'l' in format [-Wformat=]",
            "format '%d' expects argument of type 'int', but argument 2 has type 'long long int' [-Wformat=]",
        ];
        assert_eq!(suspected(&warnings), [""; 0]);
        assert_eq!(suspected(&warnings[1..]).len(), 1);
    }
}
