//! Monsters, from a stat line as books print it or as a referee jots it down.

use super::class::ATTACK;
use super::gear::{self, INSTEAD};
use super::lookup::{dice_in, nth, number};
use super::{ID, SAVES};
use crate::content::following;
use crate::rules::referee::{add_foes, capitalised};
use crate::rules::text::joined;
use crate::rules::{Context, Game, Item, Kind, Played, Scene, Sheet, leading, refuse};

const TABLE: &str = "Monsters by Hit Dice";
pub const TYPES: [&str; 4] = ["other", "human", "humanoid", "undead"];
/// The words that introduce a value, each with the label that it is kept under.
const KEYS: [(&str, &str); 16] = [
    ("hd", "HD"),
    ("ac", "AC"),
    ("hp", "HP"),
    ("thac0", "THAC0"),
    ("thaco", "THAC0"),
    ("sv", "SV"),
    ("save", "SV"),
    ("ml", "ML"),
    ("morale", "ML"),
    ("mv", "Move"),
    ("move", "Move"),
    ("xp", "XP"),
    ("al", "Alignment"),
    ("na", "Number"),
    ("tt", "Treasure"),
    ("level", "HD"),
];

/// Words, with whatever is in brackets kept whole and each separator as a word of its own.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut depth) = (Vec::new(), String::new(), 0);
    for (place, letter) in line.char_indices() {
        let rest = line.get(place + 1..).unwrap_or_default();
        let thousands = letter == ','
            && leading(&word).is_some()
            && rest.len() >= 3
            && rest.bytes().take(3).all(|byte| byte.is_ascii_digit());
        match letter {
            _ if thousands => continue,
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ if depth <= 0 && (letter.is_whitespace() || ",;:|=".contains(letter)) => {
                words.push(std::mem::take(&mut word));
                words.extend(",;|\n".contains(letter).then(|| ",".to_owned()));
                continue;
            }
            _ => {}
        }
        word.push(letter);
    }
    words.extend([word, ",".to_owned()]);
    words.retain(|word| !word.is_empty());
    words
}

/// The label that a word introduces, and any value joined to it, as in `HD3`.
fn key(word: &str) -> Option<(&'static str, &str)> {
    KEYS.iter().find_map(|&(key, label)| {
        let (start, rest) = word.split_at_checked(key.len())?;
        let fits = start.eq_ignore_ascii_case(key) && (rest.is_empty() || leading(rest).is_some());
        fits.then_some((label, rest))
    })
}

/// Sorts a line into labelled values, which become facts, and attacks, which become items.
fn read(line: &str) -> Sheet {
    let mut foe = Sheet::new(ID, Kind::Foe);
    let (mut loose, mut instead) = (Vec::<String>::new(), false);
    let mut words = words(line).into_iter().peekable();
    while let Some(word) = words.next() {
        let lower = word.to_lowercase();
        if let Some((label, joined_on)) = key(&word) {
            let mut value = joined_on.to_owned();
            let follows = words.peek().is_some_and(|next| leading(next).is_some());
            if value.is_empty()
                && !follows
                && loose.len() == 1
                && leading(&loose.concat()).is_some()
            {
                value = loose.pop().unwrap_or_default();
            }
            let continues = |value: &str, next: &str| {
                let another_save = label == "SV" && next.get(1..).and_then(leading).is_some();
                (value.is_empty() && next != ",")
                    || next.starts_with(['(', '[', '+'])
                    || another_save
            };
            while let Some(next) = words.next_if(|next| continues(&value, next)) {
                value = joined(vec![value, next], " ");
            }
            foe.set_fact(label, &value);
        } else if TYPES.contains(&lower.as_str()) || lower == "demihuman" {
            foe.set_fact("Type", lower.trim_start_matches("demi"));
        } else if lower == "martial" {
            foe.set_fact("Martial", "on");
        } else if ![",", "or"].contains(&lower.as_str()) {
            let heading =
                ["att", "atk", "attack", "attacks", "dmg", "damage"].contains(&lower.as_str());
            loose.extend((!heading).then_some(word));
            continue;
        }
        place_clause(&mut foe, &loose.join(" "), instead);
        instead = lower == "or";
        loose.clear();
    }
    foe
}

/// A clause with no label is an attack, bare Hit Dice or a remark.
fn place_clause(foe: &mut Sheet, clause: &str, instead: bool) {
    if let Some(routine) = clause.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        let attacks = routine.split_inclusive("),").take(20);
        return attacks
            .for_each(|attack| place_attack(foe, attack.trim_matches([',', ' ']), instead));
    }
    if !dice_in(clause).is_empty() || clause.contains(['(', '×']) {
        place_attack(foe, clause, instead);
    } else if leading(clause).is_some() && !clause.contains(' ') && foe.fact("HD").is_empty() {
        foe.set_fact("HD", clause);
    } else if !clause.is_empty() {
        foe.set_fact(
            "Remarks",
            &joined(vec![foe.fact("Remarks").to_owned(), clause.to_owned()], ", "),
        );
    }
}

