//! What an item does in play, from the qualities that the book's Shorthand finds in its line.

use super::ward::{Condition, Ward};
use crate::content::reader::{Amount, COUNT, DAMAGE, Does, Effect, PlaysAs, Quality, Reading};
use crate::rules::{Item, Plays, Rulebook};
use std::rc::Rc;

type Read = Rc<Reading<crate::content::reader::Gear>>;

const MOST_DICE: usize = 10;
/// The `pierce` of a weapon that no Armour stops.
pub const ALL_ARMOUR: i64 = 99;
/// The quality of words that only join others: `Perk`, `requires a`.
pub const FILLER: &str = "Filler";

/// A quality that an item simply has or lacks.
#[derive(Clone, Copy)]
pub enum Key {
    Blast,
    Bulky,
    Ranged,
    Melee,
    /// A 1 does nothing, and it is useless until a Rest.
    Misfires,
    /// It fires once between Rests.
    Reloads,
    /// After a 1 it is Impaired until restarted.
    Stalls,
    /// A 1 does nothing.
    Misses,
    /// It ignores Armour only while switched on.
    Switched,
    NeedsPower,
    NonLethal,
    /// Its damage comes again each round.
    Lingers,
    /// Armour that flares when an attacker rolls their highest.
    Flashes,
    OneUse,
    Bow,
    /// Ranged by muscle, as a crossbow or a javelin is, so powder is no help to it.
    Hurled,
    /// Its venom goes with any bow, and needs no applying.
    ForBows,
    /// The die that it lends is for guns alone.
    ForGuns,
    Shield,
    Buckler,
    /// Armour that cannot be taken off.
    BuiltIn,
}

impl Key {
    /// Its name under Item words.
    pub fn name(self) -> &'static str {
        match self {
            Key::Blast => "Blast",
            Key::Bulky => "Bulky",
            Key::Ranged => "Ranged",
            Key::Melee => "Melee",
            Key::Misfires => "Misfires",
            Key::Reloads => "Reloads",
            Key::Stalls => "Stalls",
            Key::Misses => "Misses",
            Key::Switched => "Switched",
            Key::NeedsPower => "Needs power",
            Key::NonLethal => "Non-lethal",
            Key::Lingers => "Lingers",
            Key::Flashes => "Flashes",
            Key::OneUse => "One use",
            Key::Bow => "Bow",
            Key::Hurled => "Hurled",
            Key::ForBows => "For bows",
            Key::ForGuns => "For guns",
            Key::Shield => "Shield",
            Key::Buckler => "Buckler",
            Key::BuiltIn => "Built in",
        }
    }
}

/// Ability points lost outright, as to poison.
#[derive(Clone)]
pub struct Loss {
    pub dice: String,
    pub ability: String,
}

/// What an item's line means in play.
#[derive(Default)]
pub struct Gear {
    pub reading: Read,
    /// The sides of its damage die, then of any bonus dice. The highest roll counts.
    pub dice: Vec<u32>,
    pub plus: i64,
    /// A bonus die that the wielder may call on, and when: `point blank`.
    pub boost: Option<(u32, String)>,
    /// That die takes the place of its own: `d8 in both hands`.
    pub boost_replaces: bool,
    /// The ability that its wounds come off, in place of STR.
    pub wounds: Option<String>,
    /// A bonus die that it lends to weapons, as fine powder does.
    pub lends: Option<u32>,
    /// How much Armour it ignores.
    pub pierce: i64,
    /// On its highest roll it explodes, or burns its wielder for this much.
    pub overheats: Option<i64>,
    /// The only kind of creature that it harms.
    pub prey: String,
    pub wards: Vec<Ward>,
    /// An animal's own HP.
    pub hp: Option<i64>,
    /// What a victim of Critical Damage also loses.
    pub venom: Option<Loss>,
    /// The abilities that nothing can target.
    pub immune: Vec<String>,
    /// What using it does.
    pub effects: Vec<Effect>,
    /// Damage that these rules have no place for, as it was written.
    idle: Vec<String>,
    /// How many of the qualities come before an explosion, whose die and Blast are its own.
    own: usize,
}

