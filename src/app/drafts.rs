//! Half-made choices and half-typed fields, kept for each page across visits and reloads.

use super::App;
use crate::rules::widget::Piece;
use crate::rules::{Action, Input, Widget};
use crate::save::Store;

/// Pages whose drafts are kept.
const PAGES: usize = 12;
/// Longer drafts last until a reload, and leave the storage to characters.
const LONGEST_SAVED: usize = 200_000;
/// Starts the key of what is typed in a field that has not been sent yet.
const TYPING: &str = "typing:";
/// Starts its value, so that an emptied field differs from an untouched one.
const TYPED: &str = "=";

type PageDrafts = (String, Vec<(String, String)>);

/// By route, the latest first.
#[derive(Default)]
pub struct Drafts(Vec<PageDrafts>);

impl Drafts {
    pub fn load(store: &Store) -> Self {
        Drafts(serde_json::from_str(&store.local("drafts")).unwrap_or_default())
    }
}

impl App {
    /// This page's drafts.
    pub fn drafts(&self) -> &[(String, String)] {
        let page = self.drafts.0.iter().find(|(route, _)| *route == self.route);
        page.map_or(&[], |(_, drafts)| drafts)
    }

    pub fn draft(&self, key: &str) -> &str {
        let draft = self.drafts().iter().find(|(name, _)| name == key);
        draft.map_or("", |(_, value)| value)
    }

    pub fn set_draft(&mut self, key: &str, value: &str) {
        if self.draft(key) == value {
            return;
        }
        let mut drafts = self.drafts().to_vec();
        drafts.retain(|(name, _)| name != key);
        if !value.is_empty() {
            drafts.push((key.to_owned(), value.to_owned()));
        }
        let pages = &mut self.drafts.0;
        pages.retain(|(route, _)| *route != self.route);
        pages.insert(0, (self.route.clone(), drafts));
        pages.truncate(PAGES);
        let size = |(route, drafts): &&PageDrafts| {
            route.len() + drafts.iter().map(|(_, value)| value.len()).sum::<usize>()
        };
        let saved: Vec<&PageDrafts> =
            pages.iter().filter(|page| !page.1.is_empty() && size(page) <= LONGEST_SAVED).collect();
        let saved = serde_json::to_string(&saved).unwrap_or_default();
        self.store.set_local("drafts", &saved);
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
    Action::draft(&typing_key(label)).with([TYPED, text].concat())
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
