//! Whom a blow or a spell is for. No marked target is passed over in silence.

use crate::rules::{Context, Kind, Played, Scene, Sheet};

pub fn ids(sheets: &[&Sheet]) -> Vec<String> {
    sheets.iter().map(|sheet| sheet.id.clone()).collect()
}

pub fn borrowed(ids: &[String]) -> Vec<&str> {
    ids.iter().map(String::as_str).collect()
}

/// Asks for one of these sheets by name, and gives its id.
pub fn choose(sheets: &[&Sheet], prompt: &str, ctx: &mut Context) -> Played<String> {
    let place = ctx.choose_from(prompt, sheets.iter().map(|sheet| sheet.name.clone()).collect())?;
    Ok(sheets.get(place).map(|sheet| sheet.id.clone()).unwrap_or_default())
}

/// The sheet that acts or, if nobody is named, each character who is `able`.
pub fn one_or_party<'a>(
    scene: &'a mut Scene,
    who: &str,
    able: &dyn Fn(&Sheet) -> bool,
) -> Vec<&'a mut Sheet> {
    let in_party = |sheet: &Sheet| who.is_empty() && sheet.kind == Kind::Character && able(sheet);
    scene.sheets.iter_mut().filter(|sheet| sheet.id == who || in_party(sheet)).collect()
}

pub fn names(scene: &Scene, ids: &[&str]) -> Played<Vec<String>> {
    ids.iter().map(|id| Ok(scene.sheet(id)?.name.clone())).collect()
}

/// Asks which one of several is meant. `why` is a sentence that says why it must be one.
pub fn one_of<'a>(scene: &Scene, ids: &[&'a str], why: &str, ctx: &mut Context) -> Played<&'a str> {
    let place = ctx.choose_from(&format!("{why} Who is the target?"), names(scene, ids)?)?;
    Ok(ids.get(place).copied().unwrap_or_default())
}

/// Names those who were marked and whom nothing reached.
pub fn say_spared(scene: &Scene, marked: &[&str], reached: &[&str], ctx: &mut Context) -> Played {
    let mut spared = marked.to_vec();
    spared.retain(|id| !reached.contains(id));
    if !spared.is_empty() {
        ctx.say(&format!("Left alone: {}.", names(scene, &spared)?.join(", ")));
    }
    Ok(())
}

/// The marked targets of some blows, and those whom a blow has been for.
pub struct Marked<'a> {
    pub ids: Vec<&'a str>,
    pub struck: Vec<&'a str>,
}

impl<'a> Marked<'a> {
    pub fn new(ids: &'a [String]) -> Self {
        Marked { ids: borrowed(ids), struck: Vec::new() }
    }

    /// The next to be struck, going round those who are `open`. With nobody marked it is an empty
    /// id, for a blow that lands on no sheet.
    pub fn in_turn(&mut self, scene: &Scene, open: &dyn Fn(&Sheet) -> bool) -> Option<&'a str> {
        self.nth(self.struck.len(), scene, open)
    }

    /// Like `in_turn`, but each is struck for as long as they are `open`.
    pub fn first(&mut self, scene: &Scene, open: &dyn Fn(&Sheet) -> bool) -> Option<&'a str> {
        self.nth(0, scene, open)
    }

    fn nth(&mut self, nth: usize, scene: &Scene, open: &dyn Fn(&Sheet) -> bool) -> Option<&'a str> {
        let mut left = self.ids.clone();
        left.retain(|id| scene.sheet(id).is_ok_and(open));
        let next = left.get(nth % left.len().max(1)).copied().or(self.ids.is_empty().then_some(""));
        self.struck.extend(next);
        next
    }

    pub fn say_spared(&self, scene: &Scene, ctx: &mut Context) -> Played {
        say_spared(scene, &self.ids, &self.struck, ctx)
    }
}
