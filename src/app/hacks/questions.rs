//! What was found in a post, the questions that it leaves, and a character made by the answers.

use super::{Hacks, editor};
use crate::app::{App, Page};
use crate::content::shortened;
use crate::engine::Hack;
use crate::engine::post::{
    Answers, Choice, CoreRoll, Harm, Kind, Part, Question, Role, TARGET, WRITTEN_OUTCOME, Written,
};
use crate::rules::widget::{
    button, field, fold, hint, nothing, pairs, primary, row, section, select, stack, styled,
    switch, text, tiles, toned, warning,
};
use crate::rules::{Action, Given, Input, Tone, Verb, Widget, kit};

const FROM_POST: &str = "From the post";
const SCORE_DICE: [(&str, &str); 6] = [
    ("3d6", "3 to 18"),
    ("4d6kh3", "Best 3 of 4"),
    ("2d6", "2 to 12"),
    ("d4 - 2", "−1 to +2"),
    ("d3", "1 to 3 dice"),
    ("6", "All start at 6"),
];
const SCORE_SETS: [&str; 2] = ["STR, DEX, WIL", "STR, DEX, CON, INT, WIS, CHA"];
/// Tables past so many are kept, but not offered for a new character.
const MOST_TABLES: usize = 150;

pub fn page(app: &App, answers: &Answers, change: Widget) -> Page {
    let (form, missing) = (Form(answers), answers.missing());
    let written = answers.write();
    let mends = if missing.is_empty() { &written.problems } else { &missing };
    let sample = match mends.is_empty() {
        true => editor::live_sample(app, &Hack::new("post", &written.markdown)),
        false => stack(mends.iter().map(|mend| warning(mend)).collect()),
    };
    let asked = vec![
        form.found(&written).and(change),
        form.scores(),
        form.roll(),
        form.harm(),
        form.start(&written),
    ];
    let sides =
        vec![styled("side", asked), styled("side", vec![section("A sample", "", vec![sample])])];
    let left = match (mends.len(), missing.is_empty()) {
        (0, _) => String::new(),
        (count, true) => format!("{} to mend", kit::count(count as i64, "answer")),
        (count, false) => format!("{count} still to answer"),
    };
    let dock = vec![primary("Make it a hack", Hacks::WriteFromPost.action()).note(&left)];
    Page { dock, wide: true, ..Page::new("How does it play?", vec![styled("sides asking", sides)]) }
        .subtitle("Check what the post suggests, and fill in the rest.")
}

fn answering(question: &Question, answer: Given) -> Action {
    Hacks::Answer { question: question.key(), answer }.action()
}

fn first_few(names: &[&str], most: usize) -> String {
    let shown: Vec<String> = names.iter().take(most + 1).map(|name| shortened(name, 40)).collect();
    match names.len() > most + 1 {
        true => format!("{} and {} more", shown[..most].join(", "), names.len() - most),
        false => shown.join(", "),
    }
}

struct Form<'a>(&'a Answers<'a>);

