//! The `[[calls]]` in a row: dice, a table, or several draws from one.

use crate::dice::Expr;

/// Splits a text at its first call: what comes before, the call, and what follows.
pub fn first_call(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("[[")?;
    let (call, after) = rest.split_once("]]")?;
    Some((before, call, after))
}

/// Each call in a text, without its brackets.
pub fn calls(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, call, after) = first_call(text)?;
        text = after;
        Some(call.trim())
    })
}

/// The count and table of `3 x Loot`, `3x Loot` or `d4 × Loot`.
pub fn counted(call: &str) -> Option<(&str, &str)> {
    call.match_indices(['x', 'X', '×', '*']).take(4).find_map(|(at, sign)| {
        let (count, name) = (call.get(..at)?, call.get(at + sign.len()..)?);
        // The X of `2 Xorns` is no sign.
        let is_sign = !sign.eq_ignore_ascii_case("x") || !name.starts_with(char::is_lowercase);
        let (count, name) = (count.trim(), name.trim());
        let is_name = !name.is_empty() && name.parse::<Expr>().is_err();
        (is_sign && is_name && count.parse::<Expr>().is_ok()).then_some((count, name))
    })
}

/// The table that a call asks for, or nothing if it is dice.
pub fn called_table(call: &str) -> Option<&str> {
    call.parse::<Expr>().is_err().then(|| counted(call).map_or(call, |(_, name)| name))
}
