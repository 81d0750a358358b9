//! The folder of roots. Each is `ID/root` with `ID/recipe.json`, and gets that name only once it is whole.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::unistd::geteuid;
use rea_computer::System;
use rea_core::{Error, IoContext, Lock, Progress, Purpose, write_atomically};
use rea_evidence::{AptSource, Deb, sha256_hex};
use serde::{Deserialize, Serialize};

use crate::tree;

const RECIPE: &str = "recipe.json";
/// Where a root is while it is built or removed. Whoever has the cache's lock may empty it.
const UNFINISHED: &str = ".unfinished";
const LONGEST_BUILD: Duration = Duration::from_secs(8 * 3600);

/// All that decides what a root holds, but for the day on which it is built.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RootRecipe {
    pub(crate) base: String,
    /// A digest of rea's desktop and, for a folder, of the packages in it.
    pub(crate) foundation: String,
    pub(crate) packages: BTreeSet<String>,
    pub(crate) sources: Vec<AptSource>,
    pub(crate) debs: Vec<Deb>,
}

impl RootRecipe {
    pub(crate) fn id(&self) -> String {
        sha256_hex(serde_json::json!(self).to_string().as_bytes())[..12].to_owned()
    }

    /// Whether installing more in its root gives that of `other`.
    pub(crate) fn leads_to(&self, other: &Self) -> bool {
        (&self.base, &self.foundation) == (&other.base, &other.foundation)
            && self.packages.is_subset(&other.packages)
            && self.sources.iter().all(|it| other.sources.contains(it))
            && self.debs.iter().all(|it| other.debs.iter().any(|own| own.sha256 == it.sha256))
    }
}

/// A root that is kept.
#[derive(Debug, Serialize)]
pub struct Root {
    /// What `rea base remove` takes.
    pub id: String,
    /// A release, or a folder.
    pub base: String,
    /// What it has beside the desktop.
    pub packages: Vec<String>,
    /// Its folder.
    pub root: PathBuf,
    /// How much removing it would free.
    pub bytes: u64,
}

