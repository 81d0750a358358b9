//! SQLite, read from a copy so that recovering its journal changes nothing.

use std::sync::Arc;

use rea_core::{Error, ErrorKind, IoContext, PrivateFolder};
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use crate::Value;
use crate::error::malformed;
use crate::reader::{Reader, opaque};

pub(crate) const MAGIC: &[u8] = rea_evidence::DATABASE_MAGIC;

/// A virtual table needs its module, and keeps its rows in ordinary tables anyway.
const TABLES: &str =
    "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name";

pub(crate) fn view(reader: &mut Reader<'_>, bytes: &[u8], journals: &[(&str, Vec<u8>)]) -> Result<Value, Error> {
    if !bytes.starts_with(MAGIC) {
        return Err(malformed("sqlite")("it does not start as a database does"));
    }
    let no_room = |error: Error| {
        error.with_kind(ErrorKind::Unreadable).prefixed("cannot copy the database to a temporary folder: ")
    };
    let folder = PrivateFolder::new("database").map_err(no_room)?;
    for (suffix, content) in journals.iter().map(|(suffix, content)| (*suffix, &content[..])).chain([("", bytes)]) {
        let copy = folder.at(&format!("copy{suffix}"));
        std::fs::write(&copy, content).doing("write", &copy).map_err(no_room)?;
    }
    let bad = malformed::<rusqlite::Error>("sqlite");
    let database = Connection::open(folder.at("copy")).map_err(&bad)?;
    // A table whose key has an app's own collation cannot be opened without one. No rows are compared here.
    database.collation_needed(|database, name| database.create_collation(name, str::cmp)).map_err(&bad)?;
    let names: Vec<String> =
        database.prepare(TABLES).and_then(|mut all| all.query_map([], |row| row.get(0))?.collect()).map_err(&bad)?;
    let tables = names.into_iter().map(|name| table(reader, &database, &name).map(|table| (name, table)));
    Ok(Value::map([("tables", Value::map(tables.collect::<Result<Vec<_>, _>>()?))]))
}

fn table(reader: &mut Reader<'_>, database: &Connection, name: &str) -> Result<Value, Error> {
    let bad = malformed::<rusqlite::Error>("sqlite");
    // rusqlite panics on a column name that is not UTF-8, so the names are first read as values.
    let mut names = database.prepare("SELECT name, hidden = 2 FROM pragma_table_xinfo(?1)").map_err(&bad)?;
    let names: Vec<(String, bool)> =
        names.query_map([name], |row| row.try_into()).and_then(Iterator::collect).map_err(&bad)?;
    // A column that is computed as it is read holds nothing, and may call a function that only its app has.
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let stored = names.iter().filter(|(_, is_computed)| !is_computed);
    let wanted = Vec::from_iter(stored.map(|(name, _)| quoted(name))).join(", ");
    // NOT INDEXED keeps the rows in the table's own order, whatever the planner would choose.
    let mut query = database.prepare(&format!("SELECT {wanted} FROM {} NOT INDEXED", quoted(name))).map_err(&bad)?;
    let columns: Vec<Arc<str>> = query.column_names().map(Arc::from).collect();
    let (mut found, mut rows) = (query.query([]).map_err(&bad)?, Vec::new());
    while let Some(row) = found.next().map_err(&bad)? {
        let cells = columns.iter().enumerate().map(|(at, column)| {
            let (value, size) = match row.get_ref(at).map_err(&bad)? {
                ValueRef::Null => (Value::Null, 8),
                ValueRef::Integer(number) => (Value::Int(number), 8),
                ValueRef::Real(number) => (number.into(), 8),
                ValueRef::Text(text) => (String::from_utf8_lossy(text).as_ref().into(), text.len()),
                ValueRef::Blob(blob) => (opaque(blob), blob.len()),
            };
            reader.spend(size as u64).map(|()| (column.clone(), value))
        });
        rows.push(Value::map(cells.collect::<Result<Vec<_>, Error>>()?));
    }
    Ok(Value::map([("columns", columns.into_iter().map(Value::Text).collect()), ("rows", rows.into_iter().collect())]))
}
