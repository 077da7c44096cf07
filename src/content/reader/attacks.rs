//! A foe's attacks, as items' lines. Books give each with its damage, or as two lists to pair.

use super::phrase::longest;
use super::stat_line::{Part, StatLine};
use super::tokens::{Kind, Token, bracket_length, pieces, span, trim, trim_brackets, words};
use super::{Amount, DAMAGE, PlaysAs, Reading, Vocabulary};

const MOST: i64 = 20;
/// A longer name is a sentence that happens to hold dice.
const LONGEST_NAME: usize = 7;
const NAMELESS: &str = "Attack";

#[derive(Clone, Default)]
struct Attack<'a> {
    count: Option<i64>,
    name: &'a [Token],
    /// What stands in its own brackets, or the entry of the damage list that is its own.
    damage: &'a [Token],
    instead: bool,
}

/// `2 × claw (1d4)`, `2 claws` or `claw d4`.
fn attack(tokens: &[Token], instead: bool) -> Attack<'_> {
    let (count, rest) = match tokens {
        // A hydra's `5-12 × bite` or `5 to 12 bites` goes with the low end of its Hit Dice.
        [
            Token { kind: Kind::Number(count), .. },
            to,
            Token { kind: Kind::Number(_), .. },
            rest @ ..,
        ] if to.says("to") || to.is('-') && rest.first().is_some_and(|times| times.is('×')) => {
            (Some(*count), trim(rest, "×"))
        }
        [Token { kind: Kind::Number(count), .. }, times, rest @ ..] if times.is_times() => {
            (Some(*count), rest)
        }
        [Token { kind: Kind::Number(count), .. }, rest @ ..]
            if rest.first().is_none_or(|next| next.kind == Kind::Word || next.is('(')) =>
        {
            (Some(*count), rest)
        }
        // `fists 2d8 x2`. Old books multiply damage only by ten or more.
        [rest @ .., times, Token { kind: Kind::Number(count @ 2..10), .. }] if times.is_times() => {
            (Some(*count), rest)
        }
        _ => (None, tokens),
    };
    let figure =
        rest.iter().position(|token| token.is('(') || matches!(token.kind, Kind::Dice(..)));
    let (name, damage) = rest.split_at(figure.unwrap_or(rest.len()));
    let bracketed =
        damage.first().is_some_and(|first| first.is('(')) && bracket_length(damage) == damage.len();
    let damage = if bracketed { trim_brackets(damage) } else { damage };
    Attack {
        count: count.map(|count| count.clamp(1, MOST)),
        name: trim(name, ":-"),
        damage,
        instead,
    }
}

impl Attack<'_> {
    /// Its damage comes first in its brackets, in a clause of its own.
    fn part(&self, text: &str) -> Part {
        let damage = trim(self.damage, "(");
        let (mut name, mut inside) = (span(text, self.name), span(text, self.damage).to_owned());
        let figure = (0..damage.len().min(3))
            .find_map(|from| Some((&damage[..from], Amount::read(&damage[from..])?)));
        if let Some((before, (amount, rest))) = figure.filter(|(before, (amount, rest))| {
            amount.has_dice()
                || before.is_empty()
                    && !amount.signed
                    && rest.first().is_none_or(|next| !next.is_any("%'×/"))
        }) {
            let mut rest = trim(rest, ",");
            // `d6 claw` names the attack, or says again what it is.
            let named = rest
                .iter()
                .take_while(|word| word.kind == Kind::Word && self.is_called(word))
                .count();
            rest = &rest[named..];
            // `d6 sting (poison)`
            let open = rest.iter().position(|token| token.is('(')).filter(|&open| {
                open + bracket_length(&rest[open..]) == rest.len() && !rest[0].says("damag dmg")
            });
            let (called, aside) = rest.split_at(open.unwrap_or(rest.len()));
            if name.is_empty()
                && (1..=3).contains(&words(called))
                && called.iter().all(|token| token.kind == Kind::Word || token.is('-'))
                && !called[0].says("or plus per each")
            {
                (name, rest) = (span(text, called), trim(aside, "()"));
            }
            let flat = if amount.has_dice() { "" } else { " damage" };
            let runs_on = rest.first().is_some_and(|next| next.is('+') || next.says("or"));
            // More dice, run on, would be added to the first.
            let joint = if runs_on && !rest.iter().any(|token| matches!(token.kind, Kind::Dice(..)))
            {
                " "
            } else {
                ", "
            };
            inside = format!("{amount}{flat}");
            for (joint, more) in [(joint, rest), (", ", before)] {
                inside.extend((!more.is_empty()).then(|| [joint, span(text, more)].concat()));
            }
        }
        let count = self.count.filter(|&count| count > 1).map(|count| format!("{count} × "));
        let name = count.unwrap_or_default() + if name.is_empty() { NAMELESS } else { name };
        let line = if inside.is_empty() { name } else { format!("{name} ({inside})") };
        Part { line, is_attack: true, instead: self.instead }
    }

    fn is_called(&self, word: &Token) -> bool {
        word.kind == Kind::Word && self.name.iter().any(|own| own.stem == word.stem)
    }
}

