//! Results as text, JSON and spreadsheets.

pub mod cause;
pub mod grade;
pub mod gradebook;
pub mod page;
pub mod replay;
pub mod rows;
pub mod shell;
pub mod stress;
pub mod workbook;
