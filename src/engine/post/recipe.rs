//! The sections that the app reads, written from the answers.

use super::tables::counted;
use super::{Answers, Choice, CoreRoll, Harm, Kind, Part, Question, Role, TARGET, line, prices};
use crate::content::{capitalised, same_name};
use crate::engine::odd::words::pieces;

/// A heading and its text, or nothing if there is no text.
pub fn section(title: &str, text: &str) -> String {
    if text.trim().is_empty() {
        String::new()
    } else {
        format!("## {title}\n\n{}\n\n", text.trim())
    }
}

/// A bullet, or nothing if there is no value.
fn bullet(label: &str, value: &str) -> String {
    if value.trim().is_empty() { String::new() } else { format!("- {label}: {}\n", value.trim()) }
}

pub struct Recipe<'a> {
    answers: &'a Answers<'a>,
    parts: &'a [Part],
    /// The tables that the answers need, and the post lacks.
    tables: String,
}

/// `parts` are the post's, less any table that has had to become rule text.
pub fn write(answers: &Answers, parts: &[Part]) -> String {
    let mut recipe = Recipe { answers, parts, tables: String::new() };
    let (damage, health) = recipe.harm();
    let game = bullet("Core roll", &recipe.core_roll())
        + &bullet("Damage", damage)
        + &bullet("Slots", recipe.get(Question::Slots));
    let is_odd = answers.choice(&Question::Harm) == Some(Harm::Odd);
    let (own, mut tracks) = if is_odd { (health, String::new()) } else { (String::new(), health) };
    tracks.extend(answers.other_tracks().iter().map(|(name, start)| bullet(name, start)));
    let scores = recipe.scores() + &own;
    let character = [recipe.name(), scores.clone(), recipe.details(), recipe.gear()].concat();
    let lackey: String =
        recipe.called(Role::LackeyGear).iter().map(|call| bullet("Gear", call)).collect();
    [
        section("Game", &game),
        section("Character", &character),
        section("Tracks", &tracks),
        recipe.attack(),
        section("Coins", &recipe.coins()),
        section("Group", &answers.post.hints.group),
        section("Lackey", &if lackey.is_empty() { lackey } else { scores + &lackey }),
        recipe.tables,
    ]
    .concat()
}

