//! Stat blocks in the layouts that books and blogs use, read by each game.

use crate::games::built_in;
use crate::mechanics::testing::Playtest;
use crate::rules::{Action, Kind, foes};

const BX: &str = "bx-house-rules";
const CITY: &str = "city-of-the-damned";

fn table(id: &str) -> Playtest {
    Playtest::new(built_in().into_iter().find(|game| game.card().id == id).unwrap())
}

/// Each kind of foe: its count and name, these scores, its blows, and what was assumed.
fn read(id: &str, text: &str, scores: &[&str]) -> String {
    let table = table(id);
    let one = |found: &foes::Found| {
        let count = found.count.as_ref().map_or("1".to_owned(), ToString::to_string);
        let foe = match found.sample(&*table.game, 0, table.rules()) {
            Ok(foe) => foe,
            Err(why) => return why,
        };
        let derived = table.game.derived(&foe.value, table.rules());
        let value = |name: &&str| {
            derived
                .iter()
                .find(|(known, _)| known == name)
                .map_or(foe.value.scores.get(name), |(_, value)| *value)
        };
        let scores: Vec<i64> = scores.iter().map(value).collect();
        let assumed: Vec<&str> = foe.assumed.iter().map(|assumed| assumed.about.as_str()).collect();
        let (name, blows) = (
            found.one(count.parse().unwrap_or(2)),
            foes::damages(&*table.game, &foe.value, table.rules()),
        );
        format!("{count} {name} {scores:?} {} ({})", blows.join(" "), assumed.join(" "))
    };
    foes::find(&*table.game, text, table.rules())
        .unwrap()
        .iter()
        .map(one)
        .collect::<Vec<_>>()
        .join("\n")
}

#[track_caller]
fn check(id: &str, scores: &[&str], cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(read(id, text, scores), *expected, "{text}");
    }
}

#[test]
fn one_monster_reads_alike_in_every_layout() {
    for text in [
        "Reed cat: AC 6 [13], HD 3+1* (14hp), Att 2 × claw (1d4), 1 × bite (1d8), MV 30’ (10’) / 90’ swimming, ML 9",
        "Reed cat (AC 6; HD 3+1*; hp 14; #AT 3; D 1-4/1-4/1-8; Save F3; ML 9) waits here.",
        "Reed cat AC6 HD3+1* hp14 1d4/1d4/1d8 F3 ML9",
        "**Reed cat**: AC6[13],HD3+1*(14hp),2×claw(1d4)+bite(1d8),ML9,N,XP75,1d6/2d6,C; pounce 2d6",
        "Reed cat\nArmour Class 6 [13]\nHit Dice 3+1* (14hp)\nAttacks 2 × claw (1d4), 1 × bite (1d8)\nMorale 9",
        "Reed cat\r\n\r\nArmor Class:\r\n\r\n6\r\n\r\nHit Dice:\r\n\r\n3+1* (14 hit points)\r\n\r\nNo. of Attacks:\r\n\r\n2 claws, 1 bite\r\n\r\nDamage:\r\n\r\n1d8 bite, 1d4 claw\r\n\r\nMorale:\r\n\r\n9",
        "Reed cat\nAC\t6\nHD\t3+1*\nHP\t14\nAttacks\t2 claws/1 bite\nDamage\t1d4/1d8\nML\t9",
        "## Reed cat\n\nIt has 2 tails.\n\n| Armor Class | 6 |\n|---|---|\n| Hit Dice | 3+1\\* (14hp) |\n| Attacks | 3 (claw, claw, bite) |\n| Damage | 1d4, 1d4, 1d8 |\n| Morale | 9 |\n\n- **Mate:** she has 5 HD and 20 hp.",
        "| Name | AC | HD | hp | Damage | ML |\n|-|-|-|-|-|-|\n| Reed cat | 6 | 3+1* | 14 | d4/d4/d8 | 9 |",
        "AC;HD;hp;Name;Damage;ML\r6;3+1*;14;Reed cat;d4/d4/d8;9",
        "\"Name\",\"AC\",\"HD\",\"hp\",\"Damage\",\"ML\"\n\"Reed cat\",6,3+1*,14,d4/d4/d8,9",
        "Reed cat: | AC | 6 |\n| HD | 3+1* (14hp) |\n| Att | 2 claws (d4), bite (d8) |\n| ML | 9 |",
    ] {
        check(
            BX,
            &["HP", "HD", "HD bonus", "Specials", "AC", "Morale"],
            &[(text, "1 Reed cat [14, 3, 1, 1, 6, 9] d4 d4 d8 ()")],
        );
    }
}

