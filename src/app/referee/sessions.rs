//! The log as dated sessions, and a recap of one to paste into a chat.

use crate::app::App;
use crate::app::calendar::in_words;
use crate::app::log::NOTE;
use crate::rules::Topic;
use crate::save::LogLine;

/// A silence of this many seconds ends a session. Midnight does not.
const BREAK: u64 = 6 * 3600;

pub const TOPICS: [(Topic, &str); 5] = [
    (Topic::Places, "Places"),
    (Topic::Foes, "Foes"),
    (Topic::Loot, "Loot"),
    (Topic::Levels, "Levels"),
    (Topic::Deaths, "Deaths"),
];

/// Oldest first.
pub fn sessions(lines: &[LogLine]) -> Vec<&[LogLine]> {
    lines.chunk_by(|one, next| one.time.abs_diff(next.time) < BREAK).collect()
}

pub fn title(app: &App, session: &[LogLine]) -> String {
    match session.first().map_or(0, |first| first.time) {
        0 => "Earlier".to_owned(),
        time => in_words(time.saturating_add(app.device.utc_offset)),
    }
}

/// It is made from what lines tell and from notes, and never from a line's secret.
pub fn recap(app: &App, campaign: &str, session: &[LogLine]) -> String {
    let mut recap = format!("{campaign}, {}", title(app, session));
    for (topic, label) in TOPICS {
        let mut told: Vec<&str> = Vec::new();
        for (_, words) in
            session.iter().flat_map(|line| &line.tells).filter(|(own, _)| *own == topic)
        {
            if topic != Topic::Places || !told.contains(&words.as_str()) {
                told.push(words);
            }
        }
        if !told.is_empty() {
            recap += &format!("\n{label}: {}.", told.join("; "));
        }
    }
    for note in session.iter().filter_map(|line| line.text.strip_prefix(NOTE)) {
        recap += &format!("\n- {note}");
    }
    recap
}
