//! SHA-256 digests, in lower-case hex.

use std::io::{self, Read, Write};

use sha2::{Digest, Sha256};

/// The SHA-256 of `bytes`, in lower-case hex.
pub fn sha256_hex(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// Takes the SHA-256 of text that is written in many small pieces.
#[derive(Debug, Default)]
pub struct Digester {
    hasher: Sha256,
    pending: String,
}

impl Digester {
    /// Returns the SHA-256 of all the text written so far, in lower-case hex.
    pub fn finish(self) -> String {
        hex(&self.hasher.chain_update(self.pending).finalize())
    }
}

impl std::fmt::Write for Digester {
    #[inline]
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.pending.push_str(text);
        if self.pending.len() >= 16 << 10 {
            self.hasher.update(&self.pending);
            self.pending.clear();
        }
        Ok(())
    }
}

fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])).collect()
}

/// Copies `from` to `to`, and returns the digest and size of the copied bytes.
pub(crate) fn copy_hashing(from: &mut impl Read, to: &mut impl Write) -> io::Result<(String, u64)> {
    let mut hasher = Sha256::new();
    let mut size = 0;
    let mut buffer = vec![0; 64 << 10];
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok((hex(&hasher.finalize()), size)),
            read => {
                hasher.update(&buffer[..read]);
                to.write_all(&buffer[..read])?;
                size += read as u64;
            }
        }
    }
}
