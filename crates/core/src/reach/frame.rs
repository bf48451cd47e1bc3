//! Plain integers in the place of residues, so that the searches need no second form.

use super::moves::Span;
use crate::modular::Modulus;
use crate::window::Window;
use crate::{Error, Result, Step};

/// Consecutive integers, numbered from 0. Their count stands in for the modulus.
#[derive(Clone, Copy, Debug)]
// Aligned as its i128 is, it would pad every move.
#[repr(Rust, packed(8))]
pub(super) struct Frame {
    low: i128,
    len: u64,
    /// Whether a sequence may go on below it, and above it, where there are no numbers left.
    is_cut: [bool; 2],
}

impl Frame {
    /// As much of `window` as can be numbered, around `ends`, which it holds and is not empty.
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
            is_cut: [window.low < low, high < window.high],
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

    pub fn image_is_cut(self, step: &Step, x: u64) -> bool {
        self.is_cut != [false; 2] && self.cuts(self.values((x, x + 1)).image(step))
    }

    /// A multiplier of 0 gives the whole frame its keys, so what it leaves out is never needed.
    pub fn preimage_is_cut(self, step: &Step, span: Span) -> bool {
        self.is_cut != [false; 2]
            && step.multiplier() != 0
            && self.cuts(self.values(span).preimage(step))
    }

    fn cuts(self, values: Window) -> bool {
        let (held, [below, above]) = (self.values((0, self.len)), self.is_cut);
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
