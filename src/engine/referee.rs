//! The referee's own rolls.

use super::actions::their_score;
use super::book::about;
use super::odd::{self, band};
use super::ruleset::words::REFEREE;
use super::ruleset::{OddRule, RefereeRoll, RollRule};
use super::verbs::Play;
use super::{Hack, Pressed};
use crate::content::reader::{Does, OFFER, When};
use crate::mechanics::effects;
use crate::mechanics::scope::Scope;
use crate::rules::widget::{button, fold, group, pairs, section};
use crate::rules::{
    Cast, Context, Game, Given, Layout, Played, Referee, Scene, Sheet, Tone, Verb, View, Widget,
    kit, refuse,
};

const REACTION: &str = "Reaction";
/// A row that says to roll again does not come up twice, and is followed this far.
const MOST_ROWS: usize = 3;
const RANKS_OFFERED: i64 = 10;

impl Hack {
    /// Those that a game declares take the place of Into the Odd's.
    pub(super) fn referee_rolls(&self, view: View) -> Vec<Widget> {
        let own = |name: &str| button(name, Play::Referee { name: name.to_owned() }.action());
        let mut buttons: Vec<Widget> = self.referee.iter().map(|(name, _)| own(name)).collect();
        let mut rule = if buttons.is_empty() { "" } else { REFEREE };
        let has_reactions = view.rules.table(REACTION).is_some();
        if buttons.is_empty() && self.is_odd() && self.has(OddRule::Morale) {
            (buttons, rule) =
                (odd::fight::rolls(has_reactions.then(|| own(REACTION)), view), "Running the game");
        } else if buttons.is_empty() && has_reactions {
            buttons.push(own(REACTION));
        }
        if self.is_odd() && self.has(OddRule::Rests) {
            buttons.push(odd::fight::party_rest());
        }
        for action in self.actions.iter().filter(|action| action.takes.is_some()) {
            let rest = Play::Act { name: action.name.clone(), pressed: Pressed::default() };
            buttons.push(kit::party_rest(&action.name, rest.action()));
        }
        let shown = !buttons.is_empty() || !self.fighting.rank.is_empty();
        let mut body = vec![pairs(buttons)];
        body.extend(self.foes_by_rank());
        let rule = about(&[rule], view.rules);
        vec![section("Referee’s rolls", rule, body).when(shown)]
    }

    /// A key for a foe of each rank, where that is all that a foe needs.
    fn foes_by_rank(&self) -> Option<Widget> {
        let rank = Some(&self.fighting.rank)
            .filter(|rank| !rank.is_empty() && !self.fighting.foe_defaults.is_empty())?;
        let key = |level: i64| {
            let add =
                Referee::AddFoes { number: 1, text: Given::now(format!("Foe: {rank} {level}")) };
            button(&level.to_string(), add.action()).spoken(&format!("Add a foe of {rank} {level}"))
        };
        let keys = group(Layout::Keys, (1..=RANKS_OFFERED).map(key).collect());
        Some(fold(&format!("Add a foe by {rank}"), vec![keys]))
    }

    pub(super) fn roll_for_referee(
        &self,
        name: &str,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        ctx.title(name, about(&[name, REFEREE], ctx.rules));
        match self.referee.iter().find(|(known, _)| known == name) {
            Some((_, RefereeRoll::Dice(rule))) => self.roll_dice(name, rule, scene, ctx),
            Some((_, RefereeRoll::Each { roll, passing })) => {
                self.roll_each(roll, passing, scene, ctx)
            }
            None if ctx.rules.table(name).is_some() => {
                let (row, _) = effects::roll_row(name, ctx)?;
                ctx.title(name, name);
                ctx.verdict(Tone::Plain, &row);
                Ok(())
            }
            None => refuse(&format!("This game no longer has “{name}”.")),
        }
    }

    fn roll_each(&self, roll: &str, passing: &str, scene: &Scene, ctx: &mut Context) -> Played {
        let (mut party, mut passed) = (scene.party(), Vec::new());
        party.retain(|sheet| self.standing(sheet, ctx.rules).is_up());
        if party.is_empty() {
            return refuse(&format!(
                "No character is here. Each player rolls {roll} on their own sheet."
            ));
        }
        for sheet in party {
            ctx.say(&format!("{}:", sheet.name));
            if self.save(&mut sheet.clone(), roll, ctx)? {
                passed.push(sheet.name.as_str());
            }
        }
        match passed.as_slice() {
            [] => ctx.verdict(Tone::Bad, &format!("{passing}: nobody")),
            names => ctx.verdict(Tone::Good, &format!("{passing}: {}", names.join(", "))),
        }
        Ok(())
    }

