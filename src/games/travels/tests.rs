use super::{Travels, battle, voyage};
use crate::mechanics::testing::{Playtest, find, flatten};
use crate::rules::text::widgets_text;
use crate::rules::widget::Piece;
use crate::rules::{Action, Entry, Fraction, Kind, Pause, Sheet, Widget};
use std::rc::Rc;

/// A ship with crew 10 and an INT 12 captain, five days from a city.
struct Sea {
    table: Playtest,
    id: String,
}

impl Sea {
    fn new(masts: i64) -> Self {
        let mut table = Playtest::new(Rc::new(Travels::new()));
        table.play(&Action::new("launch").with(masts), "3, 1");
        let mut sea = Sea { id: table.scene.sheets[0].id.clone(), table };
        sea.fill("Captain's INT", "12");
        sea.tap("City", "2, 3, 15");
        sea
    }

    fn fighting(masts: i64) -> Self {
        let mut sea = Sea::new(masts);
        sea.tap("Captain's test", if masts > 1 { "20, 20, 4" } else { "20, 4" });
        sea
    }

    fn ship(&self) -> &Sheet {
        self.table.sheet(&self.id)
    }

    fn page(&self) -> Vec<Widget> {
        self.table.game.sheet(self.ship(), self.table.view()).rest
    }

    fn tap(&mut self, name: &str, script: &str) -> Entry {
        self.table.play(&find(&self.page(), name), script)
    }

    fn fill(&mut self, name: &str, value: &str) {
        self.table.play(&find(&self.page(), name).with(value), "");
    }

    fn shows(&self, label: &str) -> bool {
        let page = self.page();
        flatten(&page)
            .iter()
            .any(|widget| matches!(widget.piece(), Piece::Button(button) if button.label == label))
    }

    fn score(&self, name: &str) -> i64 {
        self.ship().scores.get(name)
    }

    fn days(&self) -> String {
        voyage::total_days(self.ship(), self.table.rules())
    }

    fn text(&self) -> String {
        self.table.text(&self.id)
    }
}

