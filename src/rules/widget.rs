//! Pages as plain data. One renderer draws them on screen and another as text, so a
//! game or a screen holds no view code of its own.

use super::Action;
use crate::dice::Face;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Widget {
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
    /// Sets a button's or a stat's second line, or a field's or a switch's hint.
    pub fn note(mut self, text: &str) -> Self {
        match &mut self {
            Widget::Button(Button { note, .. })
            | Widget::Stat { note, .. }
            | Widget::Field { hint: note, .. }
            | Widget::Switch { hint: note, .. } => text.clone_into(note),
            _ => {}
        }
        self
    }

    pub fn spoken(mut self, text: &str) -> Self {
        if let Widget::Button(button) = &mut self {
            text.clone_into(&mut button.spoken);
        }
        self
    }

    pub fn look(mut self, look: Look) -> Self {
        if let Widget::Button(button) = &mut self {
            button.look = look;
        }
        self
    }

    pub fn pressed(mut self, on: bool) -> Self {
        if let Widget::Button(button) = &mut self {
            button.pressed = Some(on);
        }
        self
    }

    pub fn rising(mut self, up: bool) -> Self {
        if let Widget::Track { rising, .. } = &mut self {
            *rising = up;
        }
        self
    }

    /// Makes a stat or a row's title a button.
    pub fn tap(mut self, tap: Action) -> Self {
        if let Widget::Stat { action, .. } | Widget::Row(Row { action, .. }) = &mut self {
            *action = Some(tap);
        }
        self
    }

    pub fn emblem(mut self, card: super::Card) -> Self {
        if let Widget::Row(row) = &mut self {
            row.emblem = Some((card.emblem.to_owned(), card.accent.to_owned()));
        }
        self
    }

    /// Stamps a row, unless the tag is empty.
    pub fn tag(mut self, tag: &str) -> Self {
        if let Widget::Row(row) = &mut self
            && !tag.is_empty()
        {
            row.tags.push(tag.to_owned());
        }
        self
    }

    /// Adds a control to a row, or a child to a group, section or fold.
    pub fn and(mut self, child: Widget) -> Self {
        if let Widget::Row(Row { controls: body, .. })
        | Widget::Group(_, body)
        | Widget::Section { body, .. }
        | Widget::Fold { body, .. } = &mut self
        {
            body.push(child);
        }
        self
    }

    /// Itself, or `Nothing`.
    pub fn when(self, shown: bool) -> Self {
        if shown { self } else { Widget::Nothing }
    }
}

pub fn section(title: &str, rule: &str, body: Vec<Widget>) -> Widget {
    Widget::Section { title: title.to_owned(), rule: rule.to_owned(), body }
}

pub fn fold(title: &str, body: Vec<Widget>) -> Widget {
    Widget::Fold { title: title.to_owned(), body }
}

pub fn stack(body: Vec<Widget>) -> Widget {
    Widget::Group(Layout::Stack, body)
}

pub fn wrap(body: Vec<Widget>) -> Widget {
    Widget::Group(Layout::Wrap, body)
}

pub fn tiles(body: Vec<Widget>) -> Widget {
    Widget::Group(Layout::Tiles, body)
}

pub fn pairs(body: Vec<Widget>) -> Widget {
    Widget::Group(Layout::Pairs, body)
}

pub fn card(body: Vec<Widget>) -> Widget {
    Widget::Group(Layout::Card, body)
}

/// Empty text draws nothing.
pub fn toned(tone: Tone, text: &str) -> Widget {
    Widget::Text(tone, text.to_owned()).when(!text.is_empty())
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
    Widget::Button(Button::new(label, action))
}

pub fn primary(label: &str, action: Action) -> Widget {
    button(label, action).look(Look::Primary)
}

pub fn quiet(label: &str, action: Action) -> Widget {
    button(label, action).look(Look::Quiet)
}

pub fn stat(label: &str, value: &dyn std::fmt::Display) -> Widget {
    Widget::Stat {
        label: label.to_owned(),
        value: value.to_string(),
        note: String::new(),
        action: None,
    }
}

pub fn row(title: &str, detail: &str) -> Widget {
    Widget::Row(Row { title: title.to_owned(), detail: detail.to_owned(), ..Row::default() })
}

pub fn field(label: &str, value: &str, input: Input, action: Action) -> Widget {
    Widget::Field {
        label: label.to_owned(),
        value: value.to_owned(),
        hint: String::new(),
        input,
        action,
    }
}

pub fn select(label: &str, options: &[&str], chosen: &str, action: Action) -> Widget {
    let options = options.iter().map(|&option| option.to_owned()).collect();
    Widget::Select { label: label.to_owned(), options, chosen: chosen.to_owned(), action }
}

pub fn switch(label: &str, on: bool, action: Action) -> Widget {
    Widget::Switch { label: label.to_owned(), hint: String::new(), on, action }
}
