//! Dates, for a backup's name and a session's heading.

pub const DAY: i64 = 86_400;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The year, month and day. Every fourth year is a leap year until 2100.
pub fn date(seconds: i64) -> (i64, usize, i64) {
    let days = (seconds / DAY).max(0);
    let (mut year, mut month, mut day) = (1970 + days / 1461 * 4, 1, days % 1461);
    loop {
        let length = match month {
            2 if year % 4 == 0 => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            return (year, month, day + 1);
        }
        (year, month, day) = (year + month as i64 / 12, month % 12 + 1, day - length);
    }
}

/// `15 January 2027`.
pub fn in_words(seconds: i64) -> String {
    let (year, month, day) = date(seconds);
    format!("{day} {} {year}", MONTHS[month - 1])
}
