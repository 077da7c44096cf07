//! How much Armour counts against a blow.

use super::gear::{Gear, Ward};
use super::marks::{STOWED, marked};
use super::words::{die, words};
use crate::content::{among, says};
use crate::rules::referee::capitalised;
use crate::rules::text::joined;
use crate::rules::{Context, Played, Rulebook, Sheet};

const MOST: i64 = 3;
const FILLER: &str = "a|an|the|any|all|or|and|of|attack|attacks|weapon|weapons|causing|damage|\
    lower|less|smaller|under|melee|ranged";

/// What Armour needs to know about an attack.
#[derive(Clone, Default)]
pub struct Blow {
    /// The sides of its largest die, if known.
    pub die: Option<u32>,
    pub ranged: Option<bool>,
    pub blast: bool,
    pub pierce: i64,
    /// Whatever else is known of it, in lower case: the weapon's line, or `explosion`.
    pub words: String,
}

impl Ward {
    /// Whether it counts, or `None` if only the referee can say.
    fn stops(&self, blow: &Blow) -> Option<bool> {
        let mut kinds = Vec::new();
        for word in words(&self.against) {
            let fits = match (word, die(word)) {
                (_, Some((_, most))) => blow.die.is_some_and(|sides| sides <= most),
                ("melee" | "ranged", _) => blow.ranged == Some(word == "ranged"),
                _ => true,
            };
            if !fits {
                return Some(false);
            }
            if die(word).is_none() && !among(word, FILLER) {
                kinds.push(word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word));
            }
        }
        match kinds.as_slice() {
            [] => Some(true),
            // A las weapon always says so, and a lash is not one.
            ["las"] => Some(
                words(&blow.words)
                    .iter()
                    .any(|word| says(word, "las") && !says(word, "lash|lasso|last")),
            ),
            _ if kinds.iter().any(|kind| says(&blow.words, kind)) => Some(true),
            ["explosion"] if !blow.blast => Some(false),
            _ => None,
        }
    }

    /// Whether it counts whenever the other does, as light armour does for a buckler.
    fn covers(&self, other: &Ward) -> bool {
        let nameless = Blow { words: String::new(), ..other.foil() };
        self.against == other.against || self.stops(&nameless) == Some(true)
    }

    /// The plainest blow that it stops.
    fn foil(&self) -> Blow {
        let words = words(&self.against);
        Blow {
            die: words.iter().find_map(|word| die(word)).map(|(_, sides)| sides),
            ranged: words
                .iter()
                .find(|word| among(word, "melee|ranged"))
                .map(|&word| word == "ranged"),
            words: self.against.clone(),
            ..Blow::default()
        }
    }
}

/// All the Armour that someone has in use.
pub struct Armour(Vec<Ward>);

impl Armour {
    pub fn of(sheet: &Sheet, rules: Rulebook) -> Armour {
        let mut wards = Vec::new();
        for (_, item) in sheet.list("") {
            let gear = Gear::read(&item.line);
            let adds = gear.name.contains("buckler") && rules.on("buckler-adds");
            for ward in gear.wards.iter().filter(|_| !marked(item, STOWED)) {
                wards.push(Ward { adds: ward.adds || adds, ..ward.clone() });
            }
        }
        Armour(wards)
    }

    /// The best that applies, then anything that adds, less what the blow ignores.
    pub fn against(&self, blow: &Blow) -> i64 {
        let (mut best, mut added) = (0, 0);
        for ward in self.0.iter().filter(|ward| ward.stops(blow) == Some(true)) {
            if ward.adds {
                added += ward.value;
            } else {
                best = ward.value.max(best);
            }
        }
        ((best + added).min(MOST.max(best)) - blow.pierce).max(0)
    }

    /// What counts against anything.
    pub fn always(&self) -> i64 {
        self.against(&Blow::default())
    }

    /// Each kind of blow that meets more Armour than the rest, with how much, best first.
    pub fn exceptions(&self) -> Vec<(i64, &str)> {
        let (always, mut found) = (self.always(), Vec::<(i64, &Ward)>::new());
        for ward in self.0.iter().take(20) {
            let value = self.against(&ward.foil());
            let said = |&(best, other): &(i64, &Ward)| best >= value && other.covers(ward);
            if value > always && !found.iter().any(said) {
                found.retain(|&(best, other)| best > value || !ward.covers(other));
                let place = found.partition_point(|&(best, _)| best >= value);
                found.insert(place, (value, ward));
            }
        }
        found.into_iter().map(|(value, ward)| (value, ward.against.as_str())).collect()
    }

    /// Like `against`, asking about any condition that would matter and cannot be worked out.
    pub fn settle(&self, blow: &Blow, at: &mut Context) -> Played<i64> {
        let mut blow = blow.clone();
        for ward in self.0.iter().take(20) {
            let stopped =
                Blow { words: format!("{} {}", blow.words, ward.against), ..blow.clone() };
            if ward.stops(&blow).is_none()
                && self.against(&stopped) > self.against(&blow)
                && at.confirm(&format!("Does Armour against {} count here?", ward.against))?
            {
                blow = stopped;
            }
        }
        Ok(self.against(&blow))
    }

    /// For damage from an attack that this phone has not seen: one question at most.
    pub fn ask(&self, at: &mut Context) -> Played<i64> {
        let exceptions = self.exceptions();
        let label = |(value, against): &(i64, &str)| {
            let is_die = against.split(' ').next().and_then(die).is_some();
            let blow = if is_die { format!("Attack of {against}") } else { capitalised(against) };
            format!("{blow}: Armour {value}")
        };
        let mut options: Vec<String> = exceptions.iter().map(label).collect();
        options.push(label(&(self.always(), "anything else")));
        let choice = at.choose_from("What hit you?", options)?;
        Ok(exceptions.get(choice).map_or(self.always(), |&(value, _)| value))
    }

    /// `1 vs melee ≤d6`, for each exception.
    pub fn fine_print(&self) -> String {
        let brief = |(value, against): (i64, &str)| {
            let mut kept = vec![format!("{value} vs")];
            for word in words(against) {
                if die(word).is_some() {
                    kept.push(format!("≤{word}"));
                } else if !among(word, "attacks|causing|or|lower|less")
                    || !against.contains(" or l")
                {
                    kept.push(word.to_owned());
                }
            }
            kept.join(" ")
        };
        joined(self.exceptions().into_iter().map(brief).collect(), "; ")
    }
}
