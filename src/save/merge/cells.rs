//! A record's body as cells, and back.

use super::keys::{self, *};
use super::layer::{Cells, Value};
use crate::rules::{Fact, Item, Score, Scores, Sheet};
use crate::save::{Body, Campaign, Writing, json};

/// The parts besides the open one. Each has a history of its own, so that a link can leave it
/// out without seeming to erase it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A sheet's secret facts. Of a campaign, its members, round, timers, memo and expedition.
    Secrets = 1,
    Notes,
}

/// The open part, and then each [`Part`].
pub type Parts = [Cells; 3];

/// Tells a second use of a name in one list from the first.
const AGAIN: char = '\0';

fn put_text(cells: &mut Cells, field: &str, text: &str) {
    if !text.is_empty() {
        cells.insert(field.to_owned(), Value::Text(text.to_owned()));
    }
}

fn put_order(cells: &mut Cells, list: &str, names: Vec<String>) {
    if names.len() > 1 {
        cells.insert(key(ORDER, list, ""), Value::Order(names));
    }
}

/// Adds a cell under a name that is not in `names` yet.
fn put_named(
    cells: &mut Cells,
    names: &mut Vec<String>,
    at: (char, &str),
    name: &str,
    value: Value,
) {
    let mut name = name.to_owned();
    while cells.contains_key(&key(at.0, at.1, &name)) {
        name.push(AGAIN);
    }
    cells.insert(key(at.0, at.1, &name), value);
    names.push(name);
}

fn put_list(cells: &mut Cells, list: &str, rows: &mut dyn Iterator<Item = (&str, String)>) {
    let mut names = Vec::new();
    for (name, text) in rows {
        put_named(cells, &mut names, (TEXT, list), name, Value::Text(text));
    }
    put_order(cells, list, names);
}

fn put_set(cells: &mut Cells, list: &str, names: &[String]) {
    put_list(cells, list, &mut names.iter().map(|name| (name.as_str(), String::new())));
}

fn put_scores(cells: &mut Cells, list: &str, scores: &Scores) {
    let mut names = Vec::new();
    for Score { name, now, max } in &scores.0 {
        put_named(cells, &mut names, (NUMBER, list), name, Value::Number(*now));
        let (Some(max), Some(name)) = (*max, names.last()) else { continue };
        cells.insert(key(MAX, list, name), Value::Number(max));
        for (sign, holds) in [(BELOW, *now < 0), (ABOVE, *now > max)] {
            if holds {
                cells.insert(key(sign, list, name), Value::Number(1));
            }
        }
    }
    put_order(cells, list, names);
}

/// What has an id, as text: a sheet's items without their marks, or a campaign's timers.
pub fn rows(body: &Body) -> Vec<String> {
    let unmarked = |item: &Item| json(&Item { marks: Scores::default(), ..item.clone() });
    match body {
        Body::Sheet(sheet) => sheet.items.iter().map(unmarked).collect(),
        Body::Campaign(campaign) => campaign.timers.iter().map(json).collect(),
        Body::Log(_) | Body::Writing(_) => Vec::new(),
    }
}

/// `ids` are those of its [`rows`].
pub fn flatten(body: &Body, ids: &[String]) -> Parts {
    let mut parts = Parts::default();
    let [open, secrets, notes] = &mut parts;
    let rows = &mut ids.iter().map(String::as_str).zip(rows(body));
    put_text(open, "id", body.id());
    put_text(open, "name", body.name());
    match body {
        Body::Sheet(sheet) => {
            put_text(open, "game", &sheet.game);
            put_text(open, "is", &json(&sheet.kind));
            put_text(open, "player", &sheet.player);
            put_text(open, "campaign", &sheet.campaign);
            put_text(open, "portrait", &sheet.portrait);
            put_scores(open, SCORES, &sheet.scores);
            put_scores(open, COUNTERS, &sheet.counters);
            put_scores(open, OVERRULED, &sheet.overruled);
            put_set(open, CONDITIONS, &sheet.conditions);
            put_set(open, TIES, &sheet.ties.iter().map(json).collect::<Vec<_>>());
            put_list(open, ITEMS, rows);
            for (item, id) in sheet.items.iter().zip(ids) {
                put_scores(open, &keys::marks_of(id), &item.marks);
            }
            put_facts(open, secrets, &sheet.facts);
            put_text(notes, "notes", &sheet.notes);
        }
        Body::Campaign(campaign) => {
            put_text(open, "game", &campaign.game);
            put_text(open, "referee", &campaign.referee);
            let options = &mut campaign.options.iter().map(|(id, to)| (id.as_str(), to.clone()));
            put_list(open, OPTIONS, options);
            put_set(open, TABLES, &campaign.tables);
            put_set(secrets, MEMBERS, &campaign.members);
            put_list(secrets, TIMERS, rows);
            if campaign.round != 0 {
                put_text(secrets, "round", &campaign.round.to_string());
            }
            if campaign.memo != Sheet::default() {
                put_text(secrets, "memo", &json(&campaign.memo));
            }
            if !campaign.expedition.is_unbegun() {
                put_text(secrets, "expedition", &json(&campaign.expedition));
            }
            put_text(notes, "notes", &campaign.notes);
        }
        Body::Writing(writing) => {
            put_text(open, "game", &writing.game);
            put_text(open, "folder", &writing.folder);
            put_text(open, "text", &writing.text);
        }
        Body::Log(_) => {}
    }
    parts
}

