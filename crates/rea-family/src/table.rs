//! A param that is a table: a varying number of rows, in which each column is drawn as a param is.

use std::cmp::Ordering;

use rea_core::Error;
use serde_json::Value;

use crate::made_up::overlap;
use crate::random::roll;
use crate::values::{Values, numeral, plain, unfit};

/// The field that says where a row stands in its table, counted from 1.
pub(crate) const POSITION: &str = "position";
const KEYS: [&str; 4] = ["rows", "columns", "distinct", "sorted_by"];
const MOST_ROWS: u64 = 1000;
/// How often a cell is drawn again, until it differs from those above it.
const TRIES: u64 = 200;

/// The values that a table's column can take. Every column is a param, and a table is one too.
pub(crate) trait Column {
    /// How many values there are.
    fn size(&self) -> u64;
    /// The value at a place below [`Self::size`], unless it is computed.
    fn at(&self, place: u64) -> Option<Value>;
    /// Whether its value is computed from the others, rather than drawn.
    fn is_expression(&self) -> bool;
    /// Whether its values are made-up text.
    fn is_made_up(&self) -> bool;
}

/// A table's columns by name, in their written order.
type Columns<C> = Vec<(String, C)>;

/// How the rows of a table are drawn.
#[derive(Debug, Clone)]
pub(crate) struct Table<C> {
    fewest: u64,
    most: u64,
    pub(crate) columns: Columns<C>,
    /// The columns in which no two rows are alike.
    distinct: Vec<String>,
    sorted_by: Option<String>,
}

/// Orders two cells as numbers if both are, and otherwise as text in any case.
pub(crate) fn compare(one: &str, other: &str) -> Ordering {
    match (numeral(one), numeral(other)) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (Some(_), None) => Ordering::Less,
        (None, Some(_)) => Ordering::Greater,
        (None, None) => one.to_lowercase().cmp(&other.to_lowercase()),
    }
}

fn are_alike(column: &impl Column, one: &Value, other: &Value) -> bool {
    let (one, other) = (plain(one), plain(other));
    if column.is_made_up() { overlap(&one, &other) } else { compare(&one, &other).is_eq() }
}

fn read_count(rows: &Value) -> Result<(u64, u64), Error> {
    let ends = match rows.as_object() {
        Some(range) if range.len() == 2 => rows["min"].as_u64().zip(rows["max"].as_u64()),
        _ => rows.as_u64().map(|count| (count, count)),
    };
    ends.filter(|(fewest, most)| 1 <= *fewest && fewest <= most && *most <= MOST_ROWS).ok_or_else(|| {
        Error::input(format!("`rows` must be a number from 1 to {MOST_ROWS}, or a range such as {{min: 5, max: 12}}"))
    })
}

impl<C: Column> Table<C> {
    pub(crate) fn read(written: &Value, read_columns: fn(&Values) -> Result<Columns<C>, Error>) -> Result<Self, Error> {
        let mut keys = written.as_object().into_iter().flat_map(Values::keys);
        if let Some(key) = keys.find(|key| !KEYS.contains(&key.as_str())) {
            return Err(Error::input(format!("a table has no `{key}`")).hint(format!("it has {}", KEYS.join(", "))));
        }
        let (fewest, most) = read_count(&written["rows"])?;
        let columns = written["columns"].as_object().filter(|columns| !columns.is_empty());
        let columns = columns.ok_or_else(|| Error::input("`columns` must give a param for each column's name"))?;
        let columns = read_columns(columns)?;
        let column = |name: &Value| {
            let found = columns.iter().find(|(known, _)| name == known.as_str());
            found.map(|(known, _)| known.clone()).ok_or_else(|| Error::input(format!("it has no column {name}")))
        };
        let sorted_by = written.get("sorted_by").map(column).transpose()?;
        let distinct = match written.get("distinct") {
            Some(Value::Array(names)) => names.iter().map(column).collect::<Result<_, _>>()?,
            Some(name) => vec![column(name)?],
            None => Vec::from_iter(columns.iter().filter(|(_, it)| it.is_made_up()).map(|(name, _)| name.clone())),
        };
        for (name, column) in &columns {
            if distinct.contains(name) && !column.is_expression() && column.size() < most {
                let problem =
                    format!("the column `{name}` has {} values, too few for {most} distinct rows", column.size());
                return Err(Error::input(problem));
            }
        }
        Ok(Self { fewest, most, columns, distinct, sorted_by })
    }

    /// Draws the rows, without the columns that follow from others. They depend only on `dice`.
    pub(crate) fn draw(&self, dice: u64) -> Value {
        let count = self.fewest + roll(&[dice]) % (self.most - self.fewest + 1);
        let mut rows = Vec::<Value>::new();
        for number in 0..count {
            let mut row = Values::new();
            for (at, (name, column)) in self.columns.iter().enumerate() {
                let cell = |attempt| column.at(roll(&[dice, number, at as u64, attempt]) % column.size());
                let is_free = |cell: &Value| {
                    !self.distinct.contains(name) || !rows.iter().any(|above| are_alike(column, &above[name], cell))
                };
                if let Some(cell) = (0..TRIES).map_while(cell).find(is_free).or_else(|| cell(0)) {
                    row.insert(name.clone(), cell);
                }
            }
            rows.push(row.into());
        }
        rows.into()
    }

    /// Whether the rows' order is known before their `expr` columns are.
    pub(crate) fn can_arrange_drawn_rows(&self) -> bool {
        !self.columns.iter().any(|(name, column)| self.sorted_by.as_ref() == Some(name) && column.is_expression())
    }

    /// Sorts and numbers the rows.
    pub(crate) fn arrange(&self, rows: &mut [Values]) {
        if let Some(name) = &self.sorted_by {
            rows.sort_by(|one, other| compare(&plain(&one[name]), &plain(&other[name])));
        }
        for (at, row) in rows.iter_mut().enumerate() {
            row.insert(POSITION.into(), (at + 1).into());
        }
    }

    /// Refuses rows of which two are alike in a column that must tell them apart.
    pub(crate) fn check_distinct(&self, rows: &[Value]) -> Result<(), Error> {
        for (name, column) in self.columns.iter().filter(|(name, _)| self.distinct.contains(name)) {
            for (at, row) in rows.iter().enumerate() {
                if rows[..at].iter().any(|above| are_alike(column, &above[name], &row[name])) {
                    return Err(unfit(format!("two rows have a `{name}` like {}", row[name])));
                }
            }
        }
        Ok(())
    }

    /// Returns the rows of a table that a person may have written, if each has the columns that are drawn.
    pub(crate) fn rows_in(&self, value: Option<&Value>) -> Result<Vec<Values>, Error> {
        let rows: Option<Vec<Values>> = value.and_then(|rows| serde_json::from_value(rows.clone()).ok());
        let is_whole =
            |row: &Values| self.columns.iter().all(|(name, it)| it.is_expression() || row.contains_key(name));
        rows.filter(|rows| !rows.is_empty() && rows.iter().all(is_whole))
            .ok_or_else(|| Error::input("its value must be a list of rows, each with a value for every column"))
    }
}
