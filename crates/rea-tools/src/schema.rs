//! JSON schemas in the form that MCP clients accept.

use std::sync::Arc;

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::json;

/// Returns the JSON schema of `T` with every reference inlined, since not every client follows references.
pub fn schema<T: JsonSchema>() -> Arc<JsonObject> {
    let mut settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(remove_format));
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.remove("description");
    schema.ensure_object().entry("properties").or_insert(json!({}));
    Arc::new(schema.ensure_object().clone())
}

/// Removes the `format` keyword, because clients warn of formats such as `uint16` that JSON Schema does not define.
fn remove_format(schema: &mut Schema) {
    schema.remove("format");
}
