//! What the names in a game's formulas stand for.

use super::magic::is_spell;
use super::odd::armour::Armour;
use super::odd::gear::Gear;
use super::ruleset::words::*;
use super::ruleset::{Bearing, Harm, OddRule, Ruleset};
use crate::content::reader::PlaysAs;
use crate::content::{among, same_name};
use crate::mechanics::inventory;
use crate::mechanics::scope::{Knows, Scope, after};
use crate::mechanics::slots::{self, Held, Pack};
use crate::rules::{Item, Kind, Rulebook, Sheet, whole_number};

const SHIELD: &str = "Shield";

/// Sees only what no formula works out. Those that do are given this, so none can name itself.
struct Given<'a>(&'a Ruleset);

impl Knows for Ruleset {
    fn value(&self, name: &str, scope: Scope) -> Option<String> {
        let (sheet, rules) = (scope.sheet, scope.rules);
        let number = match sheet.scores.0.iter().find(|score| score.name.eq_ignore_ascii_case(name))
        {
            Some(score) => self.score(sheet, &score.name, rules),
            None if among(name, ARMOUR) => self.armour(sheet, rules),
            None if among(name, "wrong armour") => {
                let mut worn = self.worn(sheet, rules).into_iter().filter_map(|(_, item)| item);
                worn.any(|item| !self.allows(sheet, "May wear", item, rules)).into()
            }
            None if among(name, "Load") => self.pack(sheet, rules).map_or(0, |pack| pack.filled()),
            None if among(name, SLOTS) || among(name, CARRYING_LIMIT) => {
                self.pack(sheet, rules).map_or(0, |pack| pack.most())
            }
            None => return Given(self).value(name, scope),
        };
        Some(number.to_string())
    }
}

impl Knows for Given<'_> {
    fn value(&self, name: &str, scope: Scope) -> Option<String> {
        let (game, sheet, rules) = (self.0, scope.sheet, scope.rules);
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        if sheet.scores.0.iter().any(|score| is(&score.name)) {
            return None;
        } else if let Some(value) = game.by_class(sheet, name) {
            // A level table writes a bonus with its sign, and nothing as a dash.
            return Some(match whole_number(value) {
                None if among(value, "|-|–|—|none") => "0".to_owned(),
                number => number.map_or(value.to_owned(), |number| number.to_string()),
            });
        } else if is("weapon") {
            let dice = scope.item.and_then(|item| game.weapon_dice(item, rules));
            return Some(dice.unwrap_or_else(|| game.own_damage(sheet)));
        } else if is(DAMAGE) && sheet.kind == Kind::Foe {
            return Some(game.own_damage(sheet));
        }
        let number = if let Some(what) = after(name, "weapon").or(after(name, "item")) {
            of_item(scope.item, what, rules)?
        } else if let Some(what) = after(name, "gear") {
            let sound =
                sheet.list("").into_iter().filter(|(_, item)| inventory::is_sound(item, rules));
            let each = sound.map(|(_, item)| Some(item)).chain([None]);
            each.map(|item| of_item(item, what, rules)).max()??
        } else if is("armed") {
            scope.item.is_some().into()
        } else if is("wrong weapon") {
            scope.item.is_some_and(|item| !game.allows(sheet, "May wield", item, rules)).into()
        } else if let Some(class) = game.classes.iter().find(|class| is(&class.name)) {
            game.class_of(sheet).is_some_and(|own| own.name == class.name).into()
        } else if let Some(id) = game.options.iter().find(|id| is(id)) {
            rules.number(id) + i64::from(rules.on(id))
        } else if game.conditions.iter().any(|condition| is(&condition.name)) || sheet.is(name) {
            sheet.is(name).into()
        } else {
            // Each of these is 0 until it is switched on, rolled or given.
            let modifiers = game.modifiers.iter().map(|modifier| &modifier.name);
            let values =
                game.classes.iter().flat_map(|class| &class.values).map(|value| &value.name);
            let defaults = game.fighting.foe_defaults.iter().map(|default| &default.name);
            let rolls = game.rolls.iter().map(|(name, _)| name);
            let mut known =
                modifiers.chain(values).chain(defaults).chain(rolls).chain([&game.fighting.rank]);
            (known.any(|known| is(known)) || is(ADVANTAGE) || is(DISADVANTAGE)).then_some(0)?
        };
        Some(number.to_string())
    }
}

