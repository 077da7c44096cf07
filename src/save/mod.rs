//! The versioned envelope, and the places it goes: storage, backups and links.

pub mod backup;
pub mod bin;
pub mod link;
mod log;
mod memory;
pub mod merge;
mod parcel;
mod record;
mod relay;
mod store;
#[cfg(test)]
pub mod tests;

pub use log::{Log, LogLine};
pub use memory::MemoryDisk;
pub use parcel::Parcel;
pub use record::{Body, Campaign, Record, Shelf, Writing, fresh_id};
pub use relay::Relay;
pub use store::{Change, Disk, Store, UNDO};

/// None of our types can fail to be written.
pub fn json(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
