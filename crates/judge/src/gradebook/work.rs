//! Sorting a class's sources by student and task.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::catalogue::Catalogue;
use super::files::{self, File};
use super::names::key;
use super::owners::{self, Part};
use super::tree::{self, Kind};
use crate::disk::unzip::Archives;
use crate::messages::{Message, gradebook as say};
use crate::program::source;
use crate::{Error, Result, package};

/// The work that a class handed in. Its temporary files are removed when it is dropped.
pub struct Class {
    pub(super) students: Vec<Student>,
    pub left_out: Vec<LeftOut>,
    _unpacked: Archives,
    _renamed: TempDir,
}

pub(super) struct Student {
    pub name: String,
    /// For each task.
    pub work: Vec<Work>,
}

#[derive(Clone, Default)]
pub(super) struct Work {
    pub sources: Vec<Source>,
    /// An archive that may have it, and cannot be read.
    pub unreadable: Option<String>,
    /// Whether it may be among what was left out.
    pub is_in_doubt: bool,
}

#[derive(Clone)]
pub(super) struct Source {
    pub path: PathBuf,
    pub shown: String,
    /// A hash of its extension and text, to find copies. `None` if it cannot be read.
    hash: Option<[u8; 32]>,
}

pub struct LeftOut {
    /// Its path below the class, which is not yet safe to print.
    pub file: String,
    pub reason: Reason,
}

#[derive(PartialEq)]
pub enum Reason {
    /// It is work, or may be, so the coach should look at it.
    Work(Message),
    NotASource,
    Copy,
    BuildProduct,
}

/// What people call a task.
pub struct TaskNames {
    /// The title of its column.
    pub title: String,
    pub others: Vec<String>,
}

impl Class {
    /// Reads the folder or zip at `path`, except for the paths in `pass_over`. `known` names other
    /// tasks, whose sources must not be mistaken for those of `tasks`.
    pub fn read(
        path: &Path,
        tasks: &[TaskNames],
        known: &[&str],
        pass_over: &[&Path],
    ) -> Result<Self> {
        let (titles, catalogue) = catalogue(tasks, known)?;
        let mut archives = Archives::default();
        let entries = tree::read(path, pass_over, &mut archives)?;
        let renamed = TempDir::with_prefix("castout-")
            .map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
        let mut sorter = Sorter {
            titles,
            graded: tasks.len(),
            catalogue: &catalogue,
            renamed: renamed.path(),
            students: BTreeMap::new(),
        };
        let entries: Vec<_> = entries.iter().collect();
        let parts = owners::divide(&entries, &package::name_of(path), &catalogue);
        // A folder spells its student's name best, and gives a row even if it is empty.
        let is_folder = |part: &&Part| matches!(part.entry.kind, Kind::Folder(_));
        for part in parts.iter().filter(is_folder).chain(&parts) {
            sorter.work_of(part);
        }
        let left_out = sorter.sort(&files::list(&parts, &catalogue));
        let mut students: Vec<_> = sorter.students.into_values().collect();
        let spaced = |name: &str| Vec::from_iter(name.split([' ', '_']).map(key)).join(" ");
        students.sort_by(|a, b| alphanumeric_sort::compare_str(spaced(&a.name), spaced(&b.name)));
        if students.is_empty() {
            let problem = format!("there is no student's work in {}", path.display());
            let example = format!("Ana_{}.cpp", tasks[0].title);
            return Err(Error::new(problem).with_help(format!(
                "a class has a folder or a zip for each student, or files such as {example}; \
                for files such as Ana.cpp, use `castout grade`"
            )));
        }
        Ok(Self {
            students,
            left_out,
            _unpacked: archives,
            _renamed: renamed,
        })
    }
}

/// The titles of `tasks` and then of the other `known` ones, and all their names. A name that
/// several tasks have counts only for the one whose title it is.
fn catalogue<'a>(tasks: &'a [TaskNames], known: &[&'a str]) -> Result<(Vec<&'a str>, Catalogue)> {
    let mut names = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        let is_namesake = |other: &TaskNames| key(&other.title) == key(&task.title);
        if tasks[..index].iter().any(is_namesake) {
            let problem = format!("two tasks are called {}", task.title);
            return Err(Error::new(problem)
                .with_help("a source goes to a task by its name, so rename one, or give it once"));
        }
        let is_own = |name: &&String| {
            let mut others = tasks.iter().filter(|other| other.title != task.title);
            others.all(|other| {
                (other.others.iter().chain([&other.title])).all(|it| key(it) != key(name))
            })
        };
        let own = task.others.iter().filter(is_own).chain([&task.title]);
        names.extend(own.map(|name| (index, name.as_str())));
    }
    let mut titles: Vec<_> = tasks.iter().map(|task| task.title.as_str()).collect();
    for &title in known {
        if names.iter().all(|(_, name)| key(name) != key(title)) {
            names.push((titles.len(), title));
            titles.push(title);
        }
    }
    Ok((titles, Catalogue::new(names, tasks.len() == 1)))
}

