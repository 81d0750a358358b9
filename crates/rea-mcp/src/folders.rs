//! The folders that the build tools may use.

use std::fs;
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, check_name};

/// Where the build tools write, and what they may read.
#[derive(Debug, Clone)]
pub struct Folders {
    out: PathBuf,
    readable: Vec<PathBuf>,
}

impl Folders {
    /// Captures and bundles go below `out`, which is made if need be. Starting files come from there or from `readable`.
    pub fn new(out: &Path, readable: &[PathBuf]) -> Result<Self, Error> {
        fs::create_dir_all(out).doing("create", out)?;
        let out = fs::canonicalize(out).doing("read", out)?;
        let mut all_readable = vec![out.clone()];
        for folder in readable {
            all_readable.push(fs::canonicalize(folder).doing("read", folder)?);
        }
        Ok(Self { out, readable: all_readable })
    }

    /// Resolves a path to copy from, which must be inside a readable folder. The error for a path outside is the same
    /// as for a missing one, so that a client cannot learn what exists elsewhere.
    pub(crate) fn source(&self, path: &Path) -> Result<PathBuf, Error> {
        let real = fs::canonicalize(self.out.join(path)).ok();
        real.filter(|real| self.readable.iter().any(|folder| real.starts_with(folder))).ok_or_else(|| {
            let folders =
                self.readable.iter().map(|folder| folder.display().to_string()).collect::<Vec<_>>().join(", ");
            Error::new(ErrorKind::Denied, format!("{} is not a file or folder inside {folders}", path.display()))
                .hint("give the content as `text`, or have the user start the server with --allow FOLDER")
        })
    }

    pub(crate) fn capture(&self, name: &str) -> Result<PathBuf, Error> {
        self.output_folder("captures", name)
    }

    pub(crate) fn bundle(&self, name: &str) -> Result<PathBuf, Error> {
        self.output_folder("exported", name)
    }

    pub(crate) fn dataset(&self, name: &str) -> Result<PathBuf, Error> {
        self.output_folder("datasets", name)
    }

    /// Returns `OUT/kind/name`, unless it or its parent is a link. Links further down are refused when they are opened.
    fn output_folder(&self, kind: &str, name: &str) -> Result<PathBuf, Error> {
        check_name("an environment", name).map_err(|error| error.only_hint("give another `name`"))?;
        let parent = self.out.join(kind);
        let dir = parent.join(name);
        if let Some(link) = [&parent, &dir].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::new(ErrorKind::Denied, format!("{} is a link, which may lead outside", link.display()))
                .hint("have the user remove the link, or start the server with another --out"));
        }
        Ok(dir)
    }
}