#[test]
fn ranges_small_foes_and_ascending_ac_are_read_and_every_guess_is_named() {
    check(
        BX,
        &["HP", "HD", "AC"],
        &[
            ("Fen troll: AC 4; HD 2; #AT 1; D 2-12; ML 9", "1 Fen troll [9, 2, 4] 2d6 ()"),
            (
                "Tick: AC 13, HD 1d4 HP, #At 1 bite, Dam 1d4 + 5% chance of ague, Ml 7",
                "1 Tick [3, 0, 6] d4 (AC)",
            ),
            ("Gnat: AC 6 [13], HD 1hp, Att 1 × bite (1d2), ML 5", "1 Gnat [1, 0, 6] d2 ()"),
            ("3 wolves HD 1, hp 5", "3 Wolf [5, 1, 7] d6 (AC Morale attack)"),
            ("Eel: AC 5, HD 1 to 3, hp 4, bite d6, ML 7", "1 Eel [4, 1, 5] d6 (HD)"),
            (
                "Ant\n| AC | 3 | 5 |\n| HD | 4 (9hp) | 2 |\n| Damage | 2d6 | d8 |\n| ML | 7 | 7 |",
                "1 Ant [9, 4, 3] 2d6 (figures)",
            ),
            (
                "Mould: AC: always hit; HD 2 (9hp); THAC0: by HD; spores d6; ML 12",
                "1 Mould [9, 2, 7] d6 (AC)",
            ),
            ("Slug: HD 1, hp 2, AC plate, rasp d4, ML 5", "1 Slug [2, 1, 7] d4 (AC)"),
            ("Pike: AC6,HD1(3hp),bite(1d8),ML7; up to 8 attack 1 target", "1 Pike [3, 1, 6] d8 ()"),
            ("Shade: AC5,HD1(3hp),touch(chill),ML12,XP50,1d6/1d8", "1 Shade [3, 1, 5]  (Touch)"),
            (
                "## []{#a}[]{#b}Asp\nHit Dice/HD: 1 (3hp)\nAC 6\nML 7\nDamage d4",
                "1 Asp [3, 1, 6] d4 ()",
            ),
            ("orcs x4 ac6 hd1 axe d8", "4 Orc [5, 1, 6] d8 (Morale)"),
            ("Orcs x4 AC 6 HD 1 axe d8", "4 Orc [5, 1, 6] d8 (Morale)"),
            ("Reavers (6): AC 6; HD 1; hp 5 each; D 1-6; ML 8", "6 Reaver [5, 1, 6] d6 ()"),
            ("boss ac 5 18hp sword d8+1", "1 Boss [18, 4, 5] d8+1 (HD Morale)"),
            ("2 skeletons hp 4, 6", "2 Skeleton [4, 1, 7] d6 ()"),
            ("Moth: AC 7, HD 1, hp 2, 1 × dust (sleep), ML 6", "1 Moth [2, 1, 7]  (Dust)"),
        ],
    );
}

#[test]
fn a_stat_line_reads_the_same_without_its_commas_and_spaces() {
    let table = table(BX);
    let foe = |text: &str| {
        let found = foes::find(&*table.game, text, table.rules()).unwrap();
        let foe = found[0].sample(&*table.game, 0, table.rules()).unwrap();
        let assumed: Vec<String> = foe.assumed.into_iter().map(|assumed| assumed.about).collect();
        (foe.value.scores, assumed)
    };
    for dice in ["1+1", "1-1", "3 + 1", "3 +1", "2+2*", "3 to 7"] {
        let clean = foe(&format!("Orc: HD {dice}, AC 6, spear d6"));
        assert_ne!(clean, foe(&format!("Orc: HD {}, AC 6, spear d6", &dice[..1])), "{dice}");
        for hurried in ["Orc HD # AC 6 spear d6", "Orc hd# ac6 spear d6"] {
            assert_eq!(foe(&hurried.replace('#', dice)), clean, "{hurried} {dice}");
        }
    }
}

