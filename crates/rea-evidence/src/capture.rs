//! Reading a capture, which always verifies it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rea_core::{Error, IoContext, Stored, check_name, relative_path};

use crate::store::{Store, tampered};
use crate::{Checkpoint, Entry, Manifest, Role, State, sha256_hex};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const ID: &str = "evidence-id";

/// The evidence id of a manifest, and the bytes of its file.
pub(crate) fn seal(manifest: &serde_json::Value) -> (String, Vec<u8>) {
    let canonical = serde_json_canonicalizer::to_vec(manifest).expect("a JSON value has a canonical form");
    (format!("ev_{}", sha256_hex(&canonical)), format!("{manifest:#}\n").into_bytes())
}

/// A capture whose every byte has been checked against its evidence id.
#[derive(Debug, Clone)]
pub struct Capture {
    dir: PathBuf,
    id: String,
    manifest: Manifest,
    trees: BTreeMap<String, BTreeMap<String, Entry>>,
    /// By task: the captures of what rea tried by itself.
    experiments: BTreeMap<String, Capture>,
}

impl Capture {
    /// Whether `dir` looks like a capture rather than a home.
    pub fn is_at(dir: &Path) -> bool {
        dir.join(ID).is_file() && dir.join(MANIFEST).is_file()
    }

    /// Opens and verifies the capture in `dir`, and the experiments beside it that were made from its takes.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let mut capture = Self::open_alone(dir)?;
        for task in &capture.manifest.tasks {
            let folder = capture.experiments_dir(&task.name);
            let tried = Self::is_at(&folder).then(|| Self::open_alone(&folder)).transpose()?;
            let same = |tried: &Self, name: &str, own: &str| tried.trees.get(name) == capture.trees.get(own);
            let seed = capture.manifest.seed_of(&task.name);
            let tried = tried.filter(|tried| same(tried, "seed", &seed) && same(tried, &task.name, &task.name));
            capture.experiments.extend(tried.map(|tried| (task.name.clone(), tried)));
        }
        Ok(capture)
    }

    /// Opens and verifies the capture in `dir`, and nothing beside it.
    pub(crate) fn open_alone(dir: &Path) -> Result<Self, Error> {
        let (id, mut manifest) = read_manifest(dir)?;
        let store = Store::of(dir);
        let mut trees = BTreeMap::new();
        let mut contents = BTreeMap::new();
        for checkpoint in &manifest.checkpoints {
            let name = &checkpoint.name;
            let tree = read_tree(&store, checkpoint)?;
            for (path, entry) in &tree {
                if let Entry::File { sha256: Some(digest), .. } = entry {
                    contents.entry(digest.clone()).or_insert_with(|| format!("{path} in `{name}`"));
                }
            }
            contents
                .extend(checkpoint.screenshot.clone().map(|digest| (digest, format!("the screenshot of `{name}`"))));
            trees.insert(name.clone(), tree);
        }
        for deb in &mut manifest.software.debs {
            deb.file = store.path(&deb.sha256)?;
            contents.insert(deb.sha256.clone(), format!("the package {}", deb.package));
        }
        contents.par_iter().try_for_each(|(digest, what)| store.verify(digest, what))?;
        Ok(Self { dir: dir.to_owned(), id, manifest, trees, experiments: BTreeMap::new() })
    }

    /// The capture as one task has it: its own seed is `seed`, and takes from any other seed are left out.
    pub fn for_task(&self, task: &str) -> Self {
        let (mut own, seed) = (self.clone(), self.manifest.seed_of(task));
        let is_kin = |of: Option<&str>| of.map_or("seed".into(), |it| self.manifest.seed_of(it)) == seed;
        own.manifest.checkpoints.retain(|it| it.role == Role::Before || is_kin(it.task.as_deref()));
        own.experiments.retain(|of, _| is_kin(Some(of)));
        if let Some(desk) = self.manifest.own_starts.get(task) {
            own.manifest.set_desk(desk.clone());
            own.manifest
                .checkpoints
                .iter_mut()
                .filter(|it| it.name == seed)
                .for_each(|it| (it.name, it.task) = ("seed".into(), None));
            own.trees.extend(self.trees.get(&seed).map(|tree| ("seed".into(), tree.clone())));
        }
        own.manifest.own_starts.clear();
        own
    }

    /// The capture's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// `ev_` and the SHA-256 of the manifest's RFC 8785 form.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// What was recorded.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The folder for task files, which is beside the sealed part.
    pub fn tasks_dir(&self) -> PathBuf {
        self.dir.join("tasks")
    }

    /// The folder for a task's experiments, which is a capture of its own.
    pub fn experiments_dir(&self, task: &str) -> PathBuf {
        self.dir.join("experiments").join(task)
    }

    /// The experiments on a task, if they have been run.
    pub fn experiments(&self, task: &str) -> Option<&Self> {
        self.experiments.get(task)
    }

    /// The manifest, then that of each task's experiments.
    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        [self].into_iter().chain(self.experiments.values()).map(|capture| &capture.manifest)
    }

    /// `before`, `seed`, one for each recorded take, then those of the experiments.
    pub fn checkpoints(&self) -> impl Iterator<Item = &Checkpoint> {
        let tried = self.experiments.values().flat_map(|tried| &tried.manifest.checkpoints);
        self.manifest.checkpoints.iter().chain(tried.filter(|checkpoint| checkpoint.is_experiment()))
    }

    /// The capture that holds a checkpoint: this one, or that of some experiments.
    fn holder(&self, checkpoint: &str) -> Option<&Self> {
        [self].into_iter().chain(self.experiments.values()).find(|capture| capture.trees.contains_key(checkpoint))
    }

    /// The takes of `task` that have `role`, in the order that they were made.
    pub fn takes<'a>(&'a self, task: &'a str, role: Role) -> impl Iterator<Item = &'a Checkpoint> {
        self.checkpoints().filter(move |checkpoint| checkpoint.is_take(task, role))
    }

    /// The state at a checkpoint.
    pub fn state(&self, checkpoint: &str) -> Result<State, Error> {
        let missing = || {
            Error::input(format!("the capture has no checkpoint `{checkpoint}`"))
                .hint(format!("it has {}", self.names()))
        };
        let holder = self.holder(checkpoint).ok_or_else(missing)?;
        Ok(State::stored(holder.trees[checkpoint].clone(), Store::of(&holder.dir)))
    }

    /// The PNG file of the screen at a checkpoint.
    pub fn screenshot(&self, checkpoint: &Checkpoint) -> Option<PathBuf> {
        Store::of(&self.holder(&checkpoint.name)?.dir).path(checkpoint.screenshot.as_deref()?).ok()
    }

    pub(crate) fn names(&self) -> String {
        let names: Vec<_> = self.checkpoints().map(|checkpoint| checkpoint.name.as_str()).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

fn read_manifest(dir: &Path) -> Result<(String, Manifest), Error> {
    let (file, id_file) = (dir.join(MANIFEST), dir.join(ID));
    if !file.exists() {
        return Err(not_a_capture(dir));
    }
    rea_core::check_contained(dir)?;
    let bytes = fs::read(&file).doing("read", &file)?;
    let value: serde_json::Value =
        serde_json::from_slice(&bytes).map_err(|error| tampered(&file, &format!("is not JSON ({error})")))?;
    if let Some(found) = value["format"].as_u64() {
        Stored::Capture.check_format(found).map_err(|error| error.prefixed(format!("{} ", file.display())))?;
    }
    let (id, expected) = seal(&value);
    // A writer lists the old id and the new one while it replaces the manifest.
    let sealed = fs::read(&id_file).doing("read", &id_file)?;
    if bytes != expected
        || !sealed.split_inclusive(|byte| *byte == b'\n').any(|line| *line == *format!("{id}\n").as_bytes())
    {
        return Err(tampered(&file, &format!("does not match the id in {}", id_file.display())));
    }
    let manifest: Manifest =
        serde_json::from_value(value).map_err(|error| tampered(&file, &format!("is malformed ({error})")))?;
    // These names become file names.
    let tasks = manifest.tasks.iter().map(|task| task.name.as_str());
    let takes = manifest.checkpoints.iter().flat_map(|checkpoint| checkpoint.name.split('.'));
    tasks
        .chain(takes)
        .chain([manifest.name.as_str()])
        .try_for_each(|name| check_name("anything", name))
        .map_err(|problem| tampered(&file, &problem.to_string()))?;
    Ok((id, manifest))
}

pub(crate) fn not_a_capture(dir: &Path) -> Error {
    Error::input(format!("{} is not a capture: it has no manifest.json", dir.display()))
        .cli_hint("give the folder that `rea capture` made")
}

fn read_tree(store: &Store, checkpoint: &Checkpoint) -> Result<BTreeMap<String, Entry>, Error> {
    store.verify(&checkpoint.tree, &format!("the list of files of `{}`", checkpoint.name))?;
    let file = store.path(&checkpoint.tree)?;
    let tree: BTreeMap<String, Entry> = serde_json::from_slice(&fs::read(&file).doing("read", &file)?)
        .map_err(|error| tampered(&file, &format!("is malformed ({error})")))?;
    let in_a_folder = |path: &str| {
        path.rsplit_once('/').is_none_or(|(parent, _)| matches!(tree.get(parent), Some(Entry::Folder { .. })))
    };
    match tree.keys().find(|path| relative_path(&format!("./{path}")).ok().as_ref() != Some(path) || !in_a_folder(path))
    {
        Some(path) => Err(tampered(&file, &format!("names {path:?}, which is not a path inside the home"))),
        None => Ok(tree),
    }
}
