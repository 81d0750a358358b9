//! What a prompt gives, and whether a value is one of those things by meaning.

use std::ops::Range;

use rea_evidence::file_name;
use rea_view::{Value, color};

use super::dates::{Day, days_in, has_clock};
use super::vocabulary::{KEY_FILLERS, NUMBERS, Words};
use super::words::{Token, is_telling, key_words, number, same_stem, tokens};

/// Only this much of a value is searched for a prompt's words.
const LONGEST_TEXT: usize = 20_000;

/// How a value is tied to the prompt.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Tie {
    /// The whole value is there: its words, its colour, or its day with nothing else.
    Whole,
    /// This much of the value's text is there.
    Part(String),
    Number,
    /// The value is a moment between these two, which are the ends of a day that is there.
    Within(Day, f64, f64),
}

/// A value's tie to the prompt, or to what was typed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Given {
    pub(crate) tie: Tie,
    /// Where in the prompt. Past its end for what was only typed.
    pub(crate) span: Range<usize>,
}

pub(crate) struct Prompt {
    written: String,
    /// The prompt with the state's file names blanked out, and then the typed texts.
    text: String,
    words: Vec<Token>,
    days: Vec<(Day, Range<usize>)>,
    numbers: Vec<(f64, Range<usize>)>,
}

