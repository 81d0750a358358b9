//! `rea pool`: computers that a training loop leases, behind OpenEnv's protocol.

mod actions;
mod board;
mod catalog;
mod client;
mod computers;
mod exports;
mod loaded;
mod messages;
mod play;
mod pool;
mod rates;
mod routes;
mod sampler;
mod shared;
mod socket;
mod splits;
mod terms;

pub use pool::Pool;
pub use terms::Terms;
