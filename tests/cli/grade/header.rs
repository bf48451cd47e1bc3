//! The precompiled `<bits/stdc++.h>`, which may change nothing but the time.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Desk, assert_has};
use crate::desk::wait_until;
use crate::run::{EXECUTABLE, Outcome, Run};

/// It stands for the library's header, which takes seconds to precompile.
const LIBRARY: &str = "#pragma once
#include <limits.h>
#ifdef _GLIBCXX_DEBUG
inline int answer() { return 1; }
#else
inline int answer() { return 2; }
#endif
extern \"C\" int printf(const char*, ...);
template <class T> int size_of(T list) { return list.size(); }
";
const INCLUDE: &str = "#include <bits/stdc++.h>\n";
const MAIN: &str = "int main() { printf(\"%d\", answer()); }\n";

/// With one test, whose answer is 2, and a compiler that logs whether it took a precompiled header.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("tests/1.in", "");
    desk.write("tests/1.out", "2");
    desk.write("library/bits/stdc++.h", LIBRARY);
    let body = "case $* in *castout_source*)
        g++ -H \"$@\" 2>&1 | grep -c '^!' >> \"${0%/*}/log\";;
    esac
    exec g++ \"$@\"";
    desk.script("cxx", body);
    desk
}

impl Desk {
    /// What comes of grading, and for each compilation whether it took the header.
    fn compiles(&self, arguments: &str) -> (Outcome, String) {
        self.write("log", "");
        let _ = fs::remove_dir_all(self.path(".cache/programs"));
        let outcome = (self.grade(&format!("tests {arguments}")))
            .env("CASTOUT_CXX", self.path("cxx"))
            .env("CPLUS_INCLUDE_PATH", self.path("library"))
            .run();
        (outcome, self.read("log").replace('\n', ""))
    }

    /// A file of each header that has it.
    fn of_headers(&self, name: &str) -> Vec<PathBuf> {
        let folders = fs::read_dir(self.path(".cache/headers"))
            .into_iter()
            .flatten();
        let files = folders.map(|folder| folder.unwrap().path().join(name));
        files.filter(|file| file.exists()).collect()
    }

    /// Waits until no process is left that builds a header.
    fn settle(&self) {
        let is_builder = |process: fs::DirEntry| {
            let folder = fs::read_link(process.path().join("cwd"));
            folder.is_ok_and(|folder| folder.starts_with(self.path(".cache")))
        };
        wait_until(|| !fs::read_dir("/proc").unwrap().flatten().any(is_builder));
    }

