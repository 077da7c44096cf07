//! From a book's bullets to its ruleset. Nothing here judges a line: `check` does that.

use super::words::*;
use super::*;
use crate::content::reader::{Does, split_effects};
use crate::content::{Document, among, plain};
use crate::engine::odd::words::pieces;
use crate::engine::recipe::{self, Makes, bullets};
use crate::mechanics::{formula, span_of, usage};
use crate::rules::{Rulebook, leading, whole_number};

const JUDGES: [(&str, Judge); 6] = [
    (" under ", Judge::Under),
    (" below ", Judge::Below),
    (" vs ", Judge::AtLeast),
    (" against ", Judge::AtLeast),
    (" over ", Judge::Over),
    (" on ", Judge::On),
];
const MOST_SETTINGS: usize = 100;

/// A bullet of a declaring section: `- Name (by choice, when test): text`.
#[derive(Clone)]
pub struct Declared {
    pub section: &'static str,
    pub line: usize,
    /// The whole of it, as plain text.
    pub bullet: String,
    pub name: String,
    pub text: String,
    pub when: String,
    pub by_choice: bool,
}

impl Declared {
    pub fn read(section: &'static str, line: usize, bullet: &str) -> Self {
        let (label, text) = bullet.split_once(':').unwrap_or((bullet, ""));
        let marked = label.trim().strip_suffix(')').and_then(|label| label.split_once(" ("));
        let marked =
            marked.filter(|(_, mark)| mark.starts_with("when ") || mark.starts_with("by choice"));
        let (name, mark) = marked.unwrap_or((label, ""));
        Declared {
            section,
            line,
            bullet: bullet.to_owned(),
            name: name.trim().to_owned(),
            text: text.trim().to_owned(),
            when: mark.split_once("when ").map_or("", |(_, test)| test).to_owned(),
            by_choice: mark.starts_with("by choice"),
        }
    }

    pub fn setting(&self) -> Option<Setting> {
        Setting::named(&self.name).filter(|_| self.section == GAME)
    }
}

/// Every declaration within the limits, section by section.
pub fn declarations(book: &Document) -> Vec<Declared> {
    let mut all = Vec::new();
    for (title, _) in DECLARING {
        let most = if title == GAME { MOST_SETTINGS } else { MOST_DECLARED };
        let lines = book.section(title).into_iter().flat_map(bullets).take(most);
        all.extend(lines.map(|line| Declared::read(title, line.number, &plain(&line.text))));
    }
    all
}

/// Some prose and its effects, which need no braces if they are all that it says.
pub fn effects_in(text: &str) -> (&str, Vec<Effect>) {
    match split_effects(text) {
        (_, effects) if effects.is_empty() => {
            ("", split_effects(&format!("{{{}}}", text.trim_end_matches('.'))).1)
        }
        braced => braced,
    }
}

/// With no word of damage, only a game of d20 saves has Into the Odd's.
pub fn harm_of(rules: Rulebook) -> Harm {
    let written = plain(rules.field(GAME, DAMAGE));
    let mut tracks: Vec<String> =
        written.split(" then ").map(|name| name.trim().to_owned()).collect();
    match written.as_str() {
        "" if among(rules.field(GAME, CORE_ROLL), &["|", SAVE].concat()) => Harm::Odd,
        "" => Harm::Tracks { soak: Vec::new(), health: HP.to_owned() },
        _ if among(&written, ODD) => Harm::Odd,
        _ if among(&written, "none") => Harm::None,
        _ => Harm::Tracks { health: tracks.pop().unwrap_or_default(), soak: tracks },
    }
}

pub fn without(rules: Rulebook) -> Vec<OddRule> {
    let named = pieces(rules.field(GAME, "Without"), ",");
    let is_named =
        |name: &str| named.iter().any(|word| among(word, name) || among(word, EVERYTHING));
    ODD_RULES.iter().filter(|(name, ..)| is_named(name)).map(|&(_, rule, _)| rule).collect()
}

/// `1`, or `19-20`.
fn faces(text: &str) -> Option<RangeInclusive<i64>> {
    let (least, most) = text.split_once(['-', '–']).unwrap_or((text, text));
    Some(whole_number(least)?..=whole_number(most)?)
}

fn owned(text: &str) -> Vec<String> {
    pieces(text, ",").into_iter().map(str::to_owned).collect()
}

