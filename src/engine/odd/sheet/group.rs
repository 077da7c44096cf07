//! The sheet of a company, band or Cell.

use super::{facts, purse, recruit, tools};
use crate::engine::Hack;
use crate::engine::odd::group::{LACKEY, RIVAL};
use crate::engine::odd::harm::is_dead;
use crate::engine::odd::items;
use crate::engine::odd::marks::DEAD;
use crate::rules::pictures::portrait;
use crate::rules::widget::{row, section, stack};
use crate::rules::{Action, Game, Kind, Sheet, View, Widget, kit};

pub fn draw(game: &Hack, sheet: &Sheet, view: View) -> Vec<Widget> {
    let kit =
        sheet.list("").into_iter().map(|(place, item)| items::row(game, sheet, place, item, view));
    let add = kit::add_item(sheet, "", "Add an item", "");
    let side = |foes: bool, way: &str| {
        let mut people = view.scene.all(Kind::Character);
        people.retain(|person| person.is_foe() == foes);
        let rows = people.into_iter().map(|person| {
            row(&person.name, &game.glance(person, view).role)
                .pictured(portrait(person))
                .tag(if is_dead(person) { DEAD } else { "" })
                .tap(Action::open(person))
        });
        vec![stack(rows.collect()), recruit(sheet, way, view)]
    };
    let rule = |title: &'static str| {
        if view.rules.book.section(title).is_some() { title } else { "" }
    };
    let has_money = !sheet.scores.is_empty() || !rule("Coins").is_empty();
    vec![
        section("Ledger", rule("Coins"), vec![purse(game, sheet, view)]).when(has_money),
        facts(sheet),
        section("Shared kit", "", vec![kit::cards(kit.collect()), add, tools(game, sheet)]),
        section("People", rule(LACKEY), side(false, LACKEY)),
        section("Rivals", RIVAL, side(true, RIVAL)).when(!rule(RIVAL).is_empty()),
    ]
}
