//! A state as checks see it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Entry, Reply, State};
use rea_view::{Format, Lens, Value, View};

/// How many hex digits of each file's SHA-256 a folder's view shows: enough to rule out chance, and still short.
const DIGEST_DIGITS: usize = 20;

/// Everything that decides which view a path has.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct ViewKey {
    path: String,
    format: Option<Format>,
    lens: Lens,
}

impl ViewKey {
    fn new(lens: &Lens, path: &str, format: Option<Format>) -> Self {
        Self { path: path.to_owned(), format, lens: lens.clone() }
    }
}

type Views = HashMap<ViewKey, Result<View, Error>>;

/// A state, with each view read at most once.
#[derive(Debug, Clone)]
pub struct Subject {
    state: State,
    limits: Limits,
    lens: Lens,
    pub(crate) reply: Reply,
    views: Arc<Mutex<Views>>,
}

impl Subject {
    /// Wraps a state.
    pub fn new(state: State, limits: Limits) -> Self {
        Self { state, limits, lens: Lens::newest(&[]), reply: Reply::None, views: Arc::default() }
    }

    /// Returns a copy that reads files with `lens`. The copy shares this subject's caches.
    pub fn through(&self, lens: Lens) -> Self {
        Self {
            lens,
            reply: self.reply.clone(),
            views: self.views.clone(),
            ..Self::new(self.state.clone(), self.limits)
        }
    }

    /// Returns a copy in which the agent's final reply is `reply`.
    pub fn with_reply(&self, reply: Reply) -> Self {
        Self { reply, ..self.through(self.lens.clone()) }
    }

    /// How [`Self::view`] sees files.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// The limits that apply when a file is read.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The files that this subject reads.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The view of a file, or `None` if there is nothing at `path`. A folder's view is the digest of each file below it.
    pub fn view(&self, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        let lens = &self.lens;
        let not_a_file = |reason: String| Some(Err(rea_view::malformed("content")(reason)));
        match self.state.entries().get(path)? {
            Entry::File { .. } => {}
            Entry::Folder { .. } => {
                return Some(self.folder(path).map(|value| View { format: Format::Other, value }));
            }
            Entry::Link { target } => {
                return not_a_file(format!("it is a link to {target}, and links are not followed"));
            }
            Entry::Other { reason } => return not_a_file(format!("it is {reason}")),
        }
        let mut views = self.views.lock();
        // A view whose format was detected also serves a request for that same format.
        if let Some(Ok(detected)) = views.get(&ViewKey::new(lens, path, None))
            && Some(detected.format) == format
        {
            return Some(Ok(detected.clone()));
        }
        let read = || lens.view(&self.state, path, format, &self.limits);
        Some(views.entry(ViewKey::new(lens, path, format)).or_insert_with(read).clone())
    }

    /// Maps each relative path below `folder` to a file's digest, or to what else is there.
    fn folder(&self, folder: &str) -> Result<Value, Error> {
        let mut fields = Vec::new();
        for (path, entry) in self.state.below(folder) {
            let name = &path[folder.len() + 1..];
            let content = match entry {
                Entry::File { .. } => {
                    let digest = self.state.digest(path).map_err(|error| error.with_kind(ErrorKind::Unreadable))?;
                    format!("sha256:{}", &digest[..DIGEST_DIGITS]).into()
                }
                Entry::Folder { .. } => "folder".into(),
                Entry::Link { target } => format!("link to {target}").into(),
                Entry::Other { .. } => "other".into(),
            };
            fields.push((name, content));
        }
        Ok(Value::map(fields))
    }
}
