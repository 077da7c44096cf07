//! Starting, choosing and deleting campaigns.

use crate::app::characters::{acting, moved, with_lackeys};
use crate::app::question::Roller;
use crate::app::records::Batch;
use crate::app::stage::{LOOSE, Stage};
use crate::app::verbs::{Campaigns, Naming};
use crate::app::{App, Page};
use crate::rules::widget::{button, hint, row, section, stack, wrap};
use crate::rules::{Kind, Played, Sheet, Tone, Verb};
use crate::save::{Body, Campaign, Shelf};

pub fn campaigns(app: &App) -> Page {
    let records = app.store.records("campaign:");
    let campaigns = records
        .iter()
        .filter_map(|record| record.campaign())
        .filter(|campaign| campaign.id != LOOSE);
    let rows: Vec<_> = campaigns
        .map(|campaign| {
            let game = app.game(&campaign.game);
            row(&campaign.name, game.card().title)
                .emblem(game.card())
                .tap(Campaigns::Open { id: campaign.id.clone(), route: None }.action())
        })
        .collect();
    let games = app.games();
    let starts = games.iter().map(|game| {
        let card = game.card();
        row(card.title, "").emblem(card).tap(Campaigns::New { game: card.id.into() }.action())
    });
    let loose = |label, route: &str| {
        button(label, Campaigns::Open { id: String::new(), route: Some(route.into()) }.action())
    };
    let any = !rows.is_empty();
    let sheets = app.store.records("sheet:");
    let unattached = sheets.iter().filter_map(|record| record.sheet());
    let unattached = unattached
        .filter(|sheet| sheet.kind == Kind::Ship && app.campaign(&sheet.campaign).is_none());
    let body = vec![
        stack(rows).when(any),
        super::voyages(app, unattached),
        section(
            "Start a campaign",
            "",
            vec![
                hint("It keeps a party, its fights, house rules and a log."),
                stack(starts.collect()),
            ],
        ),
        section(
            "With no campaign",
            "",
            vec![wrap(vec![
                loose("Journeys and ships", &format!("tool/{}/journeys", super::TRAVELS)),
                loose("Log", "table/log"),
            ])],
        ),
    ];
    Page::new("Campaigns", body).subtitle("The referee's table")
}

/// Starts a campaign with its group, around the acting character if there is one.
pub fn found(app: &mut App, game: &str, who: &str) -> Played {
    let (stage, founder) = (app.stage(game, None), app.sheet(who));
    let mut group = Sheet::default();
    app.roll(stage.rules(), Roller::App, &mut |ctx| {
        group = stage.game.make_group(founder.as_ref(), ctx)?;
        Ok(())
    })?;
    let id = app.fresh_id();
    group.id = app.fresh_id();
    let campaign = Campaign {
        id: id.clone(),
        game: game.to_owned(),
        name: group.name.clone(),
        ..Campaign::default()
    };
    // A group's sheet is worth a look only where the game has rolled something for it.
    let route = match founder.is_some() && !group.facts.is_empty() {
        true => format!("sheet/{}", group.id),
        false => "table/party".to_owned(),
    };
    let what = format!("starting {}", campaign.name);
    let mut batch = Batch { put: vec![app.stamp(Body::Campaign(campaign))], ..Batch::default() };
    let mut members = vec![group];
    members.extend(founder.map(|founder| with_lackeys(app, founder)).unwrap_or_default());
    batch.put.extend(moved(app, members, &id));
    app.save_batch(&what, batch);
    app.store.set_local("campaign", &id);
    app.take_seat(&id, false);
    app.go(&route);
    Ok(())
}

/// Types, rerolls or picks a group's name. A campaign that was called after it still is.
pub fn name_group(app: &mut App, who: &str, how: Naming, typed: &str) -> Played {
    let mut group = acting(app, who)?;
    let namesake = app.campaign(&group.campaign).filter(|campaign| campaign.name == group.name);
    let what = if how == Naming::Type {
        typed.clone_into(&mut group.name);
        "typing the name"
    } else {
        let stage = app.stage_of_sheet(&group);
        let roller = if how == Naming::Pick { Roller::Picker } else { Roller::Player };
        app.roll(stage.rules(), roller, &mut |ctx| stage.game.roll_part(&mut group, "Name", ctx))?;
        app.tell(Tone::Plain, &format!("Name: {}", group.name));
        "the new name"
    };
    let renamed = namesake.map(|campaign| Campaign { name: group.name.clone(), ..campaign });
    let bodies = renamed.map(Body::Campaign).into_iter().chain([Body::Sheet(group)]);
    let put = bodies.map(|body| app.stamp(body)).collect();
    app.save_batch(what, Batch { put, ..Batch::default() });
    Ok(())
}

/// Its characters and ships stay, and rejoin if it is taken out of the bin.
pub fn delete(app: &mut App, stage: &Stage) -> Played {
    let (id, name) = (&stage.campaign.id, &stage.campaign.name);
    let own =
        stage.scene.sheets.iter().filter(|sheet| matches!(sheet.kind, Kind::Group | Kind::Foe));
    let mut bin = vec![Shelf::Campaign.key(id), Shelf::Log.key(id)];
    bin.extend(own.map(|sheet| Shelf::Sheet.key(&sheet.id)));
    app.save_batch(&format!("deleting {name}"), Batch { bin, ..Batch::default() });
    app.replace("campaigns");
    app.tell(
        Tone::Plain,
        &format!("{name} is in the bin. Its characters are still in the roster."),
    );
    Ok(())
}
