//! Finds a number among ascending values in about one memory access, if they are evenly spread.

use crate::Result;
use crate::divisibility::Word;
use crate::memory::try_with_capacity;

/// A bucket has 2^6 cells, one for each bit of a word.
const CELL_BITS: u32 = 6;
const VALUES_PER_BUCKET: usize = 2;

/// Cuts the numbers up to the greatest value into equal buckets, and each bucket into cells.
#[derive(Clone, Debug)]
pub(super) struct Directory {
    /// A cell spans 2^`shift` numbers.
    shift: u32,
    /// For each bucket, the cells that hold a value.
    occupied: Vec<u64>,
    /// For each bucket, and one past the last, how many values come before it.
    starts: Vec<u32>,
}

impl Directory {
    pub const BYTES_PER_VALUE: f64 = 12.0 / VALUES_PER_BUCKET as f64;

    pub fn with_capacity(values: usize) -> Result<Self> {
        Ok(Self {
            shift: 0,
            occupied: try_with_capacity(most_buckets(values))?,
            starts: try_with_capacity(most_buckets(values) + 1)?,
        })
    }

    pub fn rebuild<W: Word>(&mut self, values: &[W]) {
        let greatest = values.last().map_or(0, |&value| value.into());
        let cells = (most_buckets(values.len()) as u64) << CELL_BITS;
        self.shift = u64::BITS - (greatest / cells).leading_zeros();
        let buckets = self.locate(greatest).0 + 1;
        self.occupied.clear();
        self.occupied.resize(buckets, 0);
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for &value in values {
            let (bucket, cell) = self.locate(value.into());
            self.occupied[bucket] |= cell;
            self.starts[bucket + 1] += 1;
        }
        for bucket in 0..buckets {
            self.starts[bucket + 1] += self.starts[bucket];
        }
    }

    /// False only if `number`, which is at most the greatest value, is not a value.
    #[inline]
    pub fn may_hold(&self, number: u64) -> bool {
        let (bucket, cell) = self.locate(number);
        self.occupied[bucket] & cell != 0
    }

    /// How many of the values are below `bound`, which is at most the greatest.
    #[inline]
    pub fn count_below<W: Word>(&self, values: &[W], bound: u64) -> usize {
        let bucket = self.locate(bound).0;
        let (start, end) = (
            self.starts[bucket] as usize,
            self.starts[bucket + 1] as usize,
        );
        start + values[start..end].partition_point(|&value| value.into() < bound)
    }

    /// The bucket of a number, and the bit of its cell.
    #[inline]
    fn locate(&self, number: u64) -> (usize, u64) {
        let cell = number >> self.shift;
        ((cell >> CELL_BITS) as usize, 1 << (cell % (1 << CELL_BITS)))
    }
}

fn most_buckets(values: usize) -> usize {
    values / VALUES_PER_BUCKET + 1
}
