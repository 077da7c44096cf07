//! A hack's text changes: what it may be, how versions compare, and how its sheets keep up.

use super::Hack;
use super::setup::{
    ACTIONS, CONDITIONS, CORE_ROLL, DERIVED, Declared, GAME, REFEREE, ROLLS, Setup, TRACKS, USAGE,
    is_usage_die, max_of,
};
use crate::content::{Block, MAX_BYTES, Section, among, plain, same_name};
use crate::engine::odd::recipe::{self, Makes, Step};
use crate::engine::odd::words::{HP, score_name};
use crate::rules::{Context, Game, Kind, Played, Rulebook, Sheet, refuse};

const CHARACTER: &str = "Character";
/// The sections whose bullets each declare something, and what one of those is called.
const DECLARING: [(&str, &str); 7] = [
    (ACTIONS, "Action"),
    (REFEREE, "Referee’s roll"),
    (GAME, "Setting"),
    (TRACKS, "Track"),
    (DERIVED, "Derived value"),
    (ROLLS, "Roll"),
    (CONDITIONS, "Condition"),
];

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
    fn rules(&self) -> Rulebook<'_> {
        Rulebook::of(self.book().document())
    }

    /// Everything in the hack under a label in the game's terms, such as `Track: Stress`.
    pub fn outline(&self) -> Vec<(String, String)> {
        let (book, setup) = (self.own.document(), self.setup());
        let damage = if setup.is_odd() { "HP, then STR" } else { &setup.damage };
        let mut outline = vec![
            (CORE_ROLL.to_owned(), setup.core.clone()),
            ("Damage track".to_owned(), damage.to_owned()),
        ];
        let mut add = |what: &str, name: &str, value: &str| {
            let value = value.replace("[[", "‹").replace("]]", "›");
            outline.push((format!("{what}: {name}"), value));
        };
        for step in recipe::steps(self.rules(), CHARACTER) {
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
        let was = Setup::carried(sheet);
        // A name that is new may be only half typed.
        let mut setup = Setup { full_pack: String::new(), ..self.setup().clone() };
        setup.derived.retain(|(name, _)| was.is_derived(name));
        setup.derive(sheet, self.rules());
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
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for sheet in sheets.iter_mut().filter(is_character) {
            self.drop_underived(sheet);
            let scores = self.new_scores(sheet).into_iter().map(|step| step.label);
            let mut tracks = self.new_tracks(sheet);
            tracks.retain(|(_, text)| !is_usage_die(text, ctx.rules));
            add_new(&mut come, scores.chain(tracks.into_iter().map(|(name, _)| name)));
            add_new(&mut gone, self.undeclared(sheet));
        }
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
        for sheet in sheets.iter_mut().filter(is_character) {
            recipe::follow(&self.new_scores(sheet), sheet, None, ctx)?;
            self.setup().derive(sheet, ctx.rules);
            Setup { tracks: self.new_tracks(sheet), ..Setup::default() }.start(sheet, ctx)?;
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

    fn new_tracks(&self, sheet: &Sheet) -> Vec<Declared> {
        let dice = sheet.list(USAGE);
        let mut tracks = self.setup().tracks.clone();
        tracks.retain(|(name, _)| {
            !sheet.scores.has(name) && dice.iter().all(|(_, die)| die.name() != name)
        });
        tracks
    }

    /// The sheet's scores and tracks that nothing in the hack gives any more.
    fn undeclared(&self, sheet: &Sheet) -> Vec<String> {
        let (setup, was) = (self.setup(), Setup::carried(sheet));
        let gives = |section: &Section, name: &str| {
            section.fields().into_iter().any(|(label, value)| {
                score_name(label).unwrap_or(label) == name && !value.starts_with(['+', '-', '−'])
            })
        };
        let (book, steps) = (self.own.document(), recipe::steps(self.rules(), CHARACTER));
        let mut names = was.abilities;
        // Any other may have come from a kit.
        let others = was.tracks.into_iter().map(|(name, _)| name);
        names.extend(others.filter(|name| !book.sections.iter().any(|part| gives(part, name))));
        names.retain(|name| {
            let is_engines = name == HP && setup.is_odd();
            !(is_engines || setup.is_extra(name) || steps.iter().any(|step| step.label == *name))
        });
        names
    }

    /// A value that is no longer worked out would only go stale, unless a hand set it.
    fn drop_underived(&self, sheet: &mut Sheet) {
        for (name, _) in Setup::carried(sheet).derived {
            if !self.setup().is_derived(&name) && !sheet.overruled.has(&name) {
                sheet.scores.0.retain(|score| score.name != name || score.max.is_some());
                sheet.remove_fact(&name);
            }
        }
    }
}

fn add_new(names: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for name in more {
        if !names.contains(&name) {
            names.push(name);
        }
    }
}

fn rename(sheet: &mut Sheet, old: &str, new: &str) {
    if sheet.scores.has(new) {
        return;
    }
    for score in sheet.scores.0.iter_mut().chain(&mut sheet.overruled.0) {
        if score.name == old {
            new.clone_into(&mut score.name);
        } else if score.name == max_of(old) {
            score.name = max_of(new);
        }
    }
}