/// Adds the clauses that stand between two labels.
pub fn loose(
    vocabulary: &Vocabulary,
    text: &str,
    tokens: &[Token],
    labelled: bool,
    parts: &mut Vec<Part>,
) {
    // Once attacks have been given, and then other labels, what follows a stop is description.
    let (armed, mut described) = (parts.iter().any(|part| part.is_attack), labelled);
    // `touch (drain)` has no dice, and may be its only attack.
    let mut any = armed || parts.iter().any(|part| part.line.ends_with(')'));
    let clauses = pieces(tokens, &parts_clauses).into_iter().flat_map(|(joint, clause)| {
        (0..)
            .zip(run_together(clause))
            .map(move |(nth, clause)| (joint.filter(|_| nth == 0), clause))
    });
    for (joint, clause) in clauses {
        described |= armed && joint.is_some_and(|joint| joint.is_any(";."));
        let clause = trim(clause, ":-*\\");
        let clause =
            if clause.first().is_some_and(|first| first.is(')')) { &clause[1..] } else { clause };
        let instead = joint.is_some_and(|joint| joint.says("or"));
        // Dice alone are an attack only among the first: later ones are numbers appearing, or treasure.
        let follows = joint.is_some_and(|joint| joint.is('/') || instead)
            && parts.last().is_some_and(|last| last.is_attack);
        if clause.iter().all(Token::is_mark) {
            continue;
        } else if described {
            parts.push(Part { line: span(text, clause).to_owned(), ..Part::default() });
        } else if clause[0].is('[') && bracket_length(clause) == clause.len() {
            parts.extend(list(clause, instead).iter().map(|attack| attack.part(text)));
        } else {
            parts.push(part(vocabulary, text, clause, instead, follows || !any));
        }
        any |= parts.last().is_some_and(|last| last.is_attack);
    }
}

/// Parts `bite (d8) claws (d6)`, where a comma has been left out.
fn run_together(mut clause: &[Token]) -> Vec<&[Token]> {
    let mut clauses = Vec::new();
    while let Some(open) = clause.iter().position(|token| token.is('('))
        && let (first, rest) = clause.split_at(open + bracket_length(&clause[open..]))
        && rest.first().is_some_and(|next| next.kind == Kind::Word)
        && after_a_name(rest).is_some()
    {
        clauses.push(first);
        clause = rest;
    }
    clauses.extend(bare_run(clause).unwrap_or_else(|| vec![clause]));
    clauses
}

/// Parts `claw d3 x2 bite d6` or `d10 bite d8 talons`, if that is all that the clause holds.
fn bare_run(mut clause: &[Token]) -> Option<Vec<&[Token]>> {
    fn past_name(tokens: &[Token]) -> Option<&[Token]> {
        let (name, rest) = tokens.split_first()?;
        let joins = name.says("or plus then per each if and with vs save fire cold acid poison");
        (name.kind == Kind::Word && !joins).then_some(rest)
    }
    fn past_dice(tokens: &[Token]) -> Option<&[Token]> {
        Amount::read(tokens).filter(|(amount, _)| amount.has_dice()).map(|(_, rest)| rest)
    }
    let (dice_lead, mut attacks) = (past_dice(clause).is_some(), Vec::new());
    while !clause.is_empty() {
        let rest =
            if dice_lead { past_name(past_dice(clause)?)? } else { past_dice(past_name(clause)?)? };
        attacks.push(&clause[..clause.len() - rest.len()]);
        clause = rest;
    }
    (attacks.len() > 1).then_some(attacks)
}

