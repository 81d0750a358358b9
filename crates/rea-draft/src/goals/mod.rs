//! Writing the checks for the changes that are the task.

mod cells;
mod field;
mod file;
mod lines;
mod paragraphs;
pub(crate) mod record;

use std::ops::Range;

use rea_check::{Bound, Check, Subject, Test};
use rea_view::{Format, Pointer, Selector, Value};

use crate::files::Fate;
use crate::judge::{Judged, Varying, Verdict};
use crate::reading::prompt::{Given, Prompt};
use crate::reading::words::slug;
use crate::tree::diff::Change;
use crate::tree::selectors::{Finder, Names};

/// A drafted check, and what ties it to the prompt.
#[derive(Debug, Clone)]
pub(crate) struct Goal {
    pub(crate) check: Check,
    /// Checks with the same one are about one record, and are joined if there are too many.
    pub(crate) subject: String,
    /// The parts of the prompt that it covers.
    pub(crate) covers: Vec<Range<usize>>,
    /// The values that it asks for and the prompt does not give.
    pub(crate) not_given: Vec<String>,
    /// Whether it is a goal only for want of a reason why not.
    pub(crate) is_inferred: bool,
}

/// Writes the goals of one file.
pub(crate) struct Writer<'a> {
    pub(crate) finder: Finder<'a>,
    varying: &'a Varying,
    goals: Vec<Goal>,
    /// For each member that a goal adds or removes, by its position among the file's changes, the selector for it.
    pub(crate) selectors: Vec<(usize, String)>,
    pub(crate) warnings: Vec<String>,
    /// The parts of the prompt that say which records are meant.
    pub(crate) means: Vec<Range<usize>>,
    /// What the next check that is written will cover.
    covers: Vec<Range<usize>>,
    not_given: Vec<String>,
    verdict: Verdict,
    subject: String,
}

pub(crate) fn pointer(written: &str) -> Pointer {
    Pointer::parse(written).expect("a drafted pointer is well formed")
}

/// `text` with a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let is_name = text.split(' ').next().is_some_and(|first| first.contains(['/', '.', '-', '_']));
    let first: String = letters
        .next()
        .map(|first| if is_name { first.to_string() } else { first.to_uppercase().collect() })
        .unwrap_or_default();
    format!("{first}{}.", letters.as_str())
}

impl<'a> Writer<'a> {
    pub(crate) fn new(judged: &'a Judged, prompt: &'a Prompt, varying: &'a Varying, names: &'a mut Names) -> Self {
        let file = &judged.file;
        let finder = Finder { file: &file.path, format: file.format(), prompt, references: &file.references, names };
        let (goals, selectors, warnings, means, covers, not_given, subject) = Default::default();
        Self {
            finder,
            varying,
            goals,
            selectors,
            warnings,
            means,
            covers,
            not_given,
            verdict: judged.verdict.clone(),
            subject,
        }
    }

    /// The checks for the file's goals.
    pub(crate) fn write(&mut self, judged: &Judged, done: &Subject) -> Vec<Goal> {
        self.subject = judged.file.path.clone();
        let made = judged.file.fate != Fate::Changed && judged.verdict.is_goal();
        if made && self.whole_file(judged, done) {
            return std::mem::take(&mut self.goals);
        }
        let goals: Vec<(usize, &Change)> =
            judged.file.changes.iter().enumerate().filter(|(at, _)| judged.verdicts[*at].is_goal()).collect();
        let same_view = |a: &(usize, &Change), b: &(usize, &Change)| {
            let entry = |change: &Change| {
                change.steps[..change.base].iter().filter_map(|it| Some(it.slot(change.side())?.at)).collect::<Vec<_>>()
            };
            entry(a.1) == entry(b.1)
        };
        for group in goals.chunk_by(same_view) {
            let changes: Vec<_> = group.iter().map(|(_, change)| *change).collect();
            self.verdict = judged.verdicts[group[0].0].clone();
            match changes[0].format {
                Format::Xlsx | Format::Ods => self.cells(&changes),
                Format::Docx | Format::Odt => self.paragraphs(&changes),
                Format::Text => self.lines(&changes, judged.file.old_lines()),
                // A column that comes or goes changes every row.
                Format::Csv if changes.iter().any(|it| it.base == 0 && it.steps.len() > 2 && !it.is_set()) => {
                    self.whole_table(judged)
                }
                _ => {
                    for (at, change) in group {
                        self.verdict = judged.verdicts[*at].clone();
                        self.change(*at, change, judged);
                    }
                }
            }
        }
        if made && self.goals.is_empty() {
            self.file_exists(judged);
        }
        std::mem::take(&mut self.goals)
    }

    fn change(&mut self, at: usize, change: &Change, judged: &Judged) {
        match (change.format, change.member()) {
            (Format::Image, _) => self.image(change),
            (Format::Other, _) => {}
            _ if change.moved => self.reordered(change),
            (_, Some(_)) => {
                let selector = if change.new.is_some() { self.added(change, judged) } else { self.removed(change) };
                self.selectors.push((at, selector));
            }
            (_, None) => self.field(change),
        }
    }

    /// Notes how the prompt gives a value that the next check asks for.
    fn note(&mut self, given: Option<&Given>, value: &Value) {
        match given.filter(|given| !self.finder.prompt.was_only_typed(given)) {
            Some(given) => self.covers.push(given.span.clone()),
            None if crate::reading::words::is_boolean(value) => {}
            None => self.not_given.push(crate::tree::record::spoken(value)),
        }
    }

    fn check(&self, id: &str, says: &str, test: Test) -> Check {
        let whole = matches!(test, Test::FilePresent | Test::FileAbsent | Test::AnyOf(_))
            || self.finder.format == Format::Other;
        let file = if let Test::AnyOf(_) = test { "" } else { self.finder.file };
        let by_lines = matches!(test, Test::LineCount(..));
        let mut check = Check::new(&slug(id), file, Some(self.finder.format).filter(|_| !whole && !by_lines), test);
        check.description = Some(sentence(says)).filter(|_| !says.is_empty());
        check
    }

    fn add(&mut self, id: &str, says: &str, test: Test) {
        let mut check = self.check(id, says, test);
        check.why = Some(
            match (&self.verdict, self.covers.is_empty()) {
                (_, false) => "Goal: the demonstration changed this, and the prompt gives the value.",
                (Verdict::Asked, true) => "Goal: the demonstration changed this, and the prompt speaks of it.",
                _ => "Goal: the demonstration changed this, and it does not look like the app's own doing.",
            }
            .into(),
        );
        let (covers, not_given) = (std::mem::take(&mut self.covers), std::mem::take(&mut self.not_given));
        if !self.goals.iter().any(|known| known.check.test == check.test) {
            let is_inferred = covers.is_empty() && self.verdict != Verdict::Asked;
            self.goals.push(Goal { check, subject: self.subject.clone(), covers, not_given, is_inferred });
        }
    }
}

fn equals(at: &str, value: Value) -> Test {
    Test::ValueEquals { pointer: pointer(at), value, tolerance: None, partial: false }
}

fn contains(at: &str, part: &str) -> Test {
    Test::TextContains { pointer: pointer(at), value: part.into(), normalize_whitespace: false }
}

fn counts(at: &str, selector: &str, count: usize) -> Test {
    Test::MemberCount { pointer: pointer(at), matching: Selector::parse(selector).ok(), bound: Bound::Equals(count) }
}

/// `exactly one layer`, `no layer`.
fn how_many(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}"),
        1 => format!("exactly one {noun}"),
        _ => format!("exactly {count} {noun}s"),
    }
}
