mod cases;
mod integers;
mod oracle;
mod properties;

use crate::Reach;
use crate::testing::steps;

pub(super) fn reach(modulus: u64, text: &str) -> Reach {
    Reach::new(modulus, &steps(text)).unwrap()
}
