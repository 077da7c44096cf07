use super::{BlackSword, Player};

use crate::mechanics::testing::{find, flatten};
use crate::rules::widget::Piece;
use crate::rules::{Action, Pause, Widget};

/// A Barbarian Chieftain, Wildling and Street urchin: STR 11, DEX 11, CON 11, the rest 10,
/// with a warhammer and a claymore.
pub fn barbarian() -> Player {
    let script = "1, 3,4, 3,4, 3,4, 3,4, 3,4, 3,4, 1, 2, 9, 15, 9, 1, 3, 1";
    Player::new(BlackSword::new(), "Barbarian", script)
}

pub fn with(table: &str, name: &str) -> Player {
    let mut player = barbarian();
    let list = ["Backgrounds", "Gifts"]
        .into_iter()
        .find(|list| table.to_lowercase().contains(&list.to_lowercase()));
    player.learn(table, name, if table == "Marvels" { "" } else { list.unwrap_or(table) });
    player
}

const HAMMER: &str = "Attack: Warhammer";

#[test]
fn a_character_has_an_origin_backgrounds_and_gear() {
    let player = barbarian();
    let scores = ["STR", "DEX", "CON", "INT", "HP", "Doom", "Coins"].map(|name| player.score(name));
    assert_eq!(scores, [11, 11, 11, 10, 11, 6, 25]);
    for part in [
        "Level 1 Barbarian",
        "slave camp",
        "Wildling",
        "Street urchin",
        "Claymore",
        "Thyrenian, Alashan",
    ] {
        assert!(player.text().contains(part), "{part} in {}", player.text());
    }
}

#[test]
fn backgrounds_never_repeat_at_most_one_is_unique_and_pacts_come_with_them() {
    let mut player = barbarian();
    for seed in 0..60 {
        let id = player.table.make_seeded("", seed);
        let hero = player.table.sheet(&id);
        let has = |name| usize::from(super::super::knows(hero, name, player.table.rules()));
        let mut lines: Vec<_> =
            hero.items.iter().filter(|item| !item.list.is_empty()).map(|item| &item.line).collect();
        lines.sort();
        assert!(lines.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            hero.list("Backgrounds").len() == 3
                && has("Berserker") + has("Inventor") + has("Assassin") <= 1
        );
        assert_eq!(hero.scores.max("HP"), hero.scores.get("CON"));
        assert_eq!(
            [hero.list("Demons").len(), hero.list("Spirits").len()],
            [2 * has("Warlock"), 2 * has("Shaman")]
        );
        assert_eq!(
            hero.list("Spells").len(),
            4 * has("Forbidden knowledge") + 2 * has("Silversmith sorcerer")
        );
        let coins = [("Barbarian", 25), ("Civilised", 50), ("Decadent", 100)];
        assert!(coins.contains(&(hero.fact("Origin"), hero.scores.get("Coins"))));
    }
}

#[test]
fn rerolling_a_background_takes_its_bonus_with_it() {
    let mut player = barbarian();
    player.play(&player.table.by(&player.id, "edit.reroll").with("Background 2"), "5");
    assert_eq!(["CON", "HP", "WIS"].map(|name| player.score(name)), [10, 10, 11]);
    player.play(&player.table.by(&player.id, "edit.reroll").with("Background 3"), "11, 1, 2, 3");
    assert_eq!(player.hero().fact("Speaks"), "Thyrenian, Alashan, Amaric, Askavian");
}

