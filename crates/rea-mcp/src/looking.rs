//! Reading the home: what changed, and one file.

use rea_check::Subject;
use rea_core::{Error, ErrorKind, relative_path};
use rea_draft::{Difference, Explanation};
use rea_evidence::{Capture, State};
use rea_tools::ToolReply;
use rea_view::Pointer;
use serde_json::{Value, json};

use crate::arguments;
use crate::workshop::{Work, reply};

/// These keep a reply short, and a reply says where it was cut.
const MOST_LINES: usize = 25;
const MOST_FILES: usize = 150;
const MOST_BYTES: usize = 12_000;

fn first(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        lines.splice(most.., [format!("and {} more", lines.len() - most)]);
    }
    lines
}

pub(crate) fn in_words(explained: &Explanation) -> Value {
    let lines = |wanted: fn(&Difference) -> bool| {
        let changes = explained.changes.iter().filter(|change| wanted(change));
        first(changes.map(|change| format!("{}: {}", change.file, change.what)).collect(), MOST_LINES)
    };
    json!({
        "task": lines(|it| it.task), "other_changes": lines(|it| !it.task && it.churn.is_none()),
        "churn": lines(|it| it.churn.is_some()), "app_noise_left_out": explained.churn.values().sum::<usize>(),
    })
}

impl Work {
    pub(crate) fn compare(&self, old: State, new: State, prompt: &str, all: bool) -> Result<Explanation, Error> {
        let [old, new] = [old, new].map(|state| Subject::new(state, self.limits));
        rea_draft::explain(&old, &new, prompt, all)
    }

    /// A checkpoint, or else the running computer, or else the latest checkpoint. It comes with its task's prompt.
    fn state(&self, capture: &Capture, checkpoint: Option<&str>) -> Result<(State, String), Error> {
        let is_live = |session: &&rea_capture::Session| session.seed().is_none() || self.take.is_some();
        if let Some(session) = self.session.as_ref().filter(is_live).filter(|_| checkpoint.is_none()) {
            return Ok((session.peek()?, self.take.as_ref().map(|take| take.task.prompt.clone()).unwrap_or_default()));
        }
        let name = checkpoint.or(capture.manifest().checkpoints.last().map(|it| it.name.as_str())).unwrap_or("seed");
        let task = capture.checkpoints().find(|it| it.name == name).and_then(|it| it.task.as_ref());
        let task = capture.manifest().tasks.iter().find(|recorded| Some(&recorded.name) == task);
        Ok((capture.state(name)?, task.map(|task| task.prompt.clone()).unwrap_or_default()))
    }

    pub(crate) fn diff(&self, it: arguments::Diff) -> Result<ToolReply, Error> {
        let capture = Capture::open(&self.capture_dir()?)?;
        let named = capture.checkpoints().filter(|own| it.to.as_ref().is_none_or(|to| *to == own.name)).last();
        let task = self
            .take
            .as_ref()
            .filter(|_| it.to.is_none())
            .map(|open| &open.task.name)
            .or(named.and_then(|it| it.task.as_ref()));
        let seed = capture.manifest().seed_of(task.map_or("", String::as_str));
        let start = if capture.manifest().main_window.is_some() { &seed } else { "before" };
        let (new, prompt) = self.state(&capture, it.to.as_deref())?;
        let explained = self.compare(capture.state(it.from.as_deref().unwrap_or(start))?, new, &prompt, it.all)?;
        Ok(reply(in_words(&explained), self.next()))
    }

    pub(crate) fn view(&self, it: arguments::View) -> Result<ToolReply, Error> {
        let capture = Capture::open(&self.capture_dir()?)?;
        let (state, _) = self.state(&capture, it.checkpoint.as_deref())?;
        let Some(file) = it.file else {
            let mut files: Vec<_> = state.files().map(str::to_owned).collect();
            files.sort_by_key(|path| rea_core::is_hidden(path));
            return Ok(reply(json!({"files": first(files, MOST_FILES)}), "give one as `file` to read it"));
        };
        let bad = |why: Error| why.with_kind(ErrorKind::Input).or_hint("call view with no `file` to list the home");
        let file = relative_path(&file).map_err(bad)?;
        let lens = rea_view::Lens::newest(&capture.manifest().readers);
        let mut view =
            lens.view(&state, &file, None, &self.limits).map_err(|why| bad(why.prefixed(format!("{file}: "))))?;
        if it.outline {
            view.value = rea_diff::outline(&file, &view);
        }
        let bad = |why: Error| why.or_hint("try a shorter `pointer`");
        let pointer = Pointer::parse(&it.pointer.unwrap_or_default()).map_err(bad)?;
        let value = pointer.resolve(&view.value).map_err(bad)?;
        let text = json!(value).to_string();
        if text.len() <= MOST_BYTES {
            return Ok(reply(json!({"format": view.format, "value": value}), self.next()));
        }
        let start = &text[..text.floor_char_boundary(MOST_BYTES)];
        Ok(reply(
            json!({"format": view.format, "bytes": text.len(), "start": start}),
            "give a `pointer` to see a part whole",
        ))
    }
}
