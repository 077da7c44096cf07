//! The pieces of sheet and fight that both games share.

use super::combat::{self, USUAL};
use super::gear;
use super::roll::{self, ADVANTAGE, CALL, DISADVANTAGE, DOOM, Purpose, REPEAT, Stance, Test};
use super::{ABILITIES, COINS, DAMAGE, Engine, HP, TOP_LEVEL, has_fallen, is_down, level};
use crate::mechanics::inventory;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, fold, group, pairs, primary, row, section, select, stack, stat, tiles, warning,
};
use crate::rules::{
    Action, Context, Glance, Item, Kind, Layout, Look, Sheet, Tone, View, Widget, chance, chances,
    kit,
};

/// The marks that are stamped on an item's row.
const STAMPS: [&str; 4] = ["Barred", "Memorised", "Allied", "Riddle of steel"];

const PLAIN: &str = "Plain";

/// The chance of passing a test as the buttons now stand.
fn chance_of(
    engine: &dyn Engine,
    hero: &Sheet,
    action: &Action,
    view: View,
    ability: &str,
    purpose: Purpose,
) -> String {
    let rule = |ctx: &mut Context| {
        let test = Test::new(ability, purpose);
        Ok(test.roll(engine, &mut hero.clone(), Stance::of(action), ctx)?.passed())
    };
    kit::percent(chance(view.rules, &rule))
}

/// Abilities, HP beside `companion`, and the buttons that shape the next roll.
pub fn vitals(engine: &dyn Engine, hero: &Sheet, companion: Widget, view: View) -> Widget {
    let ability = |name: &str| {
        let action = Stance::action(view, hero, "test").with(name);
        kit::score(hero, name)
            .note(&chance_of(engine, hero, &action, view, name, Purpose::Plain))
            .tap(action)
    };
    let fallen = engine.terms().fallen;
    stack(vec![
        tiles(ABILITIES.map(ability).into()),
        pairs(vec![kit::track(hero, HP), companion]),
        by_hand(hero),
        primary(&format!("{fallen}: roll once safe"), Action::by(hero, "fallen"))
            .when(has_fallen(hero)),
        stance(hero, view),
    ])
}

/// Marks the numbers that are overruled. Tapping one offers to change or release it.
fn by_hand(hero: &Sheet) -> Widget {
    let marked = hero.overruled.0.iter().map(|score| {
        let action = Action::by(hero, "edit.overrule").with(&score.name);
        row(&format!("{} {}", score.name, score.now), "").tag("set by hand").tap(action)
    });
    stack(marked.collect())
}

fn stance(hero: &Sheet, view: View) -> Widget {
    let doom = hero.scores.get(DOOM) > 0;
    pairs(vec![
        kit::toggle(view, ADVANTAGE, "edge", ADVANTAGE),
        kit::toggle(view, DISADVANTAGE, "edge", DISADVANTAGE),
        kit::toggle(view, CALL, CALL, CALL).when(doom),
        kit::toggle(view, REPEAT, REPEAT, REPEAT).when(doom),
    ])
}

/// A kind of attack chosen for someone else does not carry over to one who lacks it.
fn chosen_twist(engine: &dyn Engine, hero: &Sheet, view: View) -> &'static str {
    let mut twists = engine.twists(hero, view.rules).into_iter();
    twists.find(|&twist| twist == view.draft("twist")).unwrap_or(PLAIN)
}

fn twist(engine: &dyn Engine, hero: &Sheet, view: View) -> Widget {
    let twists = [vec![PLAIN], engine.twists(hero, view.rules)].concat();
    let chosen = chosen_twist(engine, hero, view);
    select("Kind of attack", &twists, chosen, Action::draft("twist")).when(twists.len() > 1)
}

