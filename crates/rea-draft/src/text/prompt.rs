//! Finding the values that a prompt gives, and matching stored values to them by meaning rather than by spelling.

use std::ops::Range;
use std::sync::LazyLock;

use rea_core::file_name;
use rea_diff::text::values::{LONGEST_TEXT, number};
use rea_diff::text::vocabulary::{COMMON, KEY_FILLERS, PLACES};
use rea_diff::text::words::{Token, is_telling, key_words, same_stem, tokens};
use rea_view::{Value, color};
use regex_lite::Regex;

use super::dates::{self, days_of};

/// A range of bytes in the prompt.
pub(crate) type Span = Range<usize>;

pub(crate) fn overlap(one: &Span, other: &Span) -> bool {
    one.start < other.end && other.start < one.end
}

/// A number with at least this many digits may be written in groups, as a phone number is.
const GROUPED_DIGITS: usize = 6;
/// Units of length, each in centimetres.
const UNITS: [(&str, f64); 6] =
    [("cm", 1.0), ("mm", 0.1), ("in", 2.54), ("\"", 2.54), ("pt", 2.54 / 72.0), ("px", 2.54 / 96.0)];
/// Programs round lengths to steps of their own, some as coarse as this many centimetres.
pub(crate) const LENGTH_SLACK: f64 = 0.06;

/// Matches the literals of a prompt in any language: quoted text, URLs and email addresses.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let spelled = r#""([^"]+)"|[“„]([^“”]+)[”“]|«([^»]+)»|「([^」]+)」|(\w+://[!-~]*[\w/]|[\w.+-]+@[\w.-]*\w)"#;
    Regex::new(spelled).expect("it is well formed")
});

pub(crate) struct Prompt {
    written: String,
    /// The prompt's words without the names of the state's files, which could match values by chance.
    words: Vec<Token>,
    /// All of the prompt's words, including file names.
    all_words: Vec<Token>,
    numbers: Vec<(f64, Span)>,
    pub(crate) literals: Vec<Span>,
}

