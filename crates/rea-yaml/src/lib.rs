//! The files that people write for rea, in YAML or JSON.

mod comments;
mod cuts;
mod lines;
mod nesting;
mod read;
mod spellings;
mod write;

pub use comments::comment_starts;
pub use lines::{line_of, member_at, without_keys};
pub use read::{parse, parse_stored, read_stored, read_stored_bytes};
pub use write::{write, write_on_one_line};
