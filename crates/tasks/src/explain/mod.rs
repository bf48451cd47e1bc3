//! What the tasks write their explanations with.

mod bars;
mod page;
mod request;
pub(crate) mod svg;
pub(crate) mod words;

pub(crate) use bars::Bars;
pub(crate) use page::Page;
pub(crate) use request::{Explainer, Request};
