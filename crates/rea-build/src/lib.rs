//! The stages from a capture to a proven bundle, for the command line and the MCP server: drafting, reviewing, varying,
//! witnessing and measuring.

mod build;
mod chains;
mod drafting;
mod episodes;
mod evidence;
mod experiments;
mod grounds;
mod locks;
mod measure;
mod parallel;
mod retaking;
mod review;
mod standing;
mod tasks;
mod unpack;
mod vary;
mod witness;

pub use build::{Built, Recipe, build};
pub use chains::{prompt_of_links, write_chain};
pub use drafting::{Drafted, Drafting, draft_afresh, draft_states};
pub use episodes::{Label, Labelled, gather_opinions};
pub use evidence::{open_take, open_take_beside};
pub use grounds::GivenStates;
pub use locks::lock_experiments;
pub use measure::{InPool, Measured, Measuring, Player};
pub use parallel::in_parallel;
pub use retaking::forget_earlier_takes;
pub use review::{
    Asked, AskedOption, Card, CheckReview, MANUAL, Requirable, Review, Reviewed, Reviewer, Revision, Sheet,
    StateVerdict,
};
pub use standing::{DraftStatus, Standing};
pub use tasks::{load_tasks, open_attempt, open_task, task_files_in};
pub use unpack::unpack;
pub use vary::{DroppedInstance, Varied, VariedTemplate, Varying};
pub use witness::{Testimony, witness};
