//! Work on kept episodes: a regrade beside a replay, and how `stats` and `groups` grow with ten times the episodes.
//!
//! The episodes are made up, from the GnuCash capture's end state, and are written by the pool's own writer.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::Bundle;
use rea_capture::Player;
use rea_check::{Verdict, all_pass};
use rea_core::{Limits, is_within};
use rea_episodes::{Ended, Keeper, Outcome, Tags};
use rea_evidence::{Capture, Entry, State, sha256_hex};
use rea_host::{Episode, Hosted};
use serde_json::{Map, Value, json};

use crate::{REA, Row, median, medians, output, repository, system, timed};

const TASK: &str = "record-grocery-purchase";
const BOOK: &str = "Documents/household.gnucash";
/// How many episodes are regraded. Each has a book of its own.
const REGRADED: usize = 200;
/// The smaller folder's size, unless `REA_EPISODES` gives another.
const FEWER: usize = 10_000;
/// One episode in this many has a book that no earlier one has. Reading a book is the costly part of grouping.
const NEW_BOOK_EVERY: usize = 20;
const MOST_GROWTH: f64 = 12.0;

struct Maker {
    bundle: Bundle,
    /// The demonstration's end state, and the text of its book.
    done: State,
    book: String,
}

impl Maker {
    fn new(scratch: &Path) -> Result<Self> {
        let (capture, dir) = (repository("captures/gnucash"), scratch.join("bundle"));
        output(Command::new(REA).arg("export").args([&capture, &dir]))?;
        let bundle = Bundle::open(&dir)?.frozen()?;
        let mut done = Capture::open(&capture)?.state(TASK)?;
        done.retain(|path, _| bundle.facts().owned.iter().any(|root| is_within(path, root)));
        let mut book = String::new();
        std::io::Read::read_to_string(&mut flate2::read::GzDecoder::new(&done.read(BOOK)?[..]), &mut book)?;
        ensure!(book.contains("6348/100"), "the book lacks the purchase");
        Ok(Self { bundle, done, book })
    }

    /// The state of the `number`th book, as a verifier fetches it. One book in four has one of many wrong amounts.
    fn graded(&self, number: usize) -> Result<(Vec<u8>, bool)> {
        let is_right = !number.is_multiple_of(4);
        let amount = if is_right { 6348 } else { 7000 + number };
        let book = format!("{}<!-- {number} -->\n", self.book.replace("6348/100", &format!("{amount}/100")));
        let mut files = Map::new();
        for (path, entry) in self.done.entries() {
            let listed = match entry {
                Entry::File { .. } if path == BOOK => {
                    let (sha256, bytes) = (sha256_hex(book.as_bytes()), BASE64_STANDARD.encode(&book));
                    json!({"kind": "file", "size": book.len(), "sha256": sha256, "bytes": bytes})
                }
                Entry::File { size, sha256, .. } => json!({"kind": "file", "size": size, "sha256": sha256}),
                Entry::Folder { .. } => json!({"kind": "folder"}),
                _ => continue,
            };
            files.insert(path.clone(), listed);
        }
        Ok((serde_json::to_vec(&json!({"parts": [{"data": {"files": files}}]}))?, is_right))
    }

    /// Writes `count` episodes into `dir`, with a new book for every `sharing` of them.
    fn write(&self, dir: PathBuf, count: usize, sharing: usize) -> Result<PathBuf> {
        let keeper = Keeper::open(&dir)?;
        for number in 0..count / sharing {
            let (graded, passed) = self.graded(number)?;
            let verdicts = [Verdict { id: "add-purchase".into(), passed, ..Verdict::default() }];
            for _ in 0..sharing {
                let (policy, group) = (Some(format!("policy-{}", number % 3)), Some(format!("group-{number}")));
                let outcome =
                    Outcome { ended: Ended::Graded, verdicts: &verdicts, graded: Some(&graded), ..Outcome::default() };
                keeper.begin(&self.bundle, TASK, Tags { episode_id: None, policy, group })?.finish(outcome)?;
            }
        }
        Ok(dir)
    }
}

