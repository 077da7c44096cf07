use super::*;

const LIGHT: &str = "Light armour (Armour 1 against d6 or lower)";
const BUCKLER: &str = "Buckler (Armour 1 against melee d6 or lower)";

#[test]
fn a_save_passes_on_the_score_or_less_but_one_and_twenty_are_certain() {
    for (score, roll, verdict) in
        [(11, "11", "Passed"), (11, "12", "Failed"), (0, "1", "Passed"), (25, "20", "Failed")]
    {
        let mut table = city();
        let id = seat(&mut table, &format!("DEX {score}, 3 HP"));
        assert_eq!(table.tap(&id, "DEX", roll).verdict, verdict);
    }
}

#[test]
fn damage_overflows_into_str_and_a_failed_save_is_critical() {
    let mut table = city();
    let id = seat(&mut table, "STR 11, 4 HP, mail (Armour 1)");
    let entry = hurt(&mut table, &id, 7, "10");
    assert_eq!(
        entry.working(false),
        "Hero 0 takes 7 − Armour 1 = 6: HP 4 to 0, STR 11 to 9. d20 10 against STR 9: failed."
    );
    assert_eq!(entry.verdict, "Critical Damage");
    table.tap(&id, "Tended", "");
    assert_eq!(scores(&table, &id, ["HP", "STR"]), [4, 9]);
    assert!(table.sheet(&id).conditions.is_empty());
    table.tap(&id, "Full Rest", "");
    assert_eq!(scores(&table, &id, ["STR"]), [11]);
}

#[test]
fn no_str_is_death_and_the_dead_are_warned_off_resting() {
    let mut table = city();
    let id = seat(&mut table, "STR 3, 1 HP");
    assert_eq!(hurt(&mut table, &id, 9, "").verdict, "Dead");
    assert!(!table.standing(&id).is_up());
    let rest = table.by(&id, "rest");
    assert!(table.refusal(&rest, "0").starts_with("Hero 0 is dead."));
}

#[test]
fn taking_damage_asks_only_what_the_armour_needs() {
    let mut table = city();
    let id = seat(&mut table, &format!("20 HP, {LIGHT}, shield (+1 Armour)"));
    let line = table.game.glance(table.sheet(&id), table.view()).line;
    assert_eq!(line, "Armour 1; 2 vs ≤d6 · Unarmed d4");
    let damage = table.by(&id, "damage").with(4);
    assert_eq!(
        choices(&mut table, &damage, ""),
        ["Attack of d6 or lower: Armour 2", "Anything else: Armour 1"]
    );
    assert_eq!(hurt(&mut table, &id, 4, "0").verdict, "2 damage");
    assert_eq!(hurt(&mut table, &id, 4, "1").verdict, "3 damage");
    assert_eq!(table.play(&damage.with("on"), "").verdict, "4 damage");
    let mailed = seat(&mut table, &format!("20 HP, mail (Armour 1), {BUCKLER}"));
    assert_eq!(hurt(&mut table, &mailed, 1, "").verdict, "No damage");
}

#[test]
fn light_armour_goes_by_the_die_and_not_the_roll() {
    let armour = format!("{LIGHT}, shield (+1 Armour)");
    assert_eq!(through(city(), "Sword (d6)", &armour, "4"), 2);
    assert_eq!(through(city(), "Flail (d8)", &armour, "4"), 3);
}

#[test]
fn the_best_armour_counts_and_three_is_the_most() {
    let both = format!("mail (Armour 1), {BUCKLER}");
    assert_eq!(through(city(), "Sword (d6)", &both, "4"), 3);
    assert_eq!(through(city(), "Bow (d6)", BUCKLER, "4"), 4);
    assert_eq!(through(city(), "Bow (d6)", "cloak (Armour 1 against ranged)", "4"), 3);
    assert_eq!(through(city(), "Sword (d6)", "plate (Armour 3), shield (+1 Armour)", "6"), 3);
    let mut adding = city();
    adding.option("buckler-adds", "on");
    assert_eq!(through(adding, "Sword (d6)", &both, "4"), 2);
}

