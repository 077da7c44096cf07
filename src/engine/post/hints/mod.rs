//! What a post's prose suggests for each question. Nothing here is a rule until it is confirmed.

mod limits;
mod play;
mod scores;
mod start;

use super::line::{Line, dice};
use super::parts::{bullets, inert};
use super::{Part, Question};
use crate::content::{among, plain, says};
use crate::dice::find;
use crate::rules::whole_number;

/// People whose dice and gear are not a new character's.
const OTHERS: &str = "lackey|rival|hireling";
/// How a sentence that gives every character something opens.
const EVERYONE: &str =
    "you|all|each|every|everyone|everybody|character|characters|player|players|pc|pcs|also|new";
const GIVES: &str = "have|has|get|gets|start|starts|begin|begins";
/// Prose past so many lines is kept, but not searched.
const MOST_LINES: usize = 3000;

pub struct Hint {
    pub question: Question,
    pub answer: String,
    pub evidence: String,
}

#[derive(Default)]
pub struct Hints {
    pub answers: Vec<Hint>,
    /// Each coin's name and worth, the smallest first.
    pub coins: Vec<(String, i64)>,
    /// The bullets of the group's recipe.
    pub group: String,
    /// The lines that name a licence.
    pub licence: Vec<String>,
}

/// What follows `You have`, `Everyone gets` or `Start with`, if the sentence opens so.
fn granted(sentence: &str) -> Option<&str> {
    let mut rest = sentence;
    loop {
        let (word, after) = rest.split_once(' ')?;
        if among(word, GIVES) {
            return Some(after.strip_prefix("with ").unwrap_or(after));
        }
        rest = among(word, EVERYONE).then_some(after)?;
    }
}

/// Whether a word is dice, or a number above 0.
fn is_amount(word: &str) -> bool {
    dice(word) == Some(word) || (!word.starts_with('+') && whole_number(word) > Some(0))
}

/// The post without markup.
struct Prose<'a> {
    lines: &'a [Line<'a>],
    texts: Vec<String>,
}

impl Prose<'_> {
    fn sentences(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().flat_map(|text| text.split(". "))
    }

    fn saying(&self, phrases: &str) -> Option<&str> {
        self.sentences().find(|sentence| says(sentence, phrases))
    }

    /// The bullets under the line at this place.
    fn list_under(&self, place: usize) -> &[String] {
        let count = bullets(self.lines.get(place + 1..).unwrap_or_default()).0.len();
        self.texts.get(place + 1..place + 1 + count).unwrap_or_default()
    }

    /// The dice named last before one of `phrases`, or else first after it, and their sentence.
    fn dice_for(&self, phrases: &[&str]) -> Option<(&str, &str)> {
        let own = self.texts.iter().filter(|text| !says(text, OTHERS));
        own.flat_map(|text| text.split(". ")).find_map(|sentence| {
            let lower = sentence.to_ascii_lowercase();
            let place = phrases.iter().find_map(|phrase| lower.find(phrase))?;
            let (before, after) = sentence.split_at_checked(place)?;
            let dice = find(before).pop().map_or_else(|| dice(after), |last| before.get(last))?;
            let is_start =
                says(&lower, "roll|start|begin|generat") || sentence.split(' ').count() <= 4;
            let is_other =
                says(&lower, "heals|healing|restore|regain|recover|save|check|test|modifier");
            (is_start && !is_other).then_some((dice, sentence))
        })
    }
}

pub fn read(title: &str, subtitle: Option<&str>, lines: &[Line], parts: &[Part]) -> Hints {
    let texts = lines.iter().take(MOST_LINES).map(|line| match line {
        Line::Cells(_) | Line::Stats(_) => String::new(),
        _ => plain(line.text()),
    });
    let mut prose = Prose { lines, texts: texts.collect() };
    prose.texts.extend(subtitle.map(plain));
    let mut hints = Hints::default();
    hints.add(Question::Title, title, "");
    hints.scores(&prose);
    hints.roll(&prose, parts);
    hints.harm(&prose);
    hints.money(&prose, parts);
    hints.slots(&prose);
    hints.tracks(&prose);
    hints.gear(&prose);
    hints.group(&prose);
    hints.tables(parts);
    let licences = lines.iter().map(|line| line.text());
    let licences =
        licences.filter(|text| says(text, "licensed under|cc by|cc-by|creative commons"));
    hints.licence = licences.take(3).map(inert).collect();
    hints
}

impl Hints {
    fn answer(&self, question: &Question) -> &str {
        self.answers.iter().find(|hint| hint.question == *question).map_or("", |hint| &hint.answer)
    }

    fn add(&mut self, question: Question, answer: &str, evidence: &str) {
        if !answer.is_empty() {
            let (answer, evidence) = (answer.to_owned(), evidence.to_owned());
            self.answers.push(Hint { question, answer, evidence });
        }
    }
}
