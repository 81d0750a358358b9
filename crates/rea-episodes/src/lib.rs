//! Kept episodes: writing them, reading them, and learning from them. `docs/episodes.md` describes the folder.

mod end;
mod id;
mod keeper;
mod record;
mod seed;
mod start;
mod store;

pub use id::{check_id, new_id};
pub use keeper::{Keeper, Keeping, Outcome, Tags};
pub use record::{CheckResult, Ended, Grade, Record, grader_digest};
