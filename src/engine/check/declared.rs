//! What is wrong with each declaration. One that cannot play is left out of the ruleset.

use super::{Checker, Problems};
use crate::content::{among, plain};
use crate::engine::Hack;
use crate::engine::actions::their_score;
use crate::engine::odd::words::pieces;
use crate::engine::recipe::Makes;
use crate::engine::ruleset::words::*;
use crate::engine::ruleset::{
    Bearing, Declared, Harm, Judge, RefereeRoll, RollRule, Ruleset, Shift, effects_in,
};
use crate::engine::spelling::did_you_mean;
use crate::mechanics::formula;
use crate::mechanics::growth::LEVEL;
use crate::mechanics::scope::Scope;
use crate::rules::{Book, Played, Rulebook, refuse, whole_number};

/// Leaving one declaration out may undo another that names it.
const MOST_PASSES: usize = 3;

/// The ruleset without whatever in it cannot play, and all that is wrong with its declarations.
pub fn sound_part(mut read: Ruleset, own: &Book, rules: Rulebook) -> (Ruleset, Problems) {
    let (mut first, written) = (None, read.declared.len());
    for _ in 0..MOST_PASSES {
        let (mut checker, mut sound) = (Checker::new(&read, own, rules), read.declared.clone());
        sound.retain(|one| checker.declaration(one));
        first.get_or_insert(checker.found);
        if sound.len() == read.declared.len() {
            break;
        }
        read = Ruleset::read(&read.title, sound, rules);
    }
    let leaves_out = read.declared.len() < written;
    (read, Problems { leaves_out, ..first.unwrap_or_default() })
}

