//! The time, as rea writes it in files.

use chrono::{SecondsFormat, Utc};

/// The present moment, in RFC 3339's form.
pub fn now() -> String {
    Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)
}
