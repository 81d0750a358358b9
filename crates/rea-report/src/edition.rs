//! The next state of a bundle's results, README and report, written all at once.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::layout::{Files, README, REPORT, RESULTS};
use rea_bundle::written::{ANY, FileDigests, UNKNOWN, digests, with_section};
use rea_bundle::{Facts, Rate, Results, Sources, Update};
use rea_core::{Error, is_within};
use serde_json::{Map, Value, json};

use crate::page::{describe, summary};

/// The video of the last witness, by its path in the bundle.
pub const VIDEO: &str = "media/witness.mp4";
/// The GIF of the last witness, by its path in the bundle.
pub const GIF: &str = "media/witness.gif";

/// Results that were written into a bundle.
#[derive(Debug)]
pub struct Published {
    /// The results that apply to the bundle as it is now.
    pub results: Results,
    /// The path of `report.html`.
    pub report: PathBuf,
    /// Which results no longer apply, and which edited files were copied before they were replaced.
    pub warnings: Vec<String>,
}

/// The next state of a bundle's folder, as it is being put together.
pub struct Edition<'a> {
    dir: &'a Path,
    pub(crate) results: Results,
    /// The results as they were read from the folder, before any change.
    found: Results,
    /// The files that rea wrote earlier. Each is removed, unless `files` has a new version of it.
    pub old: FileDigests,
    /// The files to write, including the README.
    pub files: Files,
}

impl<'a> Edition<'a> {
    /// Starts an edition for a folder that holds no bundle yet.
    pub fn first(dir: &'a Path, facts: &Facts) -> Self {
        Self {
            dir,
            results: Results::none(facts),
            found: Results::none(facts),
            old: FileDigests::new(),
            files: Files::new(),
        }
    }

    /// Starts an edition from the results of the bundle that is in `dir`.
    pub fn of(dir: &'a Path, facts: &Facts, sources: &Sources) -> Result<Self, Error> {
        let mut found = Results::read(dir, facts)?;
        found.files = witness_files(&found);
        found.files.retain(|path, _| path == REPORT || is_within(path, "media"));
        for witnessed in found.witness.values_mut() {
            witnessed.digest_assumed |= witnessed.digest.is_none();
        }
        // Results with no digests get them here, before the bundle's files change.
        let mut results = found.clone();
        results.apply_to(facts, sources);
        let old = FileDigests::from([(RESULTS.into(), ANY.into())]);
        Ok(Self { dir, results, found, old, files: Files::new() })
    }

    fn drop_files(&mut self, is_dropped: impl Fn(&str) -> bool) {
        self.old.extend(self.results.files.extract_if(.., |path, _| is_dropped(path)));
    }

    /// Marks the screenshots of `tasks` for removal. The video and the GIF may show any task, so they are removed too
    /// unless `tasks` is empty.
    pub(crate) fn drop_media(&mut self, tasks: &[String]) {
        for task in tasks {
            self.drop_files(|path| path.starts_with("media/witness.") || is_within(path, &format!("media/{task}")));
        }
    }

    /// Writes the edition into the folder, with the results that apply to a bundle of these `facts` and `sources`.
    pub fn write(mut self, update: &Update<'_>, facts: &Facts, sources: &Sources) -> Result<Published, Error> {
        self.results.apply_to(facts, sources);
        let lost = self.found.witness.keys().filter(|task| !self.results.witness.contains_key(*task));
        let lost: Vec<_> = lost.cloned().collect();
        self.drop_media(&lost);
        self.drop_files(|path| path == REPORT);
        self.results.evidence = facts.evidence.clone();
        self.render(update, facts, sources);

        let mut warnings = Vec::new();
        for task in &lost {
            warnings.push(format!("The witness of {task} is dropped, since the bundle has changed. Run it again."));
        }
        let outdated = self.results.outdated_runs.len().saturating_sub(self.found.outdated_runs.len());
        if outdated > 0 {
            warnings.push(format!(
                "The bundle has changed since {outdated} of its runs. {RESULTS} keeps those as `outdated_runs`, and no \
                 rate counts them."
            ));
        }
        warnings.extend(update.replace(&self.old, self.files)?);
        Ok(Published { results: self.results, report: self.dir.join(REPORT), warnings })
    }

    /// Notes the digests of the new media in the results. Returns the new media together with the earlier that stay.
    fn gather_media(&mut self, update: &Update<'_>) -> Files {
        let new = self.files.iter().filter(|(path, _)| is_within(path, "media"));
        let mut media: Files = new.map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
        self.results.files.extend(digests(&media));
        for path in self.results.files.keys() {
            if !media.contains_key(path)
                && let Ok(Some(bytes)) = update.read(path)
            {
                media.insert(path.clone(), bytes);
            }
        }
        media
    }

    /// Adds `report.html`, the README's results section and `results.json` to the files to write.
    fn render(&mut self, update: &Update<'_>, facts: &Facts, sources: &Sources) {
        let media = self.gather_media(update);
        let rates = Rate::all_of(&self.results.runs);
        let values = template_values(facts, sources, &self.results, &rates, &media);
        let templates = rea_template::templates!("bundle": "results.md", "report.html");
        if !self.results.witness.is_empty() {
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
            if !facts.unreviewed.is_empty() {
                stored["unreviewed"] = json!(facts.unreviewed);
            }
            self.files.insert(RESULTS.into(), format!("{stored:#}\n").into_bytes());
        }
    }
}

/// The values for the templates `results.md` and `report.html`.
fn template_values(facts: &Facts, sources: &Sources, results: &Results, rates: &[Rate], media: &Files) -> Value {
    let pngs = media.iter().filter(|(path, _)| path.ends_with(".png"));
    let pictures: Map<_, _> = pngs.map(|(path, png)| (path.clone(), BASE64_STANDARD.encode(png).into())).collect();
    let mut tasks = Vec::from_iter(results.witness.iter().map(|(name, witnessed)| describe(name, witnessed, sources)));
    // A task that failed comes first.
    tasks.sort_by_key(|task| task["passed"] == true);
    let rates: Vec<_> = rates.iter().map(|rate| json!({"of": rate, "words": rate.in_words()})).collect();
    json!({
        "summary": summary(facts, results),
        "rates": rates,
        "facts": facts,
        "results": results,
        "tasks": tasks,
        "video": media.contains_key(VIDEO),
        "gif": media.contains_key(GIF),
        "pictures": pictures,
    })
}

/// Returns the report and the media that witnesses wrote. Where stored results have no list of files, the list is
/// rebuilt from the screenshots that they name.
fn witness_files(results: &Results) -> FileDigests {
    if !results.files.is_empty() || results.witness.is_empty() {
        return results.files.clone();
    }
    let stills = results.witness.values().flat_map(|task| &task.stills).map(|still| still.screenshot.as_str());
    let states = results.witness.values().flat_map(|task| &task.stages).flat_map(|stage| &stage.states);
    let screenshots = stills.chain(states.filter_map(|state| state.screenshot.as_deref()));
    let media = screenshots.filter(|path| path.starts_with("media/"));
    media.chain([REPORT, VIDEO, GIF]).map(|path| (path.into(), UNKNOWN.into())).collect()
}
