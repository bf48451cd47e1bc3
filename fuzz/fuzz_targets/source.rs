//! A program's source, and what tools say of it. The parts are the source, the compiler's messages
//! and a sanitizer's report.

#![no_main]

use std::fs;

use castout_fuzz::{assert_file_name, assert_harmless, parts};
use castout_judge::fuzzing::{
    Fault, Source, begins_with_include, demanded_file, idioms, included, input_names, last_lines,
    modules, suspicions, with_headers,
};
use castout_judge::messages::Message;
use castout_judge::problem::Files;
use castout_shape::internal::Language;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [text, messages, report] = parts(data);
    let source = Source::new(Language::C, text.to_vec());
    scans(&source, text);
    neighbours(text);

    last_lines(report);
    let [messages, report] = [messages, report].map(String::from_utf8_lossy);
    demanded_file(&messages).inspect(|name| assert_file_name(name));
    // The messages also stand in for those of `addr2line`.
    let places = |_: &[String]| Some(messages.to_string());
    let fault = Fault::read(&report).and_then(|fault| fault.finding(&source, places));
    for finding in suspicions(&messages, &source).into_iter().chain(fault) {
        assert_printable(&finding.words());
        finding.line.inspect(|line| assert_harmless(&line.text));
    }
});

fn scans(source: &Source, text: &[u8]) {
    // Hiding the comments moves no code to another line or column.
    for (number, line) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        let code = source.code(number).as_bytes();
        assert!(code.len() == line.len() || code.len() + 1 == line.len() && line.ends_with(b"\r"));
        assert!((code.iter().zip(line)).all(|(kept, byte)| kept == byte || *kept == b' '));
    }
    // The two scans of comments agree, except that only one ends a line at a lone CR.
    if begins_with_include(text) && !text.contains(&b'\r') {
        let code = source
            .lines()
            .collect::<String>()
            .replace(char::is_whitespace, "");
        assert!(code.starts_with("#include<bits/stdc++.h>"));
    }
    for (_, line, words) in idioms(source, &Files::new("sum.in", "sum.out").unwrap()) {
        assert!(source.code(line).contains(['#', '"']));
        assert_printable(&words);
    }
    input_names(text)
        .iter()
        .for_each(|name| assert_file_name(name));
}

/// The headers and modules that the source takes from its folder.
fn neighbours(text: &[u8]) {
    // Without these bytes, an `#include` can name nothing outside the folder.
    let mut text = text.to_vec();
    text.retain(|byte| !br"/\:".contains(byte));
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("main", ""),
        ("a.h", "#pragma once\n#include \"b.h\"\n"),
        ("b.h", "#include \"a.h\"\nint b;"),
        ("a.py", "import b\n"),
        ("b.py", "from a import *\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let main = folder.path().join("main");
    let bundle = with_headers(&main, &text).unwrap();
    assert_eq!(included(&main, &bundle).len(), 1, "a header is left out");
    // Each module imports the other.
    assert!(matches!(modules(&main, &text).unwrap().len(), 0 | 2));
}

fn assert_printable(message: &Message) {
    assert_harmless(&message.en);
    assert_harmless(&message.ro);
}
