//! What each line that a released sheet may hold does in play.
//!
//! The fixtures hold `list | line | meaning`. Their lines are frozen as the first release wrote them.

use crate::mechanics::play;
use crate::mechanics::testing::{Playtest, flatten};
use crate::rules::widget::Piece;
use crate::rules::{Action, Asking, Context, Dice, Entry, Game, Item, Kind, Pause, Sheet};
use std::rc::Rc;

const ABILITIES: [&str; 6] = ["STR", "DEX", "CON", "INT", "WIS", "CHA"];
const CLASSES: [&str; 4] = ["Warrior", "Thief", "Cleric", "Conjurer"];

/// A wounded hero of level 3, with every ability 12 and only this item, facing one foe.
fn table_with(game: &Rc<dyn Game>, class: &str, item: Item) -> Playtest {
    let mut table = Playtest::new(game.clone());
    let mut hero = Sheet { name: "Hero".to_owned(), ..Sheet::new(game.card().id, Kind::Character) };
    ABILITIES.iter().for_each(|ability| hero.scores.set(ability, 12));
    hero.scores.set("Level", 3);
    hero.scores.set("Coins", 100);
    hero.scores.fill("HP", 50);
    hero.scores.set("HP", 20);
    match class {
        "" => hero.scores.fill("Doom", 6),
        _ => hero.set_fact("Class", class),
    }
    hero.items.push(item);
    game.settle(&mut hero, table.rules());
    table.scene.add(hero);
    let rank = if class.is_empty() { "Level 1" } else { "HD 1, AP 0" };
    table.foe(&format!("Foe: {rank}, HP 50"), "");
    table
}

/// Plays an action with every die showing `face`. It goes ahead if asked, and takes each first choice.
pub fn played(table: &mut Playtest, action: &Action, face: u32) -> Entry {
    let mut answers = Vec::new();
    loop {
        let (mut scene, mut throw) = (table.scene.clone(), |sides: u32| Some(sides.min(face)));
        let mut ctx = Context::new(table.rules(), answers, Dice::Thrown(&mut throw));
        let Err(pause) = play(&*table.game, &mut scene, action, &mut ctx) else {
            let entry = ctx.entry;
            table.scene = scene;
            return entry;
        };
        let Pause::Ask(question) = *pause else { panic!("{pause:?}") };
        answers = ctx.answers;
        answers.push(match question.asking {
            Asking::One(options) | Asking::Many(options, _) => {
                options.iter().position(|option| option == "Yes").unwrap_or(0).to_string()
            }
            _ => "4".to_owned(),
        });
    }
}

/// Everything that differs between two tables.
fn changes(before: &Playtest, after: &Playtest) -> String {
    let mut changes = Vec::new();
    for (was, now) in before.scene.sheets.iter().zip(&after.scene.sheets) {
        for score in &now.scores.0 {
            let change = score.now - was.scores.get(&score.name);
            changes
                .extend((change != 0).then(|| format!("{} {} {change:+}", now.name, score.name)));
        }
        changes.extend(now.conditions.iter().map(|condition| format!("{} {condition}", now.name)));
        let gained = now.items.iter().skip(was.items.len());
        changes.extend(gained.map(|item| format!("{} gains {}", now.name, item.name())));
    }
    let timers = after.scene.timers.iter();
    changes.extend(timers.map(|timer| format!("timer {} {}s", timer.left, timer.span.word())));
    changes.join(", ")
}

fn item_meaning(game: &Rc<dyn Game>, class: &str, item: &Item) -> String {
    let fresh = |class| table_with(game, class, item.clone());
    let table = fresh(class);
    let (hero, foe) = (&table.scene.sheets[0], &table.scene.sheets[1]);
    let glance = game.glance(hero, table.view()).line;
    let armour = glance.lines().next().unwrap_or_default().trim_start_matches("Doom Ud6, ");
    let mut meaning = vec![armour.replace("Armour 0", "")];
    let page = table.page(&hero.id);
    let row = flatten(&page).into_iter().find_map(|widget| match widget.piece() {
        Piece::Row(row) if row.title == item.name() => Some(row),
        _ => None,
    });
    let row = row.unwrap_or_else(|| panic!("{} is not on the sheet", item.line));
    let count = table.rules().read(item).value.count;
    meaning.extend(count.map(|count| format!("{count} left")));
    meaning.extend(row.tags.iter().filter(|tag| tag.ends_with(" left")).cloned());
    let mut attack = None;
    for control in flatten(&row.controls) {
        let Piece::Button(button) = control.piece() else { continue };
        let (mut after, mut action) = (fresh(class), button.action.clone());
        match action.verb.as_str() {
            "attack" => {
                attack = Some(action.clone());
                action.args[4].clone_from(&foe.id);
                meaning.push(button.note.clone());
            }
            "hack-strike" => {
                attack = Some(action.clone());
                action.args[1].clone_from(&foe.id);
                meaning.push(button.note.clone());
            }
            "use" | "hack-use" => {}
            _ => continue,
        }
        played(&mut after, &action, 3);
        meaning.push(format!("{}: {}", button.label, changes(&table, &after)).trim().to_owned());
    }
    let barred = CLASSES.into_iter().filter(|_| !class.is_empty()).filter(|class| {
        let mut table = fresh(class);
        let blow = attack.as_ref().map(|attack| played(&mut table, attack, 3).working(false));
        blow.is_some_and(|blow| blow.contains("Not a class weapon"))
            || table.text(&hero.id).contains("not for your class")
    });
    meaning.extend(barred.map(|class| format!("no {class}")));
    meaning.retain(|part| !part.is_empty());
    meaning.join("; ")
}

fn foe_meaning(game: &Rc<dyn Game>, line: &str) -> String {
    let mut table = Playtest::new(game.clone());
    played(&mut table, &Action::new("referee.add-foes").with(1).with(line), 3);
    let foe = &table.scene.sheets[0];
    let scores = foe.scores.0.iter().map(|score| format!("{} {}, ", score.name, score.now));
    format!("{}damage {}", scores.collect::<String>(), foe.fact("Damage"))
}

pub fn check(game: Rc<dyn Game>, class: &str, fixture: &str) {
    let mut changed = Vec::new();
    for row in fixture.lines() {
        let [list, line, _] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("not three columns: {row}")
        };
        let meaning = match list {
            "Foes" => foe_meaning(&game, line),
            "Gear" => item_meaning(&game, class, &Item::new(line)),
            _ => item_meaning(&game, class, &Item::new(line).listed(list)),
        };
        let now = format!("{list} | {line} | {meaning}").trim_end().to_owned();
        changed.extend((now != row).then_some(now));
    }
    assert!(changed.is_empty(), "these lines now mean:\n{}", changed.join("\n"));
}
