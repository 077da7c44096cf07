//! The headings and labels that a game's Markdown is read by, and the names that saved sheets keep.

use super::{Event, OddRule};
use crate::rules::Span;

pub const GAME: &str = "Game";
pub const CHARACTER: &str = "Character";
pub const TRACKS: &str = "Tracks";
pub const DERIVED: &str = "Derived";
pub const ROLLS: &str = "Rolls";
pub const CONDITIONS: &str = "Conditions";
pub const MODIFIERS: &str = "Modifiers";
pub const ACTIONS: &str = "Actions";
pub const REFEREE: &str = "Referee";
pub const FOE_DEFAULTS: &str = "Foe defaults";

/// The sections whose bullets each declare something, and what one of those is called.
pub const DECLARING: [(&str, &str); 9] = [
    (GAME, "Setting"),
    (TRACKS, "Track"),
    (DERIVED, "Derived value"),
    (ROLLS, "Roll"),
    (CONDITIONS, "Condition"),
    (MODIFIERS, "Modifier"),
    (ACTIONS, "Action"),
    (REFEREE, "Referee’s roll"),
    (FOE_DEFAULTS, "Foe default"),
];
/// In each of them but `## Game`, whose labels are known.
pub const MOST_DECLARED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Hero,
    Group,
    Colour,
    Cover,
    Role,
    CoreRoll,
    Advantage,
    Disadvantage,
    Critical,
    Fumble,
    Verdicts,
    Untrained,
    Beside,
    Damage,
    Without,
    Slots,
    CarryingLimit,
    Weightless,
    FullPack,
    Lists,
    Classes,
    Levels,
    TopLevel,
    Rank,
    Attacks,
    WeaponDamage,
    UnarmedDamage,
    FoeDamage,
    CriticalDamage,
    WornArmour,
    Defences,
    Fallen,
    Sacrifice,
    SpellSlots,
    SpellLists,
    KeepSlot,
    Casting,
    Memorise,
    Spellbook,
    On(Event),
}

pub const SETTINGS: [(&str, Setting); 45] = [
    ("Hero", Setting::Hero),
    ("Group", Setting::Group),
    ("Colour", Setting::Colour),
    ("Cover", Setting::Cover),
    ("Under the name", Setting::Role),
    (CORE_ROLL, Setting::CoreRoll),
    (ADVANTAGE, Setting::Advantage),
    (DISADVANTAGE, Setting::Disadvantage),
    ("Critical", Setting::Critical),
    ("Fumble", Setting::Fumble),
    ("Verdicts", Setting::Verdicts),
    ("Untrained", Setting::Untrained),
    ("Beside each score", Setting::Beside),
    (DAMAGE, Setting::Damage),
    ("Without", Setting::Without),
    (SLOTS, Setting::Slots),
    (CARRYING_LIMIT, Setting::CarryingLimit),
    ("Weightless", Setting::Weightless),
    ("Full pack", Setting::FullPack),
    ("Lists", Setting::Lists),
    ("Classes", Setting::Classes),
    ("Levels", Setting::Levels),
    ("Top level", Setting::TopLevel),
    ("Rank", Setting::Rank),
    (ATTACKS, Setting::Attacks),
    ("Weapon damage", Setting::WeaponDamage),
    ("Unarmed damage", Setting::UnarmedDamage),
    ("Foe damage", Setting::FoeDamage),
    ("Critical hit", Setting::CriticalDamage),
    ("Worn armour", Setting::WornArmour),
    ("Defences", Setting::Defences),
    ("Fallen", Setting::Fallen),
    ("Break to turn a blow", Setting::Sacrifice),
    ("Spell slots", Setting::SpellSlots),
    (SPELL_LISTS, Setting::SpellLists),
    ("Keep the slot", Setting::KeepSlot),
    ("Casting", Setting::Casting),
    ("Memorise", Setting::Memorise),
    ("Spellbook", Setting::Spellbook),
    ("Each round", Setting::On(Event::Passes(Span::Round))),
    ("Each turn", Setting::On(Event::Passes(Span::Turn))),
    ("Each day", Setting::On(Event::Passes(Span::Day))),
    ("After a fight", Setting::On(Event::AfterFight)),
    ("When hurt", Setting::On(Event::Hurt)),
    ("When down", Setting::On(Event::Down)),
];

/// Each rule's name under `Without`, and the heading of the shared rules that tells of it.
pub const ODD_RULES: [(&str, OddRule, &str); 14] = [
    ("Scars", OddRule::Scars, "Scars"),
    ("Critical Damage", OddRule::CriticalDamage, ""),
    ("Paralysis", OddRule::Paralysis, ""),
    ("Ability loss", OddRule::AbilityLoss, ""),
    ("Bulky", OddRule::Bulky, "Bulky"),
    ("Deprived", OddRule::Deprived, ""),
    ("Rests", OddRule::Rests, "Rests"),
    ("Ganging up", OddRule::GangingUp, ""),
    ("Impaired", OddRule::Impaired, ""),
    ("Highest die", OddRule::HighestDie, ""),
    ("Armour limit", OddRule::ArmourLimit, "Armour rules"),
    ("Morale", OddRule::Morale, ""),
    ("Odd gear", OddRule::Gear, "Item keywords"),
    ("Rule text", OddRule::RuleText, ""),
];

pub const CORE_ROLL: &str = "Core roll";
pub const SAVE: &str = "d20 under score";
pub const ODD: &str = "odd";
pub const ADVANTAGE: &str = "Advantage";
pub const DISADVANTAGE: &str = "Disadvantage";
pub const SLOTS: &str = "Slots";
pub const CARRYING_LIMIT: &str = "Carrying limit";
pub const ARMOUR: &str = "Armour";
pub const DAMAGE: &str = "Damage";
pub const HP: &str = "HP";
/// The roll to hit, and the number of blows.
pub const ATTACK: &str = "Attack";
pub const ATTACKS: &str = "Attacks";
/// In `Without`, all the rules of Into the Odd.
pub const EVERYTHING: &str = "everything";
pub const SPELLS: &str = "Spells";
pub const SPELL_LISTS: &str = "Spell lists";
pub const SPELL_LEVEL: &str = "Spell level";
pub const MOST_SPELL_LEVELS: i64 = 9;

impl Setting {
    pub fn named(label: &str) -> Option<Setting> {
        SETTINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(label)).map(|&(_, is)| is)
    }
}

/// The score that holds the slots for spells of a level.
pub fn slots_of(level: i64) -> String {
    format!("Level {level} slots")
}

pub fn slot_level(score: &str) -> Option<i64> {
    score.strip_prefix("Level ")?.strip_suffix(" slots")?.parse().ok()
}
