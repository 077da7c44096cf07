//! What the book's lines mean, held to `meanings.tsv`. Its lines are as the first release wrote
//! them on sheets, so it also proves that saved characters keep their meaning.

use super::super::{SAVES, checks, class, foes, gear};
use super::*;
use crate::content::capitalised;
use crate::mechanics::play;
use crate::rules::{Context, Dice};

const QUALITIES: &str =
    "Melee Missile Brace Charge Two-handed Splash poison paralysis petrification";

fn attack(weapon: &gear::Weapon, table: &Playtest) -> String {
    let qualities: Vec<&str> =
        QUALITIES.split(' ').filter(|word| weapon.is(&capitalised(word))).collect();
    let reach = weapon.reach(table.rules()).map(|reach| format!(" reach {reach}"));
    let instead = if weapon.instead { " instead" } else { "" };
    let (count, dice, magic) = (weapon.count, &weapon.dice, weapon.magic);
    format!("{count} × {dice} {magic:+} {qualities:?}{}{instead}", reach.unwrap_or_default())
}

fn item(line: &str) -> String {
    let mut table = table();
    let heroes = class::CLASSES.map(|class| hero(&mut table, class, class, 1, &[line]));
    let barred = heroes.iter().filter(|id| table.text(id).contains("Not for this class"));
    let barred: Vec<&str> = barred.map(|id| table.sheet(id).name.as_str()).collect();
    let (sheet, rules) = (table.sheet(&heroes[0]), table.rules());
    let weapon = gear::weapon(sheet, 0, rules).map_or("no attack".into(), |it| attack(&it, &table));
    let (ac, feet) = gear::armour(sheet, rules);
    format!("{weapon}; AC {ac}; move {feet}; barred {barred:?}")
}

/// An attack as it stands on a saved monster.
fn natural(line: &str) -> String {
    let mut table = table();
    let id = hero(&mut table, "Beast", "", 1, &[line]);
    set(&mut table, &id, "HD", 1);
    attack(&gear::weapon(table.sheet(&id), 0, table.rules()).unwrap(), &table)
}

fn foe(line: &str) -> String {
    let mut table = table();
    let id = table.foe(&format!("{line}, HP 9"), "");
    let sheet = table.sheet(&id);
    let names = ["AC", class::ATTACK, "Morale", "XP"].into_iter().chain(SAVES);
    let scores: Vec<i64> = names.map(|name| sheet.scores.get(name)).collect();
    let attacks = gear::weapons(sheet, table.rules());
    let attacks: Vec<String> = attacks.iter().map(|weapon| attack(weapon, &table)).collect();
    format!(
        "HD {} {} {scores:?}; {}",
        foes::hit_dice(sheet),
        sheet.fact("Type"),
        attacks.join("; ")
    )
}

fn skill(line: &str) -> String {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Thief", 4, &[]);
    set(&mut table, &id, "DEX", 16);
    checks::shown(checks::chance(table.sheet(&id), &Item::new(line), table.rules()).unwrap())
}

/// Cast at level 7 on a hurt bandit, with a 2 on every die and the first of any choice.
fn spell(class: &str, line: &str) -> String {
    let mut table = table();
    let id = hero(&mut table, "Ann", class, 7, &[]);
    table.sheet_mut(&id).items.push(Item::new(line).listed("spells"));
    let bandit = listed(&mut table, "Bandit", 50);
    set(&mut table, &bandit, "HP", 30);
    let cast = table.by(&id, "cast").with(0).with(&bandit);
    let mut answers = Vec::new();
    let scene = loop {
        let (mut scene, mut twos) = (table.scene.clone(), |_| Some(2));
        let mut ctx = Context::new(table.rules(), answers, Dice::Thrown(&mut twos));
        match play(&*table.game, &mut scene, &cast, &mut ctx).map_err(|pause| *pause) {
            Ok(()) => break scene,
            Err(Pause::Refused(why)) => panic!("{line}: {why}"),
            Err(Pause::Ask(_)) => answers = [ctx.answers, vec!["0".to_owned()]].concat(),
        }
    };
    let timers = scene.timers.iter().map(|timer| format!("{} {}", timer.left, timer.span.word()));
    let (caster, target) = (scene.sheet(&id).unwrap(), scene.sheet(&bandit).unwrap());
    format!(
        "HP {:+}; target {:?}; caster {:?}; timers {:?}",
        target.scores.get("HP") - 30,
        target.conditions,
        caster.conditions,
        timers.collect::<Vec<_>>()
    )
}

#[test]
fn every_line_of_the_book_keeps_its_meaning() {
    let mut changed = Vec::new();
    for row in include_str!("meanings.tsv").lines() {
        let [kind, line, recorded] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("not three cells: {row}");
        };
        let meaning = match kind {
            "item" => item(line),
            "attack" => natural(line),
            "foe" => foe(line),
            "skill" => skill(line),
            class => spell(class, line),
        };
        let meaning = meaning.replace('"', "");
        if meaning != recorded {
            changed.push(format!("{kind}\t{line}\t{meaning}"));
        }
    }
    assert!(changed.is_empty(), "these now mean:\n{}\n", changed.join("\n"));
}