impl Prompt {
    /// `files` are the paths that the prompt may name, whose words say nothing of values.
    pub(crate) fn new<'a>(written: &str, typed: &[String], files: impl Iterator<Item = &'a str>) -> Self {
        let mut text = written.to_owned();
        for name in files
            .filter(|path| file_name(path).contains('.') && written.contains(file_name(path)))
            .flat_map(|it| [it, file_name(it)])
        {
            text = text.replace(name, &" ".repeat(name.len()));
        }
        // The word between two typed texts keeps a phrase from running across them.
        text.extend(typed.iter().flat_map(|typed| typed.split(['\t', '\n'])).map(|typed| format!(" | the | {typed}")));
        let (words, days) = (tokens(&text), days_in(&text));
        let spelled =
            words.iter().filter_map(|token| Some((NUMBERS.position(&token.word)? as f64, token.span.clone())));
        let mut numbers: Vec<_> = numbers_in(&text).into_iter().chain(spelled).collect();
        numbers.retain(|(_, span)| !days.iter().any(|(_, day)| day.contains(&span.start)));
        Self { written: written.to_owned(), text, words, days, numbers }
    }

    pub(crate) fn was_only_typed(&self, given: &Given) -> bool {
        given.span.start >= self.written.len()
    }

    fn own_words(&self) -> impl Iterator<Item = &Token> {
        self.words.iter().take_while(|token| token.span.start < self.written.len())
    }

    /// Whether the prompt has this word, in any form, or as two words: `statusbar` is `status bar`.
    pub(crate) fn has_word(&self, word: &str) -> bool {
        let joined = |(first, second): (&Token, &Token)| {
            word.strip_prefix(&first.word).is_some_and(|rest| same_stem(rest, &second.word))
        };
        self.own_words().any(|token| same_stem(&token.word, word))
            || self.own_words().zip(self.own_words().skip(1)).any(joined)
    }

    pub(crate) fn has_any(&self, vocabulary: &Words) -> bool {
        self.own_words().any(|token| vocabulary.has(&token.word))
    }

    /// How many of a key's words the prompt has, if that is at least half of those that matter, and whether it is all.
    pub(crate) fn names_key(&self, key: &str) -> Option<(usize, bool)> {
        let words: Vec<_> =
            key_words(key).into_iter().filter(|word| is_telling(word) && !KEY_FILLERS.has(word)).collect();
        let found = words.iter().filter(|word| self.has_word(word)).count();
        (found > 0 && found * 2 >= words.len()).then_some((found, found == words.len()))
    }

    /// Whether the prompt has the file's whole name, as a name of its own.
    pub(crate) fn spells_out(&self, path: &str) -> bool {
        let mut words = self.written.split([' ', '\n', '/', '(', ')', '"', '\'', ',', ';']);
        file_name(path).contains('.') && words.any(|word| word.trim_end_matches(['.', ':']) == file_name(path))
    }

    pub(crate) fn names_file(&self, path: &str) -> bool {
        let name = file_name(path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        self.written.contains(name) || self.phrase(&tokens(stem)).is_some_and(|span| span.start < self.written.len())
    }

    /// Where these words stand together.
    fn phrase(&self, wanted: &[Token]) -> Option<Range<usize>> {
        wanted
            .iter()
            .any(|token| is_telling(&token.word) || wanted.len() > 1 && token.word.parse::<u64>().is_ok())
            .then_some(())?;
        let found =
            self.words.windows(wanted.len()).find(|run| run.iter().zip(wanted).all(|(a, b)| a.word == b.word))?;
        Some(found[0].span.start..found[found.len() - 1].span.end)
    }

    /// Whether the prompt itself has all of this text.
    pub(crate) fn says(&self, text: &str) -> bool {
        self.phrase(&tokens(text)).is_some_and(|span| span.start < self.written.len())
    }

    /// How `value` is given, if it is. `old` is what it replaced: then the words that differ are enough.
    pub(crate) fn gives(&self, value: &Value, old: Option<&Value>) -> Option<Given> {
        let text = value.as_str().filter(|text| text.len() <= LONGEST_TEXT);
        let found = self.day(value).or_else(|| self.color(text?));
        match number(value) {
            Some(number) => found.or_else(|| self.number(number)),
            None => found.or_else(|| self.wording(text?, old.and_then(Value::as_str))),
        }
    }

    fn day(&self, value: &Value) -> Option<Given> {
        let text = value.plain();
        let spelled = if self.days.is_empty() || text.len() > 40 { Vec::new() } else { days_in(&text) };
        self.days.iter().find_map(|(day, span)| {
            // With a time of day in the prompt too, the whole moment is asked for.
            let timed = has_clock(&self.written);
            let tie = match spelled.iter().find(|(found, _)| found.year.is_some() && found.agrees(*day)) {
                Some((_, part)) if text[part.end..].contains(char::is_numeric) && !timed => {
                    Tie::Part(text[part.clone()].to_owned())
                }
                Some(_) => Tie::Whole,
                None => match day.range_holding(number(value)?)? {
                    (first, last) if first < last && !timed => Tie::Within(*day, first, last),
                    _ => Tie::Within(*day, number(value)?, number(value)?),
                },
            };
            Some(Given { tie, span: span.clone() })
        })
    }

    fn color(&self, text: &str) -> Option<Given> {
        let wanted =
            color(text.trim_matches('\'')).filter(|_| !text.starts_with(char::is_alphabetic) || text.contains('('))?;
        let mut start = 0;
        self.text.split_inclusive(char::is_whitespace).find_map(|piece| {
            start += piece.len();
            let word = piece.trim_matches(|letter: char| !letter.is_alphanumeric());
            let named = color(word)
                .or_else(|| color(&format!("#{word}")).filter(|_| word.len() >= 6 || piece.contains('#')))?;
            (named[..3] == wanted[..3]).then(|| Given { tie: Tie::Whole, span: start - piece.len()..start })
        })
    }

    fn number(&self, number: f64) -> Option<Given> {
        let close = |wanted: f64| (number.abs() - wanted).abs() <= wanted * 1e-6;
        let fits = |(wanted, span): &&(f64, Range<usize>)| {
            let (before, after) = (&self.text[..span.start], self.text[span.end..].trim_start());
            let money = self.text[span.clone()].contains('.') || before.ends_with(['$', '€', '£']);
            close(*wanted)
                || money && close(wanted * 100.0)
                || (after.starts_with('%') || after.starts_with("percent")) && close(wanted / 100.0)
        };
        self.numbers.iter().find(fits).map(|(_, span)| Given { tie: Tie::Number, span: span.clone() })
    }

    fn wording(&self, text: &str, old: Option<&str>) -> Option<Given> {
        let words = tokens(text);
        if let Some(span) = self.phrase(&words) {
            return Some(Given { tie: Tie::Whole, span });
        }
        let part = |run: &[Token], span| {
            Some(Given { tie: Tie::Part(text[run.first()?.span.start..run.last()?.span.end].to_owned()), span })
        };
        if let Some(old) = old.map(tokens).filter(|old| !old.is_empty()) {
            let (added, removed) = (differing(&words, &old), differing(&old, &words));
            let changed = if added.is_empty() { removed } else { added };
            let span = self.phrase(changed).or_else(|| {
                self.number(changed.first().filter(|_| changed.len() == 1)?.word.parse().ok()?).map(|it| it.span)
            });
            return span
                .or_else(|| self.longest_run(changed).map(|(_, span)| span))
                .and_then(|span| part(&words, span));
        }
        self.longest_run(&words).and_then(|(run, span)| part(run, span))
    }

    /// The longest run of `words` that the prompt has too, if it is no coincidence: it has two telling words, or the
    /// prompt sets it off with quotes or a capital.
    fn longest_run<'a>(&self, words: &'a [Token]) -> Option<(&'a [Token], Range<usize>)> {
        let starts = (0..words.len()).flat_map(|own| (0..self.words.len()).map(move |other| (own, other)));
        let runs = starts.filter_map(|(own, other)| {
            let length = words[own..].iter().zip(&self.words[other..]).take_while(|(a, b)| a.word == b.word).count();
            let (run, span) = (
                &words[own..own + length],
                self.words[other].span.start..self.words[other + length.checked_sub(1)?].span.end,
            );
            let before = self.text[..span.start].trim_end_matches(' ');
            let proper = self.text[span.clone()].starts_with(char::is_uppercase)
                && !before.is_empty()
                && !before.ends_with(['.', '|']);
            let telling = run.iter().filter(|token| is_telling(&token.word)).count();
            (telling > 1 || telling == 1 && (proper || before.ends_with(['"', '“']))).then_some((run, span))
        });
        runs.min_by_key(|(run, span)| (usize::MAX - run.len(), span.start))
    }

    /// The values that the prompt itself sets out: its days, its numbers, what it quotes, and its names of several words.
    pub(crate) fn values(&self) -> Vec<(&str, Range<usize>)> {
        let own = &self.text[..self.written.len()];
        let quotes: Vec<_> = own.match_indices(['"', '“', '”']).map(|(at, quote)| at..at + quote.len()).collect();
        let quoted = quotes.chunks_exact(2).map(|pair| pair[0].end..pair[1].start);
        let words: Vec<_> = self.own_words().collect();
        let opens_a_sentence =
            |token: &Token| own[..token.span.start].trim_end().chars().next_back().is_none_or(|last| last == '.');
        let capital = |token: &Token| {
            own[token.span.clone()].starts_with(char::is_uppercase)
                && is_telling(&token.word)
                && !opens_a_sentence(token)
        };
        let runs = words.chunk_by(|a, b| capital(a) && capital(b) && &own[a.span.end..b.span.start] == " ");
        let names = runs.filter(|run| run.len() > 1).map(|run| run[0].span.start..run[run.len() - 1].span.end);
        let figures = self
            .numbers
            .iter()
            .map(|(_, span)| span.clone())
            .filter(|span| self.text[span.clone()].starts_with(char::is_numeric));
        let mut spans: Vec<_> =
            self.days.iter().map(|(_, span)| span.clone()).chain(figures).chain(quoted).chain(names).collect();
        spans.retain(|span| span.end <= own.len() && !own[span.clone()].trim().is_empty());
        spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
        spans.dedup_by(|later, earlier| later.start < earlier.end);
        spans.into_iter().map(|span| (&own[span.clone()], span)).collect()
    }
}

