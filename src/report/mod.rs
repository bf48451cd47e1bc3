//! Results as text, JSON and spreadsheets.

pub mod cause;
pub mod csv;
pub mod grade;
pub mod gradebook;
pub mod printer;
pub mod replay;
pub mod rows;
pub mod stress;
pub mod workbook;
