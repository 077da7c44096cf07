//! Everyone and everything that a rule can touch.

use super::{Expedition, Kind, Pause, Played, Sheet, refusal};
use serde::{Deserialize, Serialize};

/// The memo's condition while the Rivals are in the fight.
const RIVALS: &str = "Rivals";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The campaign's party, group, foes and ships; or one sheet alone.
    pub sheets: Vec<Sheet>,
    /// 0 outside a fight.
    pub round: i64,
    pub timers: Vec<Timer>,
    /// The referee's scrap of paper, where a game keeps a voyage or who has initiative.
    pub memo: Sheet,
    pub expedition: Expedition,
    /// What the ids of new sheets start with.
    pub stamp: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Span {
    #[default]
    Round,
    Turn,
    Day,
}

impl Span {
    pub const ALL: [Span; 3] = [Span::Round, Span::Turn, Span::Day];

    pub fn word(self) -> &'static str {
        match self {
            Span::Round => "round",
            Span::Turn => "turn",
            Span::Day => "day",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub name: String,
    pub left: i32,
    pub span: Span,
    /// What the game does when it runs out.
    pub then: Option<super::Action>,
}

fn gone() -> Box<Pause> {
    refusal("That sheet is no longer at the table.".to_owned())
}

impl Scene {
    pub fn sheet(&self, id: &str) -> Played<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.id == id).ok_or_else(gone)
    }

    pub fn sheet_mut(&mut self, id: &str) -> Played<&mut Sheet> {
        self.sheets.iter_mut().find(|sheet| sheet.id == id).ok_or_else(gone)
    }

    pub fn all(&self, kind: Kind) -> Vec<&Sheet> {
        self.sheets.iter().filter(|sheet| sheet.kind == kind).collect()
    }

    /// The characters on the players' side.
    pub fn party(&self) -> Vec<&Sheet> {
        let mut party = self.all(Kind::Character);
        party.retain(|sheet| !sheet.is_foe());
        party
    }

    /// The other side. Rivals outlive a fight, and wait to be brought into the next.
    pub fn foes(&self) -> Vec<&Sheet> {
        let fights =
            |sheet: &&Sheet| sheet.kind == Kind::Foe || (sheet.is_foe() && self.has_rivals());
        self.sheets.iter().filter(fights).collect()
    }

    pub fn has_rivals(&self) -> bool {
        self.memo.is(RIVALS)
    }

    pub fn bring_rivals(&mut self, joining: bool) {
        self.memo.set_condition(RIVALS, joining);
    }

    pub fn group(&self) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.kind == Kind::Group)
    }

    /// Brings a new sheet to the table and gives its id.
    pub fn add(&mut self, mut sheet: Sheet) -> String {
        let mut number = self.sheets.len();
        loop {
            sheet.id = format!("{}{number}", self.stamp);
            if self.sheet(&sheet.id).is_err() {
                break;
            }
            number += 1;
        }
        let id = sheet.id.clone();
        self.sheets.push(sheet);
        id
    }

    /// A scene of these sheets alone, cheap to copy for each branch of the odds.
    pub fn only(&self, sheets: &[&Sheet]) -> Scene {
        Scene {
            sheets: sheets.iter().map(|&sheet| sheet.clone()).collect(),
            round: self.round,
            memo: self.memo.clone(),
            ..Scene::default()
        }
    }
}
