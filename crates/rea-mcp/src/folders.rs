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
        let all = [out].into_iter().chain(readable.iter().map(PathBuf::as_path));
        let readable = all.map(|it| fs::canonicalize(it).doing("read", it)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { out: readable[0].clone(), readable })
    }

    /// A file or folder to copy from. What lies outside gets the same answer whether it exists or not.
    pub(crate) fn source(&self, path: &Path) -> Result<PathBuf, Error> {
        let real = fs::canonicalize(self.out.join(path)).ok();
        real.filter(|real| self.readable.iter().any(|folder| real.starts_with(folder))).ok_or_else(|| {
            let folders = self.readable.iter().map(|it| it.display().to_string()).collect::<Vec<_>>().join(", ");
            Error::new(ErrorKind::Denied, format!("{} is not a file or folder inside {folders}", path.display()))
                .hint("give the content as `text`, or have the user start the server with --allow FOLDER")
        })
    }

    pub(crate) fn capture(&self, name: &str) -> Result<PathBuf, Error> {
        self.own("captures", name)
    }

    pub(crate) fn bundle(&self, name: &str) -> Result<PathBuf, Error> {
        self.own("exported", name)
    }

    /// Links inside the folder are refused by whatever opens it.
    fn own(&self, kind: &str, name: &str) -> Result<PathBuf, Error> {
        check_name("an environment", name).map_err(|why| why.only_hint("give another `name`"))?;
        let (parent, dir) = (self.out.join(kind), self.out.join(kind).join(name));
        if let Some(link) = [&parent, &dir].into_iter().find(|path| path.is_symlink()) {
            return Err(Error::new(ErrorKind::Denied, format!("{} is a link, which may lead outside", link.display()))
                .hint("have the user remove the link, or start the server with another --out"));
        }
        Ok(dir)
    }
}