/// A stat line leaves items that are a clause and no name: `1 Armour`, `d6 fists`.
fn read(item: &Item, rules: Rulebook) -> Read {
    let named = rules.read(item);
    let acts = |read: &Read| read.value.qualities.iter().any(|held| held.name != COUNT);
    let settled = acts(&named) || !named.value.effects.is_empty() || named.value.entry.is_some();
    if settled || item.plays_as == PlaysAs::Gear || item.name() != item.line {
        return named;
    }
    let nameless = format!("It ({})", item.line);
    let nameless = rules.book.vocabulary().item(&nameless, "", &PlaysAs::Written);
    if acts(&nameless) { nameless } else { named }
}

/// Each of an amount's dice, if these rules can roll them.
fn dice_of(amount: &Amount) -> Option<Vec<u32>> {
    let sides = |&(count, sides): &(i64, u32)| vec![sides; (count as usize).min(MOST_DICE)];
    let dice: Vec<u32> = amount.dice.iter().flat_map(sides).collect();
    let usual = dice.iter().all(|sides| (2..=100).contains(sides));
    (usual && amount.times.is_none() && !dice.is_empty()).then_some(dice)
}

impl Gear {
    pub fn of(item: &Item, rules: Rulebook) -> Gear {
        let reading = read(item, rules);
        let line = &reading.value;
        let explodes = line.qualities.iter().position(|held| held.name == "Explodes");
        let mut gear = Gear {
            reading: reading.clone(),
            effects: line.effects.clone(),
            own: explodes.filter(|_| line.has("Overheats")).unwrap_or(line.qualities.len()),
            ..Gear::default()
        };
        let (own, explosion) = line.qualities.split_at(gear.own);
        own.iter().for_each(|quality| gear.take(quality, rules));
        if let Some(heat) = line.get("Overheats") {
            let burn =
                explosion.iter().filter(|held| held.name == DAMAGE).find_map(Quality::number);
            gear.overheats = heat.number().or(burn).or(Some(1));
        }
        if gear.is_weapon() {
            gear.plus = (gear.plus + line.magic).clamp(-100, 100);
        } else if let Some(ward) = gear.wards.first_mut() {
            ward.value += line.magic;
        }
        gear
    }

    fn take(&mut self, quality: &Quality, rules: Rulebook) {
        let amount = quality.amount().cloned().unwrap_or_default();
        let words = || quality.words.to_lowercase();
        match (quality.name.as_str(), dice_of(&amount)) {
            ("Boost", Some(dice)) if amount.signed => {
                let when = words().replace('-', " ");
                let when = when.trim_end_matches(" range").trim_end_matches(" setting");
                self.boost = Some((dice[0], when.to_owned()));
            }
            (DAMAGE | "Bonus damage", Some(dice)) if amount.signed || quality.name != DAMAGE => {
                match self.is_weapon() {
                    true => self.add_dice(&dice),
                    false => self.lends = Some(dice[0]),
                }
            }
            (DAMAGE | "Boost" | "Lingers", Some(dice)) if !self.is_weapon() => {
                self.add_dice(&dice);
                self.plus += amount.plus;
            }
            ("Other die", Some(dice)) => {
                (self.boost, self.boost_replaces) = (Some((dice[0], words())), true)
            }
            ("Wounds", _) => self.wounds = quality.scores.first().cloned(),
            ("Pair", Some(dice)) => self.add_dice(&[dice[0]; 2]),
            ("Bonus damage", None) if let Some(&own) = self.dice.first() => {
                let times = quality.number().unwrap_or(1).clamp(0, MOST_DICE as i64);
                self.add_dice(&vec![own; times as usize]);
            }
            (DAMAGE | "Plus", None)
                if !amount.has_dice() && (amount.signed || quality.name != DAMAGE) =>
            {
                self.plus += amount.plus;
            }
            (COUNT, _) if amount.signed => self.plus += amount.plus,
            (DAMAGE | "Boost" | "Pair" | "Bonus damage", _) => self.idle.push(quality.text.clone()),
            ("Pierces", _) => self.pierce = quality.number().unwrap_or(ALL_ARMOUR).max(0),
            ("Prey", _) => self.prey = words(),
            ("Armour", _) => {
                let against = Condition::read(&quality.words, rules);
                self.wards.push(Ward { value: amount.plus, adds: amount.signed, against });
            }
            ("Creature", _) => self.hp = quality.number(),
            ("Venom", _) if let Some(ability) = quality.scores.first() => {
                self.venom = Some(Loss { dice: amount.to_string(), ability: ability.clone() });
            }
            ("Immune", _) => self.immune.extend_from_slice(&quality.scores),
            _ => {}
        }
    }

