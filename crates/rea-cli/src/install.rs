//! Putting rea's files into folders that other programs share.

use std::fs;
use std::path::{Path, PathBuf};

use rea_core::{Error, IoContext, write_atomically};

use crate::ui::Ui;

/// Writes `file`. If it exists with other content, which may be a user's edit or another program's, it is first copied
/// to the first free name among `backup(1)`, `backup(2)` and so on.
pub(crate) fn install(ui: &Ui, file: &Path, bytes: &[u8], backup: impl Fn(u32) -> PathBuf) -> Result<(), Error> {
    if fs::read(file).is_ok_and(|old| old != bytes) {
        let backup = (1..).map(backup).find(|name| !name.exists()).expect("the numbers do not run out");
        fs::copy(file, &backup).doing("write", &backup)?;
        ui.warn(format!("Another version was there. It is now {}.", backup.display()));
    }
    write_atomically(file, bytes)
}
