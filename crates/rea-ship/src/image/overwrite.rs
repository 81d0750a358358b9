//! Making sure that writing an image never overwrites a file that the user made or edited.

use std::fs::{self, File};
use std::path::Path;

use rea_core::{Error, check_writable, folder_of, write_atomically};
use rea_evidence::sha256_hex;

use super::layer::MAKER;

/// The extension of the tar file beside an image's archive that holds the files which its Dockerfile adds.
pub(super) const CONTEXT_EXTENSION: &str = "files.tar";

/// Fails if an image cannot be written to `file`, or if that would replace a file that rea did not write.
pub fn check_image_file(file: &Path) -> Result<(), Error> {
    check_writable(folder_of(file))?;
    for path in [file, &file.with_extension(CONTEXT_EXTENSION)] {
        if path.symlink_metadata().is_ok() && first_owner(path).as_deref() != Some(MAKER) {
            return Err(Error::input(format!("{} is there already, and rea did not write it", path.display()))
                .cli_hint("name another file with --out"));
        }
    }
    Ok(())
}

/// Returns the user name on the first entry of a tar file, or `None` if `file` is not one.
fn first_owner(file: &Path) -> Option<String> {
    if !file.is_file() {
        return None;
    }
    let mut archive = tar::Archive::new(File::open(file).ok()?);
    let first = archive.entries().ok()?.next()?.ok()?;
    first.header().username().ok()?.map(str::to_owned)
}

/// Writes `text` with its checksum as a last line. If the existing file no longer matches its checksum, someone has
/// edited it, so it is left alone and a warning is returned.
pub(super) fn write_unless_edited(file: &Path, text: &str) -> Result<Option<String>, Error> {
    let is_unedited =
        |old: String| old.trim_end().rfind('\n').is_some_and(|end| old[end + 1..] == checksum_line(&old[..=end]));
    if file.symlink_metadata().is_ok() && !fs::read_to_string(file).is_ok_and(is_unedited) {
        return Ok(Some(format!("{} has been edited, so it is kept, and may name an older image.", file.display())));
    }
    write_atomically(file, format!("{text}{}", checksum_line(text)).as_bytes())?;
    Ok(None)
}

fn checksum_line(text: &str) -> String {
    format!("# rea replaces this file only while it is as rea wrote it: {}\n", &sha256_hex(text.as_bytes())[..12])
}

#[cfg(test)]
mod tests {
    use rea_core::PrivateFolder;

    use super::*;

    #[test]
    fn a_file_that_somebody_edited_is_kept() {
        let scratch = PrivateFolder::new("test").unwrap();
        let file = scratch.at("a.yaml");
        let text = || fs::read_to_string(&file).unwrap();
        assert_eq!(
            [write_unless_edited(&file, "a: 1\n").unwrap(), write_unless_edited(&file, "a: 2\n").unwrap()],
            [None, None]
        );
        fs::write(&file, text().replace("a: 2", "a: 3")).unwrap();
        assert!(write_unless_edited(&file, "a: 4\n").unwrap().is_some() && text().starts_with("a: 3"));
        assert!(check_image_file(&file).is_err());
    }
}
