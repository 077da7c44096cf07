//! Text as it is shown and compared: without markup, accents or letter case.

use super::among;

/// How far ahead the end of a piece of markup is sought, which keeps reading linear.
const REACH: usize = 400;

const ACCENTS: [(&str, char); 11] = [
    ("àáâãäåā", 'a'),
    ("çč", 'c'),
    ("èéêëē", 'e'),
    ("ìíîïī", 'i'),
    ("ñ", 'n'),
    ("òóôõöøō", 'o'),
    ("š", 's'),
    ("ùúûüū", 'u'),
    ("ýÿ", 'y'),
    ("ž", 'z'),
    ("‘’", '\''),
];

const ENTITIES: [(&str, char); 12] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", ' '),
    ("ndash", '–'),
    ("mdash", '—'),
    ("lsquo", '‘'),
    ("rsquo", '’'),
    ("ldquo", '“'),
    ("rdquo", '”'),
];

/// HTML tags that sit inside a line. Other words in angle brackets, such as `<name>`, are text.
const INLINE_TAGS: &str = "a|b|i|u|s|em|strong|span|code|img|sup|sub|small|mark|del|font";
const BREAKING_TAGS: &str = "br|p|div|ul|ol|li|hr|h1|h2|h3|h4|blockquote|table|tbody|tr|td|th";

/// A letter in lower case without its accent, or nothing for an accent on its own.
fn folded(letter: char) -> Option<char> {
    if letter.is_ascii() {
        return Some(letter.to_ascii_lowercase());
    }
    let lower =
        letter.to_lowercase().next().filter(|lower| !('\u{300}'..='\u{36f}').contains(lower))?;
    let accented = ACCENTS.iter().find(|(forms, _)| forms.contains(lower));
    Some(accented.map_or(lower, |(_, bare)| *bare))
}

/// Lower case with common accents removed, for search.
pub fn fold(text: &str) -> String {
    text.chars().filter_map(folded).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

/// Whether two names are the same but for letter case and accents.
pub fn same_name(one: &str, other: &str) -> bool {
    let (one, other) = (one.trim_ascii(), other.trim_ascii());
    // Most names differ in their first letter, and every lookup in a book passes through here.
    if let ([first, ..], [second, ..]) = (one.as_bytes(), other.as_bytes())
        && (first | second).is_ascii()
        && !first.eq_ignore_ascii_case(second)
    {
        return false;
    }
    one.chars().filter_map(folded).eq(other.chars().filter_map(folded))
}

/// The text without inline markup: emphasis, links, code ticks and HTML. `[[Calls]]` stay.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    // Emphasis that is open: its mark, and where that stands in `shown`.
    let mut open: Vec<(&str, usize)> = Vec::new();
    // Where the label of the link being read ends, and what follows the link.
    let mut link: Option<(usize, &str)> = None;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = rest.get(first.len_utf8()..).unwrap_or_default();
        if let Some((_, following)) = link.take_if(|(end, _)| rest.len() <= *end) {
            rest = following;
            continue;
        }
        let read = match first {
            '\\' => after.chars().next().filter(char::is_ascii_punctuation).and_then(|escaped| {
                shown.push(escaped);
                after.get(1..)
            }),
            '[' if after.starts_with('[') => until(rest, "]]").map(|(call, following)| {
                shown.push_str(call);
                shown.push_str("]]");
                following
            }),
            '!' if after.starts_with('[') && link_at(after).is_some() => Some(after),
            '[' if link.is_none() => {
                link = link_at(rest);
                link.map(|_| after)
            }
            '`' => until(after, "`").map(|(code, following)| {
                shown.push_str(code);
                following
            }),
            '*' | '_' | '~' => Some(emphasis(rest, first, &mut shown, &mut open)),
            _ => html(rest, &mut shown),
        };
        rest = read.unwrap_or_else(|| {
            shown.push(first);
            after
        });
    }
    one_line(&shown)
}

