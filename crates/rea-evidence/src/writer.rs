//! Writing a capture. It is sealed again at every checkpoint, so finished checkpoints survive a crash of the writer.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::prelude::*;
use rea_core::{Error, IoContext, Lock, Purpose, Stored, folder_of, write_atomically};

use crate::capture::{ID, MANIFEST, not_a_capture, seal};
use crate::store::Store;
use crate::{Activity, Capture, Checkpoint, Entry, Manifest, Role, State};

/// A capture that is being recorded.
#[derive(Debug)]
pub struct CaptureWriter {
    dir: PathBuf,
    store: Store,
    id: Option<String>,
    /// The manifest so far. Changes to it reach the disk when the capture is next sealed.
    pub manifest: Manifest,
    /// The folder, locked against other writers.
    folder: Lock,
    /// Whether the folder existed, empty, before the capture was created. If so, discarding leaves the folder.
    was_given: bool,
}

fn lock(dir: &Path) -> Result<Lock, Error> {
    Lock::try_take(dir, Purpose::Write)?.ok_or_else(|| {
        Error::input(format!("another rea is recording into {}", dir.display())).hint("wait until it has finished")
    })
}

/// Removes the sealed files of the capture in `dir`, and leaves whatever else is there.
pub fn remove_capture(dir: &Path) -> Result<(), Error> {
    for file in [ID, MANIFEST].map(|name| dir.join(name)) {
        rea_core::remove_tree(&file).doing("remove", &file)?;
    }
    Store::of(dir).remove()
}

/// Moves the capture in `from` to `to`, replacing any capture there.
/// Until the last step, `to` does not look like a capture.
pub fn move_capture(from: &Path, to: &Path) -> Result<(), Error> {
    fs::DirBuilder::new().recursive(true).mode(0o700).create(to).doing("create", to)?;
    remove_capture(to)?;
    let old_store = Store::of(from);
    let new_store = Store::of(to);
    let move_file = |old: &Path, new: &Path| {
        fs::create_dir_all(folder_of(new)).doing("write", new)?;
        fs::rename(old, new).doing("write", new)
    };
    let objects: Vec<PathBuf> = old_store.files().collect();
    for object in &objects {
        let name = object.strip_prefix(&old_store.root).unwrap_or(object);
        move_file(object, &new_store.root.join(name))?;
    }
    for name in [MANIFEST, ID] {
        move_file(&from.join(name), &to.join(name))?;
    }
    Ok(())
}

