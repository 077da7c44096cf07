//! A player's Table tab: what the referee shows, the party, the stash and everyone's rolls.

use super::attack::{TARGET, choices};
use super::referee::trouble;
use super::table::{MapSoFar, Table, map_setting};
use crate::app::characters::title_of;
use crate::app::stage::Stage;
use crate::app::verbs::Live;
use crate::app::{App, Page};
use crate::rules::text::{Coins, joined};
use crate::rules::widget::{
    Piece, button, fold, hint, primary, quiet, row, section, stack, styled, switch, text, toned,
    wrap,
};
use crate::rules::{Action, Given, Sheet, Standing, Tone, Verb, Widget};

const ATTACKER: &str = "attacker";
const LATEST_ROLLS: usize = 12;

fn own<'a>(stage: &'a Stage, table: &Table) -> Vec<&'a Sheet> {
    let mut party = stage.scene.party();
    party.retain(|sheet| {
        !table.others.contains(&sheet.id)
            && stage.game.standing(sheet, stage.rules()) != Standing::Dead
    });
    party
}

/// `None` unless this phone is a player's at a live table.
pub fn players_table(app: &App, stage: &Stage) -> Option<Page> {
    let id = &stage.campaign.id;
    let table = app.live_table(id).filter(|_| app.has_joined(id))?;
    let board = &table.board;
    let time = if board.round > 0 { format!("Round {}", board.round) } else { board.time.clone() };
    let map = serde_json::from_str::<MapSoFar>(&app.store.local(&map_setting(id)))
        .ok()
        .and_then(|map| map.chart);
    let handout = board.handout.as_ref().map(|(_, shown)| {
        section("From the referee", "", vec![styled("read-aloud", vec![text(shown)])])
    });
    let body = vec![
        stack(vec![
            toned(Tone::Strong, &time),
            hint("Nothing has come from the referee yet. If they are live, ask for a new invitation: this one may be out of date.").when(board.number == 0),
            trouble(app, id, &table),
        ]),
        handout.unwrap_or_default(),
        foes(app, &table),
        party(app, stage, &table),
        map.map(|chart| {
            section("The map so far", "", vec![Widget::new(Piece::Map(Box::new(chart)))])
        })
        .unwrap_or_default(),
        stash(stage),
        rolls(app, id),
    ];
    Some(Page { dock: attacks(app, stage, &table), ..Page::new("", body) })
}

fn foes(app: &App, table: &Table) -> Widget {
    let rows = table.board.foes.iter().map(|foe| {
        let is_marked = app.draft(TARGET) == foe.id;
        let mark =
            button("Attack", Action::draft(TARGET).with(if is_marked { "" } else { &foe.id }));
        let line = foe.looks.iter().fold(row(&foe.name, ""), |line, look| line.tag(look));
        line.and(mark.pressed(is_marked).spoken(&format!("Attack {}", foe.name)).when(foe.is_up))
    });
    section("Foes", "", vec![stack(rows.collect())]).when(!table.board.foes.is_empty())
}

fn attacks(app: &App, stage: &Stage, table: &Table) -> Vec<Widget> {
    let Some(foe) = table.board.foes.iter().find(|foe| foe.is_up && foe.id == app.draft(TARGET))
    else {
        return Vec::new();
    };
    let own = own(stage, table);
    let Some(attacker) = own.iter().find(|sheet| sheet.id == app.draft(ATTACKER)).or(own.first())
    else {
        return vec![text("Say which character is yours first, under Party.")];
    };
    let others = own.iter().filter(|sheet| sheet.id != attacker.id);
    let others = others.map(|sheet| {
        quiet(&format!("With {}", sheet.name), Action::draft(ATTACKER).with(&sheet.id))
    });
    let head = toned(Tone::Strong, &format!("{} → {}", title_of(attacker), foe.name));
    [vec![wrap([head].into_iter().chain(others).collect())], choices(app, stage, attacker, foe)]
        .concat()
}

