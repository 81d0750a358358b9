//! A scenario's task that has `params`: it is recorded once, with one set of values, and its template is kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_core::{Error, Limits, relative_path};
use rea_evidence::{Capture, State};
use rea_family::{Family, Folder, TEMPLATE_ENDING as ENDING};

use crate::ScenarioTask;

/// Returns each of `files` as a state, at its path in the home. A template's path there always ends in `.tera`.
fn placed(files: &BTreeMap<String, PathBuf>, limits: &Limits) -> Result<Vec<State>, Error> {
    let place = |(at, source): (&String, &PathBuf)| {
        let at = relative_path(at)?;
        // A file is a template if either its source or its path in the home has the ending.
        let is_unmarked = source.is_file() && source.to_string_lossy().ends_with(ENDING) && !at.ends_with(ENDING);
        State::placed(source, &format!("{at}{}", if is_unmarked { ENDING } else { "" }), limits)
    };
    files.iter().map(place).collect()
}

fn text_of(files: &State, path: &str) -> Option<String> {
    rea_core::text::decode(&files.read(path).ok()?).map(Into::into)
}

impl ScenarioTask {
    /// If the task is a template, fills its blanks with the values to record. `shared` are the scenario's own files.
    /// `earlier` is the template of the task that it starts after, whose params it shares.
    pub(crate) fn fill_in(
        &mut self,
        folder: &Path,
        shared: &BTreeMap<String, PathBuf>,
        earlier: Option<&Family>,
    ) -> Result<(), Error> {
        if self.params.is_empty() && earlier.is_none() {
            let is_plain = self.wordings.is_empty() && self.recorded.is_empty() && self.make.is_empty();
            return if is_plain {
                Ok(())
            } else {
                Err(Error::input("`wordings`, `recorded` and `make` need `params`"))
            };
        }
        let read = |files| placed(files, &Limits::default()).map_err(|error| error.prefixed("in `files`, "));
        let task_files = read(&self.files)?;
        let shared = read(shared)?;
        let mut files = BTreeMap::new();
        for state in &task_files {
            for path in state.files() {
                let Some(rendered_path) = path.strip_suffix(ENDING) else { continue };
                let text = text_of(state, path).ok_or_else(|| Error::input(format!("{path} is not a text file")))?;
                files.insert(rendered_path.to_owned(), text);
            }
        }
        let texts =
            task_files.iter().chain(&shared).flat_map(|state| state.files().filter_map(|path| text_of(state, path)));
        let Self { params, recorded, prompt, wordings, steps, setup, dconf, answer, other_routes, near_misses, .. } =
            self.clone();
        let make = self.recipes(folder)?;
        let answer = answer.unwrap_or_default();
        let mut family = Family {
            fixed: Vec::new(),
            format: None,
            params,
            recorded,
            prompt,
            wordings,
            answer,
            steps,
            setup,
            dconf,
            files,
            make,
            other_routes,
            near_misses,
        };
        if let Some(earlier) = earlier {
            family = family.after(earlier)?;
        }
        let family = family.prepared(folder, &String::from_iter(texts))?;
        let mut filled = family.as_recorded()?;
        self.prompt = filled.prompts.remove(0);
        self.steps = filled.steps;
        self.setup = filled.setup;
        if self.answer.is_some() {
            self.answer = Some(filled.answer);
        }
        for steps in self.other_routes.values_mut().chain(self.near_misses.values_mut()) {
            *steps = family.fill_steps(steps)?;
        }
        self.family = Some(family);
        Ok(())
    }

    /// Returns the task's own starting files at their paths in the home, with any templates filled in.
    pub(crate) fn own_files(&self, limits: &Limits) -> Result<Vec<State>, Error> {
        let Some(family) = &self.family else {
            let place = |(at, source): (&String, &PathBuf)| State::placed(source, &relative_path(at)?, limits);
            return self.files.iter().map(place).collect();
        };
        let mut all = placed(&self.files, limits)?;
        for files in &mut all {
            files.retain(|path, _| !path.ends_with(ENDING));
        }
        all.push(State::of_files(family.as_recorded()?.files));
        Ok(all)
    }

    /// Saves the task's template in the capture's folder, if the task was recorded and no template is saved yet.
    pub(crate) fn keep_family(&self, capture: &Capture, limits: &Limits) -> Result<(), Error> {
        let Some(family) = &self.family else { return Ok(()) };
        let folder = Folder::of(capture, &self.name);
        if folder.file().exists() || capture.manifest().tasks.iter().all(|task| task.name != self.name) {
            return Ok(());
        }
        if family.varies_seed() {
            if let Some(earlier) = &self.after {
                let mut documents = capture.state(earlier)?;
                documents.retain(|path, _| !rea_core::is_hidden(path));
                folder.keep_given(&[documents])?;
            }
            folder.keep_given(&self.own_files(limits)?)?;
        }
        folder.save(family)
    }
}
