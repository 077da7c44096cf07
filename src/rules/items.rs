//! What a sheet's items mean in play, and the user's say in it.

use super::copying::clauses;
use super::{Context, Game, Item, Played, Rulebook, Sheet, refuse};
use crate::content::capitalised;
use crate::content::reader::{COUNT, DAMAGE, Gear, PlaysAs, Reading, name_key};
use std::rc::Rc;

/// The mark that counts how many of an item are gone.
pub const SPENT: &str = "Spent";
pub const BROKEN: &str = "Broken";
pub const USED_UP: &str = "Used up";
/// Uses since a limit was refreshed. On gear with no limit, it is the first release's Used up.
pub const USED: &str = "Used";
/// The quality, and the mark that holds the die as it now stands.
pub const USAGE_DIE: &str = "Usage die";
/// The marks that an item may have in any game.
pub const MARKS: [&str; 5] = [SPENT, BROKEN, USED_UP, USED, USAGE_DIE];
/// The most characters in one item's line.
const LONGEST: usize = 2000;

/// What an item will do.
#[derive(Debug, Default, PartialEq)]
pub struct Plays {
    pub weapon: bool,
    /// Each attack's damage dice. A game in which the wielder has the die gives none.
    pub attacks: Vec<String>,
    pub ranged: bool,
    pub protects: bool,
    /// The rest, in a few words each: `AC 5`, `Bulky`.
    pub says: Vec<String>,
}

impl Plays {
    /// By the qualities `Damage`, `Ranged` and `Armour`, with the others as they were written.
    pub fn of(gear: &Gear) -> Self {
        let others = gear
            .qualities
            .iter()
            .filter(|quality| ![DAMAGE, COUNT, "Ranged", "Melee"].contains(&quality.name.as_str()));
        Plays {
            weapon: gear.has(DAMAGE),
            attacks: gear.damage().iter().map(ToString::to_string).collect(),
            ranged: gear.has("Ranged"),
            protects: gear.has("Armour"),
            says: others.map(|quality| quality.text.clone()).collect(),
        }
    }
}

impl Rulebook<'_> {
    pub fn read(&self, item: &Item) -> Rc<Reading<Gear>> {
        self.book.vocabulary().item(&item.line, &item.list, &item.plays_as)
    }

    /// The item that a newly typed line makes. The name of a gift or spell goes to its own list.
    pub fn typed(&self, line: &str, list: &str) -> Item {
        let mut item = Item { plays_as: PlaysAs::Typed, ..Item::new(line).listed(list) };
        let (words, gear) = (self.book.vocabulary(), &self.read(&item).value);
        let elsewhere = words
            .entry(&item.line, None)
            .filter(|entry| list.is_empty() && gear.entry.is_none() && !entry.list.is_empty());
        if let Some(entry) = elsewhere {
            return Item::new(&entry.line).listed(&entry.list);
        }
        if let Some(tidied) = gear.tidied.as_ref().filter(|_| list.is_empty()) {
            item.line = capitalised(tidied);
        }
        self.unmark_if_idle(&mut item);
        item
    }

    /// The lines in a typed list such as `rope, 3 torches, bow & 20 arrows`. `Sword, d8, heavy` is one.
    pub fn several<'t>(&self, typed: &'t str) -> Vec<&'t str> {
        let is_thing = |line: &&str| {
            let gear = &self.read(&self.typed(line, "")).value;
            gear.entry.is_some() || line.ends_with(')') && !gear.name.is_empty()
        };
        let paired = |clause: &'t str| {
            let halves: Vec<&str> = clause.splitn(2, " & ").collect();
            if halves.iter().all(is_thing) && !clause.contains('(') { halves } else { vec![clause] }
        };
        let lines: Vec<&str> = clauses(typed).into_iter().flat_map(paired).collect();
        if lines.iter().copied().filter(is_thing).nth(1).is_some() { lines } else { vec![typed] }
    }

    /// Gives an item new words. Its correction stays, and a new name is not guessed at.
    pub fn reword(&self, item: &mut Item, line: &str) {
        let renamed = name_key(item.name()) != name_key(Item::new(line).name());
        line.clone_into(&mut item.line);
        if renamed && matches!(item.plays_as, PlaysAs::Unsaid | PlaysAs::Written) {
            item.plays_as = PlaysAs::Typed;
        }
        if item.plays_as == PlaysAs::Typed {
            self.unmark_if_idle(item);
        }
    }

    /// Saves nothing about an item whose being typed makes no difference.
    fn unmark_if_idle(&self, item: &mut Item) {
        let unmarked = Item { plays_as: PlaysAs::Unsaid, ..item.clone() };
        if self.read(&unmarked) == self.read(item) {
            *item = unmarked;
        }
    }
}