impl Prompt {
    /// Parses the prompt `written`. `files` are the paths that it may name.
    pub(crate) fn new<'a>(written: &str, files: impl Iterator<Item = &'a str>) -> Self {
        let mut text = written.to_owned();
        let named = files.filter(|path| file_name(path).contains('.') && written.contains(file_name(path)));
        for name in named.flat_map(|path| [path, file_name(path)]) {
            text = text.replace(name, &" ".repeat(name.len()));
        }
        let literals =
            LITERAL.captures_iter(written).filter_map(|it| Some(it.iter().skip(1).flatten().next()?.range()));
        let (words, all_words) = (tokens(&text), tokens(written));
        Self { written: written.to_owned(), words, all_words, numbers: numbers_in(&text), literals: literals.collect() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.written
    }

    /// Whether the prompt has a common English word outside quotes, so that rea's English word lists apply to it.
    pub(crate) fn is_english(&self) -> bool {
        self.own_words().any(|token| COMMON.has(&token.word))
    }

    /// Returns the prompt's words outside quotes and other literals.
    fn own_words(&self) -> impl Iterator<Item = &Token> {
        let is_quoted = |token: &&Token| self.literals.iter().any(|span| span.contains(&token.span.start));
        self.words.iter().filter(move |token| !is_quoted(token))
    }

    /// Whether the prompt says where something goes, in a sentence that has one of the spans `near`. If `near` is
    /// empty, any sentence counts.
    pub(crate) fn speaks_of_places(&self, near: &[Span]) -> bool {
        let is_near = |at: usize| {
            let between = |span: &Span| &self.written[at.min(span.end)..at.max(span.start).max(at.min(span.end))];
            near.is_empty() || near.iter().any(|span| !between(span).contains(". ") && !between(span).contains('\n'))
        };
        // A word for a position means something else in the plural: `seconds`, `orders`.
        let is_place = |word: &str| PLACES.has(word) && !word.ends_with('s') || word == "anywhere";
        let near = Vec::from_iter(self.own_words().filter(|it| is_place(&it.word) && is_near(it.span.start)));
        !near.is_empty() && near.iter().all(|it| it.word != "anywhere")
    }

    /// Whether the prompt offers `word` as one of two choices, as in `values or formulas`.
    pub(crate) fn offers(&self, word: &str) -> bool {
        let is_choice = |a: &Token, b: &Token| a.word == "or" && same_stem(&b.word, word);
        self.words.windows(2).any(|it| is_choice(&it[0], &it[1]) || is_choice(&it[1], &it[0]))
            || self.words.windows(3).any(|it| it[1].word.len() < 3 && is_choice(&it[0], &it[2]))
    }

    /// Whether the prompt speaks of an order, or of sorting.
    pub(crate) fn asks_for_order(&self) -> bool {
        self.own_words().any(|token| ["order", "sorted"].contains(&token.word.as_str()))
    }

    /// Returns the spans of the numbers in the prompt.
    pub(crate) fn figures(&self) -> impl Iterator<Item = &Span> {
        self.numbers.iter().map(|(_, span)| span)
    }

    /// Whether the prompt has this word, in any form, or as two words: `statusbar` is `status bar`.
    pub(crate) fn has_word(&self, word: &str) -> bool {
        let is_joined =
            |pair: &[Token]| word.strip_prefix(&pair[0].word).is_some_and(|rest| same_stem(rest, &pair[1].word));
        self.words.iter().any(|token| same_stem(&token.word, word)) || self.words.windows(2).any(is_joined)
    }

    /// Returns how many words of `step`, a segment of a key, the prompt has, and whether that is all of them. `None` if
    /// the prompt has fewer than half.
    pub(crate) fn names_key(&self, step: &str) -> Option<(usize, bool)> {
        let words =
            Vec::from_iter(key_words(step).into_iter().filter(|word| is_telling(word) && !KEY_FILLERS.has(word)));
        let found = words.iter().filter(|word| self.has_word(word)).count();
        (found > 0 && found * 2 >= words.len()).then_some((found, found == words.len()))
    }

    /// Whether the prompt has this very text, and not as a part of a longer name or of a range.
    pub(crate) fn has_exactly(&self, text: &str) -> bool {
        let goes_on = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        self.written.match_indices(text).any(|(at, _)| {
            let (before, after) = (&self.written[..at], &self.written[at + text.len()..]);
            let after = after.strip_prefix(['.', ':', '-']).unwrap_or(after);
            !text.is_empty() && !before.ends_with(|it| goes_on(it) || ":.-".contains(it)) && !after.starts_with(goes_on)
        })
    }

    /// Whether the prompt has the file's whole name.
    pub(crate) fn spells_out(&self, path: &str) -> bool {
        file_name(path).contains('.') && self.has_exactly(file_name(path))
    }

    /// Where the prompt has a file's name, with or without its ending.
    pub(crate) fn names_file(&self, path: &str) -> Option<Span> {
        let name = file_name(path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        phrase(&self.all_words, &tokens(name)).or_else(|| phrase(&self.words, &tokens(stem)))
    }

    /// Where the prompt has all of this text.
    pub(crate) fn says(&self, text: &str) -> Option<Span> {
        let words = if text.len() <= self.written.len() * 2 { tokens(text) } else { Vec::new() };
        let is_address = text.contains("://");
        // A name may be a common word, as a sheet called `All` is.
        let as_a_name = || {
            let own = self
                .words
                .iter()
                .find(|it| words.len() == 1 && self.written[it.span.clone()] == *text && self.is_literal(&it.span));
            own.filter(|_| text.starts_with(char::is_uppercase)).map(|it| it.span.clone())
        };
        phrase(if is_address { &self.all_words } else { &self.words }, &words).or_else(as_a_name)
    }

    /// Whether a part of the prompt stands out as a value: it is quoted or an address, or has a digit, or a capital
    /// inside a sentence.
    pub(crate) fn is_literal(&self, span: &Span) -> bool {
        let (text, before) = (&self.written[span.clone()], self.written[..span.start].trim_end());
        self.literals.iter().any(|own| overlap(own, span))
            || text.contains(|letter: char| letter.is_numeric() || letter == '/')
            || text.starts_with(char::is_uppercase)
                && (text.contains(' ') || !before.is_empty() && !before.ends_with('.'))
    }

    /// Returns where the prompt gives `value`, if it does. If `value` replaced `old`, the prompt need only have the
    /// words that differ.
    pub(crate) fn gives(&self, value: &Value, old: Option<&Value>) -> Option<Span> {
        let text = value.as_str().filter(|text| text.len() <= LONGEST_TEXT);
        let found = self.day(value).or_else(|| self.color(text?));
        match number(value) {
            Some(number) => found.or_else(|| self.number(number)).or_else(|| self.grouped(&value.plain())),
            None if text.is_some_and(|it| it.starts_with('#') && color(it).is_some()) => found,
            None => found.or_else(|| self.wording(text?, old.and_then(Value::as_str))),
        }
    }

    pub(crate) fn day(&self, value: &Value) -> Option<Span> {
        (!self.numbers.is_empty()).then(|| days_of(value))?.into_iter().find_map(|day| dates::find(day, &self.words))
    }

    pub(crate) fn has_clock(&self) -> bool {
        dates::has_clock(&self.written)
    }

    fn color(&self, text: &str) -> Option<Span> {
        let wanted = color(text.trim_matches('\'')).filter(|_| text.contains(['#', '(']))?;
        let mut start = 0;
        self.written.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric() && letter != '#').find_map(
            |piece| {
                start += piece.len();
                let word = piece.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
                let named =
                    color(word).or_else(|| color(&format!("#{word}")).filter(|_| word.len() == "rrggbb".len()))?;
                (named[..3] == wanted[..3]).then(|| start - piece.len()..start - piece.len() + word.len())
            },
        )
    }

    fn number(&self, number: f64) -> Option<Span> {
        let is_close = |wanted: f64| (number.abs() - wanted).abs() <= wanted * 1e-6;
        let fits = |(wanted, span): &&(f64, Span)| {
            let (before, after) = (&self.written[..span.start], self.written[span.end..].trim_start());
            let is_money = self.written[span.clone()].contains(['.', ',']) || before.ends_with(['$', '€', '£']);
            is_close(*wanted)
                || is_money && is_close(wanted * 100.0)
                || after.starts_with('%') && is_close(wanted / 100.0)
        };
        self.numbers.iter().find(fits).map(|(_, span)| span.clone())
    }

    /// Returns where the prompt gives a length equal to `centimetres`, in any unit.
    pub(crate) fn length(&self, centimetres: f64) -> Option<Span> {
        let unit_after = |span: &Span| {
            // Skip further numbers to find the unit: in `4 x 3 cm`, `cm` applies to both.
            let rest = self.written[span.end..].trim_start_matches(|it: char| it.is_numeric() || " .,x×".contains(it));
            UNITS.iter().find(|(unit, _)| rest.starts_with(unit)).map(|(_, size)| size)
        };
        let fits = |(number, span): &&(f64, Span)| {
            unit_after(span).is_some_and(|it| (number * it - centimetres).abs() <= LENGTH_SLACK)
        };
        self.numbers.iter().find(fits).map(|(_, span)| span.clone())
    }

    fn grouped(&self, digits: &str) -> Option<Span> {
        (0..self.words.len()).filter(|_| digits.len() >= GROUPED_DIGITS).find_map(|start| {
            let mut rest = digits;
            let run = self.words[start..]
                .iter()
                .take_while(|it| rest.strip_prefix(&it.word).map(|left| rest = left).is_some());
            let last = run.last()?;
            rest.is_empty().then(|| self.words[start].span.start..last.span.end)
        })
    }

    fn wording(&self, text: &str, old: Option<&str>) -> Option<Span> {
        let (words, before) = (tokens(text), old.map(tokens).unwrap_or_default());
        let (added, removed) = (differing(&words, &before), differing(&before, &words));
        let changed = if added.is_empty() { removed } else { added };
        let one_number =
            || self.number(changed.first().filter(|_| changed.len() == 1 && old.is_some())?.word.parse().ok()?);
        let held = |span: &&Span| {
            let literal = tokens(&self.written[(*span).clone()]);
            let count =
                |words: &[Token]| words.windows(literal.len().max(1)).filter(|it| is_same(it, &literal)).count();
            count(&words) != count(&before)
        };
        let found = self.says(text).or_else(|| phrase(&self.words, changed)).or_else(one_number);
        found.or_else(|| self.literals.iter().find(held).cloned()).or_else(|| self.longest_run(changed))
    }

    /// Returns the longest run of `words` that the prompt has too, if it is unlikely to be chance: it has two
    /// distinctive words, or one and stands out as a value.
    fn longest_run(&self, words: &[Token]) -> Option<Span> {
        let starts = (0..words.len()).flat_map(|own| (0..self.words.len()).map(move |other| (own, other)));
        let runs = starts.filter_map(|(own, other)| {
            let length = words[own..].iter().zip(&self.words[other..]).take_while(|(a, b)| a.word == b.word).count();
            let span = self.words[other].span.start..self.words[other + length.checked_sub(1)?].span.end;
            let telling = words[own..own + length].iter().filter(|token| is_telling(&token.word)).count();
            (length * 3 >= words.len() && (telling > 1 || telling == 1 && self.is_literal(&span))).then_some(span)
        });
        runs.max_by_key(Range::len)
    }

    /// Returns the spans of the prompt's literals, and of its numbers that are too long to be a row or page number.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Span> {
        let figures = self.figures().filter(|span| span.len() > 3);
        self.literals.iter().chain(figures)
    }
}

