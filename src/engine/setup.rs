//! What a hack declares beyond its recipe, and the values on a sheet that follow from it.

use crate::content::{among, plain};
use crate::engine::odd::armour::{ARMOUR, Armour};
pub use crate::engine::odd::conditions::CONDITIONS;
use crate::engine::odd::conditions::{Bearing, Condition, bearing};
use crate::engine::odd::formula;
use crate::engine::odd::recipe::{self, Makes};
use crate::engine::odd::words::HP;
use crate::rules::{Context, Item, Kind, Played, Rulebook, Scores, Sheet, whole_number};

pub const GAME: &str = "Game";
pub const CORE_ROLL: &str = "Core roll";
pub const TRACKS: &str = "Tracks";
pub const DERIVED: &str = "Derived";
pub const ROLLS: &str = "Rolls";
pub const ACTIONS: &str = "Actions";
pub const REFEREE: &str = "Referee";
pub const ADVANTAGE: &str = "Advantage";
pub const DISADVANTAGE: &str = "Disadvantage";
pub const FULL_PACK: &str = "Full pack";
/// The fact in which a sheet carries enough of its hack to be played without it.
pub const CARRIED: &str = "Hack";
/// The list of usage dice that are not gear, and the mark that holds any one's size.
pub const USAGE: &str = "Usage dice";
pub const SAVE: &str = "d20 under score";
pub const SLOTS: &str = "Slots";
const DOT: &str = " · ";
const ODD: &str = "odd";
pub const MOST_DECLARED: usize = 40;

/// A `Name: text` bullet.
pub type Declared = (String, String);

pub fn declaration(bullet: &str) -> Declared {
    let (name, text) = bullet.split_once(':').unwrap_or((bullet, ""));
    (name.trim().to_owned(), text.trim().to_owned())
}

#[derive(Clone, Default)]
pub struct Setup {
    pub title: String,
    pub core: String,
    /// `odd`, or the track that damage comes off.
    pub damage: String,
    pub slots: String,
    /// The condition of someone who carries more than their slots hold.
    pub full_pack: String,
    /// What advantage and disadvantage do: dice in place of the core roll's, or a modifier.
    pub edges: [String; 2],
    /// The scores that the core roll is made with.
    pub abilities: Vec<String>,
    /// The recipe's other scores that a formula names, which a foe needs too.
    pub numbers: Vec<String>,
    pub tracks: Vec<Declared>,
    pub derived: Vec<Declared>,
    pub rolls: Vec<Declared>,
    pub conditions: Vec<Declared>,
    pub actions: Vec<Declared>,
    pub referee: Vec<Declared>,
}

/// Whether a book plays by the odd engine's damage, and so takes its rule text too.
pub fn has_odd_damage(rules: Rulebook) -> bool {
    match rules.field(GAME, "Damage") {
        "" => among(rules.field(GAME, CORE_ROLL), &["|", SAVE].concat()),
        damage => among(damage, ODD),
    }
}

impl Setup {
    pub fn read(rules: Rulebook, title: &str, abilities: Vec<String>) -> Self {
        let declared = |section| {
            let mut all = Vec::new();
            for bullet in rules.bullets(section).into_iter().take(MOST_DECLARED) {
                all.push(declaration(&plain(bullet)));
            }
            all
        };
        let or = |label, usual| match rules.field(GAME, label) {
            "" => plain(usual),
            text => plain(text),
        };
        let mut setup = Setup {
            title: title.to_owned(),
            core: or(CORE_ROLL, SAVE),
            damage: if has_odd_damage(rules) { ODD.to_owned() } else { or("Damage", HP) },
            slots: or(SLOTS, ""),
            full_pack: or(FULL_PACK, ""),
            edges: [or(ADVANTAGE, ""), or(DISADVANTAGE, "")],
            actions: declared(ACTIONS),
            referee: declared(REFEREE),
            abilities,
            numbers: Vec::new(),
            tracks: declared(TRACKS),
            derived: declared(DERIVED),
            rolls: declared(ROLLS),
            conditions: declared(CONDITIONS),
        };
        setup.abilities.retain(|ability| !among(ability, &setup.damage));
        // Working out a rolled score afresh would overwrite it, and `STR: STR + 1` for ever.
        setup.derived.retain(|(name, _)| !setup.abilities.contains(name));
        let named = |name: &String| {
            setup.derived.iter().chain(&setup.rolls).any(|(_, text)| text.contains(name))
                && !setup.abilities.contains(name)
                && !among(name, &setup.damage)
        };
        let steps = recipe::steps(rules, "Character").into_iter();
        let scores = steps.filter(|step| step.makes == Makes::Score).map(|step| step.label);
        setup.numbers = scores.filter(named).collect();
        setup
    }

