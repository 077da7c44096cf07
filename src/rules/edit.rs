//! Changes by hand, which work on any sheet.

use super::kit::count;
use super::text::Coins;

use super::{
    Context, Edit, Game, Item, Kind, Played, Scene, Scores, Sheet, items, overrule, reading,
    refusal, refuse, whole_number,
};

pub fn typed_number(text: &str) -> Played<i64> {
    let why = || format!("“{}” is not a whole number of up to nine digits.", text.trim());
    whole_number(text).ok_or_else(|| refusal(why()))
}

fn typed_text(text: &str) -> Played<&str> {
    if text.trim().is_empty() { refuse("Type something first.") } else { Ok(text.trim()) }
}

pub fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    edit: &Edit,
    ctx: &mut Context,
) -> Played {
    let before = scene.sheet(who)?.clone();
    ctx.title(&before.name, "");
    change(game, scene, who, edit, ctx)?;
    follow_rename(scene, &before)?;
    settle(game, scene.sheet_mut(who)?, ctx);
    game.edited(&before, scene.sheet_mut(who)?, ctx)
}

/// Brings a sheet into step, and tells of any track that this empties, as a full pack may.
pub fn settle(game: &dyn Game, sheet: &mut Sheet, ctx: &mut Context) {
    let before = sheet.scores.clone();
    game.settle(sheet, ctx.rules);
    for score in sheet.scores.0.iter().filter(|score| score.now == 0 && score.max > Some(0)) {
        if let was @ 1.. = before.get(&score.name) {
            ctx.say(&format!(
                "{}'s {} drops from {was} to 0: their sheet says why.",
                sheet.name, score.name
            ));
        }
    }
}

/// Leaves no old name in another sheet's facts, or on a timer.
fn follow_rename(scene: &mut Scene, before: &Sheet) -> Played {
    let now = scene.sheet(&before.id)?.clone();
    if now.name == before.name {
        return Ok(());
    }
    // A half-typed name may be someone else's. Tied to them, their Lackeys stay theirs.
    let namesakes: Vec<Sheet> = scene
        .sheets
        .iter()
        .filter(|other| other.id != now.id && other.name == now.name)
        .cloned()
        .collect();
    let mut servants = Vec::new();
    for sheet in &mut scene.sheets {
        servants.extend(sheet.serves(before).then(|| sheet.id.clone()));
        sheet.follow_rename(before, &now);
        for namesake in &namesakes {
            sheet.follow_rename(namesake, namesake);
        }
    }
    for servant in &servants {
        scene.sheet_mut(&now.id)?.take_on(servant);
    }
    for timer in &mut scene.timers {
        if let Some(what) = timer.name.strip_prefix(&format!("{}'s ", before.name)) {
            timer.name = format!("{}'s {what}", now.name);
        }
    }
    Ok(())
}

