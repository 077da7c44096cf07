//! The connection: which table it is to, how it stands, and what has crossed it.

use super::table::{Answer, Slot};
use crate::app::{App, Effect};
use crate::save::{Record, Relay, merge};
use serde::Serialize;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Signal {
    #[default]
    CatchingUp,
    Live,
    /// With the word for what went wrong.
    Offline(String),
}

/// What `assets/live.js` is asked to do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Join {
        address: String,
        key: String,
        phone: String,
    },
    /// A slot, and its text.
    Publish(String, String),
    /// Says whether to clear the relay first.
    Leave(bool),
}

/// It starts afresh at each connection, since the relay may have forgotten anything.
#[derive(Default)]
pub struct Link {
    /// The campaign, its relay, and this phone's name there.
    pub to: Option<(String, Relay, String)>,
    pub signal: Signal,
    /// Each record as the relay has it: the merge of all that has been heard and sent.
    pub relayed: BTreeMap<String, Record>,
    /// The keys of the records in this phone's own messages, which must stay in them.
    pub carried: Vec<String>,
    /// Records that are known to add nothing to the relay's.
    pub examined: BTreeMap<String, Rc<Record>>,
    /// The last text from each phone in each slot.
    pub texts: Vec<(String, Slot, String)>,
    /// What the players' map was last drawn from.
    pub mapped: String,
    /// The answer to the last attack that this phone sent.
    pub awaited: Option<Answer>,
    /// Something that could not be shared, until the page is closed.
    pub trouble: String,
}

impl Link {
    pub fn relayed(&self, key: &str) -> Option<&Record> {
        self.relayed.get(key)
    }

    /// Notes that the relay holds this, and says whether that is news.
    pub fn learn(&mut self, record: &Record) -> bool {
        let key = record.body.key();
        let Some(held) = self.relayed.get_mut(&key) else {
            self.relayed.insert(key, record.clone());
            return true;
        };
        let merged = merge::merge(held, record).unwrap_or_else(|_| record.clone());
        let is_news = merged.history != held.history || merged.body != held.body;
        *held = merged;
        is_news
    }

    /// Notes a phone's latest text in a slot, and gives the one before it.
    pub fn swap(&mut self, phone: &str, slot: Slot, text: &str) -> String {
        let old = self.texts.extract_if(.., |(own, held, _)| own == phone && *held == slot).next();
        self.texts.push((phone.to_owned(), slot, text.to_owned()));
        old.map(|(.., text)| text).unwrap_or_default()
    }
}

/// `assets/live.js` gives the slot, the phone and a text. The text has the version, the sender's
/// name and a body.
pub fn two_lines_and_the_rest(text: &str) -> Option<[&str; 3]> {
    let mut parts = text.splitn(3, '\n');
    Some([parts.next()?, parts.next()?, parts.next()?])
}

impl App {
    /// Whether a message only repeats what its phone last said, as this phone's own do. The screen
    /// then need not be drawn again.
    pub fn has_heard(&self, relayed: &str) -> bool {
        let Some([slot, phone, text]) = two_lines_and_the_rest(relayed) else { return false };
        let is_it = |(own, held, last): &(String, Slot, String)| {
            own == phone && Some(*held) == Slot::read(slot) && last == text
        };
        self.link.texts.iter().any(is_it)
    }

    pub(super) fn order(&mut self, order: Order) {
        self.effects.push(Effect::Relay(order));
    }
}

/// What to check, for each of `assets/live.js`'s words.
pub fn advice(fault: &str, relay: &Relay) -> String {
    let host = relay.host();
    match fault {
        "lost" => "No signal. Play goes on, and this phone will catch up.".to_owned(),
        "address" => format!("{host} is not an address that the browser can open. Check its spelling."),
        "insecure" => "This app is on https, so the relay's address must start with wss://.".to_owned(),
        "unreachable" if relay.address.starts_with("wss:") => format!(
            "{host} does not answer. Check the address, its port and path, and that its certificate is valid for that name."
        ),
        "unreachable" => format!("{host} does not answer. Check the address, its port and path, and that the relay is running."),
        "not-mqtt" => format!("{host} answers, but not as an MQTT broker. Check the port and path."),
        "password" => format!("{host} refuses the name or password. Write them as wss://name:password@{host}."),
        "refused" => format!("{host} does not let this table read and write. Check that it allows hackpack/#."),
        "no-crypto" => "This browser encrypts only on an https address. Open the app from one.".to_owned(),
        _ => "The part of the app that connects is not on this phone yet. Reload it where there is a signal.".to_owned(),
    }
}
