//! Refusing values with which a prompt could mean more than one thing.

use rea_core::Error;
use serde_json::Value;

use crate::derive::rows_of_table;
use crate::family::{Family, Filled};
use crate::made_up::overlap;
use crate::param::Param;
use crate::render::Renderer;
use crate::table::{Column, POSITION};
use crate::values::{Values, plain, unfit};

/// An instance with another row picked, which an agent could not tell from the real one.
pub(crate) struct Double {
    /// The param that picks the row.
    pub(crate) param: String,
    pub(crate) values: Values,
    filled: Filled,
}

/// Refuses a table with two rows alike, a row that two params pick, and a made-up text that is like another.
fn check_clashes(params: &[(String, Param)], values: &Values) -> Result<(), Error> {
    let mut in_tables = Vec::new();
    let mut alone = Vec::<String>::new();
    let mut picked = Vec::new();
    for (name, param) in params {
        match param {
            Param::Table(table) => {
                let rows = rows_of_table(values, name);
                table.check_distinct(rows).map_err(|error| error.prefixed(format!("in `{name}`, ")))?;
                for (column, _) in table.columns.iter().filter(|(_, column)| column.is_made_up()) {
                    in_tables.extend(rows.iter().map(|row| plain(&row[column])));
                }
            }
            Param::Row { table } => {
                let row = (table, &values[name][POSITION]);
                if picked.contains(&row) {
                    return Err(unfit(format!("`{name}` is a row of `{table}` that another param has too")));
                }
                picked.push(row);
            }
            Param::MadeUp(_) => alone.push(plain(&values[name])),
            _ => {}
        }
    }
    for (at, text) in alone.iter().enumerate() {
        if let Some(other) = alone[..at].iter().chain(&in_tables).find(|other| overlap(text, other)) {
            return Err(unfit(format!("{text:?} could be taken for {other:?}")));
        }
    }
    Ok(())
}

impl Family {
    /// Fills the template with `values`, unless its prompt would then be ambiguous.
    pub(crate) fn fill_clearly(&self, params: &[(String, Param)], values: &mut Values) -> Result<Filled, Error> {
        let filled = self.fill(values)?;
        check_clashes(params, values)?;
        for double in self.doubles(params, values, &filled) {
            if double.filled.steps != filled.steps || double.filled.answer != filled.answer {
                return Err(unfit(format!("the prompt and the seed fit another row than `{}` too", double.param)));
            }
        }
        Ok(filled)
    }

    /// Finds each other row that could have been picked, with no change to the seed and to some wording of the prompt.
    pub(crate) fn doubles(&self, params: &[(String, Param)], values: &Values, filled: &Filled) -> Vec<Double> {
        // The tables are complete, so each try need only work out what follows from its row.
        let following = Vec::from_iter(params.iter().filter(|(_, param)| !matches!(param, Param::Table(_))).cloned());
        let reads_alike = |values: &mut Values| {
            let mut renderer = Renderer::of(params, values);
            let is_same = |renderer: &Renderer<'_>, (wording, own): (&String, &String)| {
                renderer.text(wording).is_ok_and(|other| other == *own)
            };
            renderer.derive(&following, values).is_ok()
                && self.all_wordings().zip(&filled.prompts).any(|pair| is_same(&renderer, pair))
        };
        let mut found = Vec::new();
        for (name, param) in params {
            let Param::Row { table } = param else { continue };
            let is_other = |row: &&Value| row[POSITION] != values[name][POSITION];
            for row in rows_of_table(values, table).iter().filter(is_other) {
                let mut values = values.clone();
                values[name] = row.clone();
                if reads_alike(&mut values)
                    && let Ok(other) = self.fill(&mut values)
                    && other.has_seed_of(filled)
                {
                    found.push(Double { param: name.clone(), values, filled: other });
                }
            }
        }
        found
    }
}
