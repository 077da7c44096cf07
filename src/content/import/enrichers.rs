//! The text of a Foundry result, without its HTML and with its links and inline rolls as ours.

use crate::content::text::{append, html, one_line, until};
use crate::dice::Expr;

/// In a table that we exported, `ours`, a link to a table is a call, and `[[calls]]` are as typed.
pub(super) fn without_markup(text: &str, ours: bool) -> String {
    let (mut shown, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let read = link(rest, ours, &mut shown).or_else(|| inline_roll(rest, ours, &mut shown));
        rest = read.or_else(|| html(rest, &mut shown)).unwrap_or_else(|| {
            shown.push(first);
            rest.get(first.len_utf8()..).unwrap_or_default()
        });
    }
    one_line(&shown)
}

fn label(text: &str) -> Option<(&str, &str)> {
    until(text.strip_prefix('{')?, "}")
}

/// `@UUID[address]{Label}` and `&Reference[Prone]`.
fn link<'a>(text: &'a str, ours: bool, shown: &mut String) -> Option<&'a str> {
    let reference = || {
        let word = text.strip_prefix("&amp;").or(text.strip_prefix('&')).filter(|_| !ours)?;
        word.strip_prefix("Reference").or(word.strip_prefix("reference"))
    };
    let address = text.strip_prefix('@').map(|word| word.trim_start_matches(char::is_alphabetic));
    let (target, rest) = until(address.or_else(reference)?.strip_prefix('[')?, "]")?;
    let (label, rest) = label(rest).unwrap_or((target.rsplit('=').next()?, rest));
    if ours && target.starts_with("RollTable.") {
        shown.extend(["[[", label, "]]"]);
    } else {
        shown.push_str(label);
    }
    Some(rest)
}

/// `[[/r 2d4 # Rats]]{label}`, `[[1d6[fire]]]`, `[[/damage 1d6 fire]]` and `[[/save dex 15]]`.
fn inline_roll<'a>(text: &'a str, ours: bool, shown: &mut String) -> Option<&'a str> {
    let (inside, rest) = until(text.strip_prefix("[[")?, "]]")?;
    let (command, formula) = match inside.strip_prefix('/') {
        Some(command) => command.split_once(' ').unwrap_or((command, "")),
        None if ours => return None,
        None => ("", inside),
    };
    let rest = rest.strip_prefix(']').filter(|_| inside.contains('[')).unwrap_or(rest);
    let (label, rest) = label(rest).unwrap_or(("", rest));
    let formula = formula.split('#').next()?;
    let formula: String = formula.split(['[', ']']).step_by(2).collect();
    let words = formula.split_whitespace().filter(|word| !word.starts_with("average"));
    let words: Vec<&str> =
        words.map(|word| word.strip_prefix("formula=").unwrap_or(word)).collect();
    let dice = (1..=words.len().min(12)).rev().find_map(|length| {
        let dice = words.get(..length)?.join(" ");
        dice.parse::<Expr>().is_ok().then_some((dice, length))
    });
    let (mut written, used) = match dice {
        Some((dice, length)) if !command.is_empty() || length == words.len() => {
            (format!("[[{dice}]]"), length)
        }
        _ if command.is_empty() => return None,
        _ if !label.is_empty() => (label.to_owned(), words.len()),
        _ if matches!(command, "check" | "save" | "skill" | "attack") => (command.to_owned(), 0),
        _ => (String::new(), 0),
    };
    for word in words.iter().skip(used) {
        let value = word.split_once('=').filter(|(key, _)| key.starts_with(char::is_alphabetic));
        append(&mut written, value.map_or(word, |(_, value)| value));
    }
    shown.push_str(&written);
    Some(rest)
}
