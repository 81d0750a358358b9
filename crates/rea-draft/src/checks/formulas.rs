//! What a check expects of a spreadsheet formula, and of a number format.

use std::sync::LazyLock;

use rea_check::outlined::Fields;
use rea_diff::Compared;
use rea_diff::text::values::escaped;
use rea_view::Value;
use rea_view::outline::Record;
use regex_lite::Regex;

use super::loose::{about, listing, loose};
use crate::text::prompt::Prompt;

/// Matches one token of a formula: a quoted text, a function's name with its `(`, a cell's address, or any other
/// character but a space.
static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"("[^"]*")|([A-Za-z][A-Za-z0-9.]*)\(|\$?([A-Za-z]{1,3})\$?(\d+)\b|\S"#).expect("it is well formed")
});
static SUM_DOWN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^SUM\(([A-Z]+)(\d+):([A-Z]+)(\d+)\)$").expect("it is well formed"));
/// The spreadsheet functions whose results change over time, so that a check cannot compare them.
const VOLATILE: [&str; 3] = ["TODAY(", "NOW(", "RAND"];
/// The most cells in a `SUM` that is also accepted written out as `A1+A2+...`. Nobody types a longer one.
const LONGEST_SUM: usize = 12;

/// Returns the fields expected of a formula cell. Any formula passes that computes the same result from other cells,
/// and uses the functions and the cells that the prompt names.
pub(super) fn of_formula(file: &Compared, prompt: &Prompt, record: &Record) -> Fields {
    let (own, result) = file.profile.formula.expect("only such a profile has formulas");
    let formula = record.get(own).map(Value::plain).unwrap_or_default();
    let Some(value) = record.get(result).filter(|_| !VOLATILE.iter().any(|it| formula.contains(it))) else {
        return vec![(own.into(), loose("matches", spellings(prompt, &formula)))];
    };
    let mut patterns = Vec::from_iter(PIECE.captures_iter(&formula).filter_map(|piece| {
        match (piece.get(2), piece.get(3), piece.get(4)) {
            (Some(name), ..) if prompt.has_exactly(name.as_str()) => {
                Some(format!(r".*\b{}\(.*", any_case(name.as_str())))
            }
            _ if piece[0].contains('$') && prompt.has_exactly(&piece[0]) => {
                Some(format!(r".*{}\b.*", escaped(&piece[0])))
            }
            (_, Some(column), Some(row))
                if prompt.has_exactly(&piece[0].replace('$', "")) && !is_in_range(&formula, &piece[0]) =>
            {
                Some(format!(r".*\b{}\$?{}\b.*", column.as_str(), row.as_str()))
            }
            _ => None,
        }
    }));
    patterns.dedup();
    if formula.contains('!') && !formula.contains('"') {
        // A formula may refer to another sheet as `Sheet!A1`, or through a named range.
        patterns.push(r".*!.*|.*\b[A-Za-z_]{2}\w*[A-Za-z_]\b([^(].*)?".into());
    }
    if patterns.is_empty() {
        patterns.push(if formula.contains(char::is_alphabetic) { ".*[A-Za-z].*" } else { ".+" }.into());
    }
    let mut each = Vec::from_iter(patterns.into_iter().map(|pattern| loose("matches", pattern)));
    let typed_in = Vec::from_iter(
        fixed_numbers(file.outline(), &formula)
            .map(|it| loose("matches", format!(r"(.*[^\w$.])?{}([^\d.].*)?", escaped(&it)))),
    );
    each.extend((!typed_in.is_empty()).then(|| listing("none_of", typed_in)));
    let spelling = if each.len() == 1 { each.remove(0) } else { listing("all_of", each) };
    vec![(own.into(), spelling), (result.into(), value.as_f64().map_or(value.clone(), about))]
}

/// Returns the numbers in the single cells that `formula` refers to with `$`, such as a rate. A formula with such a
/// number typed in gives the same result for now, so the caller has to rule it out.
fn fixed_numbers<'a>(book: &'a Record, formula: &'a str) -> impl Iterator<Item = String> {
    let fixed = PIECE.captures_iter(formula).filter(|it| it[0].contains('$') && !is_in_range(formula, &it[0]));
    let places = fixed.filter_map(|it| Some((it.get(3)?.as_str(), it.get(4)?.as_str().parse::<u32>().ok()?)));
    let numbers = places.flat_map(move |(column, row)| {
        book.children.iter().filter_map(move |sheet| {
            let at = sheet.children.partition_point(|it| it.row.is_some_and(|own| own < row));
            sheet.children.get(at).filter(|it| it.row == Some(row))?.get(column).filter(|it| it.as_f64().is_some())
        })
    });
    numbers.map(Value::plain).filter(move |number| number.len() > 1 && number != "100" && !formula.contains(number))
}

