//! The `castout` command.

fn main() {}
