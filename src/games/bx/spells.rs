//! Slots and the spell book. A prepared spell is an item, marked once it is cast.

use super::class;
use super::gear::NOT_FOR_CLASS;
use super::lookup::nth;
use super::verbs::Play;
use crate::content::reader::{Effect, name_key, split_effects};
use crate::mechanics::aim;
use crate::rules::widget::{button, fold, hint, quiet, row, section, stack, text, wrap};
use crate::rules::{
    Action, Context, Edit, Given, Item, Played, Rulebook, Sheet, Verb, View, Widget, kit,
};

const PREPARED: &str = "spells";
const BOOK: &str = "spell book";
pub const CAST: &str = "Cast";
const ARCANE: &str = "Magic-user";
const LISTS: [&str; 2] = ["Cleric", ARCANE];

/// A bullet of the book: `Name: range; duration; words {effects}`, or for another form of a
/// spell, `Name: that spell; words {effects}`.
#[derive(Clone, Copy, Default)]
pub struct Spell<'a> {
    pub name: &'a str,
    level: usize,
    /// The list that it is on.
    magic: &'a str,
    /// The spell that it is a form of, or nothing.
    form_of: &'a str,
    range: &'a str,
    lasts: &'a str,
    /// Its words and its effects.
    line: &'a str,
}

impl Spell<'_> {
    pub fn detail(&self) -> String {
        let parts = [self.range, self.lasts, split_effects(self.line).0];
        crate::rules::text::joined(parts.map(str::to_owned).into(), " · ")
    }

    pub fn effects(&self) -> Vec<Effect> {
        split_effects(self.line).1
    }
}

fn list<'a>(magic: &'a str, rules: Rulebook<'a>) -> Vec<Spell<'a>> {
    let mut spells = Vec::new();
    for (level, section) in (1..).zip(rules.book.children(&format!("{magic} spells"))) {
        for (name, line) in section.fields() {
            let mut parts = line.splitn(3, "; ");
            let [range, lasts, line] = [(); 3].map(|()| parts.next().unwrap_or_default());
            spells.push(Spell { name, level, magic, form_of: "", range, lasts, line });
        }
    }
    spells
}

/// A list's spells, and then their other forms.
fn with_forms<'a>(magic: &'a str, rules: Rulebook<'a>) -> Vec<Spell<'a>> {
    let mut spells = list(magic, rules);
    for (name, line) in rules.fields(&format!("{magic} forms")) {
        let (form_of, line) = line.split_once("; ").unwrap_or_default();
        let usual = spells.iter().find(|spell| spell.name == form_of).copied().unwrap_or_default();
        spells.push(Spell { name, form_of, line, range: "", lasts: "", ..usual });
    }
    spells
}

/// Every spell and form that a sheet might hold, those of its own class first.
pub struct Known<'a> {
    own: &'a str,
    spells: Vec<Spell<'a>>,
    rules: Rulebook<'a>,
}

impl<'a> Known<'a> {
    pub fn to(sheet: &Sheet, rules: Rulebook<'a>) -> Self {
        let (own, mut lists) = (class::field(sheet, "Magic", rules), LISTS);
        if own == ARCANE {
            lists.reverse();
        }
        Known {
            own,
            spells: lists.iter().flat_map(|magic| with_forms(magic, rules)).collect(),
            rules,
        }
    }

    /// The book's spell that an item plays as. One that is not in the book is empty.
    pub fn find(&self, item: &Item) -> Spell<'a> {
        let reading = self.rules.book.vocabulary().item(&item.line, PREPARED, &item.plays_as);
        let listed = self.spells.iter().find(|spell| reading.value.is(spell.name));
        listed.copied().unwrap_or_default()
    }

    /// What casting it does: the effects in its own braces, or else the book's for this class.
    pub fn effects(&self, item: &Item) -> Vec<Effect> {
        let (spell, words) = (self.find(item), self.rules.book.vocabulary());
        // A line taken from the catalogue has the braces of whichever list came first.
        let copied = words.entry(spell.name, Some(PREPARED)).is_some_and(|it| it.line == item.line);
        match split_effects(&item.line).1 {
            own if !own.is_empty() && !copied => own,
            _ if spell.level > 0 => spell.effects(),
            _ => self.rules.read(item).value.effects.clone(),
        }
    }

    pub fn forms(&self, of: &Spell) -> Vec<Spell<'a>> {
        let is_form =
            |form: &&Spell| of.level > 0 && (form.magic, form.form_of) == (of.magic, of.name);
        self.spells.iter().filter(is_form).copied().collect()
    }

    fn is_barred(&self, spell: &Spell) -> bool {
        spell.level > 0 && spell.magic != self.own
    }
}

/// How many castings an item stands for: two, if it is written `Sleep x2`.
fn copies(item: &Item, rules: Rulebook) -> i64 {
    rules.read(item).value.count.unwrap_or(1)
}

