//! Attacks: the roll itself, first strikes, multiple attacks and assassination.

use super::class::{self, ATTACK};
use super::gear::{self, Weapon};
use super::lookup::{number, plus};
use super::verbs::{Attack, Play};
use super::{checks, encounter, wounds};
use crate::mechanics::aim::Marked;
use crate::rules::{Context, Played, Rulebook, Scene, Sheet, Tone, Verb, refuse};

pub const CHARGE: &str = "Charge";
pub const THROW: &str = "Throw";
pub const BACK_STAB: &str = "Back-stab";
pub const ASSASSINATE: &str = "Assassinate";
const BRACE: &str = "Brace";

/// One attack, with everything worked out but the dice.
pub struct Blow {
    /// From class or Hit Dice.
    skill: i64,
    /// From abilities, magic and circumstance.
    bonus: i64,
    dice: String,
    extra: i64,
    doubled: bool,
    ascending: bool,
    pub shot: bool,
}

pub fn is_shot(weapon: &Weapon, manner: &str) -> bool {
    !weapon.is_melee() || (manner == THROW && weapon.is("Missile"))
}

/// What Bless or Blight adds to attacks, damage and morale.
pub fn blessing(sheet: &Sheet) -> i64 {
    i64::from(sheet.is("Blessed")) - i64::from(sheet.is("Blighted"))
}

impl Blow {
    pub fn new(by: &Sheet, weapon: &Weapon, manner: &str, modifier: i64, rules: Rulebook) -> Self {
        let shot = is_shot(weapon, manner);
        let manner = if shot { "" } else { manner };
        let strength = if shot { 0 } else { class::modifier(by, "STR", rules) };
        let aim = class::modifier(by, "DEX", rules) + number(class::field(by, "Missiles", rules));
        let edge = match manner {
            BACK_STAB | ASSASSINATE => 4,
            CHARGE => 2,
            _ => 0,
        };
        let (blessing, striking) = (blessing(by), by.is("Striking") && !weapon.dice.is_empty());
        Blow {
            shot,
            skill: class::rating(by, ATTACK, rules),
            bonus: modifier + edge + blessing + weapon.magic + if shot { aim } else { strength },
            dice: [weapon.dice.as_str(), if striking { "+d6" } else { "" }].concat(),
            extra: strength + blessing + weapon.magic,
            doubled: [BACK_STAB, BRACE].contains(&manner)
                || (manner == CHARGE && weapon.is(CHARGE)),
            ascending: rules.on("ascending-ac"),
        }
    }

    /// `+1, d8+1`.
    pub fn summary(&self) -> String {
        let damage = [&self.dice, plus(self.extra).replace(' ', "").as_str()].concat();
        let doubled = if self.doubled { " ×2" } else { "" };
        let summary = format!("{:+}, {damage}{doubled}", self.skill + self.bonus);
        summary.trim_end_matches([',', ' ']).to_owned()
    }

    /// Whether a d20 hits a descending AC. The attack matrix never asks for under 2 or over 20.
    pub fn hits(&self, rolled: i64, ac: i64) -> bool {
        let needed = 19 - self.skill - ac;
        let needed = if self.ascending { needed } else { needed.clamp(2, 20) };
        rolled == 20 || (rolled > 1 && rolled + self.bonus >= needed)
    }

    pub fn damage(&self, ctx: &mut Context) -> Played<i64> {
        if self.dice.is_empty() {
            return Ok(0);
        }
        let rolled = ctx.roll(&self.dice, "damage")?;
        let damage = (rolled + self.extra).max(1) * if self.doubled { 2 } else { 1 };
        let doubled = if self.doubled { ", doubled" } else { "" };
        ctx.say(&format!("{} {rolled}{}{doubled}: {damage} damage.", self.dice, plus(self.extra)));
        Ok(damage)
    }
}

/// Whether an assassin's art works on them.
pub fn is_person(target: &Sheet, rules: Rulebook) -> bool {
    !rules.on("assassination") || is_like_a_human(target)
}

pub fn is_like_a_human(target: &Sheet) -> bool {
    let small = (target.scores.get("HD"), target.scores.get("HD bonus")) <= (4, 1);
    let kind = crate::content::fold(target.fact("Type"));
    !class::is_monster(target) || kind == "human" || (kind == "humanoid" && small)
}

pub const NOT_A_PERSON: &str = "Only humans, demihumans and humanoids of up to 4+1 HD can be \
    assassinated. A foe's type can be set on its sheet.";

/// For one who may spread attacks over these targets: whether that is legal, and why.
pub fn spread(by: &Sheet, targets: &[&Sheet], rules: Rulebook) -> Option<(bool, String)> {
    if targets.len() < 2 || !rules.on("multiple-attacks") || !class::is_martial(by, rules) {
        return None;
    }
    let dice: i64 = targets.iter().map(|target| class::level(target)).sum();
    let (level, legal) = (class::level(by), dice <= class::level(by));
    let verdict = if legal { "Legal" } else { "Too many" };
    Some((legal, format!("{verdict}: {dice} HD of foes for level {level}.")))
}

