use super::{Hyperborea, gazetteer, generator};
use crate::rules::referee::foe_line;
use crate::rules::testing::{Playtest, find, flatten};
use crate::rules::text::widgets_text;
use crate::rules::{Action, Entry, Item, Pause, Scene, Widget, chance, play};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

/// A table with Ralibar Vooz at it.
fn table() -> (Playtest, String) {
    let mut table = Playtest::new(Rc::new(Hyperborea::new()));
    let ralibar = table.make("Ralibar Vooz", "");
    (table, ralibar)
}

fn listed(table: &mut Playtest, name: &str, script: &str) -> String {
    let line = foe_line(table.rules().book.section(name).unwrap());
    table.foe(&line, script)
}

fn on_sheet(table: &Playtest, id: &str, label: &str) -> Action {
    find(&table.game.sheet(table.sheet(id), table.view()), label)
}

#[track_caller]
fn tap(table: &mut Playtest, id: &str, label: &str, script: &str) -> Entry {
    table.play(&on_sheet(table, id, label), script)
}

#[track_caller]
fn attack(table: &mut Playtest, attacker: &str, target: &str, label: &str, script: &str) -> Entry {
    let clash = table.game.clash(
        &[table.sheet(attacker)],
        &[table.sheet(target)],
        table.view(),
    );
    table.play(&find(&clash, label), script)
}

fn might(table: &Playtest, id: &str) -> i64 {
    table.sheet(id).scores.get("Might")
}

fn refusal(table: &mut Playtest, action: &Action, script: &str) -> String {
    match table.attempt(action, script) {
        Err(Pause::Refused(why)) => why,
        other => panic!("not refused: {other:?}"),
    }
}

fn rows(table: &Playtest, name: &str) -> Vec<String> {
    table
        .rules()
        .table(name)
        .unwrap()
        .rows
        .iter()
        .map(|row| row.text.clone())
        .collect()
}

fn next_round() -> Action {
    Action::new("referee.pass").with(0)
}

