//! Prints the tables in a file as JSON: `cargo run --example tables -- FILE [ENCODING]`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

fn run() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (path, label) = match arguments.as_slice() {
        [path] => (path, "UTF-8".into()),
        [path, label] => (path, label.to_string_lossy()),
        _ => return Err("usage: tables FILE [ENCODING]".into()),
    };
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes())
        .ok_or(format!("There is no encoding called {label}."))?;
    let path = Path::new(path);
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (text, _, malformed) = encoding.decode(&bytes);
    if malformed {
        return Err(format!(
            "This file is not {label} text. Name its encoding, as in `tables FILE windows-1252`, or save it again as UTF-8 (in Excel, “CSV UTF-8”)."
        ));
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
