//! Whether a reply gives an answer, and no other beside it. `rea_checks/answer.py` mirrors this.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen twenty";
/// With one of these, a reply does not stand by its answer.
const HEDGES: &str = "or either not isn maybe perhaps possibly neither nor except";
/// These can stand around an answer without being one.
const FILLERS: &str = "a an the is are was were be it its s i we that this there in on at of to for by from with as and \
    answer value name named called set found says shows file document";

/// Dates with the groups that hold their year, month and day.
static DATES: LazyLock<[(Regex, [usize; 3]); 5]> = LazyLock::new(|| {
    [
        (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)".to_owned(), [1, 2, 3]),
        (r"(\d\d?)/(\d\d?)/(\d{4})".to_owned(), [3, 1, 2]),
        (r"(\d\d?)\.(\d\d?)\.(\d{4})".to_owned(), [3, 2, 1]),
        (format!(r"(\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?{MONTH}\.?,?[ -](\d{{4}})"), [3, 2, 1]),
        (format!(r"{MONTH}\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})"), [3, 1, 2]),
    ]
    .map(|(pattern, groups)| (anchored(&format!(r"{pattern}\b")), groups))
});
/// A version or an address, a number in thousands, and any other number.
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    anchored(r"(\d+(?:\.\d+){2,}|\d+(?::\d\d)+)|(\d{1,3}(?:,\d{3})+(?:\.\d+)?)\b|(\d+(?:[.,]\d+)?|\.\d+)")
});

/// A word that makes the number after it negative.
static MINUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\b(?:minus|negative) $").expect("the pattern is well formed"));
const DASHES: [char; 3] = ['-', '−', '–'];

fn anchored(pattern: &str) -> Regex {
    Regex::new(&format!("(?i)^(?:{pattern})")).expect("the patterns are well formed")
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Word,
    Number,
    Date,
    Code,
}

struct Token {
    sort: Sort,
    /// In one spelling.
    text: String,
    /// Whether it has a capital that no sentence's start explains.
    is_name: bool,
    /// How many commas, full stops and the like are before it.
    clause: usize,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

fn date(found: &Captures<'_>, groups: [usize; 3]) -> String {
    let number = |text: &str| {
        let named = MONTHS.iter().position(|month| text.to_lowercase().starts_with(month));
        named.map_or_else(|| text.parse().unwrap_or(0), |at| at + 1)
    };
    let [year, month, day] = groups.map(|group| number(&found[group]));
    if month > 12 { format!("{year}-{day}-{month}") } else { format!("{year}-{month}-{day}") }
}

fn number(digits: &str, is_negative: bool) -> String {
    let (whole, part) = digits.split_once('.').unwrap_or((digits, ""));
    format!("{}{}.{}", if is_negative { "-" } else { "" }, whole.trim_start_matches('0'), part.trim_end_matches('0'))
}

/// Whether a number that follows `before` is below zero. The dash of a range, as in 2-3, is no sign.
fn is_negative(before: &str) -> bool {
    let before = before.trim_end_matches(['$', '€', '£']);
    let end = &before[before.ceil_char_boundary(before.len().saturating_sub(16))..];
    end.strip_suffix(DASHES).is_some_and(|it| !it.ends_with(char::is_alphanumeric)) || MINUS.is_match(end)
}

/// The signs that make another word of `word`, as in C++, F# and B-. After a longer word a dash is punctuation.
fn signs<'a>(word: &str, after: &'a str) -> &'a str {
    let is_sign = |it: char| "+#".contains(it) || DASHES.contains(&it) && word.chars().count() <= 2;
    let (signs, rest) = after.split_at(after.find(|it| !is_sign(it)).unwrap_or(after.len()));
    if rest.starts_with(char::is_alphanumeric) { "" } else { signs }
}

/// Scripts with no spaces between their words are read sign by sign.
fn is_spelt(letter: char) -> bool {
    letter.is_alphabetic() && letter < '\u{2e80}'
}

