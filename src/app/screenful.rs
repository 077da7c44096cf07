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

fn weight_of_all(widgets: &[Widget]) -> usize {
    let whole = |widget: &Widget| match widget.piece() {
        Piece::Section { body, .. } | Piece::Group(_, body) => weight(widget) + weight_of_all(body),
        _ => weight(widget),
    };
    widgets.iter().map(whole).sum()
}

/// Empties whatever comes after a screenful.
fn cut(widgets: &mut [Widget], kept: &mut usize) {
    for widget in widgets {
        if *kept >= SCREENFUL {
            *widget = Widget::default();
            continue;
        }
        *kept += weight(widget);
        if let Piece::Section { body, .. } | Piece::Group(_, body) = widget.piece_mut() {
            cut(body, kept);
        }
    }
}

impl Screen {
    /// Cuts a page of more than two screenfuls down to one. A shorter one is not worth drawing twice.
    pub fn cut_to_its_top(&mut self) {
        if weight_of_all(&self.page.body) > 2 * SCREENFUL {
            cut(&mut self.page.body, &mut 0);
            self.is_cut = true;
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
