//! Text on its way out, by the clipboard or as a file. A browser may refuse either, or do
//! nothing and not say so, so each has a way round.

use crate::app::verbs::Share;
use crate::app::{App, Dialog, Effect};
use crate::rules::widget::{field, hint};
use crate::rules::{Action, Button, Input, Tone, Verb};

impl App {
    /// `what` starts the sentence that says so: `The link`.
    pub fn copy(&mut self, text: String, what: &str) {
        self.effects.push(Effect::Copy(text));
        self.tell(Tone::Plain, &format!("{what} is copied."));
    }

    /// The clipboard has refused this text.
    pub fn copy_by_hand(&mut self, text: &str) {
        (self.result, self.sharing.uncopied) = (None, Some(text.to_owned()));
    }

    /// No browser says whether a download arrived, so this claims no more than it knows.
    pub fn download(&mut self, name: &str, text: String, advice: &str) {
        self.sharing.downloaded.clone_from(&text);
        self.effects.push(Effect::Download { name: name.to_owned(), text });
        self.tell(Tone::Plain, format!("Look for {name} in your downloads. {advice}").trim());
        self.offer("Not there? Copy it", Share::CopyFile.action());
    }

    /// Puts a button first under the message that is showing.
    pub fn offer(&mut self, label: &str, action: Action) {
        if let Some(result) = &mut self.result {
            result.offers.insert(0, Button::new(label, action));
        }
    }
}

pub fn copy_dialog(app: &App) -> Option<Dialog> {
    let (text, close) = (app.sharing.uncopied.as_ref()?, Share::CopiedByHand.action());
    let body = vec![
        hint("This browser would not copy it. Select all of it, and copy that."),
        field("Text to copy", text, Input::Fixed, close.clone()),
    ];
    Some(Dialog::new("Copy it by hand", body, close))
}
