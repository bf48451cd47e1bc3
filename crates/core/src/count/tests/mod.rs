pub(super) mod common;
mod methods;
mod open_ended;
mod questions;
