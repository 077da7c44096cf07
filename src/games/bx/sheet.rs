//! The sheets of characters, monsters and the party.

use super::checks::{self, DISTANCES, UNKNOWN};
use super::class::{self, ATTACK, BASE, CLASSES};
use super::gear::{self, AC, MOVE, STOWED};
use super::verbs::Play;
use super::{ABILITIES, COINS, SAVES, advance, clash, foes, spells, undead, wounds};
use crate::content::capitalised;
use crate::mechanics::explore::is_light;
use crate::mechanics::{aim, inventory};
use crate::rules::text::joined;
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, quiet, row, section, select, stack, stat, switch,
    text, tiles, warning, wrap,
};
use crate::rules::{
    Action, Edit, Given, Glance, Input, Kind, Panels, Rulebook, Sheet, Verb, View, Widget, kit,
};

pub fn glance(sheet: &Sheet, rules: Rulebook) -> Glance {
    if sheet.kind == Kind::Group {
        return Glance { tracks: vec!["gp".to_owned()], ..Glance::default() };
    }
    let ac = gear::both_ways(gear::armour(sheet, rules).0, rules);
    let ac = format!("AC {ac}").replace(' ', "\u{a0}");
    let state = joined(vec![ac, wounds::countdown(sheet)], " · ");
    let (role, line) = if class::is_monster(sheet) {
        (
            capitalised(&sheet.fact("Type").replace("other", "")),
            format!("HD {} · {state}", foes::hit_dice(sheet)),
        )
    } else {
        let (alignment, class) = (sheet.fact("Alignment"), sheet.fact("Class"));
        let scores = ABILITIES.map(|name| format!("{name}\u{a0}{}", sheet.scores.get(name)));
        (
            format!("{alignment} {class} {}", class::level(sheet)),
            format!("{state}\n{}", scores.join(" ")),
        )
    };
    Glance { role, tracks: vec!["HP".to_owned()], line }
}

pub fn draw(sheet: &Sheet, view: View) -> Panels {
    if sheet.kind == Kind::Group {
        return Panels::plain(vec![coins(sheet), kit::gear(sheet, "Stash")]);
    }
    if class::is_monster(sheet) {
        let types = select("Type", &foes::TYPES, sheet.fact("Type"), set_fact(sheet, "Type"));
        let about =
            vec![kit::facts(sheet, &["Type", "Martial"]), types, fact_switch(sheet, "Martial")];
        let add = kit::add_item(sheet, "", "Add an attack", "2 × claw (d4)");
        let numbers = ["Morale", "XP"].map(|name| kit::score(sheet, name));
        let numbers = [stat("HD", &foes::hit_dice(sheet))].into_iter().chain(numbers);
        return Panels {
            scores: section("Scores", "", vec![tiles(numbers.collect())]),
            attacks: attacks(sheet, view).and(add),
            powers: vec![saves(sheet, view)],
            rest: vec![section("Nature", "Monsters by Hit Dice", about)],
            ..health(sheet, view.rules)
        };
    }
    Panels {
        scores: abilities(sheet, view),
        attacks: attacks(sheet, view),
        powers: vec![
            saves(sheet, view),
            turning(sheet, view),
            timers(sheet, view),
            spells::prepared(sheet, view.rules),
            skills(sheet, view),
        ],
        gear: carried(sheet, view.rules),
        rest: vec![
            coins(sheet),
            experience(sheet, view.rules),
            languages(sheet, view),
            calling(sheet, view.rules),
        ],
        ..health(sheet, view.rules)
    }
}

fn unknown_class(sheet: &Sheet) -> Widget {
    let typed = if class::is_custom(sheet) { sheet.fact(BASE) } else { sheet.fact("Class") };
    let words = format!("“{typed}” is not a class in this book, so it plays as a Fighter.");
    let choose = button("Choose what it plays as", Play::Model.by(sheet));
    stack(vec![warning(&words), choose]).when(class::is_unknown(sheet))
}

fn set_fact(sheet: &Sheet, label: &str) -> Action {
    Edit::Fact { label: label.into(), text: Given::LATER }.by(sheet)
}