/// The tokens from the bracket on, if these are a few words and then a figure in brackets.
pub fn after_a_name(tokens: &[Token]) -> Option<&[Token]> {
    let name = tokens.iter().take(5).take_while(|token| !token.is_any("(:,.")).count();
    Some(&tokens[name..]).filter(|rest| {
        matches!(rest, [open, Token { kind: Kind::Dice(..) | Kind::Number(_), .. }, ..] if open.is('('))
    })
}

/// `or`, `and` and `+` part clauses only after an attack's brackets or dice, and `/` also before dice.
fn parts_clauses(before: &[Token], rest: &[Token]) -> bool {
    let is_dice =
        |token: Option<&Token>| token.is_some_and(|token| matches!(token.kind, Kind::Dice(..)));
    let closed = before.last().is_none_or(|last| last.is_any(")]"));
    match rest[0].kind {
        Kind::Mark(',' | ';' | '.' | '|' | '\n' | '\t') => true,
        // `claw d6/bite d10`, but not `d4/round`.
        Kind::Mark('/') => {
            let is_last = rest.len() == 1;
            closed
                || is_dice(rest.get(1))
                || is_dice(before.last()) && (is_last || is_dice(rest.get(2)))
        }
        Kind::Mark('+' | '&') => closed && !before.is_empty(),
        _ => rest[0].says("or and") && (closed || is_dice(before.last())),
    }
}

fn part(
    vocabulary: &Vocabulary,
    text: &str,
    clause: &[Token],
    instead: bool,
    may_be_bare: bool,
) -> Part {
    let (found, written) = (attack(clause, instead), span(text, clause));
    let as_written =
        |is_attack| Part { line: written.to_owned(), is_attack, instead: instead && is_attack };
    let bracket = clause.iter().position(|token| token.is('('));
    let trails =
        bracket.is_some_and(|open| words(&clause[open + bracket_length(&clause[open..])..]) > 3);
    if trails || words(found.name) > LONGEST_NAME {
        return as_written(false);
    }
    let times = found.count.is_some() && clause.iter().take(4).any(Token::is_times);
    let gear = vocabulary.item(written, "", &PlaysAs::Written);
    let own = gear.value.get(DAMAGE).is_some_and(|damage| written.contains(&damage.text));
    let first = longest(&vocabulary.item_words, text, found.damage, &vocabulary.scores);
    match first.filter(|(first, _)| first.name == DAMAGE && first.dice().is_some()) {
        // The game's own shorthand stays as it is.
        _ if own
            && bracket.is_some()
            && !found.name.is_empty()
            && gear.value.count == found.count.filter(|&count| count > 1) =>
        {
            as_written(true)
        }
        Some((_, rest)) if found.name.is_empty() && (words(rest) == 0 || rest[0].is('+')) => {
            if may_be_bare {
                found.part(text)
            } else {
                as_written(false)
            }
        }
        Some((_, rest))
            if bracket.is_some()
                || words(rest) <= 3 && rest.first().is_none_or(|next| !next.is('/')) =>
        {
            found.part(text)
        }
        _ if times || own && bracket.is_some() => found.part(text),
        _ => as_written(false),
    }
}

/// A list of attacks, with `[…] or […]` routines laid flat.
fn list(tokens: &[Token], instead: bool) -> Vec<Attack<'_>> {
    let parts =
        |_: &[Token], rest: &[Token]| rest[0].is_any(",;/+&") || rest[0].says("or and plus");
    let mut attacks = Vec::new();
    for (joint, piece) in pieces(tokens, &parts) {
        let instead = instead || joint.is_some_and(|joint| joint.says("or"));
        let routine = piece[0].is('[') && bracket_length(piece) == piece.len();
        let flat = if routine { pieces(trim_brackets(piece), &parts) } else { vec![(None, piece)] };
        for (joint, piece) in flat {
            attacks.push(attack(piece, instead || joint.is_some_and(|joint| joint.says("or"))));
        }
    }
    attacks
}

