//! A state as checks see it.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use rea_core::{Error, ErrorKind, Limits};
use rea_evidence::{Entry, Reply, State};
use rea_view::outline::{Reading, Record};
use rea_view::{Format, Lens, Value, View};

/// How much of a file's digest a folder's view has. Eighty bits: beyond chance, and short enough to read past.
const DIGEST_DIGITS: usize = 20;

type Viewed = (String, Option<Format>, Lens);
type Outlines = HashMap<(Viewed, Reading), Result<Arc<Record>, Error>>;

/// An outline that stands in for what a file holds.
#[derive(Debug, Clone)]
pub(crate) struct MadeUpOutline {
    pub(crate) path: String,
    pub(crate) format: Option<Format>,
    pub(crate) reading: Reading,
    pub(crate) outline: Arc<Record>,
}

/// A state, with each view read at most once.
#[derive(Debug)]
pub struct Subject {
    state: State,
    limits: Limits,
    lens: Lens,
    pub(crate) reply: Reply,
    pub(crate) made_up: Vec<MadeUpOutline>,
    views: Arc<Mutex<HashMap<Viewed, Result<View, Error>>>>,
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
            made_up: Vec::new(),
            views: Arc::default(),
            outlines: Arc::default(),
        }
    }

    /// The same state, whose [`Self::view`] is through `lens`.
    pub fn through(&self, lens: Lens) -> Self {
        Self {
            lens,
            reply: self.reply.clone(),
            made_up: self.made_up.clone(),
            views: self.views.clone(),
            outlines: self.outlines.clone(),
            ..Self::new(self.state.clone(), self.limits)
        }
    }

    /// The same state, left by an agent that then said this.
    pub fn with_reply(&self, reply: Reply) -> Self {
        Self { reply, ..self.through(self.lens.clone()) }
    }

    /// How [`Self::view`] sees files.
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// The limits of its views.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The state itself.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// A copy in which the drafter sees `view` in place of a file's own. Grading still reads the file.
    pub fn with_view(&self, path: &str, view: View) -> Self {
        let copy = self.forgetting(path);
        copy.views.lock().insert((path.to_owned(), None, self.lens.clone()), Ok(view));
        copy
    }

    /// The same state, but for one outline.
    pub fn with_outline(&self, path: &str, format: Option<Format>, reading: &Reading, outline: Arc<Record>) -> Self {
        let (mut copy, key) = (self.forgetting(""), ((path.to_owned(), format, self.lens.clone()), reading.clone()));
        copy.outlines.lock().insert(key, Ok(outline.clone()));
        copy.made_up.push(MadeUpOutline { path: path.to_owned(), format, reading: reading.clone(), outline });
        copy
    }

    /// Keeps an outline that was made elsewhere, unless it has that one already. Returns the one that it has.
    pub fn keep_outline(
        &self,
        path: &str,
        format: Option<Format>,
        reading: &Reading,
        outline: Arc<Record>,
    ) -> Arc<Record> {
        let key = ((path.to_owned(), format, self.lens.clone()), reading.clone());
        self.outlines.lock().entry(key).or_insert(Ok(outline.clone())).clone().unwrap_or(outline)
    }

    /// A copy with all that has been read, but for `path` and the folders that hold it.
    fn forgetting(&self, path: &str) -> Self {
        let mut views = self.views.lock().clone();
        let mut outlines = self.outlines.lock().clone();
        views.retain(|(known, ..), _| known != path);
        outlines.retain(|((known, ..), _), _| !rea_core::is_within(path, known));
        Self { views: Arc::new(views.into()), outlines: Arc::new(outlines.into()), ..self.through(self.lens.clone()) }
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
        let key = ((path.to_owned(), format, lens.clone()), reading.clone());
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

    /// A folder as an archive: of the views of its own files that end with `inside`, or with none of all paths and digests.
    pub fn as_archive(&self, lens: &Lens, folder: &str, inside: Option<&str>) -> Result<View, Error> {
        let is_wanted = |name: &str| inside.is_none_or(|end| name.ends_with(end) && !name.contains('/'));
        let mut entries = Vec::new();
        for (name, content) in self.folder(folder, is_wanted)?.fields() {
            let is_read = inside.is_some() && content.plain().starts_with("sha256:");
            let rest = match is_read.then(|| self.view_through(lens, &format!("{folder}/{name}"), None)).flatten() {
                Some(Ok(view)) => vec![("format", view.format.name().into()), ("view", view.value)],
                Some(Err(why)) if why.is(ErrorKind::Unreadable) => return Err(why),
                _ => vec![("content", content.clone())],
            };
            entries.push(Value::map([("name", Value::Text(name.clone()))].into_iter().chain(rest)));
        }
        Ok(View { format: Format::Zip, value: Value::map([("entries", entries.into_iter().collect())]) })
    }

    /// The view of a file, or `None` if there is nothing at `path`. A folder's view is the digest of each file below it.
    pub fn view(&self, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        self.view_through(&self.lens, path, format)
    }

    pub(crate) fn view_through(&self, lens: &Lens, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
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
        let detected = views.get(&(path.to_owned(), None, lens.clone())).and_then(|view| view.as_ref().ok());
        if let Some(view) = detected.filter(|view| Some(view.format) == format) {
            return Some(Ok(view.clone()));
        }
        let read = || lens.view(&self.state, path, format, &self.limits);
        Some(views.entry((path.to_owned(), format, lens.clone())).or_insert_with(read).clone())
    }

    /// The view of a folder, as far as `wanted` asks for it.
    pub(crate) fn folder(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Value, Error> {
        let below = self.state.below(folder).map(|(path, entry)| (path, &path[folder.len() + 1..], entry));
        let described = below.filter(|(_, name, _)| wanted(name)).map(|(path, name, entry)| {
            let what = match entry {
                Entry::File { .. } => {
                    let digest = self.state.digest(path).map_err(|error| error.with_kind(ErrorKind::Unreadable))?;
                    format!("sha256:{}", &digest[..DIGEST_DIGITS]).into()
                }
                Entry::Folder { .. } => "folder".into(),
                Entry::Link { target } => format!("link to {target}").into(),
                Entry::Other { .. } => "other".into(),
            };
            Ok((name, what))
        });
        Ok(Value::map(described.collect::<Result<Vec<_>, _>>()?))
    }
}