#[test]
fn the_lists_are_whole() {
    let player = barbarian();
    let lists = [
        ("Barbarian backgrounds", 10),
        ("Civilised backgrounds", 9),
        ("Decadent backgrounds", 7),
        ("Barbarian birthplaces", 20),
        ("Civilised birthplaces", 20),
        ("Decadent birthplaces", 20),
        ("Barbarian weapons", 10),
        ("Civilised weapons", 10),
        ("Decadent weapons", 10),
        ("Gifts of Balance", 5),
        ("Gifts of Chaos", 5),
        ("Gifts of Law", 5),
        ("Languages", 9),
        ("Demons", 13),
        ("Spirits", 9),
        ("Spells", 41),
        ("Faerie ties", 12),
        ("Marvels", 15),
        ("Helpless", 6),
        ("Torn Veil", 6),
        ("Demon's revenge", 6),
        ("Attribute scores", 6),
    ];
    assert_eq!(lists.map(|(name, _)| (name, player.count(name))), lists);
}

#[test]
fn a_test_must_fall_below_the_attribute_and_a_20_rolls_doom() {
    let mut player = barbarian();
    let verdicts = ["1", "10", "11", "20, 2"].map(|dice| player.verdict("STR", dice));
    assert_eq!(verdicts, ["Critical success", "Success", "Failure", "Critical failure"]);
    assert_eq!(player.score("Doom"), 4);
}

#[test]
fn advantage_lasts_one_roll_and_cancels_disadvantage() {
    let mut player = barbarian();
    player.press("edge", "Advantage");
    assert_eq!(
        player.table.chance(&player.action("STR"), |_, entry| entry.verdict.ends_with("uccess")),
        "3/4"
    );
    assert_eq!(player.verdict("STR", "19, 3"), "Success");
    player.set("Doom", 0);
    assert_eq!(player.verdict("STR", "19, 3"), "Failure");
    player.press("edge", "Advantage");
    assert_eq!(player.verdict("STR", "3"), "Success");
}

#[test]
fn calling_on_doom_subtracts_a_roll_and_always_steps_down() {
    let mut player = barbarian();
    for (dice, verdict, doom) in [
        ("5", "Success", 6),
        ("17", "Failure", 6),
        ("14, 4", "Success", 4),
        ("14, 3", "Failure", 0),
    ] {
        player.press("Call on Doom", "Call on Doom");
        assert_eq!((player.verdict("STR", dice).as_str(), player.score("Doom")), (verdict, doom));
    }
    assert!(matches!(player.table.attempt(&player.action("Doom"), ""), Err(Pause::Refused(_))));
    assert_eq!(player.verdict(HAMMER, "2, 3, 6, 2"), "2 damage");
}

#[test]
fn repeating_an_action_rolls_doom_with_disadvantage_if_it_already_did() {
    let mut player = barbarian();
    player.press("Repeat action", "Repeat action");
    assert_eq!(player.verdict(HAMMER, "3, 5, 4"), "4 damage");
    player.press("Repeat action", "Repeat action");
    player.press("twist", "Brutal");
    assert_eq!(
        (player.verdict(HAMMER, "6, 2, 5, 4").as_str(), player.score("Doom")),
        ("6 damage", 4)
    );
}

#[test]
fn damage_follows_the_weapon_and_the_talents() {
    let mut plain = barbarian();
    assert_eq!(plain.verdict(HAMMER, "1, 5"), "11 damage");
    assert_eq!(plain.verdict("Attack: Claymore", "5, 2, 6"), "6 damage");
    assert_eq!(plain.verdict("Attack: Unarmed", "1, 4"), "8 damage");
    let cases = [
        ("Barbarian backgrounds", "Raider", HAMMER, "1", 11),
        ("Decadent backgrounds", "Vicious", HAMMER, "1, 8", 16),
        ("Decadent backgrounds", "Vicious", "Attack: Unarmed", "1, 6", 12),
        ("Decadent backgrounds", "Pit-fighter", "Attack: Unarmed", "1, 6", 12),
        ("Gifts of Chaos", "Bloodlust", HAMMER, "1, 1", 9),
        ("Gifts of Law", "Battle hardened", HAMMER, "3, 1", 7),
    ];
    for (table, name, attack, dice, damage) in cases {
        assert_eq!(with(table, name).verdict(attack, dice), format!("{damage} damage"), "{name}");
    }
}