#[test]
fn attacks_typed_in_a_hurry_are_each_a_blow() {
    for (attacks, blows) in [
        ("fists 2d8 x2", "2d8 2d8"),
        ("claw d3 x2 bite d6", "d3 d3 d6"),
        ("claw d6/claw d6/bite d10/", "d6 d6 d10"),
        ("d10 bite d8 talons", "d10 d8"),
        ("stamp d6 x10", "d6×10"),
    ] {
        let text = format!("Thing hd2 ac5 ml7 {attacks}");
        check(BX, &[], &[(&text, &format!("1 Thing [] {blows} ()"))]);
    }
}

#[test]
fn armour_and_morale_are_read_by_their_other_names_and_take_no_attacks_bonus() {
    for (game, text, scores, values) in [
        ("knave", "wolf hd 2 ac 12 +2 bite d6", ["Defence", "HD"], "[12, 2]"),
        ("knave", "Ogre: HD 4, Armor 14, club (d10), MRL 9", ["Defence", "Morale"], "[14, 9]"),
        ("black-sword-hack", "Guard: Level 2, damage 7, light armour", ["Level", "HP"], "[2, 12]"),
        ("cairn", "Crab: 4 HP, Arm 2, claw (d6)", ["Armour", "HP"], "[2, 4]"),
        ("cairn", "Squid: 4 HP, 2 arms (d6)", ["Armour", "HP"], "[0, 4]"),
    ] {
        let found = read(game, text, &scores);
        assert!(found.contains(values), "{text}: {found}");
    }
}

#[test]
fn a_list_of_damage_is_paired_with_the_attacks_that_it_belongs_to() {
    for (attacks, damage, blows) in [
        ("2 claws/1 bite or breath/1 tail", "d4/d4/2d8 or breath/d6", "d4 d4 2d8 d6 ()"),
        ("2 claws, 1 bite + hug", "d4 claw, d6 bite, 2d6 hug", "d4 d4 d6 2d6 ()"),
        ("2 claws/1 bite + hug", "1d4/1d4/1d6 + 2d6", "d4 d4 d6 2d6 ()"),
        ("1 fist + breath", "2d10 fist + choking breath", "2d10 ()"),
        ("2 to 4 thorns + drain", "1d6 thorn, 1d4/round drain", "d6 d6 d4 ()"),
        ("1 spear or 1 bow", "d6 spear or bow", "d6 d6 ()"),
        ("1 bite or 1 spit", "d2 bite, special spit", "d2 (Spit)"),
        ("1 knife or 1 spell", "d4 or by spell", "d4 (damage Spell)"),
        ("1 bite", "1d4 + 1d4/round drain", "d4 (Bite)"),
        ("1 touch", "1d4 + 1 point of Strength", "d4 ()"),
        ("4 arms", "d6 each", "d6 d6 d6 d6 ()"),
    ] {
        let text = format!("Thing: AC 5, HD 1, #At {attacks}, Dam {damage}, Ml 7");
        check(BX, &[], &[(&text, &format!("1 Thing [] {blows}"))]);
    }
}

#[test]
fn an_odd_foe_reads_with_its_numbers_on_either_side_and_its_name_anywhere_above() {
    check(
        CITY,
        &["HP", "STR", "DEX", "CHA", "Armour"],
        &[
            (
                "Tin Crab\nSTR 17, DEX 6, WIL 5, 9hp, Armour 2. Claws (d10).",
                "1 Tin Crab [9, 17, 6, 5, 2] d10 ()",
            ),
            (
                "## Reaver\n\n4 HP, 1 Armor 12 STR, 9 DEX, 8 WIL, axe (d8) or sling (d4)\n\n- Their chief has 9 HP.",
                "1 Reaver [4, 12, 9, 8, 1] d8 d4 ()",
            ),
            (
                "Knight\n5 HP, STR 8, DEX 11, WIL 9\n- plate (3 Armour)\n- food (3 uses)\n- oil (2 uses)\n- great sword (d10)\n- Lost.",
                "1 Knight [5, 8, 11, 9, 3] d10 ()",
            ),
            (
                "NEWT\nSTR 8, DEX 9, WIL 7, 9hp, d8 Bite.\nShy of fire.\nMending: gets back d6hp, d6 STR and all\nof its legs.",
                "1 NEWT [9, 8, 9, 7, 0] d8 ()",
            ),
            (
                "Guard\nSTR 9, DEX 9, WIL 7, 4hp, Armour 2 (hide +\nshield), club (d6).",
                "1 Guard [4, 9, 9, 7, 2] d6 ()",
            ),
            ("3 ghouls STR 14 5 HP Armour 1 claws d6", "3 Ghoul [5, 14, 10, 10, 1] d6 (DEX CHA)"),
            ("ORC (chief): 5 HP, d8 Cleaver", "1 ORC (chief) [5, 10, 10, 10, 0] d8 (STR DEX CHA)"),
            ("2: d4 Porters - STR 9, DEX 9, CHA 9, 2hp", "d4 Porter [2, 9, 9, 9, 0]  (attack)"),
        ],
    );
}

