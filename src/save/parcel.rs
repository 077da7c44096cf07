//! Records on their way between phones, in a link or a file.

use super::{Record, Relay, merge};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parcel {
    /// The sender's name, if they gave one.
    pub from: String,
    /// A backup leaves nothing out. Anything else may lack secrets and the referee's notes.
    pub is_backup: bool,
    /// No two have the same key.
    pub records: Vec<Record>,
    /// The live table that an invitation is to. A link carries it, and a file never does.
    pub relay: Option<Relay>,
    /// Why each of the others could not be read.
    pub faults: Vec<String>,
    /// A backup's deleted records, of which several may have one key.
    pub bin: Vec<Record>,
    /// A backup's settings and half-typed text, by name.
    pub settings: Vec<(String, String)>,
}

impl Parcel {
    /// Reads each text as a record. Of two with one key, the first counts.
    pub(super) fn fill(&mut self, texts: &[&str]) {
        let mut keys: Vec<String> = Vec::new();
        for text in texts {
            match self.read(text) {
                Ok(record) => {
                    let key = record.body.key();
                    if let Err(place) = keys.binary_search(&key) {
                        keys.insert(place, key);
                        self.records.push(record);
                    }
                }
                Err(fault) => self.faults.push(fault),
            }
        }
    }

    /// A backup may have been mended by hand, so there a false history costs only itself.
    fn read(&self, text: &str) -> Result<Record, String> {
        let record = Record::read(text)?.without_pen();
        match merge::check(&record) {
            Ok(()) => Ok(record),
            Err(_) if self.is_backup => Ok(Record::new(record.body, record.changed)),
            Err(why) => Err(why),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        self.records.iter().map(Record::write).collect()
    }
}
