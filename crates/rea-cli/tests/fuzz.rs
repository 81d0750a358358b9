//! A seeded mutation fuzzer for the parsers that rea has of its own. `REA_FUZZ_ROUNDS` makes it search longer.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use rea_capture::Scenario;
use rea_check::{Pattern, Subject, Task, grade};
use rea_computer::Chord;
use rea_core::{Error, Limits};
use rea_evidence::{Capture, State, sha256_hex};
use rea_view::{Format, Lens, Pointer, Selector, Value, View};
use serde_json::json;

const PIECES: &str = r#"/ [ ] = > @ ~ ~0 ~1 ~2 ~3 ~{ } { ** * \ " ' # ; : - + , & &a *a <a> </a> <!DOCTYPE é 日 😀 İ 0 -1
    18446744073709551616 2147483647 1e999 .. ../ ~/ null []"#;

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn piece(chance: &mut Rng) -> &'static str {
    chance
        .choice(PIECES.split_whitespace().chain(["\n", "\r", "\t", " ", "\0", "\u{feff}"]).collect::<Vec<_>>())
        .unwrap()
}

fn mutated(chance: &mut Rng, seed: &[u8]) -> Vec<u8> {
    let mut bytes = seed.to_vec();
    for _ in 0..chance.usize(1..5) {
        let start = chance.usize(..=bytes.len());
        let end = (start + chance.usize(..12)).min(bytes.len());
        match chance.u8(..5) {
            0 => drop(bytes.drain(start..end)),
            1 => drop(bytes.splice(start..start, bytes[start..end].repeat(chance.usize(1..40)))),
            2 => drop(bytes.splice(start..(start + 1).min(end), [chance.u8(..)])),
            _ => drop(bytes.splice(start..if chance.bool() { start } else { end }, piece(chance).bytes())),
        }
    }
    bytes
}

fn rounds(cost: usize) -> usize {
    std::env::var("REA_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap()) / cost
}

/// `target` says whether the input was accepted. It must not panic, and the search must reach both answers.
fn fuzz<S: AsRef<[u8]>>(seeds: &[S], cost: usize, target: impl Fn(&[u8]) -> bool) {
    let (mut chance, mut answers) = (Rng::with_seed(1), [false; 2]);
    let made = (0..rounds(cost)).map(|round| mutated(&mut chance, seeds[round % seeds.len()].as_ref()));
    for input in seeds.iter().map(|seed| seed.as_ref().to_vec()).chain(made) {
        let answer = catch_unwind(AssertUnwindSafe(|| target(&input)));
        answers[usize::from(answer.unwrap_or_else(|_| panic!("on b\"{}\"", input.escape_ascii())))] = true;
    }
    assert_eq!(answers, [true; 2]);
}

fn document() -> Value {
    let xml = r#"<a><b id="1">x<c k="v">y</c></b><b id="2/~"><c>z</c></b></a>"#;
    view_of("a.xml", xml.as_bytes(), None).unwrap().value
}

#[test]
fn pointers_selectors_and_patterns() {
    let document = document();
    let seeds =
        ["/root/children/[name=b][@id=~{n}]/children/0", "[>c@k=v][>b~1c=y][=x~2~3]", "**/[name=b]/attributes/i*"];
    fuzz(&seeds, 1, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let pointer = Pointer::parse(&text).map(|it| {
            assert_eq!(Pointer::parse(&it.to_string()).unwrap(), it);
            drop(it.resolve(&document));
        });
        let selector = Selector::parse(&text).map(|it| {
            assert_eq!(Selector::parse(&it.to_string()).unwrap(), it);
            drop(it.nearest(document.get("root").unwrap().children()));
        });
        let pattern = Pattern::parse(&text).map(|it| assert_eq!(Pattern::parse(&it.to_string()).unwrap(), it));
        pointer.or(selector).or(pattern).is_ok()
    });
}

#[test]
fn settings_and_documents() {
    let dconf = Capture::open(&fixture("captures/gnucash")).unwrap().state("seed").unwrap().read(".config/dconf/user");
    let seeds: [(Format, &[u8]); 5] = [
        (Format::Ini, b"top=1\n[a b]\n# c\nk = \"v\" ; d\nl[de]=x\\\n  y\n[[z]]\r\nk: 2\n"),
        (
            Format::Xml,
            b"<?xml version='1.0' encoding='utf-8'?><!DOCTYPE a [<!ENTITY e 'x'>]><a b='&e;'>&#65;<![CDATA[]]></a>",
        ),
        (Format::Json, b"{\"a\": [1, 2.5e3, \"\\u00e9\",], // c\n /* d */ \"b\": null}"),
        (Format::Csv, b"a;b\n\"c;\"\"d\";e\r\n"),
        (Format::Dconf, &dconf.unwrap()),
    ];
    for (format, seed) in seeds {
        fuzz(&[seed], seed.len() / 100 + 1, |bytes| view_of("a", bytes, Some(format)).is_ok());
    }
}

