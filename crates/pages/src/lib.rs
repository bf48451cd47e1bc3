//! Zeroed slices that ask Linux for huge pages once they are large.
//!
//! The page faults for a megabyte of small pages take longer than a transform of that megabyte. A
//! library cannot choose the global allocator, so this crate maps the memory itself.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

/// A slice of fixed length. Its memory is touched only as it is used.
///
/// ```
/// let mut counts = castout_pages::Pages::<u32>::zeroed(1 << 20).unwrap();
/// counts[7] += 1;
/// assert_eq!(counts[6..9], [0, 1, 0]);
/// ```
pub struct Pages<T>(Memory<T>);

enum Memory<T> {
    Heap(Vec<T>),
    /// A mapping, and the bytes of it that are in use.
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, std::ops::Range<usize>),
}

impl<T: Pod> Pages<T> {
    /// `len` zeros, or `None` if the system refuses the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        let heap = || bytemuck::try_zeroed_vec(len).ok().map(Memory::Heap);
        mapped(len.checked_mul(size_of::<T>())?)
            .or_else(heap)
            .map(Self)
    }
}

#[cfg(target_os = "linux")]
fn mapped<T>(bytes: usize) -> Option<Memory<T>> {
    const HUGE_PAGE: usize = 2 << 20;
    // Clearing a huge page costs about as much as faulting in a tenth of it.
    if bytes < HUGE_PAGE / 10 {
        return None;
    }
    let map =
        memmap2::MmapMut::map_anon((bytes.div_ceil(HUGE_PAGE) + 1).checked_mul(HUGE_PAGE)?).ok()?;
    // A kernel that has no huge pages gives small ones.
    map.advise(memmap2::Advice::HugePage).ok();
    let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    Some(Memory::Mapped(map, start..start + bytes))
}

#[cfg(not(target_os = "linux"))]
fn mapped<T>(_bytes: usize) -> Option<Memory<T>> {
    None
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self(Memory::Heap(Vec::new()))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match &self.0 {
            Memory::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Memory::Mapped(map, used) => bytemuck::cast_slice(&map[used.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.0 {
            Memory::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Memory::Mapped(map, used) => bytemuck::cast_slice_mut(&mut map[used.clone()]),
        }
    }
}

impl<T: Pod + PartialEq> PartialEq for Pages<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pod + fmt::Debug> fmt::Debug for Pages<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[test]
fn any_length_is_zeroed_or_refused() {
    for len in [0, 1, 26_214, 26_215, 262_144, 262_145] {
        let mut pages = Pages::<u64>::zeroed(len).unwrap();
        assert!(pages.len() == len && pages.iter().all(|&item| item == 0));
        pages.fill(1);
        assert_eq!(pages.iter().sum::<u64>(), len as u64);
    }
    for len in [usize::MAX, usize::MAX / 8, usize::MAX / 32] {
        assert!(Pages::<u64>::zeroed(len).is_none());
    }
}
