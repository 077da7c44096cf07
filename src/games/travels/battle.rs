//! Ship against ship: mast dice, spending successes, consequences and boarding.

use super::ship::{CREW, MASTS, MOST_MASTS, mast_word, standing};
use super::verbs::Play;
use super::voyage;
use crate::rules::widget::{
    button, fold, hint, pairs, primary, quiet, section, stack, tiles, toned, warning,
};
use crate::rules::{
    Context, Fraction, Played, Rulebook, Sheet, Tone, Verb, View, Widget, kit, odds, refuse,
};

pub const ENEMY: &str = "Enemy";
pub const ENEMY_MASTS: &str = "Enemy masts";
const ENEMY_CREW: &str = "Enemy crew";
const SUCCESSES: &str = "Successes";
const STAGE: &str = "Sea fight";
const BANK: &str = "bank-successes";

const MANOEUVRING: &str = "Manoeuvring";
const CONSEQUENCE: &str = "Choose a consequence";
const BOARDING: &str = "Boarding the enemy";
pub const BOARDED: &str = "Repelling boarders";

/// A way to spend successes, and its price.
#[derive(Clone, Copy, PartialEq)]
pub enum Spend {
    Fell = 1,
    Board = 2,
    Flee = 3,
}

pub fn is_on(ship: &Sheet) -> bool {
    !ship.fact(STAGE).is_empty()
}

pub fn begin(ship: &mut Sheet, enemy: &str, masts: i64, crew: i64) {
    ship.set_fact(ENEMY, enemy);
    ship.set_fact(STAGE, MANOEUVRING);
    ship.scores.fill(ENEMY_MASTS, masts);
    ship.scores.set(ENEMY_CREW, crew);
    ship.scores.set(SUCCESSES, 0);
}

pub fn finish(ship: &mut Sheet, tone: Tone, how: &str, ctx: &mut Context) {
    ctx.verdict(tone, how);
    let line = format!("{}: {}.", ship.fact(ENEMY), how.to_ascii_lowercase());
    voyage::note(ship, &line, ctx);
    for label in [ENEMY, STAGE] {
        ship.remove_fact(label);
    }
    for name in [ENEMY_MASTS, ENEMY_CREW, SUCCESSES] {
        ship.scores.remove(name);
    }
    voyage::remind(ship, ctx);
}

pub fn engage(ship: &mut Sheet, masts: i64, ctx: &mut Context) -> Played {
    ctx.title(&ship.name, "Ship combat");
    begin(ship, "Enemy ship", masts.clamp(1, MOST_MASTS), ctx.roll("d6+7", ENEMY_CREW)?);
    ctx.verdict(Tone::Plain, "Sail ho!");
    Ok(())
}

pub fn spend(ship: &mut Sheet, on: Spend, ctx: &mut Context) -> Played {
    let (price, held) = (cost(ship, on), ship.scores.get(SUCCESSES));
    if held < price {
        return refuse(&format!("That takes {}, and you have {held}.", successes(price)));
    }
    if price > 0 {
        ctx.shift(ship, SUCCESSES, -price);
    }
    match on {
        Spend::Fell => ctx.shift(ship, ENEMY_MASTS, -1),
        Spend::Board => stage(ship, BOARDING, ctx),
        Spend::Flee => finish(ship, Tone::Good, "Left astern", ctx),
    }
    Ok(())
}

pub fn lose(ship: &mut Sheet, score: &str, ctx: &mut Context) {
    ship.set_fact(STAGE, MANOEUVRING);
    ctx.shift(ship, score, -1);
}

pub fn crew_test(ship: &mut Sheet, ctx: &mut Context) -> Played {
    let result = voyage::test("d20", CREW, ship.scores.get(CREW), ctx)?;
    boarding(ship, result < 2, result == 0, [0, 1, 1, 2][result], ctx);
    Ok(())
}

pub fn by_characters(ship: &mut Sheet, passed: i64, failed: i64, ctx: &mut Context) -> Played {
    if passed < 0 || failed < 0 || passed + failed == 0 {
        return refuse("Count the characters who succeeded and those who failed first.");
    }
    ctx.say(&format!("{passed} of {} succeeded.", passed + failed));
    boarding(ship, passed >= failed, false, failed, ctx);
    ctx.set_draft("passed", "");
    ctx.set_draft("failed", "");
    Ok(())
}

pub fn stage(ship: &mut Sheet, stage: &str, ctx: &mut Context) {
    ship.set_fact(STAGE, stage);
    ctx.verdict(Tone::Plain, stage);
}

/// An enemy without masts may be boarded or left for nothing.
fn cost(ship: &Sheet, on: Spend) -> i64 {
    if ship.scores.get(ENEMY_MASTS) > 0 { on as i64 } else { 0 }
}

fn successes(count: i64) -> String {
    format!("{count} success{}", if count == 1 { "" } else { "es" })
}

fn mast_dice(ship: &Sheet, ctx: &mut Context) -> Played<i64> {
    match standing(ship) {
        0 => Ok(0),
        masts => ctx.roll(&format!("{masts}d20<{}", ship.scores.get(CREW).clamp(1, 21)), CREW),
    }
}

pub fn round(ship: &mut Sheet, ctx: &mut Context) -> Played {
    let rolled = mast_dice(ship, ctx)?;
    let banked = if ctx.rules.on(BANK) { ship.scores.get(SUCCESSES) } else { 0 };
    ship.scores.set(SUCCESSES, banked + rolled);
    ship.set_fact(STAGE, if rolled == 0 { CONSEQUENCE } else { MANOEUVRING });
    ctx.verdict(if rolled == 0 { Tone::Bad } else { Tone::Good }, &successes(rolled));
    Ok(())
}

