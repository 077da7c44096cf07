//! The questions that a post leaves, and their answers: the author's, or else the post's.

use super::Post;
use super::line::dice;
use super::lists::{NAME_MARKS, divided, fixed_numbers};
use crate::content::{capitalised, same_name};
use crate::engine::odd::words::score_name;

/// Two ways to judge a roll. The others are the post's own tables.
pub const TARGET: &str = "A target number";
pub const WRITTEN_OUTCOME: &str = "A new table";
const MOST_SCORES: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Title,
    /// Their names, with commas or the like between.
    Scores,
    /// Or a number for each score, as in `+2, +1, 0`.
    ScoreDice,
    /// For a score that is not rolled as the rest are.
    DiceFor(String),
    Roll,
    /// These three are kept for each roll, so that a d20's target never judges a pool.
    RollDice(CoreRoll),
    Judge(CoreRoll),
    Target(CoreRoll),
    Harm,
    Track,
    TrackStart,
    /// `on` if attacks roll to hit.
    ToHit,
    AttackScore,
    Defence,
    /// Each with what it starts at: `Luck 3, Oxygen 6`.
    OtherTracks,
    Slots,
    Gear,
    Money,
    Coin,
    Names,
    Backgrounds,
    /// What this table is rolled for.
    Table(String),
}

impl Question {
    /// What its answer is saved under.
    pub fn key(&self) -> String {
        let (word, of) = match self {
            Question::Title => ("title", ""),
            Question::Scores => ("scores", ""),
            Question::ScoreDice => ("dice", ""),
            Question::DiceFor(score) => ("dice", score.as_str()),
            Question::Roll => ("roll", ""),
            Question::RollDice(roll) => ("roll-dice", roll.label()),
            Question::Judge(roll) => ("judge", roll.label()),
            Question::Target(roll) => ("target", roll.label()),
            Question::Harm => ("harm", ""),
            Question::Track => ("track", ""),
            Question::TrackStart => ("track-start", ""),
            Question::ToHit => ("to-hit", ""),
            Question::AttackScore => ("attack", ""),
            Question::Defence => ("defence", ""),
            Question::OtherTracks => ("other-tracks", ""),
            Question::Slots => ("slots", ""),
            Question::Gear => ("gear", ""),
            Question::Money => ("money", ""),
            Question::Coin => ("coin", ""),
            Question::Names => ("names", ""),
            Question::Backgrounds => ("backgrounds", ""),
            Question::Table(name) => ("table", name.as_str()),
        };
        format!("{word}:{of}")
    }
}

/// One of a few answers, which is saved as its label.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each with its label, and what it means in a player's words.
    const ALL: &[(Self, &str, &str)];

    fn label(self) -> &'static str {
        Self::ALL.iter().find(|(choice, ..)| *choice == self).map_or("", |(_, label, _)| label)
    }

    fn named(label: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, own, _)| *own == label).map(|(choice, ..)| *choice)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CoreRoll {
    Under,
    Over,
    Bands,
    Pool,
    Highest,
    Size,
}

impl Choice for CoreRoll {
    const ALL: &[(Self, &str, &str)] = &[
        (CoreRoll::Under, "Roll under", "Roll your score or less"),
        (CoreRoll::Over, "Roll and add", "Add your score, and reach a target"),
        (CoreRoll::Bands, "Miss, close or hit", "2d6 and your score, read on a table"),
        (CoreRoll::Pool, "Count successes", "A d6 for each point; 5s and 6s count"),
        (CoreRoll::Highest, "Keep the highest", "A d6 for each point; the best counts"),
        (CoreRoll::Size, "A die for each score", "A score of 8 rolls a d8"),
    ];
}

