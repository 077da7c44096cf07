//! The referee's side: attack buttons, morale, reactions and luck.

use super::attack::{self, BONUS, STANCE, drafted_edge};
use super::gear::Key;
use super::harm::{self, is_down, will};
use super::marks::ROUTED;
use super::strike::{ENHANCED, Edge, IMPAIRED, Strike, drop_chance};
use super::words::{DEX, HP, ability};
use super::{Odd, Weapon};
use crate::content::capitalised;
use crate::engine::Hack;
use crate::engine::ruleset::OddRule;
use crate::rules::widget::{button, pairs, primary};
use crate::rules::{
    Action, Context, Kind, Played, Scene, Sheet, Tone, Verb, View, Widget, kit, refuse,
};

const UNLISTED: i64 = 10;

/// Impaired, Enhanced and a bonus die, for the next attack.
pub fn edges(game: &Hack, view: View) -> Widget {
    let bonus = view.draft(BONUS);
    let steps = ["", "d6", "d8", "d10", "d12", "d4"];
    let next = steps.iter().skip_while(|step| **step != bonus).nth(1).unwrap_or(&"");
    let label = if bonus.is_empty() { "Bonus".to_owned() } else { format!("+{bonus}") };
    kit::chips(vec![
        kit::toggle(view, IMPAIRED, STANCE, IMPAIRED).when(game.has(OddRule::Impaired)),
        kit::toggle(view, ENHANCED, STANCE, ENHANCED).when(game.has(OddRule::Impaired)),
        button(&label, Action::draft(BONUS).with(next))
            .spoken(format!("Bonus die {bonus}").trim())
            .pressed(!bonus.is_empty()),
    ])
}

pub fn clash(game: &Hack, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let edge = drafted_edge(view, false);
    let offer = |label: &str, weapon: Weapon, strikes: &[Strike], edge: Edge| {
        let note = match targets {
            [_] if strikes.len() > 1 && !game.has(OddRule::GangingUp) => {
                "each blow counts".to_owned()
            }
            [target] => {
                format!("{} to drop", drop_chance(game, strikes, target, view.rules).percent())
            }
            _ if strikes.iter().any(|strike| strike.gear.has(Key::Blast)) => {
                "Blast hits all".to_owned()
            }
            _ => "one target".to_owned(),
        };
        primary(label, attack::action(attackers, weapon, targets, edge)).note(&note)
    };
    let mut buttons = Vec::new();
    if let [attacker] = attackers {
        for strike in Strike::ready(attacker, edge, view.rules) {
            let (place, boost) = (strike.place, strike.gear.boost.clone());
            let label = format!("{} {}", strike.item.name(), strike.label());
            buttons.push(offer(&label, Weapon::At(place), &[strike], edge));
            if let Some((_, when)) = boost {
                let edge = Edge { boosted: true, ..edge };
                let strike = Strike::new(attacker, place, edge, view.rules);
                let label = format!("{} {}", capitalised(&when), strike.label());
                buttons.push(offer(&label, Weapon::At(place), &[strike], edge));
            }
        }
    } else {
        let mut strikes = Vec::new();
        for attacker in attackers {
            let bonus = edge.bonus.filter(|_| strikes.is_empty());
            strikes.push(Strike::best(attacker, Edge { bonus, ..edge }, view.rules));
        }
        buttons.push(offer("Gang up", Weapon::Best, &strikes, edge));
        buttons
            .push(button("Choose weapons", attack::action(attackers, Weapon::Ask, targets, edge)));
    }
    vec![pairs(buttons), edges(game, view)]
}

/// The referee's usual buttons. A game with a table of reactions brings its own for those.
pub fn rolls(reaction: Option<Widget>, view: View) -> Vec<Widget> {
    vec![
        button("Morale", Odd::Morale.action()),
        reaction.unwrap_or_else(|| button("Reaction", Odd::Reaction.action())),
        button("Surprise", Odd::Surprise.action()),
        button("Luck", Odd::Luck.action()).when(view.rules.table("Luck").is_some()),
    ]
}

pub fn party_rest() -> Widget {
    kit::party_rest("Short Rest", Odd::Rest { full: false })
}

/// `Ghoul` for `Ghoul 3`.
pub fn band(foe: &Sheet) -> &str {
    foe.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim()
}

/// Those of one side who are still in the fight.
fn standing<'a>(game: &Hack, mut side: Vec<&'a Sheet>) -> Vec<&'a Sheet> {
    side.retain(|sheet| !is_down(game, sheet));
    side
}

