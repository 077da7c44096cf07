//! The Fight and Explore tabs on a wide screen: the map, the place and the fight side by side.

use super::fight;
use crate::app::stage::Stage;
use crate::app::{App, Page, explore};
use crate::rules::Widget;
use crate::rules::widget::styled;

impl App {
    /// Whether this page has both the fight and the exploring on it.
    pub fn shows_spread(&self) -> bool {
        self.device.wide && ["table", explore::ROUTE].contains(&self.route.as_str())
    }
}

pub fn spread(app: &App, stage: &Stage, voyages: Widget) -> Page {
    let explore::Parts { map, place, clock, light, treasure, about, checks, tables } =
        explore::parts(app, stage);
    let mut page = fight::fight(app, stage);
    let leaves = [
        vec![map, clock, light, treasure, checks, tables],
        vec![voyages, place, about],
        std::mem::take(&mut page.body),
    ];
    let spread = styled("spread", leaves.map(|leaf| styled("leaf", leaf)).into());
    Page { body: vec![spread], wide: true, ..page }
}
