//! The replays of one task's experiments. Each is stored as it finishes, so that an interrupted run can be resumed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rea_capture::{Conditions, Replayed, replay};
use rea_computer::{Packages, System};
use rea_core::{Error, ErrorKind, IoContext, remove_tree};
use rea_evidence::{Activity, Capture, CaptureWriter, Manifest, Role, Step, sha256_hex};
use serde_json::json;

/// A replay, or why it did not reach its end.
pub(super) type Attempt = Result<Replayed, Error>;

/// The names of a kept replay's checkpoints.
const END: &str = "end";
const AFTER_QUIT: &str = "after-quit";

/// A cache of replays, in a hidden folder beside the task's experiments. Each replay is a small capture, named by a
/// digest of its inputs. A failed replay has no checkpoint, and a note that says why. The notes of a finished one are
/// the titles of the dialogs that opened at its start.
pub(super) struct Replays<'a> {
    system: &'a System,
    capture: &'a Capture,
    folder: PathBuf,
    /// The inputs that all the replays share: rea's version, the seed, the apps, their packages, the sandbox and
    /// the world.
    setting: serde_json::Value,
    /// A lock for each replay's name. Two mistakes can have the same steps, and then one waits for the other's replay.
    making: Mutex<HashMap<String, Arc<Mutex<()>>>>,
}

/// Returns the manifest of `capture` without its tasks, checkpoints and findings, for a new capture of the same app.
pub(crate) fn blank_manifest(capture: &Capture) -> Manifest {
    let mut manifest = capture.manifest().clone();
    manifest.complete = false;
    manifest.tasks.clear();
    manifest.checkpoints.clear();
    manifest.scripted.clear();
    manifest.opened.clear();
    manifest.notes.clear();
    manifest.extra_packages.clear();
    manifest.software.debs.clear();
    manifest.other_packages.clear();
    manifest.versions.clear();
    manifest.origins.clear();
    manifest.expected.clear();
    manifest
}

impl<'a> Replays<'a> {
    pub(super) fn of(system: &'a System, capture: &'a Capture, task: &str) -> Self {
        let manifest = capture.manifest();
        let installed = Packages::read(system);
        let seed = manifest.checkpoints.iter().find(|checkpoint| checkpoint.role == Role::Seed).map(|seed| &seed.tree);
        let packages: Vec<_> = manifest.packages().map(|name| installed.describe(name)).collect();
        let setting =
            json!([env!("CARGO_PKG_VERSION"), seed, manifest.desk(), packages, system.sandbox, manifest.world]);
        let folder = capture.experiments_dir(task).with_file_name(format!(".{task}.partial"));
        Self { system, capture, folder, setting, making: Mutex::default() }
    }

    /// Returns the path `name` in the cache's folder, after removing anything that was there.
    pub(super) fn fresh(&self, name: &str) -> Result<PathBuf, Error> {
        let dir = self.folder.join(name);
        remove_tree(&dir).doing("remove", &dir)?;
        Ok(dir)
    }

    /// Removes the whole cache, once the experiments have been sealed.
    pub(super) fn clear(self) -> Result<(), Error> {
        remove_tree(&self.folder).doing("remove", &self.folder)
    }

    /// Returns a replay's name in the cache. `repeat` counts deliberate repeats, so that each gets a name of its own.
    fn name(&self, steps: &[Step], conditions: &Conditions, repeat: usize) -> String {
        let inputs = json!([self.setting, steps, format!("{conditions:?}"), repeat]);
        sha256_hex(inputs.to_string().as_bytes())[..20].to_owned()
    }

    /// Whether an earlier run has made this replay.
    pub(super) fn has(&self, steps: &[Step], conditions: &Conditions) -> bool {
        finished(&self.folder.join(self.name(steps, conditions, 0))).is_some()
    }

    /// Makes a replay, unless it is in the cache. The outer error is a fault of the machine, and the inner one is the
    /// app's failure to follow the steps.
    pub(super) fn attempt(&self, steps: &[Step], conditions: &Conditions, repeat: usize) -> Result<Attempt, Error> {
        let name = self.name(steps, conditions, repeat);
        let lock = self.making.lock().entry(name.clone()).or_default().clone();
        let _guard = lock.lock();
        let kept = match finished(&self.folder.join(&name)) {
            Some(kept) => kept,
            None => self.make(steps, conditions, &self.fresh(&name)?)?,
        };
        let notes = kept.manifest().notes.clone();
        let Some(end) = kept.checkpoints().find(|checkpoint| checkpoint.name == END) else {
            return Ok(Err(Error::new(ErrorKind::App, notes.concat())));
        };
        let png = kept.screenshot(end).map(|file| std::fs::read(&file).doing("read", &file)).transpose()?;
        let take = rea_capture::Take::new(kept.state(END)?, end.activity.clone(), png.unwrap_or_default());
        Ok(Ok(Replayed::new(take, notes, kept.state(AFTER_QUIT).ok())))
    }

    fn make(&self, steps: &[Step], conditions: &Conditions, dir: &Path) -> Result<Capture, Error> {
        let mut writer = CaptureWriter::create(dir, blank_manifest(self.capture))?;
        writer.manifest.notes = match replay(self.system, self.capture, steps, conditions, &writer) {
            Ok(Replayed { take, greetings, after_quit, .. }) => {
                writer.checkpoint((END, conditions.role, None), &take.state, Some(&take.screenshot), take.activity)?;
                if let Some(state) = after_quit {
                    writer.checkpoint((AFTER_QUIT, conditions.role, None), &state, None, Activity::default())?;
                }
                greetings
            }
            Err(error) if matches!(error.kind(), ErrorKind::App | ErrorKind::BadGesture) => vec![error.briefly()],
            // Masking a file that the desktop itself reads can stop the whole computer.
            Err(error) if error.is(ErrorKind::Stopped) && !conditions.masked.is_empty() => vec![error.briefly()],
            Err(error) => return Err(error),
        };
        writer.finish()
    }
}

/// Opens the cached replay in `dir`. Returns `None` if it is missing, unfinished or damaged, so that it is made again.
fn finished(dir: &Path) -> Option<Capture> {
    Capture::open(dir).ok().filter(|kept| kept.manifest().complete)
}
