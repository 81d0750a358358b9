//! Finding or building a root that has the packages that a computer needs.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use rea_computer::{DESKTOP_PACKAGES, HeldRoot, Packages, System};
use rea_core::{Error, ErrorKind, Lock, Progress};
use rea_evidence::{Software, sha256_hex};

use crate::bootstrap::bootstrap;
use crate::cache::Cache;
use crate::install::install;
use crate::recipe::RootRecipe;
use crate::release::{Release, check_package_name, resolve_base};
use crate::tree;

/// Returns a copy of `system` that runs on a root with `packages`. The root is built unless the cache has it. If no
/// base is named, the copy is unchanged and runs on this machine's own root.
pub fn provide<'a>(
    system: &System,
    software: &Software,
    packages: impl IntoIterator<Item = &'a str>,
    progress: &dyn Progress,
) -> Result<System, Error> {
    if system.container {
        // A container's image already has the packages.
        return Ok(system.clone());
    }
    let Some(base) = system.other_base.as_ref().or(software.base.as_ref()) else { return Ok(system.clone()) };
    let base = resolve_base(base, Path::new(""))?;
    if !system.sandbox {
        return Err(
            Error::input(format!("the base {base} can be run only in the sandbox")).cli_hint("leave --no-sandbox out")
        );
    }
    let wanted = recipe_for(base, software, packages)?;
    let cache = Cache::open()?;
    cache.check_reachable()?;
    if let Some(found) = find_cached(system, &cache, &wanted) {
        tracing::debug!(base = wanted.base, packages = wanted.packages.len(), "reused a base's root");
        return Ok(found);
    }
    let lock = cache.lock(system, progress)?;
    // Another rea may have built the root while this one waited for the lock.
    if find_cached(system, &cache, &wanted).is_none() {
        let began = Instant::now();
        build(system, &cache, &wanted, &lock, progress)?;
        let ms = began.elapsed().as_millis() as u64;
        tracing::info!(base = wanted.base, packages = wanted.packages.len(), ms, "built a base's root");
    }
    find_cached(system, &cache, &wanted).ok_or_else(|| {
        Error::new(ErrorKind::Machine, format!("the root of {} cannot be opened", wanted.base))
            .cli_hint("run `rea base remove` on it")
    })
}

/// Returns the recipe for a root with `packages`. It leaves out names that the desktop or a `.deb` file supplies.
fn recipe_for<'a>(
    base: String,
    software: &Software,
    packages: impl IntoIterator<Item = &'a str>,
) -> Result<RootRecipe, Error> {
    let mut supplied: Vec<&str> = DESKTOP_PACKAGES.split_whitespace().collect();
    supplied.extend(software.debs.iter().map(|deb| deb.package.as_str()));
    let packages: BTreeSet<String> =
        packages.into_iter().filter(|name| !supplied.contains(name)).map(str::to_owned).collect();
    for name in &packages {
        check_package_name(name)?;
    }
    let mut foundation = DESKTOP_PACKAGES.as_bytes().to_vec();
    if Release::named(&base).is_none() {
        foundation.extend(std::fs::read(Path::new(&base).join("var/lib/dpkg/status")).unwrap_or_default());
    }
    Ok(RootRecipe {
        base,
        foundation: sha256_hex(&foundation),
        packages,
        sources: software.sources.clone(),
        debs: software.debs.clone(),
    })
}

/// Returns the recipe of the cached root with the most packages that `wanted` can be built from.
fn nearest(cache: &Cache, wanted: &RootRecipe) -> Option<RootRecipe> {
    cache.recipes().into_iter().rfind(|recipe| recipe.leads_to(wanted))
}

/// Returns `system` on a cached root that satisfies `wanted`. A root that was built for fewer packages will do if the
/// rest are installed in it anyway, so that a bundle runs in the same root as its capture.
fn find_cached(system: &System, cache: &Cache, wanted: &RootRecipe) -> Option<System> {
    for recipe in cache.recipes().into_iter().rev() {
        let has_same_vendors = recipe.sources.len() == wanted.sources.len() && recipe.debs.len() == wanted.debs.len();
        if !recipe.leads_to(wanted) || !has_same_vendors {
            continue;
        }
        let Some(lock) = cache.hold(&recipe) else { continue };
        let mut found = system.clone();
        found.root = cache.root_of(&recipe);
        found.xfce = true;
        found.base = Some(Arc::new(HeldRoot { lock, base: recipe.base }));
        if wanted.packages.is_subset(&recipe.packages) {
            return Some(found);
        }
        let installed = Packages::read(&found);
        if wanted.packages.difference(&recipe.packages).all(|name| installed.real_name(name).is_some()) {
            return Some(found);
        }
    }
    None
}

/// Builds the root for `wanted` from a copy of the nearest cached root. If there is none, builds the bare desktop
/// first.
fn build(
    system: &System,
    cache: &Cache,
    wanted: &RootRecipe,
    lock: &Lock,
    progress: &dyn Progress,
) -> Result<(), Error> {
    if nearest(cache, wanted).is_none() {
        let desktop = RootRecipe { packages: BTreeSet::new(), sources: Vec::new(), debs: Vec::new(), ..wanted.clone() };
        cache.add(&desktop, lock, |root| {
            match Release::named(&desktop.base) {
                Some(release) => bootstrap(system, release, root, progress)?,
                None => tree::copy(system, Path::new(&desktop.base), root, false)?,
            }
            let packages = DESKTOP_PACKAGES.split_whitespace().map(str::to_owned).collect();
            install(system, &RootRecipe { packages, ..desktop.clone() }, root, "the desktop", progress)
        })?;
    }
    let Some(parent) = nearest(cache, wanted) else { return Ok(()) };
    if find_cached(system, cache, wanted).is_some() {
        return Ok(());
    }
    let mut names: Vec<&str> = wanted.packages.difference(&parent.packages).map(String::as_str).collect();
    names.extend(wanted.debs.iter().map(|deb| deb.package.as_str()));
    let what = if names.is_empty() { "the sources".to_owned() } else { names.join(", ") };
    cache.add(wanted, lock, |root| {
        tree::copy(system, &cache.root_of(&parent), root, true)?;
        install(system, wanted, root, &what, progress)
    })
}
