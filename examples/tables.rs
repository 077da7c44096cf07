//! Prints the tables in a file as JSON: `cargo run --example tables -- FILE`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

fn run() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = arguments.as_slice() else {
        return Err("usage: tables FILE".into());
    };
    let path = Path::new(path);
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err("This file is not UTF-8 or UTF-16 text. Save it again as UTF-8 (in Excel, “CSV UTF-8”).".into());
    }
    let json =
        hackpack::script::tables(&text, &path.file_name().unwrap_or_default().to_string_lossy())?;
    writeln!(std::io::stdout(), "{json}").map_err(|error| error.to_string())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
