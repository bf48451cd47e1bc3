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