fn fact_switch(sheet: &Sheet, label: &str) -> Widget {
    switch(label, class::switched(sheet, label), set_fact(sheet, label))
}

/// The numbers that the rules work out. A monster's or a custom class's own are plain scores.
pub fn derived(sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
    if sheet.kind == Kind::Group || class::is_monster(sheet) {
        return Vec::new();
    }
    let (ac, feet) = gear::armour(sheet, rules);
    let ac = sheet.derived(AC, if rules.on("ascending-ac") { 19 - ac } else { ac });
    let ratings = class::ratings().map(|name| (name, class::rating(sheet, name, rules)));
    let numbers = [(AC, ac), (MOVE, feet)].into_iter().chain(ratings);
    let numbers = numbers.filter(|(name, _)| is_worked_out(sheet, name));
    let numbers = numbers.map(|(name, value)| (name.to_owned(), value));
    numbers.chain(spells::derived(sheet, rules)).collect()
}

fn is_worked_out(sheet: &Sheet, name: &str) -> bool {
    !sheet.scores.has(name) || sheet.overruled.has(name)
}

fn worked_out(sheet: &Sheet, name: &str, stat: Widget) -> Widget {
    if is_worked_out(sheet, name) { kit::derived(sheet, name, stat) } else { stat }
}

fn health(sheet: &Sheet, rules: Rulebook) -> Panels {
    let ((ac, feet), is_monster) = (gear::armour(sheet, rules), class::is_monster(sheet));
    Panels {
        vitals: vec![
            kit::track(sheet, "HP"),
            worked_out(sheet, AC, stat(AC, &gear::both_ways(ac, rules))),
            worked_out(sheet, MOVE, stat(MOVE, &format_args!("{feet} ft"))).when(!is_monster),
        ],
        care: vec![
            button("Damage", Play::Damage { targets: aim::ids(&[sheet]) }.action()),
            button("Heal", Play::Heal { targets: aim::ids(&[sheet]), by: Vec::new() }.action()),
        ],
        alarms: vec![wounds::care(sheet), unknown_class(sheet).when(!is_monster)],
        ..Panels::default()
    }
}

fn abilities(sheet: &Sheet, view: View) -> Widget {
    let scores = ABILITIES.map(|name| {
        let check = Play::Check { ability: name.into(), modifier: view.number("modifier", 0) };
        let modifier = format!("{:+}", class::modifier(sheet, name, view.rules));
        kit::score(sheet, name).note(&modifier).tap(check.by(sheet))
    });
    section("Abilities", "", vec![tiles(scores.into())])
}

fn attacks(sheet: &Sheet, view: View) -> Widget {
    let weapons = gear::weapons(sheet, view.rules);
    let rows = weapons.iter().map(|weapon| {
        let listed = match sheet.items.get(weapon.place) {
            Some(item) => inventory::plain_row(sheet, weapon.place, item, view.rules)
                .tag(gear::barred(sheet, "Weapons", item, view.rules)),
            None => kit::bare_hands(&weapon.name),
        };
        let attack = primary("Attack", clash::action(&[sheet], &[], Some(weapon), view));
        let attack = attack.note(&clash::blow(sheet, weapon, view).summary());
        listed.and(attack.spoken(&format!("Attack with {}", weapon.name)))
    });
    let bonus = class::rating(sheet, ATTACK, view.rules);
    let aim = match view.rules.on("ascending-ac") {
        true => stat("Attack", &format_args!("{bonus:+} [{}]", 19 - bonus)),
        false => stat("THAC0", &format_args!("{} [{bonus:+}]", 19 - bonus)),
    };
    let terms = [vec![worked_out(sheet, ATTACK, aim)], clash::manner_toggles(sheet, view)];
    section("Attacks", "Attacks", vec![stack(rows.collect()), kit::chips(terms.concat())])
}

