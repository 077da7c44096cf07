//! Each rule of Into the Odd, with and without it.

use super::*;

/// What `play` comes to in a game with the rule, and in one without. Its hero has STR 10, DEX 10 and 3 HP.
fn both<T>(rule: &str, play: impl Fn(&mut Playtest, &str) -> T) -> [T; 2] {
    ["", &format!("## Game\n- Without: {rule}\n")].map(|setting| {
        let text = format!("# Odd\n{setting}## Character\n- STR: 10\n- DEX: 10\n- WIL: 10\n- HP: 3\n- Gear: Flail (2d6)");
        assert_eq!(problems(&text), [""; 0]);
        let mut table = table(&text);
        let id = table.make("", "");
        play(&mut table, &id)
    })
}

fn hurt(table: &mut Playtest, id: &str, damage: i64) -> Result<String, String> {
    let entry = table.attempt(&table.by(id, "damage").with(damage), "");
    entry.map(|entry| entry.verdict).map_err(|pause| pause.to_string())
}

fn carry(table: &mut Playtest, id: &str, lines: &[&str]) {
    table.sheet_mut(id).items.extend(lines.iter().map(|line| crate::rules::Item::new(line)));
}

fn offers(table: &Playtest, id: &str, name: &str) -> bool {
    let page = [table.page(id), table.game.referee(table.view())].concat();
    flatten(&page).into_iter().filter_map(control).any(|(label, _)| label == name)
}

#[test]
fn wounds_may_leave_no_scar_and_call_for_no_save() {
    assert_eq!(both("Scars", |table, id| hurt(table, id, 3).unwrap()), ["Scarred", "3 damage"]);
    let [with, without] = both("Critical Damage", |table, id| hurt(table, id, 5));
    assert!(with.unwrap_err().contains("STR save") && without.unwrap() == "5 damage");
}

#[test]
fn an_ability_may_fall_to_nothing_harmlessly_or_have_no_maximum() {
    let at_nothing = |table: &mut Playtest, id: &str| {
        table.sheet_mut(id).scores.set("DEX", 0);
        table.standing(id).word()
    };
    assert_eq!(both("Paralysis", at_nothing), ["Paralysed", ""]);
    let max = |table: &mut Playtest, id: &str| table.sheet(id).scores.find("DEX").unwrap().max;
    assert_eq!(both("Ability loss", max), [Some(10), None]);
}

#[test]
fn gear_may_be_no_burden_stack_freely_or_be_unknown() {
    let burdened = |table: &mut Playtest, id: &str| {
        carry(table, id, &["Anvil (Bulky)"; 3]);
        table.text(id).contains("drop HP to 0")
    };
    assert_eq!(both("Bulky", burdened), [true, false]);
    let armoured = |table: &mut Playtest, id: &str| {
        carry(table, id, &["Plate (Armour 3)", "Shield (+1 Armour)"]);
        hurt(table, id, 5).unwrap()
    };
    assert_eq!(both("Armour limit", armoured), ["2 damage", "1 damage"]);
    let armed = |table: &mut Playtest, _: &str| {
        table.game.plays(&table.rules().typed("Pistol", ""), table.rules()).weapon
    };
    assert_eq!(both("Odd gear", armed), [true, false]);
}

#[test]
fn its_buttons_and_its_text_may_go() {
    for (rule, button) in [
        ("Rests", "Short Rest"),
        ("Deprived", "Deprived"),
        ("Impaired", "Enhanced"),
        ("Morale", "Morale"),
    ] {
        assert_eq!(both(rule, |table, id| offers(table, id, button)), [true, false], "{rule}");
    }
    assert_eq!(
        both("Rule text", |table, _| table.rules().book.section("Saves").is_some()),
        [true, false]
    );
}

#[test]
fn every_die_may_count() {
    let alone = |table: &mut Playtest, id: &str| table.tap(id, "Attack with Flail", "2, 5").verdict;
    assert_eq!(both("Highest die", alone), ["5 damage", "7 damage"]);
    let ganged = |table: &mut Playtest, id: &str| {
        let (other, foe) = (table.make("", ""), table.foe("Ogre: 20 HP", ""));
        table.fight(&[id, &other], &[&foe], "Gang up", "1, 2, 1, 5");
        table.score(&foe, "HP")
    };
    assert_eq!(both("Ganging up", ganged), [15, 13]);
}
