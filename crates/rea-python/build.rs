//! Has cargo rebuild this crate when a file is added to `templates/runtime`, which `modules.rs` embeds.

fn main() {
    println!("cargo::rerun-if-changed=../../templates/runtime");
}
