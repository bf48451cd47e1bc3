//! Sizes and times, as flags and task files write them. None is rounded down to zero.

use std::time::Duration;

/// A number of bytes, such as `512M` or `1.5GiB`. Every unit is a power of 1024.
pub fn bytes(text: &str) -> Result<u64, String> {
    let size = |unit: &str| {
        let prefix = unit
            .strip_suffix("ib")
            .filter(|prefix| !prefix.is_empty())
            .or(unit.strip_suffix('b'))
            .unwrap_or(unit);
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|&known| known == prefix)?;
        Some((1u64 << (10 * power)) as f64)
    };
    quantity(text, size)
        .map(|bytes| (bytes as u64).max(1))
        .ok_or_else(|| "write a size such as 512M or 2GiB".to_owned())
}

/// A time, such as `500ms`, `30s`, `5min` or `2h`. A bare number is in seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let size = |unit: &str| match unit {
        "ms" => Some(1e-3),
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        "d" => Some(86_400.0),
        _ => None,
    };
    quantity(text, size)
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .map(|time| time.max(Duration::from_nanos(1)))
        .ok_or_else(|| "write a time such as 30s, 5min or 2h".to_owned())
}

/// A positive number, times the size of the unit after it.
fn quantity(text: &str, size: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let amount: f64 = number.trim().replace('_', "").parse().ok()?;
    let size = size(&text[number.len()..].to_lowercase())?;
    (amount > 0.0).then_some(amount * size)
}

/// Like [`bytes`], but the unit is required, since nobody means a limit of 64 as 64 bytes.
pub fn memory_limit(text: &str) -> Result<u64, String> {
    match bytes(text)? {
        _ if !text.ends_with(char::is_alphabetic) => Err(format!("give a unit, as in {text}M")),
        bytes => Ok(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        for (text, size) in [
            ("4096", 4096),
            ("512M", 512 << 20),
            ("2GiB", 2 << 30),
            ("1.5 gb", 3 << 29),
            ("1e3B", 1000),
            ("0.1", 1),
        ] {
            assert_eq!(bytes(text), Ok(size));
        }
        for text in ["", "0", "-1G", "G", "1X", "1iB", "inf", "1,5G"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_default_to_seconds() {
        for (text, millis) in [
            ("2", 2000),
            ("500ms", 500),
            ("1.5min", 90_000),
            ("2h", 7_200_000),
        ] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        assert_eq!(duration("1e-30"), Ok(Duration::from_nanos(1)));
        assert!(duration("soon").is_err());
    }
}
