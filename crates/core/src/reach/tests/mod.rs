mod cases;
mod integers;
mod oracle;
mod properties;

use crate::{Reach, Step};

pub(super) fn steps(text: &str) -> Vec<Step> {
    text.split_whitespace()
        .map(|step| step.parse().unwrap())
        .collect()
}

pub(super) fn reach(modulus: u64, text: &str) -> Reach {
    Reach::new(modulus, &steps(text)).unwrap()
}
