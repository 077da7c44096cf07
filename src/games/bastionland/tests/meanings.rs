//! What the books' lines mean in play. The fixtures hold each line as the first release wrote
//! it, which is how saved sheets still hold it, and then a tab and its meaning.

use super::*;
use crate::engine::odd::armour::Armour;
use crate::engine::odd::gear::Key;
use crate::engine::odd::marks::{ACTIVE, set_mark};
use crate::engine::odd::strike::Strike;
use crate::engine::odd::{items, quirks};
use crate::mechanics::testing::{control, flatten};
use crate::rules::{Context, Dice};

const KEYS: [(Key, &str); 12] = [
    (Key::Blast, "blast"),
    (Key::Bulky, "bulky"),
    (Key::Misfires, "misfires"),
    (Key::Reloads, "reloads"),
    (Key::Stalls, "stalls"),
    (Key::Misses, "misses"),
    (Key::Switched, "switched"),
    (Key::NeedsPower, "needs power"),
    (Key::NonLethal, "non-lethal"),
    (Key::Lingers, "lingers"),
    (Key::Flashes, "flashes"),
    (Key::OneUse, "one use"),
];

fn holding(lines: &[&str]) -> Sheet {
    Sheet { items: lines.iter().map(|line| Item::new(line)).collect(), ..Sheet::default() }
}

fn attack(table: &Playtest, line: &str) -> Vec<String> {
    let mut sheet = holding(&[line, "Superior black powder (+d6 bonus damage, one fight)"]);
    let strike = Strike::new(&sheet, 0, Default::default(), table.rules());
    let (gear, blow) = (&strike.gear, strike.blow());
    let reach = if gear.has(Key::Ranged) { "ranged" } else { "melee" };
    let mut said = vec![format!("{reach} {}", strike.label())];
    said.extend(gear.boost.iter().map(|(sides, when)| format!("+d{sides} {when}")));
    said.extend((gear.pierce > 0).then(|| format!("pierces {}", gear.pierce)));
    said.extend(gear.overheats.map(|heat| format!("overheats {heat}")));
    said.extend((!gear.prey.is_empty()).then(|| format!("only {}", gear.prey)));
    for kind in ["las", "explosions"] {
        let wearer = holding(&[&format!("Coat (Armour 1 against {kind})")]);
        let blow = crate::engine::odd::ward::Blow { pierce: 0, ..blow.clone() };
        said.extend((Armour::of(&wearer, table.rules()).against(&blow) > 0).then(|| kind.into()));
    }
    set_mark(&mut sheet.items[1], ACTIVE, true);
    let loaded = Strike::new(&sheet, 0, Default::default(), table.rules());
    said.extend((loaded.dice != strike.dice).then(|| "takes powder".to_owned()));
    said
}

fn item(table: &Playtest, line: &str) -> String {
    let (sheet, gear) = (holding(&[line]), gear(table, line));
    let mut said = if gear.is_weapon() { attack(table, line) } else { Vec::new() };
    let armour = Armour::of(&sheet, table.rules());
    said.extend((armour.always() > 0).then(|| format!("armour {}", armour.always())));
    said.push(armour.fine_print());
    said.extend(gear.wards.iter().any(|ward| ward.adds).then(|| "adds".to_owned()));
    said.extend(quirks::shield_in_use(&sheet, table.rules()).map(|_| "shield".to_owned()));
    said.extend(KEYS.iter().filter(|(key, _)| gear.has(*key)).map(|(_, name)| (*name).to_owned()));
    said.extend(gear.hp.map(|hp| format!("{hp} HP")));
    said.extend(gear.lends.map(|sides| format!("lends d{sides}")));
    said.extend(gear.venom.iter().map(|loss| format!("venom {} {}", loss.dice, loss.ability)));
    said.extend(gear.immune.iter().map(|ability| format!("immune {ability}")));
    let row = [items::row(
        &crate::engine::Hack::new("bare", ""),
        &sheet,
        0,
        &sheet.items[0],
        table.view(),
    )];
    for (_, action) in flatten(&row).into_iter().filter_map(control) {
        match action.verb.as_str() {
            "mark" => said.push(format!("can be {}", action.arg(1))),
            "hack-use" => said.push(format!("used: {}", used(table, line))),
            _ => {}
        }
    }
    said.retain(|part| !part.is_empty());
    if said.is_empty() { "gear".to_owned() } else { said.join(", ") }
}

/// What becomes of someone hurt who takes it, when every die shows its highest.
fn used(table: &Playtest, line: &str) -> String {
    let mut sheet = holding(&[line]);
    for score in ["STR", "DEX", "HP"] {
        sheet.scores.fill(score, 40);
        sheet.scores.set(score, 25);
    }
    let mut scene = table.scene.clone();
    let id = scene.add(sheet);
    let mut highest = Some;
    let mut ctx = Context::new(table.rules(), vec!["0".to_owned()], Dice::Thrown(&mut highest));
    crate::mechanics::play(
        &*table.game,
        &mut scene,
        &Action::new("item.use").of(&id).with(0),
        &mut ctx,
    )
    .unwrap();
    let sheet = scene.sheet(&id).unwrap();
    let mut said: Vec<String> =
        sheet.scores.0.iter().map(|score| format!("{} {}", score.name, score.now)).collect();
    said.extend(sheet.conditions.iter().cloned());
    said.join(" ")
}

fn foe(table: &Playtest, line: &str) -> String {
    let mut highest = Some;
    let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut highest));
    let foe = table.game.make_foe(line, &mut ctx).unwrap();
    let mut said: Vec<String> =
        foe.scores.0.iter().map(|score| format!("{} {}", score.name, score.now)).collect();
    said.extend(foe.items.iter().map(|held| item(table, &held.line)));
    said.retain(|part| part != "gear");
    said.join("; ").replace(", can be Stowed", "")
}

fn meaning(table: &Playtest, line: &str) -> String {
    match line.strip_prefix("Foe: ") {
        Some(line) => foe(table, line),
        None => item(table, line),
    }
}

#[track_caller]
fn holds(table: &Playtest, fixture: &str) {
    let mut changed = Vec::new();
    for (line, was) in fixture.lines().map(|row| row.split_once('\t').unwrap()) {
        let now = meaning(table, line);
        if now != was {
            changed.push(format!("{line}\n  was {was}\n  now {now}"));
        }
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn lines_as_hacks_and_players_worded_them_keep_their_meaning() {
    holds(&city(), include_str!("meanings/hacks.tsv"));
}

#[test]
fn the_citys_lines_keep_their_meaning() {
    holds(&city(), include_str!("meanings/city.tsv"));
}

#[test]
fn the_first_editions_lines_keep_their_meaning() {
    holds(&first(), include_str!("meanings/merchant-1e.tsv"));
}

#[test]
fn the_second_editions_lines_keep_their_meaning() {
    holds(&second(), include_str!("meanings/merchant-2e.tsv"));
}
