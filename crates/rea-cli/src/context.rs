//! The values that every command is given.

use rea_core::Limits;

use crate::ui::Ui;

/// The terminal to write to, and the limits as `--limit` has set them.
pub(crate) struct Context<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) limits: Limits,
}