    /// The foe whose score a roll needs. One that lacks it, or is not here, is given it.
    fn whose(&self, name: &str, score: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let mut foes = scene.foes();
        foes.retain(|foe| self.standing(foe, ctx.rules).is_up());
        // Foes of one kind need no choosing between.
        foes.dedup_by_key(|foe| (band(foe), foe.scores.get(score)));
        let mut foe = Hack::stranger("", 0);
        if !foes.is_empty() {
            let names = foes.iter().map(|foe| band(foe).to_owned()).collect();
            foe = foes[ctx.choose_from(&format!("{name}: whose?"), names)?].clone();
            ctx.say(&format!("{}:", band(&foe)));
        }
        if !foe.scores.has(score) {
            foe.scores.set(score, ctx.number(&format!("Give their {score}."), 7)?);
        }
        Ok(foe)
    }

    fn roll_dice(
        &self,
        name: &str,
        rule: &RollRule,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let score = their_score(&rule.target).or(their_score(&rule.dice));
        let (foe, nobody) =
            (score.map(|score| self.whose(name, score, scene, ctx)).transpose()?, Sheet::default());
        let scope = Scope { other: foe.as_ref(), ..self.scope(&nobody, ctx.rules) };
        let roll = self.plan_for_referee(rule, scope)?;
        let outcome = roll.play(ctx)?;
        if roll.table().is_some() {
            ctx.entry.tone = Tone::Plain;
        }
        if let Some(foe) = foe.filter(|foe| !foe.id.is_empty()) {
            let kin = scene.foes().into_iter().filter(|other| {
                band(other) == band(&foe) && self.standing(other, ctx.rules).is_up()
            });
            let kin: Vec<String> = kin.map(|other| other.id.clone()).collect();
            let cast = Cast {
                by: &foe.id,
                name,
                targets: kin.iter().map(String::as_str).collect(),
                ..Cast::default()
            };
            return self.follow(&outcome, cast, scene, ctx);
        }
        // With nobody for them to fall on, only the effects that need nobody are played.
        let (mut due, mut rows) = (outcome.effects.clone(), vec![ctx.entry.verdict.clone()]);
        while !due.is_empty() {
            let effect = due.remove(0);
            match (&effect.when, effect.does) {
                (When::On(word), _) if !outcome.words().contains(&word.as_str()) => {}
                (_, Does::Rule { name, with }) if name == OFFER => self.offer(&with, None, ctx),
                (_, Does::Say { words, headline: true }) => rows = vec![words],
                (_, Does::Say { words, .. }) => ctx.say(&(words + ".")),
                (_, Does::Roll(table)) if rows.len() < MOST_ROWS => {
                    let seen =
                        ctx.rules.table(&table).into_iter().flat_map(|table| table.rows.clone());
                    let seen: Vec<String> = seen
                        .map(|row| row.text)
                        .filter(|text| rows.iter().any(|row| text.starts_with(row)))
                        .collect();
                    let row = crate::content::plain(&ctx.table_except(&table, &seen)?);
                    let (prose, more) = crate::content::reader::split_effects(&row);
                    rows.push(prose.to_owned());
                    due.extend(more);
                }
                _ => {}
            }
        }
        ctx.verdict(ctx.entry.tone, &rows.join(": "));
        Ok(())
    }

    /// Puts a button under the result, for one of the sheet's actions or rolls or the referee's.
    pub(super) fn offer(&self, name: &str, sheet: Option<&Sheet>, ctx: &mut Context) {
        let (owned, pressed) = (name.to_owned(), Pressed::default());
        let action = match sheet {
            Some(sheet) if self.actions.iter().any(|action| action.name == name) => {
                Play::Act { name: owned, pressed }.by(sheet)
            }
            Some(sheet) if self.roll(name).is_some() || sheet.scores.has(name) => {
                Play::Roll { name: owned, pressed }.by(sheet)
            }
            _ => Play::Referee { name: owned }.action(),
        };
        ctx.offer(name, action);
    }
}
