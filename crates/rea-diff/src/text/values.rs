//! The shapes that values have.

use std::ops::Range;
use std::sync::LazyLock;

use rea_view::{Value, numeral};
use regex_lite::Regex;

use super::vocabulary::BOOLEANS;

/// Longer texts are not searched for stamps or for a prompt's words.
pub const LONGEST_TEXT: usize = 20_000;
/// A person types no more decimals than this; a hand that drags a shape leaves more.
const TYPED_DECIMALS: usize = 2;
/// Text with no space that is longer than this is encoded data.
const LONGEST_WORD: usize = 120;
/// A program's made-up id has at least so many hex digits.
const ID_DIGITS: usize = 16;
/// The host name of one of rea's computers is `rea-` and this many letters.
const HOST_LETTERS: usize = 10;
/// Seconds since 1970 from 2014 to 2103.
const THIS_AGE: Range<f64> = 1.4e9..4.2e9;
/// Seconds from 1601, where Windows counts from, to 1970.
const WINDOWS_EPOCH: f64 = 11_644_473_600.0;

/// A day with a year, as programs write one, and any time of day after it.
static MOMENT: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"[T ,]+\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d)?";
    let day = r"\d{4}[-/]\d\d[-/]\d\d|\d\d?[./]\d\d?[./]\d{4}|(?:[A-Z][a-z]+,? )?(?:\d\d? [A-Z][a-z]+|[A-Z][a-z]+ \d\d?,) \d{4}";
    let whole =
        format!(r"[A-Z][a-z]{{2}} [A-Z][a-z]{{2}} +\d\d? [\d:]{{8}} \d{{4}}|\d{{8}}T\d{{6}}Z?|(?:{day})(?:{time})?");
    Regex::new(&whole).expect("it is well formed")
});

/// The byte ranges in which a text holds something like a GUID, which a program made up.
pub fn generated_ids(text: &str) -> Vec<Range<usize>> {
    let is_id = |run: &&str| {
        run.len() >= ID_DIGITS
            && run.matches('-').count() <= 4
            && run.contains(char::is_alphabetic)
            && run.contains(char::is_numeric)
    };
    let runs = text.split(|letter: char| !letter.is_ascii_hexdigit() && letter != '-').filter(is_id);
    let span = |run: &str| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        start..start + run.len()
    };
    runs.map(span).collect()
}

/// Whether a value is mostly an id that a program made up, such as a GUID.
pub fn is_generated_id(value: &Value) -> bool {
    value.as_str().is_some_and(|text| generated_ids(text).iter().any(|id| id.len() * 2 > text.len()))
}

/// The byte ranges in which a text holds a date, with any time of day after it.
pub fn moments(text: &str) -> Vec<Range<usize>> {
    let may_hold = text.len() <= LONGEST_TEXT && text.bytes().filter(u8::is_ascii_digit).count() > 4;
    if may_hold { MOMENT.find_iter(text).map(|found| found.range()).collect() } else { Vec::new() }
}

/// The seconds since 1970 that a number stands for, if it is a time from 2014 to 2103, in seconds or a finer unit.
pub fn epoch(value: &Value) -> Option<f64> {
    let number = number(value)?;
    let scaled = [1.0, 1e3, 1e6, 1e9].map(|scale| number / scale);
    scaled.into_iter().chain([number / 1e6 - WINDOWS_EPOCH]).find(|seconds| THIS_AGE.contains(seconds))
}

/// Whether a value is a day with a time of day, and nothing else.
pub fn is_moment(value: &Value) -> bool {
    let text = value.as_str().unwrap_or_default();
    let is_whole = |span: &Range<usize>| span.len() + "(UTC)".len() >= text.len() && text.contains([':', 'T']);
    epoch(value).is_some() || moments(text).iter().any(is_whole)
}

/// Whether a moment is on a whole minute, as a person sets one and a clock seldom does.
pub fn is_round_moment(value: &Value) -> bool {
    let text = value.plain();
    let time = text.split(['T', ' ']).skip(1).find(|part| part.starts_with(char::is_numeric) && part.len() > 4);
    let digits = String::from_iter(
        time.unwrap_or_default().split(['+', '-']).take(1).flat_map(|clock| clock.matches(char::is_numeric)),
    );
    epoch(value)
        .map_or(digits.len() > 4 && digits[4..].bytes().all(|digit| digit == b'0'), |seconds| seconds % 60.0 == 0.0)
}

