//! The buttons for blows and defences, on a sheet and in the referee's fight.

use crate::content::reader::Aim;
use crate::engine::book::about;
use crate::engine::fight::FIGHTS;
use crate::engine::pressed::FOE;
use crate::engine::ruleset::Harm;
use crate::engine::ruleset::words::ATTACK;
use crate::engine::verbs::Play;
use crate::engine::{Hack, Pressed};
use crate::mechanics::aim::ids;
use crate::mechanics::inventory;
use crate::mechanics::scope::Scope;
use crate::rules::text::joined;
use crate::rules::widget::{button, fold, hint, pairs, primary, section, stack};
use crate::rules::{Fraction, Item, Kind, Look, Sheet, Verb, View, Widget, kit};

/// A fight offers no more than this many of someone's weapons, or of their talents and spells.
const MOST_OFFERED: usize = 6;

/// `hit 55%, drop 20%`, less whatever is unknown or cannot happen.
fn prospects(word: &str, chance: Option<Fraction>, drop: Option<Fraction>) -> String {
    let drop = drop.filter(|drop| drop.ways > 0).map(|drop| format!("drop {}", drop.percent()));
    joined(
        chance
            .map(|chance| format!("{word} {}", chance.percent()))
            .into_iter()
            .chain(drop)
            .collect(),
        ", ",
    )
}

impl Hack {
    pub(super) fn fight_section(&self, sheet: &Sheet, view: View) -> Widget {
        let mut weapons = Vec::new();
        for (place, item) in
            sheet.list("").into_iter().filter(|(_, item)| self.is_weapon(item, view.rules))
        {
            let strike = self
                .strike_alone(sheet, Some((place, item)), view)
                .when(inventory::is_sound(item, view.rules));
            weapons.push(self.item_row(sheet, place, item, view).and(strike));
        }
        let has_own =
            (self.has_fists(sheet) || weapons.is_empty()) && self.can_strike(sheet, None, view);
        weapons.push(
            kit::bare_hands(if sheet.kind == Kind::Foe { "Its attack" } else { "Unarmed" })
                .and(self.strike_alone(sheet, None, view))
                .when(has_own),
        );
        let is_hero = sheet.kind == Kind::Character;
        let rank = kit::dial(view, &format!("Foe's {}", self.fighting.rank), FOE, 0);
        let body = vec![
            stack(weapons),
            pairs(self.defences(&[], &[sheet], view)).when(is_hero),
            rank.when(
                is_hero && !self.fighting.rank.is_empty() && !self.fighting.defences.is_empty(),
            ),
        ];
        let shown = body.iter().any(|widget| !widget.is_empty());
        section("Fight", about(&FIGHTS, view.rules), body).when(shown)
    }

    fn damage_shown(&self, scope: Scope) -> String {
        self.damage(scope)
            .ok()
            .filter(|_| self.deals_damage(scope.item, scope.rules))
            .unwrap_or_default()
    }

    /// Whether bare hands are worth offering beside their weapons.
    fn has_fists(&self, sheet: &Sheet) -> bool {
        sheet.kind == Kind::Character
            && (!self.fighting.unarmed_damage.is_empty() || self.harm == Harm::None)
    }

    /// Whether they have anything to roll for a blow with this, or with nothing.
    fn can_strike(&self, sheet: &Sheet, item: Option<&Item>, view: View) -> bool {
        self.deals_damage(item, view.rules)
            || sheet.kind == Kind::Character && self.roll(ATTACK).is_some()
    }

    /// A blow at someone who is not on this phone.
    fn strike_alone(&self, sheet: &Sheet, weapon: Option<(usize, &Item)>, view: View) -> Widget {
        let name = weapon.map_or("Unarmed", |(_, item)| item.name());
        let strike = Play::Strike {
            weapon: weapon.map(|(place, _)| place),
            targets: Vec::new(),
            pressed: Pressed::drafted(view),
        };
        self.with_switches(sheet, None, view, |scope| {
            let scope = Scope { item: weapon.map(|(_, item)| item), ..scope };
            let dice = self.damage_shown(scope);
            match self.plan(ATTACK, scope).ok().filter(|_| self.roll(ATTACK).is_some()) {
                Some(roll) => {
                    let note =
                        joined(roll.abilities.into_iter().take(1).chain([dice]).collect(), ", ");
                    primary(ATTACK, strike.by(sheet))
                        .note(&note)
                        .spoken(&format!("{ATTACK}: {name}"))
                }
                None => primary(&dice, strike.by(sheet))
                    .note("Damage")
                    .spoken(&format!("Damage with {name}")),
            }
        })
    }

    fn defences(&self, foes: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        let Some(&first) = targets.first() else { return Vec::new() };
        let defence = |name: &String| {
            let foe = foes.first().copied();
            let note = self.with_switches(first, foe, view, |scope| {
                let roll =
                    self.plan(name, scope).ok().filter(|_| foes.len() < 2 && targets.len() < 2)?;
                let hits = [false, true].map(|critical| {
                    roll.chance_of(|passed, was| !passed && was == critical, view.rules)
                });
                let theirs = scope.theirs().filter(|_| foe.is_some());
                let drop = theirs.and_then(|theirs| self.drop_chance(theirs, [hits[0]?, hits[1]?]));
                let odds = prospects("safe", roll.chance(view.rules), drop);
                Some(joined(roll.abilities.into_iter().take(1).chain([odds]).collect(), ", "))
            });
            let defend = Play::Defend {
                roll: name.clone(),
                foes: ids(foes),
                targets: ids(targets),
                pressed: Pressed::drafted(view),
            };
            button(name, defend.by(first))
                .look(if foe.is_some() { Look::Primary } else { Look::Plain })
                .note(&note.unwrap_or_default())
        };
        self.fighting.defences.iter().map(defence).collect()
    }