#[test]
fn exactly_no_hp_leaves_the_scar_for_the_hp_lost() {
    let mut table = city();
    let id = seat(&mut table, "2 HP");
    assert_eq!(hurt(&mut table, &id, 2, "5").verdict, "Scarred");
    let sheet = table.sheet(&id);
    assert_eq!(
        (sheet.items[0].name(), sheet.scores.get("HP"), sheet.scores.max("HP")),
        ("Rattled", 0, 5)
    );
    assert_eq!(scores(&table, &id, ["STR"]), [10]);
}

#[test]
fn some_scars_deprive_and_grow_only_once_healed() {
    let mut table = city();
    let id = seat(&mut table, "5 HP");
    hurt(&mut table, &id, 5, "");
    assert_eq!(table.tap(&id, "Short Rest", "").verdict, "Deprived");
    assert_eq!(scores(&table, &id, ["HP"]), [0]);
    table.tap(&id, "Healed: Laid open", "4, 5");
    table.tap(&id, "Short Rest", "");
    assert_eq!(scores(&table, &id, ["HP"]), [9]);
}

#[test]
fn every_scar_can_raise_a_score_and_none_lowers_one() {
    let sixes = [
        "1, 6",
        "6",
        "4",
        "6,6",
        "6,6",
        "6,6,6",
        "6,6,6",
        "6,6,6",
        "6,6,6",
        "4",
        "6",
        "6,6,6,6,6,6",
        "6,6,6,6,6,6",
    ];
    for (hp, script) in (1..).zip(sixes) {
        let mut table = city();
        let id = seat(&mut table, &format!("{hp} HP"));
        let damage = table.by(&id, "damage").with(hp);
        if table.attempt(&damage, "").is_ok() {
            table.tap(&id, "Healed", script);
        } else {
            table.play(&damage, script);
        }
        let total: i64 =
            ["HP", "STR", "DEX", "CHA"].iter().map(|name| table.sheet(&id).scores.max(name)).sum();
        assert!(total > 30 + hp, "row {hp}");
    }
    let mut table = city();
    let id = seat(&mut table, "6 HP");
    assert!(hurt(&mut table, &id, 6, "1,1,1").working(false).ends_with("maximum CHA stays 10."));
}

#[test]
fn a_misfire_does_nothing_and_lasts_until_a_rest() {
    let mut table = city();
    let id = seat(&mut table, "4 HP, handgun (d8, Bulky, misfires on a 1)");
    let fire = find(&table.page(&id), "Attack with Handgun");
    assert_eq!(table.play(&fire, "1").verdict, "Misfire");
    assert_eq!(table.refusal(&fire, ""), "Handgun is marked Misfired.");
    table.tap(&id, "Short Rest", "");
    assert_eq!(table.play(&fire, "2").verdict, "2 damage");
    assert_eq!(through(city(), "Handgun (d8, misfires on a 1)", "", "1"), 0);
}

#[test]
fn an_option_lets_any_die_misfire() {
    let gun = "Pistol (d6, +d6, misfires on a 1)";
    assert_eq!(through(city(), gun, "", "1, 5"), 5);
    let mut table = city();
    table.option("any-die", "on");
    assert_eq!(through(table, gun, "", "1, 5"), 0);
}

#[test]
fn a_blunderbuss_rolls_for_each_target_once_between_rests() {
    let mut table = city();
    let id = seat(&mut table, "4 HP, blunderbuss (d6 Blast, Rest to reload)");
    assert_eq!(table.tap(&id, "Attack with Blunderbuss", "4, 2, 1, 6").verdict, "4, 1, 6 damage");
    assert!(table.text(&id).contains("[Unloaded]"));
    table.tap(&id, "Short Rest", "");
    assert_eq!(table.tap(&id, "Attack with Blunderbuss", "4, 6, 2, 3").verdict, "4, 3 damage");
}