pub fn fight(engine: &dyn Engine, hero: &Sheet, view: View) -> Widget {
    let terms = engine.terms();
    let attack = |place: usize, weapon: Option<&Item>| {
        let action = Stance::twisted(view, hero, "attack", chosen_twist(engine, hero, view))
            .with(place)
            .with(&hero.id);
        let dice = engine.damage_dice(hero, weapon, view.rules);
        let note = format!("{}, {dice}", combat::attack_test(hero, weapon, view.rules).ability);
        primary("Attack", action)
            .note(&note)
            .spoken(&format!("Attack: {}", weapon.map_or("Unarmed", Item::name)))
    };
    let mut weapons = Vec::new();
    for (place, item) in
        hero.list("").into_iter().filter(|(_, item)| gear::is_weapon(item, view.rules))
    {
        weapons.push(
            item_row(hero, place, item, "", view)
                .and(attack(place, Some(item)).when(inventory::is_sound(item, view.rules))),
        );
    }
    weapons.push(row("Unarmed", "").and(attack(usize::MAX, None)));
    let mut moves = defences(engine, &[], &[hero], view);
    moves.push(
        button("Initiative", Stance::action(view, hero, "initiative")).note(terms.initiative),
    );
    let body = vec![
        stack(weapons),
        tiles(moves),
        twist(engine, hero, view),
        pairs(vec![
            kit::dial(view, &format!("Foe's {}", terms.rank), "foe", 0),
            button("Take damage", Action::by(hero, "hurt")),
        ]),
    ];
    section("Fight", "Attacks", body)
}

fn defences(engine: &dyn Engine, foes: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let Some(&first) = targets.first() else {
        return Vec::new();
    };
    let defence = |(label, ability): (&str, &str)| {
        let action =
            Stance::action(view, first, "defend").with(ability).with_ids(foes).with_ids(targets);
        let note = match foes {
            [] => chance_of(engine, first, &action, view, ability, Purpose::Defence),
            [foe] => prospects(engine, foe, first, &action, view),
            _ => String::new(),
        };
        let look = if foes.is_empty() { Look::Plain } else { Look::Primary };
        button(label, action).look(look).note(&joined(vec![ability.to_owned(), note], ", "))
    };
    engine.terms().defences.into_iter().zip(["STR", "DEX"]).map(defence).collect()
}

/// The chances that one blow goes the player's way, and that it drops its target.
/// Chains of dice are too many to try on every tap.
fn prospects(
    engine: &dyn Engine,
    attacker: &Sheet,
    target: &Sheet,
    action: &Action,
    view: View,
) -> String {
    let stance = Stance::of(action);
    let twisted = engine
        .twists(attacker, view.rules)
        .iter()
        .chain(&[CALL, REPEAT])
        .any(|twist| stance.has(twist));
    if twisted || engine.attacks(attacker, view.rules) > 1 {
        return String::new();
    }
    let rule = |ctx: &mut Context| {
        let mut scene = view.scene.only(&[attacker, target]);
        super::apply(engine, &mut scene, action, ctx)?;
        let dropped = is_down(scene.sheet(&target.id)?);
        Ok([ctx.entry.tone == Tone::Good, dropped])
    };
    let Some([good, drop]) = chances(view.rules, &rule) else {
        return String::new();
    };
    let word = if action.verb == "attack" { "hit" } else { "safe" };
    match drop.ways {
        0 => format!("{word} {}", good.percent()),
        _ => format!("{word} {}, drop {}", good.percent(), drop.percent()),
    }
}

pub fn clash(
    engine: &dyn Engine,
    attackers: &[&Sheet],
    targets: &[&Sheet],
    view: View,
) -> Vec<Widget> {
    let (heroes, foes): (Vec<&Sheet>, Vec<&Sheet>) =
        attackers.iter().partition(|sheet| sheet.kind != Kind::Foe);
    let (Some(&target), Some(&hero)) = (targets.first(), heroes.first().or(targets.first())) else {
        return Vec::new();
    };
    let chosen = match heroes.len() {
        1 => chosen_twist(engine, hero, view),
        _ => PLAIN,
    };
    let attack = |label: &str, weapon: &dyn std::fmt::Display| {
        let action = Stance::twisted(view, hero, "attack", chosen)
            .with(weapon)
            .with_ids(&heroes)
            .with_ids(targets);
        let note = if heroes.len() == 1 {
            prospects(engine, hero, target, &action, view)
        } else {
            String::new()
        };
        primary(label, action).note(&note)
    };
    let mut moves =
        if foes.is_empty() { Vec::new() } else { defences(engine, &foes, targets, view) };
    match heroes.len() {
        0 => {}
        1 => {
            moves.extend(
                gear::weapons(hero, view.rules)
                    .iter()
                    .map(|(place, item)| attack(item.name(), place)),
            );
            moves.push(attack("Unarmed", &usize::MAX));
        }
        _ => moves.push(attack("All attack", &USUAL)),
    }
    let twist = twist(engine, hero, view).when(heroes.len() == 1);
    vec![pairs(moves), fold("Advantage and more", vec![stance(hero, view), twist])]
}

