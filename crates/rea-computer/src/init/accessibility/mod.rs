//! AT-SPI inside the computer: telling apps where to offer their accessibility trees, and reading those.
//!
//! `walk` goes down a tree level by level. `node` reads each level, `spot` works out where its nodes are on the screen,
//! and `tables` and `texts` deal with the two kinds of node whose parts are too many to list.

mod calls;
mod node;
mod registry;
mod spot;
mod tables;
mod texts;
mod walk;

pub(super) use registry::serve_registry;
pub(super) use walk::read_trees;
