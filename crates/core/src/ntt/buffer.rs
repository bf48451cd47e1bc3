//! Memory that every back end can see as its own vectors.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use super::ROW;
use crate::Result;
use crate::job::try_filled;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([u32; ROW]);

/// 32-bit values that start on a cache line and fill a whole number of them.
#[derive(Default)]
pub(crate) struct Buffer(Vec<Row>);

impl Buffer {
    /// Room for at least `len` values.
    pub fn new(len: usize) -> Result<Self> {
        // No code may rely on what a buffer holds at first, and tests hold it to that.
        let filler = if cfg!(test) { u32::MAX } else { 0 };
        try_filled(Row([filler; ROW]), len.div_ceil(ROW)).map(Self)
    }
}

impl Deref for Buffer {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
