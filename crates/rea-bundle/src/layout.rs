//! Where things are in a bundle's folder.

use std::collections::BTreeMap;

use rea_evidence::Deb;

/// The file that describes the bundle, and holds its [`Facts`](crate::Facts).
pub const FACTS: &str = "rea.json";
/// The file that holds the bundle's [`Results`](crate::Results).
pub const RESULTS: &str = "results.json";
/// The bundle's page for people, with a section on the results.
pub const README: &str = "README.md";
/// The witness's report.
pub const REPORT: &str = "report.html";

/// File contents, by their path in the bundle.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The path in the bundle of a task's verifier.
pub fn verifier_path(task: &str) -> String {
    format!("artifacts/{task}-check/verify.py")
}

/// The path in the bundle of what a task's demonstration and right examples changed.
pub fn changes_path(task: &str) -> String {
    format!("witness/{task}.changes.json")
}

/// The path in the env's folder of a vendor's package.
pub fn deb_path(deb: &Deb) -> String {
    format!("vendor/{}.deb", deb.package)
}
