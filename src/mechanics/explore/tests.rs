use super::finds::{Bestiary, Find, finds};
use super::*;
use crate::mechanics::testing::Playtest;
use crate::rules::{Action, Fate, Item, Kind, Referee, Sheet, Topic, Verb};

/// A party of two with torches and rations, and an empty stash.
fn party(game: &str) -> (Playtest, [String; 3]) {
    let game = crate::games::built_in().into_iter().find(|own| own.card().id == game).unwrap();
    let mut table = Playtest::new(game.clone());
    let [ann, bo] = [(1, "Ann"), (2, "Bo")].map(|(seed, name)| {
        let id = table.make_seeded("", seed);
        let sheet = table.sheet_mut(&id);
        sheet.name = name.into();
        sheet.items = vec![Item::new("Torches (2)"), Item::new("Rations (2)")];
        game.coins().iter().for_each(|coin| sheet.scores.set(coin, 0));
        id
    });
    let stash =
        table.scene.add(Sheet { name: "Stash".into(), ..Sheet::new(game.card().id, Kind::Group) });
    (table, [ann, bo, stash])
}

fn bx() -> (Playtest, [String; 3]) {
    party("bx-house-rules")
}

fn passing(span: Span, lost: i64, checks: &str) -> Action {
    Explore::Pass { span, lost, checks: checks.into() }.action()
}

fn stashing(treasure: &str, keyed: &str) -> Action {
    Explore::Stash { treasure: treasure.into(), keyed: keyed.into() }.action()
}

fn found(table: &Playtest, line: &str) -> Vec<String> {
    let bestiary = Bestiary::new(&["Bog wight: HD 3, AC 5".to_owned()], table.rules());
    let worded = |find| match find {
        Find::Foes { label, .. } => format!("meet {label}"),
        Find::Strangers(text) => format!("unknown {text}"),
        Find::Treasure(text) => format!("stash {text}"),
    };
    finds(line, &*table.game, &bestiary, table.rules()).into_iter().map(worded).collect()
}

#[test]
fn a_torch_burns_six_turns_and_the_next_comes_from_the_same_pack_until_there_is_none() {
    let (mut table, [ann, ..]) = bx();
    let light = Explore::Light { item: "Torches".into() }.action().of(&ann);
    assert_eq!(table.play(&light, "").working(false), "Ann lights one: Torches, 1 left.");
    let told: Vec<String> =
        (0..12).map(|_| table.play(&passing(Span::Turn, 0, ""), "").working(false)).collect();
    assert_eq!(told.iter().filter(|told| told.is_empty()).count(), 10);
    assert!(told[5].ends_with("Ann lights one: Torches, the last."), "{}", told[5]);
    assert!(told[11].ends_with("Ann has no more Torches. The party is in the dark."));
    assert_eq!(table.refusal(&light, ""), "There is no Torches left to light.");
    assert_eq!(table.scene.expedition.time(), "Day 1 · Turn 12");
}

#[test]
fn a_day_puts_the_lights_out_and_eats_from_each_pack_and_then_from_the_stash() {
    let (mut table, [ann, bo, stash]) = bx();
    table.sheet_mut(&bo).items.clear();
    table.sheet_mut(&stash).items.push(Item::new("Iron rations (1)"));
    table.play(&Explore::Light { item: "Torches".into() }.action().of(&ann), "");
    let told: Vec<String> =
        (0..3).map(|_| table.play(&passing(Span::Day, 0, ""), "").working(false)).collect();
    let expected = [
        "Food has run out for Stash.",
        "Food has run out for Ann. Nothing to eat for Bo.",
        "Nothing to eat for Ann, Bo.",
    ];
    assert_eq!(told, expected);
    assert_eq!((table.scene.timers.len(), table.sheet(&ann).items[0].marks.get("Spent")), (0, 1));
}

#[test]
fn a_mouse_with_no_food_goes_hungry_until_a_meal() {
    let (mut table, [ann, ..]) = party("mausritter");
    table.sheet_mut(&ann).items.clear();
    table.play(&passing(Span::Day, 0, ""), "");
    assert!(table.sheet(&ann).is("Hungry"));
    table.sheet_mut(&ann).items.push(Item::new("Rations"));
    table.play(&passing(Span::Day, 0, ""), "");
    assert!(!table.sheet(&ann).is("Hungry"));
}

