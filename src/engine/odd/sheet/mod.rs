//! The sheets of characters, foes and groups, as widgets.

pub mod group;

use super::armour::{ARMOUR, Armour};
use super::gear::{Gear, Key};
use super::group::{DEBT, LACKEY, STANDING};
use super::harm::{is_dead, is_spent, will};
use super::marks::*;
use super::strike::{Strike, UNARMED};
use super::words::{DEX, HP};
use super::{Odd, fight, items, powers, quirks};
use crate::engine::Hack;
use crate::engine::Pressed;
use crate::engine::book::about;
use crate::engine::carried::CARRIED;
use crate::engine::fight::FIGHTS;
use crate::engine::ruleset::OddRule;
use crate::rules::text::Coins;
use crate::rules::text::joined;
use crate::rules::widget::*;
use crate::rules::widget::{group, nothing};
use crate::rules::{Edit, Fact, Game, Given, Glance, Kind, Panels, Sheet, Tone, Verb, View, kit};

/// The drafts of the damage keys.
pub const HURT: &str = "hurt";
pub const UNARMOURED: &str = "unarmoured";

/// The details that the game names, or else the short ones that it rolled or set.
pub fn role(game: &Hack, sheet: &Sheet, view: View) -> String {
    if !game.role.is_empty() {
        return joined(game.role.iter().map(|label| sheet.fact(label).to_owned()).collect(), " · ");
    }
    let is_the_games = |label: &str| {
        matches!(label, super::group::STANDING | "Side") || view.rules.book.has_field(label)
    };
    let brief = sheet.facts.iter().filter(|fact| {
        !fact.secret
            && fact.text.len() <= 20
            && !fact.text.contains([',', '.'])
            && !matches!(&*fact.label, "Serves" | "Captain")
            && is_the_games(&fact.label)
    });
    joined(brief.take(4).map(|fact| fact.text.clone()).collect(), " · ")
}

pub fn glance(game: &Hack, sheet: &Sheet, view: View) -> Glance {
    let role = role(game, sheet, view);
    if sheet.kind == Kind::Group {
        let debt = format!("Debt {}", Coins::of(view.rules).show(sheet.scores.get(DEBT)));
        let line = if sheet.scores.has(DEBT) { debt } else { String::new() };
        return Glance { role, line, ..Glance::default() };
    }
    let tracks = [HP].into_iter().chain(game.abilities_of(sheet)).map(str::to_owned).collect();
    let (armour, weapon) =
        (game.wards(sheet, view.rules), Strike::best(sheet, Default::default(), view.rules));
    let line = format!("{} · {} {}", armour_line(&armour), weapon.item.name(), weapon.label());
    Glance { role, tracks, line }
}

fn armour_line(armour: &Armour) -> String {
    joined(vec![format!("Armour {}", armour.always()), armour.fine_print()], "; ")
}

pub fn panels(game: &Hack, sheet: &Sheet, view: View) -> Panels {
    let (mut weapons, mut gear) = (Vec::new(), Vec::new());
    for (place, item) in sheet.list("") {
        let list = if Gear::of(item, view.rules).is_weapon() { &mut weapons } else { &mut gear };
        list.push(items::row(game, sheet, place, item, view));
    }
    let fists = || items::attack_button(sheet, UNARMED, false, view);
    let unarmed = Strike::best(sheet, Default::default(), view.rules).place == UNARMED;
    weapons.push(kit::bare_hands("Unarmed").and(fists()).when(unarmed));
    let add = kit::add_item(sheet, "", "Add an item", "Such as: Pike (d8, Bulky)");
    let motto = motto(sheet).filter(|_| sheet.kind != Kind::Foe);
    let details = details(sheet, motto.map_or("", |fact| &fact.label));
    let armour = game.wards(sheet, view.rules);
    let armour = stat(ARMOUR, &armour.always()).note(&armour.fine_print());
    let gear = vec![
        game.load_panel(sheet, view),
        stack(burdens(game, sheet, view)),
        kit::cards(gear),
        purse(game, sheet, view),
        add,
        tools(game, sheet),
    ];
    let mut panels = Panels {
        motto: toned(Tone::Muted, motto.map_or("", |fact| &fact.text)),
        vitals: vec![kit::track(sheet, HP), kit::derived(sheet, ARMOUR, armour)],
        care: vec![
            kit::toggle(view, "Take damage", HURT, &sheet.id),
            button("Short Rest", Odd::Rest { full: false }.by(sheet))
                .when(game.has(OddRule::Rests)),
        ],
        alarms: [vec![damage_keys(sheet, view)], alarms(game, sheet)].concat(),
        scores: saves(game, sheet, view),
        attacks: section(
            "Weapons",
            about(&FIGHTS, view.rules),
            vec![stack(weapons), fight::edges(game, view)],
        ),
        powers: vec![powers::section(game, sheet, view)],
        gear: section("Gear", about(&["Item keywords", "Inventory", "Gear"], view.rules), gear),
        rest: vec![scars(sheet), more(game, sheet, fists().when(!unarmed), view)],
        ..Panels::default()
    };
    match sheet.kind {
        // How a foe behaves is what the referee opens its sheet for.
        Kind::Foe => panels.powers.insert(0, details),
        _ => panels.rest.insert(1, details),
    }
    panels
}

