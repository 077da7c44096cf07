//! The part of its hack that a sheet carries, so that it plays on a phone without the rest.
//!
//! It is a saved format. The first line is the title, core roll, damage and abilities. Each
//! further one is a section or a setting, and then a bullet or that setting's value.

use super::ruleset::words::*;
use super::ruleset::{Declared, Harm, Ruleset, effects_in};
use crate::rules::Sheet;

/// The fact that holds it.
pub const CARRIED: &str = "Hack";
const DOT: &str = " · ";
/// Starts a line that holds a value of the sheet's class or level.
const VALUE: &str = "Value";
const MOST_LINES: usize = 300;

/// The title of the hack that a sheet was made with, if it carries one.
pub fn title_carried(sheet: &Sheet) -> &str {
    sheet
        .fact(CARRIED)
        .lines()
        .next()
        .and_then(|first| first.rsplitn(4, DOT).nth(3))
        .unwrap_or_default()
}

/// The abilities that it names, and every other score with a maximum.
pub fn scores_carried(sheet: &Sheet) -> (Vec<&str>, Vec<&str>) {
    let first = sheet.fact(CARRIED).lines().next().unwrap_or_default();
    let mut abilities: Vec<&str> =
        first.rsplit(DOT).next().unwrap_or_default().split(", ").collect();
    abilities.retain(|ability| sheet.scores.has(ability));
    let tracks = sheet
        .scores
        .0
        .iter()
        .filter(|score| score.max.is_some() && !abilities.contains(&&*score.name));
    let tracks = tracks.map(|score| score.name.as_str()).collect();
    (abilities, tracks)
}

/// The names that one of its sections declared.
pub fn declared(sheet: &Sheet, section: &'static str) -> Vec<String> {
    let bullets = sheet
        .fact(CARRIED)
        .lines()
        .skip(1)
        .filter_map(|line| line.strip_prefix(section)?.strip_prefix(DOT));
    bullets.map(|bullet| Declared::read(section, 0, bullet).name).collect()
}

/// The Markdown of as much of its hack as a sheet knows.
pub fn markdown_carried(sheet: &Sheet) -> String {
    let mut lines = sheet.fact(CARRIED).lines();
    let mut parts = lines.next().unwrap_or_default().rsplitn(4, DOT).skip(1);
    let (damage, core) = (parts.next().unwrap_or("none"), parts.next().unwrap_or_default());
    let lines: Vec<(&str, &str)> =
        lines.take(MOST_LINES).filter_map(|line| line.split_once(DOT)).collect();
    let bullets = |label: &str| -> String {
        lines
            .iter()
            .filter(|(known, _)| *known == label)
            .flat_map(|(_, text)| ["- ", text, "\n"])
            .collect()
    };
    let mut text = format!(
        "# {}\n## {GAME}\n- {CORE_ROLL}: {core}\n- {DAMAGE}: {damage}\n",
        title_carried(sheet)
    );
    for (label, value) in lines.iter().filter(|(label, _)| Setting::named(label).is_some()) {
        text += &format!("- {label}: {value}\n");
    }
    if !bullets(VALUE).is_empty() {
        text += &format!("- Classes: Own values\n## Own values\n### Own\n{}", bullets(VALUE));
    }
    let (abilities, tracks) = scores_carried(sheet);
    for (title, names, value) in [(CHARACTER, abilities, "1 (ability)"), (TRACKS, tracks, "1")] {
        text += &format!("## {title}\n");
        text.extend(
            names
                .iter()
                .filter(|name| slot_level(name).is_none())
                .flat_map(|name| ["- ", name, ": ", value, "\n"]),
        );
    }
    for section in [DERIVED, ROLLS, CONDITIONS, MODIFIERS, ACTIONS] {
        text += &format!("## {section}\n{}", bullets(section));
    }
    text
}

impl Declared {
    /// Its line, without any prose, which would only lengthen a link.
    fn to_carry(&self) -> Option<String> {
        use Setting::*;
        let label = self.bullet.split(':').next()?;
        let text = match (self.section, self.setting()) {
            (
                GAME,
                Some(
                    Hero | Group | Colour | Cover | CoreRoll | Damage | Classes | Levels
                    | SpellSlots | SpellLists,
                )
                | None,
            ) => return None,
            (GAME, _) => return Some([&self.name, DOT, &self.text].concat()),
            (DERIVED | ROLLS, _) => &self.text,
            (CONDITIONS | MODIFIERS, _) => self.text.split(". ").next()?,
            (ACTIONS, _) => self.text.strip_prefix(effects_in(&self.text).0)?.trim(),
            _ => return None,
        };
        Some([self.section, DOT, label, ": ", text].concat())
    }
}

impl Ruleset {
    pub fn to_carry(&self, sheet: &Sheet) -> String {
        let core = self
            .declared
            .iter()
            .find(|one| one.setting() == Some(Setting::CoreRoll) && !one.text.is_empty());
        let damage = match &self.harm {
            Harm::None => "none".to_owned(),
            Harm::Odd => ODD.to_owned(),
            Harm::Tracks { soak, health } => {
                soak.iter().flat_map(|track| [track, " then "]).chain([health.as_str()]).collect()
            }
        };
        let first = [
            self.title.as_str(),
            core.map_or(SAVE, |core| &core.text),
            &damage,
            &self.abilities.join(", "),
        ]
        .join(DOT);
        let mut lines: Vec<String> = [first]
            .into_iter()
            .chain(self.declared.iter().filter_map(Declared::to_carry))
            .collect();
        let class = self.class_of(sheet);
        let own = class.into_iter().flat_map(|class| &class.values).map(|value| &value.name);
        let columns = class
            .and_then(|class| class.levels.first())
            .into_iter()
            .chain(self.levels.first())
            .flatten();
        for name in own.chain(columns).filter(|name| !sheet.scores.has(name)) {
            lines.extend(
                self.by_class(sheet, name).map(|value| format!("{VALUE}{DOT}{name}: {value}")),
            );
        }
        lines.join("\n")
    }
}
