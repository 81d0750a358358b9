//! The changes in a document, in the words of someone who has it open.
//!
//! This module only words what a [`Compared`](crate::Compared) found. It pairs no records and reads no view.

mod cells;
mod copies;
mod edit;
mod fields;
mod grid;
mod looks;
mod names;
mod nested;
mod parts;
mod prose;
mod rows;
mod sorting;
mod summaries;
mod tree;
mod values;

pub use edit::{Edit, Importance};
pub use parts::edits;
