//! What a post's prose suggests for each question. Nothing here is a rule until it is confirmed.

use super::line::{Line, dice};
use super::parts::bullets;
use super::{Choice, CoreRoll, Harm, Kind, Part, Question, Role, prices, tables};
use crate::content::{among, capitalised, plain, says};
use crate::dice::find;
use crate::engine::odd::words::{die, pieces, score_name};
use crate::rules::whole_number;

const ABILITIES: [&str; 8] = ["STR", "DEX", "CON", "INT", "WIS", "WIL", "CHA", "LUCK"];
const SCORES: &str = "abilit|attribute|stats|scores|characteristics";
const ODD: &str = "into the odd|bastionland";
const OTHERS: &str = "lackey|rival|hireling";
const STARTS: [&str; 4] = ["start with", "starts with", "begin with", "begins with"];
const MONEY: [&str; 8] =
    ["gold", "silver", "copper", "pips", "coins", "credits", "pennies", "dollars"];
/// Headings after which tables are the referee's, once a character's have been seen.
const PLAY: &str =
    "rules|how to play|referee|gm|running|npc|non-player|magic|inventory|ship|combat";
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
    hints.gear(&prose);
    hints.group(&prose);
    hints.tables(parts);
    let licences = lines.iter().map(|line| line.text());
    let licences =
        licences.filter(|text| says(text, "licensed under|cc by|cc-by|creative commons"));
    hints.licence = licences.take(3).map(super::parts::inert).collect();
    hints
}

/// The names in `three stats: Brawn, Wits and Nerve`.
fn names_in(sentence: &str) -> Option<Vec<String>> {
    let list = sentence
        .rsplit_once(':')
        .or(sentence.rsplit_once(" for "))
        .or(sentence.rsplit_once(" are "));
    let list = list.map_or(sentence, |(_, list)| list).replace(" and ", ", ").replace(" & ", ", ");
    let name = |piece: &str| {
        let name = piece.split('(').next()?.trim().trim_end_matches('.');
        let is_word = name.chars().all(|letter| letter.is_alphabetic() || letter == '-');
        // A formula would read a hyphen as a minus.
        (is_word && name.starts_with(char::is_uppercase)).then(|| name.replace('-', " "))
    };
    let names: Vec<String> = pieces(&list, ",").into_iter().map_while(name).collect();
    (2..=20).contains(&names.len()).then_some(names)
}

/// `STR` for Strength, and so on for the usual six.
fn shortened(name: &str) -> &str {
    let usual = [("constitution", "CON"), ("intelligence", "INT"), ("wisdom", "WIS")];
    let short = usual.iter().find(|(long, _)| among(name, long)).map(|(_, short)| *short);
    score_name(name).or(short).unwrap_or(name)
}

/// The total that `12 or more`, `DC 12` or `greater than 11` asks for.
fn target(text: &str) -> Option<i64> {
    let lower = text.to_ascii_lowercase();
    let words: Vec<&str> =
        lower.split([' ', ',', '.', ';', ':']).filter(|word| !word.is_empty()).collect();
    (1..words.len()).find_map(|place| {
        let word = words.get(place)?;
        let number = whole_number(word.trim_end_matches('+')).filter(|_| !word.starts_with('+'))?;
        match (*words.get(place - 1)?, words.get(place + 1..place + 3)) {
            (_, Some(["or", "more" | "higher" | "better" | "above"])) => Some(number),
            ("than" | "beat" | "beats" | "over", _) => Some(number + 1),
            ("vs" | "dc" | "against" | "reach" | "least" | "dr", _) => Some(number),
            _ => word.ends_with('+').then_some(number),
        }
    })
}

/// The roll that a paragraph describes, and its dice.
fn roll_in(text: &str) -> Option<(CoreRoll, &str)> {
    let named = |dice: &'static str| says(text, dice) || text.contains(&format!("1{dice}"));
    let is_pool = says(text, "pool|dice equal|d6s equal|d6 equal|as many d|d6 for each|d6 per");
    let adds = says(text, "add|plus") || text.contains("d20+") || text.contains("d20 +");
    let is_under = says(text, "under|below|less than or equal|or less|or lower");
    let big = ["d20", "d100"].into_iter().find(|dice| named(dice));
    Some(match big {
        _ if says(text, "skill die|die size|step die") => (CoreRoll::Size, ""),
        _ if is_pool && says(text, "highest|best") => (CoreRoll::Highest, ""),
        _ if is_pool && says(text, "success|hit") => (CoreRoll::Pool, ""),
        Some(dice) if adds && (target(text).is_some() || says(text, "target|difficulty")) => {
            (CoreRoll::Over, dice)
        }
        Some(dice) if is_under => (CoreRoll::Under, dice),
        _ if named("2d6") && (adds || text.contains("2d6 +") || text.contains("2d6+")) => {
            let is_banded = text.contains("7-9") || text.contains("7–9") || target(text).is_none();
            let is_test = says(text, "stat|score|abilit|attribute|modifier|skill|bonus");
            is_test.then_some((if is_banded { CoreRoll::Bands } else { CoreRoll::Over }, "2d6"))?
        }
        _ => return None,
    })
}

