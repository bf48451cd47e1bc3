//! A progress bar on standard error, for long work on a terminal.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use castout_core::Progress;

/// Work that ends sooner than this shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const CELLS: usize = 30;
/// The width of the bar with its brackets and its percentage.
const WIDTH: usize = CELLS + 7;

/// There is one bar, as there is one standard error.
static BAR: Mutex<Bar> = Mutex::new(Bar::Idle);

enum Bar {
    Idle,
    Waiting { until: Instant },
    Drawn { until: Instant },
    Disabled,
}

/// The engines' progress callback.
pub fn advance(progress: Progress) -> ControlFlow<()> {
    set(progress.fraction);
    ControlFlow::Continue(())
}

/// Shows that `fraction` of the work is done.
pub fn set(fraction: f64) {
    if let Ok(mut bar) = BAR.lock() {
        match *bar {
            Bar::Idle if is_wanted() => {
                let until = Instant::now() + DELAY;
                *bar = Bar::Waiting { until };
            }
            Bar::Idle => *bar = Bar::Disabled,
            Bar::Waiting { until } | Bar::Drawn { until } if Instant::now() >= until => {
                show(&render(fraction));
                let until = Instant::now() + REDRAW_EVERY;
                *bar = Bar::Drawn { until };
            }
            _ => {}
        }
    }
}

/// Clears the bar's line. Whatever writes to the terminal calls this first.
pub fn erase() {
    if let Ok(mut bar) = BAR.lock()
        && let Bar::Drawn { .. } = std::mem::replace(&mut *bar, Bar::Idle)
    {
        show(&format!("{:WIDTH$}\r", ""));
    }
}

fn is_wanted() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

fn render(fraction: f64) -> String {
    let filled = "=".repeat((fraction * CELLS as f64) as usize);
    format!("[{filled:CELLS$}] {:3}%", (fraction * 100.0) as u32)
}

fn show(line: &str) {
    // A failure to draw the bar is no reason to stop the work.
    let _ = io::stderr().write_all(format!("\r{line}").as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bar_is_as_wide_as_what_erases_it() {
        assert_eq!(render(0.5), "[===============               ]  50%");
        for percent in 0..=100 {
            assert_eq!(render(f64::from(percent) / 100.0).len(), WIDTH);
        }
    }
}