#[test]
fn hunters_and_assassins_hit_without_a_test_and_sword_masters_use_dex() {
    for (table, name, twist, dice, verdict) in [
        ("Barbarian backgrounds", "Hunter", "First arrow", "4", "5 damage"),
        ("Decadent backgrounds", "Assassin", "Unaware target", "", "11 damage"),
    ] {
        let mut player = with(table, name);
        player.press("twist", twist);
        assert_eq!(player.verdict(HAMMER, dice), verdict);
    }
    let mut master = with("Civilised backgrounds", "Sword master");
    master.set("DEX", 15);
    master.carry("Rapier (melee, blade)");
    assert_eq!(
        [master.verdict("Attack: Rapier", "14, 2"), master.verdict(HAMMER, "14")],
        ["2 damage", "Miss"]
    );
}

#[test]
fn foes_follow_their_level_and_threat_counts_both_ways() {
    let mut player = barbarian();
    let foe = player.table.foe("Guard: level 3, medium armour", "");
    assert_eq!(player.hp_of(&foe), 18);
    assert_eq!(player.attack(&[&foe], "Warhammer", "9").verdict, "Miss");
    player.attack(&[&foe], "Warhammer", "8, 5");
    assert_eq!(player.hp_of(&foe), 13);
    assert_eq!(player.defend(&[&foe], "Dodge", "8").verdict, "Unharmed");
    assert_eq!(player.defend(&[&foe], "Parry", "9").verdict, "6 HP lost");
    assert_eq!(
        ["2", "3"].map(|die| player.play(&Action::new("morale"), die).verdict),
        ["They hold", "They flee"]
    );
    let nameless = Action::new("referee.add-foes").with(1).with("Guard: big");
    assert!(
        matches!(player.table.attempt(&nameless, ""), Err(Pause::Refused(why)) if why.contains("level"))
    );
}

#[test]
fn an_attack_shows_its_chance_to_drop_the_foe() {
    let mut player = barbarian();
    let foe = player.table.foe("Thug: Level 1", "");
    let clash = player.clash(&[&player.id], &[&foe]);
    assert_eq!(
        player
            .table
            .chance(&find(&clash, "Warhammer"), |scene, _| scene.sheets[1].scores.get("HP") == 0),
        "1/5"
    );
    assert!(flatten(&clash).iter().any(
        |widget| matches!(widget.piece(), Piece::Button(button) if button.note == "hit 50%, drop 20%")
    ));
}

#[test]
fn attack_effects_roll_doom_and_mark_the_target() {
    let effects = [
        ("Break", "3, 5, 4", [6, 10], "Weapon broken"),
        ("Brutal", "3, 5, 4", [3, 10], ""),
        ("Disarm", "3, 5", [10, 10], "Disarmed"),
        ("Entangle", "3, 5", [10, 10], "Entangled"),
        ("Flurry", "3, 5, 4", [6, 10], ""),
        ("Pin down", "3, 5, 4", [6, 10], "Pinned down"),
        ("Sacrifice", "3, 5, 4", [2, 10], ""),
        ("Shove", "3, 5", [10, 10], "Shoved"),
        ("Sweep", "3, 5, 4", [6, 6], ""),
    ];
    for (effect, dice, hp, condition) in effects {
        let mut player = barbarian();
        let foes = [0; 2].map(|_| player.table.foe("Zealot: Level 2", ""));
        player.press("twist", effect);
        player.attack(&[&foes[0], &foes[1]], "Warhammer", dice);
        assert_eq!([player.hp_of(&foes[0]), player.hp_of(&foes[1])], hp, "{effect}");
        assert_eq!(player.table.sheet(&foes[0]).conditions.join(""), condition);
        assert_eq!(player.text().contains("Broken"), effect == "Sacrifice");
    }
}