impl Hints {
    fn add(&mut self, question: Question, answer: &str, evidence: &str) {
        if !answer.is_empty() {
            let (answer, evidence) = (answer.to_owned(), evidence.to_owned());
            self.answers.push(Hint { question, answer, evidence });
        }
    }

    fn scores(&mut self, prose: &Prose) {
        // A list that only follows the words, with nothing to tie it to them, is `loose`.
        let listed = |words: &str, loose: bool| {
            prose.texts.iter().enumerate().find_map(|(place, text)| {
                let mut sentences = text.split(". ");
                let is_about = |sentence: &&str| {
                    says(sentence, words)
                        || (dice(sentence).is_some() && says(sentence, "each for"))
                };
                let sentence = sentences.find(is_about)?;
                // Bullets are left behind when a page is copied, but their labels are not.
                let below = prose.texts.get(place + 1..).unwrap_or_default();
                let labelled = below.iter().take(20).take_while(|text| text.contains(": ")).count();
                let labels =
                    below.iter().take(labelled.max(prose.list_under(place).len())).map(|bullet| {
                        bullet
                            .split([':', '(', '–', '—', '-', '.'])
                            .next()
                            .unwrap_or_default()
                            .trim()
                    });
                let labels = labels.collect::<Vec<_>>().join(", ");
                let next = prose.texts.get(place + 1).and_then(|next| next.split(". ").next());
                let names = names_in(sentence)
                    .filter(|names| !sentence.starts_with(&names.join(", ")))
                    .or_else(|| names_in(&labels));
                Some((names.or_else(|| names_in(next.filter(|_| loose)?))?, sentence))
            })
        };
        let texts = prose.lines.iter().take(MOST_LINES).map(|line| line.text());
        let words = texts.flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        let words: Vec<&str> =
            words.filter(|word| word.starts_with(char::is_uppercase)).map(shortened).collect();
        let usual = ABILITIES.into_iter().filter(|ability| words.contains(ability));
        let usual: Vec<String> = usual.map(str::to_owned).collect();
        // Where the usual six are about, any other list is of something else.
        let found = listed(SCORES, false).filter(|(names, _)| {
            usual.len() < 6
                || names.iter().filter(|name| ABILITIES.contains(&shortened(name))).count() > 5
        });
        let found = found.or((usual.len() > 2).then_some((usual, "")));
        if let Some((names, evidence)) =
            found.or_else(|| listed(SCORES, true)).or_else(|| listed("skills", true))
        {
            let names: Vec<&str> = names.iter().map(|name| shortened(name)).collect();
            self.add(Question::Scores, &names.join(", "), evidence);
        }
        let phrases = ["abilit", "attribute", "stats", "scores", "each for", "each stat"];
        let Some((dice, sentence)) =
            prose.dice_for(&phrases).filter(|(dice, _)| !dice.ends_with("d20"))
        else {
            return;
        };
        let near: Vec<&str> =
            prose.sentences().skip_while(|other| *other != sentence).take(2).collect();
        let near = near.join(". ");
        let kept = match die(dice) {
            Some((3, _)) if says(&near, "two highest|highest two|best two") => "kh2",
            Some((4, _)) if says(&near, "drop|discard|three highest|highest three|best three") => {
                "kh3"
            }
            Some((3, _)) if says(&near, "drop the lowest") => "kh2",
            Some((2.., _)) if says(&near, "the lowest") => "kl1",
            _ => "",
        };
        self.add(Question::ScoreDice, &[&dice.to_ascii_lowercase(), kept].concat(), sentence);
    }

