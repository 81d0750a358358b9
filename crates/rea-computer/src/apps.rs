//! Finding installed apps by their freedesktop entries.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;

use rea_core::file_name;
use serde::Serialize;

use crate::packages::Packages;
use crate::system::System;

const FOLDERS: [&str; 2] = ["/usr/share/applications", "/usr/local/share/applications"];

/// An app that a computer can start.
#[derive(Debug, Clone, Serialize)]
pub struct App {
    /// The app's name in its desktop entry.
    pub name: String,
    /// What the app is for.
    pub about: String,
    /// The command that starts the app. A document's path may follow.
    pub command: Vec<String>,
    /// The name and version of the package that holds the app.
    pub package: Option<String>,
}

/// An installed `.desktop` file that a menu would show.
struct DesktopEntry {
    app: App,
    icon: String,
    /// More words to find the app by: its generic name, keywords, categories and MIME types.
    keywords: String,
}

/// How well an app fits a query, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum AppFit {
    ExactName,
    NameOrProgram,
    Description,
}

/// An app that fits a query.
struct AppMatch {
    fit: AppFit,
    /// The desktop entry or the program, whose package is looked up as the app's.
    path: String,
    app: App,
}

/// Returns the apps whose name, program, desktop entry or description has every word of `query`, the closest first.
pub fn find_apps(system: &System, query: &str) -> Vec<App> {
    let mut matches = matching_entries(system, query);
    let has_entry = matches.iter().any(|found| found.app.command[0] == query);
    if !has_entry && let Some(path) = system.find(query) {
        let app = App { name: query.into(), about: String::new(), command: vec![query.into()], package: None };
        matches.push(AppMatch { fit: AppFit::NameOrProgram, path: path.to_string_lossy().into_owned(), app });
    }
    matches.sort_by(|a, b| (a.fit, &a.app.name).cmp(&(b.fit, &b.app.name)));

    let packages = Packages::read(system);
    let owners = packages.owners(matches.iter().map(|found| found.path.as_str()));
    let package_of = |path: &str| {
        let package = packages.describe(owners.get(path)?)?;
        Some(format!("{} {}", package.name, package.version))
    };
    matches.iter().map(|found| App { package: package_of(&found.path), ..found.app.clone() }).collect()
}

fn matching_entries(system: &System, query: &str) -> Vec<AppMatch> {
    let words = query.to_lowercase();
    let has_every_word = |text: &str| words.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut matches = Vec::new();
    for EntryFile { folder, name, text } in entry_files(system) {
        let Some(DesktopEntry { app, keywords, .. }) = parse_entry(system, &text) else { continue };
        let names = format!("{} {} {name}", app.name, app.command[0]);
        let fit = if app.name.eq_ignore_ascii_case(query) {
            AppFit::ExactName
        } else if has_every_word(&names) {
            AppFit::NameOrProgram
        } else if has_every_word(&format!("{names} {} {keywords}", app.about)) {
            AppFit::Description
        } else {
            continue;
        };
        matches.push(AppMatch { fit, path: format!("{folder}/{name}"), app });
    }
    matches
}

/// Returns the name and the icon of the desktop entry whose command is most like `command`. If no entry runs that
/// program, returns the program's name and no icon.
pub(crate) fn name_and_icon(system: &System, command: &[String]) -> (String, String) {
    let program = file_name(command.first().map_or("", String::as_str));
    let mut candidates = Vec::new();
    for file in entry_files(system) {
        if file.text.contains(program)
            && let Some(DesktopEntry { app, icon, .. }) = parse_entry(system, &file.text)
            && file_name(&app.command[0]) == program
        {
            let shared_words = app.command[1..].iter().filter(|word| command.contains(word)).count();
            let other_words = app.command.len() - shared_words;
            candidates.push((other_words, Reverse(shared_words), app.name, icon));
        }
    }
    match candidates.into_iter().min() {
        Some((_, _, name, icon)) => (name, icon),
        None => (program.replace(char::is_control, " "), String::new()),
    }
}

/// A readable file in one of the folders of desktop entries.
struct EntryFile {
    folder: &'static str,
    name: String,
    text: String,
}

fn entry_files(system: &System) -> Vec<EntryFile> {
    let mut files = Vec::new();
    for folder in FOLDERS {
        for file in fs::read_dir(system.at(folder)).into_iter().flatten().flatten() {
            if let Ok(text) = fs::read_to_string(file.path()) {
                files.push(EntryFile { folder, name: file.file_name().display().to_string(), text });
            }
        }
    }
    files
}

/// Returns the keys and values of the `[Desktop Entry]` group in a `.desktop` file.
fn keys_of(text: &str) -> HashMap<&str, &str> {
    let group = text.lines().skip_while(|line| line.trim() != "[Desktop Entry]").skip(1);
    let pairs = group.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    pairs.map(|(key, value)| (key.trim(), value.trim())).collect()
}

/// Reads a `.desktop` file. Returns `None` if the entry is hidden, needs a terminal, or runs a program that is missing.
fn parse_entry(system: &System, text: &str) -> Option<DesktopEntry> {
    let keys = keys_of(text);
    let key = |name| keys.get(name).copied().unwrap_or_default();
    // Drop field codes such as `%f`, which stand for the documents to open.
    let command: Vec<_> = shlex::split(key("Exec"))?.into_iter().filter(|word| !word.contains('%')).collect();
    let is_installed = system.find(command.first()?).is_some();
    if !is_installed || ["NoDisplay", "Hidden", "Terminal"].into_iter().any(|flag| key(flag) == "true") {
        return None;
    }
    let about = if key("Comment").is_empty() { key("GenericName") } else { key("Comment") };
    Some(DesktopEntry {
        app: App { name: key("Name").into(), about: about.into(), command, package: None },
        icon: key("Icon").into(),
        keywords: ["GenericName", "Keywords", "Categories", "MimeType"].map(key).join(" "),
    })
}
