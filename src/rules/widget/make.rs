//! The short words with which pages make widgets and adjust them.

use super::{Art, Button, Input, Layout, Look, Piece, Row, Tone, Widget};
use crate::rules::{Action, Card};

impl Widget {
    /// Sets a button's or a stat's second line, or a field's or a switch's hint.
    pub fn note(mut self, text: &str) -> Self {
        match self.piece_mut() {
            Piece::Button(Button { note, .. })
            | Piece::Stat { note, .. }
            | Piece::Field { hint: note, .. }
            | Piece::Switch { hint: note, .. } => text.clone_into(note),
            _ => {}
        }
        self
    }

    pub fn spoken(mut self, text: &str) -> Self {
        if let Piece::Button(Button { spoken, .. }) | Piece::Art(Art { spoken, .. }) =
            self.piece_mut()
        {
            text.clone_into(spoken);
        }
        self
    }

    pub fn look(mut self, look: Look) -> Self {
        if let Piece::Button(button) = self.piece_mut() {
            button.look = look;
        }
        self
    }

    /// Makes a button one of a set of keys, on which a quick second tap counts.
    pub fn counted_as(mut self, keys: &str) -> Self {
        if let Piece::Button(button) = self.piece_mut() {
            keys.clone_into(&mut button.keys);
        }
        self
    }

    pub fn pressed(mut self, on: bool) -> Self {
        if let Piece::Button(button) = self.piece_mut() {
            button.pressed = Some(on);
        }
        self
    }

    pub fn rising(mut self, up: bool) -> Self {
        if let Piece::Track { rising, .. } = self.piece_mut() {
            *rising = up;
        }
        self
    }

    /// Draws a track as this many dots, unless that is 0.
    pub fn dots(mut self, count: i64) -> Self {
        if let Piece::Track { dots, .. } = self.piece_mut() {
            *dots = count;
        }
        self
    }

    /// Shows a track under another name than its score's.
    pub fn labelled(mut self, name: &str) -> Self {
        if let Piece::Track { label, .. } = self.piece_mut() {
            name.clone_into(label);
        }
        self
    }

    /// Sets a track's maximum.
    pub fn out_of(mut self, most: Option<i64>) -> Self {
        if let Piece::Track { max, .. } = self.piece_mut() {
            *max = most;
        }
        self
    }

    /// Makes a stat, a picture or a row's title a button.
    pub fn tap(mut self, tap: Action) -> Self {
        if let Piece::Stat { action, .. }
        | Piece::Art(Art { action, .. })
        | Piece::Row(Row { action, .. }) = self.piece_mut()
        {
            *action = Some(tap);
        }
        self
    }

    pub fn emblem(mut self, card: Card) -> Self {
        if let Piece::Row(row) = self.piece_mut() {
            row.emblem = Some((card.emblem.to_owned(), card.accent.to_owned()));
        }
        self
    }

    /// Puts a portrait or an icon before a row's title.
    pub fn pictured(mut self, art: Widget) -> Self {
        if let Piece::Row(row) = self.piece_mut() {
            row.art = art;
        }
        self
    }

    /// Stamps a row, unless the tag is empty.
    pub fn tag(mut self, tag: &str) -> Self {
        if let Piece::Row(row) = self.piece_mut()
            && !tag.is_empty()
            && !row.tags.iter().any(|own| own == tag)
        {
            row.tags.push(tag.to_owned());
        }
        self
    }

    /// Adds a control to a row, or a child to a group, section or fold.
    pub fn and(mut self, child: Widget) -> Self {
        if let Piece::Row(Row { controls: body, .. })
        | Piece::Group(_, body)
        | Piece::Section { body, .. }
        | Piece::Fold { body, .. } = self.piece_mut()
        {
            body.push(child);
        }
        self
    }

    /// Itself, or `Nothing`.
    pub fn when(self, shown: bool) -> Self {
        if shown { self } else { nothing() }
    }
}

pub fn nothing() -> Widget {
    Widget::default()
}

pub fn group(layout: Layout, body: Vec<Widget>) -> Widget {
    Widget::new(Piece::Group(layout, body))
}

