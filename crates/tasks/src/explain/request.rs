//! What a task is asked to explain.

use std::ops::Range;

use castout_core::Options;

use super::page::Page;
use crate::{Input, Locale};

pub(crate) struct Request<'a> {
    pub input: &'a Input,
    /// The queries to explain, from 0. Never empty.
    pub queries: Range<usize>,
    /// Whether the user chose the one query.
    pub is_chosen: bool,
    pub locale: Locale,
    pub options: &'a Options,
}

pub(crate) type Explainer = fn(&Request, &mut Page) -> castout_core::Result<()>;
