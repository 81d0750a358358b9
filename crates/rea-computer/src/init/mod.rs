//! What runs inside a computer: the init that starts, traces, reaps and finally ends every other process there.
//!
//! One thread does all of that, because a tracee answers only to the thread that attached to it. Nothing here emits a
//! `tracing` event: standard output carries the protocol, and standard error is quoted in the controller's errors.

mod accessibility;
mod apps;
mod bounds;
mod bus;
mod clock;
mod desktop;
mod jobs;
mod launch;
mod menu;
mod outbox;
mod processes;
mod serve;
mod state;
mod timers;
mod trace;

pub use serve::run_helper;
