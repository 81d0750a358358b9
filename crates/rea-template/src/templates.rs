//! Tera, with the filters that quote text.

use serde_json::Value;
use tera::{Context, Kwargs, State, Tera};

use crate::quote;

/// Builds the named files of a folder below `templates/` into the program, and compiles them into [`Templates`].
#[macro_export]
macro_rules! templates {
    ($folder:literal: $($name:literal),*) => {
        $crate::Templates::of([
            $(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../templates/", $folder, "/", $name, ".tera")))),*
        ])
    };
}

/// A set of compiled Tera templates. A template must pass a person's text through a quoting filter (`json`, `python`,
/// `text` or `code`), except in HTML, where Tera escapes it.
pub struct Templates(Tera);

impl Templates {
    /// Compiles templates, each given as its name and its text.
    pub fn of<const N: usize>(all: [(&str, &str); N]) -> Self {
        let mut tera = Tera::default();
        // Tera keeps a map's keys in no fixed order, so they are sorted to make the output repeatable.
        let as_json = |value: &tera::Value| {
            let mut json = serde_json::to_value(value).expect("a template's value is plain data");
            json.sort_all_objects();
            json
        };
        tera.register_filter("json", move |value: &tera::Value, _: Kwargs, _: &State| as_json(value).to_string());
        tera.register_filter("python", move |value: &tera::Value, _: Kwargs, _: &State| quote::python(&as_json(value)));
        tera.register_filter("text", |text: &str, _: Kwargs, _: &State| quote::markdown_text(text));
        tera.register_filter("code", |text: &str, _: Kwargs, _: &State| quote::markdown_code(text));
        tera.add_raw_templates(all).expect("the templates are well formed");
        Self(tera)
    }

    /// Fills in the template `name`. Panics if `values` lacks something that the template uses.
    pub fn render(&self, name: &str, values: &Value) -> String {
        let rendered = Context::from_serialize(values).and_then(|context| self.0.render(name, &context));
        rendered.unwrap_or_else(|error| panic!("the template {name} does not fit its values: {error}"))
    }
}