impl RollRule {
    pub fn read(text: &str) -> Self {
        let (text, effects) = split_effects(text);
        let judged =
            JUDGES.iter().find_map(|&(word, judge)| Some((formula::split(text, word)?, judge)));
        let ((dice, target), judge) = judged.unwrap_or(((text, ""), Judge::Nothing));
        RollRule { dice: dice.trim().to_owned(), judge, target: target.trim().to_owned(), effects }
    }

    pub fn is_save(&self) -> bool {
        among(&self.dice, "d20") && self.judge == Judge::Under && among(&self.target, "score")
    }
}

impl RefereeRoll {
    pub fn read(text: &str) -> Self {
        match text.strip_prefix("each rolls ") {
            Some(rest) => {
                let (roll, passing) = rest.split_once(": ").unwrap_or((rest, "Passed"));
                RefereeRoll::Each { roll: roll.to_owned(), passing: passing.to_owned() }
            }
            None => RefereeRoll::Dice(RollRule::read(text)),
        }
    }
}

impl Load {
    /// `10 + STR`, or `Paws 2, Body 2, Pack 6`.
    fn read(text: &str, is_count: bool) -> Self {
        let places = pieces(text, ",");
        let place = |written: &&str| {
            let named = written.split_once(' ').filter(|_| places.len() > 1);
            let (name, text) = named.unwrap_or(("", written));
            Formula { name: name.to_owned(), text: text.to_owned() }
        };
        let places = places.iter().map(place).collect();
        Load { places, is_count, weightless: Vec::new(), full: String::new() }
    }
}

impl Ruleset {
    /// Reads `declared`, and the recipe, classes and levels in the rest of the book.
    pub fn read(title: &str, declared: Vec<Declared>, rules: Rulebook) -> Self {
        let mut read = Ruleset {
            title: title.to_owned(),
            recipe: recipe::steps(rules, CHARACTER),
            core: RollRule::read(SAVE),
            verdicts: ["Passed", "Failed"].map(str::to_owned),
            harm: harm_of(rules),
            without: without(rules),
            lists: recipe::lists(rules),
            options: rules.options().iter().map(|option| option.id.to_owned()).collect(),
            ..Ruleset::default()
        };
        read.sort_scores();
        // Of two alike the first counts, and a pack's other settings wait for its size.
        let is_size = |one: &&Declared| {
            matches!(one.setting(), Some(Setting::Slots | Setting::CarryingLimit))
        };
        let others = declared.iter().rev().filter(|one| !is_size(one));
        for one in declared.iter().find(is_size).into_iter().chain(others) {
            one.setting().into_iter().for_each(|setting| read.set(setting, &one.text, rules));
        }
        declared.iter().for_each(|one| read.declare(one, rules));
        read.read_bearings(&declared);
        read.declared = declared;
        read.read_classes(rules);
        read.relate();
        read
    }

    fn sort_scores(&mut self) {
        for step in self.recipe.iter().filter(|step| step.makes == Makes::Score) {
            let is_health =
                matches!(&self.harm, Harm::Tracks { health, .. } if among(&step.label, health));
            let is_known =
                self.abilities.contains(&step.label) || self.numbers.contains(&step.label);
            if !(is_known || is_health || step.label == HP) {
                if step.is_number() { &mut self.numbers } else { &mut self.abilities }
                    .push(step.label.clone());
            }
        }
    }

