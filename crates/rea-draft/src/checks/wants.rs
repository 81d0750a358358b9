//! What a check expects of one field, so that every spelling of the same value passes.

use rea_check::outlined::{Fields, Shape, parts_of};
use rea_diff::text::values::{epoch, escaped, generated_ids, is_path, moments, switch, with_holes};
use rea_diff::{Compared, IMAGE_NOISE, levels_apart};
use rea_view::outline::{PIXELS, Record};
use rea_view::{Value, color, numeral};

use super::formulas::{number_format, of_formula};
use super::loose::{about, listing, loose, near};
use crate::text::prompt::{LENGTH_SLACK, Prompt};

/// Two ways of scaling one image leave the cells of its grid up to this many levels apart.
const SCALING_NOISE: u8 = 10;
const SECONDS_A_DAY: f64 = 86_400.0;

/// Returns what a check expects of `field`, which may be missing from `record`. `old` is its previous value.
pub(super) fn of_field(file: &Compared, prompt: &Prompt, record: &Record, field: &str, old: Option<&Value>) -> Fields {
    let want = match record.get(field) {
        Some(_) if file.profile.is_formula(field) => return of_formula(file, prompt, record),
        Some(value) if file.profile.number_format == Some(field) => number_format(prompt, value),
        Some(value) => of_value(file, prompt, (&record.kind, field), value, old),
        // An app may write a switch that is at its default, or leave it out.
        None if old.and_then(switch).is_some() && !file.profile.is_faithful => listing("none_of", old.cloned()),
        None => Value::Null,
    };
    vec![(field.into(), want)]
}

/// Whether a constant in a sheet's row may have been calculated, because the prompt does not give it. `before` is the
/// row before the change.
pub(super) fn may_be_computed(
    file: &Compared,
    prompt: &Prompt,
    row: &Record,
    column: &str,
    before: Option<&Record>,
) -> bool {
    let is_cell = |cell: &&std::sync::Arc<Record>| cell.get("column").is_some_and(|it| it.as_str() == Some(column));
    let Some((formula, value)) = file.profile.formula.map(|it| it.0).zip(row.get(column)).filter(|_| row.row.is_some())
    else {
        return false;
    };
    let had_formula =
        before.is_some_and(|it| it.children.iter().find(is_cell).is_some_and(|cell| cell.get(formula).is_some()));
    row.children.iter().any(|it| is_cell(&it))
        && !had_formula
        && !prompt.gives(value, None).is_some_and(|span| prompt.is_literal(&span))
}

/// Returns the shape of a cell that shows the value in `column` of `row`, as a constant or as a formula's result.
pub(super) fn showing(file: &Compared, prompt: &Prompt, row: &Record, column: &str) -> Shape {
    let (_, result) = file.profile.formula.expect("only such a profile has cells");
    let want = row.get(column).map_or(Value::Null, |value| {
        value.as_f64().map_or_else(|| of_value(file, prompt, ("", column), value, None), about)
    });
    Shape {
        r#where: vec![("column".into(), column.into())],
        has: vec![(result.into(), want)],
        ..Shape::of_kind("cells")
    }
}

fn of_value(
    file: &Compared,
    prompt: &Prompt,
    (kind, field): (&str, &str),
    value: &Value,
    old: Option<&Value>,
) -> Value {
    if field == PIXELS {
        return of_pixels(value, old);
    }
    let is_faithful = file.profile.is_faithful;
    if let Some(day) = of_day(prompt, value).filter(|_| !is_faithful) {
        return day;
    }
    match value {
        _ if file.profile.lengths.has(kind, field)
            && let Some(length) = value.as_f64() =>
        {
            near(length, LENGTH_SLACK)
        }
        Value::Float(number) => about(*number),
        Value::Text(text)
            if field.contains("borders/")
                && let [width, line, colour] = Vec::from_iter(text.split(' '))[..] =>
        {
            let is_given = |text: &str| prompt.gives(&text.into(), None).is_some();
            let has_width = is_given(width) || ["thick", "thin"].iter().any(|it| prompt.has_exactly(it));
            let part = |text: &str, is_asked: bool| if is_asked { escaped(text) } else { r"\S+".into() };
            loose(
                "matches",
                [part(width, has_width), escaped(line), part(colour, colour != "#000000" || is_given(colour))]
                    .join(" "),
            )
        }
        // The app generates the `#_...` anchors that a table of contents links to, so accept any.
        Value::Text(text) if file.profile.is_document && text.starts_with("#_") => loose("matches", "#_.*"),
        Value::Text(text) if file.profile.is_document && text.contains("://") && field != "text" && field.len() > 2 => {
            of_text(prompt, text, None, false)
        }
        Value::Text(text) if !file.profile.is_document => {
            of_text(prompt, text, old.and_then(Value::as_str), is_faithful)
        }
        _ => value.clone(),
    }
}

