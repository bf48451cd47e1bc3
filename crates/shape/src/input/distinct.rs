//! Whether values, or tuples of them, all differ.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::RandomState;

use super::check::Fault;
use super::table::Input;
use crate::model::{Component, LevelId, Path};

impl Input {
    pub(super) fn check_distinct(
        &self,
        tuples: &[(LevelId, Vec<Component>)],
        scope: (LevelId, &Path),
    ) -> Result<(), Fault> {
        // Only hashes are kept. When one comes again, the earlier tuples are searched.
        let (hasher, mut hashes) = (RandomState::default(), HashSet::default());
        self.try_keys(tuples, scope, &mut |index, path, key| {
            if hashes.insert(hasher.hash_one(&key)) {
                return Ok(());
            }
            let mut stop_at_copy = |index, path: &Path, other| match other == key {
                true => Err((index, *path)),
                false => Ok(()),
            };
            let first = self.try_keys(tuples, scope, &mut stop_at_copy);
            let Some((earlier, at)) = first.err().filter(|&first| first != (index, *path)) else {
                return Ok(());
            };
            let (first, _) = self.tuple(&tuples[earlier], scope.0, &at);
            let (second, value) = self.tuple(&tuples[index], scope.0, path);
            Err((format!("{first} and {second} are equal"), value))
        })
    }

    /// Visits each tuple in a row, with its index in `tuples`, until one gives an error.
    fn try_keys<E>(
        &self,
        tuples: &[(LevelId, Vec<Component>)],
        scope: (LevelId, &Path),
        visit: &mut impl FnMut(usize, &Path, (i128, Vec<i128>)) -> Result<(), E>,
    ) -> Result<(), E> {
        (tuples.iter().enumerate()).try_for_each(|(index, (level, components))| {
            self.try_rows_within(*level, scope, &mut |path| {
                (self.key(components, path)).map_or(Ok(()), |key| visit(index, path, key))
            })
        })
    }

    /// A key that two tuples share exactly when they are equal, or `None` if a component is absent.
    /// Its first number stands apart, so that a single value needs no allocation.
    pub(crate) fn key(&self, components: &[Component], path: &Path) -> Option<(i128, Vec<i128>)> {
        let (mut first, mut rest) = (None, Vec::new());
        let mut push = |number| match first {
            None => first = Some(number),
            Some(_) => rest.push(number),
        };
        for component in components {
            match component {
                Component::Number(value) => push(self.evaluate(value, path).ok()?),
                Component::Word(level) => {
                    let letters = &self.table(*level, path)?.columns[0];
                    push(letters.len() as i128);
                    letters.iter().copied().for_each(&mut push);
                }
            }
        }
        Some((first?, rest))
    }

    /// A tuple's name in a message about a row of `scope`, and its first value.
    fn tuple(
        &self,
        (level, components): &(LevelId, Vec<Component>),
        scope: LevelId,
        path: &Path,
    ) -> Fault {
        let locate = |component: &Component| match component {
            Component::Number(value) => value
                .nodes()
                .into_iter()
                .find_map(|node| self.locate(node, path).ok()),
            // A word's length is the variable before its letter.
            Component::Word(level) => Some((self.shape.levels[*level].variables[0] - 1, *path)),
        };
        let values: Vec<_> = components.iter().filter_map(locate).collect();
        let label = |(id, path): &(_, Path)| self.label(*id, path).replace('|', "");
        let name = match &Vec::from_iter(values.iter().map(label))[..] {
            [only] => only.clone(),
            labels => format!("({})", labels.join(", ")),
        };
        let name = match self.case(*level, path) {
            Some(case) if self.case(scope, path).as_ref() != Some(&case) => {
                format!("{name} of {case}")
            }
            _ => name,
        };
        (name, values.first().copied())
    }
}
