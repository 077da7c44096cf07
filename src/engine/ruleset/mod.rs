//! A game's Markdown, compiled: everything that it declares, as types. `docs/hacks.md` is its grammar.

mod bearing;
mod classes;
mod read;
pub mod words;

pub use bearing::{Bearing, Shift};
pub use classes::Class;
pub use read::{Declared, declarations, effects_in, harm_of, without};

use super::recipe::Step;
use crate::content::reader::Effect;
use crate::rules::{Sheet, Span};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Formulas and tests are kept as they were written, and `check` has resolved every name in them.
#[derive(Default)]
pub struct Ruleset {
    pub title: String,
    /// The bullets that all the rest was read from.
    pub declared: Vec<Declared>,
    pub recipe: Vec<Step>,
    /// The details that stand under a character's name.
    pub role: Vec<String>,
    /// The scores that the core roll is made with.
    pub abilities: Vec<String>,
    /// The recipe's other scores that a formula names, which a foe needs too.
    pub numbers: Vec<String>,
    /// Abilities at this value are folded away.
    pub untrained: Option<i64>,
    /// A formula of `score` that is shown beside each ability.
    pub beside: String,
    pub tracks: Vec<Track>,
    pub derived: Vec<Formula>,
    /// The sheet's lists beside its gear.
    pub lists: Vec<&'static str>,
    pub load: Option<Load>,

    pub core: RollRule,
    /// What advantage and disadvantage do.
    pub edges: [Option<Shift>; 2],
    /// The naturals that always succeed, and those that always fail.
    pub criticals: [Option<RangeInclusive<i64>>; 2],
    /// The rolls on which they count. With none named, they count on any core roll.
    pub critical_rolls: [Vec<String>; 2],
    /// What success and failure are called.
    pub verdicts: [String; 2],
    pub rolls: Vec<(String, RollRule)>,
    pub conditions: Vec<Bearing>,
    pub modifiers: Vec<Bearing>,
    pub actions: Vec<Button>,
    pub referee: Vec<(String, RefereeRoll)>,
    pub events: Vec<(Event, Vec<Effect>)>,

    pub harm: Harm,
    pub without: Vec<OddRule>,
    pub fighting: Fighting,
    pub magic: Magic,
    /// The detail that holds someone's class.
    pub class_label: String,
    pub classes: Vec<Class>,
    /// A row for each level, header first.
    pub levels: Vec<Vec<String>>,
    pub top_level: Option<i64>,
    /// The ids of the book's house options.
    pub options: Vec<String>,
}

