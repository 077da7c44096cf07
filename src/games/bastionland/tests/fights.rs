use super::*;
use crate::engine::odd::harm::is_down;
use crate::engine::odd::strike::{Strike, drop_chance};
use crate::rules::foes::foe_line;

#[test]
fn stat_lines_read_as_blogs_write_them() {
    for line in [
        "STR 14, CHA 3, 5HP, thick hide (Armour 1), fists (d6)",
        "str: 14; wil: 3; hp: 5; Armor 1; fists d6",
        "5 hp, 1 Armour, 14 STR, 3 CHA, d6 fists.",
        "**STR** 14 CHA 3 HP 5 Armour 1. Fists (d6)",
    ] {
        let mut table = city();
        let id = table.foe(&format!("Brute: {line}"), "");
        assert_eq!(scores(&table, &id, ["STR", "DEX", "CHA", "HP"]), [14, 10, 3, 5], "{line}");
        let glance = table.game.glance(table.sheet(&id), table.view()).line;
        assert!(glance.starts_with("Armour 1 · ") && glance.contains("d6"), "{line}: {glance}");
    }
    let add = Action::new("referee.add-foes").with(1).with("Ghost: STR 3");
    assert!(city().refusal(&add, "").contains("needs HP"));
}

#[test]
fn each_foe_rolls_its_own_hp() {
    let mut table = city();
    table.play(
        &Action::new("referee.add-foes").with(1).with("2 goblins: d6+1 HP, spear (d6)"),
        "2, 5",
    );
    assert_eq!(
        table.scene.sheets.iter().map(|foe| foe.scores.get("HP")).collect::<Vec<_>>(),
        [3, 6]
    );
}

#[test]
fn every_listed_foe_is_armed_and_has_three_behaviours() {
    for (table, count) in [(city(), 12), (second(), 12), (first(), 14)] {
        let foes = table.rules().book.children("Foes");
        assert_eq!(foes.len(), count);
        for foe in foes {
            let line = foe_line(foe);
            let mut ones = |_| Some(1);
            let mut ctx = crate::rules::Context::new(
                table.rules(),
                Vec::new(),
                crate::rules::Dice::Thrown(&mut ones),
            );
            let sheet = table.game.make_foe(line.split_once(": ").unwrap().1, &mut ctx).unwrap();
            assert_ne!(
                Strike::best(&sheet, Default::default(), table.rules()).item.name(),
                "Unarmed",
                "{line}"
            );
            assert_eq!((foe.bullets().len(), sheet.scores.0.len()), (3, 4), "{line}");
        }
    }
}

#[test]
fn a_gang_counts_only_its_highest_die() {
    let mut table = city();
    let (one, two) =
        (table.foe("Rat: 2 HP, teeth (d4)", ""), table.foe("Thug: 2 HP, knife (d4), axe (d8)", ""));
    let hero = seat(&mut table, "9 HP, mail (Armour 1)");
    assert_eq!(table.fight(&[&one, &two], &[&hero], "Gang up", "3, 5").verdict, "4 damage");
    table.fight(&[&one, &two], &[&hero], "Choose weapons", "0, 3, 2");
    assert_eq!(scores(&table, &hero, ["HP"]), [3]);
}

#[test]
fn a_blast_rolls_for_each_target_and_other_weapons_pick_one() {
    let mut table = city();
    let hero = seat(&mut table, "9 HP, bomb (d6 Blast), sword (d6)");
    let (one, two) = (table.foe("Rat: 9 HP", ""), table.foe("Bat: 9 HP", ""));
    table.fight(&[&hero], &[&one, &two], "Bomb", "2, 5");
    table.fight(&[&hero], &[&one, &two], "Sword", "1, 4");
    assert_eq!([scores(&table, &one, ["HP"]), scores(&table, &two, ["HP"])], [[7], [0]]);
    assert!(table.sheet(&two).items.is_empty(), "foes take no Scars");
}

#[test]
fn the_drop_chance_is_that_of_the_attack_itself() {
    let gangs: [&[&str]; 4] = [
        &["sword (d6)"],
        &["pistol (d4, +d4, misfires on a 1)", "axe (d4+1)"],
        &["knife (d4)", "melta gun (d4, ignores Armour)"],
        &["maul (d8, non-lethal)"],
    ];
    for (gang, any_die) in gangs.into_iter().zip(["off", "on", "off", "off"]) {
        let mut table = city();
        table.option("any-die", any_die);
        let ids: Vec<String> =
            gang.iter().map(|weapon| seat(&mut table, &format!("1 HP, {weapon}"))).collect();
        let target = table.foe("Rat: STR 3, 1 HP, hide (Armour 1)", "");
        let sheets: Vec<&Sheet> = ids.iter().map(|id| table.sheet(id)).collect();
        let action = crate::engine::odd::attack::action(
            &sheets,
            crate::engine::odd::Weapon::Best,
            &[table.sheet(&target)],
            Default::default(),
        );
        let game = &crate::engine::Hack::new("copy", &table.game.book().text);
        let exact = table.chance(&action, |scene, _| is_down(game, scene.sheet(&target).unwrap()));
        let (ways, of) = exact.split_once('/').unwrap();
        let strikes: Vec<Strike> = sheets
            .iter()
            .map(|sheet| Strike::best(sheet, Default::default(), table.rules()))
            .collect();
        let summed = drop_chance(game, &strikes, table.sheet(&target), table.rules());
        let gap = ways.parse::<f64>().unwrap() / of.parse::<f64>().unwrap()
            - summed.ways as f64 / summed.of as f64;
        assert!(gap.abs() < 1e-8, "{gang:?}: {exact} and {summed}");
    }
    let mut table = city();
    let (hero, rat) = (seat(&mut table, "1 HP, sword (d6)"), table.foe("Rat: STR 1, 3 HP", ""));
    assert_eq!(note(&table.clash(&[&hero], &[&rat]), "Sword"), "50% to drop");
}

