//! Finding the foes in a paste: each one's name, stats and description.

use super::attacks::after_a_name;
use super::labels::Found;
use super::layout::Line;
use super::stat_line::may_start;
use super::tokens::{Kind, Token, bracket_length, span, tokens, trim, words};
use super::{Amount, Labels, singular};

/// In words.
const LONGEST_NAME: usize = 9;
/// A name with an epithet after it.
const LONGEST_TITLE: usize = 14;
/// In labels.
const FULL_BLOCK: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pasted {
    /// Empty if it has none.
    pub name: String,
    /// The 6 of `6 goblins`, or the dice of `2d4 goblins`.
    pub count: Option<Amount>,
    /// Its stat line, which is empty if only a name was given.
    pub stats: String,
    /// The other lines that came with it.
    pub about: Vec<String>,
    /// How many columns of figures it has, if several. Only the first is read.
    pub columns: usize,
}

/// A line, and what it would be if it stood alone.
struct Scanned<'a> {
    line: &'a Line,
    tokens: Vec<Token>,
    foe: Pasted,
    labels: Vec<String>,
    /// How many of those have a number.
    figures: usize,
    lead: Lead,
}

/// What stands before a line's first label.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Nothing,
    Name,
    Prose,
}

fn has_dice(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| matches!(token.kind, Kind::Dice(..)))
}

fn has_colon(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is(':'))
}

impl Labels<'_> {
    /// Every foe in a paste. `is_listed` knows the names that need no stats.
    pub fn paste(&self, paste: &str, is_listed: &dyn Fn(&str) -> bool) -> Vec<Pasted> {
        let lines = self.lines(paste);
        let scanned: Vec<Scanned> = lines.iter().map(|line| self.scan(line)).collect();
        let stands_alone = |Scanned { foe, line, tokens: all, figures, lead, .. }: &Scanned| {
            let has_count = foe.count.is_some()
                || *lead != Lead::Nothing && counted(&line.text, all).0.is_some();
            match foe.stats.as_str() {
                "" => is_listed(&foe.name) || has_count && !line.bullet,
                _ if line.bullet => false,
                // It has wrapped.
                _ if line.text.matches('(').count() != line.text.matches(')').count() => false,
                _ if has_count || *figures > 1 && (1..=3).contains(&words(&tokens(&foe.name))) => {
                    true
                }
                stats => {
                    !foe.name.is_empty()
                        && line.text.contains(':')
                        && stats.contains(char::is_numeric)
                }
            }
        };
        // `3 orcs, 2 wolves`
        if let [Scanned { foe, line, .. }] = scanned.as_slice()
            && foe.stats.is_empty()
            && !is_listed(&foe.name)
        {
            let each = line.text.split(',').map(|one| name_and_stats(one, &tokens(one), None));
            let each: Vec<Pasted> = each.collect();
            if each.iter().all(|foe| is_listed(&foe.name)) {
                return each;
            }
        }
        if scanned.len() == 1 || scanned.iter().all(stands_alone) {
            return scanned
                .into_iter()
                .map(|scanned| Pasted { columns: scanned.line.columns, ..scanned.foe })
                .collect();
        }
        let mut gathered = Gathered::default();
        scanned.into_iter().for_each(|line| gathered.take(line));
        gathered.finish()
    }

    fn scan<'a>(&self, line: &'a Line) -> Scanned<'a> {
        let (text, all) = (line.text.as_str(), tokens(&line.text));
        let (mut first, mut labels, mut figures, mut place) = (None, Vec::new(), 0, 0);
        while place < all.len() {
            let before = all[..place].last().filter(|_| first.is_some());
            // `orcs x6 AC 6`
            let is_count = first.is_none()
                && all[..place].last().is_some_and(Token::is_times)
                && matches!(all[place].kind, Kind::Number(_));
            let (label, rest) = match self
                .find(text, &all[place..])
                .filter(|_| may_start(text, before, &all[place]) && !is_count)
            {
                // Another game's label does not end the name in `Level 3 thief: mail (AC 5)`.
                Some(Found::Value(stat, rest))
                    if first.is_none()
                        && self.is_borrowed(&stat.label)
                        && (matches!(&all[..place], [lead @ .., open] if open.is('(') && has_colon(lead))
                            || rest.first().is_some_and(|next| next.kind == Kind::Word)
                                && self.find(text, rest).is_none()) =>
                {
                    place += 1;
                    continue;
                }
                Some(Found::Value(stat, rest)) => {
                    let again =
                        labels.iter().rev().take(FULL_BLOCK).any(|label| *label == stat.label);
                    // `restores d6 hp`
                    let in_passing = has_dice(&all[place..=place])
                        && all[..place].last().is_some_and(|last| last.kind == Kind::Word);
                    figures += usize::from(!again && !in_passing);
                    (stat.label, rest)
                }
                Some(Found::Text(label, rest))
                    if first.is_some() || place == 0 && is_field(&all, rest) =>
                {
                    (label, rest)
                }
                _ => {
                    place += 1;
                    continue;
                }
            };
            first = first.or(Some(place));
            labels.push(label);
            place = all.len() - rest.len();
        }
        let lead = match &all[..first.unwrap_or(all.len())] {
            [] => Lead::Nothing,
            // A bullet may mention someone else's stats in passing.
            [.., last] if last.is('(') && line.bullet => Lead::Prose,
            lead @ [.., last] if last.is_any(":,-.(") && words(lead) <= LONGEST_NAME => Lead::Name,
            lead if words(lead) <= 3 && !line.bullet && !text.starts_with(char::is_lowercase) => {
                Lead::Name
            }
            _ => Lead::Prose,
        };
        Scanned { line, foe: name_and_stats(text, &all, first), tokens: all, labels, figures, lead }
    }
}