fn place_attack(foe: &mut Sheet, clause: &str, instead: bool) {
    let clause = clause.trim_start_matches("1 × ").trim_start_matches("1 x ");
    let dice = dice_in(clause);
    let line = match clause.split_once(dice) {
        Some((name, rest)) if !dice.is_empty() && !name.contains('(') => {
            format!("{} ({dice}{rest})", if name.is_empty() { "Attack" } else { name.trim() })
        }
        _ => clause.to_owned(),
    };
    let mut attack = Item::new(&capitalised(&line));
    if instead && !foe.items.is_empty() {
        attack.marks.set(INSTEAD, 1);
    }
    foe.items.push(attack);
}

pub fn make(line: &str, at: &mut Context) -> Played<Sheet> {
    if line.len() > 2000 {
        return refuse("A stat line holds up to 2,000 characters.");
    }
    let mut foe = read(line);
    let [hit_dice, ac, hp, thac0, saves, morale, xp] =
        ["HD", "AC", "HP", "THAC0", "SV", "ML", "XP"].map(|label| {
            let value = foe.fact(label).to_lowercase();
            foe.remove_fact(label);
            value
        });
    let (written, average) = hit_dice.split_once('(').unwrap_or((&hit_dice, ""));
    let written = written.replace(' ', "").replace(['−', '–'], "-");
    let half = ["½", "1/2", "0.5"].iter().any(|half| written.starts_with(half));
    let Some(dice @ 0..=100) = (if half { Some(0) } else { leading(&written) }) else {
        return refuse("Give Hit Dice, from ½ to 100: “HD 2+1, AC 6, sword d8, ML 8”.");
    };
    for (label, value) in
        [("AC", &ac), ("HP", &hp), ("THAC0", &thac0), ("Morale", &morale), ("XP", &xp)]
    {
        if !value.is_empty() && leading(value).is_none() {
            return refuse(&format!("{label} should be a number, not “{value}”."));
        }
    }
    let bonus = written.find(['+', '-']).and_then(|sign| written.get(sign..)).map_or(0, number);
    let specials = written.matches('*').count() as i64;
    let hp = match leading(&hp).or(leading(average)) {
        Some(_) if !dice_in(&hp).is_empty() => at.roll(dice_in(&hp), "HP")?,
        Some(hp) => hp,
        None if dice == 0 => at.roll("d4", "HP")? + bonus,
        None => at.roll(&format!("{dice}d8"), "HP")? + bonus,
    };
    let rules = at.rules;
    let rank = if dice == 1 && bonus < 0 { 0 } else { dice };
    let worth = rules.cell(TABLE, rank, if bonus > 0 { "XP+" } else { "XP" });
    let worth =
        nth(worth, 0) + specials * nth(worth, 1) + (1 + specials) * 250 * (dice - 21).max(0);
    let attack = number(rules.cell(TABLE, dice + i64::from(bonus > 0), "Attack"));
    foe.scores.fill("HP", hp.max(1));
    for (name, value) in [
        ("HD", dice),
        ("HD bonus", bonus),
        ("Specials", specials),
        ("AC", leading(&ac).map_or(7, gear::descending)),
        (ATTACK, leading(&thac0).map_or(attack, |thac0| 19 - thac0)),
        ("Morale", leading(&morale).unwrap_or(8)),
        ("XP", leading(&xp).unwrap_or(worth)),
    ] {
        foe.scores.set(name, value);
    }
    let saves_as =
        if saves == "nh" { 0 } else { leading(saves.trim_start_matches('f')).unwrap_or(rank) };
    for (place, name) in SAVES.into_iter().enumerate() {
        let own =
            following(&saves, name.get(..1).unwrap_or_default()).and_then(|rest| leading(&rest));
        foe.scores.set(name, own.unwrap_or(nth(rules.cell(TABLE, saves_as, "Saves"), place)));
    }
    if foe.items.is_empty() {
        foe.items.push(Item::new("Attack (d6)"));
    }
    Ok(foe)
}

pub fn add_by_hit_dice(game: &dyn Game, scene: &mut Scene, at: &mut Context) -> Played {
    let dice = at.text("How many Hit Dice, such as 3 or 4+1?", "1")?;
    let number = at.number("How many of them?", 1)?;
    add_foes(game, scene, number, &format!("Monster: HD {dice}"), at)
}

/// `4+1*`, as a stat line has it.
pub fn hit_dice(foe: &Sheet) -> String {
    let dice = match foe.scores.get("HD") {
        0 => "½".to_owned(),
        dice => dice.to_string(),
    };
    let bonus = super::lookup::plus(foe.scores.get("HD bonus")).replace(' ', "");
    [dice, bonus, "*".repeat(foe.scores.get("Specials").clamp(0, 9) as usize)].concat()
}
