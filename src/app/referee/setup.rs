//! The Setup tab: a campaign's name, notes and house options.

use crate::app::stage::Stage;
use crate::app::verbs::Campaigns;
use crate::app::{App, live};
use crate::rules::widget::{button, field, hint, section, select, stack, switch};
use crate::rules::{Action, Given, HouseOption, Input, Look, Played, Rulebook, Tone, Verb, Widget};
use crate::save::Body;

pub fn setup(app: &App, stage: &Stage) -> Vec<Widget> {
    let campaign = &stage.campaign;
    let travels = app.game(super::TRAVELS);
    let travels = Rulebook { book: travels.book().document(), ..stage.rules() };
    let options = |title, rules: Rulebook| {
        let controls: Vec<Widget> =
            rules.options().iter().map(|option| control(option, rules.option(option.id))).collect();
        let any = !controls.is_empty();
        section(title, "", controls).when(any)
    };
    vec![
        stack(vec![
            field(
                "Campaign name",
                &campaign.name,
                Input::Line,
                Campaigns::Name { to: Given::LATER }.action(),
            ),
            field(
                "Referee",
                &campaign.referee,
                Input::Line,
                Campaigns::Referee { to: Given::LATER }.action(),
            ),
            field(
                "Referee's notes",
                &campaign.notes,
                Input::Lines,
                Campaigns::Notes { to: Given::LATER }.action(),
            )
            .note("Never sent to players"),
        ]),
        live::setup(app, stage),
        options("House options", stage.rules()),
        options("Journeys and ships", travels),
        stack(vec![
            hint(
                "After changing an option, send the table again so that the players' sheets obey it too.",
            ),
            button("Invite players", Action::go(&format!("share/campaign/{}", campaign.id))),
            app.real_dice_switch(),
            button("Delete the campaign", Campaigns::Delete.action()).look(Look::Danger),
        ]),
    ]
}

fn control(option: &HouseOption, value: &str) -> Widget {
    let (label, more) = option.wording();
    let note = format!("{more} Default: {}.", option.default());
    let action = Campaigns::Option { id: option.id.into(), to: Given::LATER }.action();
    match option.values().as_slice() {
        ["on", "off"] | ["off", "on"] => switch(label, value == "on", action).note(note.trim()),
        [_] => stack(vec![field(label, value, Input::Number, action), hint(note.trim())]),
        values => stack(vec![select(label, values, value, action), hint(note.trim())]),
    }
}

pub fn set_option(app: &mut App, stage: &Stage, id: &str, value: &str) -> Played {
    let travels = app.game(super::TRAVELS);
    let mut options = stage.rules().options();
    options.extend(Rulebook::of(travels.book().document()).options());
    let Some(option) = options.iter().find(|option| option.id == id) else {
        return crate::rules::refuse("This game has no such option.");
    };
    let value = option.checked(value)?;
    let mut campaign = stage.campaign.clone();
    campaign.options.retain(|(held, _)| held != id);
    if value != option.default() {
        campaign.options.push((id.to_owned(), value.clone()));
    }
    let told = format!("{}: {value}.", option.wording().0);
    app.save(&told, Body::Campaign(campaign));
    app.log(&stage.campaign.id, &told, "");
    app.tell(Tone::Plain, &told);
    Ok(())
}
