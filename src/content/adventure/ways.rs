//! The ways out that a line of words names: in a list of exits, or in passing.

use std::ops::Range;

use super::key::{PLACE_WORDS, is_key};
use crate::content::among;
use crate::content::text::shortened;

const COMPASS: &str = "north|south|east|west|northeast|northwest|southeast|southwest|north-east|\
    north-west|south-east|south-west|northern|southern|eastern|western";
const SLOPES: &str = "up|down|upstairs|downstairs|upward|downward";
const WAYS: &str = "door|doors|doorway|trapdoor|hatch|gate|portcullis|arch|archway|opening|stair|\
    stairs|staircase|stairway|steps|ladder|ramp|shaft|chute|passage|passageway|corridor|hallway|\
    tunnel|crawlway|crawlspace|path|trail|track|road|bridge|portal|hole|exit|exits|way";
const GOING: &str = "lead|leads|leading|go|goes|going|connect|connects|connecting|opens|descend|\
    descends|descending|ascend|ascends|continue|continues|teleports|proceed|heads";
/// These are said of scores too, so they need a direction or a word such as `room`.
const MOVING: &str = "drop|drops|fall|falls|climb|climbs|run|runs|return|returns|rise|rises|\
    slopes|winds|flows|crawl|swim|walk|open|head|back";
const TOWARDS: &str = "to|into|onto|toward|towards";
const NOT_GOING: &str = "key|keys|next|adjacent|close|similar|identical|refer|equal|reduced|set";
const MEASURES: &str = "'|’|′|\"|%|ft|feet|foot|m|meters|metres|yards|miles|hp|gp|sp|damage|turns|\
    rounds|minutes|hours|days|x|×";
/// What may follow a key. Any other word is taken for something that the number counts.
const AFTER_KEY: &str = "and|or|but|via|through|by|in|at|on|if|when|where|which|while|with|from|\
    below|above|beyond|behind|after|once|unless|is|are|was|has|lies|stands|the|a|an|as|then|\
    instead|only|too|directly|eventually|under|beneath|over|across|along|past|can|for|that|to";
const SECRET: &str = "secret|secretly|hidden|concealed";
/// How many words back or forward a key's clause is sought, which keeps reading linear.
const REACH: usize = 30;

pub enum Target<'a> {
    Key(&'a str),
    Anchor(&'a str),
    /// A listed exit without a number, which may be a place's name.
    Name(&'a str),
}

pub struct Way<'a> {
    pub target: Target<'a>,
    pub secret: bool,
    pub words: String,
}

struct Word<'a> {
    text: &'a str,
    at: usize,
    bracketed: bool,
    /// A link is one word.
    anchor: Option<&'a str>,
}

pub struct Line<'a> {
    text: &'a str,
    words: Vec<Word<'a>>,
    /// The name of the place with a key.
    name_of: &'a dyn Fn(&str) -> Option<&'a str>,
}

/// The length of the word, arrow or mark that a text starts with.
fn word_length(text: &str) -> usize {
    let mut letters = text.char_indices().peekable();
    let mut before = ' ';
    while let Some((at, letter)) = letters.next() {
        let after = letters.peek().map_or(' ', |(_, after)| *after);
        let joins = match letter {
            '-' => before.is_alphanumeric() && after.is_alphanumeric(),
            '.' => before.is_numeric() && after.is_numeric(),
            _ => letter.is_alphanumeric(),
        };
        match at {
            _ if joins => before = letter,
            0 if text.starts_with("->") => return 2,
            0 => return letter.len_utf8(),
            _ => return at,
        }
    }
    text.len()
}

