//! Why a program failed, as `grade` and `stress` print it.

use std::io;

use castout_judge::cause::{Basis, Cause};
use castout_judge::messages::{Message, cause as say};

use super::printer::Printer;

/// Writes the findings under a heading for each kind, with `gap` before the heading. `seen` is the
/// heading of those that were observed in a run.
pub fn write(printer: &mut Printer, cause: &Cause, seen: &Message, gap: &str) -> io::Result<()> {
    for findings in cause.findings.chunk_by(|a, b| a.basis == b.basis) {
        let heading = match findings[0].basis {
            Basis::Certain => say::certain(),
            Basis::Seen => seen.clone(),
            Basis::Suspected => say::suspected(),
            Basis::Elsewhere => say::elsewhere(),
        };
        printer.line(Message::from(gap) + heading + ":")?;
        for finding in findings {
            printer.line(Message::from("  ") + finding.words())?;
            if let Some(line) = &finding.line {
                printer.line(format!("    {} | {}", line.number, line.text))?;
            }
        }
    }
    Ok(())
}
