//! Tasks of format 3. Their language is the Python in `templates/runtime/rea_goals`, so a goal is plain data here.

mod binding;
mod bound;
mod chain;
mod file;
mod job;
mod takes;

pub use self::bound::{Bound, Sentence, Undone};
pub use self::file::{GoalFile, GoalOption, GoalQuestion, TaskFile};
pub use self::job::GoalJob;
pub(crate) use self::takes::Listing;
pub use self::takes::Takes;
