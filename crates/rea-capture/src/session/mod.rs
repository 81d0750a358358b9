//! One recording, from the starting files to the sealed capture. Scenarios, people and agents all use a [`Session`].

mod after;
mod chain;
mod own_start;
mod packages;
mod setup;
mod start;
mod state;
mod takes;

pub use state::Session;