    fn set(&mut self, setting: Setting, text: &str, rules: Rulebook) {
        let (fighting, magic, own) = (&mut self.fighting, &mut self.magic, text.to_owned());
        match setting {
            _ if text.is_empty() => {}
            Setting::CoreRoll => self.core = RollRule::read(text),
            Setting::Advantage => self.edges[0] = Some(Shift::edge(text)),
            Setting::Disadvantage => self.edges[1] = Some(Shift::edge(text)),
            Setting::Critical | Setting::Fumble => {
                let (which, (shown, rolls)) = (
                    usize::from(setting == Setting::Fumble),
                    text.split_once(" on ").unwrap_or((text, "")),
                );
                (self.criticals[which], self.critical_rolls[which]) = (faces(shown), owned(rolls));
            }
            Setting::Role => self.role = owned(text),
            Setting::Beside => self.beside = own,
            Setting::Verdicts => {
                self.verdicts = owned(text).try_into().unwrap_or(self.verdicts.clone())
            }
            Setting::Untrained => self.untrained = leading(text.trim_start_matches('d')),
            Setting::Slots => self.load = Some(Load::read(text, false)),
            Setting::CarryingLimit => self.load = Some(Load::read(text, true)),
            Setting::Weightless => {
                self.load.iter_mut().for_each(|load| load.weightless = owned(text))
            }
            Setting::FullPack => self.load.iter_mut().for_each(|load| load.full = own.clone()),
            Setting::Levels => self.levels = rules.grid(text).to_vec(),
            Setting::TopLevel => self.top_level = whole_number(text),
            Setting::Rank => fighting.rank = own,
            Setting::Attacks => fighting.attacks = own,
            Setting::WeaponDamage => fighting.weapon_damage = own,
            Setting::UnarmedDamage => fighting.unarmed_damage = own,
            Setting::FoeDamage => fighting.foe_damage = own,
            Setting::CriticalDamage => fighting.critical_damage = own,
            Setting::WornArmour => fighting.worn = own,
            Setting::Defences => fighting.defences = owned(text),
            Setting::Fallen => fighting.fallen = lasting(text),
            Setting::Sacrifice => {
                let (what, when) = text.split_once(" when ").unwrap_or((text, ""));
                fighting.sacrifice = Some((what.to_owned(), when.to_owned()));
            }
            Setting::SpellSlots => magic.slots = own,
            Setting::SpellLists => magic.lists = own,
            Setting::KeepSlot => magic.keep = own,
            Setting::Casting => magic.casting = effects_in(text).1,
            Setting::Memorise => magic.memorise = own,
            Setting::Spellbook => magic.book = own,
            Setting::On(event) => self.events.insert(0, (event, effects_in(text).1)),
            // The card and the recipe are read without a ruleset.
            Setting::Hero
            | Setting::Group
            | Setting::Colour
            | Setting::Cover
            | Setting::Damage
            | Setting::Without
            | Setting::Lists
            | Setting::Classes => {}
        }
    }

    fn declare(&mut self, one: &Declared, rules: Rulebook) {
        let (name, text) = (one.name.clone(), one.text.clone());
        match one.section {
            TRACKS => {
                let qualities = rules.book.vocabulary().qualities(&text);
                let is_usage_die = qualities.iter().any(|quality| usage::sides(quality).is_some());
                let (start, most) = match text.split_once(" of ") {
                    Some((start, most)) => (Some(start.to_owned()), most.to_owned()),
                    None => (None, text),
                };
                self.tracks.push(Track { name, start, most, is_usage_die });
            }
            // Working out a rolled score afresh would overwrite it, and `STR: STR + 1` for ever.
            DERIVED if !self.abilities.contains(&name) => self.derived.push(Formula { name, text }),
            ROLLS => self.rolls.push((name, RollRule::read(&text))),
            REFEREE => self.referee.push((name, RefereeRoll::read(&text))),
            FOE_DEFAULTS => self.fighting.foe_defaults.push(Formula { name, text }),
            ACTIONS
                if let (prose, effects) = effects_in(&text)
                    && !effects.is_empty() =>
            {
                let takes = effects.iter().find_map(|effect| match &effect.does {
                    Does::Takes(length) => span_of(length),
                    _ => None,
                });
                let (prose, when) = (prose.to_owned(), one.when.clone());
                self.actions.push(Button { name, prose, when, effects, takes });
            }
            _ => {}
        }
    }

    /// Conditions and modifiers name what the other sections declare.
    fn read_bearings(&mut self, declared: &[Declared]) {
        let derived = self.derived.iter().map(|derived| &derived.name);
        let known =
            self.abilities.iter().chain(derived).chain(self.rolls.iter().map(|(name, _)| name));
        let known: Vec<&str> = known.map(String::as_str).collect();
        for one in declared {
            match one.section {
                CONDITIONS => self.conditions.push(Bearing::read(one, &known)),
                MODIFIERS if one.by_choice || !one.when.is_empty() => {
                    self.modifiers.push(Bearing::read(one, &known));
                }
                _ => {}
            }
        }
    }

    /// Settles what rests on one declaration naming another.
    fn relate(&mut self) {
        let formulas =
            self.declared.iter().filter(|one| [DERIVED, ROLLS, TRACKS].contains(&one.section));
        let is_named =
            |name: &str| formulas.clone().any(|one| split_effects(&one.text).0.contains(name));
        self.numbers.retain(|name| is_named(name));
        let is_own = self.is_extra(ARMOUR) || self.abilities.iter().any(|name| name == ARMOUR);
        self.fighting.counts_armour = !is_own && is_named(ARMOUR);
    }
}
