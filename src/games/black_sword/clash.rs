//! The buttons of a fight, with their chances, and the referee's own.

use super::roll::{ADVANTAGE, CALL, DISADVANTAGE, DOOM, Purpose, REPEAT, Stance, Test};
use super::strike::twists;
use super::verbs::{Attack, Defence, Play, UNARMED, Weapon};
use super::{TOP_LEVEL, combat, gear, wounds};
use crate::mechanics::aim::ids;
use crate::rules::text::joined;
use crate::rules::widget::{button, fold, group, pairs, primary, section, select, tiles};
use crate::rules::{
    Action, Context, Given, Kind, Layout, Look, Played, Referee, Scene, Sheet, Tone, Verb, View,
    Widget, chance, chances, kit,
};

const PLAIN: &str = "Plain";

/// The chance of passing a test as the buttons now stand.
pub fn chance_of(
    hero: &Sheet,
    ability: &str,
    purpose: Purpose,
    stance: &Stance,
    view: View,
) -> String {
    let rule = |ctx: &mut Context| Test::new(ability, purpose).roll(&mut hero.clone(), stance, ctx);
    kit::percent(chance(view.rules, &|ctx| Ok(rule(ctx)?.passed())))
}

pub fn stance(hero: &Sheet, view: View) -> Widget {
    let doom = hero.scores.get(DOOM) > 0;
    kit::chips(vec![
        kit::toggle(view, ADVANTAGE, "edge", ADVANTAGE),
        kit::toggle(view, DISADVANTAGE, "edge", DISADVANTAGE),
        kit::toggle(view, CALL, CALL, CALL).when(doom),
        kit::toggle(view, REPEAT, REPEAT, REPEAT).when(doom),
    ])
}

/// A kind of attack chosen for someone else does not carry over to one who lacks it.
pub fn chosen_twist(hero: &Sheet, view: View) -> &'static str {
    let mut twists = twists(hero, view.rules).into_iter();
    twists.find(|&twist| twist == view.draft("twist")).unwrap_or(PLAIN)
}

pub fn twist(hero: &Sheet, view: View) -> Widget {
    let twists = [vec![PLAIN], twists(hero, view.rules)].concat();
    select("Kind of attack", &twists, chosen_twist(hero, view), Action::draft("twist"))
}

pub fn defences(foes: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let Some(&first) = targets.first() else {
        return Vec::new();
    };
    let defence = |(label, ability): (&str, &str)| {
        let stance = Stance::drafted(first, "", view);
        let defence =
            Defence { stance, ability: ability.into(), foes: ids(foes), targets: ids(targets) };
        let note = match foes {
            [] => chance_of(first, ability, Purpose::Defence, &defence.stance, view),
            [foe] => prospects("safe", [foe, first], &defence.stance, view, &|scene, ctx| {
                combat::defend(scene, &defence, ctx)
            }),
            _ => String::new(),
        };
        button(label, Play::Defend { defence }.by(first))
            .look(if foes.is_empty() { Look::Plain } else { Look::Primary })
            .note(&joined(vec![ability.to_owned(), note], ", "))
    };
    [("Parry", "STR"), ("Dodge", "DEX")].map(defence).into()
}

/// The chances that one blow goes the player's way, which `word` names, and that it drops its
/// target. Chains of dice are too many to try on every tap.
fn prospects(
    word: &str,
    [attacker, target]: [&Sheet; 2],
    stance: &Stance,
    view: View,
    blow: &dyn Fn(&mut Scene, &mut Context) -> Played,
) -> String {
    if twists(attacker, view.rules).iter().chain(&[CALL, REPEAT]).any(|twist| stance.has(twist)) {
        return String::new();
    }
    let rule = |ctx: &mut Context| {
        let mut scene = view.scene.only(&[attacker, target]);
        blow(&mut scene, ctx)?;
        Ok([ctx.entry.tone == Tone::Good, wounds::is_down(scene.sheet(&target.id)?)])
    };
    match chances(view.rules, &rule) {
        None => String::new(),
        Some([good, drop]) if drop.ways == 0 => format!("{word} {}", good.percent()),
        Some([good, drop]) => format!("{word} {}, drop {}", good.percent(), drop.percent()),
    }
}

pub fn draw(attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let (heroes, foes): (Vec<&Sheet>, Vec<&Sheet>) =
        attackers.iter().partition(|sheet| sheet.kind != Kind::Foe);
    let (Some(&target), Some(&hero)) = (targets.first(), heroes.first().or(targets.first())) else {
        return Vec::new();
    };
    let alone = heroes.len() == 1;
    let attack = |label: &str, weapon| {
        let stance =
            Stance::drafted(hero, if alone { chosen_twist(hero, view) } else { PLAIN }, view);
        let attack = Attack { stance, weapon, attackers: ids(&heroes), targets: ids(targets) };
        let blow = |scene: &mut Scene, ctx: &mut Context| combat::attack(scene, &attack, ctx);
        let note = alone.then(|| prospects("hit", [hero, target], &attack.stance, view, &blow));
        primary(label, Play::Attack { attack }.by(hero)).note(&note.unwrap_or_default())
    };
    let mut moves = if foes.is_empty() { Vec::new() } else { defences(&foes, targets, view) };
    if alone {
        for (place, item) in gear::weapons(hero, view.rules) {
            moves.push(attack(item.name(), Weapon::At(place)));
        }
        moves.push(attack("Unarmed", Weapon::At(UNARMED)));
    } else if !heroes.is_empty() {
        moves.push(attack("All attack", Weapon::Usual));
    }
    let more = vec![stance(hero, view), twist(hero, view).when(alone)];
    vec![pairs(moves), fold("Advantage and more", more)]
}

/// The referee's rolls, the party's rests, and a key for a foe of each level.
pub fn referee() -> Widget {
    let foe = |level: i64| {
        let add = Referee::AddFoes { number: 1, text: Given::now(format!("Foe: Level {level}")) };
        button(&level.to_string(), add.action()).spoken(&format!("Add a foe of Level {level}"))
    };
    let initiative = Play::Initiative { stance: Stance::default() }.action();
    let body = vec![
        tiles(vec![button("Initiative", initiative), button("Morale", Play::Morale.action())]),
        pairs(vec![
            kit::party_rest("Short rest", Play::ShortRest),
            kit::party_rest("Long rest", Play::LongRest),
        ]),
        fold("Add a foe by Level", vec![group(Layout::Keys, (1..=TOP_LEVEL).map(foe).collect())]),
    ];
    section("Referee’s rolls", "", body)
}
