//! The rules of 24XX, with scripted dice.

use crate::engine::Hack;
use crate::mechanics::testing::{Playtest, find};
use crate::mechanics::{inventory, shop};
use crate::rules::{Item, Standing, foes};
use std::rc::Rc;

fn game() -> Hack {
    Hack::new("24xx", include_str!("../24xx.md"))
}

fn table() -> Playtest {
    Playtest::new(Rc::new(game()))
}

/// Ace Acker, an alien with Stealth and Climbing at d8, a comm, goggles and climbing gear.
fn sneak() -> (Playtest, String) {
    let mut table = table();
    let id = table.make("Sneak", "1, 1, 1, 1, 2, 1");
    (table, id)
}

fn gear(table: &Playtest, id: &str) -> Vec<String> {
    let mut gear = table.sheet(id).list("");
    gear.retain(|(_, item)| inventory::is_sound(item, table.rules()));
    gear.iter().map(|(_, item)| item.name().to_owned()).collect()
}

fn buy(table: &mut Playtest, id: &str, ware: &str) {
    let shop = table.game.tool("shop", Some(table.sheet(id)), table.view());
    table.play(&find(&shop, &format!("Buy {ware} for")), "");
}

fn skills(table: &Playtest, id: &str) -> Vec<i64> {
    table.game.abilities().iter().map(|skill| table.score(id, skill)).collect()
}

fn place_of(table: &Playtest, skill: &str) -> usize {
    table.game.abilities().iter().position(|name| name == skill).unwrap()
}

#[test]
fn the_book_has_no_problems_and_gives_the_credit_that_is_asked() {
    let problems: Vec<String> = game().problems().iter().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
    assert!(table().game.book().text.contains("24XX rules are CC BY Jason Tocci."));
}

#[test]
fn every_character_is_named_equipped_and_legal() {
    for seed in 0..200 {
        let mut table = table();
        let id = table.make_seeded("", seed);
        let (sheet, dice) = (table.sheet(&id), skills(&table, &id));
        let (increases, traits) = match sheet.fact("Origin") {
            "Alien" => (2, 2),
            "Android" => (3, 1),
            "Human" => (5, 0),
            other => panic!("no such origin: {other}"),
        };
        assert!(dice.iter().all(|die| [6, 8, 10, 12].contains(die)), "{dice:?}");
        assert_eq!(dice.iter().map(|die| (die - 6) / 2).sum::<i64>(), increases, "seed {seed}");
        assert_eq!((sheet.list("Traits").len(), table.score(&id, "Credits")), (traits, 2));
        assert!(gear(&table, &id)[0] == "Comm" && gear(&table, &id).len() > 1);
        assert!(sheet.name.contains(' ') && !sheet.fact("Demeanour").is_empty());
    }
}

#[test]
fn each_specialty_gives_its_skills_and_gear() {
    let specialties = [
        ("Face", "", [("Deception", 8), ("Reading People", 8)], "Disguise wardrobe"),
        ("Muscle", "1, 3, ", [("Intimidation", 8), ("Hand-to-hand", 8)], "Cyber-arm"),
        ("Muscle", "2, 2, ", [("Shooting", 8), ("Hand-to-hand", 6)], "Pistol"),
        ("Psychic", "1, ", [("Telepathy", 10), ("Telekinesis", 6)], "PsychOut"),
        ("Psychic", "2, ", [("Telepathy", 6), ("Telekinesis", 10)], "PsychOut"),
        ("Psychic", "3, ", [("Telepathy", 8), ("Telekinesis", 8)], "PsychOut"),
        ("Medic", "", [("Medicine", 8), ("Electronics", 8)], "Medkit"),
        ("Sneak", "", [("Climbing", 8), ("Stealth", 8)], "Night vision goggles"),
        ("Tech", "", [("Hacking", 8), ("Electronics", 8)], "Custom computer"),
    ];
    for (specialty, choices, dice, item) in specialties {
        let mut table = table();
        let id = table.make(specialty, &format!("1, 1, {choices}1, 1, 2, 1"));
        assert_eq!(dice.map(|(skill, _)| (skill, table.score(&id, skill))), dice);
        assert_eq!(gear(&table, &id)[1], item);
    }
}

#[test]
fn a_roll_is_a_disaster_a_setback_or_a_success() {
    let (mut table, id) = sneak();
    let verdicts = ["1", "2", "3", "4", "5", "8"].map(|die| table.tap(&id, "Stealth", die).verdict);
    assert_eq!(verdicts, ["Disaster", "Disaster", "Setback", "Setback", "Success", "Success"]);
    assert_eq!(table.standing(&id), Standing::Up);
}

fn odds(table: &Playtest, id: &str, skill: &str) -> String {
    table.chance(&table.control(id, skill), |_, entry| entry.verdict == "Success")
}

#[test]
fn the_die_is_a_d6_without_skill_and_a_d4_when_hindered() {
    let (mut table, id) = sneak();
    let rolls = ["Stealth", "Hand-to-hand", "Roll No skill"];
    assert_eq!(rolls.map(|skill| odds(&table, &id, skill)), ["1/2", "1/3", "1/3"]);
    table.tap(&id, "Hindered", "");
    assert!(table.tap(&id, "Stealth", "4").working(false).contains("d4"));
    assert_eq!(odds(&table, &id, "Stealth"), "1/2");
}

