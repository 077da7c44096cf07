//! Psychic powers, under either rule that a book's `## Psychic powers` can name:
//! `- Cost: agreed` or `- Cost: all HP`.

use super::Odd;
use super::gear::Gear;
use super::harm::{self, Cause, Fate, save_target, will};
use super::items;
use super::marks::{PERILS, POWERS};
use super::words::HP;
use crate::content::reader::split_effects;
use crate::content::{among, plain};
use crate::engine::Hack;
use crate::engine::recipe::{self, Makes};
use crate::mechanics::effects::{self, Cast};
use crate::rules::widget::{self, button, fold, group, hint, pairs, primary, stack, warning};
use crate::rules::{
    Action, Context, Fraction, Item, Kind, Layout, Played, Rulebook, Scene, Sheet, Tone, Verb,
    View, Widget, kit, refuse,
};

const RULE: &str = "Psychic powers";
const DISCIPLINE: &str = "Discipline";
/// The sides of the next die that a power costs at 0 HP, once past the first.
pub const WARP_DIE: &str = "Warp die";
const COSTS: [i64; 5] = [4, 6, 8, 10, 12];

fn exhausts(rules: Rulebook) -> bool {
    rules.field(RULE, "Cost").split(' ').any(|word| among(word, "all"))
}

fn warp_die(sheet: &Sheet) -> i64 {
    sheet.scores.get(WARP_DIE).clamp(4, 12)
}

/// The chance that a die rolls over `limit`.
fn over(sides: i64, limit: i64) -> String {
    Fraction::new((sides - limit).clamp(0, sides) as u64, sides as u64).percent()
}

pub fn section(game: &Hack, sheet: &Sheet, view: View) -> Widget {
    let known = sheet.list(POWERS);
    let learn = button("Learn a power", Odd::Learn.by(sheet));
    if known.is_empty() {
        let offered = sheet.kind == Kind::Character && !view.rules.field(RULE, "Cost").is_empty();
        return fold(RULE, vec![learn, kit::rule(RULE)]).when(offered);
    }
    let (terms, cost) = if exhausts(view.rules) {
        exhausting_terms(game, sheet)
    } else {
        agreed_terms(game, sheet, view)
    };
    let mut rows = Vec::new();
    for (place, power) in known {
        let action =
            Odd::Power { place, cost: cost.clone(), reckless: view.is_on("reckless") }.by(sheet);
        let cast = primary("Use", action).note(&cost).spoken(&format!("Use {}", power.name()));
        rows.push(match Gear::of(power, view.rules).is_weapon() {
            true => items::row(game, sheet, place, power, view),
            false => kit::item(sheet, place, power).and(cast),
        });
    }
    widget::section(RULE, RULE, vec![stack(terms), stack(rows), learn])
}

/// What the next power will cost: in full, and in a word.
fn exhausting_terms(game: &Hack, sheet: &Sheet) -> (Vec<Widget>, String) {
    let (hp, ability, sides) = (sheet.scores.get(HP), will(game, sheet), warp_die(sheet));
    if hp > 0 {
        return (vec![hint(&format!("The next power takes all {hp} HP."))], "all HP".to_owned());
    }
    let perils = over(sides, sheet.scores.get(ability) - 1);
    let terms =
        format!("With no HP, the next power costs d{sides} {ability}. Chance of Perils: {perils}.");
    (vec![warning(&terms)], format!("d{sides} {ability}"))
}

fn agreed_terms(game: &Hack, sheet: &Sheet, view: View) -> (Vec<Widget>, String) {
    let (agreed, hp) = (view.number("cost", 6), sheet.scores.get(HP));
    let lowered =
        |sides: i64| (sides - if view.draft("drawback").is_empty() { 0 } else { 2 }).clamp(4, 12);
    let key = |sides: i64| {
        let choose = button(&format!("d{sides}"), Action::draft("cost").with(sides));
        choose.note(&over(lowered(sides), hp)).pressed(sides == agreed)
    };
    let reached = if view.rules.on("excess-wil") { will(game, sheet) } else { "STR" };
    let catastrophe = over(20, save_target(sheet.scores.get(will(game, sheet))));
    let terms = vec![
        hint(&format!("Agree a cost. Under each die is the chance that it reaches {reached}.")),
        group(Layout::Keys, COSTS.map(key).into()),
        pairs(vec![
            kit::toggle(view, "Drawback", "drawback", "on").note("one die lower"),
            kit::toggle(view, "Reckless", "reckless", "on")
                .note(&format!("{catastrophe} catastrophe")),
        ]),
    ];
    (terms, format!("d{}", lowered(agreed)))
}

