//! What a check asks for, in words.

use rea_evidence::Expected;

use crate::{Check, LineTest, Test, brief};

pub(crate) fn expectation(check: &Check) -> String {
    let list = |lines: &[String]| brief(&lines.iter().cloned().collect());
    match &check.test {
        Test::Reply(Expected::Answer(answer)) => format!("one of the answers {}", list(&answer.accept)),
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
        Test::OutlineHas(_) | Test::AllOf(_) | Test::Goal(_) => {
            check.description.as_deref().unwrap_or("all that it lists").trim_end_matches('.').to_owned()
        }
        Test::ImageSimilar { size: [width, height], tolerance, .. } => {
            format!("an image of {width}x{height} within {tolerance} levels")
        }
        Test::AnyOf(options) => format!("one of {} options", options.len()),
    }
}
