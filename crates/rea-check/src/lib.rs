//! The task file, and grading a state.
//!
//! A bundle's Python (`templates/runtime/rea_checks`) mirrors the grading here, and the two must agree.

mod answer;
mod check;
mod comments;
mod compare;
mod grade;
#[doc(hidden)]
pub mod outlined;
mod paths;
mod question;
mod subject;
mod task;
mod written;

#[doc(hidden)]
pub use check::CheckRole;
pub use check::{Bound, Check, Kept, LineTest, Test};
pub use compare::{brief, digest, sorted};
pub use grade::{Outcome, Unreachable, grade, observe};
#[doc(hidden)]
pub use grade::{format_hint, score};
#[doc(hidden)]
pub use question::{Question, YES};
pub use subject::Subject;
pub use task::{Lookup, Task};
