//! What the tasks write their explanations with.

mod bars;
pub(crate) mod html;
mod page;
mod request;
pub(crate) mod svg;
mod text;
pub(crate) mod words;

pub(crate) use bars::Bars;
pub(crate) use page::Page;
pub(crate) use request::{Explainer, Request};
