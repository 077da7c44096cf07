//! The roll-under engine: a d20 below an ability, usage dice, and players who roll everything.
//!
//! Gear, talents and spells are lines whose qualities and effects act (see `gear` and `powers`),
//! so most of each game is its book. `Engine` is the little in which the two games differ.

mod combat;
mod foes;
mod gear;
mod hooks;
mod page;
mod powers;
mod roll;
mod sword;
#[cfg(test)]
mod tests;

pub use sword::BlackSword;

use crate::content::{Row, Table, same_name};
use crate::rules::{
    Action, Context, DEAD, Deed, Game, Item, Kind, Played, Rulebook, Scene, Sheet, Standing,
};
use roll::{Purpose, Stance, Test};

const ABILITIES: [&str; 6] = ["STR", "DEX", "CON", "INT", "WIS", "CHA"];
const HP: &str = "HP";
const LEVEL: &str = "Level";
const COINS: &str = "Coins";
const DAMAGE: &str = "Damage";
const SPELLS: &str = "Spells";
const SPELL_LEVEL: &str = "Spell level";
const RESTED: &str = "Rested today";
const TOP_LEVEL: i64 = 10;

/// What a game calls the things that both games have.
struct Terms {
    /// The ability that initiative tests.
    initiative: &'static str,
    /// A foe's measure.
    rank: &'static str,
    /// Being at 0 HP, which is also the table rolled afterwards.
    fallen: &'static str,
    /// What a foe's usual damage adds to its rank.
    damage_over_rank: i64,
    /// Defending with STR, and with DEX.
    defences: [&'static str; 2],
}

trait Engine: Game {
    fn terms(&self) -> Terms;

    /// Adds what the sheet itself does to a test.
    fn weigh(&self, hero: &Sheet, test: &mut Test, rules: Rulebook);

    /// The attacks that one action gives.
    fn attacks(&self, _hero: &Sheet, _rules: Rulebook) -> i64 {
        1
    }

    /// One attack with the item at `weapon`, or unarmed. Gives the damage if it hits.
    fn strike(
        &self,
        hero: &mut Sheet,
        weapon: usize,
        target: &mut Sheet,
        stance: Stance,
        ctx: &mut Context,
    ) -> Played<Option<i64>>;

    /// What is left of a blow after armour. `fumbled` is a 20 on the defence roll.
    fn absorb(&self, sheet: &mut Sheet, damage: i64, fumbled: bool, ctx: &mut Context) -> i64;

    /// The damage dice with this weapon, or unarmed.
    fn damage_dice(&self, hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> String;

    /// The special attacks open to this character.
    fn twists(&self, hero: &Sheet, rules: Rulebook) -> Vec<&'static str>;
}

/// A character's level or a foe's, bounded so that it may count dice.
fn level(sheet: &Sheet) -> i64 {
    sheet.scores.get(if sheet.scores.has("HD") { "HD" } else { LEVEL }).clamp(0, 99)
}

/// `fallen` is what the game calls a character at 0 HP. A foe there is dead.
fn standing(sheet: &Sheet, fallen: &'static str) -> Standing {
    match (sheet.kind, sheet.scores.get(HP)) {
        _ if sheet.is(DEAD) => Standing::Dead,
        (Kind::Foe, ..=0) => Standing::Dead,
        (Kind::Character, ..=0) => Standing::Down(fallen),
        _ => Standing::Up,
    }
}

fn is_down(sheet: &Sheet) -> bool {
    !standing(sheet, "").is_up()
}

/// Whether they are at 0 HP and have yet to roll for it.
fn has_fallen(sheet: &Sheet) -> bool {
    matches!(standing(sheet, ""), Standing::Down(_))
}

/// What the verbs that both games share ask of those who take them.
fn deed(action: &Action) -> Option<Deed<'_>> {
    match action.verb.as_str() {
        "attack" | "defend" => Some(Deed::Effort {
            by: action.ids(combat::ATTACKERS),
            on: action.ids(combat::TARGETS),
        }),
        "use" => Some(Deed::alone(action, Vec::new())),
        _ => None,
    }
}

/// Whether they have a background, gift or talent that plays as the one of this name.
fn knows(hero: &Sheet, name: &str, rules: Rulebook) -> bool {
    hero.items.iter().any(|item| !item.list.is_empty() && gear::is(item, name, rules))
}

/// The rows of several tables, one after another.
fn rows(tables: &[&str], rules: Rulebook) -> Vec<String> {
    let mut texts = Vec::new();
    for table in tables.iter().filter_map(|name| rules.table(name)) {
        texts.extend(table.rows.iter().map(|row| row.text.clone()));
    }
    texts
}

/// Rolls evenly among `lines`, as a table, so that the result can be picked instead.
fn draw(name: &str, lines: Vec<String>, ctx: &mut Context) -> Played<Item> {
    let dice = format!("1d{}", lines.len());
    let rows = (1..).zip(lines).map(|(from, text)| Row { from, to: from, text }).collect();
    let table = Table { name: name.to_owned(), dice, rows, ..Table::default() };
    Ok(Item::new(&ctx.row_of(&table, &[])?.text))
}

/// Whether one of their lists has this line, in any wording. Two spells may share a name.
fn holds(hero: &Sheet, line: &str, rules: Rulebook) -> bool {
    let other = Item::new(line);
    let rank = |item: &Item| gear::number(item, SPELL_LEVEL, rules);
    hero.items.iter().any(|item| {
        let alike = same_name(item.name(), other.name()) && rank(item) == rank(&other);
        alike && !item.list.is_empty()
    })
}

/// Asks for one of `lines` that is not yet on the sheet.
fn pick(hero: &Sheet, prompt: &str, mut lines: Vec<String>, ctx: &mut Context) -> Played<Item> {
    lines.retain(|line| !holds(hero, line, ctx.rules));
    let shown = lines.iter().map(|line| Item::new(line).prose().to_owned()).collect();
    let place = ctx.choose_from(prompt, shown)?;
    Ok(Item::new(&lines.swap_remove(place)))
}

/// Plays the verbs that both games share.
fn apply(engine: &dyn Engine, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let stance = Stance::of(action);
    match action.verb.as_str() {
        "attack" => combat::attack(engine, scene, action, ctx),
        "defend" => combat::defend(engine, scene, action, ctx),
        "initiative" => combat::initiative(engine, scene, action, ctx),
        "use" => powers::use_item(engine, scene, action, ctx),
        "test" => {
            let (hero, ability) = (scene.sheet_mut(&action.who)?, action.arg(Stance::NEXT));
            ctx.title_for(hero, &format!("{ability} test"), "Tests");
            Test::new(ability, Purpose::Plain).roll(engine, hero, stance, ctx).map(drop)
        }
        "hurt" => {
            let sheet = scene.sheet_mut(&action.who)?;
            ctx.title_for(sheet, "damage", "Armour");
            let damage = ctx.number("How much damage, before armour?", 1)?;
            combat::wound(engine, sheet, damage, false, ctx);
            Ok(())
        }
        "sacrifice" => combat::sacrifice(engine, scene.sheet_mut(&action.who)?, action, ctx),
        _ => action.unknown(),
    }
}

/// A new day allows another healing rest.
fn dawn(scene: &mut Scene) {
    scene.sheets.iter_mut().for_each(|sheet| sheet.set_condition(RESTED, false));
}
