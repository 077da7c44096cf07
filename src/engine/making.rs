//! Making characters and groups from their recipes, and changing a class by hand.

use super::Hack;
use super::odd::group::{LACKEY, RIVAL, STANDING};
use super::recipe::{self, Start, Step};
use super::ruleset::words::CHARACTER;
use crate::content::same_name;
use crate::rules::{Context, Game, Item, Kind, Part, Played, Rulebook, Scene, Sheet, kit, refuse};

pub const SAMPLES: &str = "Samples";

impl Hack {
    /// The recipe that made a sheet.
    pub fn recipe_of(&self, sheet: &Sheet, rules: Rulebook) -> Vec<Step> {
        match (sheet.kind, sheet.fact(STANDING)) {
            (Kind::Group, _) => Some(recipe::steps(rules, self.card().group))
                .filter(|steps| !steps.is_empty())
                .unwrap_or_else(|| recipe::steps(rules, "Group")),
            (Kind::Character, way @ (LACKEY | RIVAL)) => recipe::steps(rules, way),
            (Kind::Character, _) => self.recipe.clone(),
            _ => Vec::new(),
        }
    }

    pub(super) fn other_ways(&self) -> Vec<String> {
        let rules = self.rules();
        let hirelings = [LACKEY, RIVAL].into_iter().filter(|way| !rules.bullets(way).is_empty());
        let samples = rules.book.children(SAMPLES).into_iter().map(|sample| sample.title.as_str());
        self.classes
            .iter()
            .map(|class| class.name.as_str())
            .chain(hirelings)
            .chain(samples)
            .map(str::to_owned)
            .collect()
    }

    /// Someone as their recipe leaves them, before any tracks.
    pub fn rolled(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let class = self.classes.iter().find(|class| class.name == way);
        let title = if way.is_empty() || class.is_some() { CHARACTER } else { way };
        let steps =
            if title == CHARACTER { self.recipe.clone() } else { recipe::steps(ctx.rules, title) };
        if steps.is_empty() {
            return refuse(&format!(
                "This game has no “## {title}” section with bullets such as “- STR: 3d6”."
            ));
        }
        let mut sheet = Sheet::new(&self.id, Kind::Character);
        let shared = scene.group().filter(|group| way != RIVAL && group.game == self.id);
        recipe::follow(self, &steps, &mut sheet, Start { shared, class, is_new: true }, ctx)?;
        if way == LACKEY || way == RIVAL {
            sheet.set_fact(STANDING, way);
        }
        if way == RIVAL {
            sheet.make_enemy();
        }
        if sheet.name.is_empty() {
            sheet.name = if title == CHARACTER {
                format!("Nameless {}", self.card().hero)
            } else {
                way.to_owned()
            };
        }
        Ok(sheet)
    }

    /// Makes a character if the dice allow, whatever is wrong elsewhere in the hack.
    pub fn sample(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let mut sheet = self.rolled(way, scene, ctx)?;
        self.start(&self.tracks, &mut sheet, ctx)?;
        self.settle(&mut sheet, ctx.rules);
        Ok(sheet)
    }

    pub(super) fn found_group(&self, founder: Option<&Sheet>, ctx: &mut Context) -> Played<Sheet> {
        let mut group = Sheet::new(&self.id, Kind::Group);
        group.name = match ctx.rules.table("Party names") {
            Some(_) => ctx.table("Party names")?,
            None => format!("The {}", self.card().group.to_lowercase()),
        };
        let steps = self.recipe_of(&group, ctx.rules);
        recipe::follow(
            self,
            &steps,
            &mut group,
            Start { shared: founder, ..Start::default() },
            ctx,
        )?;
        for fact in
            group.facts.iter_mut().filter(|fact| fact.text.eq_ignore_ascii_case("the founder"))
        {
            fact.text = founder.map(|founder| founder.name.clone()).unwrap_or_default();
        }
        Ok(group)
    }

    pub(super) fn rolled_parts(&self, sheet: &Sheet, rules: Rulebook) -> Vec<Part> {
        let labels = recipe::parts(self, rules, &self.recipe_of(sheet, rules), sheet);
        let mut parts: Vec<Part> = labels.iter().map(|label| kit::part(sheet, label)).collect();
        for part in parts.iter_mut().filter(|part| part.shown.is_empty()) {
            "None".clone_into(&mut part.shown);
        }
        parts
    }

    /// Swaps other classes' talents for those of a class that has just been typed.
    pub(super) fn retyped(&self, before: &Sheet, sheet: &mut Sheet) {
        let [was, now] =
            [before, sheet].map(|sheet| self.class_named(sheet.fact(&self.class_label)));
        let Some(class) = now.filter(|now| was.is_none_or(|was| was.name != now.name)) else {
            return;
        };
        let alike = |one: &Item, other: &Item| {
            one.list == other.list && same_name(one.name(), other.name())
        };
        let others = self
            .classes
            .iter()
            .filter(|other| other.name != class.name)
            .flat_map(|other| other.brings());
        for talent in others.filter(|item| !item.list.is_empty()) {
            sheet.items.retain(|item| !alike(item, &talent));
        }
        for new in class.brings() {
            if !sheet.items.iter().any(|item| alike(item, &new)) {
                sheet.items.push(new.of_part(&self.class_label));
            }
        }
    }
}
