//! The manifest that `castout gen` leaves in a folder.

#![no_main]

use castout_notation::manifest;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let read = |text: &str| Some((manifest::owner(text)?.to_owned(), manifest::entries(text)?));
    let manifest = read(text);
    let from_notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(read(&from_notepad), manifest);
    if let Some((owner, entries)) = &manifest {
        assert_eq!(read(&manifest::text(owner, entries)), manifest);
        for (name, _) in entries {
            castout_fuzz::assert_file_name(name);
        }
    }
});
