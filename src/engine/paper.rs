//! The blank sheet, for copying a character from paper. Its spaces are the recipe's bullets.

use super::Hack;
use super::carried::CARRIED;
use super::magic::{MEMORISED, lines_of};
use super::odd::group::{LACKEY, RIVAL, STANDING};
use super::odd::marks::*;
use super::recipe::{self, Makes, Step};
use super::ruleset::words::*;
use super::ruleset::{Harm, OddRule};
use crate::dice::Expr;
use crate::mechanics::growth::LEVEL;
use crate::mechanics::usage::USAGE_DICE;
use crate::rules::copying::{Blank, Holds, Space};
use crate::rules::text::Coins;
use crate::rules::{Rulebook, Sheet};

const MARKS: [&str; 10] =
    [MISFIRED, UNLOADED, STALLED, STOWED, UNPOWERED, ACTIVE, UNHEALED, MEMORISED, HP, USAGE_DICE];
/// A longer row is a story, which is easier typed than picked.
const LONGEST_OPTION: usize = 40;

impl Hack {
    pub(super) fn blank_sheet(&self, sheet: &Sheet, rules: Rulebook) -> Blank {
        let coins = Coins::of(rules);
        let [mut who, mut abilities, mut health, mut details]: [Vec<Space>; 4] = Default::default();
        let mut gear = vec![Space::gear("Pike (d8, Bulky), lantern, rope")];
        gear.extend(coins.purse().map(|purse| match coins.only() {
            Some(_) if !self.is_odd() => Space::number(purse, 0),
            _ => Space::new(Holds::Money, purse).labelled("Purse").or("0"),
        }));
        let mut named: Vec<String> = self.tracks.iter().map(|track| track.name.clone()).collect();
        named.extend(coins.purse().map(str::to_owned));
        for step in self.steps(sheet, rules) {
            if named.contains(&step.label) || matches!(step.makes, Makes::Name | Makes::Items(_)) {
                continue;
            }
            let (label, usual) = (step.label.as_str(), self.middling(&step.value, sheet, rules));
            let is_health =
                label == HP || matches!(&self.harm, Harm::Tracks { health, .. } if health == label);
            match step.makes {
                Makes::Score if label == LEVEL && !self.classes.is_empty() => {
                    who.push(Space::number(LEVEL, 1).in_title())
                }
                Makes::Score if step.is_number() => {
                    gear.push(Space::number(label, (label == LEVEL).into()))
                }
                Makes::Score if is_health => health = Space::track(label, &usual),
                Makes::Score if self.has(OddRule::AbilityLoss) => {
                    abilities.push(Space::new(Holds::Pool, label).or(&usual))
                }
                Makes::Score => abilities.push(Space::new(Holds::Number, label).or(&usual)),
                _ if let Some(first) =
                    self.classes.first().filter(|_| label == self.class_label) =>
                {
                    who.push(detail(&step, rules).or(&first.name).in_title());
                }
                _ => match detail(&step, rules) {
                    picked if !picked.options.is_empty() => who.push(picked),
                    typed => details.push(typed),
                },
            }
            named.push(step.label);
        }
        let hirelings = [LACKEY, RIVAL].into_iter().filter(|way| !rules.bullets(way).is_empty());
        let hirelings: Vec<&str> = hirelings.collect();
        match who.iter_mut().find(|space| space.name == STANDING) {
            Some(standing) => *standing = standing.clone().among(&hirelings),
            None if hirelings.is_empty() || named.iter().any(|name| name == STANDING) => {}
            None => details.push(Space::detail(STANDING).among(&hirelings).rare(true)),
        }
        let unwritten =
            self.derived.iter().map(|derived| derived.name.clone()).chain([CARRIED.to_owned()]);
        Blank { marks: &MARKS, unwritten: unwritten.collect(), ..Blank::default() }
            .panel("", who)
            .panel("Abilities", abilities)
            .panel(if self.is_odd() { "Hit Protection" } else { "Health" }, health)
            .panel(TRACKS, self.track_spaces(sheet, rules))
            .panel("Gear", gear)
            .panel(if self.is_odd() { POWERS } else { "Lists" }, self.list_spaces(sheet, rules))
            .panel("Details", details)
    }

    /// The recipe's steps, and then those of the class and the kits that the sheet's details name.
    fn steps(&self, sheet: &Sheet, rules: Rulebook) -> Vec<Step> {
        let facts = self
            .recipe
            .iter()
            .filter(|step| step.makes == Makes::Fact && step.label != self.class_label);
        let kits = facts.filter_map(|step| rules.book.section(sheet.fact(&step.label)));
        let kits = kits
            .filter(|kit| recipe::is_kit(rules, kit))
            .flat_map(|kit| recipe::steps(rules, &kit.title));
        let class = self.class_of(sheet).into_iter().flat_map(|class| class.kit.clone());
        self.recipe.iter().cloned().chain(class).chain(kits).collect()
    }

