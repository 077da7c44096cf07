//! A ship's sheet: her masts, crew, captain and damage.

use super::verbs::Play;
use super::{ID, battle, picture, voyage};
use crate::content::capitalised;
use crate::rules::widget::{button, field, fold, pairs, quiet, section, select, stack, warning};
use crate::rules::{
    Action, Context, Edit, Given, Input, Kind, Played, Scene, Sheet, Verb, View, Widget, kit,
};

pub const MASTS: &str = "Masts";
pub const CREW: &str = "Crew";
pub const DAMAGE: &str = "Damage";
pub const MOST_MASTS: i64 = 3;
const MAST_WORD: &str = "Masts are called";
const CAPTAIN: &str = Sheet::CAPTAIN;
const CAPTAINS_INT: &str = "Captain's INT";
const HIRED: &str = "Someone else";

pub fn launch(masts: i64, ctx: &mut Context) -> Played<Sheet> {
    let mut ship = Sheet::new(ID, Kind::Ship);
    rig(&mut ship, masts);
    ship.set_fact(MAST_WORD, "masts");
    for part in [CREW, "Name"] {
        roll_part(&mut ship, part, ctx)?;
    }
    ship.scores.set(CAPTAINS_INT, 10);
    Ok(ship)
}

pub fn roll_part(ship: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    match label {
        CREW => ship.scores.set(CREW, ctx.roll("d6+7", CREW)?),
        _ => ship.name = ctx.table("Ship names")?,
    }
    Ok(())
}

pub fn standing(ship: &Sheet) -> i64 {
    ship.scores.get(MASTS).clamp(0, MOST_MASTS)
}

/// What this ship has in place of masts, in the plural.
pub fn mast_word(ship: &Sheet) -> &str {
    Some(ship.fact(MAST_WORD).trim()).filter(|word| !word.is_empty()).unwrap_or("masts")
}

pub fn summary(ship: &Sheet) -> String {
    let (built, crew) = (ship.scores.max(MASTS), ship.scores.get(CREW));
    format!("{} {}/{built}, crew {crew}", capitalised(mast_word(ship)), standing(ship))
}

/// Why she cannot set sail, or nothing.
pub fn unseaworthy(ship: &Sheet) -> String {
    if voyage::is_lost(ship) {
        "She is wrecked or taken, and cannot sail. If she is won back, Refit her.".to_owned()
    } else if standing(ship) == 0 || ship.scores.get(CREW) <= 0 {
        format!("She cannot sail without {} and a crew.", mast_word(ship))
    } else {
        String::new()
    }
}

fn captains(scene: &Scene) -> Vec<&Sheet> {
    let mut party = scene.party();
    party.retain(|hero| hero.scores.has("INT"));
    party
}

fn captain<'a>(ship: &Sheet, scene: &'a Scene) -> Option<&'a Sheet> {
    captains(scene).into_iter().find(|hero| ship.refers_to(CAPTAIN, hero))
}

/// Read from the captain's own sheet if it is at the table, and else from the ship's.
pub fn captains_int(ship: &Sheet, scene: &Scene) -> i64 {
    captain(ship, scene).map_or(ship.scores.get(CAPTAINS_INT), |hero| hero.scores.get("INT"))
}

/// Makes the character of this name her captain. Any other name is a hired one.
pub fn appoint(scene: &mut Scene, id: &str, name: &str) -> Played {
    let hero = captains(scene).into_iter().find(|hero| hero.name == name).cloned();
    let ship = scene.sheet_mut(id)?;
    match hero {
        Some(hero) => {
            ship.refer(CAPTAIN, &hero);
            ship.scores.set(CAPTAINS_INT, hero.scores.get("INT"));
        }
        None => ship.remove_fact(CAPTAIN),
    }
    Ok(())
}

pub fn hire(ship: &mut Sheet, int: i64) {
    ship.remove_fact(CAPTAIN);
    ship.scores.set(CAPTAINS_INT, int);
}

pub fn rig(ship: &mut Sheet, masts: i64) {
    ship.scores.fill(MASTS, masts.clamp(1, MOST_MASTS));
}

pub fn refit(ship: &mut Sheet, ctx: &mut Context) {
    ship.items.retain(|item| item.list != DAMAGE);
    voyage::salvage(ship);
    ctx.say(&format!("Refitted: {}.", ship.scores.shift(MASTS, MOST_MASTS)));
}

pub fn page(ship: &Sheet, view: View) -> Vec<Widget> {
    let masts = kit::track(ship, MASTS).labelled(&capitalised(mast_word(ship)));
    let deck = vec![
        picture::draw(ship),
        pairs(vec![masts, kit::track(ship, CREW)]),
        warning(&unseaworthy(ship)),
    ];
    vec![
        stack(deck),
        battle::panel(ship, view).when(battle::is_on(ship)),
        voyage::panel(ship, view),
        battle::panel(ship, view).when(!battle::is_on(ship) && !voyage::is_lost(ship)),
        shipyard(ship),
    ]
}

pub fn helm(ship: &Sheet, view: View) -> Widget {
    let mut names = vec![HIRED];
    names.extend(captains(view.scene).iter().map(|hero| hero.name.as_str()));
    let chosen = captain(ship, view.scene).map_or(HIRED, |hero| &hero.name);
    let int = captains_int(ship, view.scene).to_string();
    let body = vec![
        select(CAPTAIN, &names, chosen, Play::Captain { name: Given::LATER }.by(ship))
            .when(names.len() > 1),
        field(CAPTAINS_INT, &int, Input::Number, Play::CaptainsInt { to: Given::LATER }.by(ship)),
    ];
    pairs(body)
}

fn shipyard(ship: &Sheet) -> Widget {
    let damage = ship.list(DAMAGE).into_iter().map(|(place, harm)| kit::item(ship, place, harm));
    let damage: Vec<_> = damage.collect();
    let harmed =
        voyage::is_lost(ship) || !damage.is_empty() || standing(ship) < ship.scores.max(MASTS);
    let rename = Edit::Fact { label: MAST_WORD.into(), text: Given::LATER }.by(ship);
    let built = ship.scores.max(MASTS).to_string();
    let rigging = vec![
        select("Built with", &["1", "2", "3"], &built, Play::Rig { masts: Given::LATER }.by(ship)),
        field(MAST_WORD, ship.fact(MAST_WORD), Input::Line, rename)
            .note("Blood crystals, reactor cores, harnessed whales"),
        kit::add_item(ship, DAMAGE, "Note some damage", "Sprung plank"),
    ];
    let body = vec![
        stack(damage),
        button("Refit", Play::Refit.by(ship)).note("Mend everything").when(harmed),
        fold("Change the ship", rigging),
        quiet("Journeys and ships", Action::go("tool/travellers-tales/journeys")),
    ];
    section("Damage and repairs", "Ships", body)
}
