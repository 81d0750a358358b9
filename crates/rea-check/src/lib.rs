//! The task file, and having a state graded by the bundle's Python (`templates/runtime/rea_checks`).

mod brief;
mod check;
mod comments;
mod expectation;
mod grade;
pub mod outlined;
mod paths;
mod question;
mod subject;
mod task;
mod unversioned;
mod written;

pub use brief::brief;
pub use check::{Bound, Check, CheckRole, Kept, LineTest, Test};
pub use grade::{Outcome, Unreachable, grade, score};
pub use question::{Question, YES};
pub use subject::Subject;
pub use task::{Lookup, Task};
