mod cairn;
mod knave;
mod mausritter;
pub mod roll_under;
mod twenty_four;
