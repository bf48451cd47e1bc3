//! Allocation that fails with [`Error::OutOfMemory`] where `Vec` would abort the process.

use castout_pages::Pages;

use crate::{Error, Result};

/// An empty vector with room for `capacity` items.
pub(crate) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(capacity)
        .map_err(|_| out_of_memory::<T>(capacity))?;
    Ok(items)
}

/// `vec![item; len]`.
pub(crate) fn try_filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>> {
    let mut items = try_with_capacity(len)?;
    items.resize(len, item);
    Ok(items)
}

/// `len` zeros. Unlike [`try_filled`] it writes nothing, so pages that are never used cost nothing.
pub(crate) fn try_zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| out_of_memory::<T>(len))
}

/// `len` zeros in huge pages, which take fewer page faults where most of them will be used.
pub(crate) fn try_pages<T: bytemuck::Pod>(len: usize) -> Result<Pages<T>> {
    Pages::zeroed(len).ok_or(out_of_memory::<T>(len))
}

/// `values`, followed by as many zeros as make it `len` long.
pub(crate) fn try_padded<T: Clone + Default>(mut values: Vec<T>, len: usize) -> Result<Vec<T>> {
    if values.len() < len {
        let mut longer = try_with_capacity(len)?;
        longer.append(&mut values);
        longer.resize(len, T::default());
        values = longer;
    }
    Ok(values)
}

fn out_of_memory<T>(len: usize) -> Error {
    let needed = (len as u64).saturating_mul(size_of::<T>() as u64);
    Error::OutOfMemory { needed }
}
