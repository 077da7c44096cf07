//! The lines of the items that a recipe gives.

use super::{Form, MOST_ITEMS};
use crate::content::reader::split_effects;
use crate::content::{Row, Table, among, capitalised};
use crate::engine::magic::lines_of;
use crate::engine::odd::words::pieces;
use crate::mechanics::formula;
use crate::rules::{Context, Item, Played, Sheet};

/// Rolls evenly among lines, as on a table, so that the result can be picked instead.
fn one_of(name: &str, lines: &[String], ctx: &mut Context) -> Played<String> {
    let rows =
        (1..).zip(lines).map(|(roll, line)| Row { from: roll, to: roll, text: line.clone() });
    let table = Table {
        name: name.to_owned(),
        dice: format!("d{}", lines.len()),
        rows: rows.collect(),
        ..Table::default()
    };
    Ok(ctx.row_of(&table, &[])?.text)
}

/// The lines of a step that is taken whole, or picked at random.
pub(super) fn picked(
    label: &str,
    value: &str,
    form: &Form,
    sheet: &Sheet,
    ctx: &mut Context,
) -> Played<Vec<String>> {
    let count = match form {
        Form::Drawn(count) => {
            ctx.roll(&formula::dice(count, &formula::of(&sheet.scores), ctx.rules)?, label)?
        }
        Form::OneOf => {
            let lines: Vec<String> = pieces(value, ";").into_iter().map(str::to_owned).collect();
            return Ok(vec![one_of(label, &lines, ctx)?]);
        }
        _ => return Ok(vec![value.to_owned()]),
    };
    let mut tables: Vec<Vec<String>> =
        pieces(value, ",").into_iter().map(|name| lines_of(name, ctx.rules)).collect();
    // Nobody needs a skill twice, though they may want a second torch.
    let is_known = |line: &String| {
        let new = Item::new(line);
        sheet.items.iter().any(|own| !own.list.is_empty() && own.name() == new.name())
    };
    tables.iter_mut().for_each(|lines| lines.retain(|line| !is_known(line)));
    let (mut open, mut lines) = (tables.concat(), Vec::new());
    while (lines.len() as i64) < count.min(MOST_ITEMS as i64) && !open.is_empty() {
        // So that a first spell is one that the first slot can cast.
        let is_first = lines.is_empty() && !tables[0].is_empty();
        let line = one_of(label, if is_first { &tables[0] } else { &open }, ctx)?;
        open.retain(|other| *other != line);
        lines.push(line);
    }
    Ok(lines)
}

/// Tidies a table's row into an item. `No shield` is none, `Net. Man-sized.` gains brackets,
/// and `Axe or club (d6)` becomes one of the two.
pub(super) fn item_line(text: &str, ctx: &mut Context) -> Played<Option<String>> {
    let prose = split_effects(text).0;
    let effects = text.strip_prefix(prose).unwrap_or_default();
    let text = prose.trim_end_matches('.');
    let first = text.split([' ', '.']).next().unwrap_or_default();
    if among(first, "no|none|nothing|") {
        return Ok(None);
    }
    let line = match text.split_once(". ") {
        Some((name, rest)) if !name.contains('(') && name.len() > 3 => format!("{name} ({rest})"),
        _ => text.to_owned(),
    } + effects;
    let names = variants(&line);
    let Some((_, rest)) = line.split_once('(').filter(|_| names.len() > 1) else {
        return Ok(Some(line));
    };
    Ok(Some(format!("{} ({rest}", one_of("Which one?", &names, ctx)?)))
}

/// The names in `Dagger, sword or mace (d6)`.
fn variants(line: &str) -> Vec<String> {
    let name = line.split_once('(').map_or("", |(name, _)| name);
    let listed = if name.contains(" or ") { name.replace(" or ", ",") } else { String::new() };
    pieces(&listed, ",").into_iter().map(capitalised).collect()
}