/// A stack with this class of the stylesheet.
pub fn styled(class: &'static str, body: Vec<Widget>) -> Widget {
    group(Layout::Styled(class), body)
}

pub fn prose(line: String) -> Widget {
    Widget::new(Piece::Prose(line))
}

pub fn grid(rows: Vec<Vec<String>>) -> Widget {
    Widget::new(Piece::Grid(rows))
}

pub fn section(title: &str, rule: &str, body: Vec<Widget>) -> Widget {
    Widget::new(Piece::Section { title: title.to_owned(), rule: rule.to_owned(), body })
}

pub fn fold(title: &str, body: Vec<Widget>) -> Widget {
    Widget::new(Piece::Fold { title: title.to_owned(), body })
}

pub fn stack(body: Vec<Widget>) -> Widget {
    group(Layout::Stack, body)
}

pub fn wrap(body: Vec<Widget>) -> Widget {
    group(Layout::Wrap, body)
}

pub fn tiles(body: Vec<Widget>) -> Widget {
    group(Layout::Tiles, body)
}

pub fn pairs(body: Vec<Widget>) -> Widget {
    group(Layout::Pairs, body)
}

pub fn card(body: Vec<Widget>) -> Widget {
    group(Layout::Card, body)
}

/// Empty text draws nothing.
pub fn toned(tone: Tone, text: &str) -> Widget {
    Widget::new(Piece::Text(tone, text.to_owned())).when(!text.is_empty())
}

pub fn text(text: &str) -> Widget {
    toned(Tone::Plain, text)
}

pub fn hint(text: &str) -> Widget {
    toned(Tone::Hint, text)
}

pub fn warning(text: &str) -> Widget {
    toned(Tone::Warning, text)
}

pub fn button(label: &str, action: Action) -> Widget {
    Widget::new(Piece::Button(Button::new(label, action)))
}

pub fn primary(label: &str, action: Action) -> Widget {
    button(label, action).look(Look::Primary)
}

pub fn quiet(label: &str, action: Action) -> Widget {
    button(label, action).look(Look::Quiet)
}

pub fn stat(label: &str, value: &dyn std::fmt::Display) -> Widget {
    Widget::new(Piece::Stat {
        label: label.to_owned(),
        value: value.to_string(),
        note: String::new(),
        action: None,
    })
}

/// A name, or a word to tap on where it has been emptied.
pub fn or_nameless(name: &str) -> &str {
    if name.trim().is_empty() { "Nameless" } else { name }
}

pub fn row(title: &str, detail: &str) -> Widget {
    Widget::new(Piece::Row(Row {
        title: or_nameless(title).to_owned(),
        detail: detail.to_owned(),
        ..Row::default()
    }))
}

pub fn field(label: &str, value: &str, input: Input, action: Action) -> Widget {
    Widget::new(Piece::Field {
        label: label.to_owned(),
        value: value.to_owned(),
        hint: String::new(),
        input,
        action,
    })
}

pub fn select(label: &str, options: &[&str], chosen: &str, action: Action) -> Widget {
    let options = options.iter().map(|&option| option.to_owned()).collect();
    Widget::new(Piece::Select {
        label: label.to_owned(),
        options,
        chosen: chosen.to_owned(),
        action,
    })
}

pub fn switch(label: &str, on: bool, action: Action) -> Widget {
    Widget::new(Piece::Switch { label: label.to_owned(), hint: String::new(), on, action })
}

/// A number with − and +. A screen reader says whose it is.
pub fn stepper(label: &str, whose: &str, now: i64, action: Action) -> Widget {
    let (label, whose) = (label.to_owned(), whose.to_owned());
    Widget::new(Piece::Track { label, whose, now, max: None, rising: false, dots: 0, action })
}

pub fn covered(label: &str, text: &str) -> Widget {
    Widget::new(Piece::Secret { label: label.to_owned(), text: text.to_owned() })
}

pub fn file(label: &str, action: Action) -> Widget {
    Widget::new(Piece::File { label: label.to_owned(), action })
}
