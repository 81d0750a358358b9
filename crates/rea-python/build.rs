//! The folder that `lib.rs` embeds is not otherwise watched for new files.

fn main() {
    println!("cargo::rerun-if-changed=../../templates/runtime");
}
