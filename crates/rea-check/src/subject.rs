//! A state as checks see it.

use std::collections::HashMap;
use std::sync::Mutex;

use rea_evidence::{Entry, Limits, State};
use rea_view::{Error, Format, Lens, Value, View};

use crate::compare::short_digest;

type Reading = (String, Option<Format>, Lens);

/// A state, with each view read at most once.
#[derive(Debug)]
pub struct Subject {
    state: State,
    limits: Limits,
    lens: Lens,
    views: Mutex<HashMap<Reading, Result<View, Error>>>,
}

impl Subject {
    /// Wraps a state.
    pub fn new(state: State, limits: Limits) -> Self {
        Self { state, limits, lens: Lens::FIRST, views: Mutex::default() }
    }

    /// The same state, whose [`Self::view`] is through `lens`.
    #[doc(hidden)]
    pub fn through(&self, lens: Lens) -> Self {
        Self { lens, ..Self::new(self.state.clone(), self.limits) }
    }

    /// How [`Self::view`] sees files.
    #[doc(hidden)]
    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// The limits of its views.
    #[doc(hidden)]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The state itself.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The same state, but for one file's view. This is how made-up states are graded without writing their files.
    pub fn with_view(&self, path: &str, view: View) -> Self {
        let mut views = self.views.lock().expect("no reader panics").clone();
        views.retain(|(known, ..), _| known != path);
        views.insert((path.to_owned(), None, self.lens.clone()), Ok(view));
        Self { state: self.state.clone(), limits: self.limits, lens: self.lens.clone(), views: Mutex::new(views) }
    }

    /// The view of a file, or `None` if there is nothing at `path`. A folder's view is the digest of each file below it.
    pub fn view(&self, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        self.view_through(&self.lens, path, format)
    }

    pub(crate) fn view_through(&self, lens: &Lens, path: &str, format: Option<Format>) -> Option<Result<View, Error>> {
        let not_a_file = |reason: String| Some(Err(Error::Malformed { format: "content", reason }));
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
        let mut views = self.views.lock().expect("no reader panics");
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
                    short_digest(&self.state.digest(path).map_err(|it| Error::Unreachable(it.to_string()))?)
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
