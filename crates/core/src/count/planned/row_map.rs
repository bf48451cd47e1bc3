//! Maps the indices of a problem to the rows of its answer.

use crate::modular::Modulus;

/// Which row of the answer an index belongs to.
#[derive(Debug)]
pub(crate) enum RowMap {
    /// Index i belongs to row stride · i.
    Sums { stride: u128 },
    /// There is one row, and every index from this one on belongs to it.
    SumsFrom(u128),
    /// Index `first` has this row, and each later index lies `stride` rows further on.
    Window {
        first: u128,
        row: i128,
        stride: i128,
    },
    /// Index i belongs to row offset + stride · i modulo M, unless that is past `last`. If
    /// `is_total`, those rows are merged into one.
    Residues {
        modulus: Modulus,
        offset: u64,
        stride: u64,
        last: u64,
        is_total: bool,
    },
}

impl RowMap {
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

    /// The row of index 0, if the rows are just the indices rotated.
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