#[test]
fn a_check_repeats_on_its_turns_and_rolls_its_table_only_when_it_comes_up() {
    let (mut table, _) = bx();
    let turn = passing(Span::Turn, 0, "1 in 6 every 2 turns on Dungeon level 1");
    for script in ["", "2", ""] {
        assert_eq!(
            table.play(&turn, script).to_string().rsplit(" · ").next(),
            Some("A turn passes")
        );
    }
    let met = table.play(&turn, "1, 9, 1, 1, 1");
    assert_eq!(
        (met.verdict.as_str(), met.rows),
        ("Dungeon level 1", vec!["3 Skeletons".to_owned()])
    );
    table.play(&turn, "");
    assert!(
        table
            .play(&passing(Span::Turn, 0, "every turn on Nowhere"), "")
            .working(false)
            .contains("no table")
    );
}

#[test]
fn a_party_is_lost_on_its_terrains_chance() {
    let (mut table, _) = bx();
    let lost = |terrain| Terrain::named(terrain, table.rules()).map(|terrain| terrain.lost);
    assert_eq!(
        ["grass", "dark forest", "swamp", "road", "moon"].map(lost),
        [Some(1), Some(2), Some(3), Some(0), None]
    );
    let day = passing(Span::Day, 2, "");
    assert_eq!(["2", "3"].map(|face| table.play(&day, face).verdict), ["Lost", "A day passes"]);
}

#[test]
fn a_check_is_read_as_it_is_written_or_refused_with_an_example() {
    for (typed, read) in [
        ("1-in-6 every 2 Turns on Rats.", "1 in 6 every 2 turns on Rats"),
        ("2 in 8, each day on [[Road]]", "2 in 8 every day on Road"),
        ("every hour on Weather", "every 6 turns on Weather"),
    ] {
        assert_eq!(Check::read(typed).unwrap().to_string(), read);
    }
    for typed in [
        "",
        "often on Rats",
        "1 in 0 every turn on Rats",
        "every 0 turns on Rats",
        "every round on Rats",
    ] {
        assert!(Check::read(typed).unwrap_err().contains("1 in 6 every 2 turns"));
    }
}

#[test]
fn every_game_says_how_it_explores_and_its_tables_name_foes_that_it_has() {
    for game in crate::games::built_in().into_iter().filter(|game| !game.card().hero.is_empty()) {
        let (table, id) = (Playtest::new(game.clone()), game.card().id);
        let procedure = Procedure::of(table.rules());
        assert!(table.rules().book.section(EXPLORING).is_some(), "{id}");
        assert_eq!(procedure.problems, [], "{id}");
        let terrains = Terrain::all(table.rules());
        let names = procedure.checks.iter().map(|check| check.table.as_str());
        for name in names
            .chain(terrains.iter().map(|terrain| terrain.table).filter(|name| !name.is_empty()))
        {
            // A row may be a gust or an omen, but one that counts creatures names the book's.
            let rows = table.rules().table(name).expect(name).rows.clone();
            for row in rows.iter().filter(|row| row.text.starts_with(['[', '1'])) {
                let is_met = found(&table, &row.text).iter().any(|find| find.starts_with("meet"));
                assert!(
                    is_met || row.text.starts_with("[[") && !row.text.contains(' '),
                    "{id}: {}",
                    row.text
                );
            }
        }
    }
}

#[test]
fn foes_and_treasure_are_found_as_people_write_them() {
    let (table, _) = bx();
    for (line, expected) in [
        ("3 skeletons rise from the floor.", vec!["meet 3 × Skeleton"]),
        (
            "Two hungry wolves and an ogre guard 1,200 gp.",
            vec!["meet 2 × Wolf, Ogre", "stash 1200 gp"],
        ),
        ("**Monsters:** 2d4 giant geckos", vec!["meet 2d4 × Giant gecko"]),
        ("Here doze two guards (HD 1, AC 7, spear (d6)).", vec!["meet 2 × Guard"]),
        ("Foes: Captain Marl: HD 3, AC 4, sword (d8)", vec!["meet Captain Marl"]),
        ("A bog wight waits.", vec!["meet Bog wight"]),
        ("Foes: 3 grumkins", vec!["unknown 3 grumkins"]),
        (
            "A jade frog worth 150gp and 3d6 × 10 silver pieces.",
            vec!["stash Jade frog worth 150 gp; 3d6*10 sp"],
        ),
        (
            "Treasure: 1,000 sp, Sword +1 (d8, cursed), and a map.",
            vec!["stash 1,000 sp; Sword +1 (d8, cursed); a map"],
        ),
        ("The skeleton key is 10 feet up, by 2 silver daggers. Treasure: none", vec![]),
        ("Treasure: none.", vec![]),
        ("Stairs lead to 4. 3 goblins play dice.", vec!["meet 3 × Goblin"]),
        ("A dozen kobolds. The ferry costs 10 gp.", vec!["meet 12 × Kobold"]),
        ("Foes: Miller, d4+1 zombies, asleep", vec!["meet d4+1 × Zombie", "unknown Miller"]),
        (
            "A silver icon of a king (25 gp), and 2 gems (100gp each).",
            vec!["stash Silver icon of a king worth 25 gp; 2 Gems worth 100 gp each"],
        ),
    ] {
        assert_eq!(found(&table, line), expected, "{line}");
    }
}

