//! Attacks: alone or as a gang, on sheets at this table or on foes that this phone cannot see.

use super::gear::{ALL_ARMOUR, Gear, Key};
use super::harm::{self, Cause, Fate};
use super::marks::*;
use super::strike::{Edge, Strike, Throw};
use super::verbs::{Attack, Odd, Weapon};
use super::words::die;
use super::{fight, items, powers, quirks};
use crate::engine::Hack;
use crate::engine::ruleset::{OddRule, lasting};
use crate::mechanics::{aim, inventory};
use crate::rules::{
    Action, Context, Item, Played, Rulebook, Scene, Sheet, Tone, Verb, View, refuse,
};

/// The drafts that hold an `Edge`.
pub const STANCE: &str = "stance";
pub const BONUS: &str = "bonus";

const EACH_ROUND: &str = " each round";

pub fn drafted_edge<'a>(view: View<'a>, boosted: bool) -> Edge<'a> {
    Edge {
        stance: view.draft(STANCE),
        bonus: die(view.draft(BONUS)).map(|(_, sides)| sides),
        boosted,
    }
}

pub fn action(attackers: &[&Sheet], weapon: Weapon, targets: &[&Sheet], edge: Edge) -> Action {
    let attack = Attack {
        attackers: aim::ids(attackers),
        weapon,
        targets: aim::ids(targets),
        stance: edge.stance.into(),
        bonus: edge.bonus.map(i64::from),
        boosted: edge.boosted,
    };
    Odd::Attack { attack }.action().of(attackers.first().map_or("", |first| &first.id))
}

pub fn attack(game: &Hack, scene: &mut Scene, attack: &Attack, ctx: &mut Context) -> Played {
    let strikes = arm(scene, attack, ctx)?;
    ctx.set_draft(STANCE, "");
    ctx.set_draft(BONUS, "");
    let targets = aim::borrowed(&attack.targets);
    let title = match strikes.as_slice() {
        [one] => format!("{}: {}", scene.sheet(&one.who)?.name, one.item.name()),
        gang => format!("{} gang up", gang.len()),
    };
    for strike in strikes.iter().filter(|strike| strike.item.list == POWERS) {
        powers::pay(game, scene.sheet_mut(&strike.who)?, None, ctx)?;
    }
    let focus = match strikes.iter().all(|strike| strike.gear.has(Key::Blast)) || targets.is_empty()
    {
        true => "",
        false => aim::one_of(scene, &targets, "Only Blast hits them all.", ctx)?,
    };
    // A weapon's quirks go by its first throw, however many a Blast makes.
    let mut firsts = Vec::new();
    for strike in &strikes {
        ctx.hand_dice_to(scene.sheet(&strike.who)?);
        firsts.push(strike.throw(ctx)?);
    }
    if targets.is_empty() {
        for (strike, first) in strikes.iter().zip(&firsts) {
            roll_alone(scene.sheet(&strike.who)?, strike, first, ctx)?;
        }
    }
    let (mut worst, mut most) = (Fate::Standing, 0);
    for (place, id) in targets.iter().enumerate() {
        let mut rolls = Vec::new();
        for (strike, first) in strikes.iter().zip(&firsts) {
            let blast = strike.gear.has(Key::Blast);
            if strike.fails(first) || !(blast || *id == focus) {
                continue;
            }
            ctx.hand_dice_to(scene.sheet(&strike.who)?);
            rolls.push((
                strike,
                if blast && place > 0 { strike.throw(ctx)?.kept } else { first.kept },
            ));
        }
        // Without ganging up, each blow lands by itself.
        for rolls in rolls.chunks(if game.has(OddRule::GangingUp) { usize::MAX } else { 1 }) {
            let (fate, damage) = land(game, scene, id, rolls, ctx)?;
            (worst, most) = (if fate > worst { fate } else { worst }, most.max(damage));
        }
    }
    if !targets.is_empty() {
        worst.announce(most, Tone::Strong, ctx);
    }
    for (strike, first) in strikes.iter().zip(&firsts) {
        quirks::aftermath(
            game,
            scene.sheet_mut(&strike.who)?,
            strike,
            first,
            strikes.len() == 1,
            ctx,
        )?;
    }
    if !targets.is_empty() {
        // A Rival is never added as a foe, so his fight starts with its first blow.
        scene.round = scene.round.max(1);
    }
    if game.has(OddRule::Morale) {
        fight::offer_morale(game, scene, &targets, ctx);
    }
    ctx.title(&title, "Attacks");
    Ok(())
}

