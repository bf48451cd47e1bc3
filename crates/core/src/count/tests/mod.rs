mod methods;
mod questions;
