//! What the app needs from a game.

use super::{
    Action, Context, Item, Kind, Panels, Played, Plays, Rulebook, Scene, Sheet, Span, Standing,
    Widget, refuse,
};
use crate::content::Document;
use std::borrow::Cow;
use std::cell::OnceCell;

/// How a game is listed, known without reading its book.
#[derive(Clone, Copy)]
pub struct Card<'a> {
    pub id: &'a str,
    pub title: &'a str,
    /// One line that makes someone want to play it.
    pub blurb: &'a str,
    /// What it calls a character: `mercenary`. Empty if it makes none.
    pub hero: &'a str,
    /// What it calls the party together: `Company`.
    pub group: &'a str,
    /// One of the stylesheet's: blood, brass, rust, plum, moss, sea, violet, slate, ice.
    pub accent: &'a str,
    /// An SVG path, stroked on a 48 by 48 square, or the name of one of the `pictures`.
    pub emblem: &'a str,
}

/// A game's Markdown, read when first needed.
pub struct Book {
    pub text: Cow<'static, str>,
    read: OnceCell<Document>,
}

impl Book {
    pub fn new(text: Cow<'static, str>) -> Self {
        Book { text, read: OnceCell::new() }
    }

    pub fn document(&self) -> &Document {
        self.read.get_or_init(|| Document::read(&self.text))
    }
}

/// What a game may look at while it describes a page.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub rules: Rulebook<'a>,
    pub scene: &'a Scene,
    pub drafts: &'a [(String, String)],
}

impl<'a> View<'a> {
    /// What `Action::draft` last set on this page, or nothing.
    pub fn draft(&self, key: &str) -> &'a str {
        let draft = self.drafts.iter().find(|(name, _)| name == key);
        draft.map_or("", |(_, value)| value)
    }
}

/// A sheet in one row of the roster, the party or a fight.
#[derive(Default)]
pub struct Glance {
    /// Who they are, under the name: `Veteran of Reikland`.
    pub role: String,
    /// Scores to edit in place. The first, such as HP, also shows in a fight.
    pub tracks: Vec<String>,
    /// What else the referee needs: `Armour 1`. A fight shows only its first line.
    pub line: String,
}

/// A step of the generator that can be rolled again alone, picked or typed.
pub struct Part {
    pub label: String,
    pub shown: String,
}

/// A page of a game's own, such as a shop or a builder.
pub struct Tool {
    pub id: &'static str,
    pub title: &'static str,
}

/// What one of a game's actions asks of those who take it.
pub enum Deed {
    /// An attack, a spell or the like, for which they should be up. Both lists hold ids.
    Effort { by: Vec<String>, on: Vec<String> },
    /// A rest of this long, for which they should be alive. If nobody is named, it is the party's.
    Rest(i64, Span),
}

impl Deed {
    /// An effort by the sheet that the action names.
    pub fn alone(action: &Action, on: Vec<String>) -> Self {
        Deed::Effort { by: vec![action.who.clone()], on }
    }
}

/// Who sets some effects off, and with what.
#[derive(Clone, Default)]
pub struct Cast<'a> {
    /// The id of whoever acts. Their scores stand in the amounts.
    pub by: &'a str,
    /// What it is called, in questions and on timers.
    pub name: &'a str,
    /// The ids of those already marked. With none, an aimed effect asks.
    pub targets: Vec<&'a str>,
    /// What has come of it so far, for `on 1:` and the like.
    pub outcomes: Vec<&'a str>,
    /// The place of the actor's item that `spend a use` spends.
    pub item: Option<usize>,
    /// It is a blow with nothing in hand, so no `weapon` is to be looked for.
    pub is_unarmed: bool,
}

pub trait Game {
    fn card(&self) -> Card<'_>;

    fn book(&self) -> &Book;

    /// Whether its book is all that there is to it.
    fn is_markdown(&self) -> bool {
        false
    }

    /// Other ways to make someone than the plain roll: a class, `Lackey`, a sample's name.
    fn ways(&self) -> Vec<String> {
        Vec::new()
    }

    /// Rolls a character in one of `ways`, or plainly for an empty `way`, which asks nothing.
    fn make(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet>;

    /// The sheet that a campaign's party shares. It follows `founder`, if one is given.
    fn make_group(&self, _founder: Option<&Sheet>, ctx: &mut Context) -> Played<Sheet> {
        let name = match ctx.rules.table("Party names") {
            Some(_) => ctx.table("Party names")?,
            None => format!("The {}", self.card().group.to_lowercase()),
        };
        Ok(Sheet { name, ..Sheet::new(self.card().id, Kind::Group) })
    }

    /// The labels of its foes' stat lines. The book's vocabulary has their other spellings.
    fn stat_labels(&self) -> Vec<String> {
        Vec::new()
    }

    /// Makes a foe from its stat line, read by `foes::stat_line`, rolling what it leaves to dice.
    fn make_foe(&self, _line: &str, _at: &mut Context) -> Played<Sheet> {
        refuse("This game has no foes.")
    }

    fn parts(&self, _sheet: &Sheet, _view: View) -> Vec<Part> {
        Vec::new()
    }

    /// Rolls one of `parts` again. The context turns this into picking or typing it.
    fn roll_part(&self, _sheet: &mut Sheet, label: &str, _at: &mut Context) -> Played {
        refuse(&format!("{label} cannot be rolled."))
    }

    /// The abilities of which two may be swapped.
    fn abilities(&self) -> Vec<String> {
        Vec::new()
    }

    /// Scores that can be handed from sheet to sheet.
    fn coins(&self) -> Vec<String> {
        Vec::new()
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance;

    /// Whether someone is up, down or dead. Nothing else in the game decides that.
    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        Standing::by_conditions(sheet, &[], &[])
    }

    /// What an action asks of those who take it, if it is an attack, a spell, a rest or the like.
    fn deed(&self, _action: &Action) -> Option<Deed> {
        None
    }

    /// What an item's line will do. The default knows only the qualities that all games share.
    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        Plays::of(&rules.read(item).value)
    }