pub(super) fn add(
    game: &dyn Game,
    sheet: &mut Sheet,
    list: &str,
    line: &str,
    correction: &str,
    ctx: &mut Context,
) -> Played {
    if line.chars().count() > LONGEST {
        return refuse("An item's line holds up to 2,000 characters. Put the rest in the notes.");
    }
    if list.is_empty()
        && correction.is_empty()
        && let lines @ [_, _, ..] = ctx.rules.several(line).as_slice()
    {
        return lines.iter().try_for_each(|line| add(game, sheet, list, line, "", ctx));
    }
    let mut item = ctx.rules.typed(line, list);
    if !correction.is_empty() {
        item.plays_as = plays_as(correction);
    }
    if item.plays_as == PlaysAs::Written {
        ctx.rules.unmark_if_idle(&mut item);
    }
    let list = if item.list == list { String::new() } else { format!(" to {}", item.list) };
    ctx.say(&format!("Added {}{list}.", item.name()));
    if item.list.is_empty() {
        ctx.say(&super::reading::summary(game, &item, ctx.rules));
    }
    sheet.items.push(item);
    Ok(())
}

/// A correction as an action's argument: one of these, or an entry's name.
pub const JUST_GEAR: &str = "Just gear";
pub const AS_WRITTEN: &str = "As written";

pub fn plays_as(correction: &str) -> PlaysAs {
    match correction {
        JUST_GEAR => PlaysAs::Gear,
        AS_WRITTEN => PlaysAs::Written,
        name => PlaysAs::Entry(name.to_owned()),
    }
}

/// What a corrected item is stamped with.
pub fn stamp(item: &Item) -> String {
    match &item.plays_as {
        PlaysAs::Entry(name) => format!("as {name}"),
        PlaysAs::Gear => JUST_GEAR.to_owned(),
        _ => String::new(),
    }
}

/// The entries that an item of this list could play as: those that do something.
pub fn choices<'a>(list: &str, rules: Rulebook<'a>) -> Vec<&'a crate::content::reader::Entry> {
    let mut entries: Vec<_> =
        rules.book.vocabulary().entries().iter().filter(|entry| entry.list == list).collect();
    entries.retain(|entry| !list.is_empty() || acts(&rules.read(&Item::new(&entry.line)).value));
    entries
}

/// The corrections that would change something, each as its label and its argument.
pub fn corrections(item: &Item, rules: Rulebook) -> Vec<(&'static str, &'static str)> {
    let offers = [
        ("Plays as…", "", !choices(&item.list, rules).is_empty()),
        (JUST_GEAR, JUST_GEAR, item.list.is_empty() && acts(&rules.read(item).value)),
        (AS_WRITTEN, AS_WRITTEN, matches!(item.plays_as, PlaysAs::Gear | PlaysAs::Entry(_))),
    ];
    offers
        .into_iter()
        .filter(|(.., offered)| *offered)
        .map(|(label, correction, _)| (label, correction))
        .collect()
}

fn acts(gear: &Gear) -> bool {
    !gear.effects.is_empty() || gear.qualities.iter().any(|quality| quality.name != COUNT)
}

/// Asks which entry it plays as, and gives that name.
pub fn ask_entry(name: &str, list: &str, ctx: &mut Context) -> Played<String> {
    let entries = choices(list, ctx.rules);
    let lines = entries.iter().map(|entry| Item::new(&entry.line).prose().to_owned()).collect();
    Ok(entries[ctx.choose_from(&format!("{name} plays as…"), lines)?].name.clone())
}

/// With no correction given, it asks for an entry.
pub(super) fn correct(
    game: &dyn Game,
    item: &mut Item,
    correction: &str,
    ctx: &mut Context,
) -> Played {
    let correction =
        if correction.is_empty() { &ask_entry(item.name(), &item.list, ctx)? } else { correction };
    item.plays_as = plays_as(correction);
    ctx.say(&format!("{}: {}", item.name(), super::reading::summary(game, item, ctx.rules)));
    Ok(())
}
