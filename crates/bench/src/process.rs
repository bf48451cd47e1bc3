//! Running a whole program, for its time, its peak memory and its output.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::outcome::Outcome;
use crate::timing::best_times;

/// A command line that reads `input.txt` and writes standard output.
pub struct Program(Vec<OsString>);

#[derive(Clone, Copy)]
pub struct Usage {
    pub time: Duration,
    pub peak_mib: f64,
}

impl Program {
    /// The binary of a plain `cargo build --release`, which is brought up to date.
    pub fn castout() -> Outcome<Self> {
        succeed(Command::new(env!("CARGO")).args([
            "build",
            "--quiet",
            "--release",
            "--package",
            "castout",
        ]))?;
        Ok(Self(vec![
            std::env::current_exe()?.with_file_name("castout").into(),
        ]))
    }

    pub fn this() -> Outcome<Self> {
        Ok(Self(vec![std::env::current_exe()?.into()]))
    }

    /// Compiled as Kilonova would.
    pub fn cpp(source: &str, folder: &Path) -> Outcome<Self> {
        std::fs::write(folder.join("peer.cpp"), source)?;
        succeed(Command::new("g++").current_dir(folder).args([
            "-std=c++17",
            "-O2",
            "-static",
            "peer.cpp",
            "-o",
            "peer",
        ]))?;
        Ok(Self(vec![folder.join("peer").into()]))
    }

    pub fn with(&self, arguments: &str) -> Self {
        Self(
            self.0
                .iter()
                .cloned()
                .chain(arguments.split_whitespace().map(OsString::from))
                .collect(),
        )
    }

    /// A child's peak memory starts from its parent's, so the program is run by a fresh, small copy
    /// of this one.
    pub fn run(&self, folder: &Path) -> Outcome<Usage> {
        let report = Command::new(std::env::current_exe()?)
            .current_dir(folder)
            .arg("--measure")
            .args(&self.0)
            .output()?;
        let text = String::from_utf8(report.stdout)?;
        let (nanos, kib) = text
            .trim()
            .split_once(' ')
            .ok_or_else(|| String::from_utf8_lossy(&report.stderr).into_owned())?;
        Ok(Usage {
            time: Duration::from_nanos(nanos.parse()?),
            peak_mib: kib.parse::<f64>()? / 1024.0,
        })
    }
}

/// A folder for programs to run in: in memory where that can be had, to keep the disk out of it.
pub fn folder() -> Outcome<tempfile::TempDir> {
    Ok(tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())?)
}

pub fn input(folder: &Path) -> PathBuf {
    folder.join("input.txt")
}

/// The least times of two programs that must print the same, and the first one's peak memory.
pub fn compare_programs(
    rounds: usize,
    text: &str,
    [ours, peer]: [&Program; 2],
) -> Outcome<([Duration; 2], f64)> {
    let folder = folder()?;
    let folder = folder.path();
    std::fs::write(input(folder), text)?;
    let peak = ours.run(folder)?.peak_mib;
    let output = std::fs::read(folder.join("output.txt"))?;
    peer.run(folder)?;
    assert!(
        output == std::fs::read(folder.join("output.txt"))?,
        "the outputs differ"
    );
    let time = |program: &Program| program.run(folder).expect("it ran before").time;
    Ok((
        best_times(rounds, [&mut || time(ours), &mut || time(peer)]),
        peak,
    ))
}

/// What that copy does for [`Program::run`]: runs the program, and prints its nanoseconds and peak
/// KiB.
pub fn measure(program: &str, arguments: &[String]) -> Outcome {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdin(File::open(input(Path::new(".")))?)
        .stdout(File::create("output.txt")?);
    let start = Instant::now();
    succeed(&mut command)?;
    println!("{} {}", start.elapsed().as_nanos(), children_peak_kib()?);
    Ok(())
}

fn succeed(command: &mut Command) -> Outcome {
    let status = command
        .status()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{command:?}: {status}").into())
    }
}

#[cfg(unix)]
fn children_peak_kib() -> Outcome<i64> {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_vendor = "apple") {
        1024
    } else {
        1
    };
    Ok(getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() / unit)
}

#[cfg(not(unix))]
fn children_peak_kib() -> Outcome<i64> {
    Err("peak memory is measured only on Unix".into())
}