/// The folder of roots.
#[derive(Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// The one that `REA_BASES` names, or else the user's. Root's is where the sandbox's user can reach it.
    pub fn open() -> Result<Self, Error> {
        let named = |name| std::env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
        let caches = named("XDG_CACHE_HOME").or_else(|| Some(named("HOME")?.join(".cache")));
        let usual = if geteuid().is_root() { Some("/var/cache".into()) } else { caches };
        let folder = named("REA_BASES").or(usual.map(|it| it.join("rea/bases")));
        let folder = folder
            .ok_or_else(|| Error::input("there is no home to keep bases in").hint("set REA_BASES to a folder"))?;
        fs::DirBuilder::new().recursive(true).mode(0o755).create(&folder).doing("create", &folder)?;
        Ok(Self(folder.canonicalize().doing("read", &folder)?))
    }

    pub(crate) fn check_reachable(&self) -> Result<(), Error> {
        let is_closed =
            |folder: &&Path| geteuid().is_root() && folder.metadata().is_ok_and(|it| it.mode() & 0o001 == 0);
        self.0.ancestors().find(is_closed).map_or(Ok(()), |closed| {
            let problem = format!("a computer of root's runs as `nobody`, who cannot enter {}", closed.display());
            Err(Error::input(problem).hint("set REA_BASES to a folder that every user can reach"))
        })
    }

    pub(crate) fn root_of(&self, recipe: &RootRecipe) -> PathBuf {
        self.0.join(recipe.id()).join("root")
    }

    pub(crate) fn recipes(&self) -> Vec<RootRecipe> {
        let folders = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let read = |entry: fs::DirEntry| {
            let recipe = serde_json::from_slice::<RootRecipe>(&fs::read(entry.path().join(RECIPE)).ok()?).ok()?;
            (entry.file_type().ok()?.is_dir() && entry.file_name() == *recipe.id()).then_some(recipe)
        };
        let mut all = Vec::from_iter(folders.filter_map(read));
        all.sort_by_key(|it| (it.base.clone(), it.packages.len() + it.debs.len(), it.id()));
        all
    }

    /// Every root that is whole.
    pub fn list(&self) -> Vec<Root> {
        let describe = |recipe: RootRecipe| Root {
            id: recipe.id(),
            packages: recipe.packages.iter().chain(recipe.debs.iter().map(|it| &it.package)).cloned().collect(),
            bytes: tree::own_bytes(&self.root_of(&recipe)),
            root: self.root_of(&recipe),
            base: recipe.base,
        };
        self.recipes().into_iter().map(describe).collect()
    }

    /// Keeps a root from being removed, if it is there.
    pub(crate) fn hold(&self, recipe: &RootRecipe) -> Option<Lock> {
        Lock::take(&self.0.join(recipe.id()), Purpose::Read).ok().filter(|_| self.root_of(recipe).is_dir())
    }

    /// Waits until no other rea builds or removes a root, and clears away what a killed one left.
    pub(crate) fn take_turn(&self, system: &System, progress: &dyn Progress) -> Result<Lock, Error> {
        let take = || Lock::try_take(&self.0, Purpose::Write);
        let lock = take()?.map_or_else(
            || {
                progress.stage("waiting for another rea that is building a base");
                system.wait_for(LONGEST_BUILD, take)?.ok_or(rea_core::busy(&self.0))
            },
            Ok,
        )?;
        tree::remove(&self.0.join(UNFINISHED)).map(|()| lock)
    }

    /// Keeps the root that `fill` makes at the path that it is given. It takes the turn.
    pub(crate) fn add(
        &self,
        recipe: &RootRecipe,
        _turn: &Lock,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (unfinished, whole) = (self.0.join(UNFINISHED), self.0.join(recipe.id()));
        let build = || {
            // Until it is sealed, nobody else may run what is in it.
            fs::DirBuilder::new().mode(0o700).create(&unfinished).doing("create", &unfinished)?;
            fill(&unfinished.join("root")).and_then(|()| tree::seal(&unfinished.join("root")))?;
            nix::unistd::syncfs(fs::File::open(&unfinished).doing("open", &unfinished)?).doing("flush", &unfinished)?;
            write_atomically(&unfinished.join(RECIPE), format!("{:#}\n", serde_json::json!(recipe)).as_bytes())?;
            let open = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            fs::set_permissions(&unfinished, open).and_then(|()| fs::rename(&unfinished, &whole)).doing("write", &whole)
        };
        build().inspect_err(|_| drop(tree::remove(&unfinished)))
    }

    /// Removes the root with this id, or every root of this base. Returns their ids.
    pub fn remove(&self, system: &System, name: &str, progress: &dyn Progress) -> Result<Vec<String>, Error> {
        let _turn = self.take_turn(system, progress)?;
        let ids =
            Vec::from_iter(self.recipes().iter().filter(|it| it.id() == name || it.base == name).map(RootRecipe::id));
        let alone = |id: &String| {
            tree::check_unmounted(&self.0.join(id))?;
            Lock::try_take(&self.0.join(id), Purpose::Write)?
                .ok_or_else(|| Error::input(format!("the root {id} is in use")).hint("stop the rea that runs it"))
        };
        let _locks = ids.iter().map(alone).collect::<Result<Vec<_>, _>>()?;
        for folder in ids.iter().map(|id| self.0.join(id)) {
            fs::rename(&folder, self.0.join(UNFINISHED)).doing("remove", &folder)?;
            tree::remove(&self.0.join(UNFINISHED))?;
        }
        Some(ids).filter(|it| !it.is_empty()).ok_or_else(|| {
            Error::input(format!("no root has the id or the base `{name}`")).cli_hint("`rea base list` shows them")
        })
    }
}
