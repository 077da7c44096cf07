//! Where a live table meets, and its key. These travel only in an invitation's link.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

const LONGEST_ADDRESS: usize = 300;
const KEY_BYTES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    /// It may hold a name and password.
    pub address: String,
    pub key: String,
    /// Higher for each key that the referee makes, so that an old invitation displaces no newer.
    pub issue: u32,
}

impl Relay {
    /// With a key from the system's own random numbers.
    pub fn new(address: String, issue: u32) -> Result<Relay, String> {
        let mut key = [0; KEY_BYTES];
        getrandom::fill(&mut key)
            .or(Err("This browser gives no random numbers to make a key from."))?;
        Ok(Relay { address, key: URL_SAFE_NO_PAD.encode(key), issue })
    }

    /// A WebSocket's address, from what was typed.
    pub fn address_in(typed: &str) -> Result<String, String> {
        let typed = typed.trim();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("wss", typed));
        let scheme = scheme.to_ascii_lowercase();
        let is_odd = |letter: char| !letter.is_ascii_graphic() || "#\\".contains(letter);
        let why = if !["ws", "wss"].contains(&scheme.as_str()) {
            format!(
                "A browser cannot use {scheme}://. Give the relay's WebSocket address, which starts with wss://."
            )
        } else if rest.is_empty() || rest.contains(is_odd) {
            "Give an address such as wss://relay.example.org/mqtt, with no spaces. In a password, write # as %23.".to_owned()
        } else if rest.len() > LONGEST_ADDRESS {
            "An address holds up to 300 characters.".to_owned()
        } else {
            return Ok(format!("{scheme}://{rest}"));
        };
        Err(why)
    }

    /// Whether it is as `new` would have made it.
    pub(super) fn is_sound(&self) -> bool {
        let is_key = URL_SAFE_NO_PAD.decode(&self.key).is_ok_and(|key| key.len() == KEY_BYTES);
        is_key && Relay::address_in(&self.address).as_ref() == Ok(&self.address)
    }

    /// Its name and port, as a browser would find them, without any password.
    pub fn host(&self) -> &str {
        let rest =
            self.address.split_once("://").map_or("", |(_, rest)| rest.trim_start_matches('/'));
        let authority = rest.split(['/', '?']).next().unwrap_or_default();
        authority.rsplit('@').next().unwrap_or_default()
    }
}