#[test]
fn help_adds_a_d6_or_an_allys_die_and_the_highest_counts() {
    let (mut table, id) = sneak();
    table.tap(&id, "Helped", "");
    assert_eq!(odds(&table, &id, "Stealth"), "2/3");
    table.tap(&id, "Hindered", "");
    assert_eq!(odds(&table, &id, "Stealth"), "1/3");
    assert_eq!(table.tap(&id, "Stealth", "2, 2").verdict, "Disaster");
    table.make("Sneak", "2, 2, 1, 1, 2, 1");
    table.tap(&id, "Ally", "");
    let helped = table.tap(&id, "Climbing", "0, 1, 8");
    assert!(helped.verdict == "Success" && helped.to_string().contains("Bliss Black: d8"));
}

#[test]
fn a_deadly_roll_kills_or_injures_unless_something_breaks() {
    let fates = [
        ("2, 1", "Dead", 3),
        ("3, 1", "Injured", 3),
        ("2, 0, 0", "Reeling", 2),
        ("4, 0, 0", "Reeling", 2),
        ("5", "", 3),
    ];
    for (script, fate, sound) in fates {
        let (mut table, id) = sneak();
        table.tap(&id, "Deadly", "");
        table.tap(&id, "Stealth", script);
        for condition in ["Dead", "Injured", "Reeling"] {
            assert_eq!(table.sheet(&id).is(condition), condition == fate, "{script}");
        }
        assert_eq!(gear(&table, &id).len(), sound);
    }
}

#[test]
fn with_nothing_to_break_there_is_no_defence() {
    let (mut table, id) = sneak();
    for script in ["0", "0", ""] {
        table.tap(&id, "Defend", script);
    }
    assert!(table.refusal(&table.control(&id, "Defend"), "").contains("nothing left"));
    table.tap(&id, "Deadly", "");
    table.tap(&id, "Stealth", "1, 0");
    assert_eq!(table.standing(&id), Standing::Dead);
}

#[test]
fn a_defence_hinders_one_roll_and_the_item_waits_to_be_mended() {
    let (mut table, id) = sneak();
    table.tap(&id, "Defend", "0");
    assert_eq!(gear(&table, &id), ["Night vision goggles", "Climbing gear"]);
    assert!(table.tap(&id, "Stealth", "4").working(false).contains("Reeling: d4"));
    assert_eq!(odds(&table, &id, "Stealth"), "1/2");
    table.tap(&id, "Mend Comm", "");
    assert_eq!(gear(&table, &id).len(), 3);
}

#[test]
fn battle_armour_takes_three_hits() {
    let (mut table, id) = sneak();
    buy(&mut table, &id, "Battle armour");
    assert_eq!(table.score(&id, "Credits"), 0);
    for sound in [4, 4, 3] {
        table.tap(&id, "Defend", "0");
        assert_eq!(gear(&table, &id).len(), sound);
    }
    assert!(!gear(&table, &id).contains(&"Battle armour".to_owned()));
}

#[test]
fn an_injury_hinders_until_time_or_treatment_heals_it() {
    for (cure, credits) in [("Rest a week", 2), ("Treatment", 1)] {
        let (mut table, id) = sneak();
        table.tap(&id, "Injured", "");
        assert!(table.tap(&id, "Stealth", "4").working(false).contains("Injury: d4"));
        table.tap(&id, "Unaffected", "");
        assert_eq!(table.tap(&id, "Stealth", "8").verdict, "Success");
        table.tap(&id, cure, "");
        assert_eq!(odds(&table, &id, "Stealth"), "1/2");
        assert_eq!(table.score(&id, "Credits"), credits);
    }
}

#[test]
fn a_job_pays_d6_and_raises_any_skill_as_far_as_d12() {
    for skill in table().game.abilities() {
        let (mut table, id) = sneak();
        table.sheet_mut(&id).scores.set(&skill, 6);
        let place = place_of(&table, &skill);
        for (die, credits) in [(8, 6), (10, 10), (12, 14)] {
            table.tap(&id, "Job done", &format!("{place}, 4"));
            assert_eq!([&skill, "Credits"].map(|name| table.score(&id, name)), [die, credits]);
        }
        table.tap(&id, "Job done", &format!("{}, 4", place.saturating_sub(1)));
        assert_eq!(table.score(&id, &skill), 12);
    }
}

#[test]
fn a_skill_chip_needs_a_jack_and_works_once() {
    let (mut table, id) = sneak();
    buy(&mut table, &id, "Skill chip");
    assert!(table.refusal(&table.control(&id, "Load chip"), "").contains("jack"));
    buy(&mut table, &id, "Cranial jack");
    table.tap(&id, "Load chip", &place_of(&table, "Piloting").to_string());
    assert_eq!(table.score(&id, "Piloting"), 8);
    assert!(!gear(&table, &id).contains(&"Skill chip".to_owned()));
}

