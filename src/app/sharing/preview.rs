//! What a record holds, drawn to be looked at before it is saved.

use crate::app::frozen::freeze;
use crate::app::{App, adventures, hacks, tables};
use crate::rules::widget::{row, section, stack, stat, text, toned, warning};
use crate::rules::{Game, Tone, Widget};
use crate::save::{Body, Campaign, Parcel, Record, Shelf};
use std::rc::Rc;

/// Characters shown of a writing that is no table or hack.
const OPENING: usize = 1500;

/// The game as it will be once the parcel, which may hold its hack, has been taken.
pub fn game_for(app: &App, parcel: &Parcel, id: &str) -> Rc<dyn Game> {
    let key = Shelf::Hack.key(id);
    let sent = parcel.records.iter().find(|record| record.body.key() == key);
    match sent.and_then(Record::writing).filter(|_| app.game(id).card().hero.is_empty()) {
        Some(hack) => crate::games::from_markdown(id, &hack.text),
        None => app.game(id),
    }
}

pub fn preview(app: &App, body: &Body, game: &Rc<dyn Game>) -> Vec<Widget> {
    match body {
        Body::Sheet(sheet) => {
            let stage = app.stage_of_sheet(sheet);
            let mut body = stage.game.sheet(sheet, stage.view(app)).laid_out();
            let (card, glance) = (stage.game.card(), stage.game.glance(sheet, stage.view(app)));
            let game = row(card.title, &glance.role).emblem(card);
            body.insert(0, game.tag(&sheet.conditions.join(", ")));
            body.extend(sheet.counters.0.iter().map(|counter| stat(&counter.name, &counter.now)));
            body.push(section("Notes", "", vec![text(&sheet.notes)]));
            freeze(&mut body);
            body
        }
        Body::Campaign(campaign) => house_rules(app, campaign, game),
        Body::Writing(writing) if writing.shelf == Shelf::Adventure => adventures::preview(writing),
        Body::Writing(writing) if writing.shelf == Shelf::Hack => hacks::preview(writing),
        Body::Writing(writing) if let Some(rows) = tables::preview(writing) => rows,
        Body::Writing(writing) => {
            let opening: String = writing.text.chars().take(OPENING).collect();
            let more = if opening.len() < writing.text.len() { "…" } else { "" };
            vec![toned(Tone::Code, &(opening + more))]
        }
        Body::Log(_) => Vec::new(),
    }
}

fn house_rules(app: &App, campaign: &Campaign, game: &Rc<dyn Game>) -> Vec<Widget> {
    let mut stage = app.stage(&campaign.game, Some(campaign.clone()));
    stage.game = game.clone();
    let (rules, card) = (stage.rules(), stage.game.card());
    let mut changed = Vec::new();
    for option in rules.options() {
        if rules.option(option.id) != option.default() {
            changed.push(row(option.words, rules.option(option.id)));
        }
    }
    if changed.is_empty() {
        changed.push(text("None: the game is played as written."));
    }
    let missing = warning("This game is not on this phone. Ask the referee for its hack.");
    vec![
        row(card.title, card.blurb).emblem(card),
        if card.hero.is_empty() {
            missing
        } else {
            section("House options", "", vec![stack(changed)])
        },
    ]
}
