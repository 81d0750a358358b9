//! Grading: a task and one state in, a verdict for each check out.

use std::sync::Arc;

use rea_evidence::{Entry, Expected, Reply};
use rea_view::outline::{Reading, Record};
use rea_view::{Format, Lookups, Miss, Pattern, Pointer, Value, image_distance};
use serde::Serialize;

use crate::check::lookup_name;
use crate::compare::{Comparison, Mismatch, brief, sorted};
use crate::outlined::{Wants, lacks, lines_pattern};
use crate::{Bound, Check, CheckRole, Kept, LineTest, Subject, Task, Test};

/// The verdict on one check.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The check's id.
    pub id: String,
    /// Whether it holds.
    pub passed: bool,
    /// What it asks for.
    pub expected: String,
    /// What the state has.
    pub found: String,
    /// What the check is to the score.
    #[doc(hidden)]
    pub role: CheckRole,
}

/// The state could not be read, so there is no verdict.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreachable(String);

/// Grades every check of `task`.
pub fn grade(task: &Task, subject: &Subject) -> Result<Vec<Outcome>, Unreachable> {
    task.checks.iter().map(|check| observe(task, check, subject)).collect()
}

/// The share of a task's goals that hold, by weight, or 0 if a guard breaks.
#[doc(hidden)]
pub fn score(task: &Task, outcomes: &[Outcome]) -> f64 {
    let (mut earned, mut whole) = (0.0, 0.0);
    for (check, outcome) in task.checks.iter().zip(outcomes) {
        match check.role() {
            CheckRole::Guard if !outcome.passed => return 0.0,
            CheckRole::Guard => {}
            CheckRole::Goal => {
                whole += check.weight.unwrap_or(1.0);
                earned += if outcome.passed { check.weight.unwrap_or(1.0) } else { 0.0 };
            }
        }
    }
    if whole > 0.0 { earned / whole } else { 1.0 }
}

/// Says so if checks that fail in a task of an earlier format would hold in the newest, which is what `rea view` shows.
#[doc(hidden)]
pub fn format_hint(task: &Task, subject: &Subject, outcomes: &[Outcome]) -> Option<String> {
    let newest = Some(task.in_newest_format()).filter(|newest| newest != task)?;
    let mut failed =
        task.checks.iter().zip(outcomes).filter(|(check, outcome)| !outcome.passed && check.drafted.is_none());
    let (check, _) = failed.find(|(check, _)| observe(&newest, check, subject).is_ok_and(|it| it.passed))?;
    Some(format!(
        "The check {} holds in the views that `rea view` shows, but a task with no `format: 2` reads earlier ones. Add that line.",
        check.id
    ))
}

/// Grades one check, with the lookups of `task`.
pub fn observe(task: &Task, check: &Check, subject: &Subject) -> Result<Outcome, Unreachable> {
    let mut grader = Grader { task, subject, lookups: Lookups::new() };
    let gave_up = subject.reply == Reply::Declined && task.expected() != Some(&Expected::Infeasible);
    let (passed, found) = match grader.test(check) {
        Ok(_) if gave_up && check.role() == CheckRole::Goal => (false, "that the agent declined".into()),
        Ok(verdict) => verdict,
        Err(Stop::Fails(found)) => (false, found),
        Err(Stop::Unreachable(why)) => return Err(Unreachable(why)),
    };
    Ok(Outcome { id: check.id.clone(), passed, expected: expectation(check), found, role: check.role() })
}

enum Stop {
    Fails(String),
    Unreachable(String),
}

impl From<Miss> for Stop {
    fn from(miss: Miss) -> Self {
        Self::Fails(miss.to_string())
    }
}

impl From<rea_view::Error> for Stop {
    fn from(error: rea_view::Error) -> Self {
        match error {
            rea_view::Error::Unreachable(why) | rea_view::Error::NoReader(why) => Self::Unreachable(why),
            other => Self::Fails(format!("a file with no view: {other}")),
        }
    }
}

