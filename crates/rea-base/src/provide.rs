//! From what a computer needs to a root that has it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rea_computer::{DESKTOP_PACKAGES, HeldRoot, Packages, System};
use rea_core::{Error, Lock, Progress};
use rea_evidence::{Software, sha256_hex};

use crate::cache::{Cache, RootRecipe};
use crate::install::{bootstrap, install};
use crate::release::Release;
use crate::{check_package_name, resolve_base, tree};

/// `system` on a root that has `packages`, which is built unless it is kept. With no base, that is the machine's own.
pub fn provide<'a>(
    system: &System,
    software: &Software,
    packages: impl IntoIterator<Item = &'a str>,
    progress: &dyn Progress,
) -> Result<System, Error> {
    // An image is the root already.
    let named = system.other_base.as_ref().or(software.base.as_ref()).filter(|_| !system.container);
    let Some(base) = named else { return Ok(system.clone()) };
    let base = resolve_base(base, Path::new(""))?;
    if !system.sandbox {
        return Err(
            Error::input(format!("the base {base} can be run only in the sandbox")).cli_hint("leave --no-sandbox out")
        );
    }
    let given =
        Vec::from_iter(DESKTOP_PACKAGES.split_whitespace().chain(software.debs.iter().map(|deb| &*deb.package)));
    let packages = BTreeSet::from_iter(packages.into_iter().filter(|it| !given.contains(it)).map(str::to_owned));
    packages.iter().try_for_each(|name| check_package_name(name))?;
    let in_folder =
        Release::named(&base).is_none().then(|| std::fs::read(Path::new(&base).join("var/lib/dpkg/status")));
    let foundation =
        sha256_hex(&[DESKTOP_PACKAGES.as_bytes(), &in_folder.and_then(Result::ok).unwrap_or_default()].concat());
    let wanted =
        RootRecipe { base, foundation, packages, sources: software.sources.clone(), debs: software.debs.clone() };
    let cache = Cache::open()?;
    cache.check_reachable()?;
    if let Some(found) = kept(system, &cache, &wanted) {
        return Ok(found);
    }
    let turn = cache.take_turn(system, progress)?;
    if kept(system, &cache, &wanted).is_none() {
        build(system, &cache, &wanted, &turn, progress)?;
    }
    kept(system, &cache, &wanted).ok_or_else(|| {
        Error::input(format!("the root of {} cannot be opened", wanted.base)).cli_hint("run `rea base remove` on it")
    })
}

/// The fullest root that `wanted` can be built from.
fn nearest(cache: &Cache, wanted: &RootRecipe) -> Option<RootRecipe> {
    cache.recipes().into_iter().rfind(|it| it.leads_to(wanted))
}

/// The root for `wanted`. One that was built for fewer packages will do if it has the others anyway, so that a bundle
/// runs in the very root of its capture.
fn kept(system: &System, cache: &Cache, wanted: &RootRecipe) -> Option<System> {
    let is_vendored = |it: &RootRecipe| (it.sources.len(), it.debs.len()) == (wanted.sources.len(), wanted.debs.len());
    cache.recipes().into_iter().rev().filter(|it| it.leads_to(wanted) && is_vendored(it)).find_map(|recipe| {
        let mut found = system.clone();
        (found.root, found.xfce) = (cache.root_of(&recipe), true);
        found.base = Some(Arc::new(HeldRoot { lock: cache.hold(&recipe)?, base: recipe.base }));
        let mut others = wanted.packages.difference(&recipe.packages).peekable();
        let installed = others.peek().map(|_| Packages::read(&found));
        installed.is_none_or(|installed| others.all(|name| installed.real_name(name).is_some())).then_some(found)
    })
}

fn build(
    system: &System,
    cache: &Cache,
    wanted: &RootRecipe,
    turn: &Lock,
    progress: &dyn Progress,
) -> Result<(), Error> {
    if nearest(cache, wanted).is_none() {
        let desktop = RootRecipe { packages: BTreeSet::new(), sources: Vec::new(), debs: Vec::new(), ..wanted.clone() };
        cache.add(&desktop, turn, |root| {
            match Release::named(&desktop.base) {
                Some(release) => bootstrap(system, (&desktop.base, release), root, progress)?,
                None => tree::copy(system, Path::new(&desktop.base), root, false)?,
            }
            let packages = DESKTOP_PACKAGES.split_whitespace().map(str::to_owned).collect();
            install(system, &RootRecipe { packages, ..desktop.clone() }, root, "the desktop", progress)
        })?;
    }
    let Some(parent) = nearest(cache, wanted).filter(|_| kept(system, cache, wanted).is_none()) else { return Ok(()) };
    let names = wanted.packages.difference(&parent.packages).chain(wanted.debs.iter().map(|it| &it.package));
    let what =
        Some(Vec::from_iter(names.cloned()).join(", ")).filter(|it| !it.is_empty()).unwrap_or("the sources".into());
    cache.add(wanted, turn, |root| {
        tree::copy(system, &cache.root_of(&parent), root, true)?;
        install(system, wanted, root, &what, progress)
    })
}
