//! Writing what has been run into a bundle: `results.json`, a section of its README, and `report.html`.

use std::fs;
use std::path::PathBuf;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_evidence::{IoContext, Limits, State, remove_tree, write_atomically};
use rea_view::yaml;
use serde_json::{Map, Value, json};

use crate::render::Templates;
use crate::{Bundle, Error, Rate, Results, Witnessed};

const RESULTS: &str = "results.json";
/// The README's lines that enclose what is written again. No quoted text can hold them.
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->\n"];

impl Bundle {
    /// What has been run on it so far.
    pub fn results(&self) -> Result<Results, Error> {
        let file = self.dir().join(RESULTS);
        if file.exists() {
            return Ok(yaml::read(&file)?);
        }
        Ok(Results {
            format: 1,
            evidence: self.facts().evidence.clone(),
            witness: [].into(),
            no_video: None,
            runs: Vec::new(),
        })
    }

    /// Puts `media` in place of the video, the GIF and the screenshots of `tasks`. No file is ever half written.
    pub fn replace_media(&self, tasks: &[String], media: &State) -> Result<(), Error> {
        for path in media.files() {
            write_atomically(&self.dir().join(path), &media.read(path)?)?;
        }
        let is_replaced = |path: &str| {
            path.starts_with("media/witness.") || tasks.iter().any(|task| path.starts_with(&format!("media/{task}/")))
        };
        let files = State::of_folder(self.dir(), &Limits::default())?;
        for old in files.files().filter(|path| is_replaced(path) && !media.entries().contains_key(*path)) {
            remove_tree(&self.dir().join(old)).doing("remove", &self.dir().join(old))?;
        }
        Ok(())
    }

    /// Writes the results, and returns the report's path.
    pub fn publish(&self, results: &Results) -> Result<PathBuf, Error> {
        let files = State::of_folder(self.dir(), &Limits::default())?;
        let has = |path: &str| files.files().any(|file| file == path);
        let tasks: Vec<_> = results.witness.iter().map(|(name, witnessed)| describe(name, witnessed)).collect();
        let pictures = files.files().filter(|path| path.starts_with("media/") && path.ends_with(".png"));
        let pictures = pictures.map(|path| Ok((path.to_owned(), BASE64_STANDARD.encode(files.read(path)?).into())));
        let rates = Rate::all_of(&results.runs);
        let values = json!({
            "rates": Vec::from_iter(rates.iter().map(|rate| json!({"of": rate, "words": rate.in_words()}))),
            "facts": self.facts(), "results": results, "tasks": tasks, "video": has("media/witness.mp4"),
            "gif": has("media/witness.gif"), "pictures": pictures.collect::<Result<Map<_, _>, Error>>()?,
        });
        let (templates, report, readme) =
            (Templates::new(), self.dir().join("report.html"), self.dir().join("README.md"));
        let mut stored = json!(results);
        stored["rates"] = json!(rates);
        write_atomically(&self.dir().join(RESULTS), format!("{stored:#}\n").as_bytes())?;
        if !tasks.is_empty() {
            write_atomically(&report, templates.render("report.html", &values).as_bytes())?;
        }
        let old = if has("README.md") { fs::read_to_string(&readme).doing("read", &readme)? } else { String::new() };
        write_atomically(&readme, with_section(&old, &templates.render("results.md", &values)).as_bytes())?;
        Ok(report)
    }
}

/// A task's witness, with its states side by side and a row for each check.
fn describe(name: &str, witnessed: &Witnessed) -> Value {
    let states = || witnessed.stages.iter().flat_map(|stage| stage.states.iter().map(move |state| (stage, state)));
    let all = states().map(|(_, state)| &state.checks).max_by_key(|checks| checks.len());
    let rows = all.into_iter().flatten().map(|check| {
        let cells = states().map(|(_, state)| state.checks.iter().find(|it| it.id == check.id));
        json!({"id": check.id, "description": check.description, "cells": Vec::from_iter(cells)})
    });
    let failing = witnessed.stages.iter().map(|stage| {
        let checks = stage.states.iter().flat_map(|state| &state.checks).filter(|check| !check.result);
        std::collections::BTreeSet::from_iter(checks.map(|check| &check.id))
    });
    let mut task = json!(witnessed);
    (task["name"], task["rows"]) = (name.into(), rows.collect());
    task["states"] = states().map(|(stage, state)| json!({"state": state, "expected": stage.expected})).collect();
    failing.enumerate().for_each(|(at, ids)| task["stages"][at]["failing"] = json!(ids));
    task
}

/// A README with `section` between its marks, which are added at its end if someone has removed them.
fn with_section(readme: &str, section: &str) -> String {
    let [open, close] = MARKS;
    let unix = readme.replace("\r\n", "\n");
    let around = unix.split_once(open).and_then(|(before, rest)| Some((before.to_owned(), rest.split_once(close)?.1)));
    let (before, after) = around.unwrap_or_else(|| (format!("{unix}\n"), ""));
    format!("{before}{open}{}\n{close}{after}", section.trim())
}
