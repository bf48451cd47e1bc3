//! Partition refinement, with a way to undo it.

use crate::Result;
use crate::memory::{try_filled, try_with_capacity};

/// A partition of the items 0..n. Refining takes time only for the items that are listed.
#[derive(Clone, Debug)]
pub(super) struct Partition {
    group_of: Vec<u32>,
    /// In order of creation, with room for one group an item.
    groups: Vec<Group>,
    alone: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Group {
    size: u32,
    /// The group that this one was cut from.
    parent: u32,
    /// How many of its members the current refinement lists. It is 0 between refinements.
    marked: u32,
    /// Where those members go.
    destination: u32,
}

impl Partition {
    pub const BYTES_PER_ITEM: f64 = (size_of::<u32>() + size_of::<Group>()) as f64;

    /// All items in one group, or no group if there are no items.
    pub fn new(items: u32) -> Result<Self> {
        let mut groups = try_with_capacity(items as usize)?;
        groups.extend((items > 0).then_some(Group {
            size: items,
            ..Group::default()
        }));
        Ok(Self {
            group_of: try_filled(0, items as usize)?,
            groups,
            alone: usize::from(items == 1),
        })
    }

    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    pub fn group_of(&self, item: usize) -> usize {
        self.group_of[item] as usize
    }

    /// Whether the item has a group to itself, so that no refinement concerns it any more.
    pub fn is_alone(&self, item: u32) -> bool {
        self.groups[self.group_of(item as usize)].size == 1
    }

    /// How many items still share a group.
    pub fn undecided(&self) -> usize {
        self.group_of.len() - self.alone
    }

    /// Separates the items of both lists, all distinct, from the other members of their groups.
    pub fn refine(&mut self, lists: [&[u32]; 2]) {
        for items in lists {
            for &item in items {
                self.groups[self.group_of[item as usize] as usize].marked += 1;
            }
        }
        for items in lists {
            for &item in items {
                let old = self.group_of[item as usize];
                if self.groups[old as usize].marked != 0 {
                    self.cut(old);
                }
                self.group_of[item as usize] = self.groups[old as usize].destination;
            }
        }
    }

    /// Makes a new group for the marked members of a group, unless they are all of it.
    fn cut(&mut self, old: u32) {
        let new = self.groups.len() as u32;
        let group = &mut self.groups[old as usize];
        let marked = std::mem::take(&mut group.marked);
        if marked == group.size {
            group.destination = old;
            return;
        }
        group.destination = new;
        group.size -= marked;
        self.alone += usize::from(group.size == 1) + usize::from(marked == 1);
        self.groups.push(Group {
            size: marked,
            parent: old,
            ..Group::default()
        });
    }

    /// Goes back to the moment when there were `count` groups.
    pub fn undo_to(&mut self, count: usize) {
        // A parent is older than its child, so it already knows its own surviving ancestor.
        for index in 0..self.groups.len() {
            let Group { size, parent, .. } = self.groups[index];
            if index < count {
                self.groups[index].destination = index as u32;
            } else {
                let ancestor = self.groups[parent as usize].destination;
                self.groups[index].destination = ancestor;
                self.groups[ancestor as usize].size += size;
            }
        }
        for group in &mut self.group_of {
            *group = self.groups[*group as usize].destination;
        }
        self.groups.truncate(count);
        self.alone = self.groups.iter().filter(|group| group.size == 1).count();
    }
}
