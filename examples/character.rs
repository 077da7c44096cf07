//! Prints a line of JSON for each character rolled, or for the one in a link:
//! `cargo run -q --release --example character -- city-of-the-damned 3`.

use hackpack::script::{Generator, open_link};
use std::io::{Write, stdout};
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: character GAME_ID_OR_HACK_FILE [COUNT]\n       character --open LINK";
const MOST: u32 = 100_000;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match words.as_slice() {
        [flag, link] if flag == "--open" => open_link(&link.to_string_lossy()).and_then(print),
        [flag, ..] if flag.to_string_lossy().starts_with("--") => Err(USAGE.into()),
        [game] => roll(Path::new(game), "1"),
        [game, count] => roll(Path::new(game), &count.to_string_lossy()),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn roll(game: &Path, count: &str) -> Result<(), String> {
    let Ok(count @ 1..=MOST) = count.parse() else {
        return Err(format!("The count must be a whole number from 1 to {MOST}, not “{count}”."));
    };
    let mut generator = match Generator::of_game(&game.to_string_lossy()) {
        Err(_) if game.exists() => Generator::of_hack(&read(game)?)?,
        built_in => built_in?,
    };
    (0..count).try_for_each(|_| print(generator.roll()?))
}

fn read(path: &Path) -> Result<String, String> {
    let bytes = std::fs::read(path).map_err(|fault| format!("{}: {fault}", path.display()))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err("This file is not UTF-8 or UTF-16 text. Save it again as UTF-8.".into()),
    }
}

fn print(line: String) -> Result<(), String> {
    writeln!(stdout(), "{line}").map_err(|fault| fault.to_string())
}
