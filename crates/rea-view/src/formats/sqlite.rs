//! SQLite, read from a copy so that recovering its journal changes nothing.

use std::sync::Arc;

use rea_core::{Error, ErrorKind, IoContext, PrivateFolder};
use rusqlite::Connection;
use rusqlite::types::ValueRef;

use super::opaque;
use crate::Value;
use crate::budget::Budget;
use crate::error::malformed;

pub(crate) const MAGIC: &[u8] = rea_evidence::DATABASE_MAGIC;

/// The file name of the database's temporary copy.
const COPY: &str = "copy";

/// Lists the tables, except virtual ones: reading those needs their module, and their rows are in ordinary tables anyway.
const TABLES: &str =
    "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name";

/// A `-wal` or `-journal` file that lies beside a database.
pub(crate) struct Journal {
    pub(crate) suffix: &'static str,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) fn view(budget: &mut Budget, bytes: &[u8], journals: &[Journal]) -> Result<Value, Error> {
    if !bytes.starts_with(MAGIC) {
        return Err(malformed("sqlite")("it does not start as a database does"));
    }
    let folder = copy_to_folder(bytes, journals).map_err(|error| {
        error.with_kind(ErrorKind::Unreadable).prefixed("cannot copy the database to a temporary folder: ")
    })?;
    let database = Connection::open(folder.at(COPY)).map_err(damaged)?;
    // A table whose key has an app's own collation cannot be opened without one. No rows are compared here.
    database.collation_needed(|database, name| database.create_collation(name, str::cmp)).map_err(damaged)?;
    let mut tables = Vec::new();
    for name in table_names(&database).map_err(damaged)? {
        let table = table_view(budget, &database, &name)?;
        tables.push((name, table));
    }
    Ok(Value::map([("tables", Value::map(tables))]))
}

fn damaged(cause: rusqlite::Error) -> Error {
    malformed("sqlite")(cause)
}

fn copy_to_folder(database: &[u8], journals: &[Journal]) -> Result<PrivateFolder, Error> {
    let folder = PrivateFolder::new("database")?;
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.at(name);
        std::fs::write(&path, bytes).doing("write", &path)
    };
    for journal in journals {
        write(&format!("{COPY}{}", journal.suffix), &journal.bytes)?;
    }
    write(COPY, database)?;
    Ok(folder)
}

fn table_names(database: &Connection) -> rusqlite::Result<Vec<String>> {
    database.prepare(TABLES)?.query_map([], |row| row.get(0))?.collect()
}

/// Returns the quoted names of a table's stored columns. A computed column holds nothing, and may call a function that
/// only its app has.
fn stored_columns(database: &Connection, table: &str) -> rusqlite::Result<Vec<String>> {
    // rusqlite panics on a column name that is not UTF-8, so the names are first read as values.
    let mut query = database.prepare("SELECT name, hidden = 2 FROM pragma_table_xinfo(?1)")?;
    let mut stored = Vec::new();
    for column in query.query_map([table], |row| row.try_into())? {
        let (name, is_computed): (String, bool) = column?;
        if !is_computed {
            stored.push(quote_name(&name));
        }
    }
    Ok(stored)
}

fn quote_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn table_view(budget: &mut Budget, database: &Connection, table: &str) -> Result<Value, Error> {
    let stored = stored_columns(database, table).map_err(damaged)?.join(", ");
    // NOT INDEXED keeps the rows in the table's own order, whatever the planner would choose.
    let select = format!("SELECT {stored} FROM {} NOT INDEXED", quote_name(table));
    let mut query = database.prepare(&select).map_err(damaged)?;
    let columns: Vec<Arc<str>> = query.column_names().map(Arc::from).collect();
    let mut cursor = query.query([]).map_err(damaged)?;
    let mut rows = Vec::new();
    while let Some(row) = cursor.next().map_err(damaged)? {
        let mut cells = Vec::with_capacity(columns.len());
        for (at, column) in columns.iter().enumerate() {
            let (value, size) = match row.get_ref(at).map_err(damaged)? {
                ValueRef::Null => (Value::Null, 8),
                ValueRef::Integer(number) => (Value::Int(number), 8),
                ValueRef::Real(number) => (number.into(), 8),
                ValueRef::Text(text) => (String::from_utf8_lossy(text).as_ref().into(), text.len()),
                ValueRef::Blob(blob) => (opaque::view(blob), blob.len()),
            };
            budget.spend(size as u64)?;
            cells.push((column.clone(), value));
        }
        rows.push(Value::map(cells));
    }
    Ok(Value::map([("columns", columns.into_iter().map(Value::Text).collect()), ("rows", Value::from_iter(rows))]))
}
