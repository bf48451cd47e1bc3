//! Running programs on Windows, with `gcc` and `g++` on `PATH`. `scripts/test-windows` runs these
//! under Wine.
#![cfg(windows)]

mod beyond_wine;
mod compilers;
mod desk;
mod endings;
mod verdicts;
