//! What the engines' tests share.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use crate::{Options, Step};

pub fn steps(text: &str) -> Vec<Step> {
    let words = text.split_whitespace();
    words.map(|step| step.parse().unwrap()).collect()
}

pub fn within_millis(millis: u64) -> Options {
    Options::new().with_max_time(Duration::from_millis(millis))
}

pub fn cancelling() -> Options {
    Options::new().with_progress(|_| ControlFlow::Break(()))
}

/// Options that send each fraction of progress to the receiver.
pub fn recording() -> (Options, Receiver<f64>) {
    let (sender, receiver) = channel();
    let options = Options::new().with_progress(move |progress| {
        sender.send(progress.fraction).unwrap();
        ControlFlow::Continue(())
    });
    (options, receiver)
}
