//! Memory that every back end can see as its own vectors.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::ROW;
use crate::Result;
use crate::job::try_filled;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row([u32; ROW]);

/// 32-bit values that start on a cache line and fill a whole number of them.
pub(crate) enum Buffer {
    Heap(Vec<Row>),
    /// The bytes in use of a mapping that asked for huge pages. Faulting in small pages costs as
    /// much as several transforms.
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, std::ops::Range<usize>),
}

impl Buffer {
    /// Room for at least `len` values. Nothing may rely on what they are at first.
    pub fn new(len: usize) -> Result<Self> {
        let rows = len.div_ceil(ROW);
        let mut buffer = match Self::mapped(rows.saturating_mul(size_of::<Row>())) {
            Some(buffer) => buffer,
            None => Self::Heap(try_filled(Row::zeroed(), rows)?),
        };
        if cfg!(test) {
            buffer.fill(u32::MAX);
        }
        Ok(buffer)
    }

    #[cfg(target_os = "linux")]
    fn mapped(bytes: usize) -> Option<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        // Clearing a huge page costs about as much as faulting in an eighth of it.
        if bytes < HUGE_PAGE / 8 {
            return None;
        }
        let map =
            memmap2::MmapMut::map_anon((bytes.div_ceil(HUGE_PAGE) + 1).checked_mul(HUGE_PAGE)?)
                .ok()?;
        // A kernel that has no huge pages gives small ones.
        map.advise(memmap2::Advice::HugePage).ok();
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Some(Self::Mapped(map, start..start + bytes))
    }

    #[cfg(not(target_os = "linux"))]
    fn mapped(_bytes: usize) -> Option<Self> {
        None
    }
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl Deref for Buffer {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        match self {
            Self::Heap(rows) => cast_slice(rows),
            #[cfg(target_os = "linux")]
            Self::Mapped(map, used) => cast_slice(&map[used.clone()]),
        }
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        match self {
            Self::Heap(rows) => cast_slice_mut(rows),
            #[cfg(target_os = "linux")]
            Self::Mapped(map, used) => cast_slice_mut(&mut map[used.clone()]),
        }
    }
}
