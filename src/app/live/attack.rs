//! A player's attack on a foe whose numbers they do not have.
//!
//! They roll against a stand-in. Only their dice go to the referee, whose phone plays the attack
//! again with those dice against the real foe.

use super::table::{Answer, Attack, Foe, Said, Table};
use crate::app::App;
use crate::app::question::{Answers, Roller};
use crate::app::stage::Stage;
use crate::app::verbs::Live;
use crate::mechanics::inventory::Inventory;
use crate::mechanics::play;
use crate::rules::widget::{Piece, nothing};
use crate::rules::{
    Action, Deed, Entry, Kind, Played, Scene, Sheet, Steer, Verb, View, Widget, foes, refuse,
};

const MOST_FACES: usize = 100;
const STURDY: i64 = 999;
/// The draft that holds the id of the foe to attack.
pub const TARGET: &str = "target";
/// The verdict on an attack, until the referee answers.
pub const SENT: &str = "Sent";

/// The party, and for each foe the book's first under its name and id.
fn with_stand_ins(stage: &Stage, foes: &[Foe]) -> Scene {
    let first = stage.rules().book.children("Foes").first().map(|foe| foe.title.clone());
    let found = foes::find(&*stage.game, &first.unwrap_or("1".to_owned()), stage.rules()).ok();
    let like = found.and_then(|found| found.first()?.sample(&*stage.game, 0, stage.rules()).ok());
    let mut like = like.map_or(Sheet::new(&stage.campaign.game, Kind::Foe), |like| like.value);
    // If it fell, the player would be rolling its saves.
    for score in like
        .scores
        .0
        .iter_mut()
        .filter(|score| score.max.is_some() && !stage.game.rises(&score.name))
    {
        (score.now, score.max) = (STURDY, Some(STURDY));
    }
    let mut scene = Scene { round: stage.scene.round.max(1), ..stage.scene.clone() };
    let stand_in = |foe: &Foe| Sheet {
        id: foe.id.clone(),
        name: foe.name.clone(),
        items: Vec::new(),
        ..like.clone()
    };
    scene.sheets.extend(foes.iter().map(stand_in));
    scene
}

/// The game's own buttons for this attacker and foe, each made to send its attack.
pub fn choices(app: &App, stage: &Stage, attacker: &Sheet, foe: &Foe) -> Vec<Widget> {
    let scene = with_stand_ins(stage, std::slice::from_ref(foe));
    let Ok(target) = scene.sheet(&foe.id) else { return Vec::new() };
    let mut widgets =
        stage.game.clash(&[attacker], &[target], View { scene: &scene, ..stage.view(app) });
    redirect(&mut widgets, stage, &format!("{} → {}", attacker.name, foe.name));
    widgets
}

fn is_partys_blow(stage: &Stage, action: &Action) -> bool {
    let is_party = |id: &String| stage.scene.party().iter().any(|sheet| sheet.id == *id);
    match stage.game.deed(action) {
        Some(Deed::Effort { by, .. }) => !by.is_empty() && by.iter().all(is_party),
        _ => matches!(Inventory::of(action), Some(Inventory::Use { .. })) && is_party(&action.who),
    }
}

fn redirect(widgets: &mut [Widget], stage: &Stage, who: &str) {
    for widget in widgets.iter_mut() {
        match widget.piece_mut() {
            Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                redirect(body, stage, who)
            }
            Piece::Row(row) => redirect(&mut row.controls, stage, who),
            Piece::Button(button) if is_partys_blow(stage, &button.action) => {
                // Its chance was worked out against the stand-in.
                button.note.clear();
                let label = format!("{who}: {}", button.label);
                button.action = Live::Attack { label, action: button.action.clone() }
                    .action()
                    .of(&button.action.who);
            }
            // The rest are the referee's to tap, or speak of the stand-in.
            Piece::Button(button) if Steer::of(&button.action).is_none() => *widget = nothing(),
            Piece::Text(..) => *widget = nothing(),
            _ => {}
        }
    }
}

pub fn send(app: &mut App, table: Table, label: String, action: Action) -> Played {
    let stage = app.page_stage();
    let mut scene = with_stand_ins(&stage, &table.board.foes);
    let rolls = app
        .roll(stage.rules(), Roller::Player, &mut |ctx| {
            play(&*stage.game, &mut scene, &action, ctx)
        })?
        .rolls;
    let faces = rolls.iter().flat_map(|thrown| &thrown.roll.faces);
    let faces =
        faces.filter_map(|face| Some((face.sides, u32::try_from(face.value).ok()?))).collect();
    let told = crate::rules::Said {
        text: "The referee will say what comes of it.".to_owned(),
        secret: false,
    };
    let entry = Entry { title: label.clone(), rolls, ..Entry::default() };
    let (id, text) = (stage.campaign.id, entry.to_string());
    app.log(&id, &text, "");
    app.set_draft(TARGET, "");
    app.steps.fresh = false;
    let attack = Attack { id: app.fresh_pen(), label, action, faces };
    app.link.awaited = Some(Answer::Attack(attack.id.clone()));
    app.say(&id, table, Said { attack: Some(attack), ..Said::new(&text) });
    app.result = Some(Entry { verdict: SENT.to_owned(), lines: vec![told], ..entry });
    Ok(())
}

/// Takes the oldest with this label off the list, and plays it if `applied`.
pub fn settle(
    app: &mut App,
    campaign: &str,
    mut table: Table,
    label: &str,
    applied: bool,
) -> Played {
    let Some(place) = table.attacks.iter().position(|attack| attack.label == label) else {
        return refuse("That attack has been dealt with.");
    };
    let Attack { id, action, mut faces, .. } = table.attacks.remove(place);
    let answers = Some(Answer::Attack(id));
    if !applied {
        app.say(campaign, table, Said { answers, ..Said::new(&format!("{label} · Not applied")) });
        return Ok(());
    }
    app.keep_table(campaign, &table);
    if app.route != "table" {
        app.go("table");
    }
    // A phone may send any action at all.
    if !is_partys_blow(&app.page_stage(), &action) {
        return refuse("That is not an attack by one of the party, so it was not played.");
    }
    faces.truncate(MOST_FACES);
    faces.retain(|(sides, face)| (1..=*sides).contains(face));
    (app.lent, app.answering) = (faces, answers);
    app.run(action, Answers::default());
    Ok(())
}
