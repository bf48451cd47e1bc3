pub(super) mod common;
mod generating;
mod listing;
mod methods;
mod open_ended;
mod questions;
mod walk;
