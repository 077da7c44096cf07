//! Text as words, numbers, dice and marks. Nothing else in the app splits what people type.

use super::names::stem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number(i64),
    /// How many, and their sides.
    Dice(i64, u32),
    /// Any other character, with dashes, apostrophes and line breaks each in one form.
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// A word as it is compared: without letter case, accents or a plural's ending.
    pub stem: String,
    /// Its bytes in the text.
    pub start: usize,
    pub end: usize,
}

const LARGEST: i64 = 999_999_999;

impl Token {
    pub fn is(&self, mark: char) -> bool {
        self.kind == Kind::Mark(mark)
    }

    pub fn is_any(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of these stems, which have spaces between them.
    pub fn says(&self, stems: &str) -> bool {
        self.kind == Kind::Word && stems.split(' ').any(|stem| stem == self.stem)
    }

    pub fn is_times(&self) -> bool {
        self.is('×') || self.says("x")
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::Mark(_))
    }

    /// Whether the next follows it with no space.
    pub fn touches(&self, next: &Token) -> bool {
        self.end == next.start
    }
}

/// The text that these tokens were read from.
pub fn span<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    ends.and_then(|(first, last)| text.get(first.start..last.end)).unwrap_or_default()
}

/// The tokens without any of these marks at either end.
pub fn trim<'a>(mut tokens: &'a [Token], marks: &str) -> &'a [Token] {
    while let [first, rest @ ..] = tokens
        && first.is_any(marks)
    {
        tokens = rest;
    }
    while let [rest @ .., last] = tokens
        && last.is_any(marks)
    {
        tokens = rest;
    }
    tokens
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let figure = match first {
            '0'..='9' | 'd' | 'D' => dice(rest).or_else(|| number(rest)),
            _ => None,
        };
        let (kind, after) = figure.unwrap_or_else(|| match first {
            _ if first.is_alphabetic() => (Kind::Word, after_word(rest)),
            _ => (Kind::Mark(usual(first)), rest.get(first.len_utf8()..).unwrap_or_default()),
        });
        let end = text.len() - after.len();
        if kind != Kind::Mark(' ') {
            let word = text.get(start..end).filter(|_| kind == Kind::Word);
            tokens.push(Token { kind, stem: word.map(stem).unwrap_or_default(), start, end });
        }
        rest = after;
    }
    tokens
}

fn usual(mark: char) -> char {
    match mark {
        '\n' | '\t' => mark,
        '–' | '—' | '−' | '‑' | '‐' => '-',
        '’' | '‘' | '′' => '\'',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if mark.is_whitespace() => ' ',
        _ => mark,
    }
}

fn after_word(text: &str) -> &str {
    let is_letter =
        |letter: char| letter.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&letter);
    let mut rest = text.trim_start_matches(is_letter);
    while let Some(more) = rest.strip_prefix(['\'', '’']).filter(|more| more.starts_with(is_letter))
    {
        rest = more.trim_start_matches(is_letter);
    }
    rest
}

fn digits(text: &str) -> Option<(i64, &str)> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = text.strip_suffix(rest).filter(|digits| !digits.is_empty())?;
    Some((digits.parse().unwrap_or(LARGEST).min(LARGEST), rest))
}

fn number(text: &str) -> Option<(Kind, &str)> {
    let (mut number, mut rest) = digits(text)?;
    while let Some((thousandth, after)) = rest.strip_prefix(',').and_then(digits)
        && rest.len() - after.len() == 4
    {
        (number, rest) = ((number * 1000 + thousandth).min(LARGEST), after);
    }
    Some((Kind::Number(number), rest))
}

fn dice(text: &str) -> Option<(Kind, &str)> {
    let (count, rest) = digits(text).unwrap_or((1, text));
    let rest = rest.strip_prefix(['d', 'D'])?;
    let (sides, rest) = digits(rest).or_else(|| Some((100, rest.strip_prefix('%')?)))?;
    // `D1-8` is an old label for damage, and a range.
    let high = rest.strip_prefix('-').and_then(digits);
    if text.starts_with('D') && high.is_some_and(|(high, _)| high > sides) {
        return None;
    }
    Some((Kind::Dice(count, sides as u32), rest))
}

/// How many tokens the bracket that starts these takes, with its closer. All, if it is never closed.
pub fn bracket_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.is_any("([")) - i32::from(token.is_any(")]"));
        depth <= 0 || token.is('\n')
    };
    tokens.iter().position(closes).map_or(tokens.len(), |place| place + 1)
}

/// What stands inside a bracket, which may never have been closed.
pub fn trim_brackets(tokens: &[Token]) -> &[Token] {
    match tokens {
        [open, inside @ .., close] if open.is_any("([") && close.is_any(")]") => inside,
        [open, inside @ ..] if open.is_any("([") => inside,
        _ => tokens,
    }
}

/// Splits at each token outside brackets that `parts` takes, given its piece so far and all from it on.
/// Each piece comes with the token that stood before it.
pub fn pieces<'a>(
    tokens: &'a [Token],
    parts: &dyn Fn(&[Token], &[Token]) -> bool,
) -> Vec<(Option<&'a Token>, &'a [Token])> {
    let (mut pieces, mut joint, mut start, mut place) = (Vec::new(), None, 0, 0);
    while let Some(token) = tokens.get(place) {
        if parts(&tokens[start..place], &tokens[place..]) {
            pieces.push((joint, &tokens[start..place]));
            (joint, start) = (Some(token), place + 1);
        }
        place += if token.is_any("([") { bracket_length(&tokens[place..]) } else { 1 };
    }
    pieces.push((joint, &tokens[start..]));
    pieces.retain(|(_, piece)| !piece.is_empty());
    pieces
}

pub fn words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.kind == Kind::Word).count()
}
