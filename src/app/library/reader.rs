//! A game's book, a section at a time, with its tables ready to roll.

use crate::app::stage::Stage;
use crate::app::verbs::{Shell, Tables};
use crate::app::{App, Dialog, Page};
use crate::content::reader::split_effects;
use crate::content::{Block, Origin, Section, Table, plain, same_name};
use crate::rules::widget::{
    button, grid, hint, primary, prose, quiet, section, styled, toned, wrap,
};
use crate::rules::{Action, HouseOption, Referee, Rulebook, Tone, Verb, Widget};

pub fn rules(app: &App, title: &str) -> Page {
    let stage = app.page_stage();
    let card = stage.game.card();
    let page = match title {
        "" => Page::new(card.title, super::search_page(app, &stage)).back("the library", "library"),
        _ => Page::new(title, chapter(&stage, title))
            .subtitle(card.title)
            .back(card.title, &format!("rules/{}", card.id)),
    };
    page.of(card)
}

pub fn rule_dialog(app: &App, title: &str) -> Dialog {
    let stage = app.page_stage();
    let mut body = chapter(&stage, title);
    body.push(quiet("All the rules", Action::go(&format!("rules/{}", stage.game.card().id))));
    Dialog::new(title, body, Shell::CloseRule.action())
}

/// A section and everything under it.
fn chapter(stage: &Stage, title: &str) -> Vec<Widget> {
    let book = stage.game.book().document();
    let Some(top) = book.section(title) else {
        return vec![hint(&format!("This game's rules have no section called “{title}”."))];
    };
    let after = book.sections.iter().skip_while(|other| !std::ptr::eq(*other, top)).skip(1);
    let under = after.take_while(|other| other.level > top.level && top.parent.is_some());
    let mut body = vec![styled("reading", passage(stage, top, true))];
    for part in under {
        let text = styled("reading", passage(stage, part, part.origin != top.origin));
        body.push(section(&part.title, "", vec![text]));
    }
    body
}

pub fn passage(stage: &Stage, part: &Section, marked: bool) -> Vec<Widget> {
    let rules = stage.rules();
    let origin = match part.origin {
        Origin::Source => "Source",
        Origin::Ruling => "Our ruling",
        Origin::Addition => "Our addition",
    };
    // A section that is nothing but the user's copy has none of the book's words to stamp.
    let copied = |block: &Block| matches!(block, Block::Table(place) if rules.book.tables.get(*place).is_some_and(|table| is_copied(rules, table)));
    let all_copied = !part.blocks.is_empty() && part.blocks.iter().all(copied);
    let mut body = vec![stamp(origin).when(marked && !all_copied)];
    if part.title == "Options" {
        return options(rules);
    }
    for block in &part.blocks {
        match block {
            Block::Paragraph(line) => body.push(prose(line.text.clone())),
            Block::List(lines) => {
                let lines = lines.iter().map(|line| prose(line.text.clone()));
                body.push(styled("bullets", lines.collect()));
            }
            Block::Grid(rows) => body.push(grid(
                rows.iter().map(|cells| cells.iter().map(|cell| plain(cell)).collect()).collect(),
            )),
            Block::Table(place) => {
                let own = rules.book.tables.get(*place).and_then(|table| rules.table(&table.name));
                body.extend(own.map(|table| rollable(stage, &table, true)).unwrap_or_default());
            }
        }
    }
    // A list rolls too, if something calls it.
    let numbered = part.blocks.iter().any(|block| matches!(block, Block::Table(_)));
    if !numbered && is_list(stage, part) {
        body.extend(
            rules
                .table(&part.title)
                .map(|table| rollable(stage, &table, false))
                .unwrap_or_default(),
        );
    }
    body
}

fn stamp(origin: &str) -> Widget {
    styled("origin", vec![toned(Tone::Plain, origin)])
}

/// Whether the campaign rolls the user's copy in place of this table.
fn is_copied(rules: Rulebook, table: &Table) -> bool {
    rules.tables.iter().any(|copy| same_name(&copy.name, &table.name))
}

/// Whether a section is things to draw from, and not rule text.
fn is_list(stage: &Stage, part: &Section) -> bool {
    let called = stage.game.book().text.contains(&format!("{}]]", part.title));
    let words = |line: &&str| line.len() <= 60 && !line.contains(':') && !line.ends_with('.');
    let listed = match part.blocks.as_slice() {
        [Block::Paragraph(line)] => {
            line.text.contains(',') && line.text.split(',').all(|name| words(&name))
        }
        _ => part.bullets().len() >= 8 && part.bullets().iter().all(words),
    };
    part.level > 1 && (called || listed || !part.dice.is_empty())
}

fn rollable(stage: &Stage, table: &Table, with_rows: bool) -> Vec<Widget> {
    let roll = primary(
        &format!("Roll {}", table.dice),
        Referee::Table { name: table.name.clone() }.action(),
    );
    let copy = button(
        "Copy to my tables",
        Tables::CopyBuiltIn { game: stage.game.card().id.into(), name: table.name.clone() }
            .action(),
    );
    let rows = table.rows.iter().map(|row| {
        vec![row.label(), plain(&split_effects(&row.text).0.replace("[[", "‹").replace("]]", "›"))]
    });
    let header = vec![table.dice.clone(), table.name.clone()];
    let copied = is_copied(stage.rules(), table);
    vec![
        stamp("Your copy").when(copied),
        wrap(vec![
            roll.spoken(&format!("Roll {}", table.name)),
            copy.look(crate::rules::Look::Quiet),
        ]),
        grid([header].into_iter().chain(rows).collect()).when(with_rows || copied),
    ]
}

/// An option in plain words, with the value that is in force.
pub fn option_line(option: &HouseOption, rules: Rulebook) -> String {
    let ((label, more), usual) = (option.wording(), option.default());
    let line = match rules.option(option.id) {
        value if value == usual => format!("{label}: {usual}. {more}"),
        value => format!("{label}: {value} in this campaign (the default is {usual}). {more}"),
    };
    line.trim_end().to_owned()
}

fn options(rules: Rulebook) -> Vec<Widget> {
    let options = rules.options();
    let lines = options.iter().map(|option| prose(option_line(option, rules)));
    vec![hint("A campaign can change these, under Setup."), styled("bullets", lines.collect())]
}