#[test]
fn chords() {
    fuzz(&["Control+Shift+s", "F12", "Control++", "é"], 1, |bytes| {
        Chord::parse(&String::from_utf8_lossy(bytes))
            .inspect(|it| assert!(Chord::parse(&it.to_string()).is_ok()))
            .is_ok()
    });
}

#[test]
fn scenarios() {
    let folder = tempfile::tempdir().unwrap();
    let (file, seed) = (folder.path().join("scenario.yaml"), fs::read(fixture("testdata/formats/1/scenario.yaml")));
    fs::write(folder.path().join("todo.txt"), "").unwrap();
    fuzz(&[seed.unwrap()], 10, |bytes| {
        fs::write(&file, bytes).unwrap();
        let same_again = |scenario: &Scenario| {
            let again: Scenario = rea_yaml::parse(&rea_yaml::write(scenario)).unwrap();
            assert_eq!(json!(again), json!(scenario));
        };
        Scenario::load(&file).inspect(same_again).is_ok()
    });
}

#[test]
fn tasks() {
    let seed = fs::read(fixture("testdata/gnucash-checks.yaml")).unwrap();
    let state =
        Subject::new(State::open(&fixture("captures/gnucash@seed"), &Limits::default()).unwrap(), Limits::default());
    fuzz(&[seed], 50, |bytes| {
        let same_again = |task: &Task| assert_eq!(Task::parse(&rea_yaml::write(task)).unwrap(), *task);
        Task::parse(&String::from_utf8_lossy(bytes)).inspect(same_again).is_ok_and(|task| grade(&task, &state).is_ok())
    });
}

/// Changes one value somewhere in `value`.
fn mutate_json(chance: &mut Rng, value: &mut serde_json::Value) {
    let odd = [json!(null), json!([]), json!({}), json!(0), json!(u64::MAX), json!("seed"), json!("../../escaped")];
    let descend = chance.u8(..8) > 0;
    match value {
        serde_json::Value::Object(fields) if descend && !fields.is_empty() => {
            let at = chance.usize(..fields.len());
            mutate_json(chance, fields.values_mut().nth(at).unwrap());
        }
        serde_json::Value::Array(members) if descend && !members.is_empty() => {
            let at = chance.usize(..members.len());
            if chance.u8(..4) == 0 { drop(members.remove(at)) } else { mutate_json(chance, &mut members[at]) }
        }
        serde_json::Value::String(text) if descend => {
            *text = String::from_utf8_lossy(&mutated(chance, text.as_bytes())).into()
        }
        _ => *value = chance.choice(odd).unwrap(),
    }
}

/// Anyone can seal a manifest, so each is sealed again and then used.
#[test]
fn manifests() {
    let (folder, mut chance, mut opened) = (tempfile::tempdir().unwrap(), Rng::with_seed(1), 0);
    let (dir, limits) = (folder.path().join("a/capture"), Limits::default());
    let mut files = State::of_folder(&fixture("testdata/formats/1/capture"), &limits).unwrap();
    files.retain(|path, _| !path.starts_with("experiments"));
    files.lay(&dir).unwrap();
    let seed: serde_json::Value = serde_json::from_slice(&files.read("manifest.json").unwrap()).unwrap();
    for _ in 0..rounds(100) {
        let mut manifest = seed.clone();
        mutate_json(&mut chance, &mut manifest);
        let id = sha256_hex(&serde_json_canonicalizer::to_vec(&manifest).unwrap());
        fs::write(dir.join("manifest.json"), format!("{manifest:#}\n")).unwrap();
        fs::write(dir.join("evidence-id"), format!("ev_{id}\n")).unwrap();
        let Ok(capture) = Capture::open(&dir) else { continue };
        let used = catch_unwind(AssertUnwindSafe(|| {
            let (out, system) = (folder.path().join("a/out"), rea_computer::System::new(PathBuf::new()));
            let tasks = rea_build::load_tasks(&capture, &[], &Default::default()).unwrap();
            drop(rea_build::unpack(&capture, &out.join("unpacked")));
            drop(rea_capture::ready_window(capture.manifest()));
            // Export starts Python, which is too slow for every round.
            if opened % 8 == 0 {
                let options = rea_export::Options { unreviewed: true, ..Default::default() };
                drop(rea_export::export(&system, &capture, &tasks, &options, &out.join("bundle")));
            }
            rea_core::remove_tree(&out).unwrap();
        }));
        assert!(used.is_ok(), "on {manifest}");
        assert!(State::of_folder(folder.path(), &limits).unwrap().files().all(|path| path.starts_with("a/capture/")));
        opened += 1;
    }
    assert!(opened > 0);
}

fn view_of(name: &str, bytes: &[u8], format: Option<Format>) -> Result<View, Error> {
    Lens::newest(&[]).view(&State::of_files([(name, bytes)]), name, format, &Limits::default())
}