#[test]
fn a_coating_acts_once_and_only_on_critical_damage() {
    let mut table = city();
    let hero =
        seat(&mut table, "4 HP, sword (d6), Black Lotus coating (d12 STR loss on Critical Damage)");
    let foe = table.foe("Ogre: STR 12, 1 HP", "");
    table.tap(&hero, "Apply", "");
    let offers = table.tap(&hero, "Attack with Sword", "3").offers;
    assert_eq!(offers[0].label, "Critical Damage: Black Lotus coating");
    table.fight(&[&hero], &[&foe], "Sword", "2, 1");
    assert_eq!(table.fight(&[&hero], &[&foe], "Sword", "2, 20, 9").verdict, "Ogre is dead");
    assert!(table.tap(&hero, "Attack with Sword", "3").offers.is_empty());
}

#[test]
fn barbed_arrows_need_a_bow() {
    let mut table = city();
    let hero = seat(
        &mut table,
        "4 HP, bow (d6), sword (d6), Hunting arrows (d6 DEX loss on Critical Damage)",
    );
    let foe = table.foe("Ogre: STR 18, 1 HP", "");
    table.fight(&[&hero], &[&foe], "Sword", "2, 20");
    table.fight(&[&hero], &[&foe], "Bow", "2, 20, 4");
    table.fight(&[&hero], &[&foe], "Bow", "2, 20, 1");
    assert_eq!(scores(&table, &foe, ["DEX"]), [5]);
}

#[test]
fn blessed_water_burns_the_unholy_each_round() {
    let mut table = city();
    let water = table.rules().table("Trinket").unwrap().rows[3].text.clone();
    let hero = seat(&mut table, &format!("4 HP, {water}"));
    let (ghoul, thug) = (table.foe("Ghoul: 12 HP, unholy", ""), table.foe("Thug: 12 HP", ""));
    assert_eq!(table.fight(&[&hero], &[&thug], "Blessed", "4, 0").verdict, "No damage");
    table.fight(&[&hero], &[&ghoul], "Blessed", "4");
    let round = Action::new("referee.pass").with(0);
    table.play(&round, "3");
    table.sheet_mut(&ghoul).conditions.clear();
    table.play(&round, "");
    assert_eq!(scores(&table, &ghoul, ["HP"]), [5]);
}

#[test]
fn morale_is_offered_at_half_numbers_and_the_mindless_never_rout() {
    let mut table = city();
    let hero = seat(&mut table, "4 HP, sword (d6)");
    table.play(&Action::new("referee.add-foes").with(3).with("Rat: STR 1, CHA 8, 1 HP"), "");
    let corpse = table.foe("Corpse: 1 HP, ignores anything that targets CHA", "");
    assert!(table.fight(&[&hero], &["s1"], "Sword", "6").offers.is_empty());
    let morale = table.fight(&[&hero], &["s2"], "Sword", "6").offers[0].action.clone();
    assert_eq!(table.play(&morale, "1").verdict, "They hold");
    assert_eq!(table.play(&morale, "0, 8").verdict, "They hold");
    assert_eq!(table.play(&morale, "0, 9").verdict, "They rout");
    assert!(table.sheet("s3").is("Routed") && !table.sheet(&corpse).is("Routed"));
}

#[test]
fn the_referee_rolls_reactions_surprise_and_luck() {
    let mut table = city();
    assert_eq!(table.play(&Action::new("reaction"), "12, 13").verdict, "Unfavourable");
    seat(&mut table, "CHA 15, DEX 5, 4 HP");
    assert_eq!(table.play(&Action::new("reaction"), "15").verdict, "Favourable");
    assert_eq!(table.play(&Action::new("surprise"), "6").verdict, "1 surprised");
    let luck = ["1", "3", "4"].map(|face| table.play(&Action::new("luck"), face).verdict);
    assert_eq!(luck, ["Trouble", "A warning", "All clear"]);
}

#[test]
fn a_rival_and_his_lackeys_fight_as_foes_and_outlast_the_fight() {
    let mut table = city();
    let hero = seat(&mut table, "CHA 15, DEX 5, 4 HP, sword (d6)");
    let rival = table.make_seeded("Rival", 1);
    let hired = table.tap(&rival, "Roll a Lackey", "2, 1,1, 1,2, 3,3, 2");
    assert!(hired.rolls.is_empty());
    assert!(format!("{hired:?}").contains("A new Lackey: STR 2, DEX 3, CHA 6, HP 1."));
    let lackey = table.scene.sheets[2].id.clone();
    assert_eq!(table.play(&Action::new("surprise"), "6").verdict, "1 surprised");

    table.play(&Action::new("referee.rivals"), "");
    let blow = table.fight(&[&hero], &[&lackey], "Sword", "6");
    assert_eq!(table.scene.round, 1);
    let morale = blow.offers[0].action.clone();
    let rat = table.foe("Rat: 1 HP", "");
    table.play(&morale, "1, 20");
    assert!(table.sheet(&rat).is("Routed") && !table.sheet(&rival).is("Routed"));
    table.play(&morale, "20");
    assert!(table.sheet(&rival).is("Routed") && !table.sheet(&hero).is("Routed"));
    table.play(&Action::new("referee.end-fight"), "");
    assert!(table.sheet(&rival).conditions.is_empty());

    // He is not in the next fight, so nobody is asked who leads.
    table.foe("Rat: 1 HP", "");
    assert_eq!(table.play(&morale, "20").verdict, "They rout");
    assert!(!table.sheet(&rival).is("Routed"));
}
