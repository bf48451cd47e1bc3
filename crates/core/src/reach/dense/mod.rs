//! The searches that keep an entry for every residue.
//!
//! A `sweep` finds the residues a level at a time, where a level is those that share a cost and a
//! length, and `expand` applies one move to one level. Where the levels turn out to be small,
//! `costs` starts again with `dijkstra`. Witnesses are a `tree` of links, which a forward search
//! can only choose after `ranking` the paths.

pub(super) mod bitset;
pub(super) mod costs;
pub(super) mod dijkstra;
pub(super) mod expand;
mod ranking;
pub(super) mod sweep;
pub(super) mod tree;