#[test]
fn several_foes_come_from_one_paste() {
    check(
        BX,
        &["HP"],
        &[
            (
                "2 orcs\nogre\n\nd4 harpies: HD 3, hp 9, AC 7, ML 7, claw d4",
                "2 Orc [5] d6 ()\n1 Ogre [19] d10 ()\nd4 Harpy [9] d4 ()",
            ),
            (
                "Den: home to 3\nbog rats (AC 7, HD 1, hp 2, D 1-3 plus\nague, Save F 1, ML 8).",
                "1 Bog rats [2] d3 ()",
            ),
            ("3 orcs, 2 wolves", "3 Orc [5] d6 ()\n2 Wolf [11] d6 ()"),
            (
                "imps x4 ac6 hd1 d6\n1 chief 11hp d8\n2 wolfs\n3 zogs",
                "4 Imp [5] d6 (Morale)\n1 Chief [11] d8 (HD AC Morale)\n2 Wolf [11] d6 ()\n\
                 The book has no “zogs”. Give Hit Dice, from ½ to 100: “HD 2+1, AC 6, sword d8, ML 8”.",
            ),
            (
                "# Newt\nHD 1, hp 2, AC 7, ML 5, bite (d4)\nIt is shy.\n\nToad\nAC 8\nHD 2 (7hp)\nDamage d6\nML 6",
                "1 Newt [2] d4 ()\n1 Toad [7] d6 ()",
            ),
        ],
    );
    check(
        "dungeon-core",
        &[],
        &[(
            "Wall: Sheer +2\nMob: Loud +3, d8",
            "1 Wall []  (durability)\n1 Mob [] d8 (durability)",
        )],
    );
    check("roll-under-hack", &["HD"], &[("3 orcs, HD 2, axe d8", "3 Orc [2] d8 (AP)")]);
    check("hyperborea", &["Might"], &[("3 apes, Might 8", "3 Ape [8]  (bonus)")]);
}

#[test]
fn listed_hit_points_go_one_to_each_and_a_guess_stays_on_the_sheet() {
    let mut table = table(BX);
    let add =
        Action::new("referee.add-foes").with(1).with("Reavers: AC 6; HD 1; hp 4, 8, 6; axe d6");
    assert!(table.play(&add, "").working(false).ends_with("Assumed: Morale 8."));
    let foes = table.scene.all(Kind::Foe);
    let each: Vec<_> = foes.iter().map(|foe| (foe.name.as_str(), foe.scores.max("HP"))).collect();
    assert_eq!(each, [("Reaver 1", 4), ("Reaver 2", 8), ("Reaver 3", 6)]);
    assert_eq!(foes[0].fact("Assumed"), "Morale 8");
}

#[test]
fn what_cannot_be_read_is_refused_by_name_and_nobody_is_added() {
    let mut table = table(BX);
    let many = "Rat: HD 1\n".repeat(101);
    for (text, why) in [
        ("Rat: HD 1, hp 2\nBat: AC 7, ML 5", "Bat: Give Hit Dice"),
        ("Jabberwock", "The book has no “Jabberwock”"),
        (&many, "holds 100 foes, and this has 101"),
        (&"x".repeat(300_001), "300 KB"),
    ] {
        let refusal = table.refusal(&Action::new("referee.add-foes").with(1).with(text), "");
        assert!(refusal.contains(why), "{refusal}");
    }
    assert_eq!(table.scene.sheets, []);
}
