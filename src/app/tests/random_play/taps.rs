//! What a restless thumb might do next.

use crate::app::Tap;
use crate::app::testing::Phone;
use crate::mechanics::testing::{control, flatten};
use crate::rules::widget::Piece;
use crate::rules::{Action, Input, Scores, Sheet, Widget};
use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::IndexedRandom;

/// The largest and smallest that can be typed, and the edges of most rules.
pub const EXTREMES: [i64; 4] = [999_999_999, -999_999_999, 0, -1];
const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "4", "6", "12", "-1", "999999999", "-999999999", "9e99", ""];
const TEXTS: [&str; 14] = [
    "",
    "3",
    "<b>Þóra O’Neil 龍🎲",
    "Saint's jawbone (d4, hums)",
    "Maul (1000d10000, Blast, Armour 999999999)",
    "((é) :",
    "Torch d4 rounds",
    "2 ghouls: STR 14, CHA 3, 5HP, thick hide (Armour 1), fists (d6)",
    "Owlbear: Ravenous +3, durability 2",
    "[[Loop]]",
    "Titan: HD 100+999999999, AC -999999999, THAC0 -999999999, HP 999999999, XP 999999999",
    "Titan: Might 999999999, STR 999999999, 999999999 HP, Level 99, claws (+999999999)",
    "Smiting +999999999 (d10000, AC +999999999, 999999999 AP, magic 999999999)",
    "Vigil 999999999 days",
];

/// Taps or fills one of the controls that can be reached.
pub fn random_tap(phone: &Phone, random: &mut Xoshiro128PlusPlus) -> Option<(Tap, Action)> {
    let widgets = phone.widgets();
    let mut controls = flatten(&widgets);
    controls.retain(|widget| control(widget).is_some());
    // Rules are what is under test, so wandering off is made less likely.
    let weight = |widget: &&Widget| match control(widget).unwrap().1.verb.split_once('.') {
        None | Some(("question" | "referee", _)) => 8,
        _ => 2,
    };
    let weights: Vec<u32> = controls.iter().map(weight).collect();
    let mut left = random.random_range(0..weights.iter().sum::<u32>().max(1));
    let widget = *controls
        .iter()
        .zip(weights)
        .find(|(_, weight)| left.checked_sub(*weight).inspect(|rest| left = *rest).is_none())?
        .0;
    let (name, action) = control(widget).map(|(name, action)| (name, action.clone()))?;
    let keys = match widget.piece() {
        Piece::Button(button) => button.keys.clone(),
        Piece::Track { label, whose, .. } => [label.as_str(), whose].concat(),
        _ => String::new(),
    };
    let action = match widget.piece() {
        Piece::Track { now, .. } if random.random_bool(0.7) => action.with(now - 1),
        Piece::Track { .. } | Piece::Field { input: Input::Number, .. } => {
            action.with(NUMBERS.choose(random)?)
        }
        Piece::Field { label, .. } if ["Your number", "Your roll"].contains(&label.as_str()) => {
            action.with(NUMBERS.choose(random)?)
        }
        Piece::Field { .. } => action.with(TEXTS.choose(random)?),
        Piece::Select { options, .. } => action.with(options.choose(random)?),
        Piece::Switch { on, .. } => action.with(if *on { "off" } else { "on" }),
        Piece::File { .. } => action.with("file.txt").with(TEXTS.choose(random)?),
        _ => action,
    };
    Some((Tap { control: name.to_owned(), keys, ..Tap::default() }, action))
}

/// The sheet as an edited link might bring it, with numbers that could not be typed.
pub fn at_extremes(mut sheet: Sheet, random: &mut Xoshiro128PlusPlus) -> Sheet {
    let share = *[0.2, 1.0].choose(random).unwrap();
    let mut stretch = |scores: &mut Scores| {
        for score in &mut scores.0 {
            if random.random_bool(share) {
                let mut any = || *[i64::MAX, i64::MAX, i64::MIN, 0].choose(random).unwrap();
                (score.now, score.max) = (any(), score.max.map(|_| any()));
            }
        }
    };
    stretch(&mut sheet.scores);
    stretch(&mut sheet.counters);
    sheet.items.iter_mut().for_each(|item| stretch(&mut item.marks));
    sheet
}
