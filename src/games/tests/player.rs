//! A harness for the games in which the players roll for both sides.

use crate::mechanics::testing::{Playtest, find};
use crate::rules::{Action, Entry, Game, Item, Sheet, Widget};
use std::rc::Rc;

/// One character, played through the buttons on their sheet.
pub struct Player {
    pub table: Playtest,
    pub id: String,
}

impl Player {
    pub fn new(game: impl Game + 'static, way: &str, script: &str) -> Self {
        let mut table = Playtest::new(Rc::new(game));
        Player { id: table.make(way, script), table }
    }

    pub fn hero(&self) -> &Sheet {
        self.table.sheet(&self.id)
    }

    pub fn edit(&mut self) -> &mut Sheet {
        self.table.sheet_mut(&self.id)
    }

    pub fn score(&self, name: &str) -> i64 {
        self.hero().scores.get(name)
    }

    pub fn set(&mut self, name: &str, value: i64) {
        self.table.play(&self.table.by(&self.id, "edit.score").with(name).with(value), "");
    }

    pub fn carry(&mut self, line: &str) {
        self.table.play(&self.table.by(&self.id, "edit.add-item").with("").with(line), "");
    }

    /// Types a line, and takes up the offer to play it as this entry.
    pub fn carry_as(&mut self, line: &str, entry: &str) {
        self.carry(line);
        let (place, item) = *self.hero().list("").last().unwrap();
        assert_eq!(self.table.rules().read(item).value.near.as_deref(), Some(entry));
        self.table.play(&self.table.by(&self.id, "edit.plays-as").with(place).with(entry), "");
    }

    /// Adds the row of this name from one of the book's tables to one of the sheet's lists.
    pub fn learn(&mut self, table: &str, name: &str, list: &str) {
        let rows = self.rows(table);
        let item = rows.iter().map(|row| Item::new(row)).find(|item| item.name() == name).unwrap();
        self.edit().items.push(item.listed(list));
    }

    pub fn press(&mut self, key: &str, value: &str) {
        self.table.draft(key, value);
    }

    pub fn action(&self, name: &str) -> Action {
        self.table.control(&self.id, name)
    }

    #[track_caller]
    pub fn play(&mut self, action: &Action, script: &str) -> Entry {
        self.table.press(action, script)
    }

    #[track_caller]
    pub fn tap(&mut self, name: &str, script: &str) -> Entry {
        self.play(&self.action(name), script)
    }

    #[track_caller]
    pub fn verdict(&mut self, name: &str, script: &str) -> String {
        self.tap(name, script).verdict
    }

    pub fn clash(&self, attackers: &[&str], targets: &[&str]) -> Vec<Widget> {
        self.table.clash(attackers, targets)
    }

    #[track_caller]
    pub fn attack(&mut self, foes: &[&str], name: &str, script: &str) -> Entry {
        self.play(&find(&self.clash(&[&self.id], foes), name), script)
    }

    #[track_caller]
    pub fn defend(&mut self, foes: &[&str], name: &str, script: &str) -> Entry {
        self.play(&find(&self.clash(foes, &[&self.id]), name), script)
    }

    #[track_caller]
    pub fn buy(&mut self, name: &str, script: &str) {
        let shop = self.table.game.tool("shop", Some(self.hero()), self.table.view());
        self.play(&find(&shop, &format!("Buy {name}")), script);
    }

    pub fn hp_of(&self, id: &str) -> i64 {
        self.table.sheet(id).scores.get("HP")
    }

    pub fn text(&self) -> String {
        self.table.text(&self.id)
    }

    pub fn count(&self, table: &str) -> usize {
        self.rows(table).len()
    }

    pub fn rows(&self, table: &str) -> Vec<String> {
        self.table.rules().table(table).unwrap().rows.iter().map(|row| row.text.clone()).collect()
    }

    pub fn names(&self, list: &str) -> Vec<String> {
        self.hero().list(list).iter().map(|(_, item)| item.name().to_owned()).collect()
    }
}
