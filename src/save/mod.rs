//! The versioned envelope, and the places it goes: storage, backups and links.

mod record;
mod store;

pub use record::{Body, Campaign, Log, LogLine, Paper, Record, Shelf, VERSION};
pub use store::{Change, Disk, MemoryDisk, Store};
