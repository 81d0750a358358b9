//! A state as checks see it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Entry, Reply, State};
use rea_view::outline::{Reading, Record};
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
type Outlines = HashMap<(ViewKey, Reading), Result<Arc<Record>, Error>>;

/// A state, with each view read at most once.
#[derive(Debug, Clone)]
pub struct Subject {
    state: State,
    limits: Limits,
    lens: Lens,
    pub(crate) reply: Reply,
    views: Arc<Mutex<Views>>,
    outlines: Arc<Mutex<Outlines>>,
}

impl Subject {
    /// Wraps a state.
    pub fn new(state: State, limits: Limits) -> Self {
        Self {
            state,
            limits,
            lens: Lens::newest(&[]),
            reply: Reply::None,
            views: Arc::default(),
            outlines: Arc::default(),
        }
    }

    /// Returns a copy that reads files with `lens`. The copy shares this subject's caches.
    pub fn through(&self, lens: Lens) -> Self {
        Self {
            lens,
            reply: self.reply.clone(),
            views: self.views.clone(),
            outlines: self.outlines.clone(),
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

    /// The outline of a file or a folder, or `None` if there is nothing at `path`.
    pub fn outline(&self, path: &str, format: Option<Format>, reading: &Reading) -> Option<Result<Arc<Record>, Error>> {
        self.outline_through(&self.lens, path, format, reading)
    }

    pub(crate) fn outline_through(
        &self,
        lens: &Lens,
        path: &str,
        format: Option<Format>,
        reading: &Reading,
    ) -> Option<Result<Arc<Record>, Error>> {
        let key = (ViewKey::new(lens, path, format), reading.clone());
        if let Some(known) = self.outlines.lock().get(&key) {
            return Some(known.clone());
        }
        let view = match self.state.entries().get(path)? {
            Entry::Folder { .. } => self.as_archive(lens, path, reading.inside.as_deref()),
            _ => self.view_through(lens, path, format)?,
        };
        let outline = view.map(|view| Arc::new(reading.outline(&view)));
        self.outlines.lock().insert(key, outline.clone());
        Some(outline)
    }

    /// Views a folder as if it were an archive. With `inside`, the entries are the views of the files directly in the folder
    /// whose names have that suffix. Without it, they are all the paths below the folder, with their digests.
    pub fn as_archive(&self, lens: &Lens, folder: &str, inside: Option<&str>) -> Result<View, Error> {
        let is_wanted = |name: &str| inside.is_none_or(|suffix| name.ends_with(suffix) && !name.contains('/'));
        let mut entries = Vec::new();
        for (name, content) in self.folder(folder, is_wanted)?.fields() {
            let is_parsed = inside.is_some() && content.plain().starts_with("sha256:");
            let view = if is_parsed { self.view_through(lens, &format!("{folder}/{name}"), None) } else { None };
            let name = ("name", Value::Text(name.clone()));
            entries.push(match view {
                Some(Ok(view)) => Value::map([name, ("format", view.format.name().into()), ("view", view.value)]),
                Some(Err(error)) if error.is(ErrorKind::Unreadable) => return Err(error),
                _ => Value::map([name, ("content", content.clone())]),
            });
        }
        Ok(View { format: Format::Zip, value: Value::map([("entries", entries.into_iter().collect())]) })
    }

    /// The view of a file, or `None` if there is nothing at `path`. A folder's view is the digest of each file below it.
    pub fn view(&self, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        self.view_through(&self.lens, path, format)
    }

    fn view_through(&self, lens: &Lens, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        let not_a_file = |reason: String| Some(Err(rea_view::malformed("content")(reason)));
        match self.state.entries().get(path)? {
            Entry::File { .. } => {}
            Entry::Folder { .. } => {
                return Some(self.folder(path, |_| true).map(|value| View { format: Format::Other, value }));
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

    /// Maps each relative path below `folder` that `is_wanted` accepts to a file's digest, or to what else is there.
    fn folder(&self, folder: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Value, Error> {
        let mut fields = Vec::new();
        for (path, entry) in self.state.below(folder) {
            let name = &path[folder.len() + 1..];
            if !is_wanted(name) {
                continue;
            }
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
