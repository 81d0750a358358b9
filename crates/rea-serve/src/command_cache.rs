//! The results of recent `computer-exec` commands, so that a repeated request does not run its command again.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::Value;

const MOST_REMEMBERED: usize = 64;

/// Holds one command's result. It stays locked while the command runs, so a repeated request waits for the result.
pub(crate) type ResultSlot = Arc<Mutex<Option<Value>>>;

/// The results of the latest commands by their request ids, newest first.
#[derive(Default)]
pub(crate) struct CommandCache(Mutex<VecDeque<(String, ResultSlot)>>);

impl CommandCache {
    /// Returns the slot for the result of `request_id`, which is empty if the id is new.
    pub(crate) fn slot_for(&self, request_id: String) -> ResultSlot {
        let mut known = self.0.lock();
        if let Some((_, slot)) = known.iter().find(|(id, _)| *id == request_id) {
            return slot.clone();
        }
        let slot = ResultSlot::default();
        known.truncate(MOST_REMEMBERED - 1);
        known.push_front((request_id, slot.clone()));
        slot
    }
}
