//! The item shorthand: `Handgun (d8, Bulky, misfires on a 1)`.
//!
//! Known keywords act, in any letter case and order. Anything else is a note.

use super::words::{ability, after, die, words};
use crate::content::says;
use crate::rules::whole_number;
use std::cell::RefCell;
use std::rc::Rc;

/// A keyword that an item simply has or lacks.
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
}

const KEYWORDS: [(Key, &str); 14] = [
    (Key::Blast, "blast"),
    (Key::Bulky, "bulky"),
    (Key::Ranged, "range|point blank|thrown"),
    (Key::Melee, "melee"),
    (Key::Misfires, "misfire"),
    (Key::Reloads, "reload"),
    (Key::Stalls, "stalls|impaired until"),
    (Key::Misses, "misses"),
    (Key::Switched, "when activated|while activated|when on|while on"),
    (Key::NeedsPower, "without power|needs power"),
    (Key::NonLethal, "non lethal|nonlethal"),
    (Key::Lingers, "each round"),
    (Key::Flashes, "flash"),
    (Key::OneUse, "one use|single use|one dose|one fight|one fire fight|if consumed|restore"),
];

/// A weapon whose name holds one of these is Ranged without saying so.
const SHOOTERS: &str = "gun pistol bow rifle buss bolter flamer melta stub sling throwing cannon \
    revolver musket carbine flintlock grenade launcher dart javelin";

/// Words that may follow a die without making it damage: `d6 uses`.
const NOT_DAMAGE: &str = "use|dose|hour|day|turn|round|minute|hp|charge|feet|ft";

/// Armour that an item gives.
#[derive(Clone, Default)]
pub struct Ward {
    pub value: i64,
    /// Written `+1`: it adds to the best of the rest.
    pub adds: bool,
    /// When it counts, in lower case; empty for always.
    pub against: String,
}

/// Ability points lost outright, as to poison.
#[derive(Clone)]
pub struct Loss {
    pub dice: String,
    pub ability: &'static str,
}

/// What an item's line means in play.
#[derive(Default)]
pub struct Gear {
    /// In lower case, like all its text.
    pub name: String,
    /// The sides of its damage die, then of any bonus dice. The highest roll counts.
    pub dice: Vec<u32>,
    pub plus: i64,
    /// A bonus die that the wielder may call on, and when: `point blank`.
    pub boost: Option<(u32, String)>,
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
    /// What whoever takes it loses.
    pub dose: Option<Loss>,
    pub restores: Vec<&'static str>,
    /// The save that using it calls for, and what failure brings.
    pub save: Option<(&'static str, String)>,
    /// An ability that nothing can target.
    pub immune: Option<&'static str>,
    keys: u16,
}

const MOST_REMEMBERED: usize = 300;

thread_local! {
    /// Every tap redraws every fighter, and a whole table carries few different lines.
    static REMEMBERED: RefCell<Vec<(String, Rc<Gear>)>> = const { RefCell::new(Vec::new()) };
}

impl Gear {
    pub fn read(line: &str) -> Rc<Gear> {
        REMEMBERED.with_borrow_mut(|remembered| {
            if let Some((_, gear)) = remembered.iter().find(|(known, _)| known == line) {
                return gear.clone();
            }
            if remembered.len() >= MOST_REMEMBERED {
                remembered.clear();
            }
            let gear = Rc::new(Gear::parse(line));
            remembered.push((line.to_owned(), gear.clone()));
            gear
        })
    }

    fn parse(line: &str) -> Gear {
        let line = line.to_ascii_lowercase().replace("armor", "armour").replace(" +", ", +");
        let line = line.replace("armour, +", "armour +");
        // Without brackets the name cannot be told from the rest: `Sword d6`.
        let (name, rest) = line.split_once('(').unwrap_or((&line, &line));
        let mut gear = Gear { name: name.trim().to_owned(), ..Gear::default() };
        if let Some(heat) = after(rest, "overheat") {
            gear.overheats = Some(words(heat).into_iter().find_map(whole_number).unwrap_or(1));
        }
        // The die and Blast of an explosion are not the weapon's own.
        let own = rest.split_once("explode").filter(|_| gear.overheats.is_some());
        for clause in own.map_or(rest, |(own, _)| own).split([',', ';', '.', '(', ')']) {
            let mut words = words(clause);
            words.retain(|word| !matches!(*word, "perk" | "quirk"));
            if !matches!(words.first(), None | Some(&("no" | "not" | "never"))) {
                gear.read_clause(&words, !line.contains('('));
            }
        }
        if !gear.has(Key::Melee) && SHOOTERS.split(' ').any(|word| name.contains(word)) {
            gear.give(Key::Ranged);
        }
        if name.contains("coating") {
            gear.give(Key::OneUse);
        }
        if gear.has(Key::Lingers) && line.contains("unholy") {
            "unholy".clone_into(&mut gear.prey);
        }
        gear
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys & (1 << key as u16) != 0
    }

