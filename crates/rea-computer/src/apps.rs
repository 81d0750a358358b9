//! Finding installed apps by their freedesktop entries.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;

use rea_core::file_name;
use serde::Serialize;

use crate::{Packages, System};

const FOLDERS: [&str; 2] = ["/usr/share/applications", "/usr/local/share/applications"];

/// An app that a computer can start.
#[derive(Debug, Clone, Serialize)]
pub struct App {
    /// What its menu entry calls it.
    pub name: String,
    /// What it is for.
    pub about: String,
    /// What starts it. A document's path may follow.
    pub command: Vec<String>,
    /// The package that holds it, with its version.
    pub package: Option<String>,
}

/// The apps whose name, program, desktop entry or description has every word of `query`, the closest first.
pub fn find_apps(system: &System, query: &str) -> Vec<App> {
    let words = query.to_lowercase();
    let fits = |text: &str| words.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut found = Vec::new();
    for folder in FOLDERS {
        for file in fs::read_dir(system.at(folder)).into_iter().flatten().flatten() {
            let (path, text) = (format!("{folder}/{}", file.file_name().display()), fs::read_to_string(file.path()));
            let Some((app, more)) = text.ok().and_then(|text| read_entry(system, &text)) else { continue };
            let names = format!("{} {} {}", app.name, app.command[0], file.file_name().display());
            let rank =
                [app.name.eq_ignore_ascii_case(query), fits(&names), fits(&format!("{names} {} {more}", app.about))];
            found.extend(rank.iter().position(|fits| *fits).map(|rank| (rank, path, app)));
        }
    }
    let program = system.find(query).filter(|_| found.iter().all(|(.., app)| app.command[0] != query));
    let bare = || App { name: query.into(), about: String::new(), command: vec![query.into()], package: None };
    found.extend(program.map(|path| (1, path.to_string_lossy().into_owned(), bare())));
    found.sort_by(|a, b| (a.0, &a.2.name).cmp(&(b.0, &b.2.name)));
    let packages = Packages::read(system);
    let owners = packages.owners(found.iter().map(|(_, path, _)| path.as_str()));
    let package = |path: &str| packages.describe(owners.get(path)?).map(|it| format!("{} {}", it.name, it.version));
    found.iter().map(|(_, path, app)| App { package: package(path), ..app.clone() }).collect()
}

/// The name and the icon of the installed entry that is most like `command`, or else its program's name.
pub(crate) fn entry_for(system: &System, command: &[String]) -> (String, String) {
    let program = file_name(command.first().map_or("", String::as_str));
    let files = FOLDERS.iter().flat_map(|folder| fs::read_dir(system.at(folder)).into_iter().flatten().flatten());
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok()).filter(|text| text.contains(program));
    let fitting = texts.filter_map(|text| {
        let (app, _) = read_entry(system, &text).filter(|(app, _)| file_name(&app.command[0]) == program)?;
        let shared = app.command[1..].iter().filter(|word| command.contains(word)).count();
        let icon = keys_of(&text).get("Icon").map(|it| it.to_string()).unwrap_or_default();
        Some(((app.command.len() - shared, Reverse(shared)), app.name, icon))
    });
    fitting.min().map_or((program.replace(char::is_control, " "), String::new()), |(_, name, icon)| (name, icon))
}

fn keys_of(entry: &str) -> HashMap<&str, &str> {
    let group = entry.lines().skip_while(|line| line.trim() != "[Desktop Entry]").skip(1);
    let pairs = group.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
    pairs.map(|(key, value)| (key.trim(), value.trim())).collect()
}

/// The app of an entry that a menu would show, and more words to find it by.
fn read_entry(system: &System, text: &str) -> Option<(App, String)> {
    let keys = keys_of(text);
    let key = |name| keys.get(name).copied().unwrap_or_default();
    // `%f` and its like stand for the documents.
    let command: Vec<_> = shlex::split(key("Exec"))?.into_iter().filter(|word| !word.contains('%')).collect();
    system.find(command.first()?).filter(|_| ["NoDisplay", "Hidden", "Terminal"].iter().all(|it| key(it) != "true"))?;
    let about = [key("Comment"), key("GenericName")].into_iter().find(|it| !it.is_empty()).unwrap_or_default();
    let more = ["GenericName", "Keywords", "Categories", "MimeType"].map(key).join(" ");
    Some((App { name: key("Name").into(), about: about.into(), command, package: None }, more))
}
