//! gzip, bzip2 and xz, which are unpacked before a file is read.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

/// The memory that an xz stream may ask for, in KiB: four times what `xz -9` needs.
const XZ_MEMORY: u32 = 256 << 10;

/// Reads all the concatenated members of a gzip file. Zero bytes after the last member are ignored, as `gzip` does.
struct Gzip<'a>(GzDecoder<&'a [u8]>);

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            let rest = *self.0.get_ref();
            if count > 0 || buffer.is_empty() || rest.iter().all(|byte| *byte == 0) {
                return Ok(count);
            }
            self.0 = GzDecoder::new(rest);
        }
    }
}

/// The codec's name and the unpacked stream, if `bytes` are compressed.
pub(crate) fn open(bytes: &[u8]) -> Option<(&'static str, Box<dyn Read + '_>)> {
    match bytes {
        [0x1f, 0x8b, 8, ..] => Some(("gzip", Box::new(Gzip(GzDecoder::new(bytes))))),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, 0x26, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, ..] => {
            Some(("bzip2", Box::new(bzip2::bufread::MultiBzDecoder::new(bytes))))
        }
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
            Some(("xz", Box::new(lzma_rust2::XzReader::new_mem_limit(bytes, true, XZ_MEMORY))))
        }
        _ => None,
    }
}

/// The name that the file had before it was compressed.
pub(crate) fn inner_name(name: &str) -> &str {
    [".gz", ".bz2", ".xz"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}
