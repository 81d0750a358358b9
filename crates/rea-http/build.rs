//! Has cargo rebuild this crate when a file is added to `web/parts`, which it embeds.

fn main() {
    println!("cargo::rerun-if-changed=../../web/parts");
}
