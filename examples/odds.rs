//! Prints the exact odds of some dice: `cargo run -q --release --example odds -- 4d6kh3`.

use std::io::{Write, stdout};
use std::process::ExitCode;

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    match run(&words.join(" ".as_ref()).to_string_lossy()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn run(dice: &str) -> Result<(), String> {
    if dice.is_empty() {
        return Err("usage: odds DICE, such as 4d6kh3".into());
    }
    let table = hackpack::script::odds(dice)?.to_string();
    stdout().write_all(table.as_bytes()).map_err(|fault| fault.to_string())
}
