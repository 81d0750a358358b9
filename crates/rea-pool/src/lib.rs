//! `rea pool`: computers that a training loop leases, behind OpenEnv's protocol.

mod actions;
mod board;
mod catalog;
mod client;
mod computers;
mod play;
mod pool;
mod routes;
mod socket;

pub use pool::{Pool, Terms};