    fn track_spaces(&self, sheet: &Sheet, rules: Rulebook) -> Vec<Space> {
        let (mut spaces, mut dice) = (Vec::new(), Vec::new());
        for track in &self.tracks {
            if track.is_usage_die {
                dice.push(format!("- {} ({})", track.name, track.most));
                continue;
            }
            let start = track.start.as_ref().map(|start| self.middling(start, sheet, rules));
            // What soaks damage follows from the gear, which has yet to be copied.
            let most = if self.soak().contains(&track.name) {
                String::new()
            } else {
                self.middling(&track.most, sheet, rules)
            };
            spaces.push(Space::new(Holds::Pool, &track.name).or(&start.unwrap_or_default()));
            spaces.push(
                Space::new(Holds::Most, &track.name)
                    .or(&most)
                    .labelled(&format!("Max {}", track.name)),
            );
        }
        let levels = (1..=MOST_SPELL_LEVELS).filter(|_| !self.magic.slots.is_empty());
        spaces.extend(levels.map(|level| Space::new(Holds::Pool, &slots_of(level)).rare(true)));
        spaces.extend((!dice.is_empty()).then(|| Space::list(USAGE_DICE).or(&dice.join("\n"))));
        spaces
    }

    fn list_spaces(&self, sheet: &Sheet, rules: Rulebook) -> Vec<Space> {
        let own = |&list: &&'static str| {
            let tables = if list == SPELLS { self.spell_tables(sheet, rules) } else { Vec::new() };
            let lines: Vec<String> =
                tables.iter().flat_map(|table| lines_of(table, rules)).collect();
            let brought = self
                .class_of(sheet)
                .into_iter()
                .flat_map(|class| class.brings())
                .filter(|item| item.list == list);
            let brought: Vec<String> = brought.map(|item| format!("- {}", item.line)).collect();
            let part =
                if brought.is_empty() { list } else { super::ruleset::lasting(&self.class_label) };
            let space =
                Space::list(list).among(&lines.iter().map(String::as_str).collect::<Vec<_>>());
            space.or(&brought.join("\n")).of_part(part).rare(list == SPELLS && !self.casts(sheet))
        };
        let mut spaces: Vec<Space> = self.lists.iter().map(own).collect();
        if self.is_odd() {
            spaces.extend([
                powers(rules),
                Space { pending: Some(UNHEALED), ..Space::list(SCARS) }.rare(true),
            ]);
        }
        spaces
    }

    /// About what a formula gives on average, or nothing if it cannot be rolled.
    fn middling(&self, text: &str, sheet: &Sheet, rules: Rulebook) -> String {
        let mut high = true;
        let mut face = |sides: u32| {
            high = !high;
            Some((sides / 2 + u32::from(high)).clamp(1, sides.max(1)))
        };
        // What it names may not have been copied yet.
        let scope = self.scope(sheet, rules);
        let names = |name: &str| {
            scope
                .get(name)
                .or_else(|| self.abilities.iter().any(|own| own == name).then(|| "0".to_owned()))
        };
        let dice = crate::mechanics::formula::dice(text.trim_start_matches('+'), &names, rules);
        let roll = dice.ok().and_then(|dice| dice.parse::<Expr>().ok()?.roll(&mut face).ok());
        roll.map(|roll| roll.total.to_string()).unwrap_or_default()
    }
}

fn detail(step: &Step, rules: Rulebook) -> Space {
    let table = step.value.strip_prefix("[[").and_then(|call| call.strip_suffix("]]"));
    let mut space = Space::detail(&step.label).rows_of(table.unwrap_or_default(), rules);
    if space.options.iter().any(|(shown, _)| shown.len() > LONGEST_OPTION) {
        space.options.clear();
    }
    space
}

/// What each Discipline teaches.
fn powers(rules: Rulebook) -> Space {
    let disciplines = Space::detail("").rows_of("Discipline", rules).options;
    let steps = disciplines.iter().flat_map(|(name, _)| recipe::steps(rules, name));
    let taught: Vec<Step> = steps.filter(|step| step.makes == Makes::Items(POWERS)).collect();
    let lines: Vec<&str> = taught.iter().map(|step| step.value.as_str()).collect();
    Space::list(POWERS).labelled("Psychic powers").among(&lines).rare(lines.is_empty())
}