/// What is left of `these` without the words at its start and its end that `those` has there too.
fn differing<'a>(these: &'a [Token], those: &[Token]) -> &'a [Token] {
    let start = these.iter().zip(those).take_while(|(a, b)| a.word == b.word).count();
    let end =
        these[start..].iter().rev().zip(those[start..].iter().rev()).take_while(|(a, b)| a.word == b.word).count();
    &these[start..these.len() - end]
}

/// Numbers as people write them: `1,250.50` and `12,75`. Digits that follow a letter, as in `C7`, are a name.
fn numbers_in(text: &str) -> Vec<(f64, Range<usize>)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(|letter: char| letter.is_ascii_digit()).map(|offset| at + offset) {
        let run = text[start..]
            .split(|letter: char| !letter.is_ascii_digit() && letter != '.' && letter != ',')
            .next()
            .unwrap_or_default();
        let run = run.trim_end_matches(['.', ',']);
        at = start + run.len();
        let grouped = run.split('.').next().unwrap_or_default().split(',').skip(1).all(|group| group.len() == 3);
        let plain = if grouped { run.replace(',', "") } else { run.replace('.', "").replace(',', ".") };
        let before = text[..start]
            .strip_suffix('x')
            .filter(|rest| rest.ends_with(char::is_numeric))
            .map_or(&text[..start], |_| "");
        if !before.ends_with(|letter: char| letter.is_ascii_alphabetic() || letter == '#') {
            found.extend(plain.parse().ok().map(|number| (number, start..at)));
        }
    }
    found
}
