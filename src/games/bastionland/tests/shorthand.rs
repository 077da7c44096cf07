use super::*;
use crate::engine::odd::gear::Key;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

fn read(line: &str) -> Gear {
    thread_local!(static CITY: Playtest = city());
    CITY.with(|table| gear(table, line))
}

#[test]
fn weapons_read_in_any_phrasing_and_case() {
    for (line, dice) in [
        ("Saint's jawbone (d4, hums)", &[4][..]),
        ("Blunderbuss (D6 BLAST, Bulky)", &[6]),
        ("STORM BOLTER d8, BULKY, 2x BONUS DAMAGE, EXOTIC.", &[8, 8, 8]),
        ("Storm Bolter (d10 +d10, Bulky)", &[10, 10]),
        ("Claws (d6+d8)", &[6, 8]),
        ("Mutt (2 HP, d4 bite)", &[4]),
        ("Axe (d6. Bulky)", &[6]),
        ("Candle (burns for d6 hours)", &[]),
        ("Chalk (d6 uses)", &[]),
        ("Light armour (Armour 1 against attacks causing d6 or lower)", &[]),
        ("Powder (High quality. Enough for one fire-fight. +d6 bonus damage)", &[]),
        ("Arrows (Barbed. Arrows do d6 DEX loss on Critical Damage)", &[]),
    ] {
        assert_eq!(read(line).dice, dice, "{line}");
    }
}

#[test]
fn keywords_act_as_blogs_word_them() {
    assert!(read("Pistol (d6, misfires on a 1, requiring a Rest to fix)").has(Key::Misfires));
    assert!(read("Gun (d6, requires a Rest to clean and reload)").has(Key::Reloads));
    assert!(read("Saw (d6, QUIRK - On a 1, impaired until you restart it)").has(Key::Stalls));
    assert!(!read("Pike (d8, not Bulky)").has(Key::Bulky));
    assert_eq!(read("Mutt (2HP, d4 bite)").hp, Some(2));
    assert_eq!(
        read("Shotgun (d6, +d6 at point-blank range)").boost,
        Some((6, "point blank".to_owned()))
    );
    let plasma = read(
        "Gun (d10, +d10 on full-power setting, Bulky. On a 10 it may explode (d10, Blast) or overheat (2 damage))",
    );
    assert!(plasma.overheats == Some(2) && plasma.dice == [10] && !plasma.has(Key::Blast));
    for line in [
        "Mail (1 Armour)",
        "Mail (ARMOR: 1)",
        "Shield (Armour +1)",
        "Implants (always at least Armour 1)",
        "Cloak (1 Armour against ranged weapons only)",
    ] {
        assert_eq!(through(city(), "Bow (d6)", line, "4"), 3, "{line}");
    }
}

#[test]
fn any_jumble_of_keywords_makes_a_sheet_and_an_attack() {
    let words: Vec<&str> = "(|)|,| |+|d6|d0|d100|99d12|999999999|-1|Armour|against|HP|STR|lose|ignores|Bonus damage|each|overheats|龍|é|Blast|Perk:|save or".split('|').collect();
    let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
    let mut table = city();
    let id = seat(&mut table, "5 HP");
    for _ in 0..150 {
        let mut line = String::new();
        for _ in 0..random.random_range(1..14) {
            line += words[random.random_range(0..words.len())];
            line += [" ", ""][random.random_range(0..2)];
        }
        let gear = read(&line);
        assert!(gear.dice.len() <= 10 && gear.dice == read(&line.to_uppercase()).dice, "{line}");
        table.sheet_mut(&id).items = vec![Item::new(&line)];
        assert!(table.text(&id).contains("Abilities"));
        assert!(note(&table.clash(&[&id], &[&id]), "Impaired").is_empty());
    }
}

#[test]
fn a_line_reads_the_same_after_many_others() {
    for hp in (1..400).chain(1..400) {
        assert_eq!(read(&format!("Mule ({hp} HP)")).hp, Some(hp));
    }
}
