//! Foes from stat lines, in a game whose damage comes off tracks.

use super::Hack;
use super::actions::their_score;
use super::ruleset::words::{ATTACK, ATTACKS, DAMAGE};
use super::ruleset::{Formula, Harm, RefereeRoll};
use crate::content::reader::StatLine;
use crate::mechanics::formula;
use crate::rules::{Context, Item, Kind, Played, Sheet, foes, refuse, whole_number};

const MOST_RANKS: i64 = 99;

impl Hack {
    /// Where a game gives no defaults, a foe has everything that a character's formulas name.
    fn foe_scores(&self) -> impl Iterator<Item = &String> {
        self.abilities.iter().chain(&self.numbers).filter(|_| self.fighting.foe_defaults.is_empty())
    }

    pub(super) fn foe_labels(&self) -> Vec<String> {
        let mut labels = Vec::new();
        if self.is_odd() {
            labels = super::odd::foes::labels(self.abilities.clone());
        } else {
            let formulas =
                self.fighting.foe_defaults.iter().chain(&self.derived).map(|formula| &formula.name);
            let tracks = self.tracks.iter().map(|track| &track.name);
            labels.extend(
                [&self.fighting.rank]
                    .into_iter()
                    .chain(self.foe_scores())
                    .chain(formulas)
                    .chain(tracks)
                    .cloned(),
            );
            labels.extend(
                self.roll(ATTACK)
                    .filter(|_| self.fighting.defences.is_empty())
                    .map(|_| ATTACK.to_owned()),
            );
            labels.extend([ATTACKS, DAMAGE].map(str::to_owned));
            if let Harm::Tracks { health, .. } = &self.harm {
                labels.push(health.clone());
            }
        }
        for (_, roll) in &self.referee {
            if let RefereeRoll::Dice(rule) = roll {
                labels.extend(
                    their_score(&rule.target).or(their_score(&rule.dice)).map(str::to_owned),
                );
            }
        }
        let is_first = |(place, label): &(usize, &String)| {
            !label.is_empty() && !labels[..*place].contains(label)
        };
        labels.iter().enumerate().filter(is_first).map(|(_, label)| label.clone()).collect()
    }

    /// Whether a foe has one damage of its own, and no weapons.
    fn has_own_damage(&self) -> bool {
        self.fighting.foe_defaults.iter().any(|default| default.name == DAMAGE)
    }

    /// From `Health 6, Defence 12, bite (d6)`, or from a bare rank.
    pub(super) fn foe_by_tracks(&self, text: &str, ctx: &mut Context) -> Played<Sheet> {
        let (mut foe, rank) = (Sheet::new(&self.id, Kind::Foe), &self.fighting.rank);
        let line = match whole_number(text).filter(|_| !rank.is_empty()) {
            Some(number) => foes::stat_line(self, &format!("{rank} {number}"), ctx)?,
            None => foes::stat_line(self, text, ctx)?,
        };
        if !rank.is_empty() {
            let is_fraction = line.get(rank).is_some_and(|stat| {
                stat.text.contains(['/', '½', '¼']) || line.number(rank) == Some(0)
            });
            let number = if is_fraction { Some(ctx.assume(rank, 1)) } else { line.number(rank) };
            let Some(number) = number.filter(|number| (1..=MOST_RANKS).contains(number)) else {
                return refuse(&format!(
                    "Give the foe from 1 to {MOST_RANKS} {rank}, as in “Ghoul: {rank} 2”."
                ));
            };
            foe.scores.set(rank, number);
        }
        let defaults = self.fighting.foe_defaults.iter().map(|default| &default.name);
        for stat in line
            .stats
            .iter()
            .filter(|stat| stat.label != *rank && ![DAMAGE, ATTACKS].contains(&&*stat.label))
        {
            if !defaults.clone().any(|name| *name == stat.label) {
                foe.scores.fill(&stat.label, ctx.roll_stat(&line, &stat.label)?.unwrap_or(0));
            }
        }
        foe.items = if self.has_own_damage() {
            self.foes_armour(&mut foe, &line, ctx)
        } else {
            foes::carried(&line, ctx)
        };
        self.fighting
            .foe_defaults
            .iter()
            .try_for_each(|default| self.fill_in(&mut foe, default, &line, ctx))?;
        if self.has_own_damage() {
            foe.items.clear();
            foe.set_fact("Stat line", text);
        }
        if let (Harm::Tracks { health, .. }, None) = (&self.harm, self.health(&foe)) {
            if self.tracks.iter().any(|track| track.name == *health) {
                return refuse(&format!(
                    "A stat line needs {health}, as in “{health} 6, bite (d6)”."
                ));
            }
            ctx.assume(health, "none, so it cannot be hurt");
        }
        for name in self.foe_scores().filter(|name| line.get(name).is_none()) {
            foe.scores.set(name, ctx.assume(name, 0));
        }
        for Formula { name, text } in &self.derived {
            if let Some(value) =
                self.scope(&foe, ctx.rules).number(text).filter(|_| !foe.scores.has(name))
            {
                foe.scores.set(name, ctx.assume(name, value));
            }
        }
        Ok(foe)
    }

    /// Its first attack gives its damage, its armour counts towards the defaults, and the rest are notes.
    fn foes_armour(&self, foe: &mut Sheet, line: &StatLine, ctx: &mut Context) -> Vec<Item> {
        let mut armour = Vec::new();
        for part in &line.parts {
            let item = Item::new(&part.line);
            match ctx.rules.read(&item).value.damage() {
                Some(dice) if part.is_attack && foe.fact(DAMAGE).is_empty() => {
                    foe.set_fact(DAMAGE, &dice.to_string())
                }
                _ if self.protection(foe, &item, ctx.rules) > 0 => armour.push(item),
                _ => ctx.leave_unread(&part.line),
            }
        }
        armour
    }

    fn fill_in(
        &self,
        foe: &mut Sheet,
        Formula { name, text }: &Formula,
        line: &StatLine,
        ctx: &mut Context,
    ) -> Played {
        let usual = self.scope(foe, ctx.rules).dice(text);
        if name == DAMAGE {
            if foe.fact(DAMAGE).is_empty() {
                foe.set_fact(DAMAGE, &ctx.assume("damage", formula::tidy(&usual?)));
            }
            return Ok(());
        }
        let value = match ctx.roll_stat(line, name)? {
            Some(given) => given,
            None if let Some(number) = usual.as_ref().ok().and_then(|sum| formula::value(sum)) => {
                ctx.assume(name, number)
            }
            None => ctx.roll(&usual?, name)?,
        };
        let is_track = self.tracks.iter().any(|track| track.name == *name)
            || matches!(&self.harm, Harm::Tracks { health, .. } if health == name);
        if is_track {
            foe.scores.fill(name, value)
        } else {
            foe.scores.set(name, value)
        }
        Ok(())
    }
}
