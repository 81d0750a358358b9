//! Goals for files that are created, deleted, moved or copied, and guards on the documents that the task leaves alone.

use std::collections::{BTreeMap, BTreeSet};

use rea_check::outlined::{Found, Rest, Shape};
use rea_check::{Check, CheckRole, Subject, Test, Unchanged};
use rea_core::{Error, file_name, is_hidden, is_within};
use rea_diff::text::values::escaped;
use rea_diff::text::words::{is_telling, sentence, some_of};
use rea_diff::{Changes, FileChange, Happened, States, StoredText, extension, is_same, telling};
use rea_evidence::{Entry, side_names};
use rea_view::outline::Reading;
use rea_view::{Format, Pointer, Value, unless_damaged};

use super::loose::{listing, loose};
use super::naming::check;
use super::written::{Doubt, Goal, Written};
use crate::claims::Ruling;
use crate::ledger::{Ledger, Origin};
use crate::text::prompt::Prompt;

/// Up to this many untouched documents are guarded by their content, which survives being saved again. If there are
/// more, their bytes are compared instead.
const MOST_BY_CONTENT: usize = 2;

pub(super) struct Files<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) prompt: &'a Prompt,
    pub(super) seed: &'a Subject,
    pub(super) done: &'a Subject,
    /// The other takes that must pass every guard.
    pub(super) others: &'a [&'a Subject],
}

fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

fn source_of(change: &FileChange) -> Option<&str> {
    if let Happened::Moved(from) | Happened::Copied(from) = &change.happened { Some(from) } else { None }
}

/// Returns the path of the changed file and, for a move, the path that it came from.
fn paths_of(change: &FileChange) -> impl Iterator<Item = &str> {
    [Some(change.path.as_str()), source_of(change).filter(|_| matches!(change.happened, Happened::Moved(_)))]
        .into_iter()
        .flatten()
}

fn same_bytes(state: &Subject, path: &str) -> Test {
    let value = state.state().digest(path).ok().into();
    Test::ValueEquals {
        pointer: Pointer::parse("/sha256").expect("it is well formed"),
        value,
        tolerance: None,
        partial: false,
    }
}

/// Returns a check that `path` is as in `state`: absent, or present, and with the same bytes if `has_bytes`.
pub(crate) fn as_in(state: &Subject, path: &str, has_bytes: bool) -> Check {
    match state.state().entries().contains_key(path) {
        true if has_bytes => Check::new("", path, Some(Format::Other), same_bytes(state, path)),
        true => Check::new("", path, None, Test::FilePresent),
        false => Check::new("", path, None, Test::FileAbsent),
    }
}

