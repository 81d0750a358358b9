//! How often an agent solves a task, through `agent-env run` or in a pool.

mod agent_env;
mod in_pool;
mod measuring;
mod output;
mod program;

pub use self::in_pool::InPool;
pub use self::measuring::{Measured, Measuring, Player};