// The memo holds, under each fighter's id, whom they have met in melee and when they last struck.
fn have_met(scene: &Scene, one: &Sheet, other: &Sheet) -> bool {
    scene.memo.fact(&one.id).split(' ').any(|id| id == other.id)
}

fn meet(scene: &mut Scene, one: &Sheet, other: &Sheet) {
    for (one, other) in [(one, other), (other, one)] {
        if !have_met(scene, one, other) {
            let met = [scene.memo.fact(&one.id), &other.id].join(" ");
            scene.memo.set_fact(&one.id, &met);
        }
    }
}

pub fn has_struck(scene: &Scene, sheet: &Sheet) -> bool {
    scene.memo.scores.find(&sheet.id).is_some_and(|last| last.now == scene.round)
}

/// The weapon with which the target strikes before an attacker who closes, and whether it is braced.
pub fn first_strike(
    scene: &Scene,
    [by, target]: [&Sheet; 2],
    weapon: &Weapon,
    manner: &str,
    rules: Rulebook,
) -> Option<(Weapon, bool)> {
    let unseen = [BACK_STAB, ASSASSINATE].contains(&manner) || is_shot(weapon, manner);
    let unready = wounds::is_down(target) || has_struck(scene, target);
    if unseen || unready || have_met(scene, target, by) || !rules.on("first-strike") {
        return None;
    }
    let guard = gear::weapons(target, rules).into_iter().find(Weapon::is_melee)?;
    let mut standing = scene.sheets.iter().filter(|other| !wounds::is_down(other));
    let engaged = standing.any(|other| have_met(scene, target, other));
    let braced = manner == CHARGE && guard.is(BRACE) && !engaged;
    let longer = weapon.reach(rules).is_some_and(|reach| guard.reach(rules) > Some(reach));
    (braced || longer).then_some((guard, braced))
}

/// A tap on an attack button, and what has come of it so far.
struct Bout<'a> {
    manner: &'a str,
    modifier: i64,
    first_strikes: bool,
    verdict: Option<&'static str>,
    damage: i64,
}

impl Bout<'_> {
    /// One attack, after any first strike against it. Without a target it just rolls.
    fn swing(
        &mut self,
        scene: &mut Scene,
        by: &str,
        weapon: &Weapon,
        target: &str,
        ctx: &mut Context,
    ) -> Played {
        let by = scene.sheet(by)?.clone();
        let blow = Blow::new(&by, weapon, self.manner, self.modifier, ctx.rules);
        if target.is_empty() {
            return self.roll_alone(&blow, ctx);
        }
        let target = scene.sheet(target)?.clone();
        if self.manner == ASSASSINATE && is_shot(weapon, "") {
            return refuse("Assassination takes a melee weapon.");
        }
        if self.manner == ASSASSINATE && !is_person(&target, ctx.rules) {
            return refuse(NOT_A_PERSON);
        }
        let first = first_strike(scene, [&by, &target], weapon, self.manner, ctx.rules);
        if !is_shot(weapon, self.manner) {
            meet(scene, &by, &target);
        }
        if let Some((guard, braced)) = first.filter(|_| self.first_strikes) {
            let why = if braced { "braces against the charge" } else { "has the longer reach" };
            ctx.say(&format!("{} {why}, and strikes first.", target.name));
            let answer = Blow::new(&target, &guard, if braced { BRACE } else { "" }, 0, ctx.rules);
            if lands(scene, [&target, &by], &guard, &answer, ctx)? {
                let damage = answer.damage(ctx)?;
                wounds::hurt(scene.sheet_mut(&by.id)?, damage, ctx);
            }
            if wounds::is_down(scene.sheet(&by.id)?) {
                self.verdict = self.verdict.or(Some("Struck down first"));
                return Ok(());
            }
        }
        if !lands(scene, [&by, &target], weapon, &blow, ctx)? {
            return Ok(());
        }
        self.verdict = Some("Hit");
        let penalty = by.scores.get("Victim's save");
        if self.manner == ASSASSINATE && !checks::save(&target, "Death", penalty, false, ctx)? {
            wounds::kill(scene.sheet_mut(&target.id)?);
            self.verdict = Some("Slain");
        } else {
            ctx.hand_dice_to(&by);
            if let damage @ 1.. = blow.damage(ctx)? {
                wounds::hurt(scene.sheet_mut(&target.id)?, damage, ctx);
                self.damage += damage;
            }
        }
        for (effect, save) in
            [("Poison", "Death"), ("Paralysis", "Paralysis"), ("Petrification", "Paralysis")]
        {
            let label = format!("{}: save against {}", target.name, effect.to_ascii_lowercase());
            if weapon.is(effect) && !scene.sheet(&target.id)?.is("Dead") {
                let save = Play::Save { name: save.into(), modifier: None, magic: false };
                ctx.offer(&label, save.by(&target));
            }
        }
        Ok(())
    }

    fn roll_alone(&mut self, blow: &Blow, ctx: &mut Context) -> Played {
        let rolled = ctx.roll("d20", "attack")?;
        let total = rolled + blow.skill + blow.bonus;
        let outcome = match rolled {
            1 => "A 1 always misses".to_owned(),
            20 => "A 20 always hits".to_owned(),
            _ => format!("Hits AC {}", gear::both_ways(19 - total, ctx.rules)),
        };
        ctx.say(&format!("d20 {rolled}{}. {outcome}.", plus(total - rolled)));
        let damage = if rolled > 1 { blow.damage(ctx)? } else { 0 };
        let verdict = if damage > 0 { format!("{outcome} for {damage}") } else { outcome };
        ctx.verdict(Tone::Plain, &verdict);
        if self.manner == ASSASSINATE {
            ctx.say("A person who is hit must save against death, or die.");
        }
        Ok(())
    }
}

