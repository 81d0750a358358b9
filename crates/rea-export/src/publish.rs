//! Writing what has been run into a bundle: `results.json`, a section of its README, and `report.html`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_evidence::{IoContext, State, Stored, check_writable, is_within};
use rea_view::yaml;
use serde_json::{Map, Value, json};

use crate::render::Templates;
use crate::sources::Sources;
use crate::update::{Files, Update};
use crate::written::{ANY, Written, by_witness, digests};
use crate::{Bundle, Error, Facts, Graded, Rate, Results, Run, Verdict, Witnessed};

pub(crate) const README: &str = "README.md";
pub(crate) const REPORT: &str = "report.html";
const RESULTS: &str = "results.json";
/// The README's lines that enclose what is written again. No quoted text can hold them.
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->\n"];

/// Results that were written.
#[derive(Debug)]
pub struct Published {
    /// Those that apply to the bundle as it is now.
    pub results: Results,
    /// Where the report is.
    pub report: PathBuf,
    /// What no longer applies, and what was kept.
    pub warnings: Vec<String>,
}

impl Bundle {
    /// What has been run on it so far.
    pub fn results(&self) -> Result<Results, Error> {
        Results::read(self.dir(), self.facts())
    }

    /// Refuses a bundle that results could not be written into, before any work is spent on them.
    #[doc(hidden)]
    pub fn check_publishable(&self) -> Result<(), Error> {
        let media = self.facts().tasks.iter().map(|task| format!("media/{task}")).chain(["media".into(), ".".into()]);
        media.into_iter().try_for_each(|folder| check_writable(&self.dir().join(folder)))?;
        let (update, stills) =
            (Update::begin(self.dir())?, self.facts().tasks.iter().map(|task| format!("media/{task}/a")));
        let mut written = [README, RESULTS, REPORT, "media/witness.mp4", "media/witness.gif"]
            .map(String::from)
            .into_iter()
            .chain(stills);
        written.try_for_each(|path| update.check_room(&path, &[]))?;
        self.results().map(drop)
    }

    /// Puts `media` in place of the video, the GIF and the screenshots of `tasks`. No file is ever half written.
    pub fn replace_media(&self, tasks: &[String], media: &State) -> Result<(), Error> {
        self.amend(tasks, media, |_| {}).map(drop)
    }

    /// Writes the results, and returns the report's path.
    pub fn publish(&self, results: &Results) -> Result<PathBuf, Error> {
        let Results { witness, no_video, runs, .. } = results.clone();
        let put = |own: &mut Results| (own.witness, own.no_video, own.runs) = (witness, no_video, runs);
        Ok(self.amend(&[], &State::of_folders([]), put)?.report)
    }

    /// Changes the results as they are at this moment, so that nobody else's are lost. `media` takes the place of that
    /// of the `filmed` tasks, which must be as they were when the bundle was frozen.
    #[doc(hidden)]
    pub fn amend(
        &self,
        filmed: &[String],
        media: &State,
        change: impl FnOnce(&mut Results),
    ) -> Result<Published, Error> {
        let (dir, update) = (self.dir(), Update::begin(self.dir())?);
        let (facts, sources) = (Facts::read(dir)?, Sources::read(dir)?);
        if self.sources.as_ref().is_some_and(|then| then.digests(filmed).ne(sources.digests(filmed))) {
            return Err(Error::Refused(format!(
                "{} changed while it was being witnessed, so these results are of the bundle as it was, and were not \
                 written\nhint: run the witness again",
                dir.display()
            )));
        }
        let mut edition = Edition::of(dir, &facts, &sources)?;
        change(&mut edition.results);
        edition.drop_media(filmed);
        for path in media.files() {
            edition.files.insert(path.to_owned(), media.read(path)?);
        }
        let readme = dir.join(README);
        let text = if readme.exists() { fs::read_to_string(&readme).doing("read", &readme)? } else { String::new() };
        edition.files.insert(README.into(), text.into_bytes());
        edition.old.insert(README.into(), ANY.into());
        edition.write(&update, &facts, &sources)
    }
}

impl Results {
    fn none(facts: &Facts) -> Self {
        let (witness, no_video, runs, outdated_runs, files) = Default::default();
        let (format, evidence) = (Stored::FIRST, facts.evidence.clone());
        Self { format, evidence, witness, no_video, runs, outdated_runs, files }
    }

