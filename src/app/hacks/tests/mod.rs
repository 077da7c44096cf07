mod frozen;
mod full_game;
mod posts;
mod updates;

use super::guide::GUIDE;
use crate::app::Effect;
use crate::app::testing::Phone;
use crate::engine::{Hack, TEMPLATES};
use crate::mechanics::testing::{Playtest, control, find, flatten};
use crate::rules::Action;
use crate::save::Shelf;
use std::rc::Rc;

const TINY: &str = "# Tiny\n\n## Character\n- STR: 12\n- HP: 3\n- Gear: Pike (d8)\n";

fn writing(text: &str) -> Phone {
    let mut phone = Phone::new(1);
    phone.go("hacks");
    phone.tap("Start from nothing");
    phone.fill("The hack", text);
    phone
}

fn open_file(phone: &mut Phone, text: &str) {
    phone.go("hacks");
    let open = find(&phone.widgets(), "Open a hack’s file");
    phone.app.act(open.with("hack.md").with(text));
}

/// Follows a link to a hosted hack, and answers as the host would.
fn fetch(phone: &mut Phone, name: &str, text: &str) {
    phone.go(&format!("hacks/{name}"));
    let Some(Effect::Fetch { path, then }) = phone.app.effects.pop() else {
        panic!("nothing was fetched")
    };
    assert_eq!(path, format!("hacks/{name}.md"));
    phone.app.act(then.with(text));
}

#[test]
fn the_editor_keeps_each_keystroke_and_shows_a_sample_and_problems() {
    let mut phone = writing(TINY);
    assert!(phone.text().contains("No problems") && phone.text().contains("STR 12"));
    phone.fill("The hack", &TINY.replace("d8", "d8, Bulkey"));
    phone.reload();
    let text = phone.text();
    assert!(
        text.contains("Line 6: “Bulkey”") && text.contains("- Gear: Pike (d8, Bulkey)"),
        "{text}"
    );
    assert!(phone.app.games().iter().any(|game| game.card().title == "Tiny"));
}

#[test]
fn a_hack_past_the_limit_is_refused_and_the_last_text_kept() {
    let mut phone = writing(TINY);
    phone.fill("The hack", &"a".repeat(3_000_000));
    assert!(phone.result().contains("2 MB") && phone.text().contains("STR 12"));
}

#[test]
fn a_template_and_a_copy_each_open_in_the_editor() {
    let mut phone = Phone::new(1);
    for (start, title) in
        [("2d6 bands", "Dead Letter Office"), ("City of the Damned", "City of the Damned, hacked")]
    {
        phone.go("hacks");
        phone.tap(start);
        assert!(phone.text().starts_with(&format!("{title}\nNo problems")), "{}", phone.text());
    }
}

#[test]
fn a_copy_keeps_its_credits_and_says_that_it_is_adapted() {
    for game in crate::games::copyable() {
        let mut phone = Phone::new(1);
        phone.go("hacks");
        phone.tap(game.card().title);
        let copy = phone.app.game(phone.route().strip_prefix("hacks/edit/").unwrap());
        let [original, kept] = [&game, &copy].map(|game| {
            let credits = game.book().document().section("Credits").unwrap();
            [credits.paragraphs(), credits.bullets()].concat().join("\n")
        });
        let title = game.card().title;
        assert_eq!(kept, format!("Adapted from {title}, whose credits follow.\n{original}"));
    }
}

#[test]
fn tapping_a_problem_asks_for_its_line() {
    let mut phone = writing(&TINY.replace("d8", "d8, Bulkey"));
    phone.tap("Line 6");
    assert_eq!(phone.app.effects.last(), Some(&Effect::SelectLine(6)));
}

#[test]
fn a_characters_link_and_its_hacks_file_meet_on_another_phone() {
    let mut author = writing(TINY);
    author.tap("Share");
    author.tap("Save as a file");
    let file = author.sent();
    author.go("hacks");
    author.tap("Roll a character: Tiny");
    author.tap("Share");
    author.tap("Copy link");

    let mut player = Phone::new(2);
    player.go(author.sent().split_once("#/").unwrap().1);
    player.tap("Keep this character");
    let sheet = player.route().to_owned();
    assert!(player.text().contains("Tiny is not on this phone"));
    open_file(&mut player, &file);
    assert!(player.text().contains("STR 12") && player.app.writings(Shelf::Hack).is_empty());
    player.tap("Keep this hack");
    player.go(&sheet);
    assert!(!player.text().contains("not on this phone") && player.text().contains("Pike"));

    open_file(&mut player, &file.replace("12", "13"));
    player.tap("Update mine");
    assert_eq!(player.app.writings(Shelf::Hack).len(), 1);
}

