//! How numbers are written: `1_000`, `1e18`, `10^18`, and sums of those.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};

use crate::{Error, Result};

/// The most bits that the powers in one text may have together, so that reading it is quick.
const POWER_BITS: usize = 1 << 20;

/// A place in a text that is being read. It only ever steps over ASCII.
pub(crate) struct Cursor<'a> {
    text: &'a str,
    at: usize,
    power_bits_left: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            power_bits_left: POWER_BITS,
        }
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Steps over `token` if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    /// An error that points at the next character.
    pub fn expected(&self, what: &str) -> Error {
        let width = self.rest().chars().next().map_or(0, char::len_utf8);
        Error::syntax(self.at..self.at + width, format!("expected {what}"))
    }

    pub fn finish(&self, what: &str) -> Result<()> {
        if self.rest().is_empty() {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    /// Terms joined by `+` and `-`; the first may have a sign too.
    pub fn sum(&mut self) -> Result<IBig> {
        let mut sum = self.signed_term()?;
        while self.rest().starts_with(['+', '-']) {
            sum += self.signed_term()?;
        }
        Ok(sum)
    }

    pub fn signed_term(&mut self) -> Result<IBig> {
        let negative = !self.eat("+") && self.eat("-");
        let magnitude = IBig::from(self.term()?);
        Ok(if negative { -magnitude } else { magnitude })
    }

    fn term(&mut self) -> Result<UBig> {
        let start = self.at;
        let digits = self.digits()?;
        if self.eat("^") {
            self.power(digits, start)
        } else if self.eat("e") || self.eat("E") {
            Ok(digits * self.power(UBig::from(10u8), start)?)
        } else {
            Ok(digits)
        }
    }

    fn power(&mut self, base: UBig, start: usize) -> Result<UBig> {
        let exponent = self.digits()?;
        if base <= UBig::ONE {
            return Ok(if exponent.is_zero() { UBig::ONE } else { base });
        }
        let exponent = usize::try_from(&exponent).unwrap_or(usize::MAX);
        let bits = (&base - UBig::ONE).bit_len().saturating_mul(exponent);
        let left = self.power_bits_left.checked_sub(bits);
        self.power_bits_left =
            left.ok_or_else(|| Error::syntax(start..self.at, "this power is too large"))?;
        Ok(base.pow(exponent))
    }

    /// Decimal digits, with single underscores between them.
    fn digits(&mut self) -> Result<UBig> {
        let start = self.at;
        loop {
            let run = self.rest().bytes().take_while(u8::is_ascii_digit).count();
            if run == 0 {
                return Err(self.expected("a digit"));
            }
            self.at += run;
            if !self.eat("_") {
                break;
            }
        }
        self.text[start..self.at]
            .parse()
            .map_err(|_| Error::syntax(start..self.at, "expected digits"))
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::fmt::Debug;
    use std::str::FromStr;

    use crate::{Error, Integer};

    /// `marked` is a text with brackets round the span at fault.
    pub fn assert_refused<T: FromStr<Err = Error> + Debug>(marked: &str, words: &str) {
        let wanted = marked.find('[').unwrap()..marked.find(']').unwrap() - 1;
        match marked.replace(['[', ']'], "").parse::<T>() {
            Err(Error::Syntax { span, problem }) => {
                assert_eq!(span, wanted, "{marked}");
                assert!(problem.contains(words), "{marked}: {problem}");
            }
            other => panic!("{marked}: {other:?}"),
        }
    }

    #[test]
    fn every_spelling_has_its_value() {
        let cases = [
            ("007", 7),
            ("+5", 5),
            ("-0", 0),
            ("1_000_0", 10_000),
            ("25E1_0", 250_000_000_000),
            ("1e9+7", 1_000_000_007),
            ("2^64-1", u64::MAX.into()),
            ("-2^2", -4),
            ("1-2-3+10^1", 6),
            ("0^0", 1),
            ("0^99999999999999999999", 0),
            ("1^99999999999999999999", 1i128),
        ];
        for (text, value) in cases {
            assert_eq!(text.parse(), Ok(Integer::from(value)), "{text}");
        }
    }

    #[test]
    fn an_error_points_at_its_cause() {
        for marked in [
            "[]", "-[]", "+[-]1", "1_[]", "1_[_]0", "[_]1", "1e[-]3", "2^[]", "1+[٣]",
        ] {
            assert_refused::<Integer>(marked, "expected a digit");
        }
        for marked in ["1[.]5", "1[,]000", "1[ ]", "2^3[^]2", "1[€]"] {
            assert_refused::<Integer>(marked, "expected a number");
        }
    }

    #[test]
    fn the_powers_of_a_text_share_one_limit() {
        for text in ["2^1048576", "1e262144", "2^524288-2^524288"] {
            assert!(text.parse::<Integer>().is_ok(), "{text}");
        }
        for marked in [
            "[2^1048577]",
            "[1e262145]",
            "2^524288-[2^524289]",
            "[3^99999999999999999999]+1",
        ] {
            assert_refused::<Integer>(marked, "too large");
        }
    }
}
