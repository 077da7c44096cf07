//! What a post seems to give a new character and their group: money, gear and tables.

use super::{Hints, OTHERS, Prose, granted, is_amount};
use crate::content::{among, capitalised, says};
use crate::dice::find;
use crate::engine::odd::words::pieces;
use crate::engine::post::lists::{divided, item};
use crate::engine::post::{Choice, Kind, Part, Question, Role, prices};
use crate::rules::whole_number;

const STARTS: [&str; 4] = ["start with", "starts with", "begin with", "begins with"];
const MONEY: &str = "gold|silver|copper|pips|coins|credits|pennies|dollars|shillings|crowns|pence|florins|ducats|groats|pounds";
/// Each with its sign and worth.
const METALS: [(&str, &str, i64); 3] =
    [("Copper", "cp", 1), ("Silver", "sp", 10), ("Gold", "gp", 100)];
/// Headings after which tables are the referee's, once a character's have been seen.
const PLAY: &str =
    "rules|how to play|referee|gm|running|npc|non-player|magic|inventory|ship|combat";

impl Hints {
    pub(super) fn money(&mut self, prose: &Prose, parts: &[Part]) {
        self.coins = prose.texts.iter().find_map(|text| coins(text)).unwrap_or_default();
        let shelves = parts.iter().filter(|part| part.kind == Kind::Shelf);
        let units: Vec<&str> = shelves
            .flat_map(|shelf| &shelf.rows)
            .filter_map(|row| prices::unit(&row.text))
            .collect();
        let mut metals = METALS.to_vec();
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
            own.iter().map(String::as_str).chain(MONEY.split('|').filter(|_| own.is_empty()));
        let purses = names.filter_map(|name| {
            let mut starts = prose.sentences().filter(|sentence| {
                (says(sentence, "start|begin") || granted(sentence).is_some())
                    && !says(sentence, OTHERS)
                    && !says(sentence, "debt|owe|cost|pay")
            });
            let counted = starts.find_map(|sentence| Some((amount_of(name, sentence)?, sentence)));
            // Dice in brackets are their item's, unless the brackets are the coin's.
            let rolled = || {
                prose.dice_for(&[&name.to_ascii_lowercase()]).filter(|(dice, sentence)| {
                    !sentence.contains(&format!("({dice}"))
                        || says(sentence, &format!("{name} ({dice}"))
                })
            };
            Some((name, counted.is_none(), counted.or_else(rolled)?))
        });
        // A character is made early in a post, and treasure is found late.
        let purse = purses.min_by_key(|(_, is_loose, (_, sentence))| {
            (prose.sentences().position(|other| other == *sentence), *is_loose)
        });
        if let Some((name, _, (dice, evidence))) = purse {
            self.add(Question::Money, dice, evidence);
            self.add(Question::Coin, &capitalised(name), "");
        } else if let Some(name) = own.first() {
            self.add(Question::Coin, name, "");
        }
    }

    /// From `You start with 2d6 nails, a knife (d6) and an oilskin`, or the bullets under it.
    pub(super) fn gear(&mut self, prose: &Prose) {
        let coins = self.coins.iter().filter_map(|(name, _)| name.split(" (").next());
        let not_gear = [
            MONEY,
            "hp|hit p|health|stamina|wounds|slots|choice|choose|background|skill|point|roll",
        ];
        let not_gear = not_gear.into_iter().chain(coins).collect::<Vec<_>>().join("|");
        let tracks = self.answer(&Question::OtherTracks).split(", ");
        let tracks: Vec<&str> = tracks.filter_map(|track| track.split(' ').next()).collect();
        let is_money = |text: &str| MONEY.split('|').any(|coin| amount_of(coin, text).is_some());
        let is_track =
            |text: &str| text.split(' ').any(|word| tracks.iter().any(|name| among(word, name)));
        let found = prose.texts.iter().enumerate().find_map(|(place, text)| {
            let lower = text.to_ascii_lowercase();
            let after = STARTS.iter().find_map(|phrase| {
                let (who, rest) = text.split_at_checked(lower.find(phrase)?)?;
                let who = who.rsplit(". ").next()?;
                let is_hero =
                    says(who, "you|character|pc|every|each|all|player") && !says(who, OTHERS);
                // A bare order may as well be about how to run the game.
                let is_counted = rest.contains(|letter: char| letter.is_ascii_digit());
                let is_hero = is_hero || (who.is_empty() && is_counted);
                rest.get(phrase.len()..).filter(|_| is_hero)
            });
            let is_heading = among(text.trim_end_matches(':'), "starting gear|starting equipment");
            let list = pieces(after.or(is_heading.then_some(""))?, ".:").first().copied();
            let mut items = match list.filter(|list| !says(list, "following|these")) {
                Some(list) => divided(list, ",;&"),
                None => prose.list_under(place).to_vec(),
            };
            items.retain(|item| {
                let is_other = says(item, &not_gear) || is_money(item) || is_track(item);
                !is_other && item.split(' ').count() <= 8
            });
            // One bare phrase is more often the rest of a sentence than a thing.
            let is_gear = items.len() > 1
                || items.iter().any(|item| {
                    item.contains('(') || says(item, "a |an ") || item.starts_with(char::is_numeric)
                });
            let items: Vec<String> = items.iter().map(|text| item(text)).collect();
            is_gear.then(|| (items.join("; "), text))
        });
        if let Some((items, evidence)) = found {
            self.add(Question::Gear, &items, evidence);
        }
    }

    pub(super) fn group(&mut self, prose: &Prose) {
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

    pub(super) fn tables(&mut self, parts: &[Part]) {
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

/// The dice or number straight before a coin's name or sign: `2d6 x 10 shillings`, `20gp`.
fn amount_of<'a>(coin: &str, sentence: &'a str) -> Option<&'a str> {
    let (lower, coin) = (sentence.to_ascii_lowercase(), coin.to_ascii_lowercase());
    let sign = METALS.iter().find(|(name, ..)| among(name, &coin)).map(|(_, sign, _)| *sign);
    let spellings = [coin.as_str()].into_iter().chain(sign);
    spellings.flat_map(|spelling| lower.match_indices(spelling)).take(20).find_map(
        |(place, word)| {
            // `3 silver arrows` are not money.
            let mut after = lower
                .get(place + word.len()..)?
                .trim_start()
                .split(|letter: char| !letter.is_alphabetic());
            let is_whole = among(after.next()?, "|and|or|plus|pieces|coins|each|to|in|for");
            let before = sentence.get(..place).filter(|_| is_whole)?.trim_end();
            match find(before).pop().filter(|dice| dice.end == before.len()) {
                Some(dice) => before.get(dice),
                None => {
                    before.rsplit(' ').next().filter(|word| is_amount(word) && !word.contains(','))
                }
            }
        },
    )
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
