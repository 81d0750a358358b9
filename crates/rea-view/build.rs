//! The folder that `documents.rs` embeds is not otherwise watched for new files.

fn main() {
    println!("cargo::rerun-if-changed=../../templates/runtime/rea_documents");
}
