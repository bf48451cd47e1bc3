//! Numbers, as statements write them.

use crate::model::{HUGE, Operator};
use crate::text::{Error, Source, prefix};

/// The value and the length of the number that `text` starts with: `200 000`, `200_000`, `2.5e5`.
pub fn number(source: Source, text: &str, is_in_set: bool) -> Result<(i128, usize), Error> {
    let digits = |at: usize| prefix(&text[at..], |c| c.is_ascii_digit()).len();
    // The end of the groups of three digits that follow, each after such a mark.
    let groups = |marks: &str| {
        let mut end = digits(0);
        while let Some(mark) = text[end..].chars().next()
            && marks.contains(mark)
            && digits(0) <= 3
            && digits(end + mark.len_utf8()) == 3
        {
            end += mark.len_utf8() + 3;
        }
        end
    };
    let plain = |end: usize| text[..end].replace(|c: char| !c.is_ascii_digit(), "");
    // In a set, `{100 200}` lacks a comma and `{100,200}` has two members, so neither is one
    // number.
    let separates_members = is_in_set && !text[digits(0)..].chars().skip(1).take(1).eq(['0']);
    let mut end = groups(if separates_members {
        "_'"
    } else {
        " \u{a0}\u{2009}\u{202f}_'"
    });
    let fraction = if text[end..].starts_with('.') {
        digits(end + 1)
    } else {
        0
    };
    end += fraction + usize::from(fraction > 0);
    let mantissa = plain(end).parse().ok();
    let exponent = match text[end..].starts_with(['e', 'E']) && digits(end + 1) > 0 {
        true => Some(prefix(&text[end + 1..], |c| c.is_ascii_digit())),
        false => None,
    };
    end += exponent.map_or(0, |exponent| exponent.len() + 1);

    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        let snippet = &text[..end + 2 + digits(end + 2)];
        let help = "inputs hold integers only, and 10^9 is written `1e9`";
        return Err(source
            .error(snippet, "this exponent has a sign")
            .with_help(help));
    }
    let marked = groups(if separates_members { "." } else { ".," });
    if marked > digits(0) && exponent.is_none() {
        let (snippet, help) = (&text[..marked], format!("write `{}`", plain(marked)));
        let problem = format!("`{snippet}` has marks between its thousands");
        return Err(source.error(snippet, problem).with_help(help));
    }
    let exponent =
        exponent.map_or(0, |exponent| exponent.parse().unwrap_or(HUGE)) - fraction as i128;
    let snippet = &text[..end];
    let power = Operator::Power.apply(10, exponent).ok_or_else(|| {
        let help = "inputs hold integers only; for 2.5·10^5, write `2.5e5`";
        source
            .error(snippet, "this number has decimals")
            .with_help(help)
    })?;
    match mantissa.and_then(|mantissa| Operator::Multiply.apply(mantissa, power)) {
        Some(value @ ..HUGE) => Ok((value, end)),
        _ => Err(too_large(source, snippet)),
    }
}

pub fn too_large(source: Source, snippet: &str) -> Error {
    let help = "values reach 2^64 - 1; declare a longer number as a string, with `x in [0-9]` and `|x| <= 100`";
    source
        .error(snippet, "this number is too large")
        .with_help(help)
}

/// Refuses a power that lost its superscript when it was copied from a page, as `2·10⁵` becomes
/// `2·105`.
pub fn check_not_flattened(source: Source, snippet: &str) -> Result<(), Error> {
    let exponent = snippet
        .strip_prefix("10")
        .filter(|rest| !rest.starts_with('0'));
    let Some(exponent @ 3..=18) = exponent.and_then(|rest| rest.parse::<u8>().ok()) else {
        return Ok(());
    };
    let help = format!("write `10^{exponent}`, or `({snippet})` if that is the number");
    let problem = format!("`{snippet}` looks like a power that lost its shape in pasting");
    Err(source.error(snippet, problem).with_help(help))
}
