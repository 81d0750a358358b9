//! Sending messages from the init to its controller.

use std::io::{self, Write};

use serde_json::json;

use crate::protocol::Message;

/// Writes a message to standard output, as one line of JSON.
pub(super) fn send(message: &Message) {
    // A failed write means that the controller has gone. The init finds that out when its standard input ends.
    let _ = writeln!(io::stdout().lock(), "{}", json!(message));
}
