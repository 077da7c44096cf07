use super::*;
use crate::rules::widget::Piece;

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
            table
                .refusal(&Action::new("referee.add-foes").with(1).with(line), "")
                .starts_with("Give its Might"),
            "{line}"
        );
    }
}

#[test]
fn any_typed_stat_line_is_read_or_refused() {
    let words = ["Might", "Move", "999999999", "0-999999999", "-", "(+2)", ",", "é", "7", ":"];
    let (mut random, (table, _)) = (Xoshiro128PlusPlus::seed_from_u64(1), table());
    let mut read = 0;
    for _ in 0..400 {
        let line: Vec<&str> = (0..random.random_range(1..6))
            .map(|_| words[random.random_range(0..words.len())])
            .collect();
        if let Ok((foe, _)) = table.run("", |ctx| table.game.make_foe(&line.join(" "), ctx)) {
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
    assert!(!foes::is_fear_due(&table.scene, table.rules()));
    table.play(&next_round(), "1, 0");
    assert_eq!(
        (
            might(&table, &id),
            table.sheet(&id).is("Fleeing"),
            foes::is_fear_due(&table.scene, table.rules())
        ),
        (9, false, false)
    );
    table.play(&next_round(), "1, 1");
    assert_eq!((might(&table, &id), table.sheet(&id).is("Fleeing")), (9, true));
    table.play(&next_round(), "");
    table.sheet_mut(&id).conditions.clear();
    table.sheet_mut(&spawn).set_condition("Dead", true);
    table.play(&next_round(), "");
    table.sheet_mut(&id).scores.set("Might", 0);
    assert_eq!(table.tap(&id, "Fear", "1").verdict, "Terror");
    table.play(&Action::new("referee.end-fight"), "");
    assert!(table.sheet(&id).conditions.is_empty());
}

#[test]
fn fear_is_offered_as_soon_as_something_frightful_appears() {
    let (mut table, id) = table();
    let add = |name| Action::new("referee.add-foes").with(2).with(name);
    assert_eq!(table.play(&add("Great sloth"), "").offers, []);
    let offers = table.play(&add("Formless Spawn"), "1, 1").offers;
    assert_eq!(offers.len(), 1);
    table.play(&offers[0].action, "1, 1");
    assert!(table.sheet(&id).is("Fleeing"));
}

#[test]
fn fear_strikes_within_three_rounds_91_times_in_216() {
    let (mut table, id) = table();
    listed(&mut table, "Formless Spawn", "3");
    let struck = chance(table.rules(), &|ctx| {
        let mut scene: Scene = table.scene.clone();
        for _ in 0..3 {
            play(&*table.game, &mut scene, &next_round(), ctx)?;
        }
        Ok(scene.sheet(&id)?.scores.get("Might") < 10)
    });
    assert_eq!(struck.unwrap().to_string(), "91/216");
}

#[test]
fn fear_may_have_to_be_paid_for_before_the_roll() {
    let (mut table, id) = table();
    table.option("pay-for-fear", "before");
    assert!(table.tap(&id, "Fear", "0").rolls.is_empty());
    assert_eq!(table.tap(&id, "Fear", "1, 1").verdict, "Terror");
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
        table.fight(&[&bat], &[&id], "Attack", dice);
        assert_eq!(table.sheet(&id).is("Carried off"), carried, "{option} {size} {dice}");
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
        (foe.name.as_str(), foe.scores.get("Might"), foe.scores.get("Bonus")),
        ("Tar-black headless giant", 15, 3)
    );
    assert_eq!(foe.fact("Attacks"), "huge, obsidian hooks, fear");
    assert!(foes::is_fear_due(&table.scene, table.rules()));
    for shape in rows(&table, "Abominable shape") {
        let add = Action::new("referee.add-foes").with(1).with(&shape);
        assert_eq!(
            table.chance(&add, |scene, _| scene.sheets.last().unwrap().scores.get("Might") > 1),
            "1/1"
        );
    }
}

#[test]
fn the_gazetteer_holds_every_realm_place_god_and_horror() {
    let (table, _) = table();
    let (book, page) = (table.rules().book, table.game.tool("gazetteer", None, table.view()));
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
    let Some(Piece::Picture { shapes, .. }) = flatten(&page)
        .into_iter()
        .map(|widget| widget.piece())
        .find(|piece| matches!(piece, Piece::Picture { .. }))
    else {
        panic!("no map")
    };
    for name in realms.iter().chain(&places) {
        assert!(shapes.iter().any(|shape| shape.action == Some(Action::rule(name))), "{name}");
    }
    let listed = |nth: usize| widgets_text(&page[nth..=nth]).matches("\n- ").count();
    assert_eq!([1, 2, 3].map(listed), [3, 11, 7]);
    assert_eq!(rows(&table, "Gods").iter().filter(|god| god.contains("of the Seven")).count(), 6);
}

#[test]
fn the_map_keeps_the_known_directions() {
    let latitude = |name: &str| gazetteer::PLACES.iter().find(|place| place.0 == name).unwrap().2;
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
