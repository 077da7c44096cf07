//! Pages as plain data. One renderer draws them on screen and another as text, so a
//! game or a screen holds no view code of its own.

mod make;
pub mod paper;

pub use make::*;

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
        /// Unless 0, it is drawn as this many dots, of which `now` are full.
        dots: i64,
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
    /// Adds the chosen image to `action` as a small JPEG in base64, or a word for why it cannot.
    Photo {
        label: String,
        action: Action,
    },
    /// Covered until held. Print and text leave room to write it.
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
    Art(Art),
    Dice(Vec<Face>),
    /// The texts of QR codes, shown in turn if there are several.
    Codes(Vec<String>),
    Map(Box<Chart>),
    /// What the camera sees.
    Camera,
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
    /// Never: it is text to select and copy.
    Fixed,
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
    /// The set of keys that it belongs to, if it counts every tap however quick: `keypad`.
    pub keys: String,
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
    /// A portrait or an icon, to stand there too.
    pub art: Widget,
    /// Its state, stamped beside the title: `Misfired`.
    pub tags: Vec<String>,
    /// What tapping the title does.
    pub action: Option<Action>,
    /// Mostly buttons, at its end.
    pub controls: Vec<Widget>,
}

/// A portrait or an icon, from `pictures`. It is a button if it has an action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    /// One that ships, and so has a file.
    pub name: &'static str,
    /// The id of the sheet whose portrait it is, by which the app finds any photo.
    pub whose: String,
    /// A JPEG in base64, shown in its place.
    pub photo: String,
    pub class: String,
    pub spoken: String,
    pub pressed: Option<bool>,
    pub action: Option<Action>,
}

/// An adventure's map, which pans and zooms.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Chart {
    pub label: String,
    /// Left, top, width and height.
    pub bounds: [i32; 4],
    /// Each one's classes and SVG path, in the order they are painted.
    pub layers: Vec<(String, String)>,
    pub keys: Vec<(String, i32, i32)>,
    pub is_hexes: bool,
    /// Where the party is.
    pub here: Option<(i32, i32)>,
    pub takes_taps: bool,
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

    pub fn is_nothing(&self) -> bool {
        matches!(self.piece(), Piece::Nothing)
    }

    /// Whether it is nothing, or only groups of nothing.
    pub fn is_empty(&self) -> bool {
        self.is_nothing()
            || matches!(self.piece(), Piece::Group(_, body) if body.iter().all(Widget::is_empty))
    }

    pub fn piece_mut(&mut self) -> &mut Piece {
        &mut self.0
    }
}
