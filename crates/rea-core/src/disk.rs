//! File operations that leave nothing half done.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use nix::errno::Errno;
use nix::fcntl::{AT_FDCWD, OFlag, OpenHow, ResolveFlag, open, openat2};
use nix::sys::stat::Mode;
use nix::unistd::{AccessFlags, access};

use crate::{Error, IoContext};

/// The prefix of the temporary name that a file has while it is being written.
pub const UNFINISHED: &str = ".rea-";

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` with `bytes`, so that a reader or a crash sees the old file or the new one. An existing file
/// keeps its permissions. If `path` is a symbolic link, the link stays and its target is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let real = fs::canonicalize(path).unwrap_or(path.to_owned());
    let folder = folder_of(&real);
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let usual = Permissions::from_mode(0o666);
        let mut file = tempfile::Builder::new().prefix(UNFINISHED).permissions(usual).tempfile_in(folder)?;
        if let Ok(old) = real.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&real)?;
        File::open(folder)?.sync_all()
    };
    write().doing("write", path)
}

/// Refuses a folder in which rea could not write, or which it could not make. Call this before long work, to fail early.
pub fn check_writable(dir: &Path) -> Result<(), Error> {
    let nearest = dir.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
    access(nearest, AccessFlags::W_OK | AccessFlags::X_OK).doing("write in", nearest)
}

/// Removes a file, a link or a whole folder, read-only folders included. A missing path is fine.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    let metadata = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        other => other?,
    };
    if !metadata.is_dir() {
        return fs::remove_file(path);
    }
    if fs::remove_dir_all(path).is_ok() {
        return Ok(());
    }
    fs::set_permissions(path, Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(path)? {
        remove_tree(&entry?.path())?;
    }
    fs::remove_dir(path)
}

/// Refuses a folder that holds a pipe, a socket, a device or a link to somewhere outside it. In a folder that passes,
/// reading and writing stay inside and never block.
pub fn check_contained(dir: &Path) -> Result<(), Error> {
    let root = fs::canonicalize(dir).doing("read", dir)?;
    let is_stray = |entry: &walkdir::DirEntry| {
        let kind = entry.file_type();
        if kind.is_symlink() {
            !fs::canonicalize(entry.path()).is_ok_and(|target| target.starts_with(&root))
        } else {
            !kind.is_file() && !kind.is_dir()
        }
    };
    // Names that start with `.#` are skipped. Editors make such dangling links as lock files, and rea never opens them.
    let walk = walkdir::WalkDir::new(dir).min_depth(1).into_iter();
    let mut entries = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".#")).flatten();
    let Some(stray) = entries.find(is_stray) else { return Ok(()) };
    Err(Error::input(format!("{} is not a plain file or folder, and may lead outside", stray.path().display()))
        .hint("remove it, or put a copy in its place"))
}

/// Opens a file that an app may have tampered with, for reading. Fails if any part of `path` is a symbolic link, and does
/// not block on a pipe.
pub fn open_plainly(path: &Path) -> io::Result<File> {
    let flags = OFlag::O_RDONLY | OFlag::O_CLOEXEC | OFlag::O_NOFOLLOW | OFlag::O_NONBLOCK;
    let opened = match openat2(AT_FDCWD, path, OpenHow::new().flags(flags).resolve(ResolveFlag::RESOLVE_NO_SYMLINKS)) {
        // Older kernels and some containers lack `openat2`. Plain `open` refuses a link only as the last part of the path.
        Err(Errno::ENOSYS | Errno::EPERM) => open(path, flags, Mode::empty()),
        other => other,
    };
    Ok(opened?.into())
}