fn is_in_range(formula: &str, address: &str) -> bool {
    formula.contains(&format!("{address}:")) || formula.contains(&format!(":{address}"))
}

fn any_case(word: &str) -> String {
    let each = word.chars().map(|it| match it.is_ascii_alphabetic() {
        true => format!("[{}{}]", it.to_ascii_uppercase(), it.to_ascii_lowercase()),
        false => escaped(&it.to_string()),
    });
    each.collect()
}

/// Returns a regex for the spellings of `formula`, for use when there is no result to compare. Only spaces, letter case
/// and `$` signs may differ, and a short sum may be written out.
fn spellings(prompt: &Prompt, formula: &str) -> String {
    let spelled = |formula: &str| {
        let pieces = PIECE.captures_iter(formula).map(|piece| match (piece.get(1), piece.get(3), piece.get(4)) {
            (Some(text), ..) => escaped(text.as_str()),
            (_, Some(column), Some(row)) => format!(r"\$?{}\$?{}", any_case(column.as_str()), row.as_str()),
            _ => any_case(&piece[0]),
        });
        format!(" *{} *", Vec::from_iter(pieces).join(" *"))
    };
    let written_out =
        SUM_DOWN.captures(formula).filter(|it| it[1] == it[3] && !prompt.has_exactly("SUM")).and_then(|sum| {
            let cells = (sum[2].parse::<u32>().ok()?..=sum[4].parse().ok()?).take(LONGEST_SUM + 1);
            Some(Vec::from_iter(cells.map(|row| format!("{}{row}", &sum[1]))))
                .filter(|cells| cells.len() <= LONGEST_SUM)
        });
    Vec::from_iter(
        [formula.to_owned()].into_iter().chain(written_out.map(|cells| cells.join("+"))).map(|it| spelled(&it)),
    )
    .join("|")
}

/// Returns what a check expects of a number format. Unless the prompt spells the format out, any passes that has the
/// same decimals, digit grouping, and percent or currency signs.
pub(super) fn number_format(prompt: &Prompt, value: &Value) -> Value {
    let code = value.plain();
    let first = code.split(';').next().unwrap_or_default();
    // A currency may be written with its country, as in `[$€-407]`.
    let bare = first.split('[').map(|part| {
        part.split_once(']').map_or(part.to_owned(), |(tag, rest)| {
            format!("{}{rest}", tag.strip_prefix('$').and_then(|it| it.split('-').next()).unwrap_or_default())
        })
    });
    let bare = String::from_iter(bare);
    let digits = bare.trim_matches(|it| !"0#".contains(it));
    if prompt.has_exactly(&code)
        || digits.is_empty()
        || digits.contains(|it| !"0#,.".contains(it))
        || digits.starts_with("00")
        || bare.contains(char::is_alphabetic)
    {
        return value.clone();
    }
    let decimals = digits.split_once('.').map(|(_, rest)| format!(r"\.{rest}")).unwrap_or_default();
    let whole = if digits.contains(',') {
        "#*,#*0"
    } else if bare.contains(['$', '€', '£', '¥']) {
        "[#,]*0"
    } else {
        "#*0"
    };
    let around = r"([^0#;\[]|\[[^\]]*\])*";
    let sign = |sign: char| match bare.contains(sign) {
        true => Some(loose(
            "matches",
            format!(".*{}.*", if sign == '$' { r"(^|[^\[])\$".into() } else { sign.to_string() }),
        )),
        false => (sign == '%').then(|| loose("matches", "[^%]*")),
    };
    let shape = loose("matches", format!("{around}{whole}{decimals}{around}(;.*)?"));
    let alike = listing("all_of", [shape].into_iter().chain(['%', '$', '€', '£', '¥'].into_iter().filter_map(sign)));
    listing("one_of", [value.clone(), alike])
}

/// Whether a number format shows dates or times.
pub(super) fn is_of_dates(code: &str) -> bool {
    let code = code.to_lowercase();
    code.contains("yy") || code.contains("dd") || code.contains(":mm")
}
