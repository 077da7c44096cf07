//! Whatever a referee brings, as an adventure's Markdown.

use std::collections::BTreeSet;

use super::hexes::{self, Entry};
use super::{Adventure, MAX_PLACES, TOO_MANY_PLACES, dungeon, inline, source, unmarked};
use crate::content::text::one_line;
use crate::content::{MAX_BYTES, TOO_LONG};

/// Markdown as it is; a One Page Dungeon export, Text Mapper's lines or a bare key, rewritten.
pub fn import(text: &str) -> Result<String, String> {
    let start = text.trim_start_matches('\u{feff}').trim();
    let markdown = if text.len() > MAX_BYTES {
        return Err(TOO_LONG.into());
    } else if start.is_empty() {
        return Err("This is empty: there is no text to make an adventure from.".into());
    } else if start.starts_with("{\\rtf") {
        return Err("This is an RTF file. Save it again as plain text or Markdown.".into());
    } else if start.contains('\0') || start.starts_with("%PDF-") {
        return Err("This is not a text file. An adventure is Markdown, saved as UTF-8.".into());
    } else if is_json(unfenced(start)) {
        dungeon::markdown(unfenced(start))?
    } else {
        let tidy = source::tidy(start);
        let lacks_places = || Adventure::read(text).is_ok_and(|read| read.places.is_empty());
        let keyed = || lacks_places().then(|| unmarked::with_headings(&tidy))?;
        mapped(&tidy)?.or_else(keyed).unwrap_or_else(|| text.to_owned())
    };
    if markdown.len() > MAX_BYTES { Err(TOO_LONG.into()) } else { Ok(markdown) }
}

/// JSON copied from a chat or a post comes in a code fence.
fn unfenced(text: &str) -> &str {
    let inside = || text.strip_prefix("```")?.strip_suffix("```")?.split_once('\n');
    inside().map_or(text, |(_, code)| code.trim())
}

/// Markdown may start with a bracket too, as a link or a template's `{{tag}}` does.
fn is_json(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
        || (text.starts_with('[') && serde_json::from_str::<serde_json::Value>(text).is_ok())
}

/// Text Mapper's lines under a heading for each hex, if that is what the text is.
fn mapped(text: &str) -> Result<Option<String>, String> {
    let (mut markdown, mut seen) = ("# Hex map\n".to_owned(), BTreeSet::new());
    let (mut kept, mut others) = (Vec::new(), 0);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let entry = hexes::entry(line);
        if entry.is_some() {
            kept.push(line);
        }
        match entry {
            Some(Entry::Hex { key, hex, name, .. }) if seen.insert(hex) => {
                markdown += &format!("\n## {}\n", format!("{key} {}", escaped(name)).trim());
            }
            Some(_) => {}
            None if line.starts_with("```") || line.starts_with("~~~") => return Ok(None),
            // One `#` starts a comment, but a numbered one is a place.
            None if line.starts_with('#') => {
                if super::key::heading(line).is_some_and(|it| !it.bare || it.key.len() > 3) {
                    return Ok(None);
                }
            }
            None if is_styling(line) => {}
            None if line.starts_with(['=', '-']) && line.ends_with(['=', '-']) => return Ok(None),
            None => others += 1,
        }
    }
    if seen.len() <= others {
        return Ok(None);
    } else if seen.len() > MAX_PLACES {
        return Err(TOO_MANY_PLACES.into());
    }
    Ok(Some(format!("{markdown}\n```map\n{}\n```\n", kept.join("\n"))))
}

fn is_styling(line: &str) -> bool {
    let mut words = line.split_whitespace().take(2);
    let known = "include|attributes|path|lib|xml|text|glow|label|license|url|other";
    line.starts_with('<') || words.any(|word| known.split('|').any(|known| known == word))
}

/// A stranger's words on one line, so that none is read as markup or as a label.
pub fn escaped(text: &str) -> String {
    let text = one_line(&text.replace(char::is_control, " "));
    let mut line = String::new();
    let (mut at_start, is_label) = (true, inline::label(&text).is_some());
    for letter in text.chars() {
        let is_markup = "\\`*_[]<>#|~&{}".contains(letter)
            || (at_start && "-+=.)".contains(letter))
            || (is_label && letter == ':');
        line.extend(is_markup.then_some('\\'));
        line.push(letter);
        at_start &= letter.is_ascii_digit();
    }
    line
}
