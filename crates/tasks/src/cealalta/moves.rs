//! A step from one residue to another, as the explanation and its picture show it.

use castout_core::Step;

use super::shape::MODULUS;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub sign: char,
    /// The residue of the value that is added or multiplied by.
    pub operand: u64,
    pub from: u64,
    pub to: u64,
}

impl Move {
    pub fn new(from: u64, step: Step) -> Self {
        let (multiplier, constant) = (step.multiplier() as u64, *step.constants().start() as u64);
        let (sign, operand) = match multiplier {
            1 => ('+', constant),
            _ => ('×', multiplier),
        };
        Self {
            sign,
            operand,
            from,
            to: (multiplier * from + constant) % MODULUS,
        }
    }
}
