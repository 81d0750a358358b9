//! The cells of an OOXML workbook.

use std::collections::HashMap;

use super::{
    Look, Parts, address, alignment, all, attribute, below, cell, child, count, digits, hex, local, set, sheet,
    switched_on,
};
use crate::Value;
use crate::meaning::decimal;

/// The number formats that ECMA-376 fixes, and that workbooks therefore do not spell out.
const BUILT_IN: &str = "0=General|1=0|2=0.00|3=#,##0|4=#,##0.00|9=0%|10=0.00%|11=0.00E+00|14=mm-dd-yy|15=d-mmm-yy|\
                        16=d-mmm|17=mmm-yy|18=h:mm AM/PM|19=h:mm:ss AM/PM|20=h:mm|21=h:mm:ss|22=m/d/yy h:mm|49=@";

pub(super) fn sheets(parts: &Parts<'_>, workbook: &Value) -> Value {
    let strings: Vec<String> = all(parts.root("xl/sharedStrings.xml"), "si").map(rich_text).collect();
    let styles = styles(parts.root("xl/styles.xml"));
    let links = parts.root("xl/_rels/workbook.xml.rels");
    let content = |id: &str| {
        let target = attribute(all(links, "Relationship").find(|link| attribute(link, "Id") == Some(id))?, "Target")?;
        parts.root(&target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))
    };
    let read = |entry: &Value| {
        let data = child(attribute(entry, "id").and_then(content), "sheetData");
        sheet(attribute(entry, "name").unwrap_or_default(), cells(data, &strings, &styles))
    };
    all(child(Some(workbook), "sheets"), "sheet").map(read).collect()
}

fn rich_text(item: &Value) -> String {
    let mut texts = Vec::new();
    below(item, &["t"], &["rPh"], &mut texts);
    texts.into_iter().filter_map(Value::text).collect()
}

/// The number format and the look of each cell style, in the order that cells count them.
fn styles(root: Option<&Value>) -> Vec<(String, Look)> {
    let list = |group, name| all(child(root, group), name).collect::<Vec<_>>();
    let (formats, fonts, fills) = (list("numFmts", "numFmt"), list("fonts", "font"), list("fills", "fill"));
    let style = |style: &Value| {
        let id = attribute(style, "numFmtId").unwrap_or("0");
        let own = formats.iter().find(|format| attribute(format, "numFmtId") == Some(id));
        let built_in = || BUILT_IN.split('|').find_map(|entry| entry.strip_prefix(id)?.strip_prefix('='));
        let code = own.and_then(|format| attribute(format, "formatCode")).or_else(built_in);
        let mut look = Look::new();
        for property in count(style, "fontId").and_then(|at| fonts.get(at)).map_or(&[][..], |font| font.children()) {
            let value = attribute(property, "val");
            match local(property) {
                "b" => set(&mut look, "bold", Some(switched_on(property))),
                "i" => set(&mut look, "italic", Some(switched_on(property))),
                "u" => set(&mut look, "underline", Some(switched_on(property))),
                "strike" => set(&mut look, "strike", Some(switched_on(property))),
                "sz" => set(&mut look, "size", value.and_then(decimal).map(Value::from)),
                "name" => set(&mut look, "font", value.map(Value::from)),
                "color" => set(&mut look, "color", attribute(property, "rgb").and_then(hex)),
                _ => {}
            }
        }
        let fill = child(count(style, "fillId").and_then(|at| fills.get(at)).copied(), "patternFill");
        let fill = child(fill.filter(|fill| attribute(fill, "patternType") == Some("solid")), "fgColor");
        set(&mut look, "fill", fill.and_then(|color| hex(attribute(color, "rgb")?)));
        set(&mut look, "align", child(Some(style), "alignment").and_then(|it| alignment(attribute(it, "horizontal")?)));
        (code.map_or_else(|| format!("built-in {id}"), str::to_owned), look)
    };
    all(child(root, "cellXfs"), "xf").map(style).collect()
}

fn cells(data: Option<&Value>, strings: &[String], styles: &[(String, Look)]) -> Vec<(String, Value)> {
    let plain = ("General".to_owned(), Look::new());
    let (mut cells, mut shared, mut row_number) = (Vec::new(), HashMap::new(), 0);
    for row in all(data, "row") {
        row_number = count(row, "r").unwrap_or(row_number + 1);
        let mut column = 0;
        for found in all(Some(row), "c") {
            let letters = attribute(found, "r").unwrap_or_default().bytes().take(3).take_while(u8::is_ascii_uppercase);
            column = match letters.fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A' + 1)) {
                0 => column + 1,
                written => written,
            };
            let at = address(column, row_number);
            let formula = child(Some(found), "f").map(|formula| match (formula.text(), attribute(formula, "si")) {
                (Some(text), group) if !text.is_empty() => {
                    shared.insert(group, at.clone());
                    text
                }
                (_, group) => format!("as in {}", shared.get(&group).map_or("?", String::as_str)),
            });
            let stored = child(Some(found), "v").and_then(Value::text).filter(|text| !text.is_empty());
            let (kind, value) = match attribute(found, "t") {
                Some("s") => ("text", stored.and_then(|at| strings.get(digits(&at)?).cloned()).into()),
                Some("inlineStr") => ("text", child(Some(found), "is").map(rich_text).into()),
                Some("str") => ("text", stored.into()),
                Some("b") => ("boolean", stored.map(|text| Value::Bool(text == "1")).into()),
                Some("e") => ("error", stored.into()),
                Some("d") => ("date", stored.into()),
                _ => ("number", Value::from(stored.and_then(|text| decimal(&text)))),
            };
            if value != Value::Null || formula.is_some() {
                let (format, look) = styles.get(count(found, "s").unwrap_or(0)).unwrap_or(&plain);
                cells.push((at, cell(kind, value, formula, format, look)));
            }
        }
    }
    cells
}