fn lands(
    scene: &mut Scene,
    [by, target]: [&Sheet; 2],
    weapon: &Weapon,
    blow: &Blow,
    ctx: &mut Context,
) -> Played<bool> {
    ctx.hand_dice_to(by);
    scene.memo.scores.set(&by.id, scene.round);
    let (rolled, ac) = (ctx.roll("d20", "attack")?, gear::against(target, blow.shot, ctx.rules));
    let hit = blow.hits(rolled, ac);
    ctx.say(&format!(
        "{} ({}) {} {}: d20 {rolled}{} against AC {}.",
        by.name,
        weapon.name,
        if hit { "hits" } else { "misses" },
        target.name,
        plus(blow.skill + blow.bonus),
        gear::both_ways(ac, ctx.rules),
    ));
    Ok(hit)
}

/// The weapon at `place` or, for no place, a monster's whole routine or a character's first weapon.
fn routine(by: &Sheet, place: Option<usize>, rules: Rulebook) -> Vec<Weapon> {
    let mut weapons = gear::weapons(by, rules);
    match place {
        Some(place) => weapons.retain(|weapon| weapon.place == place),
        None if class::is_monster(by) => weapons.retain(|weapon| !weapon.instead),
        None => weapons.truncate(1),
    }
    weapons
}

pub fn play(scene: &mut Scene, attack: &Attack, ctx: &mut Context) -> Played {
    let (attackers, mut marked) = (&attack.attackers, Marked::new(&attack.targets));
    let (manner, modifier, first_strikes) =
        (attack.manner.as_str(), attack.modifier, !attack.waives_first_strikes);
    let mut bout = Bout { manner, modifier, first_strikes, verdict: None, damage: 0 };
    let is_up =
        |scene: &Scene, id: &str| scene.sheet(id).is_ok_and(|sheet| !wounds::is_down(sheet));
    // Attacks stop when the last target falls. One who was marked while down is still struck.
    let mut fallen = marked.ids.clone();
    fallen.retain(|id| !is_up(scene, id));
    let beaten = encounter::beaten(scene);
    for id in attackers {
        let (by, was_up) = (scene.sheet(id)?, is_up(scene, id));
        let title = if attackers.len() > 1 { "Attacks" } else { &format!("{} attacks", by.name) };
        ctx.title(title, "Attacks");
        let weapons = routine(by, attack.weapon, ctx.rules);
        let Some(first) = weapons.first() else {
            return refuse("That weapon is no longer to hand.");
        };
        let targets: Vec<&Sheet> =
            marked.ids.iter().filter_map(|id| scene.sheet(id).ok()).collect();
        let alone = attackers.len() == 1 && !is_shot(first, manner) && manner != ASSASSINATE;
        if let Some((legal, why)) = spread(by, &targets, ctx.rules).filter(|_| alone) {
            if !legal && !ctx.confirm(&format!("{why} Attack them all anyway?"))? {
                return refuse("Mark fewer targets.");
            }
            ctx.title(title, "Multiple attacks");
            for target in &marked.ids {
                if is_up(scene, id) == was_up {
                    bout.swing(scene, id, first, target, ctx)?;
                    marked.struck.push(*target);
                }
            }
            continue;
        }
        for weapon in &weapons {
            for _ in 0..weapon.count {
                let open = |sheet: &Sheet| fallen.contains(&&*sheet.id) || !wounds::is_down(sheet);
                if is_up(scene, id) == was_up
                    && let Some(target) = marked.in_turn(scene, &open)
                {
                    bout.swing(scene, id, weapon, target, ctx)?;
                }
            }
        }
    }
    marked.say_spared(scene, ctx)?;
    match bout.verdict {
        _ if marked.ids.is_empty() && marked.struck.len() > 1 => ctx.verdict(Tone::Plain, ""),
        _ if marked.ids.is_empty() => {}
        _ if bout.damage > 0 => ctx.verdict(Tone::Good, &format!("{} damage", bout.damage)),
        Some(verdict) => ctx.verdict(Tone::Plain, verdict),
        None => ctx.verdict(Tone::Bad, "Miss"),
    }
    encounter::offer_morale(scene, beaten, ctx);
    // A charge or a back-stab must not carry over to the next attack unnoticed.
    ctx.set_draft("manner", "");
    ctx.set_draft("waived", "");
    Ok(())
}
