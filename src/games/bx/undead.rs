//! Turning the undead, and commanding them.

use super::verbs::Play;
use super::{class, wounds};
use crate::content::same_name;
use crate::mechanics::aim;
use crate::rules::{
    Context, Kind, Played, Rulebook, Scene, Sheet, Span, Timer, Verb, View, kit, leading, refuse,
};

const TABLE: &str = "Turning undead";
/// The fact that ties a commanded creature to the timer of that name.
const BOND: &str = "Obeys";
pub const DEITY: &str = "Deity commands undead";

pub fn can_turn(sheet: &Sheet) -> bool {
    !class::is_monster(sheet) && class::of(sheet) == "Cleric"
}

pub fn is_undead(sheet: &Sheet) -> bool {
    same_name(sheet.fact("Type"), "undead") && !sheet.is("Dead")
}

pub fn is_neutral(sheet: &Sheet) -> bool {
    same_name(sheet.fact("Alignment"), "Neutral")
}

fn commands(cleric: &Sheet, rules: Rulebook) -> bool {
    let chaotic = same_name(cleric.fact("Alignment"), "Chaotic");
    rules.on("command-undead")
        && (chaotic || (is_neutral(cleric) && class::switched(cleric, DEITY)))
}

pub fn label(cleric: &Sheet, rules: Rulebook) -> &'static str {
    if commands(cleric, rules) { "Command undead" } else { "Turn undead" }
}

/// The undead foes that a cleric has yet to deal with.
pub fn at_large<'a>(cleric: &Sheet, view: View<'a>) -> Vec<&'a Sheet> {
    let tamed = |foe: &Sheet| foe.is("Commanded") && commands(cleric, view.rules);
    let mut foes = view.scene.all(Kind::Foe);
    foes.retain(|foe| is_undead(foe) && !wounds::is_down(foe) && !tamed(foe));
    foes
}

/// The turning table's column. Above 9 HD there is none.
fn column(undead: &Sheet) -> String {
    match class::level(undead) {
        2 if undead.scores.get("Specials") > 0 => "2*".to_owned(),
        7..=9 => "7-9".to_owned(),
        dice => dice.to_string(),
    }
}

/// Whether the attempt works on one kind and, if so, whether it is a D. One roll serves for all.
fn attempt(
    level: i64,
    column: &str,
    rolled: &mut Option<i64>,
    ctx: &mut Context,
) -> Played<Option<bool>> {
    let entry = ctx.rules.cell(TABLE, level, column);
    let Some(needed) = leading(entry) else {
        return Ok(["T", "D"].contains(&entry).then_some(entry == "D"));
    };
    let total = match *rolled {
        Some(total) => total,
        None => ctx.roll("2d6", "turning")?,
    };
    *rolled = Some(total);
    Ok((total >= needed).then_some(false))
}

/// Those affected, each with whether by a D. With no targets, one nameless result stands for all.
fn affected(level: i64, targets: &[&Sheet], ctx: &mut Context) -> Played<Vec<(String, bool)>> {
    let mut kinds: Vec<(&str, i64, String)> = Vec::new();
    for target in targets {
        let (dice, column) = (class::level(target), column(target));
        let place = kinds.partition_point(|other| (other.1, &other.2) <= (dice, &column));
        kinds.insert(place, (&target.id, dice, column));
    }
    if kinds.is_empty() {
        let header = ctx.rules.grid(TABLE).first().and_then(|header| header.get(1..));
        let header = header.unwrap_or_default();
        let place = ctx.choose_from("How many Hit Dice has each?", header.to_vec())?;
        kinds.extend(header.get(place).map(|column| ("", 0, column.clone())));
    }
    let (mut rolled, mut left, mut affected) = (None, 0, Vec::new());
    for (id, dice, column) in kinds {
        let result = attempt(level, &column, &mut rolled, ctx)?;
        let entry = ctx.rules.cell(TABLE, level, &column);
        let needs = match entry {
            "" | "-" => "has no effect",
            "T" | "D" => &format!("has a {entry}"),
            _ => &format!("needs {entry}"),
        };
        ctx.say_once(&format!("Against {column} HD, level {level} {needs}."));
        let Some(strong) = result else { continue };
        if affected.is_empty() {
            left = ctx.roll("2d6", "Hit Dice")?;
            ctx.say(&format!("Up to {left} HD are affected."));
        } else if dice > left {
            break;
        }
        left -= dice;
        affected.push((id.to_owned(), strong));
    }
    Ok(affected)
}

