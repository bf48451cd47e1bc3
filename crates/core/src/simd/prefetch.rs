//! Asking for memory before it is needed.
#![allow(unsafe_code)]

/// Starts to bring into the L2 cache as much memory as `item` takes, `distance` bytes further on.
/// It does nothing but on x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T, distance: usize) {
    const LINE: usize = 64;
    for offset in (0..size_of::<T>()).step_by(LINE) {
        let _address = std::ptr::from_ref(item).wrapping_byte_add(distance + offset);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch is a hint that may name any address.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T1>(_address.cast());
        }
    }
}
