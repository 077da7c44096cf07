//! The Fight tab: everyone in a row, the round, timers and the referee's rolls.

use super::foes;
use crate::app::characters::title_of;
use crate::app::drafts::flip;
use crate::app::explore::passing;
use crate::app::live::at_the_fight;
use crate::app::stage::Stage;
use crate::app::verbs::{Campaigns, Side};
use crate::app::{App, Page};
use crate::mechanics::explore::is_light;
use crate::mechanics::referee::{ATTACKERS, SPENT, TARGETS};
use crate::mechanics::torch;
use crate::rules::pictures::portrait;
use crate::rules::widget::{
    button, field, hint, nothing, primary, quiet, row, section, stack, stepper, styled, tiles,
    toned, wrap,
};
use crate::rules::{
    Action, Given, Input, Kind, Look, Referee, Sheet, Span, Standing, Tone, Verb, View, Widget, kit,
};

const SWORD: &str = "M20 4v4l-9 9-4-4 9-9zM5 11l8 8M8 16l-4 4";
const TARGET: &str = "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6";
/// Party members listed before "Show all".
const LISTED: usize = 12;

pub fn fight(app: &App, stage: &Stage) -> Page {
    let (view, scene) = (stage.view(app), &stage.scene);
    let is_rival = |sheet: &Sheet| sheet.is_foe() && sheet.kind != Kind::Foe;
    let (foes, party) = (scene.foes(), scene.party());
    let rows = |sheets: &[&Sheet], most| {
        let rows = sheets.iter().take(most).map(|sheet| fighter(stage, sheet, view));
        styled("fighters", rows.collect())
    };
    let fighting = scene.round > 0 || !foes.is_empty();
    let round = stepper("Round", "", scene.round, Referee::Round { to: Given::LATER }.action());
    let next = Referee::Pass { span: Span::Round }.action();
    let most = if view.draft("all") == "on" { usize::MAX } else { LISTED };
    let [attacks, live] = at_the_fight(app, stage);
    // Beside the map, the clock and the lights are there.
    let passing = tiles(vec![
        button("A turn passes", passing(app, stage, Span::Turn)),
        button("A day passes", passing(app, stage, Span::Day)),
    ])
    .when(!app.shows_spread());
    let is_adding = view.draft("adding") == "on";
    let add = button("Add foes", Action::draft("adding").with(if is_adding { "" } else { "on" }));
    let bar = match fighting {
        true => styled("round", vec![round, primary("Next round", next), add.pressed(is_adding)]),
        false => add.look(Look::Primary).when(!is_adding),
    };
    // Until both sides are marked the attack bar stays away, or it would cover the last fighter.
    let (marks, blows) = clash(stage, view);
    let (dock, marks) = match blows {
        Some(blows) => (vec![marks, styled("blows", blows)], nothing()),
        None => (Vec::new(), marks),
    };
    let has_struck = !dock.is_empty() && view.is_on(SPENT);
    let how = hint("Tap the face of whoever attacks, and the sights of their target.")
        .when(!foes.is_empty() && scene.round < 2 && marks.is_nothing() && dock.is_empty());
    let more = vec![
        marks,
        kit::toggle(view, "Show all", "all", "on").when(party.len() > LISTED),
        button("Add or invite characters", Action::go("table/party")).when(party.is_empty()),
        button("Rivals join in", Referee::Rivals.action())
            .pressed(scene.has_rivals())
            .when(scene.sheets.iter().any(is_rival)),
        how,
    ];
    let battle = vec![
        bar,
        if is_adding { foes::adder(app, stage) } else { nothing() },
        section("Foes", "", vec![rows(&foes, usize::MAX)]).when(!foes.is_empty()),
        section("Party", "", vec![rows(&party, most)]).when(!party.is_empty()),
        styled("after", more),
    ];
    let body = vec![
        attacks,
        rewards(stage),
        styled("battle", battle),
        passing,
        stack(stage.game.referee(view)),
        live,
        section("Time", "", timers(stage, !app.shows_spread())),
        section("Tools", "", vec![wrap(super::tools(app, stage))]),
        button("End the fight", Referee::EndFight.action()).look(Look::Danger).when(fighting),
    ];
    Page { dock, has_struck, ..Page::new("", body) }
}

fn rewards(stage: &Stage) -> Widget {
    let mut rows = Vec::new();
    for reward in stage.scene.rewards() {
        let dismiss =
            quiet("Dismiss", reward.dismiss).spoken(&format!("Dismiss: {}", reward.label));
        rows.push(styled("beside", vec![primary(reward.label, reward.claim), dismiss]));
    }
    let any = !rows.is_empty();
    section("Rewards", "", rows).when(any)
}

