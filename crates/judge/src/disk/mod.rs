//! Reading the folders and zips that users hand in, be they tasks or a class's work.

pub mod build_products;
pub mod listing;
pub mod unzip;
