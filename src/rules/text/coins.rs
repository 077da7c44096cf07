//! Money. A sheet keeps one score in the smallest coin, and the rest is how it is shown.
//!
//! ```markdown
//! ## Coins
//! - Pennies (p): 1
//! - Shillings (s): 12
//! ```

use crate::content::among;
use crate::rules::{Context, Played, Rulebook, Score, refusal, whole_number};

/// Scores that are money in a book with no `## Coins`.
const MONEY: &str =
    "gold|silver|copper|coin|coins|money|cash|credits|pennies|shillings|pounds|gp|sp";

struct Coin<'a> {
    name: &'a str,
    sign: &'a str,
    worth: i64,
}

/// The book's coins, largest first.
pub struct Coins<'a>(Vec<Coin<'a>>);

impl<'a> Coins<'a> {
    /// The score of what a group owes, in the smallest coin.
    pub const DEBT: &'static str = "Debt";

    pub fn of(rules: Rulebook<'a>) -> Self {
        let mut coins: Vec<Coin> = Vec::new();
        for bullet in rules.bullets("Coins").into_iter().take(10) {
            let (label, worth) = bullet.split_once(':').unwrap_or((bullet, ""));
            let (name, sign) = label.split_once('(').unwrap_or((label, ""));
            let worth = worth.split_whitespace().next().and_then(whole_number).unwrap_or(1).max(1);
            let coin = Coin { name: name.trim(), sign: sign.trim().trim_end_matches(')'), worth };
            coins.insert(coins.partition_point(|other| other.worth >= worth), coin);
        }
        Coins(coins)
    }

    /// The score that holds a purse.
    pub fn purse(&self) -> Option<&'a str> {
        self.0.last().map(|coin| coin.name)
    }

    /// The only coin, if there is no other to change it into.
    pub fn only(&self) -> Option<&'a str> {
        self.purse().filter(|_| self.0.len() == 1)
    }

    /// Whether a purse holds more than one kind of coin.
    pub fn is_mixed(&self) -> bool {
        self.0.len() > 1
    }

    /// A purse or a debt, with the label and in the coins that its sheet shows.
    pub fn worded(&self, score: &Score) -> Option<(&'static str, String)> {
        let label = match score.name.as_str() {
            name if name == self.purse()? => "Purse",
            Coins::DEBT => Coins::DEBT,
            _ => return None,
        };
        Some((label, self.show(score.now)))
    }

    pub fn is_coin(&self, label: &str) -> bool {
        among(label, MONEY) || self.0.iter().any(|coin| coin.name == label)
    }

    /// `46gc 12s 7p`, or `200 Thrones` for a coin with no sign.
    pub fn show(&self, amount: i64) -> String {
        let (mut left, mut shown) = (amount.abs(), Vec::new());
        for (place, coin) in self.0.iter().enumerate() {
            let count = left / coin.worth;
            left %= coin.worth;
            if count > 0 || (shown.is_empty() && place + 1 == self.0.len()) {
                shown.push(match coin.sign {
                    "" => format!("{count} {}", coin.name),
                    sign => format!("{count}{sign}"),
                });
            }
        }
        match (shown.is_empty(), amount < 0) {
            (true, _) => amount.to_string(),
            (_, true) => format!("−{}", shown.join(" ")),
            _ => shown.join(" "),
        }
    }

    /// Reads `3gc 7s 5p`, `3 crowns and 7 shillings`, or a bare number of the smallest coin.
    pub fn read(&self, text: &str) -> Option<i64> {
        let text = text.to_ascii_lowercase().replace(',', "").replace(" and ", " ");
        let (mut rest, mut total) = (text.trim().trim_end_matches('.'), 0_i64);
        loop {
            let digits = rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len());
            let (count, following) = rest.split_at_checked(digits)?;
            let letters =
                following.find(|letter: char| letter.is_ascii_digit()).unwrap_or(following.len());
            let (unit, following) = following.split_at_checked(letters)?;
            total =
                total.checked_add(whole_number(count)?.checked_mul(self.worth(unit.trim())?)?)?;
            if following.is_empty() {
                return whole_number(&total.to_string());
            }
            rest = following;
        }
    }

    fn worth(&self, unit: &str) -> Option<i64> {
        // `penny` and `gold crowns` name Pennies and Crowns.
        let last = unit.rsplit(' ').next().unwrap_or(unit).trim_end_matches(['y', 's']);
        let named = |coin: &&Coin| {
            coin.sign.eq_ignore_ascii_case(unit)
                || (last.len() > 2 && coin.name.to_ascii_lowercase().starts_with(last))
        };
        if unit.is_empty() { Some(1) } else { self.0.iter().find(named).map(|coin| coin.worth) }
    }

    pub fn ask(&self, prompt: &str, ctx: &mut Context) -> Played<i64> {
        let example = self.show(self.0.iter().map(|coin| coin.worth * 2).sum());
        let typed = ctx.text(&format!("{prompt} For example, {example}."), "")?;
        let why = || format!("“{typed}” is not an amount of money. Write it like {example}.");
        self.read(&typed).ok_or_else(|| refusal(why()))
    }
}
