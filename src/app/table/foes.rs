//! Bringing foes to a fight: from the game's list, from those saved, or typed.

use crate::app::App;
use crate::app::stage::Stage;
use crate::content::fold;
use crate::rules::referee::{foe_line, split_name, split_number};
use crate::rules::widget::{button, field, group, hint, primary, quiet, row, styled, wrap};
use crate::rules::{Action, Input, Layout, Played, Tone, Widget, kit, refuse};
use crate::save::{Body, Paper, Shelf};

pub fn adder(app: &App, stage: &Stage, no_foes: bool) -> Widget {
    let view = stage.view(app);
    if view.draft("adding") != "on" {
        let open = Action::draft("adding").with("on");
        return if no_foes { primary("Add foes", open) } else { button("Add foes", open) };
    }
    let typed = view.draft("foe").trim();
    let (number, sought) = split_number(typed);
    let add = |line: &str| {
        Action::new("referee.add-foes").with(number.unwrap_or(view.number("count", 1))).with(line)
    };
    let listed: Vec<String> = view.rules.book.children("Foes").into_iter().map(foe_line).collect();
    let mut saved = app.papers(Shelf::Foe);
    saved.retain(|foe| foe.game == stage.campaign.game);
    let choice = |line: &str| {
        let (name, stats) = split_name(line);
        row(name, stats).tap(add(line))
    };
    let sought = fold(sought.trim_end_matches('s'));
    let wanted = |line: &str| fold(line).contains(&sought);
    let saved = saved.iter().filter(|foe| wanted(&foe.text)).map(|foe| {
        choice(&foe.text).and(
            quiet("Forget", Action::new("campaign.forget-foe").with(&foe.id))
                .spoken(&format!("Forget {}", foe.name)),
        )
    });
    let choices = saved.chain(listed.iter().filter(|line| wanted(line)).map(|line| choice(line)));
    let own = wrap(vec![
        primary("Add as typed", add(typed)),
        button("Save for reuse", Action::new("campaign.save-foe").with(typed)),
    ]);
    group(
        Layout::Card,
        vec![
            styled(
                "beside",
                vec![
                    kit::dial(view, "How many", "count", 1),
                    quiet("Close", Action::draft("adding").with("")),
                ],
            ),
            field(
                "Find a foe, or type a stat line",
                view.draft("foe"),
                Input::Lines,
                Action::draft("foe"),
            ),
            hint(&listed.first().map(|line| format!("Such as “{line}”")).unwrap_or_default())
                .when(!typed.is_empty()),
            own.when(!typed.is_empty()),
            styled("bestiary", choices.collect()),
        ],
    )
}

pub fn save(app: &mut App, stage: &Stage, line: &str) -> Played {
    let line = split_number(line).1;
    let (name, stats) = split_name(line);
    if name.is_empty() {
        return refuse("Start the line with a name and a colon to save it: “Goblin: …”.");
    }
    app.roll(stage.rules(), crate::app::question::Roller::App, &mut |at| {
        stage.game.make_foe(stats, at).map(drop)
    })?;
    let (id, game) = (app.fresh_id(), stage.campaign.game.clone());
    let foe = Paper {
        id,
        shelf: Shelf::Foe,
        name: name.to_owned(),
        game,
        text: line.to_owned(),
        ..Paper::default()
    };
    app.save(&format!("saving {name}"), Body::Paper(foe));
    app.tell(Tone::Plain, &format!("{name} is now on the list for every campaign of this game."));
    Ok(())
}

pub fn forget(app: &mut App, id: &str) -> Played {
    app.delete(&Shelf::Foe.key(id), "table");
    Ok(())
}
