//! Side files: the locks, logs, backups and caches that programs keep beside a person's work, recognised by name.

use rea_core::file_name;

/// The first bytes of every SQLite database file.
pub const DATABASE_MAGIC: &[u8; 16] = b"SQLite format 3\0";
/// The suffixes of a SQLite database's journal files, which must be read together with the database.
pub const JOURNALS: [&str; 2] = ["-wal", "-journal"];
/// Where dconf keeps its database in a home.
pub const DCONF_FILE: &str = ".config/dconf/user";

/// A kind of file that is not the person's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    /// A file that marks a document or a program as in use.
    Lock,
    /// A program's log.
    Log,
    /// A backup, an autosave or a temporary copy.
    Backup,
    /// Data that a program can make again, such as thumbnails.
    Cache,
    /// A database's `-wal` or `-journal`, which is read together with it.
    Journal,
    /// The freedesktop list of recently used files.
    Recent,
}

impl Side {
    /// The kind, as a plural noun.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Lock => "locks",
            Self::Log => "logs",
            Self::Backup => "backups",
            Self::Cache => "caches",
            Self::Journal => "database journals",
            Self::Recent => "recent files",
        }
    }
}

/// The file names of each kind of side file, in lower case; `*` stands for any start or end.
const NAMES: &[(Side, &[&str])] = &[
    (Side::Lock, &["*.lock", "*.lck", "*.pid", "*.swp", "*-shm", ".~lock.*", ".#*", "~$*", "lock", "lockfile"]),
    (Side::Log, &["*.log", ".xsession-errors"]),
    (Side::Backup, &["*~", "*.bak", "*.backup", "*.old", "*.orig", "*.autosave", "*.tmp", "#*", ".goutputstream-*"]),
    (Side::Journal, &["*-wal", "*-journal"]),
    (Side::Recent, &["recently-used.xbel"]),
];

/// Lower-case names of folders that hold side files. They count only in or below a hidden folder, because a visible
/// folder such as `Backups` is the person's work.
const FOLDERS: &[(Side, &[&str])] = &[
    (Side::Cache, &["*cache", "*caches", "__pycache__", "thumbnails", ".thumbnails", "tmp", "temp"]),
    (Side::Log, &["log", "logs", "crashlog"]),
    (Side::Backup, &["backup", "backups"]),
];

/// The names that side files have in any folder, in lower case, with `*` for any start or end.
pub fn side_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().flat_map(|(_, names)| *names).copied()
}

/// The names of side files and of their folders, by kind, for the grader's `rea_goals/side.py`.
pub fn side_lists() -> serde_json::Value {
    let listed = |table: &[(Side, &'static [&'static str])]| {
        Vec::from_iter(table.iter().map(|(side, names)| (side.plural(), *names)))
    };
    serde_json::json!({"names": listed(NAMES), "folders": listed(FOLDERS)})
}

/// The names that lock files have, in lower case, with `*` for any start or end.
pub fn lock_names() -> &'static [&'static str] {
    NAMES[0].1
}

fn look_up(table: &[(Side, &[&str])], name: &str) -> Option<Side> {
    let name = name.to_lowercase();
    let fits = |pattern: &&str| match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => name.ends_with(end),
        (_, Some(start)) => name.starts_with(start),
        _ => name == *pattern,
    };
    table.iter().find(|(_, patterns)| patterns.iter().any(fits)).map(|(side, _)| *side)
}

/// What kind of side file `path` is, if any. `exists` says whether another path is in the same home.
pub fn side_file(path: &str, exists: impl Fn(&str) -> bool) -> Option<Side> {
    let name = file_name(path);
    let mut folders = path[..path.len() - name.len()].split('/').skip_while(|part| !part.starts_with('.'));
    if let Some(side) = folders.find_map(|folder| look_up(FOLDERS, folder)) {
        return Some(side);
    }
    match look_up(NAMES, name) {
        Some(Side::Journal) => path.rsplit_once('-').filter(|(database, _)| exists(database)).map(|_| Side::Journal),
        Some(side) => Some(side),
        None => is_stamped_copy(path, name, exists).then_some(Side::Backup),
    }
}

/// Whether `name` is another file's whole name followed by a number or a time, as in `book.xml.20261103120000.xml`.
fn is_stamped_copy(path: &str, name: &str, exists: impl Fn(&str) -> bool) -> bool {
    let start = path.len() - name.len();
    name.match_indices(['.', '-', '_']).any(|(at, _)| {
        name[..at].contains('.')
            && name[at + 1..].starts_with(|letter: char| letter.is_ascii_digit() || letter == '~')
            && exists(&path[..start + at])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_files_are_told_from_work() {
        let exists = |path: &str| ["D/a.xml", "D/a.db", "D/report"].contains(&path);
        for (path, expected) in [
            ("D/a.xml.LCK", Some(Side::Lock)),
            ("D/.~lock.a.xml#", Some(Side::Lock)),
            ("D/a.xml.20261103120000.log", Some(Side::Log)),
            ("D/a.xml.20261103120000.xml", Some(Side::Backup)),
            ("D/a.xml~", Some(Side::Backup)),
            ("D/a.db-wal", Some(Side::Journal)),
            (".config/app/GPUCache/0", Some(Side::Cache)),
            ("D/travel-journal", None),
            ("D/report-2026.txt", None),
            ("Backups/a.xml", None),
            ("D/a.xml", None),
        ] {
            assert_eq!(side_file(path, exists), expected, "{path}");
        }
    }
}