    fn roll(&mut self, prose: &Prose, parts: &[Part]) {
        let found = prose.texts.iter().find_map(|text| Some((roll_in(text)?, text.as_str())));
        let borrowed = || Some(((CoreRoll::Under, "d20"), prose.saying(ODD)?));
        let Some(((roll, dice), text)) = found.or_else(borrowed) else { return };
        let sentence = text.split(". ").position(|sentence| super::line::dice(sentence).is_some());
        let evidence: Vec<&str> = text.split(". ").skip(sentence.unwrap_or(0)).take(2).collect();
        self.add(Question::Roll, roll.label(), &evidence.join(". "));
        self.add(Question::RollDice(roll), dice, "");
        let mut outcomes = parts.iter().filter(|part| part.kind == Kind::Table);
        match outcomes.find(|table| tables::is_outcome(&table.rows)) {
            Some(table) if roll != CoreRoll::Over => {
                self.add(Question::Judge(roll), &table.name, "")
            }
            _ if roll == CoreRoll::Pool => {}
            _ => self.add(
                Question::Target(roll),
                &target(text).map_or(String::new(), |n| n.to_string()),
                "",
            ),
        }
        if roll == CoreRoll::Size {
            self.answers.retain(|hint| hint.question != Question::ScoreDice);
            if let Some((1, sides)) = super::line::dice(text).and_then(die) {
                self.add(Question::ScoreDice, &sides.to_string(), "");
            }
        }
    }

    fn harm(&mut self, prose: &Prose) {
        let tracks = [
            ("HP", &["hit protection", "hit points", " hp", "hp:"][..]),
            ("Health", &["health"]),
            ("Stamina", &["stamina"]),
            ("Wounds", &["wounds"]),
        ];
        let fixed = |phrases: &[&str]| {
            prose.sentences().filter(|sentence| says(sentence, "start|begin")).find_map(
                |sentence| {
                    let lower = sentence.to_ascii_lowercase();
                    let place = phrases.iter().find_map(|phrase| lower.find(phrase))?;
                    let number = sentence.get(..place)?.split_whitespace().next_back()?;
                    whole_number(number).map(|_| (number, sentence))
                },
            )
        };
        let start = tracks.iter().find_map(|(track, phrases)| {
            Some((*track, fixed(phrases).or_else(|| prose.dice_for(phrases))?))
        });
        let mut scores = self.answers.iter().filter(|hint| hint.question == Question::Scores);
        let lacks_strength = scores.any(|hint| !hint.answer.contains("STR"));
        let odd = prose
            .sentences()
            .find(|sentence| says(sentence, "hit protection") && sentence.len() > 20);
        let odd = odd.or_else(|| prose.saying(ODD));
        match (odd.filter(|_| !lacks_strength), start) {
            (Some(evidence), _) => self.add(Question::Harm, Harm::Odd.label(), evidence),
            (_, Some((_, (_, evidence)))) => {
                self.add(Question::Harm, Harm::Track.label(), evidence)
            }
            _ => {}
        }
        if let Some((track, (start, evidence))) = start {
            self.add(Question::Track, track, "");
            self.add(Question::TrackStart, &start.to_ascii_lowercase(), evidence);
        }
        let to_hit =
            "attack roll|roll to hit|armor class|armour class|armor defense|armour defence";
        if let Some(evidence) = prose.saying(to_hit).filter(|_| odd.is_none()) {
            self.add(Question::ToHit, "on", evidence);
        }
    }

    fn money(&mut self, prose: &Prose, parts: &[Part]) {
        self.coins = prose.texts.iter().find_map(|text| coins(text)).unwrap_or_default();
        let shelves = parts.iter().filter(|part| part.kind == Kind::Shelf);
        let units: Vec<&str> = shelves
            .flat_map(|shelf| &shelf.rows)
            .filter_map(|row| prices::unit(&row.text))
            .collect();
        let mut metals = vec![("Copper", "cp", 1), ("Silver", "sp", 10), ("Gold", "gp", 100)];
        metals.retain(|(_, sign, _)| units.iter().any(|unit| among(unit, sign)));
        if let ([], Some((.., least))) = (self.coins.as_slice(), metals.first()) {
            let coin = |(name, sign, worth): &(&str, &str, i64)| {
                (format!("{name} ({sign})"), worth / least)
            };
            self.coins = metals.iter().map(coin).collect();
        }
        let own = self.coins.iter().filter_map(|(name, _)| name.split(" (").next());
        let own: Vec<String> = own.map(str::to_owned).collect();
        let names =
            own.iter().map(String::as_str).chain(MONEY.into_iter().filter(|_| own.is_empty()));
        let purses =
            names.filter_map(|name| Some((name, prose.dice_for(&[&name.to_ascii_lowercase()])?)));
        // A character is made early in a post, and treasure is found late.
        let purse = purses.min_by_key(|(_, (_, sentence))| {
            prose.sentences().position(|other| other == *sentence)
        });
        if let Some((name, (dice, evidence))) = purse {
            self.add(Question::Money, dice, evidence);
            self.add(Question::Coin, &capitalised(name), "");
        } else if let Some(name) = own.first() {
            self.add(Question::Coin, name, "");
        }
    }

