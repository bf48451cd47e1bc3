//! Why a program failed, as `grade` and `stress` print it.

use std::io;

use castout_judge::cause::{Basis, Cause};
use castout_judge::messages::{Message, cause as say};

use super::page::Page;

/// Each kind of finding under its heading, after `gap`. `seen` heads what happened in a run.
pub fn write(page: &mut Page, cause: &Cause, seen: &Message, gap: &str) -> io::Result<()> {
    for findings in cause.findings.chunk_by(|a, b| a.basis == b.basis) {
        let heading = match findings[0].basis {
            Basis::Certain => say::certain(),
            Basis::Seen => seen.clone(),
            Basis::Suspected => say::suspected(),
            Basis::Elsewhere => say::elsewhere(),
        };
        page.line(Message::from(gap) + heading + ":")?;
        for finding in findings {
            page.line(Message::from("  ") + finding.words())?;
            if let Some(line) = &finding.line {
                page.line(format!("    {} | {}", line.number, line.text))?;
            }
        }
    }
    Ok(())
}