fn boarding(ship: &mut Sheet, won: bool, swiftly: bool, losses: i64, ctx: &mut Context) {
    ctx.title(&ship.name, "Boarding");
    ctx.shift(ship, CREW, -losses);
    let defending = ship.fact(STAGE) == BOARDED;
    ship.set_fact(STAGE, MANOEUVRING);
    match (won, defending) {
        (true, true) if !swiftly => ctx.verdict(Tone::Good, "Boarders repelled"),
        (true, _) => finish(ship, Tone::Good, "Enemy captured", ctx),
        (false, false) => ctx.verdict(Tone::Bad, "Thrown back"),
        (false, true) => {
            voyage::end(ship, voyage::TAKEN);
            finish(ship, Tone::Bad, "Your ship is taken", ctx);
        }
    }
}

/// The chance of each number of successes in one round.
pub fn round_odds(ship: &Sheet, rules: Rulebook) -> Vec<(&'static str, Fraction)> {
    const COUNTS: [&str; 4] = ["No successes", "1 success", "2 successes", "3 successes"];
    let named = |(count, chance)| Some((*COUNTS.get(count as usize)?, chance));
    odds(rules, &|ctx| mast_dice(ship, ctx))
        .unwrap_or_default()
        .into_iter()
        .filter_map(named)
        .collect()
}

pub fn panel(ship: &Sheet, view: View) -> Widget {
    let chances = fold("Odds for a round", vec![voyage::bars(&round_odds(ship, view.rules))]);
    let (rule, choices) = match ship.fact(STAGE) {
        "" => {
            let enemy = |masts| {
                let action = Play::Engage { masts }.by(ship);
                button(&kit::count(masts, "mast"), action).note("Enemy ship")
            };
            let enemies = tiles((1..=MOST_MASTS).map(enemy).collect());
            return fold("Start a sea fight", vec![enemies, chances]);
        }
        CONSEQUENCE => ("Ship combat", consequences(ship)),
        BOARDING | BOARDED => ("Boarding", boarders(ship, view)),
        _ => ("Ship combat", manoeuvres(ship, view)),
    };
    let body = vec![
        toned(Tone::Strong, ship.fact(STAGE)).when(ship.fact(STAGE) != MANOEUVRING),
        stack(choices),
        pairs(vec![kit::track(ship, ENEMY_MASTS), kit::track(ship, ENEMY_CREW)]),
        chances,
        quiet("End the sea fight", Play::BreakOff.by(ship)),
    ];
    section(&format!("Sea fight: {}", ship.fact(ENEMY)), rule, body)
}

fn manoeuvres(ship: &Sheet, view: View) -> Vec<Widget> {
    let (held, masts) = (ship.scores.get(SUCCESSES), standing(ship));
    let afloat = ship.scores.get(ENEMY_MASTS) > 0;
    let spend = |label, on: Spend, verb: Play| {
        let price = cost(ship, on);
        let note = if price == 0 { "Free".to_owned() } else { successes(price) };
        button(label, verb.by(ship))
            .note(&note)
            .when(price <= held && (afloat || on != Spend::Fell))
    };
    let limit = match masts {
        0 => "With nothing to roll, every round costs a consequence.",
        _ if view.rules.on(BANK) => "",
        1 => "With one die you can never board or get away until the enemy has no masts.",
        2 => "With two dice you can never get away until the enemy has no masts.",
        _ => "",
    };
    let dice = format!("{masts}d20 under crew {}", ship.scores.get(CREW));
    vec![
        toned(Tone::Strong, &format!("{} to spend", successes(held))).when(held > 0 && afloat),
        tiles(vec![
            spend("Fell a mast", Spend::Fell, Play::Fell),
            spend("Board", Spend::Board, Play::Board),
            spend("Get away", Spend::Flee, Play::Flee),
        ]),
        primary("Roll a round", Play::Round.by(ship)).note(&dice).when(afloat),
        warning(limit).when(afloat),
    ]
}

fn consequences(ship: &Sheet) -> Vec<Widget> {
    let lose =
        |label: &str, score: &str| button(label, Play::Lose { score: score.into() }.by(ship));
    let word = mast_word(ship);
    let mast = format!("Lose 1 {}", word.strip_suffix('s').unwrap_or(word));
    vec![tiles(vec![
        lose(&mast, MASTS).when(standing(ship) > 0),
        lose("Lose 1 crew", CREW).when(ship.scores.get(CREW) > 0),
        button("Be boarded", Play::Boarded.by(ship)),
    ])]
}

fn boarders(ship: &Sheet, view: View) -> Vec<Widget> {
    let passed = view.number("passed", 0);
    // With no campaign, nothing says who is aboard, and the players count for themselves.
    let mut aboard = view.scene.party();
    aboard.retain(|hero| !ship.campaign.is_empty() && hero.campaign == ship.campaign);
    let failed = (aboard.len() as i64 - passed).max(0);
    let by_characters = Play::Characters { passed, failed: view.number("failed", failed) }.by(ship);
    let under = format!("d20 under {}", ship.scores.get(CREW));
    vec![
        primary("Crew test", Play::CrewTest.by(ship)).note(&under),
        hint("Or each character tries something by their own game's rules. Half must succeed."),
        pairs(vec![
            kit::dial(view, "Succeeded", "passed", 0),
            kit::dial(view, "Failed", "failed", failed),
        ]),
        button("Settle it by characters", by_characters),
    ]
}
