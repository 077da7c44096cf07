//! A live table: the same merge as for links, through a relay, with no tap to hand anything over.
//!
//! Invariant: all that leaves the phone goes through `send`, and nothing waits for the network.

mod attack;
mod hear;
mod link;
mod player;
mod referee;
mod send;
mod table;
#[cfg(test)]
mod tests;

pub use link::{Link, Order};
pub use player::{notices, players_table};
pub use referee::{at_the_fight, mark, setup};
pub use table::Answer;

use super::App;
use super::verbs::Live;
use crate::rules::{Played, Referee, Tone, Verb, refuse};
use crate::save::Relay;
use link::Signal;
use table::{Slot, Table};

/// Settings: the last address that was given, and how many keys this phone has made.
const ADDRESS: &str = "live:address";
const ISSUED: &str = "live:issued";
const LONGEST_HANDOUT: usize = 5000;

pub fn act(app: &mut App, who: &str, verb: Live) -> Played {
    let campaign = match (&verb, &app.link.to) {
        (Live::Connect { .. }, _) | (_, None) => app.store.local("campaign"),
        (_, Some((campaign, ..))) => campaign.clone(),
    };
    if let Live::Connect { address } = &verb {
        return go_live(app, &campaign, address);
    }
    let Some(mut table) = app.live_table(&campaign) else {
        return refuse("This table is not live.");
    };
    match verb {
        Live::Connect { .. } => {}
        Live::NewKey | Live::End => return end(app, &campaign, table, verb == Live::NewKey),
        Live::Leave => {
            app.forget_table(&campaign);
            app.tell(
                Tone::Plain,
                "This phone has left the live table. An invitation will bring it back.",
            );
            return Ok(());
        }
        Live::Attack { label, action } => return attack::send(app, table, label, action.of(who)),
        Live::Apply { label } => return attack::settle(app, &campaign, table, &label, true),
        Live::Dismiss { label } => return attack::settle(app, &campaign, table, &label, false),
        Live::InSecret { on } => table.in_secret = &*on == "on",
        Live::AskSave { name } => {
            table.board.save =
                Some((table.next_number(), name.clone())).filter(|_| !name.is_empty());
            table.board.number = table.next_number();
            table.verdicts.clear();
            app.tell(
                Tone::Plain,
                &if name.is_empty() {
                    "Nobody is asked now.".to_owned()
                } else {
                    format!("Everyone is asked to save: {name}.")
                },
            );
        }
        Live::Show { text } if text.len() > LONGEST_HANDOUT => {
            return refuse("A handout holds up to 5,000 characters.");
        }
        Live::Show { text } => {
            let text = text.trim();
            table.board.handout =
                Some((table.next_number(), text.to_owned())).filter(|_| !text.is_empty());
            table.board.number = table.next_number();
            app.tell(
                Tone::Plain,
                if text.is_empty() {
                    "The handout is put away."
                } else {
                    "The players can see it."
                },
            );
        }
        Live::Save { name } => {
            let asked = table.board.save.as_ref().map_or(0, |(number, _)| *number);
            app.answering =
                Some(Answer::Save { asked, sheet: who.to_owned(), verdict: String::new() });
            app.play(&Referee::Save { name }.action().of(who))?;
            table = app.live_table(&campaign).unwrap_or(table);
            table.saved.push((asked, who.to_owned()));
            table.saved.drain(..table.saved.len().saturating_sub(20));
        }
        Live::Seen => table.read = table.board.number,
        Live::Mine { on } => {
            table.others.retain(|id| id != who);
            table.others.extend((&*on != "on").then(|| who.to_owned()));
        }
    }
    app.keep_table(&campaign, &table);
    Ok(())
}

fn go_live(app: &mut App, campaign: &str, address: &str) -> Played {
    if !app.is_campaign(campaign) {
        return refuse("Start a campaign first, under Table.");
    }
    let address = Relay::address_in(address)?;
    app.store.set_local(ADDRESS, &address);
    app.take_seat(campaign, false);
    let issue = app.store.local(ISSUED).parse::<u32>().unwrap_or(0).saturating_add(1);
    app.store.set_local(ISSUED, &issue.to_string());
    app.connect(campaign, Relay::new(address, issue)?);
    Ok(())
}

fn end(app: &mut App, campaign: &str, table: Table, goes_on: bool) -> Played {
    let (question, yes) = match goes_on {
        true => (
            "Change the key? Every player is cut off until they have the new invitation.",
            "Change it",
        ),
        false => {
            ("End the live table? Everyone keeps their copies, and the relay is cleared.", "End it")
        }
    };
    let unreached = "The relay cannot be reached, so what it holds stays there, still encrypted.";
    let is_live = app.link.signal == Signal::Live;
    if !app.confirm(
        &if is_live {
            question.to_owned()
        } else {
            format!("{} {unreached}", question.split_inclusive('?').next().unwrap_or_default())
        },
        yes,
    )? {
        return Ok(());
    }
    app.publish(&table, Slot::End, if goes_on { "key" } else { "end" });
    app.order(Order::Leave(true));
    app.link = Link::default();
    if goes_on {
        go_live(app, campaign, &table.relay.address)?;
        app.go(&format!("share/campaign/{campaign}"));
        app.tell(Tone::Plain, "The key is changed. Show this to those who are staying.");
    } else {
        app.forget_table(campaign);
        app.tell(Tone::Plain, "The live table has ended.");
    }
    Ok(())
}
