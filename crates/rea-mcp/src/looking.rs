//! The tools that read the computer's home: `diff` and `view`.

use rea_check::Subject;
use rea_core::{Error, ErrorKind, relative_path};
use rea_draft::{Difference, Explanation};
use rea_evidence::{Capture, State};
use rea_tools::ToolReply;
use rea_view::Pointer;
use serde_json::{Value, json};

use crate::arguments;
use crate::reply::reply;
use crate::work::Work;

// Limits that keep a reply short: changes in one list, names of files, and bytes of one file's JSON.
const MOST_LINES: usize = 25;
const MOST_FILES: usize = 150;
const MOST_BYTES: usize = 12_000;

/// Keeps the first `most` lines, and replaces any others with one line that counts them.
pub(crate) fn truncated(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most {
        let left_out = lines.len() - most;
        lines.truncate(most);
        lines.push(format!("and {left_out} more"));
    }
    lines
}

/// Lists the changes between two states for a reply, in three groups: the task, other changes, and the app's churn.
pub(crate) fn in_words(explained: &Explanation) -> Value {
    let lines = |wanted: fn(&Difference) -> bool| {
        let changes = explained.changes.iter().filter(|change| wanted(change));
        truncated(changes.map(|change| format!("{}: {}", change.file, change.what)).collect(), MOST_LINES)
    };
    json!({
        "task": lines(|change| change.task),
        "other_changes": lines(|change| !change.task && change.churn.is_none()),
        "churn": lines(|change| change.churn.is_some()),
        "app_noise_left_out": explained.churn.values().sum::<usize>(),
    })
}

impl Work {
    /// Explains what changed from `old` to `new`. With `all`, the app's churn is listed too.
    pub(crate) fn compare(&self, old: State, new: State, prompt: &str, all: bool) -> Result<Explanation, Error> {
        let [old, new] = [old, new].map(|state| Subject::new(state, self.limits));
        rea_draft::explain(&old, &new, prompt, all)
    }

    /// Returns the state of `checkpoint`, and its task's prompt. With no checkpoint, the state is the running
    /// computer's during a take or the first setup, and otherwise the latest checkpoint's.
    fn state(&self, capture: &Capture, checkpoint: Option<&str>) -> Result<(State, String), Error> {
        if checkpoint.is_none()
            && let Some(session) = &self.session
            && (session.seed().is_none() || self.take.is_some())
        {
            let prompt = self.take.as_ref().map(|take| take.task.prompt.clone()).unwrap_or_default();
            return Ok((session.peek()?, prompt));
        }
        let latest = capture.manifest().checkpoints.last().map(|latest| latest.name.as_str());
        let name = checkpoint.or(latest).unwrap_or("seed");
        let task = capture.checkpoints().find(|stored| stored.name == name).and_then(|stored| stored.task.as_ref());
        let task = capture.manifest().tasks.iter().find(|recorded| Some(&recorded.name) == task);
        Ok((capture.state(name)?, task.map(|task| task.prompt.clone()).unwrap_or_default()))
    }

    /// Returns the checkpoint that a diff to `to` starts from by default: its task's seed, or in the setup `before`.
    fn usual_start(&self, capture: &Capture, to: Option<&str>) -> String {
        if capture.manifest().main_window.is_none() {
            return "before".into();
        }
        let task = match (to, &self.take) {
            (None, Some(take)) => Some(&take.task.name),
            _ => {
                let target = capture.checkpoints().filter(|stored| to.is_none_or(|to| to == stored.name)).last();
                target.and_then(|target| target.task.as_ref())
            }
        };
        capture.manifest().seed_of(task.map_or("", String::as_str))
    }

    pub(crate) fn diff(&self, request: arguments::Diff) -> Result<ToolReply, Error> {
        let capture = Capture::open(&self.capture_dir()?)?;
        let from = request.from.unwrap_or_else(|| self.usual_start(&capture, request.to.as_deref()));
        let (new, prompt) = self.state(&capture, request.to.as_deref())?;
        let explained = self.compare(capture.state(&from)?, new, &prompt, request.all)?;
        Ok(reply(in_words(&explained), self.next()))
    }

    pub(crate) fn view(&self, request: arguments::View) -> Result<ToolReply, Error> {
        let capture = Capture::open(&self.capture_dir()?)?;
        let (state, _) = self.state(&capture, request.checkpoint.as_deref())?;
        let Some(file) = request.file else {
            let mut files: Vec<_> = state.files().map(str::to_owned).collect();
            files.sort_by_key(|path| rea_core::is_hidden(path));
            return Ok(reply(json!({"files": truncated(files, MOST_FILES)}), "give one as `file` to read it"));
        };
        let bad_file =
            |error: Error| error.with_kind(ErrorKind::Input).or_hint("call view with no `file` to list the home");
        let file = relative_path(&file).map_err(bad_file)?;
        let lens = rea_view::Lens::newest(&capture.manifest().readers);
        let mut view = lens
            .view(&state, &file, None, &self.limits)
            .map_err(|error| bad_file(error.prefixed(format!("{file}: "))))?;
        if request.outline || request.at.is_some() {
            let subject = Subject::new(state, self.limits).through(lens);
            let outline = rea_draft::outline(&subject, &file, request.at.as_deref())?;
            view.value = serde_json::from_value(outline).map_err(Error::input)?;
        }
        let bad_pointer = |error: Error| error.or_hint("try a shorter `pointer`");
        let pointer = Pointer::parse(&request.pointer.unwrap_or_default()).map_err(bad_pointer)?;
        let value = pointer.resolve(&view.value).map_err(bad_pointer)?;
        let text = json!(value).to_string();
        if text.len() <= MOST_BYTES {
            return Ok(reply(json!({"format": view.format, "value": value}), self.next()));
        }
        let start = &text[..text.floor_char_boundary(MOST_BYTES)];
        let data = json!({"format": view.format, "bytes": text.len(), "start": start});
        Ok(reply(data, "give a `pointer` to see a part whole"))
    }
}