#[test]
fn looking_for_work_is_free_and_asking_again_costs_a_credit() {
    let (mut table, id) = sneak();
    assert_eq!(table.tap(&id, "Find work", "2").verdict, "No work");
    assert_eq!(table.tap(&id, "Ask again", "5").verdict, "Two jobs");
    assert_eq!(table.score(&id, "Credits"), 1);
}

#[test]
fn the_referee_rolls_for_bad_luck_work_and_contacts() {
    let mut table = table();
    let rolls = [
        ("Bad luck", "2", "Trouble"),
        ("Bad luck", "3", "Signs of trouble"),
        ("Bad luck", "5", "All clear"),
        ("Find work", "4", "One job"),
        ("Contact", "11", "Kaiser"),
        ("Job idea", "8", "Echo"),
    ];
    for (name, die, verdict) in rolls {
        let roll = find(&table.game.referee(table.view()), name);
        assert_eq!(table.play(&roll, die).verdict, verdict);
    }
}

#[test]
fn a_crew_has_a_named_ship_with_seven_functions() {
    let table = table();
    let (ship, _) = table.run("10", |ctx| table.game.make_group(None, ctx)).unwrap();
    assert_eq!((ship.name.as_str(), ship.items.len()), ("The Moonshot", 7));
    assert_eq!(inventory::count(&ship.items[4], table.rules()), Some((1, 1)));
}

#[test]
fn a_foe_sets_the_risk_and_the_player_rolls() {
    let (mut table, id) = sneak();
    let squad = table.foe("Mercenary squad", "");
    table.fight(&[&squad], &[&id], "Smoke", "");
    table.fight(&[&squad], &[&id], "Carbines", "");
    assert!(table.tap(&id, "Stealth", "3, 1").working(false).contains("Reeling: d4"));
    assert!(table.sheet(&id).is("Injured") && !table.sheet(&id).is("In peril"));
}

#[test]
fn a_success_with_a_weapon_clears_an_obstacle_or_routs_the_foe() {
    let (mut table, id) = sneak();
    buy(&mut table, &id, "Pistol");
    buy(&mut table, &id, "Stun baton");
    let squad = table.foe("Mercenary squad", "");
    for (weapon, die, after) in
        [("Pistol", "4", (1, false)), ("Pistol", "5", (0, false)), ("Stun baton", "6", (0, true))]
    {
        table.fight(&[&id], &[&squad], weapon, die);
        assert_eq!((table.score(&squad, "Obstacles"), table.sheet(&squad).is("Routed")), after);
    }
    table.tap(&id, "Deadly", "");
    table.tap(&id, "Attack: Pistol", "1, 1");
    assert_eq!(table.standing(&id), Standing::Dead);
}

#[test]
fn every_foe_and_ware_reads_whole() {
    let table = table();
    let (game, rules) = (&*table.game, table.rules());
    let listed = rules.book.children("Foes");
    assert_eq!(listed.len(), 10);
    for foe in listed {
        let read = foes::find(game, &foe.title, rules).unwrap()[0].sample(game, 0, rules).unwrap();
        assert!(read.unread.is_empty() && !read.value.items.is_empty(), "{}", foe.title);
        let acts = |item: &Item| !inventory::effects_of(item, rules).is_empty();
        assert!(read.value.items.iter().all(acts), "{}", foe.title);
        assert!(!read.value.fact("Behaviour").is_empty());
    }
    for shelf in shop::shelves(rules) {
        for (_, bullet) in shop::stock(shelf) {
            let (line, price) = shop::priced(&bullet, rules);
            assert_eq!(rules.read(&Item::new(&line)).unread, [""; 0], "{line}");
            let prices: &[&str] = match shelf.title.as_str() {
                "Armour" => &["1", "2", "3"],
                "Ship upgrades" => &["10"],
                _ => &["1"],
            };
            assert!(prices.contains(&price.as_str()), "{bullet}");
        }
    }
}

#[test]
fn a_specialty_that_is_rolled_again_takes_its_skills_with_it() {
    let mut table = table();
    let id = table.make("Psychic", "1, 1, 1, 1, 1, 2, 1");
    let mut sheet = table.sheet(&id).clone();
    table.run("1", |ctx| table.game.roll_part(&mut sheet, "Specialty", ctx)).unwrap();
    assert_eq!(["Telepathy", "Deception"].map(|skill| sheet.scores.get(skill)), [6, 8]);
}

#[test]
fn a_foe_marked_as_attacker_says_who_rolls() {
    let (mut table, id) = sneak();
    let pirate = table.foe("3 pirates with rifles, body armor", "");
    let wasp = table.foe(super::pasted::WASP, "");
    let bar = |one: &str, other: &str| format!("{:?}", table.clash(&[one], &[other]));
    let (theirs, ours) = (bar(&pirate, &id), bar(&id, &pirate));
    assert!(theirs.contains("Foes never roll") && !theirs.contains("Advantage and more"));
    assert_eq!(bar(&wasp, &id), theirs);
    assert!(!ours.contains("Foes never roll") && ours.contains("Advantage and more"));
}
