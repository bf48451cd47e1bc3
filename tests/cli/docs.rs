//! Every link and `console` block of the documentation, and the example of every `--help`.
//!
//! A block shows both streams. A command must succeed unless it shows an `error:`, or ends with the
//! `replay:` of a failure. The commands of a page share a scratch folder that has copies of
//! `inputs/` and `examples/`.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use crate::run::{Outcome, Run, castout};
use crate::transcript::{Example, ROOT, examples, files_under, scratch, shell};

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(&Path::new(ROOT).join("docs"));
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.extend(["README.md", "CONTRIBUTING.md"].map(|name| Path::new(ROOT).join(name)));
    pages
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let anchor_of = |line: &str| {
        let title = line.strip_prefix('#')?.trim_start_matches(['#', ' ']);
        let kept = title.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        Some(kept.to_lowercase().replace(' ', "-"))
    };
    let mut broken = Vec::new();
    for page in pages() {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.parent().unwrap().join(file),
            };
            let has_anchor = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().filter_map(anchor_of).any(|a| a == anchor)
            };
            if !(file.contains("://") || target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_command_prints_what_its_page_shows() {
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages() {
        let folder = scratch();
        for Example {
            line,
            command,
            output,
        } in examples(&fs::read_to_string(&page).unwrap())
        {
            let Outcome { status, stdout, .. } = shell(&command, &folder);
            let should_succeed = !output.lines().any(|line| line.starts_with("error:"))
                && !(output.lines().last()).is_some_and(|line| line.starts_with("replay:"));
            if stdout != output || (status == Some(0)) != should_succeed {
                let page = page.display();
                failures.push(format!(
                    "{page}:{line}: {command}\nended with {status:?} after:\n{stdout}"
                ));
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count >= 30, "only {count} commands were found");
}

#[test]
fn the_example_in_each_engines_help_runs() {
    for name in ["reach", "count", "digits", "split", "convolve"] {
        let help = castout(&format!("{name} --help")).run().answer();
        let (_, examples) = help.rsplit_once("\nExample").unwrap();
        for example in examples.lines().skip(1) {
            assert_ne!(shell(example, &scratch()).answer(), "");
        }
    }
}
