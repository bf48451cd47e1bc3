//! The statements, with their pictures.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use castout_shape::markdown;
use percent_encoding::percent_decode_str;

use super::draft::{Draft, Format};
use super::names::{self, Names};
use crate::disk::listing::stem;
use crate::problem::{Files, Statement, Texts};
use crate::{Error, Result, content, wording};

const MAX_STATEMENT: u64 = 256 << 10;
const MAX_PICTURE: u64 = 16 << 20;
/// The columns of a statement in plain text.
pub const TEXT_WIDTH: usize = 80;
const LATEX_PICTURES: &[&str] = &["png", "jpg", "jpeg", "pdf"];
const WEB_PICTURES: &[&str] = &["png", "jpg", "jpeg", "gif", "svg", "webp"];

/// The pictures that are in the archive.
#[derive(Default)]
struct Pictures {
    names: Names,
    by_path: HashMap<PathBuf, String>,
}

pub fn add(draft: &mut Draft) -> Result {
    let mut pictures = Pictures::default();
    let mut all: Vec<(&str, Texts)> = Vec::new();
    for (language, statement) in &draft.problem.statements {
        let texts = match statement {
            Statement::Finished(texts) => texts.clone(),
            Statement::File(path) if all.iter().any(|(other, _)| other == language) => {
                let path = path.display();
                draft.note(format!(
                    "{path} is a second statement in `{language}`, and is left out"
                ));
                continue;
            }
            Statement::File(path) => {
                let source = read(draft, path, &mut pictures)?;
                rendered(&draft.name, source)
            }
        };
        all.push((language, texts));
    }
    if all.is_empty() {
        draft.note("there is no statement.md beside the task, so the statement has only its name and limits");
        all.push(("en", rendered(&draft.name, minimal(draft))));
    }
    let mut pages = Vec::new();
    for (language, texts) in all {
        if draft.format == Format::Kilonova {
            let path = format!("attachments/statement-{language}.md");
            draft.add(path, texts.markdown);
        } else {
            let path = format!("problem_statement/problem.{language}.tex");
            draft.add(path, texts.latex);
            pages.push(texts.text);
        }
    }
    // DOMjudge shows one statement, and does not render LaTeX.
    if !pages.is_empty() {
        draft.add("problem.txt", pages.join("\n\n"));
    }
    Ok(())
}

fn rendered(name: &str, source: String) -> Texts {
    let (title, body) = markdown::split_title(&source).unwrap_or((name.to_owned(), &source));
    Texts {
        latex: markdown::latex(&title, body),
        text: markdown::text(&title, body, TEXT_WIDTH, ["", ""]),
        markdown: source,
    }
}

fn minimal(draft: &Draft) -> String {
    let problem = draft.problem;
    let files = (problem.files.clone()).filter(|_| draft.format == Format::Kilonova);
    let Files { input, output } = files.unwrap_or_default();
    format!(
        "# {}\n\n- Input: {}\n- Output: {}\n- Time limit: {} s\n- Memory limit: {}\n",
        markdown::escaped(&draft.name),
        markdown::escaped(input.as_deref().unwrap_or("standard input")),
        markdown::escaped(output.as_deref().unwrap_or("standard output")),
        problem.time.as_secs_f64(),
        wording::size(problem.memory),
    )
}

/// The Markdown at `path`, with each picture added to the archive and called by its name there.
fn read(draft: &mut Draft, path: &Path, pictures: &mut Pictures) -> Result<String> {
    let fault = |problem: String| Error::in_file(path, problem);
    let bytes = content::read_text(path, MAX_STATEMENT + 1)
        .map_err(|error| Error::io("read", path, &error))?;
    if bytes.len() as u64 > MAX_STATEMENT {
        let most = wording::size(MAX_STATEMENT);
        return Err(fault(format!("a statement may have {most}")));
    }
    let source = String::from_utf8(bytes)
        .map_err(|_| fault("it is not in UTF-8".into()).with_help("save it as UTF-8"))?;
    let (is_kilonova, shown) = (draft.format == Format::Kilonova, path.display());
    if !is_kilonova && markdown::has_html(&source) {
        draft.note(format!(
            "LaTeX has no HTML, so the tags in {shown} are shown as text"
        ));
    }
    let (mut renamed, mut done) = (String::new(), 0);
    for picture in markdown::pictures(&source) {
        let target = &picture.target;
        if target.contains("://") || target.starts_with("data:") {
            if !is_kilonova {
                draft.note(format!(
                    "{shown} has a picture that is no file, and shows only its address"
                ));
            }
            continue;
        }
        let file = path.with_file_name(&*percent_decode_str(target).decode_utf8_lossy());
        let name = add_picture(draft, file, pictures)
            .map_err(|cause| fault(format!("cannot take the picture {target}: {cause}")))?;
        renamed += &source[done..picture.span.start];
        renamed += &match is_kilonova {
            true => format!("~[{name}{}]", picture.options),
            false => format!("![]({name})"),
        };
        done = picture.span.end;
    }
    Ok(renamed + &source[done..])
}

fn add_picture(
    draft: &mut Draft,
    path: PathBuf,
    pictures: &mut Pictures,
) -> Result<String, String> {
    if let Some(name) = pictures.by_path.get(&path) {
        return Ok(name.clone());
    }
    let (folder, kinds) = match draft.format {
        Format::Kilonova => ("attachments", WEB_PICTURES),
        _ => ("problem_statement", LATEX_PICTURES),
    };
    let extension = path.extension().unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    if !kinds.contains(&extension.as_str()) {
        return Err(format!("this format shows only {}", kinds.join(", ")));
    }
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    if !metadata.is_file() || metadata.len() > MAX_PICTURE {
        let most = wording::size(MAX_PICTURE);
        return Err(format!("it must be a file of at most {most}"));
    }
    // Kilonova would take `statement-en.png` for a statement.
    let stem = names::plain(&stem(&path)).replace("statement", "picture");
    let name = pictures.names.take(&stem, &extension);
    let bytes = fs::read(&path).map_err(|error| error.to_string())?;
    draft.add(format!("{folder}/{name}"), bytes);
    pictures.by_path.insert(path, name.clone());
    Ok(name)
}
