//! Bringing foes to a fight: from the game's list, from those saved, or typed.

use crate::app::App;
use crate::app::records::Batch;
use crate::app::stage::Stage;
use crate::app::verbs::Campaigns;
use crate::content::{fold, reader};
use crate::rules::foes::{self, Found, foe_line};
use crate::rules::reading::doubts;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, field, fold as fold_away, group, hint, primary, quiet, row, stack, styled, text, toned,
    warning, wrap,
};
use crate::rules::{
    Action, Given, Input, Layout, Played, Referee, Tone, Verb, Widget, kit, refuse,
};
use crate::save::{Body, Shelf, Writing};

/// Past so many, only foes that cannot be read are previewed, until all are asked for.
const PREVIEWED: usize = 8;

pub fn adder(app: &App, stage: &Stage) -> Widget {
    let view = stage.view(app);
    let (typed, number) = (view.draft("foe").trim(), view.number("count", 1));
    let found = foes::find(&*stage.game, typed, view.rules);
    // A name with no stats is a search, and any number before it is how many.
    let sought = found.as_deref().ok().and_then(|found| match found {
        [one] if one.stats.is_empty() || one.listed => Some(one),
        _ => None,
    });
    let add = |line: &str| {
        let count =
            sought.and_then(|sought| sought.count.as_ref()).filter(|count| !count.has_dice());
        let number = count.map_or(number, |count| count.plus);
        Referee::AddFoes { number, text: Given::now(line) }.action()
    };
    let choices = choices(app, stage, sought.map_or(typed, |sought| &sought.name), &add);
    let searching = typed.is_empty()
        || sought.is_some_and(|sought| sought.stats.is_empty()) && !choices.is_empty();
    let read = match &found {
        _ if searching => Vec::new(),
        Ok(found) => previews(stage, found, number, view.draft("every-foe") == "on"),
        Err(pause) => vec![warning(&pause.to_string())],
    };
    let own = wrap(vec![
        primary("Add as typed", add(typed)),
        button("Save for reuse", Campaigns::SaveFoe { text: typed.into() }.action()),
    ]);
    let close = quiet("Close", Action::draft("adding").with(""));
    let body = vec![
        styled("beside", vec![kit::dial(view, "How many", "count", 1), close]),
        field(
            "Find a foe, or type a stat line",
            view.draft("foe"),
            Input::Lines,
            Action::draft("foe"),
        )
        .note("Or paste stat blocks, as many as you like"),
        own.when(!searching),
        stack(read),
        styled("bestiary", choices),
    ];
    group(Layout::Card, body)
}

/// The saved and listed foes that hold what is sought.
fn choices(app: &App, stage: &Stage, sought: &str, add: &dyn Fn(&str) -> Action) -> Vec<Widget> {
    let sought = fold(&reader::singular(sought));
    let wanted = |line: &str| fold(line).contains(&sought);
    let choice = |name: &str, line: &str| {
        let stats =
            line.strip_prefix(name).map_or(line, |rest| rest.trim_start_matches([':', ' ', '\n']));
        row(name, &stats.chars().take(120).collect::<String>()).tap(add(line))
    };
    let mut saved = app.writings(Shelf::Foe);
    saved.retain(|foe| foe.game == stage.campaign.game && wanted(&foe.text));
    let saved = saved.iter().map(|foe| {
        let forget = quiet("Forget", Campaigns::ForgetFoe { id: foe.id.clone() }.action());
        choice(&foe.name, &foe.text).and(forget.spoken(&format!("Forget {}", foe.name)))
    });
    let listed = stage.rules().book.children("Foes").into_iter().map(|foe| (foe, foe_line(foe)));
    let listed =
        listed.filter(|(_, line)| wanted(line)).map(|(foe, line)| choice(&foe.title, &line));
    saved.chain(listed).collect()
}