pub fn turn(scene: &mut Scene, who: &str, marked: &[&str], ctx: &mut Context) -> Played {
    let cleric = scene.sheet(who)?.clone();
    let (level, commanding) = (class::level(&cleric), commands(&cleric, ctx.rules));
    let rule = if commanding { "Commanding undead" } else { TABLE };
    ctx.title_for(&cleric, label(&cleric, ctx.rules), rule);

    let targets = scene.sheets.iter().filter(|sheet| marked.contains(&sheet.id.as_str()));
    let targets: Vec<&Sheet> = targets.filter(|sheet| is_undead(sheet)).collect();
    if targets.is_empty() && !marked.is_empty() {
        return refuse("None of those is undead. A foe's type can be set on its sheet.");
    }
    let affected = affected(level, &targets, ctx)?;
    let reached: Vec<&str> = affected.iter().map(|(id, _)| id.as_str()).collect();
    aim::say_spared(scene, marked, &reached, ctx)?;
    ctx.judge(false, "", "No effect");
    for (strong, span, fate) in [(false, Span::Turn, "Turned"), (true, Span::Day, "Destroyed")] {
        let ids = affected.iter().filter(|(_, by_d)| *by_d == strong);
        let ids: Vec<&String> = ids.map(|(id, _)| id).collect();
        if ids.is_empty() {
            continue;
        }
        let bond = commanding.then(|| start_timer(scene, &cleric, span));
        let mut names = Vec::new();
        for id in ids {
            let Ok(undead) = scene.sheet_mut(id) else {
                continue;
            };
            let broken = undead.fact(BOND).to_owned();
            names.push(undead.name.clone());
            free(undead, !commanding && !strong);
            match &bond {
                Some(bond) => {
                    undead.set_fact(BOND, bond);
                    undead.set_condition("Commanded", true);
                }
                None if strong => wounds::kill(undead),
                None => {}
            }
            if !broken.is_empty() && !scene.sheets.iter().any(|sheet| sheet.fact(BOND) == broken) {
                scene.timers.retain(|timer| timer.name != broken);
                ctx.say(&format!("{broken} is broken."));
            }
        }
        let obey = format!("Commanded for {}", kit::count(level, span.word()));
        let fate = if commanding { &obey } else { fate };
        ctx.judge(true, fate, "");
        if !names.is_empty() {
            ctx.say(&format!("{fate}: {}.", names.join(", ")));
        }
    }
    Ok(())
}

/// Starts a countdown under a name that no other has, and gives that name.
fn start_timer(scene: &mut Scene, cleric: &Sheet, span: Span) -> String {
    let mut name = format!("{}'s command", cleric.name);
    let mut nth = 1;
    while scene.timers.iter().any(|timer| timer.name == name) {
        nth += 1;
        name = format!("{}'s command {nth}", cleric.name);
    }
    let then = Some(Play::Release { bond: name.clone() }.action());
    scene.timers.push(Timer { name: name.clone(), left: class::level(cleric) as i32, span, then });
    name
}

fn free(undead: &mut Sheet, flees: bool) {
    undead.remove_fact(BOND);
    undead.set_condition("Commanded", false);
    undead.set_condition("Fled", flees);
}

/// Control runs out, and those who were under it flee.
pub fn release(scene: &mut Scene, bond: &str, ctx: &mut Context) -> Played {
    for sheet in &mut scene.sheets {
        if sheet.fact(BOND) == bond && sheet.is("Commanded") && !sheet.is("Dead") {
            free(sheet, true);
            ctx.say(&format!("{} flees.", sheet.name));
        }
    }
    let deserts =
        |sheet: &Sheet| sheet.kind == Kind::Character && is_undead(sheet) && sheet.is("Fled");
    scene.sheets.retain(|sheet| !deserts(sheet));
    Ok(())
}

/// Commanded undead outlast the fight, by joining the party.
pub fn follow_party(scene: &mut Scene, ctx: &mut Context) {
    let foes = scene.all(Kind::Foe).into_iter();
    let servants = foes.filter(|foe| foe.is("Commanded") && !wounds::is_down(foe));
    for servant in servants.cloned().collect::<Vec<_>>() {
        ctx.say(&format!("{} follows the party.", servant.name));
        scene.add(Sheet { kind: Kind::Character, ..servant });
    }
}