    /// A foe that has no score to attack with, in a game with no damage and no roll to defend.
    fn is_only_a_risk(&self, sheet: &Sheet) -> bool {
        sheet.kind == Kind::Foe
            && self.harm == Harm::None
            && self.fighting.defences.is_empty()
            && !sheet.scores.has(ATTACK)
            && !self.abilities.iter().any(|ability| sheet.scores.has(ability))
    }

    pub fn clash_by_tracks(
        &self,
        attackers: &[&Sheet],
        targets: &[&Sheet],
        view: View,
    ) -> Vec<Widget> {
        if !attackers.is_empty() && attackers.iter().all(|sheet| self.is_only_a_risk(sheet)) {
            let powers = match attackers {
                [one] => self.aimed_powers(one, targets, view),
                _ => Vec::new(),
            };
            let how =
                hint("Foes never roll here. Name the risk, and the player rolls to avoid it.");
            return vec![pairs(powers), how];
        }
        // Where players roll to defend, foes roll nothing.
        let (foes, strikers): (Vec<&Sheet>, Vec<&Sheet>) = attackers
            .iter()
            .partition(|sheet| sheet.kind == Kind::Foe && !self.fighting.defences.is_empty());
        let mut buttons =
            if foes.is_empty() { Vec::new() } else { self.defences(&foes, targets, view) };
        match strikers.as_slice() {
            [] => {}
            [one] => {
                let mut weapons: Vec<_> = self
                    .weapons(one, view.rules)
                    .into_iter()
                    .take(MOST_OFFERED)
                    .map(Some)
                    .collect();
                weapons.extend((weapons.is_empty() || self.has_fists(one)).then_some(None));
                weapons.retain(|weapon| self.can_strike(one, weapon.map(|(_, item)| item), view));
                buttons.extend(
                    weapons.into_iter().map(|weapon| self.strike_at(one, weapon, targets, view)),
                );
                buttons.extend(self.aimed_powers(one, targets, view));
            }
            several => {
                let all = Play::AllStrike {
                    attackers: ids(several),
                    targets: ids(targets),
                    pressed: Pressed::drafted(view),
                };
                let can = several.iter().all(|sheet| self.can_strike(sheet, None, view));
                buttons.push(primary("All attack", all.by(several[0])).when(can));
            }
        }
        let roller = strikers.first().or(targets.first());
        let terms = roller.map(|roller| {
            vec![
                self.edge_switches(roller, view),
                self.dials(false, view).when(!self.has_die_sizes()),
            ]
        });
        let is_rolled = self.roll(ATTACK).is_some() || !foes.is_empty();
        vec![pairs(buttons), fold("Advantage and more", terms.unwrap_or_default()).when(is_rolled)]
    }

    fn strike_at(
        &self,
        attacker: &Sheet,
        weapon: Option<(usize, &Item)>,
        targets: &[&Sheet],
        view: View,
    ) -> Widget {
        let strike = Play::Strike {
            weapon: weapon.map(|(place, _)| place),
            targets: ids(targets),
            pressed: Pressed::drafted(view),
        };
        self.with_switches(attacker, targets.first().copied(), view, |scope| {
            let scope = Scope { item: weapon.map(|(_, item)| item), ..scope };
            let unarmed = if attacker.kind == Kind::Foe { ATTACK } else { "Unarmed" };
            let label = format!(
                "{} {}",
                weapon.map_or(unarmed, |(_, item)| item.name()),
                self.damage_shown(scope)
            );
            let roll = self.plan(ATTACK, scope).ok().filter(|_| self.roll(ATTACK).is_some());
            let hits = match &roll {
                Some(roll) => [false, true].map(|critical| {
                    roll.chance_of(|passed, was| passed && was == critical, view.rules)
                }),
                None => [1, 0].map(|ways| Some(Fraction::new(ways, 1))),
            };
            let drop = hits[0]
                .zip(hits[1])
                .filter(|_| self.attacks(attacker, view.rules).unwrap_or(1) == 1);
            let odds = prospects(
                "hit",
                roll.and_then(|roll| roll.chance(view.rules)),
                drop.and_then(|hits| self.drop_chance(scope, hits.into())),
            );
            primary(label.trim_end(), strike.by(attacker)).note(if targets.len() == 1 {
                &odds
            } else {
                ""
            })
        })
    }

    /// Their talents that act on whoever is marked.
    fn aimed_powers(&self, sheet: &Sheet, targets: &[&Sheet], view: View) -> Vec<Widget> {
        let is_aimed = |item: &Item| {
            inventory::effects_of(item, view.rules).iter().any(|effect| effect.aim == Aim::Marked)
        };
        let powers = sheet
            .items
            .iter()
            .enumerate()
            .filter(|(_, item)| is_aimed(item) && inventory::is_sound(item, view.rules));
        let offer = |(place, item): (usize, &Item)| {
            button(
                item.name(),
                Play::Use { place, targets: ids(targets), pressed: Pressed::drafted(view) }
                    .by(sheet),
            )
        };
        powers.take(MOST_OFFERED).map(offer).collect()
    }
}
