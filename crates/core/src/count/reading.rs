//! From indices back to the rows of the answer.

use crate::modular::Modulus;

/// Which row of the answer an index belongs to.
#[derive(Debug)]
pub(super) enum Reading {
    /// Row stride · index.
    Sums { stride: u128 },
    /// The only row, from this index on.
    SumsFrom(u128),
    /// Index `first` has this row, and each later index lies `stride` rows further on.
    Window {
        first: u128,
        row: i128,
        stride: i128,
    },
    /// Row offset + stride · index modulo M, up to row `last`. A total gathers those in one.
    Residues {
        modulus: Modulus,
        offset: u64,
        stride: u64,
        last: u64,
        is_total: bool,
    },
}

impl Reading {
    pub fn row(&self, index: u128) -> Option<usize> {
        match *self {
            Self::Sums { stride } => Some((index * stride) as usize),
            Self::SumsFrom(first) => (index >= first).then_some(0),
            Self::Window { first, row, stride } => {
                Some((row + index.checked_sub(first)? as i128 * stride) as usize)
            }
            Self::Residues {
                modulus,
                offset,
                stride,
                last,
                is_total,
            } => {
                let residue = modulus.add(offset, modulus.mul(stride, index as u64));
                (residue <= last).then_some(if is_total { 0 } else { residue as usize })
            }
        }
    }

    /// The row of index 0, if each later index has the next row, round the end.
    pub fn rotation(&self) -> Option<usize> {
        match *self {
            Self::Sums { stride: 1 } => Some(0),
            Self::Residues {
                offset,
                stride: 1,
                modulus,
                last,
                is_total: false,
            } if last == modulus.get() - 1 => Some(offset as usize),
            _ => None,
        }
    }
}