/// The `bonus` of `Sword +2`, its `uses` left, or a keyword's number, which is 1 if it has none.
fn of_item(item: Option<&Item>, what: &str, rules: Rulebook) -> Option<i64> {
    let quality =
        if among(what, "bonus|uses") { what } else { rules.book.vocabulary().quality(what)? };
    let Some(item) = item else { return Some(0) };
    let gear = &rules.read(item).value;
    let number = |name| gear.get(name).map(|quality| quality.number().unwrap_or(1));
    Some(match quality {
        _ if among(what, "uses") => inventory::left(item, rules).unwrap_or(0),
        _ if among(what, "bonus") && gear.magic != 0 => gear.magic,
        _ if among(what, "bonus") => number("Magic").unwrap_or_else(|| {
            // `Magic sword` says it in its name.
            let first = gear.name.split_once(' ').unwrap_or_default().0;
            rules
                .book
                .vocabulary()
                .qualities(first)
                .iter()
                .any(|quality| quality.name == "Magic")
                .into()
        }),
        quality => number(quality).unwrap_or(0),
    })
}

/// What is eaten or burnt leaves nothing behind, unlike a worn-out sword or an empty lantern.
fn is_gone(item: &Item, rules: Rulebook) -> bool {
    let gear = &rules.read(item).value;
    let stays = inventory::is_armed(gear)
        || inventory::protects(gear)
        || gear.has("Refillable")
        || is_spell(item, rules);
    !stays && inventory::is_used_up(item, rules)
}

/// The item as the book would know it, so that a typed `Elven sword (melee)` is a kind of Sword.
fn by_kind(item: &Item) -> Item {
    match item.plays_as {
        PlaysAs::Typed => Item::new(&item.line),
        _ => item.clone(),
    }
}

/// Whether a list such as `one-handed sword, blunt` names an item's kind or one of its keywords.
fn is_listed(item: &Item, list: &str, rules: Rulebook) -> bool {
    let (own, kind) = (&rules.read(item).value, &rules.read(&by_kind(item)).value);
    list.split(',').map(str::trim).any(|listed| match listed.strip_prefix("one-handed ") {
        _ if listed == "any" => true,
        Some(listed) => !own.has("Two-handed") && is_listed(item, listed, rules),
        None if among(listed, SHIELD) => kind.has(SHIELD),
        None => {
            let qualities = own.qualities.iter().map(|quality| &quality.name);
            qualities.chain(&kind.entry).any(|name| same_name(name, listed))
        }
    })
}