/// A group tests morale at half its numbers, and a lone foe at 0 HP. A Rival’s people
/// are a group of their own.
pub fn offer_morale(game: &Hack, scene: &Scene, targets: &[&str], ctx: &mut Context) {
    let hurt = |foe: &&Sheet| targets.contains(&foe.id.as_str());
    let shaken = |kind: Kind| {
        let mut foes = scene.all(kind);
        foes.retain(|foe| foe.is_foe());
        let left = foes.iter().filter(|foe| !is_down(game, foe)).count();
        left > 0
            && match foes.as_slice() {
                [lone] => hurt(lone) && lone.scores.get(HP) <= 0,
                _ => {
                    left * 2 <= foes.len() && foes.iter().any(|foe| hurt(foe) && is_down(game, foe))
                }
            }
    };
    if shaken(Kind::Foe) || shaken(Kind::Character) {
        ctx.offer("Test morale", Odd::Morale.action());
    }
}

/// One save for all the foes, on the score of whoever leads them. A Rival’s people rout
/// only when one of them leads.
pub fn morale(game: &Hack, scene: &mut Scene, ctx: &mut Context) -> Played {
    let mut leaders: Vec<&Sheet> = Vec::new();
    for foe in standing(game, scene.foes()) {
        if !leaders.iter().any(|leader| band(leader) == band(foe)) {
            leaders.push(foe);
        }
    }
    ctx.title("Morale", "Running the game");
    let leader = leader(game, "Who leads the foes?", &leaders, ctx)?;
    if harm::save(game, &leader, will(game, &leader), ctx)? {
        ctx.verdict(Tone::Plain, "They hold");
        return Ok(());
    }
    ctx.verdict(Tone::Strong, "They rout");
    for foe in &mut scene.sheets {
        let follows = foe.kind == Kind::Foe || (foe.kind == leader.kind && foe.is_foe());
        if follows && !is_down(game, foe) && !harm::is_immune(foe, will(game, foe), ctx.rules) {
            foe.set_condition(ROUTED, true);
        }
    }
    Ok(())
}

pub fn reaction(game: &Hack, scene: &Scene, ctx: &mut Context) -> Played {
    ctx.title("Reaction", "Running the game");
    let leader = leader(game, "Who speaks for the party?", &standing(game, scene.party()), ctx)?;
    match harm::save(game, &leader, will(game, &leader), ctx)? {
        true => ctx.verdict(Tone::Good, "Favourable"),
        false => ctx.verdict(Tone::Bad, "Unfavourable"),
    }
    Ok(())
}

/// One of these or, if none is on this phone, a stranger with a typed WIL or CHA.
fn leader(game: &Hack, prompt: &str, sheets: &[&Sheet], ctx: &mut Context) -> Played<Sheet> {
    if sheets.is_empty() {
        let mut stranger = Sheet::default();
        let name = ctx.rules.book.section("Character").and_then(|recipe| {
            recipe.fields().into_iter().rev().find_map(|(label, _)| ability(label))
        });
        let name = name.unwrap_or("WIL");
        stranger.scores.set(name, ctx.number(&format!("{prompt} Give their {name}."), UNLISTED)?);
        return Ok(stranger);
    }
    let label = |sheet: &&Sheet| {
        format!("{} ({} {})", sheet.name, will(game, sheet), sheet.scores.get(will(game, sheet)))
    };
    let choice = ctx.choose_from(prompt, sheets.iter().map(label).collect())?;
    Ok(sheets.get(choice).copied().cloned().unwrap_or_default())
}

pub fn surprise(game: &Hack, scene: &Scene, ctx: &mut Context) -> Played {
    let party = standing(game, scene.party());
    if party.is_empty() {
        return refuse("No character is here to be surprised. Each player rolls a DEX save.");
    }
    let mut caught = 0;
    for sheet in party {
        ctx.say(&format!("{}:", sheet.name));
        caught += i64::from(!harm::save(game, sheet, DEX, ctx)?);
    }
    ctx.title("Surprise", "Running the game");
    ctx.verdict(if caught > 0 { Tone::Bad } else { Tone::Good }, &format!("{caught} surprised"));
    Ok(())
}

pub fn luck(ctx: &mut Context) -> Played {
    let result = crate::content::plain(&ctx.table("Luck")?);
    let (verdict, meaning) = result.split_once(". ").unwrap_or(("", &result));
    ctx.title("Luck", "Luck");
    ctx.verdict(Tone::Plain, verdict);
    ctx.say(meaning);
    Ok(())
}
