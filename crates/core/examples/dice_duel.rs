//! Nine four-sided dice against six six-sided ones.
//!
//! `cargo run -p castout-core --example dice_duel`

use castout_core::{Count, Result, Step};

fn main() -> Result<()> {
    let (mine, yours): (Step, Step) = ("x+1..4".parse()?, "x-6..-1".parse()?);
    let lead = Count::sums().stage(9, &[mine]).stage(6, &[yours]);

    println!("I win: {}", lead.to_range(1..=30).probability(7)?);
    println!("a draw: {}", lead.to(0).probability(7)?);
    if let Some((lead, ways)) = lead.exact()?.iter().max_by_key(|&(_, ways)| ways) {
        println!("the likeliest lead is {lead}, in {ways} ways");
    }
    Ok(())
}
