//! Bytes in no format that rea parses.

use rea_evidence::sha256_hex;

use crate::Value;

/// Returns a view that has only the size and the SHA-256 of `bytes`.
pub(crate) fn view(bytes: &[u8]) -> Value {
    Value::map([("size", bytes.len().into()), ("sha256", sha256_hex(bytes).into())])
}
