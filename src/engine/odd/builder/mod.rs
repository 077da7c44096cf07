//! The weapon and armour builders, switched on by `## Weapon builder` and `## Armour builder`.
//!
//! A build is only ever an item line, so whatever is built works on any sheet.

mod page;

use super::gear::{Gear, Key};
use super::words::pieces;
use crate::content::{among, plain};
use crate::rules::{Context, Item, Played, Rulebook, Tool, View, refuse};

const RARITIES: [&str; 5] = ["Common", "Rare", "Exotic", "Legendary", "Unique"];

// Places in `Build::counts` and `Bench::keywords`. The first four are the good keywords.
const RAISE: usize = 0;
const BONUS: usize = 1;
const BLAST: usize = 2;
const PERK: usize = 3;
const LOWER: usize = 4;
const BULKY: usize = 5;
const RARITY: usize = 6;
const QUIRK: usize = 7;

/// What differs between the two builders.
pub struct Bench {
    id: &'static str,
    title: &'static str,
    /// Starts the titles of its sections: `Weapon perks`.
    noun: &'static str,
    /// Each keyword and how often it stacks; 0 where this bench lacks it.
    keywords: [(&'static str, usize); 8],
}

pub const WEAPON: Bench = Bench {
    id: "weapon",
    title: "Weapon builder",
    noun: "Weapon",
    keywords: [
        ("Die increase", 3),
        ("Bonus damage", 3),
        ("Blast", 1),
        ("Perk", 3),
        ("Die decrease", 1),
        ("Bulky", 1),
        ("Rarity increase", 4),
        ("Quirk", 3),
    ],
};

pub const ARMOUR: Bench = Bench {
    id: "armour",
    title: "Armour builder",
    noun: "Armour",
    keywords: [
        ("Armour increase", 3),
        ("", 0),
        ("", 0),
        ("Perk", 3),
        ("Armour decrease", 1),
        ("Bulky", 1),
        ("Rarity increase", 4),
        ("Quirk", 3),
    ],
};

pub fn bench(id: &str) -> Option<&'static Bench> {
    [&WEAPON, &ARMOUR].into_iter().find(|bench| bench.id == id)
}

#[derive(Clone, Default)]
pub struct Build {
    name: String,
    counts: [usize; 8],
    /// The words of its perks, then of its quirks.
    notes: [Vec<String>; 2],
    /// What class C armour is good against.
    against: String,
}

impl Build {
    fn count(&self, keyword: usize) -> usize {
        self.counts.get(keyword).copied().unwrap_or(0)
    }

    fn with(&self, keyword: usize, count: usize) -> Build {
        let mut build = self.clone();
        if let Some(slot) = build.counts.get_mut(keyword) {
            *slot = count;
        }
        build
    }

    /// 0 for class D, up to 4 for class S.
    fn class(&self) -> usize {
        (1 + self.count(RAISE)).saturating_sub(self.count(LOWER)).min(4)
    }

    /// How many good keywords it has, and how many bad.
    pub fn balance(&self) -> (usize, usize) {
        (self.counts.iter().take(LOWER).sum(), self.counts.iter().skip(LOWER).sum())
    }

    pub fn is_legal(&self, rules: Rulebook) -> bool {
        let (good, bad) = self.balance();
        bad == good || (bad > good && !rules.on("exact-balance"))
    }

    /// The counts as one draft.
    fn code(&self) -> String {
        self.counts.iter().map(usize::to_string).collect()
    }
}

impl Bench {
    pub fn tool(&self) -> Tool {
        Tool { id: self.id, title: self.title }
    }

    fn is_weapon(&self) -> bool {
        self.id == WEAPON.id
    }

    fn part(&self, what: &str) -> String {
        format!("{} {what}", self.noun)
    }

    fn key(&self, field: &str) -> String {
        format!("{} {field}", self.id)
    }

    /// The build that an item line describes.
    pub fn read(&self, line: &str, rules: Rulebook) -> Build {
        let item = Item::new(line);
        let gear = Gear::of(&item, rules);
        let mut build = Build { name: item.name().to_owned(), ..Build::default() };
        let (mut rarity, detail) = (0, item.detail());
        for piece in pieces(&detail, ",") {
            let (label, note) = piece.split_once(':').unwrap_or((piece, ""));
            let kind = ["perk", "quirk"].iter().position(|kind| among(label, kind));
            if let Some(notes) = kind.and_then(|kind| build.notes.get_mut(kind)) {
                notes.push(note.trim().to_owned());
            }
            rarity = RARITIES.iter().position(|name| among(piece, name)).unwrap_or(rarity);
        }
        let class = match (gear.dice.first(), gear.wards.first()) {
            (Some(&sides), _) => (sides as usize).saturating_sub(4) / 2,
            (_, Some(ward)) if ward.against.text.is_empty() => ward.value.clamp(1, 3) as usize + 1,
            (_, Some(ward)) => {
                build.against.clone_from(&ward.against.text);
                1
            }
            _ => 0,
        };
        let [perks, quirks] = build.notes.each_ref().map(Vec::len);
        let [blast, bulky, lower] =
            [gear.has(Key::Blast), gear.has(Key::Bulky), class == 0].map(usize::from);
        let bonus = gear.dice.len().saturating_sub(1);
        build.counts = [class.saturating_sub(1), bonus, blast, perks, lower, bulky, rarity, quirks];
        build
    }

