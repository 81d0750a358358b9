//! When the files of a home are written. inotify can miss a write, so this gives timing, never content.

use std::collections::{BTreeMap, HashMap};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Instant;

use inotify::{EventMask, Inotify, WatchDescriptor, WatchMask};
use nix::poll::{PollFd, PollFlags, poll};
use parking_lot::Mutex;
use rea_core::{Error, IoContext, os_to_name};

/// The folder in the home whose changes are not recorded.
const IGNORED: &str = ".cache";

/// The time of the last change to each path in the home.
type Writes = Mutex<BTreeMap<String, Instant>>;

/// A record of when each file in a home was last written. A thread keeps it up to date until it is dropped.
pub(crate) struct Watch(Arc<Writes>);

impl Watch {
    /// Watches `home` and all below it, until this is dropped.
    pub(crate) fn start(home: &Path) -> Result<Self, Error> {
        let mut watcher =
            Watcher { inotify: Inotify::init().doing("watch", home)?, home: home.to_owned(), folders: HashMap::new() };
        watcher.add(Path::new(""));
        let writes = Arc::default();
        let shared = Arc::downgrade(&writes);
        std::thread::spawn(move || watcher.run(&shared));
        Ok(Self(writes))
    }

    pub(crate) fn writes(&self) -> BTreeMap<String, Instant> {
        self.0.lock().clone()
    }
}

struct Watcher {
    inotify: Inotify,
    home: PathBuf,
    folders: HashMap<WatchDescriptor, PathBuf>,
}

impl Watcher {
    /// Watches a folder and those below it. Returns the paths already in them, for which no event will come.
    fn add(&mut self, folder: &Path) -> Vec<PathBuf> {
        let changes =
            WatchMask::MODIFY | WatchMask::CREATE | WatchMask::DELETE | WatchMask::MOVE | WatchMask::DONT_FOLLOW;
        let mut found = Vec::new();
        let mut waiting = vec![folder.to_owned()];
        while let Some(folder) = waiting.pop() {
            if folder == Path::new(IGNORED) {
                continue;
            }
            let full_path = self.home.join(&folder);
            if let Ok(descriptor) = self.inotify.watches().add(&full_path, changes) {
                self.folders.insert(descriptor, folder.clone());
            }
            for entry in std::fs::read_dir(&full_path).into_iter().flatten().flatten() {
                let path = folder.join(entry.file_name());
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    waiting.push(path.clone());
                }
                found.push(path);
            }
        }
        found
    }

    /// Records each change in `writes`, until the owner of `writes` drops it.
    fn run(mut self, writes: &Weak<Writes>) {
        let mut buffer = vec![0; 64 << 10];
        while let Some(writes) = writes.upgrade() {
            let _ = poll(&mut [PollFd::new(self.inotify.as_fd(), PollFlags::POLLIN)], 200_u8);
            for event in self.inotify.read_events(&mut buffer).into_iter().flatten() {
                let Some(folder) = self.folders.get(&event.wd) else { continue };
                let Some(name) = event.name else { continue };
                let path = folder.join(name);
                let is_new_folder = event.mask.contains(EventMask::ISDIR)
                    && event.mask.intersects(EventMask::CREATE | EventMask::MOVED_TO);
                let mut changed = if is_new_folder { self.add(&path) } else { Vec::new() };
                changed.push(path);
                let mut writes = writes.lock();
                for path in changed.iter().filter(|path| !path.starts_with(IGNORED)) {
                    writes.insert(os_to_name(path.as_os_str()), Instant::now());
                }
            }
        }
    }
}
