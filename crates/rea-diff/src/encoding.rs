//! How a person's text or CSV file is stored: its delimiter, encoding and line endings. No view shows these.

use std::borrow::Cow;
use std::sync::LazyLock;

use rea_core::text::{decode, is_western, marked};
use regex_lite::Regex;

use crate::compared::Compared;
use crate::states::States;
use crate::wording::{Edit, Importance};

/// The delimiters of CSV files, in order of preference where the first row has as many of one as of another.
const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
const ASCII: &str = "ASCII";
const UTF_8: &str = "UTF-8";
const WESTERN: &str = "Windows-1252";

static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[^"]*""#).expect("it is well formed"));

/// The bytes of a person's text or CSV file in two states.
pub struct StoredText<'a> {
    file: &'a Compared,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl<'a> StoredText<'a> {
    /// Reads both versions of a file. Returns `None` for an app's own file, another format, or a file with no old version.
    pub fn of(file: &'a Compared, states: States<'_>) -> Option<Self> {
        if file.is_own || !file.profile.is_lines && !file.profile.is_delimited {
            return None;
        }
        let old = states.old.state().read(file.origin.as_deref().unwrap_or(file.path())).ok()?;
        let new = states.new.state().read(file.path()).ok()?;
        Some(Self { file, old, new })
    }

    /// The old and the new delimiter of a CSV file, if they differ.
    pub fn new_delimiter(&self) -> Option<(char, char)> {
        if !self.file.profile.is_delimited {
            return None;
        }
        let was = delimiter(self.file.origin.as_deref().unwrap_or(self.file.path()), &text_of(&self.old)?)?;
        let is = delimiter(self.file.path(), &text_of(&self.new)?)?;
        (was != is).then_some((was, is))
    }

    /// Whether carriage returns, a byte-order mark or Windows-1252 came or went, which makes a draft ask about it.
    pub fn has_new_encoding_or_line_endings(&self) -> bool {
        let traits = |bytes: &[u8]| {
            let has_mark = bytes.first().is_some_and(|byte| *byte > 0xee);
            [bytes.contains(&b'\r'), has_mark, !rea_view::is_compressed(bytes) && is_western(bytes)]
        };
        traits(&self.old) != traits(&self.new)
    }

    /// Words the changes to the delimiter, the encoding and the line endings, as in `delimiter: "," → ";"`.
    pub fn edits(&self) -> Vec<Edit> {
        let (Some(old), Some(new)) = (text_of(&self.old), text_of(&self.new)) else { return Vec::new() };
        let is_csv = self.file.profile.is_delimited;
        let mut edits = Vec::new();
        if let Some((was, is)) = self.new_delimiter() {
            edits.push(Edit::deliberate(format!("delimiter: {:?} → {:?}", was.to_string(), is.to_string())));
        }
        // An app that saves an edit may write its own encoding and line endings along with it.
        let importance = if self.file.changes.is_empty() { Importance::Deliberate } else { Importance::SideEffect };
        let [was, is] = [&self.old, &self.new].map(|bytes| encoding(bytes));
        // ASCII is a part of UTF-8 and of Windows-1252, so it comes and goes with the last accented letter.
        let is_compatible = matches!((&*was, &*is), (ASCII, UTF_8) | (UTF_8 | WESTERN, ASCII));
        if was != is && !is_compatible {
            edits.push(Edit { words: format!("encoding: {was} → {is}"), importance });
        }
        let [was, is] = [&old, &new].map(|text| line_endings(text, is_csv));
        if was != is && !was.is_empty() && !is.is_empty() {
            edits.push(Edit { words: format!("line endings: {was} → {is}"), importance });
        }
        edits
    }
}

fn text_of(bytes: &[u8]) -> Option<Cow<'_, str>> {
    if rea_view::is_compressed(bytes) { None } else { decode(bytes) }
}

fn encoding(bytes: &[u8]) -> String {
    match marked(bytes) {
        Some((encoding, 0)) => encoding.name().into(),
        Some((encoding, _)) => format!("{} with a byte-order mark", encoding.name()),
        None if bytes.is_ascii() => ASCII.into(),
        None if is_western(bytes) => WESTERN.into(),
        None => UTF_8.into(),
    }
}

/// Names the line endings in a text, as in `CRLF` or `CRLF and LF`. Those within the quoted cells of a CSV do not count.
fn line_endings(text: &str, is_csv: bool) -> String {
    let text = if is_csv { QUOTED.replace_all(text, "\"") } else { text.into() };
    let pairs = text.matches("\r\n").count();
    let counts =
        [("CRLF", pairs), ("LF", text.matches('\n').count() - pairs), ("CR", text.matches('\r').count() - pairs)];
    Vec::from_iter(counts.into_iter().filter(|(_, count)| *count > 0).map(|(name, _)| name)).join(" and ")
}

/// The delimiter by which a CSV file is read, or `None` if it has one column. This mirrors `rea_documents/csv.py`.
fn delimiter(path: &str, text: &str) -> Option<char> {
    // Excel names the delimiter in a first line such as `sep=;`.
    if let Some(rest) = text.strip_prefix("sep=")
        && rest.strip_prefix(DELIMITERS).is_some_and(|end| end.starts_with(['\r', '\n']))
    {
        return rest.chars().next();
    }
    if path.to_lowercase().ends_with(".tsv") {
        return Some('\t');
    }
    let unquoted = QUOTED.replace_all(text, "");
    let row = unquoted.split(['\r', '\n']).find(|line| !line.is_empty())?;
    // Beside another delimiter, a comma between digits or before a space is part of a value.
    let has_other_delimiter = row.contains(['\t', ';', '|']);
    let is_in_value = |at: usize| {
        let (before, after) = (&row[..at], &row[at + 1..]);
        after.starts_with(' ') || before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric)
    };
    let count = |mark: &char| {
        row.match_indices(*mark).filter(|(at, _)| !(*mark == ',' && has_other_delimiter && is_in_value(*at))).count()
    };
    DELIMITERS.into_iter().rev().max_by_key(count).filter(|mark| row.contains(*mark))
}