/// A line of colour to meet someone by: the first short list of traits.
fn motto(sheet: &Sheet) -> Option<&Fact> {
    let colourful = |fact: &&Fact| {
        !fact.secret
            && fact.label != CARRIED
            && fact.text.contains(',')
            && !fact.text.ends_with('.')
    };
    let line = sheet.facts.iter().find(colourful);
    line.filter(|fact| fact.text.len() <= 60)
}

/// What the player must not overlook.
fn alarms(game: &Hack, sheet: &Sheet) -> Vec<Widget> {
    if is_dead(sheet) {
        return vec![toned(Tone::Bad, "Dead. The sheet stays in the roster.")];
    }
    let unpowered = sheet.items.iter().any(|item| marked(item, UNPOWERED) && !marked(item, STOWED));
    let untended = sheet.is(CRITICAL) && !sheet.is(TENDED);
    let paralyses = game.has(OddRule::Paralysis);
    let alarms = [
        (untended, "Cannot act until tended and rested. Dies if left for an hour."),
        (sheet.is(TENDED), "Out of danger, but cannot act until a rest restores them."),
        (paralyses && is_spent(sheet, DEX), "Paralysed until a Full Rest."),
        (paralyses && is_spent(sheet, will(game, sheet)), "Mind broken until a Full Rest."),
        (
            sheet.is(DEPRIVED) && game.has(OddRule::Deprived),
            "Rests restore nothing while Deprived.",
        ),
        (unpowered, "Cannot move in unpowered armour."),
    ];
    let mut shown: Vec<Widget> =
        alarms.into_iter().map(|(raised, text)| warning(text).when(raised)).collect();
    let outcomes = vec![
        match game.has(OddRule::Rests) {
            true => button("Tended", Odd::Rest { full: false }.by(sheet)).note("and a Short Rest"),
            false => button("Tended", Edit::DropCondition { name: CRITICAL.into() }.by(sheet)),
        },
        button("Left to die", Edit::AddCondition { name: DEAD.into() }.by(sheet))
            .look(Look::Danger),
    ];
    shown.push(pairs(outcomes).when(untended));
    shown
}

fn saves(game: &Hack, sheet: &Sheet, view: View) -> Widget {
    if !game.saves() {
        return game.scores_section(sheet, view);
    }
    let tile = |ability: &str| {
        let roll =
            game.with_switches(sheet, None, view, |scope| game.plan_save(ability, scope).ok());
        let chance = kit::percent(roll.and_then(|roll| roll.chance(view.rules)));
        let save = Odd::Save { ability: ability.into(), pressed: Pressed::drafted(view) }.by(sheet);
        kit::score(sheet, ability).note(&format!("Save {chance}")).tap(save)
    };
    let tiles = tiles(game.abilities_of(sheet).into_iter().map(tile).collect());
    section(
        "Abilities",
        about(&["Saves"], view.rules),
        vec![tiles, game.warnings(sheet, view), game.edge_switches(sheet, view)],
    )
}

fn damage_keys(sheet: &Sheet, view: View) -> Widget {
    let hurt = |amount| Odd::Damage { amount, ignores_armour: view.is_on(UNARMOURED) }.by(sheet);
    let key = |damage: i64| {
        button(&damage.to_string(), hurt(Some(damage))).spoken(&format!("Take {damage} damage"))
    };
    let keys = stack(vec![
        hint("The damage rolled, before Armour:"),
        group(Layout::Keys, (1..=12).map(key).chain([button("More", hurt(None))]).collect()),
        kit::toggle(view, "Ignores Armour", UNARMOURED, "on"),
    ]);
    keys.when(view.draft(HURT) == sheet.id && !sheet.id.is_empty())
}

