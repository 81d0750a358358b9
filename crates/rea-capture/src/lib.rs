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

#[doc(hidden)]
pub use detours::Detours;
pub use error::{Error, Trouble};
pub use lifecycle::OnQuestion;
pub use mistakes::{Mistake, mistakes};
pub use needs::{Candidate, candidates, needed};
pub use person::Person;
pub use player::Player;
pub use replay::{Conditions, Replayed, replay};
#[doc(hidden)]
pub use replay::{replay_from, set_up};
#[doc(hidden)]
pub use run::ready_windows;
pub use run::{Take, ready_window};
pub use scenario::{Scenario, ScenarioTask, check_task_name};
#[doc(hidden)]
pub use scenario_software::{WrittenSource, read_software};
pub use scripted::{record, record_more};
#[doc(hidden)]
pub use session::system_of;
pub use session::{Plan, Session};
