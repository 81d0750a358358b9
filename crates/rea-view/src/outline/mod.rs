//! Outlines: any view as one tree of records with flat fields, so that one method of drafting and grading serves all.
//!
//! A bundle's Python (`rea_checks/outline.py`) mirrors this, and the two must agree. Nothing here guesses. What has to be
//! guessed about a file, such as which elements are records, is settled when a check is drafted and kept in its [`Reading`].

mod build;
mod documents;
mod markup;
mod reading;
mod record;
mod settings;

pub use self::reading::{Link, Reading};
pub use self::record::{PIXELS, Record};
pub use self::settings::setting_of;
