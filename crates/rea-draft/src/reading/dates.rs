//! Days, however they are written.

use std::ops::Range;

use super::vocabulary::{MONTHS, SHORT_MONTHS};
use super::words::{Token, tokens};

const DAY: f64 = 86_400.0;

/// The count that 1970-01-01 has in the calendars that programs count days by: Unix, spreadsheets, GLib and Python,
/// and Julian days.
const DAY_COUNTS: [i64; 4] = [0, 25_569, 719_163, 2_440_588];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Day {
    pub(crate) year: Option<i64>,
    month: i64,
    day: i64,
}

impl Day {
    fn new(year: Option<i64>, month: i64, day: i64) -> Option<Self> {
        let valid = (1..=12).contains(&month)
            && (1..=31).contains(&day)
            && year.is_none_or(|year| (1900..2200).contains(&year));
        valid.then_some(Self { year, month, day })
    }

    pub(crate) fn agrees(self, other: Self) -> bool {
        (self.month, self.day) == (other.month, other.day) && self.year.zip(other.year).is_none_or(|(a, b)| a == b)
    }

    /// Days since 1970-01-01.
    fn count(self) -> Option<i64> {
        let (year, month) =
            if self.month < 3 { (self.year? - 1, self.month + 9) } else { (self.year?, self.month - 3) };
        Some(365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + self.day - 719_469)
    }

    /// The first and the last number that stand for this day in the encoding in which `number` does.
    pub(crate) fn range_holding(self, number: f64) -> Option<(f64, f64)> {
        let count = self.count()?;
        let days =
            DAY_COUNTS.map(|offset| ((count + offset) as f64, if number.fract() == 0.0 { 0.0 } else { 0.999_99 }));
        let times = [1.0, 1e3, 1e6].map(|scale| (count as f64 * DAY * scale, DAY * scale - 1.0));
        days.into_iter()
            .chain(times)
            .map(|(first, length)| (first, first + length))
            .find(|(first, last)| (*first..=*last).contains(&number))
    }
}

impl std::fmt::Display for Day {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{:02}-{:02}", self.year.map_or(String::new(), |year| format!("{year}-")), self.month, self.day)
    }
}

/// Each day that `text` spells, with where. `11/03/2026` gives both days that it could be.
pub(crate) fn days_in(text: &str) -> Vec<(Day, Range<usize>)> {
    let mut words = tokens(text);
    words.retain(|token| !["st", "nd", "rd", "th", "of"].contains(&token.word.as_str()));
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let (days, length) = days_at(text, &words[at..]);
        found.extend(days.into_iter().map(|day| (day, words[at].span.start..words[at + length - 1].span.end)));
        at += length;
    }
    found
}

/// The days that the first tokens spell, and how many tokens that takes.
fn days_at(text: &str, words: &[Token]) -> (Vec<Day>, usize) {
    let digits = |at: usize, most: usize| {
        words.get(at).filter(|it| it.word.len() <= most).and_then(|it| it.word.parse::<i64>().ok())
    };
    let year = |at: usize| digits(at, 4).filter(|year| *year > 999);
    let month = |at: usize| {
        let word = &words.get(at)?.word;
        Some(MONTHS.position(word).or(SHORT_MONTHS.position(word)).or((word == "sept").then_some(8))? as i64 + 1)
    };
    let gap = |at: usize| words.get(at + 1).map(|next| &text[words[at].span.end..next.span.start]);
    let joined = matches!(gap(0), Some("-" | "/" | ".")) && gap(0) == gap(1);
    let numeric = || match (year(0), digits(0, 2), digits(1, 2)?) {
        (Some(year), _, month) => Some(vec![Day::new(Some(year), month, digits(2, 2)?)?]),
        (_, first, second) => {
            let (first, year) =
                (first?, year(2).or(digits(2, 2).filter(|_| gap(0) == Some("/")).map(|short| short + 2000))?);
            Some(
                [(first, second), (second, first)]
                    .into_iter()
                    .filter_map(|(month, day)| Day::new(Some(year), month, day))
                    .collect(),
            )
        }
    };
    let named =
        || Day::new(year(2), month(0).or(month(1))?, if month(0).is_some() { digits(1, 2) } else { digits(0, 2) }?);
    let compact = || digits(0, 8).and_then(|all| Day::new(Some(all / 10_000), all / 100 % 100, all % 100));
    match (joined.then(numeric).flatten().filter(|days: &Vec<Day>| !days.is_empty()), named(), compact()) {
        (Some(days), ..) => (days, 3),
        (_, Some(day), _) => (vec![day], 2 + usize::from(day.year.is_some())),
        (_, _, day) => (Vec::from_iter(day), 1),
    }
}

/// Whether the text holds a time of day such as `14:30`.
pub(crate) fn has_clock(text: &str) -> bool {
    text.as_bytes().windows(4).any(|it| it[1] == b':' && [it[0], it[2], it[3]].iter().all(u8::is_ascii_digit))
}

/// Whether a number could be a moment of this century, in seconds or finer.
pub(crate) fn is_epoch(number: f64) -> bool {
    [1.0, 1e3, 1e6, 1e9].iter().any(|scale| (1.4e9..4.2e9).contains(&(number / scale)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_in_every_common_spelling() {
        let day = Day::new(Some(2026), 11, 3).unwrap();
        for text in [
            "on November 3, 2026 I",
            "3rd of Nov 2026",
            "2026-11-03 10:59",
            "11/03/2026",
            "03.11.2026",
            "20261103T09",
            "Nov 3",
        ] {
            assert!(days_in(text).iter().any(|(found, _)| found.agrees(day)), "{text}");
        }
        // From `date -ud 2026-11-03 +%s`, a spreadsheet, and Python's `date.toordinal`.
        for number in [1_793_664_000.0, 1_793_750_399_000.0, 46_329.0, 739_923.0] {
            assert!(day.range_holding(number).is_some(), "{number}");
        }
        assert_eq!(day.range_holding(1_793_750_400.0), None);
        assert!(days_in("63.48 and 1.2.3").is_empty());
    }
}