/// Exports GnuCash's bundle to `scratch/bundle`, and writes `count` of its episodes into the folder `name` there.
pub(crate) fn write_many(scratch: &Path, name: &str, count: usize) -> Result<PathBuf> {
    Maker::new(scratch)?.write(scratch.join(name), count, NEW_BOOK_EVERY)
}

/// The seconds that it takes to get a reward by replaying: a fresh computer, the steps, and the verdict.
fn replay(bundle: &Bundle) -> Result<f64> {
    let began = Instant::now();
    let hosted = Hosted::boot_for(&system(), bundle, TASK, Limits::default(), false)?;
    hosted.wait_until_ready()?;
    Player::new(hosted.computer().clone(), Limits::default())?.replay(&bundle.solution(TASK)?.steps, &mut |_| {})?;
    let episode = Episode::new(hosted.into());
    ensure!(all_pass(&episode.grade(TASK)?), "the replay fails");
    Ok(began.elapsed().as_secs_f64())
}

pub(crate) fn regrade(scratch: &Path) -> Result<Vec<Row>> {
    let maker = Maker::new(scratch)?;
    let dir = maker.write(scratch.join("episodes"), REGRADED, 1)?;
    let mut command = Command::new(REA);
    command.args(["--json", "episodes", "regrade", "--jobs", "1"]).arg(dir).arg(maker.bundle.dir());
    let done: Value = serde_json::from_slice(&output(&mut command)?)?;
    ensure!(done["regraded"] == REGRADED && done["moved"] == json!([]), "the regrade went wrong: {done}");
    let [ours, theirs] = medians(3, || {
        let replays = (0..3).map(|_| replay(&maker.bundle)).collect::<Result<_>>()?;
        Ok([timed(&mut command)? / REGRADED as f64, median(replays)])
    })?;
    Ok(vec![Row::seconds("Regrading an episode of GnuCash, one at a time", ours, ("replaying it", theirs), 1.0 / 20.0)])
}

/// Runs `rea episodes WHAT DIR`, and returns its seconds and the peak memory of its largest process in MiB.
fn measure(what: &str, dir: &Path) -> Result<[f64; 2]> {
    let peak = dir.with_extension("peak");
    let mut command = Command::new("time");
    let seconds = timed(command.args(["-f", "%M", "-o"]).arg(&peak).args([REA, "--json", "episodes", what]).arg(dir))?;
    Ok([seconds, std::fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0])
}

pub(crate) fn growth(scratch: &Path) -> Result<Vec<Row>> {
    let fewer = std::env::var("REA_EPISODES").map_or(Ok(FEWER), |count| count.parse()).context("in REA_EPISODES")?;
    let maker = Maker::new(scratch)?;
    let small = maker.write(scratch.join("small"), fewer, NEW_BOOK_EVERY)?;
    let large = maker.write(scratch.join("large"), fewer * 10, NEW_BOOK_EVERY)?;
    let mut rows = Vec::new();
    // The first `groups` of a folder reads the books, and later ones have its notes.
    for (work, what, rounds) in
        [("`stats`", "stats", 3), ("The first `groups`", "groups", 1), ("A later `groups`", "groups", 3)]
    {
        let [small, small_mb, large, large_mb] = medians(rounds, || {
            let ([a, b], [c, d]) = (measure(what, &small)?, measure(what, &large)?);
            Ok([a, b, c, d])
        })?;
        rows.push(Row::seconds(
            format!("{work} of {} episodes", fewer * 10),
            large,
            ("a tenth of them", small),
            MOST_GROWTH,
        ));
        rows.push(Row::new("MiB", "Its memory", large_mb, ("a tenth of them", small_mb), MOST_GROWTH));
    }
    Ok(rows)
}
