//! The versioned envelope, and the places it goes: storage, backups and links.

pub mod backup;
pub mod bin;
pub mod link;
mod memory;
mod parcel;
mod record;
mod store;
#[cfg(test)]
pub mod tests;

pub use memory::MemoryDisk;
pub use parcel::Parcel;
pub use record::{Body, Campaign, Log, Record, Shelf, Writing, fresh_id};
pub use store::{Change, Disk, Store};