fn previews(stage: &Stage, found: &[Found], number: i64, all: bool) -> Vec<Widget> {
    let (mut shown, mut doubtful) = (Vec::new(), 0);
    for (place, foe) in found.iter().enumerate() {
        let count = foe.count.clone().unwrap_or(reader::Amount::number(number));
        let name = foe.one(if count.has_dice() { 2 } else { count.plus });
        let title = toned(Tone::Strong, &format!("{count} × {name}"));
        match foe.sample(&*stage.game, 0, stage.rules()) {
            Err(why) => shown.push(styled("understood", vec![title, warning(&why)])),
            Ok(sample) if all || place < PREVIEWED => {
                let about = fold_away("Description only", vec![text(foe.description())]);
                let about = about.when(!foe.description().is_empty());
                let [assumed, notes] = doubts(&sample.assumed, &sample.unread);
                shown.push(styled(
                    "understood",
                    vec![
                        title,
                        text(&figures(stage, &sample.value, &foe.hit_points)),
                        assumed,
                        notes,
                        about,
                    ],
                ));
            }
            Ok(sample) => doubtful += i64::from(!sample.assumed.is_empty()),
        }
    }
    if found.len() > PREVIEWED && !all {
        let more = format!("Show all {}", found.len());
        shown.push(
            button(&more, Action::draft("every-foe").with("on"))
                .note(&format!("{doubtful} more with something assumed")),
        );
    }
    shown.push(hint("Dice are shown at their middle, and rolled for each. To correct anything, change the text, or the foe's sheet later."));
    shown
}

/// Its health, what the fight's row would say, and every attack.
fn figures(stage: &Stage, foe: &crate::rules::Sheet, listed: &[i64]) -> String {
    let view = crate::rules::View { rules: stage.rules(), scene: &stage.scene, drafts: &[] };
    let glance = stage.game.glance(foe, view);
    let tracks = glance.tracks.iter().map(|track| match listed {
        [_, ..] if track == "HP" => {
            format!("HP {}", joined(listed.iter().map(i64::to_string).collect(), ", "))
        }
        _ => format!("{track} {}", foe.scores.max(track)),
    });
    let morale = foe.scores.find("Morale").map(|morale| format!("Morale {}", morale.now));
    let said = glance.line.lines().flat_map(|line| line.split(" · ")).map(str::to_owned);
    let mut scores: Vec<String> = tracks.chain([glance.role]).chain(said).chain(morale).collect();
    // Each item is given in full below, and the role may be the first thing said.
    scores.dedup();
    scores.retain(|said| {
        foe.items.iter().all(|item| !said.starts_with(item.name()) || *said == item.detail())
    });
    let items = foe.items.iter().filter(|item| !scores.contains(&item.detail()));
    let items: Vec<String> = items.map(|item| item.prose().to_owned()).collect();
    joined(vec![joined(scores, " · "), joined(items, "; ")], "\n")
}

pub fn save(app: &mut App, stage: &Stage, text: &str) -> Played {
    let (mut batch, found) = (Batch::default(), foes::find(&*stage.game, text, stage.rules())?);
    for foe in &found {
        if foe.name.is_empty() {
            return refuse("Start the line with a name and a colon to save it: “Goblin: …”.");
        }
        foe.sample(&*stage.game, 0, stage.rules())?;
        let (id, game, name) = (app.fresh_id(), stage.campaign.game.clone(), foe.name.clone());
        let writing = Writing {
            id,
            shelf: Shelf::Foe,
            name,
            game,
            text: foe.written(),
            ..Writing::default()
        };
        batch.put.push(app.stamp(Body::Writing(writing)));
    }
    let saved = match found.as_slice() {
        [one] => format!("{} is", one.name),
        all => format!("{} foes are", all.len()),
    };
    app.save_batch("saving foes", batch);
    app.tell(Tone::Plain, &format!("{saved} now on the list for every campaign of this game."));
    Ok(())
}

pub fn forget(app: &mut App, id: &str) -> Played {
    app.delete(&Shelf::Foe.key(id), "table");
    Ok(())
}
