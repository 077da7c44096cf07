//! Pages as plain data. One renderer draws them on screen and another as text, so a
//! game or a screen holds no view code of its own.

use super::Action;
use crate::dice::Face;

/// Boxed, as `Action` and `Pause` are: moving a pointer about takes far less wasm.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Widget(Box<Piece>);

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Piece {
    /// Holds the place of something that comes and goes, so what follows keeps its focus.
    #[default]
    Nothing,
    /// A heading, with a button to the named section of the book unless `rule` is empty.
    Section {
        title: String,
        rule: String,
        body: Vec<Widget>,
    },
    /// Closed until tapped, and absent from print and text.
    Fold {
        title: String,
        body: Vec<Widget>,
    },
    Group(Layout, Vec<Widget>),
    Text(Tone, String),
    /// A line of Markdown, whose bare dice become buttons.
    Prose(String),
    Button(Button),
    /// A large number, which is a button if it has an action.
    Stat {
        label: String,
        value: String,
        note: String,
        action: Option<Action>,
    },
    /// A number with − and +, which add the new value to `action`, as typing one does.
    Track {
        label: String,
        whose: String,
        now: i64,
        max: Option<i64>,
        /// It counts up, as Stress does, so its maximum is bad news and 0 is not.
        rising: bool,
        action: Action,
    },
    Row(Row),
    Field {
        label: String,
        value: String,
        hint: String,
        input: Input,
        action: Action,
    },
    /// Adds the chosen option's text to `action`.
    Select {
        label: String,
        options: Vec<String>,
        chosen: String,
        action: Action,
    },
    /// Adds `on` or `off` to `action`.
    Switch {
        label: String,
        hint: String,
        on: bool,
        action: Action,
    },
    /// Adds the file's name and then its text to `action`.
    File {
        label: String,
        action: Action,
    },
    /// Covered until held, and absent from print and text.
    Secret {
        label: String,
        text: String,
    },
    Bars(Vec<Bar>),
    /// Cells of text, the header first.
    Grid(Vec<Vec<String>>),
    Picture {
        label: String,
        width: u32,
        height: u32,
        shapes: Vec<Shape>,
    },
    Dice(Vec<Face>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Stack,
    /// Side by side at their own widths, wrapping.
    Wrap,
    /// Side by side at equal widths, three or so to a phone's row.
    Tiles,
    /// Two to a row.
    Pairs,
    /// Five or so small keys to a row.
    Keys,
    /// A boxed stack.
    Card,
    /// Stacked on a phone, side by side on a laptop.
    Columns,
    /// A stack with this class of the stylesheet.
    Styled(&'static str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    /// Help that print and text leave out.
    Hint,
    Muted,
    Strong,
    Good,
    Bad,
    Warning,
    /// Fixed width, with its line breaks.
    Code,
}

/// When a field's action is sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A line, on every keystroke.
    Line,
    /// Several lines, on every keystroke.
    Lines,
    /// A page of fixed-width text, on every keystroke.
    Page,
    /// A number, on Enter or on leaving the field.
    Number,
    /// A line, on Enter or on this button beside it. It is emptied if the action succeeds.
    Submit(&'static str),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Button {
    pub label: String,
    /// A smaller second line: `65%`.
    pub note: String,
    /// What a screen reader says, where the label is not enough.
    pub spoken: String,
    pub look: Look,
    /// Set on a button that is on or off.
    pub pressed: Option<bool>,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    Primary,
    Quiet,
    Danger,
    /// Drawn as this SVG path, stroked on a 24 by 24 square; the label is only spoken.
    Icon(&'static str),
}

/// A line of a list: an item, a spell, a foe to add.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub title: String,
    pub detail: String,
    /// A game's emblem and accent, to stand before the title.
    pub emblem: Option<(String, String)>,
    /// Its state, stamped beside the title: `Misfired`.
    pub tags: Vec<String>,
    /// What tapping the title does.
    pub action: Option<Action>,
    /// Mostly buttons, at its end.
    pub controls: Vec<Widget>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    /// Its length in thousandths.
    pub share: u32,
    pub value: String,
    /// 0 to 3: which of the compared things it belongs to.
    pub series: usize,
}

/// A path, and perhaps words centred on a point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub path: String,
    /// `line`, `faint` (dashed), `paper`, `wash`, `accent` or `ink` (filled), or `qr`.
    pub paint: &'static str,
    pub text: String,
    pub at: (i32, i32),
    pub action: Option<Action>,
}

impl Button {
    pub fn new(label: &str, action: Action) -> Self {
        Button { label: label.to_owned(), action, ..Button::default() }
    }
}

impl Widget {
    pub fn new(piece: Piece) -> Self {
        Widget(Box::new(piece))
    }

    pub fn piece(&self) -> &Piece {
        &self.0
    }

    pub fn piece_mut(&mut self) -> &mut Piece {
        &mut self.0
    }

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
        if let Piece::Button(button) = self.piece_mut() {
            text.clone_into(&mut button.spoken);
        }
        self
    }

    pub fn look(mut self, look: Look) -> Self {
        if let Piece::Button(button) = self.piece_mut() {
            button.look = look;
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

    /// Sets a track's maximum.
    pub fn out_of(mut self, most: Option<i64>) -> Self {
        if let Piece::Track { max, .. } = self.piece_mut() {
            *max = most;
        }
        self
    }

    /// Makes a stat or a row's title a button.
    pub fn tap(mut self, tap: Action) -> Self {
        if let Piece::Stat { action, .. } | Piece::Row(Row { action, .. }) = self.piece_mut() {
            *action = Some(tap);
        }
        self
    }

    pub fn emblem(mut self, card: super::Card) -> Self {
        if let Piece::Row(row) = self.piece_mut() {
            row.emblem = Some((card.emblem.to_owned(), card.accent.to_owned()));
        }
        self
    }

    /// Stamps a row, unless the tag is empty.
    pub fn tag(mut self, tag: &str) -> Self {
        if let Piece::Row(row) = self.piece_mut()
            && !tag.is_empty()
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

pub fn row(title: &str, detail: &str) -> Widget {
    Widget::new(Piece::Row(Row {
        title: title.to_owned(),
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
    Widget::new(Piece::Track { label, whose, now, max: None, rising: false, action })
}

pub fn covered(label: &str, text: &str) -> Widget {
    Widget::new(Piece::Secret { label: label.to_owned(), text: text.to_owned() })
}

pub fn file(label: &str, action: Action) -> Widget {
    Widget::new(Piece::File { label: label.to_owned(), action })
}
