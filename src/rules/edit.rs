//! Changes by hand, which work on any sheet: the `edit.` verbs.

use super::kit::count;
use super::text::Coins;

use super::{
    Action, Context, Game, Item, Kind, Played, Scene, Scores, Sheet, items, overrule, reading,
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
    verb: &str,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    ctx.title(&scene.sheet(&action.who)?.name, "");
    match verb {
        "item-menu" => item_menu(game, scene, action, ctx)?,
        "give-coins" => give_coins(game, scene, action, ctx)?,
        _ => {
            let before = scene.sheet(&action.who)?.clone();
            change(game, scene.sheet_mut(&action.who)?, verb, action, ctx)?;
            follow_rename(scene, &before)?;
        }
    }
    game.settle(scene.sheet_mut(&action.who)?, ctx.rules);
    Ok(())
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

fn change(
    game: &dyn Game,
    sheet: &mut Sheet,
    verb: &str,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let (first, second) = (action.arg(0), action.arg(1));
    match verb {
        // Typing is saved at each keystroke, and so says nothing.
        "name" => first.clone_into(&mut sheet.name),
        "player" => first.clone_into(&mut sheet.player),
        "notes" => first.clone_into(&mut sheet.notes),
        "fact" => sheet.set_fact(first, second),
        "item" => ctx.rules.reword(sheet.item_mut(action.place(0))?, second),
        "plays-as" => items::correct(game, sheet.item_mut(action.place(0))?, second, ctx)?,
        "left" => items::set_left(sheet.item_mut(action.place(0))?, second, ctx)?,
        "overrule" => {
            overrule::set(game, sheet, first, action.args.get(1).map(String::as_str), ctx)?
        }
        "release" => overrule::release(game, sheet, first, ctx)?,
        "score" => set(&mut sheet.scores, first, second, ctx)?,
        "counter" => set(&mut sheet.counters, first, second, ctx)?,
        "mark" => {
            let item = sheet.item_mut(action.place(0))?;
            ctx.say(&format!("{}:", item.name()));
            set(&mut item.marks, second, action.arg(2), ctx)?;
        }
        "clear-mark" => {
            let item = sheet.item_mut(action.place(0))?;
            item.marks.remove(second);
            ctx.say(&format!("{}: {second} cleared.", item.name()));
        }
        "max"
            if let name = format!("Max {first}")
                && game.derived(sheet, ctx.rules).iter().any(|(known, _)| *known == name) =>
        {
            overrule::set(game, sheet, &name, Some(second), ctx)?;
        }
        "max" => {
            let (before, max) = (sheet.scores.max(first), typed_number(second)?);
            // A full score stays full.
            let now = sheet.scores.get(first);
            sheet.scores.set(first, if now == before { max } else { now.min(max) });
            sheet.scores.set_max(first, max);
            ctx.say(&format!("Maximum {first} {before} to {max}."));
        }
        "add-item" => items::add(game, sheet, first, typed_text(second)?, "", ctx)?,
        "add-as" => {
            let correction = match action.arg(2) {
                "" => &items::ask_entry(Item::new(second).name(), first, ctx)?,
                given => given,
            };
            items::add(game, sheet, first, typed_text(second)?, correction, ctx)?;
        }
        "drop-item" => drop_item(sheet, action.place(0), ctx)?,
        "add-counter" => {
            sheet.counters.add(typed_text(first)?, 0);
            ctx.say(&format!("Now counting {}.", first.trim()));
        }
        "drop-counter" => {
            sheet.counters.remove(first);
            ctx.say(&format!("No longer counting {first}."));
        }
        "add-fact" => {
            let (label, text) = typed_text(first)?.split_once(':').unwrap_or((first, ""));
            if label.trim().is_empty() {
                return refuse("Put the detail's name before the colon, as in “Eyes: one”.");
            }
            if !sheet.fact(label.trim()).is_empty() {
                return refuse(&format!(
                    "The sheet already has “{}”. Change it above.",
                    label.trim()
                ));
            }
            sheet.set_fact(label.trim(), text.trim());
            ctx.say(&format!("Added {}.", label.trim()));
        }
        "drop-fact" => {
            sheet.remove_fact(first);
            ctx.say(&format!("Removed {first}."));
        }
        "done" => {
            let before = sheet.items.len();
            sheet.items.retain(|item| !item.line.trim().is_empty());
            if sheet.items.len() < before {
                let emptied = (before - sheet.items.len()) as i64;
                ctx.say(&format!("Removed {}.", count(emptied, "emptied item")));
            }
            ctx.entry.go = Some(format!("sheet/{}", sheet.id));
        }
        "add-condition" | "ask-condition" => {
            let typed =
                if verb == "ask-condition" { &ctx.text("Which condition?", "")? } else { first };
            sheet.set_condition(typed_text(typed)?, true);
            ctx.say(&format!("Now {}.", typed.trim()));
        }
        "drop-condition" => {
            sheet.set_condition(first, false);
            ctx.say(&format!("No longer {first}."));
        }
        "reroll" | "pick" => {
            game.roll_part(sheet, first, ctx)?;
            ctx.say(&format!("{first}: {}", shown_part(sheet, first)));
        }
        "swap" => swap(&game.abilities(), sheet, ctx)?,
        _ => action.unknown()?,
    }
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

fn item_menu(game: &dyn Game, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let (giver, place) = (scene.sheet(&action.who)?, action.place(0));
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
        items::correct(game, scene.sheet_mut(&action.who)?.item_mut(place)?, correction, ctx)?;
    } else if let Some(taker) = choice.checked_sub(2).and_then(|place| takers.get(place)) {
        ctx.say(&format!("Gave {} to {}.", item.name(), taker.name));
        let taker = taker.id.clone();
        // It is no longer a part of anyone's generator, so a reroll leaves it be.
        let item = scene.sheet_mut(&action.who)?.take_item(place)?.of_part("");
        let taker = scene.sheet_mut(&taker)?;
        taker.items.push(item);
        game.settle(taker, ctx.rules);
    } else if choice == 1 {
        drop_item(scene.sheet_mut(&action.who)?, place, ctx)?;
    } else {
        let line = ctx.text(item.name(), &item.line)?;
        ctx.say(&format!("{} is now {line}.", item.name()));
        ctx.rules.reword(scene.sheet_mut(&action.who)?.item_mut(place)?, typed_text(&line)?);
    }
    Ok(())
}

fn give_coins(game: &dyn Game, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let (giver, coin) = (scene.sheet(&action.who)?, action.arg(0));
    let takers = receivers(scene, giver);
    let names = takers.iter().map(|taker| taker.name.clone()).collect();
    let taker = takers.get(ctx.choose_from(&format!("Give {coin} to whom?"), names)?);
    let taker = taker.map(|taker| taker.id.clone()).unwrap_or_default();
    let held = giver.scores.get(coin);
    let coins = Coins::of(ctx.rules);
    let mixed = coins.purse() == Some(coin) && coins.is_mixed(held);
    let shown = |amount| if mixed { coins.show(amount) } else { format!("{amount} {coin}") };
    let amount = match mixed {
        true => coins.ask(&format!("How much of the {}?", shown(held)), ctx)?,
        false => ctx.sum(&format!("How many of the {}?", shown(held)), held)?,
    };
    if !(1..=held).contains(&amount) {
        let (held, amount) = (shown(held), if mixed { shown(amount) } else { amount.to_string() });
        return refuse(&format!("{} has {held}, and cannot give {amount}.", giver.name));
    }
    scene.sheet_mut(&action.who)?.scores.add(coin, -amount);
    let taker = scene.sheet_mut(&taker)?;
    taker.scores.add(coin, amount);
    game.settle(taker, ctx.rules);
    let (given, left) = (shown(amount), shown(held - amount));
    ctx.say(&format!("Gave {given} to {}, and has {left} left.", taker.name));
    Ok(())
}
