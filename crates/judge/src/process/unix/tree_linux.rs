//! A job's processes on Linux, as `/proc` shows them.

use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid, set_child_subreaper};

use super::usage::Sample;

/// The most processes that one sample visits, so that it ends even while a job keeps forking.
const MAX_SAMPLED: usize = 1024;

// Fields of `/proc/PID/stat`, numbered as in proc(5).
const FIRST_AFTER_NAME: usize = 3;
const PARENT: usize = 4;
const TIMES: [usize; 4] = [14, 15, 16, 17];
const RESIDENT_PAGES: usize = 24;

/// Makes this process the parent of every descendant that loses its own.
pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

pub fn orphans() -> Vec<Pid> {
    children(getpid())
}

/// What all the descendants of this process have used.
pub fn sample(_leader: Pid) -> Sample {
    let mut sample = Sample::default();
    let (mut waiting, mut tree) = (children(getpid()), Vec::new());
    for _ in 0..MAX_SAMPLED {
        let Some(process) = waiting.pop() else { break };
        let field = stat(process);
        let ticks: u64 = TIMES.into_iter().map(&field).sum();
        sample.time += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        sample.memory += field(RESIDENT_PAGES) * page_size() as u64;
        for thread in numbered(&format!("/proc/{process}/task")) {
            let times = numbers(&read(&format!("/proc/{process}/task/{thread}/schedstat")));
            let queued = Duration::from_nanos(times.get(1).copied().unwrap_or(0));
            sample.queued = sample.queued.max(queued);
        }
        waiting.extend(children(process));
        tree.push(process);
    }
    if tree.len() > 1 {
        sample.memory = tree.into_iter().map(proportional_memory).sum();
    }
    sample
}

/// Resident bytes, with each shared page divided among its sharers. The kernel walks every page.
fn proportional_memory(process: Pid) -> u64 {
    let text = read(&format!("/proc/{process}/smaps_rollup"));
    match text.lines().find_map(|line| line.strip_prefix("Pss:")) {
        Some(kibibytes) => numbers(kibibytes).first().map_or(0, |size| size << 10),
        None => stat(process)(RESIDENT_PAGES) * page_size() as u64,
    }
}

fn children(parent: Pid) -> Vec<Pid> {
    // Some kernels are built without these lists.
    if !Path::new("/proc/thread-self/children").exists() {
        let is_child = |&process: &Pid| stat(process)(PARENT) == parent.as_raw_pid() as u64;
        return numbered("/proc").filter(is_child).collect();
    }
    numbered(&format!("/proc/{parent}/task"))
        .flat_map(|thread| numbers(&read(&format!("/proc/{parent}/task/{thread}/children"))))
        .filter_map(|child| Pid::from_raw(child as i32))
        .collect()
}

/// The fields of a process by number. All are 0 for one that is gone.
fn stat(process: Pid) -> impl Fn(usize) -> u64 {
    let text = read(&format!("/proc/{process}/stat"));
    let fields = numbers(text.rsplit(')').next().unwrap_or_default());
    move |number| fields.get(number - FIRST_AFTER_NAME).copied().unwrap_or(0)
}

/// The processes or threads in a folder.
fn numbered(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn numbers(text: &str) -> Vec<u64> {
    let words = text.split_ascii_whitespace();
    words.map(|word| word.parse().unwrap_or(0)).collect()
}

/// A process's name may be cut in the middle of a character.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