/// An item with its state, and a button labelled `verb`, or `Use` if its line gives it one.
fn item_row(hero: &Sheet, place: usize, item: &Item, verb: &str, view: View) -> Widget {
    let using = Stance::action(view, hero, "use").with(place);
    let stamps = STAMPS.into_iter().filter(|stamp| item.marks.get(stamp) > 0);
    stamps.fold(inventory::row(hero, place, item, verb, using, view.rules), Widget::tag)
}

pub fn rows(hero: &Sheet, list: &str, verb: &str, view: View) -> Vec<Widget> {
    let items = hero.list(list).into_iter().filter(|(_, item)| !gear::is_weapon(item, view.rules));
    items.map(|(place, item)| item_row(hero, place, item, verb, view)).collect()
}

/// One of the sheet's lists under its own name, if it holds anything.
pub fn list(hero: &Sheet, name: &str, verb: &str, view: View) -> Widget {
    section(name, name, rows(hero, name, verb, view)).when(!hero.list(name).is_empty())
}

pub fn gear(hero: &Sheet, load: Widget, example: &str, view: View) -> Widget {
    let body = vec![
        load,
        stack(rows(hero, "", "", view)),
        pairs(vec![kit::track(hero, COINS), kit::tool(hero, "shop", "Shop")]),
        kit::add_item(hero, "", "Add an item", example),
    ];
    section("Gear", "Gear", body)
}

/// The sheet of a foe, or of the party together.
pub fn other(engine: &dyn Engine, sheet: &Sheet, more: Widget, view: View) -> Vec<Widget> {
    if sheet.kind != Kind::Foe {
        return vec![kit::track(sheet, COINS), kit::gear(sheet, "Stash")];
    }
    vec![
        kit::standing(sheet, engine.standing(sheet, view.rules)),
        pairs(vec![kit::score(sheet, engine.terms().rank), stat(DAMAGE, &sheet.fact(DAMAGE))]),
        pairs(vec![kit::track(sheet, HP), button("Take damage", Action::by(sheet, "hurt"))]),
        more,
        kit::details(sheet, &[DAMAGE]),
    ]
}

/// `role` and `line` describe a character. A foe's are read from its sheet.
pub fn glance(engine: &dyn Engine, sheet: &Sheet, role: String, line: String) -> Glance {
    let tracks = [HP, "AP"].into_iter().filter(|name| sheet.scores.max(name) > 0);
    // A fight shows only the first track, so armour points go in the line too.
    let armour = match sheet.scores.get("AP") {
        0 => String::new(),
        points => format!("AP {points}"),
    };
    let (role, line) = match sheet.kind {
        Kind::Character => {
            let scores = ABILITIES.map(|name| format!("{name}\u{a0}{}", sheet.scores.get(name)));
            (
                format!("Level {} {role}", level(sheet)),
                format!("{line}{armour}\n{}", scores.join(" ")),
            )
        }
        Kind::Foe => {
            let rank = format!("{} {}", engine.terms().rank, level(sheet));
            let damage = format!("damage\u{a0}{}", sheet.fact(DAMAGE));
            (rank.clone(), joined(vec![rank, armour, damage], " · "))
        }
        _ => return Glance::default(),
    };
    Glance { role, line, tracks: tracks.map(str::to_owned).collect() }
}

/// The referee's rolls and the party's rests, as labels and verbs, and a key for a foe of each level.
pub fn referee(
    engine: &dyn Engine,
    rolls: &[(&str, &str)],
    rests: [(&str, &str); 2],
) -> Vec<Widget> {
    let rank = engine.terms().rank;
    let foe = |level: i64| {
        let action = Action::new("referee.add-foes").with(1).with(format!("Foe: {rank} {level}"));
        button(&level.to_string(), action).spoken(&format!("Add a foe of {rank} {level}"))
    };
    let keys = group(Layout::Keys, (1..=TOP_LEVEL).map(foe).collect());
    let body = vec![
        tiles(rolls.iter().map(|(label, verb)| button(label, Action::new(verb))).collect()),
        pairs(rests.map(|(label, verb)| kit::party_rest(label, verb)).into()),
        fold(&format!("Add a foe by {rank}"), vec![keys]),
    ];
    vec![section("Referee’s rolls", "", body)]
}

pub fn doomed(hero: &Sheet) -> Widget {
    warning("Doomed: Disadvantage on tests and damage until a long rest.")
        .when(roll::is_doomed(hero))
}
