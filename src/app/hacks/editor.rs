//! A hack's text, beside its problems and a sample character.

use super::{Hacks, cover, unstamped, updates};
use crate::app::frozen::freeze;
use crate::app::{App, Page, characters};
use crate::engine::Hack;
use crate::rules::pictures::portrait;
use crate::rules::widget::{
    button, field, fold, group, hint, nothing, primary, quiet, row, section, stack, styled, toned,
    wrap,
};
use crate::rules::{
    Action, Context, Dice, Game, Given, Input, Layout, Look, Pause, Rulebook, Scene, Tone, Verb,
    View, Widget, kit,
};
use crate::save::Writing;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

const TAB: &str = "tab";
/// The sample is rolled afresh at each keystroke, on the same dice until this changes.
const SEED: &str = "seed";
/// In lines.
const SHORT: usize = 60;

pub fn page(app: &App, paper: &Writing) -> Page {
    let (id, text) = (paper.id.as_str(), unstamped(&paper.text).0);
    let hack = Hack::new(id, text);
    let typed = Hacks::Type { id: id.to_owned(), text: Given::LATER };
    let typing = field("The hack", text, Input::Page, typed.action());
    let buttons = wrap(vec![
        primary("Roll a character", characters::new(id, "", "")),
        button("Rules", Action::go(&format!("rules/{id}"))),
        quiet("Guide", Action::go("hacks/guide")),
        cover::opener(app),
        button("Delete", Hacks::Delete { id: id.to_owned() }.action()).look(Look::Danger),
    ]);
    let writing = cover::picker(app, id, hack.card().emblem).unwrap_or_else(|| {
        vec![typing.note("# My game"), problems(&hack, text, true), contents(&hack, text), buttons]
    });
    // A laptop shows both sides, and a phone hides the one that is behind.
    let on_sample = !app.draft(TAB).is_empty();
    let side = |behind, body| styled(if behind { "side behind" } else { "side" }, body);
    let sides = vec![side(on_sample, writing), side(!on_sample, vec![live_sample(app, &hack)])];
    let tabs = vec![
        button("Text", Action::draft(TAB).with("")).pressed(!on_sample),
        button("Sample", Action::draft(TAB).with("sample")).pressed(on_sample),
    ];
    let found = match hack.problems().len() {
        0 => "No problems".to_owned(),
        count => kit::count(count as i64, "problem"),
    };
    let page = Page::new(hack.card().title, vec![styled("sides", sides)]);
    let dock = Some(updates::offer(app, &hack)).into_iter().filter(|offer| !offer.is_nothing());
    let page =
        Page { head: styled("tabs narrow-only", tabs), dock: dock.collect(), wide: true, ..page };
    page.of(hack.card())
        .subtitle(&found)
        .menu(quiet("Share", Action::go(&format!("share/hack/{id}"))))
}

/// A hack that is not on this phone yet, to look at before it is added.
pub fn preview(paper: &Writing) -> Vec<Widget> {
    let hack = Hack::new(&paper.id, &paper.text);
    let card = hack.card();
    let credits =
        hack.book().document().section("Credits").map(|credits| credits.paragraphs().join(" "));
    let about = vec![
        row(card.title, card.blurb).emblem(card),
        toned(Tone::Muted, &crate::content::plain(&credits.unwrap_or_default())),
        problems(&hack, &paper.text, false),
    ];
    vec![stack(about), sample(&hack, 0, nothing())]
}

/// In a long text, a way to each part that the app reads.
fn contents(hack: &Hack, text: &str) -> Widget {
    let go = |(title, line): (&str, usize)| quiet(title, Hacks::ShowLine { line }.action());
    let parts = wrap(hack.parts().into_iter().map(go).collect());
    fold("Go to a part", vec![parts]).when(text.lines().count() > SHORT)
}

/// Each problem quotes its line, since the text has no numbers beside it.
fn problems(hack: &Hack, text: &str, is_beside_text: bool) -> Widget {
    let (lines, mut shown): (Vec<&str>, _) = (text.lines().collect(), Vec::new());
    for problem in hack.problems() {
        let line = lines.get(problem.line.wrapping_sub(1)).unwrap_or(&"");
        let told = row(&problem.to_string(), &line.chars().take(80).collect::<String>());
        // What no line is to blame for is missing, and is added at the end.
        let line = if problem.line == 0 { lines.len() + 1 } else { problem.line };
        shown.push(if is_beside_text { told.tap(Hacks::ShowLine { line }.action()) } else { told });
    }
    let any = !shown.is_empty();
    let how = hint("Tap one to go to its line.").when(is_beside_text);
    section("Problems", "", vec![how, styled("problems", shown)]).when(any)
}

/// A sample that follows the text, with a button for another.
pub fn live_sample(app: &App, hack: &Hack) -> Widget {
    let seed: u32 = app.draft(SEED).parse().unwrap_or(0);
    sample(hack, seed, button("Another sample", Action::draft(SEED).with(seed.wrapping_add(1))))
}

fn sample(hack: &Hack, seed: u32, another: Widget) -> Widget {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(seed.into());
    let mut throw = |sides: u32| Some(random.random_range(1..=sides.max(1)));
    let (rules, scene) = (Rulebook::of(hack.book().document()), Scene::default());
    let mut ctx = Context::new(rules, Vec::new(), Dice::Thrown(&mut throw));
    let (name, face, mut body) = match hack.sample("", &scene, &mut ctx).map_err(|pause| *pause) {
        Ok(sheet) => {
            let mut body =
                hack.sheet(&sheet, View { rules, scene: &scene, drafts: &[] }).laid_out();
            freeze(&mut body);
            (sheet.name.clone(), portrait(&sheet), body)
        }
        Err(Pause::Refused(why)) => ("No sample yet".to_owned(), nothing(), vec![hint(&why)]),
        Err(Pause::Ask(_)) => return nothing(),
    };
    body.insert(0, row(&name, "A sample, which is not saved").pictured(face).and(another));
    group(Layout::Card, body)
}
