//! The next state of a bundle's results, README and report, written all at once.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::layout::{Files, README, REPORT, RESULTS};
use rea_bundle::written::{ANY, FileDigests, UNKNOWN, digests, with_section};
use rea_bundle::{Facts, Rate, Results, Sources, Update};
use rea_core::{Error, is_within};
use serde_json::{Map, json};

use crate::page::describe;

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

/// The next state of a bundle's folder, as it is being put together.
pub struct Edition<'a> {
    dir: &'a Path,
    pub(crate) results: Results,
    /// The results as they were found.
    found: Results,
    /// rea's files that go, unless they are among `files`.
    pub old: FileDigests,
    /// The files to write, with the README.
    pub files: Files,
}

impl<'a> Edition<'a> {
    /// One for a folder that holds no bundle yet.
    pub fn first(dir: &'a Path, facts: &Facts) -> Self {
        Self { dir, results: Results::none(facts), found: Results::none(facts), old: [].into(), files: [].into() }
    }

    /// One that follows the bundle in `dir`.
    pub fn of(dir: &'a Path, facts: &Facts, sources: &Sources) -> Result<Self, Error> {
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
    pub(crate) fn drop_media(&mut self, tasks: &[String]) {
        let shows = |path: &str, task| path.starts_with("media/witness.") || is_within(path, &format!("media/{task}"));
        self.drop_files(|path| tasks.iter().any(|task| shows(path, task)));
    }

    /// Writes it, with the results that apply to a bundle of these `facts` and `sources`.
    pub fn write(mut self, update: &Update<'_>, facts: &Facts, sources: &Sources) -> Result<Published, Error> {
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
        let (rates, templates) =
            (Rate::all_of(&self.results.runs), rea_template::templates!("bundle": "results.md", "report.html"));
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

/// The report and the media. Results with no list of those name the screenshots.
fn by_witness(results: &Results) -> FileDigests {
    if !results.files.is_empty() || results.witness.is_empty() {
        return results.files.clone();
    }
    let stills = results.witness.values().flat_map(|task| &task.stills).map(|still| still.screenshot.as_str());
    let states = results.witness.values().flat_map(|task| &task.stages).flat_map(|stage| &stage.states);
    let screenshots = stills.chain(states.filter_map(|state| state.screenshot.as_deref()));
    let media = screenshots.filter(|path| path.starts_with("media/"));
    media.chain([REPORT, "media/witness.mp4", "media/witness.gif"]).map(|path| (path.into(), UNKNOWN.into())).collect()
}