    fn read(dir: &Path, facts: &Facts) -> Result<Self, Error> {
        let file = dir.join(RESULTS);
        Ok(if file.exists() { yaml::read_stored(&file, Stored::Bundle)?.0 } else { Self::none(facts) })
    }

    /// Ties each result to the files that it is of, and sets aside those whose files have changed.
    fn apply_to(&mut self, facts: &Facts, sources: &Sources) {
        let now: BTreeMap<_, _> = sources.digests(&facts.tasks).collect();
        let holds = |noted: &mut Option<String>, now: Option<&String>| {
            now.is_some_and(|now| noted.get_or_insert_with(|| now.clone()) == now)
        };
        let mut runs: Vec<Run> = self.outdated_runs.drain(..).chain(self.runs.drain(..)).collect();
        runs.sort_by(|a, b| a.at.cmp(&b.at));
        for mut run in runs {
            let applies = holds(&mut run.digest, now.get(&*run.task).map(|it| &it.run));
            if applies { &mut self.runs } else { &mut self.outdated_runs }.push(run);
        }
        self.witness.retain(|task, it| holds(&mut it.digest, now.get(&**task).map(|it| &it.witness)));
    }
}

/// The next state of a bundle's folder, as it is being put together.
pub(crate) struct Edition<'a> {
    dir: &'a Path,
    results: Results,
    /// The results as they were found.
    found: Results,
    /// rea's files that go, unless they are among `files`.
    pub(crate) old: Written,
    /// The files to write, with the README.
    pub(crate) files: Files,
}

impl<'a> Edition<'a> {
    /// One for a folder that holds no bundle yet.
    pub(crate) fn first(dir: &'a Path, facts: &Facts) -> Self {
        Self { dir, results: Results::none(facts), found: Results::none(facts), old: [].into(), files: [].into() }
    }

    /// One that follows the bundle in `dir`.
    pub(crate) fn of(dir: &'a Path, facts: &Facts, sources: &Sources) -> Result<Self, Error> {
        let mut found = Results::read(dir, facts)?;
        found.files = by_witness(&found);
        found.files.retain(|path, _| path == REPORT || is_within(path, "media"));
        found.witness.values_mut().for_each(|it| it.digest_assumed |= it.digest.is_none());
        // Results with no digests get them here, before the files change.
        let mut results = found.clone();
        results.apply_to(facts, sources);
        Ok(Self { dir, results, found, old: [(RESULTS.into(), ANY.into())].into(), files: [].into() })
    }

    fn drop_files(&mut self, goes: impl Fn(&str) -> bool) {
        self.old.extend(self.results.files.extract_if(.., |path, _| goes(path)));
    }

    /// The video and the GIF may show any task, so they go with the first.
    fn drop_media(&mut self, tasks: &[String]) {
        let shows = |path: &str, task| path.starts_with("media/witness.") || is_within(path, &format!("media/{task}"));
        self.drop_files(|path| tasks.iter().any(|task| shows(path, task)));
    }

    /// Writes it, with the results that apply to a bundle of these `facts` and `sources`.
    pub(crate) fn write(mut self, update: &Update<'_>, facts: &Facts, sources: &Sources) -> Result<Published, Error> {
        self.results.apply_to(facts, sources);
        let lost = self.found.witness.keys().filter(|task| !self.results.witness.contains_key(*task));
        let lost: Vec<_> = lost.cloned().collect();
        self.drop_media(&lost);
        self.drop_files(|path| path == REPORT);
        self.results.evidence = facts.evidence.clone();
        self.render(update, facts);

        let mut warnings = Vec::from_iter(
            lost.iter()
                .map(|task| format!("The witness of {task} is dropped, since the bundle has changed. Run it again.")),
        );
        let outdated = self.results.outdated_runs.len().saturating_sub(self.found.outdated_runs.len());
        warnings.extend((outdated > 0).then(|| {
            format!("The bundle has changed since {outdated} of its runs. {RESULTS} keeps those as `outdated_runs`, and no rate counts them.")
        }));
        warnings.extend(update.replace(&self.old, self.files)?);
        Ok(Published { results: self.results, report: self.dir.join(REPORT), warnings })
    }

