//! Finds bare dice in prose.

use std::ops::Range;

use super::Expr;

/// Prose holds only short dice, and looking no further keeps the search linear.
const LONGEST: usize = 24;

/// The byte ranges of dice such as "2d6+1" in "take 2d6+1 damage". Each parses as an [`Expr`].
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut done, mut in_word) = (0, false);
    for (start, letter) in text.char_indices() {
        if start >= done
            && !in_word
            && let Some(length) = text.get(start..).and_then(leading_dice)
        {
            done = start + length;
            found.push(start..done);
        }
        in_word = letter.is_alphanumeric();
    }
    found
}

/// The length of the longest dice that `text` begins with.
fn leading_dice(text: &str) -> Option<usize> {
    let sides =
        text.trim_start_matches(|letter: char| letter.is_ascii_digit()).strip_prefix(['d', 'D'])?;
    if !sides.starts_with(|letter| matches!(letter, '0'..='9' | '%' | 'F')) {
        return None;
    }
    (2..=LONGEST).rev().find(|&length| {
        text.split_at_checked(length)
            .is_some_and(|(dice, after)| stands_alone(dice, after) && dice.parse::<Expr>().is_ok())
    })
}

/// In prose a last `!` is punctuation, as are `/` and a spaced dash. A unit may follow: "3d6gp".
fn stands_alone(dice: &str, after: &str) -> bool {
    let mut after = after.chars().take_while(|letter| letter.is_alphanumeric());
    let unit = after.by_ref().take(2).all(char::is_alphabetic) && after.next().is_none();
    let mut spaced = dice.split(' ').skip(1).step_by(2);
    unit && dice.contains(['d', 'D'])
        && dice.ends_with(|letter| matches!(letter, '0'..='9' | '%' | 'F'))
        && !dice.contains(['/', '—', '\n'])
        && spaced.all(|sign| sign.starts_with(['+', 'x', '×', '*']))
}
