//! Each layer of the source knows only those before it, and only the last two know the browser.

use std::collections::BTreeSet;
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

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first word of each path that follows `prefix`: `a` and `c` in `prefix{a::b, c}`.
fn named_after<'a>(prefix: &str, text: &'a str) -> Vec<&'a str> {
    let word = |path: &'a str| path.trim_start().split(|letter| !is_in_a_name(letter)).next();
    let mut names = Vec::new();
    for (start, _) in text.match_indices(prefix) {
        let rest = &text[start + prefix.len()..];
        names.extend(word(rest));
        let mut depth = 0;
        for (place, letter) in rest.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => names.extend(word(&rest[place + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Which of `app`'s modules name which, directly or by what its root passes on.
fn imports_within_app() -> BTreeSet<(String, String)> {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let root = fs::read_to_string(app.join("mod.rs")).unwrap();
    let modules = named_after("mod ", &root);
    let owns = |module: &str, name: &str| {
        module == name || named_after(&format!("use {module}::"), &root).contains(&name)
    };
    let mut imports = BTreeSet::new();
    for file in sources(&app) {
        let path = file.strip_prefix(&app).unwrap().with_extension("");
        let parts = path.iter().map(|part| part.to_str().unwrap());
        let parts: Vec<&str> = parts.filter(|part| *part != "mod").collect();
        let Some(from) = parts.first() else { continue };
        let text = fs::read_to_string(&file).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let names =
            [named_after("crate::app::", text), named_after(&"super::".repeat(parts.len()), text)];
        let named = |module: &&&str| names.concat().iter().any(|name| owns(module, name));
        let others = modules.iter().filter(named).filter(|to| *to != from);
        imports.extend(others.map(|to| (from.to_string(), to.to_string())));
    }
    imports
}

#[test]
fn the_modules_of_app_import_each_other_in_no_circle() {
    let mut imports = imports_within_app();
    for (from, to) in [("rest", "referee"), ("referee", "stage"), ("dice", "page")] {
        assert!(imports.contains(&(from.into(), to.into())), "{from} is not seen to import {to}");
    }
    // An import is in no circle if nothing leads to it, or nothing leads on from it.
    loop {
        let all = imports.clone();
        imports.retain(|(from, to)| {
            all.iter().any(|(_, before)| before == from) && all.iter().any(|(next, _)| next == to)
        });
        if imports == all {
            break;
        }
    }
    assert!(imports.is_empty(), "move what these share to a lower module: {imports:?}");
}
