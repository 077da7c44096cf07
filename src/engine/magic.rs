//! Using what is on the sheet: gear, talents, and spells with their slots and costs.

use super::book::about;
use super::ruleset::Ruleset;
use super::ruleset::words::*;
use super::{Hack, Pressed};
use crate::content::reader::Effect;
use crate::content::{plain, same_name};
use crate::mechanics::scope::answers_to;
use crate::mechanics::{effects, inventory};
use crate::rules::{
    Cast, Context, Game, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, kit, refuse,
};

pub const MEMORISED: &str = "Memorised";
/// The keyword of gear that is cast.
const SPELL: &str = "Spell";

pub fn is_spell(item: &Item, rules: Rulebook) -> bool {
    item.list == SPELLS || rules.read(item).value.has(SPELL)
}

/// A table's rows as they stand on a sheet. Those of `Divine 2` say that they are of level 2.
pub fn lines_of(table: &str, rules: Rulebook) -> Vec<String> {
    let level = table.rsplit_once(' ').and_then(|(_, level)| level.parse::<i64>().ok());
    let line = |text: String| match level {
        Some(level) if Item::new(&text).prose().contains('(') => {
            text.replacen('(', &format!("(level {level}. "), 1)
        }
        Some(level) => text.replacen(
            Item::new(&text).prose(),
            &format!("{} (level {level})", Item::new(&text).prose()),
            1,
        ),
        None => text,
    };
    rules
        .table(table)
        .iter()
        .flat_map(|table| &table.rows)
        .map(|row| line(plain(&row.text)))
        .collect()
}

impl Ruleset {
    /// What their spell lists are called, if they have any.
    fn school<'a>(&'a self, sheet: &Sheet) -> Option<&'a str> {
        let everyones = Some(self.magic.lists.as_str())
            .filter(|lists| !lists.is_empty() && sheet.kind == Kind::Character);
        self.by_class(sheet, SPELL_LISTS).or(everyones)
    }

    pub fn casts(&self, sheet: &Sheet) -> bool {
        self.school(sheet).is_some()
    }

    /// The tables of their spells, from level 1 upwards.
    pub fn spell_tables(&self, sheet: &Sheet, rules: Rulebook) -> Vec<String> {
        self.school(sheet).map(|school| tables_of(school, rules)).unwrap_or_default()
    }

    /// A spell's level and effects. What its line leaves out comes from the lists, in which two
    /// spells may share a name: the caster's own list is tried first, and a written level must agree.
    fn look_up(&self, sheet: &Sheet, spell: &Item, rules: Rulebook) -> (Option<i64>, Vec<Effect>) {
        let gear = &rules.read(spell).value;
        let written = gear.number(SPELL_LEVEL).map(|level| level.clamp(1, MOST_SPELL_LEVELS));
        let name = gear.entry.as_deref().unwrap_or(spell.name());
        let others = self.classes.iter().filter_map(|class| class.value(SPELL_LISTS));
        let tables = self
            .school(sheet)
            .into_iter()
            .chain(others)
            .flat_map(|school| (1..).zip(tables_of(school, rules)));
        let listed = tables.filter(|(level, _)| written.is_none_or(|own| own == *level)).find_map(
            |(level, table)| {
                let line = lines_of(&table, rules)
                    .into_iter()
                    .find(|line| same_name(Item::new(line).name(), name))?;
                Some((level, effects::of_row(&table, &line, rules)))
            },
        );
        let has_own = spell.prose() != spell.line
            || gear.qualities.iter().any(|quality| !quality.effects.is_empty());
        let level = written.or(listed.as_ref().map(|(level, _)| *level));
        let lent =
            listed.map(|(_, effects)| effects).filter(|effects| !has_own && !effects.is_empty());
        (level, lent.unwrap_or_else(|| inventory::effects_of(spell, rules)))
    }
}

fn tables_of(school: &str, rules: Rulebook) -> Vec<String> {
    let levelled = (1..=MOST_SPELL_LEVELS).map(|level| format!("{school} {level}"));
    let levelled: Vec<String> =
        levelled.take_while(|name| rules.book.section(name).is_some()).collect();
    if levelled.is_empty() { vec![school.to_owned()] } else { levelled }
}

impl Hack {
    pub(super) fn use_item(
        &self,
        who: &str,
        place: usize,
        targets: &[&str],
        pressed: &Pressed,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let sheet = scene.sheet_mut(who)?;
        let item = sheet.item(place)?.clone();
        pressed.apply(self, sheet, ctx);
        let outcomes = item.marks.has(inventory::USED).then_some("again").into_iter().collect();
        let cast = Cast {
            by: who,
            name: item.name(),
            targets: targets.to_vec(),
            item: Some(place),
            outcomes,
            is_unarmed: false,
        };
        if is_spell(&item, ctx.rules) {
            return self.cast(&item, &cast, scene, ctx);
        }
        let mut effects = inventory::begin(sheet, place, ctx)?;
        // Whatever else its line says, a weapon's dice are for attacks.
        if self.plays(&item, ctx.rules).weapon && ctx.rules.read(&item).value.effects.is_empty() {
            effects.clear();
        }
        effects::apply(self, scene, &effects, &cast, ctx)
    }

