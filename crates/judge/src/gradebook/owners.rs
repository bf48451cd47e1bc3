//! Telling whose work each part of a class's folder is.

use std::collections::HashSet;
use std::mem::discriminant;

use super::catalogue::{Catalogue, Tasks};
use super::names::{Name, is_generic, key, without_copy_number};
use super::tree::{Entry, Kind};

/// Moodle names a submission `Ana Pop_123_assignsubmission_file_`, and may add a file's name.
const MOODLE: &str = "_assignsubmission_";

/// An entry, all of which belongs to one student or to none.
pub struct Part<'a> {
    pub entry: &'a Entry,
    pub student: Option<Student>,
    /// The tasks that its own name and each folder above it mention.
    pub tasks: Vec<Tasks>,
    /// Whether nothing in its name could be the name of any task.
    pub is_generic: bool,
    /// The name as it was written, which separates two students with like names.
    full_name: Option<&'a str>,
}

#[derive(Clone)]
pub struct Student {
    pub name: String,
    /// The same for all of a student's parts.
    pub key: String,
}

impl Student {
    fn new(name: &str) -> Self {
        let key = Some(key(name)).filter(|key| !key.is_empty());
        Self {
            name: name.to_owned(),
            key: key.unwrap_or_else(|| name.to_owned()),
        }
    }
}

/// Divides the `entries` of a class among its students. `class` is the name of the class's folder
/// or zip.
pub fn divide<'a>(entries: &[&'a Entry], class: &str, catalogue: &Catalogue) -> Vec<Part<'a>> {
    let parts = parts(entries, &[], catalogue);
    let owned = || parts.iter().filter(|part| part.student.is_some());
    let is_folder = |part: &Part| part.tasks.is_empty() && !part.entry.children().is_empty();
    if students(owned()) != 1 || !owned().all(is_folder) {
        return parts;
    }
    // The only folder either wraps the class, or is its only student.
    let children: Vec<_> = owned().flat_map(|part| part.entry.children()).collect();
    let mut inner = divide(&children, class, catalogue);
    let is_classmate = |part: &&Part| {
        let is_a_task = |student: &Student| {
            let name = Name::new(&student.name);
            (catalogue.mentions(&name).first()).is_some_and(|task| name.owner(Some(task)).is_none())
        };
        (part.student.as_ref()).is_some_and(|own| !is_a_task(own) && !is_generic(&own.name, ""))
            && !part.handed_in(catalogue).is_empty()
    };
    let classmates = students(inner.iter().filter(is_classmate));
    let is_unowned = |part: &&Part| part.student.is_none() && part.entry.has_work();
    let has_class_name = owned().any(|part| key(&part.entry.title) == key(class));
    if classmates <= inner.iter().filter(is_unowned).count() || (classmates < 2 && !has_class_name)
    {
        return parts;
    }
    inner.extend(parts.into_iter().filter(|part| part.student.is_none()));
    inner
}

fn students<'a, 'b: 'a>(parts: impl Iterator<Item = &'a Part<'b>>) -> usize {
    let keys = parts.filter_map(|part| Some(&part.student.as_ref()?.key));
    keys.collect::<HashSet<_>>().len()
}

/// The parts of one folder, whose path names the tasks `above`.
fn parts<'a>(entries: &[&'a Entry], above: &[Tasks], catalogue: &Catalogue) -> Vec<Part<'a>> {
    let splits: Vec<_> = (entries.iter())
        .map(|entry| split(entry, catalogue))
        .collect();
    let (mut own, mut deeper) = (Vec::new(), Vec::new());
    for (&entry, split) in entries.iter().zip(&splits) {
        let mut tasks = catalogue.named(&entry.title, "", false);
        let path = |tasks: &Tasks| -> Vec<_> {
            let all = above.iter().chain([tasks]);
            all.filter(|tasks| !tasks.is_empty()).cloned().collect()
        };
        if is_assignment(entry, split.as_ref()) {
            let children: Vec<_> = entry.children().iter().collect();
            let inner = parts(&children, &path(&tasks), catalogue);
            if inner.iter().any(|part| part.student.is_some()) {
                deeper.extend(inner);
                continue;
            }
        }
        let is_paired = |split: &Split| splits.iter().flatten().any(|it| split.pairs_with(it));
        let mut has_no_hint = false;
        let (student, full_name) = match (entry.title.split_once(MOODLE), &entry.kind, split) {
            (Some((full_name, rest)), ..) => {
                let name = (full_name.rsplit_once('_')).map_or(full_name, |(name, _)| name);
                let file = rest.trim_start_matches("file");
                tasks = catalogue.named(file, name, true);
                has_no_hint = is_generic(file, name);
                (Some(name), Some(full_name))
            }
            (_, Kind::Project | Kind::BuildProduct | Kind::Other, _) => (None, None),
            // `Ana_sum.cpp`
            (_, Kind::Source(_), Some(split)) => (split.owner, None),
            // `sum/Ana.cpp`
            (_, Kind::Source(_), None) if !above.is_empty() && tasks.is_empty() => {
                (Name::new(&entry.title).owner(None), None)
            }
            (_, Kind::Source(_), None) => (None, None),
            // `sum/main.cpp`
            (.., Some(Split { owner: None, .. })) if !is_namesake_of_task(entry, catalogue) => {
                (None, None)
            }
            // `Ana_sum.zip`
            (.., Some(split)) if split.is_suffix || is_paired(split) => (split.owner, None),
            // `sum/bin` and `sum/v2`
            _ if !above.is_empty()
                && (!entry.has_work() || Name::new(&entry.title).owner(None).is_none()) =>
            {
                (None, None)
            }
            // The whole title is a student's name, whatever it contains.
            (_, kind, _) => {
                tasks.clear();
                let name = match kind {
                    Kind::Folder(_) => &entry.title,
                    _ => without_copy_number(&entry.title),
                };
                has_no_hint = !Name::new(name).may_end_in_task()
                    && !splits.iter().flatten().any(|split| split.is_like(name));
                (Some(name), Some(name))
            }
        };
        own.push(Part {
            entry,
            student: student.map(Student::new),
            tasks: path(&tasks),
            is_generic: has_no_hint,
            full_name,
        });
    }
    separate_namesakes(&mut own, catalogue);
    own.extend(deeper);
    own
}