#[test]
fn ralibar_vooz_is_ready_to_play() {
    let (table, id) = table();
    let text = table.text(&id);
    for part in [
        "Adventurer",
        "Might 10/10",
        "Bronze broadsword",
        "Bronze hunting dagger",
        "Climbing tools",
        "Silver 2",
        "Experience 0",
        "- Thulan",
        "he/him",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(!text.contains("the limit is"));
    assert_eq!(
        generator::traits(table.sheet(&id)),
        [
            "Master huntsman",
            "Snares, trails and stealth",
            "Tremendous strength"
        ]
    );
}

#[test]
fn no_narrative_can_pass_thirty_words() {
    let (table, _) = table();
    let longest = |name: &str| {
        rows(&table, name)
            .iter()
            .map(|row| row.split_whitespace().count())
            .max()
            .unwrap()
    };
    let origin = rows(&table, "Realms")
        .iter()
        .map(|realm| longest(&format!("Born in {realm}")))
        .max()
        .unwrap();
    let calling = rows(&table, "Class")
        .iter()
        .map(|class| longest(&format!("{class} callings")))
        .max()
        .unwrap();
    let tale = longest("Tale") - 3 + longest("Doom") + longest("Gift") + longest("Knack");
    assert!(
        origin + 1 + calling + tale <= 30,
        "{origin} {calling} {tale}"
    );
}

#[test]
fn an_adventurer_has_three_traits_a_weapon_and_their_homelands_tongue_and_god() {
    let (mut table, _) = table();
    let mut toads = 0;
    for seed in 0..60 {
        let id = table.make_seeded("", seed);
        let sheet = table.sheet(&id);
        let (home, god) = (sheet.fact("Homeland"), sheet.fact("God"));
        assert_eq!(
            (generator::traits(sheet).len(), might(&table, &id)),
            (3, 10)
        );
        assert_eq!(
            sheet.list("Languages")[0].1.line,
            table.rules().field(home, "Language")
        );
        assert!((3..=18).contains(&sheet.scores.get("Silver")));
        let armed = sheet
            .list("")
            .iter()
            .filter(|(_, item)| super::fight::is_weapon(item, table.rules()))
            .count();
        assert_eq!(armed, 1, "{:?}", sheet.items);
        let entry = rows(&table, "Gods")
            .into_iter()
            .find(|row| row.starts_with(god));
        match home {
            "Commoriom" | "Mhu Thulan" => assert!(entry.unwrap().contains(home)),
            "Thulask" | "Eiglophian Mountains" if god == "Tsathoggua" => toads += 1,
            _ => assert!(entry.is_some(), "{god}"),
        }
    }
    assert!(toads > 0);
}

#[test]
fn a_new_homeland_changes_the_tongue_and_only_the_origin() {
    let (mut table, id) = table();
    table.sheet_mut(&id).set_fact("Homeland", "Thulask");
    table
        .sheet_mut(&id)
        .set_fact("Narrative", "Outlawed from grey Thulask, and *glad* of it.");
    table.play(&table.by(&id, "edit.reroll").with("Homeland"), "4, 2");
    assert_eq!(
        table.sheet(&id).fact("Narrative"),
        "Cradled in the polar snows, and *glad* of it."
    );
    assert!(table.text(&id).contains("- Polarion") && !table.text(&id).contains("Thulan"));
    assert_eq!(generator::traits(table.sheet(&id)), ["Glad"]);
    table
        .sheet_mut(&id)
        .set_fact("Narrative", &"word ".repeat(31));
    assert!(table.text(&id).contains("has 31 words"));
}

#[test]
fn tasks_need_seven_nine_or_eleven_helped_by_a_trait_and_effort() {
    let (mut table, id) = table();
    let odds = |table: &Playtest, task| {
        table.chance(&on_sheet(table, &id, task), |_, entry| {
            entry.verdict == "Success"
        })
    };
    assert_eq!(
        ["Easy 7+", "Hard 9+", "Dire 11+"].map(|task| odds(&table, task)),
        ["7/12", "5/18", "1/12"]
    );
    table.drafts = vec![
        ("trait".into(), "Master huntsman".into()),
        ("effort".into(), "2".into()),
    ];
    let entry = tap(&mut table, &id, "Hard", "3, 3");
    assert_eq!(
        entry.working(false),
        "Might 10 to 8. 2d6 6, Master huntsman +1, effort +2 = 9 against 9."
    );
    assert_eq!(
        (entry.verdict.as_str(), entry.drafts),
        ("Success", vec![("effort".into(), "0".into())])
    );
    for (option, value) in [("hard", "12"), ("trait-bonus", "2"), ("effort-bonus", "3")] {
        table.option(option, value);
    }
    assert_eq!(odds(&table, "Hard 12+"), "11/12");
    table.sheet_mut(&id).scores.set("Might", 1);
    let task = on_sheet(&table, &id, "Easy");
    assert!(refusal(&mut table, &task, "").contains("has 1 Might, and cannot spend 2"));
}

#[test]
fn a_hit_deals_one_or_two_and_one_more_with_both_hands() {
    let (mut table, id) = table();
    table
        .sheet_mut(&id)
        .items
        .extend(["Tree trunk (Two handed)", "Wooden bowl"].map(Item::new));
    let sloth = listed(&mut table, "Great sloth", "");
    for (weapon, dice, verdict) in [
        ("Bronze broadsword", "4, 4", "Miss"),
        ("Bronze broadsword", "4, 5", "1 damage"),
        ("Unarmed", "6, 6", "2 damage"),
        ("Tree trunk", "6, 5", "2 damage"),
        ("Tree trunk", "6, 6", "3 damage"),
    ] {
        assert_eq!(
            attack(&mut table, &id, &sloth, weapon, dice).verdict,
            verdict
        );
    }
    assert_eq!(might(&table, &sloth), 7);
    assert!(!super::fight::is_weapon(
        &Item::new("Wooden bowl"),
        table.rules()
    ));
    assert_eq!(
        tap(&mut table, &id, "Attack with Bronze hunting", "5, 5").verdict,
        "1 damage"
    );
}

#[test]
fn a_monsters_bonus_adds_to_its_attack_unless_the_campaign_says_otherwise() {
    for (option, dice, verdict) in [
        ("attack", "3, 4", "1 damage"),
        ("damage", "3, 4", "Miss"),
        ("damage", "5, 4", "3 damage"),
        ("both", "5, 5", "4 damage"),
    ] {
        let (mut table, id) = table();
        table.option("monster-bonus", option);
        let tiger = listed(&mut table, "Sabre-toothed tiger", "");
        assert_eq!(
            attack(&mut table, &tiger, &id, "Attack", dice).verdict,
            verdict
        );
    }
    let (mut table, id) = table();
    let mastodon = listed(&mut table, "Mastodon", "");
    assert_eq!(
        attack(&mut table, &mastodon, &id, "Attack", "3, 4").verdict,
        "2 damage"
    );
}

#[test]
fn a_pack_spreads_its_attacks_over_the_targets() {
    let (mut table, one) = table();
    let other = table.make("Ralibar Vooz", "");
    let pack = [(); 3].map(|()| listed(&mut table, "Voormis", "5"));
    let clash = table.game.clash(
        &pack.each_ref().map(|id| table.sheet(id)),
        &[table.sheet(&one), table.sheet(&other)],
        table.view(),
    );
    assert_eq!(
        table
            .play(&find(&clash, "Attack"), "4, 4, 4, 4, 6, 6")
            .verdict,
        "4 damage"
    );
    assert_eq!((might(&table, &one), might(&table, &other)), (7, 9));
}

#[test]
fn whoever_cannot_pay_for_damage_dies() {
    for (zero, damage, dead) in [
        ("alive", "10", false),
        ("alive", "11", true),
        ("dead", "10", true),
        ("dead", "9", false),
    ] {
        let (mut table, id) = table();
        table.option("zero-might", zero);
        tap(&mut table, &id, "Wound", damage);
        assert_eq!(table.sheet(&id).is("Dead"), dead, "{zero} {damage}");
    }
}

#[test]
fn sorcery_costs_might_and_a_nights_rest_restores_it() {
    let (mut table, ralibar) = table();
    let id = table.make_seeded("Sorcerer", 1);
    tap(&mut table, &id, "Levitate with a companion", "");
    table.play(&on_sheet(&table, &id, "Any other spell").with("Fog"), "3");
    assert_eq!(might(&table, &id), 5);
    table.option("high-magic", "on");
    attack(&mut table, &id, &ralibar, "High magic", "4");
    assert_eq!((might(&table, &id), might(&table, &ralibar)), (1, 6));
    table.play(&Action::new("rest"), "6, 2");
    assert_eq!((might(&table, &id), might(&table, &ralibar)), (3, 10));
}

#[test]
fn experience_buys_might_traits_and_languages() {
    let (mut table, id) = table();
    table.play(&Action::new("award"), "31");
    tap(&mut table, &id, "+1 Might", "");
    tap(&mut table, &id, "+1 Trait", "swimming");
    tap(&mut table, &id, "+1 Language", "2");
    tap(&mut table, &id, "+1 Language", "4, Voormish");
    let text = table.text(&id);
    assert!(
        ["Might 11/11", "- Polarion", "- Voormish", "Experience 1"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(generator::traits(table.sheet(&id))[3], "Swimming");
    let more = on_sheet(&table, &id, "+1 Might");
    assert!(refusal(&mut table, &more, "").contains("has 1 Experience"));
}

#[test]
fn seeing_a_repugnance_needs_nine() {
    let (mut table, id) = table();
    assert_eq!(
        tap(&mut table, &id, "Madness", "4, 5").verdict,
        "Sanity holds"
    );
    assert!(!table.sheet(&id).is("Mad"));
    table.play(
        &find(
            &table.game.tool("gazetteer", None, table.view()),
            "All roll",
        ),
        "4, 4",
    );
    assert!(table.sheet(&id).is("Mad"));
}

#[test]
fn monsters_roll_their_might() {
    let (mut table, _) = table();
    assert_eq!(table.rules().book.children("Foes").len(), 10);
    for (name, die, expected, bonus) in [
        ("Formless Spawn", "3", 7, 3),
        ("Great sloth", "", 15, 2),
        ("Sabre-toothed tiger", "", 10, 2),
        ("Vampire-bat", "4", 4, 0),
        ("Voormis", "10", 10, 1),
        ("Mastodon", "", 18, 2),
        ("Pterodactyl", "4", 6, 1),
        ("Tyrannosaur", "", 20, 3),
        ("Snake person", "1", 5, 1),
        ("Wizard", "6", 14, 0),
    ] {
        let foe = listed(&mut table, name, die);
        assert_eq!(
            (might(&table, &foe), table.sheet(&foe).scores.get("Bonus")),
            (expected, bonus),
            "{name}"
        );
    }
}

#[test]
fn a_stat_line_reads_however_it_is_typed() {
    let (mut table, _) = table();
    for line in [
        "Ooze: Might 5-10, Move 30', fear, tendrils (+3)",
        "Might: 5-10 Move: 30' Damage/Bonus: fear, tendrils (+3)",
        "Ooze: move 30';MIGHT d6 + 4,fear,tendrils(+3)",
        "Ooze: Might 5 – 10, Move 30', fear, tendrils, bonus +3",
    ] {
        let foe = table.foe(line, "3");
        let sheet = table.sheet(&foe);
        assert_eq!(
            (
                might(&table, &foe),
                sheet.scores.get("Bonus"),
                sheet.fact("Move"),
                sheet.fact("Attacks")
            ),
            (7, 3, "30'", "fear, tendrils"),
            "{line}"
        );
    }
    for line in ["Ooze: tendrils", "Ooze: Might lots", "Ooze: Might 9-2"] {
        assert!(
            refusal(
                &mut table,
                &Action::new("referee.add-foes").with(1).with(line),
                ""
            )
            .starts_with("Give its Might"),
            "{line}"
        );
    }
}

#[test]
fn any_typed_stat_line_is_read_or_refused() {
    let words = [
        "Might",
        "Move",
        "999999999",
        "0-999999999",
        "-",
        "(+2)",
        ",",
        "é",
        "7",
        ":",
    ];
    let (mut random, (table, _)) = (Xoshiro128PlusPlus::seed_from_u64(1), table());
    let mut read = 0;
    for _ in 0..400 {
        let line: Vec<&str> = (0..random.random_range(1..6))
            .map(|_| words[random.random_range(0..words.len())])
            .collect();
        if let Ok((foe, _)) = table.run("", |at| table.game.make_foe(&line.join(" "), at)) {
            assert!(foe.scores.get("Might") >= 1, "{line:?}");
            read += 1;
        }
    }
    assert!(read > 20, "{read}");
}

#[test]
fn a_spawn_frightens_each_round_unless_might_is_spent() {
    let (mut table, id) = table();
    let spawn = listed(&mut table, "Formless Spawn", "3");
    table.play(&find(&table.game.referee(table.view()), "Roll fear"), "2");
    assert!(!super::foes::is_fear_due(&table.scene));
    table.play(&next_round(), "1, 0");
    assert_eq!(
        (
            might(&table, &id),
            table.sheet(&id).is("Fleeing"),
            super::foes::is_fear_due(&table.scene)
        ),
        (9, false, false)
    );
    table.play(&next_round(), "1, 1");
    assert_eq!(
        (might(&table, &id), table.sheet(&id).is("Fleeing")),
        (9, true)
    );
    table.play(&next_round(), "");
    table.sheet_mut(&id).conditions.clear();
    table.sheet_mut(&spawn).set_condition("Dead", true);
    table.play(&next_round(), "");
    table.sheet_mut(&id).scores.set("Might", 0);
    assert_eq!(tap(&mut table, &id, "Fear", "1").verdict, "Terror");
    table.play(&Action::new("referee.end-fight"), "");
    assert!(table.sheet(&id).conditions.is_empty());
}

#[test]
fn fear_strikes_within_three_rounds_91_times_in_216() {
    let (mut table, id) = table();
    listed(&mut table, "Formless Spawn", "3");
    let struck = chance(table.rules(), &|at| {
        let mut scene: Scene = table.scene.clone();
        for _ in 0..3 {
            play(&*table.game, &mut scene, &next_round(), at)?;
        }
        Ok(scene.sheet(&id)?.scores.get("Might") < 10)
    });
    assert_eq!(struck.unwrap().to_string(), "91/216");
}

#[test]
fn fear_may_have_to_be_paid_for_before_the_roll() {
    let (mut table, id) = table();
    table.option("pay-for-fear", "before");
    assert!(tap(&mut table, &id, "Fear", "0").rolls.is_empty());
    assert_eq!(tap(&mut table, &id, "Fear", "1, 1").verdict, "Terror");
    assert_eq!(might(&table, &id), 9);
}

#[test]
fn a_larger_bat_carries_off_a_smaller_victim_on_twelve() {
    for (option, size, dice, carried) in [
        ("on", "3", "6, 6, 1", true),
        ("on", "3", "6, 6, 0", false),
        ("on", "3", "6, 5", false),
        ("on", "2", "6, 6", false),
        ("off", "4", "6, 6", false),
    ] {
        let (mut table, id) = table();
        table.option("carry-off", option);
        let bat = listed(&mut table, "Vampire-bat", size);
        attack(&mut table, &bat, &id, "Attack", dice);
        assert_eq!(
            table.sheet(&id).is("Carried off"),
            carried,
            "{option} {size} {dice}"
        );
    }
}

#[test]
fn four_d12_tables_make_a_nameless_abomination() {
    let (mut table, _) = table();
    for part in ["hide", "shape", "attack", "ways"] {
        assert_eq!(rows(&table, &format!("Abominable {part}")).len(), 12);
    }
    table.play(&Action::new("abomination"), "2, 8, 6, 1, 3, 4");
    let foe = table.scene.sheets.last().unwrap();
    assert_eq!(
        (
            foe.name.as_str(),
            foe.scores.get("Might"),
            foe.scores.get("Bonus")
        ),
        ("Tar-black headless giant", 15, 3)
    );
    assert_eq!(foe.fact("Attacks"), "huge, obsidian hooks, fear");
    assert!(super::foes::is_fear_due(&table.scene));
    for shape in rows(&table, "Abominable shape") {
        let add = Action::new("referee.add-foes").with(1).with(&shape);
        assert_eq!(
            table.chance(&add, |scene, _| scene
                .sheets
                .last()
                .unwrap()
                .scores
                .get("Might")
                > 1),
            "1/1"
        );
    }
}

#[test]
fn the_gazetteer_holds_every_realm_place_god_and_horror() {
    let (table, _) = table();
    let (book, page) = (
        table.rules().book,
        table.game.tool("gazetteer", None, table.view()),
    );
    let realms = rows(&table, "Realms");
    let places: Vec<String> = realms
        .iter()
        .flat_map(|realm| book.children(realm))
        .map(|place| place.title.clone())
        .collect();
    assert_eq!(
        (
            realms.len(),
            places.len(),
            rows(&table, "Gods").len(),
            rows(&table, "Great Repugnances").len()
        ),
        (6, 6, 12, 6)
    );
    let Some(Widget::Picture { shapes, .. }) = flatten(&page)
        .into_iter()
        .find(|widget| matches!(widget, Widget::Picture { .. }))
    else {
        panic!("no map")
    };
    for name in realms.iter().chain(&places) {
        assert!(
            shapes
                .iter()
                .any(|shape| shape.action == Some(Action::rule(name))),
            "{name}"
        );
    }
    let listed = |nth: usize| widgets_text(&page[nth..=nth]).matches("\n- ").count();
    assert_eq!([1, 2, 3].map(listed), [3, 11, 7]);
    assert_eq!(
        rows(&table, "Gods")
            .iter()
            .filter(|god| god.contains("of the Seven"))
            .count(),
        6
    );
}

#[test]
fn the_map_keeps_the_known_directions() {
    let latitude = |name: &str| {
        gazetteer::PLACES
            .iter()
            .find(|place| place.0 == name)
            .unwrap()
            .2
    };
    let southwards = [
        "Polarion",
        "Thulask",
        "Oggon-Zhai",
        "Iqqua",
        "Mount Voormithadreth",
        "Commoriom",
        "Uzuldaroum",
        "Tcho Vulpanomi",
    ];
    assert!(southwards.map(latitude).is_sorted());
    assert!(
        latitude("Cerngoth") < latitude("Mhu Thulan")
            && latitude("Mhu Thulan") < latitude("Eiglophian Mountains")
    );
}