impl<'a> Line<'a> {
    /// `links` are in order, and `from` is where in the text to start.
    pub fn new(
        text: &'a str,
        from: usize,
        links: &[(Range<usize>, &'a str)],
        name_of: &'a dyn Fn(&str) -> Option<&'a str>,
    ) -> Self {
        let (mut words, mut depth) = (Vec::new(), 0_usize);
        let mut links = links.iter().peekable();
        let mut rest = text.get(from..).unwrap_or_default().trim_start();
        while !rest.is_empty() {
            let at = text.len() - rest.len();
            let link = links.next_if(|(bytes, _)| bytes.start <= at).filter(|it| it.0.end > at);
            let length = link.map_or_else(|| word_length(rest), |(bytes, _)| bytes.end - at);
            let (text, after) = rest.split_at(length);
            depth = (depth + usize::from(text == "(")).saturating_sub(usize::from(text == ")"));
            words.push(Word { text, at, bracketed: depth > 0, anchor: link.map(|link| link.1) });
            rest = after.trim_start();
        }
        Line { text, words, name_of }
    }

    fn word(&self, at: usize) -> &'a str {
        self.words.get(at).map_or("", |word| word.text)
    }

    fn is(&self, at: usize, known: &str) -> bool {
        among(self.word(at), known)
    }

    fn follows(&self, at: usize, known: &str) -> bool {
        self.is(at.wrapping_sub(1), known)
    }

    fn is_arrow(&self, at: usize) -> bool {
        self.is(at, "→|->|⇒|⟶|➜|↔")
    }

    fn is_link(&self, at: usize) -> bool {
        self.words[at].anchor.is_some()
    }

    fn is_number(&self, at: usize) -> bool {
        is_key(self.word(at)) && !self.is(at + 1, MEASURES) && !self.follows(at, "dc|level|floor")
    }

    /// Where a key's own words start, as in `room #4`.
    fn start_of(&self, key: usize) -> usize {
        let at = key - usize::from(self.follows(key, "#"));
        at - usize::from(self.follows(at, PLACE_WORDS))
    }

    /// The words after a key that repeat its place's name.
    fn name_after(&self, key: usize) -> Range<usize> {
        let start = key + 1 + usize::from(self.is(key + 1, "(|.|:|-|–|—"));
        let name = (self.name_of)(self.word(key)).filter(|name| !name.is_empty());
        let named = self.words.get(start).zip(name).and_then(|(first, name)| {
            let end = first.at + name.len();
            self.text.get(first.at..end).filter(|written| *written == name)?;
            Some(start + self.words[start..].iter().take_while(|word| word.at < end).count())
        });
        start..named.unwrap_or(start)
    }

    /// Whether a number counts the word after it, as in `4 cells`.
    fn counts(&self, at: usize) -> bool {
        self.word(at + 1).starts_with(char::is_alphabetic)
            && ![AFTER_KEY, COMPASS, SLOPES].iter().any(|known| self.is(at + 1, known))
            && self.start_of(at) == at
            && self.word(at).bytes().all(|byte| byte.is_ascii_digit())
            && !self.word(at).starts_with('0')
            && self.name_after(at).is_empty()
    }

    fn ends_sentence(&self, at: usize) -> bool {
        self.is(at, ".|;|!|?") && !self.words[at].bracketed && !self.follows(at, "ft")
    }

    fn is_secret(&self, clause: Range<usize>, key: usize) -> bool {
        let name = self.name_after(key);
        // In `There is a secret door. It leads to 5.`, the way is the sentence before.
        let refers = clause.start > 0 && self.is(clause.start, "it|this|that|beyond|behind");
        let before = (clause.start.saturating_sub(40)..clause.start.saturating_sub(1))
            .rfind(|&at| self.ends_sentence(at));
        let start =
            if refers { before.unwrap_or(clause.start.saturating_sub(40)) } else { clause.start };
        let mut words = (start..clause.end).filter(|at| !name.contains(at));
        words.any(|at| self.is(at, SECRET) && !self.follows(at, "not|no"))
    }

    fn target(&self, at: usize) -> Target<'a> {
        self.words[at].anchor.map_or(Target::Key(self.word(at)), Target::Anchor)
    }

