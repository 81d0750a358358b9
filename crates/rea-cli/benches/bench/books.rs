//! Times checking and drafting on large GnuCash books, made by adding transactions to the example's book.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rea_evidence::{Capture, State, sha256_hex};

use crate::{REA, Row, medians, pack, printed, remove_draft, repository, timed};

const BOOK: &str = "Documents/household.gnucash";
const TASK: &str = "record-grocery-purchase";
const MEGABYTE: f64 = (1 << 20) as f64;

/// A seed, an end state and a task for them.
struct Books {
    folder: PathBuf,
    prompt: String,
    unpacked_bytes: usize,
}

/// Returns a copy of the transaction XML `model`, with ids, description, date and amount derived from `number`.
fn variation(model: &str, number: usize) -> String {
    let mut count = 0;
    let line = |line: &str| {
        let (tag, rest) = line.split_once('>').unwrap_or((line, ""));
        let (value, end) = rest.split_at(rest.find('<').unwrap_or(0));
        count += 1;
        let value = match tag.trim_start().split(' ').next().unwrap_or_default() {
            "<trn:id" | "<split:id" => sha256_hex(format!("{number} {count}").as_bytes())[..32].to_owned(),
            "<trn:description" => {
                format!("{} {}", ["Corner Shop", "Bakery", "Fuel", "Chemist"][number % 4], number % 997)
            }
            "<ts:date" => {
                format!("{}-{:02}-{:02} 10:59:00 +0000", 2000 + number % 25, 1 + number % 12, 1 + number % 28)
            }
            "<split:value" | "<split:quantity" => {
                format!("{}{}/100", &value[..value.find(char::is_numeric).unwrap_or(0)], 7000 + number)
            }
            _ => value.to_owned(),
        };
        format!("{tag}>{value}{end}\n")
    };
    model.lines().map(line).collect()
}

impl Books {
    fn new(scratch: &Path, transactions: usize) -> Result<Self> {
        let (capture, folder) =
            (Capture::open(&repository("captures/gnucash"))?, scratch.join(transactions.to_string()));
        let (mut more, mut unpacked_bytes) = (None, 0);
        for (checkpoint, name) in [("seed", "seed"), (TASK, "done")] {
            let (bytes, mut xml) = (capture.state(checkpoint)?.read(BOOK)?, String::new());
            if GzDecoder::new(&bytes[..]).read_to_string(&mut xml).is_err() {
                xml = String::from_utf8(bytes)?;
            }
            let (first, close) = (xml.find("<gnc:transaction").context("no transaction")?, "</gnc:transaction>\n");
            let model = &xml[first..xml.find(close).context("no transaction")? + close.len()];
            xml.insert_str(
                first,
                more.get_or_insert_with(|| (4..transactions).map(|it| variation(model, it)).collect::<String>()),
            );
            let mut packed = GzEncoder::new(Vec::new(), Compression::default());
            packed.write_all(xml.as_bytes())?;
            State::of_files([(BOOK, packed.finish()?)]).lay(&folder.join(name))?;
            unpacked_bytes = xml.len();
        }
        Ok(Self { folder, prompt: capture.manifest().tasks[0].prompt.clone(), unpacked_bytes })
    }

    /// Runs a command in the books' folder, and returns its seconds and its peak memory in MiB.
    fn measure(&self, program: &str, arguments: &[&str]) -> Result<[f64; 2]> {
        let mut command = Command::new("time");
        let seconds =
            timed(command.args(["-f", "%M", "-o", "memory", program]).args(arguments).current_dir(&self.folder))?;
        Ok([seconds, std::fs::read_to_string(self.folder.join("memory"))?.trim().parse::<f64>()? / 1024.0])
    }

    fn draft(&self) -> Result<[f64; 2]> {
        remove_draft(&self.folder)?;
        self.measure(
            REA,
            &["draft", "--seed", "seed", "--done", "done", "--prompt", &self.prompt, "--out", "task.yaml"],
        )
    }
}

pub(crate) fn rust(scratch: &Path) -> Result<Vec<Row>> {
    let (small, large) = (Books::new(scratch, 5_000)?, Books::new(scratch, 50_000)?);
    let load = format!("import gzip, xml.etree.ElementTree as tree; tree.parse(gzip.open('done/{BOOK}'))");
    let [lint, tree, draft, draft_memory, small_draft, small_memory, check, check_memory] = medians(3, || {
        let [lint, _] = large.measure("xmllint", &["--noout", &format!("done/{BOOK}")])?;
        let [tree, _] = large.measure("/usr/bin/python3", &["-c", &load])?;
        let (draft, small, check) =
            (large.draft()?, small.draft()?, large.measure(REA, &["check", "task.yaml", "done"])?);
        Ok([lint, tree, draft[0], draft[1], small[0], small[1], check[0], check[1]])
    })?;
    let memory = |ours, baseline, most: f64| Row::new("MiB", "Its memory", ours, baseline, most);
    Ok(vec![
        Row::seconds("`rea check` on 50,000 transactions", check, ("`ElementTree`", tree), 3.0),
        memory(check_memory, ("the unpacked XML", large.unpacked_bytes as f64 / MEGABYTE), 10.0),
        Row::seconds("`rea draft` on 50,000 transactions", draft, ("`xmllint --noout`", lint), 15.0),
        Row::seconds("The same", draft, ("on 5,000", small_draft), 12.0),
        memory(draft_memory, ("on 5,000", small_memory), 12.0),
    ])
}

pub(crate) fn python(scratch: &Path) -> Result<Vec<Row>> {
    let books = Books::new(scratch, 5_000)?;
    books.draft()?;
    let task = pack(&books.folder)?;
    let [ours, theirs] = medians(5, || {
        let mut command = Command::new("/usr/bin/python3");
        command.arg("-B").arg(repository("crates/rea-cli/benches/bench/verdict.py")).arg(&task);
        let folders = ["templates/runtime", "templates/host"].map(repository);
        printed(command.env("HOME", books.folder.join("done")).env("PYTHONPATH", std::env::join_paths(folders)?))
    })?;
    Ok(vec![Row::seconds(
        "The bundle's `data/get` and verdict on 5,000 transactions",
        ours,
        ("`ElementTree`", theirs),
        10.0,
    )])
}
