//! Results as text, JSON and spreadsheets.

pub mod grade;
pub mod rows;
pub mod shell;
