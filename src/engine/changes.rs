//! A hack's text changes: what it may be, how versions compare, and how its sheets keep up.

use super::Hack;
use super::carried::{self, scores_carried};
use super::odd::words::score_name;
use super::recipe::{self, Makes, Start, Step};
use super::ruleset::words::*;
use super::ruleset::{Harm, Track};
use crate::content::{Block, MAX_BYTES, Section, among, plain, same_name};
use crate::mechanics::usage::USAGE_DICE;
use crate::rules::{Context, Game, Item, Kind, Played, Rulebook, Sheet, refuse};

/// Refuses a file or post that cannot be a hack at all.
pub fn readable(text: &str) -> Played<&str> {
    match text.trim() {
        "" => refuse("There is no text to make a hack from."),
        _ if text.contains('\0') => {
            refuse("This is not a text file. A hack is Markdown, saved as UTF-8.")
        }
        _ => within_limit(text),
    }
}

pub fn within_limit(text: &str) -> Played<&str> {
    // Room is left for the id that the app stamps on it.
    if text.len() + 100 > MAX_BYTES {
        return refuse("This is larger than a hack’s limit of 2 MB.");
    }
    Ok(text)
}

/// A section's words, without its tables, and without its bullets if those are told apart.
fn wording(section: &Section, with_bullets: bool) -> String {
    let mut pieces = Vec::new();
    for block in &section.blocks {
        match block {
            Block::Paragraph(line) => pieces.push(plain(&line.text)),
            Block::List(lines) if with_bullets => {
                pieces.extend(lines.iter().map(|line| plain(&line.text)))
            }
            Block::Grid(rows) => pieces.extend(rows.iter().map(|row| plain(&row.join(", ")))),
            _ => {}
        }
    }
    pieces.join(" · ")
}

impl Hack {
    /// Everything in the hack under a label in the game's terms, such as `Track: Stress`.
    pub fn outline(&self) -> Vec<(String, String)> {
        let book = self.own.document();
        let damage = match &self.harm {
            Harm::None => "none".to_owned(),
            Harm::Odd => "HP, then STR".to_owned(),
            Harm::Tracks { soak, health } => {
                [soak.as_slice(), std::slice::from_ref(health)].concat().join(", then ")
            }
        };
        let core = Some(Rulebook::of(book).field(GAME, CORE_ROLL)).filter(|core| !core.is_empty());
        let mut outline = vec![
            (CORE_ROLL.to_owned(), plain(core.unwrap_or(SAVE))),
            ("Damage track".to_owned(), damage),
        ];
        let mut add = |what: &str, name: &str, value: &str| {
            let value = value.replace("[[", "‹").replace("]]", "›");
            outline.push((format!("{what}: {name}"), value));
        };
        for step in &self.recipe {
            let name = if step.label.is_empty() { "Gear" } else { &step.label };
            add(
                if step.makes == Makes::Score { "Score" } else { "Starts with" },
                name,
                &step.value,
            );
        }
        for (title, what) in DECLARING {
            for bullet in Rulebook::of(book).bullets(title).into_iter().map(plain) {
                let (name, rule) = bullet.split_once(':').unwrap_or((&bullet, "yes"));
                if title != GAME || !among(name.trim(), "Core roll|Damage") {
                    add(what, name.trim(), rule.trim());
                }
            }
        }
        for table in &book.tables {
            let rows = table.rows.iter().map(|row| format!("{} {}", row.label(), plain(&row.text)));
            let rows = rows.collect::<Vec<_>>().join(" · ");
            add("Table", &table.name, &format!("{}: {rows}", table.dice));
        }
        for section in &book.sections {
            let parent = section.parent.and_then(|parent| book.sections.get(parent));
            let is_foe = parent.is_some_and(|parent| same_name(&parent.title, "Foes"));
            let mut told = DECLARING.iter().map(|(title, _)| *title).chain([CHARACTER]);
            let told = told.any(|title| same_name(title, &section.title));
            add(if is_foe { "Foe" } else { "Section" }, &section.title, &wording(section, !told));
        }
        outline
    }

    /// Works out afresh the values that a sheet already derives, and touches nothing else, so
    /// that it is safe on a text that is half typed.
    pub fn refresh(&self, sheet: &mut Sheet) {
        // A name that is new may be only half typed.
        let was = carried::declared(sheet, DERIVED);
        if sheet.kind == Kind::Character {
            self.derive(
                self.derived.iter().filter(|derived| was.contains(&derived.name)),
                sheet,
                self.rules(),
            );
        }
    }

    /// Whether nothing in it could stop a character from being rolled.
    pub fn is_playable(&self) -> bool {
        self.checked().faults.is_empty()
    }

    /// Whether [`Hack::catch_up`] has anything to do for this sheet.
    pub fn is_ahead_of(&self, sheet: &Sheet) -> bool {
        sheet.kind == Kind::Character && {
            let mut settled = sheet.clone();
            self.settle(&mut settled, self.rules());
            settled != *sheet
                || !self.new_scores(sheet).is_empty()
                || !self.new_tracks(sheet).is_empty()
        }
    }

