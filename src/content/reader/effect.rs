//! Effects: the closed list of what a row, spell, power or item can do, written in braces.
//!
//! `Fireball (a burst of flame) {targets: save Spells; deal (Level)d6, half on pass}`

use super::tokens::{Kind, tokens};

const MOST: usize = 30;
/// The rules that `level up` and `offer` call on.
pub const LEVEL_UP: &str = "Level-up";
pub const OFFER: &str = "Offer";

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub when: When,
    pub aim: Aim,
    pub does: Does,
}

/// An outcome is `pass` or `fail`, of the last save, or a word that the game gives, such as `1`.
#[derive(Clone, Debug, PartialEq)]
pub enum When {
    Always,
    On(String),
    Unless(String),
    /// `if HP < 3:`
    If(String),
    /// `then:` and `else:` go by the last `if`.
    Then,
    Else,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// Whoever acts: `self:`, or nothing.
    Actor,
    /// `target:`
    One,
    /// `targets:`, or `d4 targets:` for at most so many.
    Many(Option<String>),
    /// `marked:` reaches only those already marked, and never asks.
    Marked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Add,
    Subtract,
    Set,
    AtLeast,
    AtMost,
}

/// An amount is dice notation in which the actor's scores may stand: `(Level)d6`, `6 + Level`.
/// A length is an amount and a unit of time. A score may be `STR or DEX`, `any ability`,
/// `another ability` or `abilities`.
#[derive(Clone, Debug, PartialEq)]
pub enum Does {
    /// `HP + d4`, `STR - 2`, `HP = 1`, `max HP at least 2d6`
    Change { score: String, max: bool, how: Change, amount: String },
    /// `fill HP`
    Fill(String),
    /// `step Doom down`
    Step { score: String, up: bool },
    /// `gain Asleep`, `gain Asleep for 4d4 turns`
    Gain { condition: String, length: Option<String> },
    /// `lose Asleep`
    Lose(String),
    /// `gain item Rope`
    GainItem(String),
    /// `lose item Rope`
    LoseItem(String),
    /// `lose every Fatigue`
    LoseItems(String),
    /// `spend a use`
    Spend,
    /// `spend a use of Rations`, or `spend 2 uses` of the item in hand.
    Wear { what: String, amount: String },
    /// `break weapon`, `break any item`
    Break(String),
    /// `refresh Daily`
    Refresh(String),
    /// `throw 2d6`, for the formulas that follow.
    Throw(String),
    /// `keep total as Sum`, which outlasts the next roll.
    Keep { amount: String, name: String },
    /// `ask Power`, or `ask Power up to 3`.
    Ask { name: String, most: Option<String> },
    /// `say It works` is the headline, and `note It works` a line under it.
    Say { words: String, headline: bool },
    /// `stop You are too tired` refuses the whole action.
    Stop(String),
    /// `improve abilities on d20`, or `improve abilities on d20, twice for STR or DEX`.
    Improve { score: String, dice: String, twice: String },
    /// `takes 1 hour` makes an action a rest.
    Takes(String),
    /// `pick from Boons` plays the row that is chosen.
    Pick(String),
    /// `deal 2d6`, `deal 2d6, half on pass`, or `deal d6+1, 3 times` to share it among the targets.
    Deal { amount: String, halved: bool, times: Option<String> },
    /// `heal d8`, or `heal d6 STR`. With no score it is the game's own health.
    Heal { amount: String, score: Option<String> },
    /// `save Spells` or `test INT`
    Save(String),
    /// `roll Scars`
    Roll(String),
    /// `choose from Gifts`
    Choose(String),
    /// `timer 6 turns`
    Timer(String),
    /// `rule Sleep 2d8`: something that is one game's alone, and what follows its name.
    Rule { name: String, with: String },
}

impl Effect {
    pub fn spends_own_use(&self) -> bool {
        matches!(&self.does, Does::Spend)
            || matches!(&self.does, Does::Wear { what, .. } if what.is_empty())
    }
}

