//! The task file, and having a state graded by the bundle's Python (`templates/runtime/rea_checks`).

mod answers;
mod brief;
mod check;
mod comments;
mod expectation;
mod goals;
mod grade;
mod job;
pub mod outlined;
mod paths;
mod pattern;
mod question;
mod sealing;
mod subject;
mod task;
mod unversioned;
mod verdict;
mod written;

pub use brief::brief;
pub use check::{Check, CheckRole, Count, LineTest, Test, Unchanged};
pub use goals::{Bound, GoalFile, GoalJob, GoalOption, GoalQuestion, Sentence, Takes, TaskFile, Undone};
pub use grade::grade;
pub use pattern::Pattern;
pub use question::{Question, YES};
pub use sealing::Seal;
pub use subject::Subject;
pub use task::{Lookup, Task};
pub use verdict::{Verdict, all_pass, score};