    fn written(&self, words: Range<usize>) -> &'a str {
        let start = |at: usize| self.words.get(at).map_or(self.text.len(), |word| word.at);
        self.text.get(start(words.start)..start(words.end)).unwrap_or_default()
    }

    /// The exits of a list such as `2 (north door), 5 (secret), east to 7`.
    pub fn listed(&self) -> Vec<Way<'a>> {
        let (mut ways, mut start) = (Vec::<Way>::new(), 0);
        for end in 0..=self.words.len() {
            let parts = self.words.get(end).is_none_or(|word| {
                let leads_on = self.is(end + 1, TOWARDS) || self.is(end + 1, GOING);
                let ends = self.ends_sentence(end) && self.name_after(end.max(1) - 1).is_empty();
                let comma = self.is(end, ",|·|•") || word.text == "|";
                ends || (comma && !word.bracketed && (!leads_on || self.names_key(start..end)))
            });
            if !parts {
                continue;
            }
            let keys = self.keys_in(start..end);
            if keys.is_empty() && start < end {
                let secret = self.is_secret(start..end, end);
                match ways.last_mut() {
                    // As in `5, secret`.
                    Some(last) if secret && end - start == 1 => last.secret = true,
                    _ => ways.push(self.named(start..end, secret)),
                }
            }
            for (index, &key) in keys.iter().enumerate() {
                let cut = keys.get(index + 1).map_or(end, |&next| self.cut_between(key, next));
                let (secret, words) =
                    (self.is_secret(start..cut, key), self.around(start..cut, key));
                ways.push(Way { target: self.target(key), secret, words });
                start = cut;
            }
            start = end + 1;
        }
        ways
    }

    fn names_key(&self, clause: Range<usize>) -> bool {
        clause.rev().take(REACH).any(|at| self.is_link(at) || self.is_number(at))
    }

    fn named(&self, clause: Range<usize>, secret: bool) -> Way<'a> {
        let to = clause.clone().find(|at| self.is(*at, TOWARDS) || self.is(*at, ":"));
        let start = to.map_or(clause.start, |to| to + 1);
        let end = (start..clause.end).find(|at| self.is(*at, "(")).unwrap_or(clause.end);
        Way { target: Target::Name(self.written(start..end)), secret, words: self.gist(clause) }
    }

    /// The likeliest keys of a listed clause: outside brackets, and after `to`, if any are.
    fn keys_in(&self, clause: Range<usize>) -> Vec<usize> {
        let plural = |at: usize| self.word(at + 1).ends_with('s') && !self.is(at + 1, "stairs");
        let is_key = |at: &usize| self.is_number(*at) && !(self.counts(*at) && plural(*at));
        let mut keys: Vec<usize> = clause.filter(|at| self.is_link(*at) || is_key(at)).collect();
        let pointed = |at: usize| {
            let start = self.start_of(at);
            let before = start.wrapping_sub(1);
            self.is_link(at) || start < at || self.is(before, TOWARDS) || self.is_arrow(before)
        };
        if keys.iter().any(|at| !self.words[*at].bracketed) {
            keys.retain(|at| !self.words[*at].bracketed);
        }
        if keys.iter().any(|at| pointed(*at)) {
            keys.retain(|at| {
                pointed(*at) || self.follows(*at, "and|or|&|/") || self.is(at + 1, "and")
            });
        }
        keys
    }

    /// Where one key's words end and the next one's start.
    fn cut_between(&self, key: usize, next: usize) -> usize {
        let joins = |at: &usize| self.is(*at, ",|and|or|&|/") && !self.words[*at].bracketed;
        let closes = || (key + 1..next).find(|at| self.is(*at, ")")).map(|at| at + 1);
        (key + 1..next).rfind(joins).or_else(closes).unwrap_or(key + 1)
    }

    /// A listed clause's words, less its key and the place's name.
    fn around(&self, clause: Range<usize>, key: usize) -> String {
        let mut end = self.start_of(key);
        while end > clause.start
            && ([TOWARDS, GOING, "(|the"].iter().any(|known| self.follows(end, known))
                || self.is_arrow(end - 1))
        {
            end -= 1;
        }
        let start = clause.start + usize::from(self.is(clause.start, "and|or|&|/"));
        let name = self.name_after(key);
        let after = if name.is_empty() { key + 1 } else { name.end };
        let parts = [start..end, after..clause.end].map(|part| {
            let words = self.written(part).replace(['(', ')'], "");
            words.trim_matches(|letter: char| !letter.is_alphanumeric()).to_owned()
        });
        let words = parts.join(" ");
        if among(words.trim(), SECRET) { String::new() } else { shortened(words.trim(), 60) }
    }

    /// A clause's direction and kind of way, as in `north door` or `stairs down`.
    fn gist(&self, clause: Range<usize>) -> String {
        let find = |known| clause.clone().find(|at| self.is(*at, known)).map(|at| self.word(at));
        let words: Vec<&str> = [COMPASS, WAYS, SLOPES].into_iter().filter_map(find).collect();
        words.join(" ").to_lowercase()
    }

    /// The exits that prose mentions: by words of going, an arrow or a link.
    pub fn mentioned(&self) -> Vec<Way<'a>> {
        let mut ways = Vec::<Way>::new();
        // Where the clause can start at the earliest, and the last key.
        let (mut floor, mut last) = (0, None);
        for at in 0..self.words.len() {
            if self.ends_sentence(at) {
                (floor, last) = (at + 1, None);
            }
            let is_key = self.is_number(at) && !self.counts(at);
            if !is_key && !self.is_link(at) {
                continue;
            }
            let joined = last.is_some_and(|last| {
                let between = last + 1..self.start_of(at);
                (1..=2).contains(&between.len())
                    && between.into_iter().all(|at| self.is(at, ",|and|or|&"))
            });
            floor = floor.max(at.saturating_sub(REACH));
            let (secret, words) = match ways.last() {
                // As in `leads to 4 and 5`.
                Some(way) if joined => (way.secret, way.words.clone()),
                _ if self.is_link(at) || self.is_gone_to(at, floor) => {
                    let clause = self.clause(at, floor);
                    floor = clause.end;
                    (self.is_secret(clause.clone(), at), self.gist(clause))
                }
                _ => continue,
            };
            ways.push(Way { target: self.target(at), secret, words });
            last = Some(at);
        }
        ways
    }

    fn is_gone_to(&self, key: usize, floor: usize) -> bool {
        let start = self.start_of(key);
        let mut to = start.wrapping_sub(1);
        if self.is(to, "(") && self.is(key + 1, ")") {
            // As in `leads to the crypt (4)`.
            to = (floor..to).rev().take(5).find(|at| self.is(*at, TOWARDS)).unwrap_or(to);
        }
        let before = to.wrapping_sub(1);
        let is_range = self.word(before).starts_with(char::is_numeric)
            || (self.is(key + 1, "or|to") && is_key(self.word(key + 2)) && self.counts(key + 2));
        if self.is_arrow(to) {
            return !is_range;
        }
        if !self.is(to, TOWARDS) || self.is(before, NOT_GOING) || (is_range && start == key) {
            return false;
        }
        let goes = |at: usize| [GOING, WAYS, COMPASS].iter().any(|known| self.is(at, known));
        if self.is(before, "up") && start == key {
            return goes(before.wrapping_sub(1)) || self.follows(before, MOVING);
        }
        let directed = start < key || self.is(before, SLOPES);
        (floor..to).rev().take(8).any(|at| goes(at) || (directed && self.is(at, MOVING)))
    }

    /// The part of a sentence that is about this key.
    fn clause(&self, key: usize, floor: usize) -> Range<usize> {
        let turns = |at: &usize| {
            self.is(*at, "and|but|while|,")
                && (self.is(at + 1, "a|an|the|another") || self.is(at + 1, WAYS))
        };
        // `Hidden behind the altar, a door` is one clause, but `a hidden chest, and a door` is two.
        let start = (floor..key).rfind(|at| turns(at) && !self.is(*at, ",")).unwrap_or(floor);
        let last = self.words.len().min(key + REACH);
        let ends = |at: &usize| {
            let parts = self.is(*at, ",|and|or|but|while|where|which");
            self.ends_sentence(*at)
                || (parts && !self.words[*at].bracketed && !self.is(at + 1, SECRET))
        };
        start.min(key)..(key + 1..last).find(ends).unwrap_or(last)
    }
}
