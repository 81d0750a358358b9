//! Stage 2: small named rules, each of which may decide that a change was asked for or is the app's own doing.

mod by_default;
mod by_name;
mod by_profile;
mod by_prompt;
mod by_shape;
mod by_takes;
mod case;
mod claim;
pub(crate) mod names;
mod paths;
pub(crate) mod rules;
mod shown;
pub(crate) mod ties;
mod verdict;

pub(crate) use self::claim::{Claim, claim};
pub(crate) use self::paths::{claim_path, is_wanted};
pub(crate) use self::shown::Shown;
pub(crate) use self::verdict::{Reach, Ruling};
