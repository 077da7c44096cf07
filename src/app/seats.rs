//! Whether this phone runs each of its campaigns or has joined it, and so where a new character goes.

use super::App;
use super::question::Roller;
use super::stage::LOOSE;
use crate::rules::Played;
use crate::save::{Campaign, Shelf};

/// Starts a setting's name. A campaign from format 1 has none.
const SEAT: &str = "seat:";
const PLAYER: &str = "player";
const REFEREE: &str = "referee";

impl App {
    pub(super) fn is_campaign(&self, id: &str) -> bool {
        !id.is_empty() && id != LOOSE && self.store.record(&Shelf::Campaign.key(id)).is_some()
    }

    fn seat(&self, campaign: &str) -> String {
        self.store.local(&[SEAT, campaign].concat())
    }

    pub(super) fn take_seat(&mut self, campaign: &str, as_player: bool) {
        self.store.set_local(&[SEAT, campaign].concat(), if as_player { PLAYER } else { REFEREE });
    }

    pub(super) fn runs(&self, campaign: &str) -> bool {
        self.seat(campaign) == REFEREE
    }

    pub(super) fn has_joined(&self, campaign: &str) -> bool {
        self.seat(campaign) == PLAYER
    }

    /// The campaigns of this game that this phone has joined, or may have.
    pub(super) fn seats_in(&self, game: &str) -> Vec<Campaign> {
        let records = self.store.records("campaign:");
        let plays = |one: &&Campaign| one.game == game && one.id != LOOSE && !self.runs(&one.id);
        records.iter().filter_map(|record| record.campaign()).filter(plays).cloned().collect()
    }

    /// Gives the id of one of these, or that of no campaign.
    pub(super) fn ask_seat(&mut self, campaigns: &[Campaign]) -> Played<String> {
        let mut options: Vec<&str> = campaigns.iter().map(|one| one.name.as_str()).collect();
        options.push("No campaign");
        let (stage, mut place) = (self.stage("", None), 0);
        self.roll(stage.rules(), Roller::App, &mut |ctx| {
            place = ctx.choose("Roll for which campaign?", &options)?;
            Ok(())
        })?;
        Ok(campaigns.get(place).map_or(LOOSE, |campaign| &campaign.id).to_owned())
    }
}
