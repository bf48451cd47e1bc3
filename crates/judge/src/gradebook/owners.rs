//! Telling whose work each part of a class's folder is.

use std::collections::HashSet;
use std::mem::discriminant;

use super::names::{Catalogue, Name, Tasks, key, without_copy_number};
use super::tree::{Entry, Kind};

/// Moodle names a submission `Ana Pop_123_assignsubmission_file_`, and may add a file's name.
const MOODLE: &str = "_assignsubmission_";

/// An entry, all of which belongs to one student or to none.
pub struct Part<'a> {
    pub entry: &'a Entry,
    pub student: Option<Student>,
    /// What its own name and the folders above it say.
    pub tasks: Vec<Tasks>,
    /// The name that would tell it from a namesake's.
    full_name: Option<String>,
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

/// Divides the `entries` of the class that is called `class`.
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
        part.student.as_ref().is_some_and(|own| !is_a_task(own))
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
        let title = entry.title.as_str();
        let named = |text: &str| catalogue.named(text, "", false);
        let with = |tasks: Tasks| -> Vec<_> {
            let all = above.iter().cloned().chain([tasks]);
            all.filter(|tasks| !tasks.is_empty()).collect()
        };
        let part = |student: Option<&str>, tasks, full_name: Option<&str>| Part {
            entry,
            student: student.map(Student::new),
            tasks: with(tasks),
            full_name: full_name.map(str::to_owned),
        };
        let children: Vec<_> = entry.children().iter().collect();
        let below = || parts(&children, &with(named(title)), catalogue);

        if let Some((full_name, rest)) = title.split_once(MOODLE) {
            let name = full_name
                .rsplit_once('_')
                .map_or(full_name, |(name, _)| name);
            let rest = rest.strip_prefix("file").unwrap_or(rest);
            let tasks = catalogue.named(rest, name, true);
            own.push(part(Some(name), tasks, Some(full_name)));
            continue;
        }
        if children.iter().any(|child| child.title.contains(MOODLE)) {
            deeper.extend(below());
            continue;
        }
        own.push(match (&entry.kind, split) {
            (Kind::Project | Kind::BuildProduct | Kind::Other, _) => part(None, Tasks::new(), None),
            (Kind::Source(_), Some(split)) => part(split.owner, named(title), None),
            (Kind::Source(_), None) => {
                let is_ours = !above.is_empty() && named(title).is_empty();
                let owner = Name::new(title).owner(None).filter(|_| is_ours);
                part(owner, named(title), None)
            }
            (_, Some(Split { owner: None, .. })) => {
                let inner = below();
                let names_itself = |child: &&Entry| !named(&child.title).is_empty();
                if inner.iter().any(|part| part.student.is_some()) {
                    deeper.extend(inner);
                    continue;
                } else if title.starts_with(char::is_uppercase)
                    && children.iter().all(names_itself)
                    && matches!(entry.kind, Kind::Folder(_))
                {
                    // Max has handed in only `max.cpp`.
                    part(Some(title), Tasks::new(), None)
                } else {
                    part(None, named(title), None)
                }
            }
            (_, Some(split))
                if split.is_suffix || splits.iter().flatten().any(|it| split.pairs_with(it)) =>
            {
                part(split.owner, named(title), None)
            }
            // A task's folder may be a project, with folders that are no students'.
            _ if !above.is_empty()
                && (!entry.has_work() || Name::new(title).owner(None).is_none()) =>
            {
                part(None, Tasks::new(), None)
            }
            (Kind::Folder(_), _) => part(Some(title), Tasks::new(), Some(title)),
            _ => {
                let name = Some(without_copy_number(title));
                part(name, Tasks::new(), name)
            }
        });
    }
    separate_namesakes(&mut own, catalogue);
    own.extend(deeper);
    own
}

/// A title that names one task, with nothing below it that names another.
struct Split<'a> {
    task: usize,
    owner: Option<&'a str>,
    is_suffix: bool,
}

impl Split<'_> {
    /// Whether they are like `Ana Suma` and `Ana Cosulete`, so that neither is a person's name.
    fn pairs_with(&self, other: &Self) -> bool {
        self.task != other.task && self.owner.map(key) == other.owner.map(key)
    }
}

fn split<'a>(entry: &'a Entry, catalogue: &Catalogue) -> Option<Split<'a>> {
    let name = Name::new(&entry.title);
    let mentions = catalogue.mentions(&name);
    let mention = mentions.first()?;
    let owner = name.owner(Some(mention));
    // One stray source does not make a student of a task's folder.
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
    fn handed_in(&self, catalogue: &Catalogue) -> Tasks {
        let mut tasks = tasks_under(self.entry, catalogue);
        tasks.extend(self.tasks.iter().flatten());
        tasks
    }
}

/// Two folders or two zips with like names are two students if both have the same task.
fn separate_namesakes(parts: &mut [Part], catalogue: &Catalogue) {
    let are_namesakes = |first: &Part, second: &Part| {
        let [one, other] = [first, second].map(|part| part.student.as_ref().map(|own| &own.key));
        one == other
            && discriminant(&first.entry.kind) == discriminant(&second.entry.kind)
            && second.full_name.is_some()
            && first.full_name != second.full_name
            && !(first.handed_in(catalogue)).is_disjoint(&second.handed_in(catalogue))
    };
    let full_names: Vec<_> = (parts.iter())
        .map(|part| {
            let has_namesake = |_: &String| parts.iter().any(|other| are_namesakes(part, other));
            part.full_name.clone().filter(has_namesake)
        })
        .collect();
    for (part, full_name) in parts.iter_mut().zip(full_names) {
        if let Some(name) = full_name {
            let key = name.clone();
            part.student = Some(Student { name, key });
        }
    }
}