/// A line's prose, and the effects in braces at its end. Braces that hold anything else are prose.
pub fn split_effects(line: &str) -> (&str, Vec<Effect>) {
    let braced = line.trim_end().strip_suffix('}').and_then(|start| start.rsplit_once('{'));
    let read = braced.and_then(|(prose, written)| Some((prose.trim_end(), statements(written)?)));
    read.unwrap_or((line, Vec::new()))
}

fn statements(written: &str) -> Option<Vec<Effect>> {
    let (mut effects, mut aim) = (Vec::new(), Aim::Actor);
    for mut statement in written.split(';').filter(|statement| !statement.trim().is_empty()) {
        let (mut when, mut own_aim) = (When::Always, None);
        while let Some((prefix, rest)) = statement.split_once(':') {
            let prefix = prefix.trim();
            if let Some(outcome) = after(prefix, "on") {
                when = When::On(outcome.to_ascii_lowercase());
            } else if let Some(outcome) = after(prefix, "unless") {
                when = When::Unless(outcome.to_ascii_lowercase());
            } else if let Some(test) = after(prefix, "if") {
                when = When::If(test.to_owned());
            } else if prefix.eq_ignore_ascii_case("then") {
                when = When::Then;
            } else if prefix.eq_ignore_ascii_case("else") {
                when = When::Else;
            } else if let Some(named) = aim_in(prefix) {
                // An aim holds for what follows, unless it waits on an outcome itself.
                if when == When::Always { aim = named } else { own_aim = Some(named) }
            } else {
                break;
            }
            statement = rest;
        }
        effects.push(Effect {
            when,
            aim: own_aim.unwrap_or(aim.clone()),
            does: does(statement.trim())?,
        });
    }
    (1..=MOST).contains(&effects.len()).then_some(effects)
}

/// What follows a first word or words, in any letter case.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(words.len())?;
    (start.eq_ignore_ascii_case(words) && rest.starts_with(' ')).then(|| rest.trim())
}

fn aim_in(prefix: &str) -> Option<Aim> {
    match prefix.to_ascii_lowercase().as_str() {
        "self" => Some(Aim::Actor),
        "target" => Some(Aim::One),
        "marked" => Some(Aim::Marked),
        "targets" => Some(Aim::Many(None)),
        _ => Some(Aim::Many(Some(prefix.strip_suffix(" targets")?.to_owned()))),
    }
}

fn does(statement: &str) -> Option<Does> {
    let Some((verb, rest)) = statement.split_once(' ') else { return change(statement) };
    let (rest, owned) = (rest.trim(), rest.trim().to_owned());
    Some(match verb.to_ascii_lowercase().as_str() {
        "gain" if let Some(item) = after(rest, "item") => Does::GainItem(item.to_owned()),
        "lose" if let Some(item) = after(rest, "item") => Does::LoseItem(item.to_owned()),
        "lose" if let Some(item) = after(rest, "every") => Does::LoseItems(item.to_owned()),
        "gain" => match rest.rsplit_once(" for ") {
            Some((condition, length)) => {
                Does::Gain { condition: condition.to_owned(), length: Some(length.to_owned()) }
            }
            None => Does::Gain { condition: owned, length: None },
        },
        "lose" => Does::Lose(owned),
        "fill" => Does::Fill(owned),
        "step" => match rest.rsplit_once(' ')? {
            (score, way @ ("up" | "down")) => {
                Does::Step { score: score.to_owned(), up: way == "up" }
            }
            _ => return None,
        },
        "spend" if rest == "a use" => Does::Spend,
        "spend" => wear(rest)?,
        "break" => Does::Break(owned),
        "refresh" => Does::Refresh(owned),
        "throw" => Does::Throw(owned),
        "keep" => {
            let (amount, name) = rest.rsplit_once(" as ")?;
            Does::Keep { amount: amount.to_owned(), name: name.to_owned() }
        }
        "ask" => match rest.split_once(" up to ") {
            Some((name, most)) => Does::Ask { name: name.to_owned(), most: Some(most.to_owned()) },
            None => Does::Ask { name: owned, most: None },
        },
        said @ ("say" | "note") => Does::Say { words: owned, headline: said == "say" },
        "stop" => Does::Stop(owned),
        "improve" => {
            let (rest, twice) = rest.split_once(", twice for ").unwrap_or((rest, ""));
            let (score, dice) = rest.split_once(" on ")?;
            Does::Improve {
                score: score.to_owned(),
                dice: dice.to_owned(),
                twice: twice.to_owned(),
            }
        }
        "takes" => Does::Takes(owned),
        "pick" => Does::Pick(after(rest, "from")?.to_owned()),
        // Only a game knows its levels and its buttons.
        "level" if rest == "up" => Does::Rule { name: LEVEL_UP.to_owned(), with: String::new() },
        "offer" => Does::Rule { name: OFFER.to_owned(), with: owned },
        "deal" => deal(rest)?,
        "heal" => heal(rest),
        "save" | "test" => Does::Save(owned),
        "roll" => Does::Roll(owned),
        "choose" => Does::Choose(after(rest, "from")?.to_owned()),
        "timer" => Does::Timer(owned),
        "rule" => {
            let (name, with) = rest.split_once(' ').unwrap_or((rest, ""));
            Does::Rule { name: name.to_owned(), with: with.to_owned() }
        }
        _ => change(statement)?,
    })
}

