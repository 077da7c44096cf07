//! What must hold of the stored records, whatever has been tapped.

use crate::app::App;
use crate::content::among;
use crate::rules::{Kind, Score, Scores, Sheet};
use crate::save::{Body, Record, bin};

const ANY: i64 = 999_999_999;

/// A game, some of its scores, and the least and most that its rules may make of them. Every
/// other score stays from 0 to its maximum.
const RANGES: [(&str, &str, i64, i64); 12] = [
    ("bx-house-rules", "HP|AC|Attack bonus|HD bonus", -ANY, ANY),
    ("bx-house-rules", "Level", 1, 14),
    ("bx-house-rules", "STR|INT|WIS|DEX|CON|CHA", 3, 18),
    ("dungeon-core", "Reputation|Valor", -ANY, ANY),
    ("dungeon-core", "Rank", 1, ANY),
    ("hyperborea", "Bonus", -ANY, ANY),
    ("black-sword-hack", "Level", 1, 10),
    ("black-sword-hack", "Doom", 0, 8),
    ("roll-under-hack", "Level", 1, 10),
    ("outlaw-merchant", "Warp die", 4, 12),
    ("travellers-tales", "Masts", 0, 3),
    ("travellers-tales", "Captain's INT", -ANY, ANY),
];

fn range(sheet: &Sheet, score: &Score) -> (i64, i64) {
    let listed = RANGES
        .iter()
        .find(|(game, names, ..)| sheet.game.starts_with(game) && among(&score.name, names));
    let (least, most) = listed.map_or((0, ANY), |&(_, _, least, most)| (least, most));
    let max = score.max.unwrap_or(ANY);
    match sheet.kind {
        // A spell lends armour points beyond the maximum.
        _ if score.name == "AP" => (0, ANY),
        // A hack's abilities, and what derives from them, may be modifiers.
        _ if sheet.game.starts_with("template") && score.max.is_none_or(|max| max < 0) => {
            (-ANY, max)
        }
        // A foe's level or rank is whatever its stat line says.
        Kind::Foe => (least.min(0), max),
        _ => (least, most.min(max)),
    }
}

/// The first thing about a sheet that its game does not allow.
fn breach(sheet: &Sheet) -> Option<String> {
    let marks = sheet.items.iter().flat_map(|item| &item.marks.0);
    for score in sheet.scores.0.iter().chain(marks) {
        let (least, most) = range(sheet, score);
        if !(least..=most).contains(&score.now) {
            return Some(format!("{} is {}, not from {least} to {most}", score.name, score.now));
        }
    }
    let bx = sheet.game == "bx-house-rules" && sheet.scores.has("HP");
    let hp = sheet.scores.get("HP");
    let states = [
        (
            sheet.game == "dungeon-core"
                && sheet.scores.has("Stress")
                && sheet.scores.max("Stress") < 1,
            "no stress limit",
        ),
        (bx && hp <= -10 && !sheet.is("Dead"), "alive at -10 HP"),
        (bx && hp > 0 && sheet.is("Dying"), "dying with HP left"),
        (bx && sheet.is("Dead") && sheet.is("Dying"), "both dead and dying"),
        (
            sheet.scores.has("Doom") && ![0, 4, 6, 8].contains(&sheet.scores.get("Doom")),
            "no such Doom die",
        ),
    ];
    states.iter().find(|(holds, _)| *holds).map(|(_, what)| (*what).to_owned())
}

/// A rest or a refit rightly fills a score to whatever maximum it has been given.
fn has_an_unlawful_maximum(sheet: &Sheet) -> bool {
    sheet.scores.0.iter().any(|score| score.max.is_some_and(|max| max > range(sheet, score).1))
}

/// A hand may write anything, but no rule takes a lawful table to an unlawful one.
pub fn check_rule(before: &[Sheet], after: &Sheet) {
    let was = before.iter().find(|sheet| sheet.id == after.id);
    if was.is_none_or(|was| breach(was).is_none() && !has_an_unlawful_maximum(was)) {
        assert_eq!(breach(after), None, "from {was:?} to {after:?}");
    }
}

fn assert_unique(mut names: Vec<&String>, record: &Record) {
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "a name twice in {record:?}");
}

pub fn check_record(app: &App, key: &str, record: &Record) {
    assert_eq!(bin::split(key).1, record.body.key());
    match &record.body {
        Body::Sheet(sheet) => {
            let marks = sheet.items.iter().map(|item| &item.marks);
            for Scores(scores) in marks.chain([&sheet.scores, &sheet.counters]) {
                assert_unique(scores.iter().map(|score| &score.name).collect(), record);
            }
            assert_unique(sheet.facts.iter().map(|fact| &fact.label).collect(), record);
            assert_unique(sheet.conditions.iter().collect(), record);
            if let Some(campaign) =
                app.campaign(&sheet.campaign).filter(|_| !key.starts_with("bin:"))
            {
                assert!(campaign.members.contains(&sheet.id), "{campaign:?} lacks {}", sheet.id);
            }
        }
        Body::Campaign(campaign) => {
            assert_unique(campaign.members.iter().collect(), record);
            assert_unique(campaign.options.iter().map(|(id, _)| id).collect(), record);
            assert!(campaign.round >= 0, "{campaign:?}");
            assert!(campaign.timers.iter().all(|timer| timer.left > 0), "{campaign:?}");
        }
        Body::Log(_) | Body::Writing(_) => {}
    }
}

/// Every member of a campaign is on the phone, if only in the bin.
pub fn check_members(app: &App) {
    for record in app.store.records("campaign:") {
        for id in &record.campaign().unwrap().members {
            let is_theirs = |key: &String| bin::split(key).1 == format!("sheet:{id}");
            assert!(app.store.keys("").iter().any(is_theirs), "no sheet {id} for {record:?}");
        }
    }
}
