//! Bringing foes to a fight: from the book by name, or from whatever stat blocks were pasted.

use super::{Context, Dice, Game, Item, Kind, Pause, Played, Rulebook, Scene, Sheet, refuse};
use crate::content::reader::{
    Amount, Assumption, Labels, Pasted, Reading, StatLine, name_key, singular,
};
use crate::content::{Section, capitalised, plain};

pub const MOST_FOES: usize = 100;
/// The most characters in one foe's stats, and the most bytes in a paste.
const LONGEST_STATS: usize = 2000;
const LONGEST_PASTE: usize = 300_000;
const HP: &str = "HP";

/// A foe as one line, `Name: stat line`, from a sub-section of the book's `## Foes`.
pub fn foe_line(foe: &Section) -> String {
    format!("{}: {}", foe.title, stats_of(foe))
}

pub fn stats_of(foe: &Section) -> String {
    plain(foe.paragraphs().first().unwrap_or(&""))
}

fn labels<'a>(game: &dyn Game, rules: Rulebook<'a>) -> Labels<'a> {
    rules.book.vocabulary().labels(&game.stat_labels())
}

/// Whether it gives figures under two of the game's labels, and so is more than prose.
pub fn has_stats(game: &dyn Game, text: &str, rules: Rulebook) -> bool {
    let is_short =
        text.len() <= LONGEST_STATS && text.contains(|letter: char| letter.is_ascii_digit());
    let figures = || {
        let line = labels(game, rules).stat_line(text).value;
        line.stats.iter().filter(|stat| stat.amount.is_some()).count()
    };
    is_short && figures() >= game.stat_labels().len().clamp(1, 2)
}

/// Reads a stat line for a game's `make_foe`, and notes what the reader assumed or left.
pub fn stat_line(game: &dyn Game, line: &str, ctx: &mut Context) -> Played<StatLine> {
    if line.chars().count() > LONGEST_STATS {
        return refuse("A stat line holds up to 2,000 characters.");
    }
    let Reading { value, assumed, unread } = labels(game, ctx.rules).stat_line(line);
    ctx.doubts.assumed.extend(assumed);
    ctx.doubts.unread.extend(unread);
    Ok(value)
}

impl Context<'_> {
    /// Notes a figure that the stat line did not give, and gives it back.
    pub fn assume<T: std::fmt::Display>(&mut self, about: &str, taken: T) -> T {
        self.doubts.assume(about, &taken);
        taken
    }

    /// Notes a piece of the stat line that does nothing.
    pub fn leave_unread(&mut self, piece: &str) {
        self.doubts.unread.push(piece.to_owned());
    }

    /// The number or dice under a label, rolled. A label with no figure is refused.
    pub fn roll_stat(&mut self, line: &StatLine, label: &str) -> Played<Option<i64>> {
        let Some(stat) = line.get(label) else { return Ok(None) };
        match &stat.amount {
            Some(amount) => Ok(Some(self.roll(&amount.to_string(), label)? + stat.bonus)),
            None => refuse(&format!("{label} should be a number, not “{}”.", stat.text)),
        }
    }
}

/// A stat line's unlabelled clauses as items, for a game whose foes carry gear.
pub fn carried(line: &StatLine, ctx: &mut Context) -> Vec<Item> {
    let items: Vec<Item> =
        line.parts.iter().map(|part| Item::new(&capitalised(&part.line))).collect();
    for (item, part) in items.iter().zip(&line.parts) {
        let gear = ctx.rules.read(item);
        if gear.value.qualities.is_empty() && gear.value.effects.is_empty() {
            ctx.leave_unread(&part.line);
        } else if part.is_attack {
            gear.unread.iter().for_each(|note| ctx.leave_unread(note));
        } else if let Some(damage) = gear.value.damage() {
            ctx.assume(item.name(), format_args!("does {damage}"));
        }
    }
    items
}