fn change(game: &dyn Game, scene: &mut Scene, who: &str, edit: &Edit, ctx: &mut Context) -> Played {
    let sheet = scene.sheet_mut(who)?;
    match edit {
        // Typing is saved at each keystroke, and so says nothing.
        Edit::Name { to } => sheet.name = to.to_string(),
        Edit::Player { to } => sheet.player = to.to_string(),
        Edit::Notes { to } => sheet.notes = to.to_string(),
        Edit::Fact { label, text } => sheet.set_fact(label, text),
        Edit::Item { place, line } => ctx.rules.reword(sheet.item_mut(*place)?, line),
        Edit::ItemMenu { place } => item_menu(game, scene, who, *place, ctx)?,
        Edit::GiveCoins { coin } => give_coins(game, scene, who, coin, ctx)?,
        Edit::PlaysAs { place, correction } => {
            items::correct(game, sheet.item_mut(*place)?, correction, ctx)?;
        }
        Edit::Overrule { name, to } => {
            overrule::set(game, sheet, name, to.is_given().then_some(to), ctx)?;
        }
        Edit::Release { name } => overrule::release(game, sheet, name, ctx)?,
        Edit::Score { name, to } => set(&mut sheet.scores, name, to, ctx)?,
        Edit::Counter { name, to } => set(&mut sheet.counters, name, to, ctx)?,
        Edit::Mark { place, name, to } => {
            let item = sheet.item_mut(*place)?;
            ctx.say(&format!("{}:", item.name()));
            set(&mut item.marks, name, to, ctx)?;
        }
        Edit::ClearMark { place, name } => {
            let item = sheet.item_mut(*place)?;
            item.marks.remove(name);
            ctx.say(&format!("{}: {name} cleared.", item.name()));
        }
        Edit::Max { name, to } => set_max(game, sheet, name, to, ctx)?,
        Edit::AddItem { list, line } => items::add(game, sheet, list, typed_text(line)?, "", ctx)?,
        Edit::AddAs { list, line, correction } => {
            let correction = match correction.as_str() {
                "" => &items::ask_entry(Item::new(line).name(), list, ctx)?,
                given => given,
            };
            items::add(game, sheet, list, typed_text(line)?, correction, ctx)?;
        }
        Edit::DropItem { place } => drop_item(sheet, *place, ctx)?,
        Edit::AddCounter { name } => {
            sheet.counters.add(typed_text(name)?, 0);
            ctx.say(&format!("Now counting {}.", name.trim()));
        }
        Edit::DropCounter { name } => {
            sheet.counters.remove(name);
            ctx.say(&format!("No longer counting {name}."));
        }
        Edit::AddFact { line } => add_fact(sheet, typed_text(line)?, ctx)?,
        Edit::DropFact { label } => {
            sheet.remove_fact(label);
            ctx.say(&format!("Removed {label}."));
        }
        Edit::Done => {
            let before = sheet.items.len();
            sheet.items.retain(|item| !item.line.trim().is_empty());
            if sheet.items.len() < before {
                let emptied = (before - sheet.items.len()) as i64;
                ctx.say(&format!("Removed {}.", count(emptied, "emptied item")));
            }
            ctx.entry.go = Some(format!("sheet/{}", sheet.id));
        }
        Edit::AddCondition { name } => add_condition(sheet, name, ctx)?,
        Edit::TypeCondition { name } => add_condition(sheet, name, ctx)?,
        Edit::AskCondition => add_condition(sheet, &ctx.text("Which condition?", "")?, ctx)?,
        Edit::DropCondition { name } => {
            sheet.set_condition(name, false);
            ctx.say(&format!("No longer {name}."));
        }
        Edit::Reroll { part } | Edit::Pick { part } => {
            game.roll_part(sheet, part, ctx)?;
            ctx.say(&format!("{part}: {}", shown_part(sheet, part)));
        }
        Edit::Swap => swap(&game.abilities(), sheet, ctx)?,
    }
    Ok(())
}

fn set_max(game: &dyn Game, sheet: &mut Sheet, name: &str, to: &str, ctx: &mut Context) -> Played {
    let derived = format!("Max {name}");
    if game.derived(sheet, ctx.rules).iter().any(|(known, _)| *known == derived) {
        return overrule::set(game, sheet, &derived, Some(to), ctx);
    }
    let (before, max) = (sheet.scores.max(name), typed_number(to)?);
    // A full score stays full.
    let now = sheet.scores.get(name);
    sheet.scores.set(name, if now == before { max } else { now.min(max) });
    sheet.scores.set_max(name, max);
    ctx.say(&format!("Maximum {name} {before} to {max}."));
    Ok(())
}

fn add_fact(sheet: &mut Sheet, line: &str, ctx: &mut Context) -> Played {
    let (label, text) = line.split_once(':').unwrap_or((line, ""));
    let label = label.trim();
    if label.is_empty() {
        return refuse("Put the detail's name before the colon, as in “Eyes: one”.");
    }
    if !sheet.fact(label).is_empty() {
        return refuse(&format!("The sheet already has “{label}”. Change it above."));
    }
    sheet.set_fact(label, text.trim());
    ctx.say(&format!("Added {label}."));
    Ok(())
}

