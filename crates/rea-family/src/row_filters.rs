//! Tera filters that ask something of a table's rows. Where the answer is a tie, the values are drawn again.

use std::cmp::Ordering;

use tera::{Kwargs, State, Tera, TeraResult, Value};

use crate::table::compare;
use crate::values::numeral;

/// Begins the message of a filter that refuses these values, and not the template. Tera passes on only an error's text.
pub(crate) const UNFIT: &str = "unfit values: ";

pub(crate) fn register(tera: &mut Tera) {
    tera.register_filter("highest", |rows: &[Value], given: Kwargs, _: &State| {
        extreme(rows, &given, Ordering::Greater)
    });
    tera.register_filter("lowest", |rows: &[Value], given: Kwargs, _: &State| extreme(rows, &given, Ordering::Less));
    tera.register_filter("only", only);
    tera.register_filter("sum", sum);
    tera.register_filter("untied", untied);
}

fn unfit(why: String) -> tera::Error {
    tera::Error::message(format!("{UNFIT}{why}"))
}

/// Returns each row's cell in `column` as text or, with no column, each value of a plain list.
fn cells(rows: &[Value], column: Option<&str>) -> TeraResult<Vec<String>> {
    let cell = |row: &Value| match column {
        Some(column) => {
            let missing = || tera::Error::message(format!("the rows have no column `{column}`"));
            row.get_from_path(column).map(Value::to_string).ok_or_else(missing)
        }
        None if row.is_map() => {
            Err(tera::Error::message("name the column, as in sum(of=\"price\") or highest(by=\"price\")"))
        }
        None => Ok(row.to_string()),
    };
    rows.iter().map(cell).collect()
}

/// Returns the one row that is on the side `wanted` of all the others.
fn extreme(rows: &[Value], given: &Kwargs, wanted: Ordering) -> TeraResult<Value> {
    let column = given.get::<&str>("by")?;
    let cells = cells(rows, column)?;
    let best = (0..rows.len()).reduce(|best, at| if compare(&cells[at], &cells[best]) == wanted { at } else { best });
    let best = best.ok_or_else(|| unfit("there is no row to choose from".into()))?;
    // In a plain list, equal values are the same answer.
    if let Some(column) = column
        && cells.iter().filter(|cell| compare(cell, &cells[best]).is_eq()).count() > 1
    {
        return Err(unfit(format!("two rows tie in `{column}`")));
    }
    Ok(rows[best].clone())
}

fn only(rows: &[Value], _: Kwargs, _: &State) -> TeraResult<Value> {
    match rows {
        [row] => Ok(row.clone()),
        _ => Err(unfit(format!("`only` is given {} rows", rows.len()))),
    }
}

fn sum(rows: &[Value], given: Kwargs, _: &State) -> TeraResult<Value> {
    let mut total = 0.0;
    for cell in cells(rows, given.get::<&str>("of")?)? {
        total += numeral(&cell).ok_or_else(|| tera::Error::message(format!("{cell:?} is no number to add up")))?;
    }
    // Rounding takes away the binary noise, so that two equal sums compare as equal.
    let total = format!("{total:.9}").parse().unwrap_or(total);
    Ok(Value::from_serializable(&crate::values::number(total)))
}

/// Passes on rows that `sort` can put in one order only.
fn untied(rows: &[Value], given: Kwargs, _: &State) -> TeraResult<Value> {
    let column = given.must_get::<&str>("attribute")?;
    let mut cells = cells(rows, Some(column))?;
    cells.sort_by(|one, other| compare(one, other));
    if cells.windows(2).any(|pair| compare(&pair[0], &pair[1]).is_eq()) {
        return Err(unfit(format!("two rows tie in `{column}`, by which they are sorted")));
    }
    Ok(rows.into())
}
