//! Half-made choices and half-typed fields, kept for each page across visits and reloads.

use super::App;
use crate::rules::kit::{TYPED, TYPING};
use crate::rules::widget::Piece;
use crate::rules::{Action, Input, Widget};
use crate::save::{Change, Store};

/// Starts a draft's storage key. Its page's route follows, and then its own key on a new line.
pub const DRAFT: &str = "local:draft:";
/// Starts the key of a draft that is never stored and ends when its page is left: consent to
/// send a secret, or to replace something.
const THIS_VISIT: &str = "visit:";

pub type Drafts = Vec<(String, String)>;

fn stored(route: &str, key: &str, value: &str) -> Change {
    (format!("{DRAFT}{route}\n{key}"), (!value.is_empty()).then(|| value.to_owned()))
}

/// The first release kept every page's drafts under one key.
pub fn migrate(store: &mut Store) {
    let Ok(pages) = serde_json::from_str::<Vec<(String, Drafts)>>(&store.local("drafts")) else {
        return;
    };
    let mut changes = vec![("local:drafts".to_owned(), None)];
    for (route, drafts) in pages {
        changes.extend(drafts.iter().map(|(key, value)| stored(&route, key, value)));
    }
    store.commit(changes);
}

impl App {
    /// Reads this page's drafts afresh, since another tab or an undo may have changed them.
    pub(super) fn load_drafts(&mut self) {
        self.drafts.retain(|(key, _)| key.starts_with(THIS_VISIT));
        let (page, _) = stored(&self.route, "", "");
        for key in self.store.keys(&page) {
            let own = key.strip_prefix(&page).unwrap_or_default().to_owned();
            self.drafts.extend(self.store.text(&key).map(|value| (own, value)));
        }
    }

    /// This page's drafts.
    pub fn drafts(&self) -> &[(String, String)] {
        &self.drafts
    }

    pub fn draft(&self, key: &str) -> &str {
        let draft = self.drafts.iter().find(|(name, _)| name == key);
        draft.map_or("", |(_, value)| value)
    }

    pub fn set_draft(&mut self, key: &str, value: &str) {
        if self.draft(key) == value {
            return;
        }
        self.drafts.retain(|(name, _)| name != key);
        if !value.is_empty() {
            self.drafts.push((key.to_owned(), value.to_owned()));
        }
        if !key.starts_with(THIS_VISIT) {
            self.store.commit(vec![stored(&self.route, key, value)]);
        }
    }

    /// These drafts as part of a `Batch`, so that Undo brings back what they replace.
    pub(super) fn drafted(&self, drafts: &[(&str, &str)]) -> Vec<Change> {
        drafts.iter().map(|(key, value)| stored(&self.route, key, value)).collect()
    }

    /// The storage keys of the drafts on every page about this record.
    pub(super) fn drafts_about(&self, id: &str) -> Vec<String> {
        let mut keys = self.store.keys(DRAFT);
        keys.retain(|key| key.split(['/', '\n']).skip(1).any(|word| word == id));
        keys
    }

    /// Puts back what was typed in each field that waits for its button.
    pub(super) fn restore_typing(&self, widgets: &mut [Widget]) {
        for widget in widgets {
            match widget.piece_mut() {
                Piece::Field { label, value, input: Input::Submit(_), .. } => {
                    if let Some(typed) = self.draft(&typing_key(label)).strip_prefix(TYPED) {
                        typed.clone_into(value);
                    }
                }
                Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                    self.restore_typing(body)
                }
                _ => {}
            }
        }
    }

    /// Drops the drafts whose keys start with any of these.
    pub(super) fn clear_drafts(&mut self, starts: &[&str]) {
        for (key, _) in self.drafts().to_vec() {
            if starts.iter().any(|start| key.starts_with(start)) {
                self.set_draft(&key, "");
            }
        }
    }

    /// Empties the field whose text this action has just carried.
    pub(super) fn clear_submitted(&mut self, action: &Action) {
        let sent = |(key, value): &&(String, String)| {
            key.starts_with(TYPING)
                && value.strip_prefix(TYPED) == action.args.last().map(String::as_str)
        };
        if let Some((key, _)) = self.drafts().iter().find(sent).cloned() {
            self.set_draft(&key, "");
        }
    }
}

/// What a keystroke does in a field that waits for its button.
pub fn typing(label: &str, text: &str) -> Action {
    let (key, to) = typed(label, text);
    Action::draft(&key).with(to)
}

/// The key and value of the draft that holds this text in such a field.
pub fn typed(label: &str, text: &str) -> (String, String) {
    (typing_key(label), [TYPED, text].concat())
}

fn typing_key(label: &str) -> String {
    [TYPING, label].concat()
}

/// Whether a list of words holds `word`, and the list with it put in or taken out.
pub fn flip(list: &str, word: &str) -> (bool, String) {
    let mut words: Vec<&str> = list.split_whitespace().collect();
    let held = words.contains(&word);
    words.retain(|other| *other != word);
    if !held {
        words.push(word);
    }
    (held, words.join(" "))
}
