//! A builder's page: the keywords, what they make, and its damage.

use super::{Bench, Build, LOWER, PERK, QUIRK, RARITIES, RARITY};
use crate::content::plain;
use crate::engine::odd::Odd;
use crate::engine::odd::strike::{Strike, highest_of};
use crate::mechanics::shop::Shop;
use crate::rules::widget::*;
use crate::rules::widget::{Piece, nothing, prose};
use crate::rules::{Action, Item, Rulebook, Sheet, Verb, View, kit, odds};

const CLASSES: [&str; 5] = ["D", "C", "B", "A", "S"];

impl Bench {
    pub fn page(&self, owner: Option<&Sheet>, view: View) -> Vec<Widget> {
        let build = self.drafted(view);
        let item = Item::new(&self.line(&build));
        let (good, bad) = build.balance();
        let [keys, repeats] = self.keys(&build);
        let verdict = match (build.is_legal(view.rules), good > bad) {
            (true, _)
                if !self.is_weapon() && build.class() == 1 && build.against.trim().is_empty() =>
            {
                warning("Class C needs a condition: say below what it works against.")
            }
            (true, _) if good == bad => toned(Tone::Good, "Balanced."),
            (true, _) => toned(Tone::Good, "Legal, with bad keywords to spare."),
            (_, true) => warning(&format!(
                "Unbalanced: each good keyword needs a bad one, so add {}. You can still keep it.",
                kit::count((good - bad) as i64, "bad keyword")
            )),
            _ => warning(&format!(
                "Unbalanced: this campaign wants them equal, so add {}. You can still keep it.",
                kit::count((bad - good) as i64, "good keyword")
            )),
        };
        let summary = card(vec![
            toned(Tone::Strong, &item.line),
            tiles(vec![
                stat("Class", CLASSES.get(build.class()).unwrap_or(&""))
                    .note(RARITIES.get(build.count(RARITY)).unwrap_or(&"")),
                stat("Good", &good),
                stat("Bad", &bad),
            ]),
            verdict,
        ]);
        let who = owner.map(|owner| owner.id.clone()).unwrap_or_default();
        let give = Shop::Give { line: item.line.clone() }.action().of(&who);
        let taker = owner.map_or("a character", |owner| &owner.name);
        let actions = pairs(vec![
            button("Roll one", Odd::RollBuild { bench: self.id.into() }.action())
                .note("always legal"),
            primary("Give it", give).note(&format!("to {taker}")),
        ]);
        let samples = view.rules.bullets(&self.part("samples")).into_iter().map(|line| {
            let line = plain(line);
            button(Item::new(&line).name(), Odd::Build { bench: self.id.into(), line }.action())
        });
        let classes = view
            .rules
            .bullets(&self.part("classes"))
            .into_iter()
            .map(|class| prose(class.to_owned()));
        vec![
            // The keys come first, so that they stay put while the line below them grows.
            section(
                "Keywords",
                self.title,
                vec![keys, summary, repeats, actions, stack(self.fields(&build, view))],
            ),
            if self.is_weapon() { chart(&item.line, view.rules) } else { nothing() },
            section("Samples", "", vec![wrap(samples.collect())]),
            section("Classes", "", classes.collect()),
        ]
    }

    /// Good keywords down the left and bad down the right, then a key for each that can stack.
    fn keys(&self, build: &Build) -> [Widget; 2] {
        let set = |keyword: usize, count: usize| {
            Action::draft(&self.key("keywords")).with(build.with(keyword, count).code())
        };
        let (mut good, mut bad, mut repeats) = (Vec::new(), Vec::new(), Vec::new());
        for (keyword, &(name, most)) in self.keywords.iter().enumerate() {
            let count = build.count(keyword);
            let (side, sign) = if keyword < LOWER { (&mut good, "+") } else { (&mut bad, "−") };
            let times = if count > 1 { format!(" ×{count}") } else { String::new() };
            let key =
                button(&format!("{sign} {name}{times}"), set(keyword, usize::from(count == 0)));
            side.push(key.pressed(count > 0).when(most > 0));
            if (1..most).contains(&count) {
                repeats.push(button(&format!("{name} ×{}", count + 1), set(keyword, count + 1)));
            }
        }
        let any = !repeats.is_empty();
        [
            pairs(vec![stack(good), stack(bad)]),
            stack(vec![hint("Stack a keyword:"), pairs(repeats)]).when(any),
        ]
    }

    fn fields(&self, build: &Build, view: View) -> Vec<Widget> {
        let typed = |label: &str| {
            field(label, view.draft(&self.key(label)), Input::Line, Action::draft(&self.key(label)))
        };
        let conditional = !self.is_weapon() && build.class() == 1;
        let mut fields =
            vec![typed("Name"), typed("Against").note("Such as: explosions").when(conditional)];
        for (keyword, kind) in [(PERK, "Perk"), (QUIRK, "Quirk")] {
            fields.extend(
                (1..=3)
                    .map(|nth| typed(&format!("{kind} {nth}")).when(nth <= build.count(keyword))),
            );
        }
        fields
    }
}

/// The mean damage that gets through each level of Armour.
fn chart(line: &str, rules: Rulebook) -> Widget {
    let mut wielder = Sheet::default();
    wielder.items.push(Item::new(line));
    let strike = Strike::new(&wielder, 0, Default::default(), rules);
    let kept = odds(rules, &|ctx| ctx.roll(&highest_of(&strike.dice), "")).unwrap_or_default();
    let bar = |armour: i64| {
        let stopped = (armour - strike.gear.pierce).max(0);
        let hits = kept.iter().filter(|(face, _)| *face > 1 || !strike.fails_on_one());
        let mean: f64 = hits
            .map(|(face, chance)| {
                (face + strike.gear.plus - stopped).max(0) as f64 * chance.ways as f64
                    / chance.of as f64
            })
            .sum();
        let tenths = (mean * 10.0 + 0.5) as u32;
        let value = format!("{}.{}", tenths / 10, tenths % 10);
        Bar {
            label: format!("Armour {armour}"),
            share: (tenths * 1000 / 120).min(1000),
            value,
            series: 0,
        }
    };
    section("Average damage", "", vec![Widget::new(Piece::Bars((0..=3).map(bar).collect()))])
}
