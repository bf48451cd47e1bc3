//! Running the executable.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::thread;

pub const EXECUTABLE: &str = env!("CARGO_BIN_EXE_castout");

/// The executable with the blank-separated `arguments`, in the project's root.
pub fn castout(arguments: &str) -> Command {
    // A script's background job ignores Ctrl-C. Its children would too, unless it has a handler.
    #[cfg(unix)]
    {
        static HANDLER: std::sync::Once = std::sync::Once::new();
        HANDLER.call_once(|| {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
                .unwrap();
        });
    }
    let mut command = Command::new(EXECUTABLE);
    command
        .args(arguments.split_whitespace())
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    command
        .env_remove("CASTOUT_BACKEND")
        .env_remove("CLICOLOR_FORCE");
    command
}

pub trait Run {
    /// Runs with `input` as standard input, which may be endless.
    fn stream(&mut self, input: impl Read + Send) -> Outcome;

    fn feed(&mut self, input: impl AsRef<[u8]>) -> Outcome {
        self.stream(input.as_ref())
    }

    fn run(&mut self) -> Outcome {
        self.feed("")
    }
}

impl Run for Command {
    fn stream(&mut self, mut input: impl Read + Send) -> Outcome {
        let mut child = self
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The copy fails, rightly, when the command stops reading.
            scope.spawn(move || io::copy(&mut input, &mut stdin));
            child.wait_with_output().unwrap()
        });
        Outcome {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Standard output, after a success that had nothing else to say.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Standard error, after status 2 and no output.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!(
            (self.status, self.stdout.as_str()),
            (Some(2), ""),
            "{}",
            self.stderr
        );
        self.stderr
    }

    #[track_caller]
    pub fn assert_refused(self, expected: &str) {
        let message = self.refusal();
        assert!(
            message.contains(expected),
            "expected {expected:?} in:\n{message}"
        );
    }
}

/// What `arguments` print, with no input.
#[track_caller]
pub fn answer(arguments: &str) -> String {
    castout(arguments).run().answer()
}

#[track_caller]
pub fn refused(arguments: &str, expected: &str) {
    castout(arguments).run().assert_refused(expected);
}

/// One JSON value a line.
pub fn objects(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}