/// Whether it may hold the work of many: a task's folder, or a download from Moodle.
fn is_assignment(entry: &Entry, split: Option<&Split>) -> bool {
    !entry.title.contains(MOODLE)
        && (split.is_some_and(|split| split.owner.is_none())
            || (entry.children().iter()).any(|child| child.title.contains(MOODLE)))
}

/// Whether a task's name is here a student's, as when Max hands in `Max/max.cpp`.
fn is_namesake_of_task(entry: &Entry, catalogue: &Catalogue) -> bool {
    let names_a_task = |child: &Entry| !catalogue.named(&child.title, "", false).is_empty();
    entry.title.starts_with(char::is_uppercase)
        && matches!(&entry.kind, Kind::Folder(children) if children.iter().all(names_a_task))
}

/// A title split into a task and perhaps a student. It mentions one task, and the work below it is
/// for that task.
struct Split<'a> {
    task: usize,
    owner: Option<&'a str>,
    is_suffix: bool,
}

impl Split<'_> {
    /// Whether two titles have the same student and different tasks, like `Ana Suma` and `Ana
    /// Cosulete`. The task is then no surname.
    fn pairs_with(&self, other: &Self) -> bool {
        self.task != other.task && self.owner.map(key) == other.owner.map(key)
    }

    /// Whether `title` is this student's name with another suffix, as `ana_maxim` is for
    /// `ana_suma`.
    fn is_like(&self, title: &str) -> bool {
        let rest = self.owner.and_then(|owner| title.strip_prefix(owner));
        self.is_suffix && rest.is_some_and(|rest| rest.starts_with([' ', '_', '-']))
    }
}

fn split<'a>(entry: &'a Entry, catalogue: &Catalogue) -> Option<Split<'a>> {
    let name = Name::new(&entry.title);
    let mentions = catalogue.mentions(&name);
    let mention = mentions.first()?;
    let owner = name.owner(Some(mention));
    // A task's folder stays one even if a few of its sources are for other tasks.
    let is_foreign = |child: &&Entry| {
        let tasks = tasks_under(child, catalogue);
        tasks.iter().any(|&task| task != mention.task)
    };
    let work = || entry.children().iter().filter(|child| child.has_work());
    let foreign = work().filter(is_foreign).count();
    let fits = foreign == 0 || (owner.is_none() && 2 * foreign < work().count());
    (fits && mentions.iter().all(|other| other.task == mention.task)).then(|| Split {
        task: mention.task,
        owner,
        is_suffix: name.has_as_suffix(mention),
    })
}

/// The tasks that are named by its title, or by any work below it.
fn tasks_under(entry: &Entry, catalogue: &Catalogue) -> Tasks {
    let mut tasks = catalogue.named(&entry.title, "", false);
    for child in entry.children().iter().filter(|child| child.has_work()) {
        tasks.extend(tasks_under(child, catalogue));
    }
    tasks
}

impl Part<'_> {
    /// The tasks that it seems to have work for.
    fn handed_in(&self, catalogue: &Catalogue) -> Tasks {
        let mut tasks = tasks_under(self.entry, catalogue);
        tasks.extend(self.tasks.iter().flatten());
        if catalogue.has_one_task && self.is_generic && self.has_generic_source(self.entry) {
            tasks.insert(0);
        }
        tasks
    }

    fn has_generic_source(&self, entry: &Entry) -> bool {
        matches!(entry.kind, Kind::Source(_))
            || entry.children().iter().any(|child| {
                is_generic(&child.title, self.student_name()) && self.has_generic_source(child)
            })
    }

    pub fn student_name(&self) -> &str {
        self.student.as_ref().map_or("", |student| &student.name)
    }
}

/// Two folders, two zips or two Moodle submissions with like names belong to two students if both
/// have work for the same task.
fn separate_namesakes(parts: &mut [Part], catalogue: &Catalogue) {
    let are_namesakes = |first: &Part, second: &Part| {
        let [one, other] = [first, second].map(|part| part.student.as_ref().map(|own| &own.key));
        let form = |Part { entry, .. }: &Part| {
            (!entry.title.contains(MOODLE)).then(|| discriminant(&entry.kind))
        };
        one == other
            && form(first) == form(second)
            && second.full_name.is_some()
            && first.full_name != second.full_name
            && !(first.handed_in(catalogue)).is_disjoint(&second.handed_in(catalogue))
    };
    let full_names: Vec<_> = (parts.iter())
        .map(|part| {
            let has_namesake = |_: &&str| parts.iter().any(|other| are_namesakes(part, other));
            part.full_name.filter(has_namesake)
        })
        .collect();
    for (part, full_name) in parts.iter_mut().zip(full_names) {
        if let Some(name) = full_name {
            let (name, key) = (name.to_owned(), name.to_owned());
            part.student = Some(Student { name, key });
        }
    }
}