fn burdens(game: &Hack, sheet: &Sheet, view: View) -> Vec<Widget> {
    let mut bulky: Vec<_> =
        sheet.list("").iter().map(|(_, item)| Gear::of(item, view.rules)).collect();
    bulky.retain(|gear| gear.has(Key::Bulky) && game.has(OddRule::Bulky));
    // A game with slots counts those instead.
    let overloaded = bulky.len() >= 3 && game.load.is_none();
    let two_handed = bulky.iter().any(|gear| gear.is_weapon())
        && quirks::shield_in_use(sheet, view.rules).is_some();
    vec![
        warning(&format!("Carrying {} Bulky items: three or more drop HP to 0.", bulky.len()))
            .when(overloaded),
        button("Drop HP to 0", Edit::Score { name: HP.into(), to: Given::now(0) }.by(sheet))
            .when(overloaded && sheet.scores.get(HP) > 0),
        hint("A shield and a Bulky weapon cannot be used together.").when(two_handed),
    ]
}

/// Money, and a group's other numbers.
pub fn purse(game: &Hack, sheet: &Sheet, view: View) -> Widget {
    let (coins, mut rows) = (Coins::of(view.rules), Vec::new());
    let act = |label: &str, verb: Odd| button(label, verb.by(sheet));
    if sheet.scores.has(DEBT) {
        rows.push(row(DEBT, &coins.show(sheet.scores.get(DEBT))).and(act("Pay off", Odd::PayDebt)));
    }
    if let Some(purse) = coins.purse().filter(|_| sheet.kind != Kind::Foe) {
        let held = coins.show(sheet.scores.get(purse));
        rows.push(row("Purse", &held).and(act("Gain", Odd::Gain)).and(act("Spend", Odd::Spend)));
    }
    for score in sheet.scores.0.iter().filter(|_| sheet.kind == Kind::Group) {
        rows.extend(
            game.is_plain(sheet, score, view.rules).then(|| kit::track(sheet, &score.name)),
        );
    }
    stack(rows)
}

pub fn tools(game: &Hack, sheet: &Sheet) -> Widget {
    let tools: Vec<Widget> =
        game.tools().iter().map(|tool| kit::tool(sheet, tool.id, tool.title)).collect();
    if tools.is_empty() { nothing() } else { pairs(tools) }
}

fn scars(sheet: &Sheet) -> Widget {
    let mut rows = Vec::new();
    for (place, scar) in sheet.list(SCARS) {
        let healed = button("Healed", Odd::HealScar { place }.by(sheet));
        let row = kit::item(sheet, place, scar);
        rows.push(match marked(scar, UNHEALED) {
            true => row.tag(UNHEALED).and(healed.spoken(&format!("Healed: {}", scar.name()))),
            false => row,
        });
    }
    if rows.is_empty() { nothing() } else { section(SCARS, SCARS, vec![stack(rows)]) }
}

pub fn facts(sheet: &Sheet) -> Widget {
    details(sheet, "")
}

fn details(sheet: &Sheet, except: &str) -> Widget {
    let blanks = sheet.facts.iter().filter(|fact| fact.text.is_empty());
    let add = |fact: &Fact| {
        button(&format!("Add {}", fact.label), Odd::Write { label: fact.label.clone() }.by(sheet))
    };
    let body = vec![kit::facts(sheet, &[except, CARRIED]), wrap(blanks.map(add).collect())];
    section("Details", "", body)
        .when(sheet.facts.iter().any(|fact| fact.label != except && fact.label != CARRIED))
}

fn recruit(sheet: &Sheet, way: &str, view: View) -> Widget {
    let offered = sheet.kind != Kind::Foe && !view.rules.bullets(way).is_empty();
    button(&format!("Roll a {way}"), Odd::Recruit { way: way.into() }.by(sheet)).when(offered)
}

fn more(game: &Hack, sheet: &Sheet, fists: Widget, view: View) -> Widget {
    let is_lackey = sheet.fact(STANDING) == LACKEY;
    let buttons = vec![
        button("Full Rest", Odd::Rest { full: true }.by(sheet))
            .note("a week in comfort")
            .when(game.has(OddRule::Rests)),
        kit::condition(sheet, DEPRIVED).when(game.has(OddRule::Deprived)),
        fists.note("Unarmed attack"),
        recruit(sheet, LACKEY, view).when(!is_lackey),
    ];
    let mut body = vec![pairs(buttons), hint("Poison and the like take ability points directly:")];
    body.extend(game.abilities_of(sheet).into_iter().map(|ability| kit::track(sheet, ability)));
    let rules = ["Damage", "Rests", SCARS, "Armour rules", "Bulky"].into_iter();
    body.push(wrap(
        rules.filter(|title| view.rules.book.section(title).is_some()).map(kit::rule).collect(),
    ));
    let title = match (game.has(OddRule::Rests), game.has(OddRule::Deprived)) {
        (true, true) => "Full Rest, Deprived and more",
        (true, false) => "Full Rest and more",
        (false, true) => "Deprived and more",
        (false, false) => "Ability loss and more",
    };
    stack(vec![
        button("Promote to a full character", Odd::Promote.by(sheet)).when(is_lackey),
        fold(title, body),
    ])
}
