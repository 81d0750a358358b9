//! Has cargo rebuild this crate when a file is added to `web/watch`, which it embeds.

fn main() {
    println!("cargo::rerun-if-changed=../../web/watch");
}