/// The token that `rest` begins with, and its length.
fn next(before: &str, rest: &str) -> Option<(Sort, String, usize)> {
    if let Some((found, groups)) = DATES.iter().find_map(|(pattern, groups)| Some((pattern.captures(rest)?, *groups))) {
        return Some((Sort::Date, date(&found, groups), found[0].len()));
    }
    let is_joined = |text: &str| text.ends_with(char::is_alphanumeric);
    if let Some(found) = NUMBER.captures(rest).filter(|_| !(rest.starts_with('.') && is_joined(before))) {
        let digits = found[0].replace(',', if found.get(2).is_some() { "" } else { "." });
        return Some(match found.get(1) {
            Some(_) => (Sort::Code, found[0].trim_start_matches('0').to_owned(), found[0].len()),
            None => (Sort::Number, number(&digits, is_negative(before)), found[0].len()),
        });
    }
    let first = rest.chars().next().filter(|it| it.is_alphabetic())?;
    let length = rest.find(|it| !is_spelt(it)).unwrap_or(rest.len()).max(first.len_utf8());
    let (word, signs) = (rest[..length].to_lowercase(), signs(&rest[..length], &rest[length..]));
    Some(match NUMBER_WORDS.split_whitespace().position(|it| it == word) {
        Some(value) => (Sort::Number, number(&value.to_string(), is_negative(before)), length),
        None => (Sort::Word, word + &signs.replace(DASHES, "-"), length + signs.len()),
    })
}

fn tokens(written: &str) -> Vec<Token> {
    let lines = written.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
    let text = Vec::from_iter(lines).join("\n");
    let (mut found, mut at, mut clause, mut opens) = (Vec::new(), 0, 0, true);
    while let Some(first) = text[at..].chars().next() {
        if let Some((sort, own, length)) = next(&text[..at], &text[at..]) {
            found.push(Token { sort, text: own, is_name: first.is_uppercase() && !opens, clause });
            (at, opens) = (at + length, false);
        } else {
            (at, clause) = (at + first.len_utf8(), clause + usize::from(".,;!?/|\n、。".contains(first)));
            opens |= ".!?\n".contains(first);
        }
    }
    found
}

/// Why `reply` does not give one of the `accepted` answers to `prompt`, if it does not.
pub(crate) fn flaw(accepted: &[String], reply: &str, prompt: &str) -> Option<&'static str> {
    let (said, asked) = (tokens(reply), tokens(prompt));
    let answers = Vec::from_iter(accepted.iter().map(|it| tokens(it)).filter(|it| !it.is_empty()));
    let mut is_answer = vec![false; said.len()];
    for answer in &answers {
        let is_it = |run: &[Token]| run.iter().zip(answer).all(|(one, other)| one.text == other.text);
        let starts = said.windows(answer.len()).enumerate().filter(|(_, run)| is_it(run));
        starts.for_each(|(at, _)| is_answer[at..at + answer.len()].fill(true));
    }
    let Some(first) = is_answer.iter().position(|it| *it) else { return Some("another answer") };
    // What the prompt has may be repeated, unless it is one of the choices there.
    let is_choice = |at: usize| asked[at.saturating_sub(3)..asked.len().min(at + 4)].iter().any(|it| it.text == "or");
    let places = |text: &str| Vec::from_iter((0..asked.len()).filter(|at| asked[*at].text == text));
    let is_rival = |at: usize| {
        let (token, in_prompt) = (&said[at], places(&said[at].text));
        let is_alike = answers.iter().flatten().any(|it| it.sort == token.sort);
        if is_among(HEDGES, &token.text) {
            return true;
        }
        if is_among(FILLERS, &token.text) || !is_alike || !in_prompt.is_empty() && places("or").is_empty() {
            return false;
        }
        let stands_out = (token.sort != Sort::Word || token.is_name)
            && (in_prompt.is_empty() || in_prompt.into_iter().any(is_choice));
        let is_marked = |at: Option<usize>| at.is_some_and(|at| is_answer.get(at) == Some(&true));
        let is_beside = |step: isize| {
            let near = at.checked_add_signed(step);
            is_marked(near)
                || near.and_then(|it| said.get(it)).is_some_and(|it| it.text == "and")
                    && is_marked(at.checked_add_signed(step * 2))
        };
        let ends_another =
            token.clause != said[first].clause && said.get(at + 1).is_none_or(|it| it.clause != token.clause);
        let is_led_alike = at > 0 && first > 0 && said[at - 1].text == said[first - 1].text;
        let is_in_words = answers.iter().any(|answer| answer.iter().all(|it| it.sort == Sort::Word));
        (is_in_words || token.sort != Sort::Word)
            && (stands_out || is_beside(-1) || is_beside(1) || ends_another || is_led_alike)
    };
    (0..said.len()).any(|at| !is_answer[at] && is_rival(at)).then_some("more than one answer")
}

#[cfg(test)]
mod tests {
    use super::flaw;

    #[test]
    fn an_answer_counts_in_any_spelling_but_not_among_candidates() {
        let is_right = |reply: &&str| flaw(&["1204.50".into()], reply, "What is owed?").is_none();
        assert!(["1204.5", "It is $1,204.50."].iter().all(is_right));
        assert!(!["1204", "-1204.50", "1204.50 or 1300", "not 1204.50", ""].iter().any(is_right));
    }
}