impl Files<'_> {
    fn wanted(&self) -> impl Iterator<Item = (usize, &FileChange)> {
        self.ledger
            .files
            .iter()
            .enumerate()
            .filter(|(_, (_, claim))| claim.verdict.is_wanted())
            .map(|(at, (change, _))| (at, change))
    }

    pub(super) fn goals(&self, written: &mut Written) -> Result<(), Error> {
        let filled =
            BTreeSet::from_iter(self.ledger.contents.iter().filter(|it| it.has_sure_goals()).map(|it| it.file.path()));
        let gone = BTreeSet::from_iter(
            self.wanted()
                .filter(|(_, it)| it.is_folder && it.happened == Happened::Deleted)
                .map(|(_, it)| it.path.as_str()),
        );
        let mut groups: BTreeMap<_, Vec<&FileChange>> = BTreeMap::new();
        for (at, change) in self.wanted().filter(|(_, it)| !filled.contains(it.path.as_str())) {
            if let Ruling::Unsure(guess) = self.ledger.files[at].1.verdict {
                let (id, says) =
                    (format!("create {}", file_name(&change.path)), format!("the file {} is created", change.path));
                let check = check(CheckRole::Goal, &id, (&change.path, None), Test::FilePresent, &says);
                written.doubts.push(Doubt {
                    text: format!("Is this a part of the task? {}", sentence(&says)),
                    guess,
                    check,
                    origins: vec![Origin::File(at)],
                });
                continue;
            }
            written.doubts.extend(change.unseen.as_ref().map(|why| self.unseen(at, change, why)));
            let from = source_of(change).unwrap_or(&change.path);
            let above = from.match_indices('/').map(|(end, _)| &from[..end]).chain([from]).find(|it| gone.contains(it));
            let is_named = paths_of(change).any(|path| {
                self.prompt.has_exactly(file_name(path))
                    || self.prompt.names_file(path).is_some_and(|it| self.prompt.is_literal(&it))
            });
            let verb = ["create", "delete", "move", "copy"][match change.happened {
                Happened::Changed => continue,
                Happened::Created => 0,
                Happened::Deleted => 1,
                Happened::Moved(_) => 2,
                Happened::Copied(_) => 3,
            }];
            let key = match above {
                Some(folder) if !is_named || change.is_folder => ("", folder),
                _ if is_named => (verb, change.path.as_str()),
                _ => (verb, folder_of(&change.path)),
            };
            groups.entry(key).or_default().push(change);
        }
        for ((verb, name), group) in groups {
            let says = some_of(
                group.iter().map(|it| {
                    format!("{} is {}", it.path, telling::file(it).split(", and ").next().unwrap_or_default())
                }),
                3,
            );
            let id = match (&group[..], verb) {
                (_, "") => format!("folder {}", file_name(name)),
                ([one], _) => format!("{verb} {}", file_name(&one.path)),
                _ => format!("{verb} files in {}", file_name(name)),
            };
            let part = self.all_done(&group)?;
            let mut check = check(CheckRole::Goal, &id, (&part.file, part.format), part.test, &says);
            check.description = Some(format!("{says}."));
            let spans =
                group.iter().take(100).flat_map(|it| paths_of(it)).filter_map(|path| self.prompt.names_file(path));
            written.goals.push(Goal { check, spans: spans.collect() });
        }
        Ok(())
    }

    /// Returns one check that all the file changes in `group` were made. Many files are looked up in one listing of the
    /// top folder that holds them all.
    fn all_done(&self, group: &[&FileChange]) -> Result<Check, Error> {
        let is_link = |path: &str| matches!(self.done.state().entries().get(path), Some(Entry::Link { .. }));
        let wanted =
            || group.iter().flat_map(|it| paths_of(it).map(|path| (path, source_of(it).is_some() || is_link(path))));
        let top = group[0].path.split('/').next().unwrap_or_default();
        let is_listed = (group.len() > 3 || wanted().any(|(path, _)| is_link(path)))
            && wanted().all(|(path, _)| path != top && is_within(path, top));
        let Some(listing) = self.done.view(top, None).filter(|_| is_listed).map(unless_damaged).transpose()?.flatten()
        else {
            let mut parts =
                Vec::from_iter(wanted().map(|(path, has_bytes)| as_in(self.done, path, has_bytes && !is_link(path))));
            return Ok(if parts.len() == 1 { parts.remove(0) } else { Check::new("", "", None, Test::AllOf(parts)) });
        };
        let contents = listing.value.index();
        let holds = wanted().map(|(path, has_bytes)| {
            let (name, mut shape) = (&path[top.len() + 1..], Shape::of_kind("entry"));
            shape.r#where.push(("path".into(), name.into()));
            shape.has.extend(contents.get(name).filter(|_| has_bytes).map(|it| ("content".into(), (*it).clone())));
            Shape { count: (!contents.contains_key(name)).then_some(0), ..shape }
        });
        let find = Shape { holds: holds.collect(), ..Shape::default() };
        Ok(Check::new("", top, None, Test::OutlineHas(Box::new(Found { reading: Reading::default(), find }))))
    }

    /// Asks the author about text files whose line endings, encoding or separator changed. A view hides those, so only
    /// a check on the bytes can see them.
    pub(super) fn ask_of_encodings(&self, written: &mut Written) {
        for file in self.ledger.contents.iter().map(|judged| &judged.file) {
            let Some(stored) = StoredText::of(file, States { old: self.seed, new: self.done }) else { continue };
            let path = file.path();
            let is_recut = stored.new_delimiter().is_some();
            if is_recut || stored.has_new_encoding_or_line_endings() {
                let (id, says) =
                    (format!("bytes of {}", file_name(path)), format!("the bytes of {path} are the demonstration's"));
                let check =
                    check(CheckRole::Goal, &id, (path, Some(Format::Other)), same_bytes(self.done, path), &says);
                let text = format!(
                    "The {} of {path} changed. Is that a part of the task? Then it must have the demonstration's very bytes.",
                    if is_recut { "separator" } else { "line endings or the encoding" }
                );
                let guess = is_recut
                    || file.profile.is_lines && !self.prompt.is_english()
                    || ["ending", "encoding", "utf", "crlf", "lf"].iter().any(|it| self.prompt.has_word(it));
                written.doubts.push(Doubt { text, guess, check, origins: Vec::new() });
            }
        }
    }

    fn unseen(&self, at: usize, change: &FileChange, why: &str) -> Doubt {
        let (path, name) = (change.path.as_str(), file_name(&change.path));
        let check = check(
            CheckRole::Goal,
            &format!("bytes of {name}"),
            (path, Some(Format::Other)),
            same_bytes(self.done, path),
            &format!("the bytes of {path} are the demonstration's"),
        );
        let text = format!(
            "{path} {why}, so what it holds is not checked. Must it have the very bytes that it has in the demonstration? Few apps write the same twice."
        );
        Doubt { text, guess: false, check, origins: vec![Origin::File(at)] }
    }

    pub(super) fn guards(&self, written: &mut Written) -> Result<(), Error> {
        let edited = self.ledger.contents.iter().map(|it| it.file.path());
        let touched = BTreeSet::from_iter(self.ledger.files.iter().flat_map(|(it, _)| paths_of(it)).chain(edited));
        // An app may keep one hidden file for each of the user's items. If the task is about one such file, the others
        // in its folder with the same extension count as documents.
        let stores = self.wanted().map(|(_, it)| it.path.as_str()).chain(
            self.ledger.contents.iter().filter(|it| it.file.is_created && it.has_goals()).map(|it| it.file.path()),
        );
        let stores = BTreeSet::from_iter(
            stores
                .filter(|it| is_hidden(it) && self.prompt.names_file(it).is_some())
                .map(|it| (folder_of(it), extension(it))),
        );
        let is_document = |path: &&str| {
            (!is_hidden(path) || stores.contains(&(folder_of(path), extension(path))))
                && self.seed.state().side(path).is_none()
        };
        let listed = self
            .ledger
            .contents
            .iter()
            .filter_map(|it| Some((it.file.path(), it.file.source.reading.inside.as_deref()?)));
        let listed = BTreeSet::from_iter(listed);
        let is_touched = |path: &str| touched.contains(path) || listed.contains(&(folder_of(path), extension(path)));
        let documents = Vec::from_iter(self.seed.state().files().filter(is_document).filter(|path| !is_touched(path)));
        let is_tidying = |it: &FileChange| !is_hidden(&it.path) && it.happened != Happened::Changed;
        let tidied = self.wanted().filter(|(_, it)| is_tidying(it)).flat_map(|(_, it)| paths_of(it));
        let tidied = BTreeSet::from_iter(
            tidied.filter_map(|path| Some(path.split_once('/')?.0)).filter(|it| !touched.contains(it)),
        );
        let mut folders = BTreeMap::<&str, Vec<&str>>::new();
        for path in documents.iter().copied() {
            let (is_still, top) =
                (self.others.iter().all(|it| is_same(self.seed, it, path)), path.split_once('/').map(|it| it.0));
            match if is_hidden(path) { Some(folder_of(path)) } else { top } {
                Some(folder) if is_still && tidied.contains(folder) && documents.len() > MOST_BY_CONTENT => {}
                Some(folder) if is_still && documents.len() > MOST_BY_CONTENT && !folder.is_empty() => {
                    folders.entry(folder).or_default().push(path)
                }
                _ => written.guards.push(self.by_content(path, is_still)?),
            }
        }
        for (folder, paths) in folders {
            let Some(listing) = self.seed.view(folder, None).map(unless_damaged).transpose()?.flatten() else {
                continue;
            };
            let (contents, names) = (listing.value.index(), paths.iter().map(|path| &path[folder.len() + 1..]));
            let expect = Value::map(names.filter_map(|name| Some((name, (*contents.get(name)?).clone()))));
            let test = Test::Unchanged(Unchanged { expect, partial: true, ..Unchanged::default() });
            written.guards.push(check(
                CheckRole::Guard,
                &format!("keep files in {folder}"),
                (folder, None),
                test,
                &format!("the other files in {folder} are as they were"),
            ));
        }
        written.guards.extend(self.no_strays_in_stores());
        let guarded =
            touched.iter().chain(documents.iter().filter(|_| documents.len() <= MOST_BY_CONTENT)).copied().collect();
        tidied.into_iter().try_for_each(|folder| self.no_strays(folder, &guarded).map(|it| written.guards.extend(it)))
    }

    /// Returns guards against extra files in folders where the app keeps one file for each item, named after the item.
    /// An extra file there means that an extra item was made.
    fn no_strays_in_stores(&self) -> Vec<Check> {
        let made = self
            .ledger
            .contents
            .iter()
            .filter(|it| it.file.is_own && it.file.is_created && it.has_sure_goals())
            .map(|it| it.file.path());
        let is_named = |path: &&str| {
            file_name(path).split('.').next().is_some_and(|it| is_telling(it) && self.prompt.text().contains(it))
        };
        let stores = BTreeSet::from_iter(
            made.filter(is_named).map(|path| (folder_of(path), extension(path))).filter(|it| !it.0.is_empty()),
        );
        let guard = |(folder, ending): (&str, &str)| {
            let takes = [self.seed, self.done].into_iter().chain(self.others.iter().copied());
            let known = BTreeSet::from_iter(
                takes.flat_map(|it| it.state().below(folder)).map(|(path, _)| &path[folder.len() + 1..]),
            );
            let is_stray = listing(
                "all_of",
                [
                    loose("matches", format!("[^/]*{}", escaped(ending))),
                    listing("none_of", known.into_iter().map(Value::from)),
                ],
            );
            let holds =
                vec![Shape { r#where: vec![("path".into(), is_stray)], count: Some(0), ..Shape::of_kind("entry") }];
            let test = Test::OutlineHas(Box::new(Found {
                reading: Reading::default(),
                find: Shape { holds, ..Shape::default() },
            }));
            check(
                CheckRole::Guard,
                &format!("no more in {}", file_name(folder)),
                (folder, None),
                test,
                &format!("no other such file is made in {folder}"),
            )
        };
        stores.into_iter().map(guard).collect()
    }

    fn by_content(&self, path: &str, is_still: bool) -> Result<Check, Error> {
        let (id, says) = (format!("keep {}", file_name(path)), format!("the content of {path} is as it was"));
        let view = self.seed.view(path, None).map(unless_damaged).transpose()?.flatten();
        // Compare an untouched image or PDF by its bytes, so that the verifier needs no reader for that format.
        let is_read = |format: Format| {
            !is_still && format != Format::Other
                || matches!(format, Format::Text | Format::Csv | Format::Xml | Format::Json | Format::Sqlite)
                || rea_diff::profile::Profile::of(format).formula.is_some()
        };
        let source = view.filter(|it| is_read(it.format)).map(|view| Changes::source_of(path, &view));
        let Some((source, outline)) =
            source.map(|it| Ok::<_, Error>(it.outline(self.seed)?.map(|outline| (it, outline)))).transpose()?.flatten()
        else {
            return Ok(check(CheckRole::Guard, &id, (path, Some(Format::Other)), same_bytes(self.seed, path), &says));
        };
        let mut rest = Rest { reading: source.reading, ..Rest::default() };
        rest.settle(&outline);
        Ok(check(CheckRole::Guard, &id, (path, source.format), Test::OutlineUnchanged(rest.into()), &says))
    }

    /// Returns a guard that no other file in `folder` was added, removed or changed. When the task is to make or tidy
    /// files, an extra file is as wrong as a missing one.
    fn no_strays(&self, folder: &str, touched: &BTreeSet<&str>) -> Result<Option<Check>, Error> {
        let Some(outline) =
            self.done.outline(folder, None, &Reading::default()).map(unless_damaged).transpose()?.flatten()
        else {
            return Ok(None);
        };
        let all = self.others.iter().flat_map(|take| {
            take.state().below(folder).map(|(path, _)| path.as_str()).filter(|path| !is_same(self.done, take, path))
        });
        let gone = self
            .done
            .state()
            .below(folder)
            .map(|(path, _)| path.as_str())
            .filter(|path| self.others.iter().any(|it| !is_same(self.done, it, path)));
        let made = self
            .done
            .state()
            .below(folder)
            .map(|(path, _)| path.as_str())
            .filter(|path| !self.seed.state().entries().contains_key(*path));
        let paths = BTreeSet::from_iter(
            touched
                .iter()
                .copied()
                .chain(all)
                .chain(gone)
                .chain(made)
                .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')),
        );
        let sides = Vec::from_iter(side_names().map(|name| escaped(name).replace(r"\*", "[^/]*"))).join("|");
        let kept = self
            .seed
            .state()
            .below(folder)
            .filter(|(path, _)| self.seed.state().side(path).is_some())
            .map(|(path, _)| path[folder.len() + 1..].into());
        let is_side = listing(
            "all_of",
            [loose("matches", format!(r"(.*/)?(\..*|[^/]*\.\w+[._-]\d{{8}}[^/]*|{sides})")), listing("none_of", kept)],
        );
        let ignored =
            |want: Value| Shape { r#where: vec![("path".into(), want)], ignored: true, ..Shape::of_kind("entry") };
        let holds = paths.into_iter().map(Value::from).chain([is_side]).map(ignored).collect();
        let mut rest = Rest { allow: Shape { holds, ..Shape::default() }, ..Rest::default() };
        rest.settle(&outline);
        let says = format!("no other file in {folder} has changed, come or gone");
        Ok(Some(check(
            CheckRole::Guard,
            &format!("keep files in {folder}"),
            (folder, None),
            Test::OutlineUnchanged(rest.into()),
            &says,
        )))
    }
}