impl Form<'_> {
    fn is_suggested(&self, question: &Question, answer: &str) -> bool {
        self.0.post.suggests(question) == Some(answer)
    }

    fn option(&self, question: &Question, answer: &str, meaning: &str) -> Widget {
        let note = match (self.is_suggested(question, answer), meaning) {
            (true, "") => FROM_POST.to_owned(),
            (true, _) => format!("{meaning}\n{FROM_POST}"),
            (false, _) => meaning.to_owned(),
        };
        let option = button(answer, answering(question, Given::now(answer)));
        option.note(&note).pressed(self.0.get(question) == answer)
    }

    fn choices<T: Choice>(&self, question: &Question) -> Vec<Widget> {
        T::ALL.iter().map(|(_, label, meaning)| self.option(question, label, meaning)).collect()
    }

    /// The post's own answer first, unless it is one of the usual.
    fn options(&self, question: &Question, usual: &[(&str, &str)]) -> Vec<Widget> {
        let own = self
            .0
            .post
            .suggests(question)
            .filter(|own| usual.iter().all(|(other, _)| other != own));
        let all = own.map(|own| (own, "")).into_iter().chain(usual.iter().copied());
        all.map(|(answer, meaning)| self.option(question, answer, meaning)).collect()
    }

    fn marked(&self, label: &str, question: &Question) -> String {
        match self.is_suggested(question, self.0.get(question)) {
            true => format!("{label} (from the post)"),
            false => label.to_owned(),
        }
    }

    fn field(&self, label: &str, question: Question, example: &str) -> Widget {
        let (label, typed) = (self.marked(label, &question), answering(&question, Given::LATER));
        field(&label, self.0.get(&question), Input::Line, typed).note(example)
    }

    fn quote(&self, question: Question) -> Widget {
        toned(
            Tone::Muted,
            &match (self.0.post.suggests(&question), self.0.post.evidence(&question)) {
                (None, _) => "Nothing was found about this, so it is yours to choose.".to_owned(),
                (_, "") => String::new(),
                (_, words) => format!("“{}”", shortened(words, 160)),
            },
        )
    }

    fn found(&self, written: &Written) -> Widget {
        let post = self.0.post;
        let named = |kind| {
            let names = post.parts(kind).map(|part| part.name.as_str());
            names.filter(|name| written.as_text.iter().all(|lost| lost != name)).collect::<Vec<_>>()
        };
        let scores = post.suggests(&Question::Scores).map(|scores| scores.split(", ").collect());
        let mut coins = post.coins();
        coins.extend(post.suggests(&Question::Coin).filter(|_| coins.is_empty()));
        let kinds = [
            ("score", scores.unwrap_or_default()),
            ("table", named(Kind::Table)),
            ("kit", named(Kind::Kit)),
            ("foe", named(Kind::Foe)),
            ("ready-made character", named(Kind::Sample)),
            ("price list", named(Kind::Shelf)),
            ("coin", coins),
        ];
        let (mut found, mut absent) = (Vec::new(), Vec::new());
        for (kind, names) in kinds {
            match names.len() {
                0 => absent.push(format!("{kind}s")),
                count => found.push(row(&kit::count(count as i64, kind), &first_few(&names, 5))),
            }
        }
        let shared = post.shared();
        found.push(row("The group starts with", &first_few(&shared, 5)).when(!shared.is_empty()));
        let as_text =
            first_few(&written.as_text.iter().map(String::as_str).collect::<Vec<_>>(), 12);
        found.push(row("Kept only as rule text", &as_text).when(!as_text.is_empty()));
        let reasons = written.reasons.iter().take(30).map(|why| text(why));
        found.push(fold("Why", reasons.collect()).when(!written.reasons.is_empty()));
        let absent = if absent.is_empty() {
            String::new()
        } else {
            format!("Not found: {}. ", absent.join(", "))
        };
        let rest = toned(
            Tone::Muted,
            &format!("{absent}All the rest is kept to read, and plays no part on the sheet."),
        );
        section(
            "What was found",
            "",
            vec![self.field("Title", Question::Title, "My game"), stack(found), rest],
        )
    }

    fn scores(&self) -> Widget {
        let each = self.0.scores().into_iter().take(20).map(|score| {
            let label = format!("Dice for {score}");
            let usual = self.0.dice_for(&score);
            self.field(&label, Question::DiceFor(score), &usual)
        });
        let dealt = self.0.scores().into_iter().take(20);
        let dealt: Vec<String> =
            dealt.map(|score| format!("{score} {}", self.0.dice_for(&score))).collect();
        let is_dealt = self.0.dealt().is_some() && !dealt.is_empty();
        let body = vec![
            self.quote(Question::Scores),
            stack(self.options(&Question::Scores, &SCORE_SETS.map(|set| (set, "")))),
            self.field("Scores", Question::Scores, "Or your own: Brawn, Wits, Nerve"),
            toned(Tone::Strong, "Each starts at"),
            self.quote(Question::ScoreDice),
            tiles(self.options(&Question::ScoreDice, &SCORE_DICE)),
            self.field("Dice for a score", Question::ScoreDice, "Or your own: 2d6 + 3"),
            hint(&format!("The numbers go to the scores in order: {}.", dealt.join(", ")))
                .when(is_dealt),
            fold("Some are rolled differently", vec![pairs(each.collect())]),
        ];
        section("The scores", "", body)
    }

    fn roll(&self) -> Widget {
        let choices = pairs(self.choices::<CoreRoll>(&Question::Roll));
        let details =
            self.0.choice(&Question::Roll).map_or_else(nothing, |roll| self.judging(roll));
        section("How to roll", "", vec![self.quote(Question::Roll), choices, details])
    }

    fn judging(&self, roll: CoreRoll) -> Widget {
        let dice = roll
            .dice()
            .map_or_else(nothing, |usual| self.field("Dice", Question::RollDice(roll), usual));
        if roll == CoreRoll::Under {
            return stack(vec![dice]);
        }
        let (question, post) = (Question::Judge(roll), self.0.post);
        let mut judges = vec![(TARGET, "Pass or fail"), (WRITTEN_OUTCOME, "Three results")];
        judges
            .extend(post.outcomes().take(4).map(|table| (table.name.as_str(), "Its own results")));
        let judge = self.0.get(&question);
        let rows = |table: &Part| {
            table
                .rows
                .iter()
                .map(|row| format!("{}. {}", row.label(), shortened(&row.text, 60)))
                .collect()
        };
        let detail = match post.outcomes().find(|table| table.name == judge) {
            _ if judge == TARGET => {
                let label = if roll == CoreRoll::Pool { "Successes needed" } else { "Target" };
                self.field(label, Question::Target(roll), "")
            }
            table => {
                let rows: Vec<String> = table.map_or_else(|| roll.outcome().into(), rows);
                styled("outcomes", rows.iter().map(|row| text(row)).collect())
            }
        };
        stack(vec![
            dice,
            toned(Tone::Strong, "Judged by"),
            pairs(self.options(&question, &judges)),
            detail,
        ])
    }

    fn harm(&self) -> Widget {
        let start = |label| self.field(label, Question::TrackStart, "d6, or 10 + STR");
        let details = match self.0.choice(&Question::Harm) {
            Some(Harm::Odd) => stack(vec![start("HP starts at")]),
            Some(Harm::Track) => {
                let track = vec![self.field("Called", Question::Track, "HP"), start("Starts at")];
                stack(vec![pairs(track), self.attacks()])
            }
            Some(Harm::Nothing) | None => nothing(),
        };
        let choices = stack(self.choices::<Harm>(&Question::Harm));
        section("How harm works", "", vec![self.quote(Question::Harm), choices, details])
    }

    fn attacks(&self) -> Widget {
        let (on, question) = (self.0.rolls_to_hit(), Question::ToHit);
        let to_hit = switch("Attacks roll to hit", on, answering(&question, Given::LATER));
        let note = match on {
            true if self.is_suggested(&question, "on") => FROM_POST,
            true => "",
            false => "They always hit, and armour comes off the damage.",
        };
        let scores = self.0.scores();
        let scores: Vec<&str> = scores.iter().map(String::as_str).collect();
        let with = answering(&Question::AttackScore, Given::LATER);
        let against = self.field("Against a Defence of", Question::Defence, "10 + Armour");
        let how = vec![
            select("Rolled with", &scores, &self.0.attack_score(), with),
            against.when(self.0.has_defence()),
        ];
        stack(vec![to_hit.note(note), pairs(how).when(on)])
    }

    fn start(&self, written: &Written) -> Widget {
        let roles: Vec<&str> = Role::ALL.iter().map(|(_, label, _)| *label).collect();
        let (mut suggested, mut others) = (Vec::new(), Vec::new());
        let tables = self.0.post.parts(Kind::Table).take(MOST_TABLES);
        for table in tables.filter(|table| !written.as_text.contains(&table.name)) {
            let question = Question::Table(table.name.clone());
            let chosen = answering(&question, Given::LATER);
            let list = if self.0.post.suggests(&question).is_some() {
                &mut suggested
            } else {
                &mut others
            };
            list.push(select(&table.name, &roles, self.0.get(&question), chosen));
        }
        let (any, more) = (!suggested.is_empty(), others.len());
        let money = vec![
            self.field("Money", Question::Money, "3d6"),
            self.field("Counted in", Question::Coin, "Coins"),
        ];
        let body = vec![
            hint("The post suggests rolling on these tables.").when(any),
            pairs(suggested).when(any),
            fold(&format!("Roll on other tables ({more})"), vec![pairs(others)]).when(more > 0),
            self.field("Everyone carries", Question::Gear, "Sword (d6), rope"),
            pairs(money),
            self.field("Slots", Question::Slots, "How many things they can carry"),
            self.field("Other tracks", Question::OtherTracks, "Luck 3, Oxygen 6"),
            self.field("Names to pick from", Question::Names, "Odo, Wren, Mags"),
            self.field("Backgrounds to pick from", Question::Backgrounds, "Ratter, Bravo"),
        ];
        section("A new character", "", body)
    }
}
