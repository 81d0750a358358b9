//! Recording and replaying takes on a computer; which packages they need.

mod compose;
mod detours;
mod edits;
mod engines;
mod error;
mod journal;
mod lifecycle;
mod mistakes;
mod needs;
mod person;
mod player;
mod replay;
mod run;
mod scenario;
mod scenario_software;
mod scripted;
mod seed;
mod session;
mod snapshot;
mod template;

pub use detours::Detours;
pub use lifecycle::OnQuestion;
pub use mistakes::{Mistake, mistakes};
pub use needs::{Candidate, candidates, needed};
pub use person::Person;
pub use player::Player;
pub use replay::{Conditions, Replayed, replay};
pub use replay::{replay_from, set_up};
pub use run::ready_windows;
pub use run::{Take, ready_window};
pub use scenario::{Scenario, ScenarioTask, check_task_name};
pub use scenario_software::{WrittenSource, read_software};
pub use scripted::{record, record_more};
pub use session::system_of;
pub use session::{Plan, Session};