pub fn use_power(
    game: &Hack,
    scene: &mut Scene,
    who: &str,
    place: usize,
    cost: &str,
    reckless: bool,
    ctx: &mut Context,
) -> Played {
    let sheet = scene.sheet_mut(who)?;
    let power = sheet.item(place)?.clone();
    ctx.title_for(sheet, power.name(), RULE);
    ctx.verdict(Tone::Good, "It works");
    pay(game, sheet, Some(cost), ctx)?;
    if reckless && !harm::save(game, sheet, will(game, sheet), ctx)? {
        ctx.verdict(Tone::Bad, "Catastrophe");
        ctx.say("The referee chooses what the Warp does.");
    }
    ctx.set_draft("drawback", "");
    ctx.set_draft("reckless", "");
    let (tone, verdict) = (ctx.entry.tone, ctx.entry.verdict.clone());
    let cast = Cast { by: who, name: power.name(), item: Some(place), ..Cast::default() };
    effects::apply(game, scene, &Gear::of(&power, ctx.rules).effects, &cast, ctx)?;
    // What it did to the psyker is the graver news.
    if tone == Tone::Bad {
        ctx.verdict(tone, &verdict);
    }
    Ok(())
}

/// Pays for one power. Where costs are agreed and none is given, it asks.
pub fn pay(game: &Hack, sheet: &mut Sheet, cost: Option<&str>, ctx: &mut Context) -> Played {
    ctx.hand_dice_to(sheet);
    if exhausts(ctx.rules) {
        return exhaust(game, sheet, ctx);
    }
    let dice = match cost {
        Some(dice) => dice.to_owned(),
        None => {
            let step = ctx.choose_from(
                "What does the power cost?",
                COSTS.map(|sides| format!("d{sides}")).into(),
            )?;
            format!("d{}", 4 + 2 * step)
        }
    };
    let (cost, hp) = (ctx.roll(&dice, "cost")?, sheet.scores.get(HP).max(0));
    if cost > hp && ctx.rules.on("excess-wil") {
        let (ability, lost) = (will(game, sheet).to_owned(), sheet.scores.shift(HP, -cost));
        ctx.say(&format!("It costs {cost}: {lost}, {}.", sheet.scores.shift(&ability, hp - cost)));
        return Ok(());
    }
    let fate = harm::wound(game, sheet, cost, Cause::Strain, &format!("It costs {cost}"), ctx)?;
    if fate != Fate::Standing {
        fate.announce(cost, Tone::Bad, ctx);
    }
    Ok(())
}

fn exhaust(game: &Hack, sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let (hp, ability, sides) = (sheet.scores.get(HP), will(game, sheet), warp_die(sheet));
    if hp > 0 {
        ctx.say(&format!("The power takes all HP: {}.", sheet.scores.shift(HP, -hp)));
        return Ok(());
    }
    let cost = ctx.roll(&format!("d{sides}"), "cost")?;
    ctx.say(&format!("With no HP it costs {cost}: {}.", sheet.scores.shift(ability, -cost)));
    sheet.scores.set(WARP_DIE, (sides + 2).min(12));
    if sheet.scores.get(ability) <= 0 {
        sheet.set_condition(PERILS, true);
        ctx.verdict(Tone::Bad, PERILS);
        ctx.say(&format!("{PERILS}: the referee says what comes through."));
    }
    Ok(())
}

/// The rising die starts again once HP is back.
pub fn settle(sheet: &mut Sheet) {
    if sheet.scores.get(HP) > 0 {
        sheet.scores.remove(WARP_DIE);
    }
}

/// Adds the book's power for a Discipline, or one in the player's own words.
pub fn learn(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let table = ctx.rules.table(DISCIPLINE);
    let mut disciplines: Vec<String> =
        table.iter().flat_map(|table| &table.rows).map(|row| plain(&row.text)).collect();
    disciplines.retain(|name| !name.eq_ignore_ascii_case("reroll"));
    let options = disciplines.iter().cloned().chain(["Another".to_owned()]).collect();
    let discipline = match disciplines.get(ctx.choose_from("Which Discipline?", options)?) {
        Some(name) => name.clone(),
        None => ctx.text("Name the Discipline", "")?,
    };
    let steps = recipe::steps(ctx.rules, &discipline);
    let is_new = |line: &&str| !sheet.items.iter().any(|item| item.line == *line);
    let taught = steps.iter().find(|step| step.makes == Makes::Items(POWERS));
    let taught = taught.map(|step| step.value.as_str()).filter(is_new).unwrap_or_default();
    let words = ctx.text("The power, in a few evocative words", taught)?;
    if words.is_empty() {
        return refuse("A power needs a name.");
    }
    let (prose, _) = split_effects(&words);
    let line = match prose.split_once('(') {
        _ if prose.contains(&discipline) => prose.to_owned(),
        Some((name, rest)) => format!("{name}({discipline}, {rest}"),
        None => format!("{prose} ({discipline})"),
    };
    let power = Item::new(&(line + words.strip_prefix(prose).unwrap_or_default())).listed(POWERS);
    ctx.say(&format!("Learned {}.", power.prose()));
    sheet.items.push(power);
    Ok(())
}