fn fighter(stage: &Stage, sheet: &Sheet, view: View) -> Widget {
    let (glance, name) = (stage.game.glance(sheet, view), title_of(sheet));
    let mut line =
        row(name, glance.line.lines().next().unwrap_or_default()).tap(Action::open(sheet));
    for condition in &sheet.conditions {
        line = line.tag(condition);
    }
    let standing = stage.game.standing(sheet, view.rules);
    line = line.tag(standing.unless_shown(sheet));
    let track = |name: &String| kit::track(sheet, name).rising(stage.game.rises(name));
    let mark = |side: Side, label: &str, icon| {
        let marked = view.draft(SPENT).is_empty() && flip(view.draft(side.word()), &sheet.id).0;
        let mark = Campaigns::Mark { side, id: Some(sheet.id.clone()) };
        button(&format!("{label}: {name}"), mark.action()).look(Look::Icon(icon)).pressed(marked)
    };
    // The face is the attacker's mark, which leaves the name room for a line of its own.
    line = line
        .and(styled("face-mark", vec![portrait(sheet), mark(Side::Attackers, "Attacker", SWORD)]))
        .and(glance.tracks.first().map(track).unwrap_or_default())
        .and(mark(Side::Targets, "Target", TARGET));
    let look = match standing {
        Standing::Up => "up",
        Standing::Dead => "dead",
        _ => "down",
    };
    styled(look, vec![line])
}

/// Marks or unmarks an attacker or a target, or with no id clears every mark. The first mark
/// after a blow starts both lists afresh, so that nobody joins the next blow unnoticed.
pub fn mark(app: &mut App, side: Side, id: Option<&str>) {
    app.result = None;
    if id.is_none() || !app.draft(SPENT).is_empty() {
        app.clear_drafts(&[ATTACKERS, TARGETS, SPENT]);
    }
    let Some(id) = id else { return };
    let (_, marked) = flip(app.draft(side.word()), id);
    app.set_draft(side.word(), &marked);
    let other = if side == Side::Attackers { TARGETS } else { ATTACKERS };
    if let (true, without) = flip(app.draft(other), id) {
        app.set_draft(other, &without);
    }
}

/// Who is marked and, once both sides are, what the attackers can do to the targets.
fn clash(stage: &Stage, view: View) -> (Widget, Option<Vec<Widget>>) {
    let fighters = [stage.scene.foes(), stage.scene.party()].concat();
    let marked = |list| -> Vec<&Sheet> {
        let fighter = |id| fighters.iter().copied().find(|sheet| sheet.id == id);
        view.draft(list).split_whitespace().filter_map(fighter).collect()
    };
    let (attackers, targets) = (marked(ATTACKERS), marked(TARGETS));
    // A blow that felled all its targets is not offered again.
    let fallen = |sheet: &&Sheet| !stage.game.standing(sheet, view.rules).is_up();
    let over = !view.draft(SPENT).is_empty() && targets.iter().all(fallen);
    if over || (attackers.is_empty() && targets.is_empty()) {
        return (nothing(), None);
    }
    let names = |sheets: &[&Sheet], or: &str| {
        let name = |sheet: &&Sheet| match stage.game.standing(sheet, view.rules).word() {
            "" => title_of(sheet).to_owned(),
            state => format!("{} ({state})", title_of(sheet)),
        };
        let names: Vec<String> = sheets.iter().map(name).collect();
        match names.as_slice() {
            [] => or.to_owned(),
            [one] => one.clone(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    };
    let who = format!(
        "{}{} → {}",
        if view.draft(SPENT).is_empty() { "" } else { "Again: " },
        names(&attackers, "Mark an attacker"),
        names(&targets, "mark a target")
    );
    let clear = quiet("Clear", Campaigns::Mark { side: Side::Targets, id: None }.action())
        .spoken("Clear the marks");
    let class = if view.is_on(SPENT) { "marks again" } else { "marks" };
    let is_ready = !attackers.is_empty() && !targets.is_empty();
    let blows = is_ready.then(|| stage.game.clash(&attackers, &targets, view));
    (styled(class, vec![toned(Tone::Strong, &who), clear]), blows)
}

fn timers(stage: &Stage, with_lights: bool) -> Vec<Widget> {
    let others = stage.scene.timers.iter().enumerate().filter(|(_, timer)| !is_light(timer));
    let rows = others.map(|(place, timer)| {
        let end = quiet("End", Referee::Timer { place, left: Given::now(0) }.action());
        kit::timer(place, timer).and(end.spoken(&format!("End {}", timer.name)))
    });
    vec![
        torch::burning(&stage.scene, None).when(with_lights),
        stack(rows.collect()),
        field(
            "Add a timer",
            "",
            Input::Submit("Start"),
            Referee::AddTimer { typed: Given::LATER }.action(),
        )
        .note("Torch 1 hour"),
    ]
}
