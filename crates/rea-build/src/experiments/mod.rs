//! Learning about a task by running its recording again: what varies, what a near miss looks like, what the app needs.
//!
//! No person vouches for a take that rea makes, so one counts as right or idle only when it surely is.

mod advice;
mod detours;
mod lab;
mod misses;
mod packages;
mod plan;
mod replays;

pub(crate) use self::plan::run;
pub(crate) use self::replays::blank_manifest;
