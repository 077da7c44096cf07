//! The Explore tab: the map and the place, time, light, checks and treasure.

mod checks;
mod finds;
mod page;
mod place;
#[cfg(test)]
mod tests;

pub use checks::passing;
pub use page::{Parts, explore, parts, players_chart, players_map};

use super::adventures::{self, game_of};
use super::opened::Opened;
use super::verbs::{Campaigns, Exploring};
use super::{App, Effect};
use crate::content::adventure::Place;
use crate::mechanics::explore::{Check, Explore};
use crate::rules::{Expedition, Played, Tone, Topic, Verb, refuse};
use crate::save::{Body, Campaign, LogLine};
use std::rc::Rc;

pub const ROUTE: &str = "table/explore";
/// How far from a place's middle a tap on the map may land, in the map's units.
const REACH: i64 = 120;
const MOST_PINS: usize = 40;

/// The campaign's adventure, and the place where the party is.
fn whereabouts(app: &App, expedition: &Expedition) -> Option<(Rc<Opened>, Option<usize>)> {
    let opened = app.adventure(&expedition.adventure)?.ok()?;
    let here = expedition.visit().and_then(|visit| opened.adventure.place(&visit.here));
    Some((opened, here))
}

pub fn act(app: &mut App, _who: &str, verb: Exploring) -> Played {
    let Some(mut campaign) = app.current_campaign() else { return begin(app, verb) };
    let expedition = &mut campaign.expedition;
    let what = match verb {
        Exploring::Run { adventure } => return run(app, campaign, &adventure),
        Exploring::RollDungeon => {
            let id = adventures::dungeon(app, &campaign.game)?;
            run(app, campaign, &id)?;
            app.steps.join(&app.store);
            return Ok(());
        }
        Exploring::Go { key } => {
            app.effects.push(Effect::ToTop);
            return go(app, campaign, &key);
        }
        Exploring::TapMap { x, y } => {
            let key = whereabouts(app, expedition).and_then(|(opened, _)| nearest(&opened, x, y));
            return key.map_or(Ok(()), |key| go(app, campaign, &key));
        }
        Exploring::AtTable { action } => {
            app.go(ROUTE);
            app.act(action);
            return Ok(());
        }
        Exploring::Stash { treasure } => {
            return app.play(
                &Explore::Stash { treasure: treasure.to_string(), keyed: String::new() }.action(),
            );
        }
        Exploring::Describe { foes } => {
            app.go("table");
            app.set_draft("adding", "on");
            app.set_draft("foe", &foes);
            return Ok(());
        }
        Exploring::Unsee { key } => {
            expedition.visit_mut().seen.retain(|seen| *seen != key);
            let name = whereabouts(app, expedition).and_then(|(opened, _)| {
                Some(told_name(&opened.adventure.places[opened.adventure.place(&key)?]).to_owned())
            });
            app.untell(&campaign.id, &[(Topic::Places, name.unwrap_or_default())]);
            "hiding the place"
        }
        Exploring::Note { key, to } => {
            let notes = &mut expedition.visit_mut().notes;
            notes.retain(|(own, _)| *own != key);
            notes.extend((!to.is_empty()).then(|| (key, to.to_string())));
            "typing the place's notes"
        }
        Exploring::Terrain { to } => {
            expedition.terrain = to.to_string();
            "choosing the terrain"
        }
        Exploring::Pin { name } if expedition.pins.len() < MOST_PINS => {
            toggle(&mut expedition.pins, &name, true);
            "pinning the table"
        }
        Exploring::Pin { .. } => return refuse("A campaign pins up to 40 tables."),
        Exploring::Unpin { name } => {
            toggle(&mut expedition.pins, &name, false);
            "unpinning the table"
        }
        Exploring::AddCheck { text } => {
            let check = Check::read(&text)?;
            if !checks::tables(app, &app.page_stage())
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&check.table))
            {
                return refuse(&format!("There is no table called “{}”.", check.table));
            }
            toggle(&mut expedition.checks, &check.to_string(), true);
            "adding the check"
        }
        Exploring::Check { text, on } => {
            let is_own = expedition.checks.contains(&text);
            let list = if is_own { &mut expedition.checks } else { &mut expedition.muted };
            toggle(list, &text, (&*on == "on") == is_own);
            "switching the check"
        }
    };
    app.save(what, Body::Campaign(campaign));
    Ok(())
}

fn toggle(list: &mut Vec<String>, entry: &str, on: bool) {
    list.retain(|own| own != entry);
    list.extend(on.then(|| entry.to_owned()));
}

/// With no campaign, running an adventure starts one of its game.
fn begin(app: &mut App, verb: Exploring) -> Played {
    let game =
        if let Exploring::Run { adventure } = &verb { game_of(app, adventure) } else { None };
    let Some(game) = game else { return refuse("Start a campaign first, under Table.") };
    app.act(Campaigns::New { game }.action());
    if app.current_campaign().is_some() {
        act(app, "", verb)?;
        app.steps.join(&app.store);
    }
    Ok(())
}

fn run(app: &mut App, mut campaign: Campaign, id: &str) -> Played {
    let opened = app.adventure(id).transpose()?;
    id.clone_into(&mut campaign.expedition.adventure);
    let other = game_of(app, id).filter(|game| *game != campaign.game);
    app.save("choosing the adventure", Body::Campaign(campaign.clone()));
    app.go(ROUTE);
    if let Some((opened, game)) = opened.zip(other) {
        let (title, game) = (&opened.adventure.title, app.game(&game));
        let told = format!(
            "{title} was written for {}, so {} may lack its foes and coins.",
            game.card().title,
            campaign.name
        );
        app.tell(Tone::Warning, &told);
    }
    Ok(())
}

/// What the players know it as: a heading's brackets are the referee's aside.
fn told_name(place: &Place) -> &str {
    let name = place.name.split(['(', '[']).next().unwrap_or_default().trim();
    if name.is_empty() { &place.key } else { name }
}

fn nearest(opened: &Opened, x: i64, y: i64) -> Option<String> {
    let away = |spot: &(i32, i32)| {
        i64::from(spot.0).abs_diff(x).saturating_add(i64::from(spot.1).abs_diff(y))
    };
    let (place, spot) = opened.map().spots.iter().enumerate().min_by_key(|(_, spot)| away(spot))?;
    (away(spot) <= REACH as u64).then(|| opened.adventure.places[place].key.clone())
}

fn go(app: &mut App, mut campaign: Campaign, key: &str) -> Played {
    let opened = whereabouts(app, &campaign.expedition).map(|(opened, _)| opened);
    let place = opened
        .as_ref()
        .and_then(|opened| opened.adventure.places.get(opened.adventure.place(key)?));
    let Some(place) = place else { return refuse("The adventure no longer has that place.") };
    let (id, visit) = (campaign.id.clone(), campaign.expedition.visit_mut());
    if visit.here == key {
        return Ok(());
    }
    key.clone_into(&mut visit.here);
    toggle(&mut visit.seen, key, true);
    let name = told_name(place);
    app.save(&format!("going to {name}"), Body::Campaign(campaign));
    let text = format!("The party goes to {}.", format!("{key} {}", place.name).trim());
    app.log_own(
        &id,
        LogLine { text, tells: vec![(Topic::Places, name.to_owned())], ..LogLine::default() },
    );
    (app.result, app.steps.fresh) = (None, false);
    Ok(())
}
