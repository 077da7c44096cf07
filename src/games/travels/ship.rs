//! A ship's sheet: her masts, crew, captain and damage.

use super::{ID, battle, journey, picture, voyage};
use crate::content::capitalised;
use crate::rules::widget::{button, field, fold, pairs, quiet, section, select, stack, warning};
use crate::rules::{Action, Context, Input, Kind, Played, Scene, Sheet, View, Widget, edit, kit};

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
    ship.scores.fill(MASTS, masts.clamp(1, MOST_MASTS));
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

pub fn apply(ship: &mut Sheet, scene: &Scene, action: &Action, ctx: &mut Context) -> Played {
    ctx.title(&ship.name, "Ships");
    match action.verb.as_str() {
        "captain" => {
            match captains(scene).into_iter().find(|hero| hero.name == action.arg(0)) {
                Some(hero) => ship.refer(CAPTAIN, hero),
                None => ship.remove_fact(CAPTAIN),
            }
            ship.scores.set(CAPTAINS_INT, captains_int(ship, scene));
        }
        "int" => {
            ship.remove_fact(CAPTAIN);
            ship.scores.set(CAPTAINS_INT, edit::typed_number(action.arg(0))?);
        }
        "rig" => ship.scores.fill(MASTS, action.number(0).clamp(1, MOST_MASTS)),
        "refit" => {
            ship.items.retain(|item| item.list != DAMAGE);
            voyage::salvage(ship);
            ctx.say(&format!("Refitted: {}.", ship.scores.shift(MASTS, MOST_MASTS)));
        }
        "reroll" => journey::reroll(ship, action.arg(0), ctx)?,
        "set-sail" => voyage::set_sail(ship, action.arg(0), ctx)?,
        _ => battle::apply(ship, action, ctx)?,
    }
    Ok(())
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
        select(CAPTAIN, &names, chosen, Action::by(ship, "captain")).when(names.len() > 1),
        field(CAPTAINS_INT, &int, Input::Number, Action::by(ship, "int")),
    ];
    pairs(body)
}

fn shipyard(ship: &Sheet) -> Widget {
    let damage = ship.list(DAMAGE).into_iter().map(|(place, harm)| kit::item(ship, place, harm));
    let damage: Vec<_> = damage.collect();
    let harmed =
        voyage::is_lost(ship) || !damage.is_empty() || standing(ship) < ship.scores.max(MASTS);
    let rename = Action::by(ship, "edit.fact").with(MAST_WORD);
    let built = ship.scores.max(MASTS).to_string();
    let rigging = vec![
        select("Built with", &["1", "2", "3"], &built, Action::by(ship, "rig")),
        field(MAST_WORD, ship.fact(MAST_WORD), Input::Line, rename)
            .note("Blood crystals, reactor cores, harnessed whales"),
        kit::add_item(ship, DAMAGE, "Note some damage", "Sprung plank"),
    ];
    let body = vec![
        stack(damage),
        button("Refit", Action::by(ship, "refit")).note("Mend everything").when(harmed),
        fold("Change the ship", rigging),
        quiet("Journeys and ships", Action::go("tool/travellers-tales/journeys")),
    ];
    section("Damage and repairs", "Ships", body)
}