/// `Attacks: 1 bite` or `Alignment Neutral`, and not `Attacks anything that moves.`
fn is_field(line: &[Token], value: &[Token]) -> bool {
    let colon = line[..line.len() - value.len()].last().is_some_and(|mark| mark.is(':'));
    let figured =
        value.iter().take(3).any(|token| matches!(token.kind, Kind::Number(_) | Kind::Dice(..)));
    colon || figured || words(line) < 4
}

/// A line as a name and its stats, either of which may be empty.
fn name_and_stats(text: &str, all: &[Token], first_stat: Option<usize>) -> Pasted {
    let numbering = match all {
        [number, mark, next, ..]
            if matches!(number.kind, Kind::Number(_))
                && mark.is_any(".:)")
                && !mark.touches(next) =>
        {
            2
        }
        _ => 0,
    };
    let first = first_stat.unwrap_or(all.len()).max(numbering);
    let before = &all[numbering..first];
    let from = |place: usize| span(text, &all[place..]).to_owned();
    // Dice come before a name only as its count.
    let is_name = |tokens: &[Token]| !has_dice(tokens.get(1..).unwrap_or_default());
    let mut about = Vec::new();
    let (name, stats) = match (before, before.iter().position(|token| token.is(':'))) {
        // `Guard room: 6 kobolds (AC 7, HD 1) lurk here.`
        ([lead @ .., open], _)
            if open.is('(') && first_stat.is_some() && lead.iter().all(|token| !token.is('(')) =>
        {
            let (bracket, after) = all[first - 1..].split_at(bracket_length(&all[first - 1..]));
            let closed = usize::from(bracket.last().is_some_and(|last| last.is(')')));
            let stats = format!(
                "{}; {}",
                span(text, &bracket[1..bracket.len() - closed]),
                span(text, after)
            );
            let start =
                lead.iter().rposition(|token| token.is_any(":.")).map_or(0, |stop| stop + 1);
            about.extend((start > 0).then(|| span(text, &lead[..start]).to_owned()));
            (&lead[start..], stats)
        }
        // `By night: 3 kobold hunters. AC 7`
        ([.., stop], Some(colon))
            if stop.is('.')
                && is_name(before)
                && counted(text, &before[colon + 1..]).0.is_some() =>
        {
            (&before[colon + 1..], format!("{}; {}", from(first), span(text, &before[..colon])))
        }
        (_, Some(colon)) if is_name(&before[..colon]) => {
            (&before[..colon], from(numbering + colon + 1))
        }
        _ if is_name(before) => (before, from(first)),
        _ => (&before[..0], from(numbering)),
    };
    let (count, name) = counted(text, trim(name, ",;.:-*|\t"));
    let stats = stats.trim_end_matches([';', ' ']).to_owned();
    Pasted { name: span(text, name).to_owned(), count, stats, about, columns: 0 }
}

