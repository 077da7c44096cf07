//! What players type, and what they reword.

use super::*;
use crate::games::from_markdown;
use crate::rules::reading::summary;

fn add(table: &mut Playtest, id: &str, line: &str) -> Entry {
    table.play(&table.by(id, "edit.add-item").with("").with(line), "")
}

fn reading(table: &Playtest, line: &str) -> String {
    summary(&*table.game, &table.rules().typed(line, ""), table.rules())
}

/// Someone at STR 4 of 12 and 1 HP of 6, who has typed this line.
fn hurt_with(line: &str) -> (Playtest, String) {
    let mut table = city();
    let id = seat(&mut table, "STR 12, 6 HP");
    table.sheet_mut(&id).scores.set("STR", 4);
    table.sheet_mut(&id).scores.set("HP", 1);
    add(&mut table, &id, line);
    (table, id)
}

/// A hack whose Scars are these rows, and someone in it with 2 HP.
fn scarred_by(rows: &str) -> (Playtest, String) {
    let book = format!("# Odd\n## Character\n- STR: 3d6\n- HP: d6\n## Scars\n{rows}");
    let mut table = Playtest::new(from_markdown("odd", &book));
    let id = seat(&mut table, "2 HP");
    (table, id)
}

#[test]
fn a_typed_line_says_what_it_will_do() {
    let table = city();
    for (line, said) in [
        ("Bowie knife (d6)", "Melee weapon, d6 damage."),
        ("Elbow guard", "Just gear."),
        ("Silver cup (worth d6 gc)", "Just gear."),
        ("Tonic (heals d6 STR)", "Heals d6 STR."),
        ("Cursed blade (d8-1)", "Melee weapon, d8-1 damage."),
        ("Long sword +1", "Melee weapon, d6+1 damage."),
        ("longbow", "Ranged weapon, d6 damage, Bulky, bow."),
        ("Chainmail", "Armour 1, Bulky."),
        ("Shield +1", "+2 Armour, Bulky, shield."),
        ("Potion of healing (d6+1)", "Heals d6+1 STR."),
        ("Maul (2d6)", "Melee weapon, d6+d6 damage, the highest die counts."),
        ("Caltrops (3 damage)", "“3 damage” is not rolled."),
        ("Hide (Armour 1 against bites)", "Armour 1 against bites (it will ask)."),
    ] {
        assert_eq!(reading(&table, line), said, "{line}");
    }
}

#[test]
fn a_bare_name_shows_what_it_plays_as() {
    let (table, id) = hurt_with("Chainmail");
    assert!(format!("{:?}", table.page(&id)).contains("Armour 1, Bulky"));
}

#[test]
fn a_games_own_catalogue_outranks_the_shared_one() {
    assert!(reading(&first(), "lasgun").starts_with("Ranged weapon, d8 damage"));
    assert!(reading(&second(), "lasgun").starts_with("Ranged weapon, d6+d6 damage"));
    assert!(reading(&city(), "pistol").ends_with("misfires on a 1."));
}

#[test]
fn a_typed_gun_of_another_name_is_only_offered_as_one() {
    let table = first();
    let typed = table.rules().typed("Rail-gun (d10)", "");
    assert_eq!(table.rules().read(&typed).value.near.as_deref(), Some("Gun"));
    assert!(!table.game.plays(&typed, table.rules()).ranged);
}

#[test]
fn a_remedy_gives_back_what_it_says_and_no_more() {
    for (line, script, expected) in [
        ("Tonic (heals d6 STR)", "0, 3", [7, 1]),
        ("Potion (restores d6 STR)", "0, 2", [6, 1]),
        ("Salve (restores 2 HP)", "0", [4, 3]),
        ("Healing potion", "0, 5", [9, 1]),
        ("Potion of healing (d6+1)", "0, 5", [10, 1]),
    ] {
        let (mut table, id) = hurt_with(line);
        let take = table.control(&id, "Use");
        table.play(&take, script);
        assert_eq!(scores(&table, &id, ["STR", "HP"]), expected, "{line}");
        assert!(table.refusal(&take, "").contains("is used up"), "{line}");
        table.tap(&id, "Refill", "");
        table.play(&take, script);
    }
}

#[test]
fn doses_and_grenades_count_down() {
    let (mut table, id) = hurt_with("Salve (restores 2 HP, 2 doses)");
    let take = table.control(&id, "Use: Salve");
    table.play(&take, "0");
    table.play(&take, "0");
    assert_eq!(table.refusal(&take, ""), "Salve is used up.");
    add(&mut table, &id, "2 bombs (d8, one use)");
    let throw = table.control(&id, "Attack with 2 bombs");
    assert!(table.play(&throw, "3").working(false).contains("1 left"));
    table.play(&throw, "3");
    assert_eq!(table.refusal(&throw, ""), "2 bombs is marked Used up.");
}

#[test]
fn a_penalty_comes_off_the_damage_and_never_heals() {
    assert_eq!(through(city(), "Cursed blade (d8-1)", "", "8"), 7);
    assert_eq!(through(city(), "Cursed blade (d8-3)", "", "1"), 0);
}

#[test]
fn a_perk_that_mentions_reloading_is_a_note() {
    let mut table = second();
    let id = seat(&mut table, "4 HP, needle rifle (d6, Perk: quick to reload)");
    table.tap(&id, "Attack with Needle rifle", "3");
    assert_eq!(table.tap(&id, "Attack with Needle rifle", "4").verdict, "4 damage");
}