    fn render(&mut self, update: &Update<'_>, facts: &Facts) {
        let fresh = self.files.iter().filter(|(path, _)| is_within(path, "media"));
        let mut media: Files = fresh.map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
        let earlier = self.results.files.keys().filter(|path| !media.contains_key(*path));
        let earlier = earlier.filter_map(|path| Some((path.clone(), update.read(path).ok()??)));
        let earlier: Files = earlier.collect();
        self.results.files.extend(digests(&media));
        media.extend(earlier);

        let pictures = media.iter().filter(|(path, _)| path.ends_with(".png"));
        let pictures: Map<_, _> =
            pictures.map(|(path, png)| (path.clone(), BASE64_STANDARD.encode(png).into())).collect();
        let tasks: Vec<_> = self.results.witness.iter().map(|(name, witnessed)| describe(name, witnessed)).collect();
        let (rates, templates) = (Rate::all_of(&self.results.runs), Templates::new());
        let values = json!({
            "rates": Vec::from_iter(rates.iter().map(|rate| json!({"of": rate, "words": rate.in_words()}))),
            "facts": facts, "results": self.results, "tasks": tasks, "video": media.contains_key("media/witness.mp4"),
            "gif": media.contains_key("media/witness.gif"), "pictures": pictures,
        });
        if !tasks.is_empty() {
            let report = Files::from([(REPORT.into(), templates.render(REPORT, &values).into_bytes())]);
            self.results.files.extend(digests(&report));
            self.files.extend(report);
        }
        let readme = self.files.entry(README.into()).or_default();
        *readme = with_section(&String::from_utf8_lossy(readme), &templates.render("results.md", &values)).into_bytes();
        let Results { runs, outdated_runs, files, .. } = &self.results;
        if !(runs.is_empty() && outdated_runs.is_empty() && files.is_empty()) {
            let mut stored = json!(self.results);
            stored["rates"] = json!(rates);
            self.files.insert(RESULTS.into(), format!("{stored:#}\n").into_bytes());
        }
    }
}

/// A task's witness, with its states side by side and a row for each check.
fn describe(name: &str, witnessed: &Witnessed) -> Value {
    let states = || witnessed.stages.iter().flat_map(|stage| stage.states.iter().map(move |state| (stage, state)));
    let all = states().map(|(_, state)| &state.checks).max_by_key(|checks| checks.len());
    let rows = all.into_iter().flatten().map(|check| {
        let cells = states().map(|(_, state)| state.checks.iter().find(|it| it.id == check.id));
        let definition = witnessed.about.definitions.get(&check.id);
json!({"id": check.id, "description": check.description, "definition": definition, "cells": Vec::from_iter(cells)})
    });
    let failing = witnessed.stages.iter().map(|stage| {
        let checks = stage.states.iter().flat_map(|state| &state.checks).filter(|check| !check.result);
        std::collections::BTreeSet::from_iter(checks.map(|check| &check.id))
    });
    let score = |state: &Graded| format!("{}", (Verdict::share(&state.checks) * 100.0 + 1e-9).floor() / 100.0);
    let mut task = json!(witnessed);
    task["questions"] = witnessed.about.questions.iter().map(|(id, text)| json!({"id": id, "text": text})).collect();
    (task["name"], task["rows"]) = (name.into(), rows.collect());
    task["states"] = states().map(|(stage, state)| json!({"state": state, "expected": stage.expected, "did": state.did, "changes": state.changes, "score": score(state)})).collect();
    failing.enumerate().for_each(|(at, ids)| task["stages"][at]["failing"] = json!(ids));
    task
}

/// A README with `section` between its marks, which are added at its end if someone has removed them.
pub(crate) fn with_section(readme: &str, section: &str) -> String {
    let [open, close] = MARKS;
    let unix = readme.replace("\r\n", "\n");
    let around = unix.split_once(open).and_then(|(before, rest)| Some((before.to_owned(), rest.split_once(close)?.1)));
    let (before, after) = around.unwrap_or_else(|| (format!("{unix}\n"), ""));
    format!("{before}{open}{}\n{close}{after}", section.trim())
}