struct Sorter<'a> {
    titles: Vec<&'a str>,
    /// How many of the tasks are graded.
    graded: usize,
    catalogue: &'a Catalogue,
    /// Where a source that ends in `.txt` gets its own extension back.
    renamed: &'a Path,
    /// By their keys.
    students: BTreeMap<String, Student>,
}

impl Sorter<'_> {
    /// Gives the sources to their students, and returns the rest.
    fn sort(&mut self, files: &[File]) -> Vec<LeftOut> {
        let rest: Vec<_> = (files.iter())
            .filter_map(|file| Some((file, self.take(file).err()?)))
            .collect();
        let leave_out = |(file, reason): (&File, _)| LeftOut {
            file: file.entry.shown.clone(),
            reason: self.mark_doubts(file, reason),
        };
        rest.into_iter().map(leave_out).collect()
    }

    fn take(&mut self, file: &File) -> Result<(), Reason> {
        let path = match &file.entry.kind {
            Kind::Source(path) => path,
            Kind::Unreadable(reason) => return Err(Reason::Work(reason.clone())),
            Kind::Project | Kind::BuildProduct => return Err(Reason::BuildProduct),
            _ => return Err(Reason::NotASource),
        };
        let task = self.only_task(file).map_err(Reason::Work)?;
        // A file that cannot be read stays, for grading to say why.
        let text = path.is_file().then(|| source::start_of(path).ok());
        let text = text.flatten();
        let code = text.as_deref().unwrap_or_default();
        if let Some(input) = file.foreign_input(code, task, self.catalogue) {
            return Err(Reason::Work(say::foreign_input(input)));
        }
        let source = Source::new(path, text, &file.entry.shown, self.renamed)
            .map_err(|error| Reason::Work(say::cannot_read(error)))?;
        let work = (self.work_of(file.part)).ok_or(Reason::Work(say::no_student()))?;
        let sources = &mut work[task].sources;
        if source.hash.is_some() && sources.iter().any(|other| other.hash == source.hash) {
            return Err(Reason::Copy);
        }
        sources.push(source);
        Ok(())
    }

    /// The one task that every name agrees on.
    fn only_task(&self, file: &File) -> Result<usize, Message> {
        let all = file.tasks();
        match Vec::from_iter(all.iter().filter(|&&task| file.may_be_for(task)))[..] {
            [&task] if task < self.graded => Ok(task),
            [&task] => Err(say::other_task(self.titles[task])),
            _ if all.is_empty() => Err(say::no_task()),
            _ => {
                let titles = all.iter().map(|&task| self.titles[task].into());
                Err(say::several_tasks(Message::join(titles, ", ")))
            }
        }
    }

    /// Marks as doubtful each missing piece of work that `file` could be, and returns the reason to
    /// report. A file that is no source is pointed out if it is the first hint of such work.
    fn mark_doubts(&mut self, file: &File, reason: Reason) -> Reason {
        let tasks = file.tasks();
        let Some(all) = self.work_of(file.part) else {
            return match reason {
                Reason::NotASource if !tasks.is_empty() => Reason::Work(say::not_a_source()),
                _ => reason,
            };
        };
        let has_nothing = all.iter().all(|work| work.sources.is_empty());
        let may_be_any =
            tasks.is_empty() && (file.is_source() || (has_nothing && reason == Reason::NotASource));
        let mut is_first_sign = false;
        for (task, work) in all.iter_mut().enumerate() {
            if let Kind::Unreadable(_) = file.entry.kind {
                if file.may_be_for(task) {
                    work.unreadable = Some(file.entry.shown.clone());
                }
            } else if work.sources.is_empty()
                && reason != Reason::Copy
                && (may_be_any || tasks.contains(&task))
            {
                is_first_sign |= !std::mem::replace(&mut work.is_in_doubt, true);
            }
        }
        match is_first_sign && !file.is_source() {
            true => Reason::Work(say::not_a_source()),
            false => reason,
        }
    }

    fn work_of(&mut self, part: &Part) -> Option<&mut Vec<Work>> {
        let owner = part.student.as_ref()?;
        let student = self.students.entry(owner.key.clone());
        let student = student.or_insert_with(|| Student {
            name: owner.name.clone(),
            work: vec![Work::default(); self.graded],
        });
        Some(&mut student.work)
    }
}

impl Source {
    fn new(path: &Path, text: Option<Vec<u8>>, shown: &str, renamed: &Path) -> io::Result<Self> {
        let proper = tree::as_source(path).unwrap_or_default();
        let mut path = path.to_owned();
        if let Some(text) = text.as_ref().filter(|_| proper != path) {
            path = (TempDir::new_in(renamed)?.keep()).join(proper.file_name().unwrap_or_default());
            fs::write(&path, text)?;
        }
        let extension = proper.extension().unwrap_or_default().as_encoded_bytes();
        let hash = text.map(|text| Sha256::digest([extension, b"/", &text].concat()).into());
        let shown = shown.to_owned();
        Ok(Self { path, shown, hash })
    }
}
