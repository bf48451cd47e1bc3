//! Exact counts of dice sums, a die at a time.

use dashu_int::UBig;

/// The ways to reach each sum from the least to the greatest. A sliding window makes it one addition
/// and one subtraction a sum, however many faces there are.
pub fn ways(dice: u64, faces: usize) -> Vec<UBig> {
    let (mut ways, mut next) = (vec![UBig::ONE], Vec::new());
    for _ in 0..dice {
        next.resize(ways.len() + faces - 1, UBig::ZERO);
        let mut window = UBig::ZERO;
        for (sum, slot) in next.iter_mut().enumerate() {
            if let Some(entering) = ways.get(sum) {
                window += entering;
            }
            if sum >= faces {
                window -= &ways[sum - faces];
            }
            slot.clone_from(&window);
        }
        std::mem::swap(&mut ways, &mut next);
    }
    ways
}
