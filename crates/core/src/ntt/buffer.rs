//! Memory that is aligned for every back end's vectors.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use castout_pages::Pages;

use super::layout::ROW;
use crate::Result;
use crate::memory::try_pages;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([u32; ROW]);

/// 32-bit values that start on a cache line and fill a whole number of them.
#[derive(Default)]
pub(crate) struct Buffer(Pages<Row>);

impl Buffer {
    /// Room for at least `len` values. Nothing may rely on what they are at first, so tests fill
    /// them with a value that is out of range.
    pub fn new(len: usize) -> Result<Self> {
        let mut buffer = Self(try_pages(len.div_ceil(ROW))?);
        if cfg!(test) {
            buffer.fill(u32::MAX);
        }
        Ok(buffer)
    }
}

impl Deref for Buffer {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        cast_slice(&self.0)
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        cast_slice_mut(&mut self.0)
    }
}
