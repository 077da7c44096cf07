//! The field in which dice are typed, what they mean, and the keypad.

use crate::app::verbs::Dice;
use crate::app::{App, drafts};
use crate::dice::Repeat;
use crate::rules::widget::{Piece, button, field, fold, hint, styled, text, toned, warning};
use crate::rules::{Action, Input, Look, Tone, Verb, Widget};

const LABEL: &str = "Dice";
const DELETE: &str = "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6";
const KEYS: &str = "7 8 9 d Delete 4 5 6 + − 1 2 3 × ÷ Clear 0 kh kl !";
const MORE_KEYS: &str = "dh dl r ro # ≥ ≤ = % F ( ) { , }";
/// What each key that is not plain arithmetic does.
const NOTES: [(&str, &str); 13] = [
    ("kh", "highest"),
    ("kl", "lowest"),
    ("!", "explode"),
    ("dh", "drop top"),
    ("dl", "drop low"),
    ("r", "reroll"),
    ("ro", "once"),
    ("#", "repeat"),
    ("≥", "at least"),
    ("≤", "at most"),
    ("=", "exactly"),
    ("%", "d100"),
    ("F", "Fate"),
];

pub struct Pad {
    pub typed: String,
    field: Widget,
}

impl Pad {
    /// Holds `untouched` until something is typed. The button `submit` adds the text to `action`.
    pub fn new(app: &App, untouched: &str, submit: &'static str, action: Action) -> Self {
        let mut fields =
            [field(LABEL, untouched, Input::Submit(submit), action).note("Type any dice")];
        app.restore_typing(&mut fields);
        let [field] = fields;
        let typed = match field.piece() {
            Piece::Field { value, .. } => value.clone(),
            _ => String::new(),
        };
        Pad { typed, field }
    }

    pub fn widget(self) -> Widget {
        let reading = styled("meaning", self.reading());
        let (keys, more) = (self.keys(KEYS), self.keys(MORE_KEYS));
        let parts = vec![self.field, reading, keys, fold("More keys", vec![more])];
        styled("pad", parts)
    }

    fn reading(&self) -> Vec<Widget> {
        match self.typed.parse::<Repeat>() {
            Ok(dice) => {
                let caution = dice.expr.caution().map(|caution| warning(&caution));
                [text(&dice.meaning())].into_iter().chain(caution).collect()
            }
            Err(_) if self.typed.trim().is_empty() => {
                vec![hint("Such as 2d6+1, 2d20kh1 or 6d10≥8.")]
            }
            // What is only unfinished is no mistake yet.
            Err(mistake) if mistake.at >= self.typed.chars().count() => vec![hint(&mistake.why)],
            Err(mistake) => {
                vec![toned(Tone::Code, &pointed_at(&self.typed, mistake.at)), warning(&mistake.why)]
            }
        }
    }

    fn keys(&self, labels: &str) -> Widget {
        let key = |label| {
            let mut typed = self.typed.clone();
            let mut look = Look::Plain;
            match label {
                "Clear" => typed.clear(),
                "Delete" => {
                    typed.pop();
                    look = Look::Icon(DELETE);
                }
                _ => typed.push_str(label),
            }
            let note = NOTES.iter().find(|(key, _)| *key == label);
            let (draft, to) = drafts::typed(LABEL, &typed);
            button(label, Dice::Key { draft, to }.action())
                .look(look)
                .counted_as("keypad")
                .note(note.map_or("", |(_, note)| note))
        };
        styled("keypad", labels.split(' ').map(key).collect())
    }
}

/// Changes the field as a keystroke does. The last result goes, since it may be covering keys.
pub fn key(app: &mut App, draft: &str, to: &str) {
    app.result = None;
    app.set_draft(draft, to);
}

/// As much of the text as fits a phone, over a line with a caret under the character `at`.
fn pointed_at(typed: &str, ctx: usize) -> String {
    let start = ctx.saturating_sub(16);
    let mut lines: String = typed.chars().skip(start).take(26).collect();
    lines.push('\n');
    lines.push_str(&" ".repeat(ctx - start));
    lines.push('^');
    lines
}
