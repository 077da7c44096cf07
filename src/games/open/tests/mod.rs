mod cairn;
mod knave;
mod mausritter;
mod pasted;
pub mod roll_under;
mod twenty_four;
