//! Recognising dates, however they are written and in whatever language.

use std::ops::{Range, RangeInclusive};

use chrono::{DateTime, Datelike, NaiveDate, TimeDelta};
use rea_diff::text::values::{epoch, moments, number};
use rea_diff::text::vocabulary::MONTHS;
use rea_diff::text::words::{Token, tokens};
use rea_view::Value;

/// The day number of 1970-01-01 in each system that counts days: Unix, spreadsheets, GLib and Python, and Julian days.
const DAY_COUNTS: [i64; 4] = [0, 25_569, 719_163, 2_440_588];
const YEARS: RangeInclusive<i32> = 2000..=2100;
/// The parts of a date are within this many words of its day, as in `2026 年 11 月 3` or `3 de noviembre de 2026`.
const REACH: usize = 4;

fn month_named(word: &str) -> Option<u32> {
    Some(MONTHS.position(word.get(..3)?)? as u32 + 1)
}

/// Returns the dates that a value could stand for. `11/03/2026` gives both 3 November and 11 March.
pub(crate) fn days_of(value: &Value) -> Vec<NaiveDate> {
    let start = DateTime::UNIX_EPOCH.date_naive();
    let mut found = match (epoch(value), number(value), value.as_str()) {
        (Some(seconds), ..) => Vec::from_iter(DateTime::from_timestamp(seconds as i64, 0).map(|it| it.date_naive())),
        (_, Some(count), _) => {
            let counted = DAY_COUNTS.iter().filter_map(|offset| {
                start.checked_add_signed(TimeDelta::try_days((count as i64).checked_sub(*offset)?)?)
            });
            counted.chain(NaiveDate::parse_from_str(&value.plain(), "%Y%m%d").ok()).collect()
        }
        (.., Some(text)) => moments(text).into_iter().take(1).flat_map(|span| spelled(&text[span])).collect(),
        _ => Vec::new(),
    };
    found.retain(|day| YEARS.contains(&day.year()) || value.as_str().is_some_and(|it| it.contains(['-', '/', ' '])));
    found
}

/// Whether a field holds a date and nothing else. A number counts only if the field's name has `date` or `day` in it.
pub(crate) fn is_day(field: &str, value: &Value) -> bool {
    let is_named = || ["date", "day"].iter().any(|word| field.to_lowercase().contains(word));
    let is_all = value
        .as_str()
        .is_none_or(|text| moments(text).first().is_none_or(|span| span.len() + "(UTC)".len() >= text.len()));
    !days_of(value).is_empty() && is_all && (number(value).is_none() || is_named())
}

fn spelled(text: &str) -> Vec<NaiveDate> {
    let words = tokens(text);
    let numbers = Vec::from_iter(words.iter().filter_map(|it| it.word.parse::<u32>().ok()));
    let day = |year: u32, month, day| NaiveDate::from_ymd_opt(year as i32, month, day);
    let found = match (words.iter().find_map(|it| month_named(&it.word)), &numbers[..]) {
        (Some(month), [own, rest @ ..]) => {
            [rest.iter().find(|it| **it > 999).and_then(|year| day(*year, month, *own)), None]
        }
        (_, [all, ..]) if *all > 9999 => [day(all / 10_000, all / 100 % 100, all % 100), None],
        (_, [year, month, own, ..]) if *year > 999 => [day(*year, *month, *own), None],
        (_, [first, second, year, ..]) => [day(*year, *first, *second), day(*year, *second, *first)],
        _ => [None, None],
    };
    found.into_iter().flatten().collect()
}

/// Returns where `words` give the date `day`: its day number near its month, or near its year and a word that may be a
/// month in another language.
pub(crate) fn find(day: NaiveDate, words: &[Token]) -> Option<Range<usize>> {
    let is = |token: &Token, number: u32| token.word.parse() == Ok(number);
    words.iter().enumerate().filter(|(_, token)| is(token, day.day())).find_map(|(at, own)| {
        let near = || (at.saturating_sub(REACH)..words.len().min(at + REACH + 1)).filter(move |other| *other != at);
        let year = near().find(|other| is(&words[*other], day.year() as u32));
        let named = near()
            .filter(|other| other.abs_diff(at) < REACH)
            .find_map(|other| Some((other, month_named(&words[other].word)?)));
        let is_between = |other: &usize| year.is_some_and(|year| (at + 1..year).contains(other));
        let month = match named.filter(|(_, month)| *month == day.month()) {
            Some((other, _)) => other,
            None if year.is_none() => return None,
            None => near().find(|other| is(&words[*other], day.month())).or_else(|| {
                near().filter(is_between).find(|other| {
                    named.is_none() && words[*other].word.len() > 2 && words[*other].word.parse::<u32>().is_err()
                })
            })?,
        };
        let ends = [at, month, year.unwrap_or(at)].map(|at| &words[at].span);
        Some(ends.iter().map(|it| it.start).min()?..ends.iter().map(|it| it.end).max().unwrap_or(own.span.end))
    })
}

/// Whether the text holds a time of day such as `14:30`.
pub(crate) fn has_clock(text: &str) -> bool {
    text.as_bytes().windows(4).any(|it| it[1] == b':' && [it[0], it[2], it[3]].iter().all(u8::is_ascii_digit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_found_in_common_spellings_and_languages() {
        let day = NaiveDate::from_ymd_opt(2026, 10, 3).unwrap();
        let spellings =
            ["on October 3, 2026 I", "3rd of Oct 2026", "2026-10-03", "10/03/2026", "Oct 3", "am 3. Oktober 2026"];
        for text in spellings.into_iter().chain(["2026年10月3日に", "3 de octubre de 2026"]) {
            assert!(find(day, &tokens(text)).is_some(), "{text}");
        }
        assert_eq!(find(day, &tokens("November 3, 2026, and 3 pears")), None);
        // The numbers are from `date -ud 2026-10-03 +%s`, a spreadsheet, and Python's `date.toordinal`.
        for value in [
            "1790985600",
            "46298",
            "739892",
            "2026-10-03 10:59:00 +0000",
            "20261003T090000",
            "Sat Oct  3 04:59:25 2026",
        ] {
            assert!(days_of(&value.into()).contains(&day), "{value}");
        }
        assert_eq!(days_of(&"63.48".into()), []);
    }
}
