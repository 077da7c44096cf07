//! Backgrounds that have their gear in their own row: `Eel catcher - spear (d8), net`.

use super::line::{dice, name};
use super::lists::{divided, item, length};
use super::parts::{Reader, inert};
use super::{Kind, Part};
use crate::content::{Row, among, plain};
use crate::engine::odd::words::pieces;

/// The words that a remark starts with, and a thing does not.
const REMARKS: &str = "you|your|they|can|cannot|may|gain|roll|add|when|if|once|never|always|but";

struct Kit {
    who: String,
    gear: Vec<String>,
    /// Whatever else the row says.
    remarks: Vec<String>,
}

fn read(row: &str) -> Option<Kit> {
    let row = plain(row);
    let splits = [":", " - ", "–", "—", " -- "].into_iter().filter_map(|mark| row.split_once(mark));
    let (who, rest) = splits.min_by_key(|(who, _)| who.len())?;
    let list = *pieces(rest, ".").first()?;
    let is_thing = |piece: &String| {
        length(piece) <= 5
            && piece.starts_with(char::is_alphanumeric)
            && !among(piece.split(' ').next().unwrap_or_default(), REMARKS)
    };
    let listed = divided(list, ",;&");
    let count = listed.iter().take_while(|piece| is_thing(piece)).count();
    let (gear, others) = listed.split_at(count);
    let after = rest.split_once(list)?.1.trim_start_matches(['.', ' ']);
    let remarks = vec![others.join(", "), after.to_owned()];
    let gear: Vec<String> = gear.iter().map(|thing| item(thing)).collect();
    let is_name = (1..=5).contains(&length(who)) && !who.contains(['(', '[', '.']);
    (is_name && !gear.is_empty()).then(|| Kit { who: name(who), gear, remarks })
}

/// Whether a row's dash or colon leads to an item with dice.
pub fn is_armed(row: &str) -> bool {
    let has_dice = |thing: &String| thing.split_once('(').and_then(|(_, own)| dice(own)).is_some();
    read(row).is_some_and(|kit| kit.gear.iter().any(has_dice))
}

impl Reader {
    /// Leaves each row its name, and makes a kit of the rest.
    pub fn unpack(&mut self, table: &str, rows: &mut [Row]) {
        let name = self.unique(&format!("Gear for {}", table.to_lowercase()));
        let markdown = format!("## {name}");
        self.row_kits.push(Part { kind: Kind::Heading, name, markdown, ..Part::default() });
        for row in rows {
            let Some(kit) = read(&row.text) else { continue };
            let name = self.unique(&kit.who);
            let mut markdown = format!("### {name}\n\n");
            markdown.extend(kit.gear.iter().map(|thing| format!("- {thing}\n")));
            markdown.extend(kit.remarks.iter().map(|remark| format!("\n{}\n", inert(remark))));
            row.text.clone_from(&name);
            self.row_kits.push(Part { kind: Kind::Kit, name, markdown, ..Part::default() });
        }
    }
}
