//! The sheets of characters, foes and the band.

use super::clash::{self, chance_of};
use super::growth::{self, STORIES};
use super::make::ORIGIN;
use super::pacts::{DEMONS, FAERIE, POINTS, SPIRITS};
use super::roll::{self, DOOM, Purpose, Stance, doom_die};
use super::strike::{self, RESISTANT, VULNERABLE};
use super::verbs::{Attack, Play, UNARMED, Weapon};
use super::wounds::{self, HELPLESS};
use super::{
    ABILITIES, BACKGROUNDS, COINS, DAMAGE, GIFTS, HP, LEVEL, ONGOING, SPELLS, STAMPS, gear, level,
};
use crate::mechanics::{aim, inventory};
use crate::rules::widget::{
    button, field, fold, pairs, primary, row, section, stack, stat, tiles, warning,
};
use crate::rules::{
    Edit, Given, Glance, Input, Item, Kind, Panels, Rulebook, Sheet, Verb, View, Widget, kit,
};

pub fn glance(sheet: &Sheet, rules: Rulebook) -> Glance {
    let rank = format!("Level {}", level(sheet));
    let (role, line) = match sheet.kind {
        Kind::Character => {
            let (doom, armour) = (doom_die(sheet), wounds::armour(sheet, rules));
            let scores = ABILITIES.map(|name| format!("{name}\u{a0}{}", sheet.scores.get(name)));
            let line = format!("Doom {doom}, Armour {armour}\n{}", scores.join(" "));
            (format!("{rank} {}", sheet.fact(ORIGIN)), line)
        }
        Kind::Foe => (rank.clone(), format!("{rank} · damage\u{a0}{}", sheet.fact(DAMAGE))),
        _ => return Glance::default(),
    };
    Glance {
        role,
        line,
        tracks: (sheet.scores.max(HP) > 0).then(|| HP.into()).into_iter().collect(),
    }
}

pub fn draw(sheet: &Sheet, view: View) -> Panels {
    match sheet.kind {
        Kind::Character => character(sheet, view),
        Kind::Foe => foe(sheet, view),
        _ => Panels::plain(vec![kit::track(sheet, COINS), kit::gear(sheet, "Stash")]),
    }
}

fn foe(foe: &Sheet, view: View) -> Panels {
    let conditions = [VULNERABLE, RESISTANT].map(|name| kit::condition(foe, name));
    Panels {
        vitals: vec![kit::track(foe, HP), kit::score(foe, LEVEL), stat(DAMAGE, &foe.fact(DAMAGE))],
        care: vec![button("Take damage", Play::Hurt.by(foe))],
        alarms: vec![kit::standing(foe, wounds::standing(foe))],
        powers: vec![stack(vec![pairs(conditions.into()), list(foe, ONGOING, "Roll", view)])],
        rest: vec![kit::details(foe, &[DAMAGE])],
        ..Panels::default()
    }
}

fn character(hero: &Sheet, view: View) -> Panels {
    let act = |label: &str, verb: Play| button(label, verb.by(hero));
    let doomed = warning("Doomed: Disadvantage on tests and damage until a long rest.");
    let tended = act("Roll with a surgeon's help", Play::Helpless { surgeon: true });
    let gear = vec![
        kit::cards(rows(hero, "", "", view)),
        pairs(vec![kit::track(hero, COINS), kit::tool(hero, "shop", "Shop")]),
        kit::add_item(hero, "", "Add an item", "Mail (Armour 2), Oil (Ud6)"),
    ];
    let rests = vec![act("Long rest", Play::LongRest), act("New session", Play::NewSession)];
    let hardships = pairs(vec![act("Pay upkeep", Play::Upkeep), act(ONGOING, Play::Afflict)]);
    let helpless =
        primary(&format!("{HELPLESS}: roll once safe"), Play::Helpless { surgeon: false }.by(hero));
    Panels {
        vitals: vec![
            kit::track(hero, HP),
            stat("Armour", &wounds::armour(hero, view.rules)),
            stat(DOOM, &doom_die(hero)).tap(Play::Doom.by(hero)),
        ],
        care: vec![act("Take damage", Play::Hurt), act("Short rest", Play::ShortRest)],
        alarms: vec![
            stack(vec![helpless, tended]).when(wounds::is_helpless(hero)),
            doomed.when(roll::is_doomed(hero)),
            list(hero, ONGOING, "Roll", view),
        ],
        scores: abilities(hero, view),
        attacks: fight(hero, view),
        powers: vec![
            list(hero, DEMONS, "Invoke", view),
            list(hero, SPIRITS, "Call", view),
            list(hero, SPELLS, "Cast", view),
            list(hero, FAERIE, "", view),
            list(hero, BACKGROUNDS, "", view),
            gifts(hero, view),
        ],
        gear: section("Gear", "Gear", gear),
        rest: vec![
            section("Rest", "Rests", vec![pairs(rests), hardships]),
            stories(hero, view),
            dark_pacts(hero, view),
            kit::details(hero, &[ORIGIN]),
        ],
        ..Panels::default()
    }
}