fn arm(scene: &Scene, attack: &Attack, ctx: &mut Context) -> Played<Vec<Strike>> {
    let bonus = attack.bonus.filter(|sides| (2..=100).contains(sides)).map(|sides| sides as u32);
    let edge = Edge { stance: &attack.stance, bonus, boosted: attack.boosted };
    let mut strikes = Vec::new();
    for id in &attack.attackers {
        let sheet = scene.sheet(id)?;
        // The bonus die is the attack's, not each attacker's.
        let edge = Edge { bonus: bonus.filter(|_| strikes.is_empty()), ..edge };
        let strike = match attack.weapon {
            Weapon::Best => Strike::best(sheet, edge, ctx.rules),
            Weapon::Ask => {
                let mut ready = Strike::ready(sheet, edge, ctx.rules);
                let lines = ready.iter().map(|strike| strike.item.prose().to_owned()).collect();
                ready.swap_remove(
                    ctx.choose_from(&format!("{} attacks with what?", sheet.name), lines)?,
                )
            }
            Weapon::At(place) => Strike::new(sheet, place, edge, ctx.rules),
        };
        if let Some(state) = strike.hindrance() {
            return refuse(&format!("{} is marked {state}.", strike.item.name()));
        }
        strikes.push(strike);
    }
    Ok(strikes)
}

/// What adds its venom to a strike: the weapon itself, an applied poison, or arrows for a bow.
fn venoms<'a>(sheet: &'a Sheet, strike: &Strike, rules: Rulebook) -> Vec<(usize, &'a Item)> {
    let mut found = sheet.list("");
    found.retain(|&(place, item)| {
        let gear = Gear::of(item, rules);
        let nocked = gear.has(Key::ForBows) && strike.gear.has(Key::Bow);
        gear.venom.is_some()
            && inventory::is_sound(item, rules)
            && (place == strike.place || nocked || marked(item, ACTIVE))
    });
    found
}

/// Rolls for the referee to apply.
fn roll_alone(sheet: &Sheet, strike: &Strike, first: &Throw, ctx: &mut Context) -> Played {
    if strike.fails(first) {
        return Ok(());
    }
    let mut damages = vec![strike.damage(first.kept).to_string()];
    if strike.gear.has(Key::Blast) {
        let options = ["1", "2", "3", "4", "5", "6", "Unclear: roll for it"];
        let caught = match ctx.choose("How many does the Blast catch?", &options)? {
            6 => ctx.roll(&format!("d{}", strike.gear.dice.first().unwrap_or(&4)), "targets")?,
            place => place as i64 + 1,
        };
        for _ in 1..caught {
            damages.push(strike.damage(strike.throw(ctx)?.kept).to_string());
        }
    }
    ctx.verdict(Tone::Plain, &format!("{} damage", damages.join(", ")));
    let highest = if strike.dice.len() > 1 && !strike.adds { ", highest die" } else { "" };
    let armour = match strike.blow().pierce {
        0 => "less the target’s Armour".to_owned(),
        ALL_ARMOUR => "ignoring Armour".to_owned(),
        pierce => format!("ignoring {pierce} Armour"),
    };
    ctx.say(&format!("{}{highest}, {armour}.", strike.label()));
    for (place, item) in venoms(sheet, strike, ctx.rules) {
        ctx.offer(&format!("Critical Damage: {}", item.name()), Odd::Venom { place }.by(sheet));
    }
    Ok(())
}

