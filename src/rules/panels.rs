//! The one layout of a sheet. A game fills the panels, and has no say in their order.

use super::Widget;
use super::widget::{stack, styled};

#[derive(Default)]
pub struct Panels {
    /// Why the sheet is not all that it should be.
    pub notice: Widget,
    /// A line of colour, which stands under the name.
    pub motto: Widget,
    /// The track that damage comes off, and then whatever guards it.
    pub vitals: Vec<Widget>,
    /// The buttons that hurt and mend.
    pub care: Vec<Widget>,
    /// What comes and goes with their state. It follows `care`, so that no button moves.
    pub alarms: Vec<Widget>,
    /// A section of what they roll with.
    pub scores: Widget,
    /// A section of what they strike with.
    pub attacks: Widget,
    /// What else is used in the thick of play: saves, spells, actions.
    pub powers: Vec<Widget>,
    /// A section with `kit::cards`.
    pub gear: Widget,
    pub rest: Vec<Widget>,
}

impl Panels {
    /// For what is no person, such as a party's stash or a ship.
    pub fn plain(rest: Vec<Widget>) -> Self {
        Panels { rest, ..Panels::default() }
    }

    pub fn laid_out(self) -> Vec<Widget> {
        let health =
            vec![styled("vitals", self.vitals), styled("care", self.care), stack(self.alarms)];
        let panel = |class, body: Vec<Widget>| {
            let panel = styled(class, body);
            let is_empty = panel.is_empty();
            panel.when(!is_empty)
        };
        let mut page = vec![
            self.notice,
            panel("motto", vec![self.motto]),
            panel("health", health),
            panel("scores", vec![self.scores]),
            panel("attacks", vec![self.attacks]),
        ];
        page.extend(self.powers);
        page.push(self.gear);
        page.extend(self.rest);
        page
    }
}
