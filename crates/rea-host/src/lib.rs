//! Booting a bundle on a local computer, and grading it with its own verifier.
//!
//! The bundle's app module runs on rea's own host (`templates/host`), a stand-in for agentenv's app SDK, in the
//! bundle's base or, if it has none, with this machine's copy of the app.

mod actions;
mod episode;
mod graded;
mod hosted;
mod http;
mod kept;
mod launch;
mod pack;
mod shelf;
mod start;
mod trajectory;

pub use actions::{actions_of, reply_as_action, scroll_amounts};
pub use episode::{Episode, Grade, MOST_ANSWER_BYTES, Turn};
pub use graded::{GradedState, private_folder};
pub use hosted::{Hosted, method_of, system_for, world_for};
pub use kept::{Ending, Kept, read_tags};
pub use shelf::Shelf;
pub use start::start_of;
pub use trajectory::{AgentStep, Trajectory};