    pub fn line(&self, build: &Build) -> String {
        let mut words = vec![match (self.is_weapon(), build.class()) {
            (true, class) => format!("d{}", 4 + 2 * class),
            (_, 0) => "cosmetic".to_owned(),
            (_, 1) if build.against.trim().is_empty() => "Armour 1 against something".to_owned(),
            (_, 1) => format!("Armour 1 against {}", build.against.trim()),
            (_, class) => format!("Armour {}", class - 1),
        }];
        for (keyword, name) in [(BONUS, "Bonus damage"), (BLAST, "Blast"), (BULKY, "Bulky")] {
            match build.count(keyword) {
                0 => {}
                1 => words.push(name.to_owned()),
                times => words.push(format!("{times}x {name}")),
            }
        }
        words.extend(
            RARITIES
                .get(build.count(RARITY))
                .filter(|_| build.count(RARITY) > 0)
                .map(|&name| name.to_owned()),
        );
        for ((keyword, name), notes) in
            [(PERK, "Perk"), (QUIRK, "Quirk")].into_iter().zip(&build.notes)
        {
            for place in 0..build.count(keyword) {
                let note = notes.get(place).map_or("", |note| note.trim());
                words.push(if note.is_empty() {
                    name.to_owned()
                } else {
                    format!("{name}: {note}")
                });
            }
        }
        let name = build.name.replace(['(', ')'], "");
        format!(
            "{} ({})",
            if name.trim().is_empty() { self.noun } else { name.trim() },
            words.join(", ")
        )
    }

    fn drafted(&self, view: View) -> Build {
        let draft = |field: &str| view.draft(&self.key(field)).to_owned();
        let mut build =
            Build { name: draft("Name"), against: draft("Against"), ..Build::default() };
        let code = draft("keywords");
        for ((count, digit), (_, most)) in
            build.counts.iter_mut().zip(code.bytes()).zip(self.keywords)
        {
            *count = usize::from(digit.saturating_sub(b'0')).min(most);
        }
        build.notes = ["Perk", "Quirk"]
            .map(|kind| (1..=3).map(|nth| draft(&format!("{kind} {nth}"))).collect());
        build
    }

    fn open(&self, build: &Build, ctx: &mut Context) {
        for (field, value) in
            [("Name", &build.name), ("Against", &build.against), ("keywords", &build.code())]
        {
            ctx.set_draft(&self.key(field), value);
        }
        for (kind, notes) in ["Perk", "Quirk"].into_iter().zip(&build.notes) {
            for place in 0..3 {
                let note = notes.get(place).map_or("", String::as_str);
                ctx.set_draft(&self.key(&format!("{kind} {}", place + 1)), note);
            }
        }
    }

    /// A perk and a quirk, then up to two more good keywords, each paid for.
    fn roll(&self, ctx: &mut Context) -> Played<Build> {
        let mut build = Build::default().with(PERK, 1).with(QUIRK, 1);
        for _ in 1..ctx.roll("d3", "good keywords")? {
            for side in [[RAISE, BONUS, BLAST].as_slice(), &[BULKY, RARITY]] {
                let has_room = |&&keyword: &&usize| {
                    self.keywords.get(keyword).is_some_and(|(_, most)| build.count(keyword) < *most)
                };
                let open: Vec<usize> = side.iter().filter(has_room).copied().collect();
                let roll = if open.len() > 1 {
                    ctx.roll(&format!("d{}", open.len()), "keyword")?
                } else {
                    1
                };
                let keyword = open.get((roll as usize).wrapping_sub(1)).copied().unwrap_or(RARITY);
                build = build.with(keyword, build.count(keyword) + 1);
            }
        }
        let mut draw = |what: &str| -> Played<String> { Ok(plain(&ctx.table(&self.part(what))?)) };
        build.name = format!("{} {}", draw("epithets")?, draw("kinds")?);
        build.notes = [vec![draw("perks")?], vec![draw("quirks")?]];
        if !self.is_weapon() && build.class() == 1 {
            build.against = draw("conditions")?;
        }
        Ok(build)
    }
}

/// Opens a sample in its builder, or rolls a new item there.
pub fn open(id: &str, sample: Option<&str>, ctx: &mut Context) -> Played {
    let Some(bench) = bench(id) else {
        return refuse("There is no such builder.");
    };
    let build = match sample {
        Some(line) => bench.read(line, ctx.rules),
        None => bench.roll(ctx)?,
    };
    bench.open(&build, ctx);
    ctx.title(bench.title, bench.title);
    // The dice that picked its words would only bury the result.
    ctx.entry.rolls.clear();
    ctx.say(&format!("{}.", bench.line(&build)));
    Ok(())
}
