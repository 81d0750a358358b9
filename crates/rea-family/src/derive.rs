//! Working out the values that follow from those that were drawn.

use rea_core::Error;
use serde_json::Value;

use crate::param::Param;
use crate::render::Renderer;
use crate::table::{Column, POSITION, Table};
use crate::values::{Values, number, numeral, unfit};

/// Returns the rows of the table that a row is picked from.
pub(crate) fn rows_of_table<'a>(values: &'a Values, table: &str) -> &'a [Value] {
    values.get(table).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

impl Renderer<'_> {
    /// Works out each of `params` that follows from others, in order, and puts it into `values`.
    pub(crate) fn derive(&mut self, params: &[(String, Param)], values: &mut Values) -> Result<(), Error> {
        for (name, param) in params {
            let derived =
                self.derived(name, param, values).map_err(|error| error.prefixed(format!("in `{name}`, ")))?;
            if let Some(value) = derived {
                self.insert(name, &value);
                values.insert(name.clone(), value);
            }
        }
        Ok(())
    }

    fn derived(&self, name: &str, param: &Param, values: &Values) -> Result<Option<Value>, Error> {
        Ok(match param {
            Param::Expression { source, decimals } => Some(self.evaluated(source, *decimals)?),
            Param::Table(table) => Some(self.completed(table, values.get(name))?),
            Param::Row { table } => {
                let rows = rows_of_table(values, table);
                let position = values.get(name).and_then(|row| row[POSITION].as_u64()).filter(|at| *at > 0);
                let position =
                    position.ok_or_else(|| Error::input("its value must name a row, as {position: 2} does"))?;
                Some(rows[(position - 1) as usize % rows.len()].clone())
            }
            Param::Requirement(source) => match self.data(source)? {
                Value::Bool(true) => None,
                Value::Bool(false) => return Err(unfit(format!("`{source}` does not hold"))),
                other => return Err(Error::input(format!("`require` comes to {other}, and not to true or false"))),
            },
            _ => None,
        })
    }

    /// Returns what an `expr` comes to: a row, a list, a number or text.
    fn evaluated(&self, source: &str, decimals: Option<u32>) -> Result<Value, Error> {
        let rounding = decimals.map(|decimals| format!(" | number(decimals={decimals})")).unwrap_or_default();
        let text = self.text(&format!("{{{{ ({source}){rounding} }}}}"))?;
        if text.starts_with(['[', '{']) {
            return self.data(source);
        }
        Ok(match numeral(&text) {
            Some(amount) if decimals.is_some() || amount.to_string() == text => number(amount),
            _ => text.into(),
        })
    }

    /// Returns a table with its `expr` columns worked out, and its rows in order and numbered.
    fn completed(&self, table: &Table<Param>, drawn: Option<&Value>) -> Result<Value, Error> {
        let mut rows = table.rows_in(drawn)?;
        let has_expression = table.columns.iter().any(|(_, column)| column.is_expression());
        // Rows are numbered first if they can be, since an `expr` may use the number.
        if table.can_arrange_drawn_rows() {
            table.arrange(&mut rows);
        }
        for row in rows.iter_mut().filter(|_| has_expression) {
            let mut inner = self.clone();
            for (name, cell) in row.iter() {
                inner.insert(name, cell);
            }
            inner.derive(&table.columns, row)?;
        }
        table.arrange(&mut rows);
        Ok(rows.into())
    }
}