fn wear(written: &str) -> Option<Does> {
    let (uses, what) = written.rsplit_once(" of ").unwrap_or((written, ""));
    let amount = if uses == "a use" { "1" } else { uses.strip_suffix(" uses")? };
    Some(Does::Wear { what: what.to_owned(), amount: amount.to_owned() })
}

fn deal(written: &str) -> Option<Does> {
    let mut parts = written.split(',').map(str::trim);
    let (amount, mut halved, mut times) = (parts.next()?.to_owned(), false, None);
    for part in parts {
        match part {
            "half on pass" => halved = true,
            _ => times = Some(part.strip_suffix(" times")?.to_owned()),
        }
    }
    Some(Does::Deal { amount, halved, times })
}

/// In `heal d6 + Level` and `heal Hit Die` the last word is part of the amount. In `heal d6 Pluck`
/// and `heal Level HP` it is not.
fn heal(written: &str) -> Does {
    match tokens(written).as_slice() {
        [.., before, last]
            if last.kind == Kind::Word
                && (!before.is_mark() || before.is(')'))
                && !before.says("x")
                && (before.kind != Kind::Word
                    || !written[last.start..].contains(char::is_lowercase)) =>
        {
            let (amount, score) = written.split_at_checked(last.start).unwrap_or_default();
            Does::Heal { amount: amount.trim().to_owned(), score: Some(score.to_owned()) }
        }
        _ => Does::Heal { amount: written.to_owned(), score: None },
    }
}

fn change(statement: &str) -> Option<Does> {
    let signs = [
        ("+", Change::Add),
        ("-", Change::Subtract),
        ("−", Change::Subtract),
        ("=", Change::Set),
        (" at least ", Change::AtLeast),
        (" at most ", Change::AtMost),
    ];
    let splits =
        signs.into_iter().filter_map(|(sign, how)| Some((statement.split_once(sign)?, how)));
    let ((score, amount), how) = splits.min_by_key(|((score, _), _)| score.len())?;
    let (max, amount) = (after(score, "max"), amount.trim().to_owned());
    let score = max.unwrap_or(score).trim();
    // `{d6+1}` is dice, and `{well-made}` a remark.
    let is_name = tokens(score).first().is_some_and(|first| first.kind == Kind::Word);
    let is_sum = statement.contains(' ') || amount.contains(|letter: char| letter.is_ascii_digit());
    (is_name && is_sum && !amount.is_empty()).then(|| Does::Change {
        score: score.to_owned(),
        max: max.is_some(),
        how,
        amount,
    })
}
