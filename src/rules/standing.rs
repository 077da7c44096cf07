//! Whether someone is up, down or dead, and what follows from that in every game.

use super::{Context, Game, Kind, Played, Rulebook, Said, Scene, Sheet, Tone, refuse};

/// The condition that marks a death in every game.
pub const DEAD: &str = "Dead";

/// Each reason is a word or two, fit for a stamp: `Critical Damage`, `Routed`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Up,
    /// Out of the fight on their own feet, having fled or given in.
    Away(&'static str),
    Down(&'static str),
    Dead,
}

impl Standing {
    /// The first of these conditions that the sheet has, gravest first.
    pub fn by_conditions(sheet: &Sheet, down: &[&'static str], away: &[&'static str]) -> Self {
        let held = |names: &[&'static str]| names.iter().copied().find(|name| sheet.is(name));
        if sheet.is(DEAD) {
            return Standing::Dead;
        }
        held(down).map(Standing::Down).or(held(away).map(Standing::Away)).unwrap_or(Standing::Up)
    }

    pub fn is_up(self) -> bool {
        self == Standing::Up
    }

    /// The stamp, which is empty for someone who is up.
    pub fn word(self) -> &'static str {
        match self {
            Standing::Up => "",
            Standing::Away(why) | Standing::Down(why) => why,
            Standing::Dead => DEAD,
        }
    }

    /// The stamp, unless one of the sheet's conditions already shows it.
    pub fn unless_shown(self, sheet: &Sheet) -> &'static str {
        if sheet.is(self.word()) { "" } else { self.word() }
    }

    fn harm(self) -> u8 {
        match self {
            Standing::Up | Standing::Away(_) => 0,
            Standing::Down(_) => 1,
            Standing::Dead => 2,
        }
    }

    fn sentence(self, name: &str) -> String {
        match self {
            Standing::Dead => format!("{name} is dead."),
            _ => format!("{name} is out of the fight ({}).", self.word()),
        }
    }
}

impl Context<'_> {
    /// Asks before going on with those whom the rules would stop. The table may overrule them.
    pub fn overrule(&mut self, stopped: &[(&Sheet, Standing)]) -> Played {
        let why = stopped.iter().map(|(sheet, standing)| standing.sentence(&sheet.name));
        let why = why.collect::<Vec<_>>().join(" ");
        if why.is_empty() { Ok(()) } else { self.go_ahead(&why) }
    }

    /// Says why the rules would stop this, and refuses unless the table overrules them.
    pub fn go_ahead(&mut self, why: &str) -> Played {
        if self.confirm(&format!("{why} Go ahead anyway?"))? {
            return Ok(());
        }
        refuse(&format!("{why} Nothing was done."))
    }
}

/// How each of the game's characters and foes stands, by id.
pub fn muster(game: &dyn Game, scene: &Scene, rules: Rulebook) -> Vec<(String, Standing)> {
    let id = game.card().id;
    let fights =
        |sheet: &&Sheet| matches!(sheet.kind, Kind::Character | Kind::Foe) && sheet.game == id;
    let fighters = scene.sheets.iter().filter(fights);
    fighters.map(|sheet| (sheet.id.clone(), game.standing(sheet, rules))).collect()
}

/// Makes whoever has died or gone down since `before` the result's headline.
pub fn headline(game: &dyn Game, before: &[(String, Standing)], scene: &Scene, ctx: &mut Context) {
    let mut fallen = Vec::new();
    for (id, was) in before {
        let now = scene.sheet(id).map(|sheet| (sheet, game.standing(sheet, ctx.rules)));
        fallen.extend(now.ok().filter(|(_, now)| now.harm() > was.harm()));
    }
    if fallen.is_empty() {
        return;
    }
    let ours = fallen.iter().any(|(sheet, _)| !sheet.is_foe());
    ctx.entry.tone = if ours { Tone::Bad } else { Tone::Good };
    let told = fallen.iter().any(|(_, standing)| standing.word() == ctx.entry.verdict);
    // A bare “Dead” under the attacker's name would seem to be about them.
    if told && matches!(fallen[..], [(sheet, _)] if ctx.entry.title.starts_with(&sheet.name)) {
        return;
    }
    let verdict = std::mem::replace(&mut ctx.entry.verdict, toll(&fallen));
    if !told && !verdict.is_empty() {
        ctx.entry.lines.insert(0, Said { text: verdict + ".", secret: false });
    }
}

/// `Sander is dead, 3 foes are down`: deaths first, and the party's before the foes'.
fn toll(fallen: &[(&Sheet, Standing)]) -> String {
    if let [(sheet, Standing::Down(why))] = fallen
        && *why != "Down"
    {
        return format!("{}: {why}", sheet.name);
    }
    let mut clauses = Vec::new();
    for (harm, state) in [(2, "dead"), (1, "down")] {
        for (foes, side) in [(false, "of the party"), (true, "foes")] {
            let mut these = fallen.to_vec();
            these.retain(|(sheet, now)| now.harm() == harm && sheet.is_foe() == foes);
            match these.as_slice() {
                [] => {}
                [(sheet, _)] => clauses.push(format!("{} is {state}", sheet.name)),
                _ => clauses.push(format!("{} {side} are {state}", these.len())),
            }
        }
    }
    clauses.join(", ")
}