impl Ruleset {
    pub fn scope<'a>(&'a self, sheet: &'a Sheet, rules: Rulebook<'a>) -> Scope<'a> {
        Scope::new(self, sheet, rules)
    }

    fn given(
        &self,
        text: &str,
        sheet: &Sheet,
        item: Option<&Item>,
        rules: Rulebook,
    ) -> Option<i64> {
        whole_number(text)
            .or_else(|| Scope { item, ..Scope::new(&Given(self), sheet, rules) }.number(text))
    }

    /// Refuses a formula that names more than [`Given`] knows.
    pub fn check_given(&self, text: &str, scope: Scope) -> crate::rules::Played {
        let scope = Scope { game: &Given(self), ..scope };
        crate::mechanics::formula::check(text, &|name| scope.get(name), scope.rules).map(drop)
    }

    pub fn held<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a Bearing> {
        self.conditions.iter().filter(|condition| sheet.is(&condition.name))
    }

    /// What their conditions add to a score, a derived value or a roll.
    pub fn by_conditions(&self, sheet: &Sheet, name: &str, rules: Rulebook) -> i64 {
        let is_ability = self.abilities.iter().any(|ability| ability == name);
        let amounts = self.held(sheet).flat_map(|condition| condition.amounts(name, is_ability));
        amounts.filter_map(|amount| self.given(amount, sheet, None, rules)).sum()
    }

    /// A score as their conditions leave it: `Soaked: -1 Grace`. A derived value has had them already.
    pub fn score(&self, sheet: &Sheet, name: &str, rules: Rulebook) -> i64 {
        let is_touched = !self.is_derived(name) && self.roll(name).is_none()
            || self.abilities.iter().any(|own| own == name);
        sheet.scores.get(name) + if is_touched { self.by_conditions(sheet, name, rules) } else { 0 }
    }

    fn allows(&self, sheet: &Sheet, value: &str, item: &Item, rules: Rulebook) -> bool {
        self.by_class(sheet, value).is_none_or(|list| is_listed(item, list, rules))
    }

    /// The armour that comes off a blow, piece by piece.
    pub fn wards(&self, sheet: &Sheet, rules: Rulebook) -> Armour {
        let wards = Armour::of(sheet, rules);
        if self.has(OddRule::ArmourLimit) { wards } else { wards.unlimited() }
    }

    /// What one piece is worth, where the game says how that is worked out.
    pub fn protection(&self, sheet: &Sheet, item: &Item, rules: Rulebook) -> i64 {
        match self.fighting.worn.as_str() {
            "" => rules.read(item).value.number(ARMOUR),
            worn => self.given(worn, sheet, Some(item), rules),
        }
        .unwrap_or(0)
    }

    /// The best suit and the best shield, each with its worth.
    fn worn<'a>(&self, sheet: &'a Sheet, rules: Rulebook) -> [(i64, Option<&'a Item>); 2] {
        let mut worn = [(0, None); 2];
        for (_, item) in sheet.list("") {
            if inventory::protects(&rules.read(item).value) && inventory::is_sound(item, rules) {
                let (worth, best) = (
                    self.protection(sheet, item, rules),
                    &mut worn[usize::from(is_listed(item, SHIELD, rules))],
                );
                if worth >= best.0.max(1) {
                    *best = (worth, Some(item));
                }
            }
        }
        worn
    }

    pub fn armour(&self, sheet: &Sheet, rules: Rulebook) -> i64 {
        match self.fighting.worn.as_str() {
            "" => self.wards(sheet, rules).always(),
            _ => {
                sheet.derived(ARMOUR, self.worn(sheet, rules).iter().map(|(worth, _)| worth).sum())
            }
        }
    }

    /// An item's own damage, if it has any.
    pub fn weapon_dice(&self, item: &Item, rules: Rulebook) -> Option<String> {
        let (dice, plus) = if self.has(OddRule::HighestDie) && self.has(OddRule::Gear) {
            let gear = Gear::of(item, rules);
            let dice: Vec<String> = gear.dice.iter().map(|sides| format!("d{sides}")).collect();
            (
                if dice.len() > 1 {
                    format!("{{{}}}kh", dice.join(","))
                } else {
                    dice.first()?.clone()
                },
                gear.plus,
            )
        } else {
            let gear = &rules.read(item).value;
            (gear.damage()?.to_string(), gear.magic)
        };
        Some(if plus == 0 { dice } else { format!("{dice}{plus:+}") })
    }

    /// What they deal with no weapon of their own.
    fn own_damage(&self, sheet: &Sheet) -> String {
        let own =
            Some(sheet.fact(DAMAGE)).filter(|dice| sheet.kind == Kind::Foe && !dice.is_empty());
        own.unwrap_or("d4").to_owned()
    }

    /// Where the wielder sets the damage, or there is none, a weapon needs no dice.
    pub fn is_weapon(&self, item: &Item, rules: Rulebook) -> bool {
        let needs_no_dice = !self.fighting.weapon_damage.is_empty()
            || self.harm == Harm::None && self.roll(ATTACK).is_some();
        let is_armed = needs_no_dice && inventory::is_armed(&rules.read(item).value);
        let is_used = !self.has(OddRule::Gear) && !inventory::is_armed(&rules.read(item).value);
        item.list.is_empty() && (is_armed || !is_used && self.weapon_dice(item, rules).is_some())
    }

    /// Nothing, in a game that limits no load.
    pub fn pack(&self, sheet: &Sheet, rules: Rulebook) -> Option<Pack> {
        let load = self.load.as_ref().filter(|_| sheet.kind == Kind::Character)?;
        let mut pack = Pack { places: Vec::new(), held: Vec::new() };
        for place in &load.places {
            pack.places.push((place.name.clone(), self.given(&place.text, sheet, None, rules)?));
        }
        let mut added = 0;
        for (place, item) in sheet.list("") {
            let (fills, adds) = slots::fills(item, rules);
            let gear = &rules.read(item).value;
            let is_weightless = gear
                .qualities
                .iter()
                .any(|held| load.weightless.iter().any(|name| among(&held.name, name)));
            let slots = match load.is_count {
                _ if is_weightless || is_gone(item, rules) => 0,
                true => fills.min(inventory::is_sound(item, rules).into()),
                false => fills,
            };
            pack.held.push(Held { name: item.name().to_owned(), slots, place: Some(place) });
            added += adds;
        }
        // Its own slots would keep a pack full for ever.
        for condition in self.held(sheet).filter(|condition| condition.name != load.full) {
            pack.held.push(Held {
                name: condition.name.clone(),
                slots: condition.slots,
                place: None,
            });
        }
        pack.places.retain(|(name, slots)| name.is_empty() || *slots > 0);
        let more = sheet.derived(self.load_name(), pack.most() + added) - pack.most();
        pack.places.last_mut()?.1 += more;
        Some(pack)
    }

    /// Whether their gear neither overfills their pack nor holds a score down.
    pub fn can_carry(&self, sheet: &Sheet, rules: Rulebook) -> bool {
        let presses = |modifier: &Bearing| {
            modifier.ceiling.is_some() && self.scope(sheet, rules).holds(&modifier.when)
        };
        self.pack(sheet, rules)
            .is_none_or(|pack| !pack.is_overfull() && !self.modifiers.iter().any(presses))
    }

    /// What the size of a pack is called when it is set by hand.
    pub fn load_name(&self) -> &'static str {
        if self.load.as_ref().is_some_and(|load| load.is_count) { CARRYING_LIMIT } else { SLOTS }
    }
}
