//! Sorting a class's sources by student and task.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::names::{Catalogue, Tasks, key};
use super::owners::{self, Part};
use super::tree::{self, Entry, Kind};
use crate::messages::{Message, gradebook as say};
use crate::package::archive::Archives;
use crate::program::source;
use crate::{Error, Result, package};

/// What was handed in. Its files last as long as it does.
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
}

#[derive(Clone)]
pub(super) struct Source {
    pub path: PathBuf,
    pub shown: String,
    /// Of its extension and text, if that can be read.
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
    /// Reads the folder or zip at `path`, but for the files and folders to `pass_over`.
    pub fn read(path: &Path, tasks: &[TaskNames], pass_over: &[&Path]) -> Result<Self> {
        let catalogue = catalogue(tasks)?;
        let mut archives = Archives::default();
        let entries = tree::read(path, pass_over, &mut archives)?;
        let renamed = TempDir::with_prefix("castout-")
            .map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
        let mut sorter = Sorter {
            tasks,
            catalogue: &catalogue,
            renamed: renamed.path(),
            students: BTreeMap::new(),
            left_out: Vec::new(),
        };
        let entries: Vec<_> = entries.iter().collect();
        let parts = owners::divide(&entries, &package::name_of(path), &catalogue);
        // A folder spells its student's name best, and gives a row even if it is empty.
        for part in (parts.iter()).filter(|part| matches!(part.entry.kind, Kind::Folder(_))) {
            sorter.work_of(part);
        }
        for part in &parts {
            sorter.take(part, part.entry, &part.tasks);
        }
        let mut students: Vec<_> = sorter.students.into_iter().collect();
        let spaced = |name: &str| {
            name.split([' ', '_'])
                .map(key)
                .collect::<Vec<_>>()
                .join(" ")
        };
        students
            .sort_by(|a, b| alphanumeric_sort::compare_str(spaced(&a.1.name), spaced(&b.1.name)));
        if students.is_empty() {
            let problem = format!("there is no student's work in {}", path.display());
            let example = format!("Ana_{}.cpp", tasks[0].title);
            return Err(Error::new(problem).with_help(format!(
                "a class has a folder or a zip for each student, or files such as {example}"
            )));
        }
        Ok(Self {
            students: students.into_iter().map(|(_, student)| student).collect(),
            left_out: sorter.left_out,
            _unpacked: archives,
            _renamed: renamed,
        })
    }
}

/// A name that several tasks have counts only for the one whose title it is.
fn catalogue(tasks: &[TaskNames]) -> Result<Catalogue> {
    let mut names = Vec::new();
    for (index, task) in tasks.iter().enumerate() {
        if tasks[..index]
            .iter()
            .any(|other| key(&other.title) == key(&task.title))
        {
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
    Ok(Catalogue::new(names))
}

struct Sorter<'a> {
    tasks: &'a [TaskNames],
    catalogue: &'a Catalogue,
    /// Where a source that ends in `.txt` gets its own extension back.
    renamed: &'a Path,
    /// By their keys.
    students: BTreeMap<String, Student>,
    left_out: Vec<LeftOut>,
}

impl Sorter<'_> {
    /// Takes an entry of `part`. Each name on its path that has any tasks is in `named`.
    fn take(&mut self, part: &Part, entry: &Entry, named: &[Tasks]) {
        self.work_of(part);
        let reason = match &entry.kind {
            Kind::Folder(children) | Kind::Zip(children) => {
                return self.take_folder(part, children, named);
            }
            Kind::Source(path) => match self.take_source(part, path, &entry.shown, named) {
                Ok(()) => return,
                Err(reason) => reason,
            },
            Kind::Unreadable(reason) => {
                for (task, work) in self.work_of(part).into_iter().flatten().enumerate() {
                    if named.iter().all(|tasks| tasks.contains(&task)) {
                        work.unreadable = Some(entry.shown.clone());
                    }
                }
                Reason::Work(reason.clone())
            }
            Kind::Project | Kind::BuildProduct => Reason::BuildProduct,
            Kind::Other => Reason::NotASource,
        };
        let file = entry.shown.clone();
        self.left_out.push(LeftOut { file, reason });
    }

    fn take_folder(&mut self, part: &Part, children: &[Entry], named: &[Tasks]) {
        let student = part.student.as_ref().map_or("", |student| &student.name);
        let catalogue = self.catalogue;
        let tasks_of = |child: &Entry| {
            let is_file = matches!(child.kind, Kind::Source(_) | Kind::Project);
            catalogue.named(&child.title, student, is_file)
        };
        let projects = children
            .iter()
            .filter(|child| matches!(child.kind, Kind::Project));
        let of_projects: Tasks = projects.flat_map(tasks_of).collect();
        for child in children {
            let mut tasks = tasks_of(child);
            if tasks.is_empty() && named.is_empty() && child.title.eq_ignore_ascii_case("main") {
                tasks.clone_from(&of_projects);
            }
            let mut named = named.to_vec();
            named.extend((!tasks.is_empty()).then_some(tasks));
            self.take(part, child, &named);
        }
    }

    fn take_source(
        &mut self,
        part: &Part,
        path: &Path,
        shown: &str,
        named: &[Tasks],
    ) -> Result<(), Reason> {
        let task = self.only_task(named).map_err(Reason::Work)?;
        let source = Source::new(path, shown, self.renamed)
            .map_err(|error| Reason::Work(say::cannot_read(error)))?;
        let work = self.work_of(part).ok_or(Reason::Work(say::no_student()))?;
        let sources = &mut work[task].sources;
        if source.hash.is_some() && sources.iter().any(|other| other.hash == source.hash) {
            return Err(Reason::Copy);
        }
        sources.push(source);
        Ok(())
    }

    /// The one task that every name agrees on.
    fn only_task(&self, named: &[Tasks]) -> Result<usize, Message> {
        let all: Tasks = named.iter().flatten().copied().collect();
        let is_agreed = |task: &&usize| named.iter().all(|tasks| tasks.contains(task));
        match all.iter().filter(is_agreed).collect::<Vec<_>>()[..] {
            [&task] => Ok(task),
            _ if all.is_empty() => Err(say::no_task()),
            _ => {
                let titles = all
                    .iter()
                    .map(|&task| self.tasks[task].title.as_str().into());
                Err(say::several_tasks(Message::join(titles, ", ")))
            }
        }
    }

    fn work_of(&mut self, part: &Part) -> Option<&mut Vec<Work>> {
        let owner = part.student.as_ref()?;
        let student = self
            .students
            .entry(owner.key.clone())
            .or_insert_with(|| Student {
                name: owner.name.clone(),
                work: vec![Work::default(); self.tasks.len()],
            });
        Some(&mut student.work)
    }
}

impl Source {
    /// A file that cannot be read stays, for grading to say why.
    fn new(path: &Path, shown: &str, renamed: &Path) -> std::io::Result<Self> {
        let proper = tree::as_source(path).unwrap_or_default();
        let text = path
            .is_file()
            .then(|| source::start_of(path).ok())
            .flatten();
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