    /// From `You start with 2d6 nails, a knife (d6) and an oilskin`, or the bullets under it.
    fn gear(&mut self, prose: &Prose) {
        let coins = self.coins.iter().filter_map(|(name, _)| name.split(" (").next());
        let not_gear = [
            &MONEY.join("|"),
            "hp|hit p|health|stamina|wounds|choice|choose|background|skill|point|roll",
        ];
        let not_gear = not_gear.into_iter().chain(coins).collect::<Vec<_>>().join("|");
        let item = |text: &str| match text.trim_end_matches('.').split_once(' ') {
            Some((article, name)) if among(article, "a|an") => capitalised(name),
            Some((count, name)) if dice(count) == Some(count) => format!("[[{count}]] {name}"),
            _ => capitalised(text.trim_end_matches('.')),
        };
        let found = prose.texts.iter().enumerate().find_map(|(place, text)| {
            let lower = text.to_ascii_lowercase();
            let after = STARTS.iter().find_map(|phrase| {
                let (who, rest) = text.split_at_checked(lower.find(phrase)?)?;
                let who = who.rsplit(". ").next()?;
                let is_hero =
                    says(who, "you|character|pc|every|each|all|player") && !says(who, OTHERS);
                rest.get(phrase.len()..).filter(|_| is_hero)
            });
            let is_heading = among(text.trim_end_matches(':'), "starting gear|starting equipment");
            let list = pieces(after.or(is_heading.then_some(""))?, ".:")
                .first()
                .map(|list| list.replace(" and ", ", "));
            let mut items: Vec<&str> =
                match list.as_ref().filter(|list| !says(list, "following|these")) {
                    Some(list) => pieces(list, ",;"),
                    None => prose.list_under(place).iter().map(String::as_str).collect(),
                };
            items.retain(|item| !says(item, &not_gear) && item.split(' ').count() <= 8);
            // One bare phrase is more often the rest of a sentence than a thing.
            let is_gear = items.len() > 1
                || items.iter().any(|item| item.contains('(') || says(item, "a |an "));
            let items: Vec<String> = items.into_iter().map(item).collect();
            is_gear.then(|| (items.join("; "), text))
        });
        if let Some((items, evidence)) = found {
            self.add(Question::Gear, &items, evidence);
        }
    }

    fn group(&mut self, prose: &Prose) {
        let debt = prose.sentences().find_map(|sentence| sentence.split_once("debt of "));
        let debt = debt.map(|(_, amount)| amount.trim_end_matches('.'));
        if let Some(amount) =
            debt.filter(|amount| prices::unit(amount).is_some() && !self.coins.is_empty())
        {
            self.group += &format!("- Debt: {amount}\n");
        }
        let shared = |text: &String| {
            says(text, "as a group|as a company|as a party|together you") && text.ends_with(':')
        };
        for bullet in
            prose.texts.iter().position(shared).map_or(&[][..], |place| prose.list_under(place))
        {
            self.group += &format!("- {bullet}\n");
        }
    }

    fn tables(&mut self, parts: &[Part]) {
        let (mut count, mut is_named) = (0, false);
        let mut is_past = false;
        for part in parts {
            is_past |= count > 0 && part.kind == Kind::Heading && says(&part.name, PLAY);
            is_past |= count > 0 && part.kind == Kind::Foe;
            let Some(role) = part.role.filter(|role| *role != Role::Nothing) else { continue };
            // Names are often left to an appendix.
            let is_own_name =
                role == Role::Name && !is_named && among(&part.name, "name|names|birthname");
            let is_namesake = part.name.ends_with(" 2") && role != Role::Gear;
            if (!is_past || is_own_name) && !is_namesake && count < 30 {
                self.add(Question::Table(part.name.clone()), role.label(), "");
                (count, is_named) = (count + 1, is_named || role == Role::Name);
            }
        }
    }
}

/// From `240 Pennies (p) = 1 Crown (gc)`.
fn coins(line: &str) -> Option<Vec<(String, i64)>> {
    let (mut most, mut coins) = (None, Vec::new());
    for coin in line.trim_end_matches('.').split('=') {
        let (count, name) = coin.trim().split_once(' ').filter(|(_, name)| name.len() < 30)?;
        let count = whole_number(count).filter(|count| *count > 0)?;
        coins.push((capitalised(name), *most.get_or_insert(count) / count));
    }
    (coins.len() > 1 && most > Some(1)).then_some(coins)
}