    fn give(&mut self, key: Key) {
        self.keys |= 1 << key as u16;
    }

    pub fn is_weapon(&self) -> bool {
        !self.dice.is_empty()
    }

    pub fn flashes(&self) -> bool {
        self.has(Key::Flashes) && !self.wards.is_empty()
    }

    fn read_clause(&mut self, words: &[&str], named: bool) {
        let clause = words.join(" ");
        let (own, against) = clause
            .split_once(" against ")
            .or_else(|| clause.split_once(" vs "))
            .unwrap_or((&clause, ""));
        for (key, phrases) in KEYWORDS {
            if says(own, phrases) {
                self.give(key);
            }
        }
        let abilities: Vec<&'static str> = words.iter().filter_map(|word| ability(word)).collect();
        let first_ability = abilities.first().copied();
        let dice = words.iter().find(|word| die(word).is_some());
        if says(own, "ignor|immune") {
            self.immune = self.immune.or(first_ability);
            if says(own, "armour") {
                self.pierce = beside(words, "armour").and_then(whole_number).unwrap_or(99);
            }
        } else if let Some(value) = beside(words, "armour") {
            let against = against.trim_end_matches(" only").to_owned();
            let adds = value.starts_with('+');
            self.wards.push(Ward { value: whole_number(value).unwrap_or(0), adds, against });
        } else if let (true, Some(dice), Some(ability)) = (says(own, "los"), dice, first_ability) {
            let loss = if says(own, "critical") { &mut self.venom } else { &mut self.dose };
            *loss = Some(Loss { dice: (*dice).to_owned(), ability });
        } else if says(own, "restore") {
            self.restores = abilities;
            self.restores.extend(says(own, "hp").then_some("HP"));
        } else if let (Some(ability), Some(failure)) = (first_ability, after(&clause, "save or ")) {
            self.save = Some((ability, failure.to_owned()));
        } else if let Some(prey) = after(&clause, "harms only ") {
            prey.trim_start_matches("the ").clone_into(&mut self.prey);
        } else if let (..=2, Some(hp)) = (words.len(), beside(words, "hp")) {
            self.hp = whole_number(hp);
        } else {
            self.read_dice(words, &clause, named);
        }
    }

    fn read_dice(&mut self, words: &[&str], clause: &str, named: bool) {
        let place = words.iter().position(|word| die(word).is_some());
        let (before, from_die) = words.split_at_checked(place.unwrap_or(0)).unwrap_or_default();
        let [first, following @ ..] = from_die else {
            return;
        };
        let bonus = says(clause, "bonus d");
        let Some((count, sides)) = die(first) else {
            if bonus && let Some(&own) = self.dice.first() {
                let times = whole_number(first.trim_matches(['x', '×'])).unwrap_or(1);
                self.add_dice(times, own);
            } else if first.starts_with('+') && (following.is_empty() || following == ["damage"]) {
                self.plus = whole_number(first).unwrap_or(0).min(100);
            }
            return;
        };
        // `bite d6` and `Sword d6` are attacks; `burns for d6 hours` is a note.
        let leads = before.len() <= usize::from(named) * 3 + 1;
        if !leads || following.first().is_some_and(|word| says(word, NOT_DAMAGE)) {
            return;
        }
        match following {
            ["at" | "on" | "when" | "if" | "against", when @ ..] if first.starts_with('+') => {
                let when = when.join(" ");
                let when = when.trim_end_matches(" range").trim_end_matches(" setting");
                self.boost = Some((sides, when.to_owned()));
            }
            _ if self.dice.is_empty() && (bonus || first.starts_with('+')) => {
                self.lends = Some(sides);
            }
            ["each"] => self.add_dice(2, sides),
            _ if self.dice.is_empty() || bonus || first.starts_with('+') => {
                self.add_dice(count, sides);
                let added = following.iter().take_while(|word| word.starts_with('+'));
                for word in added {
                    match die(word) {
                        Some((count, sides)) => self.add_dice(count, sides),
                        None => self.plus = whole_number(word).unwrap_or(0).min(100),
                    }
                }
            }
            _ => {}
        }
    }

    fn add_dice(&mut self, count: i64, sides: u32) {
        let count = count.clamp(0, 10) as usize;
        self.dice.resize((self.dice.len() + count).min(10), sides);
    }
}

/// The number just after or before `noun`: the 1 of `Armour 1` and `1 Armour`.
fn beside<'a>(words: &[&'a str], noun: &str) -> Option<&'a str> {
    words.windows(2).find_map(|pair| match *pair {
        [word, value] | [value, word] if word == noun && whole_number(value).is_some() => {
            Some(value)
        }
        _ => None,
    })
}
