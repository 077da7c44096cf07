//! Valor: the bonus, who is worthy, and the reckoning when a fight ends.

use super::stress::{self, YIELDED};
use super::verbs::Play;
use super::{challenge, signed};
use crate::rules::widget::{button, covered, row, section, text};
use crate::rules::{
    Context, Kind, Played, Rulebook, Scene, Sheet, Verb, View, Widget, whole_number,
};

pub const VALOR: &str = "Valor";
pub const RANK: &str = "Rank";
/// While hidden, each is a secret fact and not a score, so that nothing shared holds it.
const HIDDEN_VALOR: &str = "Hidden Valor";
const HIDDEN_RANK: &str = "Hidden Rank";

pub fn is_warrior(sheet: &Sheet) -> bool {
    sheet.scores.has(VALOR) || !sheet.fact(HIDDEN_VALOR).is_empty()
}

/// The score that counts as this sheet's Valor, and the fact that holds it while it is hidden.
fn measure(sheet: &Sheet) -> (&'static str, &'static str) {
    if sheet.kind == Kind::Foe && !is_warrior(sheet) {
        (RANK, HIDDEN_RANK)
    } else {
        (VALOR, HIDDEN_VALOR)
    }
}

pub fn is_hidden(sheet: &Sheet) -> bool {
    !sheet.fact(measure(sheet).1).is_empty()
}

/// A Warrior's Valor or a monster's Rank. A Rogue's Rank is another thing.
pub fn of(sheet: &Sheet) -> i64 {
    let (score, hidden) = measure(sheet);
    whole_number(sheet.fact(hidden)).unwrap_or(sheet.scores.get(score))
}

/// What `sheet` adds to attack and damage against `foe`.
pub fn bonus(sheet: &Sheet, foe: &Sheet, rules: Rulebook) -> i64 {
    let earns_it = is_warrior(sheet) || rules.on("monster-valor");
    let lead = (of(sheet) - of(foe)).max(0);
    i64::from(earns_it) * lead * rules.number("valor-times")
}

/// Notes each Warrior's Valor on the referee's memo, the first time anything happens in a fight.
pub fn note_start(scene: &mut Scene) {
    if foes(scene).is_empty() {
        return;
    }
    for sheet in &scene.sheets {
        if sheet.kind == Kind::Character && is_warrior(sheet) && !scene.memo.scores.has(&sheet.id) {
            scene.memo.scores.set(&sheet.id, of(sheet));
        }
    }
}

fn is_worthy(foe: &Sheet, warrior: &Sheet, scene: &Scene) -> bool {
    let at_start = scene.memo.scores.find(&warrior.id);
    of(foe) >= at_start.map_or(of(warrior), |valor| valor.now)
}

/// The challenges that can be fought.
pub fn foes(scene: &Scene) -> Vec<&Sheet> {
    let mut foes = scene.all(Kind::Foe);
    foes.retain(|foe| !challenge::is_obstacle(foe));
    foes
}

fn warriors(scene: &Scene) -> Vec<&Sheet> {
    let mut party = scene.all(Kind::Character);
    party.retain(|sheet| is_warrior(sheet));
    party
}

/// `Valor 3`, `Rank 2`, `Valor hidden` or nothing.
pub fn words(sheet: &Sheet) -> String {
    match [VALOR, RANK].into_iter().find(|name| sheet.scores.has(name)) {
        _ if is_hidden(sheet) => format!("{} hidden", measure(sheet).0),
        Some(name) => format!("{name} {}", sheet.scores.get(name)),
        None => String::new(),
    }
}

pub fn hide(sheet: &mut Sheet) {
    let (score, hidden) = measure(sheet);
    if sheet.scores.has(score) {
        sheet.set_fact(hidden, &of(sheet).to_string());
        sheet.set_secret(hidden, true);
        sheet.scores.remove(score);
    }
}

pub fn hide_or_reveal(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    if is_hidden(sheet) {
        let (score, hidden) = measure(sheet);
        sheet.scores.set(score, of(sheet));
        sheet.remove_fact(hidden);
    } else {
        hide(sheet);
    }
    ctx.title(&sheet.name, VALOR);
    ctx.say(&format!("{}.", words(sheet)));
    Ok(())
}

pub fn give_in(foe: &mut Sheet, ctx: &mut Context) -> Played {
    foe.set_condition(YIELDED, true);
    ctx.title(&foe.name, VALOR);
    ctx.say("Yields.");
    Ok(())
}

/// The buttons that reveal a foe's Valor and make them yield.
pub fn controls(foe: &Sheet, rules: Rulebook, into: Widget) -> Widget {
    let label = if is_hidden(foe) { "Reveal" } else { "Hide" };
    let hiding = button(label, Play::Hide.by(foe)).spoken(&format!(
        "{label} the {} of {}",
        measure(foe).0,
        foe.name
    ));
    let yielding = button("Yields", Play::Yield.by(foe)).spoken(&format!("{} yields", foe.name));
    into.and(hiding.when(!words(foe).is_empty())).and(yielding.when(!stress::is_down(foe, rules)))
}

/// Each foe against each Warrior, both ways.
pub fn standings(view: View) -> Widget {
    let mut body = Vec::new();
    for foe in foes(view.scene) {
        body.push(controls(foe, view.rules, row(&foe.name, &words(foe))));
        for warrior in warriors(view.scene) {
            let standing = format!(
                "{} has {} and faces {}: {}.",
                warrior.name,
                signed(bonus(warrior, foe, view.rules)),
                signed(bonus(foe, warrior, view.rules)),
                if is_worthy(foe, warrior, view.scene) { "a worthy foe" } else { "not worthy" },
            );
            body.push(match is_hidden(foe) {
                true => covered(&format!("Against {}", warrior.name), &standing),
                false => text(&standing),
            });
        }
    }
    let any = !body.is_empty();
    section(VALOR, VALOR, body).when(any)
}

/// Offers every gain and loss that the fight may have brought.
pub fn reckon(scene: &mut Scene, ctx: &mut Context) -> Played {
    let (mut claims, mut labels) = (Vec::new(), Vec::new());
    let foes = foes(scene);
    for warrior in warriors(scene).into_iter().filter(|_| !foes.is_empty()) {
        let mut claim = |deed: &str, change: i64| {
            labels.push(format!("{} {deed}: Valor {}", warrior.name, signed(change)));
            claims.push((warrior.id.clone(), change));
        };
        for foe in &foes {
            if is_worthy(foe, warrior, scene) && stress::is_down(foe, ctx.rules) {
                let how = if foe.is(YIELDED) { "cowed" } else { "beat" };
                claim(&format!("{how} {}", foe.name), ctx.rules.number("valor-gain"));
            }
        }
        claim("backed down", -ctx.rules.number("valor-loss"));
    }
    for sheet in &scene.sheets {
        scene.memo.scores.remove(&sheet.id);
    }
    if claims.is_empty() {
        return Ok(());
    }
    for place in ctx.choose_many("Valor: tick what happened", labels.clone())? {
        if let (Some((id, change)), Some(label)) = (claims.get(place), labels.get(place)) {
            let scores = &mut scene.sheet_mut(id)?.scores;
            scores.shift(VALOR, *change);
            ctx.say(&format!("{label}, now {}.", scores.get(VALOR)));
        }
    }
    Ok(())
}
