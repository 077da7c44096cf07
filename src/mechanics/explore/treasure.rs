//! Treasure: rolling it, putting it in the stash, and splitting it.

use super::finds::pieces;
use super::money::{self, Sum, shown, sum};
use super::{Explore, Procedure, TREASURE_TYPES};
use crate::content::reader::name_key;
use crate::content::{capitalised, same_name};
use crate::rules::{
    Context, Fate, Game, Item, Kind, Played, Rulebook, Scene, Scores, Sheet, Standing, Tone, Topic,
    Verb, edit, refuse, whole_number,
};

const MOST_PIECES: usize = 100;

/// The sums in a piece that is nothing but money, such as `3gc 4s`.
fn sums(text: &str, game: &dyn Game, rules: Rulebook) -> Option<Vec<Sum>> {
    let (words, mut sums, mut place) = (money::words(text), Vec::new(), 0);
    while place < words.len() {
        let sum = sum(&words[place..], game, rules).filter(|sum| sum.coin.is_some())?;
        place +=
            sum.words + usize::from(words.get(place + sum.words).is_some_and(|next| next == "and"));
        sums.push(sum);
    }
    (!sums.is_empty()).then_some(sums)
}

fn roll_sums(sums: &[Sum], ctx: &mut Context) -> Played<Scores> {
    let mut coins = Scores::default();
    for (sum, (coin, each)) in sums.iter().filter_map(|sum| Some((sum, sum.coin.as_ref()?))) {
        coins.add(coin, ctx.roll(&sum.amount, &sum.unit)?.max(0).saturating_mul(*each));
    }
    Ok(coins)
}

fn listed(coins: &Scores, rules: Rulebook) -> String {
    coins.0.iter().map(|coin| shown(&coin.name, coin.now, rules)).collect::<Vec<_>>().join(", ")
}

/// An item's line with its number rolled, and what all of it is worth.
fn thing(piece: &str, game: &dyn Game, ctx: &mut Context) -> Played<(String, Scores)> {
    let priced = money::with_worth(piece, true, game, ctx.rules);
    let (name, price) = priced.split_once("worth ").unwrap_or((piece, ""));
    let is_each = price.trim_end_matches(')').ends_with(" each");
    let price = sums(price.trim_end_matches(')').trim_end_matches(" each"), game, ctx.rules);
    let name = if price.is_some() { name.trim_end_matches(['(', ' ', ',']) } else { piece };
    let (first, rest) = name.split_once(' ').unwrap_or_default();
    let number = money::amount(first).map(|dice| ctx.roll(&dice, rest)).transpose()?;
    let name = number.map_or(capitalised(name), |number| format!("{number} {rest}"));
    let Some(price) = price else { return Ok((name, Scores::default())) };
    let mut worth = roll_sums(&price, ctx)?;
    let line = format!(
        "{name} (worth {}{})",
        listed(&worth, ctx.rules),
        if is_each { " each" } else { "" }
    );
    for coin in worth.clone().0.iter().filter(|_| is_each) {
        worth.set(&coin.name, coin.now.saturating_mul(number.unwrap_or(1)));
    }
    Ok((line, worth))
}

/// `3 Wyrdstone`, where the group's sheet counts that.
fn counted(piece: &str, stash: &Sheet) -> Option<(String, String)> {
    let (number, name) = piece.split_once(' ')?;
    let score = stash.scores.0.iter().find(|score| name_key(&score.name) == name_key(name))?;
    Some((money::amount(number)?, score.name.clone()))
}

pub(super) fn stash(
    game: &dyn Game,
    scene: &mut Scene,
    treasure: &str,
    keyed: &str,
    ctx: &mut Context,
) -> Played {
    if scene.expedition.fate(keyed) == Some(Fate::Taken) {
        return refuse("That has been taken already.");
    }
    let pieces = pieces(treasure);
    if pieces.is_empty() || pieces.len() > MOST_PIECES {
        return refuse("A treasure has from 1 to 100 pieces: “200 gp; Silver ring worth 50 gp”.");
    }
    let Some(stash) = scene.sheets.iter_mut().find(|sheet| sheet.kind == Kind::Group) else {
        return refuse("This campaign has no stash: its group's sheet is in the bin.");
    };
    let mut taken = Vec::new();
    for piece in pieces {
        if let Some(sums) = sums(piece, game, ctx.rules) {
            let coins = roll_sums(&sums, ctx)?;
            for coin in &coins.0 {
                stash.scores.add(&coin.name, coin.now);
                scene.expedition.haul.add(&coin.name, coin.now);
            }
            taken.push(listed(&coins, ctx.rules));
        } else if let Some((dice, score)) = counted(piece, stash) {
            let number = ctx.roll(&dice, &score)?;
            stash.scores.add(&score, number);
            taken.push(format!("{number} {score}"));
        } else {
            let (line, worth) = thing(piece, game, ctx)?;
            worth.0.iter().for_each(|coin| scene.expedition.worth.add(&coin.name, coin.now));
            stash.items.push(Item::new(&line));
            taken.push(Item::new(&line).prose().to_owned());
        }
    }
    game.settle(stash, ctx.rules);
    scene.expedition.set_fate(keyed, Some(Fate::Taken));
    let taken = taken.join(", ");
    ctx.title("Treasure", "");
    ctx.verdict(Tone::Good, "In the stash");
    ctx.say(&format!("{taken}."));
    ctx.entry.tells.push((Topic::Loot, taken));
    if let Some((label, _)) = haul(scene, ctx.rules) {
        ctx.offer(label, Explore::Split.action());
    }
    Ok(())
}