    /// As much as a sheet knows of its own hack.
    pub fn carried(sheet: &Sheet) -> Self {
        let mut lines = sheet.fact(CARRIED).lines();
        let mut parts = lines.next().unwrap_or_default().rsplitn(4, DOT);
        let mut next = || parts.next().unwrap_or_default().to_owned();
        let mut abilities: Vec<String> = next().split(", ").map(str::to_owned).collect();
        abilities.retain(|ability| sheet.scores.has(ability));
        let (damage, core, title) = (next(), next(), next());
        let mut tracks = Vec::new();
        for score in sheet.scores.0.iter().filter(|score| score.max.is_some()) {
            if !abilities.contains(&score.name) {
                tracks.push((score.name.clone(), String::new()));
            }
        }
        let mut setup = Setup { title, core, damage, abilities, tracks, ..Setup::default() };
        for line in lines {
            let (name, text) = line.split_once(DOT).unwrap_or_default();
            let add = |list: &mut Vec<Declared>| {
                if list.len() < MOST_DECLARED {
                    list.push(declaration(text));
                }
            };
            match name {
                DERIVED => add(&mut setup.derived),
                ROLLS => add(&mut setup.rolls),
                CONDITIONS => add(&mut setup.conditions),
                ACTIONS => add(&mut setup.actions),
                SLOTS => text.clone_into(&mut setup.slots),
                FULL_PACK => text.clone_into(&mut setup.full_pack),
                ADVANTAGE => text.clone_into(&mut setup.edges[0]),
                DISADVANTAGE => text.clone_into(&mut setup.edges[1]),
                _ => {}
            }
        }
        setup
    }

    /// The text that [`Setup::carried`] reads.
    fn to_carry(&self) -> String {
        let parts: [&str; 4] = [&self.title, &self.core, &self.damage, &self.abilities.join(", ")];
        let mut text = parts.join(DOT);
        let settings = [
            (SLOTS, &self.slots),
            (FULL_PACK, &self.full_pack),
            (ADVANTAGE, &self.edges[0]),
            (DISADVANTAGE, &self.edges[1]),
        ];
        for (setting, own) in settings.into_iter().filter(|(_, own)| !own.is_empty()) {
            text += &["\n", setting, DOT, own].concat();
        }
        for (name, rule) in &self.actions {
            let (prose, effects) = super::actions::read(rule);
            if let Some(rule) = rule.strip_prefix(prose).filter(|_| !effects.is_empty()) {
                text += &["\n", ACTIONS, DOT, name, ": ", rule.trim()].concat();
            }
        }
        for (section, list) in
            [(DERIVED, &self.derived), (ROLLS, &self.rolls), (CONDITIONS, &self.conditions)]
        {
            for (name, rule) in list {
                // Any further sentences are prose, which would only lengthen the link.
                let rule = rule.split(". ").next().unwrap_or_default();
                text += &["\n", section, DOT, name, ": ", rule].concat();
            }
        }
        text
    }

    pub fn is_odd(&self) -> bool {
        self.damage == ODD
    }

    /// Whether the core roll is the odd engine's own save.
    pub fn saves(&self) -> bool {
        self.is_odd() && among(&self.core, SAVE) && self.edges.iter().all(String::is_empty)
    }