/// Whether a check holds, and what was found.
type Judgement = Result<(bool, String), Stop>;

struct Grader<'a> {
    task: &'a Task,
    subject: &'a Subject,
    lookups: Lookups,
}

impl Grader<'_> {
    fn look_up(&mut self, name: &str) -> Result<(), Stop> {
        let unresolved = |why: &str| Stop::Fails(format!("no value for the lookup `{name}`: {why}"));
        let lookup = self.task.lookups.get(name).ok_or_else(|| unresolved("the task does not have it"))?;
        let pointer = Pointer::parse(&lookup.pointer).map_err(|why| unresolved(&why))?;
        pointer.lookups().try_for_each(|inner| self.look_up(inner))?;
        let value = match self.value(&lookup.file, lookup.format, &pointer) {
            Ok(value) if value.tag().is_some() => value.text().into(),
            Ok(value) if value.is_scalar() => value,
            Ok(value) => return Err(unresolved(&format!("{} is not a single value", brief(&value)))),
            Err(Stop::Fails(why)) => return Err(unresolved(&why)),
            Err(unreachable) => return Err(unreachable),
        };
        self.lookups.insert(name.to_owned(), value);
        Ok(())
    }

    /// `value` with each `{lookup: NAME}` in it filled in.
    fn fill(&self, value: &Value) -> Value {
        match (lookup_name(value).and_then(|name| self.lookups.get(name)), value) {
            (Some(found), _) => found.clone(),
            (_, Value::List(members)) => members.iter().map(|member| self.fill(member)).collect(),
            (_, Value::Map(fields)) => Value::map(fields.iter().map(|(key, field)| (key.clone(), self.fill(field)))),
            _ => value.clone(),
        }
    }

    /// `None` for an absent file, which reads as empty.
    fn view(&self, file: &str, format: Option<Format>) -> Result<Option<Value>, Stop> {
        Ok(self.subject.view_through(&self.task.lens(), file, format).transpose()?.map(|view| view.value))
    }

    fn value(&self, file: &str, format: Option<Format>, pointer: &Pointer) -> Result<Value, Stop> {
        let view = self.view(file, format)?.ok_or_else(|| Stop::Fails(format!("no file {file}")))?;
        Ok(pointer.resolve(&view, &self.lookups)?.clone())
    }

    /// `None` for an absent file.
    fn outline(&self, check: &Check, reading: &Reading) -> Result<Option<Arc<Record>>, Stop> {
        Ok(self.subject.outline_through(&self.task.lens(), &check.file, check.format, reading).transpose()?)
    }

    fn lines(&self, file: &str) -> Result<Value, Stop> {
        match self.view(file, Some(Format::Text))?.map(|view| view.get("lines").cloned()) {
            Some(Some(lines @ Value::List(_))) => Ok(lines),
            Some(_) => Err(Stop::Fails("a folder".into())),
            None => Ok(Value::Null),
        }
    }

    fn test(&mut self, check: &Check) -> Judgement {
        check.lookups().into_iter().try_for_each(|name| self.look_up(name))?;
        let (file, format) = (check.file.as_str(), check.format);
        match &check.test {
            Test::Reply(expected) => Ok(match (expected, &self.subject.reply) {
                (Expected::Answer(accepted), Reply::Answer(said)) => {
                    let (flaw, shown) =
                        (crate::answer::flaw(accepted, said, &self.task.prompt), brief(&said.trim().into()));
                    (flaw.is_none(), flaw.map_or(shown.clone(), |flaw| format!("{flaw}: {shown}")))
                }
                (_, Reply::Declined) => (*expected == Expected::Infeasible, "that the agent declined".into()),
                (Expected::Answer(_), Reply::None) => (false, "no answer".into()),
                (Expected::Infeasible, _) => (false, "that the agent did not decline".into()),
            }),
            Test::FilePresent | Test::FileAbsent => {
                let present = self.subject.state().entries().contains_key(file);
                Ok((present == (check.test == Test::FilePresent), if present { "it" } else { "no such file" }.into()))
            }
            Test::LinesPresent(wanted) | Test::LinesAbsent(wanted) => {
                let (lines, present) = (self.lines(file)?, matches!(check.test, Test::LinesPresent(_)));
                let lines: Vec<_> = lines.members().iter().filter_map(Value::as_str).collect();
                Ok(match wanted.iter().find(|line| lines.contains(&line.as_str()) != present) {
                    Some(line) if present => (false, format!("no line {line:?}{}", nearest_line(line, &lines))),
                    Some(line) => (false, format!("the line {line:?}")),
                    None => (true, if present { "them all" } else { "none of them" }.into()),
                })
            }
            Test::LineCount(test, bound) => {
                let lines = self.lines(file)?;
                let lines: Vec<_> = lines.members().iter().filter_map(Value::as_str).collect();
                let (LineTest::Exact(text) | LineTest::Contains(text)) = test;
                let fits =
                    |line: &&&str| if let LineTest::Exact(_) = test { **line == text } else { line.contains(text) };
                Ok(counted(*bound, lines.iter().filter(fits).count(), || nearest_line(text, &lines)))
            }
            Test::ValueEquals { pointer, value, tolerance, partial } => {
                let (wanted, found) = (self.fill(value), self.value(file, format, pointer)?);
                let comparison = Comparison { tolerance: *tolerance, partial: *partial, digests: false };
                Ok(comparison.differs(&wanted, &found).map_or((true, brief(&found)), |it| (false, it.describe())))
            }
            Test::ValueAbsent(pointer) => {
                match self.view(file, format)?.as_ref().map(|it| pointer.resolve(it, &self.lookups)) {
                    None | Some(Err(Miss::NoValue(_))) => Ok((true, "no value".into())),
                    Some(found) => Ok((false, brief(found?))),
                }
            }
            Test::TextEquals { pointer, value, normalize_whitespace }
            | Test::TextContains { pointer, value, normalize_whitespace } => {
                let found = self.value(file, format, pointer)?;
                let text = found.text().ok_or_else(|| Stop::Fails(format!("{}, which is not text", brief(&found))))?;
                let tidy = |text: String| {
                    if *normalize_whitespace { text.split_whitespace().collect::<Vec<_>>().join(" ") } else { text }
                };
                let (wanted, text) = (tidy(self.fill(value).plain()), tidy(text));
                let passed =
                    if matches!(check.test, Test::TextEquals { .. }) { text == wanted } else { text.contains(&wanted) };
                Ok((passed, brief(&text.into())))
            }
            Test::MemberCount { pointer, matching, bound } => {
                let Some(view) = self.view(file, format)? else { return Ok(counted(*bound, 0, String::new)) };
                let found = pointer.resolve(&view, &self.lookups)?;
                let Value::List(members) = found else {
                    return Ok((false, format!("{}, which is not an array", brief(found))));
                };
                let count =
                    members.iter().filter(|it| matching.as_ref().is_none_or(|m| m.matches(it, &self.lookups))).count();
                let nearest = || matching.as_ref().and_then(|selector| selector.nearest(members, &self.lookups));
                Ok(counted(*bound, count, || nearest().map(|it| format!("; the nearest has {it}")).unwrap_or_default()))
            }
            Test::RowPresent { table, columns } => self.rows(check, table, columns, Bound::AtLeast(1)),
            Test::RowAbsent { table, columns } => self.rows(check, table, columns, Bound::Equals(0)),
            Test::RowCount { table, columns, bound } => self.rows(check, table, columns, *bound),
            Test::Unchanged(kept) => self.unchanged(check, kept),
            Test::ImageSimilar { pointer, size, grid, tolerance } => {
                let found = self.value(file, format, pointer)?;
                let found = found.get("view").unwrap_or(&found);
                let [width, height] = size.map(|side| Value::Int(side.into()));
                let wanted =
                    Value::map([("width", width), ("height", height), ("grid", grid.iter().cloned().collect())]);
                Ok(match (image_distance(&wanted, found), found.get("width").zip(found.get("height"))) {
                    (Some(distance), _) => {
                        (f64::from(distance) <= *tolerance, format!("an image {distance} levels off"))
                    }
                    (None, Some((width, height))) => (false, format!("an image of {width}x{height}")),
                    (None, None) => (false, "no image".into()),
                })
            }
            Test::AnyOf(options) => self.any_of(options),
            Test::AllOf(checks) => Ok(self.first_failure(checks)?.map_or((true, "them all".into()), |it| (false, it))),
            Test::TextMatches { pointer, pattern } => {
                let found = pointer.as_ref().map_or_else(|| self.lines(file), |it| self.value(file, format, it))?;
                let text = found.text().or((found == Value::Null && pointer.is_none()).then(String::new));
                let text = text.ok_or_else(|| Stop::Fails(format!("{}, which is not text", brief(&found))))?;
                Ok((lines_pattern(pattern).map_err(Stop::Fails)?.is_match(&text), brief(&text.into())))
            }
            Test::OutlineHas(wanted) => {
                let outline = self.outline(check, &wanted.reading)?;
                let flaw = lacks(&wanted.find, outline.as_deref().unwrap_or(&Record::default()), &Wants::default());
                let flaw = flaw.map(|flaw| if outline.is_some() { flaw } else { format!("no file {file}") });
                Ok((flaw.is_none(), flaw.unwrap_or("it".into())))
            }
            Test::OutlineUnchanged(rest) => {
                let difference = rest.differs(self.outline(check, &rest.reading)?.as_deref());
                Ok((difference.is_none(), difference.unwrap_or("no change".into())))
            }
        }
    }

    fn rows(&self, check: &Check, table: &str, columns: &Value, bound: Bound) -> Judgement {
        let Some(view) = self.view(&check.file, check.format)? else { return Ok(counted(bound, 0, String::new)) };
        let found = view
            .get("tables")
            .and_then(|all| all.get(table))
            .ok_or_else(|| Stop::Fails(format!("no table {table}")))?;
        let list = |key| found.get(key).map_or(&[][..], Value::members);
        let wanted: Vec<_> = columns.fields().iter().map(|(column, value)| (column, self.fill(value))).collect();
        if let Some((column, _)) =
            wanted.iter().find(|(name, _)| !list("columns").contains(&Value::Text((*name).clone())))
        {
            return Ok((false, format!("no column {column} in {table}")));
        }
        let agreeing = |row: &&Value| {
            let agrees = |(column, value): &&(_, Value)| {
                row.get(AsRef::<str>::as_ref(column))
                    .is_some_and(|cell| Comparison::default().differs(value, cell).is_none())
            };
            wanted.iter().filter(agrees).count()
        };
        let count = list("rows").iter().filter(|row| agreeing(row) == wanted.len()).count();
        let nearest = || list("rows").iter().filter(|row| agreeing(row) > 0).max_by_key(agreeing);
        Ok(counted(bound, count, || {
            nearest().map(|row| format!("; the nearest is {}", brief(row))).unwrap_or_default()
        }))
    }

    fn unchanged(&self, check: &Check, kept: &Kept) -> Judgement {
        let found = match self.subject.state().entries().get(&check.file) {
            // Spares reading the files that the comparison would pass over.
            Some(Entry::Folder { .. })
                if kept.partial && kept.pointer == Pointer::default() && !kept.expect.is_scalar() =>
            {
                let listed = kept.expect.index();
                self.subject.folder(&check.file, |name| listed.contains_key(name))?
            }
            _ => self.value(&check.file, check.format, &kept.pointer)?,
        };
        let found = Pattern::trim(&found, &kept.only, &kept.except, &self.lookups);
        let found = if kept.any_order { sorted(&found) } else { found };
        let comparison = Comparison { tolerance: kept.tolerance, partial: kept.partial, digests: true };
        let difference = comparison.differs(&kept.expect, &found).map(Mismatch::describe);
        Ok((difference.is_none(), difference.unwrap_or("no change".into())))
    }

    /// What the first of some checks that fails has found.
    fn first_failure(&self, checks: &[Check]) -> Result<Option<String>, Stop> {
        let outcomes = checks.iter().map(|check| observe(self.task, check, self.subject));
        let outcomes = outcomes.collect::<Result<Vec<_>, _>>().map_err(|Unreachable(why)| Stop::Unreachable(why))?;
        Ok(outcomes.into_iter().find(|outcome| !outcome.passed).map(|failed| failed.found))
    }

    fn any_of(&self, options: &[Vec<Check>]) -> Judgement {
        let mut failures = Vec::new();
        for (at, option) in options.iter().enumerate() {
            match self.first_failure(option)? {
                Some(found) => failures.push(format!("for option {}, {found}", at + 1)),
                None => return Ok((true, format!("option {}", at + 1))),
            }
        }
        Ok((false, failures.join("; ")))
    }
}

