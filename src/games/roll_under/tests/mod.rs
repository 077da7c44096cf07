mod by_hand;
mod classic;
mod effects;
mod loot;
mod meanings;
mod pacts;
mod sword;

use crate::mechanics::testing::{Playtest, find};
use crate::rules::{Action, Entry, Game, Item, Sheet, Widget};
use std::rc::Rc;

/// One character, played through the buttons on their sheet.
pub struct Player {
    table: Playtest,
    id: String,
}

impl Player {
    fn new(game: impl Game + 'static, way: &str, script: &str) -> Self {
        let mut table = Playtest::new(Rc::new(game));
        Player { id: table.make(way, script), table }
    }

    fn hero(&self) -> &Sheet {
        self.table.sheet(&self.id)
    }

    fn edit(&mut self) -> &mut Sheet {
        self.table.sheet_mut(&self.id)
    }

    fn score(&self, name: &str) -> i64 {
        self.hero().scores.get(name)
    }

    fn set(&mut self, name: &str, value: i64) {
        self.table.play(&self.table.by(&self.id, "edit.score").with(name).with(value), "");
    }

    fn carry(&mut self, line: &str) {
        self.table.play(&self.table.by(&self.id, "edit.add-item").with("").with(line), "");
    }

    /// Types a line, and takes up the offer to play it as this entry.
    fn carry_as(&mut self, line: &str, entry: &str) {
        self.carry(line);
        let (place, item) = *self.hero().list("").last().unwrap();
        assert_eq!(self.table.rules().read(item).value.near.as_deref(), Some(entry));
        self.table.play(&self.table.by(&self.id, "edit.plays-as").with(place).with(entry), "");
    }

    /// Adds the row of this name from one of the book's tables to one of the sheet's lists.
    fn learn(&mut self, table: &str, name: &str, list: &str) {
        let rows = super::rows(&[table], self.table.rules());
        let item = rows.iter().map(|row| Item::new(row)).find(|item| item.name() == name).unwrap();
        self.edit().items.push(item.listed(list));
    }

    fn press(&mut self, key: &str, value: &str) {
        self.table.draft(key, value);
    }

    fn action(&self, name: &str) -> Action {
        self.table.control(&self.id, name)
    }

    #[track_caller]
    fn play(&mut self, action: &Action, script: &str) -> Entry {
        self.table.press(action, script)
    }

    #[track_caller]
    fn tap(&mut self, name: &str, script: &str) -> Entry {
        self.play(&self.action(name), script)
    }

    #[track_caller]
    fn verdict(&mut self, name: &str, script: &str) -> String {
        self.tap(name, script).verdict
    }

    fn clash(&self, attackers: &[&str], targets: &[&str]) -> Vec<Widget> {
        self.table.clash(attackers, targets)
    }

    #[track_caller]
    fn attack(&mut self, foes: &[&str], name: &str, script: &str) -> Entry {
        self.play(&find(&self.clash(&[&self.id], foes), name), script)
    }

    #[track_caller]
    fn defend(&mut self, foes: &[&str], name: &str, script: &str) -> Entry {
        self.play(&find(&self.clash(foes, &[&self.id]), name), script)
    }

    #[track_caller]
    fn buy(&mut self, name: &str, script: &str) {
        let shop = self.table.game.tool("shop", Some(self.hero()), self.table.view());
        self.play(&find(&shop, &format!("Buy {name}")), script);
    }

    fn hp_of(&self, id: &str) -> i64 {
        self.table.sheet(id).scores.get("HP")
    }

    fn text(&self) -> String {
        self.table.text(&self.id)
    }

    fn count(&self, table: &str) -> usize {
        super::rows(&[table], self.table.rules()).len()
    }
}

#[test]
fn a_stat_line_reads_the_same_however_it_is_typed() {
    let lines = [
        "HD 3, HP 12",
        "3 HD 12 HP",
        "hd3 hp12",
        "HD: 3; HP: 12.",
        "HP=12 hd = 3",
        "(3 hd, 12 hp)",
        "HD\t3\tHP\t12",
        "é, 9 rats, HD 3, hdd, HP 12",
    ];
    let mut table = Playtest::new(Rc::new(crate::games::open::roll_under()));
    for line in lines {
        let foe = table.foe(&format!("Orc: {line}"), "");
        assert_eq!([table.score(&foe, "HD"), table.score(&foe, "HP")], [3, 12], "{line}");
    }
    let foe = table.foe("Orc: HD 1, HP 1, Damage d6 + d8", "");
    assert_eq!(table.sheet(&foe).fact("Damage"), "d6+d8");
}

#[test]
fn a_foe_attacks_every_marked_target() {
    let mut table = Playtest::new(Rc::new(super::BlackSword::new()));
    let heroes = [1, 2].map(|seed| table.make_seeded("", seed));
    let thug = table.foe("Thug: Level 1", "");
    let entry = table.fight(&[&thug], &[&heroes[0], &heroes[1]], "Dodge", "19, 19");
    for hero in heroes.map(|id| table.sheet(&id)) {
        assert!(hero.scores.get("HP") < hero.scores.max("HP"), "{entry}");
    }
}
