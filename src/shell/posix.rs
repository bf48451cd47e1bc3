//! Quoting for a POSIX shell.

use std::ffi::OsStr;

use castout_tasks::printable;

/// The text that starts the program called `name`.
pub fn command(name: &OsStr) -> String {
    quote(name)
}

/// A command that prints `text`, which is ASCII, into a pipe.
pub fn print_command(text: &str) -> Option<String> {
    let format = text
        .replace('\\', r"\\")
        .replace('%', "%%")
        .replace('\n', r"\n");
    let guard = if format.starts_with('-') { "-- " } else { "" };
    Some(format!("printf {guard}{}", quote(format)))
}

/// `word` as one argument, in characters that are safe to print.
pub fn quote(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+./:,@".contains(byte);
    let bytes = word.as_encoded_bytes();
    match word.to_str() {
        Some(text) if !text.is_empty() && bytes.iter().all(is_plain) => text.to_owned(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => {
            let escape = |&byte: &u8| match byte {
                _ if is_plain(&byte) && byte != b'-' => char::from(byte).to_string(),
                _ => format!("\\{byte:03o}"),
            };
            let format: String = bytes.iter().map(escape).collect();
            format!("\"$(printf '{format}')\"")
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::ffi::OsStrExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_word() {
        let words: [&[u8]; _] = [
            b"a.cpp",
            b"",
            b"it's $HOME `x` *.c; \\ \"!",
            "coș 2.py".as_bytes(),
            b"-%s\n\x1b[2J'7\xff.c",
            "a\u{202e}b".as_bytes(),
        ];
        for word in words {
            let quoted = quote(OsStr::from_bytes(word));
            assert_eq!(printable(&quoted), quoted);
            let echo = format!("printf '[%s]' {quoted}");
            let output = Command::new("sh").args(["-c", &echo]).output().unwrap();
            assert_eq!(output.stdout, [b"[", word, b"]"].concat(), "{quoted}");
        }
    }
}