/// The text with each run of white space made one space.
pub(super) fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        append(&mut line, word);
    }
    line
}

/// The text, cut short with an ellipsis if it has more than `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most).and_then(|(end, _)| text.get(..end)) {
        Some(start) => format!("{start}…"),
        None => text.to_owned(),
    }
}

/// Adds more words to a text.
pub(super) fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}

/// Splits at `end`, if it is near.
pub(super) fn until<'a>(text: &'a str, end: &str) -> Option<(&'a str, &'a str)> {
    let at = text.get(..text.floor_char_boundary(REACH))?.find(end)?;
    Some((text.get(..at)?, text.get(at + end.len()..)?))
}

/// For `[label](address)`: the length of what follows the label, and what follows the link.
fn link_at(text: &str) -> Option<(usize, &str)> {
    let (_, rest) = until(text, "]")?;
    let (address, mut following) = until(rest.strip_prefix('(')?, ")")?;
    if address.contains('(') {
        (_, following) = until(following, ")")?;
    }
    Some((rest.len() + 1, following))
}

/// Reads a run of emphasis marks. They are kept as text until their partner turns up.
fn emphasis<'a>(
    text: &'a str,
    mark: char,
    shown: &mut String,
    open: &mut Vec<(&'a str, usize)>,
) -> &'a str {
    let rest = text.trim_start_matches(mark);
    let mut run = text.strip_suffix(rest).unwrap_or(text);
    let (before, after) =
        (shown.chars().next_back().unwrap_or(' '), rest.chars().next().unwrap_or(' '));
    // `snake_case`, `2d6*10` and `~5 feet` are not emphasis.
    let literal = match mark {
        '*' => {
            let by_number =
                (before.is_alphanumeric() || "])".contains(before)) && after.is_ascii_digit();
            let number_by = before.is_ascii_digit() && "dD[(".contains(after);
            run == "*" && (by_number || number_by)
        }
        '_' => before.is_alphanumeric() && after.is_alphanumeric(),
        _ => run != "~~",
    } || run.len() > 3;
    while !literal && !run.is_empty() && (run.len() > 1 || !before.is_whitespace()) {
        let Some((opening, at)) = open.pop_if(|(opening, _)| opening.starts_with(mark)) else {
            break;
        };
        let closed = opening.len().min(run.len());
        let left = opening.get(closed..).unwrap_or_default();
        let inside = shown.split_off(at);
        shown.push_str(inside.get(closed..).unwrap_or_default());
        if !left.is_empty() {
            open.push((left, at));
        }
        run = run.get(closed..).unwrap_or_default();
    }
    // The stars of `(HD 2**)` trail their word, and open nothing.
    let trails = before.is_alphanumeric() && after.is_ascii_punctuation();
    if !literal && !trails && !run.is_empty() && !after.is_whitespace() && open.len() < 8 {
        open.push((run, shown.len()));
    }
    shown.push_str(run);
    rest
}

/// Reads the HTML tag or entity that `text` starts with, if it does, and returns what follows.
pub(super) fn html<'a>(text: &'a str, shown: &mut String) -> Option<&'a str> {
    if let Some(entity) = text.strip_prefix('&') {
        let (name, rest) = until(entity, ";")?;
        shown.push(match (name.strip_prefix("#x"), name.strip_prefix('#')) {
            (Some(hex), _) => char::from_u32(u32::from_str_radix(hex, 16).ok()?)?,
            (_, Some(decimal)) => char::from_u32(decimal.parse().ok()?)?,
            _ => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
        });
        return Some(rest);
    }
    let (tag, rest) = until(text.strip_prefix('<')?, ">")?;
    let name = tag.trim_start_matches('/').split([' ', '/']).next()?;
    if among(name, BREAKING_TAGS) {
        shown.push(' ');
        return Some(rest);
    }
    (among(name, INLINE_TAGS) && (!tag.contains(' ') || tag.contains('='))).then_some(rest)
}
