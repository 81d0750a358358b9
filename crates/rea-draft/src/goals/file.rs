//! Goals on a whole file or folder: created, copied, renamed or deleted.

use rea_check::{Subject, Test};
use rea_evidence::file_name;
use rea_view::Format;

use super::Writer;
use crate::files::Fate;
use crate::guards;
use crate::judge::{Judged, Verdict};

impl Writer<'_> {
    /// Says whether that covers the file's content too.
    pub(super) fn whole_file(&mut self, judged: &Judged, done: &Subject) -> bool {
        let (path, name) = (&judged.file.path, file_name(&judged.file.path));
        if judged.verdict != Verdict::Asked {
            self.not_given.push(format!("the name {name:?}"));
        }
        let view = done.view(path, None).and_then(Result::ok);
        // An export holds what the document did, which the prompt has no need to spell out.
        let is_asked = |verdict: &Verdict| *verdict == Verdict::Asked;
        let is_export = judged.file.old.is_none()
            && match judged.file.format() {
                Format::Csv | Format::Zip | Format::Tar => !judged.verdicts.iter().all(is_asked),
                // Its lines are asked for one by one if the prompt gives any, or the app stamps any.
                Format::Text => {
                    judged.verdicts.iter().all(|it| matches!(it, Verdict::Inferred | Verdict::Churn("blank lines")))
                }
                _ => judged.goals().any(|(_, verdict)| !is_asked(verdict)),
            };
        let is_steady = matches!(
            judged.file.format(),
            Format::Text
                | Format::Csv
                | Format::Xlsx
                | Format::Ods
                | Format::Docx
                | Format::Odt
                | Format::Zip
                | Format::Tar
        );
        match (&judged.file.fate, view) {
            (Fate::Deleted, _) => self.add(&format!("{name} gone"), &format!("{path} is gone"), Test::FileAbsent),
            (Fate::Copied(from), Some(view)) => {
                let says = if judged.file.is_folder {
                    format!("{path} holds the files of the demonstration")
                } else {
                    format!("{path} holds what {from} did")
                };
                self.add(&format!("{name} in place"), &says, Test::Unchanged(guards::content(&view)));
            }
            (Fate::Created, Some(view)) if is_export && is_steady => {
                self.covers.extend(
                    judged.goals().filter_map(|(change, _)| Some(self.finder.prompt.gives(change.value(), None)?.span)),
                );
                self.add(
                    &format!("{name} content"),
                    &format!("{path} holds what it did in the demonstration"),
                    Test::Unchanged(guards::content(&view)),
                );
            }
            (Fate::Created, _) if is_export && judged.file.format() != Format::Image => self.file_exists(judged),
            _ => return false,
        }
        true
    }

    pub(super) fn whole_table(&mut self, judged: &Judged) {
        let Some(view) = &judged.file.new else { return };
        self.covers.extend(
            judged.goals().filter_map(|(change, _)| Some(self.finder.prompt.gives(change.value(), None)?.span)),
        );
        let says = format!("{} has the rows and columns of the demonstration", judged.file.path);
        self.add("table right", &says, Test::Unchanged(guards::content(view)));
    }

    pub(super) fn file_exists(&mut self, judged: &Judged) {
        let path = &judged.file.path;
        if !judged.file.is_folder && judged.file.old.is_none() {
            self.warnings.push(format!(
                "Only that {path} exists is checked: {}.",
                match judged.file.format() {
                    Format::Other => "its format is opaque to rea",
                    _ => "the prompt gives nothing that is in it",
                }
            ));
        }
        self.add(&format!("{} exists", file_name(path)), &format!("{path} exists"), Test::FilePresent);
    }
}
