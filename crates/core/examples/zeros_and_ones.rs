//! The least multiple of a number that is written with only the digits 0 and 1.
//!
//! `cargo run -p castout-core --example zeros_and_ones -- 99`

use castout_core::{Reach, Step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let divisor: u64 = std::env::args()
        .nth(1)
        .map_or(Ok(99), |text| text.parse())?;

    // After the leading 1, each step appends a digit. Ties go to the earlier step, which is the 0.
    let digits = [Step::affine(10, 0), Step::affine(10, 1)];
    let table = Reach::new(divisor, &digits)?.from(1)?;
    let witness = table.witness(0)?.ok_or("there is no such multiple")?;

    let rest = witness
        .steps()
        .map(|step| if step == digits[0] { '0' } else { '1' });
    println!("1{}", rest.collect::<String>());
    Ok(())
}