    /// Brings sheets made with another version up to this one, asking what was renamed.
    /// A score that has gone and was not renamed stays on its sheet.
    pub fn catch_up(&self, sheets: &mut [Sheet], ctx: &mut Context) -> Played {
        self.refuse_if_faulty()?;
        let is_character = |sheet: &&mut Sheet| sheet.kind == Kind::Character;
        let [mut scores, mut dice, mut conditions]: [Renames; 3] = Default::default();
        for sheet in sheets.iter_mut().filter(is_character) {
            self.drop_underived(sheet);
            let (new_dice, tracks): (Vec<Track>, _) =
                self.new_tracks(sheet).into_iter().partition(|track| track.is_usage_die);
            let come = self.new_scores(sheet).into_iter().map(|step| step.label);
            scores.note(
                self.undeclared(sheet),
                come.chain(tracks.into_iter().map(|track| track.name)),
            );
            let held = sheet.list(USAGE_DICE).into_iter().map(|(_, die)| die.name().to_owned());
            dice.note(
                held.filter(|name| !self.is_extra(name)),
                new_dice.into_iter().map(|track| track.name),
            );
            let (was, now) = (
                carried::declared(sheet, CONDITIONS),
                self.conditions.iter().map(|condition| condition.name.clone()),
            );
            let gone =
                was.iter().filter(|name| sheet.is(name) && now.clone().all(|own| own != **name));
            conditions.note(gone.cloned(), now.clone().filter(|name| !was.contains(name)));
        }
        let renaming: [(Renames, Rename); 3] =
            [(scores, rename_score), (dice, rename_die), (conditions, rename_condition)];
        for (Renames { gone, mut come }, rename) in renaming {
            for old in &gone {
                let mut options: Vec<_> = come.iter().map(|new| format!("Yes, to {new}")).collect();
                options.push(format!("No, leave {old} as it is"));
                let prompt = format!("{} no longer has {old}. Was it renamed?", self.card().title);
                let chosen = ctx.choose_from(&prompt, options)?;
                if chosen < come.len() {
                    let new = come.remove(chosen);
                    sheets.iter_mut().for_each(|sheet| rename(sheet, old, &new));
                }
            }
        }
        for sheet in sheets.iter_mut().filter(is_character) {
            recipe::follow(self, &self.new_scores(sheet), sheet, Start::default(), ctx)?;
            self.start(&self.new_tracks(sheet), sheet, ctx)?;
            self.settle(sheet, ctx.rules);
        }
        Ok(())
    }

    /// The steps for scores that the sheet lacks, from the recipe for its sort.
    fn new_scores(&self, sheet: &Sheet) -> Vec<Step> {
        let way = sheet.fact("Standing");
        let way = if among(way, "Lackey|Rival") { way } else { CHARACTER };
        let mut steps = recipe::steps(self.rules(), way);
        steps.retain(|step| step.makes == Makes::Score && !sheet.scores.has(&step.label));
        steps
    }

    fn new_tracks(&self, sheet: &Sheet) -> Vec<Track> {
        let (dice, mut tracks) = (sheet.list(USAGE_DICE), self.tracks.clone());
        tracks.retain(|track| {
            !sheet.scores.has(&track.name) && dice.iter().all(|(_, die)| die.name() != track.name)
        });
        tracks
    }

    /// The sheet's scores and tracks that nothing in the hack gives any more.
    fn undeclared(&self, sheet: &Sheet) -> Vec<String> {
        let gives = |section: &Section, name: &str| {
            section.fields().into_iter().any(|(label, value)| {
                score_name(label).unwrap_or(label) == name && !value.starts_with(['+', '-', '−'])
            })
        };
        let (book, (mut names, others)) = (self.own.document(), scores_carried(sheet));
        // Any other may have come from a kit.
        names.extend(
            others.into_iter().filter(|name| !book.sections.iter().any(|part| gives(part, name))),
        );
        names.retain(|name| {
            !(*name == HP && self.is_odd()
                || self.is_extra(name)
                || self.recipe.iter().any(|step| step.label == *name))
        });
        names.into_iter().map(str::to_owned).collect()
    }

    /// A value that is no longer worked out would only go stale, unless a hand set it.
    fn drop_underived(&self, sheet: &mut Sheet) {
        for name in carried::declared(sheet, DERIVED) {
            if !self.is_derived(&name) && !sheet.overruled.has(&name) {
                sheet.scores.0.retain(|score| score.name != name || score.max.is_some());
                sheet.remove_fact(&name);
            }
        }
    }
}

/// The names of one kind that a new version lacks, and those that it brings.
#[derive(Default)]
struct Renames {
    gone: Vec<String>,
    come: Vec<String>,
}

impl Renames {
    fn note(
        &mut self,
        gone: impl IntoIterator<Item = String>,
        come: impl IntoIterator<Item = String>,
    ) {
        let add =
            |names: &mut Vec<String>, name| names.extend((!names.contains(&name)).then_some(name));
        gone.into_iter().for_each(|name| add(&mut self.gone, name));
        come.into_iter().for_each(|name| add(&mut self.come, name));
    }
}

type Rename = fn(&mut Sheet, &str, &str);

fn rename_die(sheet: &mut Sheet, old: &str, new: &str) {
    let is_it = |die: &&mut Item| die.list == USAGE_DICE && die.name() == old;
    sheet.items.iter_mut().filter(is_it).for_each(|die| die.line = die.line.replacen(old, new, 1));
}

fn rename_condition(sheet: &mut Sheet, old: &str, new: &str) {
    if sheet.is(old) {
        sheet.set_condition(old, false);
        sheet.set_condition(new, true);
    }
}

fn rename_score(sheet: &mut Sheet, old: &str, new: &str) {
    if sheet.scores.has(new) {
        return;
    }
    for score in sheet.scores.0.iter_mut().chain(&mut sheet.overruled.0) {
        if score.name == old {
            new.clone_into(&mut score.name);
        } else if score.name == Track::max_of(old) {
            score.name = Track::max_of(new);
        }
    }
}
