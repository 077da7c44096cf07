//! Monsters, from a stat line as books print it or as a referee jots it down.

use super::class::ATTACK;
use super::gear::{self, INSTEAD};
use super::lookup::{nth, number};
use super::{ID, SAVES};
use crate::content::capitalised;
use crate::content::reader::{Amount, Stat, StatLine};
use crate::rules::foes::{self, add_foes};
use crate::rules::{Context, Game, Item, Kind, Played, Scene, Sheet, refuse, whole_number};

const TABLE: &str = "Monsters by Hit Dice";
pub const TYPES: [&str; 4] = ["other", "human", "humanoid", "undead"];
/// The first four are kept as they were written.
pub const LABELS: [&str; 14] = [
    "Move",
    "Alignment",
    "Number",
    "Treasure",
    "HD",
    "HP",
    "AC",
    "THAC0",
    ATTACK,
    "Attacks",
    "Damage",
    "Save",
    "Morale",
    "XP",
];

pub fn make(game: &dyn Game, text: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut line = foes::stat_line(game, text, ctx)?;
    // Hit Dice at the very start need no label.
    if line.get("HD").is_none()
        && line.parts.first().is_some_and(|part| {
            part.line.starts_with(|first: char| first.is_numeric()) && !part.line.contains(' ')
        })
    {
        line = foes::stat_line(game, &format!("HD {text}"), ctx)?;
    }
    if let (None, Some(hp @ 1..)) = (line.get("HD"), line.number("HP")) {
        // A Hit Die gives 4½ hit points.
        let dice = ctx.assume("HD", ((2 * hp + 4) / 9).min(100));
        line.stats.push(Stat {
            label: "HD".to_owned(),
            amount: Some(Amount::number(dice)),
            ..Stat::default()
        });
    }
    let Some((hit_dice, dice)) = line.get("HD").and_then(|stat| Some((stat, count_of(stat)?)))
    else {
        return refuse("Give Hit Dice, from ½ to 100: “HD 2+1, AC 6, sword d8, ML 8”.");
    };
    let (rules, bonus, specials) = (ctx.rules, hit_dice.bonus, hit_dice.stars);
    let own_dice = hit_dice.amount.as_ref().filter(|amount| amount.has_dice());
    let rank = if dice == 1 && bonus < 0 { 0 } else { dice };
    let worth = rules.cell(TABLE, rank, if bonus > 0 { "XP+" } else { "XP" });
    let worth =
        nth(worth, 0) + specials * nth(worth, 1) + (1 + specials) * 250 * (dice - 21).max(0);
    let by_thac0 = first_of(&line, "THAC0", ctx).map(|thac0| 19 - thac0);
    let attack = by_thac0.or(first_of(&line, ATTACK, ctx));
    let ac = match first_of(&line, "AC", ctx) {
        Some(written @ 10..) => {
            ctx.assume("AC", format_args!("{written} is ascending"));
            gear::descending(written)
        }
        written => written.unwrap_or_else(|| ctx.assume("AC", 7)),
    };
    let hp = match (ctx.roll_stat(&line, "HP")?, own_dice) {
        (Some(hp), _) => hp,
        (_, Some(own)) => ctx.roll(&own.to_string(), "HP")?,
        _ if dice == 0 => ctx.roll("d4", "HP")? + bonus,
        _ => ctx.roll(&format!("{dice}d8"), "HP")? + bonus,
    };
    let mut foe = Sheet::new(ID, Kind::Foe);
    foe.scores.fill("HP", hp.max(1));
    for (name, value) in [
        ("HD", dice),
        ("HD bonus", bonus),
        ("Specials", specials),
        ("AC", ac),
        (
            ATTACK,
            attack.unwrap_or(number(rules.cell(TABLE, dice + i64::from(bonus > 0), "Attack"))),
        ),
        ("Morale", first_of(&line, "Morale", ctx).unwrap_or_else(|| ctx.assume("Morale", 8))),
        ("XP", first_of(&line, "XP", ctx).unwrap_or(worth)),
    ] {
        foe.scores.set(name, value);
    }
    set_saves(&mut foe, line.get("Save"), rank, ctx);
    place_the_rest(&mut foe, &line, ctx);
    Ok(foe)
}

/// `HD 2d8` is two dice, and `HD d4` less than one.
fn count_of(hit_dice: &Stat) -> Option<i64> {
    let amount = hit_dice.amount.as_ref()?;
    let count = amount
        .dice
        .first()
        .map_or(amount.plus, |&(count, sides)| if (count, sides) < (1, 6) { 0 } else { count });
    Some(count).filter(|count| (0..=100).contains(count))
}