    /// The name, as this sheet spells it, of the score that damage comes off.
    pub fn health<'a>(&self, sheet: &'a Sheet) -> Option<&'a str> {
        let mut names = sheet.scores.0.iter().map(|score| score.name.as_str());
        names.find(|name| name.eq_ignore_ascii_case(&self.damage))
    }

    pub fn is_derived(&self, name: &str) -> bool {
        self.derived.iter().any(|(derived, _)| derived == name)
    }

    /// Whether a score is a track or derived, and so no business of the odd engine's.
    pub fn is_extra(&self, name: &str) -> bool {
        name != HP && (self.is_derived(name) || self.tracks.iter().any(|(track, _)| track == name))
    }

    pub fn condition(&self, rule: &str) -> Condition {
        let declared = self.derived.iter().chain(&self.rolls).map(|(name, _)| name);
        let known: Vec<&str> = self.abilities.iter().chain(declared).map(String::as_str).collect();
        Condition::read(rule, &known)
    }

    fn held(&self, sheet: &Sheet) -> Vec<Condition> {
        let held = self.conditions.iter().filter(|(name, _)| sheet.is(name));
        held.map(|(_, rule)| self.condition(rule)).collect()
    }

    /// What a sheet's conditions do to a score or a roll.
    pub fn bearing(&self, sheet: &Sheet, name: &str) -> Bearing {
        bearing(&self.held(sheet), name, self.abilities.iter().any(|ability| ability == name))
    }

    /// Whether worn armour goes into a formula, as in `Defence: 11 + Armour`, and so not off damage.
    pub fn counts_armour(&self) -> bool {
        let is_own = self.is_extra(ARMOUR) || self.abilities.iter().any(|name| name == ARMOUR);
        !is_own && self.derived.iter().chain(&self.rolls).any(|(_, text)| text.contains(ARMOUR))
    }

    /// The sheet's scores, with its abilities as its conditions leave them: `Soaked: -1 Grace`.
    pub fn scores(&self, sheet: &Sheet, rules: Rulebook) -> Scores {
        let (mut scores, held) = (sheet.scores.clone(), self.held(sheet));
        for ability in self.abilities.iter().filter(|ability| sheet.scores.has(ability)) {
            scores.add(ability, bearing(&held, ability, true).amount);
        }
        if self.counts_armour() && !scores.has(ARMOUR) {
            scores.set(ARMOUR, Armour::of(sheet, rules).always());
        }
        scores
    }

    fn derived_value(&self, name: &str, text: &str, sheet: &Sheet, rules: Rulebook) -> Option<i64> {
        let value =
            sum(text, &self.scores(sheet, rules), rules)? + self.bearing(sheet, name).amount;
        Some(sheet.derived(name, value))
    }

    /// Gives a new character the tracks: `Stress: 0 of 6`, `Health: d6 + Might`, `Nerve: Ud8`.
    pub fn start(&self, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        self.settle(sheet, ctx.rules);
        for (name, text) in &self.tracks {
            if is_usage_die(text, ctx.rules) {
                sheet.items.push(Item::new(&format!("{name} ({text})")).listed(USAGE));
                continue;
            }
            let (start, most) = ends(text);
            let most = ctx.roll(&formula::dice(most, &sheet.scores, ctx.rules)?, name)?;
            sheet.scores.fill(name, most);
            if let Some(start) = start {
                let start = ctx.roll(&formula::dice(start, &sheet.scores, ctx.rules)?, name)?;
                sheet.scores.set(name, start);
            }
        }
        self.settle(sheet, ctx.rules);
        Ok(())
    }

    /// The numbers that a character's scores decide, unless a hand has overruled them.
    pub fn worked_out(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        if sheet.kind != Kind::Character {
            return Vec::new();
        }
        let derived = self.derived.iter().filter_map(|(name, text)| {
            Some((name.clone(), self.derived_value(name, text, sheet, rules)?))
        });
        let slots = self.pack(sheet, rules).map(|pack| (SLOTS.to_owned(), pack.most()));
        let maxima = self.tracks.iter().map(|(name, text)| (max_of(name), ends(text).1));
        let maxima =
            maxima.filter(|(_, most)| whole_number(most).is_none()).filter_map(|(name, most)| {
                let value = sheet.derived(&name, sum(most, &sheet.scores, rules)?);
                Some((name, value))
            });
        derived.chain(slots).chain(maxima).collect()
    }

    /// Works out the derived values.
    pub fn derive(&self, sheet: &mut Sheet, rules: Rulebook) {
        if sheet.kind != Kind::Character {
            return;
        }
        self.weigh(sheet, rules);
        for (name, text) in &self.derived {
            let filled = formula::look_up(text, &self.scores(sheet, rules), rules);
            match (self.derived_value(name, text, sheet, rules), filled) {
                (Some(value), _) => sheet.scores.set(name, value),
                (None, Ok(words)) if words != *text => sheet.set_fact(name, &words),
                _ => {}
            }
        }
    }

    /// Works out the derived values, and the maximum of each track that rests on scores alone.
    pub fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        if sheet.kind != Kind::Character {
            return;
        }
        self.derive(sheet, rules);
        for (name, text) in &self.tracks {
            let (start, most) = ends(text);
            let Some(value) = sum(most, &sheet.scores, rules) else {
                continue;
            };
            let value = sheet.derived(&max_of(name), value);
            if !sheet.scores.has(name) {
                let start = start.and_then(|start| sum(start, &sheet.scores, rules));
                sheet.scores.set(name, start.unwrap_or(value));
            } else if whole_number(most).is_some() {
                // A plain number is only where it starts, and may be changed by hand.
                continue;
            } else if value != sheet.scores.max(name) {
                let now = sheet.scores.get(name);
                let full = start.is_none() && now == sheet.scores.max(name);
                sheet.scores.set(name, if full { value } else { now.min(value) });
            }
            sheet.scores.set_max(name, value);
        }
        sheet.set_fact(CARRIED, &self.to_carry());
    }
}

/// A track's starting value, if it does not start full, and its maximum.
pub fn ends(track: &str) -> (Option<&str>, &str) {
    track.split_once(" of ").map_or((None, track), |(start, most)| (Some(start), most))
}

/// The value of a formula that has no dice.
pub fn sum(text: &str, scores: &Scores, rules: Rulebook) -> Option<i64> {
    formula::value(&formula::dice(text, scores, rules).ok()?)
}

/// Whether a track is declared as `Ud6`.
pub fn is_usage_die(track: &str, rules: Rulebook) -> bool {
    rules
        .book
        .vocabulary()
        .qualities(track)
        .iter()
        .any(|quality| crate::mechanics::usage::sides(quality).is_some())
}

/// What a track's maximum is called when it is set by hand.
pub fn max_of(track: &str) -> String {
    format!("Max {track}")
}
