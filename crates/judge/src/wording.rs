//! Formatting sizes and excerpts for messages.

use castout_shape::internal::printable;

/// The first `width` characters of what a program wrote, safe to print, with `...` if there are
/// more.
pub fn excerpt(bytes: &[u8], width: usize) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * width + 1)]);
    let start: String = text.chars().take(width).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    printable(&start) + cut
}

pub fn size(bytes: u64) -> String {
    let (unit, name) = match bytes {
        ..1024 => (1, "bytes"),
        1024..0x10_0000 => (1 << 10, "KiB"),
        0x10_0000..0x2_0000_0000 => (1 << 20, "MiB"),
        _ => (1 << 30, "GiB"),
    };
    let tenths = (bytes as f64 * 10.0 / f64::from(unit)).round();
    format!("{} {name}", tenths / 10.0)
}
