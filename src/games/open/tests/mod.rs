mod cairn;
mod knave;
mod mausritter;
mod twenty_four;
