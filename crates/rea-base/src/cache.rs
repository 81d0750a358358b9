//! The cache of built roots. Each is a folder `ID` with `root` and `recipe.json`, renamed to `ID` only when complete.

use std::fs::{self, Permissions};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::unistd::geteuid;
use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Lock, Progress, Purpose, write_atomically};
use serde::Serialize;

use crate::recipe::RootRecipe;
use crate::tree;

const RECIPE: &str = "recipe.json";
/// Where a root is while it is built or removed. Whoever has the cache's lock may empty it.
const UNFINISHED: &str = ".unfinished";
const LONGEST_BUILD: Duration = Duration::from_secs(8 * 3600);

/// A root file system in the cache, as `rea base list` shows it.
#[derive(Debug, Serialize)]
pub struct Root {
    /// The root's id, which `rea base remove` accepts.
    pub id: String,
    /// The release, such as `debian:13`, or the folder that the root was built from.
    pub base: String,
    /// The packages that were installed in addition to rea's desktop.
    pub packages: Vec<String>,
    /// The folder that holds the root's files.
    pub root: PathBuf,
    /// The disk space that removing the root would free.
    pub bytes: u64,
}

/// The folder in which built roots are kept for reuse.
#[derive(Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// Opens the folder that `REA_BASES` names, or else `rea/bases` in the user's cache. The root user's default is
    /// under `/var/cache`, where the sandbox's unprivileged user can reach it.
    pub fn open() -> Result<Self, Error> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let caches = if geteuid().is_root() {
            Some(PathBuf::from("/var/cache"))
        } else {
            variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")))
        };
        let Some(folder) = variable("REA_BASES").or(caches.map(|caches| caches.join("rea/bases"))) else {
            return Err(
                Error::new(ErrorKind::Machine, "there is no home to keep bases in").hint("set REA_BASES to a folder")
            );
        };
        fs::DirBuilder::new().recursive(true).mode(0o755).create(&folder).doing("create", &folder)?;
        Ok(Self(folder.canonicalize().doing("read", &folder)?))
    }

    /// Fails if rea runs as root and `nobody`, who then runs the computers, cannot reach the cache.
    pub(crate) fn check_reachable(&self) -> Result<(), Error> {
        if !geteuid().is_root() {
            return Ok(());
        }
        for folder in self.0.ancestors() {
            if folder.metadata().is_ok_and(|metadata| metadata.mode() & 0o001 == 0) {
                let problem = format!("a computer of root's runs as `nobody`, who cannot enter {}", folder.display());
                return Err(
                    Error::new(ErrorKind::Machine, problem).hint("set REA_BASES to a folder that every user can reach")
                );
            }
        }
        Ok(())
    }

    pub(crate) fn root_of(&self, recipe: &RootRecipe) -> PathBuf {
        self.0.join(recipe.id()).join("root")
    }

    /// Returns the recipes of the complete roots, sorted by base and then from the fewest packages to the most.
    pub(crate) fn recipes(&self) -> Vec<RootRecipe> {
        let folders = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let read = |entry: fs::DirEntry| {
            let recipe = serde_json::from_slice::<RootRecipe>(&fs::read(entry.path().join(RECIPE)).ok()?).ok()?;
            let is_root = entry.file_type().ok()?.is_dir() && entry.file_name() == *recipe.id();
            is_root.then_some(recipe)
        };
        let mut all = Vec::from_iter(folders.filter_map(read));
        all.sort_by_key(|recipe| (recipe.base.clone(), recipe.packages.len() + recipe.debs.len(), recipe.id()));
        all
    }

    /// Lists every root whose build has finished.
    pub fn list(&self) -> Vec<Root> {
        let describe = |recipe: RootRecipe| Root {
            id: recipe.id(),
            packages: recipe.packages.iter().chain(recipe.debs.iter().map(|deb| &deb.package)).cloned().collect(),
            bytes: tree::unshared_bytes(&self.root_of(&recipe)),
            root: self.root_of(&recipe),
            base: recipe.base,
        };
        self.recipes().into_iter().map(describe).collect()
    }

    /// Takes a shared lock that keeps a root from being removed. Returns `None` if the root is not in the cache.
    pub(crate) fn hold(&self, recipe: &RootRecipe) -> Option<Lock> {
        let lock = Lock::take(&self.0.join(recipe.id()), Purpose::Read).ok()?;
        self.root_of(recipe).is_dir().then_some(lock)
    }

    /// Locks the cache for writing, waiting for any other rea, and removes what a killed build left behind.
    pub(crate) fn lock(&self, system: &System, progress: &dyn Progress) -> Result<Lock, Error> {
        let take = || Lock::try_take(&self.0, Purpose::Write);
        let lock = match take()? {
            Some(lock) => lock,
            None => {
                progress.stage("waiting for another rea that is building a base");
                system.wait_for(LONGEST_BUILD, take)?.ok_or(rea_core::busy(&self.0))?
            }
        };
        tree::remove(&self.0.join(UNFINISHED))?;
        Ok(lock)
    }

    /// Adds a root, which `fill` builds at the path that it is given. The caller must hold the lock from
    /// [`Self::lock`].
    pub(crate) fn add(
        &self,
        recipe: &RootRecipe,
        _lock: &Lock,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let unfinished = self.0.join(UNFINISHED);
        let root = unfinished.join("root");
        let finished = self.0.join(recipe.id());
        let build = || {
            // The folder stays private until `tree::seal` has cleared the set-id bits of the programs in it.
            fs::DirBuilder::new().mode(0o700).create(&unfinished).doing("create", &unfinished)?;
            fill(&root)?;
            tree::seal(&root)?;
            nix::unistd::syncfs(fs::File::open(&unfinished).doing("open", &unfinished)?).doing("flush", &unfinished)?;
            write_atomically(&unfinished.join(RECIPE), format!("{:#}\n", serde_json::json!(recipe)).as_bytes())?;
            fs::set_permissions(&unfinished, Permissions::from_mode(0o755)).doing("write", &finished)?;
            fs::rename(&unfinished, &finished).doing("write", &finished)
        };
        let built = build();
        if built.is_err() {
            let _ = tree::remove(&unfinished);
        }
        built
    }

    /// Removes the root with this id, or every root of this base. Returns their ids.
    pub fn remove(&self, system: &System, name: &str, progress: &dyn Progress) -> Result<Vec<String>, Error> {
        let _lock = self.lock(system, progress)?;
        let recipes = self.recipes();
        let named = recipes.iter().filter(|recipe| recipe.id() == name || recipe.base == name);
        let ids: Vec<String> = named.map(RootRecipe::id).collect();
        if ids.is_empty() {
            return Err(
                Error::input(format!("no root has the id or the base `{name}`")).cli_hint("`rea base list` shows them")
            );
        }
        let lock_unused = |id: &String| {
            tree::check_unmounted(&self.0.join(id))?;
            Lock::try_take(&self.0.join(id), Purpose::Write)?
                .ok_or_else(|| Error::input(format!("the root {id} is in use")).hint("stop the rea that runs it"))
        };
        let _locks = ids.iter().map(lock_unused).collect::<Result<Vec<_>, _>>()?;
        for folder in ids.iter().map(|id| self.0.join(id)) {
            fs::rename(&folder, self.0.join(UNFINISHED)).doing("remove", &folder)?;
            tree::remove(&self.0.join(UNFINISHED))?;
        }
        Ok(ids)
    }
}
