//! Prints an adventure's places, exits and problems as JSON:
//! `cargo run -q --release --example adventure -- barrow.md`.

#[expect(dead_code, reason = "it takes a file, and never a game")]
mod common;

use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    common::exit(run())
}

fn run() -> Result<(), String> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [file] = words.as_slice() else {
        return Err("usage: adventure FILE".into());
    };
    common::print(hackpack::script::adventure(&common::read(Path::new(file))?)?)
}