/// One kind of foe in a paste.
pub struct Found {
    pub name: String,
    pub count: Option<Amount>,
    pub stats: String,
    /// Each one's hit points, if they are listed.
    pub hit_points: Vec<i64>,
    facts: [(&'static str, String); 2],
    /// It is the book's own, so what it leaves to the rules is no guess.
    pub listed: bool,
    columns: usize,
}

/// Every foe in what was typed or pasted.
pub fn find(game: &dyn Game, text: &str, rules: Rulebook) -> Played<Vec<Found>> {
    if text.len() > LONGEST_PASTE {
        return refuse("A paste of foes holds up to 300 KB.");
    }
    let (labels, book) = (labels(game, rules), rules.book.children("Foes"));
    let keys: Vec<String> = book.iter().map(|foe| name_key(&foe.title)).collect();
    let listed =
        |name: &str| keys.iter().position(|key| *key == name_key(name)).map(|place| book[place]);
    let pasted = labels.paste(text, &|name| listed(name).is_some());
    if pasted.len() > MOST_FOES {
        return refuse(&format!("A fight holds {MOST_FOES} foes, and this has {}.", pasted.len()));
    }
    let found = |Pasted { name, count, stats, about, columns }| {
        let name: String = name;
        let own = listed(&name);
        let stats: String = stats;
        let line = labels.stat_line(&stats).value;
        let hit_points = line.get(HP).map(|hp| hp.listed.clone()).unwrap_or_default();
        let stats = match own.map(stats_of) {
            Some(book) if stats.is_empty() => book,
            // `2 skeletons hp 4, 6`
            Some(book)
                if line.parts.is_empty() && line.stats.iter().all(|stat| stat.label == HP) =>
            {
                format!("{stats}; {book}")
            }
            _ => stats,
        };
        let about: Vec<String> = about;
        let facts = match own.filter(|_| about.is_empty()) {
            Some(own) => [
                ("About", plain(&own.paragraphs().get(1..).unwrap_or_default().join(" "))),
                ("Behaviour", plain(&own.bullets().join(" "))),
            ],
            None => [("About", about.join("\n")), ("Behaviour", String::new())],
        };
        let count: Option<Amount> = count;
        Found {
            listed: own.is_some_and(|own| stats_of(own) == stats),
            name: own.map_or(name, |own| own.title.clone()),
            count: count
                .or((!hit_points.is_empty()).then(|| Amount::number(hit_points.len() as i64))),
            stats,
            hit_points,
            facts,
            columns,
        }
    };
    Ok(pasted.into_iter().map(found).collect())
}

impl Found {
    /// What one of them is called. `6 goblins` are Goblin 1 to Goblin 6.
    pub fn one(&self, number: i64) -> String {
        match self.name.as_str() {
            "" => "Foe".to_owned(),
            name if number > 1 && !self.listed => capitalised(&singular(name)),
            name => capitalised(name),
        }
    }

    /// The lines that were pasted with it, and are kept as its description.
    pub fn description(&self) -> &str {
        if self.listed { "" } else { &self.facts[0].1 }
    }

    /// Its name, stats and description, as text that reads the same again.
    pub fn written(&self) -> String {
        let about = self.description().lines();
        about.fold(format!("{}: {}", self.name, self.stats), |text, line| {
            format!("{text}\n- {line}")
        })
    }

    /// The `nth` of them, counted from 0.
    pub fn make(&self, game: &dyn Game, nth: usize, ctx: &mut Context) -> Played<Reading<Sheet>> {
        ctx.doubts = Reading::default();
        if self.stats.is_empty() && !self.name.is_empty() {
            // A bare `3` or `HD 3` is a stat line; anything else was meant as a name.
            return match game.make_foe(&self.name, ctx).map_err(|pause| *pause) {
                Err(Pause::Refused(why)) => {
                    refuse(&format!("The book has no “{}”. {why}", self.name))
                }
                made => Ok(Reading {
                    value: made?,
                    assumed: ctx.doubts.assumed.clone(),
                    unread: Vec::new(),
                }),
            };
        }
        let mut foe = game.make_foe(&self.stats, ctx)?;
        if let Some(&hp) = self.hit_points.get(nth % self.hit_points.len().max(1)) {
            foe.scores.fill(HP, hp.max(1));
        }
        for item in &foe.items {
            let reading = ctx.rules.read(item);
            let has_dice = |note: &String| !crate::dice::find(note).is_empty();
            if let Some(damage) =
                reading.value.damage().filter(|_| reading.unread.iter().any(has_dice))
            {
                ctx.assume(item.name(), format_args!("rolls only its {damage}"));
            }
        }
        if self.columns > 1 {
            ctx.assume("figures", format_args!("from the first of {} columns", self.columns));
        }
        if self.name.is_empty() {
            ctx.assume("name", "Foe");
        }
        let Reading { mut assumed, unread, .. } = std::mem::take(&mut ctx.doubts);
        assumed.retain(|_| !self.listed);
        let guessed = assumed.iter().map(Assumption::to_string).collect::<Vec<_>>().join("; ");
        for (label, text) in
            self.facts.iter().chain(&[("Assumed", guessed)]).filter(|(_, text)| !text.is_empty())
        {
            foe.set_fact(label, text);
        }
        Ok(Reading { value: Sheet { kind: Kind::Foe, ..foe }, assumed, unread })
    }

    /// The `nth` with every die at its middle, to show before any is rolled.
    pub fn sample(
        &self,
        game: &dyn Game,
        nth: usize,
        rules: Rulebook,
    ) -> Result<Reading<Sheet>, String> {
        let mut high = false;
        let mut middle = |sides: u32| {
            high = !high;
            Some(if high { sides / 2 + 1 } else { sides.div_ceil(2).max(1) })
        };
        let mut ctx = Context::new(rules, Vec::new(), Dice::Thrown(&mut middle));
        self.make(game, nth, &mut ctx).map_err(|pause| pause.to_string())
    }
}

/// The damage of each blow that a foe can strike.
pub fn damages(game: &dyn Game, foe: &Sheet, rules: Rulebook) -> Vec<String> {
    let mut all = Vec::new();
    for (_, item) in foe.list("") {
        let gear = &rules.read(item).value;
        let blows = gear.count.unwrap_or(1).clamp(1, 20) as usize;
        let dice = gear
            .damage()
            .map_or_else(|| game.plays(item, rules).attacks, |dice| vec![dice.to_string()]);
        all.extend(dice.into_iter().flat_map(|dice| vec![dice; blows]));
    }
    let own =
        foe.facts.iter().filter(|fact| ["Damage", "Damage die"].contains(&fact.label.as_str()));
    all.extend(own.map(|fact| fact.text.clone()));
    all
}

/// Adds every foe in a paste, rolling each by itself. `number` is for those that give none.
pub fn add_foes(
    game: &dyn Game,
    scene: &mut Scene,
    number: i64,
    text: &str,
    ctx: &mut Context,
) -> Played {
    let (found, mut told) = (find(game, text, ctx.rules)?, Vec::new());
    if found.is_empty() {
        return refuse("Type a foe's name or stats first.");
    }
    for kind in &found {
        let number = kind
            .count
            .as_ref()
            .map_or(Ok(number), |count| ctx.roll(&count.to_string(), "how many"))?;
        let room = MOST_FOES.saturating_sub(scene.all(Kind::Foe).len());
        if number < 1 || number > room as i64 {
            return refuse(&format!(
                "A fight holds {MOST_FOES} foes, so from 1 to {room} can be added."
            ));
        }
        let (name, mut assumed) = (kind.one(number), Vec::new());
        for nth in 0..number as usize {
            let made = kind.make(game, nth, ctx).map_err(|pause| match *pause {
                Pause::Refused(why) if found.len() > 1 => {
                    Box::new(Pause::Refused(format!("{name}: {why}")))
                }
                pause => Box::new(pause),
            })?;
            assumed = made.assumed.iter().map(Assumption::to_string).collect();
            scene.add(Sheet { name: free_name(scene, &name, number > 1), ..made.value });
        }
        told.push(format!("{number} × {name} in the fight."));
        told.extend(
            (!assumed.is_empty() && found.len() == 1)
                .then(|| format!("Assumed: {}.", assumed.join("; "))),
        );
    }
    scene.round = scene.round.max(1);
    // A heap of hit dice would bury the result.
    ctx.entry.rolls.clear();
    ctx.title("Foes", "");
    if found.len() > 5 {
        told = vec![format!("{} kinds of foe are in the fight.", found.len())];
    }
    told.iter().for_each(|line| ctx.say(line));
    Ok(())
}

/// `Ogre` for the only one, and otherwise the first of `Ogre 1`, `Ogre 2`… not yet taken.
fn free_name(scene: &Scene, name: &str, several: bool) -> String {
    let free = |name: &String| scene.sheets.iter().all(|sheet| sheet.name != *name);
    let (lone, numbered) = (name.to_owned(), |nth: usize| format!("{name} {nth}"));
    if !several && free(&lone) && free(&numbered(1)) {
        return lone;
    }
    // One who came alone counts as the first.
    (if free(&lone) { 1 } else { 2 }..).map(numbered).find(free).unwrap_or(lone)
}