pub fn is_spent(item: &Item, rules: Rulebook) -> bool {
    item.marks.get(CAST) >= copies(item, rules)
}

fn slots_name(level: usize) -> String {
    format!("Level {level} spells")
}

fn slots(sheet: &Sheet, level: usize, rules: Rulebook) -> i64 {
    let tabled = nth(rules.cell(class::of(sheet), class::level(sheet), "Spells"), level - 1);
    sheet.derived(&slots_name(level), tabled)
}

/// A caster's slots, for each level that they have or that comes next.
pub fn derived(sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
    let levels = rules.book.children(&format!("{} spells", class::field(sheet, "Magic", rules)));
    let open = |&level: &usize| {
        level == 1 || slots(sheet, level - 1, rules) > 0 || sheet.overruled.has(&slots_name(level))
    };
    let open = (1..=levels.len()).filter(open);
    open.map(|level| (slots_name(level), slots(sheet, level, rules))).collect()
}

fn held(sheet: &Sheet, list: &str, level: usize, rules: Rulebook) -> i64 {
    let known = Known::to(sheet, rules);
    let counts = |item: &&Item| {
        let spell = known.find(item);
        spell.level == level && !known.is_barred(&spell)
    };
    let items = sheet.list(list).into_iter().map(|(_, item)| item);
    items.filter(counts).map(|item| copies(item, rules)).sum()
}

/// `1 of 2`: how many spells of a level stand in one of the sheet's lists, and how many may.
fn filled(sheet: &Sheet, list: &str, level: usize, rules: Rulebook) -> String {
    let by_hand = if sheet.overruled.has(&slots_name(level)) { " (set by hand)" } else { "" };
    format!("{} of {}{by_hand}", held(sheet, list, level, rules), slots(sheet, level, rules))
}

/// Fills every slot, and an arcane caster's book, with different spells at random.
pub fn deal(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let magic = class::field(sheet, "Magic", ctx.rules);
    let (known, mut items) = (Known::to(sheet, ctx.rules), Vec::new());
    for (level, section) in (1..).zip(ctx.rules.book.children(&format!("{magic} spells"))) {
        let mut taken = Vec::new();
        for _ in 0..slots(sheet, level, ctx.rules).min(section.fields().len() as i64) {
            let line = ctx.table_except(&section.title, &taken)?;
            let (words, effects) = split_effects(&line);
            let mut spell = Item::new(words.split(':').next().unwrap_or_default());
            // A campaign's copy of the list may give it other effects than the book does.
            if effects != known.find(&spell).effects() {
                spell.line += line.strip_prefix(words).unwrap_or_default();
            }
            items.extend((magic == ARCANE).then(|| spell.clone().listed(BOOK)));
            items.push(spell.listed(PREPARED));
            taken.push(line);
        }
    }
    sheet.replace_part("Spells", items);
    Ok(())
}

pub fn refresh(sheet: &mut Sheet) {
    sheet.items.iter_mut().for_each(|item| item.marks.remove(CAST));
}

fn casting(caster: &Sheet, place: usize, targets: &[&Sheet], form: &str) -> Action {
    Play::Cast { place, targets: aim::ids(targets), form: form.into() }.by(caster)
}

/// A button for each different spell that is ready, and for each of its other forms.
pub fn castable(caster: &Sheet, targets: &[&Sheet], rules: Rulebook) -> Vec<Widget> {
    let held = caster.list(PREPARED);
    if held.is_empty() {
        return Vec::new();
    }
    let (known, mut seen, mut buttons) = (Known::to(caster, rules), Vec::new(), Vec::new());
    for (place, item) in held {
        let spell = known.find(item);
        if !is_spent(item, rules) && !seen.contains(&item.name()) && !known.is_barred(&spell) {
            seen.push(item.name());
            let cast = |form| casting(caster, place, targets, form);
            buttons.push(button(item.name(), cast("")).note(spell.range));
            for form in known.forms(&spell) {
                buttons.push(button(form.name, cast(form.name)).note(spell.name));
            }
        }
    }
    buttons
}

fn prepared_row(sheet: &Sheet, place: usize, item: &Item, known: &Known) -> Widget {
    let spell = known.find(item);
    let detail = crate::rules::text::joined(vec![spell.detail(), item.detail()], " ");
    let listed = row(item.name(), &detail).tap(Edit::ItemMenu { place }.by(sheet));
    let listed = listed.tag(if known.is_barred(&spell) { NOT_FOR_CLASS } else { "" });
    if is_spent(item, known.rules) {
        return listed.tag(CAST);
    }
    let listed = match item.marks.get(CAST) {
        0 => listed,
        cast => listed.tag(&format!("{cast} cast")),
    };
    let cast = casting(sheet, place, &[], "");
    let form = |form: &Spell| {
        let cast = casting(sheet, place, &[], form.name);
        let cast = button(CAST, cast).spoken(&format!("Cast as {}", form.name));
        row(form.name, &form.detail()).and(cast)
    };
    let forms: Vec<Widget> = known.forms(&spell).iter().map(form).collect();
    let listed = listed.and(button(CAST, cast).spoken(&format!("Cast {}", item.name())));
    if forms.is_empty() {
        return listed;
    }
    stack(vec![listed, fold(&format!("Other forms of {}", spell.name), vec![stack(forms)])])
}