impl Checker<'_> {
    /// Gives whether it stays.
    fn declaration(&mut self, one: &Declared) -> bool {
        let mut earlier = self.game.declared.iter().take_while(|other| other.line != one.line);
        let misfit = match earlier
            .find(|other| other.section == one.section && among(&other.name, &one.name))
        {
            Some(twin) => format!(
                "“{}” is already on line {}, so this is left out. Remove one.",
                one.name, twin.line
            ),
            None if !one.bullet.contains(':') && one.section != CONDITIONS => {
                "This needs a name and a colon, as in “- Stress: 0 of 6”.".to_owned()
            }
            None => String::new(),
        };
        if !misfit.is_empty() {
            self.report(false, one.line, &misfit);
            return false;
        }
        let Err(why) = self.plays(one) else {
            self.doubt(one).into_iter().for_each(|doubt| self.report(false, one.line, &doubt));
            return true;
        };
        // Nobody can be rolled without their tracks, and the usual core roll would be another game's.
        self.report(one.section == TRACKS, one.line, &why.to_string());
        one.section == TRACKS || one.setting() == Some(Setting::CoreRoll)
    }

    fn plays(&self, one: &Declared) -> Played {
        let text = one.text.as_str();
        if !one.when.is_empty() {
            self.test(&one.when, false)?;
        }
        match one.section {
            GAME => match one.setting() {
                Some(setting) => self.setting(setting, text),
                None => {
                    let known = SETTINGS.map(|(name, _)| name);
                    let fix = did_you_mean(&one.name, &known).unwrap_or("The guide lists them.".to_owned());
                    refuse(&format!("“{}” is not a setting. {fix}", one.name))
                }
            },
            TRACKS if text.contains(" to ") && self.sum(text).is_err() => {
                refuse(&format!("Write where a track starts and its most, as in “- {}: 0 of 6”.", one.name))
            }
            TRACKS => {
                let track = self.game.tracks.iter().find(|track| track.name == one.name && !track.is_usage_die);
                track.into_iter().flat_map(|track| track.start.iter().chain([&track.most])).try_for_each(|end| self.sum(end))
            }
            DERIVED if self.game.abilities.contains(&one.name) => {
                refuse(&format!("“{}” is rolled under “## Character”, so it cannot be derived too. Rename one.", one.name))
            }
            // What is looked up may be words.
            DERIVED if text.starts_with("[[") => Ok(()),
            DERIVED if self.scope().number(text).is_none() => {
                self.sum(text)?;
                refuse("A derived value cannot roll dice. Put it under “## Tracks” to roll it once, or under “## Rolls”.")
            }
            DERIVED => self.sum(text),
            ROLLS => self.roll(&one.name, &RollRule::read(text)),
            CONDITIONS => self.bearing(&self.game.conditions, one).map_or(Ok(()), |condition| self.amounts(condition, true)),
            MODIFIERS => match self.bearing(&self.game.modifiers, one) {
                Some(modifier) => self.amounts(modifier, false),
                None => refuse("Say when this counts, as in “- Aimed (by choice): +2” or “- Hurt (when HP < 3): -1”."),
            },
            ACTIONS if let Err(why) = self.rolls_first(&effects_in(text).1) => Err(why),
            ACTIONS => self.written_effects(text, "This is only rule text, and gets no button. Give it effects, as in “- Rest: fill HP; lose Weary”."),
            REFEREE => self.referee(text),
            _ => self.with_foe(|scope| self.sum_in(text, scope)),
        }
    }

    /// What plays, but not as its author may think.
    fn doubt(&self, one: &Declared) -> Option<String> {
        let bearing = match one.section {
            CONDITIONS => self.bearing(&self.game.conditions, one)?,
            MODIFIERS => self.bearing(&self.game.modifiers, one)?,
            ACTIONS => return self.doubtful(&effects_in(&one.text).1, &one.text),
            GAME if one.setting() == Some(Setting::Advantage) => {
                let worse = if self.game.core.judge.wants_low() { "kh" } else { "kl" };
                return one.text.contains(worse).then(|| {
                    "Advantage keeps the worse die for this core roll. Swap “kh” and “kl”."
                        .to_owned()
                });
            }
            _ => return None,
        };
        let mut words = bearing.brief.split(|letter: char| !letter.is_alphanumeric());
        Some(if let Some(words) = bearing.unread.first() {
            format!("“{words}” is not read. Name a score or roll, and put any prose after a full stop. {}", self.mend(words))
        } else if bearing.does_nothing() && one.section == CONDITIONS && words.any(|word| self.anyone.scores.has(word)) {
            "This names a score and changes nothing. Start it with an effect such as “-2 STR.”, or else the table plays it by hand.".to_owned()
        } else if bearing.does_nothing() && bearing.by_choice && self.text.matches(&one.name).nth(1).is_none() {
            "This switch changes nothing. Start it with an effect such as “+1” or “extra d6”, or name it in a formula.".to_owned()
        } else if bearing.shifts.iter().any(|(shift, _)| matches!(shift, Shift::Edge(edge) if self.game.edges[usize::from(*edge < 0)].is_none())) {
            "Say what an edge does, under “## Game”: “- Advantage: 2d20kh” and “- Disadvantage: 2d20kl”.".to_owned()
        } else if bearing.slots != 0 && self.game.load.is_none() {
            "There are no slots for it to fill. Add “- Slots: 10” under “## Game”.".to_owned()
        } else {
            return None;
        })
    }

    fn bearing<'b>(&self, among: &'b [Bearing], one: &Declared) -> Option<&'b Bearing> {
        among.iter().find(|bearing| bearing.name == one.name)
    }

    fn amounts(&self, bearing: &Bearing, is_condition: bool) -> Played {
        for (shift, _) in &bearing.shifts {
            match shift {
                Shift::Add(amount) if is_condition => self.given(amount.trim_start_matches('+'))?,
                Shift::Add(sum) | Shift::Instead(sum) | Shift::Extra(sum) => {
                    self.sum(sum.trim_start_matches('+'))?
                }
                _ => {}
            }
        }
        bearing.ceiling.iter().try_for_each(|(score, _)| self.score(score))
    }

    /// A formula that others are worked out from, and so may name only what is given.
    fn given(&self, text: &str) -> Played {
        match self.game.check_given(text, self.scope()) {
            Ok(()) if self.scope().number(text).is_some() => Ok(()),
            _ => {
                refuse(&format!("“{text}” is not a sum of numbers and scores. {}", self.mend(text)))
            }
        }
    }

    fn roll(&self, name: &str, rule: &RollRule) -> Played {
        let names =
            |known: &str| (known == "score").then(|| "1".to_owned()).or_else(|| self.name(known));
        let target = rule.target.strip_prefix("their ").unwrap_or(&rule.target);
        let is_number = !matches!(rule.judge, Judge::Nothing | Judge::On);
        for sum in [rule.dice.as_str()].into_iter().chain(is_number.then_some(target)) {
            self.explained(sum, formula::check(sum, &names, self.rules).map(drop))?;
        }
        let roll = self.explained(&rule.dice, self.game.plan(name, self.scope()))?;
        // A core roll's missing table is that line's problem.
        roll.table()
            .filter(|_| rule.judge == Judge::On)
            .map_or(Ok(()), |table| self.table(table))?;
        self.effects(&rule.effects)
    }

    fn named_roll(&self, name: &str) -> Played {
        if self.game.roll(name).is_some() || self.anyone.scores.has(name) {
            return Ok(());
        }
        refuse(&format!(
            "“{name}” is not a roll or a score. Add it under “## Rolls”, as in “- {name}: DEX”."
        ))
    }

    fn referee(&self, text: &str) -> Played {
        let rule = match RefereeRoll::read(text) {
            RefereeRoll::Each { roll, .. } => return self.named_roll(&roll),
            RefereeRoll::Dice(rule) => rule,
        };
        let (foe, nobody) = (
            Hack::stranger(
                their_score(&rule.target).or(their_score(&rule.dice)).unwrap_or_default(),
                1,
            ),
            Default::default(),
        );
        match self.game.plan_for_referee(
            &rule,
            Scope { other: Some(&foe), ..self.game.scope(&nobody, self.rules) },
        ) {
            Ok(roll) => roll.table().map_or(Ok(()), |table| self.table(table)),
            Err(why) => {
                refuse(&format!("{why} Write it as “2d6 on Reaction” or “2d6 under their Morale”."))
            }
        }
    }

    fn needs(&self, is_met: bool, why: &str) -> Played {
        if is_met { Ok(()) } else { refuse(why) }
    }

    fn setting(&self, setting: Setting, text: &str) -> Played {
        use Setting::*;
        let (game, rules, listed) = (self.game, self.rules, pieces(text, ","));
        let by_tracks = self.needs(
            matches!(game.harm, Harm::Tracks { .. }),
            "This counts only where damage comes off a track. Add “- Damage: HP”.",
        );
        let has_levels = self.needs(
            self.anyone.scores.has(LEVEL),
            "Nobody has a level. Add “- Level: 1” under “## Character”.",
        );
        match setting {
            _ if text.is_empty() => refuse("This has no value, so it is left out. Write one after the colon."),
            Hero | Group => Ok(()),
            Colour => {
                let known = crate::engine::book::ACCENTS;
                self.needs(among(text, known), &format!("“{text}” is not a colour. Those are {}.", known.replace('|', ", ")))
            }
            Cover => self.needs(crate::engine::book::cover(text).is_some(), &format!("“{text}” is not one of the pictures. Tap “Pick a cover” to see them, or write one such as “wolf-head”.")),
            CoreRoll => self.roll("1", &game.core),
            Advantage | Disadvantage => {
                let (Shift::Add(sum) | Shift::Instead(sum) | Shift::Extra(sum)) = Shift::edge(text) else { return Ok(()) };
                let is_read = formula::check(sum.trim_start_matches('+'), &|name| (name == "score").then(|| "6".to_owned()), rules).is_ok();
                self.needs(is_read, &format!("“{text}” is not dice or a modifier. Write “2d20kh”, “extra d6” or “+2”."))
            }
            Critical | Fumble if let Some(unknown) = game.critical_rolls[usize::from(setting == Fumble)].iter().find_map(|name| self.named_roll(name).err()) => Err(unknown),
            Critical | Fumble => self.needs(game.criticals[usize::from(setting == Fumble)].is_some(), "Give what the dice show, as in “20” or “19-20”."),
            Verdicts => self.needs(listed.len() == 2, "Give two words, as in “Success, Failure”."),
            Untrained => self.needs(game.untrained.is_some(), "Give a number, as in “6”."),
            Role => listed.iter().try_for_each(|label| {
                let is_given = game.recipe.iter().any(|step| step.label == *label && step.makes == Makes::Fact);
                self.needs(is_given, &format!("“{label}” is not one of the details under “## Character”."))
            }),
            Beside => self.sum(&Hack::beside_parts(text).0.replace("score", "1")),
            Damage => match &game.harm {
                Harm::Tracks { soak, health } => soak.iter().chain([health]).try_for_each(|track| {
                    let is_known = self.anyone.scores.0.iter().any(|score| score.name == *track || track == health && among(track, &score.name));
                    self.needs(is_known, &format!("“{track}” is not a track. Name one, or write “odd” or “none”. {}", self.mend(track)))
                }),
                _ => Ok(()),
            },
            Without => listed.iter().try_for_each(|name| {
                let known = ODD_RULES.map(|(name, ..)| name);
                self.needs(among(name, &known.join("|")) || among(name, EVERYTHING), &format!("“{name}” is not a rule to switch off. Those are {}.", known.join(", ")))
            }),
            Slots | CarryingLimit => game.load.iter().flat_map(|load| &load.places).try_for_each(|place| self.given(&place.text)),
            Weightless | FullPack if game.load.is_none() => refuse("A pack is never full without slots. Add “- Slots: 10”."),
            Weightless => listed.iter().try_for_each(|name| self.keyword(name)),
            FullPack => Ok(()),
            Lists => self.needs(listed.len() == game.lists.len(), "A game has 10 lists at most. Remove some."),
            Classes => {
                self.needs(!game.classes.is_empty(), &format!("“{text}” has no classes. Add “## {text}”, with a sub-heading for each."))?;
                let is_given = game.recipe.iter().any(|step| step.label == game.class_label);
                self.needs(is_given, &format!("Nobody gets a class. Add “- Class: [[{text}]]” under “## Character”."))
            }
            Levels => has_levels.and(self.needs(game.levels.len() > 1, &format!("Put a pipe table under “## {text}”, with the level in its first column."))),
            TopLevel => has_levels.and(self.needs(whole_number(text).is_some(), "Give a number, as in “10”.")),
            Rank => by_tracks,
            Attacks | WeaponDamage | UnarmedDamage => by_tracks.and(self.sum(text)),
            FoeDamage => by_tracks.and(self.with_foe(|scope| self.sum_in(text, scope))),
            CriticalDamage => {
                by_tracks.and(self.needs(game.criticals.iter().any(Option::is_some), "Nothing is ever critical. Add “- Critical: 20”."))?;
                self.sum(&text.replace("damage", "1"))
            }
            WornArmour => by_tracks.and(self.given(text)),
            Defences => self.needs(!game.is_odd(), "Into the Odd’s attacks always hit. Add “- Damage: HP”.").and(listed.iter().try_for_each(|name| self.named_roll(name))),
            Fallen => by_tracks,
            Sacrifice => by_tracks.and(text.split_once(" when ").map_or(Ok(()), |(_, when)| self.test(when, false))),
            SpellSlots => {
                let is_column = game.classes.iter().map(|class| &class.levels).chain([&game.levels]).any(|grid| grid.first().is_some_and(|header| header.iter().any(|name| among(&plain(name), text))));
                has_levels.and(self.needs(is_column || rules.grid(text).len() > 1, &format!("Put a pipe table under “## {text}”, with the level and then a column for each class, or one called Slots.")))
            }
            SpellLists => self.table(&format!("{text} 1")).or(self.table(text)),
            KeepSlot => self.needs(!game.magic.slots.is_empty(), "There are no slots to keep. Add “- Spell slots:” and its table.").and(self.named_roll(text)),
            Memorise => self.sum(text),
            Spellbook => Ok(()),
            Casting | On(_) => self.written_effects(text, "This is only rule text, and does nothing. Give it effects, as in “HP - 1; gain Weary”."),
        }
    }
}