impl CaptureWriter {
    /// Refuses a `dir` that exists and is not an empty folder.
    pub fn check_free(dir: &Path) -> Result<(), Error> {
        let empty = fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none());
        if empty || fs::symlink_metadata(dir).is_err() { Ok(()) } else { Err(in_use(dir)) }
    }

    /// Claims `dir`, which must be new or empty, and makes it private to its owner.
    pub fn create(dir: &Path, manifest: Manifest) -> Result<Self, Error> {
        Self::check_free(dir)?;
        let was_given = dir.exists();
        fs::create_dir_all(dir).doing("create", dir)?;
        match File::create_new(dir.join(ID)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Err(in_use(dir)),
            other => other.doing("write in", dir)?,
        };
        fs::set_permissions(dir, Permissions::from_mode(0o700)).doing("protect", dir)?;
        let mut writer =
            Self { dir: dir.to_owned(), store: Store::of(dir), id: None, manifest, folder: lock(dir)?, was_given };
        for deb in &writer.manifest.software.debs {
            let size = deb.file.metadata().doing("read", &deb.file)?.len();
            writer.store.put_stream(File::open(&deb.file).doing("read", &deb.file)?, size)?;
        }
        writer.seal()?;
        Ok(writer)
    }

    /// Opens a capture to add to it. The capture stays valid for readers all the while.
    pub fn reopen(dir: &Path) -> Result<(Self, Capture), Error> {
        if !Capture::is_at(dir) {
            return Err(not_a_capture(dir));
        }
        let folder = lock(dir)?;
        let capture = Capture::open_alone(dir)?;
        let id = Some(capture.id().to_owned());
        let manifest = capture.manifest().clone();
        let writer = Self { dir: dir.to_owned(), store: Store::of(dir), id, manifest, folder, was_given: false };
        // A writer that was killed may have left an object half written.
        writer.prune(&capture)?;
        Ok((writer, capture))
    }

    /// Opens the capture as it was last sealed, to read its states.
    pub fn sealed(&self) -> Result<Capture, Error> {
        Capture::open_alone(&self.dir)
    }

    /// Copies a state into the store. It becomes evidence when it is given to [`Self::checkpoint`].
    pub fn store(&self, state: &State) -> Result<State, Error> {
        let keep = |(path, entry): (&String, &Entry)| -> Result<(String, Entry), Error> {
            let Entry::File { size, mode, .. } = *entry else { return Ok((path.clone(), entry.clone())) };
            let kept = match state.reader(path) {
                Ok(content) => {
                    let (digest, size) = self.store.put_stream(content, size)?;
                    Entry::File { size, mode, sha256: Some(digest) }
                }
                Err(error) if let Some(cause) = error.io_kind() => {
                    Entry::Other { reason: format!("unreadable: {cause}") }
                }
                Err(error) => return Err(error),
            };
            Ok((path.clone(), kept))
        };
        let entries: BTreeMap<_, _> = state.entries().par_iter().map(keep).collect::<Result<_, _>>()?;
        Ok(State::stored(entries, self.store.clone()))
    }

    /// Adds or replaces a checkpoint, and seals the capture. `stored` comes from [`Self::store`].
    pub fn checkpoint(
        &mut self,
        place: (&str, Role, Option<&str>),
        stored: &State,
        screenshot: Option<&[u8]>,
        activity: Activity,
    ) -> Result<(), Error> {
        self.checkpoint_with_stills(place, stored, screenshot, &[], activity)
    }

    /// Does what [`Self::checkpoint`] does, and also keeps a PNG file for each step.
    pub fn checkpoint_with_stills(
        &mut self,
        (name, role, task): (&str, Role, Option<&str>),
        stored: &State,
        screenshot: Option<&[u8]>,
        stills: &[&[u8]],
        activity: Activity,
    ) -> Result<(), Error> {
        let began = Instant::now();
        let tree = self.store.put(&serde_json::to_vec(stored.entries()).expect("entries are plain data"))?;
        let screenshot = screenshot.map(|png| self.store.put(png)).transpose()?;
        let step_screenshots = stills.iter().map(|png| self.store.put(png)).collect::<Result<_, _>>()?;
        let checkpoint = Checkpoint {
            name: name.to_owned(),
            role,
            task: task.map(str::to_owned),
            tree,
            screenshot,
            step_screenshots,
            activity,
        };
        // A take keeps its place, since a task's first right take is its demonstration.
        match self.manifest.checkpoints.iter_mut().find(|old| old.name == name) {
            Some(old) => *old = checkpoint,
            None => self.manifest.checkpoints.push(checkpoint),
        }
        self.seal()?;
        let ms = began.elapsed().as_millis() as u64;
        tracing::debug!(checkpoint = name, ?role, entries = stored.entries().len(), ms, "kept a checkpoint");
        Ok(())
    }

    /// Marks the recording complete, and drops content that no checkpoint kept.
    pub fn finish(mut self) -> Result<Capture, Error> {
        self.manifest.complete = true;
        self.seal()?;
        let capture = Capture::open(&self.dir)?;
        self.prune(&capture)?;
        Ok(capture)
    }

    /// Removes the objects that no checkpoint and no `.deb` file refers to.
    fn prune(&self, capture: &Capture) -> Result<(), Error> {
        let debs = self.manifest.software.debs.iter().map(|deb| self.store.path(&deb.sha256));
        let mut used = debs.collect::<Result<BTreeSet<_>, _>>()?;
        for checkpoint in &self.manifest.checkpoints {
            let state = capture.state(&checkpoint.name)?;
            let digests = state.files().map(|path| state.digest(path)).collect::<Result<Vec<_>, _>>()?;
            let screenshots = checkpoint.screenshot.iter().chain(&checkpoint.step_screenshots);
            for digest in digests.iter().chain([&checkpoint.tree]).chain(screenshots) {
                used.insert(self.store.path(digest)?);
            }
        }
        for file in self.store.files() {
            if !used.contains(&file) {
                fs::remove_file(&file).doing("remove", &file)?;
            }
        }
        Ok(())
    }

    /// Whether the folder has nothing but the sealed capture: no task file, experiment or file of a person's.
    pub fn holds_nothing_else(dir: &Path) -> bool {
        let own = [dir.join(ID), dir.join(MANIFEST), Store::of(dir).root];
        fs::read_dir(dir).is_ok_and(|entries| entries.flatten().all(|entry| own.contains(&entry.path())))
    }

    /// Removes the capture, for a recording that failed before it held anything worth keeping.
    pub fn discard(self) -> Result<(), Error> {
        remove_capture(&self.dir)?;
        if !self.was_given {
            // Removing the folder fails, as it should, if somebody has put a file of their own in it.
            let _ = fs::remove_dir(&self.dir);
        }
        Ok(())
    }

    /// Writes the manifest and its evidence id, in an order that leaves a valid capture after each write.
    fn seal(&mut self) -> Result<(), Error> {
        self.manifest.format = Stored::Capture.format();
        // Flush all new objects to disk in one call, before a manifest refers to them.
        nix::unistd::syncfs(&self.folder.0).doing("flush", &self.dir)?;
        let (id, bytes) = seal(&serde_json::to_value(&self.manifest).expect("a manifest is plain data"));
        let both: String = self.id.iter().chain([&id]).map(|id| format!("{id}\n")).collect();
        write_atomically(&self.dir.join(ID), both.as_bytes())?;
        write_atomically(&self.dir.join(MANIFEST), &bytes)?;
        write_atomically(&self.dir.join(ID), format!("{id}\n").as_bytes())?;
        self.id = Some(id);
        Ok(())
    }
}

fn in_use(dir: &Path) -> Error {
    Error::input(format!("{} is already in use", dir.display()))
        .hint("choose another output folder, or move this one away")
}