#[test]
fn deleting_a_hack_leaves_its_characters_as_they_were() {
    let mut phone = writing(TEMPLATES[1].1);
    let editor = phone.route().to_owned();
    phone.tap("Roll a character");
    let id = phone.route().strip_prefix("sheet/").unwrap().to_owned();
    let before = phone.app.sheet(&id);
    phone.go(&editor);
    phone.tap("Delete");
    phone.go(&format!("sheet/{id}"));
    phone.tap("Brawn");
    assert!(phone.result().contains("vs 12"));
    assert_eq!(phone.app.sheet(&id), before);
}

#[test]
fn a_hosted_hack_is_the_same_game_on_every_phone() {
    let mut phone = Phone::new(1);
    fetch(&mut phone, "tiny", "");
    assert!(phone.result().contains("“tiny” could not be fetched"));
    fetch(&mut phone, "tiny", TINY);
    phone.tap("Keep this hack");
    phone.tap("Roll a character: Tiny");
    let sheet = phone.route().to_owned();
    phone.app.act(Action::new("hacks.delete").with("hosted-tiny"));
    phone.go(&sheet);
    phone.tap("Get the hack");
    assert_eq!(phone.route(), "hacks/tiny");

    phone.go("hacks/two words");
    assert!(phone.result().contains("letters, digits and hyphens"));
}

#[test]
fn the_guides_examples_make_one_sound_game() {
    let mut examples: Vec<&str> =
        GUIDE.words().split("```").filter_map(|piece| piece.strip_prefix("markdown")).collect();
    assert_eq!(examples.len(), 5);
    // The one with classes is a game of its own, which the engine's tests play.
    examples.remove(2);
    assert!(Hack::new("first", examples[0]).problems().is_empty());
    let hack = Hack::new("all", &examples.concat());
    assert_eq!(hack.problems(), [] as [&crate::content::Problem; 0]);
    let mut table = Playtest::new(Rc::new(hack));
    let id = table.make("Lackey", "2, 5,4,4, 3,3,3, 1, 5, 2,2");
    let text = table.text(&id);
    for part in [
        "Wren",
        "DEX 10",
        "HP 3/3",
        "Pay 2",
        "Defence 15",
        "Stress 0/6",
        "Pike",
        "4 candles",
        "Luck",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(table.play(&table.by(&id, "hack-test").with("Sneak"), "2,3").verdict, "Close");

    let cores =
        GUIDE.words().lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let rolls = ["4", "7", "6,6", "5,5,1,1", "4", "1,4,1,1", "4", "4", "12"];
    let rolled = cores.zip(rolls).map(|(core, dice)| {
        let hack = examples.concat().replacen("2d6 + score on Outcome", core, 1);
        table.game = Rc::new(Hack::new("all", &hack));
        table.sheet_mut(&id).scores.set("STR", 4);
        table.play(&table.by(&id, "hack-test").with("STR"), dice).verdict
    });
    assert_eq!(
        rolled.collect::<Vec<_>>(),
        ["Passed", "Failed", "Close", "Passed", "Miss", "Passed", "Failed", "Failed", "Passed"]
    );
}

#[test]
fn the_guide_is_in_the_app_with_its_examples() {
    let mut phone = Phone::new(1);
    phone.go("hacks");
    phone.tap("Guide");
    assert!(
        phone.text().contains("\nSharing\n")
            && phone.text().contains("## Calling (d6)\n1-4. Ratter")
    );
}

#[test]
fn a_hack_runs_a_campaign_and_a_fight() {
    let mut phone = writing(TEMPLATES[1].1);
    phone.tap("Roll a character");
    phone.tap("Start a watch");
    phone.go("table");
    phone.tap("Add foes");
    phone.tap("The Cat");
    assert!(phone.text().contains("Pluck 20/20"), "{}", phone.text());
}

#[test]
fn every_control_on_a_templates_sheet_does_something_known() {
    for (_, text) in TEMPLATES {
        let mut phone = writing(text);
        phone.tap("Roll a character");
        let sheet = phone.route().to_owned();
        let body = phone.app.screen().page.body;
        for (_, action) in flatten(&body).into_iter().filter_map(control) {
            phone.app.act(action.clone().with(1));
            assert!(!phone.result().contains("Nothing here knows"), "{}", action.verb);
            phone.go(&sheet);
        }
    }
}