#[test]
fn ongoing_damage_is_rolled_each_round_until_depleted() {
    let mut player = barbarian();
    let foe = player.table.foe("Zealot: Level 2", "");
    player.press("twist", "Vicious");
    player.attack(&[&foe], "Warhammer", "3, 5, 1");
    for (dice, hp) in [("4", 5), ("2", 3), ("", 3)] {
        player.play(&Action::new("referee.pass").with(0), dice);
        assert_eq!(player.hp_of(&foe), hp);
    }
}

#[test]
fn armour_subtracts_and_a_fumbled_parry_ignores_it_and_breaks_the_shield() {
    let mut player = barbarian();
    player.carry("Mail (Armour 2)");
    player.carry_as("Round shield", "Shield");
    assert_eq!(player.verdict("Dodge", "15, 5"), "3 HP lost");
    assert_eq!(player.verdict("Parry", "15, 4"), "Unharmed");
    assert_eq!(player.verdict("Parry", "20, 20, 6, 5"), "5 HP lost");
    assert_eq!(player.verdict("Parry", "15, 1"), "0 HP lost");
    assert_eq!(with("Gifts of Chaos", "Armour of scars").verdict("Dodge", "15, 5"), "4 HP lost");
    player.learn("Faerie ties", "Trollish ruggedness", "Faerie ties");
    assert!(player.text().contains("Armour 3"));
}

#[test]
fn rage_adds_a_die_halves_wounds_and_ends_on_a_1() {
    let mut player = with("Barbarian backgrounds", "Berserker");
    player.tap("Use: Berserker", "");
    assert_eq!(player.verdict("Dodge", "15, 5"), "3 HP lost");
    assert_eq!(
        ["5, 2, 6", "5, 2, 1", "5, 2"].map(|dice| player.verdict(HAMMER, dice)),
        ["8 damage", "3 damage", "2 damage"]
    );
    assert!(player.text().contains("0 left"));
    player.tap("Long rest", "");
    assert!(player.text().contains("1 left"));
}

#[test]
fn survivors_luck_trades_a_weapon_for_a_wound_once_a_session() {
    let mut player = with("Gifts of Balance", "Survivor's luck");
    let hit = player.tap("Dodge", "15, 9");
    player.play(&hit.offers[0].action, "");
    assert_eq!((player.score("HP"), player.tap("Dodge", "15, 1").offers.len()), (11, 0));
    player.tap("New session", "");
    assert_eq!(player.tap("Dodge", "15, 1").offers[0].label, "Lose Claymore instead");
}

#[test]
fn initiative_tests_wis_and_scouts_have_advantage() {
    assert!(barbarian().tap("Initiative", "1").working(false).contains("Three actions"));
    assert_eq!(barbarian().play(&Action::new("initiative"), "10").verdict, "Foes act first");
    assert_eq!(
        with("Barbarian backgrounds", "Scout").verdict("Initiative", "10, 9"),
        "Before the foes: Ashkar"
    );
}

#[test]
fn the_helpless_table_has_six_fates() {
    let fates = [
        ("1, 3", 3, "STR 11"),
        ("2, 1, 3", 3, "Broken"),
        ("3, 3", 3, "Impaired"),
        ("4, 3", 3, "Injured"),
        ("5, 3, 3", 3, "STR 10"),
        ("5, 4, 3", 3, "DEX 10"),
        ("6", 0, "Dead"),
    ];
    for (dice, hp, shown) in fates {
        let mut player = barbarian();
        player.set("HP", 0);
        player.tap("Helpless", dice);
        assert!(
            player.score("HP") == hp && player.text().contains(shown),
            "{dice}: {}",
            player.text()
        );
    }
    let mut player = with("Gifts of Law", "Will to live");
    player.learn("Gifts of Law", "Tough as nails", "Gifts");
    player.set("HP", 0);
    let dies =
        |name| player.table.chance(&player.action(name), |scene, _| scene.sheets[0].is("Dead"));
    assert_eq!([dies("Helpless"), dies("Roll with a surgeon")], ["1/36", "0/1"]);
    player.tap("Helpless", "6, 3, 2");
    assert_eq!((player.score("HP"), player.verdict("DEX", "2, 19").as_str()), (3, "Failure"));
}

