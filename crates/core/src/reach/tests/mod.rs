mod cases;
mod oracle;
mod properties;

use crate::{Reach, Step};

fn steps(text: &str) -> Vec<Step> {
    text.split_whitespace()
        .map(|step| step.parse().unwrap())
        .collect()
}

fn reach(modulus: u64, text: &str) -> Reach {
    Reach::new(modulus, &steps(text)).unwrap()
}
