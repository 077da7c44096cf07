//! The states that items and people can be in, under the names that players see and saves keep.

pub use crate::rules::DEAD;
use crate::rules::Item;

pub const MISFIRED: &str = "Misfired";
pub const UNLOADED: &str = "Unloaded";
pub const STALLED: &str = "Stalled";
pub const STOWED: &str = "Stowed";
pub const UNPOWERED: &str = "Unpowered";
/// A power weapon is on, a poison applied or a powder loaded.
pub const ACTIVE: &str = "Active";
pub const UNHEALED: &str = "Unhealed";

pub const CRITICAL: &str = "Critical Damage";
/// Out of danger from Critical Damage, but too Deprived to get up.
pub const TENDED: &str = "Tended";
pub const KNOCKED_OUT: &str = "Knocked out";
pub const ROUTED: &str = "Routed";
pub const PERILS: &str = "Perils of the Warp";
pub const DEPRIVED: &str = "Deprived";

pub const POWERS: &str = "Powers";
pub const SCARS: &str = "Scars";

pub fn marked(item: &Item, mark: &str) -> bool {
    item.marks.get(mark) != 0
}

pub fn set_mark(item: &mut Item, mark: &str, on: bool) {
    if on {
        item.marks.set(mark, 1);
    } else {
        item.marks.remove(mark);
    }
}