/// The sheet's section.
pub fn prepared(sheet: &Sheet, rules: Rulebook) -> Widget {
    let (ready, caster) = (sheet.list(PREPARED), !class::field(sheet, "Magic", rules).is_empty());
    if ready.is_empty() && !caster {
        return Widget::default();
    }
    let known = Known::to(sheet, rules);
    let levels = (1..=6)
        .filter(|&level| slots(sheet, level, rules) > 0 || held(sheet, PREPARED, level, rules) > 0);
    let slots: Vec<String> = levels
        .map(|level| format!("Level {level}: {}", filled(sheet, PREPARED, level, rules)))
        .collect();
    let rows = ready.into_iter().map(|(place, item)| prepared_row(sheet, place, item, &known));
    let book: Vec<&str> = sheet.list(BOOK).iter().map(|(_, item)| item.name()).collect();
    let body = vec![
        if slots.is_empty() {
            hint("No spells until level 2.").when(caster)
        } else {
            text(&format!("Prepared. {}", slots.join(" · ")))
        },
        stack(rows.collect()),
        row("Spell book", &book.join(", ")).when(!book.is_empty()),
        wrap(vec![
            kit::tool(sheet, "spells", "Choose spells"),
            button("Prepare again", Play::Refresh.by(sheet)),
        ])
        .when(!slots.is_empty()),
    ];
    section("Spells", "Magic", body)
}

/// Adds a spell to one of the sheet's lists, or takes one copy out.
fn controls(sheet: &Sheet, spell: &Spell, arcane: bool, mut listed: Widget) -> Widget {
    let places = |list| -> Vec<usize> {
        let held = sheet
            .list(list)
            .into_iter()
            .filter(|(_, item)| name_key(item.name()) == name_key(spell.name));
        held.map(|(place, _)| place).collect()
    };
    let spoken = |verb| format!("{verb} {}", spell.name);
    let add = |verb, list: &str| {
        let add = Edit::AddItem { list: list.into(), line: Given::now(spell.name) };
        button(verb, add.by(sheet)).spoken(&spoken(verb))
    };
    let drop = |verb, place| quiet(verb, Edit::DropItem { place }.by(sheet)).spoken(&spoken(verb));
    let (prepared, written) = (places(PREPARED), places(BOOK));
    if let Some(&place) = prepared.last() {
        listed = listed.tag(&format!("{} prepared", prepared.len())).and(drop("Drop", place));
    } else if let Some(&place) = written.last() {
        listed = listed.tag("In the book").and(drop("Erase", place));
    }
    listed.and(if arcane && written.is_empty() {
        add("Learn", BOOK)
    } else {
        add("Prepare", PREPARED)
    })
}

/// The page on which a caster picks spells, or anyone reads both lists.
pub fn chooser(sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
    let rules = view.rules;
    let own = sheet.map_or("", |sheet| class::field(sheet, "Magic", rules));
    let caster = sheet.filter(|_| !own.is_empty());
    let mut page = Vec::new();
    for magic in LISTS.into_iter().filter(|&magic| caster.is_none() || magic == own) {
        for spells in list(magic, rules).chunk_by(|one, other| one.level == other.level) {
            let level = spells.first().map_or(1, |spell| spell.level);
            let rows =
                spells.iter().map(|spell| match (caster, row(spell.name, &spell.detail())) {
                    (Some(caster), listed) => controls(caster, spell, magic == ARCANE, listed),
                    (None, listed) => listed,
                });
            let (title, rows) = (format!("{magic} level {level}"), stack(rows.collect()));
            page.push(match caster.filter(|caster| slots(caster, level, rules) > 0) {
                Some(caster) => {
                    let book = format!("{} in the book.", filled(caster, BOOK, level, rules));
                    let ready = format!("{} prepared.", filled(caster, PREPARED, level, rules));
                    let counts = wrap(vec![text(&ready), text(&book).when(magic == ARCANE)]);
                    section(&title, "Magic", vec![counts, rows])
                }
                None => fold(&title, vec![rows]),
            });
        }
    }
    page.extend(
        caster.map(|caster| kit::add_item(caster, PREPARED, "Prepare a spell of your own", "")),
    );
    page
}