/// Returns what a check expects of a picture's pixels. Scaling sharpens or blurs edges, so the extreme values are
/// compared only where the grid alone does not show the edit.
fn of_pixels(value: &Value, old: Option<&Value>) -> Value {
    let grid = |it: &Value| Value::from(it.plain().split('|').next().unwrap_or_default());
    let apart = |one: Option<Value>, other| one.and_then(|it| levels_apart(&it, other));
    let own = grid(value);
    let pixels =
        if apart(old.map(grid), &own).is_some_and(|levels| levels <= SCALING_NOISE * 2) { value } else { &own };
    let within =
        apart(old.cloned(), pixels).map_or(SCALING_NOISE, |levels| levels / 2).clamp(IMAGE_NOISE, SCALING_NOISE);
    Value::map([("pixels", pixels.clone()), ("within", Value::Int(within.into()))])
}

/// Returns an expected value that accepts any time on `value`'s day, if the prompt gives that day and no time.
fn of_day(prompt: &Prompt, value: &Value) -> Option<Value> {
    prompt.day(value).filter(|_| !prompt.has_clock())?;
    if let Some(seconds) = epoch(value) {
        let number = numeral(&value.plain())?;
        let scale =
            [1.0, 1e3, 1e6, 1e9].into_iter().find(|scale| (number / scale - seconds).abs() < 1.0).unwrap_or(1e6);
        let noon = number + (SECONDS_A_DAY / 2.0 - 0.5 - seconds.rem_euclid(SECONDS_A_DAY)) * scale;
        return Some(near(noon, SECONDS_A_DAY / 2.0 * scale));
    }
    let text = value.as_str().filter(|text| moments(text).first().is_some_and(|span| span.len() == text.len()))?;
    let clock = text.find(':').and_then(|at| text[..at].rfind(['T', ' '])).or(text.find('T').filter(|at| *at == 8))?;
    Some(loose("matches", format!("{}([T ].*)?", escaped(&text[..clock]))))
}

fn of_text(prompt: &Prompt, text: &str, old: Option<&str>, is_faithful: bool) -> Value {
    let is_padded = text.starts_with(['0', '+']) && text.len() > 1 && !text.starts_with("0.");
    let is_plain =
        |text: &str| text.bytes().all(|it| it.is_ascii_digit()) && (text.len() > 8 || !is_faithful && text.len() < 2);
    if let Some(number) = numeral(text).filter(|_| !(is_padded || is_plain(text) || is_faithful && text.contains('/')))
    {
        return about(number);
    }
    if is_faithful {
        return text.into();
    }
    if text.contains(['#', '(']) && color(text).is_some() {
        return loose("color", text);
    }
    let is_list = |text: &str| {
        text.contains([';', '|', ',']) && parts_of(text).iter().all(|it| !it.contains(' ') && numeral(it).is_none())
    };
    if is_list(text)
        && old.is_some_and(|old| {
            parts_of(old) != parts_of(text) && parts_of(old).iter().any(|it| parts_of(text).contains(it))
        })
    {
        return loose("parts", text);
    }
    let bare = text.trim_end_matches(['\'', '"']);
    let is_place =
        is_path(&text.into()) || bare.contains("://") && bare.trim_end_matches('/').matches('/').count() == 2;
    if is_place && !text.contains(['\n', ';']) {
        let (start, end) = (bare.trim_end_matches('/'), &text[bare.len()..]);
        return listing("one_of", [format!("{start}{end}").into(), format!("{start}/{end}").into()]);
    }
    let is_fresh = |span: &std::ops::Range<usize>| {
        let piece = &text[span.clone()];
        let is_kept = old.is_some_and(|old| old.contains(piece)) && generated_ids(piece).is_empty();
        !text.starts_with("sha256:")
            && !is_kept
            && span.len() < bare.len()
            && prompt.gives(&piece.into(), None).is_none()
    };
    // A date that is the whole text must match. A date inside a longer text is taken for the day of writing and may
    // vary, unless it replaces another date.
    let days = moments(text).into_iter().filter(|span| {
        span.len() < text.len() && (text[span.clone()].contains(':') || old.is_none_or(|old| moments(old).is_empty()))
    });
    let holes = Vec::from_iter(generated_ids(text).into_iter().chain(days).filter(is_fresh));
    if holes.is_empty() { text.into() } else { loose("matches", with_holes(text, holes)) }
}