fn add_condition(sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played {
    sheet.set_condition(typed_text(name)?, true);
    ctx.say(&format!("Now {}.", name.trim()));
    Ok(())
}

fn shown_part(sheet: &Sheet, label: &str) -> String {
    let shown = super::kit::part(sheet, label).shown;
    if shown.is_empty() { "changed".to_owned() } else { shown }
}

fn set(scores: &mut Scores, name: &str, typed: &str, ctx: &mut Context) -> Played {
    let (before, after) = (scores.get(name), typed_number(typed)?);
    scores.set(name, after);
    ctx.say(&format!("{name} {before} to {after}."));
    Ok(())
}

fn swap(abilities: &[String], sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let mut left: Vec<&String> = abilities.iter().collect();
    let mut pick = |prompt| -> Played<&String> {
        let options = left.iter().map(|name| format!("{name} {}", sheet.scores.max(name)));
        let place = ctx.choose_from(prompt, options.collect())?;
        Ok(left.remove(place))
    };
    let (one, other) = (pick("Swap which ability?")?, pick("With which?")?);
    let before = sheet.scores.clone();
    for score in &mut sheet.scores.0 {
        let source = [(one, other), (other, one)].into_iter().find(|(to, _)| **to == score.name);
        if let Some(source) = source.and_then(|(_, from)| before.find(from)) {
            (score.now, score.max) = (source.now, source.max);
        }
    }
    ctx.say(&format!("Swapped {one} and {other}."));
    Ok(())
}

fn drop_item(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    ctx.say(&format!("Removed {}.", sheet.take_item(place)?.name()));
    Ok(())
}

/// Who can be handed something: the party and its stash, in the giver's campaign and game.
pub fn receivers<'a>(scene: &'a Scene, giver: &Sheet) -> Vec<&'a Sheet> {
    let friend =
        |sheet: &&Sheet| matches!(sheet.kind, Kind::Character | Kind::Group) && !sheet.is_foe();
    let others = scene.sheets.iter().filter(friend);
    others.filter(|sheet| sheet.id != giver.id && sheet.game == giver.game).collect()
}

fn item_menu(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    place: usize,
    ctx: &mut Context,
) -> Played {
    let giver = scene.sheet(who)?;
    let item = giver.item(place)?;
    let takers = if item.list.is_empty() { receivers(scene, giver) } else { Vec::new() };
    let mut options = vec!["Change the wording".to_owned(), "Remove".to_owned()];
    options.extend(takers.iter().map(|taker| format!("Give to {}", taker.name)));
    let corrections = items::corrections(item, ctx.rules);
    let first_correction = options.len();
    options.extend(corrections.iter().map(|&(label, _)| label.to_owned()));
    if item.list.is_empty() {
        ctx.explain(reading::explained(game, item, ctx.rules));
    }
    let choice = ctx.choose_from(item.prose(), options)?;
    if let Some((_, correction)) =
        choice.checked_sub(first_correction).and_then(|place| corrections.get(place))
    {
        items::correct(game, scene.sheet_mut(who)?.item_mut(place)?, correction, ctx)?;
    } else if let Some(taker) = choice.checked_sub(2).and_then(|place| takers.get(place)) {
        ctx.say(&format!("Gave {} to {}.", item.name(), taker.name));
        let taker = taker.id.clone();
        // It is no longer a part of anyone's generator, so a reroll leaves it be.
        let item = scene.sheet_mut(who)?.take_item(place)?.of_part("");
        let taker = scene.sheet_mut(&taker)?;
        taker.items.push(item);
        settle(game, taker, ctx);
    } else if choice == 1 {
        drop_item(scene.sheet_mut(who)?, place, ctx)?;
    } else {
        let line = ctx.text(item.name(), &item.line)?;
        ctx.say(&format!("{} is now {line}.", item.name()));
        ctx.rules.reword(scene.sheet_mut(who)?.item_mut(place)?, typed_text(&line)?);
    }
    Ok(())
}

fn give_coins(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    coin: &str,
    ctx: &mut Context,
) -> Played {
    let giver = scene.sheet(who)?;
    let takers = receivers(scene, giver);
    let names = takers.iter().map(|taker| taker.name.clone()).collect();
    let taker = takers.get(ctx.choose_from(&format!("Give {coin} to whom?"), names)?);
    let taker = taker.map(|taker| taker.id.clone()).unwrap_or_default();
    let held = giver.scores.get(coin);
    let coins = Coins::of(ctx.rules);
    let mixed = coins.purse() == Some(coin) && coins.is_mixed();
    let shown = |amount| if mixed { coins.show(amount) } else { format!("{amount} {coin}") };
    let amount = match mixed {
        true => coins.ask(&format!("How much of the {}?", shown(held)), ctx)?,
        false => ctx.sum(&format!("How many of the {}?", shown(held)), held)?,
    };
    if !(1..=held).contains(&amount) {
        let (held, amount) = (shown(held), if mixed { shown(amount) } else { amount.to_string() });
        return refuse(&format!("{} has {held}, and cannot give {amount}.", giver.name));
    }
    scene.sheet_mut(who)?.scores.add(coin, -amount);
    let taker = scene.sheet_mut(&taker)?;
    taker.scores.add(coin, amount);
    settle(game, taker, ctx);
    let (given, left) = (shown(amount), shown(held - amount));
    ctx.say(&format!("Gave {given} to {}, and has {left} left.", taker.name));
    Ok(())
}