fn is_time(word: &Token) -> bool {
    word.says("round rd turn")
}

/// Each entry of a list of damage, and whether it is an alternative. One with no figure belongs to the last.
/// Where the attacks end in `bite + hug`, the dice after a `+` are the hug's.
fn damages(tokens: &[Token], has_extra: bool) -> Vec<(bool, &[Token])> {
    let parts = |_: &[Token], rest: &[Token]| match rest {
        [plus, dice @ Token { kind: Kind::Dice(..), .. }, after @ ..] if plus.is('+') => {
            has_extra && !plus.touches(dice) && !after.iter().take(3).any(is_time)
        }
        _ => rest[0].is_any(",/") || rest[0].says("or and"),
    };
    let mut entries: Vec<(bool, &[Token])> = Vec::new();
    for (joint, piece) in pieces(tokens, &parts) {
        let figured = piece.iter().take(3).enumerate().any(|(place, token)| {
            matches!((place, token.kind), (_, Kind::Dice(..)) | (0, Kind::Number(_)))
        });
        match entries.last_mut() {
            Some((_, last))
                if !figured
                    && joint.is_some_and(|joint| !joint.is('/') || is_time(&piece[0]))
                    && !(piece[0].says("special") && joint.is_some_and(|joint| joint.is(','))) =>
            {
                let from = tokens.partition_point(|token| token.start < last[0].start);
                *last = &tokens
                    [from..tokens.partition_point(|token| token.end <= piece[piece.len() - 1].end)];
            }
            _ => entries.push((joint.is_some_and(|joint| joint.says("or")), piece)),
        }
    }
    entries
}

/// Adds the attacks of `#At 2 claws/1 bite` and `Dam d4/d4/d8`, either of which may be missing.
pub fn labelled(text: &str, listed: &[Token], damage: &[Token], reading: &mut Reading<StatLine>) {
    let has_extra = listed.iter().any(|token| token.is('+'));
    let (mut attacks, entries) = (list(listed, false), damages(damage, has_extra));
    // `3 (2 claws, bite)`
    if let [Attack { name: [], damage: names @ [_, ..], count: Some(count), .. }] = attacks[..]
        && (!entries.is_empty() || Amount::read(names).is_none_or(|(amount, _)| !amount.has_dice()))
    {
        attacks = list(names, false);
        if let [only] = attacks.as_mut_slice() {
            only.count = Some(count);
        }
    }
    if attacks.len() > MOST as usize || entries.len() > MOST as usize {
        reading.assume("attacks", &format_args!("none, as a foe has {MOST} at most"));
        return reading.unread.extend([listed, damage].map(|list| span(text, list).to_owned()));
    }
    if !entries.is_empty() {
        attacks = paired(text, attacks, &entries, reading);
    }
    for attack in attacks {
        let mut part = attack.part(text);
        // `bite (d6), undead`
        part.is_attack =
            attack.count.is_some() || !attack.damage.is_empty() || reading.value.parts.is_empty();
        reading.value.parts.push(part);
    }
}

