//! Numbers plain integers from 0, so that the searches over residues work on them unchanged.

use super::spans::Span;
use crate::modular::Modulus;
use crate::window::Window;
use crate::{Error, Result, Step};

/// Consecutive integers, numbered from 0. Their count stands in for the modulus.
#[derive(Clone, Copy, Debug)]
// With the 16-byte alignment of an i128, it would add padding to every move.
#[repr(Rust, packed(8))]
pub(super) struct Frame {
    low: i128,
    len: u64,
    /// Whether a sequence can reach values below the frame, and above it, that 64 bits could not
    /// number.
    is_truncated: [bool; 2],
}

impl Frame {
    /// As much of `window` as 64 bits can number, around `ends`. `ends` must be a part of
    /// `window` and not empty.
    pub fn around(ends: Window, window: Window) -> Result<Self> {
        let limit = u64::MAX - 1;
        let Some(spare) = u128::from(u64::MAX).checked_sub(ends.len()) else {
            let what = "with these steps, the distance from a start to the target";
            return Err(Error::TooLarge { what, limit });
        };
        let low = window.low.max(ends.low - (spare / 2) as i128);
        let high = window.high.min(low + i128::from(limit));
        let low = window.low.max(high - i128::from(limit));
        Ok(Self {
            low,
            len: (high - low + 1) as u64,
            is_truncated: [window.low < low, high < window.high],
        })
    }

    pub fn modulus(self) -> Modulus {
        Modulus::nonzero(self.len)
    }

    /// The number of a value of the frame.
    pub fn place(self, value: i128) -> u64 {
        (value - self.low) as u64
    }

    pub fn image(self, step: &Step, x: u64) -> Span {
        self.span(self.values((x, x + 1)).image(step))
    }

    pub fn preimage(self, step: &Step, span: Span) -> Span {
        self.span(self.values(span).preimage(step))
    }

    /// Which map of `step` takes `x` to `y`, given that one does.
    pub fn offset(self, step: &Step, x: u64, y: u64) -> u64 {
        (self.low + i128::from(y) - self.values((x, x + 1)).image(step).low) as u64
    }

    pub fn image_is_truncated(self, step: &Step, x: u64) -> bool {
        self.is_truncated != [false; 2] && self.truncates(self.values((x, x + 1)).image(step))
    }

    /// With a multiplier of 0 the preimage is every integer. Each value of the frame then gets its
    /// key directly, so those outside it are never needed.
    pub fn preimage_is_truncated(self, step: &Step, span: Span) -> bool {
        self.is_truncated != [false; 2]
            && step.multiplier() != 0
            && self.truncates(self.values(span).preimage(step))
    }

    fn truncates(self, values: Window) -> bool {
        let (held, [below, above]) = (self.values((0, self.len)), self.is_truncated);
        !values.is_empty() && (below && values.low < held.low || above && values.high > held.high)
    }

    fn values(self, (start, end): Span) -> Window {
        Window::new(self.low + i128::from(start), self.low + i128::from(end) - 1)
    }

    /// The numbers of those values that the frame holds.
    fn span(self, values: Window) -> Span {
        match values.intersect(self.values((0, self.len))) {
            held if held.is_empty() => (0, 0),
            held => (self.place(held.low), self.place(held.high) + 1),
        }
    }
}
