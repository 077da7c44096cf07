//! The core roll and named rolls: dice, and then `under` a number, `vs` one or `on` a table.

use super::setup::{ROLLS, Setup};
use crate::content::plain;
use crate::content::reader::{Effect, split_effects};
use crate::dice::Expr;
use crate::engine::odd::formula;
use crate::engine::odd::words::die;
use crate::rules::{
    Context, Fraction, Kind, Pause, Played, Rulebook, Scores, Sheet, Tone, refusal, whole_number,
};

const JUDGES: [&str; 4] = [UNDER, " vs ", " against ", ON];
const UNDER: &str = " under ";
const ON: &str = " on ";
/// Odds are shown for dice with no more sides than this between them.
const MOST_SIDES: u32 = 200;

/// What the table has changed about one roll.
#[derive(Clone, Copy, Default)]
pub struct Terms<'a> {
    /// Helps by this much: on the total, the number to roll under, or the size of a pool.
    pub modifier: i64,
    /// Stands in for the core roll's usual target.
    pub target: Option<i64>,
    /// Above 0 for advantage, and below for disadvantage.
    pub edge: i64,
    /// Whose scores `their Defence` reads.
    pub foe: Option<&'a Sheet>,
}

enum Judge {
    /// The total is the answer.
    Nothing,
    Under(i64),
    AtLeast(i64),
    /// The row of this table. The first row is the failure.
    On(String),
}

/// A roll with one sheet's scores filled in.
pub struct Roll {
    pub dice: String,
    judge: Judge,
}

/// A formula's dice, its judging word and what follows that.
fn parts(text: &str) -> (&str, &str, &str) {
    let split = |word| text.split_once(word).map(|(dice, rest)| (dice, word, rest.trim()));
    JUDGES.into_iter().find_map(split).unwrap_or((text, "", ""))
}

/// The first dice in a formula, without what is added or kept: `2d6`.
fn first_dice(text: &str) -> Option<(i64, u32)> {
    die(first_dice_written(text)?)
}

fn first_dice_written(text: &str) -> Option<&str> {
    let mut words = text.split(|letter: char| !letter.is_ascii_digit() && letter != 'd');
    words.find(|word| die(word).is_some())
}

pub fn starts_with_dice(text: &str) -> bool {
    parts(text).0.parse::<Expr>().is_ok()
}

/// The `Morale` of `2d6 under their Morale`.
pub fn their_scores(text: &str) -> Option<&str> {
    parts(text).2.strip_prefix("their ")
}

/// The number that a judging word is followed by.
fn number(text: &str, scores: &Scores, rules: Rulebook) -> Played<i64> {
    let sum = formula::dice(text, scores, rules)?;
    formula::value(&sum).ok_or_else(|| unreadable(&sum))
}

fn judge(word: &str, rest: &str, scores: &Scores, terms: Terms, rules: Rulebook) -> Played<Judge> {
    let (text, scores) = match (word, rest.strip_prefix("their "), terms.foe) {
        ("", ..) | (_, Some(_), None) => return Ok(Judge::Nothing),
        (ON, ..) => return Ok(Judge::On(rest.to_owned())),
        (_, Some(theirs), Some(foe)) => (theirs, &foe.scores),
        _ => (rest, scores),
    };
    Ok(match (word, terms.target.filter(|_| text == rest)) {
        (UNDER, _) => Judge::Under(number(text, scores, rules)? + terms.modifier),
        (_, Some(target)) => Judge::AtLeast(target),
        _ => Judge::AtLeast(number(text, scores, rules)?),
    })
}

impl Setup {
    /// The target that the core roll is usually against, if it has one.
    pub fn target(&self) -> Option<i64> {
        let (_, word, target) = parts(&self.core);
        formula::value(target).filter(|_| word != UNDER)
    }

    pub fn rolls_low(&self) -> bool {
        parts(&self.core).1 == UNDER
    }

    /// Whether a score is the size of the die that is rolled for it: `1d score`.
    pub fn has_die_sizes(&self) -> bool {
        self.core.contains("d score")
    }

