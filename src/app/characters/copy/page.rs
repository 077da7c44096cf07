//! Draws a game's blank sheet as fields, with what each has been taken to mean.

use super::{PASTED, UNREAD, copied, open};
use crate::app::verbs::Copying;
use crate::app::{App, Page, Place};
use crate::rules::copying::{Copied, Holds, OTHER, Space, key};
use crate::rules::widget::{
    button, field, fold, group, hint, pairs, primary, quiet, row, section, select, stack, styled,
    tiles, toned, warning, wrap,
};
use crate::rules::{Action, Game, Given, Input, Item, Layout, Tone, Verb, View, Widget, reading};

pub const UNPICKED: &str = "Not chosen";

/// `<game>`, and perhaps `/<campaign>`.
pub fn page(app: &App, route: &str) -> Option<Page> {
    if route.is_empty() {
        return Some(which_game(app));
    }
    let stage = app.page_stage();
    let card = Some(stage.game.card()).filter(|card| !card.hero.is_empty())?;
    let copied = &copied(app, &stage);
    let form = Form { game: &*stage.game, copied, view: stage.view(app) };
    let mut body = vec![
        fold("Paste a sheet's text", vec![paste_box(app)]),
        unread(app.draft(UNREAD)),
        form.typed("Name", key::NAME, Input::Line, "Nameless"),
    ];
    let mut more = Vec::new();
    for panel in &copied.blank.panels {
        let (rare, common): (Vec<&Space>, Vec<&Space>) =
            panel.spaces.iter().partition(|space| space.rare);
        let spaces = form.spaces(&common);
        let shown =
            if panel.title.is_empty() { stack(spaces) } else { section(panel.title, "", spaces) };
        body.push(shown.when(!common.is_empty()));
        more.extend(rare);
    }
    let used = more.iter().map(|space| (space.label.as_str(), space.key()));
    let common =
        [("conditions", key::CONDITIONS), ("counters", key::COUNTERS), ("scores", key::SCORES)];
    let used = used.chain(common.map(|(label, key)| (label, key.to_owned())));
    let used: Vec<&str> =
        used.filter(|(_, key)| !app.draft(key).is_empty()).map(|(label, _)| label).collect();
    let mut more = form.spaces(&more);
    more.extend([
        form.typed("Conditions", key::CONDITIONS, Input::Line, "Poisoned, Deprived"),
        form.typed("Counters", key::COUNTERS, Input::Lines, "Torches 3"),
        form.typed("Other scores", key::SCORES, Input::Lines, "Luck 2/4"),
        form.typed("Player", key::PLAYER, Input::Line, ""),
    ]);
    let faults = copied.faults.iter().map(|(_, why)| why.as_str()).collect::<Vec<_>>();
    body.extend([
        stack(vec![
            fold("Conditions, counters and more", more),
            hint(&format!("Filled in there: {}.", used.join(", "))).when(!used.is_empty()),
        ]),
        form.typed("Notes", key::NOTES, Input::Lines, ""),
        stack(vec![
            warning(&faults.join(" ")),
            wrap(vec![
                primary("Save the character", Copying::Save.action()),
                quiet("Clear the page", Copying::Clear.action()).when(!app.drafts().is_empty()),
            ]),
        ]),
    ]);
    let page = Page::new("Copy from paper", vec![styled("copying", body)]).of(card);
    Some(match stage.is_loose() {
        true => page.subtitle(card.title).back("the games", "games"),
        false => {
            let page = page.subtitle(&format!("To join {}", stage.campaign.name));
            page.at(Place::Table).back("the party", "table/party")
        }
    })
}

fn which_game(app: &App) -> Page {
    let games = app.games();
    let cards = games.iter().map(|game| game.card());
    let rows = cards.map(|card| row(card.title, "").emblem(card).tap(open(card.id, "")));
    let body = vec![group(Layout::Columns, rows.collect()), or_a_sheet(app)];
    Page::new("Copy from paper", body).subtitle("Which game is it for?").back("the games", "games")
}

/// A place to paste the text of any game's sheet.
pub fn or_a_sheet(app: &App) -> Widget {
    section("Or a sheet", "", vec![paste_box(app)])
}

fn paste_box(app: &App) -> Widget {
    let text = field("A character's text", app.draft(PASTED), Input::Lines, Action::draft(PASTED));
    let text = text.note("From Share, Copy as text. Your changes to it count.");
    stack(vec![text, wrap(vec![button("Read the text", Copying::Read.action())])])
}

fn unread(lines: &str) -> Widget {
    let body = vec![
        warning("These parts of the paste were not understood, or do not follow from the rest."),
        toned(Tone::Code, lines),
        hint("They will be kept in the character's notes."),
        wrap(vec![quiet("Leave them out", Action::draft(UNREAD).with(""))]),
    ];
    stack(body).when(!lines.is_empty())
}

#[derive(Clone, Copy)]
struct Form<'a> {
    game: &'a dyn Game,
    copied: &'a Copied,
    view: View<'a>,
}

