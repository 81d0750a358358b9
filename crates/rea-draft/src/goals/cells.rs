//! Goals in a spreadsheet. A row's cells are asked for together, each with its type, since text can equal a number.

use std::collections::BTreeMap;

use rea_check::Test;
use rea_view::Value;

use super::{Writer, contains, pointer};
use crate::judge::asks_for_look;
use crate::reading::words::listed;
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step};
use crate::tree::record::spoken;

/// With goals in more rows than this, a sheet's cells are asked for all together.
const MOST_ROWS: usize = 3;
/// A formula with one of these has another value every time.
const VOLATILE: [&str; 3] = ["TODAY(", "NOW(", "RAND"];

impl Writer<'_> {
    pub(super) fn cells(&mut self, changes: &[&Change]) {
        let (in_cells, on_sheets): (Vec<&Change>, Vec<_>) =
            changes.iter().partition(|change| change.steps.len() > change.base + 3);
        for change in on_sheets {
            let name = change.steps[change.base + 1]
                .slot(change.side())
                .and_then(|slot| slot.value().get("name"))
                .cloned()
                .unwrap_or_default();
            let at = self.finder.pointer(&change.steps[..change.base + 1], Side::New);
            let count = usize::from(change.new.is_some());
            self.note(self.finder.prompt.gives(&name, None).as_ref(), &name);
            let test = super::counts(&at, &format!("[name={}]", rea_view::escape(&name.plain())), count);
            self.add(
                &format!("sheet {}", name.plain()),
                &format!("there is {} named {name}", super::how_many(count, "sheet")),
                test,
            );
        }
        let sheet_of = |change: &Change| change.steps[change.base + 1].slot(Side::New).map(|slot| slot.at);
        for sheet in in_cells.chunk_by(|a, b| sheet_of(a) == sheet_of(b)) {
            let row_of =
                |change: &Change| address(change).trim_start_matches(char::is_alphabetic).parse().unwrap_or(0_usize);
            let mut rows: BTreeMap<usize, Vec<&Change>> = BTreeMap::new();
            sheet.iter().for_each(|change| rows.entry(row_of(change)).or_default().push(change));
            if rows.len() > MOST_ROWS {
                self.row("cells", sheet);
            } else {
                rows.iter().for_each(|(number, changes)| self.row(&format!("row {number}"), changes));
            }
        }
    }

    fn row(&mut self, name: &str, changes: &[&Change]) {
        let base = changes[0].base;
        let at = self.finder.pointer(&changes[0].steps[..base + 3], Side::New);
        let cells = changes[0].steps[base + 1]
            .slot(Side::New)
            .and_then(|sheet| sheet.value().get("cells"))
            .cloned()
            .unwrap_or_default();
        let cells = cells.index();
        self.subject = format!("the {name}");
        let (mut wanted, mut said, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for same_cell in changes.chunk_by(|a, b| address(a) == address(b)) {
            let address = address(same_cell[0]);
            let Some(cell) = cells.get(address) else {
                others.push((
                    format!("{address} empty"),
                    format!("the cell {address} is empty"),
                    Test::ValueAbsent(pointer(&format!("{at}/{address}"))),
                ));
                continue;
            };
            let part = |name| cell.get(name).cloned().unwrap_or_default();
            let changed: Vec<Vec<_>> = same_cell
                .iter()
                .map(|change| change.steps[base + 4..].iter().filter_map(Step::name).collect())
                .collect();
            let (is_new, formula) = (changed[0].is_empty(), part("formula").as_str().map(str::to_owned));
            let mut fields = Vec::new();
            if is_new || changed.iter().any(|path| matches!(path[0], "type" | "value" | "formula")) {
                if !formula.as_ref().is_some_and(|formula| VOLATILE.iter().any(|name| formula.contains(name))) {
                    fields.extend([("type", part("type")), ("value", part("value"))]);
                    said.push(format!("{address} is {}", spoken(&part("value"))));
                }
                let given = self.finder.prompt.gives(
                    &part("value"),
                    same_cell
                        .iter()
                        .find(|it| it.steps.last().and_then(Step::name) == Some("value"))
                        .and_then(|it| it.old.as_ref()),
                );
                match formula {
                    // Ranges can be written in many ways. With the value right, the function is enough.
                    Some(formula) => {
                        let function = formula
                            .split('(')
                            .next()
                            .filter(|name| formula.contains('(') && self.finder.prompt.has_word(&name.to_lowercase()));
                        let says = format!(
                            "the cell {address} holds a {}formula",
                            function.map(|name| format!("{name} ")).unwrap_or_default()
                        );
                        let test = contains(
                            &format!("{at}/{address}/formula"),
                            &function.map(|name| format!("{name}(")).unwrap_or_default(),
                        );
                        others.push((format!("{address} formula"), says, test));
                    }
                    // A value that only moved, as in a sort, is not the prompt's to give.
                    None if given.is_none() && was_in_sheet(same_cell[0], &part("value")) => {}
                    None => self.note(given.as_ref(), &part("value")),
                }
            }
            let asked = |path: &[&str], value: &Value| {
                let usual = |name: &str| matches!(name, "font" | "size") || *value == "General".into();
                changed.iter().any(|it| it == path)
                    || is_new
                        && !usual(path[path.len() - 1])
                        && asks_for_look(self.finder.prompt, path[path.len() - 1], value)
            };
            if asked(&["format"], &part("format")) {
                said.push(format!("{address} has the format {}", part("format")));
                fields.push(("format", part("format")));
            }
            let style: Vec<_> =
                part("style").fields().iter().filter(|(name, value)| asked(&["style", name], value)).cloned().collect();
            said.extend(style.iter().map(|(name, value)| {
                if *value == Value::Bool(true) {
                    format!("{address} is {name}")
                } else {
                    format!("{address} has {name} {}", spoken(value))
                }
            }));
            self.covers.extend(style.iter().filter_map(|(_, value)| Some(self.finder.prompt.gives(value, None)?.span)));
            fields.extend((!style.is_empty()).then(|| ("style", Value::map(style))));
            for path in changed.iter().filter(|path| path.len() == 2 && part("style").get(path[1]).is_none()) {
                let test = Test::ValueAbsent(pointer(&format!("{at}/{address}/style/{}", path[1])));
                others.push((
                    format!("{address} not {}", path[1]),
                    format!("the cell {address} has no {}", path[1]),
                    test,
                ));
            }
            wanted.extend((!fields.is_empty()).then(|| (address, Value::map(fields))));
        }
        if !wanted.is_empty() {
            let inexact = wanted.iter().any(|(_, cell)| matches!(cell.get("value"), Some(Value::Float(_))));
            let more = said.len().saturating_sub(8);
            said.truncate(8);
            said.extend((more > 0).then(|| format!("{more} more are as in the demonstration")));
            let test = Test::ValueEquals {
                pointer: pointer(&at),
                value: Value::map(wanted),
                tolerance: inexact.then_some(1e-6),
                partial: true,
            };
            self.add(name, &listed(&said), test);
        }
        others.into_iter().for_each(|(id, says, test)| self.add(&id, &says, test));
    }
}

fn address(change: &Change) -> &str {
    change.steps[change.base + 3].name().unwrap_or_default()
}

fn was_in_sheet(change: &Change, value: &Value) -> bool {
    let cells = change.steps[change.base + 1].slot(Side::Old).and_then(|sheet| sheet.value().get("cells"));
    cells.is_some_and(|cells| cells.fields().iter().any(|(_, cell)| cell.get("value") == Some(value)))
}
