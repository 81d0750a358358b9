//! Random values that nobody can guess.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use rea_core::{Error, IoContext};

/// Returns 16 bytes from the kernel's random source.
pub(crate) fn random_bytes() -> Result<[u8; 16], Error> {
    let source = Path::new("/dev/urandom");
    let mut bytes = [0; 16];
    File::open(source).and_then(|mut file| file.read_exact(&mut bytes)).doing("read", source)?;
    Ok(bytes)
}

/// Returns 32 hexadecimal digits that nobody can guess.
pub fn secret() -> Result<String, Error> {
    Ok(random_bytes()?.iter().map(|byte| format!("{byte:02x}")).collect())
}