/// Whether a value is on or off, if it is a switch.
pub fn switch(value: &Value) -> Option<bool> {
    match value {
        Value::Bool(flag) => Some(*flag),
        Value::Int(number @ (0 | 1)) => Some(*number == 1),
        Value::Text(text) if matches!(&**text, "0" | "1") => Some(&**text == "1"),
        _ => BOOLEANS.position(&value.as_str().filter(|text| text.len() <= 5)?.to_lowercase()).map(|at| at < 3),
    }
}

/// The number that a value is or spells, with a short unit such as `pt` allowed after it.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| {
        let text = value.as_str()?;
        let bare = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '%');
        numeral(bare).filter(|_| text.len() - bare.len() <= 2)
    })
}

/// Whether a value looks dragged rather than typed: a number with many decimals, or several with decimals, as in a point or a path.
pub fn is_measure(value: &Value) -> bool {
    let is_fine = |number: f64| {
        let scaled = number * 10_f64.powi(TYPED_DECIMALS as i32);
        (scaled - scaled.round()).abs() > 1e-6
    };
    number(value).map_or_else(
        || {
            let text = value.as_str().unwrap_or_default();
            let decimals =
                text.split([' ', ',', ';', '(', ')']).filter(|part| part.contains('.') && numeral(part).is_some());
            decimals.count() > 0
                && text.matches(char::is_alphabetic).count() * 2 < text.len()
                && text.contains([' ', ','])
        },
        is_fine,
    )
}

/// Whether a value is encoded data, such as a preview or a toolkit's saved state.
pub fn is_blob(value: &Value) -> bool {
    let text = value.as_str().unwrap_or_default();
    let is_encoded =
        text.len() > LONGEST_WORD && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=\n".contains(&byte));
    is_encoded || text.trim_start_matches('"').starts_with('@') && text.contains('(')
}

/// Whether a value is a path or an address of a file.
pub fn is_path(value: &Value) -> bool {
    value
        .as_str()
        .is_some_and(|text| ["/home/", "/tmp/", "file:", "$HOME", "%2F", "~/"].iter().any(|mark| text.contains(mark)))
}

/// Whether a value is text that a person could have written.
pub fn is_wordy(value: &Value) -> bool {
    let has_word = |text: &str| text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
    let is_color = |text: &str| text.starts_with('#') && rea_view::color(text).is_some();
    value.as_str().is_some_and(|text| has_word(text) && !is_color(text) && !text.starts_with("sha256:"))
        && switch(value).is_none()
        && number(value).is_none()
        && !is_generated_id(value)
        && !is_blob(value)
}

/// A regular expression for `text` in which each of `holes` may be anything.
pub fn with_holes(text: &str, mut holes: Vec<Range<usize>>) -> String {
    holes.sort_by_key(|hole| hole.start);
    let mut pattern = String::new();
    let mut at = 0;
    for hole in holes {
        pattern += &(escaped(&text[at..hole.start.max(at)]) + r"[^\n]+");
        at = hole.end.max(at);
    }
    pattern + &escaped(&text[at..])
}

/// `text` as a regular expression that Rust and Python read alike.
pub fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for letter in text.chars() {
        if r"\.+*?()|[]{}^$".contains(letter) {
            pattern.push('\\');
        }
        pattern.push(letter);
    }
    pattern
}

/// Whether a value has a shape that programs make and people do not.
pub fn is_machine_made(value: &Value) -> bool {
    is_generated_id(value) || is_clock(value) || is_measure(value) || is_blob(value)
}

/// Whether a value is a moment that was read from a clock.
pub fn is_clock(value: &Value) -> bool {
    is_moment(value) && !is_round_moment(value)
}

/// The byte ranges in which a text has a made-up id, or a day with a time.
pub fn stamps(text: &str) -> Vec<Range<usize>> {
    let timed = moments(text).into_iter().filter(|span| text[span.clone()].contains([':', 'T']));
    generated_ids(text).into_iter().chain(timed).collect()
}

/// Whether a value has the name of one of rea's computers, which changes at every boot.
pub fn has_host_name(value: &Value) -> bool {
    let mut after = value.as_str().unwrap_or_default().split("rea-").skip(1);
    after.any(|rest| rest.bytes().take_while(u8::is_ascii_lowercase).count() == HOST_LETTERS)
}
