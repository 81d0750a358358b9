//! The licences of all that is linked into the binary.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::shell::{Result, cargo, output};

pub(crate) const FILE: &str = "NOTICES.md";

/// C that a crate carries and compiles: the crate, the library, and the terms that rea uses it under.
const VENDORED: [(&str, &str, &str); 2] = [
    ("libdbus-sys", "libdbus", "AFL-2.1, which it offers beside GPL-2.0-or-later"),
    ("libsqlite3-sys", "SQLite", "Public domain"),
];

pub(crate) struct Crate {
    name: String,
    version: String,
    license: String,
    authors: String,
    folder: PathBuf,
}

/// The crates that the binary links, apart from rea's own.
pub(crate) fn linked() -> Result<Vec<Crate>> {
    let tree =
        "tree --locked --package rea-cli --edges normal,no-proc-macro --target x86_64-unknown-linux-gnu --prefix none";
    let tree = output(&mut cargo(tree))?;
    let used: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()?.split_once(" v")).collect();
    let metadata =
        output(&mut cargo("metadata --locked --format-version 1 --filter-platform x86_64-unknown-linux-gnu"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut crates = Vec::new();
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|it| !it["source"].is_null()) {
        let field = |key: &str| package[key].as_str().unwrap_or_default().to_owned();
        let (name, version, license) = (field("name"), field("version"), field("license").replace('/', " OR "));
        if !used.contains(&(&*name, &*version)) {
            continue;
        }
        if license.is_empty()
            || name.ends_with("-sys") && package["links"].is_string() && VENDORED.iter().all(|it| it.0 != name)
        {
            return Err(format!("{name} names no licence or links C; look at it, and add it to {}", file!()).into());
        }
        let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>();
        let folder = Path::new(&field("manifest_path")).with_file_name("");
        crates.push(Crate { name, version, license, authors: authors.join(", "), folder });
    }
    Ok(crates)
}

/// The text of `NOTICES.md`.
pub(crate) fn summary(crates: &[Crate]) -> String {
    let mut by_license = BTreeMap::<_, BTreeSet<_>>::new();
    for it in crates {
        by_license.entry(&*it.license).or_default().insert(&*it.name);
    }
    let rows = by_license
        .into_iter()
        .map(|(license, names)| format!("| {license} | {} |\n", Vec::from_iter(names).join(", ")));
    let vendored = VENDORED.map(|(holder, library, terms)| format!("| {library} | {holder} | {terms} |\n"));
    format!(
        "# Notices\n\nrea's binary includes the work below. `cargo xtask examples` writes this page, and the Debian package \
         has each\nlicence's text and copyright lines in `/usr/share/doc/rea/copyright`. A bundle includes none of it.\n\n\
         ## C libraries\n\n| Library | In the crate | Licence |\n| --- | --- | --- |\n{}\n\
         ## Rust crates\n\nThe Rust standard library is under MIT OR Apache-2.0.\n\n| Licence | Crates |\n| --- | --- |\n{}",
        vendored.concat(),
        rows.collect::<String>()
    )
}

fn license_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        let is_terms =
            ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"].iter().any(|it| name.starts_with(it));
        match path.is_dir() {
            true if depth > 0 && name != "SQLCIPHER" => found.extend(license_files(&path, depth - 1)),
            false if is_terms && !name.ends_with(".RS") => found.push(path),
            _ => {}
        }
    }
    found.sort();
    found
}

/// Every licence text that the crates carry, each once, after the crates that it is for.
pub(crate) fn texts(crates: &[Crate]) -> Result<String> {
    let mut holders = BTreeMap::<String, BTreeSet<String>>::new();
    for it in crates {
        let files =
            license_files(&it.folder, if VENDORED.iter().any(|vendored| vendored.0 == it.name) { 2 } else { 0 });
        let read = |file| Ok(String::from_utf8_lossy(&fs::read(file)?).trim().to_owned());
        let mut texts = files.iter().map(read).collect::<Result<Vec<_>>>()?;
        texts.extend(
            files
                .is_empty()
                .then(|| format!("By {}, under {}. The crate has no text of its own.", it.authors, it.license)),
        );
        for text in texts {
            holders.entry(text).or_default().insert(format!("{} {}", it.name, it.version));
        }
    }
    let section = |(text, names)| format!("\n{}\n{}\n\n{text}\n", "=".repeat(78), Vec::from_iter(names).join(", "));
    Ok(holders.into_iter().map(section).collect())
}
