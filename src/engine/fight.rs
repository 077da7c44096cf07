//! Fights in a hack that does without the odd engine's damage: an Attack roll, then a track.

use super::roll::Terms;
use super::setup::Setup;
use super::sheet::{EDGE, MODIFIER, dials, with_dials};
use crate::engine::odd::Odd;
use crate::engine::odd::armour::Armour;
use crate::engine::odd::gear::Gear;
use crate::engine::odd::ward::Blow;
use crate::rules::widget::{pairs, primary};
use crate::rules::{
    Action, Context, DEAD, Deed, Game, Item, Played, Rulebook, Scene, Sheet, Standing, Tone, View,
    Widget, kit,
};

pub const ATTACK: &str = "Attack";

/// An item's damage, if it is a weapon. Of several dice the highest counts, as in any hack.
pub fn damage(item: &Item, rules: Rulebook) -> Option<String> {
    let gear = Gear::of(item, rules);
    let dice: Vec<String> = gear.dice.iter().map(|sides| format!("d{sides}")).collect();
    let dice = match dice.as_slice() {
        [] => return None,
        [die] => die.clone(),
        _ => format!("{{{}}}kh", dice.join(",")),
    };
    Some(if gear.plus == 0 { dice } else { format!("{dice}{:+}", gear.plus) })
}

pub fn deed<'a>(odd: &Odd, action: &'a Action) -> Option<Deed<'a>> {
    match action.verb.as_str() {
        "hack-attack" => Some(Deed::alone(action, action.ids(3))),
        _ => odd.deed(action),
    }
}

impl Setup {
    pub fn standing(&self, odd: &Odd, sheet: &Sheet, rules: Rulebook) -> Standing {
        match self.health(sheet) {
            _ if self.is_odd() => odd.standing(&self.bare(sheet), rules),
            _ if sheet.is(DEAD) => Standing::Dead,
            Some(health) if sheet.scores.get(health) <= 0 => Standing::Down("Down"),
            _ => Standing::Up,
        }
    }

    pub fn edited(
        &self,
        odd: &Odd,
        before: &Sheet,
        sheet: &mut Sheet,
        ctx: &mut Context,
    ) -> Played {
        if self.is_odd() {
            return odd.edited(&self.bare(before), sheet, ctx);
        }
        if let Some(health) = self.health(before) {
            ctx.floor(sheet, health);
        }
        Ok(())
    }

    fn rolls_to_hit(&self) -> bool {
        self.rolls.iter().any(|(name, _)| name == ATTACK)
    }

    pub fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        let mut buttons = Vec::new();
        for &attacker in attackers {
            let foe = targets.first().copied();
            let terms = Terms {
                modifier: view.number(MODIFIER, 0),
                target: None,
                edge: view.number(EDGE, 0),
                foe,
            };
            let roll = self.roll(ATTACK, attacker, terms, view.rules).ok();
            let chance =
                roll.and_then(|roll| roll.chance(view.rules)).filter(|_| targets.len() == 1);
            let mut weapons = Vec::new();
            for (place, item) in attacker.list("") {
                weapons.extend(
                    damage(item, view.rules).map(|dice| (place, format!("{} {dice}", item.name()))),
                );
            }
            if weapons.is_empty() {
                weapons.push((usize::MAX, "Unarmed d4".to_owned()));
            }
            // A crowd has a button each, for its first weapon.
            weapons.truncate(if attackers.len() > 1 { 1 } else { 6 });
            for (place, label) in weapons {
                let action = with_dials(Action::by(attacker, "hack-attack").with(place), view);
                let note = match chance {
                    _ if attackers.len() > 1 => attacker.name.clone(),
                    Some(_) => format!("{} to hit", kit::percent(chance)),
                    None => String::new(),
                };
                buttons
                    .push(primary(&label, action.with_ids(targets).with(terms.edge)).note(&note));
            }
        }
        let terms = [self.edge_switches(view), dials(None, view)];
        terms
            .map(|terms| terms.when(self.rolls_to_hit()))
            .into_iter()
            .chain([pairs(buttons)])
            .collect()
    }

    /// Takes the weapon's place, the dials, any targets, and the edge.
    pub fn attack(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let attacker = scene.sheet(&action.who)?.clone();
        let weapon = attacker.items.get(action.place(0));
        let dice = weapon.and_then(|item| damage(item, ctx.rules)).unwrap_or("d4".to_owned());
        ctx.title_for(&attacker, weapon.map_or("Unarmed", Item::name), "");
        ctx.set_draft(EDGE, "");
        if action.ids(3).is_empty() {
            let total = ctx.roll(&dice, "damage")?.max(0);
            ctx.verdict(Tone::Plain, &format!("{total} damage"));
        }
        for id in action.ids(3) {
            let target = scene.sheet_mut(id)?;
            ctx.say(&format!("{}:", target.name));
            let terms = Terms {
                modifier: action.number(1),
                target: None,
                edge: action.number(4),
                foe: Some(target),
            };
            if self.rolls_to_hit()
                && self.roll(ATTACK, &attacker, terms, ctx.rules)?.play(ctx)? == Some(false)
            {
                ctx.verdict(Tone::Plain, "Miss");
                continue;
            }
            let blow = weapon.map(|item| Blow::of(&Gear::of(item, ctx.rules)));
            let blow =
                blow.unwrap_or(Blow { die: Some(4), ranged: Some(false), ..Blow::default() });
            let rolled = ctx.roll(&dice, "damage")?;
            let armour = match self.counts_armour() {
                true => 0,
                false => Armour::of(target, ctx.rules).settle(&blow, ctx)?,
            };
            let dealt = (rolled - armour).max(0);
            ctx.verdict(Tone::Plain, &format!("{dealt} damage"));
            if !self.counts_armour() {
                ctx.say(&format!("{dice} {rolled} − Armour {armour} = {dealt}."));
            }
            if let Some(health) = self.health(target).map(str::to_owned) {
                ctx.shift(target, &health, -dealt);
            }
        }
        Ok(())
    }
}
