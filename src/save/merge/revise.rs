//! Writing what one action changed into the histories of the records that it touched.

use super::ids::{self, handed_on, hands, identity};
use super::keys::{self, COUNTERS, MAX, SCORES};
use super::layer::digest;
use super::state::State;
use super::state_of;
use super::stored::{self, History};
use crate::rules::Sheet;
use crate::save::{Body, Record};

/// A number that an action has changed.
pub enum Counted<'a> {
    Score(&'a str),
    Counter,
    /// One with no maximum.
    Mark(&'a str),
}

/// One record's part in an action.
pub struct Revision {
    /// The copy whose history goes on.
    pub base: Record,
    pub body: Body,
    /// The ids of the body's rows, where they are known already.
    pub ids: Option<Vec<String>>,
}

impl Revision {
    pub fn new(base: &Record, body: Body) -> Self {
        Revision { base: base.clone(), body, ids: None }
    }

    /// A record to be stored as it is.
    pub fn of(record: Record) -> Self {
        Revision { body: record.body.clone(), base: record, ids: None }
    }
}

/// Who is writing.
pub struct Hand<'a> {
    /// For a copy that this phone has not written to yet.
    pub fresh_pen: &'a str,
    pub now: i64,
    /// Whether a change to this number of this sheet is a step, and not a fresh start.
    pub steps: &'a dyn Fn(&Sheet, Counted) -> bool,
}

impl Hand<'_> {
    pub(super) fn pen_for<'a>(&'a self, record: &'a Record) -> &'a str {
        if record.history.pen.is_empty() { self.fresh_pen } else { &record.history.pen }
    }
}

struct Draft<'a> {
    revision: &'a Revision,
    state: State,
    ids: Vec<Option<String>>,
}

impl<'a> Draft<'a> {
    fn new(revision: &'a Revision) -> Self {
        let state = state_of(&revision.base);
        let ids = match &revision.ids {
            // One that the sheet holds keeps its count of hands.
            Some(ids) => {
                let held = |id: &String| {
                    state
                        .ids
                        .iter()
                        .find(|own| *own == id)
                        .or_else(|| state.ids.iter().find(|own| identity(own) == identity(id)))
                };
                ids.iter().map(|id| Some(held(id).unwrap_or(id).clone())).collect()
            }
            None => {
                let places = ids::places(&revision.base.body, &revision.body).into_iter();
                places.map(|place| state.ids.get(place?).cloned()).collect()
            }
        };
        Draft { revision, state, ids }
    }

    /// The id and name of each row that has left it.
    fn gone(&self) -> Vec<(String, &'a str)> {
        let rows = self.state.ids.iter().cloned().zip(ids::names(&self.revision.base.body));
        rows.filter(|(id, _)| !self.ids.iter().flatten().any(|kept| kept == id)).collect()
    }

    /// Whether a score that has no maximum has moved this way.
    fn moved(&self, name: &str, way: i64) -> bool {
        let (Some(before), Body::Sheet(after)) = (self.revision.base.sheet(), &self.revision.body)
        else {
            return false;
        };
        after.scores.find(name).is_some_and(|score| score.max.is_none())
            && (after.scores.get(name) - before.scores.get(name)).signum() == way
    }
}

/// The records, in the same order. One that is unchanged is returned as it was.
pub fn revise(revisions: &[Revision], hand: &Hand) -> Vec<Record> {
    let mut drafts: Vec<Draft> = revisions.iter().map(Draft::new).collect();
    let trades = [follow_items(&mut drafts), follow_coins(&drafts)].concat();
    for (giver, taker) in trades {
        drafts[giver].state.trade_with(revisions[taker].body.id());
        drafts[taker].state.trade_with(revisions[giver].body.id());
    }
    drafts.into_iter().map(|draft| finish(draft, hand)).collect()
}

/// Gives an item that has left one sheet for another its old id, and says who gave to whom.
fn follow_items(drafts: &mut [Draft]) -> Vec<(usize, usize)> {
    let mut gone = Vec::new();
    for (giver, draft) in drafts.iter().enumerate() {
        if draft.revision.base.sheet().is_some() {
            gone.extend(draft.gone().into_iter().map(|(id, name)| (giver, id, name)));
        }
    }
    let mut trades = Vec::new();
    for (taker, draft) in drafts.iter_mut().enumerate() {
        let Draft { revision, state, ids } = draft;
        for (id, name) in ids.iter_mut().zip(ids::names(&revision.body)) {
            let is_it = |(giver, left, called): &(usize, String, &str)| match &id {
                Some(id) => !state.ids.contains(id) && identity(id) == identity(left),
                None => *giver != taker && *called == name && revision.base.sheet().is_some(),
            };
            if let Some((giver, left, _)) = gone.iter().position(is_it).map(|at| gone.remove(at)) {
                let outranks = |id: &String| hands(id) > hands(&left);
                *id = id.take().filter(outranks).or(Some(handed_on(&left)));
                trades.push((giver, taker));
            }
        }
    }
    for (own, draft) in drafts.iter_mut().enumerate() {
        if ids::places_stand(&draft.revision.base.body, &draft.revision.body) {
            // What stands where another row stood, which went nowhere, is that row reworded.
            for (id, old) in draft.ids.iter_mut().zip(&draft.state.ids) {
                if id.is_none() && gone.iter().any(|(giver, id, _)| *giver == own && id == old) {
                    *id = Some(old.clone());
                }
            }
        }
    }
    trades
}