/// `6 goblins`, `2d4 × goblin`, `goblin x6` or `goblins (6)`. In `Guide (5)` the number is a wage.
fn counted<'a>(text: &str, name: &'a [Token]) -> (Option<Amount>, &'a [Token]) {
    let is_plural = |name: &[Token]| singular(span(text, name)) != span(text, name);
    match (Amount::read(name), name) {
        (Some((count, [times, rest @ ..])), _) if times.is_times() => (Some(count), rest),
        (Some((count, rest @ [word, ..])), _)
            if word.kind == Kind::Word && !name[name.len() - rest.len() - 1].touches(word) =>
        {
            (Some(count), rest)
        }
        (_, [rest @ .., times, Token { kind: Kind::Number(count), .. }]) if times.is_times() => {
            (Some(Amount::number(*count)), rest)
        }
        (_, [rest @ .., open, Token { kind: Kind::Number(count), .. }, close])
            if open.is('(') && close.is(')') && is_plural(rest) =>
        {
            (Some(Amount::number(*count)), rest)
        }
        _ => (None, name),
    }
}

#[derive(Default)]
struct Gathered<'a> {
    foes: Vec<Pasted>,
    /// The labels that the last of them has so far.
    seen: Vec<String>,
    /// How many the one before it had, unless the last was plainly a foe from its first line.
    to_match: usize,
    /// Its last line of stats left a bracket open.
    in_brackets: bool,
    /// The lines since its stats, among which is the next one's name.
    between: Vec<&'a Line>,
}

impl<'a> Gathered<'a> {
    fn take(&mut self, next: Scanned<'a>) {
        if self.is_continued_by(&next)
            && let Some(open) = self.foes.last_mut()
        {
            open.about.extend(self.between.drain(..).map(|line| line.text.clone()));
            // A line that starts in mid-clause has only wrapped.
            let closes = self.in_brackets && next.line.text.contains(')');
            let wrapped = closes || next.lead != Lead::Nothing && !next.labels.is_empty();
            open.stats.extend([if wrapped { " " } else { "\n" }, &next.line.text]);
            open.columns = open.columns.max(next.line.columns);
        } else if self.is_started_by(&next) {
            self.drop_if_slight();
            let plain = next.figures > 1
                && next.lead == Lead::Name
                && next.line.columns == 0
                && !next.line.bullet
                && !next.line.text.contains(';');
            self.to_match = if plain { 0 } else { self.seen.len() };
            self.start(Pasted { columns: next.line.columns, ..next.foe });
        } else {
            return self.between.push(next.line);
        }
        self.in_brackets = next.line.text.rfind('(') > next.line.text.rfind(')');
        for label in next.labels {
            if !self.seen.contains(&label) {
                self.seen.push(label);
            }
        }
    }

    fn is_continued_by(&self, next: &Scanned) -> bool {
        let Scanned { line, tokens: all, labels, lead, .. } = next;
        let adjoins = self.between.is_empty() && !line.apart && !line.bullet;
        let broken =
            line.heading || self.between.len() > 1 || self.between.iter().any(|line| line.heading);
        // Only a line's first label counts, as one such as `XP: 3 HD 205` may quote others.
        let fresh = labels.first().is_none_or(|label| !self.seen.contains(label));
        let bracket = after_a_name(all).filter(|_| self.between.is_empty());
        let fits = match lead {
            _ if adjoins && self.in_brackets && line.text.contains(')') => true,
            _ if adjoins && bracket.is_some_and(|bracket| has_dice(&bracket[..2])) => true,
            // `- plate (3 Armour)`
            _ if line.bullet && bracket.is_some_and(|rest| bracket_length(rest) == rest.len()) => {
                true
            }
            _ if labels.is_empty() => adjoins && has_dice(all) && words(all) <= LONGEST_NAME,
            Lead::Nothing => self.between.is_empty() || next.figures < 2 && !line.bullet,
            _ => adjoins && line.text.starts_with(char::is_lowercase),
        };
        !self.foes.is_empty() && !broken && fresh && fits
    }