    fn add_dice(&mut self, dice: &[u32]) {
        self.dice.extend(dice);
        self.dice.truncate(MOST_DICE);
    }

    pub fn has(&self, key: Key) -> bool {
        let line = &self.reading.value;
        match key {
            Key::Blast => line.qualities.iter().take(self.own).any(|held| held.name == key.name()),
            Key::Ranged => {
                let shoots = line.has(key.name()) || self.has(Key::Bow) || self.has(Key::Hurled);
                shoots && !self.has(Key::Melee)
            }
            Key::OneUse => {
                line.has(key.name()) || self.effects.iter().any(|effect| effect.does == Does::Spend)
            }
            _ => line.has(key.name()),
        }
    }

    pub fn is_weapon(&self) -> bool {
        !self.dice.is_empty()
    }

    pub fn is_gun(&self) -> bool {
        self.has(Key::Ranged) && !self.has(Key::Bow) && !self.has(Key::Hurled)
    }

    pub fn flashes(&self) -> bool {
        self.has(Key::Flashes) && !self.wards.is_empty()
    }

    /// These dice and the weapon's bonus: `d6+d6`, where the highest counts, or `d8-1`.
    pub fn label(&self, dice: &[u32]) -> String {
        let dice: Vec<String> = dice.iter().map(|sides| format!("d{sides}")).collect();
        let plus = if self.plus == 0 { String::new() } else { format!("{:+}", self.plus) };
        dice.join("+") + &plus
    }

    pub fn plays(&self, highest_counts: bool) -> Plays {
        let told = [DAMAGE, COUNT, FILLER, "Plus", "Pair", "Bonus damage", "Armour", "Heals"];
        let reach = [Key::Ranged, Key::Melee].map(Key::name);
        let mut says: Vec<String> = self.wards.iter().map(Ward::to_string).collect();
        says.extend(
            (self.dice.len() > 1 && highest_counts).then(|| "the highest die counts".to_owned()),
        );
        says.extend(self.lends.map(|sides| format!("lends a weapon a d{sides}")));
        says.extend(self.effects.iter().filter_map(|effect| match &effect.does {
            Does::Heal { amount, score } => {
                Some(format!("heals {amount} {}", score.as_deref().unwrap_or("HP")))
            }
            _ => None,
        }));
        for quality in &self.reading.value.qualities {
            let name = quality.name.as_str();
            if !told.contains(&name) && !reach.contains(&name) && !self.idle.contains(&quality.text)
            {
                says.push(quality.text.clone());
            }
        }
        says.extend(self.idle.iter().map(|text| format!("“{text}” is not rolled")));
        Plays {
            weapon: self.is_weapon(),
            attacks: self.is_weapon().then(|| self.label(&self.dice)).into_iter().collect(),
            ranged: self.is_weapon() && self.has(Key::Ranged),
            protects: !self.wards.is_empty(),
            says,
        }
    }
}
