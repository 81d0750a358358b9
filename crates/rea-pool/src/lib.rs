//! `rea pool`: computers that a training loop leases, behind OpenEnv's protocol.

mod actions;
mod board;
mod catalog;
mod client;
mod computers;
mod messages;
mod play;
mod pool;
mod routes;
mod shared;
mod socket;
mod terms;

pub use pool::Pool;
pub use terms::Terms;
