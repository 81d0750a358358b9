//! Serving the pages in `web/`, and the parts that they share. These files hold no data, so they need no token.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, include_dir};

static PARTS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../web/parts");

/// A page may load only this server's own files, and the browser refuses to parse any string of a script as HTML.
const POLICY: &str = "default-src 'none'; connect-src 'self'; img-src 'self' blob:; script-src 'self'; \
    style-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

fn media_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}

/// Returns the routes of the page in `web/NAME`, whose `files` those are. Its `index.html` is served at `address`.
pub fn page<S: Clone + Send + Sync + 'static>(address: &str, name: &str, files: &'static Dir<'static>) -> Router<S> {
    let mut router = Router::new();
    for (folder, files) in [("parts", &PARTS), (name, files)] {
        for file in files.files() {
            let (file_name, contents) = (file.path().to_string_lossy(), file.contents());
            let Some(media_type) = media_type(&file_name) else { continue };
            let headers = [
                (header::CONTENT_TYPE, media_type),
                (header::CONTENT_SECURITY_POLICY, POLICY),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::CACHE_CONTROL, "no-cache"),
            ];
            let route =
                if file_name == "index.html" { address.to_owned() } else { format!("/web/{folder}/{file_name}") };
            router = router.route(&route, get(move || async move { (headers, contents) }));
        }
    }
    router
}
