//! Running programs on Windows, with `gcc` and `g++` on `PATH`. `scripts/test-windows` runs these
//! under Wine.
#![cfg(windows)]

mod beyond_wine;
mod causes;
mod compilers;
mod console;
mod desk;
mod endings;
mod verdicts;
mod zips;
