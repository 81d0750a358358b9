//! The guards on documents that the task leaves alone.

use std::collections::BTreeMap;

use rea_check::{Check, Kept, Subject};
use rea_evidence::{file_name, is_hidden};
use rea_view::{Format, Value};

use super::{content, guard};
use crate::files::is_same;
use crate::judge::Judged;

/// Up to this many are guarded by their content, which survives being saved again. More are guarded by their bytes.
const MOST_BY_CONTENT: usize = 2;

/// `rights` are the demonstration and every other take that a guard must hold on.
pub(crate) fn other_documents(seed: &Subject, rights: &[&Subject], judged: &[Judged]) -> Vec<Check> {
    let is_task = |path: &str| {
        judged.iter().any(|it| {
            rea_evidence::is_within(path, &it.file.path) && (it.verdict.is_goal() || it.goals().next().is_some())
        })
    };
    let documents: Vec<_> = seed
        .state()
        .files()
        .filter(|path| !is_hidden(path) && seed.state().side(path).is_none() && !is_task(path))
        .collect();
    let few = documents.len() <= MOST_BY_CONTENT;
    let (mut checks, mut folders) = (Vec::new(), BTreeMap::<&str, Vec<&str>>::new());
    for path in documents {
        let untouched = rights.iter().all(|right| is_same(seed, right, path));
        match path.split_once('/') {
            Some((folder, _)) if untouched && !few => folders.entry(folder).or_default().push(path),
            _ => {
                let Some(view) = seed.view(path, None).and_then(Result::ok) else { continue };
                // An image that nobody touched is not worth a verifier's needing Pillow.
                let view = if view.format == Format::Image && untouched {
                    seed.view(path, Some(Format::Other)).and_then(Result::ok).unwrap_or(view)
                } else {
                    view
                };
                checks.push(guard(
                    &format!("{} kept", file_name(path)),
                    &format!("{path} is as it was"),
                    path,
                    Some(view.format),
                    content(&view),
                ));
            }
        }
    }
    for (folder, paths) in folders {
        let Some(Ok(listing)) = seed.view(folder, None) else { continue };
        let listing = listing.value.index();
        let expect = Value::map(
            paths
                .iter()
                .map(|path| &path[folder.len() + 1..])
                .filter_map(|name| Some((name, (*listing.get(name)?).clone()))),
        );
        let says = format!("the {} other files in {folder} are as they were", paths.len());
        checks.push(guard(
            &format!("other files in {folder} kept"),
            &says,
            folder,
            None,
            Kept { expect, partial: true, ..Kept::default() },
        ));
    }
    checks
}