#[derive(Clone)]
pub struct Formula {
    pub name: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Track {
    pub name: String,
    /// With none, it starts full.
    pub start: Option<String>,
    pub most: String,
    /// `Ud8` is kept as an item, and not as a score.
    pub is_usage_die: bool,
}

pub struct Load {
    /// Each place's name, which plain slots lack, and its size.
    pub places: Vec<Formula>,
    /// A carrying limit counts items, whatever their size, and draws no grid.
    pub is_count: bool,
    /// The keywords of what takes no room.
    pub weightless: Vec<String>,
    /// The condition of someone who carries too much.
    pub full: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Judge {
    /// The total is the answer.
    #[default]
    Nothing,
    Under,
    Below,
    AtLeast,
    Over,
    /// By a table's row. The first row is the failure.
    On,
}

/// `d20 + STR vs their Defence {on fumble: break weapon}`
#[derive(Clone, Default)]
pub struct RollRule {
    pub dice: String,
    pub judge: Judge,
    pub target: String,
    pub effects: Vec<Effect>,
}

pub enum RefereeRoll {
    Dice(RollRule),
    /// Each of the party makes a roll, and those who pass are listed under `passing`.
    Each {
        roll: String,
        passing: String,
    },
}

/// An action on the sheet.
pub struct Button {
    pub name: String,
    pub prose: String,
    /// The test that must hold for it to be offered.
    pub when: String,
    pub effects: Vec<Effect>,
    /// How long it takes, which makes it a rest.
    pub takes: Option<(i64, Span)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Passes(Span),
    AfterFight,
    Hurt,
    Down,
}

#[derive(Default, PartialEq)]
pub enum Harm {
    #[default]
    None,
    /// Attacks always hit, and go from HP to STR.
    Odd,
    /// Damage comes off each of `soak` in turn, and then `health`.
    Tracks { soak: Vec<String>, health: String },
}

/// A rule of Into the Odd that a game may do without.
#[derive(Clone, Copy, PartialEq)]
pub enum OddRule {
    Scars,
    CriticalDamage,
    /// DEX 0 and WIL 0.
    Paralysis,
    /// Abilities have a maximum to fall from.
    AbilityLoss,
    Bulky,
    Deprived,
    Rests,
    GangingUp,
    Impaired,
    /// Of a weapon's several dice only the highest counts.
    HighestDie,
    ArmourLimit,
    Morale,
    /// Its keywords, and the things that it knows by name.
    Gear,
    RuleText,
}

#[derive(Default)]
pub struct Fighting {
    /// A foe's measure, such as HD.
    pub rank: String,
    /// The blows in one action. With none, there is one for each target.
    pub attacks: String,
    pub weapon_damage: String,
    pub unarmed_damage: String,
    pub foe_damage: String,
    pub critical_damage: String,
    /// What one piece of armour gives. The best suit and the best shield count.
    pub worn: String,
    /// Worn armour goes into a formula, as in `Defence: 11 + Armour`, and so not off damage.
    pub counts_armour: bool,
    /// The rolls by which players avoid a blow, where foes never roll.
    pub defences: Vec<String>,
    /// What being at 0 is called, and the table that is then rolled.
    pub fallen: &'static str,
    /// What may be broken to turn a blow, and when.
    pub sacrifice: Option<(String, String)>,
    /// What a stat line leaves out.
    pub foe_defaults: Vec<Formula>,
}

#[derive(Default)]
pub struct Magic {
    /// The grid, or the column of a level table, that lists slots from spell level 1 upwards.
    pub slots: String,
    /// `Divine` stands for the tables Divine 1, Divine 2 and so on.
    pub lists: String,
    /// The roll that saves a slot from being spent.
    pub keep: String,
    /// What any spell does before its own effects.
    pub casting: Vec<Effect>,
    pub memorise: String,
    /// The item that a spell needs unless it is memorised.
    pub book: String,
}

impl Judge {
    pub fn wants_low(self) -> bool {
        matches!(self, Judge::Under | Judge::Below)
    }
}

impl Track {
    /// What its maximum is called when it is set by hand.
    pub fn max_of(name: &str) -> String {
        format!("Max {name}")
    }
}

impl Ruleset {
    pub fn has(&self, rule: OddRule) -> bool {
        !self.without.contains(&rule)
    }

    pub fn is_odd(&self) -> bool {
        self.harm == Harm::Odd
    }

    /// Whether the core roll is Into the Odd's own save.
    pub fn saves(&self) -> bool {
        self.is_odd() && self.core.is_save()
    }

    /// Whether a score is the size of the die that is rolled for it: `1d score`.
    pub fn has_die_sizes(&self) -> bool {
        self.core.dice.contains("d score")
    }

    pub fn roll(&self, name: &str) -> Option<&RollRule> {
        self.rolls.iter().find(|(known, _)| known == name).map(|(_, rule)| rule)
    }

    /// The name, as this sheet spells it, of the track that damage comes off last.
    pub fn health<'a>(&self, sheet: &'a Sheet) -> Option<&'a str> {
        let Harm::Tracks { health, .. } = &self.harm else { return None };
        let mut names = sheet.scores.0.iter().map(|score| score.name.as_str());
        names.find(|name| name.eq_ignore_ascii_case(health))
    }

    pub fn soak(&self) -> &[String] {
        if let Harm::Tracks { soak, .. } = &self.harm { soak } else { &[] }
    }

    pub fn is_derived(&self, name: &str) -> bool {
        self.derived.iter().any(|derived| derived.name == name)
    }

    /// Whether a score is a track, a derived value or spell slots, and so no ability.
    pub fn is_extra(&self, name: &str) -> bool {
        let is_track = self.tracks.iter().any(|track| track.name == name);
        name != words::HP
            && (is_track || self.is_derived(name) || words::slot_level(name).is_some())
    }

    pub fn event(&self, event: Event) -> &[Effect] {
        self.events.iter().find(|(known, _)| *known == event).map_or(&[], |(_, effects)| effects)
    }
}

/// A name that lives as long as the app, as a stamp or a list's name must. Each is kept once.
pub fn lasting(name: &str) -> &'static str {
    thread_local!(static KEPT: RefCell<BTreeSet<&'static str>> = const { RefCell::new(BTreeSet::new()) });
    let name = &name[..name.floor_char_boundary(60)];
    KEPT.with_borrow_mut(|kept| {
        let lasting = kept.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
        kept.insert(lasting);
        lasting
    })
}
