//! Which task each file is for, to judge by its path and by the input file that it opens.

use std::collections::HashSet;

use super::catalogue::{Catalogue, Tasks};
use super::names::is_generic;
use super::owners::Part;
use super::tree::{Entry, Kind};

/// What people call an input file whatever the task.
const GENERIC_INPUTS: [&str; 6] = ["in", "input", "date", "data", "file", "fisier"];

pub struct File<'a> {
    pub part: &'a Part<'a>,
    pub entry: &'a Entry,
    /// For each name on its path that mentions any tasks, those tasks.
    pub named: Vec<Tasks>,
    /// Whether its path has only generic names, such as `main`, and nothing that could be the name
    /// of any task.
    is_generic: bool,
}

/// All the files of `parts`. If only one task is graded, a generic source such as `Ana/main.cpp` is
/// taken to be for it, unless Ana has another source that names the task.
pub fn list<'a>(parts: &'a [Part], catalogue: &Catalogue) -> Vec<File<'a>> {
    let mut files = Vec::new();
    for part in parts {
        let top = File {
            part,
            entry: part.entry,
            named: part.tasks.clone(),
            is_generic: part.is_generic && part.tasks.is_empty(),
        };
        top.expand(catalogue, &mut files);
    }
    if catalogue.has_one_task {
        let owner = |file: &File<'a>| file.part.student.as_ref().map(|student| &student.key);
        let names_it = |file: &&File| file.is_source() && file.tasks().contains(&0);
        let have_named_source: HashSet<_> = files.iter().filter(names_it).map(owner).collect();
        for file in &mut files {
            if file.is_source() && file.is_generic && !have_named_source.contains(&owner(file)) {
                file.named.push([0].into());
            }
        }
    }
    files
}

impl<'a> File<'a> {
    pub fn is_source(&self) -> bool {
        matches!(self.entry.kind, Kind::Source(_))
    }

    /// Every task that its path names.
    pub fn tasks(&self) -> Tasks {
        self.named.iter().flatten().copied().collect()
    }

    /// Whether every name on its path that mentions tasks mentions `task`.
    pub fn may_be_for(&self, task: usize) -> bool {
        self.named.iter().all(|tasks| tasks.contains(&task))
    }

    /// The input file that shows a source to be for another task than `task`, as when `sum2.cpp` or
    /// `main.cpp` opens `sum2.in`.
    pub fn foreign_input(&self, text: &[u8], task: usize, catalogue: &Catalogue) -> Option<String> {
        let text = String::from_utf8_lossy(text);
        let quoted = text.split(['"', '\'']);
        let mut stems: Vec<_> = quoted.filter_map(|it| it.strip_suffix(".in")).collect();
        stems.retain(|stem| stem.chars().all(char::is_alphanumeric));
        let is_foreign = |stem: &&&str| {
            let as_task = Catalogue::new([(0, **stem)], true);
            !GENERIC_INPUTS.contains(stem)
                && !is_generic(stem, self.part.student_name())
                && (self.is_generic || !as_task.named(&self.entry.shown, "", false).is_empty())
        };
        let has_own = (stems.iter()).any(|stem| catalogue.begins_name_of(task, stem));
        let stem = stems.iter().find(is_foreign).filter(|_| !has_own)?;
        Some(format!("{stem}.in"))
    }

    /// Adds it to `files`, or what is in it if it is a folder or a zip.
    fn expand(self, catalogue: &Catalogue, files: &mut Vec<Self>) {
        let (Kind::Folder(children) | Kind::Zip(children)) = &self.entry.kind else {
            return files.push(self);
        };
        let student = self.part.student_name();
        let tasks_of = |child: &Entry| {
            let is_file = matches!(child.kind, Kind::Source(_) | Kind::Project);
            catalogue.named(&child.title, student, is_file)
        };
        let projects = || (children.iter()).filter(|child| matches!(child.kind, Kind::Project));
        for entry in children {
            let mut tasks = tasks_of(entry);
            let mut titles = vec![&entry.title];
            if tasks.is_empty() && self.named.is_empty() && entry.title.eq_ignore_ascii_case("main")
            {
                tasks.extend(projects().flat_map(tasks_of));
                titles.extend(projects().map(|project| &project.title));
            }
            let is_generic = self.is_generic
                && tasks.is_empty()
                && titles.iter().all(|title| is_generic(title, student));
            let mut named = self.named.clone();
            named.extend((!tasks.is_empty()).then_some(tasks));
            let child = Self {
                entry,
                named,
                is_generic,
                ..self
            };
            child.expand(catalogue, files);
        }
    }
}
