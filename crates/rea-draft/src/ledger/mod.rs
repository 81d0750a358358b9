//! Stage 3: every change gets one fate. In a person's document, a change that no rule explains is taken as deliberate.

mod candidates;
mod judged;
mod left_over;
mod lines;
mod making;
mod own;
mod settings;

pub(crate) use self::judged::{Judged, Ledger};
pub use self::lines::{Fate, Line};
pub(crate) use self::lines::{Origin, Settled};
pub(crate) use self::making::Others;
