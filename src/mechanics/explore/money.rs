//! Sums of money as adventures and tables write them, in a game's own coins.

use crate::content::reader::name_key;
use crate::dice::Expr;
use crate::rules::text::Coins;
use crate::rules::{Game, Rulebook};

/// The usual coins, each by its two names.
const METALS: [[&str; 2]; 5] =
    [["gp", "gold"], ["sp", "silver"], ["cp", "copper"], ["pp", "platinum"], ["ep", "electrum"]];
const PIECES: [&str; 4] = ["piece", "pieces", "coin", "coins"];

pub struct Sum {
    /// A number or dice.
    pub amount: String,
    /// As written.
    pub unit: String,
    /// The score that holds it, and how many of that one of it is. `None` if the game has no such money.
    pub coin: Option<(String, i64)>,
    /// How many words it took.
    pub words: usize,
}

/// Words without their punctuation, with `12gc` as two and `3d6 × 10` as one.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut joins = false;
    for word in text.split_whitespace() {
        let word =
            word.trim_matches(|letter: char| !letter.is_alphanumeric() && !"×*".contains(letter));
        let is_times = ["x", "×", "*"].contains(&word);
        let follows_number =
            words.last().is_some_and(|last| last.ends_with(|end: char| end.is_ascii_digit()));
        let starts_number = word.starts_with(|first: char| first.is_ascii_digit());
        if is_times && follows_number {
            joins = true;
            continue;
        }
        let number = word.trim_end_matches(char::is_alphabetic);
        let (word, unit) =
            if amount(number).is_some() { word.split_at(number.len()) } else { (word, "") };
        match words.last_mut().filter(|_| joins && starts_number) {
            Some(last) => *last = format!("{last}*{word}"),
            None => words.push(word.to_owned()),
        }
        words.extend((!unit.is_empty()).then(|| unit.to_owned()));
        joins = false;
    }
    words
}

/// `a ring (25 gp)` and, `at_the_end`, `a crown 500 gp`, as `a ring worth 25 gp`.
pub fn with_worth(text: &str, at_the_end: bool, game: &dyn Game, rules: Rulebook) -> String {
    let is_price = |price: &str| {
        let words = words(price.trim_end_matches(" each"));
        sum(&words, game, rules).is_some_and(|sum| sum.words == words.len())
    };
    let mut parts = text.split('(');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += &match part.split_once(')').filter(|(price, _)| is_price(price)) {
            Some((price, rest)) => format!(" worth {price}{rest}"),
            None => format!("({part}"),
        };
    }
    let mut spaces = text.rmatch_indices(' ').take(4).map(|(space, _)| text.split_at(space));
    match spaces
        .find(|(_, price)| at_the_end && is_price(price))
        .filter(|_| !text.contains("worth "))
    {
        Some((thing, price)) => format!("{thing} worth{price}"),
        None => text,
    }
}

/// A number or dice, as the roller reads them.
pub fn amount(word: &str) -> Option<String> {
    let word = word.replace(',', "").replace(['×', 'x'], "*");
    let is_figure = word.len() < 20 && word.ends_with(|last: char| last.is_ascii_digit());
    (is_figure && word.parse::<Expr>().is_ok()).then_some(word)
}

/// The sum that these words start with.
pub fn sum(words: &[String], game: &dyn Game, rules: Rulebook) -> Option<Sum> {
    let amount = amount(words.first()?)?;
    let word = |place: usize| words.get(place).map(|word| word.to_lowercase()).unwrap_or_default();
    let (unit, next, own) = (word(1), word(2), game.coins());
    let in_purse = |unit: &str| {
        let coins = Coins::of(rules);
        let each =
            coins.read(&format!("1 {unit}")).filter(|_| unit.starts_with(char::is_alphabetic))?;
        Some((coins.purse()?.to_owned(), each))
    };
    let metal = METALS.iter().find(|names| names.contains(&unit.as_str()));
    let is_it = |coin: &&String| {
        name_key(coin) == name_key(&unit)
            || metal.is_some_and(|names| names.contains(&coin.to_lowercase().as_str()))
    };
    // `3 gold crowns`
    if let Some(coin) =
        in_purse(&next).filter(|_| metal.is_some() && !PIECES.contains(&next.as_str()))
    {
        return Some(Sum { amount, unit: next, coin: Some(coin), words: 3 });
    }
    let named = own.iter().find(is_it).map(|coin| (coin.clone(), 1)).or_else(|| in_purse(&unit));
    let is_plain = ["gp", "gold", "coins"].contains(&unit.as_str());
    let is_only = own.len() == 1 && !Coins::of(rules).is_mixed() || unit == "coins";
    let coin = named.or(own.first().filter(|_| is_plain && is_only).map(|coin| (coin.clone(), 1)));
    let words = if PIECES.contains(&next.as_str()) { 3 } else { 2 };
    (coin.is_some() || metal.is_some()).then_some(Sum { amount, unit, coin, words })
}

/// `3gc 4s`, or `200 gp`.
pub fn shown(coin: &str, amount: i64, rules: Rulebook) -> String {
    let coins = Coins::of(rules);
    if coins.purse() == Some(coin) { coins.show(amount) } else { format!("{amount} {coin}") }
}

impl Sum {
    /// As it will be counted.
    pub fn written(&self) -> String {
        match &self.coin {
            Some((coin, 1)) => format!("{} {coin}", self.amount),
            _ => format!("{} {}", self.amount, self.unit),
        }
    }
}
