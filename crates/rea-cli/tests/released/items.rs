//! The public Rust items, against `testdata/released/rust.txt`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use public_api::PublicItem;
use public_api::tokens::Token;

use crate::repository;

/// An item without the modules in the middle of its paths and the names of its parameters, which no caller sees.
fn spelled(item: PublicItem) -> String {
    let (tokens, mut line) = (Vec::from_iter(item.tokens()), String::new());
    let mut rest = &tokens[..];
    while let Some((token, after)) = rest.split_first() {
        rest = match (token, after, line.ends_with("::")) {
            (Token::Identifier(_), [Token::Symbol(next), after @ ..], true) if next == "::" => after,
            (Token::Identifier(_), [Token::Symbol(next), Token::Whitespace, after @ ..], false) if next == ":" => after,
            _ => {
                line += token.text();
                after
            }
        };
    }
    line
}

/// Every item that rustdoc shows, one on a line with its signature.
fn public_items() -> BTreeSet<String> {
    let built = Command::new(env!("CARGO"))
        .args(["doc", "--locked", "--quiet", "--workspace", "--lib", "--no-deps"])
        .env("RUSTDOC", repository(".cargo/rustdoc-json"))
        .status();
    assert!(built.unwrap().success());
    let crates = fs::read_dir(repository("crates")).unwrap().map(|entry| entry.unwrap().path());
    let items = crates.filter(|folder| folder.join("src/lib.rs").exists()).flat_map(|folder| {
        let name = folder.file_name().unwrap().to_string_lossy().replace('-', "_");
        let json = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("../doc/{name}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        api.expect("the version of public-api goes with that of rustdoc").into_items().map(spelled)
    });
    // No stable program can name the first two, and the others follow from private fields.
    let incidental = ["::Freeze for", "::UnsafeUnpin for", "UnwindSafe for", "impl !", "::Unpin for"];
    items.filter(|item| !incidental.iter().any(|words| item.contains(words))).collect()
}

/// A new field or variant can break a program as a lost one does, so both directions count.
#[test]
fn the_public_items_are_the_released_ones() {
    let listed = fs::read_to_string(repository("testdata/released/rust.txt")).unwrap();
    let (released, now): (BTreeSet<_>, _) = (listed.lines().map(str::to_owned).collect(), public_items());
    let lines = |items: Vec<&String>| items.iter().map(|item| format!("{item}\n")).collect::<String>();
    let (gone, new) = (lines(released.difference(&now).collect()), lines(now.difference(&released).collect()));
    assert!(gone.is_empty(), "these released items have gone or changed:\n{gone}");
    assert!(new.is_empty(), "mark these #[doc(hidden)], or promise them in testdata/released/rust.txt:\n{new}");
}