fn fractions(chances: &[(&str, Fraction)]) -> String {
    chances.iter().map(|(_, chance)| chance.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_journey_has_days_and_one_event_and_each_rerolls_alone() {
    let mut table = Playtest::new(Rc::new(Travels::new()));
    let mut tap = |name, script| {
        let action = find(&table.game.tool("journeys", None, table.view()), name);
        table.play(&action, script).verdict
    };
    assert_eq!(tap("Village", "10, 20"), "1 day: Change, Natural disaster");
    assert_eq!(tap("Town", "4, 1, 17"), "4 days: Aggression, Soldiers");
    assert_eq!(tap("City", "2, 3, 15"), "5 days: Discovery, Outlaws");
    assert_eq!(tap("Reroll Theme", "1"), "5 days: Aggression, Outlaws");
    assert_eq!(tap("Reroll Subject", "17"), "5 days: Aggression, Soldiers");
    assert_eq!(tap("Reroll Days", "4"), "7 days: Aggression, Soldiers");
    let village = Action::new("journey").with("Village");
    assert_eq!(
        table.chance(&village, |_, entry| entry.verdict.ends_with("Discovery, Outlaws")),
        "1/200"
    );
}

#[test]
fn every_theme_and_subject_has_three_prompts() {
    let table = Playtest::new(Rc::new(Travels::new()));
    for (name, count) in [("Theme", 10), ("Subject", 20)] {
        let rows = &table.rules().table(name).unwrap().rows;
        assert_eq!(rows.len(), count);
        for row in rows {
            assert_eq!(table.rules().bullets(&row.text).len(), 3, "{}", row.text);
        }
    }
    assert_eq!(table.rules().table("Perils of the sea").unwrap().rows.len(), 6);
}

#[test]
fn the_captains_test_halves_keeps_or_doubles_the_time() {
    for (masts, dice, days) in
        [(1, "11", "5 days"), (1, "12", "10 days"), (1, "1", "3 days"), (2, "20, 11", "5 days")]
    {
        let mut sea = Sea::new(masts);
        assert_eq!(sea.tap("Captain's test", dice).verdict, format!("Landfall in {days}"));
        assert!(!sea.shows("Captain's test"));
    }
}

#[test]
fn half_days_may_be_counted() {
    let mut sea = Sea::new(1);
    sea.table.option("half-days", "on");
    sea.tap("Captain's test", "1");
    assert_eq!(sea.days(), "2½ days");
}

#[test]
fn perils_chain_and_repair_days_are_never_scaled() {
    let mut sea = Sea::new(1);
    assert_eq!(sea.tap("Captain's test", "20, 1").offers[0].label, "Test again");
    assert_eq!(sea.days(), "6 days");
    sea.tap("Test again", "15");
    assert_eq!(sea.days(), "11 days");
}

#[test]
fn a_tempest_costs_a_week_and_the_course_and_overboard_costs_crew() {
    let mut sea = Sea::new(1);
    sea.tap("Captain's test", "20, 5");
    assert!(sea.ship().is("Off course") && sea.text().contains("Major tempest damage"));
    sea.tap("Test again", "20, 3");
    sea.tap("Test again", "1");
    assert_eq!((sea.days().as_str(), sea.score("Crew")), ("10 days", 9));
    sea.tap("Refit", "");
    assert!(!sea.text().contains("Major tempest damage"));
}

#[test]
fn a_shipwreck_ends_the_voyage() {
    let mut sea = Sea::new(1);
    assert_eq!(sea.tap("Captain's test", "20, 6").offers, []);
    assert!(sea.text().contains("Shipwrecked") && !sea.shows("Test again"));
}

#[test]
fn a_wreck_or_a_prize_sails_again_only_once_refitted() {
    let (mut wreck, mut prize) = (Sea::new(1), boarding(true));
    wreck.tap("Captain's test", "20, 6");
    prize.tap("Crew test", "20");
    for mut sea in [wreck, prize] {
        let set_sail = sea.table.by(&sea.id, "set-sail").with("City");
        assert!(!sea.shows("City") && !sea.shows("2 masts"));
        assert!(sea.table.refusal(&set_sail, "").contains("wrecked or taken"));
        sea.tap("Refit", "");
        sea.tap("City", "2, 3, 15");
        assert!(sea.shows("Captain's test"));
    }
}

#[test]
fn no_voyage_starts_in_a_sea_fight_or_without_a_crew() {
    let mut sea = Sea::fighting(1);
    let set_sail = sea.table.by(&sea.id, "set-sail").with("City");
    assert!(!sea.shows("City"));
    assert_eq!(sea.table.refusal(&set_sail, ""), "End the sea fight before starting a new voyage.");
    sea.tap("End the sea fight", "");
    sea.fill("Crew", "0");
    assert_eq!(sea.table.refusal(&set_sail, ""), "She cannot sail without masts and a crew.");
}

#[test]
fn a_voyage_may_be_measured_on_the_referees_map() {
    let mut sea = Sea::new(1);
    let own = find(&sea.page(), "Or days");
    assert!(matches!(sea.table.attempt(&own.clone().with("far"), ""), Err(Pause::Refused(_))));
    sea.table.play(&own.with(12), "1, 1");
    assert_eq!(sea.days(), "12 days");
}

#[test]
fn the_captains_int_follows_their_sheet() {
    let mut sea = Sea::new(1);
    let mut hero = Sheet { name: "Ysolde".into(), ..Sheet::new("any", Kind::Character) };
    hero.scores.set("INT", 8);
    let hero = sea.table.scene.add(hero);
    sea.fill("Captain", "Ysolde");
    sea.table.sheet_mut(&hero).scores.set("INT", 16);
    assert_eq!(sea.tap("Captain's test", "15").verdict, "Landfall in 5 days");
}

#[test]
fn voyage_odds_are_exact_with_and_without_retests() {
    let expected = [
        (1, "1/20 1/2 2/5 1/20", "6/115 12/23 48/115 1/115"),
        (2, "39/400 7/10 1/5 1/400", "234/2395 336/479 96/479 1/2395"),
        (3, "39/400 7/10 1/5 1/400", "234/2395 336/479 96/479 1/2395"),
    ];
    for (masts, once, finally) in expected {
        let sea = Sea::new(masts);
        let odds = |int| voyage::test_odds(sea.ship(), int, sea.table.rules());
        assert_eq!(fractions(&odds(12)), once);
        assert_eq!(fractions(&voyage::final_odds(odds(12))), finally);
        for int in [0, 25] {
            assert_eq!(voyage::final_odds(odds(int)).last(), voyage::final_odds(odds(12)).last());
        }
    }
}

#[test]
fn the_chance_of_shipwreck_matches_the_rule_played_over_and_over() {
    let sea = Sea::new(1);
    let chance = |holds: &dyn Fn(&str) -> bool| {
        let sail = sea.table.by(&sea.id, "sail");
        let chance = sea.table.chance(&sail, |scene, _| holds(scene.sheets[0].fact("Voyage")));
        let (ways, of) = chance.split_once('/').unwrap();
        ways.parse::<f64>().unwrap() / of.parse::<f64>().unwrap()
    };
    let (wreck, again) =
        (chance(&|state| state == "Shipwrecked"), chance(&|state| state.ends_with("again")));
    let total: f64 = (0..20).map(|retests| wreck * again.powi(retests)).sum();
    assert!((total - 1.0 / 115.0).abs() < 1e-9);
}

#[test]
fn pirates_and_reavers_open_a_fight_and_the_voyage_waits() {
    for (peril, name, masts, crew) in [("20, 2", "Pirates", 2, 5), ("20, 4", "Reavers", 3, 6)] {
        let mut sea = Sea::new(1);
        assert_eq!(sea.tap("Captain's test", peril).verdict, name);
        assert_eq!((sea.score("Enemy masts"), sea.score("Enemy crew")), (masts, crew));
        assert!(!sea.shows("Test again"));
        assert_eq!(sea.tap("End the sea fight", "").offers[0].label, "Test again");
        assert!(sea.shows("Test again"));
    }
}

#[test]
fn dice_below_the_crew_buy_masts_boarding_or_escape() {
    let mut sea = Sea::fighting(3);
    assert_eq!(sea.tap("Roll a round", "9, 10, 2").verdict, "2 successes");
    assert!(sea.shows("Board") && !sea.shows("Get away"));
    let flee = sea.table.by(&sea.id, "flee");
    assert_eq!(
        sea.table.attempt(&flee, ""),
        Err(Pause::Refused("That takes 3 successes, and you have 2.".into()))
    );
    sea.tap("Fell a mast", "");
    sea.tap("Fell a mast", "");
    assert_eq!((sea.score("Enemy masts"), sea.shows("Fell a mast")), (1, false));
    sea.tap("Roll a round", "1, 2, 3");
    assert_eq!(sea.tap("Get away", "").verdict, "Left astern");
}

#[test]
fn successes_lapse_unless_banked() {
    for (bank, held) in [("off", 1), ("on", 2)] {
        let mut sea = Sea::fighting(1);
        sea.table.option("bank-successes", bank);
        sea.tap("Roll a round", "5");
        sea.tap("Roll a round", "5");
        assert_eq!(sea.score("Successes"), held);
        assert_eq!(sea.text().contains("never board or get away"), bank == "off");
        sea.tap("Roll a round", "15");
        assert!(sea.shows("Be boarded"));
    }
}

#[test]
fn a_round_without_successes_costs_a_chosen_consequence() {
    for (choice, masts, crew) in
        [("Lose 1 mast", 1, 10), ("Lose 1 crew", 2, 9), ("Be boarded", 2, 10)]
    {
        let mut sea = Sea::fighting(2);
        assert!(sea.text().contains("never get away"));
        sea.tap("Roll a round", "10, 17");
        assert!(!sea.shows("Roll a round"));
        sea.tap(choice, "");
        assert_eq!((sea.score("Masts"), sea.score("Crew")), (masts, crew));
        assert_eq!(sea.shows("Crew test"), choice == "Be boarded");
        sea.tap("End the sea fight", "");
        sea.tap("Test again", if masts == 1 { "5" } else { "5, 6" });
    }
}

#[test]
fn a_dismasted_ship_cannot_roll_and_a_dismasted_enemy_cannot_resist() {
    let mut sea = Sea::fighting(1);
    sea.fill("Masts", "0");
    sea.tap("Roll a round", "");
    assert!(!sea.shows("Lose 1 mast") && sea.text().contains("cannot sail"));
    sea.tap("Lose 1 crew", "");
    sea.fill("Enemy masts", "0");
    assert!(sea.shows("Board") && sea.shows("Get away") && !sea.shows("Fell a mast"));
    let entry = sea.tap("Board", "");
    assert!(entry.verdict == "Boarding the enemy" && entry.lines.is_empty());
}

#[test]
fn round_odds_are_exact() {
    let expected = [
        (1, "10", "11/20 9/20"),
        (2, "10", "121/400 99/200 81/400"),
        (3, "10", "1331/8000 3267/8000 2673/8000 729/8000"),
        (3, "13", "8/125 36/125 54/125 27/125"),
    ];
    for (masts, crew, odds) in expected {
        let mut sea = Sea::new(masts);
        sea.fill("Crew", crew);
        assert_eq!(fractions(&battle::round_odds(sea.ship(), sea.table.rules())), odds);
    }
}

fn boarding(defending: bool) -> Sea {
    let mut sea = Sea::fighting(2);
    sea.tap("Roll a round", if defending { "20, 20" } else { "1, 1" });
    sea.tap(if defending { "Be boarded" } else { "Board" }, "");
    sea
}

#[test]
fn half_the_characters_win_a_boarding_and_each_failure_costs_crew() {
    for (passed, failed, verdict) in [("2", "2", "Enemy captured"), ("1", "2", "Thrown back")] {
        let mut sea = boarding(false);
        sea.table.drafts = vec![("passed".into(), passed.into()), ("failed".into(), failed.into())];
        assert_eq!(sea.tap("Settle it", "").verdict, verdict);
        assert_eq!(sea.score("Crew"), 8);
    }
}

#[test]
fn a_crew_test_has_four_results_on_either_side() {
    let results = [
        ("1", 10, ["Enemy captured", "Enemy captured"]),
        ("9", 9, ["Enemy captured", "Boarders repelled"]),
        ("10", 9, ["Thrown back", "Your ship is taken"]),
        ("20", 8, ["Thrown back", "Your ship is taken"]),
    ];
    for (roll, crew, verdicts) in results {
        for (defending, verdict) in [false, true].into_iter().zip(verdicts) {
            let mut sea = boarding(defending);
            assert_eq!(
                (sea.tap("Crew test", roll).verdict.as_str(), sea.score("Crew")),
                (verdict, crew)
            );
            assert_eq!(sea.shows("Test again"), verdict == "Enemy captured");
        }
    }
    let sea = boarding(false);
    let chances = [(true, 10), (true, 9), (false, 9), (false, 8)].map(|result| {
        let test = sea.table.by(&sea.id, "crew-test");
        sea.table.chance(&test, |scene, entry| {
            (entry.verdict == "Enemy captured", scene.sheets[0].scores.get("Crew")) == result
        })
    });
    assert_eq!(chances, ["1/20", "2/5", "1/2", "1/20"]);
}

#[test]
fn the_picture_and_the_words_follow_the_masts() {
    let mut sea = Sea::new(3);
    let pennants = |sea: &Sea| match flatten(&sea.page())[1].piece() {
        Piece::Picture { shapes, .. } => {
            shapes.iter().filter(|shape| shape.path.contains("m0-104")).count()
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(pennants(&sea), 3);
    sea.fill("Masts", "1");
    assert_eq!(pennants(&sea), 1);
    sea.fill("Masts are called", "blood crystals");
    assert_eq!(pennants(&sea), 0);
    assert!(widgets_text(&sea.page()).contains("Blood crystals 1/3"));
}

#[test]
fn a_peril_acts_by_its_braces_whatever_its_words() {
    let book = include_str!("book.md")
        .replace("Storm: light damage", "Shipwreck: or very nearly")
        .replace("Pirates: a two-master", "Corsairs: a galley");
    let mut sea = Sea::new(1);
    sea.table.game = Rc::new(Travels(crate::rules::Book::new(book.into())));
    sea.tap("Captain's test", "20, 1");
    assert_eq!(sea.score("Days lost"), 1);
    sea.tap("Test again", "20, 2");
    assert_eq!((sea.ship().fact(battle::ENEMY), sea.score("Enemy masts")), ("Corsairs", 2));
}