#[test]
fn an_encounter_comes_with_its_reaction_and_is_remembered_as_slain_only_if_none_stands() {
    for (dead, fate, told) in
        [(true, Fate::Slain, "2 × Skeleton (beaten)"), (false, Fate::Met, "2 × Skeleton (met)")]
    {
        let (mut table, _) = bx();
        let met = table.play(
            &Explore::Encounter { foes: "2 Skeleton".into(), keyed: "3 bones".into() }.action(),
            "4, 4, 6, 6",
        );
        assert_eq!((met.go.as_deref(), table.scene.round), (Some("table"), 1));
        assert!(met.verdict.starts_with(
            &table.rules().table("Monster reaction").unwrap().row(12).unwrap().text[..5]
        ));
        table
            .scene
            .sheets
            .iter_mut()
            .filter(|sheet| sheet.kind == Kind::Foe)
            .for_each(|foe| foe.set_condition("Dead", dead));
        let ended = table.play(&Referee::EndFight.action(), "");
        assert_eq!(
            (table.scene.expedition.fate("3 bones"), ended.tells),
            (Some(fate), vec![(Topic::Foes, told.to_owned())])
        );
    }
}

#[test]
fn treasure_is_stashed_once_and_split_evenly_with_xp_for_coins_and_valuables() {
    let (mut table, [ann, bo, stash]) = bx();
    for ability in ["STR", "INT", "WIS", "DEX", "CON", "CHA"] {
        [&ann, &bo].into_iter().for_each(|id| table.sheet_mut(id).scores.set(ability, 10));
    }
    let stashed = stashing("101 gp; d6*100 sp; 3 pearls worth 50 gp each; Sword +1", "3 chest");
    assert_eq!(
        table.play(&stashed, "5").working(false),
        "101 gp, 500 sp, 3 pearls (worth 50 gp each), Sword +1."
    );
    assert_eq!(table.refusal(&stashed, ""), "That has been taken already.");
    assert_eq!(table.play(&Explore::Split.action(), "").verdict, "50 gp, 250 sp each");
    assert_eq!(["gp", "sp", "XP"].map(|score| table.score(&bo, score)), [50, 250, 150]);
    assert_eq!((table.score(&stash, "gp"), table.sheet(&stash).items.len()), (1, 2));
    assert_eq!(table.refusal(&Explore::Split.action(), ""), "Everything has been split already.");
}

#[test]
fn each_game_counts_treasure_in_its_own_money_and_keeps_other_coins_as_things() {
    for (game, treasure, told, coin, share, xp) in [
        ("city-of-the-damned", "1gc 2s; 40 gp", "1gc 2s, 40 gp.", "Pennies", 132, 0),
        ("mausritter", "200 pips", "200p.", "Pips", 100, 100),
        ("cairn", "30 gold pieces; 5 sp", "30gp, 5 sp.", "Gold", 15, 0),
    ] {
        let (mut table, [ann, ..]) = party(game);
        assert_eq!(table.play(&stashing(treasure, ""), "").working(false), told);
        table.play(&Explore::Split.action(), "");
        assert_eq!((table.score(&ann, coin), table.score(&ann, "XP")), (share, xp), "{game}");
    }
}

#[test]
fn a_number_is_never_taken_for_a_coin() {
    let (table, _) = party("mausritter");
    assert_eq!(found(&table, "In room 12 3 chests hold 101 gp 55 sp."), ["stash 101 Pips; 55 sp"]);
}

#[test]
fn a_price_after_a_thing_is_its_worth() {
    let (mut table, _) = bx();
    let told = table.play(&stashing("crown 500gp; 2 gems (100 gp each)", ""), "").working(false);
    assert_eq!(told, "Crown (worth 500 gp), 2 gems (worth 100 gp each).");
    assert_eq!(table.scene.expedition.worth.get("gp"), 700);
}

#[test]
fn a_treasure_type_rolls_each_piece_by_its_chance() {
    let (mut table, _) = bx();
    let written = table.rules().field(TREASURE_TYPES, "J").to_owned();
    assert_eq!(written, "25% [[d4*1000]] cp; 10% [[d3*1000]] sp");
    let hoard = Explore::Hoard { name: "J".into() }.action();
    assert_eq!(table.play(&hoard, "26, 11").verdict, "Nothing");
    let stash = table.play(&hoard, "25, 3, 11").offers.remove(0).action;
    assert_eq!(table.play(&stash, "").working(false), "3000 cp.");
}
