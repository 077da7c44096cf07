//! Each layer of the source knows only those before it, and only the last two know the browser.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 11] = [
    "dice",
    "content",
    "rules",
    "mechanics",
    "engine",
    "games",
    "save",
    "script",
    "app",
    "platform",
    "ui",
];
const BROWSER: [&str; 5] = ["leptos", "web_sys", "js_sys", "wasm_bindgen", "gloo_storage"];

/// The files that ship. A test may drive its layer through the whole app.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().is_some_and(|name| name != "tests"));
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn a_layer_names_only_those_before_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders =
        fs::read_dir(&src).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len(), "a new folder needs its place in the order");
    for (place, layer) in LAYERS.iter().enumerate() {
        let mut barred: Vec<String> =
            LAYERS[place + 1..].iter().map(|later| format!("crate::{later}")).collect();
        // It would hide a layer's name from this test.
        barred.push("crate::{".to_owned());
        if !["platform", "ui"].contains(layer) {
            barred.extend(BROWSER.map(|name| format!("{name}::")));
        }
        for file in sources(&src.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            for name in &barred {
                assert!(!text.contains(name), "{} names {name}", file.display());
            }
        }
    }
}
