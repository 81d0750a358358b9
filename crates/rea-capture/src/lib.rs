//! Recording and replaying takes on a computer; which packages they need.

mod compose;
mod error;
mod journal;
mod lifecycle;
mod person;
mod player;
mod scenario;
mod scripted;
mod seed;
mod session;
mod snapshot;

pub use error::{Error, Trouble};
pub use journal::ready_title;
pub use person::Person;
pub use player::Player;
pub use scenario::{Scenario, ScenarioTask, check_task_name};
pub use scripted::record;
pub use session::{Plan, Session, Take};
