//! The options that every command takes.

use std::num::NonZeroUsize;
use std::time::Duration;

use castout_core::{Backend, Options};
use castout_shape::internal::{bytes, duration};

use crate::error::Result;
use crate::io::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Use at most this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Refuse work that would need more memory, such as 512M [default: 2GiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    max_memory: Option<u64>,
    /// Refuse work that would take longer, such as 30s [default: 1h]
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    max_time: Option<Duration>,
    /// Force one of `castout backends` [default: auto]
    #[arg(long, global = true, value_name = "NAME", env = "CASTOUT_BACKEND", hide_env_values = true, value_parser = backend)]
    backend: Option<Backend>,
}

impl Resources {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::new()
            .with_threads(self.threads.map_or(0, NonZeroUsize::get))
            .with_progress(progress::advance);
        if let Some(bytes) = self.max_memory {
            options = options.with_max_memory(bytes);
        }
        if let Some(time) = self.max_time {
            options = options.with_max_time(time);
        }
        match self.backend {
            Some(backend) if backend.is_available() => Ok(options.with_backend(backend)),
            Some(backend) => Err(castout_core::Error::UnavailableBackend(backend).into()),
            None => Ok(options),
        }
    }
}

/// An empty name is what a shell gives for a variable that was cleared.
fn backend(name: &str) -> castout_core::Result<Backend> {
    if name.is_empty() || name == "auto" {
        Ok(Backend::best())
    } else {
        name.parse()
    }
}
