//! A check as a task file spells it: one flat map, whose `kind` says which fields belong.
//!
//! A new kind needs a variant of `Test` and of `Kind`, and a match arm in `read.rs`, `write.rs` and `expectation.rs`. A
//! field that no other kind has also needs a line in `fields.rs`.
//!
//! serde's derive for a tagged enum is not used, because it buffers the whole map before it looks at the tag. Errors would
//! lose their line, and an unquoted `3.10` in a text field would already have become the number 3.1.

mod fields;
mod read;
mod write;