fn put_facts(open: &mut Cells, secrets: &mut Cells, facts: &[Fact]) {
    for (cells, secret) in [(open, false), (&mut *secrets, true)] {
        let own = facts.iter().filter(|fact| fact.secret == secret);
        put_list(cells, FACTS, &mut own.map(|fact| (fact.label.as_str(), fact.text.clone())));
    }
    // Even a secret's label and place stay out of the open part.
    if facts.iter().any(|fact| fact.secret) {
        let places = facts.iter().map(|fact| if fact.secret { 's' } else { 'o' });
        let places = places.collect::<String>().trim_end_matches('o').to_owned();
        secrets.insert(key(ORDER, "places", ""), Value::Order(vec![places]));
    }
}

fn text(cells: &Cells, field: &str) -> String {
    cells.get(field).map(Value::text).unwrap_or_default().to_owned()
}

/// A list's names and values. Those that its order does not name come last.
fn listed<'a>(cells: &'a Cells, sign: char, list: &str) -> Vec<(&'a str, &'a Value)> {
    let start = key(sign, list, "");
    let cells_on = cells.range(start.clone()..);
    let mut rest: Vec<_> =
        cells_on.map_while(|(key, value)| Some((key.strip_prefix(&start)?, value))).collect();
    let mut rows = Vec::new();
    for name in cells.get(&key(ORDER, list, "")).map_or(&[][..], Value::order) {
        rows.extend(rest.binary_search_by(|row| row.0.cmp(name)).ok().map(|at| rest.remove(at)));
    }
    [rows, rest].concat()
}

fn bare(name: &str) -> String {
    name.trim_end_matches(AGAIN).to_owned()
}

fn texts(cells: &Cells, list: &str) -> Vec<(String, String)> {
    let rows = listed(cells, TEXT, list).into_iter();
    rows.map(|(name, value)| (bare(name), value.text().to_owned())).collect()
}

fn set(cells: &Cells, list: &str) -> Vec<String> {
    texts(cells, list).into_iter().map(|(name, _)| name).collect()
}

fn scores(cells: &Cells, list: &str) -> Scores {
    let score = |(name, now): (&str, &Value)| {
        Score::from((bare(name), now.number(), cells.get(&key(MAX, list, name)).map(Value::number)))
    };
    Scores(listed(cells, NUMBER, list).into_iter().map(score).collect())
}

fn facts(open: &Cells, secrets: &Cells) -> Vec<Fact> {
    let fact = |(label, text), secret| Fact { label, text, secret };
    let (told, mut hidden) = (texts(open, FACTS), texts(secrets, FACTS));
    // Revealed on another phone, whose link said nothing of secrets.
    hidden.retain(|secret| !told.contains(secret));
    let mut facts: Vec<Fact> = told.into_iter().map(|row| fact(row, false)).collect();
    let places = secrets.get(&key(ORDER, "places", "")).and_then(|places| places.order().first());
    let mut places = places.map_or("", String::as_str).match_indices('s').map(|(place, _)| place);
    for row in hidden {
        facts.insert(places.next().unwrap_or(usize::MAX).min(facts.len()), fact(row, true));
    }
    facts
}

/// The body that these cells make, of the same kind and id as `like`, and the ids of its rows.
pub fn rebuild(like: &Body, [open, secrets, notes]: &Parts) -> (Body, Vec<String>) {
    let (id, game, name) = (like.id().to_owned(), text(open, "game"), text(open, "name"));
    let (notes, mut ids) = (text(notes, "notes"), Vec::new());
    let body = match like {
        Body::Sheet(_) => {
            let mut items = Vec::new();
            for (id, row) in texts(open, ITEMS) {
                let item = serde_json::from_str(&row).unwrap_or_default();
                items.push(Item { marks: scores(open, &keys::marks_of(&id)), ..item });
                ids.push(id);
            }
            let ties = set(open, TIES);
            Body::Sheet(Sheet {
                id,
                game,
                name,
                kind: serde_json::from_str(&text(open, "is")).unwrap_or_default(),
                player: text(open, "player"),
                campaign: text(open, "campaign"),
                portrait: text(open, "portrait"),
                scores: scores(open, SCORES),
                counters: scores(open, COUNTERS),
                overruled: scores(open, OVERRULED),
                facts: facts(open, secrets),
                items,
                conditions: set(open, CONDITIONS),
                notes,
                ties: ties.iter().filter_map(|tie| serde_json::from_str(tie).ok()).collect(),
            })
        }
        Body::Campaign(_) => {
            let mut timers = Vec::new();
            for (id, row) in texts(secrets, TIMERS) {
                timers.push(serde_json::from_str(&row).unwrap_or_default());
                ids.push(id);
            }
            Body::Campaign(Campaign {
                id,
                game,
                name,
                referee: text(open, "referee"),
                notes,
                options: texts(open, OPTIONS),
                tables: set(open, TABLES),
                members: set(secrets, MEMBERS),
                round: text(secrets, "round").parse().unwrap_or(0),
                timers,
                memo: serde_json::from_str(&text(secrets, "memo")).unwrap_or_default(),
                expedition: serde_json::from_str(&text(secrets, "expedition")).unwrap_or_default(),
            })
        }
        Body::Writing(like) => {
            let (folder, text) = (text(open, "folder"), text(open, "text"));
            Body::Writing(Writing { id, shelf: like.shelf, name, game, folder, text })
        }
        Body::Log(_) => like.clone(),
    };
    (body, ids)
}