    /// Descriptions are full of stray figures, so one label is enough only where a foe is due.
    fn is_started_by(&self, next: &Scanned) -> bool {
        let titled = self.between.last().is_some_and(|line| is_title(line))
            || self.between.iter().any(|line| line.heading);
        let again = next.labels.first() == self.seen.first();
        match next.lead {
            _ if next.labels.is_empty() => false,
            Lead::Prose => false,
            _ if next.figures > 1 => true,
            Lead::Nothing => {
                self.foes.is_empty() && (titled || !next.line.bullet)
                    || again && !next.line.bullet
                    || titled && next.figures == 1
            }
            Lead::Name => {
                next.figures == 1
                    && (self.foes.is_empty() || again)
                    && next.line.text.contains([':', '-'])
                    && words(&next.tokens) <= 2 * LONGEST_NAME
            }
        }
    }

    fn start(&mut self, mut foe: Pasted) {
        let mut lines = std::mem::take(&mut self.between);
        let heading = lines.iter().rposition(|line| line.heading);
        let title = heading
            .or_else(|| lines.iter().rposition(|line| is_title(line)))
            .filter(|_| foe.name.is_empty());
        let own = title.or(heading).unwrap_or(lines.len());
        if let Some(title) = title {
            let text = lines.remove(title).text.trim_end_matches(':');
            let named = name_and_stats(text, &tokens(text), None);
            (foe.name, foe.count) = (named.name, named.count);
            foe.about.extend(named.about);
            foe.about.extend(Some(named.stats).filter(|rest| !rest.is_empty()));
        }
        let (earlier, own) = lines.split_at(own);
        self.foes.last_mut().unwrap_or(&mut foe).about.extend(texts(earlier));
        foe.about.extend(texts(own));
        self.foes.push(foe);
        self.seen.clear();
    }

    /// After a full block, a few labels are a table of ages or a line of its description.
    fn drop_if_slight(&mut self) {
        if self.to_match >= FULL_BLOCK
            && 2 * self.seen.len() < self.to_match
            && let Some(slight) = self.foes.pop()
            && let Some(last) = self.foes.last_mut()
        {
            let count = slight.count.map(|count| count.to_string()).unwrap_or_default();
            last.about.push([count, slight.name, slight.stats].join(" ").trim().to_owned());
            last.about.extend(slight.about);
            self.seen.resize(self.to_match, String::new());
        }
    }

    fn finish(mut self) -> Vec<Pasted> {
        self.drop_if_slight();
        match (self.foes.last_mut(), self.between.as_slice()) {
            (Some(last), rest) => last.about.extend(texts(rest)),
            // With no label anywhere, all of it is one foe's.
            (None, [title, rest @ ..]) => {
                let mut foe = name_and_stats(&title.text, &tokens(&title.text), None);
                foe.stats = texts(rest)
                    .fold(foe.stats, |stats, line| stats + "\n" + &line)
                    .trim()
                    .to_owned();
                self.foes.push(foe);
            }
            (None, []) => {}
        }
        self.foes
    }
}

fn texts<'a>(lines: &'a [&Line]) -> impl Iterator<Item = String> + 'a {
    lines.iter().map(|line| line.text.clone())
}

fn is_title(line: &Line) -> bool {
    !line.bullet
        && !line.text.ends_with(['.', '!', '?'])
        && words(&tokens(&line.text)) <= LONGEST_TITLE
}