impl CoreRoll {
    /// Its usual dice, if they are not made from the score.
    pub fn dice(self) -> Option<&'static str> {
        match self {
            CoreRoll::Under | CoreRoll::Over => Some("d20"),
            CoreRoll::Bands => Some("2d6"),
            CoreRoll::Pool | CoreRoll::Highest | CoreRoll::Size => None,
        }
    }

    fn target(self) -> &'static str {
        match self {
            CoreRoll::Under | CoreRoll::Over => "12",
            CoreRoll::Bands => "8",
            CoreRoll::Pool => "1",
            CoreRoll::Highest => "4",
            CoreRoll::Size => "5",
        }
    }

    /// The rows of an Outcome table, for a post that has none.
    pub fn outcome(self) -> [String; 3] {
        let [miss, close, hit] = match self {
            CoreRoll::Under | CoreRoll::Over => ["9 or less", "10-14", "15+"],
            CoreRoll::Bands => ["6 or less", "7-9", "10+"],
            CoreRoll::Pool => ["0", "1", "2+"],
            CoreRoll::Highest => ["3 or less", "4-5", "6+"],
            CoreRoll::Size => ["2 or less", "3-4", "5+"],
        };
        [
            format!("{miss}. Miss. It goes badly."),
            format!("{close}. Close. You do it, at a cost."),
            format!("{hit}. Hit. You do it."),
        ]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    Odd,
    Track,
    Nothing,
}

impl Choice for Harm {
    const ALL: &[(Self, &str, &str)] = &[
        (Harm::Odd, "HP, then STR", "As in Into the Odd: attacks always hit"),
        (Harm::Track, "Hit points", "Or any other track that damage comes off"),
        (Harm::Nothing, "No damage", "Harm is only told"),
    ];
}

/// What a new character rolls on a table for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Nothing,
    Name,
    Surname,
    Detail,
    Gear,
    LackeyGear,
}

impl Choice for Role {
    const ALL: &[(Self, &str, &str)] = &[
        (Role::Nothing, "Not rolled", ""),
        (Role::Name, "Name", ""),
        (Role::Surname, "Surname", ""),
        (Role::Detail, "Detail", ""),
        (Role::Gear, "Gear", ""),
        (Role::LackeyGear, "Lackey’s gear", ""),
    ];
}

pub struct Answers<'a> {
    pub post: &'a Post,
    /// The author's own, by each question's key.
    pub given: Vec<(&'a str, &'a str)>,
}