    /// Reads a named roll, or the core roll with a score. A formula with no dice is the core
    /// roll with that as its score, and one with the core roll's dice is judged as that is.
    pub fn roll(&self, name: &str, sheet: &Sheet, terms: Terms, rules: Rulebook) -> Played<Roll> {
        let named = self.rolls.iter().find(|(roll, _)| roll == name);
        let mut scores = self.scores(sheet, rules);
        let text = formula::look_up(named.map_or(name, |(_, text)| text), &scores, rules)?;
        let ((mut dice, mut word, mut rest), core) = (parts(&text), parts(&self.core));
        // A foe's `Attack +4` is all that it adds, or else the number that it rolls under.
        let own = sheet.scores.find(name).filter(|_| named.is_some() && sheet.kind == Kind::Foe);
        let own = own.map(|own| match first_dice_written(dice) {
            Some(die) if word != UNDER && (word, core.1) != ("", UNDER) => {
                format!("{die} + {}", own.now)
            }
            _ => own.now.to_string(),
        });
        dice = own.as_deref().unwrap_or(dice);
        if own.is_some() && word == UNDER {
            (dice, rest) = (parts(&text).0, dice);
        }
        if let Some(score) = formula::value(&formula::substitute(dice, &scores)) {
            scores.set("score", score);
            dice = core.0;
        }
        let mut target = None;
        let needs_score = core.1 == UNDER && !scores.has("score");
        if word.is_empty() && first_dice(dice) == first_dice(core.0) && !needs_score {
            (word, rest, target) = (core.1, core.2, terms.target);
        }
        let mut dice = formula::substitute(&formula::look_up(dice, &scores, rules)?, &scores);
        let mut modifier = terms.modifier + named.map_or(0, |_| self.bearing(sheet, name).amount);
        if let Some(usual) =
            first_dice_written(core.0).filter(|_| first_dice(&dice) == first_dice(core.0))
        {
            let reversed = !word.is_empty() && (word == UNDER) != (core.1 == UNDER);
            match self.edge(name, &text, sheet, terms, reversed) {
                "" => {}
                edge if let Some(more) = whole_number(edge) => modifier += more,
                edge => dice = dice.replacen(first_dice_written(&dice).unwrap_or(usual), edge, 1),
            }
        }
        if let Some(pool) = formula::pool(&dice, modifier) {
            (dice, modifier) = (pool, 0);
        } else if modifier != 0 && word != UNDER {
            dice = format!("{dice} + {modifier}").replace("+ -", "- ");
        }
        if dice.parse::<Expr>().is_err() {
            return Err(unreadable(&dice));
        }
        // Their conditions and armour count too.
        let foe =
            terms.foe.map(|foe| Sheet { scores: self.scores(foe, rules), ..Sheet::default() });
        let terms = Terms { modifier, target, foe: foe.as_ref(), ..terms };
        let judge = judge(word, rest, &scores, terms, rules)?;
        Ok(Roll { dice, judge })
    }

    /// What the table's edge and any conditions' come to, on a roll or the abilities in it.
    /// A roll is `reversed` if it wants high dice where the core roll wants low, or low for high.
    fn edge(&self, name: &str, text: &str, sheet: &Sheet, terms: Terms, reversed: bool) -> &str {
        let swap =
            usize::from(reversed && self.edges.iter().all(|edge| whole_number(edge).is_none()));
        let words: Vec<&str> = text.split(|letter: char| !letter.is_alphanumeric()).collect();
        let used = self.abilities.iter().map(String::as_str).filter(|own| words.contains(own));
        let edges: Vec<i64> = used
            .chain([name])
            .map(|name| self.bearing(sheet, name).edge)
            .chain([terms.edge])
            .collect();
        match (edges.iter().any(|&edge| edge > 0), edges.iter().any(|&edge| edge < 0)) {
            (true, false) => &self.edges[swap],
            (false, true) => &self.edges[1 - swap],
            _ => "",
        }
    }