impl Form<'_> {
    fn typed(self, label: &str, key: &str, input: Input, example: &str) -> Widget {
        field(label, self.view.draft(key), input, Action::draft(key)).note(example)
    }

    /// Neighbouring numbers share rows. What was assumed or not understood follows them all.
    fn spaces(self, spaces: &[&Space]) -> Vec<Widget> {
        let mut body = Vec::new();
        for run in spaces.chunk_by(|one, next| one.is_score() && next.is_score()) {
            let mut fields: Vec<Widget> = run.iter().map(|space| self.space(space)).collect();
            body.push(match fields.len() {
                1 => fields.remove(0),
                2 | 4 => pairs(fields),
                _ => tiles(fields),
            });
        }
        let (mut assumed, mut faults) = (Vec::new(), Vec::new());
        for space in spaces {
            let value = self.copied.assumed(&space.key());
            assumed.extend((!value.is_empty()).then(|| format!("{} {value}", space.label)));
            let own = self.copied.faults.iter().filter(|(key, _)| *key == space.key());
            faults.extend(own.map(|(_, why)| why.as_str()));
        }
        let note = toned(Tone::Muted, &format!("Assumed: {}.", assumed.join(", ")));
        body.extend([note.when(!assumed.is_empty()), warning(&faults.join(" "))]);
        let derived = spaces.iter().any(|space| space.holds == Holds::Derived);
        body.push(hint("These follow from the rest. Type over one to overrule it.").when(derived));
        body.push(stack(spaces.iter().filter_map(|space| self.overruling(space)).collect()));
        body
    }

    fn overruling(self, space: &Space) -> Option<Widget> {
        let (key, label) = (space.key(), &space.label);
        let (_, usual) = self.copied.overruling.iter().find(|(own, _)| *own == key)?;
        let release = quiet(&format!("Use {usual}"), Action::draft(&key).with(""));
        let typed = format!("{label} {} is set by hand", self.view.draft(&key).trim());
        let release = release.spoken(&format!("Use {label} {usual}"));
        Some(row(&typed, &format!("The rules make it {usual}.")).and(release))
    }

    fn space(self, space: &Space) -> Widget {
        let (label, key) = (&space.label, &space.key());
        let assumed = self.copied.assumed(key);
        let example = if assumed.is_empty() { space.example } else { assumed };
        match space.holds {
            Holds::List => self.list(space),
            Holds::Money => self.typed(label, key, Input::Line, example),
            Holds::Secret => {
                fold(&format!("{label} (secret)"), vec![self.typed(label, key, Input::Lines, "")])
            }
            Holds::Detail if space.options.is_empty() => {
                let long = !space.example.is_empty() || self.view.draft(key).contains('\n');
                self.typed(label, key, if long { Input::Lines } else { Input::Line }, example)
            }
            Holds::Detail => self.menu(space),
            Holds::Derived => self.typed(label, key, Input::Number, &space.usual),
            _ => self.typed(label, key, Input::Number, example),
        }
    }

    fn menu(self, space: &Space) -> Widget {
        let written = self.view.draft(&space.key());
        let line = space.option(written);
        let picked = space.options.iter().find(|(_, own)| Some(own.as_str()) == line);
        let chosen = picked.map_or(written, |(shown, _)| shown);
        let mut options: Vec<&str> =
            space.options.iter().map(|(shown, _)| shown.as_str()).collect();
        options.insert(0, UNPICKED);
        options.push(OTHER);
        options.extend((!chosen.is_empty() && !options.contains(&chosen)).then_some(chosen));
        let own = format!("{}, in your words", space.label);
        stack(vec![
            select(
                &space.label,
                &options,
                chosen,
                Copying::Choose { key: space.key(), option: Given::LATER }.action(),
            ),
            self.typed(&own, &[key::OWN, &space.name].concat(), Input::Line, "")
                .when(written == OTHER),
        ])
    }

    fn item(self, place: usize, item: &Item) -> Widget {
        let is_gear = item.list.is_empty();
        let named = if is_gear { row(item.prose(), "") } else { row(item.name(), &item.detail()) };
        let named = named.tap(Copying::ItemMenu { place }.action());
        let named = item.marks.0.iter().fold(named, |row, mark| row.tag(&mark.name));
        let correct =
            |correction: &str| Copying::PlaysAs { place, correction: correction.into() }.action();
        if !is_gear {
            let near = self.view.rules.read(item).value.near.clone();
            let near = near.map(|near| button(&format!("Plays as {near}?"), correct(&near)));
            let remove = quiet("Remove", Copying::DropItem { place }.action());
            let remove = remove.spoken(&format!("Remove {}", item.name()));
            return near.into_iter().chain([remove]).fold(named, Widget::and);
        }
        styled(
            "copied-item",
            vec![named, reading::panel(self.game, item, self.view.rules, &correct)],
        )
    }

    /// A list is picked from its options or typed, and each of its items shows its reading.
    fn list(self, space: &Space) -> Widget {
        let label = &space.label;
        let rows = self.copied.sheet.list(&space.name).into_iter();
        let rows: Vec<Widget> = rows.map(|(place, item)| self.item(place, item)).collect();
        let typed = self.typed(label, &space.key(), Input::Lines, space.example);
        if space.options.is_empty() && space.usual.is_empty() {
            return stack(vec![typed, stack(rows)]);
        }
        let mut options = vec!["Add one…"];
        options.extend(space.options.iter().map(|(shown, _)| shown.as_str()));
        let pick = Copying::Pick { list: space.name.clone(), option: Given::LATER };
        let add = select(label, &options, options[0], pick.action());
        let typed = fold(&format!("Type or paste: {label}"), vec![typed]);
        styled("picked", vec![add.when(options.len() > 1), stack(rows), typed])
    }
}