fn follow_coins(drafts: &[Draft]) -> Vec<(usize, usize)> {
    let mut trades = Vec::new();
    for (giver, draft) in drafts.iter().enumerate() {
        let Body::Sheet(sheet) = &draft.revision.body else { continue };
        for coin in sheet.scores.0.iter().filter(|coin| draft.moved(&coin.name, -1)) {
            let takers = (0..drafts.len()).filter(|&taker| drafts[taker].moved(&coin.name, 1));
            trades.extend(takers.map(|taker| (giver, taker)));
        }
    }
    trades
}

fn finish(Draft { revision, mut state, ids }: Draft, hand: &Hand) -> Record {
    let Revision { base, body, .. } = revision;
    let pen = hand.pen_for(base);
    let ids = ids.into_iter().enumerate();
    let ids: Vec<String> = ids
        .map(|(place, id)| {
            id.unwrap_or_else(|| digest(&[hand.fresh_pen, body.id(), &place.to_string()]))
        })
        .collect();
    if base.body == *body && ids == stored::ids(base) {
        return base.clone();
    }
    let maxima = super::cells::flatten(body, &ids);
    let is_step = |key: &str| {
        let (Body::Sheet(sheet), (_, rest)) = (body, keys::split(key)) else { return false };
        let counted = match (keys::mark(key), rest.strip_prefix(SCORES)) {
            (Some(_), _) if maxima[0].contains_key(&keys::key(MAX, rest, "")) => Counted::Counter,
            (Some((_, mark)), _) => Counted::Mark(mark),
            (_, Some(score)) => Counted::Score(score),
            _ if rest.starts_with(COUNTERS) => Counted::Counter,
            _ => return false,
        };
        (hand.steps)(sheet, counted)
    };
    state.write(body, ids, pen, &is_step);
    Record { history: History::save(&state, body, pen), ..Record::new(body.clone(), hand.now) }
}

/// An item that two phones handed different ways, or whose giver has not heard of the gift.
pub struct Double {
    pub line: String,
    /// The names of the sheet that keeps it, and of one that loses it.
    pub keeper: String,
    pub loser: String,
}

/// Leaves each item only on the sheet where it has changed hands most often. Every phone picks
/// the same sheet, and none removes that copy, so the item is never lost.
pub fn single_out(sheets: &[&Record]) -> (Vec<Revision>, Vec<Double>) {
    let held: Vec<Vec<String>> = sheets.iter().map(|sheet| stored::ids(sheet)).collect();
    let mut handed: Vec<(&str, u32, &Body)> = Vec::new();
    for (sheet, ids) in sheets.iter().zip(&held) {
        let ids = ids.iter().filter(|id| hands(id) > 0);
        handed.extend(ids.map(|id| (identity(id), hands(id), &sheet.body)));
    }
    let (mut revisions, mut doubles) = (Vec::new(), Vec::new());
    for (record, ids) in sheets.iter().zip(&held) {
        let Some(sheet) = record.sheet() else { continue };
        let (mut items, mut kept) = (Vec::new(), Vec::new());
        for (item, id) in sheet.items.iter().zip(ids) {
            let copies = handed.iter().filter(|(other, ..)| *other == identity(id));
            match copies.max_by_key(|(_, hands, holder)| (*hands, holder.id())) {
                Some((_, most, keeper)) if (*most, keeper.id()) > (hands(id), &sheet.id) => {
                    let (keeper, loser) = (keeper.name().to_owned(), sheet.name.clone());
                    doubles.push(Double { line: item.name().to_owned(), keeper, loser });
                }
                _ => {
                    items.push(item.clone());
                    kept.push(id.clone());
                }
            }
        }
        if items.len() < sheet.items.len() {
            let body = Body::Sheet(Sheet { items, ..sheet.clone() });
            revisions.push(Revision { ids: Some(kept), ..Revision::new(record, body) });
        }
    }
    (revisions, doubles)
}