#[test]
fn impaired_is_a_d4_and_enhanced_a_d12_for_one_attack() {
    let mut table = city();
    let id = seat(&mut table, "4 HP, axe (d8)");
    let mut dice = |toggles: &[&str], script: &str| {
        for toggle in toggles {
            table.tap(&id, toggle, "");
        }
        table.tap(&id, "Attack with Axe", script).rolls[0].dice.clone()
    };
    assert_eq!(dice(&["Impaired", "Bonus"], "4"), "d4");
    assert_eq!(dice(&["Enhanced", "Bonus"], "12, 6"), "{d12,d6}kh1");
    assert_eq!(dice(&["Bonus", "Bonus"], "1, 8"), "2d8kh1");
    assert_eq!(dice(&[], "8"), "d8");
}

#[test]
fn armour_that_other_armour_covers_is_not_asked_about() {
    let light = "Jack (Armour 1 against d6 or lower)";
    for kit in [format!("{light}, {BUCKLER}"), format!("{BUCKLER}, {light}")] {
        let mut table = city();
        let id = seat(&mut table, &format!("6 HP, {kit}"));
        let damage = table.by(&id, "damage").with(3);
        assert_eq!(
            choices(&mut table, &damage, ""),
            ["Attack of d6 or lower: Armour 1", "Anything else: Armour 0"]
        );
        table.option("buckler-adds", "on");
        assert_eq!(choices(&mut table, &damage, "")[0], "Melee d6 or lower: Armour 2");
    }
}

#[test]
fn a_las_weapon_is_one_whatever_its_quirk_says() {
    let reflec = "Reflec (Armour 1, Armour 2 against las)";
    let carbine = "Gilded las-carbine (d6, Quirk: its last owner wants it back)";
    assert_eq!(through(second(), carbine, reflec, "5"), 3);
    assert_eq!(through(second(), "Lash (d6)", reflec, "5"), 4);
}

#[test]
fn tending_saves_the_deprived_but_does_not_raise_them() {
    let mut table = city();
    let id = seat(&mut table, "STR 10, 1 HP");
    table.sheet_mut(&id).set_condition("Deprived", true);
    hurt(&mut table, &id, 3, "20");
    let tended = table.tap(&id, "Tended", "");
    assert!(format!("{tended:?}").contains("they will live"));
    assert!(table.sheet(&id).is("Critical Damage"));
}

#[test]
fn a_wielders_death_outranks_the_damage_dealt() {
    let mut table = second();
    let id = seat(
        &mut table,
        "STR 1, 0 HP, Plasma gun (d8. On an 8 it may explode or overheat (2 damage))",
    );
    let ogre = table.foe("Ogre: 20 HP", "");
    let entry = table.fight(&[&id], &[&ogre], "Plasma", "8, 6");
    assert_eq!((&*entry.verdict, entry.tone), ("Hero 0 is dead", crate::rules::Tone::Bad));
    assert_eq!(entry.lines[0].text, "8 damage.");
}

#[test]
fn a_dead_psyker_is_warned() {
    let mut table = second();
    let id = seat(&mut table, "STR 0, 5 HP");
    table.sheet_mut(&id).items.push(Item::new("Far Sight").listed("Powers"));
    let cast = table.control(&id, "Use Far Sight");
    assert_eq!(table.prompt(&cast, ""), "Hero 0 is dead. Go ahead anyway?");
}

#[test]
fn the_deprived_who_are_tended_are_out_of_danger_but_still_down() {
    let mut table = city();
    let id = seat(&mut table, "STR 9, 1 HP");
    table.sheet_mut(&id).set_condition("Deprived", true);
    hurt(&mut table, &id, 3, "20");
    assert!(table.text(&id).contains("Dies if left"));
    table.tap(&id, "Tended", "");
    assert!(!table.text(&id).contains("Dies if left") && !table.standing(&id).is_up());
    table.tap(&id, "Deprived", "");
    table.tap(&id, "Short Rest", "");
    assert!(table.sheet(&id).conditions.is_empty());
}