    fn cast(&self, spell: &Item, cast: &Cast, scene: &mut Scene, ctx: &mut Context) -> Played {
        let (sheet, magic, rules) = (scene.sheet(cast.by)?, &self.magic, ctx.rules);
        let (level, own) = self.look_up(sheet, spell, rules);
        let has_slots = !magic.slots.is_empty() && spell.list == SPELLS;
        if level.is_none() && has_slots {
            ctx.say("Its line gives no level, so it is cast as level 1.");
        }
        let (level, rule) = (level.unwrap_or(1), about(&["Casting", "Magic"], rules));
        let is_slotless = has_slots && sheet.scores.get(&slots_of(level)) <= 0;
        if is_slotless
            && !ctx.confirm(&format!("You have no level {level} slot. Cast it anyway?"))?
        {
            return refuse("The spell was not cast.");
        }
        if inventory::left(spell, rules) == Some(0) {
            ctx.go_ahead(&format!("{} has no use left.", spell.name()))?;
        }
        let has_book = magic.book.is_empty()
            || sheet.items.iter().any(|item| answers_to(item, &magic.book, rules));
        if !has_book && spell.list == SPELLS && !spell.marks.has(MEMORISED) {
            ctx.say(&format!(
                "By the rules this needs your {}, as it is not memorised.",
                magic.book.to_lowercase()
            ));
        }
        ctx.title_for(sheet, spell.name(), rule);
        ctx.verdict(Tone::Good, "Cast");
        ctx.noted.numbers.set(SPELL_LEVEL, level);
        inventory::describe(spell, ctx);
        // Where casting spends the uses, nothing else does.
        let spends = magic.casting.iter().chain(&own).any(|effect| effect.spends_own_use());
        if let Some(place) =
            cast.item.filter(|_| !spends && inventory::left(spell, rules).is_some())
        {
            inventory::wear(scene.sheet_mut(cast.by)?.item_mut(place)?, ctx)?;
        }
        effects::apply(self, scene, &magic.casting, cast, ctx)?;
        effects::apply(self, scene, &own, cast, ctx)?;
        let sheet = scene.sheet_mut(cast.by)?;
        if is_slotless {
            ctx.verdict(Tone::Plain, "Cast without a slot");
        } else if has_slots && magic.keep.is_empty() {
            ctx.shift(sheet, &slots_of(level), -1);
        } else if has_slots
            && self.make_roll(&magic.keep, sheet, Some(&Hack::stranger("", 0)), None, ctx)?.passed
                == Some(true)
        {
            ctx.verdict(Tone::Good, "Cast, slot kept");
        } else if has_slots {
            ctx.verdict(Tone::Bad, "Cast, slot lost");
            ctx.shift(sheet, &slots_of(level), -1);
        }
        Ok(())
    }

    pub(super) fn learn(&self, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        let rules = ctx.rules;
        let tables = self.spell_tables(sheet, rules);
        let levels = (1..=tables.len()).map(|level| format!("Level {level}")).collect();
        let mut lines =
            lines_of(&tables[ctx.choose_from("A spell of which level?", levels)?], rules);
        let level = |item: &Item| rules.read(item).value.number(SPELL_LEVEL);
        lines.retain(|line| {
            let new = Item::new(line).listed(SPELLS);
            !sheet.list(SPELLS).iter().any(|(_, known)| {
                same_name(known.name(), new.name()) && level(known) == level(&new)
            })
        });
        let shown = lines.iter().map(|line| Item::new(line).prose().to_owned()).collect();
        let spell = Item::new(&lines[ctx.choose_from("Which spell?", shown)?]).listed(SPELLS);
        ctx.title_for(sheet, spell.name(), "");
        ctx.say(&format!("Learned {}.", spell.name()));
        sheet.items.push(spell);
        Ok(())
    }

    pub(super) fn memorise(&self, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        ctx.title_for(sheet, "memorising", "");
        let most = self.scope(sheet, ctx.rules).number(&self.magic.memorise).unwrap_or(0);
        let known = sheet.list(SPELLS);
        let names = known.iter().map(|(_, spell)| spell.name().to_owned()).collect();
        let by_heart = (0..known.len()).filter(|&nth| known[nth].1.marks.has(MEMORISED)).collect();
        let chosen = ctx.choose_again(
            &format!("Memorise up to {}.", kit::count(most, "spell")),
            names,
            by_heart,
        )?;
        for (nth, spell) in sheet.items.iter_mut().filter(|item| item.list == SPELLS).enumerate() {
            spell.marks.remove(MEMORISED);
            if chosen.contains(&nth) {
                spell.marks.set(MEMORISED, 1);
            }
        }
        ctx.say(&format!("{} by heart.", kit::count(chosen.len() as i64, "spell")));
        Ok(())
    }
}
