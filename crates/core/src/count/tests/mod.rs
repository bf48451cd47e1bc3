mod general;
mod methods;
mod questions;