/// Applies the highest of the rolls aimed at one target, and gives what got through.
fn land(
    game: &Hack,
    scene: &mut Scene,
    id: &str,
    rolls: &[(&Strike, i64)],
    ctx: &mut Context,
) -> Played<(Fate, i64)> {
    let target = scene.sheet(id)?;
    let armour = game.wards(target, ctx.rules);
    let rank = |(strike, kept): &&(&Strike, i64)| {
        (kept + strike.gear.plus, -armour.against(&strike.blow()))
    };
    let Some(&(strike, kept)) = rolls.iter().rev().max_by_key(rank) else {
        return Ok((Fate::Standing, 0));
    };
    let (gear, damage, blow) = (&strike.gear, strike.damage(kept), strike.blow());
    if rolls.len() > 1 {
        ctx.say(&format!(
            "Highest: {} with {}.",
            scene.sheet(&strike.who)?.name,
            strike.item.name()
        ));
    }
    let is_prey = |item: &Item| item.name().eq_ignore_ascii_case(&gear.prey);
    if !gear.prey.is_empty()
        && !target.items.iter().any(is_prey)
        && !ctx.confirm(&format!("Is {} {}?", target.name, gear.prey))?
    {
        ctx.say(&format!("{} is unharmed.", target.name));
        return Ok((Fate::Standing, 0));
    }
    let stopped = armour.settle(&blow, ctx)?;
    if gear.has(Key::Ranged) && blow.die.map(i64::from) == Some(kept) {
        let rules = ctx.rules;
        let flares = |item: &&Item| !marked(item, STOWED) && Gear::of(item, rules).flashes();
        for item in target.items.iter().filter(flares) {
            ctx.say(&format!("{} flashes, dazzling everyone near.", item.name()));
        }
    }
    let venoms: Vec<usize> = venoms(scene.sheet(&strike.who)?, strike, ctx.rules)
        .iter()
        .map(|&(place, _)| place)
        .collect();
    let target = scene.sheet_mut(id)?;
    let cause = match gear.wounds.as_ref().filter(|ability| target.scores.has(ability)) {
        _ if gear.has(Key::NonLethal) => Cause::NonLethal,
        Some(ability) => Cause::Against(lasting(ability)),
        None => Cause::Attack,
    };
    let mut fate = harm::hit(game, target, damage, stopped, cause, ctx)?;
    if let (true, Some(sides)) = (gear.has(Key::Lingers), gear.dice.first()) {
        target.set_condition(&format!("{}: d{sides}{EACH_ROUND}", strike.item.name()), true);
    }
    for place in venoms {
        if fate == Fate::Critical
            && let Some(loss) = use_venom(scene.sheet_mut(&strike.who)?, place, ctx)?
            && harm::drain(scene.sheet_mut(id)?, &loss, ctx)? == Fate::Dead
        {
            fate = Fate::Dead;
        }
    }
    Ok((fate, damage - stopped))
}

pub fn use_venom(
    sheet: &mut Sheet,
    place: usize,
    ctx: &mut Context,
) -> Played<Option<super::gear::Loss>> {
    let item = sheet.item_mut(place)?;
    let gear = Gear::of(item, ctx.rules);
    ctx.say(&format!("{} takes effect.", item.name()));
    if gear.has(Key::OneUse) {
        items::spend(item, ctx);
    }
    Ok(gear.venom)
}

/// Damage that comes again as each round ends, until its condition is removed.
pub fn linger(game: &Hack, sheet: &mut Sheet, ctx: &mut Context) -> Played {
    for condition in sheet.conditions.clone() {
        let dice = condition.strip_suffix(EACH_ROUND).and_then(|start| start.rsplit(' ').next());
        if let Some(dice) = dice.filter(|dice| die(dice).is_some() && !harm::is_dead(sheet)) {
            ctx.hand_dice_to(sheet);
            let (damage, armour) =
                (ctx.roll(dice, &condition)?, game.wards(sheet, ctx.rules).always());
            harm::hit(game, sheet, damage, armour, Cause::Attack, ctx)?;
        }
    }
    Ok(())
}
