//! Wrapping a checker so that it takes the arguments and gives the reply that the judge expects.
//!
//! `adapter.c` and `adapter.py` must read a checker's reply as [`crate::check`] does.

use std::collections::BTreeMap;
use std::io;

use castout_shape::internal::Language;
use flate2::CrcReader;

use super::bundle::Module;
use crate::error::{Error, Result};
use crate::export::draft::{Draft, Format};
use crate::problem::{CheckerKind, CheckerPoints};

/// The source of a checker that runs `text`, which is of this `kind`.
pub fn wrap(
    draft: &mut Draft,
    kind: CheckerKind,
    language: Language,
    text: &[u8],
    modules: &[Module],
) -> Result<Vec<u8>> {
    let worths = match kind {
        CheckerKind::Testlib | CheckerKind::Kattis => worths(draft)?,
        CheckerKind::Cms | CheckerKind::KilonovaLegacy => BTreeMap::new(),
    };
    let judge = match draft.format {
        Format::Kilonova => "kilonova",
        Format::IcpcScoring => "scoring",
        Format::IcpcPassFail => "pass-fail",
    };
    let points = match draft.problem.checker_points {
        CheckerPoints::Unstated => "share or points",
        CheckerPoints::Points => "points",
        CheckerPoints::Percent => "percent",
    };
    let (kind, arguments) = (kind.name(), draft.problem.checker_arguments.iter());
    let arguments = arguments.map(|argument| literal(argument.as_bytes()));
    if language == Language::Python {
        let arguments: String = arguments.map(|it| format!("b{it}, ")).collect();
        let worths = (worths.iter()).map(|(crc, worth)| format!("{crc}: {worth:?}, "));
        let mut files = python_file("__main__.py", text);
        files.extend(modules.iter().map(|(name, text)| python_file(name, text)));
        return Ok(format!(
            "{}\n\nFILES = {{\n{files}}}\nWORTHS = {{{}}}\n\
             main(Settings(\"{judge}\", \"{kind}\", \"{points}\", [{arguments}], WORTHS, FILES))\n",
            include_str!("adapter.py"),
            worths.collect::<String>(),
        )
        .into());
    }
    let arguments: String = arguments.map(|it| format!("{it}, ")).collect();
    let worths = (worths.iter()).map(|(crc, worth)| format!("{{{crc}.0, {worth:?}}}, "));
    let adapter = include_str!("adapter.c")
        .replace("@JUDGE@", judge)
        .replace("@KIND@", kind)
        .replace("@POINTS@", points)
        .replace("@WORTHS@", &worths.collect::<String>());
    // The checker may come from a package, and so have adapters already. The outermost runs first.
    let depth = memchr::memmem::find_iter(text, b"__attribute__((constructor(").count();
    let adapter = (adapter.replace("adapter_", &format!("castout{depth}_")))
        .replace("@PRIORITY@", &(1000 - depth.min(899)).to_string())
        .replace("@ARGUMENTS@", &arguments);
    Ok([adapter.as_bytes(), text].concat())
}

/// A file as an entry of a Python dictionary, with a literal for each of its lines.
fn python_file(name: &str, text: &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = String::from_iter(lines.map(|line| format!("\n        b{}", literal(line))));
    format!("    b{}: b\"\"{lines},\n", literal(name.as_bytes()))
}

/// The full score of each test, by the CRC-32 of its input. A judge tells a checker nothing else
/// that identifies the test.
fn worths(draft: &mut Draft) -> Result<BTreeMap<u32, f64>> {
    let (mut worths, mut is_ambiguous) = (BTreeMap::new(), false);
    for (index, test) in draft.tests.iter().enumerate() {
        let crc =
            test.input.open().map(CrcReader::new).and_then(|mut input| {
                io::copy(&mut input, &mut io::sink()).map(|_| input.crc().sum())
            });
        let crc = crc.map_err(|error| Error::unreadable_test(&test.name, &error))?;
        let (worth, known) = (draft.problem.worth(index), worths.entry(crc).or_insert(0.0));
        is_ambiguous |= worth > 0.0 && *known > 0.0 && *known != worth;
        *known = worth.max(*known);
    }
    if is_ambiguous {
        draft.note("two tests have the same input, so any points that the checker gives there are out of the greater worth");
    }
    Ok(worths)
}

/// A string literal for C. With a `b` before it, it is also a bytes literal for Python.
fn literal(bytes: &[u8]) -> String {
    let written = bytes.iter().map(|&byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".to_owned(),
        // Two question marks may start a trigraph.
        b' '..=b'~' if byte != b'?' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", written.collect::<String>())
}
