//! Shortens the command's start on Linux. Relocating the tables of all the other commands would cost
//! a small `solve` a tenth of its time, and loading the unwinder's library nearly as much.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if setting("OS") == "linux"
        && setting("ENV") == "gnu"
        && !setting("FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // This comes after the shared library on the linker's line, so it must be taken whole.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
