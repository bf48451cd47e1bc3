//! Polynomials held modulo several primes at once.

/// A polynomial modulo each prime in use: its coefficients, or after
/// [`forward`](super::arithmetic::Arithmetic::forward) its points.
pub(super) struct Residues<'a> {
    pub parts: Vec<Part<'a>>,
    /// The number of coefficients.
    pub len: usize,
}

impl Residues<'_> {
    /// Adds zero coefficients up to `len`.
    pub fn pad(&mut self, len: usize) {
        self.parts
            .iter_mut()
            .for_each(|part| part.buffer[self.len..len].fill(0));
        self.len = len;
    }
}

pub(super) struct Part<'a> {
    pub buffer: &'a mut [u32],
    /// A factor by which the values have yet to be multiplied. Putting it off saves a pass over
    /// them in each product.
    pub scale: u64,
}