fn is_same(these: &[Token], those: &[Token]) -> bool {
    these.len() == those.len() && these.iter().zip(those).all(|(a, b)| a.word == b.word)
}

/// Returns where the words `wanted` appear in a row in `words`. `None` if they are too common to mean anything.
fn phrase(words: &[Token], wanted: &[Token]) -> Option<Span> {
    let has_digits = wanted.len() > 1 && wanted.iter().any(|token| token.word.starts_with(char::is_numeric));
    (has_digits || wanted.iter().any(|token| is_telling(&token.word))).then_some(())?;
    let found = words.windows(wanted.len()).find(|run| is_same(run, wanted))?;
    Some(found[0].span.start..found[found.len() - 1].span.end)
}

/// Returns `these` without the leading and trailing words that it shares with `those`.
fn differing<'a>(these: &'a [Token], those: &[Token]) -> &'a [Token] {
    let start = these.iter().zip(those).take_while(|(a, b)| a.word == b.word).count();
    let end =
        these[start..].iter().rev().zip(those[start..].iter().rev()).take_while(|(a, b)| a.word == b.word).count();
    &these[start..these.len() - end]
}

/// Finds the numbers in `text`, written as `1,250.50` or `1.250,50`. Digits after a letter, as in `C7`, are a name and
/// are skipped.
fn numbers_in(text: &str) -> Vec<(f64, Span)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|letter: char| letter.is_ascii_digit()).map(|offset| at + offset) {
        let run =
            text[start..].split(|it: char| !it.is_ascii_digit() && it != '.' && it != ',').next().unwrap_or_default();
        let run = run.trim_end_matches(['.', ',']);
        at = start + run.len();
        let is_grouped = run.split('.').next().unwrap_or_default().split(',').skip(1).all(|group| group.len() == 3);
        let plain = if is_grouped && run.rfind(',') <= run.rfind('.').or(run.rfind(',')) {
            run.replace(',', "")
        } else {
            run.replace('.', "").replace(',', ".")
        };
        let before =
            text[..start].strip_suffix('x').filter(|it| it.ends_with(char::is_numeric)).map_or(&text[..start], |_| "");
        if !before.ends_with(|letter: char| letter.is_ascii_alphabetic() || letter == '#') {
            found.extend(plain.parse().ok().map(|number| (number, start..at)));
        }
    }
    found
}