impl<'a> Recipe<'a> {
    fn get(&self, question: Question) -> &'a str {
        self.answers.get(&question).trim()
    }

    fn rolled(&self, role: Role) -> impl Iterator<Item = &'a Part> + use<'a> {
        let answers = self.answers;
        self.parts.iter().filter(move |part| {
            part.kind == Kind::Table
                && answers.get(&Question::Table(part.name.clone())) == role.label()
        })
    }

    fn called(&self, role: Role) -> Vec<String> {
        self.rolled(role).map(|table| format!("[[{}]]", table.name)).collect()
    }

    /// Adds a table under a name that the post does not use, and gives that name.
    fn add_table(&mut self, name: &str, rows: &str) -> String {
        let is_free = |name: &String| !self.parts.iter().any(|part| same_name(&part.name, name));
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|n| format!("{name} {n}")));
        let name = names.find(is_free).unwrap_or_default();
        self.tables += &section(&name, rows);
        name
    }

    /// A call that gives one of these.
    fn one_of(&mut self, name: &str, results: &[&str]) -> String {
        match results {
            [] => String::new(),
            [only] => (*only).to_owned(),
            _ => {
                let rows: String = counted(results.iter().copied()).iter().map(line::row).collect();
                format!("[[{}]]", self.add_table(name, &rows))
            }
        }
    }

    fn dice(&self, roll: CoreRoll) -> &'a str {
        Some(self.get(Question::RollDice(roll)))
            .filter(|dice| !dice.is_empty())
            .or(roll.dice())
            .unwrap_or_default()
    }

    fn core_roll(&mut self) -> String {
        let Some(roll) = self.answers.choice(&Question::Roll) else { return String::new() };
        let dice = match roll {
            CoreRoll::Under => return format!("{} under score", self.dice(roll)),
            CoreRoll::Over | CoreRoll::Bands => format!("{} + score", self.dice(roll)),
            CoreRoll::Pool => "score d6>=5".to_owned(),
            CoreRoll::Highest => "score d6kh".to_owned(),
            CoreRoll::Size => "1d score".to_owned(),
        };
        let judge = self.get(Question::Judge(roll));
        if judge == TARGET {
            format!("{dice} vs {}", self.get(Question::Target(roll)))
        } else if self.parts.iter().any(|part| part.kind == Kind::Table && part.name == judge) {
            format!("{dice} on {judge}")
        } else {
            format!("{dice} on {}", self.add_table("Outcome", &roll.outcome().join("\n")))
        }
    }

    /// What damage comes off, and the bullet that starts it.
    fn harm(&self) -> (&'a str, String) {
        let (track, start) = (self.get(Question::Track), self.get(Question::TrackStart));
        match self.answers.choice(&Question::Harm) {
            Some(Harm::Odd) => ("odd", bullet("HP", start)),
            Some(Harm::Track) => (track, bullet(track, start)),
            Some(Harm::Nothing) | None => ("none", String::new()),
        }
    }

    fn attack(&self) -> String {
        if self.answers.choice(&Question::Harm) != Some(Harm::Track) || !self.answers.rolls_to_hit()
        {
            return String::new();
        }
        let score = self.answers.attack_score();
        if !self.answers.has_defence() {
            return section("Rolls", &bullet("Attack", &score));
        }
        let attack = format!("{} + {score} vs their Defence", self.dice(CoreRoll::Over));
        section("Derived", &bullet("Defence", self.get(Question::Defence)))
            + &section("Rolls", &bullet("Attack", &attack))
    }

    fn scores(&self) -> String {
        let score = |name: &String| match self.answers.dice_for(name).as_str() {
            "3d6" if name.chars().all(char::is_uppercase) && name.len() == 3 => bullet(name, "3d6"),
            // A bare minus would change a score, and not make one.
            less if less.starts_with('-') => bullet(name, &format!("0 - {} (ability)", &less[1..])),
            dice => bullet(name, &format!("{dice} (ability)")),
        };
        self.answers.scores().iter().map(score).collect()
    }

    fn name(&mut self) -> String {
        let (first, last) = (self.called(Role::Name), self.called(Role::Surname));
        let mut names: Vec<&str> = first.iter().map(String::as_str).collect();
        names.extend(pieces(self.get(Question::Names), ",;"));
        let surnames: Vec<&str> = last.iter().map(String::as_str).collect();
        let name = [self.one_of("Any name", &names), self.one_of("Any surname", &surnames)];
        bullet("Name", &name.join(" "))
    }

    fn details(&mut self) -> String {
        let (mut details, mut labels) = (String::new(), self.answers.scores());
        let typed = self.one_of("Backgrounds", &pieces(self.get(Question::Backgrounds), ",;"));
        let rolled = self
            .rolled(Role::Detail)
            .map(|table| (table.label.as_str(), format!("[[{}]]", table.name)));
        for (label, value) in rolled.chain([("Background", typed)]) {
            // A second bullet with the same label would overrule the first.
            let mut label = label.to_owned();
            while labels.iter().any(|taken| same_name(taken, &label)) {
                label = format!("Other {}", label.to_lowercase());
            }
            details += &bullet(&label, &value);
            labels.push(label);
        }
        details
    }

    fn gear(&self) -> String {
        let mut gear = bullet("Gear", self.get(Question::Gear));
        gear.extend(self.called(Role::Gear).iter().map(|call| bullet("Gear", call)));
        match self.get(Question::Money) {
            "" => gear,
            money => gear + &bullet(&self.coin(), &format!("{money} (money)")),
        }
    }

    fn coin(&self) -> String {
        match self.get(Question::Coin) {
            "" => "Coins".to_owned(),
            coin => capitalised(coin),
        }
    }

    fn coins(&self) -> String {
        let known = &self.answers.post.hints.coins;
        if !known.is_empty() {
            return known.iter().map(|(name, worth)| bullet(name, &worth.to_string())).collect();
        }
        let shelves = self.parts.iter().filter(|part| part.kind == Kind::Shelf);
        let mut units = shelves
            .flat_map(|shelf| &shelf.rows)
            .filter_map(|row| prices::unit(&row.text))
            .peekable();
        if units.peek().is_none() && self.get(Question::Money).is_empty() {
            return String::new();
        }
        match units.find(|unit| !unit.is_empty()).filter(|unit| !same_name(unit, &self.coin())) {
            Some(sign) => bullet(&format!("{} ({sign})", self.coin()), "1"),
            None => bullet(&self.coin(), "1"),
        }
    }
}
