//! A bundle as it is stored: what it says of itself, its tasks' files, its results, and changing it safely.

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
pub mod written;

pub use about::About;
pub use bundle::Bundle;
pub use facts::Facts;
pub use instruction::{ANSWER_FORMS, ReplyBy};
pub use measured::{Rate, Run, RunOutcome};
pub use results::{GradedState, Outcome, ReportedChange, Results, Setting, Stage, Still, Witnessed};
pub use solution::{Row, Solution};
pub use sources::{Digests, Sources};
pub use update::{Update, in_the_way};