    /// Whether a right program took the header.
    #[track_caller]
    fn passes(&self, flags: &str) -> String {
        self.write(
            "right.cpp",
            format!("// A comment.\n{INCLUDE}{INCLUDE}{MAIN}"),
        );
        let (outcome, taken) = self.compiles(&format!("right.cpp {flags}"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        self.settle();
        taken
    }
}

#[test]
fn a_source_that_begins_otherwise_gets_what_it_asks_for() {
    let desk = desk();
    assert_eq!([desk.passes(""), desk.passes("")], ["0", "1"]);
    let debug =
        format!("#define _GLIBCXX_DEBUG\n{INCLUDE}int main() {{ printf(\"%d\", 2 * answer()); }}");
    let tuned = format!("#pragma GCC optimize(\"O3\")\n{INCLUDE}{MAIN}");
    for (text, status) in [(&*debug, 0), (&*tuned, 0), (MAIN, 1)] {
        desk.write("a.cpp", text);
        let (outcome, taken) = desk.compiles("a.cpp");
        assert_eq!((outcome.status, &*taken), (Some(status), "0"), "{text}");
    }
}

#[test]
fn errors_and_causes_read_the_same() {
    let desk = desk();
    desk.write(
        "error.cpp",
        format!("{INCLUDE}int main() {{ return size_of(1); }}"),
    );
    let overflow = "int main() {\nvolatile int n = INT_MAX;\nprintf(\"%f %d\", n, n + answer()); }";
    desk.write("wrong.cpp", format!("{INCLUDE}{overflow}"));
    let told = |name| {
        let (outcome, taken) = desk.compiles(&format!("{name} --json"));
        desk.settle();
        let grade = &crate::run::objects(&outcome.stdout)[0];
        (format!("{} {}", outcome.stderr, grade["cause"]), taken)
    };
    let [error, wrong] = ["error.cpp", "wrong.cpp"].map(told);
    assert_has(&error.0, "from error.cpp:1");
    assert_has(&wrong.0, "2147483647 + 2 overflows");
    assert_has(&wrong.0, "the format asks for");
    assert_eq!([error.1, wrong.1], ["0", "00"]);
    assert_eq!(told("error.cpp"), (error.0, "10".into()));
    assert_eq!(told("wrong.cpp"), (wrong.0, "11".into()));
}

#[test]
fn a_stale_or_damaged_header_costs_only_time() {
    let desk = desk();
    desk.write(
        "library/bits/stdc++.h",
        format!("{LIBRARY}// An older one."),
    );
    desk.passes("");
    desk.write("library/bits/stdc++.h", LIBRARY);
    assert_eq!([desk.passes(""), desk.passes("")], ["0", "1"]);

    let header = &desk.of_headers("bits/stdc++.h.gch")[0];
    fs::write(header, "cut short").unwrap();
    assert_eq!([desk.passes(""), desk.passes("")], ["0", "1"]);

    // The compiler would not notice this, and the size and the time stay as they were.
    let (mut bytes, time) = (
        fs::read(header).unwrap(),
        header.metadata().unwrap().modified(),
    );
    let middle = bytes.len() / 2;
    bytes[middle..].fill(0xff);
    fs::write(header, bytes).unwrap();
    File::open(header)
        .unwrap()
        .set_modified(time.unwrap())
        .unwrap();
    assert_eq!([desk.passes(""), desk.passes("")], ["0", "1"]);
}

#[test]
fn a_header_that_crashes_the_compiler_is_not_tried_again() {
    let desk = desk();
    let body = "case $* in *-I*) echo >> \"${0%/*}/tries\"; exit 4;; esac; exec g++ \"$@\"";
    desk.script("cxx", body);
    for _ in 0..4 {
        desk.passes("");
    }
    assert_eq!(desk.read("tries"), "\n");
}

#[test]
fn a_header_that_cannot_be_built_is_not_tried_again() {
    let desk = desk();
    let body = "case $* in *c++-header*) echo >> \"${0%/*}/tries\"; exit 1;; esac; exec g++ \"$@\"";
    desk.script("cxx", body);
    desk.passes("");
    desk.passes("");
    assert_eq!(desk.read("tries"), "\n");
}

/// Only the preamble of a build with checks catches this, and a precompiled header carries that.
const BAD_INDEX: &str = "#include <vector>
int main() { std::vector<int> v; v.reserve(9); v[5] = 3; printf(\"%d\", v[5]); }";

impl Desk {
    #[track_caller]
    fn finds_a_bad_index(&self) {
        self.write("wrong.cpp", format!("{INCLUDE}{BAD_INDEX}"));
        assert_has(&self.compiles("wrong.cpp").0.stdout, "index 5 is past");
        self.settle();
    }
}

#[test]
fn the_checks_stay_when_the_compiler_is_given_another_header() {
    let desk = desk();
    desk.finds_a_bad_index();
    desk.write("other/bits/stdc++.h", LIBRARY);
    desk.script("cxx", "exec g++ -I \"${0%/*}/other\" \"$@\"");
    desk.finds_a_bad_index();
    desk.finds_a_bad_index();
}

#[test]
fn the_checks_stay_when_the_cache_is_deleted_as_the_compiler_starts() {
    let desk = desk();
    let body = "case $* in *castout_checks.c*-I*) rm -r \"$CASTOUT_CACHE\";; esac; exec g++ \"$@\"";
    desk.script("cxx", body);
    desk.finds_a_bad_index();
    desk.finds_a_bad_index();
    assert_eq!(desk.of_headers("seal").len(), 0);
}

#[test]
fn the_builder_holds_none_of_the_commands_pipes() {
    let desk = desk();
    let body = "case $* in *c++-header*)
        until [ -e \"${0%/*}/read\" ]; do sleep 0.1; done; touch \"${0%/*}/went on\";;
    esac; exec g++ \"$@\"";
    desk.script("cxx", body);
    desk.write("a.cpp", format!("{INCLUDE}{MAIN}"));
    let mut shell = desk.enter(Command::new("sh"));
    shell.args(["-c", "\"$0\" grade tests a.cpp 7>&1", EXECUTABLE]);
    shell.env("CPLUS_INCLUDE_PATH", desk.path("library"));
    shell.env("CASTOUT_CXX", desk.path("cxx")).run();
    // A builder that held a pipe has by now been stopped by its limit.
    desk.write("read", "");
    desk.settle();
    assert!(desk.path("went on").exists());
}

#[test]
fn no_builder_is_left_after_ctrl_c() {
    let desk = desk();
    let main = "int main() { fopen(getenv(\"STARTED\"), \"w\"); pause(); }";
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n";
    desk.write("a.cpp", format!("{INCLUDE}{headers}{main}"));
    let mut command = desk.grade("tests a.cpp --time-limit 10min");
    command.env("CPLUS_INCLUDE_PATH", desk.path("library"));
    command.env("STARTED", desk.path("started"));
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| desk.path("started").exists());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait().unwrap();
    assert!(!desk.path(".cache/headers").exists());
}

#[test]
fn a_helpers_own_headers_still_come_first() {
    let desk = desk();
    desk.passes("");
    desk.write("own/limits.h", "#define OWN 0\n");
    let verdict = "#ifndef OWN\n#define OWN 1\n#endif\n#include <stdio.h>
        int main(int, char** files) { return OWN || getc(fopen(files[2], \"r\")) != '2'; }";
    desk.write("own/check.cpp", format!("{INCLUDE}{verdict}"));
    assert_eq!(
        desk.passes("--checker testlib own/check.cpp --threads 1"),
        "01"
    );
}

#[test]
fn each_standard_has_its_own_and_four_are_kept() {
    let desk = desk();
    for standard in ["c++11", "c++14", "c++17", "gnu++11", "gnu++14"] {
        assert_eq!(desk.passes(&format!("--std {standard}")), "0");
    }
    assert_eq!(desk.of_headers("seal").len(), 4);
    assert_eq!(desk.passes("--std c++14"), "1");
    assert_eq!(desk.passes("--std c++11"), "0");
}

#[test]
fn a_class_does_not_wait_for_the_next_command() {
    let desk = desk();
    for student in 0..7 {
        desk.write(
            &format!("class/{student}.cpp"),
            format!("{INCLUDE}{MAIN}// {student}"),
        );
    }
    let (outcome, taken) = desk.compiles("class --threads 1");
    assert_eq!((outcome.status, &*taken), (Some(0), "0111111"));
}