/// With the buttons that shape the next roll.
fn abilities(hero: &Sheet, view: View) -> Widget {
    let ability = |name: &str| {
        let stance = Stance::drafted(hero, "", view);
        let chance = chance_of(hero, name, Purpose::Plain, &stance, view);
        kit::score(hero, name)
            .note(&chance)
            .tap(Play::Test { stance, ability: name.into() }.by(hero))
    };
    let body = vec![tiles(ABILITIES.map(ability).into()), by_hand(hero), clash::stance(hero, view)];
    section("Abilities", "", body)
}

fn fight(hero: &Sheet, view: View) -> Widget {
    let rules = view.rules;
    let attack = |place: usize| {
        let attack = Attack {
            stance: Stance::drafted(hero, clash::chosen_twist(hero, view), view),
            weapon: Weapon::At(place),
            attackers: aim::ids(&[hero]),
            targets: Vec::new(),
        };
        let weapon = hero.items.get(place);
        let dice = strike::damage_dice(hero, weapon, rules);
        primary("Attack", Play::Attack { attack }.by(hero))
            .note(&format!("{}, {dice}", strike::ability(hero, weapon, rules)))
            .spoken(&format!("Attack: {}", weapon.map_or("Unarmed", Item::name)))
    };
    let mut weapons = Vec::new();
    for (place, item) in hero.list("").into_iter().filter(|(_, item)| gear::is_weapon(item, rules))
    {
        let attack = attack(place).when(inventory::is_sound(item, rules));
        weapons.push(item_row(hero, place, item, "", view).and(attack));
    }
    weapons.push(kit::bare_hands("Unarmed").and(attack(UNARMED)));
    let initiative = Play::Initiative { stance: Stance::drafted(hero, "", view) }.by(hero);
    let body = vec![
        stack(weapons),
        tiles(clash::defences(&[], &[hero], view))
            .and(button("Initiative", initiative).note("WIS")),
        pairs(vec![clash::twist(hero, view), kit::dial(view, "Foe's Level", "foe", 0)]),
    ];
    section("Fight", "Attacks", body)
}

/// Marks the numbers that are overruled. Tapping one offers to change or release it.
fn by_hand(hero: &Sheet) -> Widget {
    let marked = hero.overruled.0.iter().map(|score| {
        let action = Edit::Overrule { name: score.name.clone(), to: Given::LATER }.by(hero);
        row(&format!("{} {}", score.name, score.now), "").tag("set by hand").tap(action)
    });
    stack(marked.collect())
}

/// An item with its state, and a button labelled `verb`, or `Use` if its line gives it one.
fn item_row(hero: &Sheet, place: usize, item: &Item, verb: &str, view: View) -> Widget {
    let using = Play::Use { stance: Stance::drafted(hero, "", view), place }.by(hero);
    let stamps = STAMPS.into_iter().filter(|stamp| item.marks.get(stamp) > 0);
    stamps.fold(inventory::row(hero, place, item, verb, using, view.rules), Widget::tag)
}

fn rows(hero: &Sheet, list: &str, verb: &str, view: View) -> Vec<Widget> {
    let items = hero.list(list).into_iter().filter(|(_, item)| !gear::is_weapon(item, view.rules));
    items.map(|(place, item)| item_row(hero, place, item, verb, view)).collect()
}

/// One of the sheet's lists under its own name, if it holds anything.
fn list(hero: &Sheet, name: &str, verb: &str, view: View) -> Widget {
    section(name, name, rows(hero, name, verb, view)).when(!hero.list(name).is_empty())
}

fn gifts(hero: &Sheet, view: View) -> Widget {
    let due = growth::gifts_due(hero);
    let choose = primary("Choose a gift", Play::Gift.by(hero)).note(&format!("{due} due"));
    let body = vec![stack(rows(hero, GIFTS, "", view)), choose.when(due > 0)];
    section(GIFTS, GIFTS, body).when(due > 0 || !hero.list(GIFTS).is_empty())
}

fn stories(hero: &Sheet, view: View) -> Widget {
    let due = hero.scores.get(STORIES) >= level(hero);
    let level_up = if due { primary } else { button };
    let told = Play::Story { name: Given::LATER }.by(hero);
    let body = vec![
        stack(rows(hero, STORIES, "", view)),
        field("An adventure survived", "", Input::Submit("Add story"), told),
        level_up("Level up", Play::LevelUp.by(hero)).note(&format!(
            "Stories {} of {}",
            hero.scores.get(STORIES),
            level(hero)
        )),
    ];
    section(STORIES, STORIES, body)
}

fn dark_pacts(hero: &Sheet, view: View) -> Widget {
    let learn =
        |(label, list): (&str, &str)| button(label, Play::Learn { list: list.into() }.by(hero));
    let lists = [
        ("New demon", DEMONS),
        ("New spirit", SPIRITS),
        ("Learn a spell", SPELLS),
        ("New faerie tie", FAERIE),
    ];
    let mut pacts: Vec<_> = lists.map(learn).into();
    pacts.push(button("Runic weapon", Play::RunicWeapon.by(hero)));
    pacts.push(button("New gift", Play::Gift.by(hero)));
    let workshop = vec![
        kit::track(hero, POINTS),
        pairs(vec![
            button("Build a marvel", Play::Build.by(hero)),
            button("New week", Play::NewWeek.by(hero)),
        ]),
    ];
    stack(vec![
        section("Workshop", "Twisted science", workshop)
            .when(super::knows(hero, "Inventor", view.rules)),
        fold("Make a dark pact", vec![pairs(pacts), kit::rule("Dark pacts")]),
    ])
}