fn xp(scene: &Scene, rules: Rulebook) -> i64 {
    let (haul, worth) = (&scene.expedition.haul, &scene.expedition.worth);
    let earned = |(xp, coins, coin): &(i64, i64, String)| {
        (haul.get(coin) + worth.get(coin)).saturating_mul(*xp) / coins
    };
    Procedure::of(rules).xp.iter().map(earned).fold(0, i64::saturating_add).min(999_999_999)
}

/// If anything waits to be split: what to call the button, and what there is.
pub fn haul(scene: &Scene, rules: Rulebook) -> Option<(&'static str, String)> {
    let coins = listed(&scene.expedition.haul, rules);
    match (xp(scene, rules), coins.is_empty()) {
        (..=0, true) => None,
        (..=0, false) => Some(("Split it", coins)),
        (xp, true) => Some(("Award XP", format!("{xp} XP"))),
        (xp, false) => Some(("Split it and award XP", format!("{coins} and {xp} XP"))),
    }
}

/// Evenly among the living who serve nobody. What will not divide stays in the stash.
pub(super) fn split(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    if haul(scene, ctx.rules).is_none() {
        return refuse("Everything has been split already.");
    }
    let shares = |sheet: &&Sheet| {
        game.standing(sheet, ctx.rules) != Standing::Dead && sheet.fact(Sheet::SERVES).is_empty()
    };
    let ids: Vec<String> =
        scene.party().into_iter().filter(shares).map(|sheet| sheet.id.clone()).collect();
    if ids.is_empty() {
        return refuse("Nobody living is in the party to take a share.");
    }
    let (shares, xp, mut each) = (ids.len() as i64, xp(scene, ctx.rules), Scores::default());
    scene.expedition.worth = Scores::default();
    let haul = std::mem::take(&mut scene.expedition.haul);
    if let Some(stash) = scene.sheets.iter_mut().find(|sheet| sheet.kind == Kind::Group) {
        for coin in &haul.0 {
            // Some of it may have been spent since.
            let share = coin.now.min(stash.scores.get(&coin.name)) / shares;
            if share > 0 {
                stash.scores.add(&coin.name, -share * shares);
                each.set(&coin.name, share);
            }
        }
    }
    for id in &ids {
        let sheet = scene.sheet_mut(id)?;
        each.0.iter().for_each(|coin| sheet.scores.add(&coin.name, coin.now));
        if xp >= shares {
            game.award(sheet, xp / shares, ctx)?;
        }
        edit::settle(game, sheet, ctx);
    }
    let coins = if each.is_empty() { "No coins".to_owned() } else { listed(&each, ctx.rules) };
    ctx.title(&format!("Split {shares} ways"), "");
    ctx.verdict(Tone::Good, &format!("{coins} each"));
    ctx.say("Valuables, and any coins left over, stay in the stash.");
    Ok(())
}

/// Each piece of a treasure type may start with its chance: `25% [[d6*1000]] cp`.
pub(super) fn roll(name: &str, ctx: &mut Context) -> Played {
    let types = ctx.rules.fields(TREASURE_TYPES);
    let Some((_, written)) = types.into_iter().find(|(own, _)| same_name(own, name)) else {
        return refuse(&format!("This game has no treasure type “{name}”."));
    };
    let mut found = Vec::new();
    for piece in pieces(written).into_iter().take(MOST_PIECES) {
        let chanced =
            piece.split_once("% ").and_then(|(chance, rest)| Some((whole_number(chance)?, rest)));
        match chanced {
            Some((chance, _)) if ctx.roll("d100", "treasure")? > chance => {}
            _ => found.push(ctx.expand(chanced.map_or(piece, |(_, rest)| rest))?),
        }
    }
    ctx.entry.rolls.clear();
    ctx.title(&format!("Treasure type {name}"), TREASURE_TYPES);
    if found.is_empty() {
        ctx.verdict(Tone::Plain, "Nothing");
    } else {
        let shown = found.iter().map(|piece| Item::new(piece).prose().to_owned());
        ctx.say(&(shown.collect::<Vec<_>>().join("; ") + "."));
        // The last semicolon says that commas divide nothing.
        let treasure = found.join("; ") + ";";
        ctx.offer("Stash it", Explore::Stash { treasure, keyed: String::new() }.action());
    }
    Ok(())
}
