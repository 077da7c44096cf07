//! A long page that is turned to shows its top at once, and the rest after that has been painted.

use super::Screen;
use crate::rules::Widget;
use crate::rules::widget::Piece;

/// More widgets than a phone shows without scrolling.
const SCREENFUL: usize = 80;

/// What it costs to draw, apart from the widgets that it groups.
fn weight(widget: &Widget) -> usize {
    match widget.piece() {
        Piece::Nothing => 0,
        Piece::Row(row) => 2 + row.controls.len(),
        Piece::Track { .. } => 3,
        _ => 1,
    }
}

/// Empties whatever comes after a screenful, and counts it all.
fn cut(widgets: &mut [Widget], count: &mut usize) {
    for widget in widgets {
        let is_below = *count >= SCREENFUL;
        *count += weight(widget);
        if let Piece::Section { body, .. } | Piece::Group(_, body) = widget.piece_mut() {
            cut(body, count);
        }
        if is_below {
            *widget = Widget::default();
        }
    }
}

impl Screen {
    /// Cuts a page of more than two screenfuls down to one. A shorter one is not worth drawing twice.
    pub fn cut_to_its_top(&mut self) {
        let (mut top, mut count) = (self.page.body.clone(), 0);
        cut(&mut top, &mut count);
        if count > 2 * SCREENFUL {
            (self.page.body, self.is_cut) = (top, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Page;
    use crate::rules::widget::{stack, text};

    fn lines(count: usize) -> Vec<Widget> {
        (0..count).map(|number| text(&number.to_string())).collect()
    }

    fn top_of(body: Vec<Widget>) -> Screen {
        let mut screen = Screen { page: Page::new("", body), ..Screen::default() };
        screen.cut_to_its_top();
        screen
    }

    #[test]
    fn a_long_page_keeps_its_top_in_place_and_a_short_one_is_left_whole() {
        let short = top_of(lines(160));
        assert!(!short.is_cut && short.page.body == lines(160));

        let long = top_of(vec![stack(lines(200)), text("Foot")]);
        let mut top = lines(79);
        top.resize(200, Widget::default());
        assert!(long.is_cut && long.page.body == [stack(top), Widget::default()]);
    }
}