/// `nearest` is asked only when something was wanted and nothing was found.
fn counted(bound: Bound, count: usize, nearest: impl FnOnce() -> String) -> (bool, String) {
    let passed = bound.admits(count);
    (passed, format!("{count}{}", if count == 0 && !passed { nearest() } else { String::new() }))
}

fn nearest_line(wanted: &str, lines: &[&str]) -> String {
    let short = lines.iter().copied().filter(|line| !line.is_empty() && line.len() < 500).take(10_000);
    let nearest = rea_view::yaml::nearest(wanted, short);
    nearest.map(|line| format!("; the nearest is {}", brief(&line.into()))).unwrap_or_default()
}

fn expectation(check: &Check) -> String {
    let list = |lines: &[String]| brief(&lines.iter().cloned().collect());
    match &check.test {
        Test::Reply(Expected::Answer(accepted)) => format!("one of the answers {}", list(accepted)),
        Test::Reply(Expected::Infeasible) => "that the agent declines".into(),
        Test::FilePresent => check.file.clone(),
        Test::FileAbsent => format!("no {}", check.file),
        Test::LinesPresent(lines) => format!("the lines {}", list(lines)),
        Test::LinesAbsent(lines) => format!("none of the lines {}", list(lines)),
        Test::LineCount(LineTest::Exact(line), bound) => format!("{bound} of the line {line:?}"),
        Test::LineCount(LineTest::Contains(part), bound) => format!("{bound} of the lines with {part:?}"),
        Test::ValueEquals { value, tolerance: Some(tolerance), .. } => format!("{} within {tolerance}", brief(value)),
        Test::ValueEquals { value, .. } | Test::TextEquals { value, .. } => brief(value),
        Test::ValueAbsent(_) => "no value".into(),
        Test::TextContains { value, .. } if value.as_str() == Some("") => "any text".into(),
        Test::TextContains { value, .. } => format!("text with {}", brief(value)),
        Test::MemberCount { matching: Some(selector), bound, .. } => format!("{bound} matching {selector}"),
        Test::MemberCount { bound, .. } => format!("{bound} in the array"),
        Test::RowPresent { table, columns } => format!("a row of {table} with {}", brief(columns)),
        Test::RowAbsent { table, columns } => format!("no row of {table} with {}", brief(columns)),
        Test::RowCount { table, columns, bound } => format!("{bound} of the rows of {table} with {}", brief(columns)),
        Test::Unchanged(_) | Test::OutlineUnchanged(_) => "no change".into(),
        Test::TextMatches { pattern, .. } => format!("text that matches {pattern:?}"),
        Test::OutlineHas(_) | Test::AllOf(_) => {
            check.description.as_deref().unwrap_or("all that it lists").trim_end_matches('.').to_owned()
        }
        Test::ImageSimilar { size: [width, height], tolerance, .. } => {
            format!("an image of {width}x{height} within {tolerance} levels")
        }
        Test::AnyOf(options) => format!("one of {} options", options.len()),
    }
}