fn saves(sheet: &Sheet, view: View) -> Widget {
    let (modifier, magic) = (Some(view.number("modifier", 0)), view.is_on("magic"));
    let saves = SAVES.map(|name| {
        let roll = Play::Save { name: name.into(), modifier, magic };
        let save = stat(name, &class::rating(sheet, name, view.rules));
        worked_out(sheet, name, save.tap(roll.by(sheet)))
    });
    let wise = class::modifier(sheet, "WIS", view.rules) != 0;
    let magic = kit::toggle(view, "Against magic", "magic", "on").when(wise);
    let body = vec![tiles(saves.into()), wrap(vec![clash::modifier(view), magic])];
    section("Saves", "Checks and saves", body)
}

/// The caster's own spells and commands, for a player who is not at the referee's screen.
fn timers(sheet: &Sheet, view: View) -> Widget {
    let mut tracks = Vec::new();
    for (place, timer) in view.scene.timers.iter().enumerate() {
        let on_them = timer.then.as_ref().is_some_and(|then| then.who == sheet.id);
        let is_theirs = on_them || timer.name.starts_with(&format!("{}'s ", sheet.name));
        // Every game's sheet draws its lights alike.
        if is_theirs && !is_light(timer) {
            tracks.push(kit::timer(place, timer));
        }
    }
    let running = !tracks.is_empty();
    section("Time left", "", vec![stack(tracks)]).when(running)
}

fn turning(sheet: &Sheet, view: View) -> Widget {
    let (rules, foes) = (view.rules, undead::at_large(sheet, view));
    let deity = fact_switch(sheet, undead::DEITY)
        .when(undead::is_neutral(sheet) && rules.on("command-undead"));
    let turn =
        button(undead::label(sheet, rules), Play::Turn { targets: aim::ids(&foes) }.by(sheet));
    section("Undead", "Turning undead", vec![turn, deity]).when(undead::can_turn(sheet))
}

fn skills(sheet: &Sheet, view: View) -> Widget {
    let rows = sheet.list("skills").into_iter().map(|(place, skill)| {
        let chance = checks::chance(sheet, skill, view.rules).map(checks::shown);
        let roll = Play::Skill { place, modifier: view.number("modifier", 0) }.by(sheet);
        // A thief's skill with no chance yet comes at a later level.
        let early = chance.is_none() && !view.rules.field("Thief skills", skill.name()).is_empty();
        let listed = row(skill.name(), &chance.unwrap_or_else(|| skill.detail()));
        let listed = listed.tap(Edit::ItemMenu { place }.by(sheet));
        listed.and(button("Roll", roll).spoken(&format!("Roll {}", skill.name()))).when(!early)
    });
    let add = kit::add_item(sheet, "skills", "Add a skill", "Disguise (40%)");
    section(
        "Skills",
        "Thief skills",
        vec![stack(rows.collect()), add.when(class::is_custom(sheet))],
    )
}

/// Armour can be taken off and weapons put away. Weapons to hand are under Attacks.
fn carried(sheet: &Sheet, rules: Rulebook) -> Widget {
    let (mut rows, mut stow) = (Vec::new(), Vec::new());
    for (place, item) in sheet.list("") {
        let (stowed, name) = (item.marks.get(STOWED) != 0, item.name());
        let armed = gear::weapon(sheet, place, rules).is_some();
        let mark =
            Edit::Mark { place, name: STOWED.into(), to: Given::now(u8::from(!stowed)) }.by(sheet);
        let listed = inventory::plain_row(sheet, place, item, rules);
        if stowed {
            rows.push(
                listed.tag(STOWED).and(button("Ready", mark).spoken(&format!("Ready {name}"))),
            );
            continue;
        }
        if armed || gear::protection(item, rules).is_some() {
            stow.push(quiet(name, mark).spoken(&format!("Stow {name}")));
        }
        rows.push(listed.tag(gear::barred(sheet, "Armour", item, rules)).when(!armed));
    }
    let two_handed =
        gear::weapons(sheet, rules).first().is_some_and(|weapon| weapon.is("Two-handed"));
    let shield = |item: &crate::rules::Item| {
        item.list.is_empty() && rules.read(item).value.is("Shield") && item.marks.get(STOWED) == 0
    };
    let body = vec![
        kit::cards(rows),
        warning("A two-handed weapon leaves no hand for the shield.")
            .when(two_handed && sheet.items.iter().any(shield)),
        kit::add_item(sheet, "", "Add an item", "Sword +1"),
        fold("Stow a weapon or armour", vec![wrap(stow)]),
    ];
    section("Gear", "Armour", body)
}