fn party(app: &App, stage: &Stage, table: &Table) -> Widget {
    let mut party = stage.scene.party();
    // One whom the referee has taken out is no longer shown.
    party
        .retain(|sheet| table.board.party.contains(&sheet.id) || !table.others.contains(&sheet.id));
    let rows = party.iter().map(|sheet| {
        let track = stage.game.glance(sheet, stage.view(app)).tracks.into_iter().next();
        let health = track.map(|track| {
            format!("{track} {}/{}", sheet.scores.get(&track), sheet.scores.max(&track))
        });
        let line = row(
            title_of(sheet),
            &joined(vec![health.unwrap_or_default(), sheet.player.clone()], " · "),
        );
        let line = sheet.conditions.iter().fold(line, |line, condition| line.tag(condition));
        line.tag(stage.game.standing(sheet, stage.rules()).unless_shown(sheet))
            .tap(Action::open(sheet))
    });
    let whose = party.iter().map(|sheet| {
        switch(
            &format!("{} is mine", title_of(sheet)),
            !table.others.contains(&sheet.id),
            Live::Mine { on: Given::LATER }.by(sheet),
        )
    });
    let whose = if own(stage, table).is_empty() {
        stack(whose.collect())
    } else {
        fold("Whose are they?", whose.collect())
    };
    section("Party", "", vec![stack(rows.collect()), whose]).when(!party.is_empty())
}

fn stash(stage: &Stage) -> Widget {
    let Some(group) = stage.scene.group() else { return Widget::default() };
    let (coins, own) = (Coins::of(stage.rules()), stage.game.coins());
    let money = group.scores.0.iter().filter(|score| own.contains(&score.name) && score.now != 0);
    let money = money.map(|score| {
        coins.worded(score).map_or(format!("{} {}", score.now, score.name), |(_, shown)| shown)
    });
    let held = joined(
        money.chain(group.items.iter().take(12).map(|item| item.name().to_owned())).collect(),
        ", ",
    );
    section(
        "Stash",
        "",
        vec![
            row(title_of(group), if held.is_empty() { "Empty" } else { &held })
                .tap(Action::open(group)),
        ],
    )
}

fn rolls(app: &App, campaign: &str) -> Widget {
    let log = app.store.record(&crate::save::Shelf::Log.key(campaign));
    let Some(crate::save::Body::Log(log)) = log.as_ref().map(|record| &record.body) else {
        return Widget::default();
    };
    let rows = log.lines.iter().rev().take(LATEST_ROLLS).map(|line| {
        text(&if line.by.is_empty() || line.by.ends_with("'s player") {
            line.text.clone()
        } else {
            format!("{}: {}", line.by, line.text)
        })
    });
    section("Lately", "", vec![styled("log", rows.collect())])
}

/// A save that is asked for, or a new handout, on whatever page the player has open.
pub fn notices(app: &App) -> Vec<Widget> {
    let Some((id, ..)) = app.link.to.as_ref().filter(|(id, ..)| app.has_joined(id)) else {
        return Vec::new();
    };
    let Some((table, campaign)) = app.live_table(id).zip(app.campaign(id)) else {
        return Vec::new();
    };
    let mut notices = Vec::new();
    if let Some((number, name)) = &table.board.save {
        let stage = app.stage(&campaign.game.clone(), Some(campaign));
        let due = own(&stage, &table)
            .into_iter()
            .filter(|sheet| !table.saved.contains(&(*number, sheet.id.clone())));
        let rolls: Vec<Widget> = due
            .map(|sheet| {
                primary(
                    &format!("Roll for {}", sheet.name),
                    Live::Save { name: name.clone() }.by(sheet),
                )
            })
            .collect();
        if !rolls.is_empty() {
            notices.push(styled(
                "reminder",
                [
                    vec![toned(Tone::Strong, &format!("The referee asks for a save: {name}."))],
                    rolls,
                ]
                .concat(),
            ));
        }
    }
    if let Some((_, shown)) = table
        .board
        .handout
        .as_ref()
        .filter(|(number, _)| *number > table.read && app.route != "table")
    {
        let opening: String = shown.chars().take(200).collect();
        let more = button("Read it all", Action::go("table")).when(opening.len() < shown.len());
        notices.push(styled(
            "reminder",
            vec![
                text(&format!("From the referee: {opening}")),
                more,
                quiet("Seen", Live::Seen.action()),
            ],
        ));
    }
    notices
}
