//! Random numbers that are the same on every machine and in every release.

use rea_evidence::sha256_hex;

/// Returns a random number that depends only on `keys`. It uses SHA-256 because a generator from a crate may change its
/// numbers between versions.
pub(crate) fn roll(keys: &[u64]) -> u64 {
    let digest = sha256_hex(&Vec::from_iter(keys.iter().flat_map(|key| key.to_le_bytes())));
    u64::from_str_radix(&digest[..16], 16).expect("a digest is hexadecimal")
}
