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

/// Each path's last change.
type Writes = Mutex<BTreeMap<String, Instant>>;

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
    /// Watches a folder and those below it. Returns all that is in them, which was written before it could be seen.
    fn add(&mut self, folder: &Path) -> Vec<PathBuf> {
        let changes =
            WatchMask::MODIFY | WatchMask::CREATE | WatchMask::DELETE | WatchMask::MOVE | WatchMask::DONT_FOLLOW;
        let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = waiting.pop().filter(|folder| folder != Path::new(".cache")).or_else(|| waiting.pop())
        {
            self.folders
                .extend(self.inotify.watches().add(self.home.join(&folder), changes).map(|it| (it, folder.clone())));
            for entry in std::fs::read_dir(self.home.join(&folder)).into_iter().flatten().flatten() {
                found.push(folder.join(entry.file_name()));
                waiting.extend(found.last().filter(|_| entry.file_type().is_ok_and(|kind| kind.is_dir())).cloned());
            }
        }
        found
    }

    fn run(mut self, writes: &Weak<Writes>) {
        let mut buffer = vec![0; 64 << 10];
        while let Some(writes) = writes.upgrade() {
            let _ = poll(&mut [PollFd::new(self.inotify.as_fd(), PollFlags::POLLIN)], 200_u8);
            for event in self.inotify.read_events(&mut buffer).into_iter().flatten() {
                let Some(path) = self.folders.get(&event.wd).zip(event.name).map(|(folder, name)| folder.join(name))
                else {
                    continue;
                };
                let arrived = event.mask.contains(EventMask::ISDIR)
                    && event.mask.intersects(EventMask::CREATE | EventMask::MOVED_TO);
                let inside = if arrived { self.add(&path) } else { Vec::new() };
                let changed = inside.into_iter().chain([path]).filter(|path| !path.starts_with(".cache"));
                writes.lock().extend(changed.map(|path| (os_to_name(path.as_os_str()), Instant::now())));
            }
        }
    }
}
