//! A bundle as it is stored: its description, its tasks' files, its results, and how to change it safely.

mod about;
mod bundle;
mod facts;
mod instruction;
pub mod layout;
mod measured;
mod results;
mod solution;
mod sources;
pub mod starts;
mod update;
mod witnessed;
pub mod written;

pub use about::{About, AboutGoals};
pub use bundle::Bundle;
pub use facts::Facts;
pub use instruction::{ANSWER_FORMS, ReplyBy};
pub use measured::{Rate, Run, RunOutcome, wilson};
pub use results::Results;
pub use solution::{Row, Solution};
pub use sources::{Digests, Sources};
pub use update::{Update, in_the_way};
pub use witnessed::{GradedState, Outcome, ReportedChange, Setting, Stage, Still, Witnessed};