fn paired<'a>(
    text: &str,
    mut attacks: Vec<Attack<'a>>,
    entries: &[(bool, &'a [Token])],
    reading: &mut Reading<StatLine>,
) -> Vec<Attack<'a>> {
    for attack in &mut attacks {
        reading
            .unread
            .extend((!attack.damage.is_empty()).then(|| span(text, attack.damage).to_owned()));
        attack.damage = &[];
    }
    // In `d8 bite or breath` and `d4 bite + d4 acid` the figure is only the first thing's.
    let likeness = |attack: &Attack, entry: &[Token]| {
        let own = pieces(entry, &|_, rest| {
            rest[0].says("or")
                || matches!(rest, [plus, Token { kind: Kind::Dice(..), .. }, ..] if plus.is('+'))
        });
        own.first().map_or(0, |(_, own)| own.iter().filter(|word| attack.is_called(word)).count())
    };
    let names = |attack: &Attack, (_, entry): &(bool, &[Token])| likeness(attack, entry) > 0;
    let blows = |attack: &Attack| attack.count.unwrap_or(1) as usize;
    // In `2 claws + special` there may be no damage for what has no number.
    if attacks.iter().filter_map(|attack| attack.count).sum::<i64>() == entries.len() as i64
        && entries.len() > 1
    {
        let uncounted = attacks.extract_if(.., |attack| {
            attack.count.is_none()
                && !entries
                    .iter()
                    .any(|entry| names(attack, entry) && !entry.1.iter().any(|token| token.is('+')))
        });
        reading.unread.extend(uncounted.map(|attack| span(text, attack.name).to_owned()));
    }
    let total: usize = attacks.iter().map(blows).sum();
    let counted = attacks.iter().filter(|attack| attack.count.is_some()).count();
    let mut used = vec![false; entries.len()];
    if total == entries.len() && total > attacks.len() {
        let mut each: Vec<Attack> = Vec::new();
        let blows = attacks.iter().flat_map(|attack| std::iter::repeat_n(attack, blows(attack)));
        for (attack, &(_, damage)) in blows.zip(entries) {
            match each.last_mut() {
                Some(last)
                    if span(text, last.name) == span(text, attack.name)
                        && span(text, last.damage) == span(text, damage) =>
                {
                    last.count = last.count.map(|count| count + 1);
                }
                _ => each.push(Attack { count: Some(1), damage, ..attack.clone() }),
            }
        }
        return each;
    } else if attacks.len() > 1
        && entries.iter().all(|entry| attacks.iter().any(|attack| names(attack, entry)))
    {
        for attack in &mut attacks {
            // What has no number is no blow, unless it has a figure of its own.
            let shares_one = attack.count.is_some() || counted == 0;
            let places = (0..entries.len())
                .filter(|&place| names(attack, &entries[place]) && (shares_one || !used[place]));
            let best = places
                .rev()
                .max_by_key(|&place| (likeness(attack, entries[place].1), !used[place]));
            // `d6 spear or crossbow`, but not `d4 dagger or by spell`
            let shares = |(_, entry): &(bool, &[Token])| {
                entry.iter().any(|word| attack.is_called(word))
                    && !entry.iter().any(|word| word.says("by"))
            };
            if let Some(place) =
                best.or(entries.iter().position(shares).filter(|_| attack.count.is_some()))
            {
                (attack.damage, used[place]) = (entries[place].1, true);
            }
        }
    } else {
        // In `1 bite + poison` only the bite has damage of its own.
        let (own_only, all) = (counted > 0 && entries.len() < attacks.len(), attacks.len());
        let mut takers: Vec<&mut Attack> =
            attacks.iter_mut().filter(|attack| attack.count.is_some() || !own_only).collect();
        if takers.len() != entries.len() && all > 1 {
            reading.assume(
                "damage",
                &format_args!(
                    "“{}” taken in order",
                    entries
                        .iter()
                        .map(|(_, entry)| span(text, entry))
                        .collect::<Vec<_>>()
                        .join(", ")
                ),
            );
        }
        for (place, attack) in takers.iter_mut().enumerate() {
            // One figure serves them all, unless it goes on to say what the others do: `d8 or by spell`.
            let shared = entries.first().filter(|(_, only)| {
                entries.len() == 1
                    && !only.iter().any(|word| word.says("spell special breath blindness"))
            });
            if let Some((_, entry)) = entries.get(place).or(shared) {
                (attack.damage, used[place.min(entries.len() - 1)]) = (entry, true);
            }
        }
    }
    let last = attacks.last().cloned().filter(|_| attacks.len() == 1).unwrap_or_default();
    for (&(instead, damage), _) in entries.iter().zip(used).filter(|(_, used)| !used) {
        // `d4/round blood drain` is no blow.
        if damage.iter().any(is_time) || Amount::read(damage).is_none() && !instead {
            reading.unread.push(span(text, damage).to_owned());
            continue;
        }
        attacks.push(if instead {
            Attack { damage, instead, ..last.clone() }
        } else {
            Attack { damage, ..Attack::default() }
        });
    }
    attacks
}
