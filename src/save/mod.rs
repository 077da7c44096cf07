//! The versioned envelope, and the places it goes: storage, backups and links.

pub mod backup;
pub mod link;
mod parcel;
mod record;
mod store;
#[cfg(test)]
pub mod tests;

pub use parcel::Parcel;
pub use record::{Body, Campaign, Log, LogLine, Paper, Record, Shelf, VERSION};
pub use store::{Change, Disk, MemoryDisk, Store};