/// Gold and any other coin held; the rest are folded away.
fn coins(sheet: &Sheet) -> Widget {
    let tracks = |held: bool| {
        let coins =
            COINS.iter().filter(|&&coin| (coin == "gp" || sheet.scores.get(coin) != 0) == held);
        stack(coins.map(|coin| kit::track(sheet, coin)).collect())
    };
    let shop = kit::tool(sheet, "shop", "Shop");
    section("Coins", "Shop", vec![tracks(true), fold("Other coins", vec![tracks(false)]), shop])
}

fn experience(sheet: &Sheet, rules: Rulebook) -> Widget {
    let next = advance::xp_for(sheet, class::level(sheet) + 1, rules);
    let next = next.map_or("The highest level".to_owned(), |next| format!("Next at {next}"));
    let bonus = format!("{:+}% on awards", advance::prime_bonus(sheet, rules));
    let buttons = vec![
        primary("Level up", Play::LevelUp.by(sheet)).when(advance::level_is_due(sheet, rules)),
        button("Add XP", Play::AddXp.by(sheet)),
        button("Rest a day", Play::Rest.by(sheet)),
    ];
    let numbers =
        vec![kit::score(sheet, "Level").note(&next), kit::score(sheet, "XP").note(&bonus)];
    section("Experience", "Experience", vec![pairs(numbers), wrap(buttons)])
}

fn languages(sheet: &Sheet, view: View) -> Widget {
    let distance = DISTANCES
        .into_iter()
        .find(|&distance| distance == view.draft("distance"))
        .unwrap_or("Local");
    let attempt = Play::Language { distance: distance.into(), name: Given::LATER }.by(sheet);
    let test = vec![
        select("The language is", &DISTANCES, distance, Action::draft("distance")),
        field("Language met", "", Input::Submit("Try"), attempt),
    ];
    let literacy = match sheet.scores.get("INT") {
        ..=5 => "Cannot read or write.",
        6..=8 => "Reads and writes a little.",
        _ => "",
    };
    let body = vec![
        row(
            "Speaks",
            &format!("{}; the {} tongue", sheet.fact("Languages"), sheet.fact("Alignment")),
        ),
        row(UNKNOWN, sheet.fact(UNKNOWN)).when(!sheet.fact(UNKNOWN).is_empty()),
        text(literacy),
        fold("Meet a language", test).when(view.rules.on("languages")),
    ];
    section("Languages", "Languages", body)
}

/// The class's traits or, for a custom class, its numbers to change.
fn calling(sheet: &Sheet, rules: Rulebook) -> Widget {
    let by_charisma = |column| class::by_ability(sheet, "CHA", column, rules);
    let (reactions, retainers) = (by_charisma("Reaction"), by_charisma("Retainers"));
    let charisma =
        format!("Reactions {reactions:+}. Retainers {retainers}, with loyalty {}.", retainers + 3);
    let shown =
        ["Class", "Alignment", "Languages", UNKNOWN, BASE, "Martial", "Assassin", undead::DEITY];
    let mut body = vec![text(&charisma), kit::facts(sheet, &shown)];
    if !class::is_custom(sheet) {
        body.insert(0, text(class::field(sheet, "Traits", rules)));
        body.push(quiet("Make this a custom class", Play::Customise.by(sheet)));
        return section("Class", class::of(sheet), body);
    }
    let mut controls = vec![
        field("Class name", sheet.fact("Class"), Input::Line, set_fact(sheet, "Class")),
        select(BASE, &CLASSES, class::of(sheet), set_fact(sheet, BASE)),
        fact_switch(sheet, "Martial"),
        fact_switch(sheet, "Assassin"),
        kit::track(sheet, "Victim's save").when(class::switched(sheet, "Assassin")),
        kit::track(sheet, "Hit die"),
    ];
    controls.extend(class::ratings().map(|name| kit::track(sheet, name)));
    controls.push(hint("Levelling up moves these in step with the class that it advances as."));
    body.push(fold("Change the class", controls));
    section("Class", "Custom class", body)
}
