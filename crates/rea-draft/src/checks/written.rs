//! What the fourth stage hands on.

use rea_check::Check;

use crate::ledger::Origin;
use crate::text::prompt::Span;

pub(crate) struct Goal {
    pub(crate) check: Check,
    /// The parts of the prompt that it accounts for.
    pub(crate) spans: Vec<Span>,
}

/// A question to the author, whose `yes` adds a check.
pub(crate) struct Doubt {
    pub(crate) text: String,
    pub(crate) guess: bool,
    pub(crate) check: Check,
    /// The changes whose fate hangs on it.
    pub(crate) origins: Vec<Origin>,
}

#[derive(Default)]
pub(crate) struct Written {
    pub(crate) goals: Vec<Goal>,
    pub(crate) guards: Vec<Check>,
    pub(crate) doubts: Vec<Doubt>,
}

impl Written {
    /// The checks that it has if every guess is right.
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        let guessed = self.doubts.iter().filter(|it| it.guess).map(|it| &it.check);
        self.goals.iter().map(|it| &it.check).chain(&self.guards).chain(guessed)
    }
}
