//! The task file, and grading a state.
//!
//! A bundle's Python (`templates/runtime/rea_checks`) mirrors the grading here, and the two must agree.

mod check;
mod comments;
mod compare;
mod grade;
mod paths;
mod subject;
mod task;
mod written;

pub use check::{Bound, Check, Kept, LineTest, Test};
pub use compare::{brief, digest, sorted};
#[doc(hidden)]
pub use grade::format_hint;
pub use grade::{Outcome, Unreachable, grade, observe};
pub use subject::Subject;
pub use task::{Lookup, Task};