impl<'a> Answers<'a> {
    /// As it was typed. The details of a choice start as is usual for it, and are shown beside it.
    pub fn get(&self, question: &Question) -> &'a str {
        let key = question.key();
        let given = self.given.iter().find(|(own, _)| *own == key).map(|(_, answer)| *answer);
        given.or_else(|| self.post.suggests(question)).unwrap_or(match question {
            Question::RollDice(roll) => roll.dice().unwrap_or_default(),
            Question::Judge(CoreRoll::Bands) => WRITTEN_OUTCOME,
            Question::Judge(_) => TARGET,
            Question::Target(roll) => roll.target(),
            Question::Track => "HP",
            Question::Defence => "10 + Armour",
            Question::Table(_) => Role::Nothing.label(),
            _ => "",
        })
    }

    pub fn choice<T: Choice>(&self, question: &Question) -> Option<T> {
        T::named(self.get(question))
    }

    pub fn scores(&self) -> Vec<String> {
        let mut scores: Vec<String> = Vec::new();
        for name in &divided(self.get(&Question::Scores), NAME_MARKS) {
            let name = score_name(name).map_or_else(|| capitalised(name), str::to_owned);
            if !scores.iter().any(|score| same_name(score, &name)) {
                scores.push(name);
            }
        }
        scores
    }

    /// The numbers that go to the scores in order, if they are not rolled.
    pub fn dealt(&self) -> Option<Vec<i64>> {
        fixed_numbers(self.get(&Question::ScoreDice))
    }

    pub fn dice_for(&self, score: &str) -> String {
        match (self.get(&Question::DiceFor(score.to_owned())).trim(), self.dealt()) {
            ("", None) => self.get(&Question::ScoreDice).trim().to_owned(),
            ("", Some(numbers)) => {
                let own = self.scores().into_iter().zip(numbers).find(|(name, _)| name == score);
                own.map(|(_, number)| number.to_string()).unwrap_or_default()
            }
            (own, _) => own.to_owned(),
        }
    }

    /// Each one's name and start, from `Luck 3`, `Luck: 3` or `3 Luck`. Either may be empty.
    pub fn other_tracks(&self) -> Vec<(String, String)> {
        let is_amount = |word: &&str| {
            word.starts_with(|first: char| first.is_ascii_digit())
                || dice(word.trim_start_matches(['U', 'u'])).is_some()
        };
        let track = |text: &String| {
            let words: Vec<&str> = text.split(' ').collect();
            let (name, start) = match (text.split_once(':'), words.iter().position(is_amount)) {
                (Some((name, start)), _) => (name.to_owned(), start.to_owned()),
                (_, Some(0)) => (words[1..].join(" "), words[0].to_owned()),
                (_, Some(place)) => (words[..place].join(" "), words[place..].join(" ")),
                (_, None) => (text.clone(), String::new()),
            };
            (capitalised(name.trim()), start.trim().to_owned())
        };
        divided(self.get(&Question::OtherTracks), ",;&").iter().map(track).collect()
    }

    pub fn rolls_to_hit(&self) -> bool {
        self.get(&Question::ToHit) == "on"
    }

    /// Whether an attack must reach its target's Defence, and is not just the core roll.
    pub fn has_defence(&self) -> bool {
        self.choice(&Question::Roll) == Some(CoreRoll::Over)
    }

    pub fn attack_score(&self) -> String {
        let (scores, chosen) = (self.scores(), self.get(&Question::AttackScore));
        scores.iter().find(|score| *score == chosen).or(scores.first()).cloned().unwrap_or_default()
    }

    /// What must still be said before a hack can be written.
    pub fn missing(&self) -> Vec<String> {
        let (scores, harm) = (self.scores(), self.choice::<Harm>(&Question::Harm));
        let is_blank = |question| self.get(&question).trim().is_empty();
        let is_hurt = matches!(harm, Some(Harm::Odd | Harm::Track));
        let too_many = format!("Name {MOST_SCORES} scores at most.");
        let track = self.get(&Question::Track).trim();
        let (dealt, others) = (self.dealt(), self.other_tracks());
        let mut taken = scores.clone();
        taken.extend(is_hurt.then(|| if harm == Some(Harm::Odd) { "HP" } else { track }.into()));
        let is_shared = others.iter().any(|(name, _)| {
            let is_taken = taken.iter().any(|other| same_name(other, name));
            taken.push(name.clone());
            is_taken
        });
        let lacks = [
            (is_blank(Question::Title), "Give the game a title."),
            (scores.is_empty(), "Name the scores."),
            (scores.len() > MOST_SCORES, &too_many),
            (
                dealt.is_none() && scores.iter().any(|score| self.dice_for(score).is_empty()),
                "Choose how the scores are rolled.",
            ),
            (
                dealt.is_some_and(|dealt| !scores.is_empty() && dealt.len() != scores.len()),
                "Give as many starting numbers as there are scores.",
            ),
            (self.choice::<CoreRoll>(&Question::Roll).is_none(), "Choose how to roll."),
            (harm.is_none(), "Choose how harm works."),
            (
                harm == Some(Harm::Odd)
                    && !scores.is_empty()
                    && !scores.iter().any(|score| score == "STR"),
                "Add STR to the scores, or choose another kind of harm.",
            ),
            (harm == Some(Harm::Track) && track.is_empty(), "Name the track that harm comes off."),
            (
                harm == Some(Harm::Track) && scores.iter().any(|score| same_name(score, track)),
                "Give the track a name that no score has.",
            ),
            (is_hurt && is_blank(Question::TrackStart), "Say what hit points start at."),
            (
                others.iter().any(|(name, start)| name.is_empty() || start.is_empty()),
                "Give each other track a name and a number, as in Luck 3.",
            ),
            (is_shared, "Give each other track a name that no score or track has."),
        ];
        lacks.iter().filter(|(lacks, _)| *lacks).map(|(_, mend)| (*mend).to_owned()).collect()
    }
}