/// A label's number, or the low end of its range. Books also give words: `N/A`, `by HD`.
fn first_of(line: &StatLine, label: &str, ctx: &mut Context) -> Option<i64> {
    let stat = line.get(label)?;
    match stat.amount.as_ref().and_then(|amount| amount.range) {
        Some((low, _)) => Some(ctx.assume(label, low)),
        None => stat.number().or_else(|| {
            ctx.leave_unread(&format!("{label} {}", stat.text));
            None
        }),
    }
}

/// From `D12 W13 P14 B15 S16`, or as a fighter of some level, or else by Hit Dice.
fn set_saves(foe: &mut Sheet, saves: Option<&Stat>, rank: i64, ctx: &Context) {
    let lettered =
        saves.map(Stat::lettered).filter(|own| own.len() >= SAVES.len()).unwrap_or_default();
    let is_normal = |stat: &Stat| {
        ["nh", "nm", "normal man", "normal human"].contains(&stat.text.to_lowercase().as_str())
    };
    let level = saves
        .filter(|_| lettered.is_empty())
        .and_then(|stat| is_normal(stat).then_some(0).or(stat.any_number()));
    for (place, name) in SAVES.into_iter().enumerate() {
        let own = lettered.iter().find(|(letter, _)| name.starts_with(letter.as_str()));
        foe.scores.set(
            name,
            own.map_or(
                nth(ctx.rules.cell(TABLE, level.unwrap_or(rank), "Saves"), place),
                |(_, target)| *target,
            ),
        );
    }
}

/// Attacks become items, and everything else facts.
fn place_the_rest(foe: &mut Sheet, line: &StatLine, ctx: &mut Context) {
    for stat in line.stats.iter().filter(|stat| LABELS[..4].contains(&stat.label.as_str())) {
        foe.set_fact(&stat.label, &stat.text);
    }
    let mut remarks = Vec::new();
    for part in &line.parts {
        let (word, mut item) = (part.line.to_lowercase(), Item::new(&capitalised(&part.line)));
        let flat = whole_number(&item.detail()).filter(|_| !part.is_attack);
        if let Some(damage) = flat {
            item.line = format!("{} ({damage} damage)", item.name());
        }
        let reading = ctx.rules.read(&item);
        let (gear, named) =
            (&reading.value, item.detail().is_empty() && reading.assumed.is_empty());
        // `gaze (petrification)` is an attack for want of any other.
        let touches = !item.detail().is_empty()
            && line.parts.iter().all(|part| !part.is_attack)
            && item.name().split(' ').count() < 3;
        if TYPES.contains(&word.as_str()) || word == "demihuman" {
            foe.set_fact("Type", word.trim_start_matches("demi"));
        } else if word == "martial" {
            foe.set_fact("Martial", "on");
        } else if part.is_attack
            || flat.is_some()
            || touches
            || named && gear.entry.is_some() && gear.damage().is_some()
        {
            if named || gear.damage().is_none() {
                let dice = gear.damage().map_or("no damage".to_owned(), ToString::to_string);
                ctx.assume(item.name(), format!("does {dice}"));
            }
            if part.instead && !foe.items.is_empty() {
                item.marks.set(INSTEAD, 1);
            }
            foe.items.push(item);
        } else {
            ctx.leave_unread(&part.line);
            remarks.push(part.line.as_str());
        }
    }
    if !remarks.is_empty() {
        foe.set_fact("Remarks", &remarks.join(", "));
    }
    if foe.items.is_empty() {
        foe.items.push(Item::new(&format!("Attack ({})", ctx.assume("attack", "d6"))));
    }
}

pub fn add_by_hit_dice(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    let dice = ctx.text("How many Hit Dice, such as 3 or 4+1?", "1")?;
    let number = ctx.number("How many of them?", 1)?;
    add_foes(game, scene, number, &format!("Monster: HD {dice}"), ctx)
}

/// `4+1*`, as a stat line has it.
pub fn hit_dice(foe: &Sheet) -> String {
    let dice = match foe.scores.get("HD") {
        0 => "½".to_owned(),
        dice => dice.to_string(),
    };
    let bonus = super::lookup::plus(foe.scores.get("HD bonus")).replace(' ', "");
    [dice, bonus, "*".repeat(foe.scores.get("Specials").clamp(0, 9) as usize)].concat()
}
