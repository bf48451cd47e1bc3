//! Picks, greedily, divisibility questions that tell the numbers 1 to 20 apart.
//!
//! `cargo run -p castout-core --example tell_apart`

use castout_core::{Result, Splitter};

fn main() -> Result<()> {
    let values: Vec<u64> = (1..=20).collect();
    let mut splitter = Splitter::new(&values);

    while splitter.group_count() < values.len() {
        let (mut most, mut best) = (0, 1);
        for &divisor in &values {
            let groups = splitter.clone().split(divisor)?.groups;
            if groups > most {
                (most, best) = (groups, divisor);
            }
        }
        splitter.split(best)?;
        println!("a multiple of {best}? {:?}", splitter.groups()?);
    }
    Ok(())
}
