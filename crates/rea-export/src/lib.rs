//! From a capture and its tasks to an agentenv bundle: validating the tasks, packing the seed, rendering the files.

mod about;
mod agentenv;
mod audit;
mod destination;
mod environment;
mod export;
mod instances;
mod misses;
mod options;
mod owned;
mod packages;
mod python;
mod readers;
mod respell;
mod seed;
mod validate;
mod waits;

pub use agentenv::{BASE, Base};
pub use destination::check_destination;
pub use export::{Exported, export};
pub use options::{Options, check_for_agentenv};
