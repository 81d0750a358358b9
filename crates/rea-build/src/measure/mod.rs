//! How often an agent solves a task, through `agent-env run`.

mod agent_env;
mod measuring;
mod output;

pub use self::measuring::{Measured, Measuring};
