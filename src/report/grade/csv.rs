//! Grades as CSV.

use std::io::{self, Write};

use castout_judge::grade::Grade;
use castout_tasks::printable;

use super::{mebibytes, scores, seconds};

/// Writes a header, and a row for each program.
pub fn write(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    write!(out, "program,score")?;
    for number in 1..=grades.first().map_or(0, |grade| grade.problem.groups.len()) {
        write!(out, ",subtask_{number}")?;
    }
    writeln!(out, ",verdict,time_seconds,memory_mib,detail")?;
    for grade in grades {
        let mut cells = vec![text(&grade.program)];
        cells.extend(scores(grade).map(number));
        cells.extend([
            text(&grade.verdict().en),
            number(grade.usage().map(|(time, _)| seconds(time))),
            number(grade.usage().map(|(_, memory)| mebibytes(memory))),
            text(&grade.detail().unwrap_or_default().en),
        ]);
        writeln!(out, "{}", cells.join(","))?;
    }
    Ok(())
}

fn number(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons.
pub fn text(value: &str) -> String {
    let escape_formula = |part: &str| {
        let start = part.trim_start_matches([' ', '"']);
        let guard = if start.starts_with(['=', '+', '-', '@']) {
            "'"
        } else {
            ""
        };
        format!("{guard}{part}")
    };
    let parts: Vec<_> = printable(value).split(';').map(escape_formula).collect();
    let cell = parts.join(";");
    if cell.contains([',', ';', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (value, cell) in [
            ("Ștefan-2.cpp", "Ștefan-2.cpp"),
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("-a", "'-a"),
            ("\t+a\r\n", r"\t+a\r\n"),
            ("a,\"b\"", r#""a,""b""""#),
            ("a;=1", r#""a;'=1""#),
        ] {
            assert_eq!(text(value), cell);
        }
    }
}
