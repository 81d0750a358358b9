//! Tera, with the filters that quote text.

use serde_json::Value;
use tera::{Context, Kwargs, State, Tera};

use crate::quote;

/// The [`Templates`] with these names in a folder below `templates/`, built into the program.
#[macro_export]
macro_rules! templates {
    ($folder:literal: $($name:literal),*) => {
        $crate::Templates::of([
            $(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../templates/", $folder, "/", $name, ".tera")))),*
        ])
    };
}

/// A person's text reaches a template only through one of the quoting filters, or in HTML through Tera's own
/// escaping.
pub struct Templates(Tera);

impl Templates {
    /// Compiles templates, each given as its name and its text.
    pub fn of<const N: usize>(all: [(&str, &str); N]) -> Self {
        let mut tera = Tera::default();
        // Tera keeps a map in no fixed order.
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

    /// Fills one in.
    pub fn render(&self, name: &str, values: &Value) -> String {
        let rendered = Context::from_serialize(values).and_then(|context| self.0.render(name, &context));
        rendered.unwrap_or_else(|error| panic!("the template {name} does not fit its values: {error}"))
    }
}