#[test]
fn a_short_rest_heals_half_con_and_a_long_one_restores_doom() {
    let mut player = barbarian();
    player.set("HP", 1);
    player.set("Doom", 0);
    player.tap("Short rest", "");
    assert_eq!([player.score("HP"), player.score("Doom")], [6, 0]);
    assert!(player.tap("Short rest", "").working(false).contains("only one"));
    player.tap("Long rest", "");
    assert_eq!([player.score("HP"), player.score("Doom")], [11, 6]);
    player.learn("Gifts of Balance", "Meditation", "Gifts");
    player.set("Doom", 4);
    player.tap("Short rest", "");
    assert_eq!(player.score("Doom"), 6);
}

#[test]
fn stories_reset_at_each_level_unless_they_run_on() {
    for (running, offers) in [("off", 0), ("on", 1)] {
        let mut player = barbarian();
        player.table.option("running-stories", running);
        let story = player.action("An adventure survived").with("The Salt Queen");
        let told = player.play(&story, "");
        player.play(&told.offers[0].action, "0");
        assert_eq!(["Level", "STR", "HP"].map(|name| player.score(name)), [2, 12, 12]);
        assert_eq!(player.play(&story, "").offers.len(), offers);
    }
}

#[test]
fn ten_levels_give_attributes_gifts_hp_and_a_larger_doom_die() {
    let mut player = barbarian();
    player.set("STR", 17);
    for choices in ["0", "12, 0", "0, 0", "0", "0", "0", "0, 0", "0", ""] {
        player.tap("Level up", choices);
    }
    assert_eq!(
        ["STR", "DEX", "CON", "HP", "Doom"].map(|name| player.score(name)),
        [18, 14, 13, 19, 8]
    );
    assert_eq!(player.hero().list("Gifts").len(), 4);
    assert!(player.table.attempt(&player.action("Level up"), "").is_err());
    assert_eq!(player.verdict(HAMMER, "5, 12"), "12 damage");
    assert!(player.tap(HAMMER, "5, 1").working(false).contains("Warhammer breaks"));
}

#[test]
fn prices_are_rolled_and_upkeep_is_con() {
    let mut player = barbarian();
    player.buy("Light armour", "2, 1");
    player.tap("Pay upkeep", "");
    player.buy("Light armour", "1, 0");
    assert!(player.score("Coins") == 4 && player.text().contains("Light armour"));
}

#[test]
fn the_doomed_are_not_held_to_a_button_that_they_cannot_see() {
    let mut player = barbarian();
    player.press("Repeat action", "Repeat action");
    player.set("Doom", 0);
    assert_eq!(player.verdict("STR", "3, 4"), "Success");
}

#[test]
fn an_assassins_sure_hit_does_not_pass_to_someone_else() {
    let mut player = barbarian();
    let foe = player.table.foe("Guard: Level 1", "");
    player.press("twist", "Unaware target");
    assert_eq!(player.attack(&[&foe], "Warhammer", "15").verdict, "Miss");
}

#[test]
fn a_defence_shows_its_chance_and_leaves_out_a_drop_that_cannot_happen() {
    let mut player = barbarian();
    let foe = player.table.foe("Guard: Level 3", "");
    let clash = player.clash(&[&foe], &[&player.id]);
    let noted = |widget: &&Widget| matches!(widget.piece(), Piece::Button(button) if button.note == "DEX, safe 40%");
    assert!(flatten(&clash).iter().any(noted));
}

#[test]
fn a_new_band_has_a_name_of_its_own() {
    let table = barbarian().table;
    let (band, _) = table.run("3", |ctx| table.game.make_group(None, ctx)).unwrap();
    assert_eq!(band.name, "The Salt Exiles");
}