    /// The numbers that the rules work out for this sheet, as they stand after `Sheet::derived`.
    fn derived(&self, _sheet: &Sheet, _rules: Rulebook) -> Vec<(String, i64)> {
        Vec::new()
    }

    /// Takes the damage of an effect, through whatever the game puts in its way.
    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        ctx.shift_named(sheet, "HP", -damage);
        Ok(())
    }

    /// Gives back some of a score or, with none named, of the game's own health.
    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        ctx.shift_named(sheet, score.unwrap_or("HP"), amount);
        Ok(())
    }

    /// Gives a character XP for treasure.
    fn award(&self, sheet: &mut Sheet, xp: i64, ctx: &mut Context) -> Played {
        ctx.shift_named(sheet, "XP", xp);
        Ok(())
    }

    /// The saves that a referee may ask of everyone.
    fn saves_to_ask(&self) -> Vec<String> {
        self.abilities()
    }

    /// Rolls the save or test that an effect names, and says whether it was passed.
    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        ctx.confirm(&format!("Does {} pass a {name} save?", sheet.name))
    }

    /// The same, for a test that someone makes against others.
    fn test(
        &self,
        sheet: &mut Sheet,
        name: &str,
        _against: &[Sheet],
        ctx: &mut Context,
    ) -> Played<bool> {
        self.save(sheet, name, ctx)
    }

    /// What a name in an effect's formula stands for, if it is more than one of the sheet's scores.
    fn value(
        &self,
        _name: &str,
        _sheet: &Sheet,
        _item: Option<&Item>,
        _rules: Rulebook,
    ) -> Option<String> {
        None
    }

    /// Plays `{rule Name with}`, which is this game's alone. `cast.targets` holds those it is aimed at.
    fn own_effect(
        &self,
        name: &str,
        _with: &str,
        _cast: &Cast,
        _scene: &mut Scene,
        _at: &mut Context,
    ) -> Played {
        no_such_rule(name)
    }

    /// Whether a score counts up to trouble, as Stress does.
    fn rises(&self, _score: &str) -> bool {
        false
    }

    /// Whether a score is a level or a die's size, and not an amount. If two phones both raise
    /// one, that is the same rise and not two.
    fn is_grade(&self, score: &str) -> bool {
        score == "Level"
    }

    /// Whether an item's mark counts something, so that two phones' changes to it add up.
    fn is_tally(&self, mark: &str) -> bool {
        [super::items::SPENT, super::items::USED].contains(&mark)
    }

    /// A sheet of any kind, for play. The app adds its name, conditions, counters and notes.
    fn sheet(&self, sheet: &Sheet, view: View) -> Panels;

    /// What these can do to those in a fight. Neither list is empty.
    fn clash(&self, _attackers: &[&Sheet], _targets: &[&Sheet], _view: View) -> Vec<Widget> {
        Vec::new()
    }

    /// The referee's own rolls: initiative, morale, reactions, luck.
    fn referee(&self, _view: View) -> Vec<Widget> {
        Vec::new()
    }

    fn tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    /// One of `tools`, with the sheet it was opened from, if any.
    fn tool(&self, _id: &str, _sheet: Option<&Sheet>, _view: View) -> Vec<Widget> {
        Vec::new()
    }

    /// Plays one of the game's own verbs.
    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played;

    /// A round, turn or day ends. `scene.round` is still the one that is ending.
    fn time_passes(&self, _span: Span, _scene: &mut Scene, _at: &mut Context) -> Played {
        Ok(())
    }

    /// The referee ends the fight. Its foes are still in the scene.
    fn fight_ends(&self, _scene: &mut Scene, _at: &mut Context) -> Played {
        Ok(())
    }

    /// Brings what follows from other values back in step, after an edit by hand.
    fn settle(&self, _sheet: &mut Sheet, _rules: Rulebook) {}

    /// Plays out what an edit by hand means, such as a death, a revival or a score past its end.
    fn edited(&self, _before: &Sheet, _sheet: &mut Sheet, _at: &mut Context) -> Played {
        Ok(())
    }

    /// The spaces in which a character is copied from paper, given what has been copied so far.
    fn blank(&self, _sheet: &Sheet, _rules: Rulebook) -> super::Blank {
        super::Blank::default()
    }
}

/// The answer of `Game::own_effect` to a name that it does not know.
pub fn no_such_rule<T>(name: &str) -> Played<T> {
    refuse(&format!("This game has no rule called “{name}”."))
}