#[test]
fn armour_goes_by_the_qualities_of_a_blow_and_asks_when_it_cannot_tell() {
    let (apron, reflec) = ("Apron (Armour 2 against fire or las)", "Reflec (Armour 2 against las)");
    assert_eq!(through(first(), "Brand (d6, flaming)", apron, "5"), 3);
    assert_eq!(through(first(), "Laspistol (d6)", apron, "5"), 3);
    assert_eq!(through(first(), "Fire poker (d6)", apron, "5, 0"), 5);
    assert_eq!(through(first(), "Zapper (d6, Ranged)", reflec, "5, 1"), 3);
    assert_eq!(through(first(), "Autogun (d6, taken from a las smith)", reflec, "5"), 5);
    assert_eq!(through(first(), "Bite (d6)", "Hide (Armour 1 against bites)", "5, 1"), 4);
}

#[test]
fn armour_set_by_hand_counts_until_it_is_released() {
    let mut table = city();
    let id = seat(&mut table, "20 HP, mail (Armour 1), pavise (Armour 3 against ranged)");
    table.tap(&id, "Armour", "2");
    assert!(format!("{:?}", table.page(&id)).contains("set by hand"));
    assert_eq!(hurt(&mut table, &id, 5, "1").verdict, "3 damage");
    assert_eq!(hurt(&mut table, &id, 5, "0").verdict, "2 damage");
    table.tap(&id, "Armour", "1");
    assert_eq!(hurt(&mut table, &id, 5, "1").verdict, "4 damage");
}

#[test]
fn ether_knocks_out_for_an_hour_and_poison_spares_the_immune() {
    let (mut table, id) = hurt_with("Ether leaves");
    table.tap(&id, "Use: Ether", "0, 20");
    assert!(table.sheet(&id).is("Passed out") && table.scene.timers.len() == 1);
    add(&mut table, &id, "Lotus (lose d6 CHA if consumed)");
    let husk = table.foe("Husk: 2 HP, ignores anything that targets CHA", "");
    table.tap(&id, "Use: Lotus", "0");
    assert_eq!(scores(&table, &husk, ["CHA"]), [10]);
}

#[test]
fn a_power_plays_its_effects_whatever_its_words() {
    let mut table = second();
    let id = seat(&mut table, "9 HP");
    let guard = table.foe("Guard: 9 HP, plate (Armour 1)", "");
    table.tap(&id, "Learn a power", "2, Gentle Mending {targets: deal 2d6}");
    assert_eq!(table.tap(&id, "Use Gentle Mending", "2, 0, 3, 3").verdict, "6 damage");
    assert_eq!([table.score(&id, "HP"), table.score(&guard, "HP")], [7, 4]);
}

#[test]
fn a_scar_does_what_its_braces_say_whatever_its_words() {
    let (mut table, id) = scarred_by("1-2. Sonné (Deprived; add d4 to STR) {max HP + d6}");
    assert_eq!(hurt(&mut table, &id, 2, "5").verdict, "Scarred");
    let sheet = table.sheet(&id);
    assert_eq!([sheet.scores.max("HP"), sheet.scores.max("STR")], [7, 10]);
    assert!(sheet.conditions.is_empty() && !table.text(&id).contains('{'));
}

#[test]
fn a_scar_with_no_braces_plays_as_the_first_release_worded_it() {
    let row = "1-2. Winded (Deprived until you have slept; once healed, add d4 to HP)";
    let (mut table, id) = scarred_by(row);
    hurt(&mut table, &id, 2, "");
    assert!(table.sheet(&id).is("Deprived"));
    table.tap(&id, "Healed", "3");
    assert!(table.sheet(&id).scores.max("HP") == 5 && !table.sheet(&id).is("Deprived"));
}

#[test]
fn a_reworded_scar_with_no_braces_plays_as_the_books_of_its_name() {
    let mut table = city();
    let id = seat(&mut table, "4 HP");
    let mut scar = Item::new("Cracked ribs (it hurts to laugh)").listed("Scars");
    scar.marks.set("Unhealed", 1);
    table.sheet_mut(&id).items.push(scar);
    table.tap(&id, "Healed", "4, 5");
    assert_eq!(table.sheet(&id).scores.max("HP"), 9);
}

#[test]
fn deprived_lasts_until_the_last_scar_that_brought_it_has_healed() {
    let mut table = city();
    let id = seat(&mut table, "5 HP");
    hurt(&mut table, &id, 5, "");
    table.sheet_mut(&id).scores.set("HP", 3);
    hurt(&mut table, &id, 3, "");
    table.tap(&id, "Healed: Winded", "1");
    assert!(table.sheet(&id).is("Deprived"));
    table.tap(&id, "Healed: Laid open", "1, 1");
    assert!(!table.sheet(&id).is("Deprived"));
}

#[test]
fn a_scars_own_damage_leaves_no_other_and_its_timer_is_offered() {
    let (mut table, id) = scarred_by("1-2. Again {HP = 1; deal 1; gain Dazed for 3 rounds}");
    let timer = hurt(&mut table, &id, 2, "").offers[0].action.clone();
    table.play(&timer, "");
    assert_eq!((table.sheet(&id).items.len(), table.scene.timers[0].left), (1, 3));
}

#[test]
fn a_hacks_own_shorthand_adds_to_the_shared_one_and_its_gear_may_act() {
    let book = "# Fen\n## Character\n- STR: 9\n- HP: 5\n- Gear: Gaff; Punt gun; Eel {HP - 1; STR - 2}\n\
        ## Shorthand\n### Other names\n- Gaff (d8, two-handed)";
    let mut table = Playtest::new(from_markdown("fen", book));
    let id = table.make("", "");
    assert_eq!(reading(&table, "Gaff"), "Melee weapon, d8 damage, two-handed.");
    table.tap(&id, "Use: Eel", "");
    assert_eq!(scores(&table, &id, ["HP", "STR"]), [4, 7]);
}