    /// A roll that is nobody's, and so owes nothing to the core roll.
    pub fn referee_roll(&self, text: &str, terms: Terms, rules: Rulebook) -> Played<Roll> {
        let (dice, word, rest) = parts(text);
        dice.parse::<Expr>().map_err(|_| unreadable(text))?;
        let judge = judge(word, rest, &Scores::default(), terms, rules)?;
        Ok(Roll { dice: dice.to_owned(), judge })
    }
}

pub fn unreadable(sum: &str) -> Box<Pause> {
    refusal(format!("“{sum}” holds something that is not dice, a number or a score."))
}

impl Roll {
    /// The table that judges it, if one does.
    pub fn table(&self) -> Option<&str> {
        match &self.judge {
            Judge::On(name) => Some(name),
            _ => None,
        }
    }

    /// `d20 + 2 vs 12`.
    pub fn shown(&self) -> String {
        match self.judge {
            Judge::Under(most) => format!("{} under {most}", self.dice),
            Judge::AtLeast(least) => format!("{} vs {least}", self.dice),
            _ => self.dice.clone(),
        }
    }

    /// The lowest and highest totals that succeed.
    fn successes(&self, rules: Rulebook) -> Option<(i64, i64)> {
        match &self.judge {
            Judge::Nothing => None,
            Judge::Under(most) => Some((i64::MIN, *most)),
            Judge::AtLeast(least) => Some((*least, i64::MAX)),
            Judge::On(name) => {
                let worst = rules.table(name)?.nearest(i64::MIN)?.to;
                Some((i64::from(worst) + 1, i64::MAX))
            }
        }
    }

    /// The chance of success, if it can be had at a glance.
    pub fn chance(&self, rules: Rulebook) -> Option<Fraction> {
        let ((least, most), dice) = (self.successes(rules)?, self.dice.parse::<Expr>().ok()?);
        let mut all_sides = 0;
        let mut small = |sides| {
            all_sides += sides;
            (all_sides <= MOST_SIDES).then_some(1)
        };
        dice.roll(&mut small).ok()?;
        let (totals, of) = dice.odds().ok()?.small()?;
        let passes = totals.iter().filter(|(total, _)| (least..=most).contains(total));
        Some(Fraction::new(passes.map(|(_, ways)| ways).sum(), of))
    }

    /// Rolls it and tells of it. `None` if nothing judges it.
    pub fn play(&self, ctx: &mut Context) -> Played<Option<bool>> {
        Ok(self.outcome(ctx)?.0)
    }

    /// The same, with the effects of the row that it lands on.
    pub fn outcome(&self, ctx: &mut Context) -> Played<(Option<bool>, Vec<Effect>)> {
        let mut effects = Vec::new();
        let total = ctx.roll(&self.dice, "")?;
        let successes = self.successes(ctx.rules);
        let passed = successes.map(|(least, most)| (least..=most).contains(&total));
        ctx.say(&format!("{}: {total}.", self.shown()));
        match passed {
            Some(true) => ctx.verdict(Tone::Good, "Passed"),
            Some(false) => ctx.verdict(Tone::Bad, "Failed"),
            None => ctx.verdict(Tone::Plain, &total.to_string()),
        }
        if let Some(table) = self.table().and_then(|name| ctx.rules.table(name)) {
            let row = table.nearest(total).map_or("", |row| &row.text);
            let row = plain(&ctx.expand(row)?);
            let (row, own) = split_effects(&row);
            effects = own;
            let (verdict, meaning) = row.split_once(". ").unwrap_or((row, ""));
            ctx.verdict(ctx.entry.tone, verdict.trim_end_matches('.'));
            ctx.say(meaning);
            ctx.entry.rule.clone_from(&table.name);
        } else if ctx.entry.rule.is_empty() && ctx.rules.book.section(ROLLS).is_some() {
            ROLLS.clone_into(&mut ctx.entry.rule);
        }
        Ok((passed, effects))
    }
}
